//! Memories that are due for a decision, by their own confidence, review date or time to live.

mod age;
mod aging;
mod expired;
mod lifecycle_missing;
mod prune;
mod ttl_missing;
mod undated;

use memlint_core::{Context, Finding, Memory, Output, Pass, Rule, Unit};

use age::Age;

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Prune {
    /// A confidence below this is low.
    #[schemars(range(min = 0.0, max = 1.0))]
    min_confidence: f64,
    /// A memory is aging once more than this share of its `ttl` has passed.
    #[schemars(range(min = 0.0, max = 1.0))]
    aging_share: f64,
    /// An entry without a `ttl` is aging from this many days on.
    #[schemars(range(min = 0, max = 100_000))]
    aging_days: u32,
    /// An entry without a `ttl` has expired after this many days.
    #[schemars(range(min = 0, max = 100_000))]
    expired_days: u32,
}

impl Default for Prune {
    fn default() -> Self {
        Self { min_confidence: 0.6, aging_share: 0.75, aging_days: 90, expired_days: 180 }
    }
}

impl Pass for Prune {
    const NAME: &str = "prune";
    const RULES: &[&Rule] = &[
        &prune::PRUNE,
        &ttl_missing::TTL_MISSING,
        &aging::AGING,
        &expired::EXPIRED,
        &undated::UNDATED,
        &lifecycle_missing::LIFECYCLE_MISSING,
    ];

    fn check(&self, cx: &Context, out: &mut Output) {
        let mut fresh = 0;
        for memory in &cx.store.memories {
            if let Some(low) = memory.confidence.filter(|given| given.0 < self.min_confidence) {
                out.extend(prune::check(cx, memory, low.0));
                out.extend(ttl_missing::check(cx.store, memory, low.0));
            }
            if memory.unit == Unit::Entry || memory.ttl.is_some() {
                let finding = self.by_age(cx, memory);
                fresh += usize::from(finding.is_none());
                out.extend(finding);
            }
        }
        out.figure(&aging::AGING, "fresh", fresh);
        out.extend(lifecycle_missing::check(cx.store));
    }
}

impl Prune {
    /// A memory is undated, expired, aging or fresh, and only one of them.
    fn by_age(&self, cx: &Context, memory: &Memory) -> Option<Finding> {
        undated::check(cx.store, memory).or_else(|| {
            let age = Age::of(cx, memory, self.expired_days)?;
            expired::check(memory, &age)
                .or_else(|| aging::check(memory, &age, self.aging_share, self.aging_days))
        })
    }
}

memlint_core::register!(Prune);
