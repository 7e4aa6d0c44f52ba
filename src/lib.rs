//! A game master's tool for running a hexcrawl. `docs/architecture.md` explains how the modules fit.

pub mod amount;
pub mod generate;
pub mod import;
pub mod map;
pub mod rules;
pub mod text;
pub mod tui;
