//! Commands that shape the land: terrain, routes, areas and the map's size.

use std::collections::{BTreeMap, BTreeSet};

use super::args::{checked_name, optional};
use super::corrections::hexes_phrase;
use super::tables::table_name;
use super::{Args, Family, command};
use crate::import::maps::ground_for;
use crate::map::{Area, Bounds, Ground, Hex, MapEdit, MapId, Perils, Place, Route, RouteKind, Splice, TerrainId};
use crate::rules::event::Kind;
use crate::rules::world::WorldEdit;
use crate::rules::{Done, Turn};
use crate::text::{count, find_by_name, same, unknown};

const LONGEST_ROUTE: usize = 100_000;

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
                "path road|trail|river|rail|line HEX... [secret] [TEXT]",
                "Draw a route through these hexes, with a name",
            )],
            path,
        ),
        command(&[("unpath [road|trail|river|rail|line] HEX...", "Take routes out of these hexes")], unpath),
        command(
            &[
                ("area AREA add|remove HEX...", "Put hexes in a named area, or take them out"),
                ("area AREA danger DANGER", "Set its danger; none leaves it to the map"),
                ("area AREA table TABLE", "Set its encounter table"),
                ("area AREA delete", "Delete it"),
                ("area", "List this map's areas"),
            ],
            area,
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

fn path(turn: &mut Turn, args: &mut Args) -> Done {
    let kind: RouteKind = args.parse("a kind of route")?;
    let (id, waypoints) = args.places(turn)?;
    let (map, mut hexes) = (turn.world.map(id), waypoints[..1].to_vec());
    for pair in waypoints.windows(2) {
        hexes.extend(&map.layout().line(pair[0], pair[1])[1..]);
        if hexes.len() > LONGEST_ROUTE {
            return Err(format!("A route can run through {LONGEST_ROUTE} hexes at most.").into());
        }
    }
    if hexes.len() < 2 {
        return Err(args.lacks("at least two hexes").into());
    }
    turn.confide(Kind::Edit, format_args!("Drew a {kind} from {} to {}.", hexes[0], hexes[hexes.len() - 1]));
    let route = Route { secret: args.take("secret"), name: args.text(), kind, hexes };
    turn.edit_map(id, MapEdit::Routes(Splice { at: map.routes().len(), remove: 0, insert: vec![route] }));
    Ok(())
}

fn unpath(turn: &mut Turn, args: &mut Args) -> Done {
    let kind = args.maybe(|word| word.parse::<RouteKind>().ok());
    let (id, hexes) = args.places(turn)?;
    let (old, gone) = (turn.world.map(id).routes(), hexes.iter().collect::<BTreeSet<_>>());
    let cut = |route: &Route| -> Vec<Route> {
        let pieces = route.hexes.split(|hex| kind.is_none_or(|kind| kind == route.kind) && gone.contains(hex));
        pieces
            .filter(|piece| piece.len() > 1 || piece.len() == route.hexes.len())
            .map(|piece| Route { hexes: piece.to_vec(), ..route.clone() })
            .collect()
    };
    let splice =
        Splice::between(old, &old.iter().flat_map(cut).collect::<Vec<_>>()).ok_or("No such route runs there.")?;
    turn.confide(Kind::Edit, format_args!("Took routes out of {}.", hexes_phrase(&hexes)));
    turn.edit_map(id, MapEdit::Routes(splice));
    Ok(())
}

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
