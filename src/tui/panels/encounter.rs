//! The newest open encounter, which stays on the screen until it is played or dropped.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::rules::encounters::Encounter;
use crate::tui::action::Action;
use crate::tui::areas::Areas;
use crate::tui::game::Game;
use crate::tui::paint::{Row, cut, panel, plain, put_rows, span, split_bottom, wrap};
use crate::tui::theme::Theme;

/// Its name, then each way to play it.
pub fn paragraphs(encounter: &Encounter, theme: &Theme) -> Vec<Row> {
    let ways =
        encounter.ways.iter().map(|(way, text)| vec![span(format!("{way} ").trim_start(), theme.key), plain(text)]);
    [vec![span(&encounter.name, theme.strong)]].into_iter().chain(ways).collect()
}

/// Draws at the foot of the hex panel's room, and returns what is left of that. It takes more than three fifths
/// only where the hex, which wants `hex_rows`, has no use for them.
pub fn draw(buffer: &mut Buffer, areas: &Areas, game: &Game, hex_rows: usize) -> Rect {
    let (theme, open, edges) = (&game.theme, &game.campaign().play.encounters, areas.edges);
    let Some(encounter) = open.last().filter(|_| game.cursor.is_none()) else { return areas.hex };
    let (room, width) = (usize::from(areas.hex.height), edges.inside(areas.hex).width);
    let most =
        if room < 12 { 1 } else { (room * 3 / 5).max(room.saturating_sub(hex_rows + edges.rows())) - edges.rows() };
    let mut wrapped: Vec<Vec<Row>> =
        paragraphs(encounter, theme).iter().map(|paragraph| wrap(paragraph, width, most)).collect();
    // The longest prompt gives up a row, until all fit.
    let mut shares: Vec<usize> = wrapped.iter().map(Vec::len).collect();
    for _ in most..shares.iter().sum() {
        shares.iter_mut().max().filter(|share| **share > 1).into_iter().for_each(|share| *share -= 1);
    }
    wrapped.iter_mut().zip(shares).for_each(|(rows, share)| cut(rows, share));
    let rows: Vec<Row> = wrapped.into_iter().flatten().take(most).collect();
    let (left, outer) = split_bottom(areas.hex, rows.len() + edges.rows());
    let others = if open.len() > 1 { format!(", {} more", open.len() - 1) } else { String::new() };
    let title = [span("Encounter", theme.bad.bold()), span(format!(" · day {}{others}", encounter.day), theme.faint)];
    let area = panel(buffer, outer, edges, theme, &title);
    put_rows(buffer, area, &rows);
    super::corner_key(buffer, outer, game, Action::Encounter, "play");
    left
}
