//! A campaign as the text of a save.

use std::io::{self, Read, Write};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::layout;
use crate::campaign::Campaign;
use crate::campaign::history::{History, RawRecord};
use crate::rules::knowledge::Knowledge;
use crate::rules::play::Play;
use crate::rules::world::World;
use crate::text::line_at;

pub const VERSION: u32 = 1;
const HISTORY: &str = ",\n\"history\":[";

/// The format of a save that only a later program can read.
#[derive(Debug)]
pub struct Newer(u32);

impl std::fmt::Display for Newer {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self(version) = self;
        write!(f, "a newer hexcrawl saved it (format {version}; this one reads up to {VERSION}), so upgrade to open it")
    }
}

/// A hexcrawl campaign.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Save<'a> {
    /// The number of the format.
    hexcrawl: u32,
    play: Play,
    knowledge: Knowledge,
    world: World,
    /// How many records are in effect; the rest can be redone.
    position: usize,
    #[serde(borrow)]
    #[cfg_attr(test, schemars(with = "Vec<(crate::campaign::record::Entry, crate::campaign::record::Changes)>"))]
    history: Vec<&'a RawValue>,
}

pub fn write(campaign: &Campaign, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{{\n\"hexcrawl\":{VERSION},\n\"play\":")?;
    layout::write(out, &campaign.play, 2)?;
    out.write_all(b",\n\"knowledge\":")?;
    layout::write(out, &campaign.knowledge, 3)?;
    out.write_all(b",\n\"world\":")?;
    layout::write(out, &campaign.world, 5)?;
    write!(out, ",\n\"position\":{}{HISTORY}", campaign.history.position())?;
    for (at, record) in campaign.history.records().enumerate() {
        out.write_all(if at == 0 { b"\n" } else { b",\n" })?;
        out.write_all(record.json().as_bytes())?;
    }
    out.write_all(b"\n]\n}\n")
}

pub fn parse(bytes: Vec<u8>) -> Result<Campaign> {
    let text = Arc::new(String::from_utf8(bytes).map_err(|error| {
        anyhow!("line {} is not UTF-8 text", line_at(error.as_bytes(), error.utf8_error().valid_up_to()))
    })?);
    let json = text.trim_start_matches('\u{feff}');
    let save: Save = serde_json::from_str(json).map_err(|error| explain(json, &error))?;
    save.into_campaign(&text)
}

/// Reads a save of `length` bytes in two parts, so that the text of the world is gone before that of history comes.
///
/// None unless it is sound and laid out as [`write`] does it; [`parse`] takes any layout, and explains what is wrong.
pub fn read_in_parts(mut source: impl Read, length: usize) -> Option<Campaign> {
    const PIECE: usize = 1 << 18;
    // Room that is never written to takes no memory.
    let mut head = Vec::with_capacity(length + PIECE);
    let split = loop {
        let from = head.len().saturating_sub(HISTORY.len());
        source.by_ref().take(PIECE as u64).read_to_end(&mut head).ok().filter(|&read| read > 0)?;
        if let Some(at) = memchr::memmem::find(&head[from..], HISTORY.as_bytes()) {
            break from + at + HISTORY.len();
        }
    };
    let mut tail = Vec::with_capacity(length.checked_sub(split)? + 2);
    tail.push(b'[');
    tail.extend(head.drain(split..));
    head.extend(b"]}");
    let Save { hexcrawl, play, knowledge, world, position, .. } =
        serde_json::from_str(str::from_utf8(&head).ok()?).ok()?;
    drop(head);
    source.read_to_end(&mut tail).ok()?;
    let text = Arc::new(String::from_utf8(tail).ok()?);
    let history = serde_json::from_str(text.trim_ascii_end().strip_suffix('}')?).ok()?;
    Save { hexcrawl, play, knowledge, world, position, history }.into_campaign(&text).ok()
}

impl Save<'_> {
    /// `text` is what its history was read from.
    fn into_campaign(self, text: &Arc<String>) -> Result<Campaign> {
        check_version(self.hexcrawl)?;
        self.world.check().map_err(anyhow::Error::msg)?;
        let records = self.history.iter().map(|record| RawRecord::within(text, record.get())).collect();
        let history = History::new(records, self.position).map_err(anyhow::Error::msg)?;
        let campaign =
            Campaign { world: Arc::new(self.world), play: self.play, knowledge: Arc::new(self.knowledge), history };
        campaign.check_place(&campaign.play).map_err(anyhow::Error::msg)?;
        Ok(campaign)
    }
}

fn check_version(version: u32) -> Result<()> {
    if version > VERSION {
        bail!(Newer(version));
    }
    Ok(())
}

/// Tracking paths slows reading, so it is done only once reading has failed.
fn explain(json: &str, error: &serde_json::Error) -> anyhow::Error {
    #[derive(Deserialize)]
    struct Header {
        hexcrawl: Option<u32>,
    }
    match serde_json::from_str::<Header>(json).map(|header| header.hexcrawl.map(check_version)) {
        Ok(None) => return anyhow!("it is not a hexcrawl campaign"),
        Ok(Some(Err(newer))) => return newer,
        _ => {}
    }
    match serde_path_to_error::deserialize::<_, Save>(&mut serde_json::Deserializer::from_str(json)) {
        Err(traced) if traced.path().iter().next().is_some() => anyhow!("{}: {}", traced.path(), traced.inner()),
        _ => anyhow!("{error}"),
    }
}
