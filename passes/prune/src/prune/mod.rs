//! Memories of low confidence whose review is overdue.

use memlint_core::text::count;
use memlint_core::text::dates::days_between;
use memlint_core::{Benefit, Context, Finding, Memory, Row, Rule};

pub static PRUNE: Rule = Rule {
    id: "prune",
    summary: "A memory of low confidence is past its review date.",
    manual: include_str!("manual.md"),
    row: Row::fixed(2, "Prune"),
    ..Rule::DEFAULT
};

/// For a memory whose `confidence` is low.
pub fn check(cx: &Context, memory: &Memory, confidence: f64) -> Option<Finding> {
    let review = memory.review?;
    let overdue =
        usize::try_from(days_between(review, cx.today())).ok().filter(|days| *days > 0)?;
    let days = count(overdue, "day");
    let message = format!("confidence {confidence}, and its review on {review} is {days} overdue");
    let finding = Finding::new(&PRUNE, memory.headline(), message)
        .hint("Confirm it and raise its confidence, or delete it");
    Some(finding.gain(Benefit::Truth, overdue))
}
