//! Which memory of a cluster to keep.

use std::cmp::Reverse;

use memlint_core::evidence::succession::successions;
use memlint_core::{Confidence, Memory, MemoryId, Store, Unit};
use rustc_hash::FxHashSet;

/// Ranks the memories of one store.
pub struct Ranking<'a> {
    store: &'a Store,
    successors: FxHashSet<MemoryId>,
}

/// A memory's claim to be the canonical one. The fields count in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing {
    is_always_loaded: bool,
    /// In per cent. Unstated, it is medium.
    confidence: u8,
    supersedes: bool,
    letters: usize,
}

impl<'a> Ranking<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self {
            store,
            successors: successions(store).map(|succession| succession.newer.id).collect(),
        }
    }

    /// The `members`, with the one to keep first.
    pub fn rank(&self, members: &[MemoryId]) -> Vec<(&'a Memory, Standing)> {
        let standing = |memory: &Memory| Standing {
            is_always_loaded: memory.unit == Unit::LayerBlock,
            confidence: memory.confidence.unwrap_or(Confidence::MEDIUM).percent(),
            supersedes: self.successors.contains(&memory.id),
            letters: self.store.text(memory.body).split_whitespace().map(str::len).sum(),
        };
        let mut ranked: Vec<_> =
            members.iter().map(|id| (&self.store[*id], standing(&self.store[*id]))).collect();
        ranked.sort_by_key(|(memory, standing)| (Reverse(*standing), memory.id));
        ranked
    }
}

impl Standing {
    /// Why it is kept rather than `next`.
    pub fn reason(&self, next: &Self) -> &'static str {
        match () {
            _ if self.is_always_loaded => "is always loaded",
            _ if self.confidence > next.confidence => "has the higher confidence",
            _ if self.supersedes && !next.supersedes => "supersedes the rest",
            _ if self.letters > next.letters => "is the fuller",
            _ => "comes first",
        }
    }
}
