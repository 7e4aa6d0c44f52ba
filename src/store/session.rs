//! An open campaign: commands go in, and each is on disk before its result comes out.

use std::path::Path;

use anyhow::Result;

use super::Store;
use crate::campaign::{Campaign, Outcome};
use crate::rules::Done;

pub struct Session {
    campaign: Campaign,
    store: Store,
    problem: Option<String>,
}

impl Session {
    pub fn open(path: &Path) -> Result<Self> {
        let (store, campaign) = Store::open(path)?;
        Ok(Self { campaign, store, problem: None })
    }

    pub const fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    pub fn path(&self) -> &Path {
        self.store.path()
    }

    /// Why the last commands are not on disk, if they are not.
    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    /// Changes the campaign, and journals the step. Play goes on if that fails; see [`Self::problem`].
    pub fn change(&mut self, work: impl FnOnce(&mut Campaign) -> Done<Outcome>) -> Done<Outcome> {
        let outcome = work(&mut self.campaign)?;
        if let Some(step) = &outcome.step
            && (self.problem.is_some() || self.store.append(step).is_err())
        {
            self.problem = self.store.fold(&self.campaign).err().map(|error| format!("{error:#}"));
        }
        Ok(outcome)
    }

    /// Call once the result of a change has been shown: syncing any sooner would slow the frame.
    pub fn shown(&self) {
        self.store.sync_soon();
    }

    /// Whether there is work for [`Self::idle`].
    pub const fn wants_idle(&self) -> bool {
        self.store.is_unfolded() && self.problem.is_none()
    }

    /// Call when the GM has paused, to fold the journal into the save.
    pub fn idle(&mut self) {
        self.problem = self.save().err().map(|error| format!("{error:#}"));
    }

    /// Brings the save itself up to date.
    pub fn save(&mut self) -> Result<()> {
        if self.store.is_unfolded() {
            self.store.fold(&self.campaign)?;
            self.problem = None;
        }
        Ok(())
    }

    /// Writes the campaign to a new file, and goes on there.
    pub fn save_as(&mut self, path: &Path) -> Result<()> {
        super::create(path, &self.campaign)?;
        (self.store, self.problem) = (Store::open(path)?.0, None);
        Ok(())
    }
}
