//! The encounter tables that come with the program.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Row, Table};
use crate::rules::formula::Formula;

macro_rules! sources {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../../assets/encounters/", $name, ".toml")))),+] };
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    entry: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    simple: String,
    deadly: String,
    exploration: String,
    dialogue: String,
}

/// One table for each ground, named after it, and `gothic`.
pub fn built_in() -> Vec<Table> {
    static TABLES: LazyLock<Vec<Table>> = LazyLock::new(|| {
        let sources = sources!("gothic");
        sources.into_iter().map(|(name, source)| table(name, source)).collect()
    });
    TABLES.clone()
}

fn table(name: &str, source: &str) -> Table {
    let Source { entry: entries } = toml::from_str(source).expect("the built-in tables are valid");
    let row = |(entry, number): (Entry, i64)| Row {
        low: number,
        high: number,
        text: entry.name,
        more: vec![entry.simple, entry.deadly, entry.exploration, entry.dialogue],
    };
    Table {
        name: name.to_owned(),
        dice: Formula::spanning(1, entries.len() as i64).expect("the built-in tables have entries"),
        columns: ["Simple combat", "Deadly combat", "Exploration", "Dialogue"].map(String::from).into(),
        rows: entries.into_iter().zip(1..).map(row).collect(),
    }
}
