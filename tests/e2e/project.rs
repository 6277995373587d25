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
fn every_rule_has_a_folder_with_its_code_and_manual() {
    let listed = run(&Fixture::claude(), &["passes", "--format", "json"]).json();
    for pass in listed["passes"].as_array().unwrap() {
        let name = pass["name"].as_str().unwrap();
        for rule in pass["rules"].as_array().unwrap() {
            let module = rule["id"].as_str().unwrap().replace('-', "_");
            let folder = checkout().join("passes").join(name).join("src").join(module);
            let has = |file| folder.join(file).is_file();
            assert!(has("mod.rs") && has("manual.md"), "{}", folder.display());
        }
    }
}

#[test]
fn every_numeric_option_has_bounds_that_are_enforced() {
    let schema = run(&Fixture::claude(), &["schema"]).json();
    let passes = schema["properties"]["passes"]["properties"].as_object().unwrap();
    for (pass, table) in passes {
        for (key, option) in table["properties"].as_object().unwrap() {
            let Some(default) = option["default"].as_f64() else { continue };
            let [least, most] = ["minimum", "maximum"].map(|bound| {
                option[bound].as_f64().unwrap_or_else(|| panic!("{pass}.{key} has no {bound}"))
            });
            assert!(least >= 0.0 && (least..=most).contains(&default), "{pass}.{key}");
            for (value, status) in [(least - 1.0, 2), (least, 0), (most, 0), (most + 1.0, 2)] {
                let store = healthy().write("own.toml", format!("passes.{pass}.{key} = {value}"));
                let ran = run(&store, &["memory", "--config", "own.toml"]);
                assert_eq!(ran.status, status, "{pass}.{key} = {value}: {}", ran.err);
            }
        }
    }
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
    let statuses = ["../up", "stale", "type", "made-by-test", "made-by-test"]
        .map(|name| run(&fixture, &["new-pass", name]).status);
    assert_eq!(statuses, [2, 2, 2, 0, 2]);
    assert!(fixture.root().join("memlint-pass-made-by-test/tests/pass/main.rs").exists());
}
