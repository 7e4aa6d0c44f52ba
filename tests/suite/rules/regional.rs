//! Hours, horses and navigation on a regional map.

use super::{Scripted, column};
use crate::support::Game;

#[test]
fn every_terrain_has_its_hours_on_foot_and_on_horseback() {
    // Trackless on foot, trackless mounted, along a way on foot, difficult.
    let terrains = [
        ("plains", 2, 1, 1, false),
        ("hills", 2, 1, 1, false),
        ("desert", 2, 2, 1, false),
        ("broken", 2, 2, 1, false),
        ("forest", 4, 4, 2, true),
        ("jungle", 4, 4, 2, true),
        ("swamp", 4, 4, 2, true),
        ("mountain", 4, 4, 2, true),
    ];
    for (terrain, walked, ridden, by_way, difficult) in terrains {
        let on = |route| Game::on(&column(terrain, 3, route));
        let pass = if difficult { "; pass" } else { "" };
        on("").after("go s", &format!("pending.# {}", u8::from(difficult)));
        on("").after(&format!("go s{pass}"), &format!("hex 0102, spent {walked}"));
        on("").after(&format!("travel horse; go s{pass}"), &format!("spent {ridden}"));
        on("").after("travel horse; search", &format!("spent {walked}, pending.# 0"));
        on("river").after("go s", &format!("hex 0102, spent {walked}, pending.# 0"));
        on("rail").after(&format!("go s{pass}"), &format!("spent {walked}"));
        for way in ["road", "trail"] {
            on(way).after("go s; go s", &format!("hex 0103, spent {}", 2 * by_way));
        }
        on("road").after("travel horse; go s; go s", &format!("spent {by_way}"));
        let by_trail = if ridden < walked { by_way } else { 2 * by_way };
        on("trail").after("travel horse; go s; go s", &format!("spent {by_trail}"));
    }
}

#[test]
fn other_names_count_as_their_terrain() {
    let names = "clear plains,grassland plains,farmland plains,sand desert,badlands broken,woods forest,marsh swamp,\
                 mountains mountain,lake water,sea water,ocean water";
    for (name, terrain) in names.split(',').filter_map(|pair| pair.split_once(' ')) {
        Game::on(&format!("plains / {name}")).expect_hex("0102", &format!("terrain {terrain}"));
    }
}

#[test]
fn even_columns_are_lower_and_any_spelling_steps() {
    let mut game = Game::new("hills hills hills / hills hills hills / hills hills hills", "regional", "0202", 1);
    for (way, hex) in [("N", "0201"), ("ne", "0302"), ("south-east", "0303"), ("South", "0203"), ("sw", "0103")] {
        game.after(&format!("GO {way}"), &format!("hex {hex}")).run("undo");
    }
    game.rejects("go e", "no side to the east").after("go test/0102", "hex 0102, spent 2");
    game.expect_hex("0102", "neighbours.ne 0201, neighbours.se 0202, neighbours.nw nothing");
}

#[test]
fn water_is_closed_but_for_a_way_over_it_and_the_edge_always_is() {
    let mut game = Game::on(&column("water", 3, "river"));
    game.rejects("go w", "no side").rejects("go n", "off the map").forbids("go s", "closed on foot");
    game.after("force go s", "hex 0102, spent 2").after("path trail 0102 0103; go s", "hex 0103, spent 3");
}

#[test]
fn a_road_counts_only_for_the_step_that_follows_it() {
    let mut game = Game::on("plains hills / plains hills\n0101-0102 road\n0201-0202 road");
    game.after("go se", "spent 2").after("go s", "spent 3").after("go nw", "spent 5").after("go n", "spent 6");
}

#[test]
fn the_free_horse_step_must_be_the_very_next_action_of_the_day() {
    for (between, spent) in [("search", 4), ("spend 1", 3), ("camp", 1), ("note a halt", 1), ("rations 4", 1)] {
        Game::on(&column("plains", 3, "road"))
            .after(&format!("travel horse; go s; {between}; go s"), &format!("hex 0103, spent {spent}"));
    }
    let mut game = Game::on("plains / plains / hills / plains\n0101-0102 road\n0103-0104 road");
    game.after("travel horse; go s; go s; go s", "spent 3");
}

#[test]
fn a_larger_hex_takes_longer() {
    Game::on(&column("plains", 2, "")).after("map miles 6; go s", "spent 4");
}

#[test]
fn the_suggested_dc_follows_sameness_and_landmarks() {
    let dc = |sketch: &str, setup: &str, dc: u8| {
        Game::on(sketch).after(&format!("{setup}; go s"), &format!("pending.0.dc {dc}"));
    };
    dc("plains / swamp / swamp", "rations 0", 15);
    dc("swamp / marsh / swamp", "rations 0", 20);
    dc("swamp / swamp / swamp", "feature 0101 landmark Mast", 15);
    dc("plains / swamp / swamp", "feature 0102 landmark Mast; feature 0101 landmark Cairn", 10);
    dc("plains / swamp / swamp", "feature 0103 landmark Mast", 15);
    dc("plains / swamp / swamp", "feature 0103 landmark Mast range=2", 10);
    dc("plains / swamp / swamp", "feature 0102 known Town", 15);
    dc("swamp / swamp / swamp", "feature 0101 landmark Mast; site 0102 dc=13", 13);
}

#[test]
fn a_total_equal_to_the_dc_trailblazes_for_good() {
    let mut game = Game::on("jungle / jungle");
    game.after("go s", "hex 0101, spent 0, pending.0.check navigation, pending.0.who the party, pending.0.bonus 0");
    game.after("roll 20", "hex 0102, spent 4, lost false").after("go n", "hex 0101, pending.# 0");
    game.after("wait 30; go s", "hex 0102, pending.# 0").after("trailblaze 0101 off; go n", "pending.# 1");
}

#[test]
fn an_automatic_success_trailblazes_too() {
    let mut game = Game::on("plains plains / forest plains\n0101-0102 trail");
    game.after("go s; go ne; go sw", "hex 0102, spent 8, pending.# 0");
}

#[test]
fn the_lead_passes_on_from_the_absent_and_the_dead() {
    let mut game = Game::on("plains / forest");
    game.after("party add Ivo survival=3; party add Jun survival=1; party add Kit; go s", "pending.0.who Ivo");
    game.after("lead Jun", "pending.0.who Jun, pending.0.bonus 1").after("party away Jun", "pending.0.who Kit");
    game.rejects("lead Jun", "cannot lead").after("party set Kit dead=on", "pending.0.who Ivo, pending.0.bonus 3");
    game.after("party back Jun", "leader Jun").after("party remove Jun", "pending.0.who Ivo");
}

#[test]
fn a_journey_takes_the_least_cost_and_stops_where_the_gm_is_needed() {
    let mut game = Game::on("hills hills / jungle hills / hills hills\n0101-0201-0202-0103 trail");
    game.after("go 0103", "hex 0103, spent 3, pending.# 0");
    let mut game = Game::on("hills / hills / hills / swamp / hills / hills / hills");
    game.after("danger safe; feature 0102 obvious Mill; go 0107", "hex 0102");
    game.after("go", "hex 0103, pending.0.check navigation").after("pass", "hex 0104, spent 8");
    game.forbids("go 0107", "no room left").after("camp; go", "hex 0107, spent 6, journey null");
}
