//! Memories as TF-IDF vectors.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::Unit;
use crate::evidence::prose::Analyzed;
use crate::text::language::terms;
use crate::text::words::Term;

/// The head's share of a score. The rest is the body's.
const HEAD_SHARE: f32 = 0.35;

/// With this many shared terms, a cosine counts in full.
const AMPLE_TERMS: f32 = 10.0;
/// A handful of texts says little about which terms are rare, so rarity counts this many more.
const UNSEEN_TEXTS: f32 = 20.0;

/// How alike two memories are.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overlap {
    /// The cosine of their heads, from 0 to 1.
    pub head: f32,
    /// The cosine of their bodies, from 0 to 1.
    pub body: f32,
    /// The number of terms that both have.
    pub shared: u32,
}

/// A term's weight in the head and in the body of one text. Each part has unit length.
#[derive(Clone, Copy, Default)]
pub(super) struct Weight {
    pub head: f32,
    pub body: f32,
}

pub(super) struct Vectors {
    /// For each text, the terms that another text has too, as positions in `frequency`.
    pub weights: Vec<Vec<(u32, Weight)>>,
    /// For each term, the number of texts that have it.
    pub frequency: Vec<u32>,
}

impl Overlap {
    /// From 0 to 1: how far the cosines can be trusted. A few chance words give short texts high ones.
    pub fn ampleness(self) -> f32 {
        (self.shared as f32 / AMPLE_TERMS).min(1.0)
    }

    pub(super) fn score(self) -> f32 {
        (HEAD_SHARE * self.head + (1.0 - HEAD_SHARE) * self.body).min(1.0)
    }
}

impl Weight {
    /// The weight in the text as a whole.
    pub fn whole(self) -> f32 {
        (HEAD_SHARE * self.head.powi(2) + (1.0 - HEAD_SHARE) * self.body.powi(2)).sqrt()
    }
}

impl Vectors {
    pub fn new(texts: &[Analyzed]) -> Self {
        let counted: Vec<_> = texts.par_iter().map_init(FxHashMap::default, count).collect();
        let (mut numbers, mut frequency) = (FxHashMap::<Term, u32>::default(), Vec::new());
        let mut number = |(term, count)| {
            let number = *numbers.entry(term).or_insert_with(|| {
                frequency.push(0);
                frequency.len() as u32 - 1
            });
            frequency[number as usize] += 1;
            (number, count)
        };
        let mut weights: Vec<Vec<_>> =
            counted.into_iter().map(|own| own.into_iter().map(&mut number).collect()).collect();
        let total = texts.len() as f32 + UNSEEN_TEXTS;
        let rarity: Vec<_> =
            (0..=texts.len()).map(|holders| (total / (holders as f32 + 1.0)).ln() + 1.0).collect();
        weights.par_iter_mut().with_min_len(16).for_each(|own| weigh(own, &frequency, &rarity));
        Self { weights, frequency }
    }
}

/// How often each term stands in the head and in the body, in the order of the text.
fn count(positions: &mut FxHashMap<Term, usize>, text: &Analyzed) -> Vec<(Term, Weight)> {
    let mut counts: Vec<(Term, Weight)> = Vec::with_capacity(text.body().tokens().len());
    let mut add = |term, head, body| {
        let at = *positions.entry(term).or_insert_with(|| {
            counts.push((term, Weight::default()));
            counts.len() - 1
        });
        counts[at].1.head += head;
        counts[at].1.body += body;
    };
    let is_note = text.memory.unit == Unit::Note;
    if is_note {
        let doc = &text.store[text.memory.doc()];
        let kind = doc.field("type").map(|kind| Term::of(text.store.text(kind)));
        let name = terms(doc.stem()).into_iter().filter(|term| Some(*term) != kind);
        name.chain(text.headline().tokens().iter().map(|token| token.term))
            .for_each(|term| add(term, 1.0, 0.0));
    }
    text.body()
        .tokens()
        .iter()
        .for_each(|token| add(token.term, if is_note { 0.0 } else { 1.0 }, 1.0));
    positions.clear();
    counts
}

/// Turns counts into weights, and drops the terms that no other text has.
fn weigh(own: &mut Vec<(u32, Weight)>, frequency: &[u32], rarity: &[f32]) {
    let mut squares = Weight { head: f32::MIN_POSITIVE, body: f32::MIN_POSITIVE };
    for (term, weight) in own.iter_mut() {
        let rarity = rarity[frequency[*term as usize] as usize];
        *weight = Weight { head: weight.head.sqrt() * rarity, body: weight.body.sqrt() * rarity };
        squares.head += weight.head.powi(2);
        squares.body += weight.body.powi(2);
    }
    own.retain(|(term, _)| frequency[*term as usize] > 1);
    for (_, weight) in own {
        weight.head /= squares.head.sqrt();
        weight.body /= squares.body.sqrt();
    }
}
