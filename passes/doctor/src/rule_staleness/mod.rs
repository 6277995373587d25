//! aioson rules that no agent loads any more.

use std::collections::BTreeSet;

use memlint_core::text::dates::days_between;
use memlint_core::text::{count, list};
use memlint_core::{Benefit, Document, Finding, Role, Row, Rule, Store};

use crate::aioson::{Facts, OF_AIOSON, archive};
use crate::project::Feature;
use crate::telemetry::Loads;

pub static RULE_STALENESS: Rule = Rule {
    id: "rule-staleness",
    summary: "No agent loaded an aioson rule in the last closed features.",
    manual: include_str!("manual.md"),
    row: Row::new("Rule staleness").counting("stale rule", "stale rules"),
    alias: Some("living-memory:rule_staleness"),
    ..OF_AIOSON
};

pub fn check(store: &Store, facts: &Facts, floor: usize) -> Result<Vec<Finding>, String> {
    let (loads, closed) = (facts.telemetry.loads.as_ref()?, facts.closed.as_ref()?);
    if closed.is_empty() {
        return Err("context/features.md has no closed feature to look back on".to_owned());
    }
    let floor = facts.config.staleness_window_features_min.unwrap_or(floor).max(1);
    let recent = &closed[closed.len().saturating_sub(window(closed, floor))..];
    let rules = store.documents.iter().filter(|doc| doc.role == Role::Note);
    Ok(rules.filter_map(|rule| stale(rule, loads, closed, recent)).collect())
}

/// How many features to look back on: the average gap between the last five in weeks, rounded up,
/// and no fewer than `floor`.
fn window(closed: &[Feature], floor: usize) -> usize {
    let dates: Vec<_> =
        closed.iter().rev().filter_map(|feature| feature.completed).take(5).collect();
    match dates[..] {
        [last, .., first] => floor.max(
            (days_between(first, last).unsigned_abs() as usize).div_ceil(7 * (dates.len() - 1)),
        ),
        _ => floor,
    }
}

fn stale(
    rule: &Document,
    loads: &Loads,
    closed: &[Feature],
    recent: &[Feature],
) -> Option<Finding> {
    let (slug, usage) = (rule.stem(), loads.get(rule.stem()));
    let is_in_use = usage.is_some_and(|usage| {
        usage.outside_features
            || recent.iter().any(|feature| usage.features.contains(&feature.slug))
    });
    if is_in_use {
        return None;
    }
    let features = count(recent.len(), "feature");
    let message = format!("Rule '{slug}' has 0 rule_loaded events in last {features}.");
    let finding = Finding::new(&RULE_STALENESS, rule.start(), message)
        .subject(slug)
        .gain(Benefit::Space, rule.text.len());
    let loaded_for = usage.into_iter().flat_map(|usage| &usage.features);
    let open: BTreeSet<_> =
        loaded_for.filter(|slug| closed.iter().all(|feature| feature.slug != **slug)).collect();
    Some(if open.is_empty() {
        let hint =
            "Archive the rule or, if it still matters, add context:load to the agents that need it";
        finding.hint(hint).command(archive("rule", slug))
    } else {
        let detail = format!("It was loaded for {}, which is not closed.", list(open, 3));
        finding.detail(detail).hint("Keep the rule if that work goes on")
    })
}
