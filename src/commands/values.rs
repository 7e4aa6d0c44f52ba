//! Reading one word of a command as a name, a number or the like.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use crate::amount::Amount;
use crate::text::{same, shortened};

const LONGEST_NAME: usize = 120;

pub(super) type Parsed<T> = Result<T, String>;

pub fn checked_name(name: &str) -> Parsed<String> {
    match name.trim() {
        "" => Err("A name cannot be empty.".to_owned()),
        name if name.chars().count() > LONGEST_NAME => {
            Err(format!("A name can have {LONGEST_NAME} characters at most."))
        }
        name if name.contains(char::is_control) => Err("A name cannot hold control characters.".to_owned()),
        name => Ok(name.to_owned()),
    }
}

pub fn number<T: FromStr + PartialOrd + Display>(word: &str, wanted: &str, range: RangeInclusive<T>) -> Parsed<T> {
    let problem = || {
        format!(
            "'{}' will not do for {wanted}: give a whole number from {} to {}.",
            shortened(word, 40),
            range.start(),
            range.end()
        )
    };
    word.parse().ok().filter(|number| range.contains(number)).ok_or_else(problem)
}

/// `12` sets a count, and `+4` or `-4` changes it.
pub fn adjusted(word: &str, wanted: &str, now: u32, most: u32) -> Parsed<u32> {
    let result = match word.parse::<i32>() {
        Ok(change) if word.starts_with(['+', '-']) => i64::from(now) + i64::from(change),
        _ => number(word, wanted, 0..=most)?.into(),
    };
    u32::try_from(result)
        .ok()
        .filter(|&result| result <= most)
        .ok_or_else(|| format!("That would leave {wanted} at {result}; it stands at {now}, and goes from 0 to {most}."))
}

pub fn switch(word: &str) -> Parsed<bool> {
    match word.to_lowercase().as_str() {
        "on" | "yes" | "true" => Ok(true),
        "off" | "no" | "false" => Ok(false),
        _ => Err(format!("'{}' is neither on nor off.", shortened(word, 40))),
    }
}

/// None for the word `none`, or for no word.
pub fn optional<T>(word: &str, parse: impl FnOnce(&str) -> Parsed<T>) -> Parsed<Option<T>> {
    if word.is_empty() || same(word, "none") { Ok(None) } else { parse(word).map(Some) }
}

pub fn hex_size(text: &str) -> Result<Amount, String> {
    let miles = text.parse().ok().filter(|miles: &Amount| miles.is_measure());
    miles.ok_or_else(|| format!("'{text}' is no size for a hex: give miles, from 0.01 to 1000."))
}

/// A path as typed at a shell, where `~` is the home folder.
pub fn path(typed: &str) -> PathBuf {
    let at_home = typed.strip_prefix("~/").zip(directories::BaseDirs::new());
    at_home.map_or_else(|| typed.into(), |(rest, folders)| folders.home_dir().join(rest))
}
