//! Saves, and play in those that open.

#![no_main]

use hexcrawl::store::format;
use hexcrawl_fuzz::{play, reopen};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(mut campaign) = format::parse(bytes.to_vec()) {
        play(&mut campaign);
        reopen(&campaign);
    }
});
