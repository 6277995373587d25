use memlint_core::Edit;
use memlint_core::testing::Fixture;
use memlint_pass_staleness::Staleness;

use super::{TARIFF, expect, noting, subjects, tidied};

#[test]
fn a_deleted_file_cites_its_commit_and_date() {
    let fixture = noting(tidied(), "After an import, run `tools/reindex.sh:12`.");
    let head =
        std::fs::read_to_string(fixture.root().join("project/.git/refs/heads/main")).unwrap();
    let linted = fixture.lint::<Staleness>();
    let finding = linted.one("stale");
    assert_eq!(finding.kind, Some("path"));
    assert_eq!(finding.at.quote.as_deref(), Some("After an import, run `tools/reindex.sh:12`."));
    assert_eq!(
        finding.message,
        format!("`tools/reindex.sh` was deleted in {} (2026-12-01)", &head[..8])
    );
}

#[test]
fn a_path_is_matched_by_its_end_and_with_backslashes() {
    let fixture = expect(
        tidied(),
        &["reindex.sh"],
        &["The search data comes from reindex.sh.", "先运行reindex.sh再测试。"],
    );
    let fixture =
        expect(fixture, &[r".\tools\reindex.sh"], &[r"Run `.\tools\reindex.sh` nightly."]);
    expect(
        fixture,
        &["tools/reindex.sh"],
        &["```sh\nsh tools/reindex.sh\n```", "Run reindex.sh (tools/reindex.sh)."],
    );
}

#[test]
fn a_successor_is_followed_through_several_renames() {
    let fixture = tidied().git(&["rm", "-q", "src/pricing/rates.py"]);
    let fixture =
        fixture.project_file("lib/fees.py", format!("{TARIFF}# checked\n")).commit("Move again");
    let linted = noting(fixture, "Prices live in `src/tariff.py`.").lint::<Staleness>();
    assert!(linted.one("stale").message.ends_with("is now `lib/fees.py`"));
}

#[test]
fn a_moved_folder_names_its_new_place() {
    let fixture = tidied().git(&["mv", "tools", "ops"]).commit("Rename the folder");
    let linted = noting(fixture, "Maintenance scripts are in `tools/`.").lint::<Staleness>();
    assert!(linted.one("stale").message.ends_with("is now `ops/`"));
}

#[test]
fn paths_with_brackets_or_other_alphabets_are_read_whole() {
    let fixture = tidied()
        .project_file("web/[slug]/view.tsx", "a")
        .project_file("文档/设计.md", "b")
        .commit("Add");
    let fixture = fixture.git(&["rm", "-qr", "web", "文档"]).commit("Drop");
    expect(
        fixture,
        &["web/[slug]/view.tsx", "文档/设计.md"],
        &["See `web/[slug]/view.tsx` and `文档/设计.md`."],
    );
}

#[test]
fn only_paths_inside_the_repository_are_judged() {
    let fixture = tidied();
    let inside = format!("{}/project/tools/reindex.sh", fixture.root().display());
    let fixture = expect(fixture, &[&inside], &[&format!("Run `{inside}`.")]);
    let outside = [
        "Run `/opt/tools/reindex.sh`.",
        "Run `~/tools/reindex.sh`.",
        "Run `../tools/reindex.sh`.",
        "Run `$OTHER/tools/reindex.sh`.",
        r"Run `D:\tools\reindex.sh`.",
        "See https://example.com/tools/reindex.sh for it.",
        "Run `tools/invented.sh`, then `tools/backup.sh`.",
        "Scripts follow the pattern `*-reindex.sh`.",
    ];
    expect(fixture, &[], &outside);
}

#[test]
fn generic_names_ignored_files_and_prose_prove_nothing() {
    let files =
        ["demo/config.json", "demo/jobs/a.txt", "demo/cli/b.txt", "demo/vue.js", "local.toml"];
    let fixture =
        files.iter().fold(tidied(), |fixture, file| fixture.project_file(file, file)).commit("Add");
    let fixture = fixture
        .git(&["rm", "-qr", "demo", "local.toml"])
        .project_file(".gitignore", "local.toml\n")
        .commit("Drop");
    let quiet = [
        "Edit `config.json`.",
        "Output goes to `jobs/`.",
        "Both demo/cli modes work.",
        "We use Vue.js.",
        "Edit `local.toml`.",
    ];
    expect(expect(fixture, &[], &quiet), &["demo/config.json"], &["Edit `demo/config.json`."]);
}

#[test]
fn a_file_that_was_renamed_is_gone_even_if_its_folder_is_now_ignored() {
    let fixture =
        tidied().git(&["rm", "-qr", "src"]).project_file(".gitignore", "src/\n").commit("Untrack");
    let fixture = expect(fixture, &[], &["See `src/pricing/rates.py`."]);
    let linted = noting(fixture, "See `src/tariff.py`.").lint::<Staleness>();
    assert!(linted.one("stale").message.ends_with("and has since been deleted"));
}

#[test]
fn a_deleted_note_is_not_a_stale_path() {
    let fixture = tidied()
        .project_file("notes/MEMORY.md", "# Index")
        .project_file("notes/lunch_rule.md", "x")
        .commit("Add");
    expect(
        fixture.git(&["rm", "-q", "notes/lunch_rule.md"]).commit("Drop"),
        &[],
        &["See `lunch_rule.md`."],
    );
}

#[test]
fn a_file_is_not_gone_while_any_checkout_or_the_default_branch_has_it() {
    let note = ["Run `tools/reindex.sh`."];
    expect(tidied().project_file("ops/tools/reindex.sh", "not committed yet"), &[], &note);
    expect(
        tidied().git(&["worktree", "add", "-q", "-b", "older", "../older", "HEAD~1"]),
        &[],
        &note,
    );
    expect(
        tidied()
            .git(&["worktree", "add", "-q", "../next"])
            .write("next/tools/reindex.sh", "back again"),
        &[],
        &note,
    );
    let on_a_branch = tidied()
        .git(&["switch", "-qc", "cleanup"])
        .git(&["rm", "-q", "tools/backup.sh"])
        .commit("Drop");
    expect(on_a_branch, &[], &["Run `tools/backup.sh`."]);
    expect(tidied().git(&["branch", "forgotten", "HEAD~1"]), &["tools/reindex.sh"], &note);
}

fn replacement(edit: &Edit) -> (std::ops::Range<usize>, &str) {
    let Edit::Replace(span, new) = edit else { panic!("a repair makes no file") };
    (span.range(), new)
}

#[test]
fn a_rename_is_repaired_in_the_spelling_of_the_note() {
    let fixture = noting(tidied(), "See `./src/tariff.py:3`, `src\\tariff.py` and tariff.py.");
    let repaired = "See `./src/pricing/rates.py:3`, `src\\pricing\\rates.py` and rates.py.";
    let mut text = std::fs::read_to_string(fixture.root().join("memory/topic.md")).unwrap();
    let mut edits = fixture.lint::<Staleness>().one("stale").remedy.repairs().concat();
    edits.sort_by_key(|edit| std::cmp::Reverse(replacement(edit).0.start));
    edits.iter().map(replacement).for_each(|(range, new)| text.replace_range(range, new));
    assert!(text.contains(repaired), "{text}");
    assert!(subjects(&noting(fixture, repaired)).is_empty());
}

#[test]
fn confident_and_indexed_memories_rank_first() {
    let vague = "Search data comes out of `tools/reindex.sh`.";
    let fixture = tidied()
        .file("a-unindexed.md", vague)
        .note("b-indexed", "reference", "Search", vague)
        .file("c-confident.md", format!("---\nconfidence: 0.95\n---\n{vague}"));
    let linted = fixture.lint::<Staleness>();
    let files: Vec<_> =
        linted.findings("stale").iter().map(|finding| finding.at.file.clone()).collect();
    assert_eq!(files, ["c-confident.md", "b-indexed.md", "a-unindexed.md"]);
}

#[test]
fn every_layout_is_checked() {
    let entry = "- **[ops]** Run `tools/purge.sh` weekly\n";
    for (fixture, file) in [
        (Fixture::agent_context(), "lessons.md"),
        (Fixture::aioson(), "rules/ops.md"),
        (Fixture::claude(), "MEMORY.md"),
    ] {
        let fixture =
            fixture.file(file, entry).project_file("tools/purge.sh", "true").commit("Begin");
        assert_eq!(
            subjects(&fixture.git(&["rm", "-q", "tools/purge.sh"]).commit("Drop")),
            ["tools/purge.sh"]
        );
    }
}
