//! The newest open encounter, which stays on the screen until it is played or dropped.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::rules::encounters::Encounter;
use crate::tui::action::{Action, Context};
use crate::tui::areas::Areas;
use crate::tui::game::Game;
use crate::tui::paint::{Edges, Row, panel, plain, put_right, put_rows, span, wrap};
use crate::tui::theme::Theme;

/// Its name, then each way to play it.
pub fn paragraphs(encounter: &Encounter, theme: &Theme) -> Vec<Row> {
    let ways =
        encounter.ways.iter().map(|(way, text)| vec![span(format!("{way} ").trim_start(), theme.key), plain(text)]);
    [vec![span(&encounter.name, theme.strong)]].into_iter().chain(ways).collect()
}

pub fn height(game: &Game, areas: &Areas) -> usize {
    let Some(encounter) = game.campaign().play.encounters.last() else { return 0 };
    let (room, width) = (usize::from(areas.hex.height), areas.edges.inside(areas.hex).width);
    let wanted: usize =
        paragraphs(encounter, &game.theme).iter().map(|paragraph| wrap(paragraph, width, room).len()).sum();
    let most = if room < 12 {
        1
    } else {
        (room * 3 / 5).max(room.saturating_sub(super::hex::height(game, areas))) - areas.edges.rows()
    };
    wanted.min(most) + areas.edges.rows()
}

pub fn draw(buffer: &mut Buffer, outer: Rect, edges: Edges, game: &Game) {
    let (theme, play) = (&game.theme, &game.campaign().play);
    let Some(encounter) = play.encounters.last().filter(|_| outer.width > 20) else { return };
    let others = if play.encounters.len() > 1 { format!(" +{}", play.encounters.len() - 1) } else { String::new() };
    let area = panel(
        buffer,
        outer,
        edges,
        theme,
        &[span("Encounter", theme.bad.bold()), span(format!(" · day {}{others}", encounter.day), theme.faint)],
    );
    let key = game.keymap.name(&[Context::Table], Action::Encounter);
    put_right(
        buffer,
        Rect { width: outer.width - 2, ..outer },
        &[span(format!(" {key}"), theme.key), span(" play ", theme.faint)],
    );
    let (paragraphs, mut rows) = (paragraphs(encounter, theme), Vec::new());
    for (done, paragraph) in paragraphs.iter().enumerate() {
        let share = usize::from(area.height).saturating_sub(rows.len()) / (paragraphs.len() - done);
        rows.extend(wrap(paragraph, area.width, share.max(1)));
    }
    put_rows(buffer, area, &rows);
}
