//! Features that were closed without a distillation.

use memlint_core::text::{count, list, shell_word};
use memlint_core::{Benefit, Finding, Row, Rule, Store};

use crate::aioson::{Facts, OF_AIOSON, database_place};
use crate::database::DATABASE;
use crate::project::Feature;
use crate::telemetry::Distillations;

pub static DISTILLATION_LAG: Rule = Rule {
    id: "distillation-lag",
    summary: "Features were closed without a distillation.",
    manual: include_str!("manual.md"),
    row: Row::new("Distillation lag"),
    alias: Some("living-memory:distillation_lag"),
    ..OF_AIOSON
};

/// It stays quiet until `least` features are closed.
pub fn check(store: &Store, facts: &Facts, least: usize) -> Result<Vec<Finding>, String> {
    let (done, closed) = (facts.telemetry.distillations.as_ref()?, facts.closed.as_ref()?);
    Ok(lag(store, done, closed, least).into_iter().collect())
}

fn lag(
    store: &Store,
    distillations: &Distillations,
    closed: &[Feature],
    least: usize,
) -> Option<Finding> {
    let missing: Vec<_> = closed
        .iter()
        .map(|feature| &feature.slug)
        .filter(|slug| !distillations.done.contains(*slug))
        .collect();
    if missing.is_empty() || closed.len() < least {
        return None;
    }
    let recorded = count(closed.len() - missing.len(), "auto_distillation event");
    let message = format!(
        "{} closed, {recorded} recorded. None for: {}.",
        count(closed.len(), "feature"),
        list(missing.iter().rev(), 20)
    );
    let finding = Finding::new(&DISTILLATION_LAG, database_place(store), message)
        .count(missing.len())
        .gain(Benefit::Recovery, missing.len());
    let failures = missing.iter().rev().filter_map(|slug| {
        Some(format!("{slug}: distillation failed in phase '{}'", distillations.failed.get(*slug)?))
    });
    let failures: Vec<_> = failures.collect();
    let hint = match failures.is_empty() {
        true => {
            "No failure is recorded, so these were closed with --no-distill \
             or before the hook existed; distil them by hand"
        }
        false => "Mend the phase that failed, then distil these features by hand",
    };
    let query = "SELECT feature_slug, payload_json FROM evolution_log \
                 WHERE event_type='distillation_failed' ORDER BY start_at DESC LIMIT 5;";
    let command = format!(
        "sqlite3 {} {}",
        shell_word(&store.location.path.join(DATABASE).to_string_lossy()),
        shell_word(query)
    );
    Some(failures.into_iter().fold(finding, Finding::detail).hint(hint).command(command))
}
