//! `hexcrawl route` and `hexcrawl forecast`.

use std::process::{Command, Output};

use super::road;
use crate::support::{Game, PROGRAM, expect_fields};

/// Runs a subcommand on a saved road of 11 hexes, and checks that the save is left as it was.
fn hexcrawl(subcommand: &str, args: &str) -> Output {
    let mut game = Game::on(&road(11));
    game.run("danger safe; party add Ada; rations 5");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("road.json");
    std::fs::write(&file, game.saved()).unwrap();
    let output = Command::new(PROGRAM).arg(subcommand).arg(&file).args(args.split(' ')).output();
    assert_eq!(std::fs::read_to_string(file).unwrap(), game.saved());
    output.unwrap()
}

#[track_caller]
fn expect_json(output: &Output, fields: &str) {
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    expect_fields(&serde_json::from_slice(&output.stdout).unwrap(), fields);
}

#[test]
fn route_prints_its_path_and_cost() {
    expect_json(&hexcrawl("route", "0103 --via 0111 --json"), "cost 18, path.# 19, path.10 0111, days 3, rations 2");
}

#[test]
fn forecast_prints_json() {
    expect_json(
        &hexcrawl("forecast", "0111 --runs 50 --json"),
        "runs 50, days.mean 2, days.p10 2, days.p50 2, days.p90 2, lost 0, encounters.mean 0, rations.mean 1, never_arrived 0",
    );
    expect_json(&hexcrawl("forecast", "0111 --runs 5 --travel horse --month Monsoon --json"), "days.mean 1");
    expect_json(&hexcrawl("forecast", "0111 --runs 5 --march --json"), "days.mean 1");
}

#[test]
fn forecast_prints_its_odds_and_a_histogram() {
    let text = String::from_utf8(hexcrawl("forecast", "0111 --runs 50").stdout).unwrap();
    assert!(text.starts_with("From 0101 to 0111, over 50 runs:") && text.contains("2 100% ####"), "{text}");
}

#[test]
fn forecast_refuses_with_the_cause() {
    for (args, cause) in [("0112", "no hex 0112"), ("0103 --runs 0", "from 1 to"), ("0103 --travel ship", "by ship")] {
        let output = hexcrawl("forecast", args);
        assert!(
            output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}
