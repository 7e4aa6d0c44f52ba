//! Where things lie in the drawing. Hexes are stretched by 1% so that every corner falls on whole numbers.

use std::fmt::{self, Display};
use std::ops::{Add, Sub};

use crate::map::{Hex, Layout, Map, Orientation, Side};

/// The distance between the centres of neighbouring hexes.
pub const STEP: i32 = 70;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
}

impl Spot {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub const fn percent(self, share: i32) -> Self {
        Self::new(self.x * share / 100, self.y * share / 100)
    }
}

impl Add for Spot {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Spot {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

pub fn centre(layout: Layout, hex: Hex) -> Spot {
    let (q, r) = layout.axial(hex);
    match layout.orientation {
        Orientation::Flat => Spot::new(60 * q, STEP * r + STEP / 2 * q),
        Orientation::Pointy => Spot::new(STEP * q + STEP / 2 * r, 60 * r),
    }
}

/// The two ends of a side, clockwise, from the hex's centre.
pub fn ends(layout: Layout, side: Side) -> [Spot; 2] {
    let corners = match layout.orientation {
        Orientation::Flat => [(-20, -35), (20, -35), (40, 0), (20, 35), (-20, 35), (-40, 0)],
        Orientation::Pointy => [(0, -40), (35, -20), (35, 20), (0, 40), (-35, 20), (-35, -20)],
    };
    [side, side.turned(1)].map(|side| corners[side.index()]).map(|(x, y)| Spot::new(x, y))
}

/// Path data for a hex, to follow a move to its centre.
pub fn outline(layout: Layout) -> &'static str {
    match layout.orientation {
        Orientation::Flat => "m-20-35h40l20 35-20 35h-40l-20-35z",
        Orientation::Pointy => "m0-40l35 20v40l-35 20-35-20v-40z",
    }
}

/// The rectangle that a map's hexes fill.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub corner: Spot,
    pub size: Spot,
}

impl Extent {
    pub fn of(map: &Map) -> Self {
        let mut centres = map.hexes().map(|hex| centre(map.layout(), hex));
        let first = centres.next().unwrap_or_default();
        let (least, most) = centres.fold((first, first), |(least, most), at| {
            (Spot::new(least.x.min(at.x), least.y.min(at.y)), Spot::new(most.x.max(at.x), most.y.max(at.y)))
        });
        let reach = Spot::new(42, 42);
        Self { corner: least - reach, size: most - least + reach + reach }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_share_the_side_between_them() {
        for &orientation in Orientation::ALL {
            let (layout, hex) = (Layout { orientation, ..Layout::default() }, Hex::new(-3, 2));
            for side in Side::ALL {
                let [a, b] = ends(layout, side).map(|end| end + centre(layout, hex));
                let next = centre(layout, layout.neighbour(hex, side));
                assert_eq!(ends(layout, side.opposite()).map(|end| end + next), [b, a]);
            }
        }
    }
}
