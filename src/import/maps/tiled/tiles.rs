//! Names for a Tiled map's tiles, which have no one place for them.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;

use super::document::{Tile, Tileset};
use crate::import::maps::report::Notes;
use crate::import::maps::{from_json, markup};
use crate::import::source::read_text;

/// The top four bits of a tile's number say how it is flipped and turned.
pub const GID_BITS: u32 = 0x0fff_ffff;
const MAX_TILESETS: usize = 200;

pub struct Names(FxHashMap<u32, String>);

impl Names {
    pub fn read(tilesets: Vec<Tileset>, folder: &Path, notes: &mut Notes) -> Result<Self> {
        ensure!(tilesets.len() <= MAX_TILESETS, "it has more than the limit of {MAX_TILESETS} tilesets");
        let mut names = FxHashMap::default();
        for mut set in tilesets {
            let (first, path) = (set.firstgid, folder.join(set.source.replace('\\', "/")));
            if !set.source.is_empty() && !path.is_file() {
                notes.add("Tilesets that were not found, so their tiles go by number", &set.source);
            } else if !set.source.is_empty() {
                set = read_file(&path).with_context(|| format!("in its tileset {}", path.display()))?;
            }
            for terrains in &set.wangsets {
                for tile in &terrains.wangtiles {
                    let colours = tile.wangid.iter().take(8).filter(|&&colour| colour > 0);
                    let commonest =
                        colours.clone().max_by_key(|&colour| colours.clone().filter(|&c| c == colour).count());
                    if let Some(terrain) = commonest.and_then(|colour| terrains.colors.get(colour - 1)) {
                        names.insert(first.saturating_add(tile.tileid), terrain.name.clone());
                    }
                }
            }
            names.extend(set.tiles.iter().filter_map(|tile| Some((first.saturating_add(tile.id), name(tile)?))));
        }
        Ok(Self(names))
    }

    pub fn of(&self, gid: u32) -> String {
        self.0.get(&gid).cloned().unwrap_or_else(|| format!("gid {gid}"))
    }
}

fn read_file(path: &Path) -> Result<Tileset> {
    let text = read_text(path)?;
    if text.trim_start().starts_with('{') {
        from_json(&text)
    } else {
        super::xml::tileset(markup::parse_xml(&text)?.root_element())
    }
}

fn name(tile: &Tile) -> Option<String> {
    let property = |name: &str| tile.properties.iter().find(|p| p.name.eq_ignore_ascii_case(name))?.value.as_str();
    let image = tile.image.rsplit(['/', '\\']).next().map(|file| file.rsplit_once('.').map_or(file, |(stem, _)| stem));
    let names = [property("terrain"), property("type"), property("biome"), Some(&tile.class), property("name"), image];
    names.into_iter().flatten().map(str::trim).find(|name| !name.is_empty()).map(str::to_owned)
}
