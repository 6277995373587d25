//! Memories that overlap materially.

mod canonical;
mod ties;
mod variants;

use memlint_core::evidence::progress::Progress;
use memlint_core::evidence::similarity::{Cluster, Similarity, describe};
use memlint_core::text::list;
use memlint_core::{
    Benefit, Context, Finding, Level, MemoryId, Mode, Need, OnWrite, Output, Row, Rule, Store, Unit,
};
use rayon::prelude::*;

use crate::review;
pub use ties::{Judge, are_notes};
pub use variants::{differ_in_negation, have_other_values};

pub static MERGE: Rule = Rule {
    id: "merge",
    level: Level::Warning,
    summary: "Memories overlap materially.",
    manual: include_str!("merge.md"),
    row: Row::fixed(6, "Merge").counting("potential duplicate", "potential duplicates"),
    modes: &[Mode::Lint, Mode::Review],
    on_write: Some(OnWrite::TellUser),
    needs: &[Need::of::<Similarity>(), Need::of::<Progress>()],
    ..Rule::DEFAULT
};

/// How many of a cluster's copies are named in the message, and compared with the canonical one.
const DESCRIBED: usize = 3;

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Options {
    /// How far, from 0 to 1, the similarity of two notes must stand above that of the notes around them.
    merge_margin: f64,
    /// The similarity, from 0 to 1, that an entry or a block of an index needs with another memory.
    merge_entry_similarity: f64,
    /// The most pairs that `memlint review` lists for each memory.
    review_pairs: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { merge_margin: 0.25, merge_entry_similarity: 0.6, review_pairs: 2 }
    }
}

pub fn check(
    options: &Options,
    cx: &Context,
    conflicting: &[(MemoryId, MemoryId)],
    out: &mut Output,
) {
    let (similarity, progress) = (&*cx.evidence::<Similarity>(), &*cx.evidence::<Progress>());
    let judge = Judge { options, store: cx.store, similarity, progress, conflicting };
    let clusters = judge.clusters();
    review::offer(&judge, &clusters, options.review_pairs, out);
    out.extend(
        clusters
            .par_iter()
            .filter_map(|cluster| finding(cx.store, progress, cluster))
            .collect::<Vec<_>>(),
    );
}

fn finding(store: &Store, progress: &Progress, cluster: &Cluster<MemoryId>) -> Option<Finding> {
    let members = canonical::ranked(store, progress, &cluster.members);
    let ((kept, standing), copies) = members.split_first()?;
    let reason = standing.reason(&copies.first()?.1);
    let copies: Vec<_> = copies.iter().map(|(copy, _)| *copy).collect();
    let name = store.label(kept);
    let others = list(copies.iter().map(|copy| store.label(copy)), DESCRIBED);
    let hint = match kept.unit {
        Unit::LayerBlock => format!("Remove {others}, after moving anything new into {name}"),
        _ => format!("Merge {others} into {name}"),
    };
    let mut finding =
        Finding::new(&MERGE, kept.headline(), format!("overlaps with {others}; this one {reason}"))
            .hint(hint)
            .count(members.len())
            .gain(Benefit::Space, (cluster.strength * 1000.0) as usize);
    for copy in copies.iter().take(DESCRIBED) {
        let lines = describe((store, kept, &name), (store, copy, &store.label(copy)));
        let shown = if copies.len() == 1 { lines.len() } else { 1 };
        finding = lines.into_iter().take(shown).fold(finding, Finding::detail);
    }
    Some(copies.iter().fold(finding, |finding, copy| finding.related(copy.headline())))
}
