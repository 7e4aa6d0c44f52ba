//! What every part of the screen shares: the open campaign, the cursor, and what the GM was last told.

use std::path::PathBuf;
use std::thread::JoinHandle;

use super::config::Looks;
use super::keymap::Keymap;
use super::layers::{Layer, Pager};
use super::map::{Camera, Overlay};
use super::theme::Theme;
use crate::campaign::Campaign;
use crate::campaign::history::Line;
use crate::commands;
use crate::map::Place;
use crate::rules::Refusal;
use crate::store::Session;
use crate::text::shortened;
use crate::web::Server;

pub struct Game {
    pub session: Session,
    pub theme: Theme,
    pub keymap: Keymap,
    pub camera: Camera,
    pub cursor: Option<Place>,
    pub overlay: Overlay,
    /// Shown until the next key.
    pub message: Option<Message>,
    /// The refused command that the overrule key would force.
    pub refused: Option<String>,
    pub answering: Answering,
    /// What has been entered on the `:` line.
    pub typed: Vec<String>,
    /// The log lines of the last command.
    pub last_lines: Vec<Line>,
    /// Goes up whenever the campaign changes.
    pub revision: u64,
    pub server: Option<Server>,
    /// Work on other threads, each with something to tell the GM at its end.
    pub errands: Vec<JoinHandle<anyhow::Result<String>>>,
    pub opened: Vec<Box<dyn Layer>>,
    pub request: Option<Request>,
}

pub enum Message {
    Told(String),
    Refused(Refusal),
}

/// Which waiting check the keys answer, and the digits typed for it.
#[derive(Default)]
pub struct Answering {
    pub check: usize,
    pub total: String,
}

/// What only the event loop can do.
#[derive(Debug, PartialEq)]
pub enum Request {
    Quit,
    /// Another campaign, or the list of them.
    Open(Option<PathBuf>),
    /// Write a hex's key in the GM's own editor.
    Editor(Place),
}

impl Game {
    pub fn new(session: Session, Looks { theme, keymap, .. }: Looks) -> Self {
        let (camera, overlay, answering, typed, last_lines, errands, opened) = Default::default();
        let (cursor, message, refused, server, request) = (None, None, None, None, None);
        Self {
            session,
            theme,
            keymap,
            camera,
            cursor,
            overlay,
            message,
            refused,
            answering,
            typed,
            last_lines,
            revision: 0,
            server,
            errands,
            opened,
            request,
        }
    }

    pub const fn campaign(&self) -> &Campaign {
        self.session.campaign()
    }

    /// The cursor's hex, or else the party's.
    pub fn focus(&self) -> Place {
        self.cursor.unwrap_or(self.campaign().play.place)
    }

    /// A hex as a command names it.
    pub fn name_of(&self, place: Place) -> String {
        self.campaign().world.name_of(place, self.campaign().play.place.map)
    }

    pub fn open(&mut self, layer: impl Layer + 'static) {
        self.opened.push(Box::new(layer));
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        self.message = Some(Message::Told(text.into()));
    }

    pub fn complain(&mut self, refusal: impl Into<Refusal>) {
        self.message = Some(Message::Refused(refusal.into()));
    }

    /// The refusal that is showing, for a dialog to show in its own place.
    pub fn take_complaint(&mut self) -> Option<String> {
        let Some(Message::Refused(refusal)) = self.message.take_if(|message| matches!(message, Message::Refused(_)))
        else {
            return None;
        };
        Some(refusal.message)
    }

    /// Tells of the errands that have ended, first waiting for them all if the game is about to.
    pub fn collect_errands(&mut self, wait: bool) {
        let ended: Vec<_> = self.errands.extract_if(.., |errand| wait || errand.is_finished()).collect();
        for result in ended.into_iter().filter_map(|errand| errand.join().ok()) {
            match result {
                Ok(news) => self.tell(news),
                Err(problem) => self.complain(problem),
            }
        }
    }

    /// A short answer goes on the prompt, and a long one on a page.
    pub fn answer(&mut self, title: &str, lines: Vec<String>) {
        match &lines[..] {
            [] => {}
            [line] if line.len() < 200 && !line.contains('\n') => self.tell(line),
            _ => self.open(Pager::of_text(title, lines)),
        }
    }

    /// Carries out a command, and returns whether it was. Its answer or refusal is shown.
    pub fn run(&mut self, line: &str) -> bool {
        if let Some(result) = super::own_commands::run(self, line) {
            return result.map_err(|refusal| self.complain(refusal)).is_ok();
        }
        match self.session.change(|campaign| commands::run(campaign, line)) {
            Ok(outcome) => {
                if outcome.step.is_some() {
                    (self.revision, self.answering, self.last_lines) =
                        (self.revision + 1, Answering::default(), outcome.lines);
                }
                // Undo can take away the map that the cursor is on.
                let (maps, here) = (self.campaign().world.regions.len(), self.campaign().play.place);
                self.cursor = self.cursor.map(|cursor| if usize::from(cursor.map.0) < maps { cursor } else { here });
                self.answer(&shortened(line, 40), outcome.reply);
                true
            }
            Err(refusal) => {
                self.refused = refusal.by_rule.then(|| line.to_owned());
                self.complain(refusal);
                false
            }
        }
    }
}
