//! The map as last drawn. A step changes a few hexes, so only the rectangle round those is drawn again.

use std::hash::{BuildHasher, Hash};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Margin, Rect};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::camera::View;
use super::zoom::Dot;

/// Something that is drawn within one hex of a dot, and a hash of all that its look depends on.
pub type Item = (Dot, u64);

pub fn item(centre: Dot, look: impl Hash) -> Item {
    (centre, FxBuildHasher.hash_one(look))
}

#[derive(Default)]
pub struct Picture {
    view: Option<View>,
    items: FxHashSet<Item>,
    cells: Buffer,
}

impl Picture {
    /// Brings the picture up to date, with `draw` for the part that is not, and copies it to the screen.
    pub fn show(
        &mut self,
        screen: &mut Buffer,
        view: &View,
        items: FxHashSet<Item>,
        blank: &Cell,
        draw: impl FnOnce(&mut Buffer, &View),
    ) {
        let stale = if self.view.as_ref() == Some(view) {
            self.items
                .symmetric_difference(&items)
                .map(|&(centre, _)| view.around(centre))
                .filter(|area| !area.is_empty())
                .reduce(Rect::union)
        } else {
            (self.view, self.cells) = (Some(view.clone()), Buffer::empty(view.area));
            Some(view.area)
        };
        if let Some(stale) = stale {
            // One more column on each side keeps whole a wide character that lies across the edge.
            let part = view.cropped(stale.outer(Margin::new(1, 0)));
            let mut fresh = Buffer::filled(part.area, blank.clone());
            draw(&mut fresh, &part);
            copy(&fresh, &mut self.cells, stale);
        }
        self.items = items;
        copy(&self.cells, screen, view.area);
    }
}

fn copy(from: &Buffer, to: &mut Buffer, area: Rect) {
    for row in area.rows().filter(|row| !row.is_empty()) {
        let (source, target, width) = (from.index_of(row.x, row.y), to.index_of(row.x, row.y), row.width.into());
        to.content[target..][..width].clone_from_slice(&from.content[source..][..width]);
    }
}
