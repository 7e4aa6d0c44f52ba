//! Other tools' maps. Each format fills a draft, which becomes the maps and a report for the GM.

pub mod csv_key;
mod draft;
mod format;
mod hexfriend;
mod joining;
mod layers;
mod markup;
mod options;
mod overlay;
mod report;
mod sheet;
mod text_mapper;
mod tiled;
mod words;
mod worldographer;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use self::draft::Draft;
pub use self::options::Options;
use self::report::Notes;
pub use self::words::Reading;
use super::source;
use crate::map::{Ground, Map};
use crate::text::{printable, same};

pub struct Imported {
    /// One map, or one for each level; never none.
    pub maps: Vec<Map>,
    /// Lines for the GM: what was read, what was not, and what was guessed.
    pub report: Vec<String>,
}

/// Reads a map in any format that we know.
pub fn read(path: &Path, options: &Options) -> Result<Imported> {
    let (maps, format, notes) = read_maps(path, options)?;
    let summaries = maps.iter().map(|map| report::summary(map, format)).collect();
    let report = whole_report(summaries, notes, &maps, options);
    Ok(Imported { maps, report })
}

/// Reads Text Mapper text that is in no file.
pub fn read_text_mapper(title: &str, text: &str) -> Result<Vec<Map>> {
    let options = Options::default();
    let mut draft = Draft::new(&options);
    text_mapper::read(Path::new(title), text, title, &mut draft)?;
    Ok(draft.finish()?.0)
}

/// Adds a key, or any map, to a map. Nothing of the map is lost, a second time adds nothing, and an error changes nothing.
pub fn lay_over(map: &mut Map, path: &Path, options: &Options) -> Result<Vec<String>> {
    let mut options = options.clone();
    options.beneath = Some(map.layout());
    let (maps, format, mut notes) = read_maps(path, &options)?;
    maps[1..].iter().for_each(|level| notes.add("Only the first level is laid over the map, not", &level.info.title));
    let mut merged = map.clone();
    let changes = overlay::merge(&mut merged, &maps[0], &options, &mut notes).with_context(|| cannot_import(path))?;
    *map = merged;
    Ok(whole_report(vec![report::summary(&maps[0], format), changes], notes, std::slice::from_ref(map), &options))
}

/// The terrain that a word is another name for: `woods` is forest. None for any that would be a guess.
pub fn ground_for(word: &str) -> Option<Ground> {
    words::WORDS.terrain(word, |_| None).filter(|reading| !reading.guessed).map(|reading| reading.ground)
}

fn cannot_import(path: &Path) -> String {
    format!("Cannot import {}", path.display())
}

fn read_maps(path: &Path, options: &Options) -> Result<(Vec<Map>, &'static str, Notes)> {
    let bytes = source::read_bytes(path)?;
    let mut draft = Draft::new(options);
    let format = format::read(path, bytes, &mut draft).with_context(|| cannot_import(path))?;
    let (maps, notes) = draft.finish().with_context(|| cannot_import(path))?;
    Ok((maps, format, notes))
}

/// An error names the field as well as the line.
fn from_json<'a, T: serde::Deserialize<'a>>(text: &'a str) -> Result<T> {
    const MAX_OBJECTS: usize = 600_000;
    let objects = memchr::memchr_iter(b'{', text.as_bytes()).count();
    ensure!(objects <= MAX_OBJECTS, "its JSON has more than the limit of {MAX_OBJECTS} objects");
    let mut json = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut json).context("its JSON cannot be read")?;
    json.end().context("its JSON cannot be read")?;
    Ok(value)
}

fn whole_report(opening: Vec<String>, mut notes: Notes, maps: &[Map], options: &Options) -> Vec<String> {
    let names: Vec<String> = maps.iter().flat_map(|map| &map.info.terrains).map(|t| t.name.to_lowercase()).collect();
    for (assigned, _) in options.terrain.iter().filter(|(name, _)| name != "*") {
        let word = assigned.rsplit('/').next().unwrap_or_default().to_lowercase();
        if !names.iter().any(|name| same(name, assigned) || *name == word || name.split(' ').any(|part| part == word)) {
            notes.add("The terrain option names terrain that the map does not have", assigned);
        }
    }
    let lines = opening.into_iter().chain(notes.lines()).chain(report::guesses(maps));
    lines.map(|line| printable(&line).replace('\n', " ")).collect()
}
