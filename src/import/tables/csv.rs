//! Roll tables saved from a spreadsheet.

use anyhow::{Result, bail, ensure};

use super::draft::Draft;
use super::grid::{Reader, Setting};
use super::{LineCounter, rolls};
use crate::text::single_spaced;

/// A tie goes to the later one, as commas also stand in lists of rolls.
const SEPARATORS: [char; 4] = [',', ';', '|', '\t'];
const SAMPLED_BYTES: usize = 100_000;

fn records(text: &str, separator: char) -> impl Iterator<Item = csv::Result<csv::StringRecord>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator as u8).from_reader(text.as_bytes()).into_records()
}

/// The one that gives the most rows with a roll, and then the most that start with one.
fn separator(text: &str) -> char {
    let sample = &text[..text.floor_char_boundary(SAMPLED_BYTES)];
    let score = |&separator: &char| {
        let split = records(sample, separator).flatten().filter(|record| record.len() > 1);
        split.fold((0, 0), |(rows, starts), record| {
            let roll = record.iter().position(|cell| rolls::is_meant(cell.trim()));
            (rows + usize::from(roll.is_some()), starts + usize::from(roll == Some(0)))
        })
    };
    SEPARATORS.into_iter().max_by_key(score).unwrap_or(',')
}

pub(super) fn drafts(text: &str) -> Result<Vec<Draft>> {
    let separator = separator(text);
    let joint = if separator == '\t' { " ".to_owned() } else { format!("{separator} ") };
    let (mut reader, mut lines) = (Reader::new(single_spaced, joint, true), LineCounter::new(text));
    let mut rows = Vec::new();
    for record in records(text, separator) {
        let record = record?;
        // A record's position is before the blank lines that precede it.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let line = lines.line_at(text.len() - text[start..].trim_start_matches('\n').len());
        let is_row = |line: &str| line.split_once(separator).is_some_and(|(roll, _)| rolls::is_meant(roll.trim()));
        if record.iter().any(|cell| cell.lines().skip(1).any(is_row)) {
            bail!("line {line}: a quotation mark is not closed, so the rows below it would be read as one cell");
        }
        let is_comment = |cell: &str| cell.starts_with("sep=") || cell.trim_end().starts_with("# ");
        if !record.get(0).is_some_and(is_comment) {
            rows.extend(reader.record(line, record.iter().map(unquoted))?);
        }
    }
    reader.read(rows.first().map_or(1, |row| row.line), &rows, &Setting::default())?;
    ensure!(
        !reader.drafts.is_empty(),
        "it has no roll table: no column holds rolls, such as 4 or 3-5, beside a column of results \
         (separate them with a comma, semicolon, tab or |)"
    );
    // What stands above a lone table may be any note, so the file names it.
    if let [only] = &mut reader.drafts[..] {
        only.titles.own.clear();
    }
    Ok(reader.drafts)
}

/// Quotes that follow a space are not taken off by the CSV reader.
fn unquoted(cell: &str) -> &str {
    let inside = cell.strip_prefix(' ').and_then(|cell| cell.trim().strip_prefix('"')?.strip_suffix('"'));
    inside.filter(|inside| !inside.contains('"')).unwrap_or(cell)
}
