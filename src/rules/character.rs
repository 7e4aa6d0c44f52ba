//! A member of the party.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::downtime::Chore;
use super::jobs::Job;
use crate::amount::Amount;
use crate::text::is_default;
use crate::word_enum;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CharacterId(pub u32);

word_enum! {
    /// Where a character's supper comes from.
    #[derive(Default)]
    Meal, "meal" { #[default] Rations = "rations", Own = "own", Nothing = "nothing" }
}

word_enum! {
    Rest, "rest" { Night = "night's rest", Good = "good rest" }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct HitDice {
    pub count: u8,
    pub faces: u8,
}

impl FromStr for HitDice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers =
            text.split_once(['d', 'D']).and_then(|(count, faces)| Some((count.parse().ok()?, faces.parse().ok()?)));
        match numbers {
            Some((count @ 1.., faces @ 2..)) => Ok(Self { count, faces }),
            _ => Err(format!("'{text}' is not a number of hit dice, such as 3d8")),
        }
    }
}

impl fmt::Display for HitDice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.faces)
    }
}

/// Every field but the first two is left out of a save while it has its default.
macro_rules! sparse_character {
    ($($(#[$meta:meta])* $field:ident: $type:ty),+ $(,)?) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields)]
        pub struct Character {
            pub id: CharacterId,
            pub name: String,
            $($(#[$meta])* #[serde(default, skip_serializing_if = "is_default")] pub $field: $type),+
        }
    };
}

sparse_character! {
    level: Option<u8>,
    con: i8,
    /// Without it, `con`.
    con_save: Option<i8>,
    survival: i8,
    /// Other abilities and skills, by name.
    bonuses: BTreeMap<String, i8>,
    /// Exploration move, in feet a turn.
    r#move: Option<u16>,
    hp: Option<u16>,
    max_hp: Option<u16>,
    /// How far the maximum is lowered until a good rest.
    drained: u16,
    hit_dice: Option<HitDice>,
    spent_dice: u8,
    exhaustion: u8,
    injuries: Vec<String>,
    away: bool,
    dead: bool,
    /// Hours until they wake from being knocked out.
    unconscious: Amount,
    /// Days in a row without food.
    hungry: u32,
    eats: Meal,
    /// Hours on watch each night.
    watch: u8,
    /// Nights' rests in a row in one hex, toward a good rest.
    nights: u8,
    /// When their last rest ended, in hours from today's dawn.
    last_rest: i32,
    /// The rest just finished; hit dice can be spent until time passes.
    rested: Option<Rest>,
    /// Tonight's rest will be a good one, by a Symbol of God.
    blessed: bool,
    /// Hours of downtime taken today.
    busy: u8,
    /// Hours of unbroken work on the first of `jobs` that is being worked.
    streak: u8,
    /// The downtime of the last day that had any.
    routine: Vec<Chore>,
    jobs: Vec<Job>,
}

impl Character {
    pub fn is_present(&self) -> bool {
        !self.away && !self.dead
    }

    pub fn can_act(&self) -> bool {
        self.is_present() && self.unconscious == Amount::ZERO
    }

    /// The bonus for an ability or a skill; 0 if it was never given.
    pub fn bonus(&self, name: &str) -> i8 {
        match name {
            "con" => self.con,
            "con-save" => self.con_save.unwrap_or(self.con),
            "survival" => self.survival,
            other => self.bonuses.get(other).copied().unwrap_or(0),
        }
    }

    pub fn dice_left(&self) -> Option<u8> {
        self.hit_dice.map(|dice| dice.count.saturating_sub(self.spent_dice))
    }
}
