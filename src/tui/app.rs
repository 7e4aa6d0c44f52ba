//! The game's screen: events become actions, a stack of layers answers them, and a frame is drawn.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::action::{Action, Context};
use super::areas::Areas;
use super::config::Looks;
use super::frame::Frame;
use super::game::{Game, Request};
use super::keymap::Binding;
use super::layers::{self, CommandLine, Find, Flow, Layer, Look, Pager, Table};
use super::{answering, panels};
use crate::store::Session;

/// How long the GM must pause before the journal is folded into the save.
const IDLE: Duration = Duration::from_secs(2);

/// How often to look in on work in the background.
const BUSY: Duration = Duration::from_millis(40);

pub struct App {
    pub game: Game,
    /// The table is always at the bottom. Only the top one hears keys.
    layers: Vec<Box<dyn Layer>>,
    areas: Areas,
    published: u64,
}

impl App {
    pub fn new(session: Session, looks: Looks) -> Self {
        Self { game: Game::new(session, looks), layers: vec![Box::new(Table)], areas: Areas::default(), published: 0 }
    }

    fn top(&self) -> &dyn Layer {
        self.layers.last().map_or(&Table, Box::as_ref)
    }

    fn answers_checks(&self) -> bool {
        self.top().answers_checks() && !self.game.campaign().play.pending.is_empty()
    }

    fn contexts(&self) -> Vec<Context> {
        self.answers_checks()
            .then_some(Context::Check)
            .into_iter()
            .chain(self.top().contexts().iter().copied())
            .collect()
    }

    pub fn handle(&mut self, event: &Event) {
        let flow = match event {
            Event::Key(key) => self.key(*key),
            Event::Mouse(mouse) => {
                let areas = self.areas;
                self.with_top(|layer, game| layer.mouse(*mouse, game, &areas))
            }
            Event::Paste(text) => self.with_top(|layer, game| layer.paste(text, game)),
            _ => Flow::Done,
        };
        if flow == Flow::Close && self.layers.len() > 1 {
            self.layers.pop();
        }
        self.settle();
    }

    /// Opens the layers that were asked for, and lets each catch up with the campaign.
    pub fn settle(&mut self) {
        if self.game.cursor.is_some() && self.layers.len() == 1 && self.game.opened.is_empty() {
            self.layers.push(Box::new(Look::default()));
        }
        self.layers.append(&mut self.game.opened);
        self.layers.iter_mut().for_each(|layer| layer.refresh(&mut self.game));
    }

    fn with_top(&mut self, work: impl FnOnce(&mut dyn Layer, &mut Game) -> Flow) -> Flow {
        self.layers.last_mut().map_or(Flow::Ignored, |layer| work(layer.as_mut(), &mut self.game))
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        self.game.message = None;
        let refused = self.game.refused.take();
        if self.answers_checks() && answering::type_digit(&mut self.game, key) {
            return Flow::Done;
        }
        match self.game.keymap.binding(&self.contexts(), key.into()).cloned() {
            Some(Binding::Action(action)) => self.act(action, refused),
            // A command's answer might be a secret.
            Some(Binding::Command(_)) if self.top().hides_the_table() => Flow::Done,
            Some(Binding::Command(line)) => {
                match line.strip_suffix("...") {
                    Some(start) => self.game.open(CommandLine::new(start)),
                    None => drop(self.game.run(&line)),
                }
                Flow::Done
            }
            // Text fields bind no keys, but Ctrl-C must always get the GM out.
            None if (key.code, key.modifiers) == (KeyCode::Char('c'), KeyModifiers::CONTROL) => {
                self.with_top(|layer, game| layer.key(KeyCode::Esc.into(), game))
            }
            _ => self.with_top(|layer, game| layer.key(key, game)),
        }
    }

    fn act(&mut self, action: Action, refused: Option<String>) -> Flow {
        if self.answers_checks() && answering::act(&mut self.game, action) {
            return Flow::Done;
        }
        let flow = self.with_top(|layer, game| layer.act(action, game));
        if flow != Flow::Ignored {
            return flow;
        }
        let (contexts, game) = (self.contexts(), &mut self.game);
        match action {
            Action::Undo | Action::Redo => drop(game.run(action.word())),
            Action::Force => match refused {
                Some(line) => drop(game.run(&format!("force {line}"))),
                None => game.tell("No rule has refused anything."),
            },
            Action::Command => game.open(CommandLine::new("")),
            Action::Find => game.open(Find::default()),
            Action::Key => game.open(Pager::new(&game.name_of(game.focus()), panels::hex::paragraphs(game).concat())),
            Action::ZoomIn | Action::ZoomOut | Action::WholeMap => game.camera.act(action),
            Action::Help => game.open(layers::help(game, &contexts)),
            Action::Quit => game.request = Some(Request::Quit),
            _ => return Flow::Ignored,
        }
        Flow::Done
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let (contexts, is_answering) = (self.contexts(), self.answers_checks());
        let prompt = panels::prompt::rows(&self.game, &contexts, frame.area().width, self.layers.len() == 1);
        let log = self.layers.iter().map(|layer| layer.log_rows()).max().unwrap_or(0);
        self.areas = panels::areas(&self.game, frame.area(), prompt.len(), log);
        let shown = self.layers.iter().rposition(|layer| layer.hides_the_table());
        if shown.is_none() {
            panels::draw_table(frame.buffer_mut(), &mut self.game, &self.areas);
            panels::prompt::draw(frame, &self.game, self.areas.prompt, &prompt, is_answering);
        }
        let own = if is_answering { answering::hints(&self.game) } else { self.top().hints(&self.game) };
        let last = if shown.is_none() { &panels::bar::WAYS_TO_MORE[..] } else { &[] };
        panels::bar::draw(
            frame.buffer_mut(),
            self.areas.bar,
            &self.game.theme,
            &self.game.keymap,
            &contexts,
            &own,
            last,
        );
        for layer in &mut self.layers[shown.unwrap_or(0)..] {
            layer.draw(frame, &mut self.game, &self.areas);
        }
    }

    /// The work that can wait until the frame is out.
    pub fn shown(&mut self) {
        if std::mem::replace(&mut self.published, self.game.revision) != self.game.revision {
            self.game.session.shown();
            self.game.server.iter().for_each(|server| server.publish(self.game.campaign()));
        }
    }

    /// How long to wait for input; None sleeps until there is some.
    pub fn patience(&self) -> Option<Duration> {
        let is_busy = !self.game.errands.is_empty() || self.layers.iter().any(|layer| layer.is_busy());
        is_busy.then_some(BUSY).or(self.game.session.wants_idle().then_some(IDLE))
    }

    /// Call when [`Self::patience`] has run out.
    pub fn tick(&mut self) {
        if self.patience() == Some(IDLE) {
            self.game.session.idle();
        }
        self.game.collect_errands(false);
        self.settle();
    }
}
