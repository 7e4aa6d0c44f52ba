//! The reader behind the players' live views.

use std::fs;

use hexcrawl::store::Follower;

use super::{Folder, notes, play};

#[track_caller]
fn expect(follower: &mut Follower, changed: bool, all: &str) {
    assert_eq!((follower.refresh().unwrap(), notes(follower.campaign()).as_str()), (changed, all));
    assert!(!follower.refresh().unwrap());
}

#[test]
fn it_follows_steps_and_folds() {
    let folder = Folder::new();
    let (mut follower, mut session) = (Follower::open(&folder.save).unwrap(), folder.open());
    expect(&mut follower, false, "");
    play(&mut session, "note a");
    expect(&mut follower, true, "a");
    play(&mut session, "note b; note x; undo");
    expect(&mut follower, true, "a b");
    session.save().unwrap();
    expect(&mut follower, false, "a b");
    play(&mut session, "note c");
    session.save().unwrap();
    play(&mut session, "note d");
    expect(&mut follower, true, "a b c d");
    for number in 0..100 {
        session.idle();
        play(&mut session, &format!("note {number}"));
        follower.refresh().unwrap();
        assert!(follower.campaign() == session.campaign(), "after note {number}");
    }
}

#[test]
fn it_waits_for_the_rest_of_a_torn_line_and_mends_nothing() {
    let folder = Folder::new();
    let mut follower = Follower::open(&folder.save).unwrap();
    folder.crash_after("note a; note b");
    let journal = fs::read(folder.journal()).unwrap();
    for (length, changed, all) in [(9, false, ""), (journal.len() - 1, true, "a"), (journal.len(), true, "a b")] {
        fs::write(folder.journal(), &journal[..length]).unwrap();
        expect(&mut follower, changed, all);
        assert_eq!(fs::read(folder.journal()).unwrap(), journal[..length]);
    }
}

#[test]
fn it_notices_another_journal_of_the_same_length() {
    let folder = Folder::new();
    folder.crash_after("note a");
    let mut follower = Follower::open(&folder.save).unwrap();
    fs::rename(folder.journal(), folder.file("away")).unwrap();
    folder.crash_after("note b");
    expect(&mut follower, true, "b");
    fs::remove_file(folder.journal()).unwrap();
    expect(&mut follower, true, "");
}

#[test]
fn it_keeps_the_last_state_while_the_save_is_missing_or_broken() {
    let folder = Folder::new();
    folder.run(&["do", "vale.json", "note a"]);
    let mut follower = Follower::open(&folder.save).unwrap();
    fs::remove_file(&folder.save).unwrap();
    expect(&mut follower, false, "a");
    fs::write(&folder.save, "{").unwrap();
    expect(&mut follower, false, "a");
    folder.run(&["restore", "vale.json"]);
    folder.run(&["do", "vale.json", "note b"]);
    expect(&mut follower, true, "a b");
}
