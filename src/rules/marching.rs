//! Forced marches.

use super::Turn;
use super::answer::Verdict;
use super::book::Overrun;
use super::check::CheckKind;
use super::event::Kind;
use super::price::Tariff;
use crate::amount::Amount;
use crate::text::capitalised;

impl Turn<'_> {
    /// The DC after an action of this cost that ends with this much explored; None if it asks no check.
    pub(super) fn marching_dc(&self, tariff: &Tariff, cost: Amount, explored: Amount) -> Option<i32> {
        let is_forced = tariff.overrun() == Overrun::March && cost > Amount::ZERO && explored > tariff.budget;
        is_forced.then(|| i32::from(self.system().marching.dc) + tariff.hours(explored - tariff.budget).ceil() as i32)
    }

    pub(super) fn ask_marching(&mut self, tariff: &Tariff, cost: Amount) {
        let Some(dc) = self.marching_dc(tariff, cost, self.explored()) else { return };
        self.tally.marching_checks += 1;
        let marchers: Vec<_> =
            self.play.party.iter().filter(|character| character.can_act()).map(|character| character.id).collect();
        if self.play.party.is_empty() {
            self.ask(CheckKind::Marching, None, dc);
        }
        marchers.into_iter().for_each(|id| self.ask(CheckKind::Marching, Some(id), dc));
    }

    pub(super) fn finish_marching(&mut self, verdict: &Verdict) {
        let at = self.play.position_of(verdict.check.who);
        let level = at.map(|at| self.play.party[at].exhaustion.saturating_add(1));
        self.log(Kind::Check, |turn, line| {
            let who = capitalised(turn.odds(&verdict.check).who());
            match (verdict.success, level) {
                (true, _) => turn
                    .tell_verdict(line, verdict, "keeps up")
                    .players(format_args!("{who} keeps up with the forced march.")),
                (false, Some(level)) => turn
                    .tell_verdict(line, verdict, format_args!("exhaustion {level}"))
                    .players(format_args!("The forced march takes {who} to exhaustion {level}.")),
                (false, None) => turn
                    .tell_verdict(line, verdict, "a level of exhaustion")
                    .players("The forced march exhausts the party."),
            }
        });
        if let (false, Some(at), Some(level)) = (verdict.success, at, level) {
            self.set_exhaustion(at, level);
        }
    }
}
