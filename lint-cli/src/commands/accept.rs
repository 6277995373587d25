//! `memlint baseline`.

use std::collections::BTreeSet;

use memlint_core::Level;
use memlint_core::run::report::{Reported, Status, StoreReport};
use memlint_core::run::{Accepted, Baseline};
use memlint_core::text::count;

use crate::args::Stores;
use crate::output::tell;
use crate::render::tell_gaps;
use crate::session::Session;
use crate::verdict::Verdict;

pub fn run(session: &Session, stores: &Stores, accept_errors: bool) -> Result<Verdict, String> {
    let job = session.job(session.locate(stores)?)?;
    let files = session.baseline_files();
    let is_new = session.shared.baseline.as_ref().is_some_and(|file| !file.exists());
    let earlier = if is_new { Baseline::new() } else { files.load(&job.located.stores)? };
    let linted = session.lint_once(&job);
    let report = &linted.1;

    let (mut baseline, mut accepted, mut refused) = (Baseline::new(), 0, 0);
    for store in &report.stores {
        let earlier = earlier.get(&store.folder).cloned().unwrap_or_default();
        let (today, errors): (Vec<_>, Vec<_>) = store
            .findings
            .iter()
            .map(entry)
            .partition(|entry| !entry.error || accept_errors || was_accepted(&earlier, entry));
        (accepted, refused) = (accepted + today.len(), refused + errors.len());
        let unchecked = earlier.into_iter().filter(|entry| !was_checked(store, entry));
        baseline.insert(store.folder.clone(), unchecked.chain(today).collect());
    }
    let place = match files.save(&baseline)?.as_slice() {
        [first, _, ..] => first.parent().unwrap_or(first).display().to_string(),
        files => files.iter().map(|file| file.display().to_string()).collect(),
    };
    tell(&format!(
        "accepted {} in {}",
        count(accepted, "finding"),
        memlint_core::Secrets::default().scrub(&place)
    ));
    if refused > 0 {
        tell(&format!(
            "{} not accepted; fix what is wrong, or add --accept-errors",
            count(refused, "error")
        ));
    }
    Ok(tell_gaps(report))
}

fn entry(finding: &Reported) -> Accepted {
    let (file, fingerprint) = (finding.at.file.clone(), finding.fingerprint.clone());
    Accepted {
        file,
        rule: finding.rule.id.to_owned(),
        fingerprint,
        error: finding.level == Level::Error,
        check: finding.check.clone(),
    }
}

/// An earlier entry without check digits gets those of today's value.
fn was_accepted(earlier: &BTreeSet<Accepted>, entry: &Accepted) -> bool {
    earlier.contains(entry) || earlier.contains(&Accepted { check: None, ..entry.clone() })
}

/// An earlier entry stays if this run could not have seen its finding.
fn was_checked(store: &StoreReport, entry: &Accepted) -> bool {
    let ran = store.checks.iter().any(|check| {
        check.rule.id == entry.rule && matches!(check.status, Status::Ok | Status::Found)
    });
    ran && store.errors.iter().all(|error| error.file != entry.file)
}
