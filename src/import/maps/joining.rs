//! Routes for files that only say which hexes have one.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::add_paragraph;
use super::report::Notes;
use crate::map::{Hex, Map, Route, RouteKind, Side};
use crate::text::capitalised;

/// Joins adjacent hexes that are marked with the same kind of route, in as few chains as come easily.
pub fn join_marked(map: &mut Map, marked: BTreeMap<(RouteKind, String), BTreeSet<Hex>>, notes: &mut Notes) {
    let layout = map.layout();
    let has = |map: &Map, hex, kind| map.links(hex).sides(kind).next().is_some();
    for &kind in RouteKind::ALL {
        let groups = || marked.iter().filter(move |((own, _), _)| *own == kind);
        let all: BTreeSet<Hex> = groups().flat_map(|(_, hexes)| hexes).copied().collect();
        // Two hexes that both lie on routes drawn in full are joined only as those say.
        let drawn: BTreeSet<Hex> = all.iter().copied().filter(|&hex| has(map, hex, kind)).collect();
        let named = groups().filter(|((_, name), _)| !name.is_empty()).map(|((_, name), hexes)| (name.as_str(), hexes));
        for (name, hexes) in named.chain([("", &all)]) {
            let mut used = BTreeSet::new();
            for &start in hexes {
                loop {
                    let (mut chain, mut at) = (vec![start], start);
                    while let Some(next) = Side::ALL.into_iter().find_map(|side| {
                        let next = layout.neighbour(at, side);
                        let open = hexes.contains(&next) && !(drawn.contains(&at) && drawn.contains(&next));
                        let new = open && !map.links(at).crosses(kind, side);
                        (new && used.insert((at.min(next), at.max(next)))).then_some(next)
                    }) {
                        chain.push(next);
                        at = next;
                    }
                    if chain.len() == 1 {
                        break;
                    }
                    notes.say("Adjacent hexes that are marked with the same kind of route are joined.");
                    map.add_route(Route { name: name.to_owned(), ..Route::new(kind, chain) });
                }
            }
        }
        for ((_, name), hexes) in groups() {
            let what = if name.is_empty() { capitalised(kind.word()) } else { name.clone() };
            for &hex in hexes {
                if !has(map, hex, kind) {
                    notes.add("Routes that lead to no other hex are noted in the key", format!("{kind} in {hex}"));
                    map.edit_details(hex, |details| add_paragraph(&mut details.key, &what));
                }
            }
        }
    }
}
