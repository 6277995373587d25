//! The pairs for `memlint review`, resolved and quoted.

use rayon::prelude::*;

use super::position::{position, shown};
use super::report::ReviewPair;
use crate::{Pair, Snapshot};

/// The most characters of a passage.
const PASSAGE: usize = 320;

pub(super) fn pairs(snapshot: &Snapshot, pairs: &[Pair]) -> Vec<ReviewPair> {
    pairs.par_iter().map(|pair| review_pair(snapshot, pair)).collect()
}

fn review_pair(snapshot: &Snapshot, pair: &Pair) -> ReviewPair {
    let [(store, one), (other_store, other)] = [pair.one, pair.other].map(|span| {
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
