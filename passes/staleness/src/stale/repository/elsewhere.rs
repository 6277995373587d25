//! What `HEAD` lacks but the project still has: on the default branch, in another worktree, or
//! uncommitted. It is read only when something looks gone.

use std::fs;
use std::path::PathBuf;

use memlint_core::evidence::blobs::{self, MAX_FILE_BYTES, is_binary};
use memlint_core::git::{Git, GitError};
use rustc_hash::FxHashSet;

use super::changes::changes_between;
use super::checkout::{Part, Repository};
use super::commit::ObjectId;
use super::names::{NameHash, is_code, names_in};
use super::paths::PathSet;
use super::refs::Refs;

pub(super) struct Elsewhere {
    pub paths: PathSet,
    committed: Vec<(String, ObjectId)>,
    uncommitted: Vec<(String, PathBuf)>,
}

/// Every name that the code of those files mentions.
pub(super) struct NamesElsewhere(pub FxHashSet<NameHash>);

/// The local tip of the default branch, unless a remote is simply ahead of it. So a deletion counts
/// before it is pushed, and before it is pulled.
fn default_tip<'a>(git: &Git, refs: &'a Refs) -> Result<Option<&'a ObjectId>, GitError> {
    let Some((mut latest, remotes)) = refs.default_tips().split_first() else { return Ok(None) };
    for remote in remotes {
        let unpushed = format!("{}..{}", remote.as_str(), latest.as_str());
        if remote != latest && git.run(&["rev-list", "--max-count=1", &unpushed, "--"])?.is_empty()
        {
            latest = remote;
        }
    }
    Ok(Some(latest))
}

impl Part for Elsewhere {
    fn read(repository: &Repository) -> Result<Self, GitError> {
        let (git, head, refs) =
            (&repository.git().patient(), repository.head(), repository.get::<Refs>()?);
        let tips = default_tip(git, &refs)?.into_iter().chain(&refs.worktree_heads);
        let mut committed = Vec::new();
        for tip in tips.filter(|&tip| tip != head).collect::<FxHashSet<_>>() {
            let changes = changes_between(git, Some(head), tip)?.into_iter();
            committed.extend(changes.filter_map(|change| Some((change.path, change.new?))));
        }
        committed.sort_unstable();
        committed.dedup();
        let mut uncommitted = Vec::new();
        for folder in &refs.checkouts {
            let paths = Git::new(folder).patient().uncommitted()?.into_iter();
            uncommitted.extend(paths.map(|path| (path.clone(), folder.join(path))));
        }
        let paths =
            committed.iter().map(|(path, _)| path).chain(uncommitted.iter().map(|(path, _)| path));
        Ok(Self { paths: PathSet::new(paths.cloned().collect()), committed, uncommitted })
    }
}

impl Part for NamesElsewhere {
    fn read(repository: &Repository) -> Result<Self, GitError> {
        let (elsewhere, mut names) = (repository.get::<Elsewhere>()?, FxHashSet::default());
        let code = elsewhere.committed.iter().filter(|(path, _)| is_code(path));
        let (paths, ids): (Vec<_>, Vec<_>) = code.map(|(path, id)| (path, id.as_str())).unzip();
        if !ids.is_empty() {
            blobs::stream(&repository.git().patient(), ids, |blobs| {
                let mut text = Vec::new();
                paths.iter().try_for_each(|path| {
                    blobs.next_into(&mut text).map(|_| names_in(path, &text, &mut names))
                })
            })?;
        }
        for (path, file) in elsewhere.uncommitted.iter().filter(|(path, _)| is_code(path)) {
            if file
                .symlink_metadata()
                .is_ok_and(|about| about.is_file() && about.len() <= MAX_FILE_BYTES)
                && let Ok(text) = fs::read(file)
                && !is_binary(&text)
            {
                names_in(path, &text, &mut names);
            }
        }
        Ok(Self(names))
    }
}
