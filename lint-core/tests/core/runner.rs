use std::sync::atomic::{AtomicUsize, Ordering};

use memlint_core::run::report::Status;
use memlint_core::run::{Baseline, Invocation, Plan, Registration, Registry, Settings, lint};
use memlint_core::testing::{Fixture, TODAY};
use memlint_core::{Context, Evidence, Finding, Mode, Need, Output, Pass, Rule};

static GATHERED: AtomicUsize = AtomicUsize::new(0);

struct Costly;

impl Evidence for Costly {
    fn gather(_: &Context) -> Self {
        GATHERED.fetch_add(1, Ordering::Relaxed);
        Self
    }
}

static RULES: [Rule; 2] = [
    Rule { id: "faulty", needs: &[Need::of::<Costly>()], ..Rule::DEFAULT },
    Rule { id: "sound", needs: &[Need::of::<Costly>()], ..Rule::DEFAULT },
];

/// Pass 0 panics, and pass 1 reports.
#[derive(Default, serde::Deserialize, schemars::JsonSchema)]
struct Numbered<const N: usize> {}

impl<const N: usize> Pass for Numbered<N> {
    const NAME: &str = ["first", "second"][N];
    const RULES: &[&Rule] = &[&RULES[N]];

    fn check(&self, cx: &Context, out: &mut Output) {
        cx.evidence::<Costly>();
        out.report(Finding::new(&RULES[N], cx.store.documents[0].start(), "found"));
        assert_ne!(N, 0);
    }
}

#[test]
fn a_panic_stops_only_its_pass_and_evidence_is_gathered_once_if_needed() {
    let snapshot = Fixture::claude().file("a.md", "Text.").snapshot();
    let registry =
        Registry::new(vec![Registration::of::<Numbered<1>>(), Registration::of::<Numbered<0>>()])
            .unwrap();
    let run = |settings: Settings| {
        let invocation =
            &Invocation { date: Some(TODAY), mode: Mode::Lint, verbose: false, online: None };
        let (registry, baseline) = (&registry, &Baseline::new());
        lint(
            &snapshot,
            &Plan {
                registry,
                invocation,
                user_settings: &settings.clone(),
                settings: &[settings],
                baseline,
                progress: &|| {},
            },
        )
    };
    run(Settings { off: ["faulty", "sound"].into(), ..Settings::default() });
    assert_eq!(GATHERED.load(Ordering::Relaxed), 0);

    let report = run(Settings::default());
    let statuses: Vec<_> =
        report.stores[0].checks.iter().map(|check| (check.rule.id, check.status)).collect();
    assert_eq!(statuses, [("faulty", Status::Crashed), ("sound", Status::Found)]);
    assert!(!report.ok && !report.is_complete() && report.findings().count() == 1);
    assert_eq!(GATHERED.load(Ordering::Relaxed), 1);
}

#[test]
fn a_name_cannot_be_registered_twice() {
    assert!(
        Registry::new(vec![Registration::of::<Numbered<1>>(); 2])
            .unwrap_err()
            .contains("more than one pass called `second`")
    );
}
