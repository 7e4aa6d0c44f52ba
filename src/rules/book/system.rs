//! A travel system: what a day holds, what a hex costs, and which checks apply.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};

use crate::amount::Amount;
use crate::map::{Danger, Ground, RouteKind, Terrain};
use crate::text::{count, is_default, same};
use crate::word_enum;

/// The most running counts in one system; route search grows with the product of their lengths.
pub const MAX_CYCLES: usize = 2;

word_enum! {
    Unit, "unit" { Hours = "hours", Days = "days", Miles = "miles", Hexes = "hexes" }
}

word_enum! {
    /// What happens when an action costs more than the day has left.
    Overrun, "overrun" { March = "march", Stop = "stop", NextDay = "next-day" }
}

word_enum! {
    NavigationTime, "time" { Step = "step", Day = "day", Never = "never" }
}

word_enum! {
    EncounterTime, "time" { Dawn = "dawn", Step = "step", Never = "never" }
}

impl Unit {
    /// `4 h`, `9 mi`.
    pub fn short(self, amount: Amount) -> String {
        format!("{amount} {}", ["h", "d", "mi", "hex"][self as usize])
    }

    /// `4 hours`, `1 hex`.
    pub fn long(self, amount: Amount) -> String {
        count(amount, ["hour", "day", "mile", "hex"][self as usize])
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct System {
    pub name: String,
    pub unit: Unit,
    pub hex_miles: Amount,
    #[serde(default)]
    pub excursion_resting: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub paces: Vec<Pace>,
    pub day: DayRules,
    #[serde(default)]
    pub travel: TravelRules,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cycles: BTreeMap<String, Vec<Amount>>,
    pub costs: BTreeMap<String, Costs>,
    pub terrain: BTreeMap<String, TerrainRule>,
    #[serde(default)]
    pub navigation: NavigationRules,
    #[serde(default)]
    pub marching: MarchingRules,
    #[serde(default)]
    pub encounters: EncounterRules,
}

impl System {
    /// The row for the GM's own name for a terrain, or else for what it counts as.
    pub fn terrain_rule(&self, terrain: &Terrain) -> &TerrainRule {
        let named = |name: &str| same(name, &terrain.name);
        let has_own_rows = self.terrain.len() > Ground::ALL.len();
        let own = || self.terrain.iter().find(|(name, _)| named(name)).map(|(_, rule)| rule);
        if has_own_rows && !Ground::ALL.iter().any(|ground| named(ground.word())) {
            own().unwrap_or_else(|| self.ground_rule(terrain.counts_as))
        } else {
            self.ground_rule(terrain.counts_as)
        }
    }

    /// Whether two terrains share a row, as a GM's own does not once it has numbers of its own.
    pub fn treats_alike(&self, one: &Terrain, other: &Terrain) -> bool {
        one.counts_as == other.counts_as
            && (one.name == other.name || std::ptr::eq(self.terrain_rule(one), self.terrain_rule(other)))
    }

    /// Checked rules have a row for every ground.
    pub fn ground_rule(&self, ground: Ground) -> &TerrainRule {
        &self.terrain[ground.word()]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct DayRules {
    /// A fixed budget, in the system's unit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub budget: Option<Amount>,
    /// Or the miles a day are the slowest move divided by this.
    #[serde(default, skip_serializing_if = "is_default")]
    pub move_per_mile: Option<Amount>,
    /// How many hours the budget stands for, where the unit is not hours.
    #[serde(default = "working_hours")]
    pub hours: Amount,
    pub overrun: Overrun,
    #[serde(default)]
    pub weather: bool,
}

fn working_hours() -> Amount {
    Amount::whole(8)
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct TravelRules {
    #[serde(skip_serializing_if = "is_default")]
    pub costs_for_miles: Option<Amount>,
    pub whole: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub horse: Option<Amount>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Costs {
    pub road: Cost,
    pub trail: Cost,
    pub trackless: Cost,
    /// Without it, a search costs the same as entering trackless.
    #[serde(default, skip_serializing_if = "is_default")]
    pub search: Option<Cost>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Cost {
    Flat(Amount),
    /// The name of one of the system's cycles.
    Cycle(String),
}

impl<'de> Deserialize<'de> for Cost {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::String(name) if name.starts_with(char::is_alphabetic) => Ok(Self::Cycle(name)),
            amount => Amount::deserialize(amount).map(Self::Flat).map_err(serde::de::Error::custom),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TerrainRule {
    /// The name of a row of the system's costs.
    pub costs: String,
    /// Entering it asks for navigation.
    #[serde(default, skip_serializing_if = "is_default")]
    pub difficult: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub horses: bool,
    /// Not to be entered on foot or horseback, but along a road or trail, where it counts as plains.
    #[serde(default, skip_serializing_if = "is_default")]
    pub closed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dc: Option<u8>,
    /// Faces added to the chance of an encounter.
    #[serde(default, skip_serializing_if = "is_default")]
    pub encounter: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct NavigationRules {
    pub when: NavigationTime,
    pub die: u8,
    pub skill: String,
    pub dc: u8,
    pub sameness: i8,
    pub landmark: i8,
    /// Following one of these needs no check.
    pub guides: Vec<RouteKind>,
    pub trailblazing: bool,
}

/// Off, but with the regional numbers, so that one line in a rules file turns navigation on.
impl Default for NavigationRules {
    fn default() -> Self {
        let guides = vec![RouteKind::Road, RouteKind::Trail, RouteKind::River];
        let (when, skill) = (NavigationTime::Never, "survival".to_owned());
        Self { when, die: 20, skill, dc: 15, sameness: 5, landmark: -5, guides, trailblazing: true }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct MarchingRules {
    pub dc: u8,
}

impl Default for MarchingRules {
    fn default() -> Self {
        Self { dc: 10 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct EncounterRules {
    pub when: EncounterTime,
    /// How many dice are rolled each time.
    pub rolls: u8,
    pub die: u8,
    /// How many of the die's highest faces hit.
    pub chance: BTreeMap<Danger, u8>,
}

impl Default for EncounterRules {
    fn default() -> Self {
        Self { when: EncounterTime::Never, rolls: 1, die: 6, chance: Danger::ALL.iter().copied().zip(0..).collect() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Pace {
    pub name: String,
    pub speed: Amount,
    /// Added to navigation rolls.
    #[serde(default)]
    pub navigation: i8,
    #[serde(default)]
    pub note: String,
}
