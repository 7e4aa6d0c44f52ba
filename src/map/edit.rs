//! Changes to a map as values, so that history can keep and reverse them.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::replace;

use serde::{Deserialize, Serialize};

use super::{Area, Bounds, Details, FeatureId, Hex, Map, MapInfo, Route, TerrainId};

/// Replaces a run of a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Splice<T> {
    pub at: usize,
    pub remove: usize,
    pub insert: Vec<T>,
}

impl<T: Clone + PartialEq> Splice<T> {
    /// The one splice that turns `old` into `new`, or None if they are equal.
    pub fn between(old: &[T], new: &[T]) -> Option<Self> {
        let at = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let tail = old[at..].iter().rev().zip(new[at..].iter().rev()).take_while(|(a, b)| a == b).count();
        let splice = Self { at, remove: old.len() - at - tail, insert: new[at..new.len() - tail].to_vec() };
        (splice.remove > 0 || !splice.insert.is_empty()).then_some(splice)
    }

    /// Returns the splice that takes this one back.
    pub fn apply(self, list: &mut Vec<T>) -> Self {
        let at = self.at.min(list.len());
        let end = at.saturating_add(self.remove).min(list.len());
        Self { at, remove: self.insert.len(), insert: list.splice(at..end, self.insert).collect() }
    }
}

/// Sets one part of a map to a value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum MapEdit {
    Info(Box<MapInfo>),
    Bounds(Bounds),
    Terrain(Vec<(Option<TerrainId>, Vec<Hex>)>),
    Details(Hex, Box<Details>),
    Routes(Splice<Route>),
    Areas(Splice<Area>),
    NextFeature(FeatureId),
}

impl Map {
    /// Makes the edit, and returns the one that takes it back.
    pub fn apply(&mut self, edit: MapEdit) -> MapEdit {
        match edit {
            MapEdit::Info(info) => MapEdit::Info(Box::new(replace(&mut self.info, *info))),
            MapEdit::Bounds(bounds) => {
                let before = self.bounds;
                self.set_bounds(bounds);
                MapEdit::Bounds(before)
            }
            MapEdit::Terrain(strokes) => {
                let before = self.strokes_for(strokes.iter().flat_map(|(_, hexes)| hexes.iter().copied()));
                for (terrain, hexes) in strokes {
                    hexes.into_iter().for_each(|hex| self.set_terrain(hex, terrain));
                }
                before
            }
            MapEdit::Details(hex, details) => MapEdit::Details(hex, self.put_details(hex, details)),
            MapEdit::Routes(splice) => {
                let before = splice.apply(&mut self.routes);
                self.relink();
                MapEdit::Routes(before)
            }
            MapEdit::Areas(splice) => MapEdit::Areas(splice.apply(&mut self.areas)),
            MapEdit::NextFeature(id) => MapEdit::NextFeature(replace(&mut self.next_feature, id)),
        }
    }

    /// The edits that turn this map into `new`, a changed clone of it. For bulk changes: it reads both maps whole.
    pub fn edits_to(&self, new: &Self) -> Vec<MapEdit> {
        let mut edits = Vec::new();
        if self.info != new.info {
            edits.push(MapEdit::Info(Box::new(new.info.clone())));
        }
        // Hexes are cleared before the bounds drop them, so that the reverse edits bring them back.
        let dropped: Vec<Hex> = self.hexes().filter(|&hex| new.bounds.index(hex).is_none()).collect();
        if !dropped.is_empty() {
            edits.push(MapEdit::Terrain(vec![(None, dropped)]));
        }
        if self.bounds != new.bounds {
            edits.push(MapEdit::Bounds(new.bounds));
        }
        let mut repainted = new.bounds.hexes().filter(|&hex| self.terrain_id(hex) != new.terrain_id(hex)).peekable();
        if repainted.peek().is_some() {
            edits.push(new.strokes_for(repainted));
        }
        let detailed = self.details.keys().chain(new.details.keys()).copied();
        let rewritten: BTreeSet<Hex> = detailed.filter(|&hex| self.details(hex) != new.details(hex)).collect();
        edits.extend(rewritten.into_iter().map(|hex| MapEdit::Details(hex, Box::new(new.details(hex).clone()))));
        edits.extend(Splice::between(&self.routes, &new.routes).map(MapEdit::Routes));
        edits.extend(Splice::between(&self.areas, &new.areas).map(MapEdit::Areas));
        if self.next_feature != new.next_feature {
            edits.push(MapEdit::NextFeature(new.next_feature));
        }
        edits
    }

    /// The edit that paints these hexes as they are now.
    fn strokes_for(&self, hexes: impl Iterator<Item = Hex>) -> MapEdit {
        let mut strokes = BTreeMap::<_, Vec<Hex>>::new();
        hexes.for_each(|hex| strokes.entry(self.terrain_id(hex)).or_default().push(hex));
        MapEdit::Terrain(strokes.into_iter().collect())
    }
}
