//! Dawn, camp, and staying put for days.

use super::character::Meal;
use super::check::CheckKind;
use super::clock::MAX_DAYS;
use super::event::{DayNote, Event, Kind, Tone};
use super::knowledge::Facts;
use super::play::{Play, Today};
use super::{Done, Turn, Voice};
use crate::amount::Amount;
use crate::text::{count, counts, list};

/// How a night is spent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Night {
    pub haven: bool,
    /// Others feed the party.
    pub fed: bool,
    /// No encounter is rolled at dawn.
    pub quiet: bool,
    /// Those who have had no downtime today first repeat their last.
    pub usual: bool,
    /// It falls between two hexes.
    pub on_the_move: bool,
}

impl Turn<'_> {
    /// The opening of a new campaign.
    pub fn begin(&mut self) {
        self.learn(self.play.place, Facts::TRAILBLAZED);
        self.dawn(false);
        self.arrive(None);
    }

    pub fn camp(&mut self, night: Night) -> Done {
        self.require_no_checks()?;
        if night.usual {
            self.repeat_routines()?;
        }
        self.end_day(night);
        Ok(())
    }

    /// Stays some days as one command, which rolls its own checks and sums them up.
    pub fn wait(&mut self, days: u32, night: Night) -> Done {
        if !(1..=MAX_DAYS).contains(&days) {
            return Err(format!("Wait from 1 to {MAX_DAYS} days.").into());
        }
        self.require_no_checks()?;
        let before = self.play.clone();
        self.in_summary(|turn| {
            for left in (0..days).rev() {
                turn.repeat_routines()?;
                turn.spend_night(night);
                if left > 0 {
                    turn.dawn(night.quiet);
                }
            }
            Done::Ok(())
        })?;
        self.log(Kind::Camp, |turn, line| turn.tell_wait(line, days, &before));
        self.dawn(night.quiet);
        Ok(())
    }

    fn tell_wait(&self, line: Event, days: u32, before: &Play) -> Event {
        let (tally, stores) = (self.tally, &self.play.stores);
        let mut parts =
            vec![format!("{} eaten, {} left", count(tally.meals - tally.meals_missed, "ration"), stores.rations)];
        let counted = [
            (tally.meals_missed, "missed meal"),
            (tally.good_rests, "good rest"),
            // Herbs would tell a lost party's log what terrain it is in.
            (if self.play.lost.is_some() { 0 } else { stores.herbs.saturating_sub(before.stores.herbs) }, "herb"),
            (stores.potions.saturating_sub(before.stores.potions), "potion"),
        ];
        parts.extend(counts(counted));
        for (old, new) in before.party.iter().zip(&self.play.party) {
            if old.exhaustion != new.exhaustion {
                parts.push(format!("{} at exhaustion {}", new.name, new.exhaustion));
            }
            let worked = old.jobs.iter().zip(&new.jobs).filter(|(old, new)| old.hours != new.hours);
            parts.extend(
                worked.map(|(_, job)| format!("{}: {} {}/{} h", new.name, job.title(), job.hours, job.rule.hours)),
            );
        }
        line.both(format_args!("The party stays {}: {}.", count(days, "day"), parts.join("; ")))
    }

    pub(super) fn end_day(&mut self, night: Night) {
        self.spend_night(night);
        self.dawn(night.quiet);
    }

    /// Today so far, for the month view.
    pub fn day_note(&self) -> DayNote {
        let weather = self.weather().map(|weather| weather.name.clone()).unwrap_or_default();
        DayNote { day: self.play.day, weather, hexes: self.play.today.path.len().saturating_sub(1) }
    }

    /// Supper and rest, then the turn of the date.
    fn spend_night(&mut self, mut night: Night) {
        night.haven |= !night.on_the_move && self.in_haven();
        self.eat(night);
        self.rest_overnight(night);
        let exposed = self.is_exposed(night);
        if self.voice != Voice::Silent {
            self.output.days.push(self.day_note());
        }
        let mut old = std::mem::take(&mut self.play.today);
        old.path.clear();
        old.path.push(self.here());
        let late = old.interruptions.saturating_mul(self.customs().rest.interruption);
        self.play.today = Today { path: old.path, guarded: old.guarding, late, exposed, ..Today::default() };
        self.play.pending.retain(|check| !matches!(check.kind, CheckKind::Weather | CheckKind::Encounter));
        self.play.day = self.play.day.saturating_add(1);
        self.play.carry.half = false;
        for character in &mut self.play.party {
            (character.busy, character.streak, character.unconscious) = (0, 0, Amount::ZERO);
        }
    }

    /// Foraged food goes first; then the pool, in party order.
    fn eat(&mut self, night: Night) {
        let (mut foraged, mut eaten) = (self.play.today.foraged, 0);
        for character in self.play.party.iter_mut().filter(|character| character.is_present()) {
            let fed = match character.eats {
                Meal::Nothing => false,
                Meal::Own => true,
                Meal::Rations if night.fed => true,
                Meal::Rations if foraged > 0 => {
                    foraged -= 1;
                    true
                }
                Meal::Rations => {
                    let in_store = eaten < self.play.stores.rations;
                    eaten += u32::from(in_store);
                    self.tally.meals += 1;
                    self.tally.meals_missed += u32::from(!in_store);
                    in_store
                }
            };
            character.hungry = if fed { 0 } else { character.hungry.saturating_add(1) };
        }
        self.play.stores.rations -= eaten;
        self.log(Kind::Camp, |turn, line| {
            let line = line.both("Camp").gm(format_args!(" in {}", turn.here()));
            let mut line = line.gm(if night.haven { ", a safe haven" } else { "" }).both(".");
            if turn.play.present().next().is_some() {
                let gathered = Some(turn.play.today.foraged - foraged).filter(|&meals| meals > 0);
                let gathered =
                    gathered.map(|meals| format!("{} and ", count(meals, "foraged meal"))).unwrap_or_default();
                line = line.both(format_args!(
                    " {gathered}{} eaten, {} left.",
                    count(eaten, "ration"),
                    turn.play.stores.rations
                ));
            }
            let hungry = turn.play.present().filter(|character| character.hungry > 0);
            match list(
                hungry.map(|character| format!("{} ({})", character.name, count(character.hungry, "day"))),
                "and",
            ) {
                names if names.is_empty() => line,
                names => line.both(" ").toned_both(Tone::Bad, format_args!("Hungry: {names}.")),
            }
        });
    }

    fn dawn(&mut self, quiet: bool) {
        self.log(Kind::Dawn, |turn, line| line.both(format_args!("Dawn of day {}, {}.", turn.play.day, turn.date())));
        if quiet {
            self.ensure_weather();
        } else {
            self.ensure_dawn_rolls();
        }
        if self.play.today.exposed {
            let damage = &self.customs().exposure.damage;
            self.confide(
                Kind::Camp,
                format_args!("The night was bitter: `cold` deals {damage} cold damage to each, if you wish."),
            );
        }
        self.recharge_items();
        let day = self.play.day;
        for reminder in self.world.reminders.iter().filter(|reminder| reminder.day == day) {
            self.log(Kind::News, |_, line| line.toned(Tone::Name, "Reminder: ").gm(&reminder.text));
        }
    }

    /// Makes whichever of dawn's rolls the rules call for and today has not had.
    pub fn ensure_dawn_rolls(&mut self) {
        self.ensure_weather();
        self.ensure_encounter_die();
    }

    /// Lines before the first marked session count as session 1, so marking the first night's start does not skip it.
    pub fn start_session(&mut self, title: &str) {
        let unplayed = self.play.session == 0 && self.play.day == 1 && self.day_is_fresh();
        self.play.session = if unplayed { 1 } else { self.play.session.max(1).saturating_add(1) };
        let (session, colon) = (self.play.session, if title.is_empty() { "" } else { ": " });
        self.log(Kind::Session, |_, line| line.toned_both(Tone::Name, format_args!("Session {session}{colon}{title}")));
    }
}
