//! The name of a hex.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::text::shortened;

/// Columns and rows run from minus this to plus this.
pub const MAX_COORDINATE: i32 = 9999;

/// A hex, by the two signed numbers printed on it. All geometry goes through a map's [`Layout`](super::Layout).
///
/// ```
/// use hexcrawl::map::Hex;
/// assert_eq!("0304".parse(), Ok(Hex::new(3, 4)));
/// assert_eq!(Hex::new(104, 7).to_string(), "104.07");
/// assert_eq!(Hex::new(-1, 2).to_string(), "-0102");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hex {
    pub col: i32,
    pub row: i32,
}

impl Hex {
    pub const fn new(col: i32, row: i32) -> Self {
        Self { col, row }
    }

    pub const fn is_nameable(self) -> bool {
        self.col.unsigned_abs() <= MAX_COORDINATE as u32 && self.row.unsigned_abs() <= MAX_COORDINATE as u32
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = |number: i32| if number < 0 { "-" } else { "" };
        let (col, row) = (self.col.unsigned_abs(), self.row.unsigned_abs());
        let dot = if col > 99 || row > 99 { "." } else { "" };
        write!(f, "{}{col:02}{dot}{}{row:02}", sign(self.col), sign(self.row))
    }
}

impl fmt::Debug for Hex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Hex {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let two_digits = |part: &str| part.strip_prefix('-').unwrap_or(part).len() == 2;
        let undotted = || {
            let halves = name.split_at_checked(2 + usize::from(name.starts_with('-')))?;
            two_digits(halves.1).then_some(halves)
        };
        let number = |part: &str| if part.starts_with('+') { None } else { part.parse().ok() };
        name.split_once(['.', ','])
            .or_else(undotted)
            .and_then(|(col, row)| Some(Self::new(number(col)?, number(row)?)))
            .filter(|hex| hex.is_nameable())
            .ok_or_else(|| {
                let name = shortened(name, 40);
                format!("'{name}' is not a hex name. Give the column, then the row: 0304, or 104.07 past 99.")
            })
    }
}

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Name;
        impl serde::de::Visitor<'_> for Name {
            type Value = Hex;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a hex name such as \"0304\"")
            }
            fn visit_str<E: serde::de::Error>(self, name: &str) -> Result<Hex, E> {
                name.parse().map_err(E::custom)
            }
        }
        deserializer.deserialize_str(Name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_reads_back() {
        for col in [-104, -9, -1, 0, 1, 99, 100, 9999] {
            for row in [-100, -2, 0, 7, 99, 250] {
                let hex = Hex::new(col, row);
                assert_eq!(hex.to_string().parse(), Ok(hex));
            }
        }
    }

    #[test]
    fn ambiguous_names_are_refused() {
        for name in ["304", "10407", "", "03o4", "é304", "+1+2", "1.2.3", "10000.01", "-2147483648.1"] {
            assert!(name.parse::<Hex>().is_err(), "{name}");
        }
    }
}
