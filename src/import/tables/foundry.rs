//! Foundry VTT roll tables: one exported table, an array of them, or a compendium with one a line.

use anyhow::{Result, anyhow, ensure};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::LineCounter;
use super::draft::{Draft, Entry, Titles};
use super::markup::from_html;
use super::rolls::Span;
use crate::rules::table::first_dice;

const MAX_RESULTS: usize = 100_000;

#[derive(Deserialize)]
#[serde(expecting = "a roll table, with a name, a formula and results")]
struct Document<'a> {
    #[serde(rename = "_id")]
    id: Option<String>,
    name: Option<String>,
    formula: Option<String>,
    #[serde(borrow)]
    results: Option<Vec<&'a RawValue>>,
    /// An adventure holds its tables here.
    #[serde(borrow)]
    tables: Option<Vec<&'a RawValue>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a result, with a range and a text")]
struct TableResult {
    range: Option<[Whole; 2]>,
    weight: Option<Whole>,
    /// Up to version 12; then `name` and `description`.
    text: Option<String>,
    name: Option<String>,
    description: Option<String>,
    /// What a result links to: these two up to version 9, the next two up to 12, and then the last.
    collection: Option<String>,
    result_id: Option<String>,
    document_collection: Option<String>,
    document_id: Option<String>,
    document_uuid: Option<String>,
}

/// Forms in old versions left some numbers as strings.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "serde_json::Value")]
struct Whole(i64);

impl TryFrom<serde_json::Value> for Whole {
    type Error = &'static str;

    fn try_from(value: serde_json::Value) -> Result<Self, Self::Error> {
        let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        let whole = number.filter(|number| number.fract() == 0.0 && number.abs() < 1e9);
        whole.map(|number| Self(number as i64)).ok_or("expected a whole number")
    }
}

struct File<'a> {
    text: &'a str,
    lines: LineCounter<'a>,
}

impl File<'_> {
    fn line_of(&mut self, value: &RawValue) -> usize {
        self.lines.line_at(value.get().as_ptr().addr() - self.text.as_ptr().addr())
    }
}

/// The error names the field; the caller knows the line.
fn typed<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Result<T, String> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(value.get())).map_err(|error| {
        let message = error.to_string();
        message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause).to_owned()
    })
}

pub(super) fn drafts(text: &str) -> Result<Vec<Draft>> {
    let mut file = File { text, lines: LineCounter::new(text) };
    let mut values: Vec<&RawValue> = Vec::new();
    for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let value = value.map_err(|error| anyhow!("it is not valid JSON: {error}"))?;
        values.extend(if value.get().starts_with('[') { serde_json::from_str(value.get())? } else { vec![value] });
    }
    let mut documents = Vec::new();
    let mut open = |value| {
        let line = file.line_of(value);
        typed::<Document>(value).map(|document| (line, document)).map_err(|cause| anyhow!("line {line}: {cause}"))
    };
    for value in values {
        let (line, mut document) = open(value)?;
        for table in document.tables.take().unwrap_or_default() {
            documents.extend(Some(open(table)?).filter(|(_, table)| table.results.is_some()));
        }
        documents.extend(document.results.is_some().then_some((line, document)));
    }
    ensure!(!documents.is_empty(), "it has no Foundry VTT roll table: nothing in it has \"results\"");
    let results = documents.iter().map(|(_, document)| document.results.as_ref().map_or(0, Vec::len) + 1);
    ensure!(results.sum::<usize>() <= MAX_RESULTS, "it has more than the limit of {MAX_RESULTS} results");
    let names: FxHashMap<&str, &str> =
        documents.iter().filter_map(|(_, document)| document.id.as_deref().zip(document.name.as_deref())).collect();
    Ok(documents.iter().map(|(line, document)| draft(*line, document, &names, &mut file)).collect())
}

fn draft(line: usize, document: &Document, names: &FxHashMap<&str, &str>, file: &mut File) -> Draft {
    let titles = Titles { own: document.name.as_deref().unwrap_or_default().trim().to_owned(), ..Titles::default() };
    let mut draft = Draft { line, titles, ..Draft::default() };
    if let Some(formula) = document.formula.as_deref().filter(|formula| !formula.trim().is_empty()) {
        match (formula.parse(), first_dice(formula).filter(|_| formula.contains('@'))) {
            (Ok(dice), _) => draft.dice = Some(dice),
            (Err(_), Some(dice)) => {
                draft
                    .warnings
                    .push((line, format!("the formula adds a character's own number; it is rolled as {dice}")));
                draft.dice = Some(dice);
            }
            (Err(cause), None) => draft.errors.push((line, cause)),
        }
    }
    let results = document.results.as_deref().unwrap_or_default();
    let (mut by_range, mut highest) = (FxHashMap::<(i64, i64), usize>::default(), 0);
    for (value, number) in results.iter().zip(1..) {
        let line = file.line_of(value);
        let result = typed::<TableResult>(value).and_then(|result| Ok((result.range(highest)?, result)));
        let ((low, high), result) = match result {
            Ok(result) => result,
            Err(cause) => {
                draft.errors.push((line, format!("result {number}: {cause}")));
                continue;
            }
        };
        highest = high.max(highest);
        let (written, plain) = result.cells(names);
        if plain.len() > draft.columns.len() + 1 {
            draft.columns.push("Description".to_owned());
        }
        let at = *by_range.entry((low, high)).or_insert(draft.entries.len());
        if let Some(entry) = draft.entries.get_mut(at) {
            draft
                .warnings
                .push((line, format!("result {number} overlaps an earlier one exactly; as in Foundry, both come up")));
            join(&mut entry.written, written);
            join(&mut entry.plain, plain);
        } else {
            draft.entries.push(Entry { line, spans: vec![Span::new(low, high)], written, plain });
        }
    }
    draft.entries.sort_by_key(|entry| entry.spans[0].low);
    draft
}

fn join(cells: &mut Vec<String>, more: Vec<String>) {
    for (column, text) in more.into_iter().enumerate() {
        match cells.get_mut(column) {
            Some(cell) => cell.extend(["; ", &text]),
            None => cells.push(text),
        }
    }
}

impl TableResult {
    /// Without a range of its own, a result takes its weight's worth of numbers after `highest`.
    fn range(&self, highest: i64) -> Result<(i64, i64), String> {
        match (self.range, self.weight) {
            (Some([Whole(low), Whole(high)]), _) if low > high => Err(format!("the range {low}-{high} runs backward")),
            (Some([Whole(low), Whole(high)]), _) => Ok((low, high)),
            (None, Some(Whole(weight))) if weight > 0 => Ok((highest + 1, highest + weight)),
            (None, _) => Err("it has neither a range nor a weight".to_owned()),
        }
    }

    /// The cells as written and as plain text, where a link to a table becomes a call.
    fn cells(&self, names: &FxHashMap<&str, &str>) -> (Vec<String>, Vec<String>) {
        let filled = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
        let mut written: Vec<String> = filled(&self.text).or_else(|| filled(&self.name)).into_iter().collect();
        written.extend(filled(&self.description).filter(|description| !written.contains(description)));
        let mut plain: Vec<String> = written.iter().map(|cell| from_html(cell)).collect();
        let target = [&self.document_uuid, &self.document_collection, &self.collection].into_iter().find_map(filled);
        let id = [&self.document_uuid, &self.document_id, &self.result_id].into_iter().find_map(filled);
        let known = id.and_then(|id| names.get(id.rsplit('.').next()?).copied());
        let is_table = target.is_some_and(|target| target.to_lowercase().contains("table"));
        if let Some(first) = plain.first_mut().filter(|_| is_table || known.is_some()) {
            *first = format!("[[{}]]", known.map_or(first.as_str(), |name| &name[..name.floor_char_boundary(200)]));
        }
        (written, plain)
    }
}
