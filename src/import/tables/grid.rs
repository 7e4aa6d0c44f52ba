//! Finds roll tables in rows of cells, whether they came from Markdown or a spreadsheet.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::draft::{CELL_BYTES, Draft, Entry, Titles, check_size};
use super::rolls::{self, Span};
use crate::rules::formula::Formula;
use crate::rules::table::first_dice;
use crate::text::shortened;

const MAX_COLUMNS: usize = 100;
const ROLL_WORDS: [&str; 10] = ["roll", "rolls", "die", "dice", "range", "d", "#", "no", "nr", "die roll"];
const LOW_WORDS: [&str; 5] = ["min", "low", "from", "start", "minimum"];
const HIGH_WORDS: [&str; 5] = ["max", "high", "to", "end", "maximum"];
const WEIGHT_WORDS: [&str; 4] = ["weight", "weights", "frequency", "chance"];

#[derive(Debug)]
pub(super) struct Record {
    pub line: usize,
    /// Trimmed, and never ending in an empty one.
    cells: Vec<String>,
}

impl Record {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Adds a further line of text to the last cell.
    pub(super) fn extend(&mut self, text: &str) {
        self.cells.last_mut().into_iter().for_each(|cell| cell.extend([" ", text]));
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }
}

/// What a format knows about a run of records.
#[derive(Default)]
pub(super) struct Setting {
    pub titles: Titles,
    pub hint: Option<Formula>,
}

/// Reads all the grids of one file.
pub(super) struct Reader {
    /// Takes the markup off a cell.
    plain: fn(&str) -> String,
    /// Goes between cells that a stray separator has split.
    joint: String,
    /// Whether numbered rows are enough; in a document, many such tables are not for rolling.
    expects_rolls: bool,
    bytes: usize,
    pub drafts: Vec<Draft>,
}

/// How a column says which rolls lead to a row.
#[derive(Clone, Copy, PartialEq)]
enum Key {
    Rolls(usize),
    Bounds(usize, usize),
    Weights(usize),
}

impl Key {
    const fn column(self) -> usize {
        let (Self::Rolls(column) | Self::Bounds(column, _) | Self::Weights(column)) = self;
        column
    }

    fn uses(self, column: usize) -> bool {
        self.column() == column || matches!(self, Self::Bounds(_, high) if high == column)
    }
}

/// A header, which may be empty, and the records under it.
struct Section<'a> {
    line: usize,
    title: String,
    header: Vec<String>,
    body: Vec<&'a Record>,
}

fn is_one_of(heading: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(heading.trim_end_matches(['.', ':'])))
}

/// `d6`, `Roll (2d6)`, or the German `W6`.
fn heading_dice(heading: &str) -> Option<Formula> {
    first_dice(heading).or_else(|| heading.replacen(['w', 'W'], "d", 1).parse().ok().filter(Formula::has_dice))
}

fn names_rolls(heading: &str) -> bool {
    is_one_of(heading, &ROLL_WORDS)
        || is_one_of(heading, &["dice roll", "roll range"])
        || heading_dice(heading).is_some()
}

impl Reader {
    pub(super) fn new(plain: fn(&str) -> String, joint: String, expects_rolls: bool) -> Self {
        Self { plain, joint, expects_rolls, bytes: 0, drafts: Vec::new() }
    }

    /// None for a blank row.
    pub(super) fn record<'a>(&mut self, line: usize, cells: impl Iterator<Item = &'a str>) -> Result<Option<Record>> {
        let mut kept = Vec::new();
        for (column, cell) in cells.map(str::trim).enumerate().filter(|(_, cell)| !cell.is_empty()) {
            ensure!(column < MAX_COLUMNS, "line {line} has more than the limit of {MAX_COLUMNS} columns");
            kept.resize(column, String::new());
            kept.push(cell.to_owned());
        }
        self.count(&kept)?;
        Ok((!kept.is_empty()).then_some(Record { line, cells: kept }))
    }

    fn count(&mut self, cells: &[String]) -> Result<()> {
        self.bytes += cells.iter().map(|cell| cell.len() + CELL_BYTES).sum::<usize>() / 2;
        check_size(self.bytes)
    }

    /// Adds the tables of records that start at `line`.
    pub(super) fn read(&mut self, line: usize, records: &[Record], setting: &Setting) -> Result<()> {
        for section in self.sections(line, records) {
            let mut titles = setting.titles.clone();
            if !section.title.is_empty() {
                titles.own.clone_from(&section.title);
            }
            let titled_dice = first_dice(&titles.own).or_else(|| first_dice(&titles.heading));
            let keys = self.keys(&section, titled_dice.is_some());
            for (parts, alternative) in arrange(&section, &keys) {
                let mut draft = self.draft(&section, &parts)?;
                let heading = section.header.get(parts[0].0.column()).map_or("", String::as_str);
                draft.titles = Titles { column: std::mem::take(&mut draft.titles.column), ..titles.clone() };
                if alternative {
                    let word = |word: &&str| heading_dice(word).is_none();
                    let label = heading.split([' ', '(', ')']).filter(word).collect::<Vec<_>>().join(" ");
                    draft.titles.column = if label.trim().is_empty() { heading } else { label.trim() }.to_owned();
                }
                draft.dice = heading_dice(heading).or_else(|| titled_dice.clone());
                (draft.hint, draft.alternative) = (setting.hint.clone(), alternative);
                self.drafts.push(draft);
            }
        }
        Ok(())
    }

    fn is_roll(&self, cell: &str) -> bool {
        !cell.is_empty() && rolls::is_meant(&(self.plain)(cell))
    }

    /// Splits at each header. One that only repeats the last, while the numbers run on, splits nothing.
    fn sections<'a>(&self, line: usize, records: &'a [Record]) -> Vec<Section<'a>> {
        let plain = |record: &Record| record.cells.iter().map(|cell| (self.plain)(cell)).collect::<Vec<_>>();
        let first = |record: &Record| record.filled().next().map(|cell| (self.plain)(cell)).unwrap_or_default();
        let is_wide = |record: &Record| record.filled().nth(1).is_some();
        let has_roll = |record: &Record| is_wide(record) && record.filled().any(|cell| self.is_roll(cell));
        let is_header = |record: &Record| {
            let cells = plain(record);
            let is_die = |cell: &String| cell.parse().is_ok_and(|dice: Formula| dice.has_dice());
            let leads = is_die(&first(record)) || !has_roll(record) && names_rolls(&first(record));
            is_wide(record) && (leads || !has_roll(record) && cells.iter().any(is_die))
        };
        let number = |record: &Record| rolls::read(&first(record)).ok().and_then(|spans| spans[0].low);
        // A first row whose roll is mistyped must not pass for a header.
        let is_mistyped = |record: &Record| first(record).starts_with(|c: char| c.is_ascii_digit());
        let Some(mut start) = records.iter().position(|record| has_roll(record) && !is_header(record)) else {
            return Vec::new();
        };
        let head = records[..start].iter().rposition(is_header).or_else(|| {
            let could_head =
                |record: &Record| is_wide(record) || record.cell(0).is_empty() || names_rolls(&first(record));
            records[..start].iter().rposition(|record| could_head(record) && !is_mistyped(record))
        });
        start = head
            .map(|at| at + 1)
            .or_else(|| records[..start].iter().position(|record| is_wide(record) && is_mistyped(record)))
            .unwrap_or(start);
        let above = &records[..head.unwrap_or(start)];
        let mut sections = vec![Section {
            line: if above.is_empty() { line } else { records[above.len()].line },
            title: above.iter().rfind(|record| !is_wide(record)).map(first).unwrap_or_default(),
            header: head.map(|at| plain(&records[at])).unwrap_or_default(),
            body: Vec::new(),
        }];
        for (at, record) in records.iter().enumerate().skip(start) {
            let Some(last) = sections.last_mut() else { break };
            let repeats = !last.header.is_empty() && first(record) == last.header[0] && plain(record) == last.header;
            if !repeats && !is_header(record) {
                last.body.push(record);
            } else if !repeats
                || records.get(at + 1).and_then(number) <= last.body.iter().rev().find_map(|row| number(row))
            {
                let title = last.body.pop_if(|row| !is_wide(row) && !is_mistyped(row)).map(first).unwrap_or_default();
                sections.push(Section { line: record.line, title, header: plain(record), body: Vec::new() });
            }
        }
        sections
    }

    fn keys(&self, Section { header, body, .. }: &Section, has_titled_dice: bool) -> Vec<Key> {
        let rolls_in = |column: usize| body.iter().filter(|record| self.is_roll(record.cell(column))).count();
        let is_numbered = |column: usize| {
            let filled = body.iter().filter(|record| !is_blank(record.cell(column)) && record.cells.len() > 1);
            rolls_in(column) * 2 >= filled.count().max(1)
        };
        let headed =
            |words: &[&str]| header.iter().position(|heading| is_one_of(heading, words)).filter(|&at| is_numbered(at));
        let leftmost = body.iter().filter_map(|record| record.cells.iter().position(|cell| !cell.is_empty())).min();
        let leftmost = leftmost.unwrap_or(0);
        let is_key = |column: usize| if column == leftmost { rolls_in(column) > 0 } else { is_numbered(column) };
        let dice = (0..header.len()).filter(|&column| heading_dice(&header[column]).is_some() && is_key(column));
        let dice: Vec<Key> = dice.map(Key::Rolls).collect();
        if !dice.is_empty() {
            return dice;
        }
        if let Some(column) = (0..header.len()).find(|&column| names_rolls(&header[column]) && is_key(column)) {
            return (column..header.len()).filter(|&at| header[at] == header[column]).map(Key::Rolls).collect();
        }
        let is_unheaded = header.get(leftmost).is_none_or(String::is_empty);
        let key = match (headed(&LOW_WORDS), headed(&HIGH_WORDS), headed(&WEIGHT_WORDS)) {
            (Some(low), Some(high), _) if self.expects_rolls => Some(Key::Bounds(low, high)),
            (_, _, Some(weight)) if self.expects_rolls && (weight == leftmost || !is_numbered(leftmost)) => {
                Some(Key::Weights(weight))
            }
            _ if self.expects_rolls || has_titled_dice || is_unheaded => {
                is_numbered(leftmost).then_some(Key::Rolls(leftmost))
            }
            _ => None,
        };
        key.into_iter().collect()
    }

    fn draft(&mut self, section: &Section, parts: &[Part]) -> Result<Draft> {
        let Section { line, header, body, .. } = section;
        let mut draft = Draft { line: *line, ..Draft::default() };
        let mut weight_so_far = 0;
        for (key, range) in parts {
            // Cells past the last heading are text that had a separator in it.
            let width = if header.len() > key.column() + 1 { header.len() } else { MAX_COLUMNS };
            let is_used = |&column: &usize| {
                header.get(column).is_some_and(|heading| !heading.is_empty())
                    || body.iter().any(|record| !record.cell(column).is_empty())
            };
            let columns: Vec<usize> = range.clone().filter(|&at| at < width && !key.uses(at)).filter(is_used).collect();
            let mut headings = columns.iter().map(|&column| header.get(column).cloned().unwrap_or_default());
            (draft.titles.column, draft.columns) = (headings.next().unwrap_or_default(), headings.collect());
            for record in body {
                let mut written: Vec<String> = columns.iter().map(|&column| record.cell(column).to_owned()).collect();
                if let Some(last) = written.last_mut().filter(|_| range.end > width && record.cells.len() > width) {
                    record.cells[width..].iter().for_each(|cell| *last += &format!("{}{cell}", self.joint));
                    let warning = "this row has more cells than the header; the rest are joined to its last column";
                    draft.warnings.push((record.line, warning.to_owned()));
                }
                let roll = (self.plain)(record.cell(key.column()));
                let has_result = written.iter().any(|cell| !is_blank(cell));
                let is_note = !has_result && !roll.starts_with(|c: char| c.is_ascii_digit())
                    || roll.eq_ignore_ascii_case("total");
                if is_blank(&roll) && (!has_result || !roll.is_empty() || key.column() + 1 < range.start) {
                    continue;
                }
                match self.spans(*key, &roll, record, &mut weight_so_far) {
                    Ok(spans) => {
                        self.count(&written)?;
                        let plain = written.iter().map(|cell| (self.plain)(cell)).collect();
                        draft.entries.push(Entry { line: record.line, spans, written, plain });
                    }
                    Err(_) if is_note => draft
                        .warnings
                        .push((record.line, format!("'{}' is no row; it is left out", shortened(&roll, 40)))),
                    Err(_) if roll.is_empty() => {
                        draft.errors.push((record.line, "this row has a result but no roll".to_owned()))
                    }
                    Err(cause) => draft.errors.push((record.line, format!("'{}' {cause}", shortened(&roll, 40)))),
                }
            }
        }
        Ok(draft)
    }

    fn spans(&self, key: Key, roll: &str, record: &Record, weight_so_far: &mut i64) -> Result<Vec<Span>, &'static str> {
        match key {
            Key::Bounds(_, high) if !record.cell(high).is_empty() => {
                rolls::read(&format!("{roll}-{}", record.cell(high)))
            }
            Key::Rolls(_) | Key::Bounds(..) => rolls::read(roll),
            Key::Weights(_) => {
                let weight =
                    roll.parse::<u32>().ok().filter(|&weight| weight > 0).ok_or("is not a whole weight above 0")?;
                *weight_so_far += i64::from(weight);
                Ok(vec![Span::new(*weight_so_far - i64::from(weight) + 1, *weight_so_far)])
            }
        }
    }
}

/// Empty, or a dash that stands for nothing.
fn is_blank(cell: &str) -> bool {
    cell.chars().all(|c| matches!(c, '-' | '–' | '—' | ':'))
}

/// A roll column, and the columns that its results are among.
type Part = (Key, Range<usize>);

/// The parts of each table in a section, and whether it is one of several readings of the same results.
fn arrange(Section { header, body, .. }: &Section, keys: &[Key]) -> Vec<(Vec<Part>, bool)> {
    let columns: Vec<usize> = keys.iter().map(|key| key.column()).collect();
    match columns[..] {
        [] => return Vec::new(),
        [_] => return vec![(vec![(keys[0], 0..MAX_COLUMNS)], false)],
        [first, .., last] if last - first + 1 == keys.len() => {
            let results = if last + 1 < header.len() { last + 1..MAX_COLUMNS } else { 0..first };
            return keys.iter().map(|&key| (vec![(key, results.clone())], true)).collect();
        }
        _ => {}
    }
    // Side by side: one long table that was folded to fit a page, or separate ones that each start again.
    let ends = columns.iter().skip(1).copied().chain([MAX_COLUMNS]);
    let top = |key: Key| {
        body.first().and_then(|record| rolls::read(record.cell(key.column()).trim_matches('*')).ok()?[0].low)
    };
    let mut tables: Vec<(Vec<Part>, bool)> = Vec::new();
    for (&key, end) in keys.iter().zip(ends) {
        let part = (key, key.column()..end);
        match tables.last_mut() {
            Some((parts, _)) if header[parts[0].0.column()] == header[key.column()] && top(key) != top(parts[0].0) => {
                parts.push(part)
            }
            _ => tables.push((vec![part], false)),
        }
    }
    tables
}
