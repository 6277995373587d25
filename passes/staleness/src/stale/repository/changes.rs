//! What commits changed.

use memlint_core::git::{Git, GitError};
use rustc_hash::FxHashMap;

use super::commit::{Commit, ObjectId};

/// One file's difference between two trees.
pub(super) struct Change {
    pub path: String,
    pub old: Option<ObjectId>,
    pub new: Option<ObjectId>,
    /// Set only when git was asked to find renames.
    pub renamed_to: Option<String>,
    /// Whether a merge took this from one of its parents, rather than making it itself.
    pub is_inherited: bool,
}

/// The changes that each of `commits` made to its parent or, for a merge, to each of its parents.
pub(super) fn changes_in(
    git: &Git,
    commits: &[&Commit],
    options: &[&str],
) -> Result<Vec<Vec<Change>>, GitError> {
    let requests = |commit: &&Commit| match commit.merged.as_slice() {
        [] => format!("{}\n", commit.id.as_str()),
        parents => parents
            .iter()
            .flat_map(|parent| [commit.id.as_str(), " ", parent.as_str(), "\n"])
            .collect(),
    };
    let args = [&["diff-tree", "--stdin", "--always", "-r", "-z"], options].concat();
    let output = git.run_with_input(&args, commits.iter().map(requests).collect())?;
    let mut fields = output.split('\0').peekable();
    let read = |commit: &&Commit| {
        let mut changes = Vec::new();
        for _ in 0..commit.merged.len().max(1) {
            fields.next();
            while let Some(header) = fields.next_if(|field| field.starts_with(':')) {
                changes.extend(parse_change(header, &mut fields));
            }
        }
        mark_inherited(&mut changes, commit.merged.len());
        changes
    };
    Ok(commits.iter().map(read).collect())
}

fn mark_inherited(changes: &mut [Change], parents: usize) {
    if parents > 1 {
        let mut differing = FxHashMap::<String, usize>::default();
        changes.iter().for_each(|change| *differing.entry(change.path.clone()).or_default() += 1);
        changes
            .iter_mut()
            .for_each(|change| change.is_inherited = differing[&change.path] < parents);
    }
}

/// The changes that lead from one commit's tree, or from nothing, to another's.
pub(super) fn changes_between(
    git: &Git,
    old: Option<&ObjectId>,
    new: &ObjectId,
) -> Result<Vec<Change>, GitError> {
    let empty_tree;
    let old = match old {
        Some(commit) => commit.as_str(),
        None => {
            empty_tree = git.run(&["hash-object", "-t", "tree", "--stdin"])?;
            empty_tree.trim()
        }
    };
    let output = git.run(&["diff-tree", "-r", "-z", old, new.as_str(), "--"])?;
    let mut fields = output.split('\0');
    Ok(std::iter::from_fn(|| parse_change(fields.next()?, &mut fields)).collect())
}

/// Parses `:old-mode new-mode old-id new-id status` and the one or two paths after it.
fn parse_change<'a>(header: &str, fields: &mut impl Iterator<Item = &'a str>) -> Option<Change> {
    let mut parts = header.strip_prefix(':')?.split(' ');
    let [old_mode, new_mode, old, new, status] =
        std::array::from_fn(|_| parts.next().unwrap_or_default());
    // A submodule's id names a commit of another repository.
    let blob = |mode, id| ObjectId::parse(id).filter(|_| mode != "160000");
    Some(Change {
        path: fields.next()?.to_owned(),
        old: blob(old_mode, old),
        new: blob(new_mode, new),
        renamed_to: if status.starts_with('R') { fields.next().map(str::to_owned) } else { None },
        is_inherited: false,
    })
}

/// Splits `items` over the cores and joins the results in order. These are plain threads, because
/// rayon's threads may be waiting for the caller.
pub(super) fn in_parallel<I: Sync, T: Send>(
    items: &[I],
    work: impl Fn(&[I]) -> Result<Vec<T>, GitError> + Sync,
) -> Result<Vec<T>, GitError> {
    const MIN_SHARE: usize = 200;
    const MAX_THREADS: usize = 8;
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
    let shares = items.chunks(items.len().div_ceil(threads).max(MIN_SHARE));
    std::thread::scope(|scope| {
        let running: Vec<_> = shares.map(|share| scope.spawn(|| work(share))).collect();
        let mut results = Vec::new();
        for thread in running {
            results.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(results)
    })
}
