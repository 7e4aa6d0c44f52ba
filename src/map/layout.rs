//! Hex geometry. Neighbours, distances and lines are worked out on axial coordinates, whatever the map's numbering.

use serde::{Deserialize, Serialize};

use super::Hex;
use crate::text::is_default;
use crate::word_enum;

/// From a hex's centre to its neighbour's, in the units of [`Point`]: the square root of 3.
pub const HEX_WIDTH: f64 = 1.732_050_807_568_877_2;

word_enum! {
    #[derive(Default)]
    Orientation, "orientation" { #[default] Flat = "flat", Pointy = "pointy" }
}

word_enum! {
    #[derive(Default)]
    Parity, "offset" { #[default] Even = "even", Odd = "odd" }
}

word_enum! {
    Direction, "direction" {
        North = "n", NorthEast = "ne", East = "e", SouthEast = "se",
        South = "s", SouthWest = "sw", West = "w", NorthWest = "nw",
    }
}

word_enum! {
    /// An arrow key. The plain ones keep the row or column; the `Other` ones take the remaining diagonal.
    Arrow, "arrow" {
        Up = "up", Down = "down", Left = "left", Right = "right",
        OtherUp = "other-up", OtherDown = "other-down", OtherLeft = "other-left", OtherRight = "other-right",
    }
}

impl Direction {
    pub const fn in_full(self) -> &'static str {
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"][self as usize]
    }
}

/// One of a hex's six sides, counted clockwise from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Side(u8);

impl Side {
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// The side that is `steps` further clockwise.
    pub const fn turned(self, steps: i8) -> Self {
        Self((self.0 as i8 + steps).rem_euclid(6) as u8)
    }

    pub const fn opposite(self) -> Self {
        self.turned(3)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// This side's bit in a set of sides.
    pub const fn bit(self) -> u8 {
        1 << self.0
    }
}

/// A position on the drawn map: x right, y down, in lengths of a hex's side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// How a map's numbered hexes lie against each other. The default is that of a new map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Layout {
    pub orientation: Orientation,
    /// Which columns sit half a hex lower (flat), or which rows half a hex to the right (pointy).
    pub shifted: Parity,
    /// The source prints the row before the column, so a hex's `col` counts down the page and its `row` across.
    #[serde(default, skip_serializing_if = "is_default")]
    pub row_first: bool,
}

impl Layout {
    /// A hex's place in the drawn grid: (across, down).
    pub const fn cell(self, hex: Hex) -> (i32, i32) {
        if self.row_first { (hex.row, hex.col) } else { (hex.col, hex.row) }
    }

    pub const fn hex_in_cell(self, across: i32, down: i32) -> Hex {
        if self.row_first { Hex::new(down, across) } else { Hex::new(across, down) }
    }

    /// Whether the hex's column is one of the lower ones (flat), or its row one of those to the right (pointy).
    pub fn is_shifted(self, hex: Hex) -> bool {
        let (across, down) = self.cell(hex);
        let line = if self.orientation == Orientation::Flat { across } else { down };
        (line & 1 == 1) == (self.shifted == Parity::Odd)
    }

    fn slant(self, line: i32) -> i32 {
        (line + i32::from(self.shifted == Parity::Even)) >> 1
    }

    pub fn axial(self, hex: Hex) -> (i32, i32) {
        let (across, down) = self.cell(hex);
        match self.orientation {
            Orientation::Flat => (across, down - self.slant(across)),
            Orientation::Pointy => (across - self.slant(down), down),
        }
    }

    pub fn hex_at_axial(self, q: i32, r: i32) -> Hex {
        match self.orientation {
            Orientation::Flat => self.hex_in_cell(q, r + self.slant(q)),
            Orientation::Pointy => self.hex_in_cell(q + self.slant(r), r),
        }
    }

    pub fn neighbour(self, hex: Hex, side: Side) -> Hex {
        const STEPS: [(i32, i32); 7] = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)];
        let (dq, dr) = STEPS[side.index() + usize::from(self.orientation == Orientation::Pointy)];
        let (q, r) = self.axial(hex);
        self.hex_at_axial(q + dq, r + dr)
    }

    pub fn neighbours(self, hex: Hex) -> [Hex; 6] {
        Side::ALL.map(|side| self.neighbour(hex, side))
    }

    /// The side of `from` that touches `to`, if they are adjacent.
    pub fn side_towards(self, from: Hex, to: Hex) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.neighbour(from, side) == to)
    }

    pub fn direction(self, side: Side) -> Direction {
        use Direction::*;
        match self.orientation {
            Orientation::Flat => [North, NorthEast, SouthEast, South, SouthWest, NorthWest][side.index()],
            Orientation::Pointy => [NorthEast, East, SouthEast, SouthWest, West, NorthWest][side.index()],
        }
    }

    /// None for east and west on flat-topped maps, and for north and south on pointy-topped ones.
    pub fn side(self, direction: Direction) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.direction(side) == direction)
    }

    /// The side that an arrow key leaves `from` by.
    pub fn arrow_side(self, from: Hex, arrow: Arrow) -> Side {
        use Arrow::*;
        let other = matches!(arrow, OtherUp | OtherDown | OtherLeft | OtherRight);
        // From a shifted hex, the neighbours that keep its row or column lie up or to the left.
        let back = self.is_shifted(from) != other;
        let pick = |when_back, otherwise| Side(if back { when_back } else { otherwise });
        match (self.orientation, arrow) {
            (Orientation::Flat, Up | OtherUp) => Side(0),
            (Orientation::Flat, Down | OtherDown) => Side(3),
            (Orientation::Flat, Right | OtherRight) => pick(1, 2),
            (Orientation::Flat, Left | OtherLeft) => pick(5, 4),
            (Orientation::Pointy, Right | OtherRight) => Side(1),
            (Orientation::Pointy, Left | OtherLeft) => Side(4),
            (Orientation::Pointy, Up | OtherUp) => pick(5, 0),
            (Orientation::Pointy, Down | OtherDown) => pick(3, 2),
        }
    }

    pub fn distance(self, a: Hex, b: Hex) -> u32 {
        let ((aq, ar), (bq, br)) = (self.axial(a), self.axial(b));
        let (dq, dr) = (aq - bq, ar - br);
        dq.unsigned_abs().max(dr.unsigned_abs()).max((dq + dr).unsigned_abs())
    }

    /// Every hex at most `radius` steps from `centre`, itself included, on the map or not.
    pub fn within(self, centre: Hex, radius: u8) -> impl Iterator<Item = Hex> {
        let ((q, r), n) = (self.axial(centre), i32::from(radius));
        (-n..=n)
            .flat_map(move |dq| ((-n).max(-dq - n)..=n.min(n - dq)).map(move |dr| self.hex_at_axial(q + dq, r + dr)))
    }

    /// The straightest chain of adjacent hexes from `from` to `to`, both included.
    pub fn line(self, from: Hex, to: Hex) -> Vec<Hex> {
        let (a, b, steps) = (self.centre(from), self.centre(to), self.distance(from, to));
        let along = |step: u32| {
            let share = f64::from(step) / f64::from(steps.max(1));
            // The nudge keeps a line that runs along an edge on one side of it.
            Point { x: a.x + (b.x - a.x) * share + 1e-4, y: a.y + (b.y - a.y) * share + 2e-4 }
        };
        (0..=steps).map(|step| self.hex_at(along(step))).collect()
    }

    /// The nearest of the eight compass points to the way from one hex to another.
    pub fn bearing(self, from: Hex, to: Hex) -> Direction {
        let (a, b) = (self.centre(from), self.centre(to));
        let eighths = (b.x - a.x).atan2(a.y - b.y) / std::f64::consts::FRAC_PI_4;
        Direction::ALL[(eighths.round() as i32).rem_euclid(8) as usize]
    }

    pub fn centre(self, hex: Hex) -> Point {
        let (q, r) = self.axial(hex);
        let (q, r) = (f64::from(q), f64::from(r));
        match self.orientation {
            Orientation::Flat => Point { x: 1.5 * q, y: HEX_WIDTH * (r + q / 2.0) },
            Orientation::Pointy => Point { x: HEX_WIDTH * (q + r / 2.0), y: 1.5 * r },
        }
    }

    /// The hex that holds a point; the inverse of [`Self::centre`].
    pub fn hex_at(self, point: Point) -> Hex {
        let (x, y) = (point.x.clamp(-1e6, 1e6), point.y.clamp(-1e6, 1e6));
        let (q, r) = match self.orientation {
            Orientation::Flat => (x / 1.5, y / HEX_WIDTH - x / 3.0),
            Orientation::Pointy => (x / HEX_WIDTH - y / 3.0, y / 1.5),
        };
        let (dq, dr) = (q - q.round(), r - r.round());
        let (q, r) = if dq.abs() >= dr.abs() {
            (q.round() + (dq + dr / 2.0).round(), r.round())
        } else {
            (q.round(), r.round() + (dr + dq / 2.0).round())
        };
        self.hex_at_axial(q as i32, r as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn every_layout_and_hex() -> impl Iterator<Item = (Layout, Hex)> {
        let layouts = (0..8).map(|n| Layout {
            orientation: Orientation::ALL[n & 1],
            shifted: Parity::ALL[n >> 1 & 1],
            row_first: n >= 4,
        });
        layouts.flat_map(|layout| (0..36).map(move |n| (layout, Hex::new(n % 6 - 3, n / 6 - 3))))
    }

    #[test]
    fn even_columns_sit_lower_on_a_new_map() {
        let names = Layout::default().neighbours(Hex::new(2, 2)).map(|hex| hex.to_string());
        assert_eq!(names, ["0201", "0302", "0303", "0203", "0103", "0102"]);
    }

    #[test]
    fn steps_reverse_and_agree_with_the_compass() {
        for (layout, hex) in every_layout_and_hex() {
            assert_eq!(layout.hex_at(layout.centre(hex)), hex);
            assert_eq!(layout.within(hex, 2).count(), 19);
            for side in Side::ALL {
                let next = layout.neighbour(hex, side);
                assert_eq!(layout.neighbour(next, side.opposite()), hex);
                assert_eq!(layout.distance(hex, next), 1);
                assert_eq!(layout.bearing(hex, next), layout.direction(side));
            }
        }
    }

    #[test]
    fn plain_arrows_keep_the_row_or_column() {
        for (layout, hex) in every_layout_and_hex() {
            let (x, y) = layout.cell(hex);
            let after = |arrow| layout.cell(layout.neighbour(hex, layout.arrow_side(hex, arrow)));
            let cells = [Arrow::Up, Arrow::Down, Arrow::Left, Arrow::Right].map(after);
            assert_eq!(cells, [(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)]);
        }
    }

    #[test]
    fn lines_are_unbroken() {
        for (layout, hex) in every_layout_and_hex() {
            let line = layout.line(hex, Hex::new(9, -7));
            assert!(line.windows(2).all(|pair| layout.distance(pair[0], pair[1]) == 1), "{line:?}");
        }
    }
}
