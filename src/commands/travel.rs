//! Commands that move the party or pass time on the road.

use super::{Args, Family, command};
use crate::amount::Amount;
use crate::map::{Arrow, Direction, Hex, Side};
use crate::rules::journey::{Journey, MAX_WAYPOINTS, USUAL_MARCH_HOURS};
use crate::rules::{Done, Turn};
use crate::text::list;

pub const FAMILY: Family = Family {
    title: "Travel",
    commands: &[
        command(
            &[
                ("go DIRECTION", "Step to a neighbour: n ne se s sw nw, or e w on pointy-topped maps"),
                ("go ARROW", "Step as an arrow key does: up down left right, and other-left and so on for Shift"),
                (
                    "go HEX [via HEX...] [known] [march [HOURS]] [camp]",
                    "Follow the quickest route until the GM is needed; known keeps to what the players have seen, march allows a forced march, camp goes on past nightfall",
                ),
                ("go", "Take up the journey that was stopped"),
            ],
            go,
        ),
        command(&[("search", "Search this hex for hinted and hidden features")], |turn, _| turn.search()),
        command(
            &[(
                "spend [AMOUNT] [TEXT]",
                "Spend some of the day on an encounter or a feature; without an amount it is 1, and the text is quoted",
            )],
            spend,
        ),
        command(&[("travel MODE", "Go on foot, by horse, or in a vehicle")], |turn, args| {
            turn.set_mode(&args.word("a way to travel")?)
        }),
        command(&[("pace PACE", "Choose a pace, under rules that have them")], |turn, args| {
            turn.set_pace(&args.word("a pace")?)
        }),
        command(&[("enter [HEX]", "Go into the map that this hex opens into")], |turn, args| {
            turn.enter_inner_map(args.maybe_word()?.as_deref())
        }),
        command(&[("leave", "Go back out to the hex that opens into this map")], |turn, _| turn.leave_inner_map()),
    ],
};

fn go(turn: &mut Turn, args: &mut Args) -> Done {
    if args.is_empty() {
        let journey =
            turn.play.journey.clone().ok_or_else(|| args.lacks("a direction or a hex; no journey is under way"))?;
        return turn.travel(journey);
    }
    if let Some(side) = side(turn, args)? {
        return turn.step(side);
    }
    let goal = args.hex(turn)?;
    match turn.map().layout().side_towards(turn.here(), goal) {
        Some(side) if args.is_empty() => turn.step(side),
        _ => {
            let journey = journey_options(turn, goal, args)?;
            turn.travel(journey)
        }
    }
}

/// Takes the next word if it is a direction or an arrow.
pub(super) fn side(turn: &Turn, args: &mut Args) -> Result<Option<Side>, String> {
    let layout = turn.map().layout();
    let spelt_out = |word: &str| {
        Direction::ALL
            .iter()
            .copied()
            .find(|way| way.in_full().replace('-', "") == word.to_lowercase().replace('-', ""))
    };
    if let Some(way) = args.maybe(|word| word.parse().ok().or_else(|| spelt_out(word))) {
        let ways = || list(Side::ALL.map(|side| layout.direction(side)), "or");
        return layout
            .side(way)
            .map(Some)
            .ok_or_else(|| format!("These hexes have no side to the {}; use {}.", way.in_full(), ways()));
    }
    Ok(args.maybe(|word| word.parse::<Arrow>().ok()).map(|arrow| layout.arrow_side(turn.here(), arrow)))
}

/// Reads `[via HEX...] [known] [march [HOURS]] [camp]`, in any order.
pub fn journey_options(turn: &Turn, goal: Hex, args: &mut Args) -> Result<Journey, String> {
    let (mut journey, mut listing) = (Journey::default(), false);
    while !args.is_empty() {
        if args.take("known") {
            journey.known = true;
        } else if args.take("camp") {
            journey.camp = true;
        } else if args.take("march") {
            journey.march = Some(args.maybe_number("the hours of a day's march", 1..=24)?.unwrap_or(USUAL_MARCH_HOURS));
        } else if args.take("via") || listing {
            listing = true;
            journey.stops.push(args.hex(turn)?);
        } else {
            args.keyword("route option", &["via", "known", "march", "camp"])?;
        }
        if journey.stops.len() > MAX_WAYPOINTS {
            return Err(format!("A route can have {MAX_WAYPOINTS} waypoints at most."));
        }
    }
    journey.stops.push(goal);
    Ok(journey)
}

fn spend(turn: &mut Turn, args: &mut Args) -> Done {
    // Bare words are no reason without an amount, or `spend two` would spend 1.
    let amount = if args.is_empty() || args.is_quoted() { Amount::ONE } else { args.parse("an amount")? };
    turn.spend(amount, &args.text())
}
