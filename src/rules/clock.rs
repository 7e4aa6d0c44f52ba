//! Spending the day: what can be afforded, and what happens when an action outlasts it.

use super::book::{Overrun, Unit};
use super::day::Night;
use super::event::Kind;
use super::price::{HOURS_IN_A_DAY, Tariff};
use super::{Done, Refusal, Turn};
use crate::amount::Amount;

/// The most days that one action or one wait may take.
pub const MAX_DAYS: u32 = 3650;

/// The most that a day can hold however it is forced, which keeps it within what a save can.
const MOST_SPENT: Amount = Amount::whole(100_000);

/// When an action ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub cost: Amount,
    /// Nights that pass before it ends.
    pub nights: u32,
    /// What is spent of its last day.
    pub spent: Amount,
}

impl Turn<'_> {
    /// The part of today that tires the party.
    pub fn explored(&self) -> Amount {
        self.play.today.spent - self.play.today.idle
    }

    pub fn day_is_fresh(&self) -> bool {
        self.play.today.spent == Amount::ZERO && !self.play.today.used_up
    }

    /// The span of an action that is simply added to today.
    pub(super) fn span_today(&self, cost: Amount) -> Span {
        Span { cost, nights: 0, spent: self.play.today.spent + cost }
    }

    /// When an action of this cost would end, or why it cannot be afforded.
    pub fn span(&self, tariff: &Tariff, cost: Amount) -> Done<Span> {
        let (unit, today) = (self.system().unit, self.span_today(cost));
        let refuse = |message| Err(Refusal { message, by_rule: true, camp_helps: true });
        let days_for = |amount: Amount, a_day: Amount| match amount.over(a_day).ceil() {
            _ if a_day == Amount::ZERO => {
                Err(Refusal::by_rule("The party cannot move: its slowest move is 0.".to_owned()))
            }
            days if days > MAX_DAYS.into() => Err(format!("That would take more than {MAX_DAYS} days.").into()),
            days => Ok(days.max(1) as u32),
        };
        match tariff.overrun() {
            _ if cost == Amount::ZERO => Ok(today),
            Overrun::NextDay => {
                let nights = days_for(today.spent, tariff.budget)? - 1;
                Ok(Span { cost, nights, spent: today.spent - tariff.budget.times(nights.into()) })
            }
            Overrun::March if tariff.reach == Amount::ZERO => days_for(cost, tariff.reach).map(|_| today),
            Overrun::March if tariff.hours(today.spent) > HOURS_IN_A_DAY => {
                refuse(format!("That takes {}, and would end past the day's 24 hours.", unit.long(cost)))
            }
            Overrun::March => Ok(today),
            Overrun::Stop if cost > tariff.budget => {
                let days = days_for(cost, tariff.reach)?;
                if !self.day_is_fresh() {
                    return refuse(format!("That takes {}, so {days} whole days from a fresh dawn.", unit.long(cost)));
                }
                Ok(Span { cost, nights: days - 1, spent: tariff.budget })
            }
            Overrun::Stop if today.spent > tariff.budget || self.play.today.used_up => {
                let left = (tariff.budget - self.play.today.spent).max(Amount::ZERO);
                refuse(format!(
                    "That takes {}, with {left} left today: {} short.",
                    unit.long(cost),
                    unit.long(cost - left)
                ))
            }
            Overrun::Stop => Ok(today),
        }
    }

    /// As [`Self::span`], but a forced action that the day has no room for is added to it all the same.
    pub(super) fn afford(&mut self, tariff: &Tariff, cost: Amount) -> Done<Span> {
        self.span(tariff, cost).or_else(|refusal| self.overfill(cost, refusal))
    }

    /// Adds to today what it has no room for, if the GM overrules the refusal.
    pub(super) fn overfill(&mut self, cost: Amount, refusal: Refusal) -> Done<Span> {
        self.overrule(refusal)?;
        let span = self.span_today(cost);
        self.require_storable(span.spent).map(|()| span)
    }

    fn require_storable(&self, spent: Amount) -> Done {
        if spent > MOST_SPENT {
            return Err(format!("Even by force, a day holds {} at most.", self.system().unit.long(MOST_SPENT)).into());
        }
        Ok(())
    }

    fn require_whole(&mut self, amount: Amount) -> Done {
        let rules = self.system();
        self.rule(amount.is_whole() || !rules.travel.whole, || format!("These rules count only whole {}.", rules.unit))
    }

    /// Moves the clock to the end of an action.
    pub(super) fn pass(&mut self, tariff: &Tariff, span: Span, on_the_move: bool) {
        let night = Night { on_the_move, ..Night::default() };
        for left in (0..span.nights).rev() {
            self.play.today.spent = tariff.budget;
            if tariff.overrun() == Overrun::NextDay || left > 0 {
                self.in_summary(|turn| turn.end_day(night));
            } else {
                self.end_day(night);
            }
        }
        let today = &mut self.play.today;
        if on_the_move && tariff.vehicle.is_some() && tariff.region.rules.unit == Unit::Hours {
            today.idle += if span.nights > 0 { span.spent } else { span.cost };
        }
        today.spent = span.spent;
        today.used_up |= span.nights > 0 && tariff.overrun() == Overrun::Stop;
        self.play.carry.half = false;
        let hours = tariff.hours(span.cost);
        for character in &mut self.play.party {
            character.unconscious = (character.unconscious - hours).max(Amount::ZERO);
            (character.streak, character.rested) = (0, None);
        }
    }

    /// Where days pass by themselves, starts the next once this one is spent.
    pub(super) fn roll_over(&mut self) {
        let tariff = self.tariff();
        if tariff.overrun() == Overrun::NextDay && self.play.today.spent >= tariff.budget {
            self.end_day(Night::default());
        }
    }

    /// Time on a scene counts as explored, but asks no marching check.
    pub fn spend(&mut self, amount: Amount, reason: &str) -> Done {
        self.require_no_checks()?;
        let (tariff, unit) = (self.tariff(), self.system().unit);
        if amount == Amount::ZERO {
            return Err("Give an amount above 0.".into());
        }
        self.require_whole(amount)?;
        // Only a hex may take whole days; a scene that long is more likely a slip.
        let span = if tariff.overrun() == Overrun::Stop && amount > tariff.budget {
            let message = format!("A day holds only {}; `wait` passes whole days.", unit.long(tariff.budget));
            self.overfill(amount, Refusal::by_rule(message))?
        } else {
            self.afford(&tariff, amount)?
        };
        self.pass(&tariff, span, false);
        let reason = if reason.is_empty() { String::new() } else { format!(": {reason}") };
        // The reason is the GM's own note, and may give something away.
        self.log(Kind::Time, |_, line| line.gm(format_args!("Spent {}{reason}.", unit.long(amount))));
        self.roll_over();
        Ok(())
    }

    /// The GM's correction of how much of today is spent.
    pub fn set_spent(&mut self, amount: Amount) -> Done {
        let (tariff, unit) = (self.tariff(), self.system().unit);
        if tariff.overrun() == Overrun::NextDay && amount >= tariff.budget {
            return Err(format!("Give less than {}; to pass days, use `wait`.", unit.long(tariff.budget)).into());
        }
        self.require_storable(amount)?;
        if tariff.vehicle.is_none() {
            self.require_whole(amount)?;
        }
        self.rule(tariff.hours(amount) <= HOURS_IN_A_DAY, || "That is more than a day's 24 hours.".to_owned())?;
        let today = &mut self.play.today;
        (today.spent, today.idle, today.used_up) = (amount, today.idle.min(amount), false);
        self.play.carry.half = false;
        self.correct(format_args!("Spent today: {}.", unit.long(amount)));
        Ok(())
    }

    /// Keeps the share of the day that is spent, after the map, its rules or the party's speed changed from `old`.
    pub fn rescale_day(&mut self, old: DayScale) {
        let new = self.day_scale();
        if old != new && (old.unit, new.unit) != (Unit::Hours, Unit::Hours) {
            let spent = self.play.today.spent.scaled(new.budget, old.budget);
            let rounds = new.unit == Unit::Hexes || old.unit != new.unit && new.unit != Unit::Days;
            let spent = if rounds { Amount::whole(spent.ceil()) } else { spent };
            let aboard = new.unit == Unit::Hours && self.tariff().vehicle.is_some();
            (self.play.today.spent, self.play.today.idle) = (spent, if aboard { spent } else { Amount::ZERO });
            self.roll_over();
        }
    }

    pub fn day_scale(&self) -> DayScale {
        DayScale { unit: self.system().unit, budget: self.tariff().budget }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DayScale {
    unit: Unit,
    budget: Amount,
}
