//! Maps the client's project folders back to projects. A slug cannot be decoded, so this goes
//! forward from paths that are known.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::client::{self, memory_home};
use super::settings::is_for_all;
use super::slug::{folded, folders_on_disk, has_slug, is_slug, prefix, slug};
use crate::layouts::checkout::{Checkout, worktrees};
use crate::layouts::definition::Located;
use crate::layouts::files::{children, has_markdown, read_text, real};
use crate::{Layout, Location, Machine, Origin};

/// How many of a project's oldest and of its newest transcripts, and how much of each, are searched
/// for its path.
const TRANSCRIPTS: usize = 2;
const TRANSCRIPT_HEAD: u64 = 256 << 10;

/// Paths, by their folded slug.
#[derive(Default)]
pub(super) struct BySlug(BTreeMap<String, Vec<PathBuf>>);

impl BySlug {
    fn new(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut by_slug = Self::default();
        for path in paths {
            by_slug.0.entry(folded(&slug(&path))).or_default().push(path);
        }
        by_slug
    }

    /// The projects in `.claude.json`.
    pub fn listed(machine: &Machine) -> Self {
        #[derive(Deserialize)]
        struct State {
            projects: BTreeMap<PathBuf, IgnoredAny>,
        }
        let file = machine.claude_config_dir.as_ref().unwrap_or(&machine.home).join(".claude.json");
        let state =
            read_text(&file).ok().and_then(|text| serde_json::from_str::<State>(&text).ok());
        Self::new(state.into_iter().flat_map(|state| state.projects.into_keys()))
    }

    /// The folders on disk whose slugs are the names of `dirs`.
    pub fn on_disk(dirs: &[PathBuf]) -> Self {
        Self::new(folders_on_disk(dirs.iter().map(|dir| name_of(dir))))
    }

    /// The paths that the client's folder `dir` may be for.
    pub fn of(&self, dir: &Path) -> &[PathBuf] {
        self.0.get(&folded(&name_of(dir))).map_or(&[], Vec::as_slice)
    }
}

/// The client's folder for each project.
pub(super) fn project_dirs(machine: &Machine) -> Vec<PathBuf> {
    let mut homes = vec![machine.claude_dir(), memory_home(machine)];
    homes.dedup();
    homes.iter().flat_map(|home| children(&home.join("projects"))).collect()
}

/// Adds the stores in the client's folder and those that settings name, and the known projects.
pub(super) fn add_all(machine: &Machine, located: &mut Located) {
    let dirs = project_dirs(machine);
    let (listed, on_disk) = (BySlug::listed(machine), BySlug::on_disk(&dirs));
    let by_slug: Vec<_> =
        dirs.par_iter().map(|dir| located_by_slug(machine, dir, &listed, &on_disk)).collect();
    let listed = listed.0.into_values().flatten();
    let mut projects: Vec<_> = by_slug.iter().flat_map(folders).cloned().chain(listed).collect();
    projects.retain(|folder| folder.is_dir());
    projects.sort();
    projects.dedup();

    let configured = |folder: &PathBuf| {
        Some(client::location(machine, folder)).filter(|store| store.origin == Origin::Setting)
    };
    let around_cwd = Checkout::top_of(&machine.cwd);
    let others: Vec<_> =
        projects.par_iter().chain([&around_cwd, &machine.home]).filter_map(configured).collect();
    let subagents = children(&memory_home(machine).join("agent-memory")).into_iter();
    let subagents = subagents.map(|dir| Location {
        is_user_wide: true,
        ..Location::new(real(&dir), Layout::Claude, Origin::Subagent)
    });

    // An empty store still shows a setting that the client ignores.
    let has_settings = |store: &Location| {
        let mut files = store.client.iter().flat_map(|client| &client.settings_files);
        files.any(|file| !is_for_all(machine, file))
    };
    let stores = by_slug.into_iter().chain(others).chain(subagents).chain([unclaimed(machine)]);
    located.stores.extend(stores.filter(|store| has_markdown(&store.path) || has_settings(store)));
    let at_home = client::location(machine, &machine.home);
    let has_user_settings =
        at_home.client.as_ref().is_some_and(|client| !client.settings_files.is_empty());
    if has_user_settings && located.stores.iter().all(|store| store.client.is_none()) {
        located.stores.push(at_home);
    }
    located.projects.extend(projects);
}

/// `~/.claude/memory`, which people take for a global store.
pub fn global_dir(machine: &Machine) -> PathBuf {
    real(&machine.claude_dir().join("memory"))
}

/// The store in [`global_dir`], with the project that a setting or a link makes use it, if any.
pub(super) fn global_store(machine: &Machine) -> Location {
    let (mut all, unclaimed) = (Located::default(), unclaimed(machine));
    add_all(machine, &mut all);
    all.stores.into_iter().find(|store| store.path == unclaimed.path).unwrap_or(unclaimed)
}

fn unclaimed(machine: &Machine) -> Location {
    let store = Location::new(global_dir(machine), Layout::Claude, Origin::InProject);
    Location { is_user_wide: true, ..store }
}

/// The folders with the transcripts of the project at `root`, of its subfolders and of its worktrees.
pub fn transcript_dirs(machine: &Machine, root: &Path) -> Vec<PathBuf> {
    let tops: Vec<_> = worktrees(root).into_iter().chain([root.to_owned()]).collect();
    let is_ours = |dir: &PathBuf| {
        let name = name_of(dir);
        // The slug of `shop-api` also starts with that of `shop`.
        let is_inside = |top: &PathBuf| {
            folded(&name).starts_with(&prefix(top))
                && transcript_folders(machine, dir).iter().any(|folder| folder.starts_with(top))
        };
        tops.iter().any(|top| has_slug(top, &name) || is_inside(top))
    };
    children(&machine.claude_dir().join("projects")).into_iter().filter(is_ours).collect()
}

/// The folders in which recent conversations about the project at `root` started.
pub fn start_folders(machine: &Machine, root: &Path) -> Vec<PathBuf> {
    transcript_dirs(machine, root).iter().flat_map(|dir| transcript_folders(machine, dir)).collect()
}

/// The transcripts in a folder.
pub fn transcripts(dir: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    children(dir)
        .into_iter()
        .filter(|path| path.extension().is_some_and(|end| end == "jsonl") && path.is_file())
}

/// The store at `projects/<slug>/memory`.
pub(super) fn slug_store(machine: &Machine, memory: &Path) -> Location {
    let dir = [memory.parent().unwrap_or(memory).to_owned()];
    located_by_slug(machine, &dir[0], &BySlug::listed(machine), &BySlug::on_disk(&dir))
}

/// The store in the client's folder `dir`. A folder that is merely on disk counts only if the
/// client has recorded none that still is.
pub(super) fn located_by_slug(
    machine: &Machine,
    dir: &Path,
    listed: &BySlug,
    on_disk: &BySlug,
) -> Location {
    let mut folders = [listed.of(dir), &transcript_folders(machine, dir)].concat();
    if !folders.iter().any(|folder| folder.is_dir()) {
        folders.extend_from_slice(on_disk.of(dir));
    }
    folders.sort();
    folders.dedup();
    let path = real(&dir.join("memory"));
    // Of two projects with one slug, only one may still use the store.
    let live = folders.iter().filter(|folder| folder.is_dir());
    let clients = live.map(|folder| client::setup(machine, &real(folder)));
    let client = clients.min_by_key(|client| client.dir != path);
    let is_user_wide = folders.contains(&machine.home);
    let project = client.as_ref().map(|client| client.root.clone()).filter(|_| !is_user_wide);
    Location {
        project,
        is_user_wide,
        client,
        ..Location::new(path, Layout::Claude, Origin::Slug { folders })
    }
}

fn folders(store: &Location) -> &[PathBuf] {
    match &store.origin {
        Origin::Slug { folders } => folders,
        _ => &[],
    }
}

pub(super) fn name_of(dir: &Path) -> String {
    dir.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The folders with the slug of `dir` in or under which conversations started.
pub(super) fn transcript_folders(machine: &Machine, dir: &Path) -> Vec<PathBuf> {
    #[derive(Deserialize)]
    struct Line {
        cwd: PathBuf,
    }
    let name = name_of(dir);
    // Transcripts stay in the client's own folder when a variable moves the stores.
    let mut files: Vec<_> =
        transcripts(&machine.claude_dir().join("projects").join(&name)).collect();
    if files.len() > 2 * TRANSCRIPTS {
        files.sort_by_cached_key(|file| file.metadata().and_then(|it| it.modified()).ok());
        files.drain(TRANSCRIPTS..files.len() - TRANSCRIPTS);
    }
    let cwds = files.iter().filter_map(|path| {
        let lines =
            BufReader::new(std::fs::File::open(path).ok()?.take(TRANSCRIPT_HEAD)).split(b'\n');
        lines.map_while(Result::ok).find_map(|line| serde_json::from_slice::<Line>(&line).ok())
    });
    cwds.filter_map(|Line { cwd }| {
        cwd.ancestors()
            .find(|folder| !is_slug(&name) || has_slug(folder, &name))
            .map(Path::to_owned)
    })
    .collect()
}
