//! The hex panel: what to read out, and what is secret.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::map::{Feature, FeatureKind};
use crate::text::{capitalised, list};
use crate::tui::action::{Action, Context};
use crate::tui::areas::Areas;
use crate::tui::game::Game;
use crate::tui::map::lettering::{MARKER, icon_glyph};
use crate::tui::paint::{Edges, Row, panel, plain, put_right, put_rows, row_of, span, wrap};
use crate::view::hex::{FeatureView, HexView};

/// The focused hex's paragraphs: its standing, those to read out, and the secret ones.
pub fn paragraphs(game: &Game) -> [Vec<Row>; 3] {
    let (theme, turn) = (&game.theme, game.campaign().look());
    let Some(view) = HexView::of(&turn, game.focus()) else { return Default::default() };
    let routes = view
        .routes
        .iter()
        .map(|(kind, ways)| format!("{kind} {}", list(ways, "and").to_uppercase().replace("AND", "and")));
    let standing = vec![vec![span(
        capitalised(&view.tags().into_iter().chain(routes).collect::<Vec<_>>().join(" · ")),
        theme.faint,
    )]];
    let is_open = |feature: &&FeatureView| {
        feature.revealed || crate::rules::sight::is_plain(&Feature::new("", feature.kind, feature.icon))
    };
    let describe = |feature: &FeatureView, style| {
        let kind = if feature.revealed && feature.kind != FeatureKind::Landmark {
            String::new()
        } else {
            format!(" ({})", feature.kind)
        };
        vec![
            span(format!("{} {}", icon_glyph(feature.icon), feature.name), style),
            span(kind, theme.faint),
            plain(format!(" {}", feature.text)),
        ]
    };
    let mut open: Vec<Row> =
        view.features.iter().filter(is_open).map(|feature| describe(feature, theme.strong)).collect();
    open.extend((!view.description.is_empty()).then(|| vec![plain(view.description)]));
    let labelled = |label: &str, text: &str| vec![span(format!("{label} "), theme.secret.bold()), plain(text)];
    let mut secret: Vec<Row> = view.marks.iter().map(|mark| labelled(MARKER, mark)).collect();
    secret.extend(view.encounter.map(|placed| labelled("Encounter", placed)));
    let cost = turn.search_cost(view.hex).filter(|_| game.focus().map == turn.play.place.map);
    for feature in view.features.iter().filter(|feature| !is_open(feature)) {
        let mut row = describe(feature, theme.secret.bold());
        if let Some(cost) = cost {
            row[1] = span(format!(" ({}, search {})", feature.kind, turn.system().unit.short(cost)), theme.faint);
        }
        secret.push(row);
    }
    secret.extend((!view.key.is_empty()).then(|| labelled("Secret", view.key)));
    [standing, open, secret]
}

/// The rows that the whole panel would like.
pub fn height(game: &Game, areas: &Areas) -> usize {
    let (inside, paragraphs) = (areas.edges.inside(areas.hex), paragraphs(game).concat());
    paragraphs.iter().map(|paragraph| wrap(paragraph, inside.width, inside.height.into()).len()).sum::<usize>()
        + areas.edges.rows()
}

pub fn draw(buffer: &mut Buffer, outer: Rect, edges: Edges, game: &Game) {
    let (theme, focus) = (&game.theme, game.focus());
    let terrain = HexView::of(&game.campaign().look(), focus).map_or("no hex".to_owned(), |view| view.terrain_phrase());
    let area =
        panel(buffer, outer, edges, theme, &[span(format!("{} · {terrain}", game.name_of(focus)), theme.strong)]);
    let room = usize::from(area.height);
    let [mut standing, mut open, mut secret] = paragraphs(game)
        .map(|part| part.iter().flat_map(|paragraph| wrap(paragraph, area.width, room + 1)).collect::<Vec<Row>>());
    // Where all does not fit, the secrets keep at least half, as the log has what is read out.
    let spare = room.saturating_sub(open.len() + secret.len());
    standing.truncate(if room > 8 { spare.max(1) } else { spare });
    let (room, wanted) = (room - standing.len(), open.len() + secret.len());
    let secret_rows = secret.len().min(room.saturating_sub(open.len()).max(room.div_ceil(2)));
    for (rows, most) in [(&mut secret, secret_rows), (&mut open, room - secret_rows)] {
        if rows.len() > most {
            rows.truncate(most);
            rows.last_mut().into_iter().for_each(|row| row.push(plain("…")));
        }
    }
    let gap = (wanted < room && !open.is_empty()).then(Row::new);
    put_rows(buffer, area, &[standing, open, Vec::from_iter(gap), secret].concat());
    if wanted > room && outer.width > 30 {
        let key = game.keymap.name(&[Context::Everywhere], Action::Key);
        put_right(
            buffer,
            row_of(Rect { width: outer.width - 2, ..outer }, 0),
            &[span(format!(" {key}"), theme.key), span(" all ", theme.faint)],
        );
    }
}
