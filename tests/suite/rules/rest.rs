//! Excursion resting.

use super::{Scripted, under};
use crate::support::Game;

fn weary(rules: &str) -> Game {
    let mut game = under(rules, "plains / plains");
    game.run("party add Ivo con=2 max-hp=30 hp=4 hit-dice=3d8 exhaustion=3");
    game
}

#[test]
fn the_third_night_in_one_hex_is_good_and_the_count_starts_again() {
    let mut game = weary("regional");
    game.run("party set Ivo dice-left=0 drained=5");
    game.after("camp; camp; go s; camp; go n; camp; go s; go n; camp", "party.0.exhaustion 3, party.0.hp 4");
    game.after("camp", "party.0.exhaustion 2, party.0.hp 30, party.0.max_hp 30, party.0.hit_dice 3");
    game.after("camp; camp", "party.0.exhaustion 2").after("camp", "party.0.exhaustion 1");
}

#[test]
fn any_night_in_a_haven_is_good() {
    weary("regional")
        .after("camp haven; camp", "party.0.exhaustion 2")
        .after("site here haven=on; camp", "party.0.exhaustion 1");
}

#[test]
fn each_system_has_its_way_of_resting_until_the_setting_says() {
    for (rules, level) in [("regional", 3), ("world", 3), ("mileage", 2), ("hex-count", 2)] {
        weary(rules).after("camp", &format!("party.0.exhaustion {level}"));
        weary(rules).after("set resting ordinary; camp", "party.0.exhaustion 2");
        weary(rules).after("set resting excursion; camp", "party.0.exhaustion 3");
    }
}

#[test]
fn a_day_past_sixteen_hours_or_a_long_watch_leaves_no_rest() {
    let nights = [
        ("spend 16", 2),
        ("spend 17", 3),
        ("downtime Ivo other 8; spend 8", 2),
        ("downtime Ivo other 8; spend 9", 3),
        ("party set Ivo watch=2", 2),
        ("party set Ivo watch=3", 3),
    ];
    for (day, level) in nights {
        weary("regional").after(&format!("{day}; camp haven"), &format!("party.0.exhaustion {level}"));
    }
    weary("regional").after("camp; camp; spend 17; camp; camp; camp", "party.0.exhaustion 3");
}

#[test]
fn sixteen_hours_pass_between_rests() {
    let mut game = weary("regional");
    game.after("spend 15", "spent 15").forbids("rest", "only 15");
    game.after("spend 2; camp; rest", "spent 8").after("go s", "spent 10, pending.# 0");
    game.says("camp haven", "too soon").after("camp haven", "party.0.exhaustion 2");
}

#[test]
fn each_interruption_takes_an_hour_from_the_next_days_unused_ones() {
    let mut game = weary("regional");
    game.after("interrupt wolves; interrupt; camp haven", "party.0.exhaustion 2, spent 0, party.0.downtime 8");
    game.after("spend 8", "party.0.downtime 2").after("camp; spend 8", "party.0.downtime 4");
}

#[test]
fn hit_dice_are_spent_one_at_a_time_after_a_rest() {
    let mut game = weary("regional");
    game.forbids("hit-die Ivo", "end of a rest").after("camp; hit-die Ivo 5", "party.0.hp 11, party.0.hit_dice 2");
    game.rejects("hit-die Ivo 9", "d8").after("party set Ivo con=-3; hit-die Ivo 2", "party.0.hp 12");
    game.clone().after("spend 1", "spent 1").forbids("hit-die Ivo", "end of a rest");
    game.after("hit-die Ivo", "party.0.hit_dice 0").forbids("hit-die Ivo", "no hit dice left");
}

#[test]
fn items_recharge_only_on_the_holy_day() {
    let mut game = weary("regional");
    game.run("item add Wand charges=7 recharge=2d1; item use wand 6");
    game.forbids("item use wand 2", "1 charge left").after("wait 6", "items.0.charges 1");
    game.after("camp", "date.weekday Sunday, items.0.charges 3")
        .after("set resting ordinary; camp", "items.0.charges 5");
    game.after("wait 5", "items.0.charges 7").after("item charges wand -3", "items.0.charges 4");
    game.after("item remove wand", "items.# 0");
}

#[test]
fn sanctuary_is_a_nights_rest_for_a_hundred_gold_at_a_holy_site() {
    let mut game = weary("regional");
    game.after("gold 199", "gold 199").forbids("sanctuary", "no holy site");
    game.after("site here holy=on; sanctuary; hit-die Ivo 1", "gold 99, spent 0, party.0.hp 7, party.0.exhaustion 3");
    game.forbids("sanctuary", "has 99 gp");
}

#[test]
fn the_symbol_has_nine_charges_and_crumbles() {
    let mut game = weary("regional");
    game.forbids("symbol quick", "no Symbol of God").run("item add \"symbol of god\"; party add Jun exhaustion=1");
    game.after("symbol quick; hit-die Ivo 1", "items.0.charges 8, party.0.hp 7, party.0.exhaustion 3");
    game.after("symbol greater Ivo; camp", "party.0.exhaustion 2, party.0.hp 30, party.1.exhaustion 1");
    game.after("camp; item use symbol 6", "party.0.exhaustion 2").says("symbol quick", "crumbles").expect("items.# 0");
}
