//! `discoverable`: the project already states what a memory says.

mod fact;
mod instructions;
mod manifests;
mod project;
mod source;

use std::time::Duration;

use memlint_core::evidence::prose::Prose;
use memlint_core::{Benefit, Context, Finding, Level, Output, Row, Rule, Store};

use fact::{Citation, Fact};
use project::Project;

pub static DISCOVERABLE: Rule = Rule {
    id: "discoverable",
    level: Level::Info,
    summary: "The code, a manifest or an always-loaded instruction file already says it.",
    manual: include_str!("manual.md"),
    question: Some(
        "Does an instruction file that loads beside this memory already say all of it, in any words?",
    ),
    row: Row::new("Discoverable")
        .counting("discoverable from the code", "discoverable from the code"),
    ..Rule::DEFAULT
};

/// How much of a project's text a finding shows.
const QUOTED: usize = 160;

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Options {
    /// The share of a fact's words that one passage of an instruction file must have.
    #[schemars(range(min = 0.0, max = 1.0))]
    min_instruction_overlap: f64,
    /// The search of the source stops after this many milliseconds, and is reported as skipped.
    #[schemars(range(min = 0, max = 600_000))]
    search_milliseconds: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { min_instruction_overlap: 0.85, search_milliseconds: 2000 }
    }
}

pub fn check(options: &Options, cx: &Context, out: &mut Output) {
    let store = cx.store;
    let project = match Project::of(cx) {
        Ok(project) => project,
        Err(reason) => return out.skip(&DISCOVERABLE, reason),
    };
    let prose = cx.evidence::<Prose>();
    let facts: Vec<_> =
        store.memories.iter().filter_map(|memory| Fact::of(store, &prose, memory)).collect();
    if facts.is_empty() {
        return;
    }
    let mut problems = Vec::new();
    let instructions = project.read_all(&instructions::files(&project), &mut problems);
    let manifests = project.read_all(manifests::FILES, &mut problems);
    let passages = instructions::Passages::new(&instructions);
    let mut unproven = Vec::new();
    for fact in &facts {
        let in_manifest = || (!fact.is_summary).then(|| manifests::cite(&manifests, fact))?;
        match in_manifest().or_else(|| passages.cite(store, fact, options.min_instruction_overlap))
        {
            Some(citation) => out.report(finding(store, fact, &citation)),
            None if !fact.is_summary => unproven.push(fact),
            None => {}
        }
    }
    match source::cite(&project, &unproven, Duration::from_millis(options.search_milliseconds)) {
        Ok(cited) => {
            out.extend(cited.iter().map(|(fact, citation)| finding(store, fact, citation)))
        }
        Err(problem) => problems.push(problem),
    }
    if !problems.is_empty() {
        out.skip(&DISCOVERABLE, store.quote_outside(&problems.join("; "), 2 * QUOTED));
    }
}

fn finding(store: &Store, fact: &Fact, citation: &Citation) -> Finding {
    let place = format!("{}:{}", store.quote_outside(&citation.file, QUOTED), citation.line);
    let (message, hint) = match fact.is_summary {
        true => (
            format!("{place} already states this note's main point"),
            format!("Keep only what the note adds to {place}, or delete it"),
        ),
        false => (format!("{place} already says this"), format!("Delete it, and rely on {place}")),
    };
    let finding = Finding::new(&DISCOVERABLE, fact.span, message).hint(hint);
    finding
        .detail(format!("{place}: {}", store.quote_outside(&citation.text, QUOTED)))
        .gain(Benefit::Space, fact.span.range().len() / 8)
}
