//! Writing a hex's key in the GM's own editor.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::import::source;

/// Lets the GM change some text, and returns it as saved.
pub fn edit(text: &str) -> Result<String> {
    let chosen = ["VISUAL", "EDITOR"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|value| !value.trim().is_empty()));
    let chosen = chosen.unwrap_or_else(|| if cfg!(windows) { "notepad" } else { "vi" }.to_owned());
    let words = if cfg!(windows) {
        vec![chosen.clone()]
    } else {
        shell_words::split(&chosen).context("Cannot read $EDITOR")?
    };
    let (program, arguments) = words.split_first().context("$EDITOR names no program")?;
    // Only its owner can read it, and it is removed however this ends.
    let file = tempfile::Builder::new().prefix("hexcrawl-key-").suffix(".md").tempfile()?.into_temp_path();
    std::fs::write(&file, text)?;
    let status =
        Command::new(program).args(arguments).arg(&file).status().with_context(|| format!("Cannot run {chosen}"))?;
    ensure!(status.success(), "{chosen} ended with an error, so the key is as it was.");
    Ok(source::read_text(&file)?.replace("\r\n", "\n").trim().to_owned())
}
