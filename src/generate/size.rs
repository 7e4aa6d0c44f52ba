//! How big a map to make.

use std::fmt;
use std::str::FromStr;

use crate::map::{MAX_CELLS, MAX_COORDINATE};
use crate::text;

/// Columns and rows, written `30x20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub columns: u16,
    pub rows: u16,
}

impl Size {
    pub(super) fn check(self) -> Result<(), String> {
        let sides = [self.columns, self.rows].map(usize::from);
        if sides.contains(&0) {
            Err(format!("A map of {self} has no hexes. The smallest is 1x1."))
        } else if sides.iter().any(|&side| side > MAX_COORDINATE as usize) || sides[0] * sides[1] > MAX_CELLS {
            Err(too_big(&self.to_string()))
        } else {
            Ok(())
        }
    }
}

fn too_big(size: &str) -> String {
    format!("A map of {size} is too big. The limit is {MAX_CELLS} hexes in all, and {MAX_COORDINATE} on a side.")
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(size: &str) -> Result<Self, String> {
        let quoted = text::shortened(size.trim(), 40);
        let malformed = || format!("'{quoted}' is not a map size. Give columns, then rows: 30x20.");
        let side = |digits: &str| match digits.trim() {
            digits if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) => Err(malformed()),
            digits => digits.parse().map_err(|_| too_big(&quoted)),
        };
        let (columns, rows) = size.split_once(['x', 'X', '×', '*']).ok_or_else(malformed)?;
        let size = Self { columns: side(columns)?, rows: side(rows)? };
        size.check().map(|()| size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_reads_as_people_type_it() {
        for size in ["30x20", "30X20", " 30 x 20 ", "30×20", "30*20"] {
            assert_eq!(size.parse(), Ok(Size { columns: 30, rows: 20 }), "{size}");
        }
    }

    #[test]
    fn a_bad_size_is_told_why() {
        let causes = [
            ("not a map size", &["30", "x20", "30x20x10", "-3x4", "3.5x4", ""][..]),
            ("no hexes", &["0x5", "5x0"]),
            ("too big", &["1001x1000", "10000x1", "99999999999999999999x1"]),
        ];
        for (cause, sizes) in causes {
            for size in sizes {
                assert!(size.parse::<Size>().is_err_and(|error| error.contains(cause)), "{size}");
            }
        }
    }
}
