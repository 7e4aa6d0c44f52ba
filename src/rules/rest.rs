//! Night's rests and good rests, and the quicker ways to one.

use super::book::Overrun;
use super::character::Rest;
use super::day::Night;
use super::event::{Event, Kind, Tone};
use super::price::HOURS_IN_A_DAY;
use super::stores::Supply;
use super::world::Resting;
use super::{Done, Turn};
use crate::amount::Amount;
use crate::text::{count, list};

impl Turn<'_> {
    pub fn excursion_resting(&self) -> bool {
        match self.world.settings.resting {
            Resting::ByRules => self.system().excursion_resting,
            chosen => chosen == Resting::Excursion,
        }
    }

    /// What tonight would give a character, or why it would not count as a rest.
    pub fn rest_tonight(&self, at: usize, night: Night) -> Result<Rest, &'static str> {
        let (rules, character, tariff) = (&self.customs().rest, &self.play.party[at], self.tariff());
        let explored =
            if self.system().day.overrun == Overrun::March { tariff.hours(self.explored()) } else { Amount::ZERO };
        let bedtime = HOURS_IN_A_DAY.floor() as i32 - i32::from(rules.hours);
        if character.is_present() && explored + u32::from(character.busy).into() > u32::from(rules.longest_day).into() {
            Err("the night is too short")
        } else if character.is_present() && character.watch > rules.watch {
            Err("too long on watch")
        } else if character.last_rest > 0 && bedtime.saturating_sub(character.last_rest) < rules.wait.into() {
            Err("too soon after the last rest")
        } else if self.is_good_at_once(night) || character.blessed || self.nights_here(at, night) >= rules.good_nights {
            Ok(Rest::Good)
        } else {
            Ok(Rest::Night)
        }
    }

    fn is_good_at_once(&self, night: Night) -> bool {
        night.haven || !self.excursion_resting() || !night.on_the_move && self.in_haven()
    }

    /// Which night in a row in this hex tonight would be.
    pub fn nights_here(&self, at: usize, night: Night) -> u8 {
        match self.play.last_camp {
            _ if night.on_the_move => 0,
            Some(last) if last == self.play.place => self.play.party[at].nights.saturating_add(1),
            _ => 1,
        }
    }

    pub(super) fn rest_overnight(&mut self, night: Night) {
        let living = (0..self.play.party.len()).filter(|&at| !self.play.party[at].dead);
        let results: Vec<_> =
            living.map(|at| (at, self.rest_tonight(at, night), self.nights_here(at, night))).collect();
        for &(at, result, nights) in &results {
            let character = &mut self.play.party[at];
            character.nights = if result == Ok(Rest::Night) { nights } else { 0 };
            character.last_rest =
                if result.is_ok() { 0 } else { character.last_rest.saturating_sub(HOURS_IN_A_DAY.floor() as i32) };
            (character.blessed, character.rested) = (false, None);
            if let Ok(rest) = result {
                self.recover(at, rest);
            }
        }
        self.tally.good_rests += u32::from(results.iter().any(|(_, result, _)| *result == Ok(Rest::Good)));
        self.play.last_camp = (!night.on_the_move).then_some(self.play.place);
        self.log_more(Kind::Camp, |turn, line| {
            turn.tell_rests(line, results.iter().map(|&(at, result, _)| (at, result)).collect())
        });
    }

    fn tell_rests(&self, mut line: Event, mut results: Vec<(usize, Result<Rest, &str>)>) -> Event {
        let everyone = results.len();
        while let Some(&(first, result)) = results.first() {
            let alike = results.extract_if(.., |(_, other)| *other == result);
            let names: Vec<&str> = alike.map(|(at, _)| self.play.party[at].name.as_str()).collect();
            let names = if names.len() == everyone { String::new() } else { format!(" for {}", list(names, "and")) };
            let (nights, needed) = (self.play.party[first].nights, self.customs().rest.good_nights);
            line = match result {
                Ok(Rest::Good) => line.both(" ").toned_both(Tone::Good, format_args!("A good rest{names}.")),
                Ok(Rest::Night) if nights == 0 => line.both(format_args!(" A night's rest{names}.")),
                Ok(Rest::Night) => line
                    .both(format_args!(" A night's rest{names}"))
                    .toned(Tone::Faint, format_args!(" ({nights} of {needed})"))
                    .both("."),
                Err(why) => line.both(" ").toned_both(Tone::Bad, format_args!("No rest{names}: {why}.")),
            };
        }
        line
    }

    fn recover(&mut self, at: usize, rest: Rest) {
        let character = &mut self.play.party[at];
        character.rested = Some(rest);
        if rest == Rest::Good {
            character.exhaustion = character.exhaustion.saturating_sub(1);
            (character.spent_dice, character.drained) = (0, 0);
            self.play.party[at].hp = self.max_hp(&self.play.party[at]).or(self.play.party[at].hp);
        }
    }

    /// Gives a night's rest at once, outside the night.
    fn refresh(&mut self, who: &[usize], how: &str) {
        let rest = if self.is_good_at_once(Night::default()) { Rest::Good } else { Rest::Night };
        who.iter().for_each(|&at| self.recover(at, rest));
        self.log(Kind::Camp, |turn, line| {
            let names = list(who.iter().map(|&at| &turn.play.party[at].name), "and");
            let names = if names.is_empty() { "the party" } else { &names };
            // Sanctuary, or a haven's good rest, would say where they are.
            turn.kept_from_the_lost(line.both(format_args!("{how}: a {rest} for {names}.")))
        });
    }

    /// The positions of those present.
    pub fn everyone(&self) -> Vec<usize> {
        (0..self.play.party.len()).filter(|&at| self.play.party[at].is_present()).collect()
    }

    /// Sleeps by day. It counts only for those whose last rest is long enough ago.
    pub fn rest_now(&mut self) -> Done {
        self.require_no_checks()?;
        let (rules, tariff) = (&self.customs().rest, self.tariff());
        let now = tariff.hours(self.play.today.spent).floor() as i32;
        let awake = |at: &usize| now.saturating_sub(self.play.party[*at].last_rest);
        let longest = self.everyone().iter().map(awake).max().unwrap_or(now);
        let ready: Vec<usize> =
            self.everyone().into_iter().filter(|at| self.forced || awake(at) >= rules.wait.into()).collect();
        self.rule(longest >= rules.wait.into(), || {
            format!("{} hours must pass between rests, and only {} have.", rules.wait, longest.max(0))
        })?;
        let span = self.afford(&tariff, tariff.amount_of(u32::from(rules.hours).into()))?;
        self.pass(&tariff, span, false);
        self.play.today.idle = (self.play.today.idle + span.cost).min(span.spent);
        ready.iter().for_each(|&at| self.play.party[at].last_rest = now + i32::from(rules.hours));
        self.refresh(&ready, "The party sleeps by day");
        self.roll_over();
        Ok(())
    }

    pub fn interrupt_rest(&mut self, cause: &str) {
        self.play.today.interruptions = self.play.today.interruptions.saturating_add(1);
        let late =
            count(u32::from(self.play.today.interruptions) * u32::from(self.customs().rest.interruption), "hour");
        let cause = if cause.is_empty() { String::new() } else { format!(" ({cause})") };
        self.log(Kind::Camp, |_, line| {
            line.both("The rest is interrupted").gm(cause).both(format_args!(", and will end {late} late."))
        });
    }

    pub fn take_sanctuary(&mut self, who: &[usize]) -> Done {
        let (here, offering) = (self.here(), self.customs().rest.offering);
        self.rule(self.map().details(here).holy, || {
            format!("{here} is no holy site; `site {here} holy=on` makes it one.")
        })?;
        who.iter().try_for_each(|&at| self.require_living(at))?;
        self.use_supply(Supply::Gold, offering, "an offering")?;
        self.refresh(who, &format!("Sanctuary, for {offering} gp"));
        Ok(())
    }

    /// A quick rest now, or a greater rest tonight.
    pub fn use_symbol(&mut self, greater: bool, who: &[usize]) -> Done {
        let name = &self.customs().rest.symbol.name;
        who.iter().try_for_each(|&at| self.require_living(at))?;
        match self.play.stores.items.iter().position(|item| item.name == *name) {
            Some(at) => self.use_charges(at, 1)?,
            None => self.rule(false, || format!("The party has no {name}; `item add \"{name}\"` gives it one."))?,
        }
        if greater {
            who.iter().for_each(|&at| self.play.party[at].blessed = true);
            self.announce(Kind::Camp, "Greater rest: tonight's rest will be a good one.");
        } else {
            self.refresh(who, "Quick rest");
        }
        Ok(())
    }

    /// Spends one hit die, rolled or as it fell on the table.
    pub fn spend_hit_die(&mut self, at: usize, face: Option<u32>) -> Done {
        let character = self.play.party[at].clone();
        let name = &character.name;
        let dice = character
            .hit_dice
            .ok_or_else(|| format!("{name}'s hit dice are not kept here; set them with hit-dice=3d8."))?;
        if face.is_some_and(|face| !(1..=dice.faces.into()).contains(&face)) {
            return Err(format!("{name}'s hit die is a d{}: give the face alone.", dice.faces).into());
        }
        self.require_living(at)?;
        self.rule(character.rested.is_some(), || {
            format!("Hit dice are spent at the end of a rest, and {name} has not just had one.")
        })?;
        self.rule(character.spent_dice < dice.count, || format!("{name} has no hit dice left."))?;
        let rolled = face.unwrap_or_else(|| self.play.dice.roll(dice.faces.into()));
        let points = (i64::from(rolled) + i64::from(character.con)).max(1);
        self.play.party[at].spent_dice = character.spent_dice.saturating_add(1).min(dice.count);
        self.heal(at, points);
        self.log(Kind::Camp, |turn, line| {
            let line = line.both(format_args!("{name} spends a hit die and heals {points}")).by_gm(face.is_some());
            line.toned(Tone::Faint, format_args!(" (d{} {rolled}, {:+})", dice.faces, character.con))
                .both(turn.hp_phrase(at))
                .both(".")
        });
        Ok(())
    }

    /// Whether tonight's weather may do damage here.
    pub(super) fn is_exposed(&self, night: Night) -> bool {
        let (Some(weather), Some(ground)) = (self.weather(), self.region().ground(self.here())) else { return false };
        let rules = &self.customs().exposure;
        !night.haven && (weather.cold && rules.cold.contains(&ground) || weather.wind && rules.wind.contains(&ground))
    }

    pub fn deal_cold(&mut self, who: &[usize]) -> Done {
        self.rule(self.play.today.exposed, || "Last night's weather did no harm.".to_owned())?;
        self.play.today.exposed = false;
        let damage = &self.customs().exposure.damage;
        for &at in who {
            let points = damage.roll(&mut self.play.dice).total;
            self.damage(at, points, "cold ");
        }
        if who.is_empty() {
            self.confide(Kind::Camp, "The cold does no harm.");
        }
        Ok(())
    }
}
