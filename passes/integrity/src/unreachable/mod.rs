//! Notes that the client never offers for recall.

use std::cmp::Reverse;
use std::time::Duration;

use memlint_core::text::count;
use memlint_core::{
    Benefit, Document, Finding, Layout, Level, Output, Place, Role, Row, Rule, Store,
};

use crate::scan::is_scanned;

pub static UNREACHABLE: Rule = Rule {
    id: "unreachable",
    level: Level::Info,
    summary: "A note is past the 200 newest, which are all that Claude Code offers for recall.",
    manual: include_str!("manual.md"),
    layouts: &[Layout::Claude],
    row: Row::new("Unreachable"),
    ..Rule::DEFAULT
};

/// The most files that the client's scan lists.
const OFFERED: usize = 200;
/// Files that are this close in time may have been written by one clone, copy or sync, in any order.
const SAME_TIME: Duration = Duration::from_secs(60);

pub fn check(store: &Store, out: &mut Output) {
    let mut files: Vec<_> = store.documents.iter().filter(|doc| is_scanned(doc)).collect();
    if files.len() <= OFFERED {
        return;
    }
    files.sort_by_key(|doc| Reverse(doc.modified));
    let cut = files[OFFERED - 1].modified.and_then(|time| time.checked_sub(SAME_TIME));
    let (older, uncertain): (Vec<&Document>, Vec<_>) = files[OFFERED..]
        .iter()
        .partition(|doc| doc.modified.zip(cut).is_some_and(|(own, cut)| own < cut));

    let has_archive = files.iter().any(|doc| doc.role == Role::Archived);
    let hint = if has_archive {
        "Move the archive folder to .archive/, which the client does not scan"
    } else {
        "Merge notes, or move finished ones to .archive/, which the client does not scan"
    };
    let limit = format!("Claude Code offers only the {OFFERED} newest of {} notes", files.len());
    for doc in older.into_iter().filter(|doc| doc.role == Role::Note) {
        let finding = Finding::new(
            &UNREACHABLE,
            doc.start(),
            format!("{limit} for recall, and this is older"),
        );
        out.report(finding.cause("scan").hint(hint).gain(Benefit::Reach, 0));
    }
    if !uncertain.is_empty() {
        let message = format!(
            "{limit} for recall. For {} left out, file times are too close to tell which, as \
             after a clone",
            count(uncertain.len(), "note"),
        );
        let place = Place::File { store: store.id, file: Store::FOLDER.to_owned(), line: None };
        let finding = Finding::new(&UNREACHABLE, place, message).count(uncertain.len());
        out.report(finding.hint(hint).gain(Benefit::Reach, 0));
    }
}
