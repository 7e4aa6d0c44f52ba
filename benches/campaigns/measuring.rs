//! Whole runs of the program, timed from outside.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::building::{SCALES, Scale};
use crate::terminal::Terminal;

const PROGRAM: &str = env!("CARGO_BIN_EXE_hexcrawl");
const RUNS: usize = 5;
/// A frame is finished when no more of it comes for this long.
const QUIET: Duration = Duration::from_millis(30);

type Row = (&'static str, String);

pub fn print_table() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let cached =
        |scale: &Scale| Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name(scale.name).with_extension("json");
    let named = |scale: &&Scale| args.is_empty() || args.iter().any(|arg| arg == scale.name);
    let scales: Vec<&Scale> = SCALES.iter().filter(named).collect();
    if args.iter().any(|arg| arg == "--build") {
        return scales.iter().for_each(|scale| scale.build(&cached(scale)));
    }
    let mut columns = Vec::new();
    for scale in &scales {
        // A child starts with its parent's peak memory, so campaigns are built and opened in other processes.
        if !Command::new(PROGRAM).arg("status").arg(cached(scale)).output().unwrap().status.success() {
            let _ = fs::remove_file(cached(scale));
            let builder = Command::new(std::env::current_exe().unwrap()).args(["--build", scale.name]).status();
            assert!(builder.unwrap().success());
        }
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let bytes = fs::copy(cached(scale), folder.path().join("save.json")).unwrap();
        let size = ("size of the save", format!("{:.1} MB", bytes as f64 / 1e6));
        columns.push([vec![size], jobs(scale, folder.path()), screen(folder.path())].concat());
    }
    let vim = vim();
    let titles: String = scales.iter().map(|scale| format!(" {} |", scale.name)).collect();
    println!("| Median, and peak memory |{titles} vim |\n|---|{}", "--:|".repeat(scales.len() + 1));
    for (at, (name, _)) in columns.first().into_iter().flatten().enumerate() {
        let cells: String = columns.iter().map(|column| format!(" {} |", column[at].1)).collect();
        println!("| {name} |{cells} {} |", vim.iter().find(|row| row.0 == *name).map_or("", |row| &row.1));
    }
}

fn median(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    let ms = times[times.len() / 2].as_secs_f64() * 1000.0;
    format!("{ms:.*} ms", if ms < 10.0 { 2 } else { 0 })
}

fn megabytes(kibibytes: i64) -> String {
    format!("{:.0} MB", kibibytes as f64 * 1024.0 / 1e6)
}

/// The time of one run, and its peak memory in KiB.
fn run(args: &[&str], folder: &Path) -> (Duration, i64) {
    let began = Instant::now();
    let id = Command::new(PROGRAM).args(args).current_dir(folder).stdout(Stdio::null()).spawn().map(|child| child.id());
    // SAFETY: `rusage` is plain numbers, and both pointers are to live locals.
    let (mut status, mut usage) = (-1, unsafe { std::mem::zeroed::<libc::rusage>() });
    unsafe { libc::wait4(id.unwrap() as i32, &raw mut status, 0, &raw mut usage) };
    assert_eq!(status, 0, "{args:?}");
    (began.elapsed(), usage.ru_maxrss)
}

fn jobs(scale: &Scale, folder: &Path) -> Vec<Row> {
    let (size, near, far) = (scale.size(), scale.east(10).to_string(), scale.east(9999).to_string());
    run(&["export", "save.json", "map.txt"], folder);
    let jobs: [(_, &[&str]); 10] = [
        ("status", &["status", "save.json"]),
        ("do", &["do", "save.json", "spend 1"]),
        ("undo", &["do", "save.json", "undo"]),
        ("log, whole", &["log", "save.json"]),
        ("search", &["do", "save.json", "find needle"]),
        ("route, to the edge", &["route", "save.json", &far]),
        ("forecast, 10 hexes", &["forecast", "save.json", &near]),
        ("export, SVG", &["export", "save.json", "out.svg"]),
        ("import, Text Mapper", &["new", "out.json", "--map", "map.txt"]),
        ("generate", &["new", "out.json", "--generate", &size, "--seed", "1"]),
    ];
    let measure = |args| {
        let _ = ["out.json", "out.svg"].map(|made| fs::remove_file(folder.join(made)));
        run(args, folder)
    };
    let row = |(name, args)| {
        let (times, peaks): (_, Vec<_>) = (0..RUNS).map(|_| measure(args)).unzip();
        (name, format!("{}, {}", median(times), megabytes(peaks.into_iter().max().unwrap_or(0))))
    };
    jobs.map(row).into()
}

/// The time from `since` to the last byte of the next frame.
fn frame(terminal: &mut Terminal, since: Instant) -> Duration {
    let first = terminal.draw(Duration::from_secs(30)).expect("a frame");
    std::iter::from_fn(|| terminal.draw(QUIET)).last().unwrap_or(first) - since
}

fn screen(folder: &Path) -> Vec<Row> {
    let day = || {
        let status = Command::new(PROGRAM).args(["status", "save.json", "--json"]).current_dir(folder).output();
        serde_json::from_slice::<serde_json::Value>(&status.unwrap().stdout).unwrap()["day"].as_u64().unwrap()
    };
    let first_day = day();
    let cycle = [("s", true), ("\t", false), ("w", true), ("\t", false), ("c", false), ("\t", false)];
    let rows = on_a_terminal(PROGRAM, &["play", "save.json"], folder, "Ada", &cycle);
    assert_eq!(day(), first_day + CYCLES, "the keys really camp");
    rows
}

/// Paging through 5,000 highlighted lines of Python.
fn vim() -> Vec<Row> {
    if Command::new("vim").arg("--version").output().is_err() {
        return Vec::new();
    }
    let folder = tempfile::tempdir().unwrap();
    let function = |n| {
        format!("def step_{n}(hours: int = {n}):\n    # Tires {n}\n    if hours > 8:\n        return \"tired {n}\"\n\n")
    };
    fs::write(folder.path().join("page.py"), (0..1000).map(function).collect::<String>()).unwrap();
    let args = ["-u", "DEFAULTS", "-i", "NONE", "-n", "+2500", "page.py"];
    on_a_terminal("vim", &args, folder.path(), "step_500", &[("\x06", true), ("\x02", true)])
}

const CYCLES: u64 = 40;

/// The first frame is the one that shows `text`. Of the keys in `cycle`, those marked true are timed.
fn on_a_terminal(program: &str, args: &[&str], folder: &Path, text: &str, cycle: &[(&str, bool)]) -> Vec<Row> {
    let start = || {
        let (began, mut terminal) = (Instant::now(), Terminal::start(program, args, folder));
        let shown = terminal.wait_for(text);
        (std::iter::from_fn(|| terminal.draw(QUIET)).last().unwrap_or(shown) - began, terminal)
    };
    let starts = (0..RUNS).map(|_| start().0).collect();
    let (mut terminal, mut presses) = (start().1, Vec::new());
    for &(key, timed) in (0..CYCLES).flat_map(|_| cycle) {
        let pressed = Instant::now();
        terminal.press(key);
        if timed {
            presses.push(frame(&mut terminal, pressed));
        } else {
            while terminal.draw(QUIET).is_some() {}
        }
    }
    let id = terminal.child.process_id().unwrap();
    let about = |file: &str| fs::read_to_string(format!("/proc/{id}/{file}")).unwrap();
    let ticks = || -> u64 {
        about("stat").rsplit(')').next().unwrap().split(' ').skip(12).take(2).map(|n| n.parse::<u64>().unwrap()).sum()
    };
    // Long enough for the save of the first pause to end.
    std::thread::sleep(Duration::from_secs(5));
    let before = ticks();
    std::thread::sleep(Duration::from_secs(3));
    let peak = about("status").split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next()?.parse().ok());
    vec![
        ("start to first frame", median(starts)),
        ("step key (vim: page) to frame", median(presses)),
        ("memory on screen", megabytes(peak.unwrap())),
        ("CPU when idle", format!("{:.1}%", (ticks() - before) as f64 / 3.0)),
    ]
}
