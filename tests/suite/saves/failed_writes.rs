//! A full disk, a read-only folder, and other writes that fail.

use std::fs;

use super::{Folder, assert_says, notes_in, pause_until, play, rest};

#[cfg(unix)]
#[test]
fn with_no_room_do_says_so_and_changes_nothing() {
    let folder = Folder::new();
    folder.crash_after("note a");
    let before = folder.bytes();
    // No room for the lock's word or the journal; room for part of the journal; room for all but the save.
    for blocks in [0, 1, 16] {
        let script = format!("ulimit -f {blocks}; exec \"$0\" do vale.json 'note {} b'", "long ".repeat(200));
        let mut shell = std::process::Command::new("sh");
        let said =
            super::printed(shell.args(["-c", &script, super::PROGRAM]).current_dir(&folder.dir).output().unwrap(), 1);
        assert_says(&said, &["Cannot save", "vale.json", "Nothing was changed"]);
        assert!(!said.contains("long") && folder.bytes() == before, "{said}");
        assert_eq!((folder.notes().as_str(), folder.names().join(" ").as_str()), ("a", "vale.json vale.json.journal"));
    }
    folder.run(&["do", "vale.json", "note c"]);
    assert_eq!(folder.notes(), "a c");
}

#[test]
fn play_goes_on_while_the_journal_fails_and_catches_up_after() {
    let folder = Folder::new();
    let mut session = folder.open();
    fs::create_dir(folder.journal()).unwrap();
    play(&mut session, "note a; note b; undo; note c");
    assert_says(session.problem().unwrap(), &["Cannot save vale.json"]);
    assert!(session.save().is_err());
    fs::remove_dir(folder.journal()).unwrap();
    rest(&mut session);
    assert_eq!((session.problem(), folder.notes().as_str()), (None, "a c"));
}

#[test]
fn a_failed_fold_harms_nothing_and_is_tried_again() {
    let folder = Folder::new();
    let (mut session, before) = (folder.open(), folder.bytes());
    fs::create_dir(folder.file("vale.json.saving")).unwrap();
    play(&mut session, "note a");
    pause_until(&mut session, |session| session.problem().is_some());
    assert_says(&session.save().unwrap_err().to_string(), &["safe in its journal"]);
    assert!(folder.bytes() == before && folder.notes() == "a");
    fs::remove_dir(folder.file("vale.json.saving")).unwrap();
    rest(&mut session);
    assert!(session.problem().is_none() && !folder.journal().exists());
}

#[test]
fn a_folder_that_takes_no_backups_still_saves_and_says_so() {
    let folder = Folder::new();
    fs::remove_dir_all(folder.file("vale.json.backups")).unwrap();
    fs::write(folder.file("vale.json.backups"), "").unwrap();
    assert_says(&folder.run(&["do", "vale.json", "note a"]), &["has no backup"]);
    assert_eq!((folder.notes().as_str(), folder.names().len()), ("a", 1));
}

#[test]
fn a_read_only_save_is_not_replaced() {
    let folder = Folder::new();
    let mut permissions = fs::metadata(&folder.save).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&folder.save, permissions).unwrap();
    assert_says(&folder.refused(&["do", "vale.json", "note a"]), &["read-only"]);
    folder.run(&["do", "vale.json", "table list"]);
    let mut session = folder.open();
    assert_says(session.problem().unwrap(), &["read-only"]);
    play(&mut session, "note b");
    session.save_as(&folder.file("mine.json")).unwrap();
    assert_eq!((folder.notes().as_str(), notes_in(&folder.file("mine.json")).as_str()), ("", "b"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_read_only_folder_opens_says_so_and_can_be_left_or_mended() {
    use std::os::unix::fs::PermissionsExt;
    // Root may write anywhere, so this thread uses files as an ordinary user. For anyone else the call does nothing.
    // SAFETY: it takes no pointers.
    unsafe { libc::setfsuid(65534) };
    let (folder, elsewhere) = (Folder::new(), tempfile::tempdir().unwrap());
    let set_mode = |mode| fs::set_permissions(&folder.dir, fs::Permissions::from_mode(mode)).unwrap();
    folder.crash_after("note a");
    set_mode(0o555);
    let (mut leaving, mut staying) = (folder.open(), folder.open());
    assert_says(leaving.problem().unwrap(), &["vale.json", "folder", "denied"]);
    play(&mut leaving, "note b");
    assert!(leaving.save().is_err() && leaving.save_as(&folder.file("other.json")).is_err());
    leaving.save_as(&elsewhere.path().join("vale.json")).unwrap();
    play(&mut leaving, "note c");
    assert_eq!((leaving.problem(), notes_in(leaving.path()).as_str()), (None, "a b c"));
    play(&mut staying, "note d");
    assert_eq!(folder.notes(), "a");
    set_mode(0o755);
    rest(&mut staying);
    assert_eq!((staying.problem(), folder.notes().as_str()), (None, "a d"));
}

#[cfg(unix)]
#[test]
fn a_private_save_stays_private_with_its_journal_and_backups() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    let mode = |path: &std::path::Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::set_permissions(&folder.save, fs::Permissions::from_mode(0o640)).unwrap();
    folder.run(&["do", "vale.json", "note a"]);
    folder.crash_after("note b");
    let backup = hexcrawl::store::backups(&folder.save).unwrap().pop().unwrap();
    assert_eq!([mode(&folder.save), mode(&folder.journal()), mode(&backup.path)], [0o640; 3]);
}
