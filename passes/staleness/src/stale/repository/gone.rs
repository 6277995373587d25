//! Decides which cited paths and names are gone, and follows them through renames.

use memlint_core::git::GitError;
use rustc_hash::FxHashSet;

use super::checkout::Repository;
use super::commit::Commit;
use super::elsewhere::{Elsewhere, NamesElsewhere};
use super::log::Log;
use super::names::{Name, NameHash, Removals, Vocabulary};
use super::paths::{Deletions, PathSet, Renames, Tracked};
use super::refs::Refs;

const MAX_RENAMES_FOLLOWED: usize = 8;

/// A path or a name that the history had, and that nothing has now.
#[derive(Clone, Debug)]
pub struct Gone {
    /// Its last path from the root, or that of the file that last defined it. A folder ends in `/`.
    pub path: String,
    /// The commit that deleted or renamed it.
    pub commit: Commit,
    /// Whether that commit renamed it, even if it has been deleted since.
    pub renamed: bool,
    /// What it is called now, after every rename.
    pub successor: Option<String>,
}

/// How each of `names` went, if it is gone. The tests run from the cheapest to the dearest.
pub fn gone_names(repository: &Repository, names: &[Name]) -> Result<Vec<Option<Gone>>, GitError> {
    if names.is_empty() {
        return Ok(Vec::new());
    }
    let vocabulary = repository.get::<Vocabulary>()?;
    let gone = |name: &Name| {
        let spellings = name.spellings();
        if spellings.iter().any(|spelling| vocabulary.has(*spelling)) {
            return Ok(None);
        }
        let removals = repository.get::<Removals>()?;
        let Some(removal) = removals.latest(name.hash())? else { return Ok(None) };
        let elsewhere = repository.get::<NamesElsewhere>()?;
        if spellings.iter().any(|spelling| elsewhere.0.contains(spelling)) {
            return Ok(None);
        }
        let renamed_again = |&next: &&str| removals.latest(NameHash::of(next)).ok()??.renamed_to;
        let mut later =
            std::iter::successors(removal.renamed_to, renamed_again).take(MAX_RENAMES_FOLLOWED);
        let successor =
            later.find(|next| vocabulary.has(NameHash::of(next.trim_start_matches('-'))));
        Ok(Some(Gone {
            path: removal.path.to_owned(),
            commit: repository.get::<Log>()?.0[removal.at].clone(),
            renamed: removal.renamed_to.is_some(),
            successor: successor.map(str::to_owned),
        }))
    };
    names.iter().map(gone).collect()
}

/// How each of `untracked`, a path with `/` separators or the end of one, went if it is gone.
pub fn gone_paths(
    repository: &Repository,
    untracked: &[&str],
) -> Result<Vec<Option<Gone>>, GitError> {
    if untracked.is_empty() {
        return Ok(Vec::new());
    }
    let (tracked, deletions) = (repository.get::<Tracked>()?, repository.get::<Deletions>()?);
    let (log, refs) = (repository.get::<Log>()?, repository.get::<Refs>()?);
    let mut gone = vec![None; untracked.len()];
    // For each path that is being followed: its place in `gone`, and when it left which path.
    let mut trails = Vec::new();
    for (slot, cited) in untracked.iter().enumerate() {
        let Some((index, path)) = deletions.paths.matching(cited).next() else { continue };
        let is_there = |(_, path): (usize, &str)| {
            is_in_submodule(&tracked.0, path)
                || refs.checkouts.iter().any(|folder| folder.join(path).symlink_metadata().is_ok())
        };
        if !deletions.paths.matching(cited).any(is_there)
            && !repository.get::<Elsewhere>()?.paths.has(cited)
        {
            let at = deletions.commits[index];
            let commit = log.0[at].clone();
            gone[slot] =
                Some(Gone { path: path.to_owned(), commit, renamed: false, successor: None });
            trails.push((slot, at, path.to_owned()));
        }
    }
    let mut renames = Renames::default();
    for _ in 0..MAX_RENAMES_FOLLOWED {
        renames.learn(repository, &log, trails.iter().map(|(_, at, _)| *at).collect())?;
        let follow = |(slot, at, path): (usize, usize, String)| {
            let (new, gone) = (renames.new_path(at, &path)?, gone[slot].as_mut()?);
            gone.renamed = true;
            gone.successor = tracked.0.position(new).map(|_| new.to_owned());
            let index = deletions.paths.position(new).filter(|_| gone.successor.is_none())?;
            Some((slot, deletions.commits[index], new.to_owned()))
        };
        trails = trails.into_iter().filter_map(follow).collect();
    }
    drop_ignored(repository, &mut gone)?;
    Ok(gone)
}

/// A deleted file that an ignore rule covers may live on outside git.
fn drop_ignored(repository: &Repository, gone: &mut [Option<Gone>]) -> Result<(), GitError> {
    let deleted: Vec<_> =
        gone.iter().flatten().filter(|gone| !gone.renamed).map(|gone| gone.path.as_str()).collect();
    if !deleted.is_empty() {
        let ignored: FxHashSet<_> = repository.git().ignored(&deleted)?.into_iter().collect();
        for gone in gone {
            gone.take_if(|gone| ignored.contains(&gone.path));
        }
    }
    Ok(())
}

/// A submodule, like a link to a folder, is tracked as one file.
fn is_in_submodule(tracked: &PathSet, path: &str) -> bool {
    path.match_indices('/').any(|(end, _)| tracked.position(&path[..end]).is_some())
}
