//! A GM's choice of rules: a built-in name, or the path of a rules file.

use std::path::Path;

use anyhow::{Result, anyhow};

use super::source;
use crate::rules::book::RuleBook;

const MAX_RULES_BYTES: usize = 1 << 20;

/// `current` as changed by the choice. A built-in name changes only the travel system.
pub fn choose(choice: &str, current: RuleBook) -> Result<RuleBook> {
    let path = Path::new(choice);
    match RuleBook::built_in(choice) {
        Ok(built_in) => Ok(RuleBook { system: built_in.system, ..current }),
        Err(problem) if !path.exists() && path.extension().is_none() => {
            Err(anyhow!("{problem} No file has that name either."))
        }
        Err(_) => {
            let text = source::read_text(path)?;
            anyhow::ensure!(
                text.len() <= MAX_RULES_BYTES,
                "{choice} is larger than the limit of 1 MB for a rules file"
            );
            current.amended(&text).map_err(|problem| anyhow!("{choice}: {problem}"))
        }
    }
}
