//! `archive`: a memory's work is over.
//!
//! A stated status or successor proves it. The model weighs every other sign of finished work.

mod features;
mod status;

use std::sync::LazyLock;

use memlint_core::evidence::hooks::Hooks;
use memlint_core::evidence::model::Model;
use memlint_core::evidence::prose::{Analyzed, Prose};
use memlint_core::evidence::succession::successions;
use memlint_core::{
    Benefit, Context, Doubt, Finding, Level, Memory, MemoryId, Output, Remedy, Row, Rule, Span,
    Store, Unit,
};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub static ARCHIVE: Rule = Rule {
    id: "archive",
    level: Level::Info,
    summary: "A memory's work is done or superseded, and it holds no open work and no lasting rule.",
    manual: include_str!("manual.md"),
    question: Some(
        "Is this memory only a record of work that is over or superseded, with no open work and no lesson that still holds?",
    ),
    row: Row::new("Archive"),
    ..Rule::DEFAULT
};

static MODEL: LazyLock<Model> = LazyLock::new(|| Model::parse(include_str!("weights.txt")));

/// The chance of an entry or a line of the index that calls its work done. No weights are fitted for those.
const LINE_CHANCE: f32 = 0.3;

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Options {
    /// A note is reported as `archive` if its chance of being a record of finished work is at least this. At 1, only a proof is.
    #[schemars(range(min = 0.0, max = 1.0))]
    archive_threshold: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self { archive_threshold: MODEL.threshold }
    }
}

pub fn check(options: &Options, cx: &Context, out: &mut Output) {
    let (store, prose, hooks) = (cx.store, &*cx.evidence::<Prose>(), &*cx.evidence::<Hooks>());
    let superseded = superseded(store);
    let judge = |memory: &Memory| {
        let text = prose.of(store, memory);
        if memory.unit != Unit::Note {
            return finished_line(text).map(Err);
        }
        if let Some(stated) = status::stated_end(text) {
            return Some(Ok(finding(
                store,
                memory,
                stated,
                "its status says that the work is over",
                1.0,
            )));
        }
        let signs = status::Signs::of(text, prose, hooks.of(memory.id))?;
        let features = features::of(text, &signs, cx.today());
        let chance = MODEL.chance(&features);
        Some(if f64::from(chance) >= options.archive_threshold {
            Ok(finding(
                store,
                memory,
                signs.done.unwrap_or(memory.headline()),
                signs.message(text),
                chance,
            ))
        } else {
            Err(Doubt {
                rule: &ARCHIVE,
                at: memory.headline(),
                other: None,
                subject: None,
                fact: None,
                chance,
                features,
            })
        })
    };
    let others = store.memories.par_iter().filter(|memory| !superseded.contains_key(&memory.id));
    for outcome in others.filter_map(judge).collect::<Vec<_>>() {
        match outcome {
            Ok(finding) => out.report(finding),
            Err(doubt) => out.doubt(doubt),
        }
    }
    out.extend(superseded.into_values());
}

/// The findings for notes that a key says are replaced. Two that replace each other both stay.
fn superseded(store: &Store) -> FxHashMap<MemoryId, Finding> {
    let all: Vec<_> = successions(store).collect();
    let links: FxHashSet<_> = all.iter().map(|one| (one.older.id, one.newer.id)).collect();
    let one_way = all.iter().filter(|one| !links.contains(&(one.newer.id, one.older.id)));
    let findings = one_way.map(|succession| {
        let (older, newer) = (store.label(succession.older), store.label(succession.newer));
        let finding = finding(
            store,
            succession.older,
            succession.key,
            &format!("it is superseded by {newer}"),
            1.0,
        );
        (
            succession.older.id,
            finding.hint(format!("Move what still holds in {older} to {newer}, then archive it")),
        )
    });
    findings.collect()
}

fn finished_line(line: Analyzed) -> Option<Doubt> {
    (line.memory.points_to.is_none() && status::is_marked_done(line)).then(|| Doubt {
        rule: &ARCHIVE,
        at: line.memory.body,
        other: None,
        subject: None,
        fact: None,
        chance: LINE_CHANCE,
        features: Vec::new(),
    })
}

fn finding(store: &Store, note: &Memory, evidence: Span, message: &str, chance: f32) -> Finding {
    let finding = match evidence.doc == note.doc() {
        true => Finding::new(&ARCHIVE, evidence, message),
        false => Finding::new(&ARCHIVE, note.headline(), message).related(evidence),
    };
    let line = if store[note.doc()].indexed { " and drop its index line" } else { "" };
    finding
        .about("note")
        .hint(format!(
            "Move {} to .archive/{line}, unless it holds a lesson that you need",
            store.label(note)
        ))
        .remedy(Remedy::Archive(note.id))
        .gain(Benefit::Space, (chance * 100.0) as usize)
}
