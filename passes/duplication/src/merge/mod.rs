//! `merge`: memories overlap materially.
//!
//! The same words prove a repeat. The model weighs each note against its nearest.

mod canonical;
mod corrections;
mod features;
mod repeats;
mod review;

use std::sync::LazyLock;

use memlint_core::evidence::model::Model;
use memlint_core::evidence::prose::{Analyzed, Prose};
use memlint_core::evidence::similarity::{
    Cluster, Neighbour, Similarity, Tie, clusters, describe, has_same_text,
};
use memlint_core::text::list;
use memlint_core::{
    Benefit, Context, Doubt, Finding, MemoryId, Mode, Need, OnWrite, Output, Remedy, Row, Rule,
    Store, Unit,
};
use rayon::iter::Either;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::setting::are_comparable;
use canonical::Ranking;
use corrections::may_correct;

pub static MERGE: Rule = Rule {
    id: "merge",
    summary: "Memories overlap materially.",
    manual: include_str!("manual.md"),
    question: Some(
        "Do these memories teach the same thing, so that one could take the place of both?",
    ),
    row: Row::fixed(6, "Merge").counting("potential duplicate", "potential duplicates"),
    modes: &[Mode::Lint, Mode::Review],
    on_write: Some(OnWrite::TellUser),
    needs: &[Need::of::<Similarity>()],
    ..Rule::DEFAULT
};

static MODEL: LazyLock<Model> = LazyLock::new(|| Model::parse(include_str!("weights.txt")));

/// A memory's candidates are this many of its nearest. Further copies join through those.
const NEAREST: usize = 3;
/// Notes, and shorter memories, that are less alike than this are no candidates.
const LEAST_NOTE_SCORE: f32 = 0.15;
const LEAST_LINE_SCORE: f32 = 0.4;
/// The strength of a tie that is proven. That of any other is its chance.
const PROVEN: f32 = 1.0;
/// The most members of a cluster that is not proven.
const MOST_LOOSE: usize = 8;
/// How many of a cluster's copies are named in the message, and compared with the canonical one.
const DESCRIBED: usize = 3;

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Options {
    /// Two notes are a `merge` if their chance of being one is at least this.
    #[schemars(range(min = 0.0, max = 1.0))]
    merge_threshold: f64,
    /// The most pairs that `memlint review` lists for each memory.
    #[schemars(range(min = 0, max = 100))]
    review_pairs: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { merge_threshold: MODEL.threshold, review_pairs: 2 }
    }
}

pub fn check(options: &Options, cx: &Context, out: &mut Output) {
    let (store, prose, similarity) =
        (cx.store, &*cx.evidence::<Prose>(), &*cx.evidence::<Similarity>());
    let text = |memory: MemoryId| prose.of(store, &store[memory]);
    let candidates: Vec<_> = similarity.pairs(NEAREST).collect();
    let judged = candidates.into_par_iter().filter_map(|(memory, near)| {
        judge(options, text(memory), text(near.memory), near, similarity)
    });
    let (mut ties, doubts): (Vec<_>, Vec<_>) = judged.partition_map(|outcome| outcome);
    doubts.into_iter().for_each(|doubt| out.doubt(doubt));
    ties.extend(repeats::repeated_pointers(store).map(|ends| Tie { ends, strength: PROVEN }));

    let (ranking, tied) =
        (Ranking::new(store), ties.iter().map(|tie| tie.ends).collect::<FxHashSet<_>>());
    // Loose ties must not chain: each copy is itself like the memory that is kept, and unlike no other.
    let may_join = |tie: &Tie<MemoryId>, few: &[MemoryId], many: &[MemoryId]| {
        let is_a_star = || {
            let members = [few, many].concat();
            let kept = ranking.rank(&members)[0].0.id;
            members
                .iter()
                .all(|&copy| copy == kept || tied.contains(&[copy.min(kept), copy.max(kept)]))
        };
        let agree = || {
            few.iter().all(|one| many.iter().all(|other| !may_correct(text(*one), text(*other))))
        };
        let size = few.len() + many.len();
        tie.strength == PROVEN || size == 2 || (size <= MOST_LOOSE && is_a_star() && agree())
    };
    let found = clusters(ties, may_join);
    out.extend(
        found
            .par_iter()
            .map(|cluster| finding(store, prose, &ranking, cluster))
            .collect::<Vec<_>>(),
    );
    review::pairs(store, similarity, &tied, options.review_pairs)
        .into_iter()
        .for_each(|pair| out.pair(pair));
}

fn judge(
    options: &Options,
    one: Analyzed,
    other: Analyzed,
    near: &Neighbour,
    similarity: &Similarity,
) -> Option<Either<Tie<MemoryId>, Doubt>> {
    let (a, b) = (one.memory, other.memory);
    let are_notes = a.unit == Unit::Note && b.unit == Unit::Note;
    if near.score < if are_notes { LEAST_NOTE_SCORE } else { LEAST_LINE_SCORE }
        || !are_comparable(a, b)
    {
        return None;
    }
    let is_proven = if are_notes {
        repeats::are_copies(one, other, near.overlap)
    } else {
        repeats::is_restated(one, other)
    };
    let (chance, features) = if is_proven {
        (PROVEN, Vec::new())
    } else if are_notes {
        let features = features::of(one, other, near, similarity);
        (MODEL.chance(&features), features)
    } else {
        (near.score / 2.0, Vec::new())
    };
    // One body that proves nothing is a stock phrase, and the descriptions say different things.
    let is_likely = is_proven
        || (are_notes
            && f64::from(chance) >= options.merge_threshold
            && !has_same_text(one, other));
    Some(if is_likely && !may_correct(one, other) {
        Either::Left(Tie { ends: [a.id.min(b.id), a.id.max(b.id)], strength: chance })
    } else {
        Either::Right(Doubt {
            rule: &MERGE,
            at: a.headline(),
            other: Some(b.headline()),
            subject: None,
            fact: None,
            chance,
            features,
        })
    })
}

fn finding(
    store: &Store,
    prose: &Prose,
    ranking: &Ranking,
    cluster: &Cluster<MemoryId>,
) -> Finding {
    let members = ranking.rank(&cluster.members);
    let (kept, reason) = (members[0].0, members[0].1.reason(&members[1].1));
    let copies: Vec<_> = members[1..].iter().map(|(copy, _)| *copy).collect();
    let name = store.label(kept);
    let others = list(copies.iter().map(|copy| store.label(copy)), DESCRIBED);
    let hint = match kept.unit {
        Unit::LayerBlock => format!("Remove {others}, after moving anything new into {name}"),
        _ => format!("Merge {others} into {name}"),
    };
    let finding =
        Finding::new(&MERGE, kept.headline(), format!("overlaps with {others}; this one {reason}"))
            .hint(hint)
            .count(members.len())
            .remedy(Remedy::Merge {
                into: kept.id,
                copies: copies.iter().map(|copy| copy.id).collect(),
            })
            .gain(Benefit::Space, (cluster.strength * 1000.0) as usize);
    let details = copies.iter().take(DESCRIBED).flat_map(|copy| {
        let lines =
            describe((prose.of(store, kept), &name), (prose.of(store, copy), &store.label(copy)));
        lines.into_iter().take(if copies.len() == 1 { usize::MAX } else { 1 })
    });
    copies.iter().fold(details.fold(finding, Finding::detail), |finding, copy| {
        finding.related(copy.headline())
    })
}
