use memlint_core::testing::{Fixture, Linted, TODAY};
use memlint_pass_prune::Prune;

fn note(keys: &str) -> Fixture {
    Fixture::claude().file("a.md", format!("---\ndescription: A guess\n{keys}\n---\nText."))
}

fn fired(report: &Linted) -> Vec<&str> {
    report
        .report
        .findings()
        .map(|finding| finding.rule.id)
        .filter(|id| *id != "lifecycle-missing")
        .collect()
}

fn entry(text: &str) -> Linted {
    Fixture::agent_context()
        .file("lessons.md", format!("# Lessons\n\n- **[mail]** {text}\n"))
        .lint::<Prune>()
}

fn days_ago(days: usize) -> String {
    (0..days).fold(TODAY, |date, _| date.yesterday().unwrap()).to_string()
}

#[test]
fn prune_needs_low_confidence_and_a_past_review() {
    let cases: [(&str, &[&str]); 6] = [
        ("confidence: 0.59\nreview: 2027-01-14", &["prune"]),
        ("confidence: 0.59\nreview: 2027-01-15", &[]),
        ("confidence: 0.6\nreview: 2020-01-01", &[]),
        ("confidence: 0.5", &["ttl-missing"]),
        ("confidence: 0.5\nreview: 01/02/2026", &[]),
        ("review: 2020-01-01", &[]),
    ];
    for (keys, rules) in cases {
        assert_eq!(fired(&note(keys).lint::<Prune>()), rules, "{keys}");
    }
}

#[test]
fn values_may_be_written_in_any_common_way() {
    let spellings = [
        "Confidence: LOW\nREVIEW: 1 December 2026",
        "confidence: 40%\nreview: 2026/12/01",
        "confidence: '0,4' \nreview: \"2026-12-01T08:00:00Z\"",
        "confidence:\u{a0}0.4\nreview: 2026-12-01",
        "confidence: 0.4 # a guess\nreview: 2026-12-01",
        "metadata:\n  confidence: 0.4\n  review: 2026-12-01",
        "metadata: {confidence: 0.4, review: 2026-12-01}",
        "name: broken: yaml\nconfidence: 0.4\nreview: 2026-12-01",
    ];
    for keys in spellings {
        assert_eq!(fired(&note(keys).lint::<Prune>()), ["prune"], "{keys}");
    }
}

#[test]
fn the_threshold_is_an_option() {
    assert_eq!(
        fired(&note("confidence: 0.7").option("min-confidence", 0.8).lint::<Prune>()),
        ["ttl-missing"]
    );
}

#[test]
fn missing_lifecycle_keys_are_one_count_and_no_action() {
    let store = note("scope: global\nconfidence: 1")
        .file("b.md", "Bare.")
        .file("c.md", "---\nscope: global\n---\n");
    let report = store.lint::<Prune>();
    assert_eq!(report.one("lifecycle-missing").count, Some(2));
    assert!(report.report.actions.is_empty());
}

#[test]
fn each_boundary_of_the_ttl_table() {
    let cases: [(usize, &str, &[&str]); 11] = [
        (30, "ttl:40d", &[]),
        (31, "ttl:40d", &["aging"]),
        (40, "ttl:40d", &["aging"]),
        (41, "ttl:40d", &["expired"]),
        (67, "ttl:90d", &[]),
        (68, "ttl:90d", &["aging"]),
        (89, "", &[]),
        (90, "", &["aging"]),
        (180, "", &["aging"]),
        (181, "", &["expired"]),
        (999, "ttl:infinite", &[]),
    ];
    for (age, ttl, rules) in cases {
        assert_eq!(
            fired(&entry(&format!("Bounces are slow ({}) {ttl}", days_ago(age)))),
            rules,
            "{age} {ttl}"
        );
    }
}

#[test]
fn markers_stand_anywhere_and_the_first_of_each_counts() {
    let cases: [(&str, &[&str]); 9] = [
        ("Slow `conf:med TTL:10d` (2026-12-01)", &["expired"]),
        ("Slow (2026/12/01, ttl:10d)", &["expired"]),
        ("Slow (1 December 2026) ttl: 10d", &["expired"]),
        ("Slow 2026-12-01 ttl:10d", &["expired"]),
        ("Slow\n  and wrapped (2026-12-01) ttl:10d\n  - a nested point", &["expired"]),
        ("Slow (2025-01-01), still so (2027-01-10) ttl:30d", &["expired"]),
        ("Slow (2026-12-01) ttl:10d, kept ttl:90d", &["expired"]),
        ("The relay moved on 2020-01-01 (2027-01-10) ttl:30d", &[]),
        ("The relay was replaced on 2020-01-01", &["undated"]),
    ];
    for (text, rules) in cases {
        assert_eq!(fired(&entry(text)), rules, "{text}");
    }
}

#[test]
fn an_entry_pasted_with_no_break_spaces_is_an_entry() {
    let pasted = "- Slow (2026-12-01) ttl:10d\n".replace(' ', "\u{a0}");
    let report = Fixture::agent_context().file("lessons.md", pasted).lint::<Prune>();
    assert_eq!(report.one("expired").at.quote.as_deref(), Some("Slow"));
}

#[test]
fn an_unreadable_marker_is_named_and_not_guessed() {
    assert!(
        entry("Slow (01/02/2025) ttl:10d")
            .one("undated")
            .message
            .starts_with("(01/02/2025) is ambiguous")
    );
    assert!(
        entry("Slow (2026-02-30)")
            .one("undated")
            .message
            .starts_with("(2026-02-30) cannot be read")
    );
    assert!(
        entry("Slow (2025-01-01) TTL: 6m")
            .one("undated")
            .message
            .starts_with("TTL: 6m cannot be read")
    );
    assert!(
        entry("Slow (2025-01-01) ttl:soon")
            .one("undated")
            .message
            .starts_with("ttl:soon cannot be read")
    );
}

#[test]
fn comments_catalogue_tasks_and_archive_hold_no_entries() {
    let old = "- Old (2020-01-01) ttl:1d\n";
    let store = Fixture::agent_context()
        .file("lessons.md", format!("<!--\n{old}-->\n- New (2027-01-14) ttl:infinite\n"));
    let report = store
        .file("index.md", old)
        .file("todo.md", old)
        .file("archive/2020.md", old)
        .lint::<Prune>();
    assert!(fired(&report).is_empty());
    let fresh = &report.report.stores[0].figures[0];
    assert_eq!((fresh.name, fresh.value), ("fresh", 1));
}

#[test]
fn a_topic_file_ages_only_with_a_ttl() {
    assert_eq!(fired(&note("modified: 2020-01-01\nttl: 30d").lint::<Prune>()), ["expired"]);
    assert!(fired(&note("modified: 2020-01-01").lint::<Prune>()).is_empty());
}

#[test]
fn a_dated_heading_dates_its_entries() {
    let text =
        "## Queue (2026-01-01) ttl:30d\n- Retries\n- Order (2027-01-14)\n\n## Cache\n- Size\n";
    let report = Fixture::agent_context().file("decisions.md", text).lint::<Prune>();
    assert_eq!(
        (report.places("expired"), report.places("undated")),
        (vec!["decisions.md:2".into()], vec!["decisions.md:6".into()])
    );
}
