//! The checkout agrees with the binary.

use memlint_core::layouts::children;
use memlint_core::testing::Fixture;

use crate::support::*;

#[test]
fn every_pass_in_the_folder_is_linked_in() {
    let listed = run(&Fixture::claude(), &["passes", "--format", "json"]).json();
    let mut linked: Vec<_> = listed["passes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|pass| pass["name"].as_str().unwrap())
        .collect();
    linked.sort_unstable();
    let folders = children(&checkout().join("passes"));
    assert_eq!(
        linked,
        folders.iter().map(|folder| folder.file_name().unwrap()).collect::<Vec<_>>()
    );
}

#[test]
fn the_generated_docs_are_up_to_date() {
    for (file, arguments) in [
        ("docs/rules.md", &["passes", "--format", "markdown"][..]),
        ("docs/memlint.schema.json", &["schema"]),
    ] {
        let committed = std::fs::read_to_string(checkout().join(file)).unwrap();
        assert!(
            committed == run(&Fixture::claude(), arguments).out,
            "{file} is out of date; run `just docs`"
        );
    }
}

#[test]
fn every_rule_has_a_manual_and_every_option_a_description() {
    let reference = run(&Fixture::claude(), &["passes", "--format", "markdown"]).out;
    assert!(!reference.contains("|  |"), "an option or rule lacks its sentence");
    for section in reference.split("\n### ").skip(1) {
        assert!(
            section
                .split("\n## ")
                .next()
                .unwrap()
                .split("\n\n")
                .filter(|paragraph| !paragraph.trim().is_empty())
                .count()
                > 3,
            "{section}"
        );
    }
}

#[test]
fn new_pass_refuses_a_bad_name_and_never_overwrites() {
    let fixture = Fixture::claude();
    let statuses = ["../up", "stale", "made-by-test", "made-by-test"]
        .map(|name| run(&fixture, &["new-pass", name]).status);
    assert_eq!(statuses, [2, 2, 0, 2]);
    assert!(fixture.root().join("memlint-pass-made-by-test/tests/pass.rs").exists());
}
