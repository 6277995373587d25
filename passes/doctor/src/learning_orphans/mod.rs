//! Learnings that were promoted to a rule which nobody loads.

use memlint_core::{Benefit, Finding, Row, Rule, Store};

use crate::aioson::{Facts, OF_AIOSON, archive, database_place};
use crate::telemetry::{self, Learning, Loads};

pub static LEARNING_ORPHANS: Rule = Rule {
    id: "learning-orphans",
    summary: "A learning was promoted to a rule that is missing, or was never loaded afterwards.",
    manual: include_str!("manual.md"),
    row: Row::new("Learning orphans").counting("orphan", "orphans"),
    alias: Some("living-memory:learning_orphans"),
    ..OF_AIOSON
};

pub fn check(store: &Store, facts: &Facts) -> Result<Vec<Finding>, String> {
    let (loads, learnings) = (facts.telemetry.loads.as_ref()?, facts.telemetry.learnings.as_ref()?);
    Ok(learnings.iter().filter_map(|learning| orphan(store, loads, learning)).collect())
}

fn orphan(store: &Store, loads: &Loads, learning: &Learning) -> Option<Finding> {
    if loads
        .get(telemetry::slug_of(&learning.rule))
        .is_some_and(|usage| usage.last > learning.promoted || learning.promoted.is_none())
    {
        return None;
    }
    let file = learning.rule.replace('\\', "/");
    let rule = store.find_file(&format!("rules/{}.md", telemetry::slug_of(&file)));
    let exists = rule.is_some()
        || store.location.path.parent().is_some_and(|project| project.join(&file).is_file());
    let when = learning
        .promoted
        .map(|time| format!(" (promoted {})", time.strftime("%F")))
        .unwrap_or_default();
    let (kind, fault, hint) = match exists {
        true => (
            "never-loaded",
            "exists, but had no rule_loaded events after promotion date",
            "Add context:load where the rule applies, or archive the learning",
        ),
        false => ("missing", "does not exist", "Write the rule, or archive the learning"),
    };
    let place = rule.map_or_else(|| database_place(store), |rule| store[rule].start().into());
    let finding = Finding::new(
        &LEARNING_ORPHANS,
        place,
        format!("Learning '{}'{when} — target rule {file} {fault}.", learning.id),
    );
    Some(
        finding
            .kind(kind)
            .subject(&learning.id)
            .hint(hint)
            .command(archive("learning", &learning.id))
            .gain(Benefit::Reach, 0),
    )
}
