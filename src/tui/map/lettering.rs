//! What is written in a hex: its number, terrain glyphs, feature and label.

use ratatui::style::Style;

use super::Tile;
use super::canvas::Canvas;
use crate::map::{Ground, Icon};
use crate::tui::colour::Rgb;
use crate::tui::paint::{columns_of, fitted, plain, wrap};
use crate::tui::theme::Theme;
use crate::view::players;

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

pub(super) fn letter(canvas: &mut Canvas, tile: &Tile) {
    let (theme, zoom, (x, y)) = (canvas.theme, canvas.view.zoom, tile.centre);
    let (slots, at_row) = (zoom.slots, |row: i32| (x, y + 2 * row));
    let has_icon = tile.feature.is_some() || tile.marker.is_some() || tile.is_party;
    if let Some(row) = slots.number.filter(|&row| !tile.is_ringed && (row != slots.icon || !has_icon)) {
        canvas.write_centred(
            at_row(row),
            &tile.hex.to_string(),
            ink(theme, if tile.seen { 45 } else { 32 }, theme.faint),
        );
    }
    texture(canvas, tile, has_icon);
    let style =
        || if tile.is_secret { ink(theme, 58, Style::new().italic()) } else { ink(theme, 95, Style::new().bold()) };
    let is_hint = tile.feature.is_some_and(|(name, _)| name == players::HINT);
    let icon = tile.feature.map_or("", |(_, icon)| if is_hint { "?" } else { icon_glyph(icon) });
    if !zoom.is_shaped() {
        if tile.feature.is_some_and(|(_, icon)| icon == Icon::Settlement) {
            canvas.write(tile.centre, icon, style());
        }
        return;
    }
    // Without fills there is no dimming to say that the players do not know it.
    let unknown = if tile.is_secret && !is_hint && !theme.fills_hexes() { "?" } else { "" };
    if !tile.is_party {
        canvas.write_centred(
            at_row(slots.icon),
            &[icon, unknown, tile.marker.map_or("", |_| MARKER)].concat(),
            style(),
        );
    }
    let columns = zoom.across as usize / 2 - usize::from(!zoom.is_flat());
    let name = tile.feature.filter(|_| !is_hint).map(|(name, _)| name).or(tile.marker);
    let number = || Vec::from_iter((tile.is_ringed && slots.label_rows > 0).then(|| tile.hex.to_string()));
    for (text, row) in
        name.map_or_else(number, |name| label(name, columns, slots.label_rows as usize)).into_iter().zip(0..)
    {
        canvas.write_centred(at_row(row), &text, style());
    }
}

fn texture(canvas: &mut Canvas, tile: &Tile, has_icon: bool) {
    let (Some(ground), theme, zoom) = (tile.ground(), canvas.theme, canvas.view.zoom) else { return };
    let spots = match (has_icon, zoom.is_shaped() || theme.fills_hexes()) {
        (true, _) if !tile.links.is_empty() => &[],
        (true, _) => zoom.slots.texture_by_label,
        (false, true) => zoom.slots.texture,
        (false, false) => &[(0, 0)],
    };
    let (style, glyph) = (theme.land_style(ground), ground_glyph(ground));
    // Unseen hexes have half the glyphs, so that dimming is not the only sign.
    for &(column, row) in &spots[..if tile.seen { spots.len() } else { spots.len().div_ceil(2) }] {
        let dot = (tile.centre.0 + 2 * column, tile.centre.1 + 2 * row);
        match (canvas.is_bare(dot), tile.seen) {
            (false, _) => {}
            (true, true) => canvas.write(dot, glyph, ink(theme, 42, style)),
            (true, false) => canvas.write(dot, glyph, |_| if theme.fills_hexes() { style } else { style.dim() }),
        }
    }
}
