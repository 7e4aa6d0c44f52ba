//! Slips with quotation marks that a CSV reader passes over in silence.

use std::borrow::Cow;

use anyhow::{Result, bail};

pub struct Checked<'a> {
    /// The text without spaces before an opening quote, after which the quote would not count.
    pub text: Cow<'a, str>,
    /// The first lines of rows with a cell that only a quote in some later row closes.
    pub overruns: Vec<u32>,
}

pub fn check(text: &str, separator: char) -> Result<Checked<'_>> {
    let (mut tight, mut overruns) = (String::with_capacity(text.len()), Vec::new());
    let (mut rest, mut line, mut row_line) = (text, 1, 1);
    let ends_cell = |c: char| c == separator || c == '\n' || c == '\r';
    while !rest.is_empty() {
        if let Some(quoted) = rest.trim_start_matches(' ').strip_prefix('"') {
            let Some(end) = closing_quote(quoted) else {
                bail!("line {line}: a cell opens with \" and is never closed, so it swallows the rows below");
            };
            let breaks = quoted[..end].matches('\n').count() as u32;
            tight.extend(["\"", &quoted[..=end]]);
            rest = &quoted[end + 1..];
            if breaks > 0 && rest.trim_start_matches(' ').starts_with(|c| !ends_cell(c)) {
                overruns.push(row_line);
            }
            line += breaks;
        }
        let (cell, after) = rest.split_at(rest.find(ends_cell).map_or(rest.len(), |end| end + 1));
        tight.push_str(cell);
        if cell.ends_with('\n') {
            line += 1;
            row_line = line;
        }
        rest = after;
    }
    Ok(Checked { text: if tight.len() == text.len() { text.into() } else { tight.into() }, overruns })
}

/// The first quote that is not one of a doubled pair.
fn closing_quote(quoted: &str) -> Option<usize> {
    let mut quotes = quoted.match_indices('"').map(|(at, _)| at).peekable();
    loop {
        let at = quotes.next()?;
        if quotes.next_if_eq(&(at + 1)).is_none() {
            return Some(at);
        }
    }
}
