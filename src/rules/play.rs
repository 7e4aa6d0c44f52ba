//! Where play stands: the party, the clock, the dice and the waiting checks. Rewinding restores all of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::calendar::Shift;
use super::character::{Character, CharacterId};
use super::check::Check;
use super::dice::Dice;
use super::encounters::Encounter;
use super::journey::Journey;
use super::price::Carry;
use super::stores::Stores;
use crate::amount::Amount;
use crate::map::{FeatureId, Hex, Place};
use crate::text::is_default;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Play {
    /// Days played, from 1.
    pub day: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub calendar: Shift,
    /// 0 until the GM first marks a session.
    #[serde(default, skip_serializing_if = "is_default")]
    pub session: u32,
    /// Where the party really is.
    pub place: Place,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lost: Option<Lost>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mode: Mode,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pace: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub carry: Carry,
    pub today: Today,
    pub party: Vec<Character>,
    /// The chosen leader, who may be away.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leader: Option<CharacterId>,
    pub next_character: CharacterId,
    pub stores: Stores,
    pub pending: Vec<Check>,
    /// Open encounters, oldest first. They are shared, as a GM may leave thousands open and every command copies `Play`.
    pub encounters: Arc<Vec<Arc<Encounter>>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub journey: Option<Journey>,
    /// Where last night was spent, if in one place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_camp: Option<Place>,
    /// Where the party last stood on each of the other maps.
    #[serde(default, skip_serializing_if = "is_default")]
    pub left_at: Vec<Place>,
    pub dice: Dice,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    #[default]
    Foot,
    Horse,
    Vehicle(String),
}

impl Mode {
    pub fn word(&self) -> &str {
        match self {
            Self::Foot => "foot",
            Self::Horse => "horse",
            Self::Vehicle(name) => name,
        }
    }

    /// `on foot`, `by ship`.
    pub fn phrase(&self) -> String {
        match self {
            Self::Foot => "on foot".to_owned(),
            Self::Horse => "on horseback".to_owned(),
            Self::Vehicle(name) => format!("by {name}"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Lost {
    /// Where the players' map still shows them.
    pub last_known: Hex,
    /// What goes onto their map when they are found: each hex entered, in order, and each hex searched.
    pub walked: Vec<Hex>,
    pub searched: Vec<Hex>,
    /// Features that the GM has revealed since, which are no help in finding the way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub told: Vec<FeatureId>,
}

/// Everything that dawn resets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Today {
    pub spent: Amount,
    /// The part of `spent` that was passed aboard or asleep, and so tires nobody.
    #[serde(skip_serializing_if = "is_default")]
    pub idle: Amount,
    /// An action of whole days ended today, leaving nothing even of a budget of zero.
    #[serde(skip_serializing_if = "is_default")]
    pub used_up: bool,
    /// Where the day began, then each hex entered.
    pub path: Vec<Hex>,
    #[serde(skip_serializing_if = "is_default")]
    pub weather: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub encounter_die: Option<u8>,
    /// The most faces that have hit anywhere the party has been today.
    #[serde(skip_serializing_if = "is_default")]
    pub risk: u8,
    /// The day's die has hit.
    #[serde(skip_serializing_if = "is_default")]
    pub hit: bool,
    /// Faces off today's encounter chance, and off tomorrow's.
    #[serde(skip_serializing_if = "is_default")]
    pub guarded: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub guarding: u8,
    /// The one navigation check of a system that asks daily has been made.
    #[serde(skip_serializing_if = "is_default")]
    pub navigated: bool,
    /// Rations' worth of food that keeps only until tonight.
    #[serde(skip_serializing_if = "is_default")]
    pub foraged: u32,
    /// Hours that last night's interruptions took from today.
    #[serde(skip_serializing_if = "is_default")]
    pub late: u8,
    /// Interruptions of the coming night.
    #[serde(skip_serializing_if = "is_default")]
    pub interruptions: u8,
    /// Last night's weather may have done damage, and the GM has not yet decided.
    #[serde(skip_serializing_if = "is_default")]
    pub exposed: bool,
}

impl Play {
    /// Day 1, before dawn has been rolled.
    pub fn new(place: Place, seed: u64) -> Self {
        Self {
            day: 1,
            calendar: Shift::default(),
            session: 0,
            place,
            lost: None,
            mode: Mode::Foot,
            pace: None,
            carry: Carry::default(),
            today: Today { path: vec![place.hex], ..Today::default() },
            party: Vec::new(),
            leader: None,
            next_character: CharacterId(1),
            stores: Stores::default(),
            pending: Vec::new(),
            encounters: Arc::default(),
            journey: None,
            last_camp: None,
            left_at: Vec::new(),
            dice: Dice::seeded(seed),
        }
    }

    /// Those who travel and eat: neither away nor dead.
    pub fn present(&self) -> impl Iterator<Item = &Character> {
        self.party.iter().filter(|character| character.is_present())
    }

    /// The chosen leader or, while they cannot lead, the next in party order who can.
    pub fn acting_leader(&self) -> Option<&Character> {
        let chosen = self.position_of(self.leader).unwrap_or(0);
        self.party[chosen..].iter().chain(&self.party[..chosen]).find(|character| character.can_act())
    }

    /// A character's position in the party.
    pub fn position_of(&self, who: Option<CharacterId>) -> Option<usize> {
        self.party.iter().position(|character| Some(character.id) == who)
    }

    pub fn character(&self, id: CharacterId) -> Option<&Character> {
        self.party.iter().find(|character| character.id == id)
    }

    /// Where the players' map shows the party.
    pub fn believed_place(&self) -> Place {
        self.place.beside(self.lost.as_ref().map_or(self.place.hex, |lost| lost.last_known))
    }
}
