//! Which project a store belongs to, now that its own is gone.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use memlint_core::evidence::paths;
use memlint_core::layouts::{Checkout, children, claude, worktrees};
use memlint_core::{Context, Store};

/// The most cited paths that are looked for in each project.
const PATHS: usize = 24;
/// The fewest of them that a project must have. One path could be anybody's.
const LEAST_FOUND: usize = 2;

/// Names of files and projects that say nothing about which project it is.
const COMMON_NAMES: &str = "\
    __init__ api app backend build ci client config docs frontend index lib main mod package \
    project readme release server settings site src test tests types utils web www";

/// The project, and the evidence for it.
pub fn find(cx: &Context, slug: &str, gone: Option<&Path>) -> Option<(PathBuf, String)> {
    let known = &cx.run.snapshot.projects;
    let cited = cited_paths(cx.store);
    let is_neighbour = cx.store.location.is_neighbour;
    let has_its_paths = || {
        // Rivals are many, and matter to a neighbour only if the project in hand could win.
        if is_neighbour && known.iter().all(|project| found_in(project, &cited) < LEAST_FOUND) {
            return None;
        }
        by_paths(&cited, &known.iter().cloned().chain(beside(gone)).collect())
    };
    let found = around(cx, gone)
        .or_else(|| by_record(gone?, known))
        .or_else(has_its_paths)
        .or_else(|| by_name(cx, slug, gone, &cited));
    found.filter(|(project, _)| may_own(cx, project))
}

/// The repository that `gone` was named after, as worktrees often are: `shop-fix` or
/// `shop.worktrees/fix` beside `shop`.
pub fn namesake(cx: &Context, gone: &Path) -> Option<PathBuf> {
    let repositories = gone.ancestors().take(2).flat_map(|folder| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let ends = name.rmatch_indices(['-', '_', '.']).map(|(at, _)| at).filter(|at| *at > 0);
        let is_for_worktrees = folder == gone || name.contains("trees") || name.ends_with("wt");
        ends.filter(|_| is_for_worktrees)
            .map(|at| folder.with_file_name(&name[..at]))
            .collect::<Vec<_>>()
    });
    let project = repositories.into_iter().find(|folder| folder.join(".git").is_dir())?;
    let cited = cited_paths(cx.store);
    let agrees = cited.len() < LEAST_FOUND || found_in(&project, &cited) > 0;
    (agrees && may_own(cx, &project)).then_some(project)
}

/// Whether `project` has a path that the notes cite.
pub fn describes(store: &Store, project: &Path) -> bool {
    found_in(project, &cited_paths(store)) > 0
}

/// The run of one project leaves out stores that belong to another.
fn may_own(cx: &Context, project: &PathBuf) -> bool {
    !cx.store.location.is_neighbour || cx.run.snapshot.projects.contains(project)
}

fn beside(gone: Option<&Path>) -> impl Iterator<Item = PathBuf> {
    gone.and_then(Path::parent).into_iter().flat_map(children).filter(|folder| folder.is_dir())
}

/// Git keeps its record of a deleted worktree until that is pruned.
fn by_record(gone: &Path, known: &[PathBuf]) -> Option<(PathBuf, String)> {
    let records = |project: &&PathBuf| worktrees(project).iter().any(|top| gone.starts_with(top));
    let project = known.iter().find(records)?;
    Some((project.clone(), "git has the old folder on record as its worktree".to_owned()))
}

fn is_common(path: &Path) -> bool {
    path.file_stem()
        .is_none_or(|stem| COMMON_NAMES.split(' ').any(|name| stem.eq_ignore_ascii_case(name)))
}

fn cited_paths(store: &Store) -> Vec<String> {
    let cited = store.documents.iter().flat_map(paths::cited_paths);
    let cited = cited.map(|path| store.text(path).replace('\\', "/"));
    let is_relative = |path: &String| {
        path.trim_end_matches('/').contains('/')
            && !path.starts_with(['/', '~', '.'])
            && !path.contains("..")
    };
    let cited: BTreeSet<_> =
        cited.filter(|path| is_relative(path) && !is_common(Path::new(path))).collect();
    let step = cited.len().div_ceil(PATHS).max(1);
    cited.into_iter().step_by(step).collect()
}

fn found_in(project: &Path, cited: &[String]) -> usize {
    cited.iter().filter(|path| project.join(path).exists()).count()
}

/// A worktree or subfolder that was removed belongs to the repository around it.
fn around(cx: &Context, gone: Option<&Path>) -> Option<(PathBuf, String)> {
    let checkout =
        Checkout::around(gone?).filter(|checkout| checkout.top != cx.run.snapshot.machine.home)?;
    Some((checkout.main, "the old folder lay inside that repository".to_owned()))
}

fn by_paths(cited: &[String], projects: &BTreeSet<PathBuf>) -> Option<(PathBuf, String)> {
    let mut scores: Vec<_> =
        projects.iter().map(|project| (found_in(project, cited), project)).collect();
    scores.sort_by_key(|(found, _)| std::cmp::Reverse(*found));
    let (found, project) = *scores.first()?;
    // Worktrees of one repository have the same files, and the same store.
    let main = |folder: &Path| {
        Checkout::around(folder)
            .filter(|checkout| checkout.top == folder)
            .map_or_else(|| folder.to_owned(), |checkout| checkout.main)
    };
    let has_a_rival = scores[1..]
        .iter()
        .take_while(|(other, _)| *other == found)
        .any(|(_, other)| main(other) != main(project));
    (found >= LEAST_FOUND && found * 3 >= cited.len() && !has_a_rival).then(|| {
        (main(project), format!("it has {found} of the {} paths that the notes cite", cited.len()))
    })
}

/// The only known project with the old one's name, unless the cited paths speak against it. A common
/// name counts only for a project that has no memory.
fn by_name(
    cx: &Context,
    slug: &str,
    gone: Option<&Path>,
    cited: &[String],
) -> Option<(PathBuf, String)> {
    let snapshot = cx.run.snapshot;
    let name = |folder: &Path| {
        claude::slug(Path::new(folder.file_name().unwrap_or_default())).to_lowercase()
    };
    let has_the_name = |project: &&PathBuf| match gone {
        Some(gone) => name(gone) == name(project),
        None => slug.to_lowercase().ends_with(&format!("-{}", name(project))),
    };
    let mut named = snapshot.projects.iter().filter(has_the_name);
    let project = named.next().filter(|_| named.next().is_none())?;
    let has_memory = snapshot.stores.iter().any(|store| {
        !store.documents.is_empty()
            && store.location.client.as_ref().is_some_and(|client| client.root == *project)
    });
    let agrees = match cited {
        [] => !is_common(project) || !has_memory,
        _ => found_in(project, cited) > 0,
    };
    agrees.then(|| (project.clone(), "it has the same name".to_owned()))
}
