//! Camp, food, waiting, the calendar and the GM's corrections of them.

use super::Scripted;
use crate::support::Game;

#[test]
fn a_new_campaign_is_at_the_first_dawn() {
    Game::on("plains").expect(
        "day 1, date.day 1, date.month Springsdawn, date.weekday Sunday, spent 0, budget 8, unit hours, rations 0, \
         lost false, danger wilderness, party.# 0, pending.# 0",
    );
    Game::on("plains").after("rations 2; spend 3; camp", "day 2, date.weekday Monday, spent 0, rations 2");
}

#[test]
fn the_last_in_order_go_hungry_to_no_effect() {
    let mut game = Game::on("plains");
    game.after("party add Ivo; party add Jun; party add Kit; rations 5; camp", "rations 2, party.2.hungry 0");
    game.after("camp", "rations 0, party.1.hungry 0, party.2.hungry 1");
    game.after("camp", "party.0.hungry 1, party.2.hungry 2, party.2.exhaustion 0");
    game.after("party away Ivo; rations +1; camp", "party.0.hungry 1, party.1.hungry 0, party.2.hungry 3");
    game.after("rations 4; camp fed", "rations 4, party.2.hungry 0");
    game.after("party set Jun eats=own; party set Kit eats=nothing; camp", "rations 4, party.2.hungry 1");
}

#[test]
fn waiting_is_one_command_with_one_summary() {
    let mut game = Game::on("plains");
    game.run("party add Ivo exhaustion=3; party add Jun; rations 15");
    let said = game.run("wait 7 quiet");
    assert_eq!(said.lines().count(), 2, "{said}");
    assert!(said.contains("7 days: 14 rations eaten, 1 left; 2 good rests"), "{said}");
    game.expect("day 8, date.weekday Sunday, rations 1, party.0.exhaustion 1");
    game.after("undo; wait 2 quiet fed haven", "day 3, rations 15, party.0.exhaustion 1");
}

#[test]
fn the_date_is_corrected_without_the_day_count() {
    let mut game = Game::on("plains");
    game.after("camp; date 30 wintersdusk", "day 2, date.day 30, date.weekday Monday");
    game.after("camp", "day 3, date.day 1, date.month Springsdawn");
    game.after("date 4 last seed friday", "date.month Last Seed, date.weekday Friday");
    game.after("month Last Seed Reaping", "date.month Reaping").rejects("month Monsoon reaping", "already");
    game.rejects("date 31 Monsoon", "days 1 to 30").rejects("date 1 Monson", "Did you mean 'Monsoon'");
}

#[test]
fn reminders_surface_at_dawn_even_while_waiting() {
    let mut game = Game::on("plains");
    game.run("remind 2 Rent; remind +3 The rite; remind on 1 Firstseed The fair; remind 9 Gone; remind drop 3");
    game.says("remind", "3. On day 31").says("camp", "Reminder: Rent").says("wait 5", "Reminder: The rite");
    assert!(!game.run("wait 5").contains("Gone"));
    game.rejects("remind 3 Late", "is past");
}

#[test]
fn counts_are_set_or_changed_by_a_sign() {
    let mut game = Game::on("plains");
    game.after("rations 12; rations +4; rations -1; gold 9; herbs 2; potions +1", "rations 15, gold 9, herbs 2");
    game.after("spent 10", "spent 10, pending.# 0").after("spent -3; spent +1", "spent 8, potions 1");
    game.rejects("rations -16", "stands at 15").rejects("spent -9", "8 hours");
    game.forbids("spent 1.5", "whole hours").forbids("spend 1/2", "whole hours");
    game.run("party add Ivo level=2 max-hp=10; party set Ivo level=+1 max-hp=+6 hp=-2 move=-30");
    game.expect("party.0.level 3, party.0.max_hp 16, party.0.hp 14, party.0.move 90");
}

#[test]
fn a_scene_takes_one_hour_unless_told() {
    let mut game = Game::on("plains");
    game.after("spend; spend \"a nap\"", "spent 2").says("spend 2 the ogre's riddle", "2 hours: the ogre's riddle");
    game.rejects("spend two", "not an amount");
}

#[test]
fn sessions_are_counted() {
    Game::on("plains").after("session", "session 1").after("spend 1; session The mill", "session 2");
}

#[test]
fn the_same_seed_and_commands_give_the_same_campaign() {
    let played = |seed| {
        let mut game = Game::new("plains forest / forest forest", "regional", "0101", seed);
        game.run("party add Ivo; spend 6; go s; roll all; wait 20");
        game.saved()
    };
    assert!(played(7) == played(7) && played(7) != played(8));
}
