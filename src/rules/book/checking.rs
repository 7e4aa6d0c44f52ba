//! What rules must satisfy beyond their shape. Play relies on all of it, so saves are checked too.

use std::collections::BTreeSet;

use super::{Cost, Customs, MAX_CYCLES, Overrun, System, Unit};
use crate::amount::Amount;
use crate::map::{Danger, Ground};
use crate::text::unknown;

const LONGEST_CYCLE: usize = 6;

/// A mistake in rules: the dotted path of the key, and what is allowed there.
#[derive(Debug)]
pub struct Mistake {
    pub path: String,
    pub cause: String,
}

type Checked = Result<(), Mistake>;

fn require(holds: bool, path: &str, cause: &str) -> Checked {
    if holds { Ok(()) } else { Err(Mistake { path: path.to_owned(), cause: cause.to_owned() }) }
}

fn positive(amount: Option<Amount>, path: &str) -> Checked {
    require(amount.is_none_or(Amount::is_measure), path, "must be from 0.01 to 1000")
}

fn one_of<'a>(word: &str, choices: impl Iterator<Item = &'a String> + Clone, what: &str, path: &str) -> Checked {
    require(choices.clone().any(|choice| choice == word), path, &unknown(what, word, choices))
}

/// Things that are chosen by name each need one of their own.
fn distinct<'a>(names: impl Iterator<Item = &'a String>, list: &str) -> Checked {
    let mut seen = BTreeSet::new();
    names.enumerate().try_for_each(|(at, name)| {
        let path = format!("{list}.{at}.name");
        require(!name.trim().is_empty(), &path, "cannot be empty")?;
        require(seen.insert(name.to_lowercase()), &path, "is the name of an earlier one")
    })
}

impl System {
    pub fn check(&self) -> Checked {
        positive(Some(self.hex_miles), "hex-miles")?;
        self.check_day()?;
        positive(self.travel.costs_for_miles, "travel.costs-for-miles")?;
        positive(self.travel.horse, "travel.horse")?;
        self.check_costs()?;
        for ground in Ground::ALL {
            require(self.terrain.contains_key(ground.word()), "terrain", &format!("needs a row for {ground}"))?;
        }
        for (name, rule) in &self.terrain {
            one_of(&rule.costs, self.costs.keys(), "row of costs", &format!("terrain.{name}.costs"))?;
        }
        distinct(self.paces.iter().map(|pace| &pace.name), "paces")?;
        for (at, pace) in self.paces.iter().enumerate() {
            positive(Some(pace.speed), &format!("paces.{at}.speed"))?;
        }
        require(self.navigation.die >= 2, "navigation.die", "must have 2 faces or more")?;
        require(self.encounters.die >= 2, "encounters.die", "must have 2 faces or more")?;
        require((1..=24).contains(&self.encounters.rolls), "encounters.rolls", "must be from 1 to 24")?;
        for danger in Danger::ALL {
            let fits = self.encounters.chance.get(danger).is_some_and(|&faces| faces <= self.encounters.die);
            require(
                fits,
                &format!("encounters.chance.{danger}"),
                &format!("must be from 0 to {}", self.encounters.die),
            )?;
        }
        Ok(())
    }

    fn check_day(&self) -> Checked {
        let day = &self.day;
        require(day.budget.is_some() != day.move_per_mile.is_some(), "day", "needs either budget or move-per-mile")?;
        positive(day.budget, "day.budget")?;
        positive(day.move_per_mile, "day.move-per-mile")?;
        positive(Some(day.hours), "day.hours")?;
        let by_distance = matches!(self.unit, Unit::Miles | Unit::Hexes);
        require(by_distance || day.budget.is_some(), "day.move-per-mile", "needs the unit to be miles or hexes")?;
        require(
            self.unit != Unit::Hours || day.budget <= Some(Amount::whole(24)),
            "day.budget",
            "must be 24 hours at most",
        )?;
        require(day.overrun != Overrun::NextDay || day.budget.is_some(), "day.overrun", "next-day needs a fixed budget")
    }

    fn check_costs(&self) -> Checked {
        require(self.cycles.len() <= MAX_CYCLES, "cycles", &format!("can hold {MAX_CYCLES} cycles at most"))?;
        for (name, cycle) in &self.cycles {
            let path = format!("cycles.{name}");
            require(cycle.len() <= LONGEST_CYCLE, &path, &format!("can hold {LONGEST_CYCLE} costs at most"))?;
            positive(Some(cycle.iter().copied().max().unwrap_or_default()), &path)?;
        }
        for (name, row) in &self.costs {
            let costs = [("road", Some(&row.road)), ("trail", Some(&row.trail)), ("trackless", Some(&row.trackless))];
            for (way, cost) in costs.into_iter().chain([("search", row.search.as_ref())]) {
                let path = format!("costs.{name}.{way}");
                match cost {
                    Some(Cost::Flat(amount)) => positive(Some(*amount), &path)?,
                    Some(Cost::Cycle(cycle)) => one_of(cycle, self.cycles.keys(), "cycle", &path)?,
                    None => {}
                }
            }
        }
        Ok(())
    }
}

impl Customs {
    pub fn check(&self) -> Checked {
        self.check_calendar()?;
        for (name, rows) in &self.weather {
            require(!rows.is_empty(), &format!("weather.{name}"), "needs at least one row")?;
            let mut next = 1;
            for (at, row) in rows.iter().enumerate() {
                let cause = format!("must start at {next}, so that every roll has one row");
                require(u32::from(row.roll.low) == next, &format!("weather.{name}.{at}.roll"), &cause)?;
                next = u32::from(row.roll.high) + 1;
            }
        }
        for (name, vehicle) in &self.vehicles {
            let is_free = !["foot", "horse"].contains(&name.as_str());
            require(is_free, &format!("vehicles.{name}"), "is a way to travel already; give it another name")?;
            positive(Some(vehicle.miles), &format!("vehicles.{name}.miles"))?;
        }
        distinct(self.jobs.iter().map(|job| &job.name), "jobs")?;
        distinct(self.injuries.iter().map(|injury| &injury.name), "injuries")?;
        for (at, job) in self.jobs.iter().enumerate() {
            require(job.hours > 0, &format!("jobs.{at}.hours"), "must be 1 or more")?;
        }
        let counts = [
            (self.exhaustion.death, "exhaustion.death"),
            (self.downtime.forage.per_ration, "downtime.forage.per-ration"),
            (self.downtime.breakthrough.hours, "downtime.breakthrough.hours"),
            (self.rest.good_nights, "rest.good-nights"),
        ];
        counts.into_iter().try_for_each(|(count, path)| require(count > 0, path, "must be 1 or more"))
    }

    fn check_calendar(&self) -> Checked {
        let calendar = &self.calendar;
        require((1..=31).contains(&calendar.weekdays.len()), "calendar.weekdays", "needs from 1 to 31 names")?;
        require((1..=400).contains(&calendar.months.len()), "calendar.months", "needs from 1 to 400 months")?;
        if let Some(day) = &calendar.holy_day {
            one_of(day, calendar.weekdays.iter(), "weekday", "calendar.holy-day")?;
        }
        distinct(calendar.months.iter().map(|month| &month.name), "calendar.months")?;
        for (at, month) in calendar.months.iter().enumerate() {
            require((1..=400).contains(&month.days), &format!("calendar.months.{at}.days"), "must be from 1 to 400")?;
            if let Some(table) = &month.weather {
                one_of(table, self.weather.keys(), "weather table", &format!("calendar.months.{at}.weather"))?;
            }
        }
        Ok(())
    }
}
