//! Where play stands, for the GM: as JSON, and as the phrases that the screen and the command line share.

use serde_json::{Value, json};

use crate::amount::Amount;
use crate::rules::Turn;
use crate::rules::character::{Character, Meal};
use crate::rules::check::{Check, CheckKind, Edge};
use crate::rules::encounters::Encounter;
use crate::rules::jobs::Job;
use crate::rules::journey::Plan;
use crate::text::{capitalised, count, counts};

/// An amount as a JSON number: an integer where it is whole.
pub fn number(amount: Amount) -> Value {
    if amount.is_whole() { amount.floor().into() } else { amount.approximate().into() }
}

/// `6 of 8 hours`.
pub fn time_used(turn: &Turn) -> String {
    format!("{} of {}", turn.play.today.spent, turn.system().unit.long(turn.tariff().budget))
}

/// `14 rations (3 days)`.
pub fn food(turn: &Turn) -> String {
    let (rations, foraged) = (turn.play.stores.rations, turn.play.today.foraged);
    let eaters = turn.play.present().filter(|character| character.eats == Meal::Rations).count() as u32;
    let days = (rations + foraged.min(eaters)).checked_div(eaters).map(|days| format!(" ({})", count(days, "day")));
    let foraged = if foraged > 0 { format!(" + {foraged} foraged") } else { String::new() };
    format!("{}{foraged}{}", count(rations, "ration"), days.unwrap_or_default())
}

/// What is amiss with a character, beyond hit points and exhaustion.
pub fn conditions(turn: &Turn, character: &Character) -> Vec<String> {
    let states = [
        character.dead.then(|| "dead".to_owned()),
        character.away.then(|| "away".to_owned()),
        (character.unconscious > Amount::ZERO).then(|| "unconscious".to_owned()),
        (character.hungry > 0).then(|| format!("hungry {}", count(character.hungry, "day"))),
        turn.speed_lost(character).filter(|_| !character.dead),
    ];
    states.into_iter().flatten().chain(character.injuries.iter().cloned()).collect()
}

/// `Constitution save +2, DC 12, disadvantage`, or `roll a d6`.
pub fn terms_of(turn: &Turn, check: &Check) -> String {
    let odds = turn.odds(check);
    let edge = if odds.edge == Edge::None { String::new() } else { format!(", {}", odds.edge) };
    match (check.kind.test(), odds.skill) {
        (None, _) => format!("roll a d{}", odds.die),
        (_, "") => format!("d{}, {} or more{edge}", odds.die, check.dc),
        (_, "con-save") => format!("Con save {:+}, DC {}{edge}", odds.bonus, check.dc),
        (_, skill) => format!("{} {:+}, DC {}{edge}", capitalised(skill), odds.bonus, check.dc),
    }
}

/// A waiting check in one line.
pub fn waiting(turn: &Turn, check: &Check) -> String {
    match check.kind.test() {
        Some(_) => {
            format!("Waiting: {} check for {}: {}", check.kind.word(), turn.odds(check).who(), terms_of(turn, check))
        }
        None => format!("Waiting: {} die: {}", check.kind.word(), terms_of(turn, check)),
    }
}

/// A route's time, arrival, checks and rations, a phrase each.
pub fn plan_phrases(turn: &Turn, plan: &Plan) -> Vec<String> {
    let (unit, tally) = (turn.system().unit, plan.tally);
    let date = turn.customs().calendar.date(plan.arrival_day.into(), turn.play.calendar);
    let arrival = match plan.arrival_day {
        day if day == turn.play.day => format!("arrives today, at {}", unit.short(plan.arrival_spent)),
        day if plan.arrival_spent == Amount::ZERO => format!("arrives by dawn of day {day}, {date}"),
        day => format!("arrives day {day}, {date}"),
    };
    let checks = [(tally.navigation_checks, "navigation check"), (tally.marching_checks, "marching check")];
    let checks = counts(checks);
    let short = if tally.meals_missed > 0 { format!(", {} short", tally.meals_missed) } else { String::new() };
    vec![
        format!("{} over {}", unit.long(plan.cost), count(plan.path.len() - 1, "step")),
        arrival,
        if checks.is_empty() { "no checks".to_owned() } else { checks.join(", ") },
        format!("{}{short}", count(tally.meals, "ration")),
    ]
}

pub fn json(turn: &Turn) -> Value {
    let (play, date) = (&turn.play, turn.date());
    let weather = turn
        .weather()
        .map(|weather| json!({"name": weather.name, "march": weather.march, "navigation": weather.navigation}));
    let reminders = turn.world.reminders.iter().filter(|reminder| reminder.day >= play.day);
    json!({
        "day": play.day,
        "date": {"day": date.day, "month": date.month.name, "weekday": date.weekday},
        "session": play.session.max(1),
        "map": turn.map().info.name,
        "rules": turn.system().name,
        "hex": play.place.hex,
        "lost": play.lost.is_some(),
        "last_known": play.believed_place().hex,
        "spent": number(play.today.spent),
        "budget": number(turn.tariff().budget),
        "unit": turn.system().unit,
        "travel": play.mode.word(),
        "pace": turn.pace().map(|pace| &pace.name),
        "danger": turn.map().danger(turn.here()),
        "rations": play.stores.rations,
        "foraged": play.today.foraged,
        "herbs": play.stores.herbs,
        "potions": play.stores.potions,
        "gold": play.stores.gold,
        "items": play.stores.items.iter().map(|item| json!({"name": item.name, "charges": item.charges})).collect::<Value>(),
        "weather": weather,
        "encounter": play.encounters.last().map(|open| encounter(open)),
        "open_encounters": play.encounters.len(),
        "leader": play.acting_leader().map(|leader| &leader.name),
        "party": (0..play.party.len()).map(|at| character(turn, at)).collect::<Value>(),
        "pending": play.pending.iter().map(|check| pending(turn, check)).collect::<Value>(),
        "journey": play.journey.as_ref().map(|journey| &journey.stops),
        "reminders": reminders.collect::<Vec<_>>(),
    })
}

fn encounter(open: &Encounter) -> Value {
    let ways: Value = open.ways.iter().map(|(way, text)| json!({"way": way, "text": text})).collect();
    json!({"name": open.name, "day": open.day, "table": open.table, "roll": open.roll, "ways": ways})
}

fn pending(turn: &Turn, check: &Check) -> Value {
    let odds = turn.odds(check);
    let to = if let CheckKind::Navigation { to, .. } = check.kind { Some(to) } else { None };
    let dc = check.kind.test().map(|_| check.dc);
    json!({"check": check.kind.word(), "who": odds.who(), "dc": dc, "edge": odds.edge, "die": odds.die, "bonus": odds.bonus, "to": to})
}

fn character(turn: &Turn, at: usize) -> Value {
    let character = &turn.play.party[at];
    let work = |craft: bool| -> Value {
        let describe = |job: &Job| json!({"name": job.rule.name, "about": job.about, "hours": job.hours, "needed": job.rule.hours, "paused": job.paused, "done": job.is_done()});
        character.jobs.iter().filter(|job| job.craft == craft).map(describe).collect()
    };
    json!({
        "name": character.name,
        "level": character.level,
        "exhaustion": character.exhaustion,
        "hp": character.hp,
        "max_hp": turn.max_hp(character),
        "hit_dice": character.dice_left(),
        "con": character.con,
        "con_save": character.bonus("con-save"),
        "survival": character.survival,
        "move": character.r#move.unwrap_or(turn.customs().characters.r#move),
        "away": character.away,
        "dead": character.dead,
        "hungry": character.hungry,
        "injuries": character.injuries,
        "conditions": conditions(turn, character),
        "downtime": turn.downtime_left(at),
        "jobs": work(false),
        "crafts": work(true),
    })
}
