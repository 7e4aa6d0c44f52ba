//! Forced marches and exhaustion.

use super::{Scripted, column, numbers};
use crate::support::Game;

fn pair(terrain: &str, route: &str) -> Game {
    let mut game = Game::on(&column(terrain, 6, route));
    game.run("party add Ivo con=1; party add Jun con=1 con-save=3; weather 3");
    game
}

#[test]
fn the_dc_is_ten_and_the_hours_past_eight_once_an_action() {
    let mut game = pair("plains", "");
    game.after("spend 6; go s", "spent 8, pending.# 0").after("spend 1", "spent 9, pending.# 0");
    game.after("go s", "pending.# 2, pending.0.who Ivo, pending.0.dc 13, pending.0.bonus 1, pending.1.bonus 3");
    game.after("roll 13; roll 12", "party.0.exhaustion 0, party.1.exhaustion 1");
    game.after("search", "pending.1.dc 15, pending.1.bonus 1");
    pair("swamp", "").after("spend 7; go s", "pending.# 1").after("pass", "pending.# 2, pending.0.dc 13");
}

#[test]
fn a_free_step_asks_no_check_at_any_hour() {
    let mut game = pair("plains", "road");
    game.after("travel horse; spend 7; go s; go s", "spent 8, pending.# 0").after("go s", "spent 9, pending.0.dc 11");
    game.after("skip; go s", "hex 0105, spent 9, pending.# 0");
    game.after("spend 14; go n", "spent 24, pending.0.dc 26").after("skip; go n", "hex 0103, spent 24, pending.# 0");
    game.forbids("go n", "24 hours");
}

#[test]
fn nothing_ends_past_twenty_four_hours() {
    let mut game = pair("forest", "");
    game.forbids("spend 25", "24 hours").forbids("spent 25", "24 hours").run("spend 21");
    game.forbids("go s", "24 hours").forbids("search", "24 hours").after("force search", "spent 25, pending.0.dc 27");
}

#[test]
fn with_no_characters_the_party_is_asked_but_not_when_all_are_absent() {
    let mut game = Game::on("plains");
    game.after("spend 8; search", "pending.# 1, pending.0.who the party, pending.0.bonus 0");
    game.after("fail; party add Ivo; party away Ivo; search", "pending.# 0");
}

#[test]
fn the_sixth_level_kills_and_the_dead_neither_roll_nor_eat() {
    let mut game = pair("plains", "");
    game.after("rations 5; party set Ivo exhaustion=5; spend 8; go s", "pending.0.bonus -9");
    game.says("fail Ivo", "Ivo dies").after("go s", "party.0.dead true, pending.# 1, pending.0.who Jun");
    game.after("pass; camp haven", "rations 4, party.0.exhaustion 6, party.0.downtime 0");
    game.after("party set Ivo exhaustion=5", "party.0.dead false");
}

#[test]
fn a_typed_total_is_final_whatever_the_exhaustion_or_weather() {
    let mut game = pair("plains", "");
    game.after("party set Ivo exhaustion=4; weather 1; spend 8; go s; roll 12", "party.0.exhaustion 4");
}

#[test]
fn a_rolled_check_keeps_the_right_die_and_shows_its_arithmetic() {
    for seed in 0..30 {
        for weather in [1, 3, 5] {
            let mut game = Game::new("plains", "regional", "0101", seed);
            game.run(&format!("party add Ivo con=5 exhaustion=1; weather {weather}; spend 8; search"));
            let line = game.run("roll");
            let (total, kept) = match numbers(line.split(')').next().unwrap())[..] {
                [12, total, 20, face, 3] if weather == 3 => (total, face),
                [12, total, 20, one, other, 3] if weather == 1 => (total, one.min(other)),
                [12, total, 20, one, other, 3] if weather == 5 => (total, one.max(other)),
                _ => panic!("{line}"),
            };
            assert_eq!(total, kept + 3);
            game.expect(&format!("party.0.exhaustion {}", 1 + u8::from(total < 12)));
        }
    }
}

#[test]
fn the_2014_scale_gives_disadvantage_and_halves() {
    let mut game = pair("forest", "");
    game.after("set exhaustion 2014; party set Ivo exhaustion=1; party set Jun exhaustion=3; spend 8", "spent 8");
    game.after("go s", "pending.0.edge disadvantage, pending.0.bonus 0, party.1.conditions.0 speed halved");
    game.after("pass", "pending.0.edge none, pending.0.bonus 1, pending.1.edge disadvantage, pending.1.bonus 3");
    game.after("party set Jun max-hp=21; fail Jun", "party.1.hp 10, party.1.max_hp 10");
    game.after("camp haven fed", "party.1.hp 21").after("party set Jun exhaustion=5", "party.1.conditions.0 speed 0");
    game.after("set exhaustion 2024; heal Jun 20", "party.1.hp 21").after("set exhaustion 2014", "party.1.hp 10");
}

#[test]
fn lost_speed_is_shown_and_costs_no_time() {
    let mut game = pair("plains", "");
    game.after("party set Ivo exhaustion=2; injure Ivo limping; go s", "party.0.conditions.0 speed -15 ft, spent 2");
}
