//! Stocking a map.

use hexcrawl::generate::{Theme, stock};
use hexcrawl::map::{Feature, FeatureKind, Ground, Hex, Icon, Layout, Orientation, Parity};

use super::{features, generated, uniform};

#[test]
fn stocking_fills_half_of_any_land_and_keeps_what_the_gm_wrote() {
    let layout = Layout { orientation: Orientation::Pointy, shifted: Parity::Odd, row_first: true };
    for &ground in Ground::ALL.iter().filter(|&&ground| ground != Ground::Water) {
        let mut map = uniform(layout, 10, "my own", ground);
        for row in 1..=10 {
            map.set_terrain(Hex::new(5, row), None);
            map.edit_details(Hex::new(1, row), |details| details.key = "Mine.".to_owned());
            map.add_feature(Hex::new(2, row), Feature::new("Home", FeatureKind::Known, Icon::Settlement));
        }
        let before = map.clone();

        // Half of 90 hexes, less the 20 that are written.
        assert_eq!(stock(&mut map, Theme::Northern, 7), 25, "{ground}");
        assert!(before.detailed().into_iter().all(|(hex, details)| map.details(hex) == details));
        assert!(features(&map).all(|(hex, _)| map.contains(hex)));
        assert_eq!((&map.info, map.routes()), (&before.info, before.routes()));
        assert_eq!(stock(&mut map, Theme::Northern, 8), 0);
    }
}

#[test]
fn a_generated_region_is_stocked_already() {
    assert_eq!(stock(&mut generated("30x20", Theme::Islands, 1), Theme::Islands, 2), 0);
}
