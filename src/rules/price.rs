//! The one price of a step. Moving, the ways on, routes and forecasts all ask here.

use serde::{Deserialize, Serialize};

use super::Turn;
use super::book::{Cost, MAX_CYCLES, Medium, NavigationTime, Overrun, Pace, TerrainRule, Unit, Vehicle};
use super::play::Mode;
use super::world::Region;
use crate::amount::Amount;
use crate::map::{Ground, Hex, RouteKind, Side, Terrain, Ways};

pub const HOURS_IN_A_DAY: Amount = Amount::whole(24);

/// What one step leaves for the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Carry {
    /// Half a unit is paid for and unused.
    pub half: bool,
    /// The position in each of the system's cycles.
    pub counts: [u8; MAX_CYCLES],
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fare {
    Flat(Amount),
    /// Half a unit where only whole ones are paid.
    Half,
    /// A cycle's position in the system, and what its costs are multiplied by.
    Cycle(usize, Amount),
}

/// A price before the carry is known. It depends only on terrain and routes, so a search can keep it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    fare: Fare,
    /// It asks for navigation, unless the hex is trailblazed.
    pub navigation: bool,
}

/// The prices of one map for one party and way of travelling.
#[derive(Clone, Copy)]
pub struct Tariff<'a> {
    pub region: &'a Region,
    pub vehicle: Option<&'a Vehicle>,
    mounted: bool,
    /// Multiplies the listed costs, for the size of a hex and the pace.
    scale: Amount,
    /// What a day holds, in the system's unit.
    pub budget: Amount,
    /// The budget before it is rounded down to whole hexes.
    pub reach: Amount,
}

impl<'a> Turn<'a> {
    pub fn pace(&self) -> Option<&'a Pace> {
        let paces = &self.system().paces;
        paces.iter().find(|pace| Some(&pace.name) == self.play.pace.as_ref()).or(paces.first())
    }

    /// The slowest exploration move of those present.
    pub fn party_move(&self) -> u16 {
        let usual = self.customs().characters.r#move;
        self.play.present().map(|character| character.r#move.unwrap_or(usual)).min().unwrap_or(usual)
    }

    pub fn tariff(&self) -> Tariff<'a> {
        let (region, rules) = (self.region(), self.system());
        let vehicle = if let Mode::Vehicle(name) = &self.play.mode { self.customs().vehicles.get(name) } else { None };
        let speed = self.pace().map_or(Amount::ONE, |pace| pace.speed);
        let by_distance = matches!(rules.unit, Unit::Miles | Unit::Hexes);
        let in_unit = |miles: Amount| if rules.unit == Unit::Hexes { miles.over(region.hex_miles()) } else { miles };
        let reach = match (vehicle, rules.day.move_per_mile, rules.day.budget.unwrap_or_default()) {
            (Some(vehicle), ..) if by_distance => in_unit(vehicle.miles),
            (Some(_), ..) if rules.unit == Unit::Hours => HOURS_IN_A_DAY,
            (_, Some(feet), _) => in_unit(Amount::whole(self.party_move().into()).scaled(speed, feet)),
            (.., budget) if by_distance => budget.times(speed),
            (.., budget) => budget,
        };
        let size =
            rules.travel.costs_for_miles.map_or(Amount::ONE, |miles| Amount::ONE.scaled(region.hex_miles(), miles));
        Tariff {
            region,
            vehicle,
            mounted: self.play.mode == Mode::Horse,
            scale: if by_distance { size } else { size.over(speed) },
            budget: if rules.unit == Unit::Hexes { Amount::whole(reach.floor()) } else { reach },
            reach,
        }
    }
}

impl Tariff<'_> {
    /// A vehicle goes day and night, so it cannot be pushed past its budget.
    pub fn overrun(&self) -> Overrun {
        match self.region.rules.day.overrun {
            Overrun::March if self.vehicle.is_some() => Overrun::Stop,
            overrun => overrun,
        }
    }

    /// How many hours an amount of the day stands for.
    pub fn hours(&self, amount: Amount) -> Amount {
        let rules = &self.region.rules;
        if rules.unit == Unit::Hours { amount } else { amount.scaled(rules.day.hours, self.reach) }
    }

    /// The inverse of [`Self::hours`].
    pub fn amount_of(&self, hours: Amount) -> Amount {
        let rules = &self.region.rules;
        if rules.unit == Unit::Hours { hours } else { hours.scaled(self.reach, rules.day.hours) }
    }

    /// The rate for leaving a hex by one side; None where the way is closed or off the map.
    pub fn step(&self, from: Hex, side: Side) -> Option<Rate> {
        let map = &self.region.map;
        let afloat = self.region.ground(from) == Some(Ground::Water);
        self.rate(afloat, map.terrain(map.layout().neighbour(from, side))?, map.links(from).ways(side))
    }

    pub fn rate(&self, from_water: bool, to: &Terrain, ways: Ways) -> Option<Rate> {
        if let Some(vehicle) = self.vehicle {
            let by_water = from_water || to.counts_as == Ground::Water;
            let open = match vehicle.goes {
                Medium::Water => by_water,
                Medium::River => by_water || ways.along(RouteKind::River),
                Medium::Rail => ways.along(RouteKind::Rail),
                Medium::Anywhere => true,
            };
            return open.then(|| self.open_rate());
        }
        let rule = self.region.rules.terrain_rule(to);
        match (rule.closed, ways.along(RouteKind::Road) || ways.along(RouteKind::Trail)) {
            (false, _) => Some(self.overland(rule, ways)),
            (true, true) => Some(self.overland(self.region.rules.ground_rule(Ground::Plains), ways)),
            (true, false) => None,
        }
    }

    /// The rate with nothing in the way, which is what a closed hex costs when the GM overrules that.
    pub fn open_rate(&self) -> Rate {
        let Some(vehicle) = self.vehicle else {
            return self.overland(self.region.rules.ground_rule(Ground::Plains), Ways::TRACKLESS);
        };
        let cost = if self.region.rules.unit == Unit::Hexes {
            Amount::ONE
        } else {
            self.region.hex_miles().scaled(self.reach, vehicle.miles)
        };
        Rate { fare: Fare::Flat(cost), navigation: false }
    }

    /// Neither horses nor vehicles speed a search.
    pub fn search(&self, terrain: &Terrain) -> Rate {
        let costs = &self.region.rules.costs[&self.region.rules.terrain_rule(terrain).costs];
        let fare = match self.fare(costs.search.as_ref().unwrap_or(&costs.trackless), self.scale) {
            Fare::Half => Fare::Flat(Amount::ONE),
            fare => fare,
        };
        Rate { fare, navigation: false }
    }

    fn overland(&self, rule: &TerrainRule, ways: Ways) -> Rate {
        let rules = &self.region.rules;
        let (costs, by_road) = (&rules.costs[&rule.costs], ways.along(RouteKind::Road));
        let cost = match (by_road, ways.along(RouteKind::Trail)) {
            (true, _) => &costs.road,
            (false, true) => &costs.trail,
            (false, false) => &costs.trackless,
        };
        let horse = rules.travel.horse.filter(|_| self.mounted && (by_road || rule.horses));
        let guided = rules.navigation.guides.iter().any(|&kind| ways.along(kind));
        Rate {
            fare: self.fare(cost, horse.map_or(self.scale, |horse| self.scale.times(horse))),
            navigation: rule.difficult && !guided && rules.navigation.when != NavigationTime::Never,
        }
    }

    fn fare(&self, cost: &Cost, scale: Amount) -> Fare {
        let rules = &self.region.rules;
        match cost {
            Cost::Cycle(name) => Fare::Cycle(rules.cycles.keys().position(|cycle| cycle == name).unwrap_or(0), scale),
            Cost::Flat(listed) => match listed.times(scale) {
                Amount::HALF if rules.travel.whole => Fare::Half,
                cost if rules.travel.whole => Fare::Flat(Amount::whole(cost.ceil())),
                cost => Fare::Flat(cost),
            },
        }
    }

    /// What a rate comes to with this carry, and the carry after it.
    pub fn charge(&self, rate: Rate, carry: Carry) -> (Amount, Carry) {
        let mut next = Carry { half: false, ..carry };
        let cost = match rate.fare {
            Fare::Flat(cost) => cost,
            Fare::Half if carry.half => Amount::ZERO,
            Fare::Half => {
                next.half = true;
                Amount::ONE
            }
            Fare::Cycle(which, scale) => {
                let cycle = self.region.rules.cycles.values().nth(which).map_or(&[Amount::ONE][..], Vec::as_slice);
                let at = usize::from(carry.counts[which]) % cycle.len();
                next.counts[which] = ((at + 1) % cycle.len()) as u8;
                cycle[at].times(scale)
            }
        };
        (cost, next)
    }

    /// Every carry that steps can lead to from `start`, which is the first.
    pub fn carries(&self, start: Carry, rates: &[Rate]) -> Vec<Carry> {
        let (mut carries, mut done) = (vec![start], 0);
        while let Some(&carry) = carries.get(done) {
            for &rate in rates {
                let next = self.charge(rate, carry).1;
                if !carries.contains(&next) {
                    carries.push(next);
                }
            }
            done += 1;
        }
        carries
    }
}
