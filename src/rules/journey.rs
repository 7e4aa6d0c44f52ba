//! Journeys of many steps, and what stops them.

use serde::{Deserialize, Serialize};

use super::book::Overrun;
use super::clock::MAX_DAYS;
use super::day::Night;
use super::dice::Dice;
use super::event::Kind;
pub use super::itinerary::{Itinerary, Next, Plan};
use super::play::Play;
use super::turn::Tally;
use super::{Done, Refusal, Turn, Voice};
use crate::amount::Amount;
use crate::map::Hex;
use crate::text::{count, is_default};

pub const MAX_WAYPOINTS: usize = 20;

/// How long a day of forced marching lasts, unless the GM says otherwise.
pub const USUAL_MARCH_HOURS: u8 = 12;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Journey {
    /// The waypoints still ahead, then the goal.
    pub stops: Vec<Hex>,
    /// Keep to what the players have seen.
    #[serde(skip_serializing_if = "is_default")]
    pub known: bool,
    /// March on until this many hours each day.
    #[serde(skip_serializing_if = "is_default")]
    pub march: Option<u8>,
    /// Camp when the day is spent and go on, in place of stopping.
    #[serde(skip_serializing_if = "is_default")]
    pub camp: bool,
}

impl Journey {
    pub fn goal(&self) -> Hex {
        self.stops.last().copied().unwrap_or_default()
    }
}

impl<'a> Turn<'a> {
    /// A silent copy to try things on. Its dice are unrelated to the campaign's, so it foretells no roll.
    pub fn rehearsal(&self, dice: Dice) -> Self {
        let play = Play { dice, encounters: Default::default(), journey: None, ..self.play.clone() };
        Self { learned: self.learned.clone(), ..Self::new(self.world, self.knowledge, play, Voice::Silent) }
    }

    /// A stopped journey's next stop may be reached by a single step, or by the answer to a check.
    pub(super) fn tick_off_stop(&mut self) {
        let here = self.here();
        self.play.journey.take_if(|journey| {
            journey.stops.drain(..usize::from(journey.stops.first() == Some(&here)));
            journey.stops.is_empty()
        });
    }

    pub fn plan(&self, journey: &Journey) -> Done<Plan> {
        Itinerary::new(self, journey).plan(self)
    }

    /// The days that a journey begun on `first_day` has taken; arriving that day is 1. Where days pass by
    /// themselves, one that ends with its day leaves the clock at the next dawn, which it has not used.
    pub fn days_since(&self, first_day: u32) -> u32 {
        let ended_with_its_day = self.tariff().overrun() == Overrun::NextDay && self.day_is_fresh();
        (self.play.day - first_day + u32::from(!ended_with_its_day)).max(1)
    }

    /// Walks a journey until it ends or the GM is needed. What is left of it is kept, for `go` to take up.
    pub fn travel(&mut self, mut journey: Journey) -> Done {
        self.require_no_checks()?;
        let (start, day, spent) = (self.here(), self.play.day, self.play.today.spent);
        let mut itinerary = Itinerary::new(self, &journey);
        // Every leg is tried first, so that the party does not set out for a place that it cannot reach.
        if journey.stops.len() > 1 {
            itinerary.plan(self)?;
            itinerary.reached = 0;
        }
        let skips_time = self.tariff().overrun() == Overrun::NextDay;
        let mut walk = |turn: &mut Self| turn.walk(&journey, &mut itinerary, skips_time);
        let stop = if skips_time { self.in_summary(walk) } else { walk(self) }?;
        let goal = journey.goal();
        let arrived = itinerary.way(self.here(), self.play.carry) == Next::Arrived;
        journey.stops.drain(..itinerary.reached);
        self.play.journey = (!arrived).then_some(journey);
        let Tally { hexes, meals, meals_missed, .. } = self.tally;
        if hexes > 1 || skips_time {
            self.log(Kind::Step, |turn, line| {
                let nights = turn.play.day - day;
                let days = match skips_time {
                    true => Amount::from(nights) + (turn.play.today.spent - spent).over(turn.tariff().budget),
                    false => turn.days_since(day).into(),
                };
                let mut line = line.both(format_args!("A journey of {}", count(hexes, "hex")));
                if skips_time || nights > 0 {
                    let (days, rations) = (count(days, "day"), count(meals - meals_missed, "ration"));
                    line = line.both(format_args!(" in {days}, on {rations}"));
                }
                let line = if meals_missed > 0 {
                    line.both(format_args!(", {} short", count(meals_missed, "meal")))
                } else {
                    line
                };
                let end = if arrived {
                    format!("reaches {goal}")
                } else {
                    format!("stops in {} for {stop}, short of {goal}", turn.here())
                };
                turn.kept_from_the_lost(line.gm(format_args!(", from {start}, {end}")).both("."))
            });
        }
        Ok(())
    }

    /// Returns what it stopped for.
    fn walk(&mut self, journey: &Journey, itinerary: &mut Itinerary, skips_time: bool) -> Done<&'static str> {
        let first_day = self.play.day;
        loop {
            let (moved, lost, events) = (self.tally.hexes > 0, self.play.lost.is_some(), self.output.events.len());
            match itinerary.next(self) {
                Next::Step(side) => self.step(side)?,
                Next::Camp if journey.camp => self.camp(Night { usual: true, ..Night::default() })?,
                Next::Camp if moved => return Ok("the night"),
                Next::Camp => {
                    let message = "The day has no room left for the next step of that route.".to_owned();
                    self.overrule(Refusal { message, by_rule: true, camp_helps: true })?;
                    if let Next::Step(side) = itinerary.way(self.here(), self.play.carry) {
                        self.step(side)?;
                    }
                }
                Next::Arrived if moved => return Ok("its end"),
                Next::Arrived => return Err("The party is there already.".into()),
                Next::NoWay if moved => return Ok("want of a way on"),
                Next::NoWay => return Err(itinerary.no_way(self)),
            }
            let has_news = self.output.events[events..].iter().any(|event| event.kind == Kind::News);
            let stops = [
                (self.tally.encounters > 0, "an encounter"),
                (!self.play.pending.is_empty(), "a check"),
                (self.play.day - first_day >= MAX_DAYS, "ten years gone"),
                (!skips_time && self.tally.discoveries > 0, "something new"),
                (!skips_time && (has_news || lost != self.play.lost.is_some()), "news"),
            ];
            if let Some((_, reason)) = stops.into_iter().find(|&(applies, _)| applies) {
                return Ok(reason);
            }
        }
    }
}
