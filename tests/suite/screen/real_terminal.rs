//! The real program, on a real terminal.

use std::path::Path;
use std::time::Duration;

use tempfile::TempDir;

use crate::support::{Game, PROGRAM};
use crate::terminal::Terminal;

fn save_vale(home: &Path) {
    hexcrawl::store::create(&home.join("vale.json"), &super::vale().0).unwrap();
}

/// Waits for the program to end, and checks that it gave the terminal back.
#[track_caller]
fn ends_cleanly(mut terminal: Terminal) {
    while terminal.draw(Duration::from_secs(60)).is_some() {}
    let screen = terminal.screen.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste(), "{}", screen.contents());
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    assert!(terminal.child.wait().unwrap().success());
}

#[test]
fn an_evening_is_played_and_next_week_is_as_it_was_left() {
    let home = TempDir::new().unwrap();
    let mut terminal = Terminal::start(PROGRAM, &[], home.path());
    terminal.wait_for("Play the sample campaign");
    terminal.press("\r");
    terminal.wait_for("0 of 8 hours");
    terminal.press("tttttttt\x1b[B");
    terminal.wait_for("MARCHING");
    terminal.press("Q");
    ends_cleanly(terminal);

    let mut terminal = Terminal::start(PROGRAM, &[], home.path());
    terminal.wait_for("MARCHING");
    terminal.press("\tc");
    terminal.wait_for("Day 2");
    terminal.press("uuu");
    terminal.wait_for("8 of 8 hours");
}

#[test]
fn a_signal_restores_the_terminal_and_completes_the_save() {
    for signal in [libc::SIGTERM, libc::SIGHUP] {
        let home = TempDir::new().unwrap();
        save_vale(home.path());
        let mut terminal = Terminal::start(PROGRAM, &["play", "vale.json"], home.path());
        terminal.wait_for("Ways on");
        terminal.press("s");
        terminal.wait_for("1 of 8 hours");
        // SAFETY: it takes no pointers, and the child has not been waited for, so the id is still its own.
        unsafe { libc::kill(terminal.child.process_id().unwrap() as i32, signal) };
        ends_cleanly(terminal);
        std::fs::copy(home.path().join("vale.json"), home.path().join("copy.json")).unwrap();
        Game(hexcrawl::store::read(&home.path().join("copy.json")).unwrap()).expect("hex 0203");
    }
}

#[test]
fn watch_follows_the_game_and_shows_no_secret() {
    let home = TempDir::new().unwrap();
    save_vale(home.path());
    let [mut gm, mut players] =
        ["play", "watch"].map(|program| Terminal::start(PROGRAM, &[program, "vale.json"], home.path()));
    gm.wait_for("The reeve is a spy");
    players.wait_for("Ashby");
    gm.press("s:note Ambush ahead\r:say The bell tolls\r");
    players.wait_for("The bell tolls");
    let shown = players.screen.screen().contents();
    assert!(
        shown.contains("1 of 8 hours") && !["spy", "Wyrm", "Ambush"].iter().any(|secret| shown.contains(secret)),
        "{shown}"
    );
    players.press("q");
    ends_cleanly(players);
}

#[test]
fn a_key_is_written_in_the_gms_editor() {
    let home = TempDir::new().unwrap();
    save_vale(home.path());
    let editor = "VISUAL=sh -c 'echo \" So is the miller.\" >> \"$0\"'";
    let mut terminal = Terminal::start("env", &[editor, PROGRAM, "play", "vale.json"], home.path());
    terminal.wait_for("Ways on");
    terminal.press("EK");
    terminal.wait_for("miller.");
    Game(hexcrawl::store::read(&home.path().join("vale.json")).unwrap())
        .expect_hex("0202", "key The reeve is a spy. So is the miller.");
}
