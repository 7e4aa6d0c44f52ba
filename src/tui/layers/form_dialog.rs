//! A form over the table, whose answers become commands.

use crossterm::event::KeyEvent;

use super::{Flow, Layer};
use crate::text::quoted;
use crate::tui::areas::Areas;
use crate::tui::form::{Filling, Form};
use crate::tui::frame::Frame;
use crate::tui::game::Game;
use crate::tui::panels::bar::Hint;

pub struct FormDialog<F> {
    form: Form,
    commands: F,
    /// Esc saves too, so that a habit of leaving by it loses no writing.
    esc_saves: bool,
    /// Commands carried out before one was refused, so that a second try does not repeat them.
    done: Vec<String>,
}

impl<F: Fn(&Form) -> Vec<String>> FormDialog<F> {
    pub fn new(form: Form, commands: F) -> Self {
        Self { form, commands, esc_saves: false, done: Vec::new() }
    }

    /// For a form that holds the GM's writing.
    pub fn keeping(form: Form, commands: F) -> Self {
        Self { esc_saves: true, ..Self::new(form, commands) }
    }
}

/// ` key=value` for each changed field of these; an emptied one is `none`.
pub fn options(form: &Form, labels_and_keys: &[(&str, &str)]) -> String {
    let changed = labels_and_keys.iter().filter_map(|(label, key)| Some((key, form.changed(label)?)));
    changed.map(|(key, value)| format!(" {key}={}", quoted(if value.is_empty() { "none" } else { &value }))).collect()
}

impl<F: Fn(&Form) -> Vec<String>> Layer for FormDialog<F> {
    fn key(&mut self, key: KeyEvent, game: &mut Game) -> Flow {
        // What has just been refused can still be given up.
        let keeps = self.esc_saves && self.form.is_changed() && self.form.problem.is_none();
        match self.form.key(key) {
            Filling::GoesOn => return Flow::Done,
            Filling::Cancelled if !keeps => return Flow::Close,
            Filling::Cancelled | Filling::Submitted => {}
        }
        for line in (self.commands)(&self.form) {
            if self.done.contains(&line) || game.run(&line) {
                self.done.push(line);
            } else if game.refused.is_some() {
                break;
            } else {
                self.form.problem = game.take_complaint();
                return Flow::Done;
            }
        }
        Flow::Close
    }

    fn hints(&self, _: &Game) -> Vec<Hint> {
        let [enter, tab, choose, cancel] = Form::HINTS;
        vec![enter, tab, choose, if self.esc_saves { Hint::Fixed("Esc", "done") } else { cancel }]
    }

    fn draw(&mut self, frame: &mut Frame, game: &mut Game, areas: &Areas) {
        self.form.draw(frame, areas.body, &game.theme);
    }
}
