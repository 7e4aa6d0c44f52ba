//! Laying one map over another, by the names of their hexes.

use anyhow::{Error, Result};
use rustc_hash::FxHashSet;

use super::draft::{BLANK, add_paragraph};
use super::options::{Options, Prefer, spelled};
use super::report::{Notes, describe_layout};
use crate::map::{Area, Bounds, Details, Feature, FeatureId, FeatureKind, Hex, Map, Perils, Route, Terrain};
use crate::text::{count, list, same};

/// Adds to `map` whatever `over` has and it lacks, and says what that was.
pub fn merge(map: &mut Map, over: &Map, options: &Options, notes: &mut Notes) -> Result<String> {
    let corners = [map.bounds(), over.bounds()].into_iter().flat_map(|bounds| [bounds.first(), bounds.last()]);
    map.set_bounds(Bounds::around(corners).map_err(Error::msg)?);
    let (new_hexes, repainted) = merge_terrain(map, over, options, notes)?;
    let (first_id, mut rewritten) = (map.next_feature(), 0);
    for (hex, details) in over.detailed() {
        let before = map.details(hex).clone();
        map.edit_details(hex, |own| merge_details(own, details, hex, notes));
        rewritten += usize::from(before != *map.details(hex));
    }
    let (routes, areas) = (merge_routes(map, over, notes), merge_areas(map, over));
    merge_perils(&mut map.info.perils, &over.info.perils);
    let features = (map.next_feature().0 - first_id.0) as usize;
    let changes = [
        (new_hexes, "added", "hex"),
        (repainted, "set the terrain of", "hex"),
        (rewritten, "added to the details of", "hex"),
        (features, "added", "feature"),
        (routes, "added", "route"),
        (areas, "added to", "area"),
    ];
    let changes =
        changes.iter().filter(|change| change.0 > 0).map(|(n, verb, noun)| format!("{verb} {}", count(n, noun)));
    Ok(match list(changes, "and") {
        nothing if nothing.is_empty() => "The map already had all of it.".to_owned(),
        changes => format!("Laid over the map, it {changes}."),
    })
}

/// Returns how many hexes are new, and how many changed their terrain.
fn merge_terrain(map: &mut Map, over: &Map, options: &Options, notes: &mut Notes) -> Result<(usize, usize)> {
    let is_blank = |terrain: &Terrain| same(&terrain.name, BLANK);
    let kept =
        format!("The map's terrain is kept where the file differs; for the file's, add {}", spelled("prefer", "file"));
    let mut ids = vec![None; over.info.terrains.len()];
    let (mut new_hexes, mut repainted) = (0, 0);
    for (hex, id) in over.hexes().filter_map(|hex| Some((hex, over.terrain_id(hex)?))) {
        let theirs = &over.info.terrains[id.index()];
        match map.terrain(hex) {
            None => new_hexes += 1,
            Some(ours) if is_blank(theirs) || same(&ours.name, &theirs.name) => continue,
            Some(ours) if is_blank(ours) || options.prefer == Some(Prefer::File) => repainted += 1,
            Some(ours) => {
                if ours.counts_as != theirs.counts_as || theirs.guessed {
                    notes.add(&kept, format!("{hex} {}", theirs.name));
                }
                continue;
            }
        }
        if ids[id.index()].is_none() {
            let own = map.info.terrain_id(&theirs.name, theirs.counts_as, theirs.guessed).map_err(Error::msg)?;
            ids[id.index()] = Some(own);
        }
        map.set_terrain(hex, ids[id.index()]);
    }
    for terrain in &mut map.info.terrains {
        if let Some(ground) = options.ground(&terrain.name).or(options.ground("*").filter(|_| terrain.guessed)) {
            if terrain.counts_as != ground {
                notes.add("Terrain that now counts as something else", format!("{} as {ground}", terrain.name));
            }
            (terrain.counts_as, terrain.guessed) = (ground, false);
        }
    }
    Ok((new_hexes, repainted))
}

fn merge_prose(own: &mut String, other: &str) {
    let present: FxHashSet<&str> = own.split("\n\n").map(str::trim).collect();
    let missing: Vec<&str> = other.split("\n\n").filter(|paragraph| !present.contains(paragraph.trim())).collect();
    add_paragraph(own, &missing.join("\n\n"));
}

/// Fills a setting that is unset. Returns whether the two disagree.
fn fill<T: Clone + PartialEq>(own: &mut Option<T>, other: &Option<T>) -> bool {
    other.as_ref().is_some_and(|other| own.get_or_insert_with(|| other.clone()) != other)
}

fn merge_details(own: &mut Details, other: &Details, hex: Hex, notes: &mut Notes) {
    let Details { description, key, features, marks, danger, table, dc, encounter, haven, holy, opens } = other;
    merge_prose(&mut own.description, description);
    merge_prose(&mut own.key, key);
    let mut unmatched: Vec<usize> = (0..own.features.len()).collect();
    for feature in features {
        match unmatched.iter().position(|&at| same(&own.features[at].name, &feature.name)) {
            Some(found) => {
                let ours = &mut own.features[unmatched.remove(found)];
                merge_prose(&mut ours.text, &feature.text);
                // A file that keeps something from the players is believed over a map that only has its label.
                if feature.kind > ours.kind.max(FeatureKind::Obvious) {
                    notes.add("Features that the file keeps from the players", format!("{hex} {}", ours.name));
                    ours.kind = feature.kind;
                }
            }
            None => own.features.push(Feature { id: FeatureId::default(), ..feature.clone() }),
        }
    }
    for mark in marks {
        if !own.marks.contains(mark) {
            own.marks.push(mark.clone());
        }
    }
    own.haven |= haven;
    own.holy |= holy;
    let clashes = [
        ("danger", fill(&mut own.danger, danger)),
        ("table", fill(&mut own.table, table)),
        ("DC", fill(&mut own.dc, dc)),
        ("encounter", fill(&mut own.encounter, encounter)),
        ("linked map", fill(&mut own.opens, opens)),
    ];
    for (setting, _) in clashes.iter().filter(|(_, clash)| *clash) {
        notes.add("The map's setting is kept where the file differs", format!("{hex} {setting}"));
    }
}

fn merge_routes(map: &mut Map, over: &Map, notes: &mut Notes) -> usize {
    let layout = map.layout();
    if layout != over.layout() {
        let (theirs, ours) = (describe_layout(over.layout()), describe_layout(layout));
        notes.say(&format!("The file is {theirs}, but the map stays {ours}. Hexes are matched by their numbers."));
    }
    let present: FxHashSet<_> = map.routes().iter().map(|route| (route.kind, &route.name, &route.hexes)).collect();
    let mut added = Vec::new();
    for route in over.routes() {
        let steps = route.hexes.windows(2).flat_map(|pair| layout.line(pair[0], pair[1]).into_iter().skip(1));
        let hexes: Vec<Hex> = route.hexes.iter().copied().take(1).chain(steps).collect();
        if !present.contains(&(route.kind, &route.name, &hexes)) {
            added.push(Route { hexes, ..route.clone() });
        }
    }
    let number = added.len();
    added.into_iter().for_each(|route| map.add_route(route));
    number
}

fn merge_areas(map: &mut Map, over: &Map) -> usize {
    let mut changed = 0;
    for area in &over.areas {
        let own = area_named(map, &area.name);
        let before = own.clone();
        own.hexes.extend(&area.hexes);
        merge_perils(&mut own.perils, &area.perils);
        changed += usize::from(*own != before);
    }
    changed
}

/// The area of this name, added if it is new.
fn area_named<'a>(map: &'a mut Map, name: &str) -> &'a mut Area {
    let at = map.areas.iter().position(|area| same(&area.name, name)).unwrap_or_else(|| {
        map.areas.push(Area { name: name.to_owned(), ..Area::default() });
        map.areas.len() - 1
    });
    &mut map.areas[at]
}

fn merge_perils(own: &mut Perils, other: &Perils) {
    fill(&mut own.danger, &other.danger);
    fill(&mut own.table, &other.table);
    for (terrain, table) in &other.terrain_tables {
        own.terrain_tables.entry(terrain.clone()).or_insert_with(|| table.clone());
    }
}
