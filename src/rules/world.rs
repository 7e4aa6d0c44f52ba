//! What the GM has prepared: maps, rules, tables and settings. Rewinding play leaves it alone.

use std::mem::replace;

use serde::{Deserialize, Serialize};

use super::book::{Customs, RuleBook, System};
use super::table::{self, Table};
use crate::amount::Amount;
use crate::map::{Danger, Ground, Hex, Icon, Map, MapEdit, MapId, Place, Splice};
use crate::text::{same, unknown};
use crate::word_enum;

word_enum! {
    #[derive(Default)]
    DiceSetting, "dice setting" { #[default] Program = "program", Real = "real" }
}

word_enum! {
    #[derive(Default)]
    Resting, "way of resting" { #[default] ByRules = "rules", Excursion = "excursion", Ordinary = "ordinary" }
}

word_enum! {
    #[derive(Default)]
    ExhaustionScale, "exhaustion scale" { #[default] Current = "2024", Old = "2014" }
}

word_enum! {
    #[derive(Default)]
    InjurySetting, "injury setting" { #[default] Always = "always", LowLevels = "low-levels", Never = "never" }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// Who rolls for weather and encounters.
    pub dice: DiceSetting,
    /// How many hexes away terrain is seen.
    pub sight: u8,
    pub resting: Resting,
    pub exhaustion: ExhaustionScale,
    /// When an injury is offered in place of death.
    pub injuries: InjurySetting,
}

impl Default for Settings {
    fn default() -> Self {
        let (dice, resting, exhaustion, injuries) = Default::default();
        Self { dice, sight: 1, resting, exhaustion, injuries }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Reminder {
    pub day: u32,
    pub text: String,
}

/// A map and the rules that it is travelled by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub rules: System,
    pub map: Map,
}

impl Region {
    pub fn hex_miles(&self) -> Amount {
        self.map.info.hex_miles.unwrap_or(self.rules.hex_miles)
    }

    /// The settlement nearest the middle, of ordinary danger if there is one, or else the open hex nearest it.
    pub fn natural_start(&self) -> Option<Hex> {
        let map = &self.map;
        let from_middle = |&hex: &Hex| map.layout().distance(hex, map.bounds().middle());
        let is_open = |&hex: &Hex| map.terrain(hex).is_some_and(|terrain| !self.rules.terrain_rule(terrain).closed);
        let settled = map
            .detailed()
            .into_iter()
            .filter(|(_, details)| details.features.iter().any(|f| f.icon == Icon::Settlement));
        let settlement = settled
            .map(|(hex, _)| hex)
            .filter(is_open)
            .min_by_key(|hex| (map.danger(*hex) != Danger::Wilderness, from_middle(hex)));
        settlement
            .or_else(|| map.hexes().filter(is_open).min_by_key(from_middle))
            .or_else(|| map.hexes().min_by_key(from_middle))
    }

    pub fn ground(&self, hex: Hex) -> Option<Ground> {
        self.map.terrain(hex).map(|terrain| terrain.counts_as)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct World {
    pub settings: Settings,
    pub reminders: Vec<Reminder>,
    /// Never empty.
    pub regions: Vec<Region>,
    pub customs: Customs,
    pub tables: Vec<Table>,
}

/// Sets one part of the world to a value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum WorldEdit {
    Map(MapId, MapEdit),
    Rules(MapId, Box<System>),
    Regions(Splice<Region>),
    Customs(Box<Customs>),
    Tables(Splice<Table>),
    Reminders(Splice<Reminder>),
    Settings(Settings),
}

impl World {
    /// A world of these maps under one set of rules, with the built-in encounter tables.
    pub fn new(maps: Vec<Map>, book: RuleBook) -> Self {
        let regions = maps.into_iter().map(|map| Region { rules: book.system.clone(), map }).collect();
        Self {
            settings: Settings::default(),
            reminders: Vec::new(),
            regions,
            customs: book.customs,
            tables: table::built_in(),
        }
    }

    /// An id that a damaged record left dangling gives the first map.
    pub fn region(&self, id: MapId) -> &Region {
        self.regions.get(usize::from(id.0)).unwrap_or(&self.regions[0])
    }

    pub fn map(&self, id: MapId) -> &Map {
        &self.region(id).map
    }

    pub fn maps(&self) -> impl Iterator<Item = (MapId, &Map)> {
        self.regions.iter().zip(0..=u16::MAX).map(|(region, id)| (MapId(id), &region.map))
    }

    pub fn find_map(&self, name: &str) -> Result<MapId, String> {
        let found = self.maps().find(|(_, map)| same(&map.info.name, name));
        found.map(|(id, _)| id).ok_or_else(|| unknown("map", name, self.maps().map(|(_, map)| &map.info.name)))
    }

    /// Reads `0304` or `vale/0304`, whether or not the map has that hex.
    pub fn parse_place(&self, name: &str, here: MapId) -> Result<Place, String> {
        match name.rsplit_once('/') {
            Some((map, hex)) => Ok(Place { map: self.find_map(map)?, hex: hex.parse()? }),
            None => Ok(Place { map: here, hex: name.parse()? }),
        }
    }

    /// Reads the name of a hex that exists.
    pub fn find_place(&self, name: &str, here: MapId) -> Result<Place, String> {
        let place = self.parse_place(name, here)?;
        let map = self.map(place.map);
        if map.contains(place.hex) {
            return Ok(place);
        }
        if map.bounds().index(place.hex).is_some() {
            return Err(format!(
                "There is no hex {} on {}: it is a hole, which `paint` can fill.",
                place.hex, map.info.title
            ));
        }
        let (first, last) = (map.bounds().first(), map.bounds().last());
        Err(format!("There is no hex {} on {}, which runs from {first} to {last}.", place.hex, map.info.title))
    }

    /// `0304`, or `vale/0304` when it is not on the map `here`.
    pub fn name_of(&self, place: Place, here: MapId) -> String {
        if place.map == here {
            place.hex.to_string()
        } else {
            format!("{}/{}", self.map(place.map).info.name, place.hex)
        }
    }

    /// The hex that opens into a map.
    pub fn parent_of(&self, inner: MapId) -> Option<Place> {
        let name = &self.map(inner).info.name;
        self.maps().find_map(|(id, map)| {
            let opening = map
                .detailed()
                .into_iter()
                .find(|(_, details)| details.opens.as_ref().is_some_and(|opens| same(opens, name)));
            opening.map(|(hex, _)| Place { map: id, hex })
        })
    }

    /// Makes the edit, and returns the one that takes it back.
    pub fn apply(&mut self, edit: WorldEdit) -> WorldEdit {
        let last = self.regions.len() - 1;
        let at = |id: MapId| usize::from(id.0).min(last);
        match edit {
            WorldEdit::Map(id, edit) => WorldEdit::Map(id, self.regions[at(id)].map.apply(edit)),
            WorldEdit::Rules(id, rules) => {
                WorldEdit::Rules(id, Box::new(replace(&mut self.regions[at(id)].rules, *rules)))
            }
            WorldEdit::Regions(splice) => WorldEdit::Regions(splice.apply(&mut self.regions)),
            WorldEdit::Customs(customs) => WorldEdit::Customs(Box::new(replace(&mut self.customs, *customs))),
            WorldEdit::Tables(splice) => WorldEdit::Tables(splice.apply(&mut self.tables)),
            WorldEdit::Reminders(splice) => WorldEdit::Reminders(splice.apply(&mut self.reminders)),
            WorldEdit::Settings(settings) => WorldEdit::Settings(replace(&mut self.settings, settings)),
        }
    }

    /// What play relies on, for a world that was read from a file.
    pub fn check(&self) -> Result<(), String> {
        if self.regions.is_empty() {
            return Err("world.regions: there is no map".to_owned());
        }
        for (at, region) in self.regions.iter().enumerate() {
            check_rules(&region.rules).map_err(|cause| format!("world.regions[{at}].{cause}"))?;
        }
        check_customs(&self.customs).map_err(|cause| format!("world.{cause}"))
    }
}

impl WorldEdit {
    /// Whether an edit that was read from a file would leave a world that play can rely on.
    pub fn check(&self) -> Result<(), String> {
        match self {
            Self::Rules(_, rules) => check_rules(rules),
            Self::Customs(customs) => check_customs(customs),
            Self::Map(_, MapEdit::Info(info)) => info.terrain_by_symbol().map(drop),
            Self::Regions(splice) if splice.at == 0 => Err("the first map cannot be replaced".to_owned()),
            Self::Regions(splice) => splice.insert.iter().try_for_each(|region| check_rules(&region.rules)),
            _ => Ok(()),
        }
    }
}

fn check_rules(rules: &System) -> Result<(), String> {
    rules.check().map_err(|mistake| format!("rules.{}: {}", mistake.path, mistake.cause))
}

fn check_customs(customs: &Customs) -> Result<(), String> {
    customs.check().map_err(|mistake| format!("customs.{}: {}", mistake.path, mistake.cause))
}
