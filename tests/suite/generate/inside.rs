//! Zooming in on a world hex.

use hexcrawl::amount::Amount;
use hexcrawl::generate::{Theme, inside};
use hexcrawl::map::{Feature, FeatureKind, Ground, Hex, Icon, Layout, Map, Orientation, Route, RouteKind, Side};

use super::{features, generated, ground, paint, reachable, uniform};

const HERE: Hex = Hex::new(3, 3);

fn zoomed(world: &Map, seed: u64) -> Map {
    inside(world, HERE, Theme::default(), seed).unwrap()
}

/// The hex so many steps from the middle of a map, straight towards a side.
fn towards(map: &Map, side: Side, steps: u32) -> Hex {
    (0..steps).fold(map.bounds().middle(), |hex, _| map.layout().neighbour(hex, side))
}

#[test]
fn terrain_and_routes_meet_the_neighbours_on_the_right_sides() {
    for (&orientation, side) in Orientation::ALL.iter().flat_map(|it| Side::ALL.map(|side| (it, side))) {
        let layout = Layout { orientation, ..Layout::default() };
        let next = |turn| layout.neighbour(HERE, side.turned(turn));
        let mut world = uniform(layout, 5, "taiga", Ground::Forest);
        paint(&mut world, next(0), "sea", Ground::Water);
        world.add_route(Route::new(RouteKind::River, vec![next(3), HERE, next(0)]));
        world.add_route(Route { secret: true, ..Route::new(RouteKind::Road, vec![next(2), HERE, next(4)]) });

        let map = zoomed(&world, side.index() as u64);
        assert_eq!(map.info.hex_miles, Some(Amount::whole(3)));
        assert!(map.hexes().filter(|&hex| map.terrain(hex).unwrap().name == "taiga").count() * 2 > map.hexes().count());
        // 24 miles across is four steps from the middle to each side.
        let (edge, beyond) = (|turn| towards(&map, side.turned(turn), 4), |turn| towards(&map, side.turned(turn), 5));
        assert_eq!(ground(&map, edge(0)), Some(Ground::Water));
        assert_ne!(ground(&map, edge(3)), Some(Ground::Water));
        assert!(!map.contains(beyond(0)));
        let along = |kind, from| reachable(&map, from, |hex, side| map.links(hex).crosses(kind, side));
        assert!([2, 4].iter().all(|&turn| along(RouteKind::Road, edge(2)).contains(&beyond(turn))));
        assert!(along(RouteKind::River, edge(3)).iter().any(|&hex| ground(&map, hex) == Some(Ground::Water)));
        assert!(map.routes().iter().all(|route| route.secret == (route.kind == RouteKind::Road)));
    }
}

#[test]
fn the_world_hexs_features_come_along_and_stay_as_secret_as_they_were() {
    let mut world = uniform(Layout::default(), 5, "hills", Ground::Hills);
    world.add_feature(HERE, Feature::new("Vault", FeatureKind::Hidden, Icon::Ruin));
    world.add_feature(HERE, Feature::new("Home", FeatureKind::Known, Icon::Settlement));
    world.edit_details(HERE, |details| details.haven = true);
    let map = zoomed(&world, 1);
    let found =
        |name| features(&map).find(|(_, it)| it.name == name).map(|(hex, it)| (map.details(hex).haven, it.kind));
    assert_eq!(found("Home"), Some((true, FeatureKind::Known)));
    assert_eq!(found("Vault"), Some((false, FeatureKind::Hidden)));
}

#[test]
fn every_hex_of_a_world_opens_at_any_scale_above_three_miles() {
    let mut world = generated("10x8", Theme::Tropical, 3);
    for miles in [4, 6, 10, 24, 60] {
        world.info.hex_miles = Some(Amount::whole(miles));
        for hex in world.hexes() {
            let map = inside(&world, hex, Theme::Tropical, 1).unwrap();
            assert_eq!(ground(&map, map.bounds().middle()), ground(&world, hex), "{miles} miles, {hex}");
        }
    }
    for (miles, hex, cause) in [(3, HERE, "no closer map"), (24, Hex::new(40, 1), "no hex 4001"), (9000, HERE, "limit")]
    {
        world.info.hex_miles = Some(Amount::whole(miles));
        assert!(inside(&world, hex, Theme::Tropical, 1).is_err_and(|error| error.contains(cause)), "{cause}");
    }
}
