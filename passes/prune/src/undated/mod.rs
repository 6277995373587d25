//! Entries whose age cannot be told.

use memlint_core::text::dates::{self, DateError};
use memlint_core::{Benefit, Finding, Layout, Level, Memory, Row, Rule, Store};

pub static UNDATED: Rule = Rule {
    id: "undated",
    level: Level::Info,
    summary: "An entry has no date, or a date or `ttl` that cannot be read.",
    manual: include_str!("manual.md"),
    layouts: &[Layout::AgentContext],
    row: Row::new("Undated").counting("without a date", "without dates"),
    ..Rule::DEFAULT
};

pub fn check(store: &Store, entry: &Memory) -> Option<Finding> {
    let Some(marker) = entry.unreadable else {
        let message = "the entry has no date, so it never comes up for review";
        return entry.date.is_none().then(|| {
            Finding::new(&UNDATED, entry.body, message)
                .hint("Add its date and a ttl, as in (2026-01-15) ttl:90d")
                .gain(Benefit::Tidiness, 0)
        });
    };
    let why = match dates::parse(store.text(marker)) {
        Err(DateError::Ambiguous) => "is ambiguous, as day and month could be either way round",
        _ => "cannot be read",
    };
    let message = format!("{} {why}, so the entry's age is not judged", store.quote(marker, 40));
    let finding = Finding::new(&UNDATED, entry.body, message)
        .hint("Write dates as (YYYY-MM-DD), and the ttl as ttl:90d or ttl:infinite");
    Some(finding.gain(Benefit::Tidiness, 1))
}
