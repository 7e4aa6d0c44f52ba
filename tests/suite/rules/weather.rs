//! The nine weather tables, and bitter nights.

use super::{Scripted, numbers};
use crate::support::Game;

/// Months, then a name and the edge on marching and on navigation for each run of faces.
const TABLES: [(&[&str], &str); 9] = [
    (
        &["Springsdawn", "Firstseed"],
        "1 -- Heavy rain;2 .- Occasional showers;34 .. Mild temperatures;56 ++ Clear skies",
    ),
    (&["Monsoon"], "12 -- Thunderstorms;34 -- Heavy rain;5 .- Intermittent showers;6 .. Cloudy"),
    (&["Midnight Sun"], "12 .- Intermittent showers;3 +. Mild temperatures;45 -. Hot and humid;6 -. Scorching heat"),
    (&["Drywind"], "1 -- Dust storms;2 -. Hot and dry;345 .. Warm with dry winds;6 -- Boiling hot"),
    (&["Midyear"], "1 -. Slightly too hot;2 .. Pleasantly warm;34 +. Cooling breezes;56 ++ Clear skies and mild"),
    (&["Harvestfall", "Last Seed"], "1 .- Autumn rain;23 .. Crisp and clear;45 +. Warm days;6 ++ Pleasant"),
    (&["Coldwinds"], "1 -- Strong winds;2 .. Overcast;34 +. Cool and clear;56 .- Occasional snow"),
    (&["Snowfall", "Evernight"], "12 -- Snowstorms;34 -- Heavy snows;5 .- Light snows;6 .- Clear with snowy ground"),
    (&["Wintersdusk"], "1 -- Light snow;2 .- Frosted ground;34 .. Mild days, chilly nights;56 -. Occasional showers"),
];

#[test]
fn every_face_of_every_month() {
    let edge = |sign: u8| match sign {
        b'+' => "advantage",
        b'-' => "disadvantage",
        _ => "none",
    };
    let mut game = Game::on("plains");
    for (month, rows) in TABLES.iter().flat_map(|(months, rows)| months.iter().map(move |month| (month, rows))) {
        game.run(&format!("date 9 {month}"));
        for row in rows.split(';') {
            let [faces, signs, name] = row.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{row}") };
            let (march, navigation) = (edge(signs.as_bytes()[0]), edge(signs.as_bytes()[1]));
            for face in faces.chars() {
                game.after(&format!("weather {face}"), &format!("weather.march {march}"));
                game.expect(&format!("weather.navigation {navigation}"));
                assert_eq!(game.field("/weather/name"), name, "{month} {face}");
            }
        }
    }
}

#[test]
fn the_year_runs_through_twelve_months_of_thirty_days() {
    let mut game = Game::on("plains");
    for month in TABLES.iter().flat_map(|(months, _)| *months) {
        game.expect(&format!("date.day 1, date.month {month}"));
        game.after("wait 29 quiet", &format!("date.day 30, date.month {month}")).run("camp quiet");
    }
    // 360 days are 51 weeks and 3 days.
    game.expect("day 361, date.day 1, date.month Springsdawn, date.weekday Wednesday");
}

#[test]
fn waiting_checks_follow_the_weather_and_answered_ones_stand() {
    let mut game = Game::on("plains");
    game.run("party add Ivo; party add Jun; weather 1; spend 8; search; fail");
    game.after("weather 6", "pending.0.edge advantage, party.0.exhaustion 1");
    game.after("date 3 Drywind", "day 1, weather.name Boiling hot, pending.0.edge disadvantage");
    game.rejects("weather 0", "1 to 6").rejects("weather 7", "1 to 6");
}

#[test]
fn a_bitter_night_is_offered_by_terrain_and_weather() {
    for terrain in ["plains", "hills", "desert", "broken", "mountain", "forest", "jungle", "swamp", "water"] {
        let open = !["forest", "jungle", "swamp", "water"].contains(&terrain);
        let nights = [
            ("Snowfall; weather 1; camp", open),
            ("Coldwinds; weather 1; camp", open),
            ("Evernight; weather 3; camp", terrain == "mountain"),
            ("Evernight; weather 5; camp", false),
            ("Snowfall; weather 1; camp haven", false),
        ];
        for (night, bitter) in nights {
            let said = Game::on(terrain).run(&format!("date 1 {night}"));
            assert_eq!(said.contains("cold damage"), bitter, "{terrain}: {night}");
        }
    }
}

#[test]
fn the_gm_decides_the_cold_damage() {
    let mut game = Game::on("mountain");
    game.after("party add Ivo max-hp=20; date 1 Snowfall; weather 3; camp", "party.0.hp 20");
    game.clone().after("cold none", "party.0.hp 20").forbids("cold", "no harm");
    let damage = numbers(&game.run("cold"))[0];
    assert!((1..=6).contains(&damage));
    game.expect(&format!("party.0.hp {}", 20 - damage));
}
