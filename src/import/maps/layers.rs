//! Hexes that are a stack of named pictures, with nothing to say which of them is the terrain.

use anyhow::Result;

use super::draft::{Draft, Symbol};
use super::words::Reading;
use crate::map::{Ground, Hex, RouteKind};

const UNKNOWN_SYMBOLS: &str = "Unknown symbols are kept as features, or in the key where a label names them \
     (if one is terrain, add --terrain \"NAME=forest\")";

/// The pictures on one hex, sorted by what they are.
#[derive(Default)]
pub struct Layers {
    /// The names of the terrain pictures, joined by spaces.
    terrain: String,
    /// What the file says that terrain counts as.
    stated: Option<Reading>,
    background: Option<(String, Ground)>,
    routes: Vec<RouteKind>,
    symbols: Vec<Symbol>,
}

impl Layers {
    pub fn of(name: &str, draft: &Draft) -> Self {
        let mut layers = Self::default();
        layers.add(name, draft);
        layers
    }

    /// Adds a picture on top of the others.
    pub fn add(&mut self, name: &str, draft: &Draft) {
        let (reading, symbol) = (draft.reading(name), Symbol::named(name));
        let sure = reading.is_some_and(|reading| !reading.guessed);
        match draft.route_kind(name) {
            _ if !sure && symbol.icon.is_some() => self.symbols.push(symbol),
            Some(kind) if reading.is_none() => self.routes.push(kind),
            _ if reading.is_none() => self.symbols.push(symbol),
            _ if self.terrain.split(' ').any(|word| word == name) => {}
            _ => self.terrain = format!("{} {name}", self.terrain).trim_start().to_owned(),
        }
    }

    /// Sets a colour, which is the terrain only if nothing else is.
    pub fn set_background(&mut self, name: &str, guess: Ground) {
        self.background = Some((name.to_owned(), guess));
    }

    /// Sets the terrain to one that the file defines.
    pub fn state_terrain(&mut self, name: &str, reading: Reading) {
        (self.terrain, self.stated) = (name.to_owned(), Some(reading));
    }

    pub fn mark_routes(&self, hex: Hex, draft: &mut Draft) {
        self.routes.iter().for_each(|&kind| draft.mark_route(hex, kind, ""));
    }

    /// Draws on top of what the hex has so far. Returns the symbols, for the caller to label.
    pub fn draw(&self, hex: Hex, draft: &mut Draft) -> Result<Vec<Symbol>> {
        let mut symbols = self.symbols.clone();
        let bare = || draft.painted(hex).is_none();
        let terrain = if !self.terrain.is_empty() {
            Some(draft.terrain(&self.terrain, |_| self.stated)?)
        } else if let Some(at) = symbols.iter().position(|symbol| symbol.icon.is_none()).filter(|_| bare()) {
            Some(draft.terrain(&symbols.remove(at).name, |_| None)?)
        } else if let Some((colour, guess)) = self.background.as_ref().filter(|_| bare()) {
            Some(draft.terrain(colour, |_| Some(Reading::guess(*guess)))?)
        } else {
            None
        };
        match terrain {
            Some(terrain) => draft.paint(hex, terrain)?,
            None => draft.include(hex)?,
        }
        self.mark_routes(hex, draft);
        for symbol in symbols.iter().filter(|symbol| symbol.icon.is_none()) {
            draft.notes.add(UNKNOWN_SYMBOLS, &symbol.name);
        }
        Ok(symbols)
    }
}
