//! The time to live of entries, and of notes that declare one.

use memlint_core::text::dates::{self, DateError, days_between};
use memlint_core::{Benefit, Context, Finding, Memory, Output, Ttl, Unit};

use crate::{AGING, EXPIRED, Prune, UNDATED};

pub fn check(options: &Prune, cx: &Context, out: &mut Output) {
    let mut fresh = 0;
    for memory in
        cx.store.memories.iter().filter(|memory| memory.unit == Unit::Entry || memory.ttl.is_some())
    {
        match judge(options, cx, memory) {
            Some(finding) => out.report(finding),
            None => fresh += 1,
        }
    }
    out.figure(&AGING, "fresh", fresh);
}

fn judge(options: &Prune, cx: &Context, memory: &Memory) -> Option<Finding> {
    if let Some(marker) = memory.unreadable {
        let is_ambiguous = dates::parse(cx.store.text(marker)) == Err(DateError::Ambiguous);
        let why = if is_ambiguous {
            "is ambiguous, as day and month could be either way round"
        } else {
            "cannot be read"
        };
        let finding = Finding::new(
            &UNDATED,
            memory.body,
            format!("{} {why}, so the entry's age is not judged", cx.store.quote(marker, 40)),
        );
        return Some(
            finding
                .hint("Write dates as (YYYY-MM-DD), and the ttl as ttl:90d or ttl:infinite")
                .gain(Benefit::Tidiness, 1),
        );
    }
    let Some(date) = memory.date else {
        let finding = Finding::new(
            &UNDATED,
            memory.body,
            "the entry has no date, so it never comes up for review",
        );
        return Some(
            finding
                .hint("Add its date and a ttl, as in (2026-01-15) ttl:90d")
                .gain(Benefit::Tidiness, 0),
        );
    };
    let age = days_between(date, cx.today());
    let (life, is_aging, whose) = match memory.ttl {
        Some(Ttl::Infinite) => return None,
        Some(Ttl::Days(days)) => {
            (days, age as f64 > options.aging_share * f64::from(days), "its ttl")
        }
        None => (options.expired_days, age >= i64::from(options.aging_days), "the default"),
    };
    let finding = |rule, state| {
        Finding::new(
            rule,
            memory.headline(),
            format!("{age} days old ({date}), {state} {whose} of {life} days"),
        )
    };
    if age > i64::from(life) {
        let overdue = (age - i64::from(life)) as usize;
        return Some(
            finding(&EXPIRED, "past")
                .hint("Archive it or, if it still holds, renew its date")
                .gain(Benefit::Truth, overdue),
        );
    }
    is_aging.then(|| {
        finding(&AGING, "nearing")
            .hint("Check that it still holds, and renew its date")
            .gain(Benefit::Tidiness, age as usize)
    })
}
