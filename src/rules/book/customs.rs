//! The rules that hold on every map of a campaign. `assets/rules/customs.toml` explains each number.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::amount::Amount;
use crate::map::Ground;
use crate::rules::calendar::Calendar;
use crate::rules::formula::Formula;
use crate::rules::weather::Weather;
use crate::text::is_default;
use crate::word_enum;

word_enum! {
    /// Where a vehicle can go.
    Medium, "medium" { Water = "water", River = "river", Rail = "rail", Anywhere = "anywhere" }
}

word_enum! {
    /// The d20 rolls that the program makes.
    Test, "roll" { Marching = "marching", Navigation = "navigation", Downtime = "downtime" }
}

/// Plain tables of a rules file, which all refuse a misspelt key.
macro_rules! sections {
    ($($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty),+ $(,)? })+) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "kebab-case", deny_unknown_fields)]
        pub struct $name { $($(#[$field_meta])* pub $field: $type),+ }
    )+};
}

sections! {
    Customs {
        calendar: Calendar,
        weather: BTreeMap<String, Vec<Weather>>,
        exposure: Exposure,
        vehicles: BTreeMap<String, Vehicle>,
        characters: CharacterRules,
        exhaustion: ExhaustionRules,
        downtime: DowntimeRules,
        rest: RestRules,
        jobs: Vec<JobRule>,
        injuries: Vec<Injury>,
    }
    Exposure { damage: Formula, cold: Vec<Ground>, wind: Vec<Ground> }
    Vehicle { miles: Amount, goes: Medium }
    CharacterRules { r#move: u16, bonuses: Vec<String>, low_level: u8 }
    ExhaustionRules { death: u8, penalty: u8, speed: u8, scale_2014: Scale2014 }
    Scale2014 { checks: u8, half_speed: u8, saves: u8, half_hp: u8, no_speed: u8 }
    DowntimeRules {
        unused_from: u8,
        most: u8,
        travelling: u8,
        skill: String,
        forage: ForageRules,
        herb: HerbRules,
        potion: PotionRules,
        relax: RelaxRules,
        breakthrough: BreakthroughRules,
    }
    ForageRules { hours: u8, hasty_hours: u8, dc: u8, per_ration: u8 }
    HerbRules { name: String, hours: u8, dc: u8, terrain: Vec<Ground> }
    PotionRules { name: String, hours: u8, dc: u8, heals: Formula }
    RelaxRules { hours: u8 }
    BreakthroughRules { hours: u8, gain: u8, ability: String }
    RestRules {
        hours: u8,
        watch: u8,
        wait: u8,
        longest_day: u8,
        interruption: u8,
        good_nights: u8,
        offering: u32,
        knocked_out: Formula,
        symbol: SymbolRules,
    }
    SymbolRules { name: String, charges: u8 }
    JobRule {
        name: String,
        hours: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        needs: String,
        /// The breakthrough DC; without one there are no breakthroughs.
        #[serde(default, skip_serializing_if = "is_default")]
        dc: Option<u8>,
        /// Gold for materials, paid at the start.
        #[serde(default, skip_serializing_if = "is_default")]
        cost: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        reward: String,
        /// Finishing it ends an injury.
        #[serde(default, skip_serializing_if = "is_default")]
        cures: bool,
    }
    Injury {
        name: String,
        effect: String,
        #[serde(default, skip_serializing_if = "is_default")]
        hinders: Vec<Test>,
        /// Feet of speed lost.
        #[serde(default, skip_serializing_if = "is_default")]
        speed: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        extra_damage: Option<Formula>,
    }
}

impl Customs {
    /// Every ability and skill that a character can have a bonus for.
    pub fn skills(&self) -> impl Iterator<Item = &str> + Clone {
        ["con", "con-save", "survival"].into_iter().chain(self.characters.bonuses.iter().map(String::as_str))
    }
}
