//! `conflict`: memories contradict each other.
//!
//! Twin statements prove it. The model weighs each index line against its own note.

mod history;
mod hooks;
mod statements;

use std::cmp::Ordering;
use std::sync::LazyLock;

use memlint_core::evidence::hooks::Hooks;
use memlint_core::evidence::model::Model;
use memlint_core::evidence::prose::Prose;
use memlint_core::evidence::similarity::Similarity;
use memlint_core::text::statement::Contradiction;
use memlint_core::{
    Benefit, Context, Doubt, Finding, Memory, Mode, Need, Output, Pair, Remedy, Row, Rule, Span,
    Store, Unit,
};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use statements::Clash;

pub static CONFLICT: Rule = Rule {
    id: "conflict",
    summary: "Memories, or a note and its index line, contradict each other.",
    manual: include_str!("manual.md"),
    question: Some(
        "Do two passages contradict each other, in a status, a value or a rule, so that an agent that follows one goes against the other?",
    ),
    row: Row::new("Conflict").counting("conflict", "conflicts"),
    modes: &[Mode::Lint, Mode::Review],
    needs: &[Need::of::<Similarity>()],
    ..Rule::DEFAULT
};

static MODEL: LazyLock<Model> = LazyLock::new(|| Model::parse(include_str!("weights.txt")));

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Options {
    /// An index line is in `conflict` with its note if its chance of being out of date is at least this.
    #[schemars(range(min = 0.0, max = 1.0))]
    conflict_threshold: f64,
    /// Statements that give more values than this for one thing are a series, and no conflict.
    #[schemars(range(min = 1, max = 16))]
    max_rival_values: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { conflict_threshold: MODEL.threshold, max_rival_values: 2 }
    }
}

pub fn check(options: &Options, cx: &Context, out: &mut Output) {
    let (store, prose, most_values) =
        (cx.store, &*cx.evidence::<Prose>(), options.max_rival_values);
    index_lines(options, cx, prose, out);
    let in_versions =
        statements::in_versions(store, prose, &cx.evidence::<Similarity>(), most_values);
    let mut seen = FxHashSet::default();
    for clash in statements::in_headlines(store, prose, most_values).into_iter().chain(in_versions)
    {
        if let [Some(one), Some(other)] = clash.sides.map(|side| store.memory_at(side))
            && seen.insert([one.id, other.id])
        {
            report(store, twins(store, &clash, one, other), clash.sides, out);
        }
    }
}

fn index_lines(options: &Options, cx: &Context, prose: &Prose, out: &mut Output) {
    let (store, hooks) = (cx.store, cx.evidence::<Hooks>());
    let earlier = history::earlier_descriptions(cx).unwrap_or_else(|error| {
        out.skip(
            &CONFLICT,
            format!("index lines were not compared with the store's history: {}", error.advice()),
        );
        Default::default()
    });
    let candidates = store.memories.par_iter().filter_map(|note| {
        let (hook, earlier) =
            (hooks.of(note.id)?, earlier.get(&note.doc()).map_or(&[][..], Vec::as_slice));
        Some((note, hooks::candidate(prose.of(store, note), hook, prose, earlier)?))
    });
    for (note, hooks::Candidate { sides, features, earlier }) in candidates.collect::<Vec<_>>() {
        let chance = MODEL.chance(&features);
        let fact = earlier.map(|then| {
            format!(
                "the line was written for an earlier description: {}",
                store.quote_outside(&then, 160)
            )
        });
        if f64::from(chance) < options.conflict_threshold {
            out.doubt(Doubt {
                rule: &CONFLICT,
                at: sides[0],
                other: Some(sides[1]),
                subject: None,
                fact,
                chance,
                features,
            });
            continue;
        }
        let (file, line) = (
            store.label(note),
            store.memory_at(sides[1]).map(|line| store.label(line)).unwrap_or_default(),
        );
        let finding = Finding::new(
            &CONFLICT,
            sides[0],
            format!("{file} has moved on from what its index line, {line}, still says"),
        )
        .kind("decided")
        .related(sides[1])
        .hint(format!("Bring {line} up to date with {file}"))
        .remedy(Remedy::Correct { outdated: sides[1] })
        .gain(Benefit::Truth, (chance * 100.0) as usize);
        report(store, fact.into_iter().fold(finding, Finding::detail), sides, out);
    }
}

/// The side with the higher confidence wins. A later date alone decides nothing.
fn twins(store: &Store, clash: &Clash, one: &Memory, other: &Memory) -> Finding {
    let order = one
        .confidence
        .zip(other.confidence)
        .and_then(|(a, b)| a.partial_cmp(&b))
        .unwrap_or(Ordering::Equal);
    let mut sides = [(clash.sides[0], store.label(one)), (clash.sides[1], store.label(other))];
    if order == Ordering::Less {
        sides.reverse();
    }
    let [(first, winner), (second, rival)] = sides;
    let message = match clash.cause {
        Contradiction::Negation => format!("this and {rival} say opposite things"),
        Contradiction::Value => format!("this and {rival} give different values for one thing"),
    };
    let finding = Finding::new(&CONFLICT, first, message).related(second).gain(Benefit::Truth, 100);
    if order == Ordering::Equal {
        return finding
            .kind("tie")
            .hint(format!("Decide whether {winner} or {rival} is right, and correct the other"));
    }
    let hint = format!("Correct the quoted passage of {rival}: {winner} has the higher confidence");
    finding.kind("decided").hint(hint).remedy(Remedy::Correct { outdated: second })
}

/// Reports a finding that is identified by its two memories, and offers them for review.
fn report(store: &Store, finding: Finding, sides: [Span; 2], out: &mut Output) {
    let mut names = sides.map(|side| match store.memory_at(side) {
        Some(line) if line.unit != Unit::Note => store.quote(line.body, 200),
        _ => store[side.doc].file.clone(),
    });
    names.sort();
    out.report(finding.about(names.join("\n")));
    out.pair(Pair { one: sides[0], other: sides[1], score: 1.0, reason: "likely a contradiction" });
}
