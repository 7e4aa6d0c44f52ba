//! Routes, walking them, and forecasts.

mod cheapest;
mod forecast;
mod program;
mod routes;
mod walking;

use hexcrawl::commands::Args;
use hexcrawl::rules::Done;
use hexcrawl::rules::journey::{Journey, Plan};

use crate::support::Game;

/// One column of hexes, from 0101 southward, and then any paths.
fn column(terrains: &str, paths: &str) -> String {
    format!("{}\n{paths}", terrains.replace(' ', "/"))
}

/// The same row, over and over.
fn strip(row: &str, rows: usize) -> String {
    vec![row; rows].join("/")
}

fn road(hexes: usize) -> String {
    format!("{}\n0101-01{hexes:02} road", strip("plains", hexes))
}

/// Reads a goal and options as `go` takes them.
fn journey(game: &Game, words: &str) -> Journey {
    let (turn, mut args) = (game.0.look(), Args::new(words));
    let goal = args.hex(&turn).unwrap();
    hexcrawl::commands::journey_options(&turn, goal, &mut args).unwrap()
}

fn plan(game: &Game, words: &str) -> Done<Plan> {
    game.0.look().plan(&journey(game, words))
}
