//! Every call that the guide to custom passes showed in version 0.1.0. Do not update them.

use memlint_core::evidence::similarity::Similarity;
use memlint_core::testing::Fixture;
use memlint_core::{
    Benefit, Context, Edit, Finding, Layout, Level, Mode, Need, Output, Pair, Pass, Row, Rule, Run,
};

static RULE: Rule = Rule {
    id: "twins",
    level: Level::Info,
    summary: "A store has two notes.",
    manual: "Keep one.",
    layouts: &[Layout::Claude],
    row: Row::new("Twins"),
    modes: &[Mode::Lint, Mode::Patch, Mode::Review],
    needs: &[Need::of::<Similarity>()],
    ..Rule::DEFAULT
};

#[derive(Default, serde::Deserialize, schemars::JsonSchema)]
struct Twins {}

impl Pass for Twins {
    const NAME: &str = "twins";
    const RULES: &[&Rule] = &[&RULE];

    fn check(&self, cx: &Context, out: &mut Output) {
        let _similarity = cx.evidence::<Similarity>();
        let [one, other] = &cx.store.memories[..] else {
            return out.skip(&RULE, "it takes two notes");
        };
        let (one, other) = (one.body, other.body);
        let edit = Edit::Replace(one, cx.store.text(other).to_owned());
        let finding = Finding::new(&RULE, one, cx.store.quote(other, 40)).hint("Keep one");
        out.report(finding.gain(Benefit::Space, 1).related(other).repair([edit]));
        out.pair(Pair { one, other, score: 0.5, reason: "twins" });
    }

    fn check_run(&self, run: &Run, out: &mut Output) {
        for doc in run.snapshot.stores.iter().flat_map(|store| store.documents.get(1)) {
            out.report(Finding::new(&RULE, doc.start(), "the second"));
        }
    }
}

#[test]
fn findings_repairs_pairs_and_skips_reach_the_report() {
    let one = Fixture::claude().file("a.md", "First.");
    assert_eq!(one.lint::<Twins>().skipped("twins"), Some("it takes two notes"));

    let two = one.file("b.md", "Second.");
    let linted = two.lint::<Twins>();
    assert_eq!(linted.places("twins"), ["a.md:1", "b.md:1"]);
    let first = linted.findings("twins")[0];
    assert_eq!((&*first.message, &*first.related[0].at.file), ("Second.", "b.md"));
    assert_eq!(first.remedy.repairs().len(), 1);
    assert_eq!(linted.report.actions[0].action, "Keep one");
    assert!(linted.report.stores[0].pairs.is_empty());

    let reviewed = two.mode(Mode::Review).lint::<Twins>();
    assert_eq!(reviewed.report.stores[0].pairs[0].other, "b.md");
}
