//! Every word in the code of one commit.

use memlint_core::evidence::blobs;
use memlint_core::git::{Git, GitError};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::commands::provided_by;
use super::source::{NameHash, is_code, is_word_byte};
use crate::stale::repository::changes::{Change, changes_between, in_parallel};
use crate::stale::repository::checkout::{Part, Repository};
use crate::stale::repository::commit::ObjectId;

const MIN_NAME_BYTES: usize = 2;
/// A clone that lacks more than one code file in this many cannot show that a name is absent.
const MISSING_ONE_IN: usize = 20;

/// Each word has the number of files that hold it, so that moving to another commit costs only the
/// files that differ.
#[derive(Serialize, Deserialize)]
pub struct Vocabulary {
    commit: ObjectId,
    /// Sorted.
    counts: Vec<(NameHash, i32)>,
}

#[derive(Default)]
struct Tally {
    counts: FxHashMap<NameHash, i32>,
    missing: usize,
}

impl Part for Vocabulary {
    fn read(repository: &Repository) -> Result<Self, GitError> {
        let (git, cache, head) =
            (&repository.git().patient(), repository.cache(), repository.head());
        let earlier = match cache.load::<Self>("vocabulary") {
            Some(cached) if cached.commit == *head => return Ok(cached),
            earlier => earlier,
        };
        // The earlier commit, or some of its files, may have been pruned since.
        let updated = earlier.and_then(|earlier| Self::advance(git, Some(earlier), head).ok());
        let (vocabulary, complete) = match updated {
            Some(updated @ (_, true)) => updated,
            _ => Self::advance(git, None, head)?,
        };
        if complete {
            cache.save("vocabulary", &vocabulary);
        }
        Ok(vocabulary)
    }
}

impl Vocabulary {
    pub fn has(&self, name: NameHash) -> bool {
        self.counts.binary_search_by_key(&name, |&(name, _)| name).is_ok()
    }

    /// The vocabulary of `head`, and whether every file could be read.
    fn advance(
        git: &Git,
        earlier: Option<Self>,
        head: &ObjectId,
    ) -> Result<(Self, bool), GitError> {
        let mut changes =
            changes_between(git, earlier.as_ref().map(|earlier| &earlier.commit), head)?;
        changes.retain(|change| is_code(&change.path));
        let tallies = in_parallel(&changes, |changes| Ok(vec![tally(git, changes)?]))?;
        let missing: usize = tallies.iter().map(|tally| tally.missing).sum();
        if missing * MISSING_ONE_IN > changes.len() {
            return Err(GitError::Partial);
        }
        let mut counts = earlier.map(|earlier| earlier.counts).unwrap_or_default();
        counts.extend(tallies.into_iter().flat_map(|tally| tally.counts));
        counts.sort_by_key(|&(name, _)| name);
        let sums = counts
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.iter().map(|one| one.1).sum()));
        let counts = sums.filter(|&(_, files)| files > 0).collect();
        Ok((Self { commit: head.clone(), counts }, missing == 0))
    }
}

fn tally(git: &Git, changes: &[Change]) -> Result<Tally, GitError> {
    let sides =
        changes.iter().flat_map(|change| [(change, &change.old, -1), (change, &change.new, 1)]);
    let (ids, files): (Vec<_>, Vec<_>) = sides
        .filter_map(|(change, id, step)| Some((id.as_ref()?.as_str(), (&change.path, step))))
        .unzip();
    blobs::stream(git, ids, |blobs| {
        let (mut tally, mut text, mut names) = (Tally::default(), Vec::new(), FxHashSet::default());
        for (path, step) in files {
            tally.missing += usize::from(!blobs.next_into(&mut text)?);
            names_in(path, &text, &mut names);
            names.drain().for_each(|name| *tally.counts.entry(name).or_default() += step);
        }
        Ok(tally)
    })
}

/// Adds the words of a file and of its path, and the commands that it provides.
pub fn names_in(path: &str, text: &[u8], names: &mut FxHashSet<NameHash>) {
    for text in [path.as_bytes(), text] {
        let chains = text.split(|&byte| !is_word_byte(byte) && byte != b'-');
        for chain in chains.filter(|chain| chain.len() >= MIN_NAME_BYTES) {
            let chain = &chain[chain.iter().take_while(|&&byte| byte == b'-').count()..];
            names.insert(NameHash::of(chain));
            if chain.contains(&b'-') {
                names.extend(chain.split(|&byte| byte == b'-').map(NameHash::of));
            }
        }
    }
    names.extend(provided_by(path, text).iter().map(|command| NameHash::of(&command.name)));
}
