//! Text Mapper's maps, and those of its Obsidian plug-in.

mod syntax;

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;

use self::syntax::{Line, Spot};
use super::draft::Draft;
use super::layers::Layers;
use super::words::{Reading, WORDS};
use crate::import::source::{MAX_FILE_BYTES, read_text};
use crate::map::{FeatureKind, Hex, Layout, MAX_COORDINATE, Orientation, Parity, Route, Side};
use crate::text::shortened;

const MAX_INCLUDES: usize = 32;
const MAX_LINES: usize = 3_000_000;
const MAX_UNKNOWN_LINES: usize = 100_000;
const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_WORDS_IN_A_HEX: usize = 100;
/// Most maps repeat a few dozen sets of words; remembering them is what makes a large one quick.
const MOST_REMEMBERED: usize = 4096;

pub fn read(path: &Path, text: &str, title: &str, draft: &mut Draft) -> Result<()> {
    check_length(text)?;
    let mut reader = Reader {
        draft,
        title,
        folder: path.parent().unwrap_or(Path::new("")),
        files: vec![path.canonicalize().unwrap_or_else(|_| path.to_owned())],
        bytes: text.len(),
        layout: Layout::default(),
        obsidian: text.lines().any(opens_fence),
        levels: Vec::new(),
        terrains: FxHashMap::default(),
        remembered: FxHashMap::default(),
    };
    reader.layout = reader.draft.options.layout(stated_layout(text));
    reader.file(text, "")?;
    ensure!(
        !reader.levels.is_empty(),
        "no line of it is a Text Mapper hex, such as `0101 forest \"Old mill\"`. \
         The other formats are Worldographer, Hexfriend, Tiled and a hex key named .csv"
    );
    Ok(())
}

fn check_length(text: &str) -> Result<()> {
    let lines = |end| memchr::memchr_iter(end, text.as_bytes()).count();
    ensure!(lines(b'\n').max(lines(b'\r')) <= MAX_LINES, "it has more than the limit of {MAX_LINES} lines");
    Ok(())
}

fn opens_fence(line: &str) -> bool {
    is_fence(line) && line.trim().trim_start_matches(['`', '~']).trim() == "text-mapper"
}

fn is_fence(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("```") || line.starts_with("~~~")
}

/// The numbered lines of the map: those in a note's first `text-mapper` block, or else all.
fn map_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let fence = text.contains("text-mapper").then(|| text.split(line_end).position(opens_fence)).flatten();
    let lines = (1..).zip(text.split(line_end)).skip(fence.map_or(0, |at| at + 1));
    lines.take_while(move |(_, line)| fence.is_none() || !is_fence(line))
}

fn stated_layout(text: &str) -> Option<Layout> {
    let mut stated = None;
    for (_, line) in map_lines(text).filter(|(_, line)| line.trim_start().starts_with("option")) {
        match syntax::parse(line) {
            Line::Option("horizontal") => stated.get_or_insert_with(Layout::default).orientation = Orientation::Pointy,
            Line::Option("swap-even-odd") => stated.get_or_insert_with(Layout::default).shifted = Parity::Odd,
            Line::Option("row-first") => stated.get_or_insert_with(Layout::default).row_first = true,
            _ => {}
        }
    }
    stated
}

struct Reader<'a, 'o> {
    draft: &'a mut Draft<'o>,
    title: &'a str,
    folder: &'a Path,
    /// Each file is read once, which ends any loop of includes.
    files: Vec<PathBuf>,
    bytes: usize,
    layout: Layout,
    obsidian: bool,
    /// The file's level numbers, in the order of the draft's maps.
    levels: Vec<u32>,
    terrains: FxHashMap<String, (String, Reading)>,
    remembered: FxHashMap<String, Layers>,
}

impl Reader<'_, '_> {
    /// `of` names an included file in messages.
    fn file(&mut self, text: &str, of: &str) -> Result<()> {
        if self.obsidian && text.lines().filter(|line| opens_fence(line)).count() > 1 {
            self.draft.notes.say("The note has several text-mapper blocks; only the first is read.");
        }
        let mut unknown = 0;
        for (number, line) in map_lines(text) {
            ensure!(line.len() <= MAX_LINE_BYTES, "line {number}{of} is longer than the limit of 1 MB");
            match syntax::parse(line) {
                Line::Hex(spot, tail) => self.hex(spot, tail),
                Line::Path(spots, tail) => self.path(&spots, tail),
                Line::Include(name) => self.include(name),
                Line::Terrain { word, name, reading } => {
                    self.terrains.insert(word.to_owned(), (name, reading));
                    Ok(())
                }
                Line::Option(_) | Line::Idle => continue,
                Line::Unknown => {
                    unknown += 1;
                    ensure!(
                        unknown <= MAX_UNKNOWN_LINES,
                        "more than {MAX_UNKNOWN_LINES} lines{of} are not Text Mapper's"
                    );
                    let place = format!("line {number}{of} '{}'", shortened(line.trim(), 24));
                    self.draft.notes.add("Not understood, and left out", place);
                    continue;
                }
            }
            .with_context(|| format!("line {number}{of}"))?;
        }
        Ok(())
    }

    fn include(&mut self, name: &str) -> Result<()> {
        let beside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let found = (beside && !name.contains("://")).then(|| self.folder.join(name).canonicalize().ok()).flatten();
        let Some(path) = found.filter(|path| path.is_file()) else {
            let remark = "Includes that are not beside the map are not read (most only define how symbols look)";
            self.draft.notes.add(remark, name);
            return Ok(());
        };
        if self.files.contains(&path) {
            return Ok(());
        }
        ensure!(self.files.len() <= MAX_INCLUDES, "the map includes more than the limit of {MAX_INCLUDES} files");
        let text = read_text(&path)?;
        check_length(&text)?;
        self.files.push(path);
        self.bytes += text.len();
        ensure!(self.bytes as u64 <= MAX_FILE_BYTES, "the includes pass the limit of {} MB", MAX_FILE_BYTES >> 20);
        self.file(&text, &format!(" of {name}"))
    }

    fn go_to_level(&mut self, level: u32) -> Result<()> {
        if let Some(at) = self.levels.iter().position(|&known| known == level) {
            self.draft.resume(at);
            return Ok(());
        }
        let title = if level == 0 { self.title.to_owned() } else { format!("{} level {level}", self.title) };
        self.levels.push(level);
        self.draft.begin(&title, self.layout).map(drop)
    }

    fn hex(&mut self, (hex, level): Spot, text: &str) -> Result<()> {
        ensure!(hex.is_nameable(), "the hex is more than {} columns or rows from 0000", MAX_COORDINATE);
        self.go_to_level(level)?;
        if let Some(layers) = self.remembered.get(text) {
            let symbols = layers.draw(hex, self.draft)?;
            return self.draft.add_labelled(hex, &[], &symbols, FeatureKind::Obvious);
        }
        let tail = self.tail(text);
        let words = tail.words.trim();
        if !self.remembered.contains_key(words) {
            if self.remembered.len() >= MOST_REMEMBERED {
                self.remembered.clear();
            }
            let layers = self.layers(words)?;
            self.remembered.insert(words.to_owned(), layers);
        }
        let symbols = self.remembered[words].draw(hex, self.draft)?;
        self.draft.add_labelled(hex, &tail.labels, &symbols, FeatureKind::Obvious)?;
        tail.remarks.iter().try_for_each(|remark| self.draft.add_key(hex, remark))
    }

    fn tail(&self, text: &str) -> syntax::Tail {
        let mut tail = syntax::tail(text);
        for label in tail.labels.iter_mut().filter(|_| self.obsidian) {
            // "note|text" shows the text and links to the note.
            label.drain(..label.find('|').map_or(0, |at| at + 1));
        }
        tail
    }

    fn layers(&mut self, words: &str) -> Result<Layers> {
        let many = words.split_whitespace().nth(MAX_WORDS_IN_A_HEX).is_some();
        ensure!(!many, "the hex has more than the limit of {MAX_WORDS_IN_A_HEX} words");
        let mut layers = Layers::default();
        for word in words.split_whitespace().filter(|word| word.parse::<u32>().is_err()) {
            if let Some((name, reading)) = self.terrains.get(word) {
                layers.state_terrain(name, *reading);
            } else if let Some(guess) = WORDS.colour(word) {
                layers.set_background(word, guess);
            } else if WORDS.is_edge(word) {
                self.draft.notes.say("Marks on the edges of hexes, such as cliffs, are not kept and change no travel.");
            } else {
                layers.add(word, self.draft);
            }
        }
        Ok(layers)
    }

    fn path(&mut self, spots: &[Spot], text: &str) -> Result<()> {
        let tail = self.tail(text);
        let word = tail.words.split_whitespace().next().unwrap_or("untyped");
        let known = self.draft.route_kind(word);
        let kind = known.unwrap_or_else(|| self.draft.guess_route_kind(word, false));
        let name = tail.labels.first().map_or(if known.is_some() { "" } else { word }, String::as_str);
        for run in spots.chunk_by(|a, b| a.1 == b.1) {
            ensure!(run.iter().all(|(hex, _)| hex.is_nameable()), "the path runs too far off the map");
            self.go_to_level(run[0].1)?;
            let mut hexes = vec![run[0].0];
            for pair in run.windows(2) {
                let (mut at, goal) = (pair[0].0, pair[1].0);
                while at != goal {
                    self.draft.spend_route_hexes(1)?;
                    at = step_towards(self.layout, at, goal);
                    hexes.push(at);
                }
            }
            self.draft.add_route(Route { name: name.to_owned(), ..Route::new(kind, hexes) })?;
        }
        Ok(())
    }
}

/// Text Mapper fills a gap by column and row numbers, not true distance; of equals it takes the first from north-west.
fn step_towards(layout: Layout, from: Hex, goal: Hex) -> Hex {
    let neighbours = Side::ALL.map(|side| layout.neighbour(from, side.turned(-1)));
    neighbours.into_iter().min_by_key(|hex| (hex.col - goal.col).pow(2) + (hex.row - goal.row).pow(2)).unwrap_or(goal)
}
