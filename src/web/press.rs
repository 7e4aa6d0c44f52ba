//! Turns campaigns into editions, on a thread of its own.

use std::io;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use tokio::sync::watch;

use super::edition::{Edition, Part};
use crate::campaign::Campaign;
use crate::campaign::history::{History, RawRecord};
use crate::export::{Subject, page, prose};
use crate::map::{Hex, Layout};

/// The page shows the newest lines only, so that a long campaign does not slow it.
const LOG_LINES: usize = 300;

/// A campaign, with its history as a change to the last one sent: copying all of it would cost the GM a millisecond.
struct Submission {
    without_history: Campaign,
    kept: usize,
    added: Vec<RawRecord>,
}

pub struct Press {
    inbox: mpsc::Sender<Submission>,
    /// The records that the thread has been sent. Holding them keeps their addresses from being used again.
    sent: Mutex<Vec<RawRecord>>,
}

fn in_effect(campaign: &Campaign) -> &[RawRecord] {
    &campaign.history.records()[..campaign.history.position()]
}

impl Press {
    /// The thread ends when the press is dropped.
    pub fn start(campaign: &Campaign) -> io::Result<(Self, watch::Receiver<Arc<Edition>>)> {
        let (mut grid, mut records) = (Grid::default(), in_effect(campaign).to_vec());
        let (outbox, editions) = watch::channel(Arc::new(draw(campaign.clone(), &mut grid)));
        let (inbox, submissions) = mpsc::channel::<Submission>();
        let press = Self { inbox, sent: Mutex::new(records.clone()) };
        thread::Builder::new().name("press".to_owned()).spawn(move || {
            while let Ok(first) = submissions.recv() {
                let catch_up = |submission: Submission| {
                    records.truncate(submission.kept);
                    records.extend(submission.added);
                    submission.without_history
                };
                let Some(newest) = [first].into_iter().chain(submissions.try_iter()).map(catch_up).last() else {
                    return;
                };
                let history = History::new(records.clone(), records.len()).unwrap_or_default();
                let edition = draw(Campaign { history, ..newest }, &mut grid);
                if edition.version != outbox.borrow().version {
                    outbox.send_replace(Arc::new(edition));
                }
            }
        })?;
        Ok((press, editions))
    }

    pub fn submit(&self, campaign: &Campaign) {
        let (Ok(mut sent), now) = (self.sent.lock(), in_effect(campaign)) else { return };
        // History changes only at its end, so one record in common means that all before it are too.
        let common = sent.iter().zip(now).rposition(|(old, new)| std::ptr::eq(old.json(), new.json()));
        let kept = common.map_or(0, |at| at + 1);
        if kept == sent.len() && kept == now.len() {
            return;
        }
        sent.truncate(kept);
        sent.extend_from_slice(&now[kept..]);
        let Campaign { world, play, knowledge, .. } = campaign;
        let (world, play, knowledge) = (world.clone(), play.clone(), knowledge.clone());
        let without_history = Campaign { world, play, knowledge, history: History::default() };
        let _ = self.inbox.send(Submission { without_history, kept, added: now[kept..].to_vec() });
    }
}

/// The largest parts, kept for as long as the map keeps its shape.
#[derive(Default)]
struct Grid {
    shape: Option<(Layout, Vec<Hex>)>,
    parts: Vec<Arc<Part>>,
}

fn draw(campaign: Campaign, grid: &mut Grid) -> Edition {
    let subject = Subject::for_players(&campaign, campaign.play.place.map);
    let days = prose::days(prose::log(&campaign, true).take(LOG_LINES));
    // While the world and the knowledge are shared, the GM's next change has to copy them.
    drop(campaign);
    let shape = Some((subject.map().layout(), subject.map().hexes().collect()));
    if shape != grid.shape {
        *grid = Grid { shape, parts: page::grid_parts(&subject).into_iter().map(Part::new).collect() };
    }
    Edition::new(
        grid.parts.iter().cloned().chain(page::play_parts(&subject, &days).into_iter().map(Part::new)).collect(),
    )
}
