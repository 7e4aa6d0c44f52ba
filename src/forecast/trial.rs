//! One simulated journey after another, all from the same start.

use super::{MAX_RUNS, Question};
use crate::campaign::Campaign;
use crate::rules::day::Night;
use crate::rules::dice::Dice;
use crate::rules::journey::Itinerary;
use crate::rules::play::Today;
use crate::rules::{Done, Tally, Turn};

/// A party gives up after this many times the days of a journey with no mishap, but not before [`LEAST_PATIENCE`] days.
const PATIENCE: u32 = 10;
const LEAST_PATIENCE: u32 = 365;

/// How one run went.
pub(super) struct Trial {
    /// None if it never arrived.
    pub days: Option<u32>,
    pub tally: Tally,
    pub was_lost: bool,
    /// The highest level that a failed check took anyone to; 0 if none did.
    pub exhaustion: u8,
    pub deaths: u32,
}

pub(super) struct Trials<'a> {
    start: Turn<'a>,
    itinerary: Itinerary<'a>,
    /// The first dawn is still to be rolled.
    before_dawn: bool,
    most_days: u32,
}

impl<'a> Trials<'a> {
    pub fn new(campaign: &'a Campaign, question: &Question) -> Done<Self> {
        if !(1..=MAX_RUNS).contains(&question.runs) {
            return Err(format!("A forecast takes from 1 to {MAX_RUNS} runs.").into());
        }
        let mut start = campaign.look().rehearsal(Dice::seeded(question.seed));
        if let Some(month) = &question.month {
            let (calendar, path, play) = (&start.customs().calendar, vec![start.here()], &mut start.play);
            play.calendar = calendar.shift_to(play.day, play.calendar, 1, month)?;
            (play.today, play.carry.half) = (Today { path, ..Today::default() }, false);
            play.pending.clear();
        }
        if let Some(mode) = &question.travel {
            start.set_mode(mode)?;
        }
        let mut itinerary = Itinerary::new(&start, &question.journey);
        let most_days = (itinerary.plan(&start)?.days * PATIENCE).max(LEAST_PATIENCE);
        Ok(Self { start, itinerary, before_dawn: question.month.is_some(), most_days })
    }

    /// A run's dice depend only on the seed and its number, so it goes the same way on any thread.
    pub fn play(&mut self, number: u32) -> Done<Trial> {
        let mut turn = self.start.rehearsal(self.start.play.dice.branch(number.into()));
        if self.before_dawn {
            turn.ensure_dawn_rolls();
        }
        let mut exhaustion = 0;
        let roll = |turn: &mut Turn| {
            let levels = |turn: &Turn| turn.play.party.iter().map(|member| member.exhaustion).collect::<Vec<_>>();
            let before = levels(turn);
            turn.roll_all()?;
            let raised = turn.play.party.iter().zip(before).filter(|(member, old)| member.exhaustion > *old);
            exhaustion = raised.map(|(member, _)| member.exhaustion).fold(exhaustion, u8::max);
            Ok(())
        };
        let night = Night { usual: true, ..Night::default() };
        let arrived = self.itinerary.rehearse(&mut turn, night, self.most_days, roll)?;
        Ok(Trial {
            days: arrived.then(|| turn.days_since(self.start.play.day)),
            tally: turn.tally,
            was_lost: turn.tally.times_lost > 0 || self.start.play.lost.is_some(),
            exhaustion,
            deaths: (self.start.play.present().count() - turn.play.present().count()) as u32,
        })
    }
}
