//! Rivers, roads and the party's trail. Each is drawn a hex at a time from the sides that it crosses,
//! so the picture tells nothing of how the GM entered a route, or of where it goes next.

use super::geometry::{Spot, centre, ends};
use super::{Drawing, Entry, PARTY_INK, SECRET_INK};
use crate::export::markup::put;
use crate::map::{Ground, Hex, Layout, RouteKind, Side};
use crate::rules::knowledge::Facts;
use crate::text::capitalised;

/// A colour, a width and dashes.
type Stroke = (&'static str, f32, &'static str);

struct Pen {
    strokes: &'static [Stroke],
    /// How far from the middle of a side it crosses, in percent of the side, so that ways run abreast.
    lane: i32,
    /// How far it wanders from that.
    meander: u32,
}

const fn pen_for(kind: RouteKind) -> Pen {
    let (strokes, lane, meander): (&[Stroke], _, _) = match kind {
        RouteKind::River => (&[("#4f86a6", 5.4, "none"), ("#a9d0e2", 3.0, "none")], 20, 13),
        RouteKind::Road => (&[("#6b4a2b", 4.6, "none"), ("#f3dcab", 2.4, "none")], 0, 0),
        RouteKind::Trail => (&[("#6b4a2b", 1.9, "5 4.5")], 0, 4),
        RouteKind::Rail => (&[("#33302e", 4.2, "none"), ("#ffffff", 2.0, "5 8")], -34, 0),
        RouteKind::Line => (&[("#5d5560", 1.8, "9 4 0.1 4")], 36, 0),
    };
    Pen { strokes, lane, meander }
}

const SECRET_PEN: Pen = Pen { strokes: &[(SECRET_INK, 2.0, "2 4.5")], lane: -8, meander: 0 };
const TRAIL_PEN: Pen = Pen { strokes: &[("#ffffff", 5.4, "0.1 7"), (PARTY_INK, 3.8, "0.1 7")], lane: -17, meander: 0 };

impl Pen {
    /// Where it crosses a side, and the control point that makes it cross squarely.
    fn crossing(&self, layout: Layout, hex: Hex, side: Side) -> (Spot, Spot) {
        let ([a, b], at) = (ends(layout, side), centre(layout, hex));
        let outward = (a + b).percent(50);
        // Both hexes of a side must agree on the point, so it is measured from the same end.
        let (from, to) = if side.index() < 3 { (at + a, at + b) } else { (at + b, at + a) };
        let noise = (from.x.wrapping_mul(7919) ^ to.y.wrapping_mul(104_729)).unsigned_abs() / 8;
        let wander = (noise % (2 * self.meander + 1)) as i32 - self.meander as i32;
        let point = from + (to - from).percent(50 + self.lane + wander);
        (point, point - outward.percent(55))
    }

    /// The straightest pair of sides is one curve, and the others join it halfway.
    fn cross(&self, data: &mut String, layout: Layout, hex: Hex, sides: &[Side]) {
        let pairs = sides.iter().enumerate().flat_map(|(at, &a)| sides[at + 1..].iter().map(move |&b| (a, b)));
        let main = pairs.min_by_key(|(a, b)| (b.index() - a.index()).abs_diff(3));
        let mut hub = centre(layout, hex);
        if let Some((a, b)) = main {
            let ((start, first), (end, second)) = (self.crossing(layout, hex, a), self.crossing(layout, hex, b));
            put!(data, "M{start}c{} {} {}", first - start, second - start, end - start);
            let sum = (end - start) + (first - start + (second - start)).percent(300);
            hub = start + Spot::new(sum.x / 8, sum.y / 8);
        }
        for &side in sides.iter().filter(|&&side| main.is_none_or(|(a, b)| side != a && side != b)) {
            let (start, control) = self.crossing(layout, hex, side);
            put!(data, "M{start}q{} {}", control - start, hub - start);
        }
    }

    fn draw(&self, data: &str) -> String {
        let stroke = |(colour, width, dashes): &Stroke| {
            format!(r#"<path stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}" d="{data}"/>"#)
        };
        format!(
            "<g fill=\"none\" stroke-linecap=\"round\">{}</g>\n",
            self.strokes.iter().map(stroke).collect::<String>()
        )
    }
}

impl Drawing<'_> {
    pub fn ways(&self, legend: &mut Vec<Entry>) -> String {
        let (map, mut out) = (self.chart.map, String::new());
        let mut draw = |name: String, pen: &Pen, hexes: &[Hex], crosses: &dyn Fn(Hex, Side) -> bool| {
            let mut data = String::new();
            for &hex in hexes {
                let sides: Vec<Side> = Side::ALL.into_iter().filter(|&side| crosses(hex, side)).collect();
                pen.cross(&mut data, map.layout(), hex, &sides);
            }
            if !data.is_empty() {
                out += &pen.draw(&data);
                legend.push(Entry { sample: pen.draw("M-15 4c10-14 20 6 30-8"), name });
            }
        };
        let linked: Vec<Hex> =
            map.hexes().filter(|&hex| !map.links(hex).is_empty() && self.ground(hex).is_some()).collect();
        for kind in [RouteKind::River, RouteKind::Line, RouteKind::Trail, RouteKind::Road, RouteKind::Rail] {
            let is_drowned = |hex| kind == RouteKind::River && self.ground(hex) == Some(Ground::Water);
            let crosses = |hex, side| map.open_links(hex).crosses(kind, side) && !is_drowned(hex);
            draw(capitalised(kind.word()), &pen_for(kind), &linked, &crosses);
        }
        let is_secret = |hex, side| {
            RouteKind::ALL
                .iter()
                .any(|&kind| map.links(hex).crosses(kind, side) && !map.open_links(hex).crosses(kind, side))
        };
        draw("Secret way".to_owned(), &SECRET_PEN, &linked, &is_secret);
        let walked: Vec<Hex> = map.hexes().filter(|&hex| self.chart.facts(hex).has(Facts::WALKED)).collect();
        let was_crossed = |hex, side| self.chart.facts(hex).has(Facts::walked(side));
        draw("The way so far".to_owned(), &TRAIL_PEN, &walked, &was_crossed);
        out
    }
}
