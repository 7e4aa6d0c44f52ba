//! Which part of a map is on the screen.

use ratatui::layout::{Position, Rect};

use super::picture::Picture;
use super::zoom::{COMPACT_LEVEL, Dot, LAST_LEVEL, USUAL_LEVEL, Zoom};
use crate::map::{Hex, Map};
use crate::tui::action::Action;

#[derive(Clone, Copy, Default, PartialEq)]
enum Level {
    /// As suits the size of the screen.
    #[default]
    Usual,
    Chosen(usize),
    Whole,
}

#[derive(Default)]
pub struct Camera {
    level: Level,
    /// The level to go back to from the whole map.
    before_whole: Level,
    /// The last view drawn. Clicks are matched against it.
    view: Option<View>,
    pub(super) picture: Picture,
}

#[derive(Clone, PartialEq)]
pub struct View {
    pub area: Rect,
    pub zoom: Zoom,
    /// The dot at the area's top left.
    pub origin: Dot,
    pub shape: Vec<(i32, i32, i32)>,
    level: usize,
    whole_level: usize,
    /// Outlines cannot be drawn half a row down, so flat maps lack this level.
    lacks: Option<usize>,
}

impl View {
    /// The first and last dots in view.
    pub fn corners(&self) -> (Dot, Dot) {
        (self.origin, (self.origin.0 + 2 * i32::from(self.area.width), self.origin.1 + 2 * i32::from(self.area.height)))
    }

    /// The cells in view that a hex with this centre may draw on.
    pub fn around(&self, centre: Dot) -> Rect {
        let span = |offset: i32, pitch: i32, cells: u16| {
            let [first, last] =
                [-1, 1].map(|way| ((offset + way * (pitch * 3 / 4 + 3)) / 2 + way).clamp(0, cells.into()) as u16);
            (first, last - first)
        };
        let (x, width) = span(centre.0 - self.origin.0, self.zoom.across, self.area.width);
        let (y, height) = span(centre.1 - self.origin.1, self.zoom.down, self.area.height);
        Rect { x: self.area.x + x, y: self.area.y + y, width, height }
    }

    /// The part of this view that is in an area of the screen.
    pub fn cropped(&self, area: Rect) -> Self {
        let area = area.intersection(self.area);
        let origin =
            (self.origin.0 + 2 * i32::from(area.x - self.area.x), self.origin.1 + 2 * i32::from(area.y - self.area.y));
        Self { area, origin, ..self.clone() }
    }
}

/// The first and last dots of a map.
fn extent(map: &Map, zoom: Zoom) -> (Dot, Dot) {
    let (first, last) = (zoom.unshifted(map.bounds().first()), zoom.unshifted(map.bounds().last()));
    let (before, after) = match (zoom.is_shaped(), zoom.is_flat()) {
        (true, true) => ((zoom.across * 3 / 4, zoom.down / 2), (zoom.across * 3 / 4, zoom.down)),
        (true, false) => ((zoom.across / 2, zoom.down * 3 / 4), (zoom.across, zoom.down * 3 / 4)),
        (false, _) => ((0, 0), (zoom.across * 3 / 2, zoom.down * 3 / 2)),
    };
    ((first.0 - before.0, first.1 - before.1), (last.0 + after.0, last.1 + after.1))
}

impl Camera {
    /// Carries out the action, if it is one that zooms.
    pub fn act(&mut self, action: Action) {
        match action {
            Action::ZoomIn => self.zoom_by(-1),
            Action::ZoomOut => self.zoom_by(1),
            Action::WholeMap if self.level == Level::Whole => self.level = self.before_whole,
            Action::WholeMap => self.before_whole = std::mem::replace(&mut self.level, Level::Whole),
            _ => {}
        }
    }

    fn zoom_by(&mut self, steps: isize) {
        let Some(view) = &self.view else { return };
        let mut level = view.level.saturating_add_signed(steps);
        if Some(level) == view.lacks {
            level = level.saturating_add_signed(steps);
        }
        self.level = Level::Chosen(level.min(view.whole_level.max(COMPACT_LEVEL + 1)));
    }

    pub fn hex_at(&self, position: Position) -> Option<Hex> {
        let view = self.view.as_ref().filter(|view| view.area.contains(position))?;
        let (x, y) = (i32::from(position.x - view.area.x), i32::from(position.y - view.area.y));
        Some(view.zoom.hex_at((view.origin.0 + 2 * x, view.origin.1 + 2 * y + i32::from(view.zoom.is_shaped()))))
    }

    /// Keeps `focus` in view. It scrolls only when that nears an edge, as scrolling redraws every cell.
    pub fn aim(&mut self, map: &Map, area: Rect, focus: Hex, outlines: bool) -> &View {
        let (layout, size) = (map.layout(), (2 * i32::from(area.width), 2 * i32::from(area.height)));
        let lacks = (outlines && Zoom::new(layout, 0).is_flat()).then_some(COMPACT_LEVEL);
        let fits = |&level: &usize| {
            let (first, last) = extent(map, Zoom::new(layout, level));
            Some(level) != lacks && last.0 - first.0 <= size.0 && last.1 - first.1 <= size.1
        };
        let whole_level = (0..LAST_LEVEL).find(fits).unwrap_or(LAST_LEVEL);
        let level = match self.level {
            Level::Usual if whole_level == 0 => 0,
            Level::Usual if area.height < 20 && lacks.is_none() && whole_level > USUAL_LEVEL => COMPACT_LEVEL,
            Level::Usual => USUAL_LEVEL,
            Level::Chosen(level) => level + usize::from(Some(level) == lacks),
            Level::Whole => whole_level,
        };
        let zoom = Zoom::new(layout, level);
        let old = self.view.take().filter(|view| view.zoom == zoom);
        let ((first, last), centre) = (extent(map, zoom), zoom.centre(focus));
        let along = |old: Option<i32>, size: i32, centre: i32, pitch: i32, first: i32, last: i32| {
            let margin = (pitch * 3 / 2).max(6).min(size / 2);
            let origin =
                old.filter(|old| (old + margin..=old + size - margin).contains(&centre)).unwrap_or(centre - size / 2);
            (if last - first <= size { (first + last - size) / 2 } else { origin.clamp(first, last - size + 1) }) & !1
        };
        let origin = (
            along(old.as_ref().map(|old| old.origin.0), size.0, centre.0, zoom.across, first.0, last.0),
            along(old.as_ref().map(|old| old.origin.1), size.1, centre.1, zoom.down, first.1, last.1),
        );
        let shape = old.map_or_else(|| zoom.shape(), |old| old.shape);
        self.view.insert(View { area, zoom, origin, shape, level, whole_level, lacks })
    }
}
