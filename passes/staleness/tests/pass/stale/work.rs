use memlint_core::testing::Fixture;
use memlint_pass_staleness::Staleness;

use super::{expect, noting, tidied};

/// #7 merged `feat/labels`, #8 was squashed, and `feat/returns` is under way.
fn merged() -> Fixture {
    tidied()
        .git(&["switch", "-qc", "feat/labels"])
        .commit("Print labels")
        .git(&["switch", "-q", "main"])
        .git(&[
            "merge",
            "-q",
            "--no-ff",
            "feat/labels",
            "-m",
            "Merge pull request #7 from depot/feat/labels",
        ])
        .git(&["branch", "-qd", "feat/labels"])
        .commit("Weigh parcels (#8)")
        .git(&["switch", "-qc", "feat/returns"])
        .commit("Answer the review (#9)")
}

#[test]
fn an_open_pull_request_with_a_merge_or_squash_commit_is_stale() {
    let bodies = [
        "PR #7 is open.",
        "Labels: PR #7 (not merged yet).",
        "Finish open PR #7 first.",
        "PR #7 待合并",
        "La PR #7 è ancora aperta.",
    ];
    let fixture = noting(expect(merged(), &["PR #7"], &bodies), "Pull request #8 is in review.");
    let linted = fixture.lint::<Staleness>();
    assert_eq!(linted.one("stale").kind, Some("pr"));
    assert!(linted.one("stale").message.contains("but was merged in "));
}

#[test]
fn other_mentions_of_a_pull_request_are_not() {
    let bodies = [
        "Labels came with PR #7.",
        "PR #7 adds open graph tags.",
        "PR #7 is open.\n\nLater: #7 merged.",
        "After PR #7, PR #30 is open.",
        "Issue #7 is open, and so is step PR 8.",
        "Upstream PR #7 is open.",
        "PR #9 is open.",
    ];
    expect(merged(), &[], &bodies);
}

#[test]
fn a_merged_and_deleted_branch_is_stale_while_called_unfinished() {
    let open = ["In progress on branch `feat/labels`.", "The `feat/labels` branch is not merged."];
    let quiet = [
        "Labels came from branch `feat/labels`.",
        "In progress on branch `feat/returns`.",
        "In progress on branch `feat/unheard-of`.",
    ];
    let fixture = expect(expect(merged(), &["feat/labels"], &open), &[], &quiet);
    expect(fixture.git(&["branch", "feat/labels"]), &[], &open);
}
