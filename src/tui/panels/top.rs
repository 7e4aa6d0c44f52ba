//! The top bar: the date, the weather, the danger, and whether all is saved.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::rules::Turn;
use crate::rules::book::EncounterTime;
use crate::rules::check::Edge;
use crate::text::capitalised;
use crate::tui::game::Game;
use crate::tui::paint::{Row, plain, put, put_right, span, split_left, width};

pub fn draw(buffer: &mut Buffer, area: Rect, game: &Game, turn: &Turn) {
    let theme = &game.theme;
    buffer.set_style(area, theme.bar);
    let saved = if game.session.is_unsaved() {
        span(" NOT SAVED ", theme.bad.reversed().bold())
    } else {
        span("✓ saved ", theme.good)
    };
    let right: Row = game.server.iter().map(|_| span("● live  ", theme.weather)).chain([saved]).collect();
    let room = split_left(area, usize::from(area.width).saturating_sub(width(&right) + 1)).0;
    let row = |in_full: bool| {
        let mut row = vec![span(format!(" Day {}", turn.play.day), theme.key), plain(format!("  {}  ", turn.date()))];
        if let Some(weather) = turn.weather() {
            let sign = |edge, letter| match edge {
                Edge::Advantage => format!(" +{letter}"),
                Edge::Disadvantage => format!(" -{letter}"),
                Edge::None => String::new(),
            };
            let effects = if in_full {
                format!(" {}", weather.effects())
            } else {
                sign(weather.march, 'M') + &sign(weather.navigation, 'N')
            };
            row.extend([
                span(&weather.name, theme.weather.bold()),
                span(format!("{}  ", effects.trim_end()), theme.faint),
            ]);
        }
        if turn.play.lost.is_some() {
            row.extend([span(" LOST ", theme.bad.reversed().bold()), plain(" ")]);
        }
        if turn.system().encounters.when != EncounterTime::Never {
            let danger = turn.map().danger(turn.here());
            row.push(span(capitalised(danger.word()), theme.danger(danger)));
        }
        row
    };
    put(buffer, room, &Some(row(true)).filter(|row| width(row) <= room.width.into()).unwrap_or_else(|| row(false)));
    put_right(buffer, area, &right);
}
