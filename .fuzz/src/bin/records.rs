//! Records of history, as a save or a journal holds them.

#![no_main]

use hexcrawl::campaign::Step;
use hexcrawl::campaign::history::RawRecord;
use hexcrawl_fuzz::{RICH, play, reopen};

libfuzzer_sys::fuzz_target!(|record: &str| {
    let mut campaign = RICH.clone();
    if campaign.replay(&Step::Do(RawRecord::new(record.to_owned()))).is_ok() {
        reopen(&campaign);
        play(&mut campaign.clone());
        let _ = campaign.undo();
        reopen(&campaign);
    }
});
