//! Spot checks through the user's own `gh` and `kubectl`, under `--online`. Only a definite answer
//! makes a finding. Any failure skips the rest of that program's sample.

mod answer;
mod github;
mod kubernetes;

use std::cmp::Reverse;
use std::time::Duration;

use memlint_core::evidence::prose::Prose;
use memlint_core::process::RunError;
use memlint_core::{Online, Store};

use super::mention::{Mention, Outcome};
use super::work::OpenPullRequest;

/// How many things each program is asked about, and how long it has for each.
pub struct Limits {
    pub sample: usize,
    pub seconds: u64,
}

/// What the programs report as ended, and why some things could not be checked.
pub fn check<'a>(
    store: &'a Store,
    prose: &'a Prose,
    permission: &Online,
    Limits { sample, seconds }: Limits,
    open: &[OpenPullRequest<'a>],
) -> (Vec<Outcome<'a>>, Vec<String>) {
    let (limit, mut outcomes, mut gaps) = (Duration::from_secs(seconds), Vec::new(), Vec::new());
    if let Ok(project) = store.location.project() {
        let claims = open.iter().map(|one| (one.number, one.mentions[0], one)).collect();
        let ask = |&number: &u32| github::fate(project, number, limit);
        let checked = spot_check(claims, sample, ask, |one, fate| outcomes.push(one.outcome(fate)));
        gaps.extend(
            checked
                .err()
                .map(|error| not_checked("pull requests", "gh", &error, "`gh auth status`")),
        );
    }
    let context = permission.kube_context.as_deref();
    let resources = kubernetes::cited(store, prose, context);
    if let Some(context) = context {
        let claims = resources.iter().map(|(resource, all)| (resource, all[0], all)).collect();
        let ask = |resource: &&kubernetes::Resource| resource.fate(context, limit);
        let checked = spot_check(claims, sample, ask, |all, fate| {
            outcomes.push(kubernetes::outcome(all, fate))
        });
        let access = "your access to that context";
        gaps.extend(
            checked
                .err()
                .map(|error| not_checked("Kubernetes resources", "kubectl", &error, access)),
        );
    } else if !resources.is_empty() {
        gaps.push(
            "Kubernetes resources were not checked; name their cluster with --kube-context NAME"
                .to_owned(),
        );
    }
    (outcomes, gaps)
}

/// Asks once about each of the things that the weightiest memories cite.
fn spot_check<Key: PartialEq, Item>(
    mut claims: Vec<(Key, Mention, Item)>,
    sample: usize,
    ask: impl Fn(&Key) -> Result<Option<String>, RunError>,
    mut report: impl FnMut(&Item, &str),
) -> Result<(), RunError> {
    claims.sort_by_key(|(_, first, _)| Reverse(first.weight()));
    let mut asked = Vec::new();
    for (key, ..) in &claims {
        if asked.len() < sample && !asked.contains(&key) {
            asked.push(key);
            if let Some(fate) = ask(key)? {
                claims
                    .iter()
                    .filter(|claim| claim.0 == *key)
                    .for_each(|claim| report(&claim.2, &fate));
            }
        }
    }
    Ok(())
}

fn not_checked(things: &str, program: &str, error: &RunError, access: &str) -> String {
    let cause = match error {
        RunError::NotInstalled => {
            format!("{program} is not installed; install it and put it on PATH")
        }
        RunError::TimedOut(limit) => {
            format!("{program} did not answer within {limit:?}; check the network")
        }
        RunError::Failed { stderr, .. } => {
            let said = stderr.lines().find(|line| !line.trim().is_empty()).unwrap_or("nothing");
            format!("{program} failed, saying \"{}\"; check {access}", said.trim())
        }
    };
    format!("{things} were not checked: {cause}")
}
