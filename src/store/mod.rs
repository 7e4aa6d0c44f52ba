//! Campaigns on disk: one JSON save, a journal beside it, and one writer at a time.

mod follower;
pub mod format;
mod journal;
mod layout;
mod session;

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::campaign::{Campaign, Step};
pub use follower::Follower;
use journal::Journal;
pub use session::Session;

/// The one writer of a save.
pub struct Store {
    path: PathBuf,
    _lock: File,
    hash: u64,
    stamp: Stamp,
    journal: Option<Journal>,
    journal_length: usize,
    unfolded: bool,
}

/// Changes whenever a save or its journal does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp([Option<(u64, std::time::SystemTime)>; 2]);

pub fn stamp(path: &Path) -> Stamp {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let of = |path: &Path| fs::metadata(path).and_then(|file| Ok((file.len(), file.modified()?))).ok();
    Stamp([of(&path), of(&beside(&path, "journal"))])
}

fn beside(path: &Path, ending: &str) -> PathBuf {
    path.with_added_extension(ending)
}

struct Loaded {
    campaign: Campaign,
    hash: u64,
    /// None if the journal is another save's.
    journal_length: Option<usize>,
}

fn load(path: &Path) -> Result<Loaded> {
    let text = fs::read_to_string(path)?;
    let hash = xxh3_64(text.as_bytes());
    let mut campaign = format::parse(text)?;
    let journal_length = match fs::read(beside(path, "journal")) {
        Err(error) if error.kind() == ErrorKind::NotFound => Some(0),
        bytes => journal::replay(&bytes?, hash, &mut campaign).context("its journal")?,
    };
    Ok(Loaded { campaign, hash, journal_length })
}

fn cannot_open(path: &Path) -> String {
    format!("Cannot open {}", path.display())
}

/// Reads a campaign as it stands, without locking or mending anything.
pub fn read(path: &Path) -> Result<Campaign> {
    let real = path.canonicalize().with_context(|| cannot_open(path))?;
    loop {
        let before = stamp(&real).0[0];
        let loaded = load(&real).with_context(|| cannot_open(path));
        if stamp(&real).0[0] == before {
            return Ok(loaded?.campaign);
        }
    }
}

/// Saves a new campaign. It never overwrites a file.
pub fn create(path: &Path, campaign: &Campaign) -> Result<()> {
    ensure!(
        fs::symlink_metadata(path).is_err(),
        "{} exists already, and is left as it is. Choose another name.",
        path.display()
    );
    write_save(path, campaign).with_context(|| format!("Cannot write {}", path.display()))?;
    Ok(())
}

fn write_save(path: &Path, campaign: &Campaign) -> io::Result<u64> {
    struct Hashing(AtomicWriteFile, Xxh3);
    impl Write for Hashing {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.write(bytes).inspect(|&written| self.1.update(&bytes[..written]))
        }
        fn flush(&mut self) -> io::Result<()> {
            self.0.flush()
        }
    }
    let mut out = BufWriter::with_capacity(1 << 18, Hashing(AtomicWriteFile::open(path)?, Xxh3::new()));
    format::write(campaign, &mut out)?;
    let Hashing(file, hash) = out.into_inner()?;
    file.commit()?;
    Ok(hash.digest())
}

impl Store {
    pub fn open(path: &Path) -> Result<(Self, Campaign)> {
        Self::open_real(path).with_context(|| cannot_open(path))
    }

    fn open_real(path: &Path) -> Result<(Self, Campaign)> {
        let path = path.canonicalize()?;
        let lock = File::create(beside(&path, "lock"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => bail!("another hexcrawl has it open; quit that one, or use its `:` line"),
            locked => locked?,
        }
        let stamp = stamp(&path);
        let Loaded { campaign, hash, journal_length } = load(&path)?;
        if journal_length.is_none() {
            let aside = (1..).map(|n| beside(&path, &format!("journal.{n}"))).find(|aside| !aside.exists());
            fs::rename(beside(&path, "journal"), aside.unwrap_or_default())?;
        }
        let journal_length = journal_length.unwrap_or(0);
        Ok((
            Self { path, _lock: lock, hash, stamp, journal: None, journal_length, unfolded: journal_length > 0 },
            campaign,
        ))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes a step to the journal. Once this returns, killing the program does not lose it.
    pub fn append(&mut self, step: &Step) -> Result<()> {
        self.unfolded = true;
        let journal = match &mut self.journal {
            Some(journal) => journal,
            none => none.insert(Journal::open(&beside(&self.path, "journal"), self.hash, self.journal_length)?),
        };
        Ok(journal.append(step)?)
    }

    pub fn sync_soon(&self) {
        self.journal.iter().for_each(Journal::sync_soon);
    }

    /// Whether the journal holds steps that the save does not.
    pub const fn is_unfolded(&self) -> bool {
        self.unfolded
    }

    /// Replaces the save with the campaign as it is now, and empties the journal.
    pub fn fold(&mut self, campaign: &Campaign) -> Result<()> {
        ensure!(stamp(&self.path).0[0] == self.stamp.0[0], "{} was changed by another program", self.path.display());
        self.hash =
            write_save(&self.path, campaign).with_context(|| format!("Cannot write {}", self.path.display()))?;
        (self.journal, self.journal_length, self.unfolded) = (None, 0, false);
        let _ = fs::remove_file(beside(&self.path, "journal"));
        self.stamp = stamp(&self.path);
        Ok(())
    }
}
