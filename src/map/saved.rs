//! A map as JSON: terrain is a string a row, and details are sparse and in order.

use rustc_hash::FxHashMap;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use super::{Areas, Bounds, Details, FeatureId, Hex, Layout, Map, MapInfo, Route, TerrainId};

const HOLE: char = '.';

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct SavedMap {
    info: MapInfo,
    layout: Layout,
    bounds: Bounds,
    rows: Vec<String>,
    routes: Vec<Route>,
    areas: Areas,
    next_feature: FeatureId,
    hexes: FxHashMap<Hex, Box<Details>>,
}

impl MapInfo {
    /// What each character of a saved row stands for.
    pub fn terrain_by_symbol(&self) -> Result<FxHashMap<char, Option<TerrainId>>, String> {
        let ids = self.terrains.iter().zip(0..=u16::MAX).map(|(terrain, id)| (terrain.symbol, Some(TerrainId(id))));
        let ids: FxHashMap<_, _> = ids.chain([(HOLE, None)]).collect();
        if ids.len() > self.terrains.len() {
            Ok(ids)
        } else {
            Err("two of the map's terrains share a symbol".to_owned())
        }
    }
}

impl TryFrom<SavedMap> for Map {
    type Error = String;

    fn try_from(saved: SavedMap) -> Result<Self, String> {
        let SavedMap { info, layout, bounds, rows, routes, areas, next_feature, hexes } = saved;
        if rows.len() != bounds.rows() {
            return Err(format!("the map has {} rows, but its bounds call for {}", rows.len(), bounds.rows()));
        }
        let ids = info.terrain_by_symbol()?;
        let mut cells = Vec::with_capacity(bounds.cells());
        for (row, number) in rows.iter().zip(bounds.first().row..) {
            if row.chars().count() != bounds.columns() {
                return Err(format!("row {number} has {} hexes, not {}", row.chars().count(), bounds.columns()));
            }
            for symbol in row.chars() {
                cells.push(
                    *ids.get(&symbol)
                        .ok_or_else(|| format!("row {number} has '{symbol}', which is no terrain's symbol"))?,
                );
            }
        }
        let (details, links, landmarks) = Default::default();
        let mut map = Self { info, layout, bounds, cells, details, routes, areas, next_feature, links, landmarks };
        for (&hex, details) in &hexes {
            // A feature may have been added by hand.
            let free = details.features.iter().map(|feature| FeatureId(feature.id.0.saturating_add(1)));
            map.next_feature = free.fold(map.next_feature, Ord::max);
            map.landmarks.note(hex, details);
        }
        map.details = hexes;
        map.relink();
        Ok(map)
    }
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct InOrder<'a>(&'a Map);
        impl Serialize for InOrder<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.detailed())
            }
        }
        let symbol = |cell: &Option<TerrainId>| {
            cell.and_then(|id| self.info.terrains.get(id.index())).map_or(HOLE, |terrain| terrain.symbol)
        };
        let rows: Vec<String> =
            self.cells.chunks(self.bounds.columns()).map(|row| row.iter().map(symbol).collect()).collect();
        let mut saved = serializer.serialize_struct("Map", 8)?;
        saved.serialize_field("info", &self.info)?;
        saved.serialize_field("layout", &self.layout)?;
        saved.serialize_field("bounds", &self.bounds)?;
        saved.serialize_field("rows", &rows)?;
        saved.serialize_field("routes", &self.routes)?;
        saved.serialize_field("areas", &self.areas)?;
        saved.serialize_field("next_feature", &self.next_feature)?;
        saved.serialize_field("hexes", &InOrder(self))?;
        saved.end()
    }
}
