//! `memlint baseline`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use memlint_core::run::report::{Reported, Status, StoreReport};
use memlint_core::run::{Accepted, Baseline, StoreBaseline};
use memlint_core::text::{count, list};
use memlint_core::{Layout, Level, Role, Sketch, Sketches, Store};

use crate::args::Stores;
use crate::output::tell;
use crate::render::tell_gaps;
use crate::session::Session;
use crate::verdict::Verdict;

/// The rule whose findings are accepted by recording today's notes, and not as entries.
const VANISHED: &str = "vanished";

pub fn run(session: &Session, stores: &Stores, accept_errors: bool) -> Result<Verdict, String> {
    let mut job = session.job(session.locate(stores)?)?;
    let files = session.baseline_files();
    let is_new = session.shared.baseline.as_ref().is_some_and(|file| !file.exists());
    let earlier = if is_new { Baseline::new() } else { files.load(&job.located.stores)? };
    let only_notes = |(store, own): (&PathBuf, &StoreBaseline)| {
        (store.clone(), StoreBaseline { notes: own.notes.clone(), ..StoreBaseline::default() })
    };
    job.baseline = earlier.iter().map(only_notes).collect();
    let linted = session.lint_once(&job);
    let (snapshot, report) = &*linted;

    let (mut baseline, mut accepted, mut refused) = (Baseline::new(), 0, 0);
    let mut forgotten = Vec::new();
    for store in &report.stores {
        let earlier = earlier.get(&store.folder).cloned().unwrap_or_default();
        let (today, errors): (Vec<_>, Vec<_>) =
            store.findings.iter().map(entry).partition(|entry| {
                !entry.error || accept_errors || was_accepted(&earlier.findings, entry)
            });
        (accepted, refused) = (accepted + today.len(), refused + errors.len());
        let (gone, today): (Vec<_>, Vec<_>) =
            today.into_iter().partition(|entry| entry.rule == VANISHED);
        forgotten.extend(gone.into_iter().map(|entry| entry.file));

        let mut notes = earlier.notes.unwrap_or_default();
        notes.retain(|file, _| {
            let is_refused = errors.iter().any(|e| e.rule == VANISHED && e.file == *file);
            is_refused || !was_checked(store, VANISHED, file)
        });
        let own = snapshot.stores.iter().filter(|own| own.location.path == store.folder);
        notes.extend(own.filter(|own| Layout::MEMORY.contains(&own.layout())).flat_map(sketches));
        let unchecked = (earlier.findings.into_iter())
            .filter(|entry| !was_checked(store, &entry.rule, &entry.file));
        let findings = unchecked.chain(today).collect();
        baseline.insert(store.folder.clone(), StoreBaseline { findings, notes: Some(notes) });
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
    if !forgotten.is_empty() {
        tell(&format!("accepted as gone: {}", list(&forgotten, usize::MAX)));
    }
    if refused > 0 {
        tell(&format!(
            "{} not accepted; fix what is wrong, or add --accept-errors",
            count(refused, "error")
        ));
    }
    Ok(tell_gaps(report))
}

fn sketches(store: &Store) -> Sketches {
    let notes = store.documents.iter().filter(|doc| matches!(doc.role, Role::Note | Role::Entries));
    notes.map(|doc| (store.secrets().scrub(&doc.file), Sketch::of(store, doc))).collect()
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

/// An earlier entry or note stays if this run could not have seen a finding about it.
fn was_checked(store: &StoreReport, rule: &str, file: &str) -> bool {
    let ran = (store.checks.iter())
        .any(|check| check.rule.id == rule && matches!(check.status, Status::Ok | Status::Found));
    ran && store.errors.iter().all(|error| !file.starts_with(&error.file))
}
