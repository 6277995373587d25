//! Which project a store belongs to, now that its own is gone.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use memlint_core::evidence::references::{Target, references};
use memlint_core::layouts::{Checkout, children, claude};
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
    let beside = gone.and_then(Path::parent).map(children).unwrap_or_default();
    let projects: BTreeSet<_> =
        known.iter().cloned().chain(beside.into_iter().filter(|folder| folder.is_dir())).collect();
    let cited = cited_paths(cx.store);
    let found = around(cx, gone)
        .or_else(|| by_paths(&cited, &projects))
        .or_else(|| by_name(slug, gone, known, &cited));
    // The doctor of one project leaves out stores that belong to another.
    found.filter(|(project, _)| !cx.store.location.is_neighbour || known.contains(project))
}

fn is_common(path: &Path) -> bool {
    path.file_stem()
        .is_none_or(|stem| COMMON_NAMES.split(' ').any(|name| stem.eq_ignore_ascii_case(name)))
}

fn cited_paths(store: &Store) -> Vec<String> {
    let cited = store.documents.iter().flat_map(references).filter_map(|reference| match reference
        .target
    {
        Target::Path(path) => Some(path.replace('\\', "/")),
        _ => None,
    });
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

/// The only known project with the old one's name, unless the cited paths speak against it.
fn by_name(
    slug: &str,
    gone: Option<&Path>,
    known: &[PathBuf],
    cited: &[String],
) -> Option<(PathBuf, String)> {
    let name = |folder: &Path| {
        claude::slug(Path::new(folder.file_name().unwrap_or_default())).to_lowercase()
    };
    let has_the_name = |project: &&PathBuf| match gone {
        Some(gone) => name(gone) == name(project),
        None => slug.to_lowercase().ends_with(&format!("-{}", name(project))),
    };
    let mut named = known.iter().filter(has_the_name);
    let project = named.next().filter(|_| named.next().is_none())?;
    let agrees = if cited.is_empty() { !is_common(project) } else { found_in(project, cited) > 0 };
    agrees.then(|| (project.clone(), "it has the same name".to_owned()))
}
