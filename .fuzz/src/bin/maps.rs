//! Map files of every format; the last byte picks the file's extension.

#![no_main]

use hexcrawl::import::maps::{Options, read};
use hexcrawl::map::Map;

const NAMES: [&str; 6] = ["map.txt", "map.csv", "map.wxx", "map.tmx", "map.tmj", "map.hexfriend"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&pick, bytes)) = input.split_last() else { return };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(NAMES[usize::from(pick) % NAMES.len()]);
    std::fs::write(&path, bytes).unwrap();
    for map in read(&path, &Options::default()).into_iter().flat_map(|imported| imported.maps) {
        assert!(serde_json::from_str::<Map>(&serde_json::to_string(&map).unwrap()).unwrap() == map);
    }
});
