//! What the players learn, and when.

use super::{Scripted, column};
use crate::support::Game;

#[test]
fn each_kind_of_feature_is_learned_in_its_turn() {
    let mut game = Game::on(&column("plains", 3, ""));
    for kind in ["known", "landmark", "obvious", "hinted", "hidden"] {
        game.run(&format!("feature 0103 {kind} A {kind} thing"));
    }
    for (line, known) in [("rations 0", 1), ("go s", 2), ("go s", 3), ("search", 5)] {
        game.run(line);
        (0..5).for_each(|at| game.expect_hex("0103", &format!("features.{at}.revealed {}", at < known)));
    }
}

#[test]
fn a_hint_says_only_that_something_is_there() {
    let mut game = Game::on(&column("plains", 3, ""));
    let said = game.run("feature 0102 hinted Barrow; feature 0103 hidden Vault; go s");
    assert!(said.contains("worth a search") && !game.players_log().contains("Barrow"));
    assert!(!game.run("go s").contains("worth a search"));
    game.says("search", "finds: Vault").says("search", "nothing more");
}

#[test]
fn a_landmark_with_a_range_shows_from_further() {
    let mut game = Game::on(&column("plains", 5, ""));
    game.after("feature 0105 landmark Volcano range=3", "hex 0101").expect_hex("0105", "features.0.revealed false");
    game.says("go s", "To the south: Volcano").expect_hex("0105", "features.0.revealed true, seen false");
    game.rejects("feature 0105 obvious Hut range=3", "only a landmark");
}

#[test]
fn how_far_they_see_is_a_setting() {
    let mut game = Game::on(&column("plains", 6, ""));
    game.expect_hex("0102", "seen true, explored false");
    game.expect_hex("0103", "seen false");
    game.after("set sight 2", "spent 0").expect_hex("0103", "seen true");
    game.after("set sight 0; go s; go s", "hex 0103").expect_hex("0104", "seen false");
}

#[test]
fn the_gm_reveals_and_hides() {
    let mut game = Game::on(&column("plains", 4, ""));
    let shown = |game: &mut Game, line: &str, seen: bool, hut: bool, cave: bool| {
        let fields = format!("seen {seen}, features.0.revealed {hut}, features.1.revealed {cave}, explored false");
        game.after(line, "spent 0").expect_hex("0104", &fields);
    };
    shown(&mut game, "feature 0104 obvious Hut; feature 0104 hidden Cave; reveal 0104", true, true, false);
    shown(&mut game, "reveal 0103..0104 all", true, true, true);
    shown(&mut game, "hide 0104 hut", true, false, true);
    shown(&mut game, "hide 0104", false, false, false);
}

#[test]
fn the_players_log_holds_no_dc_hex_number_or_secret() {
    let mut game = Game::on("plains / forest / hills / hills / hills");
    game.run("party add Ivo; key 0102 SECRET; mark 0102 SECRET; note SECRET; say Hello; remind +1 SECRET; session");
    game.run("go s; dc 12; roll 19; spend 5 SECRET; search; roll all; interrupt SECRET; camp; danger safe; go 0105");
    game.run("downtime Ivo forage; roll all; wait 3; place 0101; rules bx; camp; rules world; go 0104");
    let log = game.players_log();
    assert!(log.contains("Hello") && log.contains("South into forest."), "{log}");
    for secret in ["DC", "010", "SECRET", "d6", "d20"] {
        assert!(!log.contains(secret), "{secret} in {log}");
    }
}
