//! Hexagonal maps from Tiled.

mod document;
mod tiles;
pub mod xml;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashMap;

use self::document::{Chunk, Corner, Document, Layer, Object, Property};
use self::tiles::{GID_BITS, Names};
use super::draft::{Draft, Symbol, kind_of};
use super::layers::Layers;
use super::sheet::{Pixel, Sheet};
use super::words::WORDS;
use crate::map::{Hex, MAX_CELLS, Orientation, Parity, Route};
use crate::text::shortened;

/// The most cells, empty or not, in all the tile layers together.
const MAX_LAYER_CELLS: u64 = 8 * MAX_CELLS as u64;

pub fn read(document: Document, path: &Path, title: &str, draft: &mut Draft) -> Result<()> {
    let sheet = sheet(&document)?;
    sheet.begin(title, draft)?;
    let names = Names::read(document.tilesets, path.parent().unwrap_or(Path::new("")), &mut draft.notes)?;
    let mut reader = Reader { sheet, draft, names, pictures: FxHashMap::default(), cells: 0, drawn: BTreeMap::new() };
    reader.layers(document.layers, (0.0, 0.0), false)?;
    let mut drawn = reader.drawn.into_iter();
    drawn.try_for_each(|((hex, secret), (labels, symbols))| draft.add_labelled(hex, &labels, &symbols, kind_of(secret)))
}

fn sheet(document: &Document) -> Result<Sheet> {
    let &Document { tilewidth: width, tileheight: height, hexsidelength: side, .. } = document;
    if document.orientation != "hexagonal" {
        bail!("it is a Tiled map whose orientation is '{}', not hexagonal", shortened(&document.orientation, 20));
    }
    let shifted = if document.staggerindex == "even" { Parity::Even } else { Parity::Odd };
    let push = if shifted == Parity::Even { 1.0 } else { 0.5 };
    let (orientation, origin, step) = match document.staggeraxis.as_str() {
        "x" => (Orientation::Flat, (width / 2.0, height * push), ((width + side) / 2.0, height)),
        _ => (Orientation::Pointy, (width * push, height / 2.0), (width, (height + side) / 2.0)),
    };
    Ok(Sheet { orientation, shifted, origin, step, first: (0, 0), row_first: false })
}

fn marks_gm_only(property: &Property) -> bool {
    WORDS.is_gm_only(&property.name.replace(['_', '-', ' '], "")) && property.text() == "true"
}

struct Reader<'a, 'o> {
    sheet: Sheet,
    draft: &'a mut Draft<'o>,
    names: Names,
    /// What each tile is, worked out once.
    pictures: FxHashMap<u32, Layers>,
    cells: u64,
    /// Labels and symbols, by hex and by whether they are secret, gathered so that the one can name the other.
    drawn: BTreeMap<(Hex, bool), (Vec<String>, Vec<Symbol>)>,
}

impl Reader<'_, '_> {
    fn layers(&mut self, layers: Vec<Layer>, offset: Pixel, secret: bool) -> Result<()> {
        for layer in layers {
            let offset = (offset.0 + layer.offsetx, offset.1 + layer.offsety);
            let named_secret = layer.name.split([' ', '_', '-']).any(|word| WORDS.is_gm_only(word));
            let secret = secret || named_secret || !layer.visible || layer.properties.iter().any(marks_gm_only);
            let whole = layer.data.map(|data| Chunk { x: 0, y: 0, width: layer.width, height: layer.height, data });
            let place = || format!("layer '{}'", shortened(&layer.name, 40));
            for chunk in whole.into_iter().chain(layer.chunks) {
                self.tiles(chunk, &layer.compression, secret).with_context(place)?;
            }
            for object in &layer.objects {
                self.object(object, &layer.name, offset, secret).with_context(place)?;
            }
            self.layers(layer.layers, offset, secret)?;
        }
        Ok(())
    }

    fn tiles(&mut self, chunk: Chunk, compression: &str, secret: bool) -> Result<()> {
        let cells = u64::from(chunk.width) * u64::from(chunk.height);
        self.cells = self.cells.saturating_add(cells);
        ensure!(self.cells <= MAX_LAYER_CELLS, "the layers have more than the limit of {MAX_LAYER_CELLS} cells");
        for (at, gid) in (0..).zip(chunk.data.gids(compression, cells)?).filter(|(_, gid)| gid & GID_BITS != 0) {
            let (across, down) =
                (chunk.x.saturating_add_unsigned(at % chunk.width), chunk.y.saturating_add_unsigned(at / chunk.width));
            let (hex, gid) = (self.sheet.hex(across, down), gid & GID_BITS);
            let symbols = if self.draft.painted(hex).is_none() && !secret {
                self.ground(hex, gid)?;
                continue;
            } else if secret {
                self.draft.notes.say("Tiles on hidden layers are kept as hidden features.");
                self.draft.include(hex)?;
                vec![Symbol::named(&self.names.of(gid))]
            } else {
                self.picture(gid);
                self.pictures[&gid].draw(hex, self.draft)?
            };
            for symbol in symbols {
                self.draft.count_entry()?;
                self.drawn.entry((hex, secret)).or_default().1.push(symbol);
            }
        }
        Ok(())
    }

    fn picture(&mut self, gid: u32) {
        self.pictures.entry(gid).or_insert_with(|| Layers::of(&self.names.of(gid), self.draft));
    }

    /// The lowest tile of a hex is its terrain, whatever it shows.
    fn ground(&mut self, hex: Hex, gid: u32) -> Result<()> {
        self.picture(gid);
        self.pictures[&gid].mark_routes(hex, self.draft);
        let terrain = self.draft.terrain(&self.names.of(gid), |_| None)?;
        self.draft.paint(hex, terrain)
    }

    fn object(&mut self, object: &Object, layer: &str, offset: Pixel, secret: bool) -> Result<()> {
        let secret = secret || !object.visible || object.properties.iter().any(marks_gm_only);
        let (sin, cos) = object.rotation.to_radians().sin_cos();
        let pixel =
            |Corner { x, y }| (offset.0 + object.x + x * cos - y * sin, offset.1 + object.y + x * sin + y * cos);
        if !object.polyline.is_empty() {
            let words = [object.class.as_str(), &object.name, layer];
            let word = words.into_iter().find(|word| !word.is_empty()).unwrap_or("unnamed");
            let kind = words.into_iter().find_map(|word| self.draft.route_kind(word));
            let kind = kind.unwrap_or_else(|| self.draft.guess_route_kind(word, false));
            let hexes =
                self.sheet.trace(&object.polyline.iter().copied().map(pixel).collect::<Vec<_>>(), self.draft)?;
            return self.draft.add_route(Route { kind, name: object.name.clone(), secret, hexes });
        }
        let hex = self.sheet.hex_at(pixel(middle(object)));
        let label = [&object.text.text, &object.name].into_iter().find(|label| !label.trim().is_empty());
        let tile = (object.gid != 0).then(|| self.names.of(object.gid & GID_BITS));
        let symbol = Some(object.class.clone()).filter(|class| !class.is_empty()).or(tile);
        let remarks = object.properties.iter().filter(|property| !marks_gm_only(property));
        let remarks: Vec<String> = remarks.map(|property| format!("{}: {}", property.name, property.text())).collect();
        if label.is_none() && symbol.is_none() && remarks.is_empty() {
            self.draft.notes.add("Objects with no name are left out, on the layers", layer);
        }
        let symbols = Vec::from_iter(symbol.as_deref().map(Symbol::named));
        if symbols.is_empty() {
            self.drawn.entry((hex, secret)).or_default().0.extend(label.cloned());
        } else {
            self.draft.add_labelled(hex, &Vec::from_iter(label.cloned()), &symbols, kind_of(secret))?;
        }
        self.draft.add_key(hex, &remarks.join("\n"))
    }
}

/// An object's middle, from its own position, which for a tile is its bottom left corner and otherwise the top left.
fn middle(object: &Object) -> Corner {
    if object.polygon.is_empty() {
        return Corner { x: object.width / 2.0, y: object.height / if object.gid == 0 { 2.0 } else { -2.0 } };
    }
    let mean = |part: fn(&Corner) -> f64| object.polygon.iter().map(part).sum::<f64>() / object.polygon.len() as f64;
    Corner { x: mean(|corner| corner.x), y: mean(|corner| corner.y) }
}
