//! Rules files: TOML text into a checked [`RuleBook`].

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

use super::checking::Mistake;
use super::{Customs, System};
use crate::text::{line_at, unknown};

const CUSTOMS: &str = include_str!("../../../assets/rules/customs.toml");

/// Each travel system's name and text.
pub const BUILT_IN: [(&str, &str); 6] = [
    ("regional", include_str!("../../../assets/rules/regional.toml")),
    ("world", include_str!("../../../assets/rules/world.toml")),
    ("mileage", include_str!("../../../assets/rules/mileage.toml")),
    ("hex-count", include_str!("../../../assets/rules/hex-count.toml")),
    ("5e-paces", include_str!("../../../assets/rules/5e-paces.toml")),
    ("bx", include_str!("../../../assets/rules/bx.toml")),
];

#[derive(Clone, Debug, PartialEq)]
pub struct RuleBook {
    pub system: System,
    pub customs: Customs,
}

fn system_text(name: &str) -> Result<&'static str, String> {
    let found = BUILT_IN.iter().find(|(built_in, _)| built_in.eq_ignore_ascii_case(name));
    found.map(|&(_, text)| text).ok_or_else(|| unknown("built-in rules", name, BUILT_IN.map(|(name, _)| name)))
}

/// A built-in system as a whole rules file, for a GM to edit.
pub fn built_in_text(name: &str) -> Result<String, String> {
    Ok(format!("{}\n{CUSTOMS}", system_text(name)?))
}

impl RuleBook {
    pub fn built_in(name: &str) -> Result<Self, String> {
        let broken = |error: toml::de::Error| format!("the built-in rules are broken: {error}");
        Ok(Self {
            system: toml::from_str(system_text(name)?).map_err(broken)?,
            customs: toml::from_str(CUSTOMS).map_err(broken)?,
        })
    }

    /// These rules as changed by a file. One that sets `unit` is whole, and its sections replace ours;
    /// any other is laid key by key over ours, or over the system that its `based-on` names.
    pub fn amended(&self, text: &str) -> Result<Self, String> {
        let file: Table = text.parse().map_err(|error: toml::de::Error| {
            format!("line {}: {}", line_at(text, error.span().map_or(0, |span| span.start)), error.message())
        })?;
        self.laid_under(file).map_err(|Mistake { path, cause }| match line_of(text, &path) {
            Some(line) => format!("line {line}: {path}: {cause}"),
            None if path.is_empty() => cause,
            None => format!("{path}: {cause}"),
        })
    }

    fn laid_under(&self, mut file: Table) -> Result<Self, Mistake> {
        let based_on = |cause| Mistake { path: "based-on".to_owned(), cause };
        let whole = file.contains_key("unit") && !file.contains_key("based-on");
        let mut system = match file.remove("based-on") {
            Some(name) => as_table(&Self::built_in(name.as_str().unwrap_or_default()).map_err(based_on)?.system),
            None if whole => Table::new(),
            None => as_table(&self.system),
        };
        let mut customs = as_table(&self.customs);
        // A day has one kind of budget, so giving either kind drops the other.
        if let (Some(Value::Table(day)), Some(new)) = (system.get_mut("day"), file.get("day")) {
            day.retain(|key, _| match key {
                "budget" => new.get("move-per-mile").is_none(),
                "move-per-mile" => new.get("budget").is_none(),
                _ => true,
            });
        }
        // A new week has its own holy day, or none.
        if let (Some(Value::Table(calendar)), Some(new)) = (customs.get_mut("calendar"), file.get("calendar"))
            && new.get("weekdays").is_some()
        {
            calendar.remove("holy-day");
        }
        for (key, value) in file {
            let part = if customs.contains_key(&key) { &mut customs } else { &mut system };
            if whole {
                part.remove(&key);
            }
            merge(part, key, value);
        }
        let book = Self { system: from_table(system)?, customs: from_table(customs)? };
        book.system.check()?;
        book.customs.check()?;
        Ok(book)
    }
}

fn as_table(part: &impl serde::Serialize) -> Table {
    Table::try_from(part).expect("rules hold only what TOML can")
}

fn from_table<T: DeserializeOwned>(table: Table) -> Result<T, Mistake> {
    serde_path_to_error::deserialize(table).map_err(|error| {
        let path = error.path().to_string().replace('[', ".").replace(']', "");
        Mistake { path: path.trim_matches('.').to_owned(), cause: error.inner().message().to_owned() }
    })
}

fn merge(into: &mut Table, key: String, value: Value) {
    match (into.get_mut(&key), value) {
        (Some(Value::Table(old)), Value::Table(new)) => new.into_iter().for_each(|(key, value)| merge(old, key, value)),
        (_, value) => drop(into.insert(key, value)),
    }
}

/// The line of the deepest part of a dotted path that the file has.
fn line_of(text: &str, path: &str) -> Option<usize> {
    let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    let (mut value, mut line) = (&root, None);
    for part in path.split('.') {
        let Some(inner) = value.get(part).or_else(|| value.get(part.parse::<usize>().ok()?)) else { break };
        (value, line) = (inner.get_ref(), Some(line_at(text, inner.span().start)));
    }
    line
}
