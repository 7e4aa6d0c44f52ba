//! Completing a half-typed command from the forms of the command table.

use std::collections::BTreeSet;

use super::{Args, Form, name_of, party};
use crate::generate::Theme;
use crate::map::{Danger, FeatureKind, Ground, Icon, Side};
use crate::rules::Turn;
use crate::rules::book::BUILT_IN;
use crate::text::{quoted, same};

pub struct Completion {
    /// Where the word being typed starts, in bytes.
    pub start: usize,
    pub choices: Vec<String>,
    /// The forms that fit what is typed so far.
    pub forms: Vec<&'static Form>,
}

/// `extra` is the forms of the interface's own commands.
pub fn complete(turn: &Turn, line: &str, extra: &'static [Form]) -> Completion {
    let mut in_quotes = false;
    let breaks = line.char_indices().filter(|&(_, c)| {
        in_quotes ^= c == '"';
        c == ' ' && !in_quotes
    });
    let start = breaks.last().map_or(0, |(at, _)| at + 1);
    let (mut args, partial) = (Args::new(&line[..start]), line[start..].replace('"', "").to_lowercase());
    while args.take("force") {}
    let words: Vec<String> = std::iter::from_fn(|| args.word("").ok()).collect();
    let every = super::all().flat_map(|command| command.forms).chain(extra);
    let (mut choices, mut forms) = (Vec::new(), Vec::new());
    for form in
        every.filter(|form| words.first().map_or(name_of(form).starts_with(&partial), |name| same(name, name_of(form))))
    {
        if let Some(tokens) = next_tokens(form, &words) {
            forms.push(form);
            choices.extend(
                tokens.into_iter().flat_map(|token| values(turn, token, &words, &line[start..].replace('"', ""))),
            );
        }
    }
    let mut offered = BTreeSet::new();
    choices.retain(|choice| {
        choice.replace('"', "").to_lowercase().starts_with(&partial) && offered.insert(choice.clone())
    });
    Completion { start, choices, forms }
}

/// The tokens of a form that the next word could be; None if the words so far do not fit it.
fn next_tokens(form: &Form, words: &[String]) -> Option<Vec<&'static str>> {
    let tokens: Vec<&str> = form.0.split(' ').collect();
    let required = tokens.iter().take_while(|token| !token.starts_with('[')).count();
    let is_keyword = |token: &str| token.starts_with(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit());
    let fits =
        |(token, word): (&&str, &String)| !is_keyword(token) || token.split('|').any(|choice| same(choice, word));
    let from = if words.len() < required {
        words.len()
    } else {
        required - usize::from(tokens[required - 1].ends_with("..."))
    };
    let until = if words.len() < required { from + 1 } else { tokens.len() };
    let bare = |token: &&'static str| token.trim_matches(['[', ']', '.', '"']);
    tokens[..required].iter().zip(words).all(fits).then(|| tokens[from..until].iter().map(bare).collect())
}

fn values(turn: &Turn, token: &str, words: &[String], typed: &str) -> Vec<String> {
    let partial = &typed.to_lowercase();
    fn all<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
        items.into_iter().map(|item| quoted(&item.to_string())).collect()
    }
    let (map, customs) = (turn.map(), turn.customs());
    let places = || words.iter().filter_map(|word| turn.world.find_place(word, turn.play.place.map).ok());
    match token.split_once('=') {
        Some(("KEY", _)) => {
            return party::KEYS.into_iter().chain(turn.customs().skills()).map(|key| format!("{key}=")).collect();
        }
        Some((key, value)) if partial.contains('=') => {
            return values(turn, value, words, "").into_iter().map(|value| format!("{key}={value}")).collect();
        }
        Some((key, _)) => return vec![format!("{key}=")],
        None => {}
    }
    match token {
        "NAME" => all(turn.play.party.iter().map(|character| &character.name)),
        "DIRECTION" => all(Side::ALL.map(|side| map.layout().direction(side))),
        "HEX" if partial.starts_with(char::is_alphabetic) => {
            let features = map.detailed().into_iter().flat_map(|(_, details)| &details.features);
            all(features.map(|feature| &feature.name).filter(|name| name.to_lowercase().starts_with(partial)).take(50))
        }
        "FILE" => all(paths(typed)),
        "HEX" => all([turn.here()]),
        "FEATURE" => all(places()
            .flat_map(|place| &turn.world.map(place.map).details(place.hex).features)
            .map(|feature| &feature.name)),
        "MODE" => all(turn.modes().iter().map(|mode| mode.word())),
        "PACE" => all(turn.system().paces.iter().map(|pace| &pace.name)),
        "SKILL" => all(turn.customs().skills()),
        "MONTH" => all(customs.calendar.months.iter().map(|month| &month.name)),
        "WEEKDAY" => all(&customs.calendar.weekdays),
        "INJURY" => all(customs.injuries.iter().map(|injury| &injury.name)),
        "JOB" => all(customs.jobs.iter().map(|job| &job.name)),
        "ITEM" => all(turn.play.stores.items.iter().map(|item| &item.name)),
        "TABLE" => all(turn.world.tables.iter().map(|table| &table.name)),
        "AREA" => all(map.areas.iter().map(|area| &area.name)),
        "MAP" => all(turn.world.maps().map(|(_, map)| &map.info.name)),
        "TERRAIN" => all(map.info.terrain_names()),
        "GROUND" => all(Ground::ALL),
        "DANGER" => all(Danger::ALL),
        "KIND" => all(FeatureKind::ALL),
        "ICON" => all(Icon::ALL),
        "THEME" => all(Theme::ALL),
        "RULES" => all(BUILT_IN.map(|(name, _)| name)),
        _ if token.starts_with(|c: char| c.is_ascii_uppercase()) => Vec::new(),
        keywords => all(keywords.split('|')),
    }
}

/// The files and folders whose paths start with what is typed. A folder's ends in a slash.
pub fn paths(typed: &str) -> Vec<String> {
    let (folder, start) = typed.split_at(typed.rfind(std::path::is_separator).map_or(0, |at| at + 1));
    let entries =
        std::fs::read_dir(super::path(if folder.is_empty() { "." } else { folder })).into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path())));
    let wanted = names.filter(|(name, _)| name.starts_with(start) && (!name.starts_with('.') || !start.is_empty()));
    let mut paths: Vec<String> =
        wanted.map(|(name, path)| format!("{folder}{name}{}", if path.is_dir() { "/" } else { "" })).collect();
    paths.sort();
    paths
}
