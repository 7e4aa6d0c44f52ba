//! Roll tables from Markdown, CSV and Foundry VTT files.

mod csv;
mod draft;
mod foundry;
mod grid;
mod markdown;
mod markup;
mod rolls;

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::source;
use crate::rules::table::{self, Table};
use crate::text::{self, same};

const MAX_FILE_BYTES: usize = 8 << 20;
const MAX_LINES: usize = 250_000;

/// In one message.
const MOST_LISTED: usize = 30;

/// A roll table in a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    /// Its cells are plain text, without the file's markup.
    pub table: Table,
    pub line: usize,
    /// The heading that it stands under, which other tables may share.
    pub heading: String,
    /// The result cells of each of the table's rows, as the file has them.
    pub written: Vec<Vec<String>>,
    /// One reading of a table that offers a choice of roll columns. These come after all the others.
    pub alternative: bool,
    /// Each starts with its line, as do `errors`.
    pub warnings: Vec<String>,
    /// Unless this is empty, the table is not to be used; [`Found::whole`] and [`pick`] see to that.
    pub errors: Vec<String>,
}

impl Found {
    pub fn whole(&self) -> Result<&Self> {
        ensure!(self.errors.is_empty(), "Table '{}' cannot be used:{}", self.table.name, listed(&self.errors));
        Ok(self)
    }
}

/// A table that came from no file.
impl From<Table> for Found {
    fn from(table: Table) -> Self {
        let written = table.rows.iter().map(|row| row.cells().map(str::to_owned).collect()).collect();
        let (heading, warnings, errors) = Default::default();
        Self { table, line: 0, heading, written, alternative: false, warnings, errors }
    }
}

/// The roll tables of a file, broken ones included: at least one, with namesakes told apart.
pub fn read(path: &Path) -> Result<Vec<Found>> {
    let part = |part: Option<&std::ffi::OsStr>| part.unwrap_or_default().to_string_lossy().into_owned();
    let extension = part(path.extension()).to_lowercase();
    if ["xlsx", "xls", "ods", "numbers", "docx", "pdf"].contains(&extension.as_str()) {
        bail!("{}: .{extension} files are not read; save the table as CSV or Markdown", path.display());
    }
    parse(&source::read_text(path)?, &part(path.file_stem()), &extension).with_context(|| path.display().to_string())
}

/// `name` is for a table that has no title of its own.
pub fn parse(text: &str, name: &str, extension: &str) -> Result<Vec<Found>> {
    ensure!(text.len() <= MAX_FILE_BYTES, "it is larger than the limit of {} MB for tables", MAX_FILE_BYTES >> 20);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    ensure!(!text.trim().is_empty(), "it is empty");
    ensure!(text.lines().count() <= MAX_LINES, "it has more than the limit of {MAX_LINES} lines for tables");
    let drafts = match extension {
        "json" | "db" => foundry::drafts(&text),
        "md" | "markdown" => markdown::drafts(&text),
        "csv" | "tsv" => csv::drafts(&text),
        _ if text.trim_start().starts_with(['{', '[']) => foundry::drafts(&text),
        _ if text.lines().any(markdown::is_rule) => markdown::drafts(&text),
        _ => csv::drafts(&text).or_else(|error| markdown::drafts(&text).map_err(|_| error)),
    }?;
    draft::check_count(drafts.len())?;
    draft::finish(drafts, name)
}

/// The table with this number, from 1, or this title or part of one. A broken table is refused.
pub fn pick<'a>(found: &'a [Found], number_or_title: &str) -> Result<&'a Found> {
    let wanted = number_or_title.trim();
    let number = wanted.parse::<usize>().ok();
    if let Some(table) = number.and_then(|number| found.get(number.checked_sub(1)?)) {
        return table.whole();
    }
    let part = wanted.to_lowercase();
    let tests: [&dyn Fn(&Found) -> bool; 3] =
        [&|found| same(&found.table.name, wanted), &|found| same(&found.heading, wanted), &|found| {
            number.is_none() && found.table.name.to_lowercase().contains(&part)
        }];
    for test in tests {
        match found.iter().filter(|found| test(found)).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => return only.whole(),
            _ => bail!("Several tables match '{wanted}'. Pick one by its number or whole title:{}", menu(found, test)),
        }
    }
    Err(match text::nearest(wanted, found.iter().map(|found| &found.table.name)).filter(|_| number.is_none()) {
        Some(name) => anyhow!("There is no table '{wanted}'. Did you mean '{name}'?"),
        None => anyhow!("There is no table '{wanted}'. The file has:{}", menu(found, &|_| true)),
    })
}

/// The table that was asked for or, where none was, the file's only one.
pub fn choose<'a>(found: &'a [Found], number_or_title: Option<&str>) -> Result<&'a Found> {
    match (number_or_title, found) {
        (Some(wanted), _) => pick(found, wanted),
        (None, [only]) => only.whole(),
        (None, _) => {
            bail!("The file has {} tables. Pick one by number or title:{}", found.len(), menu(found, &|_| true))
        }
    }
}

/// `chosen`, then every table of the file that a roll on it can lead to. Refused if one of them is broken.
pub fn callable<'a>(found: &'a [Found], chosen: &'a Found) -> Result<Vec<&'a Table>> {
    let called = table::called(&chosen.table, &found.iter().map(|found| &found.table).collect::<Vec<_>>());
    let others = called.into_iter().map(|at| &found[at]).filter(|&other| !std::ptr::eq(other, chosen));
    let whole =
        |other: &'a Found| other.whole().with_context(|| format!("'{}' calls a broken table", chosen.table.name));
    [chosen.whole()].into_iter().chain(others.map(whole)).map(|found| Ok(&found?.table)).collect()
}

fn menu(found: &[Found], test: &dyn Fn(&Found) -> bool) -> String {
    let entry = |(found, number): (&Found, usize)| format!("{number}. {}, line {}", found.table.name, found.line);
    listed(&found.iter().zip(1..).filter(|(found, _)| test(found)).map(entry).collect::<Vec<_>>())
}

/// Indented lines to follow a colon.
fn listed(items: &[String]) -> String {
    let rest = items.len().checked_sub(MOST_LISTED + 1).map(|rest| format!("and {} more", rest + 1));
    items.iter().take(MOST_LISTED).chain(&rest).flat_map(|item| ["\n  ", item]).collect()
}

/// Finds the lines of places in a text, quickly if they are asked for in order.
struct LineCounter<'a> {
    text: &'a str,
    offset: usize,
    breaks: usize,
}

impl<'a> LineCounter<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, offset: 0, breaks: 0 }
    }

    fn line_at(&mut self, offset: usize) -> usize {
        let between = &self.text.as_bytes()[offset.min(self.offset)..offset.max(self.offset)];
        let breaks = memchr::memchr_iter(b'\n', between).count();
        self.breaks = if offset < self.offset { self.breaks - breaks } else { self.breaks + breaks };
        self.offset = offset;
        self.breaks + 1
    }
}

#[cfg(test)]
mod tests;
