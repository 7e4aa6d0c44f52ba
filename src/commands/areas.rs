//! Commands for named areas.

use std::collections::BTreeSet;

use super::corrections::hexes_phrase;
use super::tables::table_name;
use super::values::optional;
use super::{Args, Family, command};
use crate::map::{Area, MapEdit, MapId, Splice};
use crate::rules::event::Kind;
use crate::rules::{Done, Turn};
use crate::text::{count, find_by_name, same};

pub const FAMILY: Family = Family {
    title: "Areas",
    commands: &[command(
        &[
            ("area AREA add|remove HEX...", "Put hexes in a named area, or take them out"),
            ("area AREA danger DANGER", "Set its danger; none leaves it to the map"),
            ("area AREA table TABLE", "Set its encounter table"),
            ("area AREA delete", "Delete it"),
            ("area", "List this map's areas"),
        ],
        area,
    )],
};

fn area(turn: &mut Turn, args: &mut Args) -> Done {
    if args.is_empty() {
        for Area { name, perils, hexes } in &turn.map().areas {
            let table = perils.table.as_ref().map(|table| format!(", table {table}")).unwrap_or_default();
            turn.reply(format!(
                "{name}: {}, {}{table}",
                count(hexes.len(), "hex"),
                perils.danger.map_or("the map's danger", |danger| danger.word())
            ));
        }
        if turn.map().areas.is_empty() {
            turn.reply("This map has no areas.");
        }
        return Ok(());
    }
    let (name, verb) = (
        args.name("the area's name")?,
        args.keyword("thing to do with an area", &["add", "remove", "danger", "table", "delete"])?,
    );
    let here = turn.play.place.map;
    let (id, hexes) = if matches!(verb, "add" | "remove") {
        args.places(turn)?
    } else {
        (map_with_area(turn, &name).unwrap_or(here), Vec::new())
    };
    let old = &turn.world.map(id).areas;
    let mut areas = old.clone();
    if verb == "add" && !areas.iter().any(|area| same(&area.name, &name)) {
        areas.push(Area { name: name.clone(), ..Area::default() });
    }
    let at = find_by_name("area", &name, areas.iter().map(|area| area.name.as_str()))?;
    let (name, typed) =
        (areas[at].name.clone(), if hexes.is_empty() { args.remainder().to_owned() } else { hexes_phrase(&hexes) });
    match verb {
        "add" => areas[at].hexes.extend(hexes),
        "remove" => areas[at].hexes = &areas[at].hexes - &BTreeSet::from_iter(hexes),
        "danger" => areas[at].perils.danger = optional(&args.word("a danger")?, str::parse)?,
        "table" => areas[at].perils.table = optional(&args.some_text("a table")?, |name| table_name(turn, name))?,
        _ => drop(areas.remove(at)),
    }
    turn.confide(Kind::Edit, format_args!("Area {name}: {}.", format!("{verb} {typed}").trim_end()));
    if let Some(splice) = Splice::between(old, &areas) {
        turn.edit_map(id, MapEdit::Areas(splice));
    }
    turn.follow_danger();
    Ok(())
}

/// The party's map if it has an area of this name, or else the first map that does.
pub(super) fn map_with_area(turn: &Turn, name: &str) -> Option<MapId> {
    let ids = [turn.play.place.map].into_iter().chain(turn.world.maps().map(|(id, _)| id));
    ids.into_iter().find(|&id| turn.world.map(id).areas.iter().any(|area| same(&area.name, name)))
}
