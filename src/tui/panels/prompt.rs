//! The rows above the key bar: a message, the check that is due, or a hint.

use ratatui::layout::Rect;

use crate::rules::check::CheckKind;
use crate::rules::{Refusal, Turn};
use crate::text::{capitalised, list};
use crate::tui::action::{Action, Context};
use crate::tui::frame::Frame;
use crate::tui::game::{Game, Message};
use crate::tui::paint::{Row, plain, put_rows, span, split_bottom, width, wrap};
use crate::view::status;

const MOST_ROWS: usize = 3;

/// The spans of a check's row that come before its text cursor.
const BEFORE_CURSOR: usize = 4;

pub fn rows(game: &Game, contexts: &[Context], columns: u16, at_table: bool) -> Vec<Row> {
    let (theme, turn) = (&game.theme, game.campaign().look());
    let unsaved = game
        .session
        .problem()
        .map(|problem| vec![span(format!("{problem} `:save-as FILE` saves elsewhere."), theme.bad.bold())]);
    let message = game.message.as_ref().map(|message| match message {
        Message::Told(text) => vec![plain(text)],
        Message::Refused(refusal) => refusal_row(game, contexts, refusal),
    });
    let hint = || hint(game, &turn, contexts).filter(|_| at_table && turn.play.pending.is_empty());
    let paragraphs = unsaved.into_iter().chain(message.or_else(hint));
    let indented = |row: Row| [vec![plain(" ")], row].concat();
    let mut rows: Vec<Row> =
        paragraphs.flat_map(|paragraph| wrap(&paragraph, columns.saturating_sub(2), MOST_ROWS)).map(indented).collect();
    rows.extend(check_row(game, &turn));
    rows
}

fn refusal_row(game: &Game, contexts: &[Context], refusal: &Refusal) -> Row {
    let offers = [(refusal.camp_helps, Action::Camp, " camps"), (game.refused.is_some(), Action::Force, " overrules")];
    let offers = offers
        .into_iter()
        .filter(|&(offered, ..)| offered)
        .map(|(_, action, words)| (game.keymap.name(contexts, action), words));
    let keys = offers
        .filter(|(key, _)| !key.is_empty())
        .flat_map(|(key, words)| [span(format!("  {key}"), game.theme.key), plain(words)]);
    [span(&refusal.message, game.theme.bad)].into_iter().chain(keys).collect()
}

fn check_row(game: &Game, turn: &Turn) -> Option<Row> {
    let (theme, pending, at) = (&game.theme, &turn.play.pending, game.answering.check);
    let (check, is_die) = pending.get(at).map(|check| (check, check.kind.test().is_none()))?;
    let way = match check.kind {
        CheckKind::Navigation { to, .. } => format!(" to {to}"),
        _ => String::new(),
    };
    let others = pending[at + 1..].iter().chain(&pending[..at]);
    let others = others.map(|other| {
        if other.kind.test().is_some() { turn.odds(other).who().to_owned() } else { other.kind.word().to_owned() }
    });
    let others =
        Some(list(others.take(8), "and")).filter(|names| !names.is_empty()).map(|names| format!("    then {names}"));
    Some(vec![
        span(format!(" {} ", check.kind.word().to_uppercase()), theme.badge),
        span(if is_die { String::new() } else { format!(" {}{way}:", capitalised(turn.odds(check).who())) }, theme.key),
        plain(format!(" {}.  {}: ", status::terms_of(turn, check), if is_die { "Face" } else { "Total" })),
        span(&game.answering.total, theme.strong),
        span(others.unwrap_or_default(), theme.faint),
    ])
}

/// What matters now: today's reminder, a journey that was stopped, or in the first days the next key to learn.
fn hint(game: &Game, turn: &Turn, contexts: &[Context]) -> Option<Row> {
    let (play, theme) = (&turn.play, &game.theme);
    let teach = |before: &str, action, after: &str| {
        Some(vec![
            span(before, theme.faint),
            span(game.keymap.name(contexts, action), theme.key),
            span(after, theme.faint),
        ])
    };
    let reminders =
        turn.world.reminders.iter().filter(|reminder| reminder.day == play.day).map(|reminder| &reminder.text);
    match list(reminders, "and") {
        due if !due.is_empty() => Some(vec![span("Reminder: ", theme.key), plain(due)]),
        _ if play.journey.is_some() => {
            teach("", Action::GoOn, &format!(" goes on to {}.", play.journey.as_ref()?.stops.last()?))
        }
        _ if play.today.exposed => teach("The night was bitter: ", Action::CampScreen, " offers the cold damage."),
        _ if play.day > 2 => None,
        _ if play.party.is_empty() && turn.day_is_fresh() => {
            teach("Arrow keys move the party. ", Action::Party, " enters your characters.")
        }
        _ if play.day == 1 && turn.day_is_fresh() => {
            teach("Arrow keys, or the letters under Ways on, move the party. ", Action::Undo, " takes anything back.")
        }
        _ if play.today.spent >= turn.tariff().budget => {
            teach("The day is spent: ", Action::Camp, " camps and starts the next.")
        }
        _ if turn.invites_search(play.place) => teach("", Action::Search, " searches this hex."),
        _ => teach("", Action::Look, " looks at other hexes, and plans a route to one."),
    }
}

pub fn draw(frame: &mut Frame, game: &Game, area: Rect, rows: &[Row], is_answering: bool) {
    let check = rows.last().filter(|_| !game.campaign().play.pending.is_empty());
    let strip = split_bottom(area, 1).1;
    if let Some(check) = check {
        frame.buffer_mut().set_style(strip, game.theme.alert);
        let x = width(&check[..BEFORE_CURSOR.min(check.len())]);
        if is_answering && !strip.is_empty() && x < strip.width.into() {
            frame.set_cursor_position((strip.x + x as u16, strip.y));
        }
    }
    put_rows(frame.buffer_mut(), area, &rows[rows.len().saturating_sub(area.height.into())..]);
}
