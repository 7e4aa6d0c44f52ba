//! Roll tables in a Markdown page: pipe tables, and numbered lists under a die.
//!
//! Rows are split here, as a Markdown parser drops surplus cells and sees no table where the rule under the header is
//! missing or miscounted.

use anyhow::{Result, bail, ensure};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};
use rustc_hash::FxHashMap;

use super::draft::{Draft, Titles};
use super::grid::{Reader, Record, Setting};
use super::markup::from_markdown;
use super::{LineCounter, rolls};
use crate::rules::table::first_dice;
use crate::text::{count, shortened};

const LONGEST_TITLE: usize = 200;
/// The parser keeps a node for each.
const MAX_MARKS: usize = 1_500_000;

/// The `|---|:-:|` under a header.
pub(super) fn is_rule(line: &str) -> bool {
    line.contains('|')
        && line.contains('-')
        && line.chars().all(|c| matches!(c, '|' | '-' | ':' | '+') || c.is_whitespace())
}

enum Block {
    Heading(usize),
    /// Fenced code or front matter.
    Skipped,
}

/// The blocks that matter here, by their first line, each with its last.
fn blocks(text: &str) -> FxHashMap<usize, (Block, usize)> {
    let mut lines = LineCounter::new(text);
    let events = Parser::new_ext(text, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter();
    let block = |(event, range): (Event, std::ops::Range<usize>)| {
        let source = &text[range.clone()];
        let block = match event {
            // A table right above `---` is no heading, and only the top of a file is front matter.
            Event::Start(Tag::Heading { level, .. }) if source.starts_with('#') || !source.contains('|') => {
                Block::Heading(level as usize)
            }
            Event::Start(Tag::MetadataBlock(_)) if range.start == 0 && !source.contains('|') => Block::Skipped,
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => Block::Skipped,
            Event::Start(Tag::HtmlBlock) if source.starts_with("<!--") => Block::Skipped,
            _ => return None,
        };
        Some((lines.line_at(range.start), (block, lines.line_at(range.end - 1))))
    };
    events.filter_map(block).collect()
}

/// Splits at each `|` that is neither escaped nor inside a `[[link|label]]`.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    let line = line.strip_prefix('|').unwrap_or(line);
    let last_close = line.rfind("]]").unwrap_or(0);
    let (mut in_link, mut start) = (false, 0);
    line.char_indices().chain([(line.len(), '|')]).filter_map(move |(at, letter)| {
        match letter {
            '[' if line[at..].starts_with("[[") => in_link = at < last_close,
            ']' => in_link = false,
            '|' if at == line.len() || !in_link && !line[..at].ends_with('\\') => {
                return Some(&line[std::mem::replace(&mut start, at + 1)..at]);
            }
            _ => {}
        }
        None
    })
}

/// `3. Wolves`, `- 3-4: Wolves`: the roll and the result.
fn list_item(line: &str) -> Option<[&str; 2]> {
    let line = line.strip_prefix("- ").or_else(|| line.strip_prefix("* ")).unwrap_or(line);
    let (roll, result) = line.split_at(line.find(['.', ')', ':'])?);
    (result[1..].starts_with(' ') && rolls::is_meant(roll.trim_matches('*'))).then(|| [roll, &result[1..]])
}

/// Rows that follow one another, with at most blank lines between.
struct Run {
    line: usize,
    is_list: bool,
    setting: Setting,
    records: Vec<Record>,
}

#[derive(Default)]
struct Page<'a> {
    /// Level and text of the headings in force.
    headings: Vec<(usize, String)>,
    /// The last line of prose since the last heading or table.
    lead: &'a str,
    runs: Vec<Run>,
    is_in_run: bool,
}

impl Page<'_> {
    fn start_run(&mut self, line: usize, is_list: bool) {
        let lead = shortened(std::mem::take(&mut self.lead), 2000);
        let heading = |up: usize| self.headings.iter().rev().nth(up).map(|(_, text)| text.clone()).unwrap_or_default();
        let words = from_markdown(&lead);
        let is_bold = lead
            .strip_prefix("**")
            .and_then(|lead| lead.strip_suffix("**"))
            .is_some_and(|inside| !inside.contains('*'));
        let own = words.strip_prefix("Table:").or((is_bold && !words.ends_with('.')).then_some(&words));
        let own = shortened(own.unwrap_or_default().trim().trim_end_matches(':'), LONGEST_TITLE).into_owned();
        let titles = Titles { own, heading: heading(0), chapter: heading(1), column: String::new() };
        self.runs.push(Run {
            line,
            is_list,
            setting: Setting { titles, hint: first_dice(&words) },
            records: Vec::new(),
        });
        self.is_in_run = true;
    }
}

pub(super) fn drafts(text: &str) -> Result<Vec<Draft>> {
    let marks = text.bytes().filter(|byte| b"*_[]<>`&!\\".contains(byte)).count();
    ensure!(marks <= MAX_MARKS, "it has more than the limit of {MAX_MARKS} markup characters");
    let (blocks, mut page) = (blocks(text), Page::default());
    let mut reader = Reader::new(from_markdown, " | ".to_owned(), false);
    let mut lines = text.lines().zip(1_usize..).peekable();
    let mut after_blank = false;
    while let Some((whole, number)) = lines.next() {
        let line = whole.trim_start_matches(|c: char| c == '>' || c.is_whitespace()).trim_end();
        let follows_blank = std::mem::replace(&mut after_blank, line.is_empty());
        let open = page.runs.last_mut().filter(|_| page.is_in_run);
        if let Some((block, last)) = blocks.get(&number) {
            while lines.next_if(|(_, number)| number <= last).is_some() {}
            if let Block::Heading(level) = *block {
                let title = line.split("{#").next().unwrap_or(line).trim_matches(['#', ' ']);
                page.headings.retain(|(above, _)| *above < level);
                page.headings.push((level, from_markdown(&shortened(title, LONGEST_TITLE))));
                (page.lead, page.is_in_run) = ("", false);
            }
        } else if line.is_empty() || is_rule(line) {
        } else if let Some(item) = list_item(line).filter(|item| !item[1].trim_start().starts_with('|')) {
            if open.is_none_or(|run| !run.is_list) {
                page.start_run(number, true);
            }
            let records = &mut page.runs.last_mut().expect("a run is open").records;
            // Markdown counts for a writer who numbers every item 1.
            let roll = if item[0] == "1" { &(records.len() + 1).to_string() } else { item[0] };
            records.extend(reader.record(number, [roll, item[1]].into_iter())?);
        } else if line.starts_with('|') || cells(line).nth(1).is_some() {
            let is_header = lines.peek().is_some_and(|(next, _)| is_rule(next.trim_start_matches(['>', ' '])));
            let record = reader.record(number, cells(line))?;
            let mut headers = open.as_ref().and_then(|run| run.records.first()).into_iter().zip(&record);
            // A table that a page break has split repeats its header.
            let repeats = headers.any(|(first, this)| first.filled().eq(this.filled()));
            let is_row = cells(line).next().is_some_and(|cell| rolls::is_meant(&from_markdown(cell)));
            if open.is_none_or(|run| run.is_list) || follows_blank && !repeats && (is_header || !is_row) {
                page.start_run(number, false);
            }
            page.runs.last_mut().expect("a run is open").records.extend(record);
        } else if let Some(item) = open.filter(|run| run.is_list && (!follows_blank || whole.starts_with([' ', '\t'])))
        {
            item.records.last_mut().into_iter().for_each(|record| record.extend(line));
        } else {
            (page.lead, page.is_in_run) = (line, false);
        }
    }
    for Run { line, is_list, setting, records } in &page.runs {
        let is_titled_with_dice =
            [&setting.titles.own, &setting.titles.heading].iter().any(|title| first_dice(title).is_some());
        let fits_hint = setting.hint.as_ref().is_some_and(|dice| dice.max() - dice.min() + 1 == records.len() as i64);
        if !is_list || records.len() > 1 && (is_titled_with_dice || fits_hint) {
            reader.read(*line, records, setting)?;
        }
    }
    if reader.drafts.is_empty() {
        let tables: Vec<usize> = page.runs.iter().filter(|run| !run.is_list).map(|run| run.line).collect();
        match tables.first() {
            None => bail!("it has no table: no rows such as | 1-2 | Wolves |, and no numbered list under a die"),
            Some(line) => bail!(
                "it has {}, the first at line {line}, but no roll table: head a column of rolls with its die, such as d6",
                count(tables.len(), "table")
            ),
        }
    }
    Ok(reader.drafts)
}
