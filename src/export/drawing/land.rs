//! The grid, and the terrain on it.

use std::sync::LazyLock;

use serde::Deserialize;

use super::geometry::{Spot, centre, ends, outline};
use super::{Drawing, Entry, INK, place};
use crate::export::markup::{escaped, put};
use crate::map::{Ground, Hex, Map, Side, Terrain};
use crate::text::{capitalised, same};

const UNSEEN_FILL: &str = "#f7f0dd";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Look {
    ground: Ground,
    fill: String,
    ink: String,
    symbol: String,
    #[serde(default)]
    words: String,
}

fn look_of(terrain: &Terrain) -> &'static Look {
    #[derive(Deserialize)]
    struct File {
        look: Vec<Look>,
    }
    static LOOKS: LazyLock<File> =
        LazyLock::new(|| toml::from_str(include_str!("../../../assets/web/looks.toml")).expect("looks.toml is valid"));
    let name = terrain.name.to_lowercase();
    let in_name = |stem| name.split(|c: char| !c.is_alphabetic()).any(|word| word.starts_with(stem));
    let mut looks = LOOKS.look.iter().filter(|look| look.ground == terrain.counts_as);
    let named = looks.clone().rfind(|look| look.words.split_whitespace().any(in_name));
    named.or(looks.next()).expect("every ground has a look")
}

/// A GM's own terrain gets a tint from its name, to tell it from others of the same look.
fn fill_of(terrain: &Terrain, look: &Look) -> String {
    if same(&terrain.name, terrain.counts_as.word()) {
        return look.fill.clone();
    }
    let tint = xxhash_rust::xxh3::xxh3_64(terrain.name.as_bytes()).to_le_bytes();
    let [_, red, green, blue] = u32::from_str_radix(&look.fill[1..], 16).unwrap_or_default().to_be_bytes();
    let shade = |value: u8, by: u8| value.saturating_add_signed((tint[3] % 21 + by % 9) as i8 - 16);
    format!("#{:02x}{:02x}{:02x}", shade(red, tint[0]), shade(green, tint[1]), shade(blue, tint[2]))
}

/// Renderers slow down on one huge path, and some XML readers refuse it.
const HEXES_IN_A_PATH: usize = 500;

fn fill_hexes(out: &mut String, map: &Map, centres: &[Spot], attributes: &str) {
    for run in centres.chunks(HEXES_IN_A_PATH) {
        put!(out, r#"<path {attributes} d=""#);
        run.iter().for_each(|at| put!(out, "M{at}{}", outline(map.layout())));
        out.push_str("\"/>\n");
    }
}

/// Draws those sides of the hexes that `wanted` picks, given the hex beyond.
fn stroke_sides(
    map: &Map,
    style: &str,
    hexes: impl Iterator<Item = Hex>,
    wanted: impl Fn(Side, Hex) -> bool,
) -> String {
    let (layout, mut out) = (map.layout(), format!(r#"<g fill="none" stroke-linecap="round" {style}>"#));
    for run in hexes.collect::<Vec<_>>().chunks(HEXES_IN_A_PATH) {
        let mut data = String::new();
        for &hex in run {
            let mut pen_is_down = false;
            for side in Side::ALL {
                let ([from, to], draws) = (ends(layout, side), wanted(side, layout.neighbour(hex, side)));
                if draws && !pen_is_down {
                    put!(data, "M{}l", centre(layout, hex) + from);
                }
                if draws {
                    put!(data, "{} ", to - from);
                }
                pen_is_down = draws;
            }
        }
        if !data.is_empty() {
            put!(out, "<path d=\"{data}\"/>\n");
        }
    }
    out + "</g>\n"
}

impl Drawing<'_> {
    /// Blank paper in the shape of the map.
    pub fn paper(&self) -> String {
        let (map, mut out) = (self.chart.map, String::new());
        let centres: Vec<Spot> = map.hexes().map(|hex| centre(map.layout(), hex)).collect();
        fill_hexes(&mut out, map, &centres, &format!(r#"fill="{UNSEEN_FILL}" stroke="{UNSEEN_FILL}""#));
        out
    }

    pub fn grid(&self) -> String {
        let map = self.chart.map;
        let inner = format!(r#"stroke="{INK}" stroke-opacity=".4" stroke-width=".8""#);
        let rim = format!(r#"stroke="{INK}" stroke-width="1.6""#);
        stroke_sides(map, &inner, map.hexes(), |side, next| side.index() < 3 && map.contains(next))
            + &stroke_sides(map, &rim, map.hexes(), |_, next| !map.contains(next))
    }

    pub fn numbers(&self) -> String {
        let (map, mut out) = (self.chart.map, String::new());
        for hex in map.hexes() {
            let Spot { x, y } = centre(map.layout(), hex);
            put!(out, "<text x=\"{x}\" y=\"{y}\">{hex}</text>\n");
        }
        out
    }

    /// Fills, shores and, if `symbols`, a drawing in each hex that has no feature in its way.
    pub fn land(&self, symbols: bool, legend: &mut Vec<Entry>) -> String {
        let (map, mut out) = (self.chart.map, String::new());
        let mut by_terrain = vec![Vec::new(); map.info.terrains.len()];
        for (hex, id) in map.hexes().filter_map(|hex| Some((hex, map.terrain_id(hex)?))) {
            by_terrain[id.index()].push(hex);
        }
        let mut terrains: Vec<_> = map.info.terrains.iter().zip(by_terrain).collect();
        terrains.retain(|(_, hexes)| hexes.first().is_some_and(|&hex| self.ground(hex).is_some()));
        terrains.sort_by_key(|(terrain, _)| (terrain.counts_as, &terrain.name));
        for (terrain, hexes) in &terrains {
            let (look, name) = (look_of(terrain), capitalised(&terrain.name));
            let (fill, centre_of) = (fill_of(terrain, look), |&hex: &Hex| centre(map.layout(), hex));
            put!(out, r#"<g color="{}" data-terrain="{}">"#, look.ink, escaped(&name));
            fill_hexes(&mut out, map, &hexes.iter().map(centre_of).collect::<Vec<_>>(), &format!(r#"fill="{fill}""#));
            for hex in hexes.iter().filter(|&&hex| symbols && !self.has_sites(hex)) {
                place(&mut out, &look.symbol, centre_of(hex));
            }
            out.push_str("</g>\n");
            let mut sample = format!(r#"<g transform="scale(.45)" color="{}">"#, look.ink);
            put!(sample, r#"<path fill="{fill}" stroke="{INK}" d="M0 0{}"/>"#, outline(map.layout()));
            place(&mut sample, &look.symbol, Spot::new(0, -4));
            legend.push(Entry { sample: sample + "</g>", name });
        }
        let water = terrains.iter().filter(|(terrain, _)| terrain.counts_as == Ground::Water);
        let is_land = |_, next| self.ground(next).is_some_and(|ground| ground != Ground::Water);
        let shore = r##"stroke="#4f86a6" stroke-width="2.2""##;
        out + &stroke_sides(map, shore, water.flat_map(|(_, hexes)| hexes.iter().copied()), is_land)
    }
}
