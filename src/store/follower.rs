//! A reader that keeps up with a campaign which another program is playing.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Loaded, Stamp, beside, cannot_open, journal, load, stamp};
use crate::campaign::Campaign;

/// It never locks or mends anything.
pub struct Follower {
    path: PathBuf,
    seen: Stamp,
    loaded: Loaded,
}

impl Follower {
    pub fn open(path: &Path) -> Result<Self> {
        let real = path.canonicalize().with_context(|| cannot_open(path))?;
        let seen = stamp(&real);
        Ok(Self { loaded: load(&real).with_context(|| cannot_open(path))?, path: real, seen })
    }

    pub const fn campaign(&self) -> &Campaign {
        &self.loaded.campaign
    }

    /// Catches up, and tells whether the campaign changed. While the save is missing or broken, the last good state stays.
    pub fn refresh(&mut self) -> Result<bool> {
        let now = stamp(&self.path);
        let before = std::mem::replace(&mut self.seen, now);
        if now == before {
            return Ok(false);
        }
        if let Some(read @ 1..) = self.loaded.journal_length.filter(|_| now.0[0] == before.0[0])
            && let Some(new) = fs::read(beside(&self.path, "journal")).unwrap_or_default().get(read..)
            && let Ok(more) = journal::apply(new, &mut self.loaded.campaign)
        {
            self.loaded.journal_length = Some(read + more);
            return Ok(more > 0);
        }
        Ok(load(&self.path).map(|loaded| self.loaded = loaded).is_ok())
    }
}
