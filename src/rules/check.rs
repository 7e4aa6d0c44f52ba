//! Checks that wait for an answer, and what bears on their rolls.

use serde::{Deserialize, Serialize};

use super::book::Test;
use super::character::{Character, CharacterId};
use super::world::{DiceSetting, ExhaustionScale};
use super::{Done, Turn, Voice};
use crate::map::Hex;
use crate::text::{is_default, list};
use crate::word_enum;

word_enum! {
    #[derive(Default)]
    Edge, "edge" { Advantage = "advantage", Disadvantage = "disadvantage", #[default] None = "none" }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum CheckKind {
    /// Rolled by whoever leads when it is answered.
    Navigation {
        to: Hex,
        /// The GM overruled a refusal of the step.
        #[serde(default, skip_serializing_if = "is_default")]
        forced: bool,
    },
    Marching,
    Forage {
        hasty: bool,
    },
    Herb,
    Potion,
    Breakthrough {
        job: String,
    },
    /// Dawn's dice, when the GM rolls real ones.
    Weather,
    Encounter,
}

impl CheckKind {
    pub const fn word(&self) -> &'static str {
        match self {
            Self::Navigation { .. } => "navigation",
            Self::Marching => "marching",
            Self::Forage { .. } => "forage",
            Self::Herb => "herb",
            Self::Potion => "potion",
            Self::Breakthrough { .. } => "breakthrough",
            Self::Weather => "weather",
            Self::Encounter => "encounter",
        }
    }

    /// None for a die that is read on a table, and is neither passed nor failed.
    pub const fn test(&self) -> Option<Test> {
        match self {
            Self::Navigation { .. } => Some(Test::Navigation),
            Self::Marching => Some(Test::Marching),
            Self::Weather | Self::Encounter => None,
            _ => Some(Test::Downtime),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub kind: CheckKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub who: Option<CharacterId>,
    pub dc: i32,
    /// The GM's choice, in place of what weather and the like would give.
    #[serde(default, skip_serializing_if = "is_default")]
    pub edge: Option<Edge>,
    /// The GM's choice of skill or ability.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skill: Option<String>,
}

/// How a check would be rolled now. It is worked out afresh, so waiting checks follow weather and corrections.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds<'a> {
    /// None is "the party", or the GM.
    pub roller: Option<&'a Character>,
    pub die: u8,
    /// Empty for a bare die.
    pub skill: &'a str,
    pub bonus: i32,
    pub edge: Edge,
}

impl Odds<'_> {
    pub fn who(&self) -> &str {
        self.roller.map_or("the party", |character| &character.name)
    }
}

impl Turn<'_> {
    pub(super) fn ask(&mut self, kind: CheckKind, who: Option<CharacterId>, dc: i32) {
        self.play.pending.push(Check { kind, who, dc, edge: None, skill: None });
    }

    pub(super) fn is_waiting(&self, kind: &CheckKind) -> bool {
        self.play.pending.iter().any(|check| check.kind == *kind)
    }

    pub(super) fn asks_for_real_dice(&self) -> bool {
        self.world.settings.dice == DiceSetting::Real && self.voice == Voice::Full
    }

    /// Time does not pass while a check waits. Forcing past one abandons the step that waited.
    pub fn require_no_checks(&mut self) -> Done {
        let Some(first) = self.play.pending.first() else { return Ok(()) };
        let alike = self.play.pending.iter().filter(|check| check.kind.word() == first.kind.word());
        let waiting = match first.kind.test() {
            Some(_) => {
                let names = list(alike.map(|check| self.odds(check).who().to_owned()), "and");
                format!(
                    "A {} check (DC {}) is waiting for {names}: `roll`, `pass`, `fail` or `skip`.",
                    first.kind.word(),
                    first.dc
                )
            }
            None => format!("The {} die is waiting: `roll`, or `roll` and the number it shows.", first.kind.word()),
        };
        self.rule(false, || waiting)?;
        self.call_off_step();
        Ok(())
    }

    /// Drops the navigation check that a step waits on, and returns whether there was one.
    pub(super) fn call_off_step(&mut self) -> bool {
        self.play.pending.extract_if(.., |check| matches!(check.kind, CheckKind::Navigation { .. })).count() > 0
    }

    pub fn odds<'s>(&'s self, check: &'s Check) -> Odds<'s> {
        let bare = |roller, die| Odds { roller, die, skill: "", bonus: 0, edge: check.edge.unwrap_or_default() };
        let (navigation, downtime) = (&self.system().navigation, &self.customs().downtime);
        let named = check.who.and_then(|id| self.play.character(id));
        let (roller, skill, situation): (_, &str, _) = match &check.kind {
            CheckKind::Weather => return bare(None, self.weather_die().unwrap_or(6)),
            CheckKind::Encounter => return bare(None, self.system().encounters.die),
            CheckKind::Navigation { .. } if navigation.die != 20 => {
                return bare(self.play.acting_leader(), navigation.die);
            }
            CheckKind::Navigation { .. } => {
                (self.play.acting_leader(), &navigation.skill, self.weather().map(|sky| sky.navigation))
            }
            CheckKind::Marching => (named, "con-save", self.weather().map(|sky| sky.march)),
            CheckKind::Forage { hasty } => (named, &downtime.skill, hasty.then_some(Edge::Disadvantage)),
            CheckKind::Herb | CheckKind::Potion => (named, &downtime.skill, None),
            CheckKind::Breakthrough { job } => {
                let job = named.and_then(|character| character.jobs.iter().find(|own| own.title() == *job));
                (named, job.and_then(|job| job.ability.as_ref()).unwrap_or(&downtime.breakthrough.ability), None)
            }
        };
        let skill = check.skill.as_deref().unwrap_or(skill);
        let test = check.kind.test().unwrap_or(Test::Downtime);
        let pace = self.pace().filter(|_| test == Test::Navigation).map_or(0, |pace| pace.navigation);
        let own = roller.map_or(0, |character| i32::from(character.bonus(skill)) - self.exhaustion_penalty(character));
        let hindered =
            situation == Some(Edge::Disadvantage) || roller.is_some_and(|character| self.is_hindered(character, test));
        let edge = match (situation == Some(Edge::Advantage), hindered) {
            (true, false) => Edge::Advantage,
            (false, true) => Edge::Disadvantage,
            _ => Edge::None,
        };
        Odds { roller, die: 20, skill, bonus: own + i32::from(pace), edge: check.edge.unwrap_or(edge) }
    }

    fn exhaustion_penalty(&self, character: &Character) -> i32 {
        match self.world.settings.exhaustion {
            ExhaustionScale::Current => i32::from(character.exhaustion) * i32::from(self.customs().exhaustion.penalty),
            ExhaustionScale::Old => 0,
        }
    }

    fn is_hindered(&self, character: &Character, test: Test) -> bool {
        let scale = &self.customs().exhaustion.scale_2014;
        let from_level = if test == Test::Marching { scale.saves } else { scale.checks };
        let tired = self.world.settings.exhaustion == ExhaustionScale::Old && character.exhaustion >= from_level;
        tired || self.injuries_of(character).any(|injury| injury.hinders.contains(&test))
    }
}
