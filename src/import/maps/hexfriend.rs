//! Hexfriend's saves.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::Value;

use super::draft::{Draft, Symbol};
use super::from_json;
use super::sheet::{Sheet, colour_name, is_blue};
use super::words::WORDS;
use crate::map::{FeatureKind, Hex, Orientation, Parity, Route};

/// Hexfriend's number for coordinates shown as column and row.
const COLUMN_AND_ROW: u64 = 1;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Save {
    title: String,
    #[serde(rename = "TerrainField")]
    field: Option<Field>,
    coords: Coords,
    texts: Vec<Text>,
    icons: Vec<Picture>,
    paths: Vec<Line>,
    #[serde(alias = "pathStyles")]
    path_styles: Vec<NamedStyle>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Field {
    hex_width: f64,
    hex_height: f64,
    orientation: Top,
    #[serde(default)]
    raised: Parity,
    gap: Option<f64>,
    #[serde(default)]
    grid: Grid,
    hexes: BTreeMap<String, Cell>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Top {
    FlatTop,
    PointyTop,
}

#[derive(Default, Deserialize)]
struct Grid {
    gap: Option<f64>,
}

#[derive(Deserialize)]
struct Cell {
    q: i16,
    r: i16,
    tile: Option<Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tile {
    id: String,
    display: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Coords {
    system: Value,
    offsets: Offsets,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Offsets {
    row_col: RowCol,
}

#[derive(Default, Deserialize)]
struct RowCol {
    row: Option<i32>,
    col: Option<i32>,
}

#[derive(Deserialize)]
struct Text {
    text: String,
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct Picture {
    #[serde(default)]
    display: String,
    #[serde(default, rename = "texId")]
    texture: String,
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct Line {
    points: Vec<f64>,
    style: Style,
}

#[derive(Deserialize)]
struct NamedStyle {
    display: String,
    style: Style,
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(default)]
struct Style {
    color: Value,
    width: f64,
    dashed: bool,
}

pub fn read(text: &str, title: &str, draft: &mut Draft) -> Result<()> {
    if !text.contains("\"TerrainField\"") {
        bail!("it is from the 2022 prototype of Hexfriend, whose saves not even today's Hexfriend opens");
    }
    let save: Save = from_json(text)?;
    let field = save.field.as_ref().context("it has no TerrainField")?;
    let sheet = sheet(field, &save.coords);
    sheet.begin(if save.title.trim().is_empty() { title } else { &save.title }, draft)?;
    if save.coords.system.as_u64().is_some_and(|system| system != COLUMN_AND_ROW) {
        draft.notes.say("The map shows letters or cube coordinates; here its hexes are named by column and row.");
    }
    for cell in field.hexes.values() {
        let hex = sheet.hex_at_axial(cell.q, cell.r);
        let Some(Tile { id, display }) = &cell.tile else {
            draft.include(hex)?;
            continue;
        };
        // The name may be in any language, while the id is mostly English.
        let name = if display.trim().is_empty() { id } else { display };
        let terrain = draft.terrain(name, |draft| draft.reading(name).or_else(|| draft.reading(id)))?;
        draft.paint(hex, terrain)?;
        if let Some(kind) = draft.route_in(name).or_else(|| draft.route_in(id)) {
            draft.mark_route(hex, kind, "");
        }
    }
    let mut drawn = BTreeMap::<Hex, (Vec<String>, Vec<Symbol>)>::new();
    for Text { text, x, y } in &save.texts {
        drawn.entry(sheet.hex_at((*x, *y))).or_default().0.push(text.clone());
    }
    for Picture { display, texture, x, y } in &save.icons {
        let texture = texture.split_once('_').map_or(texture.as_str(), |(_set, name)| name);
        let name = if display.trim().is_empty() { texture } else { display };
        let symbol = Symbol { name: name.to_owned(), icon: WORDS.icon(name).or_else(|| WORDS.icon(texture)) };
        drawn.entry(sheet.hex_at((*x, *y))).or_default().1.push(symbol);
    }
    for (hex, (labels, symbols)) in drawn {
        // A bare number points into the GM's key, and does not say what an icon is.
        let (names, numbers): (Vec<_>, Vec<_>) =
            labels.into_iter().partition(|label| label.contains(char::is_alphabetic));
        draft.add_labelled(hex, &numbers, &[], FeatureKind::Obvious)?;
        draft.add_labelled(hex, &names, &symbols, FeatureKind::Obvious)?;
    }
    save.paths.iter().try_for_each(|line| path(line, &save.path_styles, sheet, draft))
}

fn sheet(field: &Field, coords: &Coords) -> Sheet {
    let gap = field.grid.gap.or(field.gap).unwrap_or(0.0);
    let (width, height) = (field.hex_width + gap, field.hex_height + gap);
    let (orientation, step) = match field.orientation {
        Top::FlatTop => (Orientation::Flat, (width * 0.75, height)),
        Top::PointyTop => (Orientation::Pointy, (width, height * 0.75)),
    };
    // Hexfriend adds its row offset to the column, and its column offset to the row.
    let first = (coords.offsets.row_col.row.unwrap_or(0), coords.offsets.row_col.col.unwrap_or(0));
    Sheet { orientation, shifted: field.raised, origin: (0.0, 0.0), step, first, row_first: false }
}

/// A path has no kind, only a look, which is matched with the named styles.
fn path(line: &Line, styles: &[NamedStyle], sheet: Sheet, draft: &mut Draft) -> Result<()> {
    let by_colour = || styles.iter().find(|named| named.style.color == line.style.color);
    let named = styles.iter().find(|named| named.style == line.style).or_else(by_colour);
    let written = || u64::from_str_radix(line.style.color.as_str()?.trim_start_matches('#'), 16).ok();
    let rgb = line.style.color.as_u64().or_else(written).unwrap_or(0);
    let colour = [16, 8, 0].map(|shift| f64::from((rgb >> shift) as u8) / 255.0);
    let word = named.map_or_else(|| colour_name(colour), |named| named.display.clone());
    let kind = draft.route_kind(&word).unwrap_or_else(|| draft.guess_route_kind(&word, is_blue(colour)));
    let pixels: Vec<_> = line.points.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect();
    let hexes = sheet.trace(&pixels, draft)?;
    draft.add_route(Route::new(kind, hexes))
}
