//! Undo, redo, rewind and reroll. The first three only set values from records, and never run the rules again.

use std::sync::Arc;

use super::history::RawRecord;
use super::record::{Changes, Timeline, Way};
use super::{Campaign, Outcome, Past, Step};
use crate::rules::event::Kind;
use crate::rules::world::WorldEdit;
use crate::rules::{Done, Refusal, Turn};
use crate::text::shortened;

fn damaged(at: usize) -> impl Fn(String) -> String {
    move |cause| format!("History record {} does not fit this campaign ({cause}), so play cannot go past it.", at + 1)
}

impl Campaign {
    pub fn undo(&mut self) -> Done<Outcome> {
        self.move_once(Step::Undo, "Undid", self.history.position().saturating_sub(1))
    }

    pub fn redo(&mut self) -> Done<Outcome> {
        self.move_once(Step::Redo, "Redid", self.history.position())
    }

    fn move_once(&mut self, step: Step, verb: &str, at: usize) -> Done<Outcome> {
        self.replay(&step)?;
        let entry = self.history.record(at).and_then(|record| record.entry().ok()).unwrap_or_default();
        let what = entry.events.first().map(|event| format!(" (day {}: {})", event.day, shortened(&event.text, 70)));
        let reply = vec![format!("{verb} `{}`{}", shortened(&entry.command, 40), what.unwrap_or_default())];
        Ok(Outcome { step: Some(step), lines: Vec::new(), reply })
    }

    /// Repeats a step from a journal.
    pub fn replay(&mut self, step: &Step) -> Result<(), String> {
        let position = self.history.position();
        let record = |at: usize| self.history.record(at).cloned();
        match step {
            Step::Do(record) => {
                self.pass(record, Way::Forward).map_err(damaged(position))?;
                self.history.push(record.clone());
            }
            // The first record is the opening dawn.
            Step::Undo => {
                let last =
                    position.checked_sub(1).filter(|&at| at > 0).and_then(record).ok_or("There is nothing to undo.")?;
                self.pass(&last, Way::Back).map_err(damaged(position - 1))?;
                self.history.set_position(position - 1);
            }
            Step::Redo => {
                self.pass(&record(position).ok_or("There is nothing to redo.")?, Way::Forward)
                    .map_err(damaged(position))?;
                self.history.set_position(position + 1);
            }
        }
        Ok(())
    }

    fn pass(&mut self, record: &RawRecord, way: Way) -> Result<(), String> {
        let (changes, mut timeline) = (record.changes()?, Timeline::at(&self.play));
        timeline.pass(&changes, way)?;
        let (play, learned) = timeline.finish()?;
        let reverses = self.edit_world(match way {
            Way::Forward => changes.world.into_iter().map(|(redo, _)| redo).collect(),
            Way::Back => changes.world.into_iter().rev().map(|(_, undo)| undo).collect(),
        });
        self.check_place(&play).inspect_err(|_| drop(self.edit_world(reverses.into_iter().rev().collect())))?;
        self.adopt(play, learned);
        Ok(())
    }

    /// Returns the reverse of each edit.
    fn edit_world(&mut self, edits: Vec<WorldEdit>) -> Vec<WorldEdit> {
        edits.into_iter().map(|edit| Arc::make_mut(&mut self.world).apply(edit)).collect()
    }

    /// Play and knowledge as they were when only `kept` records had been made.
    fn past(&self, kept: usize) -> Result<Past, String> {
        let mut timeline = Timeline::at(&self.play);
        for (at, record) in self.history.done().enumerate().skip(kept).rev() {
            record.changes().and_then(|changes| timeline.pass(&changes, Way::Back)).map_err(damaged(at))?;
        }
        let state = timeline.finish().and_then(|state| self.check_place(&state.0).map(|()| state));
        Ok(Past { again: Vec::new(), back_to: Some(kept), state: Some(state.map_err(damaged(kept))?) })
    }

    /// Takes play back to just after the command that wrote a log line, keeping later notes and map edits.
    pub fn rewind(&mut self, line: u32) -> Done<Outcome> {
        let wrote = self.history.entries().find(|(_, entry, _)| (1..=line).contains(&entry.line));
        let shown = wrote.filter(|(_, entry, stands)| {
            entry.events.get((line - entry.line) as usize).is_some_and(|event| *stands || event.kind.outlasts_rewind())
        });
        let (at, ..) = shown.ok_or_else(|| format!("The log has no line {line}."))?;
        if at + 1 == self.history.position() {
            return Err(format!("Line {line} is from the last command, so play is there already.").into());
        }
        self.transact_from(self.past(at + 1)?, &format!("rewind {line}"), |turn| {
            turn.log(Kind::Party, |_, event| event.gm(format_args!("Play is rewound to line {line}.")).by_gm(true));
            turn.reply(
                "The party, the clock and the players' map are as they were then. Later notes and map edits are kept.",
            );
            Ok(())
        })
    }

    /// Takes back the last command that rolled, and has `run` do it again with the dice that come next.
    /// The few commands of play that may have followed it are done again too.
    pub fn reroll(&mut self, run: impl Fn(&mut Turn, &str) -> Done) -> Done<Outcome> {
        let (kept, commands) = self.since_last_roll()?;
        let dice = self.play.dice;
        let past = Past { again: commands.clone(), ..self.past(kept)? };
        self.transact_from(past, "reroll", |turn| {
            turn.play.dice = dice;
            turn.correct("Rolled again:");
            commands.iter().try_for_each(|command| {
                turn.forced = false;
                if command.is_empty() {
                    turn.begin();
                    return Ok(());
                }
                let why = |refusal: Refusal| {
                    format!(
                        "With new dice, `{}` is refused: {} `undo` back to the roll first.",
                        shortened(command, 40),
                        refusal.message
                    )
                };
                Ok(run(turn, command).map_err(why)?)
            })
        })
    }

    /// How many records came before the last that rolled, and the commands of play from that one on.
    fn since_last_roll(&self) -> Result<(usize, Vec<String>), String> {
        const MOST_REPEATED: usize = 20;
        let mut commands = Vec::new();
        for (at, record) in self.history.done().enumerate().rev() {
            let (entry, changes) = (record.entry().map_err(damaged(at))?, record.changes().map_err(damaged(at))?);
            let is_rewind = entry.back_to.is_some() && entry.again.is_empty();
            // An edit stays made, so its command cannot be done a second time.
            if is_rewind || commands.len() > MOST_REPEATED || !changes.world.is_empty() && changes.rolled_dice() {
                break;
            }
            if changes.world.is_empty() && changes != Changes::default() {
                commands.splice(0..0, if entry.again.is_empty() { vec![entry.command] } else { entry.again });
            }
            if changes.rolled_dice() {
                return Ok((entry.back_to.unwrap_or(at), commands));
            }
        }
        Err("There is no recent roll to make again; `undo` or `rewind` back to one first.".to_owned())
    }
}
