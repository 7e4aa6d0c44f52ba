//! What is written in a hex: its number, terrain glyphs, feature and label.

use ratatui::style::Style;

use super::Tile;
use super::canvas::Canvas;
use crate::map::{Feature, Ground, Icon};
use crate::tui::colour::Rgb;
use crate::tui::paint::{columns_of, fitted, plain, wrap};
use crate::tui::theme::Theme;
use crate::view::{Chart, players};

pub const MARKER: &str = "⚑";

pub const fn ground_glyph(ground: Ground) -> &'static str {
    ["\"", "∩", "∴", "≡", "♣", "♠", ",", "▲", "≈"][ground as usize]
}

pub const fn icon_glyph(icon: Icon) -> &'static str {
    ["⌂", "♜", "♖", "∏", "Ω", "†", "☠", "∆", "☥", "≍", "✿", "◆"][icon as usize]
}

/// Ink of some strength on a filled hex; among outlines, the `plain` style.
pub fn ink(theme: &Theme, strength: i32, plain: Style) -> impl Fn(Rgb) -> Style {
    move |under| if theme.fills_hexes() { plain.fg(under.ink(strength).shown(theme.depth)) } else { plain }
}

/// A name in a few short rows: whole if it fits, else its longest word, which is most often the telling one.
fn label(name: &str, columns: usize, rows: usize) -> Vec<String> {
    if rows == 0 || columns_of(name) <= columns {
        return vec![name.to_owned(); rows.min(1)];
    }
    let name = name.strip_prefix("The ").unwrap_or(name);
    let could_fit = columns_of(name) < (columns + 1) * rows && name.split(' ').all(|word| columns_of(word) <= columns);
    if let Some(whole) =
        could_fit.then(|| wrap(&[plain(name)], columns as u16, rows + 1)).filter(|whole| whole.len() <= rows)
    {
        return whole.iter().flatten().map(|row| row.content.trim_end().to_owned()).collect();
    }
    let words = name.split([' ', '/', '-', ',']).map(|word| word.trim_end_matches("'s"));
    let word = words.max_by_key(|word| ((4..=columns).contains(&columns_of(word)), columns_of(word))).unwrap_or(name);
    vec![if columns_of(word) > columns {
        format!("{}…", fitted(word, columns - 1).trim_end())
    } else {
        word.to_owned()
    }]
}

/// The feature that stands for a hex: the first that the players know, else the first.
fn chief<'a>(chart: &Chart<'a>, tile: &Tile) -> Option<&'a Feature> {
    let features = &chart.map.details(tile.hex).features;
    features.iter().find(|feature| chart.shows(feature)).or(features.first())
}

pub(super) fn letter(canvas: &mut Canvas, chart: &Chart, tile: &Tile) {
    let (theme, zoom, (x, y)) = (canvas.theme, canvas.view.zoom, tile.centre);
    let (slots, at_row) = (zoom.slots, |row: i32| (x, y + 2 * row));
    let (feature, marks) = (chief(chart, tile), &chart.map.details(tile.hex).marks);
    let is_party = chart.party == Some(tile.hex);
    let has_icon = feature.is_some() || !marks.is_empty() || is_party;
    if let Some(row) = slots.number.filter(|&row| !tile.is_ringed && (row != slots.icon || !has_icon)) {
        canvas.write_centred(
            at_row(row),
            &tile.hex.to_string(),
            ink(theme, if tile.seen { 45 } else { 32 }, theme.faint),
        );
    }
    if let Some(terrain) = tile.terrain {
        let spots = match (has_icon, zoom.is_shaped() || theme.fills_hexes()) {
            (true, _) => slots.texture_by_label,
            (false, true) => slots.texture,
            (false, false) => &[(0, 0)],
        };
        let (style, glyph) = (theme.land_style(terrain.counts_as), ground_glyph(terrain.counts_as));
        // Unseen hexes have half the glyphs, so that dimming is not the only sign.
        for &(column, row) in &spots[..if tile.seen { spots.len() } else { spots.len().div_ceil(2) }] {
            let dot = (x + 2 * column, y + 2 * row);
            match (canvas.is_bare(dot), tile.seen) {
                (false, _) => {}
                (true, true) => canvas.write(dot, glyph, ink(theme, 42, style)),
                (true, false) => canvas.write(dot, glyph, |_| if theme.fills_hexes() { style } else { style.dim() }),
            }
        }
    }
    let is_known = feature.is_none_or(|feature| chart.shows(feature));
    let is_hint = feature.is_some_and(|feature| feature.name == players::HINT);
    let style = || {
        ink(theme, if is_known { 95 } else { 58 }, if is_known { Style::new().bold() } else { Style::new().italic() })
    };
    let icon = feature.map_or("", |feature| if is_hint { "?" } else { icon_glyph(feature.icon) });
    if !zoom.is_shaped() {
        let is_major = feature.is_some_and(|feature| feature.icon == Icon::Settlement) && zoom.down > 1;
        if is_major {
            canvas.write(tile.centre, icon, style());
        }
        return;
    }
    // Without fills there is no dimming to say that the players do not know it.
    let unknown = if is_known || is_hint || theme.fills_hexes() { "" } else { "?" };
    let symbols = [icon, unknown, if marks.is_empty() { "" } else { MARKER }].concat();
    if !is_party {
        canvas.write_centred(at_row(slots.icon), &symbols, style());
    }
    let name = feature.filter(|_| !is_hint).map(|feature| &feature.name).or(marks.first());
    let columns = zoom.across as usize / 2 - usize::from(!zoom.is_flat() || is_party && zoom.down < 8);
    for (text, row) in name.map(|name| label(name, columns, slots.label_rows as usize)).into_iter().flatten().zip(0..) {
        canvas.write_centred(at_row(row), &text, style());
    }
    if tile.is_ringed && name.is_none() && slots.label_rows > 0 {
        canvas.write_centred(at_row(0), &tile.hex.to_string(), style());
    }
}
