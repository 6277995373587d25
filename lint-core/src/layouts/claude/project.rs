//! The stores of one project.

use std::path::Path;

use super::neighbours::{self, Search};
use super::{client, subagents};
use crate::layouts::definition::Located;
use crate::layouts::files::has_markdown;
use crate::{Layout, Location, Machine, Mode, Origin};

/// Where people commit a store.
pub(super) const COMMITTED: [&str; 4] =
    [".claude/memory", ".claude-memory", "docs/memory", "memory"];

pub(super) fn kept_in(project: &Path) -> Vec<Location> {
    let committed = COMMITTED.iter().map(|name| project.join(name));
    let committed = committed.filter(|path| path.join("MEMORY.md").exists());
    let committed = committed.map(|path| Location::new(path, Layout::Claude, Origin::InProject));
    committed.chain(subagents::stores_in(project)).collect()
}

/// Puts the auto memory for `cwd` first; a diagnosis also takes it when it is empty. Commands that
/// report on the project get the stores that may hold what it lacks.
pub(super) fn add_auto_memory(machine: &Machine, cwd: &Path, mode: Mode, found: &mut Located) {
    let auto = client::location(machine, cwd);
    let is_diagnosis = matches!(mode, Mode::Doctor | Mode::Startup);
    let (has_notes, is_alone) = (has_markdown(&auto.path), found.stores.is_empty());
    let is_set = auto.client.as_ref().is_some_and(|client| !client.settings_files.is_empty());
    let has_other_layouts = found.stores.iter().any(|store| store.layout != Layout::Claude);
    if has_notes
        || (is_alone && auto.path.is_dir())
        || (is_diagnosis && (is_set || !has_other_layouts))
    {
        found.stores.insert(0, auto.clone());
    }
    let search = match mode {
        Mode::Doctor => Search::Thorough,
        Mode::Startup if !has_notes => Search::Far,
        Mode::Lint if found.stores.is_empty() => return,
        Mode::Lint if !has_notes && is_alone => Search::Far,
        Mode::Startup | Mode::Lint => Search::Near,
        _ => return,
    };
    neighbours::add(machine, &auto, search, found);
}
