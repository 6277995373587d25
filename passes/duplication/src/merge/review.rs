//! The pairs that only understanding can judge, for `memlint review`.

use memlint_core::evidence::similarity::{Neighbour, Similarity};
use memlint_core::{MemoryId, Pair, Store, Unit};
use rustc_hash::FxHashSet;

use crate::setting::are_comparable;

/// Below these, a pair has only chance words in common. Entries are short, so chance counts for more.
const LEAST_TERMS: u32 = 2;
const LEAST_NOTE_SCORE: f32 = 0.06;
const LEAST_ENTRY_SCORE: f32 = 0.25;
/// What it adds to be a memory's nearest neighbour, which gives each memory's best pair a chance.
const NEAREST: f32 = 0.1;

/// The best pairs of whole memories: at most `per_memory` for each note, and as many for each other memory.
pub fn pairs(
    store: &Store,
    similarity: &Similarity,
    repeats: &FxHashSet<[MemoryId; 2]>,
    per_memory: usize,
) -> Vec<Pair> {
    let pair = |(memory, near): (MemoryId, &Neighbour)| {
        let ends = [memory.min(near.memory), memory.max(near.memory)];
        let [one, other] = ends.map(|end| &store[end]);
        let are_notes = one.unit == Unit::Note && other.unit == Unit::Note;
        let (least, weight) =
            if are_notes { (LEAST_NOTE_SCORE, 1.0) } else { (LEAST_ENTRY_SCORE, 0.4) };
        let ranks = [similarity.rank(ends[0], ends[1]), similarity.rank(ends[1], ends[0])];
        let likeness = ((near.score + NEAREST / (ranks.into_iter().flatten().min()? + 1) as f32)
            * weight)
            .min(1.0);
        let (score, reason) = match repeats.contains(&ends) {
            true => (0.6 + 0.39 * likeness, "likely a repeat"),
            false => (0.6 * likeness, "may contradict or repeat"),
        };
        let has_a_note = one.unit == Unit::Note || other.unit == Unit::Note;
        (near.score >= least && near.overlap.shared >= LEAST_TERMS && are_comparable(one, other))
            .then_some((has_a_note, Pair { one: one.span, other: other.span, score, reason }))
    };
    let mut pairs: Vec<_> = similarity.pairs(usize::MAX).filter_map(pair).collect();
    pairs.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
    let lines = store
        .memories
        .iter()
        .filter(|memory| memory.unit != Unit::Note && memory.points_to.is_none());
    let mut room =
        [lines.count(), store.notes().count()].map(|count| count.saturating_mul(per_memory));
    let fits = |(has_a_note, pair)| {
        let room = &mut room[usize::from(has_a_note)];
        *room = room.checked_sub(1)?;
        Some(pair)
    };
    pairs.into_iter().filter_map(fits).collect()
}
