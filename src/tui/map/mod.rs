//! The hex map. A frame costs by the size of the view, never of the map.

mod camera;
mod canvas;
mod ground;
pub mod lettering;
mod zoom;

use std::collections::BTreeSet;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

pub use camera::Camera;
use canvas::{Canvas, Layer};
pub use ground::colour_of;
use zoom::Dot;

use super::colour::Rgb;
use super::theme::Theme;
use crate::map::{Ground, Hex, Links, Terrain};
use crate::rules::knowledge::Facts;
use crate::view::{Chart, players};

const PARTY: Rgb = Rgb::hex(0xffcb47);
const LOST: Rgb = Rgb::hex(0xff7a5c);

/// What the interface lays over the map.
#[derive(Default)]
pub struct Overlay {
    pub route: Vec<Hex>,
    pub waypoints: Vec<Hex>,
    /// Hexes picked out: a stroke being drawn, or an area.
    pub picked: BTreeSet<Hex>,
    /// Nothing is dimmed, as when editing.
    pub all_lit: bool,
}

/// One hex in view.
struct Tile<'a> {
    hex: Hex,
    centre: Dot,
    /// None where the players do not know it.
    terrain: Option<&'a Terrain>,
    seen: bool,
    links: Links,
    /// The party's ring or the cursor's covers its top row.
    is_ringed: bool,
}

impl Tile<'_> {
    fn is(&self, ground: Ground) -> bool {
        self.terrain.is_some_and(|terrain| terrain.counts_as == ground)
    }
}

pub struct MapView<'a> {
    pub chart: Chart<'a>,
    pub cursor: Option<Hex>,
    pub overlay: &'a Overlay,
    pub theme: &'a Theme,
}

impl MapView<'_> {
    pub fn draw(&self, buffer: &mut Buffer, area: Rect, camera: &mut Camera) {
        let (chart, theme, map) = (&self.chart, self.theme, self.chart.map);
        let focus = self.cursor.or(chart.party).unwrap_or_else(|| map.bounds().middle());
        let view = camera.aim(map, area.intersection(buffer.area), focus, !theme.fills_hexes());
        let (zoom, mut canvas) = (view.zoom, Canvas::new(buffer, view, theme));
        let (first, last) = canvas.corners();
        let tile = |hex| {
            let (terrain, seen) = (map.terrain(hex)?, chart.facts(hex).has(Facts::SEEN));
            let terrain = Some(terrain).filter(|terrain| seen || terrain.name != players::UNKNOWN);
            let links = if zoom.is_shaped() { map.links(hex) } else { Links::default() };
            let is_ringed = theme.fills_hexes() && [chart.party, self.cursor].contains(&Some(hex));
            Some(Tile { hex, is_ringed, centre: zoom.centre(hex), terrain, seen: seen || self.overlay.all_lit, links })
        };
        let tiles: Vec<Tile> = zoom.hexes_over(first, last).filter_map(tile).collect();
        let cursor_colour = if theme.light { Rgb::hex(0x1b2a6b) } else { Rgb::WHITE };
        let picked = tiles.iter().map(|tile| tile.hex).filter(|hex| self.overlay.picked.contains(hex));
        let rings = picked.map(|hex| (hex, Rgb::hex(0xd58cf0), theme.secret));
        let rings = rings.chain(chart.party.map(|hex| (hex, if chart.lost { LOST } else { PARTY }, theme.key)));
        let rings: Vec<_> = rings.chain(self.cursor.map(|hex| (hex, cursor_colour, theme.strong.reversed()))).collect();
        let is_near =
            |(x, y): Dot| (first.0 - 50..last.0 + 50).contains(&x) && (first.1 - 25..last.1 + 25).contains(&y);
        let route = self.overlay.route.windows(2).filter(|pair| zoom.is_shaped() && is_near(zoom.centre(pair[0])));
        if theme.fills_hexes() {
            for tile in &tiles {
                canvas.fill_hex(tile.centre, Layer::Ground, ground::fill_of(&canvas, chart, tile));
            }
            ground::bands(&mut canvas, chart, &tiles);
            for (x, y) in route.flat_map(|pair| ground::leg(zoom, pair[0], pair[1], false)) {
                canvas.run(y, x, x + 1, Layer::Ring, cursor_colour);
            }
            for &(hex, colour, _) in &rings {
                if zoom.is_shaped() {
                    canvas.ring_hex(zoom.centre(hex), colour);
                } else {
                    canvas.fill_hex(zoom.centre(hex), Layer::Ring, colour);
                }
            }
            canvas.develop();
        } else {
            tiles.iter().for_each(|tile| ground::outline(&mut canvas, tile.centre, theme.border));
        }
        tiles.iter().filter(|tile| !tile.links.is_empty()).for_each(|tile| ground::tracks(&mut canvas, chart, tile));
        if !theme.fills_hexes() {
            rings.iter().for_each(|&(hex, _, style)| ground::outline(&mut canvas, zoom.centre(hex), style));
        }
        for tile in &tiles {
            canvas.backdrop = theme.fills_hexes().then(|| ground::fill_of(&canvas, chart, tile));
            lettering::letter(&mut canvas, chart, tile);
        }
        self.draw_travel(&mut canvas, cursor_colour);
    }

    /// Today's path, the planned route, and the badges of the party and the cursor.
    fn draw_travel(&self, canvas: &mut Canvas, route_colour: Rgb) {
        let (chart, theme, zoom) = (&self.chart, self.theme, canvas.view.zoom);
        let badge = |colour: Rgb, plain: Style| {
            move |_| {
                if theme.fills_hexes() {
                    Style::new().bg(colour.shown(theme.depth)).fg(colour.ink(100).shown(theme.depth)).bold()
                } else {
                    plain
                }
            }
        };
        // Where hexes are filled, the route is a line of its own.
        let route = if theme.fills_hexes() && zoom.is_shaped() { &[][..] } else { &self.overlay.route };
        for (hexes, mark, colour, style) in
            [(chart.path, "•", PARTY, theme.key), (route, "◊", route_colour, theme.strong)]
        {
            for pair in hexes.windows(2) {
                let (from, to) = (zoom.centre(pair[0]), zoom.centre(pair[1]));
                // Each step is marked where it crosses the edge.
                let dot = if zoom.is_shaped() {
                    ((from.0 + to.0).div_euclid(2) - 1, (from.1 + to.1).div_euclid(2))
                } else {
                    to
                };
                canvas.write(dot, mark, badge(colour, style.reversed()));
            }
        }
        let mut flag = |hex: Hex, text: &str, colour: Rgb, plain: Style| {
            let (x, y) = zoom.centre(hex);
            if zoom.is_shaped() {
                canvas.write_centred((x, y + 2 * zoom.slots.icon), text, badge(colour, plain));
            } else {
                canvas.write((x, y), &text[..1], badge(colour, plain));
            }
        };
        for (&hex, number) in self.overlay.waypoints.iter().zip(1..) {
            flag(hex, &format!("{number}."), route_colour, theme.strong.reversed());
        }
        if let Some(hex) = chart.last_known.filter(|&hex| Some(hex) != chart.party) {
            flag(hex, if zoom.slots.label_rows > 0 { "last" } else { "?" }, PARTY, theme.key);
        }
        if let Some(hex) = self.cursor.filter(|_| !zoom.is_shaped()) {
            flag(hex, "+", route_colour, theme.strong.reversed());
        }
        if let Some(hex) = chart.party {
            let text = match (zoom.down, chart.lost) {
                (8.., false) => "@Party",
                (8.., true) => "@ Lost",
                (_, false) => "@",
                (_, true) => "@?",
            };
            flag(hex, text, if chart.lost { LOST } else { PARTY }, theme.badge);
        }
    }
}
