//! `--output` and `--baseline` never replace a memory, and never make one.

use memlint_core::testing::Fixture;

use crate::support::*;

fn stores() -> Fixture {
    healthy()
        .file("MEMORY.md", "- [Ports](ports.md)\n- [Map](map.html)\n")
        .file("map.html", "A map.")
        .file(".archive/old.md", "Old.")
        .write("loose/idea.md", "An idea.")
        .write("home/.claude/projects/-other/memory/theirs.md", "Theirs.")
        .write("project/CLAUDE.md", "Rules.")
        .write("project/.claude/agent-memory/tester/new.md", "New.")
        .write("project/.agent-context/layer1.md", "A layer.")
        .write("project/.agent-context/memory/lessons.md", "- A lesson.")
        .write("project/.aioson/runtime/aios.sqlite", "A database.")
}

fn assert_refused(fixture: &Fixture, command: &[&str], file: &str) {
    let before = files(fixture.root());
    let ran = run(fixture, &[command, &["--output", file]].concat());
    assert!(ran.status == 2 && ran.err.contains("--output"), "{command:?} {file}: {}", ran.err);
    assert!(files(fixture.root()) == before, "{command:?} {file}");
}

#[test]
fn no_command_writes_over_a_file_of_any_store() {
    let fixture = stores();
    for file in [
        "memory/MEMORY.md",
        "project/../memory/./ports.md",
        "memory/new.md",
        "memory/map.html",
        "memory/.archive/old.md",
        "home/.claude/projects/-other/memory/theirs.md",
        "project/CLAUDE.md",
        "project/.claude/agent-memory/tester/new.md",
        "project/.agent-context/layer1.md",
        "project/.aioson/runtime/aios.sqlite",
    ] {
        for command in [&["memory"][..], &["patch", "memory"], &["passes"]] {
            assert_refused(&fixture, command, file);
        }
    }
    assert_refused(&fixture, &["doctor", "loose"], "loose/idea.md");
}

#[test]
fn a_refusal_in_json_goes_to_standard_output_instead() {
    let (fixture, command) = (stores(), ["loose", "missing", "--format", "json"]);
    assert_refused(&fixture, &command, "loose/idea.md");
    assert_eq!(
        run(&fixture, &[&command[..], &["-o", "loose/idea.md"]].concat()).json()["ok"],
        false
    );
}

#[cfg(unix)]
#[test]
fn links_of_either_kind_and_in_either_direction_are_seen_through() {
    use std::os::unix::fs::symlink;
    let fixture = stores().write("elsewhere/real.md", "Real.");
    let at = |path: &str| fixture.root().join(path);
    symlink("memory/ports.md", at("report.html")).unwrap();
    symlink("memory", at("folder")).unwrap();
    symlink(at("elsewhere/real.md"), at("home/.claude/projects/-other/memory/linked.md")).unwrap();
    std::fs::hard_link(at("memory/ports.md"), at("twin.patch")).unwrap();
    for file in ["report.html", "folder/ports.md", "elsewhere/real.md", "twin.patch"] {
        assert_refused(&fixture, &["memory"], file);
    }
    symlink("memory/unborn.md", at("dangling")).unwrap();
    assert_eq!(run(&fixture, &["memory", "-o", "dangling"]).status, 2);
    assert!(!at("memory/unborn.md").exists());
    assert_eq!(run(&fixture, &["passes", "-o", "/dev/null"]).status, 0);
}

#[test]
fn a_report_may_replace_an_earlier_one() {
    let fixture = healthy().project_file("MEMORY.md", "- A fact.").commit("Start");
    for file in ["report.md", "project/report.md", "memory/repairs.patch"] {
        for _ in 0..2 {
            let ran = run(&fixture, &["memory", "--output", file]);
            assert_eq!(ran.status, 0, "{file}: {}", ran.err);
        }
    }
}

#[test]
fn instructions_are_neither_replaced_nor_made() {
    let fixture = (stores().write("project/CLAUDE.md", "See @docs/style.md and docs/report.md"))
        .write("project/docs/style.md", "Style.")
        .write("project/docs/report.md", "A report.")
        .write("project/.claude/rules/r.md", "A rule.")
        .write("home/.claude/rules/web/r.md", "A rule.");
    for file in [
        "project/.claude/rules/r.md",
        "project/.claude/rules/new.md",
        "home/.claude/rules/web/r.md",
        "project/docs/style.md",
        "project/AGENTS.md",
    ] {
        assert_refused(&fixture, &["project"], file);
    }
    let ran = run(&fixture, &["memory", "project", "-o", "project/docs/report.md"]);
    assert!(!ran.err.contains("--output"), "{}", ran.err);
}

#[test]
fn a_baseline_never_becomes_a_note() {
    let fixture = stores();
    let accept = |file| run(&fixture, &["baseline", "memory", "--baseline", file]);
    let before = files(fixture.root());
    for file in ["memory/new.md", "memory/sub/new.md", "MEMORY.md", "project/.claude/rules/b.md"] {
        let ran = accept(file);
        assert!(ran.status == 2 && ran.err.contains("become one"), "{file}: {}", ran.err);
    }
    assert!(files(fixture.root()) == before);
    for _ in 0..2 {
        assert_eq!(accept("memory/accepted.json").status, 0);
    }
}
