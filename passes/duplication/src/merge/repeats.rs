//! Repeats that the words alone prove.

use memlint_core::evidence::prose::Analyzed;
use memlint_core::evidence::similarity::{Overlap, has_same_text};
use memlint_core::text::statement::Statement;
use memlint_core::{MemoryId, Store, Unit};
use rustc_hash::FxHashMap;

use crate::setting::stand_apart;

/// Bodies less alike than this cannot be the same text.
const MAYBE_IDENTICAL: f32 = 0.99;
/// Notes with fewer words may share a stock body, and keep what they say in their descriptions.
const NOTE_WORDS: usize = 12;
/// The fewest words that make a repeated fact, and the same for lines of an index that stand apart.
const FACT_WORDS: usize = 3;
const FACT_WORDS_APART: usize = 7;
/// A memory of more sentences is too long to be compared one by one.
const MOST_SENTENCES: usize = 12;

/// Each index line that is an earlier line of its file again, pointer and all, with that line.
pub fn repeated_pointers(store: &Store) -> impl Iterator<Item = [MemoryId; 2]> {
    let mut first = FxHashMap::default();
    store.memories.iter().filter(|line| line.points_to.is_some()).filter_map(move |line| {
        let earlier = *first.entry((line.doc(), store.text(line.body))).or_insert(line.id);
        (earlier != line.id).then_some([earlier, line.id])
    })
}

/// Whether two notes have one body.
pub fn are_copies(one: Analyzed, other: Analyzed, overlap: Overlap) -> bool {
    let says_enough = one.body().tokens().len() >= NOTE_WORDS
        || (overlap.head > 0.5 && !one.body().tokens().is_empty());
    overlap.body >= MAYBE_IDENTICAL && says_enough && has_same_text(one, other)
}

/// Whether every sentence of the shorter of two memories is in the other too, in nearly the same words.
pub fn is_restated(one: Analyzed, other: Analyzed) -> bool {
    let mut pair = [one, other];
    pair.sort_by_key(|text| text.body().tokens().len());
    let has_index_line = pair.iter().any(|text| text.memory.unit == Unit::IndexBlock);
    let least = match has_index_line {
        true if stand_apart(one.store, one.memory, other.memory) => FACT_WORDS_APART,
        false if has_same_text(one, other) => 1,
        _ => FACT_WORDS,
    };
    let (short, long) = (pair[0].body(), pair[1]);
    if short.tokens().len() < least || short.sentences().count() > MOST_SENTENCES {
        return false;
    }
    short.sentences().filter(|sentence| !sentence.tokens().is_empty()).all(|sentence| {
        let own = Statement::read(sentence);
        let as_long = long.sentences().filter(|twin| {
            twin.tokens().len().abs_diff(sentence.tokens().len()) <= own.words.len() / 4 + 1
        });
        as_long.map(Statement::read).any(|twin| own.says_the_same_as(&twin))
    })
}
