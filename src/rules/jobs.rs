//! Long work: jobs with breakthroughs, and items being crafted.

use serde::{Deserialize, Serialize};

use super::book::JobRule;
use super::character::CharacterId;
use super::check::CheckKind;
use super::downtime::{Activity, Chore};
use super::event::{Kind, Tone};
use super::stores::{Item, Supply};
use super::{Done, Turn};
use crate::text::{count, find_by_name, is_default};

/// The most jobs and crafts that one character keeps, finished ones included.
const MAX_JOBS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Job {
    /// A copy, so that new rules do not change work under way.
    pub rule: JobRule,
    /// Which language, weapon, subject or injury.
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hours: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ability: Option<String>,
    /// Its prerequisite is unmet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub paused: bool,
    /// It ends in an item.
    #[serde(default, skip_serializing_if = "is_default")]
    pub craft: bool,
}

impl Job {
    pub fn new(rule: JobRule) -> Self {
        Self { rule, about: String::new(), hours: 0, ability: None, paused: false, craft: false }
    }

    pub fn title(&self) -> String {
        if self.about.is_empty() { self.rule.name.clone() } else { format!("{}: {}", self.rule.name, self.about) }
    }

    pub fn is_done(&self) -> bool {
        self.hours >= self.rule.hours
    }
}

impl Turn<'_> {
    /// Starting a job confirms its prerequisite, and pays for its materials.
    pub fn start_job(&mut self, at: usize, mut job: Job) -> Done {
        let character = self.play.party[at].clone();
        self.require_living(at)?;
        if job.rule.cures && character.injuries.is_empty() {
            self.rule(false, || format!("{} has no injury to overcome.", character.name))?;
        } else if job.rule.cures {
            let injuries = character.injuries.iter().map(String::as_str);
            job.about = character.injuries
                [if job.about.is_empty() { 0 } else { find_by_name("injury", &job.about, injuries)? }]
            .clone();
        }
        let (name, title) = (&character.name, job.title());
        if character.jobs.iter().any(|other| other.title() == title && !other.is_done()) {
            return Err(format!("{name} is already at work on {title}.").into());
        }
        self.use_supply(Supply::Gold, job.rule.cost, "the materials")?;
        let needs = if job.rule.needs.is_empty() { String::new() } else { format!(", with {}", job.rule.needs) };
        let cost = if job.rule.cost == 0 { String::new() } else { format!(" and {} gp", job.rule.cost) };
        self.announce(
            Kind::Party,
            format_args!("{name} starts on {title}{needs}: {}{cost}.", count(job.rule.hours, "hour")),
        );
        let jobs = &mut self.play.party[at].jobs;
        jobs.retain(|other| other.title() != title);
        jobs.push(job);
        if jobs.len() > MAX_JOBS {
            Err(format!("{name} has {MAX_JOBS} jobs already; drop one.").into())
        } else {
            Ok(())
        }
    }

    /// An unfinished job or craft by name; without a name, the last worked on or else the newest.
    pub fn find_job(&self, at: usize, craft: Option<bool>, name: &str) -> Result<usize, String> {
        let character = &self.play.party[at];
        let fits = |job: &Job| !job.is_done() && craft.is_none_or(|craft| craft == job.craft);
        let open: Vec<(usize, String)> =
            character.jobs.iter().enumerate().filter(|(_, job)| fits(job)).map(|(at, job)| (at, job.title())).collect();
        let word = if craft == Some(true) { "craft" } else { "job" };
        let Some(newest) = open.last() else {
            return Err(format!("{} has no {word} under way; `{word}` starts one.", character.name));
        };
        if name.is_empty() {
            let worked =
                character.routine.iter().rev().find_map(|chore| open.iter().find(|(_, title)| *title == chore.about));
            let untouched = character.jobs[newest.0].hours == 0;
            return Ok(worked.filter(|_| !untouched).unwrap_or(newest).0);
        }
        Ok(open[find_by_name(word, name, open.iter().map(|(_, title)| title.as_str()))?].0)
    }

    /// Puts hours into a job or craft, and returns its title.
    pub(super) fn work(&mut self, at: usize, chore: &Chore) -> Done<String> {
        let which = self.find_job(at, Some(chore.activity == Activity::Craft), &chore.about)?;
        let (character, stretch) = (&self.play.party[at], self.customs().downtime.breakthrough.hours);
        let (id, name, job) = (character.id, character.name.clone(), character.jobs[which].clone());
        let title = job.title();
        let unbroken = character.busy > 0 && character.routine.last().is_some_and(|last| last.about == title);
        let streak = if unbroken { character.streak } else { 0 }.saturating_add(chore.hours);
        self.rule(!job.paused, || {
            format!(
                "{title} needs {}, which {name} lacks for now.",
                if job.rule.needs.is_empty() { "its prerequisite" } else { &job.rule.needs }
            )
        })?;
        let hours = job.hours.saturating_add(chore.hours.into()).min(job.rule.hours);
        self.announce(
            Kind::Time,
            format_args!("{name} spends {} on {title}: {hours} of {}.", count(chore.hours, "hour"), job.rule.hours),
        );
        self.play.party[at].streak = streak % stretch;
        self.advance(at, which, chore.hours);
        if let Some(dc) = job.rule.dc.filter(|_| hours < job.rule.hours) {
            (0..streak / stretch)
                .for_each(|_| self.ask(CheckKind::Breakthrough { job: title.clone() }, Some(id), dc.into()));
        }
        Ok(title)
    }

    pub(super) fn break_through(&mut self, who: Option<CharacterId>, title: &str) {
        let at = self.play.position_of(who);
        if let Some((at, which)) = at.and_then(|at| Some((at, self.find_job(at, None, title).ok()?))) {
            self.advance(at, which, self.customs().downtime.breakthrough.gain);
        }
    }

    fn advance(&mut self, at: usize, which: usize, hours: u8) {
        let character = &mut self.play.party[at];
        let job = &mut character.jobs[which];
        job.hours = job.hours.saturating_add(hours.into()).min(job.rule.hours);
        if !job.is_done() {
            return;
        }
        let (job, name) = (job.clone(), character.name.clone());
        if job.rule.cures {
            character.injuries.retain(|injury| *injury != job.about);
        }
        if job.craft {
            self.play.stores.items.push(Item { name: job.title(), ..Item::default() });
        }
        let reward = if job.rule.reward.is_empty() { String::new() } else { format!(" Reward: {}.", job.rule.reward) };
        self.log(Kind::News, |_, line| {
            line.toned_both(Tone::Good, format_args!("{name} finishes {}.", job.title())).both(reward)
        });
    }

    /// Takes work that is finished or dropped out of a character's routine.
    pub fn drop_finished_chores(&mut self, at: usize) {
        let character = &mut self.play.party[at];
        let is_open = |title: &str| character.jobs.iter().any(|job| !job.is_done() && job.title() == title);
        character
            .routine
            .retain(|chore| !matches!(chore.activity, Activity::Job | Activity::Craft) || is_open(&chore.about));
    }
}
