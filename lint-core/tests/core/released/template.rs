//! What `memlint new-pass house-style` made in version 0.1.0, with its tests. Do not update it.

use memlint_core::testing::Fixture;
use memlint_core::{Benefit, Context, Finding, Layout, Output, Pass, Row, Rule};

static RULE: Rule = Rule {
    id: "house-style",
    summary: "A note's description is too short to tell what it holds.",
    manual: include_str!("manual.md"),
    layouts: &[Layout::Claude],
    row: Row::new("house-style"),
    ..Rule::DEFAULT
};

/// The options, which are read from `[passes.house-style]`.
#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct HouseStylePass {
    /// The fewest characters in a description.
    min_length: usize,
}

impl Default for HouseStylePass {
    fn default() -> Self {
        Self { min_length: 8 }
    }
}

impl Pass for HouseStylePass {
    const NAME: &str = "house-style";
    const RULES: &[&Rule] = &[&RULE];

    fn check(&self, cx: &Context, out: &mut Output) {
        for description in cx.store.notes().filter_map(|note| note.description) {
            let length = cx.store.text(description).chars().count();
            if length < self.min_length {
                let message = format!("the description has only {length} characters");
                let finding = Finding::new(&RULE, description, message);
                out.report(finding.hint("Say what the note tells").gain(Benefit::Reach, 1));
            }
        }
    }
}

memlint_core::register!(HouseStylePass);

fn store() -> Fixture {
    let terse = Fixture::claude().note("ports", "project", "Ports", "The gateway listens on 8443.");
    terse.note("deploys", "project", "Deploys wait for Monday", "Nobody is on call at weekends.")
}

#[test]
fn reports_only_the_short_description() {
    let report = store().lint::<HouseStylePass>();
    assert_eq!(report.places("house-style"), ["ports.md:3"]);
}

#[test]
fn the_limit_is_an_option() {
    let report = store().option("min-length", 3).lint::<HouseStylePass>();
    assert!(report.places("house-style").is_empty());
}
