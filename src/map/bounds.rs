//! The rectangle of columns and rows that a map covers.

use serde::{Deserialize, Serialize};

use super::{Hex, MAX_COORDINATE};

/// The most columns times rows in one map.
pub const MAX_CELLS: usize = 1_000_000;

/// A rectangle of hexes, corners included, that is never empty and never past [`MAX_CELLS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "[Hex; 2]", into = "[Hex; 2]")]
pub struct Bounds {
    first: Hex,
    last: Hex,
}

impl Bounds {
    /// The smallest rectangle that holds all the hexes.
    pub fn around(hexes: impl IntoIterator<Item = Hex>) -> Result<Self, String> {
        let mut hexes = hexes.into_iter();
        let start = hexes.next().ok_or("The map has no hexes.")?;
        let (first, last) = hexes.fold((start, start), |(first, last), hex| {
            (
                Hex::new(first.col.min(hex.col), first.row.min(hex.row)),
                Hex::new(last.col.max(hex.col), last.row.max(hex.row)),
            )
        });
        if !first.is_nameable() || !last.is_nameable() {
            return Err(format!("Columns and rows must be within {} of zero.", MAX_COORDINATE));
        }
        let bounds = Self { first, last };
        if bounds.cells() > MAX_CELLS {
            let (columns, rows) = (bounds.columns(), bounds.rows());
            return Err(format!(
                "The map would span {columns} x {rows} hexes ({first} to {last}); the limit is {MAX_CELLS} in all."
            ));
        }
        Ok(bounds)
    }

    pub const fn first(self) -> Hex {
        self.first
    }

    pub const fn last(self) -> Hex {
        self.last
    }

    pub const fn columns(self) -> usize {
        (self.last.col - self.first.col + 1) as usize
    }

    pub const fn rows(self) -> usize {
        (self.last.row - self.first.row + 1) as usize
    }

    pub const fn cells(self) -> usize {
        self.columns() * self.rows()
    }

    pub const fn middle(self) -> Hex {
        Hex::new((self.first.col + self.last.col).div_euclid(2), (self.first.row + self.last.row).div_euclid(2))
    }

    /// The hex's position in a row-by-row array over these bounds.
    pub fn index(self, hex: Hex) -> Option<usize> {
        let col = hex.col.wrapping_sub(self.first.col) as u32 as usize;
        let row = hex.row.wrapping_sub(self.first.row) as u32 as usize;
        (col < self.columns() && row < self.rows()).then(|| row * self.columns() + col)
    }

    /// The inverse of [`Self::index`].
    pub const fn hex(self, index: usize) -> Hex {
        Hex::new(self.first.col + (index % self.columns()) as i32, self.first.row + (index / self.columns()) as i32)
    }

    /// Every cell, column by column, which is the order of the hexes' names.
    pub fn hexes(self) -> impl Iterator<Item = Hex> {
        (self.first.col..=self.last.col)
            .flat_map(move |col| (self.first.row..=self.last.row).map(move |row| Hex::new(col, row)))
    }
}

impl TryFrom<[Hex; 2]> for Bounds {
    type Error = String;
    fn try_from(corners: [Hex; 2]) -> Result<Self, String> {
        Self::around(corners)
    }
}

impl From<Bounds> for [Hex; 2] {
    fn from(bounds: Bounds) -> Self {
        [bounds.first, bounds.last]
    }
}
