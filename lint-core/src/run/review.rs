//! The pairs for `memlint review`, narrowed to the sentences where they meet, and quoted.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::position::{position, shown};
use super::report::ReviewPair;
use crate::evidence::prose::{Analyzed, Prose};
use crate::text::language::distinct;
use crate::text::passage::Passage;
use crate::{Context, Pair, Span};

/// The most characters of a passage.
const PASSAGE: usize = 320;
/// Later sentences are not looked at.
const MOST_SENTENCES: usize = 1000;
/// A word in more sentences than this says nothing about any of them.
const COMMON: usize = 8;
/// Added to each sentence's number of words, so that a chance match of short ones counts for little.
const SHORT: usize = 4;

pub(super) fn pairs(cx: &Context, pairs: &[Pair]) -> Vec<ReviewPair> {
    let (store, prose) = (cx.store, cx.evidence::<Prose>());
    let whole = |span: Span| {
        store
            .memory_at(span)
            .filter(|memory| memory.span == span)
            .map(|memory| prose.of(store, memory))
    };
    let narrowed = |pair: &Pair| match (whole(pair.one), whole(pair.other)) {
        (Some(one), Some(other)) => closest_sentences(one, other),
        _ => [pair.one, pair.other],
    };
    // Two rules may offer one pair, and the surer speaks for both.
    let (mut best, mut seen) = (pairs.iter().collect::<Vec<_>>(), FxHashSet::default());
    best.sort_by(|a, b| b.score.total_cmp(&a.score));
    best.retain(|pair| {
        let mut ends = [pair.one, pair.other]
            .map(|span| store.memory_at(span).map_or(span, |memory| memory.span));
        ends.sort();
        seen.insert(ends)
    });
    best.par_iter().map(|pair| review_pair(cx, pair, narrowed(pair))).collect()
}

/// The sentence of each that has most in common with one of the other.
fn closest_sentences(one: Analyzed, other: Analyzed) -> [Span; 2] {
    let theirs: Vec<_> = other.sentences().take(MOST_SENTENCES).collect();
    let mut holders = FxHashMap::<_, Vec<usize>>::default();
    for (at, sentence) in theirs.iter().enumerate() {
        distinct(sentence.tokens())
            .into_iter()
            .for_each(|term| holders.entry(term).or_default().push(at));
    }
    let size = |sentence: Passage| (sentence.tokens().len() + SHORT) as f32;
    let mut best = (0.0, [one.memory.headline(), other.memory.headline()]);
    for own in one.sentences().take(MOST_SENTENCES) {
        let lists = distinct(own.tokens()).into_iter().filter_map(|term| holders.get(&term));
        let mut met: Vec<_> = lists.filter(|list| list.len() <= COMMON).flatten().collect();
        met.sort_unstable();
        for shared in met.chunk_by(|a, b| a == b) {
            let twin = theirs[*shared[0]];
            let score = shared.len() as f32 / (size(own) * size(twin)).sqrt();
            if score > best.0 {
                best = (score, [one.span(own), other.span(twin)]);
            }
        }
    }
    best.1
}

fn review_pair(cx: &Context, pair: &Pair, passages: [Span; 2]) -> ReviewPair {
    let snapshot = cx.run.snapshot;
    let [(store, one), (other_store, other)] = passages.map(|span| {
        let store = &snapshot[span.doc.store];
        (shown(store, &store.location.path), position(snapshot, span.into(), PASSAGE))
    });
    ReviewPair {
        store,
        file: one.file,
        line: one.line,
        passage: one.quote,
        other_store,
        other: other.file,
        other_line: other.line,
        other_passage: other.quote,
        score: (pair.score * 1000.0).round() / 1000.0,
        reason: pair.reason,
    }
}
