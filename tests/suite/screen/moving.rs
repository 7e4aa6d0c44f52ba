//! Steps, the cursor, routes and forecasts.

use std::time::Duration;

use crossterm::event::{MouseButton, MouseEventKind};

use super::{Screen, vale};
use crate::support::Game;

#[test]
fn each_step_key_goes_its_way_from_a_low_column() {
    let game = Game::new("plains plains plains / plains plains plains / plains plains plains", "regional", "0202", 1);
    let ways = [
        ("w up", "0201"),
        ("e right", "0302"),
        ("d shift-right", "0303"),
        ("s down", "0203"),
        ("a shift-left", "0103"),
        ("q left", "0102"),
    ];
    for (key, hex) in ways.into_iter().flat_map(|(keys, hex)| keys.split(' ').map(move |key| (key, hex))) {
        Screen::new(&game).press(key).expect(&format!("hex {hex}"));
    }
    Screen::new(&game).press("1 2 3 4 6 7 8 9").expect("hex 0202, spent 0");
}

#[test]
fn on_pointy_hexes_left_and_right_are_west_and_east() {
    let game = Game::new(
        "plains plains plains / plains plains plains / plains plains plains\noption horizontal",
        "regional",
        "0202",
        1,
    );
    Screen::new(&game)
        .shows("→ E ")
        .press("right")
        .expect("hex 0302")
        .press("up")
        .expect("hex 0301")
        .press("left down")
        .expect("hex 0202");
}

#[test]
fn ways_on_tell_the_cost_and_checks_before_the_step() {
    let mut game = vale();
    game.run("spend 7");
    // Road: 1 hour, ending at 8. Forest: 4 hours, ending 3 past 8. Water is closed.
    Screen::new(&game)
        .shows("plains        1 h  -      -")
        .shows("forest        4 h  DC 15  DC 13")
        .shows("water, closed");
}

#[test]
fn a_refused_step_says_why_and_one_key_overrules_it() {
    Screen::new(&vale())
        .press("a")
        .shows("water")
        .shows("! overrules")
        .expect("hex 0202")
        .press("!")
        .expect("hex 0103")
        .shows("[GM]");
}

#[test]
fn a_day_with_too_few_miles_offers_to_camp() {
    let mut game = Game::new("plains / swamp / swamp / swamp", "mileage", "0101", 1);
    game.run("go s; spend 3");
    Screen::new(&game)
        .shows("12 mi")
        .press("s")
        .shows("3 miles short")
        .shows("c camps")
        .press("c s")
        .expect("day 2, hex 0103");
}

#[test]
fn a_click_steps_to_a_neighbour_and_looks_at_any_other_hex() {
    let mut screen = Screen::new(&vale());
    let far = screen.click("0201").expect("hex 0201").find("0204");
    screen.click("0204").shows("Route to 0204").expect("hex 0201").mouse(MouseEventKind::Down(MouseButton::Left), far);
    screen.expect("hex 0204, spent 4");
}

#[test]
fn the_cursor_shows_how_far_and_sets_out_by_waypoints() {
    let mut screen = Screen::new(&vale());
    screen.press("l s s").shows("2 hours over 2 steps").shows("Arrives today").shows("No checks");
    screen
        .press("space e")
        .shows("Route to 0304 via 0204")
        .shows("4 hours over 3 steps")
        .press("enter")
        .expect("hex 0304, spent 4");
}

#[test]
fn a_hex_is_found_by_its_text_and_its_secret_is_shown() {
    Screen::new(&vale())
        .press("/")
        .write("wyr")
        .shows("0402  Wyrm")
        .press("enter")
        .shows("0402 · forest")
        .shows("Wyrm (hidden");
}

#[test]
fn a_forecast_fills_in_and_can_be_pinned_beside_another() {
    let mut screen = Screen::new(&vale());
    let before = screen.game().saved();
    screen.press("l s s f p h");
    while screen.app.patience().is_some_and(|patience| patience < Duration::from_secs(1)) {
        std::thread::yield_now();
        screen.app.tick();
    }
    screen.shows("⚑ 0204").shows("0204, horse");
    // Two hours of road with no checks always arrive today, mounted or not.
    assert_eq!(screen.text().matches("1.0 on average").count(), 2);
    screen.press("esc").hides("Forecast");
    assert!(screen.game().saved() == before);
}

#[test]
fn the_map_keeps_still_until_the_party_nears_an_edge() {
    let row = ["plains"; 40].join(" ");
    let mut screen = Screen::new(&Game::new(&vec![row; 40].join(" / "), "world", "2020", 1));
    let at = screen.find("1819");
    assert_eq!(screen.press("right").find("1819"), at);
    screen.press(&["right"; 12].join(" ")).expect("hex 3320").shows("@Party").hides("1819");
    screen.press("z").shows("@").hides("3420").press("z").shows("3420");
}

#[test]
fn a_world_hex_is_entered_and_left_by_key() {
    let mut screen = Screen::new(&Game::new("plains plains / hills forest", "world", "0101", 1));
    screen.command("zoom-in").shows("> enter").press(">").expect("unit hours").shows("< leave");
    screen.press("<").expect("unit days, hex 0101");
}

#[test]
fn one_key_goes_through_the_paces() {
    let mut screen = Screen::new(&Game::new("plains", "5e-paces", "0101", 1));
    screen
        .press("p")
        .expect("budget 18")
        .press("p")
        .shows("fast pace")
        .expect("budget 30")
        .press("p")
        .expect("budget 24");
}
