//! The rows and cells of a spreadsheet's text.

use std::cmp::Reverse;
use std::ops::Range;

use anyhow::{Result, bail, ensure};

use super::columns::{Column, needs_guard};
use super::names::looks_like_hex;
use super::quotes::{self, Checked};

const MAX_COLUMNS: usize = 1024;
const MAX_FILLED_CELLS: usize = 4_000_000;
const MAX_LINE_BYTES: usize = 1 << 20;
/// How far down the headings are looked for.
const OPENING_ROWS: usize = 50;

/// Only cells with something in them are kept, end to end in one string.
#[derive(Default)]
pub struct Table {
    text: String,
    cells: Vec<(u16, Range<u32>)>,
    rows: Vec<(u32, Range<u32>)>,
    /// How many rows stand above the data: the headings, and any title.
    top: usize,
    overruns: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: u32,
    text: &'a str,
    cells: &'a [(u16, Range<u32>)],
}

impl<'a> Row<'a> {
    /// The cells that are not empty, each with its column's position.
    pub fn cells(self) -> impl Iterator<Item = (usize, &'a str)> {
        self.cells.iter().map(|(at, span)| (usize::from(*at), &self.text[span.start as usize..span.end as usize]))
    }

    pub fn get(self, column: usize) -> &'a str {
        self.cells().find(|&(at, _)| at == column).map_or("", |(_, cell)| cell)
    }

    fn has_number(self) -> bool {
        self.cells().any(|(_, cell)| looks_like_hex(cell) || cell.parse::<i32>().is_ok())
    }

    fn known_headings(self) -> usize {
        if self.cells.len() < 2 { 0 } else { self.cells().filter_map(|(_, cell)| Column::from_heading(cell)).count() }
    }
}

impl Table {
    pub fn parse(text: &str) -> Result<Self> {
        let separator = Self::opening(text)?.1;
        let Checked { text, overruns } = quotes::check(text, separator.into())?;
        Ok(Self { overruns, ..Self::split(&text, separator, usize::MAX)? })
    }

    /// The column of a cell that lacks its closing quote, and so holds the rows below as far as the next quote.
    pub fn overrun(&self, row: Row) -> Option<usize> {
        self.overruns.binary_search(&row.line).ok()?;
        row.cells().find(|(_, cell)| cell.contains('\n')).map(|(at, _)| at)
    }

    /// Whether the text opens with the headings of a hex key.
    pub fn has_key_headings(text: &str) -> bool {
        let names_hexes =
            |(_, cell): (usize, &str)| matches!(Column::from_heading(cell), Some(Column::Hex | Column::X | Column::Q));
        let head = &text[..text.floor_char_boundary(4096)];
        Self::opening(head).is_ok_and(|(table, _)| {
            table.headings().is_some_and(|row| row.known_headings() > 1 && row.cells().any(names_hexes))
        })
    }

    /// The first rows, split by whichever separator finds the most headings or, failing that, numbers.
    fn opening(text: &str) -> Result<(Self, u8)> {
        if let Some(at) = text.lines().position(|line| line.split('\r').any(|part| part.len() > MAX_LINE_BYTES)) {
            bail!("line {} is longer than the limit of 1 MB", at + 1);
        }
        let mut best = (Self::split(text, b',', OPENING_ROWS)?, b',');
        let score = |table: &Self| {
            let numbered = table.all().filter(|row| row.cells.len() > 1 && row.has_number()).count();
            (table.headings().map_or(0, Row::known_headings), numbered)
        };
        for separator in [b';', b'\t', b'|'].into_iter().filter(|&separator| text.contains(char::from(separator))) {
            match Self::split(text, separator, OPENING_ROWS) {
                Ok(table) if score(&table) > score(&best.0) => best = (table, separator),
                _ => {}
            }
        }
        Ok(best)
    }

    fn split(text: &str, separator: u8, most_rows: usize) -> Result<Self> {
        let mut reader = csv::ReaderBuilder::new();
        let mut reader = reader.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
        let (mut table, mut record) = (Self::default(), csv::StringRecord::new());
        let (mut line, mut counted) = (1, 0);
        while table.rows.len() < most_rows && reader.read_record(&mut record)? {
            // The reader's own position stands before any blank lines, and before the LF of a CRLF.
            let before = record.position().map_or(counted, |position| position.byte() as usize);
            let start = text.len() - text[before..].trim_start_matches(['\r', '\n']).len();
            line += text[counted..start].bytes().filter(|&byte| byte == b'\n').count() as u32;
            counted = start;
            let first = table.cells.len() as u32;
            for (at, cell) in record.iter().map(bare).enumerate().filter(|(_, cell)| !cell.is_empty()) {
                ensure!(at < MAX_COLUMNS, "line {line} has more than the limit of {MAX_COLUMNS} columns");
                let start = table.text.len() as u32;
                table.text.push_str(cell);
                table.cells.push((at as u16, start..table.text.len() as u32));
            }
            ensure!(table.cells.len() <= MAX_FILLED_CELLS, "it has more than the limit of {MAX_FILLED_CELLS} cells");
            if table.cells.len() as u32 > first {
                table.rows.push((line, first..table.cells.len() as u32));
            }
        }
        table.find_headings();
        Ok(table)
    }

    /// The headings are the likeliest row above the first that holds a hex, or the best of all if it names several.
    fn find_headings(&mut self) {
        let rows: Vec<Row> = self.all().take(OPENING_ROWS).collect();
        let first_data = rows.iter().position(|row| row.cells.len() > 1 && row.has_number()).unwrap_or(rows.len());
        let candidates = rows.iter().enumerate().filter(|(_, row)| !row.has_number());
        let scored = candidates.map(|(at, row)| (row.known_headings(), at));
        let best =
            scored.filter(|&(known, at)| known > usize::from(at > first_data)).min_by_key(|&(n, at)| (Reverse(n), at));
        self.top = best.map_or(0, |(_, at)| at + 1);
    }

    fn all(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        self.rows.iter().map(|(line, span)| Row {
            line: *line,
            text: &self.text,
            cells: &self.cells[span.start as usize..span.end as usize],
        })
    }

    pub fn headings(&self) -> Option<Row<'_>> {
        self.all().nth(self.top.checked_sub(1)?)
    }

    pub fn above_headings(&self) -> impl Iterator<Item = Row<'_>> {
        self.all().take(self.top.saturating_sub(1))
    }

    /// The rows below the headings, less any repeat of those and a Markdown table's rule.
    pub fn data(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        let headings = self.headings();
        let is_rule = |row: &Row| row.cells().all(|(_, cell)| cell.trim_matches(['-', ':']).is_empty());
        let is_repeat = move |row: &Row| headings.is_some_and(|headings| headings.cells().eq(row.cells()));
        self.all().skip(self.top).filter(move |row| !is_rule(row) && !is_repeat(row))
    }

    pub fn width(&self) -> usize {
        self.cells.iter().map(|(at, _)| usize::from(*at) + 1).max().unwrap_or(0)
    }
}

/// A cell without the marks that keep a spreadsheet from changing it: `'0101` or `="0101"`.
fn bare(cell: &str) -> &str {
    let cell = cell.trim();
    let guarded = cell.strip_prefix('\'').filter(|rest| needs_guard(rest));
    guarded.or_else(|| cell.strip_prefix("=\"")?.strip_suffix('"')).unwrap_or(cell)
}
