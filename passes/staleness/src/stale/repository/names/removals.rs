//! The definitions that each commit took out of each file.

use std::collections::BTreeMap;

use memlint_core::evidence::blobs;
use memlint_core::git::{Git, GitError};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::commands;
use super::definitions::{MAX_LINE_BYTES, can_define, defined_by};
use super::source::{Definition, NameHash};
use crate::stale::repository::changes::{Change, changes_in, in_parallel};
use crate::stale::repository::checkout::{Learned, Part, Repository};
use crate::stale::repository::commit::Commit;
use crate::stale::repository::log::Log;

/// What one commit took out of one file.
#[derive(Default, Serialize, Deserialize)]
struct Loss {
    path: String,
    names: Vec<NameHash>,
    renames: Vec<(NameHash, String)>,
}

/// The losses of each commit, in the order of the log.
pub struct Removals {
    commits: Vec<Learned<Vec<Loss>>>,
    /// For each name, the index of the newest commit that lost it, and of that loss.
    by_name: FxHashMap<NameHash, (u32, u32)>,
    /// Most commits could not be read, so a name that is not here may yet have been defined.
    mostly_missing: bool,
}

pub struct Removal<'a> {
    /// The commit's index in the log.
    pub at: usize,
    pub path: &'a str,
    pub renamed_to: Option<&'a str>,
}

impl Part for Removals {
    fn read(repository: &Repository) -> Result<Self, GitError> {
        let commits =
            repository.per_commit("definitions", repository.get::<Log>()?.0.iter(), learn)?;
        let total =
            commits.iter().flat_map(|commit| &commit.value).map(|loss| loss.names.len()).sum();
        let mut by_name = FxHashMap::with_capacity_and_hasher(total, FxBuildHasher);
        for (commit, at) in commits.iter().zip(0..) {
            for (loss, index) in commit.value.iter().zip(0..) {
                for &name in &loss.names {
                    by_name.entry(name).or_insert((at, index));
                }
            }
        }
        let mostly_missing =
            commits.iter().filter(|commit| commit.incomplete).count() * 4 > commits.len();
        Ok(Self { commits, by_name, mostly_missing })
    }
}

impl Removals {
    pub fn latest(&self, name: NameHash) -> Result<Option<Removal<'_>>, GitError> {
        let Some(&(at, index)) = self.by_name.get(&name) else {
            return if self.mostly_missing { Err(GitError::Partial) } else { Ok(None) };
        };
        let loss = &self.commits[at as usize].value[index as usize];
        let renamed_to =
            loss.renames.iter().find(|(old, _)| *old == name).map(|(_, new)| new.as_str());
        Ok(Some(Removal { at: at as usize, path: &loss.path, renamed_to }))
    }
}

/// Compares file versions here rather than through `git diff`, which is slower and which stops at
/// the first file that a partial clone lacks.
fn learn(git: &Git, commits: &[&Commit]) -> Result<Vec<Learned<Vec<Loss>>>, GitError> {
    let changes = in_parallel(commits, |commits| changes_in(git, commits, &["--diff-filter=MD"]))?;
    // Versions of one file are deltas of each other, which git reads fastest in a row.
    let mut by_path: BTreeMap<&str, Vec<(usize, &Change)>> = BTreeMap::new();
    for (at, changes) in changes.iter().enumerate() {
        for change in changes.iter().filter(|change| {
            change.old.is_some() && !change.is_inherited && can_define(&change.path)
        }) {
            by_path.entry(&change.path).or_default().push((at, change));
        }
    }
    let edits: Vec<_> = by_path.into_values().flatten().collect();
    let losses = in_parallel(&edits, |edits| compare_all(git, edits))?;
    let mut commits: Vec<Learned<Vec<Loss>>> = commits.iter().map(|_| Learned::default()).collect();
    for (&(at, _), loss) in edits.iter().zip(losses) {
        commits[at].incomplete |= loss.is_none();
        commits[at].value.extend(loss.filter(|loss| !loss.names.is_empty()));
    }
    Ok(commits)
}

/// A loss for each edit, or `None` where a version is missing.
fn compare_all(git: &Git, edits: &[(usize, &Change)]) -> Result<Vec<Option<Loss>>, GitError> {
    // Going back in time, an edit's new version is usually the old one of the edit before.
    let follows = |index: usize| index > 0 && edits[index].1.new == edits[index - 1].1.old;
    let wanted = edits.iter().enumerate().flat_map(|(index, (_, change))| {
        change.new.iter().filter(move |_| !follows(index)).chain(&change.old)
    });
    blobs::stream(git, wanted.map(|id| id.as_str()), |blobs| {
        let (mut old, mut new, mut has_old) = (Vec::new(), Vec::new(), true);
        let compare_next = |(index, (_, change)): (usize, &(usize, &Change))| {
            let has_new = if follows(index) {
                std::mem::swap(&mut old, &mut new);
                has_old
            } else {
                new.clear();
                change.new.is_none() || blobs.next_into(&mut new)?
            };
            has_old = blobs.next_into(&mut old)?;
            Ok((has_old && has_new).then(|| compare(change, &old, &new)))
        };
        edits.iter().enumerate().map(compare_next).collect()
    })
}

fn compare(change: &Change, old: &[u8], new: &[u8]) -> Loss {
    let path = &change.path;
    let (old_lines, new_lines) = differing_lines(old, new);
    let removed = definitions(path, old, &old_lines, &new_lines);
    let mut loss = Loss { path: path.clone(), ..Loss::default() };
    if !removed.is_empty() {
        let added = definitions(path, new, &new_lines, &old_lines);
        let (lost, gained) = (only_in(&removed, &added), only_in(&added, &removed));
        loss.names.extend(lost.iter().map(|definition| NameHash::of(&definition.name)));
        let gained = by_unique_shape(&gained);
        for (shape, old) in by_unique_shape(&lost) {
            loss.renames.extend(gained.get(shape).map(|&new| (NameHash::of(old), new.to_owned())));
        }
    }
    // A file or folder names a module. A plain word would be no evidence.
    if change.new.is_none() {
        let stems = path.split('/').filter_map(|name| name.split('.').next());
        let compound = stems.filter(|stem| !stem.bytes().all(|byte| byte.is_ascii_lowercase()));
        loss.names.extend(compound.map(NameHash::of));
    }
    loss.names.sort_unstable();
    loss.names.dedup();
    loss
}

/// The lines of each version between their common start and end.
fn differing_lines<'a>(old: &'a [u8], new: &'a [u8]) -> (Vec<&'a [u8]>, Vec<&'a [u8]>) {
    const STEP: usize = 128;
    let same_start =
        old.chunks_exact(STEP).zip(new.chunks_exact(STEP)).take_while(|(a, b)| a == b).count()
            * STEP;
    let start = memchr::memrchr(b'\n', &old[..same_start]).map_or(0, |at| at + 1);
    let ends = old[same_start..].rchunks_exact(STEP).zip(new[same_start..].rchunks_exact(STEP));
    let same_end = ends.take_while(|(a, b)| a == b).count() * STEP;
    let lines = |text: &'a [u8]| {
        let end = text.len() - same_end;
        let text =
            &text[start..memchr::memchr(b'\n', &text[end..]).map_or(text.len(), |at| end + at)];
        let ends = memchr::memchr_iter(b'\n', text).chain([text.len()]);
        ends.scan(0, |from, end| Some(&text[std::mem::replace(from, end + 1)..end])).collect()
    };
    (lines(old), lines(new))
}

/// The commands of `text`, and what is defined by those of `lines` that `other` lacks.
fn definitions(path: &str, text: &[u8], lines: &[&[u8]], other: &[&[u8]]) -> Vec<Definition> {
    let mut found = commands::provided_by(path, text);
    let other: FxHashSet<_> = other.iter().collect();
    for line in lines.iter().filter(|line| line.len() <= MAX_LINE_BYTES && !other.contains(line)) {
        let earlier = &text[..line.as_ptr().addr() - text.as_ptr().addr()];
        defined_by(path, &String::from_utf8_lossy(line), earlier, &mut found);
    }
    found
}

fn only_in<'a>(these: &'a [Definition], those: &[Definition]) -> Vec<&'a Definition> {
    let those: FxHashSet<_> = those.iter().map(|definition| &definition.name).collect();
    these.iter().filter(|definition| !those.contains(&definition.name)).collect()
}

/// A rename is one name lost and one gained on lines that are otherwise the same.
fn by_unique_shape<'a>(definitions: &[&'a Definition]) -> BTreeMap<&'a str, &'a str> {
    let mut pairs: Vec<_> =
        definitions.iter().map(|one| (one.shape.as_str(), one.name.as_str())).collect();
    pairs.sort_unstable();
    pairs.dedup();
    let groups = pairs.chunk_by(|a, b| a.0 == b.0);
    groups.filter(|same| same.len() == 1 && !same[0].0.is_empty()).map(|same| same[0]).collect()
}
