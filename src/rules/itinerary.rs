//! A journey's way from stop to stop, and what it will take if all goes well.

use super::answer::Answer;
use super::book::Overrun;
use super::clock::MAX_DAYS;
use super::day::Night;
use super::dice::Dice;
use super::journey::Journey;
use super::price::Carry;
use super::route::Guide;
use super::turn::Tally;
use super::{Done, Refusal, Turn};
use crate::amount::Amount;
use crate::map::{Hex, MAX_CELLS, Side};

/// In days.
const LONGEST_PLAN: u32 = 10 * MAX_DAYS;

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
    pub(super) reached: usize,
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
    pub(super) fn way(&mut self, from: Hex, carry: Carry) -> Next {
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

    pub(super) fn no_way(&self, turn: &Turn) -> Refusal {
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
