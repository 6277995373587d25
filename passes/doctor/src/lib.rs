//! The set-up around a store: where Claude Code looks for it and whether it is used, and whether
//! aioson's learning loop works.

mod aioson;
mod client;
mod database;
mod distillation_lag;
mod learning_orphans;
mod project;
mod rule_staleness;
mod settings;
mod stranded;
mod telemetry;
mod unused;

use memlint_core::{Context, Layout, Output, Pass, Rule, Run};

use distillation_lag::DISTILLATION_LAG;
use learning_orphans::LEARNING_ORPHANS;
use rule_staleness::RULE_STALENESS;
use settings::SETTINGS;
use stranded::STRANDED;
use unused::UNUSED;

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Doctor {
    /// The fewest closed features that `rule-staleness` looks back on, unless
    /// `learning-loop.json` sets it.
    #[schemars(range(min = 1, max = 100_000))]
    staleness_floor: usize,
    /// `distillation-lag` stays quiet until this many features are closed.
    #[schemars(range(min = 0, max = 100_000))]
    lag_features: usize,
    /// How many of the latest conversations `unused` reads.
    #[schemars(range(min = 1, max = 100_000))]
    conversations: usize,
    /// With fewer conversations than this, `unused` is skipped.
    #[schemars(range(min = 1, max = 100_000))]
    min_conversations: usize,
}

impl Default for Doctor {
    fn default() -> Self {
        Self { staleness_floor: 5, lag_features: 5, conversations: 30, min_conversations: 10 }
    }
}

impl Pass for Doctor {
    const NAME: &str = "doctor";
    const RULES: &[&Rule] =
        &[&RULE_STALENESS, &LEARNING_ORPHANS, &DISTILLATION_LAG, &SETTINGS, &STRANDED, &UNUSED];

    fn check(&self, cx: &Context, out: &mut Output) {
        if cx.store.layout() == Layout::Aioson {
            self.check_learning_loop(cx, out);
        } else {
            self.check_client(cx, out);
        }
    }

    fn check_run(&self, run: &Run, out: &mut Output) {
        stranded::check(run, out);
    }
}

impl Doctor {
    fn check_learning_loop(&self, cx: &Context, out: &mut Output) {
        let (store, facts) = (cx.store, aioson::Facts::read(cx.store));
        let results = match &facts {
            Ok(facts) => [
                rule_staleness::check(store, facts, self.staleness_floor),
                learning_orphans::check(store, facts),
                distillation_lag::check(store, facts, self.lag_features),
            ],
            Err(reason) => std::array::from_fn(|_| Err(reason.clone())),
        };
        let rules = [&RULE_STALENESS, &LEARNING_ORPHANS, &DISTILLATION_LAG];
        for (rule, result) in rules.into_iter().zip(results) {
            match result {
                Ok(findings) => out.extend(findings),
                Err(reason) => out.skip(rule, reason),
            }
        }
    }

    fn check_client(&self, cx: &Context, out: &mut Output) {
        if cx.store.location.is_neighbour {
            for rule in [&SETTINGS, &UNUSED] {
                out.skip(rule, "this store is not the project's own");
            }
            return;
        }
        settings::check(cx, out);
        if cx.wants(&UNUSED) {
            unused::check(cx, self.conversations, self.min_conversations, out);
        }
    }
}

memlint_core::register!(Doctor);
