use std::path::PathBuf;

use memlint_core::layouts::children;
use memlint_core::testing::Fixture;
use memlint_pass_doctor::Doctor;
use rusqlite::Connection;
use serde_json::json;

const SCHEMA: &str = "PRAGMA journal_mode = WAL;
    CREATE TABLE execution_events (event_type, payload_json, created_at);
    CREATE TABLE project_learnings (learning_id, status, promoted_to, updated_at);
    CREATE TABLE evolution_log (event_type, feature_slug, start_at, payload_json);";

/// A project with the rules `old` and `new`, and features `f1`, `f2`… closed `gap` days apart.
fn project(features: i64, gap: i64) -> Fixture {
    let row = |n| {
        format!(
            "| f{n} | done | — | {} |\n",
            jiff::civil::date(2024, 1, 1) + jiff::Span::new().days(n * gap)
        )
    };
    let table = format!(
        "| a | b | c | d |\n|-|-|-|-|\n{}| next | in_progress | — | — |\n",
        (1..=features).rev().map(row).collect::<String>()
    );
    let files =
        ["rules/old.md", "rules/new.md", "rules/README.md", "rules/_draft.md", "runtime/.keep"];
    files
        .iter()
        .fold(Fixture::aioson(), |project, file| project.file(file, "Text."))
        .file("context/features.md", table)
}

fn path(project: &Fixture) -> PathBuf {
    project.root().join("project/.aioson/runtime/aios.sqlite")
}

fn database(project: &Fixture) -> Connection {
    let connection = Connection::open(path(project)).unwrap();
    connection.execute_batch(SCHEMA).unwrap();
    connection
}

fn load(database: &Connection, rule: &str, feature: Option<&str>) {
    let payload = json!({"target_slug": rule, "feature_slug": feature}).to_string();
    database
        .execute(
            "INSERT INTO execution_events VALUES ('rule_loaded', ?1, '2026-06-01T12:00:00.000Z')",
            [payload],
        )
        .unwrap();
}

fn subjects(project: &Fixture, rule: &str) -> Vec<String> {
    project
        .lint::<Doctor>()
        .findings(rule)
        .iter()
        .filter_map(|finding| finding.subject.clone())
        .collect()
}

#[test]
fn the_window_grows_with_a_slow_pace_and_has_a_floor() {
    for (gap, floor, outside, inside) in
        [(7, 5, "f5", "f6"), (43, 5, "f3", "f4"), (42, 5, "f4", "f5"), (7, 2, "f8", "f9")]
    {
        let project = project(10, gap).file(
            "config/learning-loop.json",
            json!({"staleness_window_features_min": floor}).to_string(),
        );
        let database = database(&project);
        load(&database, "old", Some(outside));
        load(&database, "new", Some(inside));
        assert_eq!(subjects(&project, "rule-staleness"), ["old"], "gap {gap}, floor {floor}");
    }
}

#[test]
fn a_load_without_a_feature_keeps_a_rule_alive_and_hints_are_quoted() {
    let project = project(6, 7).file("rules/a b;$(c).md", "Text.");
    let database = database(&project);
    load(&database, "old", None);
    load(&database, "new", Some("f6"));
    let report = project.lint::<Doctor>();
    assert_eq!(
        report.one("rule-staleness").commands,
        ["aioson memory:archive --id=rule:'a b;$(c)' --reason=\"<reason>\""]
    );
}

#[test]
fn an_orphan_says_whether_its_rule_is_missing_or_unread() {
    let project = project(1, 7);
    let database = database(&project);
    load(&database, "old", None);
    let learnings = "INSERT INTO project_learnings VALUES
        ('used', 'promoted', '.aioson/rules/old.md', '2026-06-01 11:00:00'),
        ('unread', 'promoted', '.aioson/rules/old.md', '2026-06-01 13:00:00'),
        ('unwritten', 'promoted', '.aioson/rules/none.md', '2026-01-01T00:00:00Z'),
        ('young', 'active', NULL, NULL)";
    database.execute_batch(learnings).unwrap();
    let report = project.lint::<Doctor>();
    let found: Vec<_> = report
        .findings("learning-orphans")
        .iter()
        .map(|finding| (finding.subject.as_deref(), finding.kind))
        .collect();
    assert_eq!(
        found,
        [(Some("unread"), Some("never-loaded")), (Some("unwritten"), Some("missing"))]
    );
}

#[test]
fn lag_starts_at_five_features_and_shows_failed_phases() {
    let log = "INSERT INTO evolution_log VALUES ('auto_distillation', 'f1', '', ''), ('auto_distillation', 'f1', '', ''),
               ('distillation_failed', 'f3', '', '{\"error_phase\": \"promote\"}')";
    let [few, enough] = [4, 5].map(|features| {
        let project = project(features, 7);
        database(&project).execute_batch(log).unwrap();
        project.lint::<Doctor>()
    });
    assert!(few.findings("distillation-lag").is_empty());
    let lag = enough.one("distillation-lag");
    assert_eq!(
        lag.message,
        "5 features closed, 1 auto_distillation event recorded. None for: f5, f4, f3, f2."
    );
    assert_eq!(lag.details, ["f3: distillation failed in phase 'promote'"]);
    assert!(enough.skipped("rule-staleness").unwrap().contains("no rule_loaded event"));
}

#[test]
fn a_live_writer_is_seen_and_never_blocked() {
    let project = project(6, 7);
    let writer = database(&project);
    writer.busy_timeout(std::time::Duration::ZERO).unwrap();
    load(&writer, "new", Some("f6"));
    writer.execute_batch("BEGIN IMMEDIATE").unwrap();
    load(&writer, "old", Some("f6"));
    assert_eq!(subjects(&project, "rule-staleness"), ["old"], "only committed rows count");
    writer.execute_batch("COMMIT").unwrap();
    std::thread::scope(|scope| {
        let writing = scope.spawn(move || {
            (0..300).for_each(|_| load(&writer, "new", Some("f5")));
            writer
        });
        assert!(subjects(&project, "rule-staleness").is_empty());
        assert!(writing.join().is_ok(), "every write went through at once");
    });
}

#[test]
fn no_file_is_made_or_changed_beside_the_database() {
    let (source, closed, copied) = (project(6, 7), project(6, 7), project(6, 7));
    let writer = database(&source);
    load(&writer, "new", Some("f6"));
    for suffix in ["sqlite", "sqlite-wal"] {
        std::fs::copy(path(&source).with_extension(suffix), path(&copied).with_extension(suffix))
            .unwrap();
    }
    load(&database(&closed), "new", Some("f6"));
    for project in [closed, copied] {
        let contents = || {
            children(path(&project).parent().unwrap())
                .into_iter()
                .map(|file| (std::fs::read(&file).unwrap(), file))
                .collect::<Vec<_>>()
        };
        let before = contents();
        assert_eq!(subjects(&project, "rule-staleness"), ["old"]);
        assert!(contents() == before);
    }
}

#[test]
fn the_wal_of_an_empty_database_stays() {
    let project = project(6, 7);
    let wal = path(&project).with_extension("sqlite-wal");
    std::fs::write(path(&project), "").unwrap();
    std::fs::write(&wal, "Frames").unwrap();
    assert!(project.lint::<Doctor>().skipped("rule-staleness").unwrap().contains("is empty"));
    assert_eq!(std::fs::read_to_string(wal).unwrap(), "Frames");
}

#[test]
fn a_writer_that_comes_and_goes_leaves_no_file_behind() {
    let project = project(6, 7);
    drop(database(&project));
    let files = || children(path(&project).parent().unwrap());
    let before = files();
    for _ in 0..30 {
        let writer = Connection::open(path(&project)).unwrap();
        load(&writer, "new", Some("f6"));
        std::thread::scope(|scope| {
            scope.spawn(|| project.lint::<Doctor>());
            drop(writer);
        });
        assert_eq!(files(), before);
    }
}

#[test]
fn what_cannot_be_answered_is_skipped_with_its_cause() {
    let reason = |project: &Fixture, rule| {
        project.lint::<Doctor>().skipped(rule).unwrap_or_default().to_owned()
    };
    assert!(reason(&project(6, 7), "distillation-lag").contains("does not exist"));
    assert!(
        reason(&project(6, 7).file("runtime/aios.sqlite", "x".repeat(999)), "rule-staleness")
            .contains("not a database")
    );
    assert!(
        reason(
            &project(6, 7).file("context/project.context.md", "---\nclassification: micro\n---\n"),
            "learning-orphans"
        )
        .contains("MICRO")
    );

    let older = project(6, 7);
    let database = database(&older);
    load(&database, "new", None);
    database.execute_batch("ALTER TABLE evolution_log DROP COLUMN feature_slug").unwrap();
    assert!(reason(&older, "distillation-lag").contains("no such column: feature_slug"));
    assert_eq!(subjects(&older, "rule-staleness"), ["old"]);

    database
        .execute_batch(
            "PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE; DELETE FROM execution_events",
        )
        .unwrap();
    assert!(reason(&older, "rule-staleness").contains("locked"));
}
