use memlint_core::run::report::Status;
use memlint_core::testing::Fixture;
use memlint_core::{Benefit, Context, Doubt, Finding, Mode, Output, Pass, Rule};

static SHOWN: Rule = Rule { id: "shown", ..Rule::DEFAULT };
static OFF: Rule = Rule { id: "off", modes: &[Mode::Doctor], ..Rule::DEFAULT };

/// Doubts the notes that ask a question, and reports the others with their text as the cause.
#[derive(Default, serde::Deserialize, schemars::JsonSchema)]
struct Sample {}

impl Pass for Sample {
    const NAME: &str = "sample";
    const RULES: &[&Rule] = &[&SHOWN, &OFF];

    fn check(&self, cx: &Context, out: &mut Output) {
        for at in cx.store.notes().map(|note| note.body) {
            let text = cx.store.text(at);
            if !text.contains('?') {
                let finding = Finding::new(&SHOWN, at, "found").cause(text);
                out.report(finding.hint("Mend it").gain(Benefit::Truth, 0));
                continue;
            }
            for rule in [&SHOWN, &OFF] {
                let (other, subject, fact, features) = Default::default();
                out.doubt(Doubt { rule, at, other, subject, fact, chance: 0.3, features });
            }
        }
    }
}

#[test]
fn doubts_are_counted_but_not_if_ignored_or_off() {
    let ignored = "<!-- memlint: ignore shown -->\nOr this?";
    let linted = Fixture::claude().file("a.md", "This?").file("b.md", ignored).lint::<Sample>();
    assert_eq!((linted.doubts("shown").len(), linted.doubts("off").len()), (1, 0));
    let store = &linted.report.stores[0];
    assert_eq!((store.checks[0].doubts, store.checks[0].status), (1, Status::Ok));
    assert!(store.findings.is_empty() && store.hidden.unused_ignores.is_empty());
}

#[test]
fn one_cause_is_one_top_action() {
    let store = Fixture::claude().file("a.md", "One").file("b.md", "Two").file("c.md", "One");
    let report = store.lint::<Sample>().report;
    let files: Vec<_> = report.actions.iter().map(|action| &action.file).collect();
    assert_eq!((report.findings().count(), files), (3, vec![&"a.md".into(), &"b.md".into()]));
}
