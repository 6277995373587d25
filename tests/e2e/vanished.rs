use memlint_core::testing::Fixture;

use crate::support::*;

const OVENS: &str = "Oven two runs ten degrees hot, so set it lower for bread. The fan of oven one \
                     rattles when it is cold, and stops after a few minutes.";

/// A store with a baseline, from which `ovens.md` has then been deleted.
fn without_ovens() -> Fixture {
    let fixture = healthy().note("ovens", "project", "Oven quirks", OVENS);
    run(&fixture, &["baseline", "memory"]);
    std::fs::remove_file(fixture.root().join("memory/ovens.md")).unwrap();
    fixture.file("MEMORY.md", "- [Ports](ports.md)\n")
}

fn vanished(fixture: &Fixture) -> Vec<String> {
    places(&report(fixture, &["memory"]), "vanished")
}

#[test]
fn a_deleted_note_is_named_until_the_next_whole_baseline() {
    let fixture = without_ovens().note("tills", "project", "Till quirks", "Till two is slow.");
    assert_eq!(vanished(&fixture), ["ovens.md:null"]);
    run(&fixture, &["baseline", "memory", "--only", "orphan"]);
    assert_eq!(vanished(&fixture), ["ovens.md:null"]);
    assert!(run(&fixture, &["baseline", "memory"]).err.contains("accepted as gone: ovens.md"));
    assert!(vanished(&fixture).is_empty());
}

#[test]
fn as_an_error_it_is_accepted_only_on_request() {
    let fixture = without_ovens().file("memlint.toml", "rules.vanished = 'error'");
    run(&fixture, &["baseline", "memory"]);
    assert_eq!(vanished(&fixture), ["ovens.md:null"]);
    run(&fixture, &["baseline", "memory", "--accept-errors"]);
    assert!(vanished(&fixture).is_empty());
}

#[test]
fn a_note_that_is_renamed_moved_archived_or_unreadable_is_not_gone() {
    let edited = format!(
        "# Heat\r\n\r\n{} Ask first.",
        OVENS.replace("ten", "twelve").replace(", ", ",\r\n")
    );
    let cases = [
        ("heat.md", edited.as_str()),
        ("heat.md", "---\nname: ovens\n---\nAll new."),
        ("kitchen/ovens.md", "All new."),
        (".archive/2026-ovens.md", OVENS),
        ("archive/ovens.md", ""),
        ("ovens.md", "\0\0"),
    ];
    for (file, text) in cases {
        assert!(vanished(&without_ovens().file(file, text)).is_empty(), "{file}");
    }
}

#[test]
fn a_copy_that_was_set_aside_is_pointed_out() {
    let ran = run(&without_ovens().file(".backups/ovens.md", OVENS), &["memory"]);
    assert!(ran.out.contains(".backups/ovens.md may be a copy"), "{}", ran.out);
}

#[test]
fn a_baseline_without_notes_is_a_skip_and_one_with_them_holds_no_text() {
    let fixture = healthy()
        .note("ovens", "project", "Oven quirks", OVENS)
        .write("old.json", r#"{"version": 1, "stores": {"./memory": []}}"#);
    let lint = ["memory", "--only", "vanished", "--baseline", "old.json"];
    assert_eq!(report(&fixture, &lint)["checks"][0]["status"], "skipped");
    run(&fixture, &["baseline", "memory", "--baseline", "old.json"]);
    assert_eq!(report(&fixture, &lint)["checks"][0]["status"], "ok");
    let stored = std::fs::read_to_string(fixture.root().join("old.json")).unwrap();
    assert!(!stored.contains("quirks") && !stored.contains("degrees"), "{stored}");
}
