//! Maps the client's project folders back to projects. A slug cannot be decoded, so this goes
//! forward from paths that are known.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::client::{self, LONGEST_SLUG, has_slug, slug};
use crate::layouts::checkout::Checkout;
use crate::layouts::definition::Located;
use crate::layouts::files::{children, has_markdown, read_text, real};
use crate::{Layout, Location, Machine, Origin};

/// How many transcripts of a project, and how much of each, are searched for its path.
const TRANSCRIPTS: usize = 4;
const TRANSCRIPT_HEAD: u64 = 256 << 10;

/// Adds the stores in the client's folder and those that settings name, and the known projects.
pub(super) fn add_all(machine: &Machine, located: &mut Located) {
    let listed = listed_projects(machine);
    let projects_dir = machine.claude_dir().join("projects");
    let by_slug: Vec<_> = children(&projects_dir)
        .par_iter()
        .map(|dir| located_by_slug(machine, dir, &listed))
        .collect();
    let mut projects: Vec<_> = by_slug
        .iter()
        .flat_map(folders)
        .cloned()
        .chain(listed.into_iter().map(|(_, path)| path))
        .collect();
    projects.retain(|folder| folder.is_dir());
    projects.sort();
    projects.dedup();

    let configured = |folder: &PathBuf| {
        Some(client::location(machine, folder)).filter(|store| store.origin == Origin::Setting)
    };
    let around_cwd = Checkout::top_of(&machine.cwd);
    let others: Vec<_> =
        projects.par_iter().chain([&around_cwd, &machine.home]).filter_map(configured).collect();
    let subagents = children(&machine.claude_dir().join("agent-memory")).into_iter();
    let subagents = subagents.map(|dir| Location {
        is_user_wide: true,
        ..Location::new(real(&dir), Layout::Claude, Origin::Subagent)
    });

    // An empty store still shows a setting that the client ignores.
    let has_settings = |store: &Location| {
        store.client.as_ref().is_some_and(|client| {
            client.settings_files.iter().any(|file| !file.starts_with(machine.claude_dir()))
        })
    };
    let stores = by_slug.into_iter().chain(others).chain(subagents);
    located.stores.extend(stores.filter(|store| has_markdown(&store.path) || has_settings(store)));
    let at_home = client::location(machine, &machine.home);
    let has_user_settings =
        at_home.client.as_ref().is_some_and(|client| !client.settings_files.is_empty());
    if has_user_settings && located.stores.iter().all(|store| store.client.is_none()) {
        located.stores.push(at_home);
    }
    located.projects.extend(projects);
}

/// Adds the stores that may hold memory meant for `own`: those of its subfolders and, if
/// `looks_afar`, those of its worktrees and of projects that are gone.
pub(super) fn add_neighbours(
    machine: &Machine,
    own: &Location,
    looks_afar: bool,
    located: &mut Located,
) {
    let Some(root) =
        own.client.as_ref().map(|client| &client.root).filter(|root| **root != machine.home)
    else {
        return;
    };
    let own_slug = slug(root);
    let mut dirs = children(&machine.claude_dir().join("projects"));
    dirs.retain(|dir| {
        (looks_afar || name_of(dir).starts_with(&own_slug)) && has_markdown(&dir.join("memory"))
    });
    let is_own = |dir: &PathBuf| real(&dir.join("memory")) == own.path;
    let listed =
        if looks_afar || !dirs.iter().all(is_own) { listed_projects(machine) } else { Vec::new() };
    let stores: Vec<_> = dirs
        .par_iter()
        .filter(|dir| looks_afar || !is_own(dir))
        .map(|dir| located_by_slug(machine, dir, &listed))
        .collect();
    for store in stores {
        let is_ours = store.client.as_ref().is_some_and(|client| client.root == *root);
        let is_gone = store.client.is_none();
        match located.stores.iter_mut().find(|known| known.path == store.path) {
            Some(known) if matches!(known.origin, Origin::Slug { .. }) && is_ours => {
                known.origin = store.origin
            }
            None if is_ours || is_gone => {
                located.stores.push(Location { is_neighbour: true, ..store })
            }
            _ => {}
        }
    }
    located.projects.push(root.clone());
}

/// The folders with the transcripts of the project at `root`, of its subfolders and of its worktrees.
pub fn transcript_dirs(machine: &Machine, root: &Path) -> Vec<PathBuf> {
    let worktrees = children(&root.join(".git/worktrees")).into_iter();
    let tops = worktrees.filter_map(|dir| {
        Some(Path::new(read_text(&dir.join("gitdir")).ok()?.trim()).parent()?.to_owned())
    });
    let tops: Vec<_> = tops.chain([root.to_owned()]).collect();
    let is_ours = |dir: &PathBuf| {
        let name = name_of(dir);
        // The slug of `shop-api` also starts with that of `shop`.
        let is_inside = |top: &PathBuf| {
            name.starts_with(&slug(top))
                && transcript_folders(dir, &name).iter().any(|folder| folder.starts_with(top))
        };
        tops.iter().any(|top| has_slug(top, &name) || is_inside(top))
    };
    children(&machine.claude_dir().join("projects")).into_iter().filter(is_ours).collect()
}

/// The transcripts in a folder.
pub fn transcripts(dir: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    children(dir)
        .into_iter()
        .filter(|path| path.extension().is_some_and(|end| end == "jsonl") && path.is_file())
}

/// Whether the client made this name from a path, rather than from `CLAUDE_CODE_PROJECT_DIR_NAME`.
pub fn is_slug(name: &str) -> bool {
    name.starts_with('-') || name.get(1..3) == Some("--")
}

/// The store at `projects/<slug>/memory`.
pub(super) fn slug_store(machine: &Machine, memory: &Path) -> Location {
    located_by_slug(machine, memory.parent().unwrap_or(memory), &listed_projects(machine))
}

fn located_by_slug(machine: &Machine, dir: &Path, listed: &[(String, PathBuf)]) -> Location {
    let name = name_of(dir);
    let cut = &name[..name.floor_char_boundary(LONGEST_SLUG)];
    let alike = listed[listed.partition_point(|(slug, _)| slug.as_str() < cut)..]
        .iter()
        .take_while(|(slug, _)| slug.starts_with(cut));
    let mut folders: Vec<_> =
        alike.map(|(_, path)| path.clone()).filter(|path| has_slug(path, &name)).collect();
    folders.extend(transcript_folders(dir, &name));
    if !folders.iter().any(|folder| folder.is_dir()) {
        let roots = machine.home.ancestors().last().into_iter();
        roots.for_each(|root| folders_on_disk(root, &name, &mut folders));
    }
    folders.sort();
    folders.dedup();
    let live = folders
        .iter()
        .find(|folder| folder.is_dir())
        .map(|folder| client::location(machine, &real(folder)));
    let is_user_wide = folders.contains(&machine.home);
    let client = live.and_then(|live| live.client);
    let project = client.as_ref().map(|client| client.root.clone()).filter(|_| !is_user_wide);
    Location {
        project,
        is_user_wide,
        client,
        ..Location::new(real(&dir.join("memory")), Layout::Claude, Origin::Slug { folders })
    }
}

fn folders(store: &Location) -> &[PathBuf] {
    match &store.origin {
        Origin::Slug { folders } => folders,
        _ => &[],
    }
}

fn name_of(dir: &Path) -> String {
    dir.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The slug and path of each project in `.claude.json`, sorted.
fn listed_projects(machine: &Machine) -> Vec<(String, PathBuf)> {
    #[derive(Deserialize)]
    struct State {
        projects: BTreeMap<PathBuf, IgnoredAny>,
    }
    let text = read_text(
        &machine.claude_config_dir.as_ref().unwrap_or(&machine.home).join(".claude.json"),
    );
    let projects = text
        .ok()
        .and_then(|text| serde_json::from_str::<State>(&text).ok())
        .map(|state| state.projects);
    let mut listed: Vec<_> =
        projects.unwrap_or_default().into_keys().map(|path| (slug(&path), path)).collect();
    listed.sort();
    listed
}

/// The folders with this slug in or under which recent conversations started.
fn transcript_folders(dir: &Path, name: &str) -> Vec<PathBuf> {
    #[derive(Deserialize)]
    struct Line {
        cwd: PathBuf,
    }
    let cwds = transcripts(dir).take(TRANSCRIPTS).filter_map(|path| {
        let lines =
            BufReader::new(std::fs::File::open(path).ok()?.take(TRANSCRIPT_HEAD)).split(b'\n');
        lines.map_while(Result::ok).find_map(|line| serde_json::from_slice::<Line>(&line).ok())
    });
    cwds.filter_map(|Line { cwd }| {
        cwd.ancestors().find(|folder| !is_slug(name) || has_slug(folder, name)).map(Path::to_owned)
    })
    .collect()
}

/// Walks down from `folder` into each folder whose slug starts `name`.
fn folders_on_disk(folder: &Path, name: &str, found: &mut Vec<PathBuf>) {
    if has_slug(folder, name) {
        return found.push(folder.to_owned());
    }
    for child in children(folder) {
        let slug = slug(&child);
        let leads_there = name.strip_prefix(&slug).is_some_and(|rest| rest.starts_with('-'))
            || has_slug(&child, name);
        // The client resolves links before it makes a slug.
        if leads_there && child.symlink_metadata().is_ok_and(|metadata| metadata.is_dir()) {
            folders_on_disk(&child, name, found);
        }
    }
}
