//! Answering a waiting check, and carrying out what follows.

use super::character::CharacterId;
use super::check::{Check, CheckKind, Edge};
use super::event::{Event, Kind, Tone};
use super::{Done, Turn};
use crate::map::Side;
use crate::text::capitalised;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Roll,
    /// A real die's total, which is final.
    Total(i32),
    Pass,
    /// For navigation, the GM may say which way the party strays.
    Fail(Option<Side>),
}

/// An answered check.
pub(super) struct Verdict {
    pub check: Check,
    answer: Answer,
    /// The faces rolled, and the bonus.
    working: Option<(u32, Option<u32>, i32)>,
    pub total: i32,
    pub success: bool,
}

impl Turn<'_> {
    pub fn first_check(&self) -> Done<usize> {
        if self.play.pending.is_empty() { Err("No check is waiting.".into()) } else { Ok(0) }
    }

    /// The position of the first check that waits for a character.
    pub fn check_of(&self, who: CharacterId) -> Option<usize> {
        self.play.pending.iter().position(|check| self.odds(check).roller.is_some_and(|roller| roller.id == who))
    }

    /// Rolls everything that waits, and whatever the results bring.
    pub fn roll_all(&mut self) -> Done {
        while !self.play.pending.is_empty() {
            self.answer(0, Answer::Roll)?;
        }
        Ok(())
    }

    /// Answers each check that waits now, but none that the answers bring.
    pub fn answer_each(&mut self, choose: impl Fn(&Self, &Check) -> Answer) -> Done {
        self.first_check()?;
        for check in self.play.pending.clone() {
            if let Some(at) = self.play.pending.iter().position(|waiting| *waiting == check) {
                self.answer(at, if check.kind.test().is_some() { choose(self, &check) } else { Answer::Roll })?;
            }
        }
        Ok(())
    }

    pub fn answer(&mut self, at: usize, answer: Answer) -> Done {
        let check = self.play.pending.remove(at);
        if let CheckKind::Navigation { to, forced: false } = check.kind
            && let Some(refusal) = self.refusal_of_step(to).filter(|_| !self.forced)
        {
            self.confide(Kind::Step, format_args!("The step to {to} is called off. {}", refusal.message));
            return Ok(());
        }
        let verdict = self.judge(check, answer)?;
        let by_gm = matches!(answer, Answer::Total(_));
        match verdict.check.kind {
            CheckKind::Weather => self.set_weather(verdict.total, by_gm),
            CheckKind::Encounter => self.set_encounter_die(verdict.total, by_gm),
            CheckKind::Navigation { to, .. } => {
                self.log(Kind::Check, |turn, line| {
                    let blazes = turn.system().navigation.trailblazing;
                    let result = if !verdict.success {
                        "astray"
                    } else if blazes {
                        "trailblazed"
                    } else {
                        "on course"
                    };
                    turn.tell_verdict(line, &verdict, result)
                });
                self.finish_navigation(to, verdict.success, if let Answer::Fail(stray) = answer { stray } else { None })
            }
            _ if matches!(answer, Answer::Fail(Some(_))) => {
                Err("Only a navigation check can fail in a direction.".into())
            }
            CheckKind::Marching => {
                self.finish_marching(&verdict);
                Ok(())
            }
            _ => {
                self.finish_downtime(&verdict);
                Ok(())
            }
        }
    }

    fn judge(&mut self, check: Check, answer: Answer) -> Done<Verdict> {
        let odds = self.odds(&check);
        let (die, bonus, edge) = (u32::from(odds.die), odds.bonus, odds.edge);
        let (total, working) = match answer {
            Answer::Roll => {
                let first = self.play.dice.roll(die);
                let second = (edge != Edge::None).then(|| self.play.dice.roll(die));
                let other = second.unwrap_or(first);
                let kept = if edge == Edge::Advantage { first.max(other) } else { first.min(other) };
                (kept as i32 + bonus, Some((first, second, bonus)))
            }
            Answer::Total(total) => (total, None),
            _ if check.kind.test().is_none() => {
                return Err(format!(
                    "The {} die is not passed or failed: `roll` it, or give its number.",
                    check.kind.word()
                )
                .into());
            }
            Answer::Pass => (check.dc, None),
            Answer::Fail(_) => (check.dc.saturating_sub(1), None),
        };
        Ok(Verdict { success: total >= check.dc, check, answer, working, total })
    }

    /// `Marching DC 12: Ada 9 (d20 7, +2), exhaustion 1.` None of it is for the players, who never see a DC.
    pub(super) fn tell_verdict(&self, line: Event, verdict: &Verdict, result: impl std::fmt::Display) -> Event {
        let odds = self.odds(&verdict.check);
        let mut line = line.gm(format_args!(
            "{} DC {}: {} ",
            capitalised(verdict.check.kind.word()),
            verdict.check.dc,
            odds.who()
        ));
        line = match verdict.answer {
            Answer::Pass => line.gm("passes"),
            Answer::Fail(_) => line.gm("fails"),
            Answer::Roll => line.gm(verdict.total),
            Answer::Total(total) => line.gm(total).toned(Tone::Faint, " (real die)"),
        };
        if let Some((first, second, bonus)) = verdict.working {
            let second = second.map(|face| format!(" and {face}")).unwrap_or_default();
            let bonus = if odds.skill.is_empty() { String::new() } else { format!(", {bonus:+}") };
            line = line.toned(Tone::Faint, format_args!(" (d{} {first}{second}{bonus})", odds.die));
        }
        line.gm(", ")
            .toned(if verdict.success { Tone::Good } else { Tone::Bad }, result)
            .gm(".")
            .by_gm(matches!(verdict.answer, Answer::Pass | Answer::Fail(_)))
    }
}
