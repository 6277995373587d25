//! `stale`: a memory presents as current something that is gone or finished.

mod citation;
mod elsewhere;
mod names;
mod online;
mod passage;
mod paths;
mod stance;
mod work;

use memlint_core::evidence::repo::{self, Repository};
use memlint_core::git::GitError;
use memlint_core::{Context, Layout, Mode, Output, Row, Rule};

use self::citation::Citation;

pub static STALE: Rule = Rule {
    id: "stale",
    summary: "A memory presents as current something that is gone or finished.",
    manual: include_str!("manual.md"),
    layouts: Layout::ALL,
    row: Row::fixed(5, "Stale"),
    modes: &[Mode::Lint, Mode::Patch],
    ..Rule::DEFAULT
};

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Options {
    /// With `--online`, the most pull requests, and the most Kubernetes resources, to ask about for a store.
    online_sample: usize,
    /// With `--online`, the seconds to wait for each answer.
    online_seconds: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { online_sample: 10, online_seconds: 10 }
    }
}

pub fn check(options: &Options, cx: &Context, out: &mut Output) {
    let repository = repo::of(cx);
    let citations = match &repository {
        Err(_) if cx.run.online.is_none() => Vec::new(),
        _ => citation::all(cx.store),
    };
    let mut unproven = work::open_pull_requests(cx.store, &citations);
    match repository {
        Ok(repository) => {
            if let Err(error) = check_repository(cx, &repository, &citations, &mut unproven, out) {
                out.skip(&STALE, error.advice());
            }
        }
        Err(reason) => out.skip(&STALE, reason),
    }
    if let Some(permission) = cx.run.online {
        online::check(cx, permission, options, &unproven, out);
    }
}

/// Names need other evidence than the rest, so the two wait for git side by side.
fn check_repository(
    cx: &Context,
    repository: &Repository,
    citations: &[Citation],
    open_pull_requests: &mut Vec<work::OpenPullRequest>,
    out: &mut Output,
) -> Result<(), GitError> {
    let mut of_names = Output::default();
    let (rest, names) = rayon::join(
        || {
            paths::check(cx.store, repository, citations, out)?;
            work::check_branches(repository, citations, out)?;
            work::check_pull_requests(repository, open_pull_requests, out)
        },
        || names::check(repository, citations, &mut of_names),
    );
    out.append(of_names);
    rest.and(names)
}
