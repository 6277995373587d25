//! Fuzzes the parser that `$PARSER` names. Any panic, even one that the runner contains, is a crash.
#![no_main]

use std::sync::LazyLock;

use memlint_core::layouts::{self, Located};
use memlint_core::run::{self, Baseline, Invocation, Plan, Registry, Settings};
use memlint_core::testing::{Fixture, TODAY};
use memlint_core::text::frontmatter::Frontmatter;
use memlint_core::text::{dates, hidden, secrets};
use memlint_core::{Layout, Location, Mode, Origin, Secrets};
use {
    memlint_pass_bloat as _, memlint_pass_duplication as _, memlint_pass_integrity as _,
    memlint_pass_prune as _, memlint_pass_safety as _, memlint_pass_scope as _,
    memlint_pass_staleness as _,
};

static PARSER: LazyLock<String> =
    LazyLock::new(|| std::env::var("PARSER").expect("PARSER names a parser"));
static FIXTURE: LazyLock<Fixture> = LazyLock::new(|| {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    Fixture::claude()
});

libfuzzer_sys::fuzz_target!(|text: &str| match PARSER.as_str() {
    "frontmatter" => frontmatter(text),
    "secrets" => masking(text),
    "notes" => lint(Layout::Claude, ["MEMORY.md", "a.md", "sub/b.md"], text),
    "entries" => lint(Layout::AgentContext, ["lessons.md", "cart/a.md", "../layer1.md"], text),
    other => panic!("no parser is called {other}"),
});

fn frontmatter(text: &str) {
    let Some(parsed) = Frontmatter::parse(text) else { return };
    for field in &parsed.fields {
        assert!(text.get(field.key.clone()).is_some());
        let _ = dates::parse(&text[field.value.clone()]);
    }
    assert!(parsed.faults.iter().all(|fault| text.get(fault.range.clone()).is_some()));
    assert!(text.is_char_boundary(parsed.body));
}

fn masking(text: &str) {
    assert!(
        secrets::find(text)
            .iter()
            .all(|secret| text.get(secret.range.clone()).is_some_and(|value| !value.is_empty()))
    );
    assert!(hidden::find(&Secrets::default().scrub(text)).all(|(_, c, _)| !c.is_control()));
}

/// `§` parts the input into files. Each pass reads them with its own small parsers.
fn lint(layout: Layout, files: [&str; 3], text: &str) {
    let overlay = files
        .into_iter()
        .zip(text.split('§'))
        .map(|(file, text)| (file.to_owned(), text.to_owned()))
        .collect();
    let store = Location::new(FIXTURE.root().join("memory"), layout, Origin::Named);
    let snapshot = layouts::snapshot(&FIXTURE.machine(), Located { stores: vec![store], projects: Vec::new() }, &overlay);
    snapshot.stores[0].documents.iter().for_each(|doc| drop(memlint_core::evidence::paths::cited_paths(doc)));
    for mode in [Mode::Lint, Mode::Patch, Mode::Review] {
        let plan = Plan {
            registry: &Registry::linked().unwrap(),
            invocation: &Invocation { date: Some(TODAY), mode, verbose: true, online: None },
            settings: &[Settings::default()],
            user_settings: &Settings::default(),
            baseline: &Baseline::new(),
            progress: &|| {},
        };
        run::lint(&snapshot, &plan);
    }
}
