//! Memories that are due for a decision, by their own confidence, review date or time to live.

mod age;

use memlint_core::text::count;
use memlint_core::text::dates::days_between;
use memlint_core::{
    Benefit, Context, Finding, Layout, Level, Memory, Output, Pass, Place, Row, Rule, Store, Unit,
};

static PRUNE: Rule = Rule {
    id: "prune",
    summary: "A memory of low confidence is past its review date.",
    manual: include_str!("manual/prune.md"),
    row: Row::fixed(2, "Prune"),
    ..Rule::DEFAULT
};

static TTL_MISSING: Rule = Rule {
    id: "ttl-missing",
    level: Level::Info,
    summary: "A memory of low confidence has no review date.",
    manual: include_str!("manual/ttl-missing.md"),
    row: Row::new("TTL missing"),
    ..Rule::DEFAULT
};

static LIFECYCLE_MISSING: Rule = Rule {
    id: "lifecycle-missing",
    level: Level::Info,
    summary: "Some topic files have no `scope` or no `confidence`.",
    manual: include_str!("manual/lifecycle-missing.md"),
    layouts: &[Layout::Claude],
    row: Row::new("Lifecycle").counting("note", "notes"),
    ..Rule::DEFAULT
};

static AGING: Rule = Rule {
    id: "aging",
    summary: "A memory is near the end of its time to live.",
    manual: include_str!("manual/aging.md"),
    row: Row::new("Aging").counting("stale", "stale"),
    ..Rule::DEFAULT
};

static EXPIRED: Rule = Rule {
    id: "expired",
    summary: "A memory is past its time to live.",
    manual: include_str!("manual/expired.md"),
    // The summary of an Agent-Context review has these words for any number.
    row: Row::new("Expired").counting("archive candidates", "archive candidates"),
    ..Rule::DEFAULT
};

static UNDATED: Rule = Rule {
    id: "undated",
    level: Level::Info,
    summary: "An entry has no date, or a date or `ttl` that cannot be read.",
    manual: include_str!("manual/undated.md"),
    layouts: &[Layout::AgentContext],
    row: Row::new("Undated").counting("without a date", "without dates"),
    ..Rule::DEFAULT
};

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
    aging_days: u32,
    /// An entry without a `ttl` has expired after this many days.
    expired_days: u32,
}

impl Default for Prune {
    fn default() -> Self {
        Self { min_confidence: 0.6, aging_share: 0.75, aging_days: 90, expired_days: 180 }
    }
}

impl Pass for Prune {
    const NAME: &str = "prune";
    const RULES: &[&Rule] = &[&PRUNE, &TTL_MISSING, &AGING, &EXPIRED, &UNDATED, &LIFECYCLE_MISSING];

    fn check(&self, cx: &Context, out: &mut Output) {
        out.extend(cx.store.memories.iter().filter_map(|memory| self.doubtful(cx, memory)));
        age::check(self, cx, out);
        lifecycle_missing(cx.store, out);
    }
}

memlint_core::register!(Prune);

impl Prune {
    fn doubtful(&self, cx: &Context, memory: &Memory) -> Option<Finding> {
        let confidence = memory
            .confidence
            .map(|confidence| confidence.0)
            .filter(|confidence| *confidence < self.min_confidence)?;
        let Some(review) = memory.review else {
            // An entry has no `review`: its date and `ttl` bring it up again.
            let has_a_date = if memory.unit == Unit::Entry {
                memory.date.is_some()
            } else {
                cx.store[memory.doc()].field("review").is_some()
            };
            let hint = if memory.unit == Unit::Entry {
                "Add its date and a `ttl`"
            } else {
                "Add `review: YYYY-MM-DD`"
            };
            let finding = Finding::new(
                &TTL_MISSING,
                memory.headline(),
                format!("confidence {confidence}, and no date on which to check it"),
            );
            return (!has_a_date).then(|| finding.hint(hint).gain(Benefit::Tidiness, 0));
        };
        let overdue =
            usize::try_from(days_between(review, cx.today())).ok().filter(|days| *days > 0)?;
        let message = format!(
            "confidence {confidence}, and its review on {review} is {} overdue",
            count(overdue, "day")
        );
        Some(
            Finding::new(&PRUNE, memory.headline(), message)
                .hint("Confirm it and raise its confidence, or delete it")
                .gain(Benefit::Truth, overdue),
        )
    }
}

fn lifecycle_missing(store: &Store, out: &mut Output) {
    let lacks = |note: &&Memory| {
        ["scope", "confidence"].iter().any(|key| store[note.doc()].field(key).is_none())
    };
    let (lacking, notes) = (store.notes().filter(lacks).count(), store.notes().count());
    if lacking > 0 {
        let place = Place::File {
            store: store.id,
            file: store.index().map_or(".", |index| &index.file).to_owned(),
            line: None,
        };
        let message = format!(
            "no `scope` or no `confidence` in {lacking} of {}; both are optional",
            count(notes, "note")
        );
        out.report(Finding::new(&LIFECYCLE_MISSING, place, message).count(lacking));
    }
}
