mod cache;
mod history;
mod names;
mod online;
mod paths;
mod unusable_git;
mod wording;
mod work;

use std::ffi::OsStr;
use std::process::Command;

use memlint_core::testing::Fixture;
use memlint_pass_staleness::Staleness;

const TARIFF: &str = "def quote_tariff(parcel):\n    return parcel.weight * 3\n\ndef zone_of(parcel):\n    return 1\n";

/// A project that deleted `tools/reindex.sh` and moved `src/tariff.py` to `src/pricing/rates.py`.
fn tidied() -> Fixture {
    Fixture::claude()
        .project_file("tools/reindex.sh", "echo reindexing\n")
        .project_file("tools/backup.sh", "echo saving everything\n")
        .project_file("src/tariff.py", TARIFF)
        .commit("Begin")
        .git(&["rm", "-q", "tools/reindex.sh", "src/tariff.py"])
        .project_file("src/pricing/rates.py", TARIFF)
        .commit("Tidy")
}

/// A project in which `file` changed from `old` to `new`.
fn edited(file: &str, old: &str, new: &str) -> Fixture {
    Fixture::claude()
        .project_file(file, old)
        .commit("Begin")
        .project_file(file, new)
        .commit("Change")
}

fn noting(fixture: Fixture, body: &str) -> Fixture {
    fixture.note("topic", "project", "A topic", body)
}

/// The subjects of the findings, sorted.
fn subjects(fixture: &Fixture) -> Vec<String> {
    let linted = fixture.lint::<Staleness>();
    assert_eq!(linted.skipped("stale"), None);
    let mut subjects: Vec<_> =
        linted.findings("stale").iter().filter_map(|found| found.subject.clone()).collect();
    subjects.sort();
    subjects
}

/// Lints a note with each body in turn, and expects these subjects every time.
#[track_caller]
fn expect(mut fixture: Fixture, expected: &[&str], bodies: &[&str]) -> Fixture {
    for body in bodies {
        fixture = noting(fixture, body);
        assert_eq!(subjects(&fixture), expected, "{body}");
    }
    fixture
}

/// Runs `body` in a copy of the test `name` that has only these variables, and `PATH` unless it is
/// among them. Returns true in the original, once the copy has passed.
fn with_environment(name: &str, variables: &[(&str, &OsStr)], body: impl FnOnce()) -> bool {
    const IN_COPY: &str = "MEMLINT_TEST_COPY";
    if std::env::var_os(IN_COPY).is_some() {
        body();
        return false;
    }
    let home = tempfile::tempdir().unwrap();
    let mut copy = Command::new(std::env::current_exe().unwrap());
    copy.env_clear()
        .env(IN_COPY, "1")
        .env("HOME", home.path())
        .env("PATH", std::env::var_os("PATH").unwrap());
    let done =
        copy.envs(variables.iter().copied()).args([name, "--include-ignored"]).output().unwrap();
    let printed = String::from_utf8_lossy(&done.stdout);
    assert!(done.status.success() && printed.contains(" 1 passed"), "{printed}");
    true
}
