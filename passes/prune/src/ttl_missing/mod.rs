//! Memories of low confidence that will never come up for review.

use memlint_core::{Benefit, Finding, Level, Memory, Row, Rule, Store, Unit};

pub static TTL_MISSING: Rule = Rule {
    id: "ttl-missing",
    level: Level::Info,
    summary: "A memory of low confidence has no review date.",
    manual: include_str!("manual.md"),
    row: Row::new("TTL missing"),
    ..Rule::DEFAULT
};

/// For a memory whose `confidence` is low.
pub fn check(store: &Store, memory: &Memory, confidence: f64) -> Option<Finding> {
    let (has_a_date, hint) = match memory.unit {
        // An entry has no `review` key: it is reviewed when its `ttl` runs out.
        Unit::Entry => (memory.date.is_some(), "Add its date and a `ttl`"),
        _ => (store[memory.doc()].field("review").is_some(), "Add `review: YYYY-MM-DD`"),
    };
    (!has_a_date).then(|| {
        let message = format!("confidence {confidence}, and no date on which to check it");
        Finding::new(&TTL_MISSING, memory.headline(), message).hint(hint).gain(Benefit::Tidiness, 0)
    })
}
