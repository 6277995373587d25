//! What must never be in memory: credentials, and text that its owner cannot see.

mod common;
mod hidden_text;
mod secret;

use memlint_core::{Context, Output, Pass, Rule};

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Safety {
    /// This many zero-width characters in a row hide text. A single one is usually left by a paste.
    #[schemars(range(min = 1, max = 100))]
    zero_width_run: usize,
}

impl Default for Safety {
    fn default() -> Self {
        Self { zero_width_run: 2 }
    }
}

impl Pass for Safety {
    const NAME: &str = "safety";
    const RULES: &[&Rule] = &[&secret::RULE, &hidden_text::RULE];

    fn check(&self, cx: &Context, out: &mut Output) {
        if cx.wants(&secret::RULE) {
            secret::check(cx, out);
        }
        if cx.wants(&hidden_text::RULE) {
            cx.store
                .documents
                .iter()
                .for_each(|doc| hidden_text::check(doc, self.zero_width_run, out));
        }
    }
}

memlint_core::register!(Safety);
