//! The panels of the table. Each draws from the campaign and keeps nothing.

pub mod bar;
pub mod encounter;
pub mod hex;
pub mod log;
pub mod party;
pub mod players;
pub mod prompt;
mod top;
mod ways;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};

use super::areas::{Areas, Wants};
use super::game::Game;
use super::map::MapView;
use super::paint::{Edges, panel, span, split_bottom, split_top};
use crate::view::Chart;

pub fn areas(game: &Game, screen: Rect, prompt: usize, log: usize) -> Areas {
    let is_roomy = Areas::edges_for(screen) == Edges::All;
    let party = party::height(&game.campaign().look(), is_roomy);
    Areas::new(screen, &Wants { party, ways: 6 + usize::from(is_roomy), prompt, log })
}

/// The map goes right up to its frame.
fn map_room(area: Rect, edges: Edges) -> Rect {
    if edges == Edges::All { area.inner(Margin::new(1, 1)) } else { split_top(area, 1).1 }
}

pub fn draw_table(buffer: &mut Buffer, game: &mut Game, areas: &Areas) {
    let (campaign, theme, id) = (game.session.campaign(), &game.theme, game.focus().map);
    let region = campaign.world.region(id);
    let title = [
        span(&region.map.info.title, theme.strong),
        span(format!(" · {}-mile hexes", region.hex_miles()), theme.faint),
    ];
    panel(buffer, areas.map, areas.edges, theme, &title);
    let view = MapView {
        chart: Chart::for_gm(campaign, id),
        cursor: game.cursor.map(|cursor| cursor.hex),
        overlay: &game.overlay,
        theme,
    };
    view.draw(buffer, map_room(areas.map, areas.edges), &mut game.camera);

    let (game, turn) = (&*game, game.campaign().look());
    top::draw(buffer, areas.top, game, &turn);
    party::draw(buffer, areas, game, &turn);
    ways::draw(buffer, areas, game, &turn);
    log::draw(buffer, areas, game);
    let encounter_rows = if game.cursor.is_some() { 0 } else { encounter::height(game, areas) };
    let (hex, encounter) = split_bottom(areas.hex, encounter_rows);
    hex::draw(buffer, hex, areas.edges, game);
    encounter::draw(buffer, encounter, areas.edges, game);
}
