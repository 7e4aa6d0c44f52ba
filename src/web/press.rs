//! Turns campaigns into editions, on a thread of its own.

use std::io;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use tokio::sync::watch;

use super::edition::{Edition, Part};
use crate::campaign::Campaign;
use crate::campaign::history::RawRecord;
use crate::export::{Subject, page, prose};
use crate::map::{Hex, Layout};

/// The page shows the newest lines only, so that a long campaign does not slow it.
const LOG_LINES: usize = 300;

pub struct Press {
    inbox: mpsc::Sender<Campaign>,
    /// The last record that the thread has been sent. Holding it keeps its address from being used again.
    sent: Mutex<Option<RawRecord>>,
}

fn last_in_effect(campaign: &Campaign) -> Option<RawRecord> {
    campaign.history.record(campaign.history.position().checked_sub(1)?).cloned()
}

impl Press {
    /// The thread ends when the press is dropped.
    pub fn start(campaign: &Campaign) -> io::Result<(Self, watch::Receiver<Arc<Edition>>)> {
        let mut grid = Grid::default();
        let (outbox, editions) = watch::channel(Arc::new(draw(campaign.clone(), &mut grid)));
        let (inbox, submissions) = mpsc::channel();
        thread::Builder::new().name("press".to_owned()).spawn(move || {
            while let Ok(first) = submissions.recv() {
                let edition = draw(submissions.try_iter().last().unwrap_or(first), &mut grid);
                if edition.version != outbox.borrow().version {
                    outbox.send_replace(Arc::new(edition));
                }
            }
        })?;
        Ok((Self { inbox, sent: Mutex::new(last_in_effect(campaign)) }, editions))
    }

    pub fn submit(&self, campaign: &Campaign) {
        let (Ok(mut sent), now) = (self.sent.lock(), last_in_effect(campaign)) else { return };
        // History changes only at its end, so the same last record means the same campaign.
        if !sent.as_ref().zip(now.as_ref()).is_some_and(|(old, new)| std::ptr::eq(old.json(), new.json())) {
            *sent = now;
            let _ = self.inbox.send(campaign.clone());
        }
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
