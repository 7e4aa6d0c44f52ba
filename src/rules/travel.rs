//! Stepping from hex to hex, searching, and how the party travels.

use super::book::{Medium, NavigationTime, Unit};
use super::check::CheckKind;
use super::clock::Span;
use super::event::{Kind, Tone};
use super::knowledge::Facts;
use super::play::Mode;
use super::price::{Rate, Tariff};
use super::{Done, Refusal, Turn};
use crate::amount::Amount;
use crate::map::{Hex, Links, RouteKind, Side, Terrain};
use crate::text::{capitalised, count, same, unknown};

/// What a step would cost and bring, before it is taken.
#[derive(Clone, Debug, PartialEq)]
pub struct Outlook {
    pub cost: Amount,
    /// When it would end, or why the day has no room for it.
    pub span: Done<Span>,
    pub navigation_dc: Option<i32>,
    /// It would ask for navigation, had the hex not been trailblazed.
    pub blazed: bool,
    pub marching_dc: Option<i32>,
}

impl Turn<'_> {
    /// A refusal here is of the way itself: closed, or off the map.
    pub fn outlook(&self, side: Side) -> Done<Outlook> {
        let tariff = self.tariff();
        Ok(self.outlook_at(&tariff, side, self.open_way(&tariff, side)?))
    }

    fn outlook_at(&self, tariff: &Tariff, side: Side, rate: Rate) -> Outlook {
        let (to, rules) = (self.map().layout().neighbour(self.here(), side), &self.system().navigation);
        let cost = tariff.charge(rate, self.play.carry).0;
        let blazed =
            rate.navigation && rules.trailblazing && self.facts(self.play.place.beside(to)).has(Facts::TRAILBLAZED);
        let checked = rules.when == NavigationTime::Day && self.play.today.navigated;
        let span = self.span(tariff, cost);
        Outlook {
            cost,
            navigation_dc: (rate.navigation && !blazed && !checked).then(|| self.navigation_dc(to)),
            blazed,
            marching_dc: self.marching_dc(tariff, cost, self.explored() + cost),
            span,
        }
    }

    fn open_way(&self, tariff: &Tariff, side: Side) -> Done<Rate> {
        let (layout, here) = (self.map().layout(), self.here());
        tariff.step(here, side).ok_or_else(|| {
            let (way, to) = (capitalised(layout.direction(side).in_full()), layout.neighbour(here, side));
            let Some(terrain) = self.map().terrain(to) else {
                return format!("{way} of {here} is off the map.").into();
            };
            let why = match tariff.vehicle.map(|vehicle| vehicle.goes) {
                Some(Medium::Rail) => "no rail leads there".to_owned(),
                Some(Medium::River) => format!("a {} needs water or a river", self.play.mode.word()),
                Some(_) => format!("a {} needs water", self.play.mode.word()),
                None => format!("that is closed {}", self.play.mode.phrase()),
            };
            Refusal::by_rule(format!("{way} of {here} is {to}, {}, and {why}.", terrain.name))
        })
    }

    /// Why a step that waited on a check can no longer be taken, after a correction or an edit.
    pub(super) fn refusal_of_step(&self, to: Hex) -> Option<Refusal> {
        let side = self.map().layout().side_towards(self.here(), to)?;
        self.outlook(side).and_then(|outlook| outlook.span).err()
    }

    /// Takes a step, or asks for the navigation check that it waits on.
    pub fn step(&mut self, side: Side) -> Done {
        self.require_no_checks()?;
        let tariff = self.tariff();
        let rate =
            self.open_way(&tariff, side).or_else(|refusal| self.overrule(refusal).map(|()| tariff.open_rate()))?;
        let outlook = self.outlook_at(&tariff, side, rate);
        if let Err(refusal) = outlook.span {
            self.overfill(outlook.cost, refusal)?;
        }
        let to = self.map().layout().neighbour(self.here(), side);
        if let Some(dc) = outlook.navigation_dc {
            self.tally.navigation_checks += 1;
            self.ask(CheckKind::Navigation { to, forced: self.forced }, None, dc);
        } else {
            self.enter(side, rate, true);
        }
        Ok(())
    }

    /// Pays for an action that is already allowed, whatever the day has left.
    pub(super) fn pay(&mut self, tariff: &Tariff, rate: Rate, on_the_move: bool) -> Span {
        let (cost, carry) = tariff.charge(rate, self.play.carry);
        let span = self.span(tariff, cost).unwrap_or_else(|_| self.span_today(cost));
        self.pass(tariff, span, on_the_move);
        self.play.carry = carry;
        span
    }

    /// Crosses into a neighbour: on purpose, or by straying.
    pub(super) fn enter(&mut self, side: Side, rate: Rate, on_purpose: bool) {
        let (tariff, from, rations) = (self.tariff(), self.here(), self.play.stores.rations);
        let span = self.pay(&tariff, rate, true);
        self.play.place.hex = self.map().layout().neighbour(from, side);
        self.play.today.path.push(self.here());
        self.tally.hexes += 1;
        self.tick_off_stop();
        if on_purpose && tariff.vehicle.is_none() {
            self.learn(self.play.place, Facts::TRAILBLAZED);
        }
        self.log_step(from, side, span, rations - self.play.stores.rations);
        self.arrive(Some(from));
        self.meet_on_entering();
        self.ask_marching(&tariff, span.cost);
        self.roll_over();
    }

    fn log_step(&mut self, from: Hex, side: Side, span: Span, eaten: u32) {
        self.log(Kind::Step, |turn, line| {
            let (map, here) = (turn.map(), turn.here());
            let way = capitalised(map.layout().direction(side).in_full());
            let terrain = map.terrain(here).map_or("", Terrain::spoken);
            let along = |links: Links| {
                let kinds = [RouteKind::Road, RouteKind::Trail, RouteKind::River, RouteKind::Rail];
                kinds
                    .into_iter()
                    .find(|&kind| links.crosses(kind, side))
                    .map(|kind| format!(" by the {kind}"))
                    .unwrap_or_default()
            };
            let cost = if span.cost == Amount::ZERO { "free".to_owned() } else { turn.system().unit.short(span.cost) };
            let mut line = line.gm(format_args!("{way}{} to ", along(map.links(from)))).toned(Tone::Name, here);
            line = line.gm(format_args!(", {terrain}, {cost}"));
            if span.nights > 0 && turn.system().unit != Unit::Days {
                line = line.gm(format_args!(" over {}", count(span.nights + 1, "day")));
            }
            if eaten > 0 {
                line = line.gm(format_args!("; {} eaten on the way", count(eaten, "ration")));
            }
            if turn.play.lost.is_none() {
                line = line.players(format_args!("{way}{} into {terrain}.", along(map.open_links(from))));
            }
            line.gm(".")
        });
    }

    /// What searching a hex would cost now.
    pub fn search_cost(&self, hex: Hex) -> Option<Amount> {
        let tariff = self.tariff();
        Some(tariff.charge(tariff.search(self.map().terrain(hex)?), self.play.carry).0)
    }

    pub fn search(&mut self) -> Done {
        self.require_no_checks()?;
        let tariff = self.tariff();
        let rate = tariff.search(self.map().terrain(self.here()).ok_or("The party is off the map; `place` it first.")?);
        self.afford(&tariff, tariff.charge(rate, self.play.carry).0)?;
        let span = self.pay(&tariff, rate, false);
        self.uncover(span.cost);
        self.ask_marching(&tariff, span.cost);
        self.roll_over();
        Ok(())
    }

    pub fn modes(&self) -> Vec<Mode> {
        let vehicles = self.customs().vehicles.keys().map(|name| Mode::Vehicle(name.clone()));
        [Mode::Foot, Mode::Horse].into_iter().chain(vehicles).collect()
    }

    pub fn set_mode(&mut self, word: &str) -> Done {
        let modes = self.modes();
        let mode = modes.iter().find(|mode| same(mode.word(), word));
        let mode = mode.ok_or_else(|| unknown("way to travel", word, modes.iter().map(Mode::word)))?;
        let before = self.day_scale();
        self.play.mode = mode.clone();
        self.announce(Kind::Party, format_args!("The party travels {}.", mode.phrase()));
        if *mode == Mode::Horse && self.system().travel.horse.is_none() {
            self.reply(match self.system().day.move_per_mile {
                Some(_) => "In these rules horses act only through each rider's move: `party set NAME move=240`.",
                None => "In these rules horses make no difference to the day's travel.",
            });
        }
        if matches!(mode, Mode::Vehicle(_)) && self.call_off_step() {
            self.confide(Kind::Step, "The step that waited on navigation is called off.");
        }
        self.rescale_day(before);
        Ok(())
    }

    pub fn set_pace(&mut self, name: &str) -> Done {
        let paces = &self.system().paces;
        if paces.is_empty() {
            return Err(format!("The {} rules have no paces; `rules 5e-paces` has three.", self.system().name).into());
        }
        let pace = paces.iter().find(|pace| same(&pace.name, name));
        let pace = pace.ok_or_else(|| unknown("pace", name, paces.iter().map(|pace| &pace.name)))?;
        let before = self.day_scale();
        self.play.pace = Some(pace.name.clone());
        let note = if pace.note.is_empty() { String::new() } else { format!(": {}", pace.note) };
        self.announce(Kind::Party, format_args!("The party goes at a {} pace{note}.", pace.name));
        self.rescale_day(before);
        Ok(())
    }
}
