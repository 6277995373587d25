//! How much of its time to live a memory has used.

use memlint_core::text::dates::days_between;
use memlint_core::{Context, Date, Memory, Ttl};

pub struct Age {
    /// The days since its date.
    pub days: i64,
    /// The days that it may live.
    pub life: u32,
    /// Whether `life` is from its own `ttl`.
    pub has_ttl: bool,
    date: Date,
}

impl Age {
    /// `None` for a memory that has no date, or never expires.
    pub fn of(cx: &Context, memory: &Memory, default_life: u32) -> Option<Self> {
        let (life, has_ttl) = match memory.ttl {
            Some(Ttl::Infinite) => return None,
            Some(Ttl::Days(days)) => (days, true),
            None => (default_life, false),
        };
        let date = memory.date?;
        Some(Self { days: days_between(date, cx.today()), life, has_ttl, date })
    }

    /// "100 days old (2026-10-07), past its ttl of 90 days", with "past" as the `state`.
    pub fn message(&self, state: &str) -> String {
        let Self { days, life, date, .. } = self;
        let whose = if self.has_ttl { "its ttl" } else { "the default" };
        format!("{days} days old ({date}), {state} {whose} of {life} days")
    }
}
