//! Where the rain goes.

use std::cmp::Reverse;

use super::grid::{Cell, Grid, Spread, highest};
use super::writer::Writer;
use crate::map::{Ground, Map, Route, RouteKind};

/// A stream of fewer hexes, counting the one that it ends in, is not worth drawing.
const SHORTEST_RIVER: usize = 4;

/// Floods the land from the sea and the edges upwards; the way that the flood came is then the way downhill.
pub struct Drainage {
    flood: Spread,
    level: Vec<u32>,
    /// The rain that falls on each cell and all those above it.
    flow: Vec<f32>,
}

impl Drainage {
    pub fn new(grid: &Grid, ground: &[Ground], height: &[f32], rain: &[f32]) -> Self {
        // Edges drain late, so that a river seeks the sea if there is one near.
        const EDGE_LIP: u32 = 12_000;
        let level = grid.each(|cell| ((height[cell] + 1.0) * 100_000.0) as u32);
        let outlets = grid.cells().filter_map(|cell| match ground[cell] {
            Ground::Water => Some((cell, 0)),
            _ => grid.beyond(cell).map(|_| (cell, level[cell] + EDGE_LIP)),
        });
        // The small uneven step makes rivers wander across flooded flats.
        let flood = grid.spread(outlets, |below, cell| Some(level[cell].max(below + 1 + level[cell] % 16)));
        let mut flow = grid.each(|cell| match ground[cell] {
            Ground::Mountain => 4.0,
            Ground::Hills => 2.0,
            _ => 0.8 + 0.6 * rain[cell],
        });
        for &cell in flood.order.iter().rev() {
            if let Some(below) = flood.onward(cell) {
                flow[below] += flow[cell];
            }
        }
        Self { flood, level, flow }
    }

    /// How deep water would stand here before it spilled over.
    pub fn pooling(&self, cell: Cell) -> f32 {
        self.flood.onward(cell).map_or(0, |_| self.flood.cost(cell) - self.level[cell]) as f32
    }

    /// The rivers through the `hexes` that carry most water, each before those that run into it.
    pub fn rivers(&self, grid: &Grid, ground: &[Ground], hexes: usize) -> Vec<Vec<Cell>> {
        let dry = |cell: Cell| ground[cell] != Ground::Water;
        let mut feeder: Vec<Option<Cell>> = grid.each(|_| None);
        for cell in grid.cells() {
            if let Some(below) = self.flood.onward(cell)
                && feeder[below].is_none_or(|other| self.flow[other] < self.flow[cell])
            {
                feeder[below] = Some(cell);
            }
        }
        let mut large = highest(grid.cells().filter(|&cell| dry(cell)), hexes, |cell| self.flow[cell]);
        large.sort_unstable_by_key(|&cell| (Reverse(self.flow[cell].to_bits()), cell));

        let mut wet = grid.each(|cell| !dry(cell));
        let mut rivers = Vec::new();
        for mouth in large {
            let below = self.flood.onward(mouth);
            if wet[mouth] || below.is_some_and(|below| !wet[below]) {
                continue;
            }
            // Upstream along the strongest feeder, to a lake, the first peak or the watershed.
            let mut river: Vec<Cell> = below.into_iter().chain([mouth]).collect();
            let mut head = mouth;
            while let Some(above) = feeder[head].filter(|_| !matches!(ground[head], Ground::Water | Ground::Mountain)) {
                river.push(above);
                head = above;
            }
            if river.len() >= SHORTEST_RIVER || !dry(head) {
                river.iter().for_each(|&cell| wet[cell] = true);
                river.reverse();
                rivers.push(river);
            }
        }
        rivers
    }
}

/// Names the rivers and puts them on the map. One that ends on dry land at the edge runs off it.
pub fn draw(map: &mut Map, grid: &Grid, rivers: &[Vec<Cell>], writer: &mut Writer) {
    const LONGEST_STREAM: usize = 6;
    for river in rivers {
        let mut route = Route::new(RouteKind::River, grid.chain(river.iter().copied()));
        let open_end = |&&end: &&Cell| {
            let hex = grid.hex(end);
            map.links(hex).is_empty() && map.terrain(hex).is_some_and(|terrain| terrain.counts_as != Ground::Water)
        };
        route.hexes.extend(river.last().filter(open_end).and_then(|&end| grid.beyond(end)));
        route.name = writer.name_from(if river.len() > LONGEST_STREAM { "river" } else { "stream" });
        map.add_route(route);
    }
}
