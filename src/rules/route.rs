//! Route search: the least summed price to a goal, over every hex and carry.

use std::collections::BTreeMap;

use super::Turn;
use super::knowledge::{Facts, Knowledge};
use super::price::{Carry, Rate, Tariff};
use crate::map::{Ground, Hex, MapId, Place, Side, Ways};

/// A cost in the high bits and a count of checks in the low ones, so that ties go to fewer checks.
type Toll = u64;
const CHECK_BITS: u32 = 14;

/// Tolls are stored inverted: zeroed memory then means "not reached", and a large map costs only what is searched.
const fn stored(toll: Toll) -> u64 {
    !toll
}

/// One kind of step, priced for each carry that it may start with: the toll, and the carry after it.
struct Move {
    navigation: bool,
    by_carry: Vec<(Toll, usize)>,
}

/// The way to one goal from anywhere. It searches outward from the goal only as far as it is asked,
/// so a party that strays, or ten thousand of them, share one search.
pub struct Guide<'a> {
    tariff: Tariff<'a>,
    knowledge: &'a Knowledge,
    map: MapId,
    goal: Hex,
    /// Keep to hexes that the players have seen, and routes that they can see.
    known_only: bool,
    carries: Vec<Carry>,
    moves: Vec<Move>,
    /// For each terrain, each set of ways, and from land or water: an index into `moves`.
    move_of: Vec<Option<u16>>,
    /// The toll to the goal for each cell and carry.
    tolls: Vec<u64>,
    /// Cells and carries to expand, by toll. Few tolls are open at once, so this beats a heap.
    frontier: BTreeMap<Toll, Vec<(u32, u8)>>,
}

impl<'a> Guide<'a> {
    /// A guide for the party as it travels now. The goal must be on its map.
    pub fn new(turn: &Turn<'a>, goal: Hex, known_only: bool) -> Self {
        let (tariff, map) = (turn.tariff(), turn.map());
        let mut rates: Vec<Rate> = Vec::new();
        let mut move_of = Vec::with_capacity(map.info.terrains.len() * Ways::COUNT * 2);
        for terrain in &map.info.terrains {
            for (ways, from_water) in Ways::all().flat_map(|ways| [(ways, false), (ways, true)]) {
                move_of.push(tariff.rate(from_water, terrain, ways).map(|rate| {
                    rates.iter().position(|&known| known == rate).unwrap_or_else(|| {
                        rates.push(rate);
                        rates.len() - 1
                    }) as u16
                }));
            }
        }
        let mut carries = tariff.carries(turn.play.carry, &rates);
        // Camp ends a half-paid hour.
        let rested = tariff.carries(Carry { half: false, ..turn.play.carry }, &rates);
        carries.extend(rested.into_iter().filter(|carry| !carries.contains(carry)).collect::<Vec<_>>());
        let priced = |rate: Rate, carry: Carry| {
            let (cost, next) = tariff.charge(rate, carry);
            ((cost.parts() as u64) << CHECK_BITS, carries.iter().position(|&known| known == next).unwrap_or(0))
        };
        let moves = rates.iter().map(|&rate| Move {
            navigation: rate.navigation,
            by_carry: carries.iter().map(|&carry| priced(rate, carry)).collect(),
        });
        let (moves, mut tolls) = (moves.collect(), vec![0; map.bounds().cells() * carries.len()]);
        let mut frontier = BTreeMap::new();
        if let Some(cell) = map.bounds().index(goal) {
            tolls[cell * carries.len()..][..carries.len()].fill(stored(0));
            frontier.insert(0, (0..carries.len()).map(|carry| (cell as u32, carry as u8)).collect());
        }
        Self {
            tariff,
            knowledge: turn.knowledge,
            map: turn.play.place.map,
            goal,
            known_only,
            carries,
            moves,
            move_of,
            tolls,
            frontier,
        }
    }

    pub const fn goal(&self) -> Hex {
        self.goal
    }

    /// The side to leave by; None at the goal, or where there is no way to it.
    pub fn next_side(&mut self, from: Hex, carry: Carry) -> Option<Side> {
        let (map, width) = (&self.tariff.region.map, self.carries.len());
        let carry = self.carries.iter().position(|&known| known == carry).unwrap_or(0);
        let state = map.bounds().index(from).filter(|_| from != self.goal)? * width + carry;
        while self.frontier.first_key_value().is_some_and(|(&next, _)| next <= stored(self.tolls[state])) {
            self.expand();
        }
        let (layout, toll) = (map.layout(), stored(self.tolls[state]));
        let (q, r) = layout.axial(self.goal);
        let best = Side::ALL.into_iter().filter_map(|side| {
            let to = layout.neighbour(from, side);
            let step = self.step(from, side, to)?;
            let (price, next) = step.by_carry[carry];
            let onward = stored(self.tolls[map.bounds().index(to)? * width + next]);
            // Among equal ways, the one that heads straightest for the goal.
            let (dq, dr) = (i64::from(layout.axial(to).0 - q), i64::from(layout.axial(to).1 - r));
            (toll != Toll::MAX && onward.saturating_add(price + self.check(step, to)) == toll)
                .then_some((dq * dq + dq * dr + dr * dr, side))
        });
        best.min_by_key(|&(distance, _)| distance).map(|(_, side)| side)
    }

    fn facts(&self, hex: Hex) -> Facts {
        self.knowledge.facts(Place { map: self.map, hex })
    }

    fn step(&self, from: Hex, side: Side, to: Hex) -> Option<&Move> {
        let map = &self.tariff.region.map;
        if self.known_only && to != self.goal && !self.facts(to).has(Facts::SEEN) {
            return None;
        }
        let links = if self.known_only { map.open_links(from) } else { map.links(from) };
        let from_water = self.tariff.vehicle.is_some() && self.tariff.region.ground(from) == Some(Ground::Water);
        let kind = (map.terrain_id(to)?.index() * Ways::COUNT + links.ways(side).index()) * 2 + usize::from(from_water);
        Some(&self.moves[usize::from((*self.move_of.get(kind)?)?)])
    }

    fn check(&self, step: &Move, to: Hex) -> Toll {
        let blazed = || self.tariff.region.rules.navigation.trailblazing && self.facts(to).has(Facts::TRAILBLAZED);
        Toll::from(step.navigation && !blazed())
    }

    /// Settles everything at the lowest open toll, and reaches back one step from each.
    fn expand(&mut self) {
        let Some((toll, states)) = self.frontier.pop_first() else { return };
        let (map, width) = (&self.tariff.region.map, self.carries.len());
        let (mut tolls, mut frontier) = (std::mem::take(&mut self.tolls), std::mem::take(&mut self.frontier));
        for (cell, carry) in states.into_iter().map(|(cell, carry)| (cell as usize, usize::from(carry))) {
            if tolls[cell * width + carry] != stored(toll) {
                continue;
            }
            let to = map.bounds().hex(cell);
            for (from, side) in map.layout().neighbours(to).into_iter().zip(Side::ALL) {
                let Some(source) = map.bounds().index(from).filter(|_| map.terrain_id(from).is_some()) else {
                    continue;
                };
                let Some(step) = self.step(from, side.opposite(), to) else { continue };
                for (before, &(price, _)) in step.by_carry.iter().enumerate().filter(|(_, (_, after))| *after == carry)
                {
                    let (best, least) = (&mut tolls[source * width + before], toll.saturating_add(price));
                    // Looking up knowledge is slow, so it waits until the step might be an improvement.
                    if least < stored(*best) {
                        let total = least.saturating_add(self.check(step, to));
                        if total < stored(*best) {
                            *best = stored(total);
                            frontier.entry(total).or_default().push((source as u32, before as u8));
                        }
                    }
                }
            }
        }
        (self.tolls, self.frontier) = (tolls, frontier);
    }
}
