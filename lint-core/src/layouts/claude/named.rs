//! Whether a folder is a store, and which project it describes.

use std::path::{Path, PathBuf};

use super::slug::is_slug;
use super::subagents::SUBAGENTS;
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
    let is_a_slug = is_project_dir(machine, folder);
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
    let unindexed = || folder.ancestors().find(|above| is_only_for_memory(machine, above));
    let is_memory = |store: &Location| {
        store.layout != Layout::Claude
            || store.origin == Origin::Subagent
            || is_named_memory(&store.path)
    };
    enclosing().filter(is_memory).or_else(|| unindexed().map(|folder| store_at(machine, folder)))
}

/// Whether the path alone shows a store. A project's `memory` or `docs/memory` may be about the
/// memory of a program.
fn is_only_for_memory(machine: &Machine, folder: &Path) -> bool {
    let Some(parent) = folder.parent() else { return false };
    [".claude/memory", ".claude-memory"].iter().any(|name| folder.ends_with(name))
        || SUBAGENTS.iter().any(|name| parent.ends_with(name))
        || is_users_subagent(machine, folder)
        || (folder.ends_with("memory") && is_project_dir(machine, parent))
}

fn is_users_subagent(machine: &Machine, folder: &Path) -> bool {
    is_in_clients(machine, "agent-memory", folder)
}

/// Whether `folder` is `projects/<slug>`.
fn is_project_dir(machine: &Machine, folder: &Path) -> bool {
    is_in_clients(machine, "projects", folder)
}

/// Whether `folder` is directly in the client's folder of this name.
fn is_in_clients(machine: &Machine, name: &str, folder: &Path) -> bool {
    let holds = |home: PathBuf| folder.parent() == Some(&real(&home.join(name)));
    let is_named_so = folder.parent().is_some_and(|parent| parent.ends_with(name));
    holds(machine.claude_dir()) || (is_named_so && holds(client::memory_home(machine)))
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
    if folder == known::global_dir(machine) {
        let here = client::location(machine, &machine.cwd);
        return if here.path == folder { here } else { known::global_store(machine) };
    }
    if is_users_subagent(machine, folder) {
        return Location { is_user_wide: true, ..in_project(None, Origin::Subagent) };
    }
    if SUBAGENTS.into_iter().any(parent_is) {
        return in_project(above(3), Origin::Subagent);
    }
    if folder.ends_with("memory") && above(1).is_some_and(|dir| is_project_dir(machine, &dir)) {
        return known::slug_store(machine, folder);
    }
    // A copy of the client's folder, as in a dotfiles repository, is about some other project.
    if folder
        .parent()
        .and_then(Path::file_name)
        .is_some_and(|name| is_slug(&name.to_string_lossy()))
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
