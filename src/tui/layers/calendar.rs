//! A month at a glance: past weather and travel, and the reminders to come.

use std::collections::BTreeMap;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{CommandLine, Flow, Layer};
use crate::rules::event::DayNote;
use crate::rules::world::Reminder;
use crate::text::count;
use crate::tui::action::{Action, Context};
use crate::tui::areas::Areas;
use crate::tui::frame::Frame;
use crate::tui::game::Game;
use crate::tui::paint::{
    Edges, Row, centred, fitted, plain, popup, put, put_rows, row_of, span, split_bottom, split_left, split_top, wrap,
};
use crate::tui::panels::bar::Hint;

pub struct MonthView {
    /// The day of play that is the first of the month; it may be before play began.
    first: i64,
    notes: BTreeMap<i64, DayNote>,
}

impl MonthView {
    pub fn new(game: &Game) -> Self {
        Self::around(game, game.campaign().play.day.into())
    }

    fn around(game: &Game, day: i64) -> Self {
        let (campaign, turn) = (game.campaign(), game.campaign().look());
        let first = day + 1 - i64::from(turn.customs().calendar.date(day, turn.play.calendar).day);
        let notes = [turn.day_note()]
            .into_iter()
            .chain(campaign.history.days())
            .take_while(|note| i64::from(note.day) >= first);
        Self { first, notes: notes.map(|note| (note.day.into(), note)).collect() }
    }
}

impl Layer for MonthView {
    fn contexts(&self) -> &'static [Context] {
        &[Context::List, Context::Table, Context::Everywhere]
    }

    fn act(&mut self, action: Action, game: &mut Game) -> Flow {
        let days = game.campaign().world.customs.calendar.date(self.first, game.campaign().play.calendar).month.days;
        match action {
            Action::Previous | Action::PageUp => *self = Self::around(game, self.first - 1),
            Action::Next | Action::PageDown => *self = Self::around(game, self.first + i64::from(days)),
            Action::Note => game.open(CommandLine::new("remind ")),
            Action::Close | Action::Calendar => return Flow::Close,
            _ => return Flow::Ignored,
        }
        Flow::Done
    }

    fn refresh(&mut self, game: &mut Game) {
        *self = Self::around(game, self.first);
    }

    fn hints(&self, _: &Game) -> Vec<Hint> {
        vec![
            Hint::Keys(&[Action::Previous, Action::Next], "month"),
            Hint::Named(Action::Note, "add a reminder"),
            Action::Close.into(),
        ]
    }

    fn draw(&mut self, frame: &mut Frame, game: &mut Game, areas: &Areas) {
        let (theme, campaign, buffer) = (&game.theme, game.campaign(), frame.buffer_mut());
        let (calendar, today) = (&campaign.world.customs.calendar, i64::from(campaign.play.day));
        let start = calendar.date(self.first, campaign.play.calendar);
        let (week, days) = (calendar.weekdays.len(), usize::from(start.month.days));
        let weeks = (start.column + days).div_ceil(week);
        let due: Vec<_> = campaign
            .world
            .reminders
            .iter()
            .filter(|reminder| (0..days as i64).contains(&(i64::from(reminder.day) - self.first)))
            .collect();
        let outer = centred(areas.body, week * 17 + 4, weeks * 4 + 3 + due.len().min(6));
        let (grid, list) = split_bottom(
            popup(buffer, outer, Edges::All, theme, &start.month.name),
            due.len().min(usize::from(outer.height) / 5),
        );
        let (header, grid) = split_top(grid, 1);
        let (width, height) = (usize::from(grid.width) / week, (usize::from(grid.height) / weeks).max(1));
        let cell =
            |area: Rect, column: usize| split_left(split_left(area, column * width).1, width.saturating_sub(1)).0;
        for (column, name) in calendar.weekdays.iter().enumerate() {
            put(buffer, cell(header, column), &[span(fitted(name, width.saturating_sub(1)), theme.faint)]);
        }
        for (index, day) in (0..days).zip(self.first..) {
            let (row, column) = ((start.column + index) / week, (start.column + index) % week);
            let area = cell(split_top(split_top(grid, row * height).1, height).0, column);
            let note = self.notes.get(&day);
            let travel =
                note.filter(|note| note.hexes > 0)
                    .map(|note| {
                        if width > 12 {
                            format!(" {}", count(note.hexes, "hex"))
                        } else {
                            format!(" {} hex", note.hexes)
                        }
                    })
                    .unwrap_or_default();
            let flag = if due.iter().any(|reminder| i64::from(reminder.day) == day) { " ⚑" } else { "" };
            let number = span(
                format!("{:>2}", index + 1),
                if day == today {
                    theme.badge
                } else if note.is_some() {
                    theme.strong
                } else {
                    Style::new()
                },
            );
            put(buffer, row_of(area, 0), &[number, span(flag, theme.key), span(travel, theme.good)]);
            let words = note.into_iter().flat_map(|note| note.weather.split(' '));
            let words: Vec<String> = words.map(|word| fitted(word, area.width.into()).trim_end().to_owned()).collect();
            let weather = wrap(&[span(words.join(" "), theme.weather)], area.width, height.min(3) - 1);
            put_rows(buffer, split_top(area, 1).1, &weather);
        }
        let reminder = |reminder: &&Reminder| -> Row {
            vec![span(format!("⚑ {:>2} ", i64::from(reminder.day) - self.first + 1), theme.key), plain(&reminder.text)]
        };
        put_rows(buffer, list, &due.iter().map(reminder).collect::<Vec<_>>());
    }
}
