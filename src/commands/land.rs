//! Commands that shape the land: its terrain and its size.

use std::collections::{BTreeMap, BTreeSet};

use super::corrections::hexes_phrase;
use super::values::checked_name;
use super::{Args, Family, command};
use crate::import::maps::ground_for;
use crate::map::{Bounds, Ground, Hex, MapEdit, MapId, Perils, Place, Splice, TerrainId};
use crate::rules::event::Kind;
use crate::rules::world::WorldEdit;
use crate::rules::{Done, Turn};
use crate::text::{find_by_name, same, unknown};

pub const FAMILY: Family = Family {
    title: "The land",
    commands: &[
        command(
            &[("paint TERRAIN HEX...", "Paint hexes, or rectangles such as 0101..0405; none makes holes")],
            |turn, args| {
                let terrain = args.word("a terrain")?;
                let (map, hexes) = args.places(turn)?;
                paint(turn, map, &terrain, hexes)
            },
        ),
        command(&[("fill TERRAIN HEX", "Paint a hex and all of its terrain that touches it")], fill),
        command(
            &[
                ("terrain TERRAIN counts-as GROUND [MAP]", "Say what a terrain counts as, or add one of your own"),
                ("terrain guessed counts-as GROUND [MAP]", "Settle every terrain that an import guessed at"),
                ("terrain TERRAIN rename TEXT", "Give a terrain of this map the name that you want read out"),
                ("terrain", "List this map's terrains"),
            ],
            terrain,
        ),
        command(
            &[(
                "grow north|south|east|west [NUMBER] [TERRAIN]",
                "Add rows or columns without renumbering; the edge's terrain goes on",
            )],
            grow,
        ),
    ],
};

/// One of the map's terrains, or a common one, which is then added to the map.
fn terrain_id(turn: &mut Turn, id: MapId, name: &str) -> Done<TerrainId> {
    let info = &turn.world.map(id).info;
    if let Some(terrain) = info.find_terrain(name) {
        return Ok(terrain);
    }
    let choices = info.terrain_names();
    let problem = || {
        format!(
            "{} `terrain NAME counts-as forest` adds your own.",
            unknown("terrain", name, choices.collect::<BTreeSet<_>>())
        )
    };
    let mut info = info.clone();
    let terrain = info.terrain_id(&name.to_lowercase(), ground_for(name).ok_or_else(problem)?, false)?;
    turn.edit_map(id, MapEdit::Info(Box::new(info)));
    Ok(terrain)
}

fn paint(turn: &mut Turn, map: MapId, name: &str, hexes: Vec<Hex>) -> Done {
    let terrain = if same(name, "none") { None } else { Some(terrain_id(turn, map, name)?) };
    if terrain.is_none() && hexes.iter().any(|&hex| Place { map, hex } == turn.play.place) {
        return Err(format!("The party is in {}, so it cannot become a hole.", turn.here()).into());
    }
    turn.confide(Kind::Edit, format_args!("Painted {}: {name}.", hexes_phrase(&hexes)));
    turn.edit_map(map, MapEdit::Terrain(vec![(terrain, hexes)]));
    Ok(())
}

fn fill(turn: &mut Turn, args: &mut Args) -> Done {
    let name = args.word("a terrain")?;
    let (id, start) = args.places(turn)?;
    let map = turn.world.map(id);
    let (mut reached, mut open) = (BTreeSet::from_iter(start.iter().copied()), start);
    while let Some(hex) = open.pop() {
        let old = map.terrain_id(hex);
        let alike = map
            .layout()
            .neighbours(hex)
            .into_iter()
            .filter(|&next| map.bounds().index(next).is_some() && map.terrain_id(next) == old);
        open.extend(alike.filter(|&next| reached.insert(next)));
    }
    paint(turn, id, &name, reached.into_iter().collect())
}

fn terrain(turn: &mut Turn, args: &mut Args) -> Done {
    if args.is_empty() {
        for terrain in &turn.map().info.terrains {
            turn.reply(format!(
                "{} counts as {}{}",
                terrain.name,
                terrain.counts_as,
                if terrain.guessed { " (guessed)" } else { "" }
            ));
        }
        return Ok(());
    }
    let name = args.name("a terrain")?;
    if args.take("rename") {
        return rename_terrain(turn, &name, checked_name(&args.some_text("its new name")?)?);
    }
    args.take("counts-as");
    let word = args.word("what it counts as")?;
    let ground = word.parse().or_else(|problem| ground_for(&word).ok_or(problem))?;
    let id = args.maybe_word()?.map_or(Ok(turn.play.place.map), |map| turn.world.find_map(&map))?;
    let mut info = turn.world.map(id).info.clone();
    let one = if same(&name, "guessed") { None } else { Some(info.terrain_id(&name, ground, false)?.index()) };
    for (_, terrain) in
        info.terrains.iter_mut().enumerate().filter(|(at, terrain)| one.map_or(terrain.guessed, |one| one == *at))
    {
        (terrain.counts_as, terrain.guessed) = (ground, false);
        turn.confide(Kind::Edit, format_args!("{} counts as {ground}.", terrain.name));
    }
    if turn.output.events.is_empty() {
        return Err("No terrain of that map is guessed.".into());
    }
    turn.edit_map(id, MapEdit::Info(Box::new(info)));
    Ok(())
}

fn rename_terrain(turn: &mut Turn, old: &str, new: String) -> Done {
    let mut info = turn.map().info.clone();
    let at = find_by_name("terrain", old, info.terrains.iter().map(|terrain| terrain.name.as_str()))?;
    if info.find_terrain(&new).is_some_and(|other| other.index() != at) {
        return Err(format!("This map has a terrain named {new} already; `fill` or `paint` with that.").into());
    }
    turn.confide(Kind::Edit, format_args!("{} is now called {new}.", info.terrains[at].name));
    // Encounter tables and a rules file's own row go by the name, so they follow it.
    let (id, old_key, new_key) = (turn.play.place.map, info.terrains[at].name.to_lowercase(), new.to_lowercase());
    let is_own = old_key != info.terrains[at].counts_as.word();
    let follow = |perils: &mut Perils| {
        if let Some(table) = perils.terrain_tables.get(&old_key).filter(|_| is_own).cloned() {
            perils.terrain_tables.insert(new_key.clone(), table);
        }
    };
    let (mut areas, mut rules) = (turn.map().areas.clone(), turn.system().clone());
    areas.iter_mut().for_each(|area| follow(&mut area.perils));
    follow(&mut info.perils);
    if let Some(row) = rules.terrain.get(&old_key).filter(|_| old_key.parse::<Ground>().is_err()).cloned() {
        rules.terrain.entry(new_key).or_insert(row);
        turn.edit(WorldEdit::Rules(id, Box::new(rules)));
    }
    if let Some(splice) = Splice::between(&turn.map().areas, &areas) {
        turn.edit_map(id, MapEdit::Areas(splice));
    }
    info.terrains[at].name = new;
    turn.edit_map(id, MapEdit::Info(Box::new(info)));
    Ok(())
}

fn grow(turn: &mut Turn, args: &mut Args) -> Done {
    let (id, map) = (turn.play.place.map, turn.map());
    let side = args.keyword("side", &["north", "south", "east", "west", "n", "s", "e", "w"])?;
    let by: i32 = args.maybe_number("the rows or columns to add", 1..=5000)?.unwrap_or(1);
    let terrain = args.maybe_word()?.map(|name| terrain_id(turn, id, &name)).transpose()?;
    let (layout, old) = (map.layout(), map.bounds());
    let ((left, top), (right, bottom)) = (layout.cell(old.first()), layout.cell(old.last()));
    let (x, y) = match side {
        "north" | "n" => (left, top - by),
        "south" | "s" => (left, bottom + by),
        "west" | "w" => (left - by, top),
        _ => (right + by, top),
    };
    let bounds = Bounds::around([old.first(), old.last(), layout.hex_in_cell(x, y)])?;
    let mut strokes = BTreeMap::<_, Vec<Hex>>::new();
    for hex in bounds.hexes().filter(|&hex| old.index(hex).is_none()) {
        let edge =
            Hex::new(hex.col.clamp(old.first().col, old.last().col), hex.row.clamp(old.first().row, old.last().row));
        strokes.entry(terrain.or(map.terrain_id(edge))).or_default().push(hex);
    }
    turn.confide(Kind::Edit, format_args!("The map now runs from {} to {}.", bounds.first(), bounds.last()));
    turn.edit_map(id, MapEdit::Bounds(bounds));
    turn.edit_map(id, MapEdit::Terrain(strokes.into_iter().collect()));
    Ok(())
}
