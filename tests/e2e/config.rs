use memlint_core::testing::Fixture;

use crate::support::*;

fn with_orphans() -> Fixture {
    healthy().file("stray.md", "One.").file("retros/old.md", "Two.")
}

#[test]
fn later_files_win_and_flags_win_over_all() {
    let level = |fixture: &Fixture, more: &[&str]| {
        let store =
            report(fixture, &[&["memory", "--repo", "project", "--skip", "prune"], more].concat());
        store["findings"][0]["level"].as_str().map(str::to_owned)
    };
    let fixture =
        with_orphans().write("home/.config/memlint/memlint.toml", "[rules]\norphan = \"info\"");
    assert_eq!(level(&fixture, &[]).as_deref(), Some("info"));
    let fixture =
        fixture.write("project/memlint.toml", "\u{feff}[rules]\r\nOrphan = \"ERROR\"\r\n");
    assert_eq!(level(&fixture, &[]).as_deref(), Some("error"));
    let fixture = fixture
        .file("memlint.toml", "[passes.integrity]\nenabled = false")
        .write("other.toml", "rules.orphan = 'warning'");
    assert_eq!(level(&fixture, &[]), None);
    assert_eq!(level(&fixture, &["--config", "other.toml"]).as_deref(), Some("warning"));
    assert_eq!(level(&fixture, &["--only", "orphan"]).as_deref(), Some("error"));
}

#[test]
fn thresholds_are_options() {
    let fixture = healthy().file("memlint.toml", "[passes.bloat]\nmax-size = 10");
    assert_eq!(places(&report(&fixture, &["memory"]), "bloat"), ["MEMORY.md:1"]);
}

#[test]
fn a_mistake_is_an_error_with_its_line_and_the_nearest_name() {
    let cases = [
        ("\n[pases.bloat]", "unknown key `pases`; did you mean `passes`?"),
        ("\n[passes.bloot]", "unknown pass `bloot`; did you mean `bloat`?"),
        (
            "[passes.prune]\nmin_confidence = 0.5",
            "unknown option `min_confidence`; did you mean `min-confidence`?",
        ),
        ("[passes.prune]\nmin-confidence = 60", "`min-confidence`: must be at most 1"),
        ("[passes.bloat]\nmax-lines = 'many'", "`max-lines`: invalid type"),
        ("[rules]\nstail = 'off'", "unknown rule `stail`; did you mean `stale`?"),
        ("[rules]\nstale = 'warn'", "unknown level `warn`; did you mean `warning`?"),
        ("[[ignore]]\nfile = ['a']", "unknown key `file`; did you mean `files`?"),
        ("[[ignore]]\nfiles = ['[']", "error parsing glob"),
        ("[rules]\nstale = off", ""),
    ];
    for (text, message) in cases {
        let ran = run(&healthy().file("memlint.toml", text), &["memory"]);
        assert!(
            ran.status == 2 && ran.err.contains(&format!("memlint.toml:2: {message}")),
            "{}",
            ran.err
        );
    }
}

#[test]
fn ignores_hide_count_and_are_named_when_they_match_nothing() {
    let config =
        "[[ignore]]\nrules = ['orphan']\nfiles = ['retros/**']\n[[ignore]]\nfiles = ['gone.md']";
    let fixture = with_orphans()
        .file("memlint.toml", config)
        .file("kept.md", "<!-- memlint: ignore orphan, archive -->\nThree.");
    let store =
        report(&fixture.file("shown.md", "Write `<!-- memlint: ignore orphan -->`."), &["memory"]);
    assert_eq!(places(&store, "orphan"), ["shown.md:1", "stray.md:1"]);
    assert_eq!(store["hidden"]["ignored"], 2);
    let unused = store["hidden"]["unused_ignores"].as_array().unwrap();
    assert_eq!(unused[0], "kept.md:1: `archive` no longer fires here");
    assert!(
        unused[1].as_str().unwrap().ends_with("memlint.toml:4: this [[ignore]] matches nothing")
    );
}

#[test]
fn in_an_index_a_comment_covers_its_own_block_or_the_next() {
    let comment = "<!-- memlint: ignore dead-link -->";
    let index =
        format!("- [A](a.md) {comment}\n- [B](b.md)\n\n{comment}\n- [C](c.md)\n- [D](d.md)\n");
    let dead = |index: &str| {
        places(&report(&Fixture::claude().file("MEMORY.md", index), &["memory"]), "dead-link")
    };
    assert_eq!(dead(&index), ["MEMORY.md:2", "MEMORY.md:6"]);
    assert!(dead(&format!("{comment}\n\n{index}")).is_empty());
}

#[test]
fn only_config_outside_the_store_can_silence_the_safety_pass() {
    let leaky = || healthy().file("ports.md", format!("password: {PASSWORD}"));
    for config in [
        "rules.secret = 'off'",
        "rules.secret = 'info'",
        "passes.safety.enabled = false",
        "[[ignore]]\nrules = ['secret']",
    ] {
        assert_eq!(run(&leaky().file("memlint.toml", config), &["memory"]).status, 1, "{config}");
        assert_eq!(
            run(&leaky().file("memlint.toml", config), &["memory", "--repo", "memory"]).status,
            1,
            "{config}"
        );
        assert_eq!(
            run(&leaky().write("project/memlint.toml", config), &["memory", "--repo", "project"])
                .status,
            0,
            "{config}"
        );
    }
}

#[test]
fn one_broken_file_does_not_stop_a_run_on_several_stores() {
    let fixture =
        with_orphans().file("memlint.toml", "colour = 3").write("other/memory/MEMORY.md", "");
    let ran = run(&fixture, &["memory", "other/memory"]);
    assert!(
        ran.status == 1 && ran.out.contains("unknown key `colour`") && ran.out.contains("[ORPHAN]"),
        "{}",
        ran.out
    );
}
