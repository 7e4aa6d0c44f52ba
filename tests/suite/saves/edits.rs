//! Saves as later versions and other hands will meet them.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hexcrawl::campaign::Campaign;
use hexcrawl::commands;
use hexcrawl::store::format;
use hexcrawl::view::{hex::HexView, players, status};
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::tries;
use crate::random_commands::RandomCommands;
use crate::support::Game;

/// Written by format 1 from `format-1.txt`. Never make it again: every later version must open it as it is.
const FORMAT_1: &str = include_str!("format-1.json");

/// Every value in a document, by its path, with containers before what they hold.
fn walk<'a>(value: &'a Value, path: String, found: &mut Vec<(String, &'a Value)>) {
    found.push((path.clone(), value));
    match value {
        Value::Array(items) => items.iter().zip(0..).for_each(|(item, at)| walk(item, format!("{path}/{at}"), found)),
        Value::Object(fields) => fields.iter().for_each(|(key, field)| {
            walk(field, format!("{path}/{}", key.replace('~', "~0").replace('/', "~1")), found);
        }),
        _ => {}
    }
}

#[test]
fn a_save_of_format_1_opens_whole() {
    let mut game = Game(format::parse(FORMAT_1.into()).unwrap());
    let (old, new): (Value, Value) = (FORMAT_1.parse().unwrap(), game.saved().parse().unwrap());
    let mut values = Vec::new();
    walk(&old, String::new(), &mut values);
    for (path, value) in
        values.iter().filter(|(path, value)| !value.is_array() && !value.is_object() && path != "/hexcrawl")
    {
        assert_eq!(new.pointer(path), Some(*value), "{path}");
    }
    assert!(game.0.history.records().all(|record| record.entry().is_ok()));
    game.run("redo");
    let latest = game.0.clone();
    let commands = latest.history.position() - 1;
    (0..commands).for_each(|_| drop(game.run("undo")));
    game.expect("day 1, spent 0, party.# 0");
    (0..commands).for_each(|_| drop(game.run("redo")));
    assert!(game.0 == latest);
    game.run("encounter drop all; force camp");
}

#[test]
fn a_save_that_was_laid_out_again_is_the_same_campaign() {
    let plain = format::parse(FORMAT_1.into()).unwrap();
    let sorted = serde_json::to_string_pretty(&FORMAT_1.parse::<Value>().unwrap()).unwrap();
    for text in [format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n")), sorted] {
        let mut campaign = format::parse(text.into()).unwrap();
        assert!(campaign.world == plain.world && campaign.play == plain.play);
        assert!(campaign.history.log().eq(plain.history.log()) && campaign.undo().is_ok());
    }
}

fn extremes(value: &Value) -> Vec<Value> {
    let numbers = || {
        let bits =
            [7, 8, 15, 16, 31, 32, 63].into_iter().flat_map(|bits| [json!((1_u64 << bits) - 1), json!(-1_i64 << bits)]);
        bits.chain([json!(0), json!(1), json!(77), json!(-1), json!(1_000_000), json!(u64::MAX), json!(1e-4)]).collect()
    };
    match value {
        Value::Number(_) => numbers(),
        Value::String(text) if text.parse::<hexcrawl::map::Hex>().is_ok() => {
            vec![json!("9999.9999"), json!("-9999.-9999"), json!("0000"), json!("0101")]
        }
        Value::String(_) => {
            vec![json!(""), json!("nowhere"), json!("0"), json!("龍\u{1b}[2J\n"), json!("1000d1000"), json!(null)]
        }
        Value::Bool(on) => vec![json!(!on)],
        Value::Array(items) => {
            vec![json!([]), json!([&items[..], &items[..]].concat()), json!(items[..items.len() / 2])]
        }
        _ => vec![json!({}), json!(null)],
    }
}

fn use_in_every_way(campaign: Campaign, random: &mut RandomCommands) {
    for opening in [
        "roll all; go s; fail; roll all; search; roll all; camp; roll all; wait 2; go",
        "undo; undo; undo; redo; reroll",
        "redo; rewind 2; undo",
    ] {
        let mut game = Game(campaign.clone());
        for line in opening.split("; ").map(Some).chain([None; 6]) {
            let turn = game.0.look();
            status::json(&turn);
            HexView::of(&turn, turn.play.place);
            let line = line.map_or_else(|| random.next(&game.0), str::to_owned);
            let _ = commands::run(&mut game.0, &line);
        }
        if opening.starts_with("roll") {
            players::log(&game.0).for_each(drop);
            game.0.history.log().for_each(|line| drop(line.event.runs()));
        }
        format::parse(game.saved().into()).unwrap();
    }
}

/// Paths are drawn by their shape, so that a long list is edited no more often than a lone field.
#[test]
fn a_save_with_any_field_edited_is_refused_or_harmless() {
    let mut save: Value = FORMAT_1.parse().unwrap();
    save["world"]["tables"].as_array_mut().unwrap().drain(1..).for_each(drop);
    let (mut values, mut shapes) = (Vec::new(), BTreeMap::<String, Vec<_>>::new());
    walk(&save, String::new(), &mut values);
    for (path, value) in values {
        shapes.entry(path.replace(|c: char| c.is_ascii_digit(), "")).or_default().push((path, value));
    }
    let (shapes, mut faults, mut opened) = (Vec::from_iter(shapes.into_values()), Vec::new(), 0);
    for seed in 0..tries("HEXCRAWL_EDITS", 150) {
        let (mut random, mut edited) = (RandomCommands::seeded(seed), save.clone());
        let (path, value) = shapes[random.random.random_range(0..shapes.len())].choose(&mut random.random).unwrap();
        let extreme = extremes(value).choose(&mut random.random).unwrap().clone();
        *edited.pointer_mut(path).unwrap() = extreme.clone();
        let tried = catch_unwind(AssertUnwindSafe(|| {
            format::parse(edited.to_string().into()).map(|campaign| use_in_every_way(campaign, &mut random)).is_ok()
        }));
        match tried {
            Ok(was_opened) => opened += usize::from(was_opened),
            Err(_) => faults.push(format!("seed {seed}: {path} = {extreme:.80}")),
        }
    }
    assert!(faults.is_empty() && opened > 0, "{faults:#?}");
}
