//! Following a route for many steps: walking it, and seeing beforehand what it will take.

use serde::{Deserialize, Serialize};

use super::answer::Answer;
use super::book::Overrun;
use super::clock::MAX_DAYS;
use super::day::Night;
use super::dice::Dice;
use super::event::Kind;
use super::play::Play;
use super::price::Carry;
use super::route::Guide;
use super::turn::Tally;
use super::{Done, Refusal, Turn, Voice};
use crate::amount::Amount;
use crate::map::{Hex, MAX_CELLS, Side};
use crate::text::{count, is_default};

pub const MAX_WAYPOINTS: usize = 20;

/// How long a day of forced marching lasts, unless the GM says otherwise.
pub const USUAL_MARCH_HOURS: u8 = 12;

/// In days.
const LONGEST_PLAN: u32 = 10 * MAX_DAYS;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Journey {
    /// The waypoints still ahead, then the goal.
    pub stops: Vec<Hex>,
    /// Keep to what the players have seen.
    #[serde(skip_serializing_if = "is_default")]
    pub known: bool,
    /// March on until this many hours each day.
    #[serde(skip_serializing_if = "is_default")]
    pub march: Option<u8>,
    /// Camp when the day is spent and go on, in place of stopping.
    #[serde(skip_serializing_if = "is_default")]
    pub camp: bool,
}

impl Journey {
    pub fn goal(&self) -> Hex {
        self.stops.last().copied().unwrap_or_default()
    }
}

/// What a party on a journey does next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Next {
    Step(Side),
    Camp,
    Arrived,
    NoWay,
}

/// A journey's guides, one for each stop, and how far along them a party is.
pub struct Itinerary<'a> {
    guides: Vec<Guide<'a>>,
    known: bool,
    march: Option<u8>,
    /// How many stops have been reached.
    reached: usize,
}

/// A journey as it would go if every check were passed.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// Start first.
    pub path: Vec<Hex>,
    /// The sum of its steps, as if walked with no camp.
    pub cost: Amount,
    /// As [`Turn::days_since`] counts them.
    pub days: u32,
    /// The day that the clock shows on arriving.
    pub arrival_day: u32,
    /// How much of that day is spent on arriving.
    pub arrival_spent: Amount,
    pub tally: Tally,
}

impl<'a> Itinerary<'a> {
    pub fn new(turn: &Turn<'a>, journey: &Journey) -> Self {
        let mut guides = Vec::new();
        for &stop in journey.stops.iter().rev() {
            let guide = Guide::new(turn, stop, journey.known, guides.first_mut());
            guides.insert(0, guide);
        }
        Self { guides, known: journey.known, march: journey.march, reached: 0 }
    }

    /// The way on from a hex, with no thought for the time of day.
    fn way(&mut self, from: Hex, carry: Carry) -> Next {
        while self.guides.get(self.reached).is_some_and(|guide| guide.goal() == from) {
            self.reached += 1;
        }
        self.guides
            .get_mut(self.reached)
            .map_or(Next::Arrived, |guide| guide.next_side(from, carry).map_or(Next::NoWay, Next::Step))
    }

    /// From where the party really is. It never starts a forced march that was not asked for, if camping would avoid one.
    pub fn next(&mut self, turn: &Turn) -> Next {
        let way = self.way(turn.here(), turn.play.carry);
        let (Next::Step(side), tariff) = (way, turn.tariff()) else { return way };
        let Some(rate) = tariff.step(turn.here(), side) else { return Next::NoWay };
        let cost = tariff.charge(rate, turn.play.carry).0;
        let longest =
            self.march.map_or(tariff.budget, |hours| tariff.amount_of(u32::from(hours).into()).max(tariff.budget));
        let too_far = tariff.overrun() == Overrun::March && cost > Amount::ZERO && turn.explored() + cost > longest;
        match (turn.span(&tariff, cost).is_ok(), turn.day_is_fresh()) {
            (true, true) => way,
            (true, false) if !too_far => way,
            (_, false) => Next::Camp,
            (false, true) => Next::NoWay,
        }
    }

    fn no_way(&self, turn: &Turn) -> Refusal {
        let tariff = turn.tariff();
        if let (Amount::ZERO, Err(standstill)) = (tariff.reach, turn.span(&tariff, Amount::ONE)) {
            return standstill.message.into();
        }
        let from = self.reached.checked_sub(1).map_or(turn.here(), |last| self.guides[last].goal());
        let to = self.guides.get(self.reached).map_or(from, Guide::goal);
        let through = if self.known { " through what the players have seen" } else { "" };
        format!("There is no way from {from} to {to} {}{through}.", turn.play.mode.phrase()).into()
    }

    pub fn plan(&mut self, turn: &Turn) -> Done<Plan> {
        let (tariff, mut here, mut carry) = (turn.tariff(), turn.here(), turn.play.carry);
        let (mut path, mut cost) = (vec![here], Amount::ZERO);
        self.reached = 0;
        // A secret road can change the carry behind the back of a guide that does not know it, and lead it in circles.
        while let Next::Step(side) = self.way(here, carry)
            && path.len() <= MAX_CELLS
        {
            let Some((price, next)) = tariff.step(here, side).map(|rate| tariff.charge(rate, carry)) else { break };
            (cost, carry, here) = (cost + price, next, turn.map().layout().neighbour(here, side));
            path.push(here);
        }
        if self.reached < self.guides.len() {
            return Err(self.no_way(turn));
        }
        let mut trial = turn.rehearsal(Dice::seeded(0));
        trial.play.pending.clear();
        let pass = |trial: &mut Turn| trial.answer(0, Answer::Pass);
        if !self.rehearse(&mut trial, Night::default(), LONGEST_PLAN, pass)? {
            let is_too_long = trial.play.day - turn.play.day >= LONGEST_PLAN;
            let too_long = || format!("That journey would take more than {LONGEST_PLAN} days.").into();
            return Err(if is_too_long { too_long() } else { self.no_way(turn) });
        }
        let (days, arrival_spent) = (trial.days_since(turn.play.day), trial.play.today.spent);
        Ok(Plan { path, cost, days, arrival_day: trial.play.day, arrival_spent, tally: trial.tally })
    }

    /// Takes a rehearsal from the first stop to the last, with `answer` for the checks that wait on the way.
    /// Returns whether it arrived, and did not die out, come to a dead end or use up `most_days`.
    pub fn rehearse(
        &mut self,
        trial: &mut Turn,
        night: Night,
        most_days: u32,
        mut answer: impl FnMut(&mut Turn) -> Done,
    ) -> Done<bool> {
        let (first_day, had_members) = (trial.play.day, trial.play.present().next().is_some());
        self.reached = 0;
        loop {
            while !trial.play.pending.is_empty() {
                answer(trial)?;
            }
            let has_died_out = had_members && trial.play.present().next().is_none();
            match self.next(trial) {
                Next::Arrived => return Ok(true),
                Next::NoWay => return Ok(false),
                _ if has_died_out || trial.play.day - first_day >= most_days => return Ok(false),
                Next::Step(side) => trial.step(side)?,
                Next::Camp => trial.camp(night)?,
            }
        }
    }
}

impl<'a> Turn<'a> {
    /// A silent copy to try things on. Its dice are unrelated to the campaign's, so it foretells no roll.
    pub fn rehearsal(&self, dice: Dice) -> Self {
        let play = Play { dice, encounters: Default::default(), journey: None, ..self.play.clone() };
        Self { learned: self.learned.clone(), ..Self::new(self.world, self.knowledge, play, Voice::Silent) }
    }

    /// A stopped journey's next stop may be reached by a single step, or by the answer to a check.
    pub(super) fn tick_off_stop(&mut self) {
        let here = self.here();
        self.play.journey.take_if(|journey| {
            journey.stops.drain(..usize::from(journey.stops.first() == Some(&here)));
            journey.stops.is_empty()
        });
    }

    pub fn plan(&self, journey: &Journey) -> Done<Plan> {
        Itinerary::new(self, journey).plan(self)
    }

    /// The days that a journey begun on `first_day` has taken; arriving that day is 1. Where days pass by
    /// themselves, one that ends with its day leaves the clock at the next dawn, which it has not used.
    pub fn days_since(&self, first_day: u32) -> u32 {
        let ended_with_its_day = self.tariff().overrun() == Overrun::NextDay && self.day_is_fresh();
        (self.play.day - first_day + u32::from(!ended_with_its_day)).max(1)
    }

    /// Walks a journey until it ends or the GM is needed. What is left of it is kept, for `go` to take up.
    pub fn travel(&mut self, mut journey: Journey) -> Done {
        self.require_no_checks()?;
        let (start, day, spent) = (self.here(), self.play.day, self.play.today.spent);
        let mut itinerary = Itinerary::new(self, &journey);
        // Every leg is tried first, so that the party does not set out for a place that it cannot reach.
        if journey.stops.len() > 1 {
            itinerary.plan(self)?;
            itinerary.reached = 0;
        }
        let skips_time = self.tariff().overrun() == Overrun::NextDay;
        let mut walk = |turn: &mut Self| turn.walk(&journey, &mut itinerary, skips_time);
        let stop = if skips_time { self.in_summary(walk) } else { walk(self) }?;
        let goal = journey.goal();
        let arrived = itinerary.way(self.here(), self.play.carry) == Next::Arrived;
        journey.stops.drain(..itinerary.reached);
        self.play.journey = (!arrived).then_some(journey);
        let Tally { hexes, meals, meals_missed, .. } = self.tally;
        if hexes > 1 || skips_time {
            self.log(Kind::Step, |turn, line| {
                let nights = turn.play.day - day;
                let days = match skips_time {
                    true => Amount::from(nights) + (turn.play.today.spent - spent).over(turn.tariff().budget),
                    false => turn.days_since(day).into(),
                };
                let mut line = line.both(format_args!("A journey of {}", count(hexes, "hex")));
                if skips_time || nights > 0 {
                    let (days, rations) = (count(days, "day"), count(meals - meals_missed, "ration"));
                    line = line.both(format_args!(" in {days}, on {rations}"));
                }
                let line = if meals_missed > 0 {
                    line.both(format_args!(", {} short", count(meals_missed, "meal")))
                } else {
                    line
                };
                let end = if arrived {
                    format!("reaches {goal}")
                } else {
                    format!("stops in {} for {stop}, short of {goal}", turn.here())
                };
                turn.kept_from_the_lost(line.gm(format_args!(", from {start}, {end}")).both("."))
            });
        }
        Ok(())
    }

    /// Returns what it stopped for.
    fn walk(&mut self, journey: &Journey, itinerary: &mut Itinerary, skips_time: bool) -> Done<&'static str> {
        let first_day = self.play.day;
        loop {
            let (moved, lost, events) = (self.tally.hexes > 0, self.play.lost.is_some(), self.output.events.len());
            match itinerary.next(self) {
                Next::Step(side) => self.step(side)?,
                Next::Camp if journey.camp => self.camp(Night { usual: true, ..Night::default() })?,
                Next::Camp if moved => return Ok("the night"),
                Next::Camp => {
                    let message = "The day has no room left for the next step of that route.".to_owned();
                    self.overrule(Refusal { message, by_rule: true, camp_helps: true })?;
                    if let Next::Step(side) = itinerary.way(self.here(), self.play.carry) {
                        self.step(side)?;
                    }
                }
                Next::Arrived if moved => return Ok("its end"),
                Next::Arrived => return Err("The party is there already.".into()),
                Next::NoWay if moved => return Ok("want of a way on"),
                Next::NoWay => return Err(itinerary.no_way(self)),
            }
            let has_news = self.output.events[events..].iter().any(|event| event.kind == Kind::News);
            let stops = [
                (self.tally.encounters > 0, "an encounter"),
                (!self.play.pending.is_empty(), "a check"),
                (self.play.day - first_day >= MAX_DAYS, "ten years gone"),
                (!skips_time && self.tally.discoveries > 0, "something new"),
                (!skips_time && (has_news || lost != self.play.lost.is_some()), "news"),
            ];
            if let Some((_, reason)) = stops.into_iter().find(|&(applies, _)| applies) {
                return Ok(reason);
            }
        }
    }
}
