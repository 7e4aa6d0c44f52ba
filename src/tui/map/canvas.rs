//! A surface of coloured dots, four to a character cell, with text over it.

use ratatui::buffer::Buffer;
use ratatui::style::Style;
use unicode_width::UnicodeWidthChar;

use super::camera::View;
use super::zoom::Dot;
use crate::text::printable;
use crate::tui::colour::Rgb;
use crate::tui::paint::columns_of;
use crate::tui::theme::Theme;

/// By bits: top left, top right, bottom left, bottom right.
const QUADRANTS: [&str; 16] = [" ", "▘", "▝", "▀", "▖", "▌", "▞", "▛", "▗", "▚", "▐", "▜", "▄", "▙", "▟", "█"];

/// A cell has two colours, so where more meet the higher layers are kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Ground,
    Route,
    Ring,
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub view: &'a View,
    pub theme: &'a Theme,
    /// The colour under text, if not that of the dots it covers.
    pub backdrop: Option<Rgb>,
    size: Dot,
    dots: Vec<(Layer, Rgb)>,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, view: &'a View, theme: &'a Theme) -> Self {
        let size = (2 * i32::from(view.area.width), 2 * i32::from(view.area.height));
        Self {
            buffer,
            view,
            theme,
            backdrop: None,
            size,
            dots: vec![(Layer::Ground, theme.paper); (size.0 * size.1) as usize],
        }
    }

    /// Colours the dots of one row from `first` to `last`.
    pub fn run(&mut self, y: i32, first: i32, last: i32, layer: Layer, colour: Rgb) {
        let (y, first, last) = (
            y - self.view.origin.1,
            (first - self.view.origin.0).max(0),
            (last - self.view.origin.0).min(self.size.0 - 1),
        );
        if (0..self.size.1).contains(&y) && first <= last {
            self.dots[(y * self.size.0 + first) as usize..=(y * self.size.0 + last) as usize].fill((layer, colour));
        }
    }

    pub fn fill_hex(&mut self, (x, y): Dot, layer: Layer, colour: Rgb) {
        for &(dy, first, last) in &self.view.shape {
            self.run(y + dy, x + first, x + last, layer, colour);
        }
    }

    pub fn ring_hex(&mut self, (x, y): Dot, colour: Rgb) {
        let shape = &self.view.shape;
        for (at, &(dy, first, last)) in shape.iter().enumerate() {
            // The hollow of a row is what the rows above and below it both cover.
            let beside = at.checked_sub(1).map(|above| shape[above]).zip(shape.get(at + 1).copied());
            let (left, right) = beside.map_or((last + 1, last), |(above, below)| {
                (above.1.max(below.1).max(first + 1), above.2.min(below.2).min(last - 1))
            });
            self.run(y + dy, x + first, x + left - 1, Layer::Ring, colour);
            self.run(y + dy, x + right + 1, x + last, Layer::Ring, colour);
        }
    }

    fn quarters(&self, column: i32, row: i32) -> [(Layer, Rgb); 4] {
        let (at, below) = ((2 * row * self.size.0 + 2 * column) as usize, self.size.0 as usize);
        [self.dots[at], self.dots[at + 1], self.dots[at + below], self.dots[at + below + 1]]
    }

    /// Turns the dots into characters. Call it before writing any text.
    pub fn develop(&mut self) {
        let (area, depth) = (self.view.area, self.theme.depth);
        for (row, column) in (0..area.height).flat_map(|row| (0..area.width).map(move |column| (row, column))) {
            let quarters = self.quarters(column.into(), row.into());
            let cell = &mut self.buffer[(area.x + column, area.y + row)];
            if quarters == [quarters[0]; 4] {
                cell.set_bg(quarters[0].1.shown(depth));
                continue;
            }
            let weight = |dot: &(Layer, Rgb)| (dot.0, quarters.iter().filter(|other| *other == dot).count());
            let front = quarters.into_iter().max_by_key(weight).unwrap_or(quarters[0]);
            let back =
                quarters.into_iter().filter(|&dot| dot != front).max_by_key(|dot| weight(dot).1).unwrap_or(front);
            let bits = quarters.iter().enumerate().map(|(bit, &dot)| usize::from(dot == front) << bit).sum::<usize>();
            cell.set_symbol(QUADRANTS[bits]).set_fg(front.1.shown(depth)).set_bg(back.1.shown(depth));
        }
    }

    /// The position in the view of the cell that holds a dot.
    fn cell_of(&self, (x, y): Dot) -> Option<(i32, i32)> {
        let (x, y) = (x - self.view.origin.0, y - self.view.origin.1);
        ((0..self.size.0).contains(&x) && (0..self.size.1).contains(&y)).then_some((x / 2, y / 2))
    }

    /// Whether a dot's cell is in view, and has neither a route, a ring nor text.
    pub fn is_bare(&self, dot: Dot) -> bool {
        self.cell_of(dot).is_some_and(|(column, row)| {
            let cell = &self.buffer[(self.view.area.x + column as u16, self.view.area.y + row as u16)];
            cell.symbol() == " " && self.quarters(column, row)[0].0 == Layer::Ground
        })
    }

    /// Writes from a dot's cell rightward. `style` is given the colour that each character stands on.
    pub fn write(&mut self, (mut x, y): Dot, text: &str, style: impl Fn(Rgb) -> Style) {
        if !(0..self.size.1).contains(&(y - self.view.origin.1)) {
            return;
        }
        let (text, theme) = (printable(text), self.theme);
        let on = |under: Rgb| theme.base.bg(under.shown(theme.depth)).patch(style(under));
        let (fixed, mut rest) = (self.backdrop.map(on), text.as_ref());
        while let Some(first) = rest.chars().next() {
            // A character and the marks that combine with it share a cell.
            let length = rest
                .char_indices()
                .skip(1)
                .find(|&(_, c)| c.is_ascii() || c.width() != Some(0))
                .map_or(rest.len(), |(at, _)| at);
            let (symbol, width) = (&rest[..length], first.width().unwrap_or(0) as i32);
            if let Some((column, row)) =
                self.cell_of((x, y)).filter(|&(column, _)| width > 0 && 2 * (column + width) <= self.size.0)
            {
                let style = fixed.unwrap_or_else(|| on(self.ground_under(column, row)));
                let cell = &mut self.buffer[(self.view.area.x + column as u16, self.view.area.y + row as u16)];
                cell.reset();
                cell.set_symbol(symbol).set_style(style);
            }
            (x, rest) = (x + 2 * width, &rest[length..]);
        }
    }

    /// The colour that most of a cell's ground has.
    fn ground_under(&self, column: i32, row: i32) -> Rgb {
        let quarters = self.quarters(column, row);
        let share =
            |dot: &(Layer, Rgb)| (dot.0 == Layer::Ground, quarters.iter().filter(|other| *other == dot).count());
        quarters.into_iter().max_by_key(share).unwrap_or(quarters[0]).1
    }

    pub fn write_centred(&mut self, (x, y): Dot, text: &str, style: impl Fn(Rgb) -> Style) {
        self.write((x - 2 * (columns_of(text) as i32 + 1).div_euclid(2), y), text, style);
    }
}
