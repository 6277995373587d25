use memlint_core::testing::Fixture;

use crate::support::*;

fn store() -> Fixture {
    healthy()
        .file("stray.md", "---\ndescription: Rule: one\n---\n")
        .file("MEMORY.md", "- [Ports](ports.md)\n- [Lost](lost.md)\n")
}

fn rules(fixture: &Fixture, arguments: &[&str]) -> Vec<String> {
    let store = report(fixture, arguments);
    store["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|finding| format!("{} {}", finding["rule"], finding["file"]).replace('"', ""))
        .collect()
}

#[test]
fn only_new_findings_and_errors_show_even_after_lines_move() {
    let fixture = store();
    assert!(run(&fixture, &["baseline", "memory"]).err.contains("1 error not accepted"));
    assert_eq!(files(&fixture.root().join("home/.local/state/memlint")).len(), 1);
    let fixture = fixture
        .file("stray.md", "---\nname: stray\ndescription: Rule: one\n---\n")
        .file("new.md", "New.");
    assert_eq!(rules(&fixture, &["memory"]), ["dead-link MEMORY.md", "orphan new.md"]);
    assert!(run(&fixture, &["memory"]).out.contains("Hidden by the baseline: 3 findings"));
    assert_eq!(rules(&fixture, &["memory", "--no-baseline"]).len(), 5);

    run(&fixture, &["baseline", "memory", "--accept-errors"]);
    assert_eq!(run(&fixture, &["memory", "--fail-on", "info"]).status, 0);
    assert_eq!(report(&fixture.file("stray.md", "Mended."), &["memory"])["hidden"]["fixed"], 1);
}

#[test]
fn a_warning_that_becomes_an_error_shows_again() {
    let fixture = store();
    run(&fixture, &["baseline", "memory"]);
    assert!(
        rules(&fixture.file("memlint.toml", "rules.orphan = 'error'"), &["memory"])
            .contains(&"orphan stray.md".to_owned())
    );
}

#[test]
fn a_partial_run_keeps_what_it_did_not_check() {
    let fixture = store();
    run(&fixture, &["baseline", "memory"]);
    run(&fixture, &["baseline", "memory", "--only", "orphan"]);
    assert_eq!(rules(&fixture, &["memory"]), ["dead-link MEMORY.md"]);
}

/// Users keep these files, so this text must always be read. It also pins the fingerprints.
#[test]
fn a_version_1_file_works_in_any_clone() {
    let version_1 = r#"{"version": 1, "stores": {"./memory": [
        {"file": "MEMORY.md", "rule": "dead-link", "fingerprint": "afcb14b5c942c528", "error": true},
        {"file": "MEMORY.md", "rule": "lifecycle-missing", "fingerprint": "bc5efbbcc64607bb"},
        {"file": "stray.md", "rule": "frontmatter", "fingerprint": "ed76ab529f7b8c97"},
        {"file": "stray.md", "rule": "orphan", "fingerprint": "c7da109f1498a37b"}]}}"#;
    let fixture = store().write("accepted.json", version_1);
    assert!(rules(&fixture, &["memory", "--baseline", "accepted.json"]).is_empty());
    run(&fixture, &["baseline", "memory", "--accept-errors", "--baseline", "new.json"]);
    let parse = |bytes: &[u8]| serde_json::from_slice::<serde_json::Value>(bytes).unwrap();
    assert_eq!(
        parse(&std::fs::read(fixture.root().join("new.json")).unwrap())["stores"],
        parse(version_1.as_bytes())["stores"]
    );
}

#[test]
fn a_file_that_is_not_understood_is_refused_and_left_alone() {
    for (text, cause) in [
        ("{\"version\": 2, \"stores\": []}", "upgrade memlint"),
        ("my notes", "not a memlint baseline"),
    ] {
        let fixture = store().write("file", text);
        let ran = run(&fixture, &["baseline", "memory", "--baseline", "file"]);
        assert!(ran.status == 2 && ran.err.contains(cause), "{}", ran.err);
        assert_eq!(std::fs::read_to_string(fixture.root().join("file")).unwrap(), text);
    }
    assert_eq!(run(&store(), &["memory", "--baseline", "missing.json"]).status, 2);
}

#[test]
fn an_accepted_cut_shows_again_when_more_is_lost() {
    let index = |lines| (0..lines).map(|line| format!("- Fact {line}\n")).collect::<String>();
    let fixture = Fixture::claude().file("MEMORY.md", index(201));
    run(&fixture, &["baseline", "memory", "--accept-errors"]);
    assert_eq!(run(&fixture, &["memory"]).status, 0);
    assert_eq!(run(&fixture.file("MEMORY.md", index(202)), &["memory"]).status, 1);
}

fn with_password(password: &str) -> Fixture {
    healthy().file("ports.md", format!("password: {password}"))
}

#[test]
fn an_accepted_password_survives_other_edits_but_not_its_own() {
    let fixture = with_password(PASSWORD);
    run(&fixture, &["baseline", "memory", "--accept-errors"]);
    let fixture = fixture.file("ports.md", format!("Ports.\n\npassword: {PASSWORD}"));
    assert!(rules(&fixture, &["memory", "--only", "secret"]).is_empty());

    let fixture = fixture.file("ports.md", "password: marmalade");
    assert!(run(&fixture, &["baseline", "memory"]).err.contains("1 error not accepted"));
    assert_eq!(rules(&fixture, &["memory", "--only", "secret"]), ["secret ports.md"]);
}

#[test]
fn nothing_that_is_stored_confirms_a_guess() {
    let stored = |password: &str| {
        let fixture = with_password(password);
        run(&fixture, &["baseline", "memory", "--accept-errors", "--baseline", "accepted.json"]);
        let findings = report(&fixture, &["memory"])["findings"].to_string();
        (std::fs::read_to_string(fixture.root().join("accepted.json")).unwrap(), findings)
    };
    let digits = memlint_core::text::secrets::check_digits;
    let pins = (1000..10_000).map(|pin| pin.to_string());
    let twins: Vec<_> = pins.filter(|pin| digits(pin) == digits("4821")).collect();
    assert!(twins.len() > 20, "{twins:?}");
    assert_eq!(stored(&twins[0]), stored(&twins[1]));
    assert_eq!(stored("4821").1, stored("marmalade").1);
}

#[test]
fn a_secret_without_check_digits_stays_accepted_and_gets_them() {
    let version_1 = r#"{"version": 1, "stores": {"./memory": [
        {"file": "ports.md", "rule": "secret", "fingerprint": "00fd781694ab5260", "error": true}]}}"#;
    let fixture = with_password(PASSWORD).write("accepted.json", version_1);
    let lint = ["memory", "--only", "secret", "--baseline", "accepted.json"];
    assert!(rules(&fixture, &lint).is_empty());
    run(&fixture, &["baseline", "memory", "--baseline", "accepted.json"]);
    assert!(rules(&fixture, &lint).is_empty());
    assert_eq!(rules(&fixture.file("ports.md", "password: marmalade"), &lint), ["secret ports.md"]);
}
