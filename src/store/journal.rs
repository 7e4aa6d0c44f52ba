//! The steps taken since a save was written: a header that names the save's hash, then a step a line.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};

use anyhow::{Result, anyhow};

use crate::campaign::history::RawRecord;
use crate::campaign::{Campaign, Step};

fn header(save: u64) -> String {
    format!("hexcrawl journal {save:016x}\n")
}

/// Applies a journal's whole lines, and returns how many bytes they take. None if it is another save's.
pub fn replay(bytes: &[u8], save: u64, campaign: &mut Campaign) -> Result<Option<usize>> {
    let whole = &bytes[..memchr::memrchr(b'\n', bytes).map_or(0, |at| at + 1)];
    if whole.is_empty() {
        return Ok(Some(0));
    }
    let Some(steps) = whole.strip_prefix(header(save).as_bytes()) else { return Ok(None) };
    Ok(Some(whole.len() - steps.len() + apply(steps, campaign)?))
}

/// Applies the whole lines of steps, and returns how many bytes they take.
pub fn apply(bytes: &[u8], campaign: &mut Campaign) -> Result<usize> {
    let whole = &bytes[..memchr::memrchr(b'\n', bytes).map_or(0, |at| at + 1)];
    for line in std::str::from_utf8(whole)?.lines() {
        let step = match line {
            "undo" => Step::Undo,
            "redo" => Step::Redo,
            record => Step::Do(RawRecord::new(record.to_owned())),
        };
        campaign.replay(&step).map_err(|cause| anyhow!("{cause}"))?;
    }
    Ok(whole.len())
}

/// An open journal. Lines are written at once and synced on another thread, so the screen never waits for the disk.
pub struct Journal {
    file: Arc<File>,
    wake_syncer: SyncSender<()>,
}

impl Journal {
    /// Goes on after the first `length` bytes; with none, starts afresh.
    pub fn open(path: &Path, save: u64, length: usize) -> io::Result<Self> {
        let mut file = OpenOptions::new().create(true).append(true).open(path)?;
        file.set_len(length as u64)?;
        if length == 0 {
            file.write_all(header(save).as_bytes())?;
        }
        let (file, (wake_syncer, woken)) = (Arc::new(file), sync_channel(1));
        let to_sync = file.clone();
        std::thread::Builder::new().spawn(move || woken.iter().try_for_each(|()| to_sync.sync_data()))?;
        Ok(Self { file, wake_syncer })
    }

    pub fn append(&mut self, step: &Step) -> io::Result<()> {
        let line = match step {
            Step::Do(record) => record.json(),
            Step::Undo => "undo",
            Step::Redo => "redo",
        };
        self.file.write_all(format!("{line}\n").as_bytes())
    }

    pub fn sync_soon(&self) {
        let _ = self.wake_syncer.try_send(());
    }
}
