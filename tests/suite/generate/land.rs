//! The lie of a generated region.

use hexcrawl::generate::{Size, Theme, region};
use hexcrawl::map::{Danger, Feature, FeatureKind, Ground, Hex, Icon, Map, Route, RouteKind};

use super::{features, generated, ground, land, reachable, regions};

fn routes(map: &Map, kind: RouteKind) -> impl Iterator<Item = &Route> {
    map.routes().iter().filter(move |route| route.kind == kind)
}

#[test]
fn every_shape_of_map_is_whole_and_has_somewhere_to_start() {
    for size in ["1x1", "2x1", "1x2", "2x2", "3x3", "1x40", "40x1", "5x4", "120x3"] {
        for (&theme, seed) in Theme::ALL.iter().flat_map(|theme| (0..8).map(move |seed| (theme, seed))) {
            let map = generated(size, theme, seed);
            assert_eq!(map.hexes().count(), map.bounds().cells());
            assert!(map.detailed().iter().any(|(_, details)| details.haven), "{size} {theme} {seed}");
        }
    }
    assert!(region(Size { columns: 0, rows: 5 }, Theme::default(), 1).is_err());
}

#[test]
fn a_region_survives_saving() {
    for map in [generated("30x20", Theme::Gothic, 1), generated("9999x1", Theme::Highlands, 1)] {
        assert!(serde_json::from_str::<Map>(&serde_json::to_string(&map).unwrap()).unwrap() == map);
    }
}

#[test]
fn terrain_lies_in_masses_and_mountains_have_foothills() {
    for (label, map) in regions() {
        let around = |hex| map.layout().neighbours(hex).map(|next| ground(&map, next));
        let lone = map.hexes().filter(|&hex| !around(hex).contains(&ground(&map, hex))).count();
        assert!(lone < 600 / 20, "{label}: {lone} lone hexes");

        let peaks = map.hexes().filter(|&hex| ground(&map, hex) == Some(Ground::Mountain));
        let skirt: Vec<Ground> = peaks.flat_map(around).flatten().collect();
        let count = |kinds: &[Ground]| skirt.iter().filter(|ground| kinds.contains(ground)).count();
        let foothills = count(&[Ground::Hills, Ground::Broken]);
        assert!(foothills > count(&[Ground::Plains, Ground::Desert, Ground::Forest, Ground::Jungle]), "{label}");
        assert_eq!(count(&[Ground::Swamp]), 0, "{label}");
    }
}

#[test]
fn rivers_run_downhill_to_water_the_edge_or_another_river() {
    let mut confluences = 0;
    for (label, map) in regions() {
        let height = |hex| match ground(&map, hex) {
            Some(Ground::Mountain) => 2,
            Some(Ground::Hills | Ground::Broken) => 1,
            _ => 0,
        };
        let mut drained: Vec<Hex> = Vec::new();
        for river in routes(&map, RouteKind::River) {
            assert!(river.hexes.windows(2).all(|step| height(step[0]) >= height(step[1])), "{label}: {river:?}");
            let (&end, course) = river.hexes.split_last().unwrap();
            let joins = ground(&map, end).is_some_and(|ground| ground != Ground::Water);
            assert!(!joins || drained.contains(&end), "{label}: {river:?}");
            confluences += usize::from(joins);
            drained.extend(course);
        }
        assert!(!drained.is_empty() || label.starts_with("islands"), "{label} has no river");
    }
    assert!(confluences > 20, "{confluences}");
}

#[test]
fn roads_keep_to_land_and_join_the_towns_of_each_landmass() {
    for (label, map) in regions() {
        for route in map.routes() {
            assert!(route.hexes.windows(2).all(|step| map.layout().distance(step[0], step[1]) == 1), "{label}");
        }
        let land = land(&map);
        let ways = routes(&map, RouteKind::Road).chain(routes(&map, RouteKind::Trail));
        assert!(ways.flat_map(|way| &way.hexes).all(|hex| land.contains(hex)), "{label}");

        let towns = features(&map).filter(|&(hex, it)| {
            it.icon == Icon::Settlement && it.kind == FeatureKind::Known && map.danger(hex) == Danger::Safe
        });
        let founded = |&(_, it): &(Hex, &Feature)| map.areas.iter().any(|area| area.name.contains(&it.name));
        let towns: Vec<Hex> = towns.filter(founded).map(|(hex, _)| hex).collect();
        assert!(towns.len() > 1, "{label}");
        let on_foot = reachable(&map, towns[0], |hex, side| land.contains(&map.layout().neighbour(hex, side)));
        let by_road = reachable(&map, towns[0], |hex, side| map.links(hex).crosses(RouteKind::Road, side));
        assert!(towns.iter().all(|town| on_foot.contains(town) == by_road.contains(town)), "{label}");
    }
}

#[test]
fn half_the_land_has_a_feature_and_every_kind_and_danger_is_there() {
    for (label, map) in regions() {
        let land = land(&map);
        assert_eq!(features(&map).filter(|(hex, _)| land.contains(hex)).count(), land.len().div_ceil(2), "{label}");
        for &kind in FeatureKind::ALL {
            assert!(features(&map).any(|(_, feature)| feature.kind == kind), "{label}: {kind}");
        }
        for &danger in Danger::ALL {
            assert!(map.areas.iter().any(|area| area.perils.danger == Some(danger)), "{label}: {danger}");
        }
        assert!(features(&map).any(|(_, feature)| feature.range > Some(1)), "{label}");
        assert!(map.detailed().iter().any(|(_, details)| details.holy), "{label}");
    }
}

#[test]
fn nothing_open_gives_away_a_hidden_feature() {
    for (label, map) in regions() {
        for (hex, feature) in features(&map).filter(|(_, feature)| feature.kind == FeatureKind::Hidden) {
            assert_eq!(map.details(hex).description, "", "{label}: {}", feature.name);
            assert!(routes(&map, RouteKind::Trail).all(|trail| trail.hexes[0] != hex), "{label}: {}", feature.name);
        }
    }
}
