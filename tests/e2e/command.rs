use memlint_core::testing::Fixture;
use unicode_width::UnicodeWidthStr;

use crate::support::*;

#[test]
fn a_healthy_store_gets_a_short_plain_report() {
    let ran = run(&healthy(), &["memory"]);
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    assert!(
        ran.out.lines().count() <= 16
            && ran.out.ends_with("No findings.\n")
            && !ran.out.contains('\u{1b}'),
        "{}",
        ran.out
    );
    assert!(run(&healthy(), &["memory", "--color", "always"]).out.contains('\u{1b}'));
}

#[test]
fn no_command_writes_to_the_project() {
    let demo = demo();
    let before = files(&demo.root().join("project"));
    for command in ["-v", "doctor", "patch", "review", "baseline"] {
        assert_eq!(run(&demo, &[command, "project"]).status, 0);
    }
    assert!(files(&demo.root().join("project")) == before);
}

#[test]
fn exit_statuses() {
    let warned = || healthy().file("stray.md", "Text.");
    assert_eq!(run(&warned(), &["memory"]).status, 0);
    assert_eq!(run(&warned(), &["memory", "--fail-on", "warning"]).status, 1);
    assert_eq!(run(&healthy(), &["memory", "--repo", "nowhere"]).status, 1);
    let dead = run(&warned().file("MEMORY.md", "- [A](a.md)"), &["memory", "--format", "json"]);
    assert_eq!(
        (dead.status, &dead.json()["ok"], &dead.json()["failed_count"]),
        (1, &false.into(), &3.into())
    );
    for arguments in [
        ["nowhere", "-v"],
        ["memory", "--no-such-flag"],
        ["--only", "stael"],
        ["memory", "--only=unused"],
    ] {
        let ran = run(&healthy(), &[&arguments[..], &["--format", "json"]].concat());
        assert_eq!((ran.status, &ran.json()["ok"]), (2, &false.into()), "{arguments:?}");
    }
}

#[test]
fn only_and_skip_take_passes_and_rules() {
    let checks = |arguments: &[&str]| {
        let store = report(&healthy(), &[&["memory"], arguments].concat());
        store["checks"]
            .as_array()
            .unwrap()
            .iter()
            .map(|check| check["rule"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        checks(&["--only", "integrity,merge", "--skip", "orphan"]),
        ["merge", "dead-link", "frontmatter", "merge-marker", "vanished", "unreachable"]
    );
    assert!(run(&healthy(), &["memory", "--skip", "orfan"]).err.contains("did you mean `orphan`?"));
}

#[test]
fn long_runs_fold_and_verbose_unfolds_them() {
    let store = (0..20).fold(healthy(), |store, number| store.file(&format!("n{number}.md"), ""));
    assert!(run(&store, &["memory"]).out.contains("[ORPHAN] 17 more"));
    assert_eq!(run(&store, &["memory", "-v"]).out.matches("[ORPHAN] warning").count(), 20);
    assert_eq!(run(&store, &["memory", "-q", "--only", "orphan"]).out.lines().count(), 20);
}

#[test]
fn findings_with_one_cause_are_one_entry_for_people_and_several_for_programs() {
    let cite = |store: Fixture, number| store.file(&format!("n{number}.md"), "[Gone](gone.md)");
    let store = (0..6).fold(healthy(), cite).file("other.md", "[Lost](lost.md)");
    let print = |format| run(&store, &["memory", "--only", "dead-link", "--format", format]).out;
    let text = print("text");
    assert_eq!(text.matches("[DEAD-LINK] warning").count(), 2, "{text}");
    assert!(text.contains("also at n1.md:1, n2.md:1, n3.md:1, n4.md:1, n5.md:1\n"), "{text}");
    assert!(!text.contains("more (-v") && !text.contains("  3. "), "{text}");
    assert!(print("markdown").contains("  - Also at `n1.md:1`, `n2.md:1`,"));
    assert_eq!(places(&report(&store, &["memory"]), "dead-link").len(), 7);
}

#[test]
fn tables_line_up_with_cjk_text() {
    let table = run(&healthy().file("設定メモ.md", "本文"), &["memory"]).out;
    let column = |cell: &str| table.lines().find_map(|line| Some(line.split_once(cell)?.0.width()));
    assert_eq!(column("設定メモ.md"), column("Worst offender"));
}

#[test]
fn explain_and_completions() {
    let fixture = Fixture::claude();
    let manual = run(&fixture, &["explain", "[PRUNE]"]).out;
    assert!(manual.starts_with("# prune\n") && manual.contains("min-confidence = 0.6"), "{manual}");
    assert!(
        run(&fixture, &["explain", "living-memory:rule_staleness"])
            .out
            .starts_with("# rule-staleness")
    );
    assert!(run(&fixture, &["completions", "bash"]).out.contains("--fail-on"));
}

#[test]
fn review_ranks_pairs_and_takes_a_limit() {
    let review =
        run(&demo(), &["review", "project/.claude/memory", "--limit", "1", "--format", "json"])
            .json();
    let [pair] = review["pairs"].as_array().unwrap().as_slice() else { panic!("{review}") };
    let mut files = [pair["file"].as_str().unwrap(), pair["other"].as_str().unwrap()];
    files.sort();
    assert_eq!(files, ["ask-before-migrating.md", "migration-approval.md"]);
}

#[test]
fn a_closed_pipe_is_success() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let done =
        command(&healthy(), &["passes"]).current_dir(checkout()).stdout(writer).output().unwrap();
    assert_eq!((done.status.code(), done.stderr.len()), (Some(0), 0));
}
