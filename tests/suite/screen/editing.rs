//! The map editor.

use crossterm::event::{MouseButton, MouseEventKind};

use super::{Screen, vale};

#[test]
fn a_pen_stroke_is_one_step_of_undo() {
    let mut screen = Screen::new(&vale());
    screen.press("E 8 b s s b");
    ["0202", "0203", "0204"].into_iter().for_each(|hex| screen.game().expect_hex(hex, "terrain mountain"));
    screen.press("u").expect("hex 0202");
    ["0202", "0203", "0204"].into_iter().for_each(|hex| screen.game().expect_hex(hex, "terrain plains"));
}

#[test]
fn a_fill_stops_at_other_terrain() {
    let mut screen = Screen::new(&vale());
    screen.press("E e 6 f");
    ["0301", "0302", "0401", "0402"].into_iter().for_each(|hex| screen.game().expect_hex(hex, "terrain jungle"));
    screen.game().expect_hex("0303", "terrain swamp");
}

#[test]
fn a_drag_draws_a_route_through_the_hexes_between() {
    let mut screen = Screen::new(&vale());
    screen.press("E t 2");
    let (from, to) = (screen.find("0401"), screen.find("0403"));
    screen.mouse(MouseEventKind::Down(MouseButton::Left), from);
    screen.mouse(MouseEventKind::Drag(MouseButton::Left), to);
    screen.mouse(MouseEventKind::Up(MouseButton::Left), to);
    screen.game().expect_hex("0402", "routes.trail.0 n, routes.trail.1 s");
}

#[test]
fn features_keys_and_areas_are_written_in_forms() {
    let mut screen = Screen::new(&vale());
    // Two features, on 18 hexes of land.
    screen
        .press("E")
        .shows("11% of land")
        .press("d d n")
        .write("Bob's \"Inn\"")
        .press("tab h tab s enter")
        .shows("16% of land");
    screen
        .game()
        .expect_hex("0403", "features.0.name Bob's \"Inn\", features.0.kind hinted, features.0.icon settlement");
    screen.press("enter").write("One").press("alt-enter").write("Two").press("tab tab space esc");
    screen.game().expect_hex("0403", "key One\nTwo, haven true");
    screen.press("A").write("Wilds").press("tab t enter t t s space");
    screen.game().expect_hex("0404", "area Wilds, danger treacherous");
    screen.press("w c ctrl-u enter").game().expect_hex("0403", "features.# 0");
}

#[test]
fn hexes_are_revealed_and_the_map_grows_without_renumbering() {
    let mut screen = Screen::new(&vale());
    screen.press("E t t t e e space G").write("west 2").press("enter esc").expect("hex 0202");
    screen.game().expect_hex("0401", "seen true");
    screen.game().expect_hex("-0103", "terrain water");
}
