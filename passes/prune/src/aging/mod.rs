//! Memories that are near the end of their time to live.

use memlint_core::{Benefit, Finding, Memory, Row, Rule};

use crate::age::Age;

pub static AGING: Rule = Rule {
    id: "aging",
    summary: "A memory is near the end of its time to live.",
    manual: include_str!("manual.md"),
    row: Row::new("Aging").counting("stale", "stale"),
    ..Rule::DEFAULT
};

/// A memory is aging after `share` of its `ttl` or, if it has none, from `days` on.
pub fn check(memory: &Memory, age: &Age, share: f64, days: u32) -> Option<Finding> {
    let is_aging = match age.has_ttl {
        true => age.days as f64 > share * f64::from(age.life),
        false => age.days >= i64::from(days),
    };
    is_aging.then(|| {
        Finding::new(&AGING, memory.headline(), age.message("nearing"))
            .hint("Check that it still holds, and renew its date")
            .gain(Benefit::Tidiness, age.days as usize)
    })
}
