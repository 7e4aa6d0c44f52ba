//! What must hold of generated maps, whatever the seed.

mod catalogue;
mod inside;
mod land;
mod stock;
mod words;

use hexcrawl::generate::{Theme, region};
use hexcrawl::map::{Bounds, Feature, Ground, Hex, Layout, Map, Side};

fn generated(size: &str, theme: Theme, seed: u64) -> Map {
    region(size.parse().unwrap(), theme, seed).unwrap()
}

/// Six 30x20 regions of each theme, with a label for failures.
fn regions() -> impl Iterator<Item = (String, Map)> {
    let of_theme = |&theme| (1..=6).map(move |seed| (format!("{theme} {seed}"), generated("30x20", theme, seed)));
    Theme::ALL.iter().flat_map(of_theme)
}

/// A square map of one terrain.
fn uniform(layout: Layout, side: i32, name: &str, counts_as: Ground) -> Map {
    let bounds = Bounds::around([Hex::new(1, 1), Hex::new(side, side)]).unwrap();
    let mut map = Map::new("World", layout, bounds);
    bounds.hexes().for_each(|hex| paint(&mut map, hex, name, counts_as));
    map
}

fn paint(map: &mut Map, hex: Hex, name: &str, counts_as: Ground) {
    let id = map.info.terrain_id(name, counts_as, false).unwrap();
    map.set_terrain(hex, Some(id));
}

fn ground(map: &Map, hex: Hex) -> Option<Ground> {
    map.terrain(hex).map(|terrain| terrain.counts_as)
}

fn land(map: &Map) -> Vec<Hex> {
    map.hexes().filter(|&hex| ground(map, hex) != Some(Ground::Water)).collect()
}

fn features(map: &Map) -> impl Iterator<Item = (Hex, &Feature)> {
    map.detailed().into_iter().flat_map(|(hex, details)| details.features.iter().map(move |feature| (hex, feature)))
}

/// Every hex that can be reached from `start` by the steps that `open` allows.
fn reachable(map: &Map, start: Hex, open: impl Fn(Hex, Side) -> bool) -> Vec<Hex> {
    let (mut found, mut at) = (vec![start], 0);
    while let Some(&hex) = found.get(at) {
        for side in Side::ALL {
            let next = map.layout().neighbour(hex, side);
            if open(hex, side) && !found.contains(&next) {
                found.push(next);
            }
        }
        at += 1;
    }
    found
}
