//! What characters do with the hours that the day leaves.

use serde::{Deserialize, Serialize};

use super::answer::Verdict;
use super::book::Overrun;
use super::check::CheckKind;
use super::event::Kind;
use super::stores::Supply;
use super::{Done, Turn};
use crate::text::{count, is_default, list};
use crate::word_enum;

word_enum! {
    Activity, "downtime activity" {
        Forage = "forage", Herbs = "herbs", Potion = "potion", Relax = "relax", Job = "job", Craft = "craft", Other = "other",
    }
}

/// One stretch of downtime.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Chore {
    pub activity: Activity,
    pub hours: u8,
    /// Which job or item, or what the other activity is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
}

impl std::fmt::Display for Chore {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let what = if self.about.is_empty() { self.activity.word() } else { &self.about };
        write!(f, "{what} {} h", self.hours)
    }
}

impl Turn<'_> {
    /// The hours of downtime that a character has left today.
    pub fn downtime_left(&self, at: usize) -> u8 {
        let (rules, character) = (&self.customs().downtime, &self.play.party[at]);
        let late = i64::from(self.play.today.late);
        let unused = if self.system().day.overrun == Overrun::March {
            i64::from(rules.unused_from) - self.tariff().hours(self.explored()).ceil()
        } else {
            let stayed = self.day_is_fresh() && self.play.today.path.len() < 2;
            (if stayed { rules.most } else { rules.travelling }).into()
        };
        let allowed = (unused - late).clamp(0, rules.most.into()) as u8;
        if character.is_present() { allowed.saturating_sub(character.busy) } else { 0 }
    }

    /// The lengths that an activity comes in, the usual one first; empty if it takes any.
    pub fn lengths_of(&self, activity: Activity) -> Vec<u8> {
        let rules = &self.customs().downtime;
        match activity {
            Activity::Forage => vec![rules.forage.hours, rules.forage.hasty_hours],
            Activity::Herbs => vec![rules.herb.hours],
            Activity::Potion => vec![rules.potion.hours],
            Activity::Relax => vec![rules.relax.hours],
            Activity::Job | Activity::Craft | Activity::Other => Vec::new(),
        }
    }

    /// Refuses before it changes anything, so a routine can go on past a chore that no longer fits.
    pub fn take_downtime(&mut self, at: usize, mut chore: Chore) -> Done {
        let (character, rules) = (&self.play.party[at], &self.customs().downtime);
        let (id, name, left) = (character.id, character.name.clone(), self.downtime_left(at));
        let (activity, hours, lengths) = (chore.activity, chore.hours, self.lengths_of(chore.activity));
        if self
            .play
            .pending
            .iter()
            .any(|check| check.who.is_none_or(|who| who == id) || check.kind == CheckKind::Marching)
        {
            self.require_no_checks()?;
        }
        self.require_able(at)?;
        if hours == 0 {
            return Err(
                format!("{name} has no downtime left today. To overrule that, give the hours and `force` it.").into()
            );
        }
        self.rule(hours <= left, || {
            format!("{name} has {} of downtime left today, not {hours}.", count(left, "hour"))
        })?;
        self.rule(lengths.is_empty() || lengths.contains(&hours), || {
            format!("`{activity}` takes {} hours.", list(&lengths, "or"))
        })?;
        let spends = format!("{name} spends {}", count(hours, "hour"));
        match activity {
            Activity::Forage => {
                self.confide(Kind::Time, format_args!("{spends} foraging for food."));
                self.ask(CheckKind::Forage { hasty: hours < rules.forage.hours }, Some(id), rules.forage.dc.into());
            }
            Activity::Herbs => {
                let grows =
                    self.region().ground(self.here()).is_some_and(|ground| rules.herb.terrain.contains(&ground));
                self.rule(grows, || format!("{} grows only in {}.", rules.herb.name, list(&rules.herb.terrain, "or")))?;
                self.confide(Kind::Time, format_args!("{spends} looking for {}.", rules.herb.name));
                self.ask(CheckKind::Herb, Some(id), rules.herb.dc.into());
            }
            Activity::Potion => {
                self.use_supply(Supply::Herbs, 1, &format!("a {}", rules.potion.name))?;
                self.confide(Kind::Time, format_args!("{spends} grinding a {}.", rules.herb.name));
                self.ask(CheckKind::Potion, Some(id), rules.potion.dc.into());
            }
            Activity::Relax => {
                let spent = &mut self.play.party[at].spent_dice;
                let regains = if *spent > 0 { ", and regains a hit die" } else { "" };
                *spent = spent.saturating_sub(1);
                self.announce(Kind::Time, format_args!("{spends} relaxing{regains}."));
            }
            Activity::Job | Activity::Craft => chore.about = self.work(at, &chore)?,
            Activity::Other if chore.about.is_empty() => {
                self.announce(Kind::Time, format_args!("{spends} about camp."))
            }
            Activity::Other => self.announce(Kind::Time, format_args!("{spends}: {}.", chore.about)),
        }
        let character = &mut self.play.party[at];
        if character.busy == 0 {
            character.routine.clear();
        }
        if !matches!(activity, Activity::Job) {
            character.streak = 0;
        }
        character.busy = character.busy.saturating_add(hours);
        character.routine.push(chore);
        Ok(())
    }

    /// Each character who has had no downtime today repeats their last, as far as the hours allow.
    pub(super) fn repeat_routines(&mut self) -> Done {
        // Forcing the night does not force every chore in it.
        let forced = std::mem::take(&mut self.forced);
        for at in self.everyone() {
            if self.play.party[at].busy > 0 {
                continue;
            }
            let routine = self.play.party[at].routine.clone();
            for mut chore in routine.iter().cloned() {
                if self.lengths_of(chore.activity).is_empty() {
                    chore.hours = chore.hours.min(self.downtime_left(at));
                }
                if !(1..=self.downtime_left(at)).contains(&chore.hours) {
                    continue;
                }
                match self.take_downtime(at, chore.clone()) {
                    Ok(()) => self.roll_all()?,
                    Err(refusal) => {
                        self.confide(Kind::Time, format_args!("No {}: {}", chore.activity, refusal.message))
                    }
                }
            }
            // A short evening does not shorten the routine.
            self.play.party[at].routine = routine;
            self.drop_finished_chores(at);
        }
        self.forced = forced;
        Ok(())
    }

    pub(super) fn finish_downtime(&mut self, verdict: &Verdict) {
        let (rules, stores) = (&self.customs().downtime, &mut self.play.stores);
        let result = match &verdict.check.kind {
            CheckKind::Breakthrough { .. } if verdict.success => {
                format!("a breakthrough worth {} hours", rules.breakthrough.gain)
            }
            CheckKind::Breakthrough { .. } => "no breakthrough".to_owned(),
            CheckKind::Potion if !verdict.success => "a spoiled herb".to_owned(),
            _ if !verdict.success => "nothing".to_owned(),
            CheckKind::Forage { .. } => {
                let meals = 1 + verdict.total.abs_diff(verdict.check.dc) / u32::from(rules.forage.per_ration);
                self.play.today.foraged = self.play.today.foraged.saturating_add(meals);
                count(meals, "meal")
            }
            CheckKind::Herb => {
                stores.herbs = stores.herbs.saturating_add(1);
                format!("a {}", rules.herb.name)
            }
            _ => {
                stores.potions = stores.potions.saturating_add(1);
                format!("a {}", rules.potion.name)
            }
        };
        self.log(Kind::Check, |turn, line| {
            let line = turn.tell_verdict(line, verdict, &result);
            let line = line.players(format_args!("{} gets {result}.", turn.odds(&verdict.check).who()));
            // The herb grows only in some terrain.
            if verdict.check.kind == CheckKind::Herb { turn.kept_from_the_lost(line) } else { line }
        });
        if let (CheckKind::Breakthrough { job }, true) = (&verdict.check.kind, verdict.success) {
            self.break_through(verdict.check.who, job);
        }
    }
}
