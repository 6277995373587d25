//! Each memory's nearest neighbours, in its own store or in others.

use rayon::prelude::*;

use super::search::{Neighbour, nearest};
use super::vectors::Vectors;
use crate::evidence::prose::{Analyzed, Prose};
use crate::{Context, Evidence, MemoryId};

/// The least work that a memory gets in a search. Within a store, a repeat shares rare terms. Across
/// stores, a lesson that every project has learned has none, so commoner terms are followed too.
const VISITS_WITHIN: usize = 128;
const VISITS_ACROSS: usize = 1024;

/// Each memory's nearest neighbours in its store. A block of an index that points to a note only
/// stands for that note, so it neither has nor is a neighbour.
pub struct Similarity {
    neighbours: Vec<Vec<Neighbour>>,
}

impl Similarity {
    /// The memories most like this one, the nearest first.
    pub fn neighbours(&self, memory: MemoryId) -> &[Neighbour] {
        &self.neighbours[memory.0 as usize]
    }

    /// The position of `other` among the neighbours of `memory`, from 0.
    pub fn rank(&self, memory: MemoryId, other: MemoryId) -> Option<usize> {
        self.neighbours(memory).iter().position(|near| near.memory == other)
    }

    /// Each pair in which one is among the `nearest` neighbours of the other, once.
    pub fn pairs(&self, nearest: usize) -> impl Iterator<Item = (MemoryId, &Neighbour)> {
        let all = (0..).map(MemoryId).zip(&self.neighbours);
        let all = all.flat_map(move |(memory, own)| {
            own.iter().take(nearest).map(move |near| (memory, near))
        });
        all.filter(move |(memory, near)| {
            *memory < near.memory
                || self.rank(near.memory, *memory).is_none_or(|rank| rank >= nearest)
        })
    }
}

impl Evidence for Similarity {
    fn gather(cx: &Context) -> Self {
        let (store, prose) = (cx.store, cx.evidence::<Prose>());
        let compared = store.memories.par_iter().filter(|memory| memory.points_to.is_none());
        let compared: Vec<_> = compared.map(|memory| prose.of(store, memory)).collect();
        let found = nearest(
            &Vectors::new(&compared),
            VISITS_WITHIN,
            |at| at..at + 1,
            |at| compared[at].memory.id,
        );
        let mut neighbours = vec![Vec::new(); store.memories.len()];
        for (text, nearest) in compared.iter().zip(found) {
            neighbours[text.memory.id.0 as usize] = nearest;
        }
        Self { neighbours }
    }
}

/// For each of `memories`, its nearest in the other groups, as positions in `memories`. Each comes
/// with its group, and they are sorted by it.
pub fn across_groups(memories: &[(usize, Analyzed)]) -> Vec<Vec<Neighbour<usize>>> {
    let texts: Vec<_> = memories.iter().map(|(_, text)| *text).collect();
    let start_of = |group: usize| memories.partition_point(|(other, _)| *other < group);
    let own_group = |at: usize| start_of(memories[at].0)..start_of(memories[at].0 + 1);
    nearest(&Vectors::new(&texts), VISITS_ACROSS, own_group, |at| at)
}
