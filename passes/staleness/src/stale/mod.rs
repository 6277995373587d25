//! `stale`: a memory presents as current something that is gone or finished.
//!
//! Git proves that a thing is gone. The model weighs whether the memory still relies on it.

mod candidate;
mod features;
mod history;
mod mention;
mod names;
mod online;
mod paths;
mod repository;
mod work;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use memlint_core::evidence::model::Model;
use memlint_core::evidence::prose::Prose;
use memlint_core::git::GitError;
use memlint_core::{Benefit, Context, Doubt, Finding, Layout, Mode, Output, Remedy, Row, Rule};

use candidate::Candidate;
use history::Versions;
use mention::Outcome;
use repository::Repository;

pub static STALE: Rule = Rule {
    id: "stale",
    summary: "A memory presents as current something that is gone or finished.",
    manual: include_str!("manual.md"),
    question: Some(
        "Git shows that this is gone. Does the memory still present it as current, rather than as history, an example or a name from another project?",
    ),
    layouts: Layout::ALL,
    row: Row::fixed(5, "Stale"),
    modes: &[Mode::Lint, Mode::Patch],
    ..Rule::DEFAULT
};

static MODEL: LazyLock<Model> = LazyLock::new(|| Model::parse(include_str!("weights.txt")));

/// How many further mentions a finding shows.
const MOST_RELATED: usize = 3;

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Options {
    /// A citation of something that is gone is `stale` if its chance of being relied on is at least this.
    #[schemars(range(min = 0.0, max = 1.0))]
    stale_threshold: f64,
    /// With `--online`, the most pull requests, and the most Kubernetes resources, to ask about for a store.
    #[schemars(range(min = 0, max = 50))]
    online_sample: usize,
    /// With `--online`, the seconds to wait for each answer.
    #[schemars(range(min = 1, max = 60))]
    online_seconds: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { stale_threshold: MODEL.threshold, online_sample: 10, online_seconds: 10 }
    }
}

pub fn check(options: &Options, cx: &Context, out: &mut Output) {
    let prose = &*cx.evidence::<Prose>();
    let repository = cx
        .store
        .location
        .project()
        .and_then(|_| Repository::of(cx).map_err(|error| error.advice()));
    let is_checked = repository.is_ok() || cx.run.online.is_some();
    let mut open = if is_checked { work::open_pull_requests(cx.store, prose) } else { Vec::new() };
    match repository {
        Ok(repository) => check_repository(options, cx, prose, &repository, &mut open, out),
        Err(reason) => out.skip(&STALE, reason),
    }
    if let Some(permission) = cx.run.online {
        let limits =
            online::Limits { sample: options.online_sample, seconds: options.online_seconds };
        let (outcomes, gaps) = online::check(cx.store, prose, permission, limits, &open);
        out.extend(outcomes.into_iter().map(|outcome| finding(outcome, 1.0)));
        gaps.into_iter().for_each(|reason| out.skip(&STALE, reason));
    }
}

fn check_repository<'a>(
    options: &Options,
    cx: &Context<'a>,
    prose: &'a Prose,
    repository: &Repository,
    open: &mut Vec<work::OpenPullRequest<'a>>,
    out: &mut Output,
) {
    let store = cx.store;
    let mut errors: Vec<GitError> = Vec::new();
    // Names and paths need other evidence, so the two wait for git side by side.
    let (paths, names) = rayon::join(
        || paths::candidates(store, prose, repository),
        || names::candidates(store, prose, repository),
    );
    let mut candidates = Vec::new();
    for found in [paths, names] {
        found.map_or_else(|error| errors.push(error), |found| candidates.extend(found));
    }
    if !candidates.is_empty() {
        match Versions::read(store, repository, &candidates) {
            Ok(versions) => weigh(options, candidates, &versions, out),
            Err(error) => errors.push(error),
        }
    }
    for merged in [
        work::merged_branches(store, prose, repository),
        work::merged_pull_requests(repository, open),
    ] {
        merged.map_or_else(
            |error| errors.push(error),
            |merged| out.extend(merged.into_iter().map(|outcome| finding(outcome, 1.0))),
        );
    }
    if let Some(error) = errors.first() {
        out.skip(&STALE, error.advice());
    }
}

fn weigh(options: &Options, mut candidates: Vec<Candidate>, versions: &Versions, out: &mut Output) {
    candidates.retain_mut(|candidate| {
        let own = candidate
            .mentions
            .iter()
            .copied()
            .filter(|mention| !versions.has_other_owner(candidate, *mention));
        candidate.mentions = own.collect();
        !candidate.mentions.is_empty()
    });
    let mut in_doc = BTreeMap::new();
    candidates
        .iter()
        .for_each(|candidate| *in_doc.entry(candidate.mentions[0].span.doc).or_insert(0) += 1);
    for candidate in candidates {
        let features = features::of(&candidate, versions, in_doc[&candidate.mentions[0].span.doc]);
        let (chance, outcome) = (MODEL.chance(&features), candidate.outcome());
        if f64::from(chance) >= options.stale_threshold {
            let finding =
                candidate.detail().into_iter().fold(finding(outcome, chance), Finding::detail);
            out.report(candidate.repair.into_iter().fold(finding, Finding::repair));
        } else {
            let first = outcome.mentions[0];
            let (at, subject, fact) =
                (first.excerpt(), Some(first.text().to_owned()), Some(outcome.fate));
            out.doubt(Doubt { rule: &STALE, at, other: None, subject, fact, chance, features });
        }
    }
}

fn finding(outcome: Outcome, chance: f32) -> Finding {
    let Outcome { mentions, kind, cause, fate, hint } = outcome;
    let (first, subject) = (mentions[0], mentions[0].subject());
    let finding = Finding::new(&STALE, first.excerpt(), format!("`{subject}` {fate}"))
        .kind(kind)
        .subject(subject)
        .cause(cause)
        .hint(hint)
        .remedy(Remedy::Correct { outdated: first.excerpt() })
        .gain(Benefit::Truth, first.weight() + (chance * 100.0) as usize);
    let elsewhere = mentions
        .iter()
        .filter(|other| other.span.doc != first.span.doc || other.line() != first.line());
    elsewhere.take(MOST_RELATED).fold(finding, |finding, other| finding.related(other.excerpt()))
}
