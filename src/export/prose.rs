//! The key and the log, arranged for reading. Markdown and HTML each set them in their own way.

use super::drawing::Drawing;
use crate::campaign::Campaign;
use crate::map::{Details, Feature, FeatureKind, Hex};
use crate::rules::event::Kind;
use crate::text::capitalised;
use crate::view::players::{self, PlayerLine};

pub struct KeyedHex<'a> {
    pub hex: Hex,
    pub terrain: String,
    pub description: &'a str,
    pub items: Vec<Item>,
}

/// A feature, or one of the GM's notes.
pub struct Item {
    pub name: String,
    /// When the players learn of it, on the GM's copy.
    pub remark: Option<String>,
    pub text: String,
    pub secret: bool,
}

pub fn key<'a>(drawing: Drawing<'a>) -> Vec<KeyedHex<'a>> {
    let Drawing { chart, for_players } = drawing;
    let of_feature = |feature: &Feature| {
        let (kind, shown) = (feature.kind, chart.shows(feature));
        let found = if shown && kind != FeatureKind::Known { ", revealed" } else { "" };
        let remark = (!for_players).then(|| format!("{kind}{found}"));
        let secret = !for_players && !shown && !kind.is_plain();
        Item { name: feature.name.clone(), remark, text: feature.text.clone(), secret }
    };
    let keyed = |(hex, details): (Hex, &'a Details)| {
        let terrain = capitalised(&chart.map.terrain(hex)?.name);
        let area = chart.map.area(hex).map(|area| format!(", {}", area.name)).unwrap_or_default();
        let items: Vec<Item> = details.features.iter().map(of_feature).chain(notes(details)).collect();
        let is_empty = items.is_empty() && details.description.is_empty();
        (!is_empty).then(|| KeyedHex { hex, terrain: terrain + &area, description: &details.description, items })
    };
    chart.map.detailed().into_iter().filter_map(keyed).collect()
}

fn notes(details: &Details) -> impl Iterator<Item = Item> {
    let settings = [
        details.haven.then(|| "safe haven".to_owned()),
        details.holy.then(|| "holy site".to_owned()),
        details.danger.map(|danger| danger.to_string()),
        details.dc.map(|dc| format!("navigation DC {dc}")),
        details.table.as_ref().map(|table| format!("table {table}")),
        details.opens.as_ref().map(|map| format!("opens into {map}")),
    ];
    let notes = [
        ("Key", details.key.clone()),
        ("Encounter", details.encounter.clone().unwrap_or_default()),
        ("Markers", details.marks.join("; ")),
        ("Rules", settings.into_iter().flatten().collect::<Vec<_>>().join(", ")),
    ];
    let item = |(name, text): (&str, String)| Item { name: name.to_owned(), remark: None, text, secret: true };
    notes.into_iter().filter(|(_, text)| !text.is_empty()).map(item)
}

/// The log in the players' wording or the GM's, newest line first.
pub fn log(campaign: &Campaign, for_players: bool) -> Box<dyn Iterator<Item = PlayerLine> + '_> {
    if for_players {
        return Box::new(players::log(campaign));
    }
    Box::new(campaign.history.log().map(|line| {
        let (event, mark) = (&line.event, if line.event.overridden { " (GM)" } else { "" });
        PlayerLine { day: event.day, session: line.session, kind: event.kind, text: format!("{}{mark}", event.text) }
    }))
}

pub struct Day {
    pub heading: String,
    /// Oldest first.
    pub lines: Vec<PlayerLine>,
}

/// Groups lines that come newest first into days, oldest first. A day's dawn gives it its heading.
pub fn days(log: impl Iterator<Item = PlayerLine>) -> Vec<Day> {
    let mut log: Vec<PlayerLine> = log.collect();
    log.reverse();
    log.dedup_by(join_step_and_sight);
    let day = |lines: &[PlayerLine]| {
        let (number, mut lines) = (lines[0].day, lines.to_vec());
        let dawn =
            lines[0].text.strip_prefix(&format!("Dawn of day {number}, ")).filter(|_| lines[0].kind == Kind::Dawn);
        let Some((date, rest)) = dawn.and_then(|dawn| dawn.split_once(". ").or(Some((dawn.strip_suffix('.')?, ""))))
        else {
            return Day { heading: format!("Day {number}"), lines };
        };
        let heading = format!("Day {number}: {date}");
        lines[0].text = rest.to_owned();
        lines.retain(|line| !line.text.is_empty());
        Day { heading, lines }
    };
    log.chunk_by(|a, b| a.day == b.day).map(day).collect()
}

/// Makes one line of a step and what it brought into view, and names the terrain once.
fn join_step_and_sight(sight: &mut PlayerLine, step: &mut PlayerLine) -> bool {
    let Some((terrain, rest)) = sight.text.split_once('.') else { return false };
    let joins = step.kind == Kind::Step
        && matches!(sight.kind, Kind::Sight | Kind::Discovery)
        && step.text.to_lowercase().contains(&format!(" {}", terrain.to_lowercase()));
    if joins {
        step.text += rest;
        step.kind = sight.kind;
    }
    joins
}
