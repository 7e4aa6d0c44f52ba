//! Straying, being lost, and being found.

use std::collections::BTreeSet;

use super::Scripted;
use crate::support::Game;

const WOOD: &str = "plains plains plains plains / hills forest desert plains / plains plains forest swamp";

/// They aimed south from 0201 for the forest, and are in the desert of 0302.
fn astray(setup: &str) -> Game {
    let mut game = Game::new(WOOD, "regional", "0201", 1);
    game.run(&format!("danger safe; {setup}; go s; fail se"));
    game
}

fn strays(sketch: &str, start: &str) -> String {
    let end = |seed| {
        let mut game = Game::new(sketch, "regional", start, seed);
        game.run("go s; roll 9");
        game.field("/hex").as_str().unwrap().to_owned()
    };
    (0..24).map(end).collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>().join(" ")
}

#[test]
fn they_stray_to_a_flank_or_else_to_any_open_side() {
    assert_eq!(strays(WOOD, "0201"), "0102 0302");
    assert_eq!(strays("hills hills hills / hills swamp water", "0201"), "0102");
    assert_eq!(strays("hills hills water / hills hills water / water swamp water", "0202"), "0102 0201");
}

#[test]
fn with_nowhere_to_stray_they_spend_the_time_and_stay() {
    let mut game = Game::on("plains / mountain");
    game.after("spend 5; go s; fail", "hex 0101, spent 9, lost false, pending.0.check marching, pending.0.dc 11");
}

#[test]
fn they_pay_for_the_hex_that_they_enter_with_no_check_or_trailblazing() {
    astray("rations 0").expect("hex 0302, spent 2, lost true, last_known 0201");
    let mut game = Game::on("plains jungle / forest jungle");
    game.after("go s; fail se", "hex 0201, spent 4, pending.# 0").expect_hex("0201", "trailblazed false");
    game.expect_hex("0102", "trailblazed false, explored false");
}

#[test]
fn the_gm_chooses_only_among_other_open_ways() {
    let mut game = Game::on("plains water / forest plains");
    game.after("go s", "pending.# 1").rejects("fail s", "meant to go").rejects("fail n", "off the map");
    game.forbids("fail se", "closed");
}

#[test]
fn what_they_see_and_search_waits_until_they_are_found() {
    let mut game = astray("feature 0302 obvious Obelisk; feature 0302 hidden Crypt; feature 0403 landmark Pylon");
    game.says("search", "Crypt").after("camp; go s; pass", "day 2, hex 0303, lost true");
    game.expect_hex("0302", "features.0.revealed false, features.1.revealed false, explored true");
    game.expect_hex("0303", "seen false, trailblazed true");
    game.after("go n; go nw", "hex 0201, lost false");
    game.expect_hex("0302", "features.0.revealed true, features.1.revealed true, searched true");
    game.expect_hex("0403", "seen true, explored false, features.0.revealed true");
}

#[test]
fn a_feature_finds_them_only_if_they_knew_of_it_before() {
    astray("feature 0302 known Town").expect("lost false");
    astray("feature 0302 landmark Spire").expect("lost false");
    astray("feature 0302 hidden Cave; reveal 0302 Cave").expect("lost false");
    astray("feature 0302 obvious Hut").expect("lost true");
    astray("feature 0402 landmark Spire").after("go se", "hex 0402, lost true");
    let mut game = astray("feature 0402 obvious Hut");
    game.after("reveal 0402; go se", "lost true").expect_hex("0402", "seen true, features.0.revealed true");
}

#[test]
fn the_failed_step_itself_may_find_them() {
    Game::new(WOOD, "regional", "0302", 1).after("go nw; go s; fail se", "hex 0302, lost false");
}

#[test]
fn the_gm_says_when_they_are_lost_and_found() {
    let mut game = astray("rations 0");
    game.rejects("lost", "already").after("reorient", "lost false, spent 2").expect_hex("0402", "seen true");
    game.rejects("reorient", "not lost").after("lost; place 0403", "hex 0403, lost false, spent 2");
    game.expect_hex("0403", "explored true");
}

#[test]
fn the_players_log_tells_nothing_of_where_they_are() {
    let mut game = astray(
        "party add Ivo; gold 100; feature 0303 obvious Obelisk; feature 0303 hidden Crypt; describe 0303 Tall pines; \
         site 0303 holy=on haven=on encounter=Ogre",
    );
    game.run("go s; pass; encounter done; search; fail; sanctuary; camp; downtime Ivo herbs; pass; wait 9");
    let log = game.players_log().to_lowercase();
    let (_, while_lost) = log.split_once("the party is lost").unwrap();
    for secret in ["dc", "030", "020", "desert", "forest", "south", "obelisk", "crypt", "pines", "ogre", "herb", "sanc"]
    {
        assert!(!while_lost.contains(secret), "{secret} in {while_lost}");
    }
}
