//! Hit points, death and permanent injuries.

use super::{Scripted, numbers};
use crate::support::Game;

const INJURIES: [(&str, &str); 10] = [
    ("Bad Shoulder", "Dexterity saves"),
    ("Cracked Ribs", "1d6 piercing"),
    ("Fractured Skull", "Wisdom saves"),
    ("Irregular Heart", "Constitution saves"),
    ("Limping", "5 feet"),
    ("One-Eyed", "30 feet"),
    ("Phantom Pain", "1d6 more"),
    ("Spinal Injury", "half"),
    ("Trauma", "initiative"),
    ("Tremors", "Strength"),
];

#[test]
fn of_the_ten_injuries_only_the_heart_hinders_a_roll_here() {
    for ((name, effect), number) in INJURIES.into_iter().zip(1..) {
        let mut game = Game::on("plains / forest");
        game.says(&format!("party add Ivo; weather 3; injure Ivo {number}"), effect);
        game.after("spend 5; go s", &format!("party.0.injuries.0 {name}, pending.0.edge none"));
        game.after("pass", if number == 4 { "pending.0.edge disadvantage" } else { "pending.0.edge none" });
        game.after(&format!("cure Ivo {name}"), "party.0.injuries.# 0, pending.0.edge none");
    }
}

#[test]
fn edges_cancel_whatever_their_number() {
    let mut game = Game::on("plains");
    game.run("set exhaustion 2014; party add Ivo exhaustion=3; injure Ivo \"irregular heart\"; spend 8; search");
    game.after("weather 6", "pending.0.edge none").after("weather 1", "pending.0.edge disadvantage");
}

#[test]
fn a_rolled_injury_is_a_new_one() {
    let mut game = Game::on("plains");
    game.after(&format!("party add Ivo{}", "; injure Ivo".repeat(10)), "party.0.injuries.# 10");
    game.rejects("injure Ivo", "every injury").rejects("injure Ivo 3", "already").rejects("injure Ivo 11", "no injury");
}

#[test]
fn an_injury_is_offered_in_place_of_death_as_the_setting_allows() {
    let mut game = Game::on("plains");
    game.run("set injuries low-levels; party add Ivo level=4 hp=0; party add Jun level=5");
    game.says("party set Ivo exhaustion=6", "`injure Ivo`");
    game.after("injure Ivo tremors", "party.0.dead false, party.0.exhaustion 5, party.0.hp 1");
    assert!(!game.run("party set Jun dead=on").contains("injure"));
    game.forbids("injure Jun", "does not spare").after("set injuries always; injure Jun", "party.1.dead false");
}

#[test]
fn damage_and_healing_keep_within_bounds() {
    let mut game = Game::on("plains");
    game.after("party add Ivo max-hp=30; damage Ivo 99", "party.0.hp 0, party.0.dead false");
    game.forbids("drink Ivo", "has 0 potions").after("potions 1; drink Ivo 7", "party.0.hp 7, potions 0");
    game.after("heal Ivo 99; injure Ivo phantom", "party.0.hp 30");
    let extra = numbers(&game.run("damage Ivo 5"))[1];
    assert!((1..=6).contains(&extra));
    game.expect(&format!("party.0.hp {}", 25 - extra));
}

#[test]
fn the_dead_do_nothing() {
    let mut game = Game::on("plains");
    game.run("party add Ivo hit-dice=2d6; potions 1; gold 100; site here holy=on; item add \"Symbol of God\"; camp");
    game.run("party set Ivo dead=on");
    for line in ["heal Ivo 3", "drink Ivo", "hit-die Ivo", "sanctuary Ivo", "symbol quick Ivo", "job Ivo book"] {
        game.forbids(line, "Ivo is dead");
    }
}

#[test]
fn one_who_is_knocked_out_wakes_in_a_few_hours() {
    let mut game = Game::on("plains");
    game.after("party add Ivo max-hp=9; party add Jun; spend 8; knockout Ivo 3", "party.0.hp 1, leader Jun");
    game.after("search", "pending.# 1").after("pass; spend 1", "leader Ivo");
    assert!((0..20).all(|_| (1..=4).contains(&numbers(&game.run("knockout Bandit"))[1])));
}
