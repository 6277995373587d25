//! Whether a folder is a store, and which project it describes.

use std::path::Path;

use super::{client, known};
use crate::layouts::checkout::Checkout;
use crate::layouts::files::{has_markdown, real};
use crate::{Layout, Location, Machine, Origin};

/// The store that the user means by `folder`, unless that is a project which has stores.
pub fn named(
    machine: &Machine,
    folder: &Path,
    keeps_stores: impl Fn() -> bool,
) -> Option<Location> {
    let has_own_stores = || {
        let setup = client::setup(machine, folder);
        (setup.root == folder && setup.dir.is_dir() && setup.dir == setup.default_dir)
            || keeps_stores()
    };
    let is_project = || [".git", ".claude"].iter().any(|mark| folder.join(mark).exists());
    let is_store = if folder.join("MEMORY.md").exists() {
        !is_project() || !has_own_stores()
    } else {
        !is_project() && !has_own_stores() && (is_named_memory(folder) || has_markdown(folder))
    };
    if is_store {
        return Some(store_at(machine, folder));
    }
    let memory = folder.join("memory");
    let is_a_slug = folder.parent() == Some(&real(&machine.claude_dir().join("projects")));
    (is_a_slug && memory.is_dir()).then(|| store_at(machine, &real(&memory)))
}

/// The store in `folder`, if an index is there.
pub fn indexed(machine: &Machine, folder: &Path) -> Option<Location> {
    folder.join("MEMORY.md").exists().then(|| store_at(machine, folder))
}

/// The store in `folder`, if its name says that it holds memory.
pub fn unindexed(machine: &Machine, folder: &Path) -> Option<Location> {
    is_named_memory(folder).then(|| store_at(machine, folder))
}

/// The store that a file written in `folder` belongs to. It may not have an index yet, and a
/// `MEMORY.md` at the root of a project does not make all of the project memory.
pub fn store_of_write(
    machine: &Machine,
    folder: &Path,
    enclosing: impl Fn() -> Option<Location>,
) -> Option<Location> {
    let own = client::location(machine, &machine.cwd);
    if folder.starts_with(&own.path) {
        return Some(own);
    }
    let is_subagents = folder.parent().is_some_and(|parent| {
        parent.ends_with("agent-memory") || parent.ends_with("agent-memory-local")
    });
    let store = enclosing().or_else(|| is_subagents.then(|| store_at(machine, folder)))?;
    let is_memory = store.layout != Layout::Claude
        || store.origin == Origin::Subagent
        || is_named_memory(&store.path);
    is_memory.then_some(store)
}

fn is_named_memory(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().ends_with("memory"))
}

/// The store in `folder`, with the project that it describes.
fn store_at(machine: &Machine, folder: &Path) -> Location {
    let claude_dir = real(&machine.claude_dir());
    let named = Location::new(folder.to_owned(), Layout::Claude, Origin::Named);
    let above = |levels| folder.ancestors().nth(levels).map(Path::to_owned);
    let in_project = |project, origin| Location { project, origin, ..named.clone() };
    let parent_is = |name: &str| folder.parent().is_some_and(|parent| parent.ends_with(name));
    if folder.parent() == Some(&claude_dir.join("agent-memory")) {
        return Location { is_user_wide: true, ..in_project(None, Origin::Subagent) };
    }
    if parent_is(".claude/agent-memory") || parent_is(".claude/agent-memory-local") {
        return in_project(above(3), Origin::Subagent);
    }
    if folder.ends_with("memory") && above(2) == Some(real(&claude_dir.join("projects"))) {
        return known::slug_store(machine, folder);
    }
    // A copy of the client's folder, as in a dotfiles repository, is about some other project.
    if folder
        .parent()
        .and_then(Path::file_name)
        .is_some_and(|name| known::is_slug(&name.to_string_lossy()))
    {
        return named;
    }
    let here = client::location(machine, &machine.cwd);
    if here.path == folder {
        return here;
    }
    // The repository around a store is its project, unless it is the store itself or holds dotfiles.
    match Checkout::around(folder).filter(|checkout| {
        checkout.top != folder
            && checkout.top != machine.home
            && !claude_dir.starts_with(&checkout.top)
    }) {
        Some(checkout) => {
            let owner = above(2).filter(|_| parent_is(".claude"));
            in_project(owner.or(Some(checkout.top)), Origin::InProject)
        }
        None => named,
    }
}
