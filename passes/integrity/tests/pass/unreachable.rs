use std::time::{Duration, SystemTime};

use memlint_core::testing::Fixture;
use memlint_pass_integrity::Integrity;

/// Writes a note that was last changed this many seconds after a fixed time.
fn changed_at(store: Fixture, file: &str, seconds: u64) -> Fixture {
    let store = store.file(file, "Text.");
    let file = std::fs::File::options().write(true).open(store.root().join("memory").join(file));
    let time = SystemTime::UNIX_EPOCH + Duration::from_secs(1_700_000_000 + seconds);
    file.unwrap().set_modified(time).unwrap();
    store
}

/// One old note, and `newer` notes in `folder` that are a day younger.
fn places(folder: &str, newer: u64) -> Vec<String> {
    let store = changed_at(Fixture::claude().file("MEMORY.md", ""), "old.md", 0);
    let add = |store, number| changed_at(store, &format!("{folder}{number}.md"), 86_400 + number);
    (0..newer).fold(store, add).lint::<Integrity>().places("unreachable")
}

#[test]
fn the_two_hundred_newest_are_offered() {
    assert!(places("", 199).is_empty());
    assert_eq!(places("", 200), ["old.md:1"]);
}

#[test]
fn only_what_the_client_scans_takes_a_place() {
    assert_eq!(places("archive/", 200), ["old.md:1"]);
    assert!(places(".archive/", 200).is_empty());
    assert!(places("logs/", 200).is_empty());
}

#[test]
fn after_a_clone_no_note_is_named() {
    let add = |store, number: u64| changed_at(store, &format!("{number}.md"), number / 10);
    let report = (0..230).fold(Fixture::claude(), add).lint::<Integrity>();
    let finding = report.one("unreachable");
    assert_eq!((finding.at.file.as_str(), finding.count), (".", Some(30)));
}
