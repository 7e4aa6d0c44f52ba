//! Routes on small random maps, against every walk that the rules allow there.

use std::collections::{BTreeMap, VecDeque};

use hexcrawl::amount::Amount;
use hexcrawl::campaign::Campaign;
use hexcrawl::map::{Bounds, Ground, Hex, Layout, Map, MapId, Orientation, Parity, Place, Route, RouteKind, Side};
use hexcrawl::rules::Turn;
use hexcrawl::rules::answer::Answer;
use hexcrawl::rules::book::{BUILT_IN, RuleBook};
use hexcrawl::rules::dice::Dice;
use hexcrawl::rules::journey::Journey;
use hexcrawl::rules::play::{Play, Today};
use hexcrawl::rules::price::Carry;
use hexcrawl::rules::world::World;

use crate::support::Game;

const MODES: [&str; 10] = ["foot", "foot", "foot", "foot", "horse", "horse", "horse", "rowboat", "train", "airship"];

/// The time on the clock, then the navigation checks.
type Toll = (Amount, u32);

fn random_map(dice: &mut Dice) -> Map {
    let layout = Layout {
        orientation: *dice.pick(Orientation::ALL).unwrap(),
        shifted: *dice.pick(Parity::ALL).unwrap(),
        row_first: dice.roll(4) == 1,
    };
    let first = Hex::new(dice.roll(5) as i32 - 3, dice.roll(5) as i32 - 3);
    let last = Hex::new(first.col + 1 + dice.roll(3) as i32, first.row + 1 + dice.roll(3) as i32);
    let mut map = Map::new("test", layout, Bounds::around([first, last]).unwrap());
    for hex in map.bounds().hexes() {
        let ground = *dice.pick(Ground::ALL).unwrap();
        let terrain = map.info.terrain_id(ground.word(), ground, false).unwrap();
        map.set_terrain(hex, (hex == first || dice.roll(12) > 1).then_some(terrain));
    }
    let hexes: Vec<Hex> = map.hexes().collect();
    for _ in 0..dice.roll(8) {
        let kind = if dice.roll(2) == 1 { RouteKind::Road } else { *dice.pick(RouteKind::ALL).unwrap() };
        map.add_route(Route::new(kind, layout.line(*dice.pick(&hexes).unwrap(), *dice.pick(&hexes).unwrap())));
    }
    map
}

/// A campaign some way into its running counts, and a journey with up to `waypoints` of them.
fn random_case(book: &RuleBook, seed: u64, waypoints: u32) -> (Game, Journey) {
    let mut dice = Dice::seeded(seed);
    let map = random_map(&mut dice);
    let hexes: Vec<Hex> = map.hexes().collect();
    let mut play = Play::new(Place { map: MapId(0), hex: *dice.pick(&hexes).unwrap() }, seed);
    for (count, cycle) in play.carry.counts.iter_mut().zip(book.system.cycles.values()) {
        *count = dice.roll(cycle.len() as u32) as u8 - 1;
    }
    let mut game = Game(Campaign::begin(World::new(vec![map], book.clone()), play));
    let (mode, blazed) = (dice.pick(&MODES).unwrap(), dice.pick(&hexes).unwrap());
    game.run(&format!("party add Ada; rations 99; travel {mode}; trailblaze {blazed} on"));
    game.0.play.carry.half = *mode == "horse" && book.system.travel.whole && dice.roll(2) == 1;
    let stops = (0..dice.roll(waypoints + 1)).map(|_| *dice.pick(&hexes).unwrap()).collect();
    (game, Journey { stops, camp: true, ..Journey::default() })
}

/// Really takes a step, on a day of its own but with the carry of the last, and reads its cost off the clock.
fn step(start: &Turn, from: Hex, carry: Carry, side: Side) -> Option<(Toll, Hex, Carry)> {
    let mut turn = start.rehearsal(Dice::seeded(0));
    (turn.play.place.hex, turn.play.carry, turn.play.today) = (from, carry, Today::default());
    turn.step(side).ok()?;
    while !turn.play.pending.is_empty() {
        turn.answer(0, Answer::Pass).unwrap();
    }
    let spent = turn.tariff().budget.times((turn.play.day - start.play.day).into()) + turn.play.today.spent;
    Some(((spent, turn.tally.navigation_checks), turn.here(), turn.play.carry))
}

/// Extends every walk by every step until none gets anywhere more cheaply.
fn cheapest_walk(start: &Turn, stops: &[Hex]) -> Option<Toll> {
    let (mut best, mut arrivals) = (BTreeMap::new(), Vec::new());
    let mut walks = VecDeque::from([((Amount::ZERO, 0), start.here(), start.play.carry, 0)]);
    while let Some((toll, hex, carry, reached)) = walks.pop_front() {
        let reached = reached + stops[reached..].iter().take_while(|&&stop| stop == hex).count();
        let state = (hex, carry.half, carry.counts, reached);
        if reached == stops.len() {
            arrivals.push(toll);
        } else if best.get(&state).is_none_or(|&known| toll < known) {
            best.insert(state, toll);
            let steps = Side::ALL.into_iter().filter_map(|side| step(start, hex, carry, side));
            walks.extend(
                steps.map(|((cost, checks), to, carry)| ((toll.0 + cost, toll.1 + checks), to, carry, reached)),
            );
        }
    }
    arrivals.into_iter().min()
}

fn toll_of(start: &Turn, path: &[Hex]) -> Toll {
    let (mut toll, mut carry) = ((Amount::ZERO, 0), start.play.carry);
    for pair in path.windows(2) {
        let side = start.map().layout().side_towards(pair[0], pair[1]).unwrap();
        let ((cost, checks), _, next) = step(start, pair[0], carry, side).unwrap();
        (toll, carry) = ((toll.0 + cost, toll.1 + checks), next);
    }
    toll
}

fn books() -> impl Iterator<Item = RuleBook> {
    let hex_count = RuleBook::built_in("hex-count").unwrap();
    let long_cycles = hex_count.amended("[cycles]\nroad = [0, 0, 3, 1]\nrough = [4, 0]\n[navigation]\nwhen = \"step\"");
    BUILT_IN.iter().map(|(name, _)| RuleBook::built_in(name).unwrap()).chain([long_cycles.unwrap()])
}

#[test]
fn no_walk_is_cheaper_than_the_route_or_as_cheap_with_fewer_checks() {
    for (book, first_seed) in books().zip((0..).step_by(1000)) {
        let mut routes = 0;
        for seed in first_seed..first_seed + 50 {
            let (game, journey) = random_case(&book, seed, 2);
            let (turn, case) = (game.0.look(), format!("{}, seed {seed}", book.system.name));
            let plan = turn.plan(&journey).ok();
            assert_eq!(
                plan.as_ref().map(|plan| toll_of(&turn, &plan.path)),
                cheapest_walk(&turn, &journey.stops),
                "{case}"
            );
            if let Some(plan) = plan {
                assert_eq!(plan.cost, toll_of(&turn, &plan.path).0, "{case}");
                assert_eq!((plan.path[0], plan.path[plan.path.len() - 1]), (turn.here(), journey.goal()), "{case}");
                routes += u32::from(plan.path.len() > 2);
            }
        }
        assert!(routes >= 15, "only {routes} cases under {} had a route to test", book.system.name);
    }
}

#[test]
fn a_party_that_passes_its_checks_arrives_when_the_plan_says() {
    for (book, first_seed) in books().zip((500..).step_by(1000)) {
        for seed in first_seed..first_seed + 25 {
            let (mut game, journey) = random_case(&book, seed, 0);
            game.run(&format!("spent {}", game.0.look().tariff().budget.over(Amount::whole(2))));
            let Some(plan) = game.0.look().plan(&journey).ok().filter(|plan| plan.path.len() > 1) else { continue };
            game.run(&format!("go {} camp", journey.goal()));
            while game.0.play.journey.is_some() {
                game.run(if game.0.play.pending.is_empty() { "go" } else { "pass" });
            }
            let play = &game.0.play;
            assert_eq!(
                (play.place.hex, play.day, play.today.spent, 99 - play.stores.rations),
                (journey.goal(), plan.arrival_day, plan.arrival_spent, plan.tally.meals),
                "{}, seed {seed}",
                book.system.name
            );
        }
    }
}
