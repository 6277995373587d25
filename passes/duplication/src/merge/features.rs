//! What tells a note written twice from two notes on one subject.

use memlint_core::evidence::model::{Features, flag};
use memlint_core::evidence::prose::Analyzed;
use memlint_core::evidence::similarity::{Neighbour, Similarity};
use memlint_core::text::words::Term;
use memlint_core::{Kind, Memory};

pub fn of(one: Analyzed, other: Analyzed, near: &Neighbour, similarity: &Similarity) -> Features {
    let (store, pair) = (one.store, [one, other]);
    let [a, b] = pair.map(|note| note.memory);
    let next = |of: &Memory, but: &Memory| {
        similarity
            .neighbours(of.id)
            .iter()
            .find(|near| near.memory != but.id)
            .map_or(0.0, |near| near.score)
    };
    let lengths = pair.map(|note| note.body().tokens().len() as f32 + 10.0);
    let code = pair.map(|note| {
        let doc = &store[note.memory.doc()];
        let mut all: Vec<_> =
            doc.markup().code_spans.iter().map(|code| Term::of(&doc.text[code.clone()])).collect();
        all.sort_unstable();
        all.dedup();
        all
    });
    let is_rule = |note: &&Memory| matches!(note.kind, Some(Kind::User | Kind::Feedback));
    let ample = near.overlap.ampleness();
    vec![
        ("body", ample * near.overlap.body),
        ("margin", ample * (near.score - f32::midpoint(next(a, b), next(b, a)))),
        ("code", ample * cosine(&code)),
        ("longer", (lengths[0].max(lengths[1]) / 100.0).max(0.5).ln()),
        ("rules", ample * flag([a, b].iter().all(is_rule))),
    ]
}

/// Of two sorted sets.
fn cosine<T: Ord>([one, other]: &[Vec<T>; 2]) -> f32 {
    let shared = one.iter().filter(|item| other.binary_search(item).is_ok()).count();
    shared as f32 / ((one.len() * other.len()).max(1) as f32).sqrt()
}
