use memlint_pass_staleness::Staleness;

use super::{expect, noting, subjects, tidied};

const SCRIPT: &[&str] = &["tools/reindex.sh"];

#[test]
fn a_note_that_says_it_is_gone_is_no_finding() {
    let bodies = [
        "Run `tools/reindex.sh` nightly.\n\nUpdate: reindex.sh was removed in May.",
        "`tools/reindex.sh` → `ops/refresh.sh`",
        "Never recreate `tools/reindex.sh`.",
        "# Scripts\n\n## Removed\n\n- `tools/reindex.sh`",
        "~~Run `tools/reindex.sh`.~~",
        "We removed some scripts, e.g. `tools/reindex.sh`.",
        "`tools/reindex.sh`\r\nis no longer there.",
        "`tools/reindex.sh` wurde im Mai gelöscht.",
        "El script `tools/reindex.sh` fue eliminado.",
        "`tools/reindex.sh` a été supprimé.",
        "`tools/reindex.sh` è stato rimosso.",
        "`tools/reindex.sh` foi removido.",
        "`tools/reindex.sh` は削除した。",
        "`tools/reindex.sh` 는 삭제했다.",
        "`tools/reindex.sh` 已经删除。",
        "Удалили `tools/reindex.sh` в мае.",
    ];
    expect(tidied(), &[], &bodies);
    assert!(subjects(&tidied().file("MEMORY.md", "- `tools/reindex.sh` was removed\n")).is_empty());
}

#[test]
fn naming_the_successor_or_the_commit_is_a_retraction_without_words() {
    let fixture = expect(tidied(), &[], &["Hinnat: `src/tariff.py`, nykyään `pricing/rates.py`."]);
    let head =
        std::fs::read_to_string(fixture.root().join("project/.git/refs/heads/main")).unwrap();
    expect(fixture, &[], &[&format!("`tools/reindex.sh` poistettiin ({}).", &head[..7])]);
}

#[test]
fn words_that_only_look_like_a_retraction_do_not_hide_a_claim() {
    let bodies = [
        "The cron job is gone. Run `tools/reindex.sh` by hand.",
        "Run `tools/reindex.sh` with `removed` as its argument, then clear the deleted_rows table.",
        "Don't merge them — `tools/reindex.sh` needs both.",
        "`tools/reindex.sh` → rebuilds the search data",
        "# Ops\n\n## Renamed services\n\n- `tools/reindex.sh` lives beside them.",
    ];
    expect(tidied(), SCRIPT, &bodies);
}

#[test]
fn what_scores_too_low_is_a_doubt_with_what_git_proved() {
    let fixture = noting(tidied(), "We removed `tools/reindex.sh`.");
    let linted = fixture.lint::<Staleness>();
    let [doubt] = linted.doubts("stale")[..] else { panic!("one doubt") };
    assert_eq!(doubt.subject.as_deref(), Some(SCRIPT[0]));
    assert!(doubt.fact.as_ref().unwrap().starts_with("was deleted in "));
    assert_eq!(subjects(&fixture.option("stale-threshold", 0.0)), SCRIPT);
}

#[test]
fn a_dated_record_ranks_below_a_standing_claim() {
    let fixture = tidied()
        .note("a-log", "project", "Log", "## 2026-03-02\n\nRun `tools/reindex.sh`.")
        .note("search", "project", "Search", "Run `tools/reindex.sh`.");
    let linted = fixture.option("stale-threshold", 0.0).lint::<Staleness>();
    let files: Vec<_> = linted.findings("stale").iter().map(|finding| &finding.at.file).collect();
    assert_eq!(files, ["search.md", "a-log.md"]);
}

#[test]
fn a_comment_or_a_memory_of_another_project_is_not_judged() {
    expect(tidied(), &[], &["<!-- Run `tools/reindex.sh`. -->"]);
    let scoped = |name| format!("---\nscope: project:{name}\n---\nRun `tools/reindex.sh`.");
    let fixture = tidied().file("here.md", scoped("project")).file("there.md", scoped("bakery"));
    assert_eq!(subjects(&fixture), SCRIPT);
}

#[test]
fn an_earlier_revision_still_has_the_file() {
    let quiet = ["Run `git show v2:tools/reindex.sh`.", "See `git log -- tools/reindex.sh`."];
    expect(expect(tidied(), &[], &quiet), SCRIPT, &["Run `git log`, then `tools/reindex.sh`."]);
}
