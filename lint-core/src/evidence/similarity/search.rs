//! Finds each text's nearest neighbours, with a bounded amount of work a text.
//!
//! A text follows its rarest terms to the other texts that hold them, until its allowance is spent.
//! The most promising of those are then scored exactly.

use std::ops::Range;

use rayon::prelude::*;

use super::vectors::{Overlap, Vectors, Weight};
use crate::MemoryId;

/// How many neighbours are kept for each memory.
pub const NEIGHBOURS: usize = 6;
/// How many candidates are scored exactly.
const SHORTLIST: usize = NEIGHBOURS + 2;
/// The holders of terms that all texts together may visit.
const VISITS: usize = 400_000;
/// Of a common term's holders, a text visits this many on either side of itself. So thousands of
/// copies of one text cost no more than a few, and still form one chain.
const REACH: usize = 32;

/// A memory that is like another.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour<Id = MemoryId> {
    /// Which one.
    pub memory: Id,
    /// From 0 to 1. Notes on one subject score about 0.3, and copies 1. Stop words, and so
    /// negations, do not count.
    pub score: f32,
    /// The parts of the score.
    pub overlap: Overlap,
}

/// For each text, its nearest, best first. `own` gives the texts around it that do not count.
/// However many texts there are, each may make `least_visits`.
pub(super) fn nearest<Id: Send>(
    vectors: &Vectors,
    least_visits: usize,
    own: impl Fn(usize) -> Range<usize> + Sync,
    id: impl Fn(usize) -> Id + Sync,
) -> Vec<Vec<Neighbour<Id>>> {
    let texts = vectors.weights.len();
    let room = |count: &u32| Vec::with_capacity(if *count > 1 { *count as usize } else { 0 });
    let mut holders: Vec<_> = vectors.frequency.iter().map(room).collect();
    for (text, weights) in (0..).zip(&vectors.weights) {
        weights
            .iter()
            .for_each(|(term, weight)| holders[*term as usize].push((text, weight.whole())));
    }
    let allowance = (VISITS / texts.max(1)).max(least_visits);
    let search = || Search {
        vectors,
        holders: &holders,
        promise: vec![0.0; texts],
        weights: vec![Weight::default(); holders.len()],
    };
    let share = texts.div_ceil(2 * rayon::current_num_threads()).max(16);
    let each = (0..texts).into_par_iter().with_min_len(share).map_init(search, |search, text| {
        let shortlist = search.shortlist(text, own(text), allowance);
        let best = search.score(text, shortlist).into_iter().take(NEIGHBOURS);
        best.map(|(other, overlap)| Neighbour {
            memory: id(other),
            score: overlap.score(),
            overlap,
        })
        .collect()
    });
    each.collect()
}

/// One thread's working space. Between texts, `promise` and `weights` are all zero.
struct Search<'a> {
    vectors: &'a Vectors,
    /// For each term, the texts that hold it, in order, with its weight there.
    holders: &'a [Vec<(u32, f32)>],
    /// For each text, its score over the terms followed so far.
    promise: Vec<f32>,
    /// For each term, its weight in the text in hand.
    weights: Vec<Weight>,
}

impl Search<'_> {
    fn shortlist(&mut self, text: usize, own: Range<usize>, mut allowance: usize) -> Vec<usize> {
        let terms = self.vectors.weights[text].iter();
        let mut route: Vec<_> = terms
            .map(|&(term, weight)| (self.vectors.frequency[term as usize], term, weight.whole()))
            .collect();
        route.sort_unstable_by_key(|&(frequency, term, _)| (frequency, term));
        let mut met = Vec::new();
        for (_, term, weight) in route {
            for &(other, other_weight) in around(&self.holders[term as usize], &own) {
                let promise = &mut self.promise[other as usize];
                met.extend((*promise == 0.0).then_some(other as usize));
                *promise += weight * other_weight;
                allowance = allowance.saturating_sub(1);
            }
            if allowance == 0 {
                break;
            }
        }
        let mut ranked: Vec<_> = met
            .into_iter()
            .map(|other| (std::mem::take(&mut self.promise[other]), other))
            .collect();
        if ranked.len() > SHORTLIST {
            ranked
                .select_nth_unstable_by(SHORTLIST, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        }
        ranked.into_iter().take(SHORTLIST).map(|(_, other)| other).collect()
    }

    /// The exact overlap with each of `others`, best first.
    fn score(&mut self, text: usize, others: Vec<usize>) -> Vec<(usize, Overlap)> {
        let own = &self.vectors.weights[text];
        own.iter().for_each(|&(term, weight)| self.weights[term as usize] = weight);
        let overlap = |other: usize| {
            let mut overlap = Overlap::default();
            for (term, theirs) in &self.vectors.weights[other] {
                let mine = self.weights[*term as usize];
                overlap.head += mine.head * theirs.head;
                overlap.body += mine.body * theirs.body;
                overlap.shared += u32::from(mine.head + mine.body > 0.0);
            }
            (other, overlap)
        };
        let mut scored: Vec<_> = others.into_iter().map(overlap).collect();
        own.iter().for_each(|&(term, _)| self.weights[term as usize] = Weight::default());
        scored.sort_unstable_by(|a, b| b.1.score().total_cmp(&a.1.score()).then(a.0.cmp(&b.0)));
        scored
    }
}

/// The holders just before and just after `own`.
fn around<'a>(
    holders: &'a [(u32, f32)],
    own: &Range<usize>,
) -> impl Iterator<Item = &'a (u32, f32)> {
    let position = |text: usize| holders.partition_point(|holder| (holder.0 as usize) < text);
    let (before, after) = (&holders[..position(own.start)], &holders[position(own.end)..]);
    before[before.len().saturating_sub(REACH)..].iter().chain(after.iter().take(REACH))
}
