//! Rules files: TOML text into a checked [`RuleBook`].

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

use super::checking::Mistake;
use super::{Customs, System};
use crate::text::{line_at, list, nearest, same, toml_problem, unknown};

const CUSTOMS: &str = include_str!("../../../assets/rules/customs.toml");

/// The top-level keys of a travel system, and those of them that have no default.
const SYSTEM_KEYS: [&str; 13] = [
    "name",
    "unit",
    "hex-miles",
    "excursion-resting",
    "paces",
    "day",
    "travel",
    "cycles",
    "costs",
    "terrain",
    "navigation",
    "marching",
    "encounters",
];
const REQUIRED_KEYS: [&str; 5] = ["name", "hex-miles", "day", "costs", "terrain"];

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
        let file: Table = text.parse().map_err(|error| toml_problem(text, &error))?;
        if file.is_empty() {
            return Err("there are no rules in it".to_owned());
        }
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
        let adds_jobs = !whole && file.contains_key("jobs");
        for (key, mut value) in file {
            if !customs.contains_key(&key) && !SYSTEM_KEYS.contains(&key.as_str()) {
                let keys: Vec<&str> =
                    SYSTEM_KEYS.into_iter().chain(customs.keys().map(String::as_str)).chain(["based-on"]).collect();
                let cause = nearest(&key, &keys).map_or_else(
                    || format!("is no key or section; use {}", list(&keys, "or")),
                    |meant| format!("is no key or section; did you mean '{meant}'?"),
                );
                return Err(Mistake { path: key, cause });
            }
            if let ("terrain" | "vehicles", Value::Table(rows)) = (key.as_str(), &mut value) {
                *rows = std::mem::take(rows).into_iter().map(|(name, row)| (name.to_lowercase(), row)).collect();
            }
            let part = if customs.contains_key(&key) { &mut customs } else { &mut system };
            if whole {
                part.remove(&key);
            }
            merge(part, key, value);
        }
        if let Some(key) = REQUIRED_KEYS.into_iter().find(|&key| !system.contains_key(key)) {
            let cause = format!("makes this a whole system, but `{key}` is missing; to change one, add `based-on`");
            return Err(Mistake { path: "unit".to_owned(), cause });
        }
        let mut book = Self { system: from_table(system)?, customs: from_table(customs)? };
        book.settle_skills()?;
        book.system.check()?;
        book.customs.check()?;
        if adds_jobs {
            let own = std::mem::take(&mut book.customs.jobs);
            let kept = self.customs.jobs.iter().filter(|old| !own.iter().any(|new| same(&new.name, &old.name)));
            book.customs.jobs = kept.chain(&own).cloned().collect();
        }
        Ok(book)
    }

    /// Spells each skill as a character's key does, and refuses one that no character could have.
    fn settle_skills(&mut self) -> Result<(), Mistake> {
        let as_key = |skill: &mut String| *skill = skill.trim().to_lowercase().replace([' ', '_'], "-");
        self.customs.characters.bonuses.iter_mut().for_each(as_key);
        let known: Vec<String> = self.customs.skills().map(str::to_owned).collect();
        let downtime = &mut self.customs.downtime;
        for (path, skill) in [
            ("navigation.skill", &mut self.system.navigation.skill),
            ("downtime.skill", &mut downtime.skill),
            ("downtime.breakthrough.ability", &mut downtime.breakthrough.ability),
        ] {
            as_key(skill);
            if !known.contains(skill) {
                let cause = format!("{} `characters.bonuses` lists them.", unknown("skill or ability", skill, &known));
                return Err(Mistake { path: path.to_owned(), cause });
            }
        }
        Ok(())
    }
}

fn as_table(part: &impl serde::Serialize) -> Table {
    Table::try_from(part).expect("rules hold only what TOML can")
}

fn from_table<T: DeserializeOwned>(table: Table) -> Result<T, Mistake> {
    serde_path_to_error::deserialize(table).map_err(|error| {
        let path = error.path().to_string().replace('[', ".").replace(']', "");
        let ranges = [("u8", "0 to 255"), ("i8", "-128 to 127"), ("u16", "0 to 65535"), ("u32", "0 to 4294967295")];
        let cause = ranges.iter().fold(error.inner().message().to_owned(), |cause, (kind, range)| {
            cause.replace(&format!("expected {kind}"), &format!("expected a whole number from {range}"))
        });
        Mistake { path: path.trim_matches('.').to_owned(), cause }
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
