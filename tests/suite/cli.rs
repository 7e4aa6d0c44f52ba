//! The real program, as a script drives it.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{PROGRAM, expect_fields, map_text};

/// A folder with the map `vale.txt` in it.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("vale.txt", &map_text("plains / hills / forest / plains / water / plains\n0101-0102 road"));
        desk
    }

    /// With the campaign `c.json`, starting in 0101.
    fn started() -> Self {
        let desk = Self::new();
        desk.done("new|c.json|--map|vale.txt|--start|0101|--seed|3");
        desk
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    /// Takes arguments parted by `|`, and returns the exit status, standard output and standard error.
    fn run(&self, args: &str, input: &str) -> (i32, String, String) {
        let mut command = Command::new(PROGRAM);
        for variable in ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"] {
            command.env(variable, self.0.path());
        }
        command.args(args.split('|')).current_dir(self.0.path());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    #[track_caller]
    fn done(&self, args: &str) -> String {
        let (status, out, errors) = self.run(args, "");
        assert_eq!((status, errors.as_str()), (0, ""), "{args}");
        out
    }

    #[track_caller]
    fn fails(&self, args: &str, wanted: i32, words: &str) {
        let (status, _, errors) = self.run(args, "");
        assert!(status == wanted && errors.contains(words), "{args}: {status}: {errors}");
    }

    #[track_caller]
    fn json(&self, args: &str) -> Value {
        serde_json::from_str(&self.done(&format!("{args}|--json"))).unwrap()
    }

    #[track_caller]
    fn expect(&self, args: &str, fields: &str) {
        expect_fields(&self.json(args), fields);
    }
}

#[test]
fn new_takes_its_options_and_never_overwrites() {
    let desk = Desk::started();
    desk.expect("status|c.json", "day 1, map vale, hex 0101, unit hours, rations 0, party.# 0");
    desk.fails("new|c.json|--sample", 1, "c.json");
    desk.expect("status|c.json", "party.# 0");
    desk.done("new|m.json|--map|vale.txt|--rules|hex-count|--hex-miles|4");
    desk.expect("status|m.json", "unit hexes, budget 6");
    desk.done("new|g.json|--generate|8x5|--seed|1");
    assert_eq!(desk.json("hex|g.json").as_array().unwrap().len(), 40);
    desk.fails("new|x.json|--map|vale.txt|--start|0909", 1, "0909");
    desk.fails("new|x.json|--map|nowhere.txt", 1, "nowhere.txt");
    assert!(!desk.0.path().join("x.json").exists());
}

#[test]
fn do_stops_at_a_refusal_and_keeps_what_came_before() {
    let desk = Desk::started();
    let (status, out, errors) = desk.run("do|c.json|go s|go nw|rations 9", "");
    assert!(status == 1 && out.contains("0102") && errors.contains("off the map"), "{out}{errors}");
    desk.expect("status|c.json", "hex 0102, spent 1, rations 0");
}

#[test]
fn do_reads_standard_input_and_names_the_line_that_fails() {
    let desk = Desk::started();
    let (status, _, errors) =
        desk.run("do|c.json|-", "\u{feff}party add Ivo\r\n\r\n# on we go\r\ngo s\r\nroll all\r\ncmap\r\n");
    assert!(status == 1 && errors.contains("line 6") && errors.contains("'camp'"), "{errors}");
    desk.expect("status|c.json", "hex 0102, party.0.name Ivo");
}

#[test]
fn checks_undo_and_redo_outlast_the_process() {
    let desk = Desk::started();
    assert!(desk.done("do|c.json|party add Ivo|weather 2|go s|go s").contains("Waiting: navigation check for Ivo"));
    desk.expect("status|c.json", "pending.0.check navigation, pending.0.dc 15, pending.0.edge disadvantage");
    desk.fails("do|c.json|camp", 1, "navigation check");
    let rolled = desk.done("do|c.json|roll");
    desk.done("do|c.json|undo");
    desk.done("do|c.json|redo");
    desk.expect("status|c.json", "pending.# 0");
    desk.done("do|c.json|undo");
    let words = |log: &str| log.lines().map(|line| line.split_once("day").unwrap().1.to_owned()).collect::<Vec<_>>();
    assert_eq!(words(&desk.done("do|c.json|roll")), words(&rolled));
    assert!(desk.done("status|c.json").contains("Day 1, Sunday 1 Springsdawn"));
}

#[test]
fn hex_and_route_answer_questions() {
    let desk = Desk::started();
    desk.done("do|c.json|feature 0103 hidden Well");
    desk.expect("hex|c.json|0103", "terrain forest, neighbours.n 0102, seen false, features.0.kind hidden");
    assert!(desk.done("hex|c.json|vale/0103").contains("Well"));
    desk.expect("route|c.json|0104", "cost 7, path.# 4, path.0 0101, path.3 0104");
    desk.fails("route|c.json|0106", 1, "no way");
    desk.fails("hex|c.json|0707", 1, "0707");
}

#[test]
fn the_log_is_shown_by_day_session_and_audience() {
    let desk = Desk::started();
    desk.done("do|c.json|note Ambush|say Onward|camp|session|say Again");
    let shown = |options: &str| {
        let log = desk.json(&format!("log|c.json{options}")).to_string();
        ["Ambush", "Onward", "Again"].map(|word| log.contains(word))
    };
    assert_eq!(shown(""), [true, true, true]);
    assert_eq!(shown("|--day|1"), [true, true, false]);
    assert_eq!(shown("|--session|2"), [false, false, true]);
    assert_eq!(shown("|--players"), [false, true, true]);
    desk.expect("log|c.json", "0.line 1, 0.day 1");
}

#[test]
fn printed_rules_are_edited_and_start_a_campaign() {
    let desk = Desk::new();
    assert!(desk.done("rules").contains("5e-paces"));
    desk.write("mine.toml", &desk.done("rules|mileage").replace("move-per-mile = 5", "move-per-mile = 4"));
    desk.done("new|c.json|--map|vale.txt|--rules|mine.toml");
    desk.expect("status|c.json", "unit miles, budget 30");
    desk.write("bad.toml", "[day]\nbudget = \"long\"");
    desk.fails("new|x.json|--map|vale.txt|--rules|bad.toml", 1, "bad.toml: line 2");
    desk.fails("rules|regionl", 1, "'regional'");
}

#[test]
fn wrong_usage_is_two_and_bad_input_is_one() {
    let desk = Desk::started();
    for args in ["frobnicate", "do|c.json", "new|x.json", "status|c.json|--nope", "log|c.json|--day|1|--session|1"] {
        desk.fails(args, 2, "Usage");
    }
    desk.fails("status|missing.json", 1, "missing.json");
    desk.fails("do|vale.txt|camp", 1, "vale.txt");
}

#[test]
fn the_man_page_and_completions_cover_the_subcommands() {
    let desk = Desk::new();
    let page = desk.done("man");
    assert!(page.contains(".SH \"HEXCRAWL FORECAST\"") && page.contains(r"\-\-runs"), "{page}");
    assert!(desk.done("completions|bash").contains("--hex-miles"));
}
