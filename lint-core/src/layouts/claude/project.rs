//! The stores of one project.

use std::path::Path;

use super::{client, known};
use crate::layouts::definition::Located;
use crate::layouts::files::{children, has_markdown};
use crate::{Layout, Location, Machine, Mode, Origin};

/// Where people commit a store, and where subagents keep theirs.
pub(super) const COMMITTED: [&str; 4] =
    [".claude/memory", ".claude-memory", "docs/memory", "memory"];
pub(super) const SUBAGENTS: [&str; 2] = [".claude/agent-memory", ".claude/agent-memory-local"];

pub(super) fn kept_in(project: &Path) -> Vec<Location> {
    let committed = COMMITTED.iter().map(|name| project.join(name));
    let committed = committed.filter(|path| path.join("MEMORY.md").exists());
    let subagents = SUBAGENTS.iter().flat_map(|name| children(&project.join(name)));
    let subagents = subagents.filter(|path| has_markdown(path));
    let at = |origin: Origin| move |path| Location::new(path, Layout::Claude, origin.clone());
    committed.map(at(Origin::InProject)).chain(subagents.map(at(Origin::Subagent))).collect()
}

/// Puts the auto memory for `cwd` first. A diagnosis also takes it when it is empty, and looks at
/// the stores that may hold what it lacks.
pub(super) fn add_auto_memory(machine: &Machine, cwd: &Path, mode: Mode, found: &mut Located) {
    let auto = client::location(machine, cwd);
    let is_diagnosis = matches!(mode, Mode::Doctor | Mode::Startup);
    let has_auto = has_markdown(&auto.path) || (found.stores.is_empty() && auto.path.is_dir());
    let is_set = auto.client.as_ref().is_some_and(|client| !client.settings_files.is_empty());
    let has_other_layouts = found.stores.iter().any(|store| store.layout != Layout::Claude);
    if has_auto || (is_diagnosis && (is_set || !has_other_layouts)) {
        found.stores.insert(0, auto.clone());
    }
    if is_diagnosis {
        // The hook searches all stores only when the agent is about to start with no memory.
        known::add_neighbours(machine, &auto, mode == Mode::Doctor || !has_auto, found);
    }
}
