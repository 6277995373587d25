//! Memories that are past their time to live.

use memlint_core::{Benefit, Finding, Memory, Remedy, Row, Rule};

use crate::age::Age;

pub static EXPIRED: Rule = Rule {
    id: "expired",
    summary: "A memory is past its time to live.",
    manual: include_str!("manual.md"),
    // The summary of an Agent-Context review has these words for any number.
    row: Row::new("Expired").counting("archive candidates", "archive candidates"),
    ..Rule::DEFAULT
};

pub fn check(memory: &Memory, age: &Age) -> Option<Finding> {
    let overdue = age.days - i64::from(age.life);
    (overdue > 0).then(|| {
        Finding::new(&EXPIRED, memory.headline(), age.message("past"))
            .hint("Archive it or, if it still holds, replace its date with today's")
            .remedy(Remedy::Archive(memory.id))
            .gain(Benefit::Truth, overdue as usize)
    })
}
