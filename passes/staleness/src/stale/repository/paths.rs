//! Paths that the history deleted or renamed, and how a cited path is matched against them.

use std::hash::Hasher;

use memlint_core::git::{Git, GitError};
use rustc_hash::{FxHashMap, FxHasher};

use super::changes::{changes_in, in_parallel};
use super::checkout::{Learned, Part, Repository};
use super::commit::Commit;
use super::log::Log;

/// Files and their folders, looked up by the end of the path and without regard to case.
/// A folder ends in `/`.
pub struct PathSet {
    paths: Vec<String>,
    /// The name's hash, the index into `paths`, and the length of the prefix that ends in the name.
    by_name: Vec<(u64, usize, usize)>,
}

impl PathSet {
    pub fn new(paths: Vec<String>) -> Self {
        let mut by_name = Vec::with_capacity(paths.len());
        let mut previous = "";
        for (index, path) in paths.iter().enumerate() {
            let mut end = 0;
            for name in path.split_inclusive('/') {
                end += name.len();
                if !name.ends_with('/') || !previous.starts_with(&path[..end]) {
                    by_name.push((name_hash(name), index, end));
                }
            }
            previous = path;
        }
        by_name.sort_unstable();
        Self { paths, by_name }
    }

    /// The files and folders that end in `cited`, each with its index, in the order given to `new`.
    pub fn matching<'a>(&'a self, cited: &str) -> impl Iterator<Item = (usize, &'a str)> {
        let hash = name_hash(cited);
        let named = &self.by_name[self.by_name.partition_point(|entry| entry.0 < hash)..];
        let found = named.iter().take_while(move |entry| entry.0 == hash);
        found
            .map(|&(_, index, end)| (index, &self.paths[index][..end]))
            .filter(move |(_, path)| ends_in(path, cited))
    }

    /// Whether a file or folder ends in `cited`.
    pub fn has(&self, cited: &str) -> bool {
        self.matching(cited).next().is_some()
    }

    /// The index of the first file or folder with exactly this path.
    pub fn position(&self, path: &str) -> Option<usize> {
        self.matching(path).find(|(_, found)| *found == path).map(|(index, _)| index)
    }
}

fn name_hash(path: &str) -> u64 {
    let name = path.trim_end_matches('/').bytes().rev().take_while(|&byte| byte != b'/');
    let mut hasher = FxHasher::default();
    name.for_each(|byte| hasher.write_u8(byte.to_ascii_lowercase()));
    hasher.finish()
}

fn ends_in(path: &str, cited: &str) -> bool {
    let (path, cited) =
        (path.trim_end_matches('/').as_bytes(), cited.trim_end_matches('/').as_bytes());
    let Some(start) = path.len().checked_sub(cited.len()) else { return false };
    path[start..].eq_ignore_ascii_case(cited) && (start == 0 || path[start - 1] == b'/')
}

/// The files that git tracks. Reading them takes no history.
pub struct Tracked(pub PathSet);

impl Part for Tracked {
    fn read(repository: &Repository) -> Result<Self, GitError> {
        let listing = repository.git().run(&["ls-files", "-z"])?;
        Ok(Self(PathSet::new(listing.split_terminator('\0').map(str::to_owned).collect())))
    }
}

/// Every file that a commit took away, newest first. A rename counts.
pub(super) struct Deletions {
    pub paths: PathSet,
    /// For each path, its commit's index in the log.
    pub commits: Vec<usize>,
}

impl Part for Deletions {
    fn read(repository: &Repository) -> Result<Self, GitError> {
        let log = repository.get::<Log>()?;
        let deleted = repository.per_commit("deletions", log.0.iter(), |git, commits| {
            in_parallel(commits, |commits| {
                let learned =
                    changes_in(git, commits, &["--diff-filter=D"])?.into_iter().map(|changes| {
                        let value: Vec<_> =
                            changes.into_iter().map(|one| (one.is_inherited, one.path)).collect();
                        Learned { value, incomplete: false }
                    });
                Ok(learned.collect())
            })
        })?;
        let each = deleted.into_iter().enumerate();
        let mut all: Vec<_> =
            each.flat_map(|(at, own)| own.value.into_iter().map(move |one| (one, at))).collect();
        // A merge that takes a deletion from one side counts only if no other commit made it.
        all.sort_by_key(|((is_inherited, _), _)| *is_inherited);
        let (paths, commits) = all.into_iter().map(|((_, path), at)| (path, at)).unzip();
        Ok(Self { paths: PathSet::new(paths), commits })
    }
}

/// A file's old and new path.
type Rename = (String, String);

/// The files that commits renamed, by the commit's index in the log.
#[derive(Default)]
pub(super) struct Renames(FxHashMap<usize, Vec<Rename>>);

impl Renames {
    /// Finding renames compares file contents, so it is done only for the commits in `wanted`.
    pub fn learn(
        &mut self,
        repository: &Repository,
        log: &Log,
        mut wanted: Vec<usize>,
    ) -> Result<(), GitError> {
        wanted.sort_unstable();
        wanted.dedup();
        wanted.retain(|at| !self.0.contains_key(at));
        if !wanted.is_empty() {
            let found = repository.per_commit(
                "renames",
                wanted.iter().map(|&at| &log.0[at]),
                find_renames,
            )?;
            self.0.extend(wanted.into_iter().zip(found.into_iter().map(|learned| learned.value)));
        }
        Ok(())
    }

    /// Where the commit at `at` moved a file, or most files of a folder.
    pub fn new_path(&self, at: usize, old: &str) -> Option<&str> {
        let renames = self.0.get(&at)?;
        if !old.ends_with('/') {
            return renames.iter().find(|(from, _)| from == old).map(|(_, to)| to.as_str());
        }
        let inside: Vec<_> =
            renames.iter().filter_map(|(from, to)| Some((from.strip_prefix(old)?, to))).collect();
        let mut folders: Vec<_> =
            inside.iter().filter_map(|(rest, to)| to.strip_suffix(rest)).collect();
        folders.sort_unstable();
        let commonest = folders.chunk_by(|a, b| a == b).max_by_key(|same| same.len())?;
        (commonest.len() * 2 > inside.len() && commonest[0].ends_with('/')).then_some(commonest[0])
    }
}

fn find_renames(git: &Git, commits: &[&Commit]) -> Result<Vec<Learned<Vec<Rename>>>, GitError> {
    let ask = |threshold, incomplete| {
        let changes =
            changes_in(git, commits, &[threshold, "-l1000", "--diff-filter=R"])?.into_iter();
        let renames = changes.map(|all| {
            all.into_iter().filter_map(|one| Some((one.path, one.renamed_to?))).collect()
        });
        Ok(renames.map(|value| Learned { value, incomplete }).collect())
    };
    // Git gives up on a batch when a partial clone lacks one file. An exact rename needs no contents.
    match (ask("-M50%", false), commits) {
        (Err(GitError::Failed(_)), [_]) => ask("-M100%", true),
        (Err(GitError::Failed(_)), _) => {
            let (first, second) = commits.split_at(commits.len() / 2);
            Ok(find_renames(git, first)?.into_iter().chain(find_renames(git, second)?).collect())
        }
        (found, _) => found,
    }
}
