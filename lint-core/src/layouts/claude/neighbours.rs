//! The stores that may hold memory meant for the project in hand.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::known::{self, BySlug, name_of};
use super::slug::{folded, has_slug, prefix, slug};
use super::subagents;
use crate::layouts::checkout::worktrees;
use crate::layouts::definition::Located;
use crate::layouts::files::{has_markdown, real};
use crate::{Location, Machine, Origin};

/// How many folders of a project a quick and a thorough search enter for subagent stores.
const FOLDERS_IF_QUICK: usize = 200;
const FOLDERS_IF_THOROUGH: usize = 20_000;
/// How many stores of deleted folders beside the project a quick search reads, the latest first.
const BESIDE_IF_QUICK: usize = 8;
/// Folders of other people's code, and of build output.
const NOT_ENTERED: [&str; 6] = ["node_modules", "target", "vendor", "venv", "dist", "build"];

/// How much time to spend.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Search {
    /// The stores of folders in, beside or named like the project, and of its worktrees.
    Near,
    /// Also those of every project that is gone.
    Far,
    /// Also every subfolder, and the client's list of projects.
    Thorough,
}

/// Adds the neighbours of the store `own`.
pub(super) fn add(machine: &Machine, own: &Location, search: Search, located: &mut Located) {
    let Some(root) = own.client.as_ref().map(|client| &client.root) else { return };
    let global = known::global_dir(machine);
    let mut stores = Vec::new();
    if *root != machine.home {
        let tops: Vec<_> = [root.clone()].into_iter().chain(worktrees(root)).collect();
        let (dirs, on_disk) = candidates(machine, &tops, search);
        stores = auto_stores(machine, own, (&dirs, &on_disk), search, located);
        let has_subagents = root.join(".claude/agents").is_dir()
            || located.stores.iter().any(|store| store.origin == Origin::Subagent);
        let most = match search {
            Search::Thorough => FOLDERS_IF_THOROUGH,
            _ if has_subagents => FOLDERS_IF_QUICK,
            _ => 0,
        };
        let started_in = dirs.iter().flat_map(|dir| on_disk.of(dir)).cloned();
        let folders = tops.iter().cloned().chain(started_in).chain(subfolders(root, most));
        let owners = folders.filter(|folder| folder.join(".claude").is_dir());
        stores.extend(owners.flat_map(|folder| subagents::stores_in(&folder)));
    }
    if own.path != global && has_markdown(&global) {
        stores
            .extend(Some(known::global_store(machine)).filter(|it| it.origin == Origin::InProject));
    }
    for store in stores {
        if located.stores.iter().all(|known| known.path != store.path) {
            located.stores.push(Location { is_neighbour: true, ..store });
        }
    }
    located.projects.push(root.clone());
}

/// The client's folders that are worth opening, told from their names and one walk of the disk.
/// `tops` are the project and its worktrees.
fn candidates(machine: &Machine, tops: &[PathBuf], search: Search) -> (Vec<PathBuf>, BySlug) {
    let root = &tops[0];
    let starts: Vec<_> = tops.iter().map(|top| prefix(top)).collect();
    let end = format!("-{}", slug(Path::new(&name_of(root))));
    let is_named_alike = |dir: &Path| {
        let name = folded(&name_of(dir));
        name.ends_with(&end) || starts.iter().any(|start| name.starts_with(start))
    };
    let parent = prefix(root.parent().unwrap_or(root));
    let mut dirs = known::project_dirs(machine);
    if search == Search::Near {
        dirs.retain(|dir| folded(&name_of(dir)).starts_with(&parent) || is_named_alike(dir));
    }
    let on_disk = BySlug::on_disk(&dirs);
    let is_ours = |folder: &PathBuf| tops.iter().any(|top| folder.starts_with(top));
    dirs.retain(|dir| on_disk.of(dir).is_empty() || on_disk.of(dir).iter().any(is_ours));
    if search == Search::Near {
        let mut beside: Vec<_> = dirs.extract_if(.., |dir| !is_named_alike(dir)).collect();
        beside.retain(|dir| has_markdown(&dir.join("memory")));
        let modified = |dir: &Path| dir.join("memory").metadata().and_then(|it| it.modified()).ok();
        beside.sort_by_cached_key(|dir| Reverse(modified(dir)));
        dirs.extend(beside.into_iter().take(BESIDE_IF_QUICK));
        dirs.sort();
    }
    (dirs, on_disk)
}

/// The stores in `dirs` whose folder is part of the project, or is gone. This also tells the
/// project's own store which other folders have had its slug.
fn auto_stores(
    machine: &Machine,
    own: &Location,
    (dirs, on_disk): (&[PathBuf], &BySlug),
    search: Search,
    located: &mut Located,
) -> Vec<Location> {
    let root = own.client.as_ref().map(|client| &client.root);
    let filled = dirs.iter().filter(|dir| has_markdown(&dir.join("memory")));
    let (own_dirs, others): (Vec<_>, Vec<_>) =
        filled.partition(|dir| real(&dir.join("memory")) == own.path);
    // The list of projects can run to megabytes, so a quick search reads it only if it must.
    let needs_list = search == Search::Thorough
        || others
            .iter()
            .any(|dir| on_disk.of(dir).is_empty() && known::transcripts(dir).next().is_none());
    let listed = if needs_list { BySlug::listed(machine) } else { BySlug::default() };

    let own_dir =
        own_dirs.iter().find(|dir| root.is_some_and(|root| has_slug(root, &name_of(dir))));
    let own_origin = located.stores.iter_mut().find(|store| store.path == own.path);
    if let (Some(dir), Some(Location { origin: Origin::Slug { folders }, .. })) =
        (own_dir, own_origin)
    {
        folders.extend(known::transcript_folders(machine, dir));
        folders.extend_from_slice(listed.of(dir));
        folders.sort();
        folders.dedup();
    }
    let stores =
        others.par_iter().map(|dir| known::located_by_slug(machine, dir, &listed, on_disk));
    stores.filter(|store| store.client.as_ref().is_none_or(|it| Some(&it.root) == root)).collect()
}

/// Up to `most` folders of the project, the shallowest first.
fn subfolders(root: &Path, most: usize) -> Vec<PathBuf> {
    let (mut found, mut pending) = (Vec::new(), VecDeque::from([root.to_owned()]));
    while let Some(folder) = pending.pop_front().filter(|_| found.len() < most) {
        let entries = std::fs::read_dir(&folder).into_iter().flatten().flatten();
        let is_entered = |entry: &std::fs::DirEntry| {
            let name = entry.file_name();
            entry.file_type().is_ok_and(|kind| kind.is_dir())
                && !name.as_encoded_bytes().starts_with(b".")
                && !NOT_ENTERED.iter().any(|other| name == *other)
        };
        let mut inner: Vec<_> = entries.filter(is_entered).map(|entry| entry.path()).collect();
        inner.sort();
        pending.extend(inner);
        found.push(folder);
    }
    found
}
