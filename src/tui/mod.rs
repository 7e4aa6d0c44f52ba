//! The full-screen interface.

use std::path::Path;

use anyhow::{Result, bail};

pub fn launch() -> Result<()> {
    bail!("Name a subcommand; `hexcrawl --help` lists them.")
}

pub fn play(_file: &Path) -> Result<()> {
    bail!("There is no full screen yet; use `hexcrawl do`.")
}
