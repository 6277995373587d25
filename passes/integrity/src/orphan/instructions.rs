//! The notes that an always-loaded instruction file names.

use std::path::Path;

use memlint_core::layouts::{claude, real};
use memlint_core::{Context, DocId, Origin, Store};
use rustc_hash::FxHashSet;

pub fn named_notes(cx: &Context) -> FxHashSet<DocId> {
    let (location, mut named) = (&cx.store.location, FxHashSet::default());
    let subagent = location.path.file_name().filter(|_| location.origin == Origin::Subagent);
    let add = |written: &str, path: &Path| named.extend(note(cx.store, written, path));
    claude::instructions(&cx.run.snapshot.machine, location.project.as_deref(), subagent, add);
    named
}

/// The note that is meant by the name `written`, which leads to `path` from its own file.
fn note(store: &Store, written: &str, path: &Path) -> Option<DocId> {
    let location = &store.location;
    let from_project = location.project.as_ref().map(|project| project.join(written));
    match [Some(path), from_project.as_deref()].into_iter().flatten().find(|path| path.exists()) {
        Some(path) => {
            let path = real(path.parent()?).join(path.file_name()?);
            let inside = path.strip_prefix(&location.path).ok()?;
            store.find_file(&inside.to_string_lossy().replace('\\', "/"))
        }
        // It counts from the store's folder, or was written for a copy of the store.
        None => store.find_file(written.rsplit_once("memory/").map_or(written, |(_, rest)| rest)),
    }
}
