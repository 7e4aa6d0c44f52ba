//! The words of one command. Only double quotes are special, so apostrophes, `#` and backslashes are plain text.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::values::{Parsed, checked_name, number};
use crate::map::{Bounds, Hex, MAX_CELLS, MapId, Place};
use crate::rules::Turn;
use crate::text::{find_by_name, list, same, shortened, unknown};

const QUOTES: [char; 3] = ['"', '“', '”'];

#[derive(Clone, Copy)]
pub struct Args<'a> {
    rest: &'a str,
    /// A word was missing, or there was one too many.
    misused: bool,
}

impl<'a> Args<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { rest: line.trim(), misused: false }
    }

    pub const fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn is_quoted(&self) -> bool {
        self.rest.starts_with(QUOTES)
    }

    /// What is left, as typed.
    pub const fn remainder(&self) -> &'a str {
        self.rest
    }

    /// Whether the command was refused for its form, so that its usage would help.
    pub const fn was_misused(&self) -> bool {
        self.misused
    }

    /// The complaint that the command lacks something.
    pub fn lacks(&mut self, wanted: &str) -> String {
        self.misused = true;
        format!("Give {wanted}.")
    }

    /// The next word. Quotes may open anywhere in it, and a doubled one within them is a quote.
    pub fn word(&mut self, wanted: &str) -> Parsed<String> {
        if self.is_empty() {
            return Err(self.lacks(wanted));
        }
        let (mut word, mut closer, mut chars) = (String::new(), None, self.rest.chars());
        while let Some(c) = chars.next() {
            match (closer, c) {
                (None, c) if c.is_whitespace() => break,
                (None, '"') => closer = Some('"'),
                (None, '“' | '”') => closer = Some('”'),
                (Some('"'), '"') if chars.as_str().starts_with('"') => word.extend(chars.next()),
                (Some(end), c) if c == end || c == '"' => closer = None,
                (_, c) => word.push(c),
            }
        }
        if closer.is_some() {
            return Err(format!("A quote is left open in: {}", shortened(self.rest, 40)));
        }
        self.rest = chars.as_str().trim_start();
        Ok(word)
    }

    pub fn maybe_word(&mut self) -> Parsed<Option<String>> {
        if self.is_empty() { Ok(None) } else { self.word("").map(Some) }
    }

    /// A word that will be shown as a name.
    pub fn name(&mut self, wanted: &str) -> Parsed<String> {
        checked_name(&self.word(wanted)?)
    }

    /// Takes the next word if `parse` can read it.
    pub fn maybe<T>(&mut self, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = parse(&ahead.word("").ok()?)?;
        *self = ahead;
        Some(value)
    }

    /// Whether the next word passes a test. It is not taken.
    pub fn next_is(&self, test: impl FnOnce(&str) -> bool) -> bool {
        let mut ahead = *self;
        ahead.word("").is_ok_and(|word| test(&word))
    }

    /// Takes the next word if it is this keyword, unquoted.
    pub fn take(&mut self, keyword: &str) -> bool {
        !self.is_quoted() && self.maybe(|word| same(word, keyword).then_some(())).is_some()
    }

    /// One of a few keywords, as it is spelt in `choices`.
    pub fn keyword(&mut self, what: &str, choices: &[&'static str]) -> Parsed<&'static str> {
        let word = self.word(&list(choices, "or"))?;
        choices.iter().copied().find(|choice| same(choice, &word)).ok_or_else(|| unknown(what, &word, choices))
    }

    pub fn parse<T: FromStr<Err = String>>(&mut self, wanted: &str) -> Parsed<T> {
        self.word(wanted)?.parse()
    }

    pub fn number<T: FromStr + PartialOrd + Display>(&mut self, wanted: &str, range: RangeInclusive<T>) -> Parsed<T> {
        number(&self.word(wanted)?, wanted, range)
    }

    pub fn maybe_number<T: FromStr + PartialOrd + Display>(
        &mut self,
        wanted: &str,
        range: RangeInclusive<T>,
    ) -> Parsed<Option<T>> {
        let looks_numeric = self.rest.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit());
        if looks_numeric { self.number(wanted, range).map(Some) } else { Ok(None) }
    }

    /// Takes the next word if it is `key=value`, with the key in lower case.
    pub fn option(&mut self) -> Parsed<Option<(String, String)>> {
        let key = self.rest.split_once('=').map(|(key, _)| key);
        let Some(key) =
            key.filter(|key| !key.is_empty() && key.chars().all(|c| c.is_ascii_alphabetic() || "-_".contains(c)))
        else {
            return Ok(None);
        };
        Ok(Some((key.to_lowercase().replace('_', "-"), self.word("")?.split_off(key.len() + 1))))
    }

    /// The rest of the line. Quotes round the whole of it are dropped.
    pub fn text(&mut self) -> String {
        let mut ahead = *self;
        let whole = if self.is_quoted() && self.rest.ends_with(QUOTES) { ahead.word("").ok() } else { None };
        let rest = std::mem::take(&mut self.rest);
        whole.filter(|_| ahead.is_empty()).unwrap_or_else(|| rest.to_owned())
    }

    pub fn some_text(&mut self, wanted: &str) -> Parsed<String> {
        Some(self.text()).filter(|text| !text.is_empty()).ok_or_else(|| self.lacks(wanted))
    }

    pub fn finish(&mut self) -> Parsed<()> {
        self.misused |= !self.is_empty();
        if self.is_empty() {
            Ok(())
        } else {
            Err(format!("'{}' is more than this command takes.", shortened(self.rest, 40)))
        }
    }

    pub fn place(&mut self, turn: &Turn) -> Parsed<Place> {
        find_place(turn, &self.word("a hex")?)
    }

    /// A hex of the map that the party is on.
    pub fn hex(&mut self, turn: &Turn) -> Parsed<Hex> {
        let place = self.place(turn)?;
        if place.map != turn.play.place.map {
            return Err(format!("{} is on another map; `enter`, `leave` or `place` goes there.", turn.name_of(place)));
        }
        Ok(place.hex)
    }

    /// One or more hexes and rectangles (`0101..0405`) of one map. A rectangle may hold holes.
    pub fn places(&mut self, turn: &Turn) -> Parsed<(MapId, Vec<Hex>)> {
        let (mut map, mut hexes) = (None, Vec::new());
        while map.is_none() || self.at_hex() {
            let (word, here) = (self.word("a hex")?, map.unwrap_or(turn.play.place.map));
            let (first, last) =
                word.split_once("..").map_or((word.as_str(), None), |(first, last)| (first, Some(last)));
            let first = turn.world.parse_place(first, here).or_else(|_| find_place(turn, first))?;
            let corners = [first.hex, last.map_or(Ok(first.hex), str::parse)?];
            let bounds = turn.world.map(first.map).bounds();
            if *map.get_or_insert(first.map) != first.map {
                return Err("Give hexes of one map.".to_owned());
            }
            if let Some(outside) = corners.into_iter().find(|&hex| bounds.index(hex).is_none()) {
                return Err(format!(
                    "{outside} is off the map, which runs from {} to {}; `grow` extends it.",
                    bounds.first(),
                    bounds.last()
                ));
            }
            hexes.extend(Bounds::around(corners)?.hexes());
            if hexes.len() > MAX_CELLS {
                return Err(format!("That is more than {} hexes.", MAX_CELLS));
            }
        }
        Ok((map.unwrap_or_default(), hexes))
    }

    fn at_hex(&self) -> bool {
        let word = self.rest.split_whitespace().next().unwrap_or_default();
        !self.is_quoted()
            && word.rsplit('/').next().is_some_and(|hex| hex.starts_with(|c: char| c.is_ascii_digit() || c == '-'))
    }

    /// A character's position in the party.
    pub fn character(&mut self, turn: &Turn) -> Parsed<usize> {
        turn.find_character(&self.word("a character's name")?)
    }

    /// The characters named in the rest of the line, or else everyone present.
    pub fn characters(&mut self, turn: &Turn) -> Parsed<Vec<usize>> {
        let mut named = Vec::new();
        while !self.is_empty() {
            named.push(self.character(turn)?);
        }
        named.sort_unstable();
        named.dedup();
        Ok(if named.is_empty() { turn.everyone() } else { named })
    }
}

/// A hex by its number, `here`, or the name of a feature on the party's map.
pub fn find_place(turn: &Turn, word: &str) -> Parsed<Place> {
    let here = turn.play.place;
    if same(word, "here") {
        return Ok(here);
    }
    turn.world.find_place(word, here.map).or_else(|problem| {
        if word.contains('/') && word.ends_with(|c: char| c.is_ascii_digit()) || !word.starts_with(char::is_alphabetic)
        {
            return Err(problem);
        }
        let detailed = turn.map().detailed();
        let named: Vec<(Hex, &str)> = detailed
            .iter()
            .flat_map(|(hex, details)| details.features.iter().map(|f| (*hex, f.name.as_str())))
            .collect();
        let (hex, name) = named[find_by_name("hex or place named", word, named.iter().map(|&(_, name)| name))?];
        match named.iter().find(|&&(other, same_name)| other != hex && same(same_name, name)) {
            Some((other, _)) => Err(format!("Both {hex} and {other} have a '{name}'; give the hex.")),
            None => Ok(here.beside(hex)),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::quoted;

    #[test]
    fn prose_is_left_as_typed() {
        for text in ["Bob's and Al's #3 ruin", r"C:\maps\a.wxx", r#""Run," he said, "now""#, "a 6\" nail"] {
            assert_eq!(Args::new(text).text(), text);
        }
        assert_eq!(Args::new("\"parley\"").text(), "parley");
    }

    #[test]
    fn any_name_survives_quoting() {
        for name in ["Ada", "Old Tom", "Wyrm's lair", "\"Lucky\" Jim", "a=b", "“Red” Ann", "\""] {
            let line = format!("{} next", quoted(name));
            let mut args = Args::new(&line);
            assert_eq!((args.word("").unwrap().as_str(), args.remainder()), (name, "next"));
        }
    }
}
