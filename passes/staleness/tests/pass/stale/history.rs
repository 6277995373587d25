use memlint_core::testing::Fixture;
use memlint_pass_staleness::Staleness;

use super::{TARIFF, edited, expect, subjects, tidied};

const CLAIM: &str = "Run `tools/backup.sh`, and call `quote_tariff()`.";

#[test]
fn what_a_merge_commit_removed_is_gone() {
    let fixture = tidied()
        .git(&["switch", "-qc", "side"])
        .project_file("side.txt", "a")
        .commit("Work aside")
        .git(&["switch", "-q", "main"])
        .git(&["merge", "-q", "--no-ff", "--no-commit", "side"])
        .git(&["rm", "-q", "tools/backup.sh"])
        .project_file("src/pricing/rates.py", "def zone_of(parcel):\n    return 1\n")
        .commit("Merge");
    expect(fixture, &["quote_tariff", "tools/backup.sh"], &[CLAIM]);
}

#[test]
fn a_deletion_on_main_counts_before_it_is_pushed() {
    let fixture = tidied()
        .git(&["update-ref", "refs/remotes/origin/main", "HEAD"])
        .git(&["symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main"])
        .git(&["rm", "-q", "tools/backup.sh"])
        .commit("Drop");
    expect(fixture, &["tools/backup.sh"], &[CLAIM]);
}

#[test]
fn a_line_written_after_the_deletion_is_a_doubt_and_an_older_one_a_finding() {
    let note = |fixture: Fixture, body: &str| {
        let store = fixture.root().join("project/notes");
        let fixture = fixture.project_file("notes/MEMORY.md", "- [Backups](backups.md)\n");
        fixture
            .project_file("notes/backups.md", body)
            .commit("Note")
            .request(|request| request.paths = vec![store])
    };
    let delete = |fixture: Fixture| fixture.git(&["rm", "-q", "tools/backup.sh"]).commit("Drop");
    assert!(subjects(&note(delete(note(tidied(), "Backups matter.")), CLAIM)).is_empty());
    for older in [CLAIM, "`tools/backup.sh` has removed old dumps since May."] {
        assert_eq!(subjects(&delete(note(tidied(), older))), ["tools/backup.sh"], "{older}");
    }
}

#[test]
fn a_name_under_another_owner_is_not_the_one_that_went() {
    let fixture = edited("fees.py", TARIFF, "\n");
    let fixture = expect(fixture, &[], &["Call `Carrier.quote_tariff()`."]);
    expect(fixture, &["quote_tariff"], &["Call `Fees.quote_tariff()`."]);
}

#[test]
fn notes_that_cite_one_deleted_file_share_a_cause() {
    let fixture = tidied().note("one", "project", "Search", "Run `tools/reindex.sh`.").note(
        "two",
        "project",
        "Imports",
        "Afterwards, run `./tools/reindex.sh`.",
    );
    let linted = fixture.lint::<Staleness>();
    let [one, two] = linted.findings("stale")[..] else { panic!("two findings") };
    assert!(one.cause.is_some() && one.cause == two.cause);
}

#[test]
fn a_move_to_typescript_is_not_repaired_as_an_import_keeps_the_old_name() {
    let fixture = Fixture::claude()
        .project_file("src/money.js", "export const cents = 100;\n")
        .commit("Begin")
        .git(&["mv", "src/money.js", "src/money.ts"])
        .commit("Add types");
    let fixture = expect(fixture, &["src/money.js"], &["Rounding lives in `src/money.js`."]);
    assert!(fixture.lint::<Staleness>().one("stale").remedy.repairs().is_empty());
}
