//! Turns what the passes returned for a store into its report: levels, order, quotes, fingerprints,
//! ignores and the baseline.

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::ignores::Ignores;
use super::passes::Outcome;
use super::plan::Plan;
use super::position::{file_of, position, shown};
use super::registration::Registration;
use super::report::{Check, FileError, Hidden, IndexGauge, Related, Reported, Status, StoreReport};
use super::settings::Settings;
use super::{review, summary};
use crate::text::{digest, list, secrets};
use crate::{Context, Finding, Level, Mode, Output, Place, Role, Rule, Snapshot, Store};

/// The most characters of a finding's quote.
const QUOTE: usize = 160;
/// The most unread files that a check names.
const NAMED: usize = 8;

/// The report on a store, but for its inventory, which is made in parallel.
pub(super) fn store(
    cx: &Context,
    settings: &Settings,
    plan: &Plan,
    outcomes: Vec<Outcome>,
) -> StoreReport {
    let (store, snapshot) = (cx.store, cx.run.snapshot);
    let scrub = |text: &str| store.secrets().scrub(text);
    let (mut checks, mut findings, mut rest) = (Vec::new(), Vec::new(), Output::default());
    for (pass, outcome) in plan.registry.passes().iter().zip(outcomes) {
        let wanted = pass.rules.iter().filter(|rule| cx.wants(rule));
        checks.extend(wanted.map(|rule| check(store, rule, outcome.as_ref())));
        let mut output = outcome.unwrap_or_default();
        output.findings.retain(|finding| {
            cx.wants(finding.rule) && (plan.invocation.verbose || !finding.is_minor)
        });
        let position = |finding: &Finding| pass.rules.iter().position(|rule| *rule == finding.rule);
        output.findings.sort_by_cached_key(|f| {
            (position(f), f.level.map(Reverse), Reverse(f.gain), f.place.clone(), f.subject.clone())
        });
        findings.extend(output.findings.drain(..).map(|finding| (pass, finding)));
        rest.append(output);
    }

    let mut ignores = Ignores::new(cx, &settings.ignores, plan.registry);
    let before = findings.len();
    findings.retain(|(_, finding)| {
        let places = std::iter::once(&finding.place).chain(&finding.related);
        let spans = places.filter_map(Place::span);
        !ignores.hide(finding.rule, file_of(snapshot, &finding.place), spans)
    });
    rest.doubts.retain(|doubt| {
        let Some(check) = checks.iter_mut().find(|check| check.rule == doubt.rule) else {
            return false;
        };
        let file = &snapshot[doubt.at.doc.store][doubt.at.doc].file;
        let stays = !ignores.hide(doubt.rule, file, std::iter::once(doubt.at).chain(doubt.other));
        check.doubts += usize::from(stays);
        stays
    });
    let ran =
        |rule: &str| checks.iter().any(|check| check.rule.id == rule && check.status == Status::Ok);
    let unused_ignores = ignores.unused(|rule| ran(rule.id));
    let mut hidden =
        Hidden { ignored: before - findings.len(), unused_ignores, ..Hidden::default() };

    let resolve = |(pass, finding)| reported(snapshot, settings, pass, finding);
    let mut findings: Vec<_> = findings.into_par_iter().with_min_len(32).map(resolve).collect();
    number_repeats(&mut findings);
    if let Some(accepted) = plan.baseline.get(&store.location.path) {
        let mut left: FxHashMap<_, _> =
            accepted.findings.iter().map(|entry| (entry.fingerprint.as_str(), entry)).collect();
        let before = findings.len();
        findings.retain(|f| {
            left.remove(f.fingerprint.as_str()).is_none_or(|entry| {
                let has_changed = entry.check.is_some() && entry.check != f.check;
                has_changed || (f.level == Level::Error && !entry.error)
            })
        });
        (hidden.accepted, hidden.fixed) =
            (before - findings.len(), left.values().filter(|entry| ran(&entry.rule)).count());
    }
    for check in
        checks.iter_mut().filter(|check| findings.iter().any(|finding| finding.rule == check.rule))
    {
        check.status = Status::Found;
    }

    let of_the_setup =
        [("--repo", &store.location.project_error), ("memlint.toml", &settings.error)];
    let errors = (store.errors.iter().map(|(file, message)| (file.as_str(), message)))
        .chain(of_the_setup.into_iter().filter_map(|(name, error)| Some((name, error.as_ref()?))))
        .map(|(file, message)| FileError { file: scrub(file), message: scrub(message) })
        .collect();
    StoreReport {
        path: shown(store, &store.location.path),
        folder: store.location.path.clone(),
        layout: store.layout(),
        repo: store.location.project.as_deref().map(|project| shown(store, project)),
        index: store.index().zip(store.window).map(|(index, window)| IndexGauge {
            lines: window.lines,
            size: window.size,
            bytes: index.bytes,
            first_dropped_line: window.first_dropped().map(|at| index.line_of(at)),
        }),
        summary: summary::rows(store, plan.registry, &checks, &findings, &rest.gauges),
        figures: summary::figures(store, plan.registry, &checks, &findings, &rest.figures),
        inventory: Vec::new(),
        pairs: match plan.invocation.mode {
            Mode::Review => review::pairs(cx, &rest.pairs),
            _ => Vec::new(),
        },
        doubts: rest.doubts,
        checks,
        findings,
        hidden,
        errors,
        unread: store.unread.iter().map(|file| scrub(file)).collect(),
    }
}

fn check(store: &Store, rule: &'static Rule, output: Option<&Output>) -> Check {
    let Some(output) = output else {
        let reason = Some(
            "its pass panicked, which is a bug; the other passes were not affected".to_owned(),
        );
        return Check { rule, status: Status::Crashed, reason, doubts: 0, remarks: Vec::new() };
    };
    let own = |texts: &[(&Rule, String)]| -> Vec<_> {
        texts
            .iter()
            .filter(|(of, _)| *of == rule)
            .map(|(_, text)| store.secrets().scrub(text))
            .collect()
    };
    let mut reasons = own(&output.skips);
    if store.index_is_unreadable() && rule.runs_in(Mode::Lint) {
        let is_unlisted = store.errors.contains_key(Store::FOLDER);
        let what = if is_unlisted { "the store's folder" } else { "MEMORY.md" };
        reasons = vec![format!("{what} could not be read")];
    }
    let status = if reasons.is_empty() { Status::Ok } else { Status::Skipped };
    // These rules vouch for every file, so they name the files that they did not see.
    if rule.protected && !store.index_is_unreadable() {
        reasons.extend(unseen(store));
    }
    let reason = Some(reasons.join("; ")).filter(|reason| !reason.is_empty());
    Check { rule, status, reason, doubts: 0, remarks: own(&output.remarks) }
}

fn unseen(store: &Store) -> impl Iterator<Item = String> {
    let (refused, unread) = (list(store.refused(), NAMED), list(&store.unread, NAMED));
    let refused = (!refused.is_empty()).then(|| format!("{refused} could not be read"));
    let unread = (!unread.is_empty()).then(|| {
        format!("unread: {unread} (a link from the index has a note checked wherever it lies)")
    });
    refused.into_iter().chain(unread).map(|reason| store.secrets().scrub(&reason))
}

fn reported(
    snapshot: &Snapshot,
    settings: &Settings,
    pass: &Registration,
    mut finding: Finding,
) -> Reported {
    let store = &snapshot[finding.place.store()];
    // A piece of a credential may look like a path or a symbol, and would not be recognised alone.
    let piece = finding
        .subject
        .clone()
        .filter(|subject| store.is_part_of_a_secret(&finding.place, subject));
    let scrub =
        |text: &str| {
            store.secrets().scrub(&piece.as_ref().map_or(text.into(), |piece| {
                std::borrow::Cow::from(text.replace(piece, "[redacted]"))
            }))
        };
    let level = settings.level(finding.rule).unwrap_or(finding.rule.level);
    let related = std::mem::take(&mut finding.related).into_iter().map(|place| {
        let other = &snapshot[place.store()];
        Related { store: shown(other, &other.location.path), at: position(snapshot, place, QUOTE) }
    });
    let mut reported = Reported {
        rule: finding.rule,
        pass: pass.name,
        level: finding.level.map_or(level, |most| most.min(level)),
        at: position(snapshot, finding.place.clone(), QUOTE),
        kind: finding.kind,
        subject: finding.subject.as_deref().map(scrub),
        count: finding.count,
        message: scrub(&finding.message),
        hint: scrub(&finding.hint),
        details: finding.details.iter().map(|line| scrub(line)).collect(),
        commands: finding.commands.iter().map(|command| scrub(command)).collect(),
        fingerprint: String::new(),
        check: finding.credential.map(|value| secrets::check_digits(store.text(value))),
        related: related.collect(),
        gain: finding.gain,
        remedy: finding.remedy,
        cause: finding.cause,
    };
    reported.fingerprint = fingerprint(store, &reported, finding.about.as_deref().map(scrub));
    reported
}

/// Made from masked text, so that it cannot be used to guess a credential.
fn fingerprint(store: &Store, finding: &Reported, about: Option<String>) -> String {
    let mut parts = vec![finding.rule.id, &finding.at.file];
    if let Some(about) = &about {
        parts.push(about);
    } else if let Some(subject) = &finding.subject {
        parts.extend([finding.kind.unwrap_or_default(), subject]);
    } else {
        let is_in_a_note =
            matches!(finding.at.place, Place::Text(span) if store[span.doc].role == Role::Note);
        parts.extend(finding.at.quote.as_deref().filter(|_| !is_in_a_note));
        let from = parts.len();
        parts.extend(finding.related.iter().map(|other| other.at.file.as_str()));
        parts[from..].sort_unstable();
    }
    digest(parts)
}

/// Keeps fingerprints unique, so that accepting one finding does not hide a later twin.
fn number_repeats(findings: &mut [Reported]) {
    let mut seen: FxHashMap<String, usize> = FxHashMap::default();
    for finding in findings {
        let earlier =
            *seen.entry(finding.fingerprint.clone()).and_modify(|count| *count += 1).or_default();
        if earlier > 0 {
            finding.fingerprint = digest([&finding.fingerprint, &earlier.to_string()]);
        }
    }
}
