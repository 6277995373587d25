//! How many notes lack the lifecycle keys.

use memlint_core::text::count;
use memlint_core::{Finding, Layout, Level, Memory, Place, Row, Rule, Store};

pub static LIFECYCLE_MISSING: Rule = Rule {
    id: "lifecycle-missing",
    level: Level::Info,
    summary: "Some topic files have no `scope` or no `confidence`.",
    manual: include_str!("manual.md"),
    layouts: &[Layout::Claude],
    row: Row::new("Lifecycle").counting("note", "notes"),
    ..Rule::DEFAULT
};

pub fn check(store: &Store) -> Option<Finding> {
    let lacks = |note: &&Memory| {
        ["scope", "confidence"].iter().any(|key| store[note.doc()].field(key).is_none())
    };
    let lacking = Some(store.notes().filter(lacks).count()).filter(|lacking| *lacking > 0)?;
    let file = store.index().map_or(Store::FOLDER, |index| &index.file).to_owned();
    let place = Place::File { store: store.id, file, line: None };
    let notes = count(store.notes().count(), "note");
    let message =
        format!("no `scope` or no `confidence` in {lacking} of {notes}; both are optional");
    Some(Finding::new(&LIFECYCLE_MISSING, place, message).count(lacking))
}
