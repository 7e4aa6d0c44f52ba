//! The keys that answer a waiting check.

use crossterm::event::{KeyCode, KeyEvent};

use super::action::Action;
use super::game::Game;
use super::panels::bar::Hint;
use crate::rules::check::Edge;
use crate::text::quoted;

pub const ANSWER_FIRST: &str = "Answer the check first, or undo.";

/// Returns whether the key went into the total.
pub fn type_digit(game: &mut Game, key: KeyEvent) -> bool {
    let total = &mut game.answering.total;
    match key.code {
        KeyCode::Char(digit @ '0'..='9') if key.modifiers.is_empty() => {
            total.extend((total.len() < 3).then_some(digit))
        }
        KeyCode::Backspace => drop(total.pop()),
        KeyCode::Esc if !total.is_empty() => total.clear(),
        _ => return false,
    }
    true
}

/// Returns whether the action is one for a check.
pub fn act(game: &mut Game, action: Action) -> bool {
    // "This one rolled 3; roll for the rest."
    if action == Action::RollAll
        && !game.answering.total.is_empty()
        && act(game, Action::Roll)
        && game.message.is_some()
    {
        return true;
    }
    let turn = game.campaign().look();
    let (waiting, at) = (turn.play.pending.len(), game.answering.check);
    let Some(check) = turn.play.pending.get(at) else { return false };
    let who = turn
        .odds(check)
        .roller
        .filter(|_| at > 0)
        .map(|roller| format!(" {}", quoted(&roller.name)))
        .unwrap_or_default();
    let line = match action {
        Action::Roll => format!("roll{who} {}", game.answering.total),
        Action::RollAll => "roll all".to_owned(),
        Action::Pass => format!("pass{who}"),
        Action::Fail if who.is_empty() => "fail".to_owned(),
        Action::Fail => format!("fail{who} only"),
        Action::Skip => "skip".to_owned(),
        Action::Easier => "dc -1".to_owned(),
        Action::Harder => "dc +1".to_owned(),
        Action::Edge => {
            let next = Edge::ALL[(turn.odds(check).edge as usize + 1) % Edge::ALL.len()];
            format!("edge {next}{who}")
        }
        Action::Previous | Action::Next => {
            // A check can be answered out of turn only by its roller's name.
            let by_name =
                |&at: &usize| at == 0 || turn.play.pending[at].who.is_some_and(|who| turn.check_of(who) == Some(at));
            let step = if action == Action::Next { 1 } else { waiting - 1 };
            let chosen = (1..=waiting).map(|n| (at + n * step) % waiting).find(by_name).unwrap_or(0);
            drop(turn);
            game.answering.check = chosen;
            if waiting == 1 {
                game.complain(ANSWER_FIRST);
            }
            return true;
        }
        _ => return false,
    };
    drop(turn);
    if !game.run(line.trim_end()) {
        game.answering.total.clear();
    } else if matches!(action, Action::Easier | Action::Harder | Action::Edge) {
        game.answering.check = at;
    }
    true
}

pub fn hints(game: &Game) -> Vec<Hint> {
    let pending = &game.campaign().play.pending;
    if pending[0].kind.test().is_none() {
        return vec![
            Action::Roll.into(),
            Hint::Fixed("0-9", "the die's face"),
            Action::RollAll.into(),
            Action::Undo.into(),
        ];
    }
    let several = pending.len() > 1;
    let hints = [
        Some(Action::Roll.into()),
        Some(Hint::Fixed("0-9", "their total")),
        Some(Hint::Named(Action::RollAll, if several { "everyone" } else { "roll all" })),
        Some(Action::Pass.into()),
        Some(Action::Fail.into()),
        several.then_some(Hint::Keys(&[Action::Previous, Action::Next], "who")),
        Some(Action::Undo.into()),
        Some(Hint::Keys(&[Action::Easier, Action::Harder], "DC")),
        Some(Action::Edge.into()),
        Some(Action::Skip.into()),
    ];
    hints.into_iter().flatten().collect()
}
