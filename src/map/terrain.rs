//! What a hex is made of.

use serde::{Deserialize, Serialize};

use crate::text::{is_default, same};
use crate::word_enum;

/// The most kinds of terrain in one map.
pub const MAX_TERRAINS: usize = 4000;

word_enum! {
    /// The nine terrains that every rules file prices.
    Ground, "terrain" {
        Plains = "plains", Hills = "hills", Desert = "desert", Broken = "broken", Forest = "forest",
        Jungle = "jungle", Swamp = "swamp", Mountain = "mountain", Water = "water",
    }
}

/// A kind of terrain on one map, under the GM's own name for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    /// Stands for this terrain in the save's rows.
    pub symbol: char,
    pub name: String,
    pub counts_as: Ground,
    /// An import did not know the name, so `counts_as` is a guess that the GM has not confirmed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guessed: bool,
}

impl Terrain {
    /// Its name as it is read out. One that is a symbol's or a tile's, such as `grass_w`, gives way to what it counts as.
    pub fn spoken(&self) -> &str {
        if self.name.contains(|c: char| c == '_' || c.is_ascii_digit()) { self.counts_as.word() } else { &self.name }
    }
}

/// `forest`, or `fir-forest (as forest)`.
impl std::fmt::Display for Terrain {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let is_own = !same(&self.name, self.counts_as.word());
        if is_own { write!(f, "{} (as {})", self.name, self.counts_as) } else { f.write_str(&self.name) }
    }
}

/// A position in a map's list of terrains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TerrainId(pub u16);

impl TerrainId {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A symbol that no terrain has yet: a letter of the name where one is free, so that rows stay readable.
pub(super) fn free_symbol(name: &str, terrains: &[Terrain]) -> char {
    let letters = name.chars().filter(char::is_ascii_alphabetic);
    let own = letters.flat_map(|letter| [letter.to_ascii_lowercase(), letter.to_ascii_uppercase()]);
    let taken: rustc_hash::FxHashSet<char> = terrains.iter().map(|terrain| terrain.symbol).collect();
    let mut symbols = own.chain('a'..='z').chain('A'..='Z').chain('0'..='9').chain('\u{4e00}'..);
    symbols.find(|symbol| !taken.contains(symbol)).unwrap_or('?')
}
