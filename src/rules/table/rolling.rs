//! Rolling on a table, and on the tables that it calls.

use std::fmt;

use super::Table;
use super::prose::{Names, Piece, pieces};
use crate::rules::dice::Dice;

const MAX_DEPTH: usize = 50;
const MAX_CALLS: usize = 500;
const MAX_TEXT_BYTES: usize = 200_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub roll: i64,
    pub text: String,
    /// Heading and text of each further column that is not empty.
    pub more: Vec<(String, String)>,
}

/// All the columns on one line.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let headed = |(heading, text): &(String, String)| match heading.as_str() {
            "" => text.clone(),
            _ => format!("{heading}: {text}"),
        };
        let cells = [self.text.clone()].into_iter().chain(self.more.iter().map(headed));
        f.write_str(&cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join("; "))
    }
}

/// Rolls on `table`, or reads the row for `pick`; then rolls the dice in the result and follows its calls into `all`.
/// A refusal leaves `dice` as they were.
pub fn roll(table: &Table, all: &[Table], pick: Option<i64>, dice: &mut Dice) -> Result<Outcome, String> {
    let names = Names::of(all);
    let mut roller = Roller { all, names: &names, dice: *dice, sound: vec![false; all.len()], calls: 0, bytes: 0 };
    table.usable()?;
    let outcome = roller.outcome(table, pick, 0)?;
    *dice = roller.dice;
    Ok(outcome)
}

struct Roller<'a> {
    all: &'a [Table],
    names: &'a Names,
    dice: Dice,
    /// Which of `all` have been checked for gaps and overlaps.
    sound: Vec<bool>,
    calls: usize,
    bytes: usize,
}

impl Roller<'_> {
    fn outcome(&mut self, table: &Table, pick: Option<i64>, depth: usize) -> Result<Outcome, String> {
        let roll = pick.unwrap_or_else(|| table.dice.roll(&mut self.dice).total);
        let row = &table.rows[table.position(roll)?];
        self.calls += 1;
        self.bytes += row.cells().chain(table.columns.iter().map(String::as_str)).map(str::len).sum::<usize>();
        if depth > MAX_DEPTH || self.calls > MAX_CALLS || self.bytes > MAX_TEXT_BYTES {
            return Err(format!(
                "Table '{}', row {}: the result does not end within {MAX_DEPTH} tables deep, {MAX_CALLS} rolls and {} kB.",
                table.name,
                row.numbers(),
                MAX_TEXT_BYTES / 1000
            ));
        }
        let text = self.filled_in(&row.text, depth)?;
        let further = table.columns.iter().zip(&row.more).filter(|(_, cell)| !cell.trim().is_empty());
        let more = further.map(|(heading, cell)| Ok((heading.clone(), self.filled_in(cell, depth)?)));
        Ok(Outcome { roll, text, more: more.collect::<Result<_, String>>()? })
    }

    fn filled_in(&mut self, cell: &str, depth: usize) -> Result<String, String> {
        let mut text = String::new();
        for piece in pieces(cell, self.names) {
            match piece {
                Piece::Words(words) | Piece::LooseLink { label: words, .. } => text += words,
                Piece::Dice { formula, unit } => {
                    text += &format!("{}{unit} ({formula})", formula.roll(&mut self.dice).total);
                }
                Piece::Link(table) => text += &self.call(table, depth)?,
                Piece::Request { words, table, times } => {
                    let results: Result<Vec<_>, _> = (0..times).map(|_| self.call(table, depth)).collect();
                    text += &format!("{words} ({})", results?.join(" / "));
                }
            }
        }
        Ok(text)
    }

    fn call(&mut self, at: usize, depth: usize) -> Result<String, String> {
        let table = &self.all[at];
        if !std::mem::replace(&mut self.sound[at], true) {
            table.usable()?;
        }
        Ok(self.outcome(table, None, depth + 1)?.to_string())
    }
}

impl Table {
    /// Which of `rows` a roll leads to; refused if the dice cannot show it.
    pub fn position(&self, roll: i64) -> Result<usize, String> {
        let Self { name, dice, rows, .. } = self;
        if !dice.can_show(roll) {
            let (min, max) = (dice.min(), dice.max());
            let holes = if (min..=max).contains(&roll) { ", but not every number between" } else { "" };
            return Err(format!(
                "Table '{name}' is rolled with {dice}, which cannot show {roll}: it shows {min} to {max}{holes}."
            ));
        }
        let found = rows.iter().position(|row| (row.low..=row.high).contains(&roll));
        found.ok_or_else(|| format!("Table '{name}' has no row for {roll}."))
    }

    fn usable(&self) -> Result<(), String> {
        match self.problems().into_iter().find(|problem| problem.fault.is_fatal()) {
            Some(problem) => Err(problem.in_table(self)),
            None => Ok(()),
        }
    }
}
