use std::path::{Path, PathBuf};

use memlint_core::layouts::claude::slug;
use memlint_core::testing::{Fixture, Linted};
use memlint_core::{Level, Mode};
use memlint_pass_doctor::Doctor;
use serde_json::json;

const CITES: &str = "See `src/tax/rates.py` and `src/tax/rounding.py`.";

fn client_dir(machine: &Fixture, project: impl AsRef<Path>) -> PathBuf {
    machine.root().join("home/.claude/projects").join(slug(&machine.root().join(project)))
}

/// Gives `project` a store with one note, and a transcript that records its path.
fn with_store(machine: Fixture, project: &str, note: &str) -> Fixture {
    let (dir, line) = (client_dir(&machine, project), json!({"cwd": machine.root().join(project)}));
    let machine =
        machine.write(dir.join("first.jsonl"), format!("{{\"type\": \"summary\"}}\n{line}\n"));
    machine
        .write(dir.join("memory/MEMORY.md"), "- [Tax](tax.md)\n")
        .write(dir.join("memory/tax.md"), note)
}

fn all(machine: Fixture) -> Fixture {
    machine.request(|request| {
        *request = memlint_core::layouts::Request { all: true, ..Default::default() }
    })
}

fn doctor(machine: Fixture) -> Linted {
    machine.request(|request| *request = Default::default()).mode(Mode::Doctor).lint::<Doctor>()
}

fn renamed() -> Fixture {
    with_store(Fixture::claude(), "till", CITES)
        .write("project/src/tax/rates.py", "")
        .write("project/src/tax/rounding.py", "")
}

#[test]
fn a_renamed_project_is_known_by_the_paths_that_its_notes_cite() {
    for report in [all(renamed()).lint::<Doctor>(), doctor(renamed())] {
        let finding = report.one("stranded");
        assert_eq!(finding.kind, Some("moved"));
        assert!(finding.subject.as_ref().unwrap().ends_with("project"));
    }
}

#[cfg(unix)]
#[test]
fn the_commands_move_the_notes_and_overwrite_nothing() {
    let machine = with_store(renamed(), "project", "Mine.");
    let (from, to) = (
        client_dir(&machine, "till").join("memory"),
        client_dir(&machine, "project").join("memory"),
    );
    let machine = all(machine.write(from.join("it's new.md"), "New."));
    let script = machine.lint::<Doctor>().one("stranded").commands.join("\n");
    assert!(std::process::Command::new("sh").args(["-c", &script]).status().unwrap().success());
    let read = |file: PathBuf| std::fs::read_to_string(file).unwrap();
    assert_eq!(
        [read(to.join("tax.md")), read(from.join("tax.md")), read(to.join("it's new.md"))],
        ["Mine.", CITES, "New."]
    );
    assert_eq!(read(to.join("MEMORY.md")), "- [Tax](tax.md)\n\n- [Tax](tax.md)\n");
}

#[test]
fn a_subfolder_of_a_repository_leaves_its_store_behind() {
    let machine = with_store(
        Fixture::claude().write("project/web/a.txt", "").commit("Start"),
        "project/web",
        "Text.",
    );
    assert_eq!(doctor(machine).one("stranded").kind, Some("left-behind"));
}

#[test]
fn a_project_out_of_reach_is_never_called_gone() {
    let report = all(with_store(Fixture::claude(), "disk/work/till", "Text.")).lint::<Doctor>();
    let finding = report.one("stranded");
    assert_eq!((finding.kind, finding.level), (Some("out-of-reach"), Level::Info));
    assert!(finding.commands.is_empty() && report.report.actions.is_empty());
}

#[test]
fn healthy_stores_and_strangers_stay_quiet() {
    let machine = || with_store(with_store(Fixture::claude(), "project", CITES), "blog", "Text.");
    let report = doctor(machine());
    assert_eq!((report.report.stores.len(), report.report.findings().count()), (1, 0));
    assert!(
        report.report.stores[0].checks[0].remarks[0].contains("it is the default for the folder")
    );
    assert_eq!(
        all(machine().write("blog/a.txt", "")).lint::<Doctor>().report.findings().count(),
        0
    );
}

#[test]
fn settings_that_the_client_ignores_or_that_switch_memory_off() {
    let cases = [
        ("{\n\"autoMemoryDirectory\": \"notes\"}", Some("ignored")),
        ("{\"autoMemoryDirectory\": \"~/notes\",\n}", Some("ignored")),
        ("{\n\"autoMemoryEnabled\": false}", Some("off")),
        ("{\"autoMemoryDirectory\": \"~/notes\", \"autoMemoryEnabled\": true}", None),
    ];
    for (settings, kind) in cases {
        let report = doctor(Fixture::claude().write("project/.claude/settings.json", settings));
        let found: Vec<_> = report
            .findings("settings")
            .iter()
            .map(|finding| (finding.kind, finding.at.line))
            .collect();
        assert_eq!(found, Vec::from_iter(kind.map(|kind| (Some(kind), Some(2)))), "{settings}");
    }
}

#[test]
fn two_projects_with_one_slug() {
    let machine =
        with_store(Fixture::claude().write("a-b/x", "").write("a/b/x", ""), "a-b", "Text.");
    let known = json!({"projects": {machine.root().join("a/b").to_str().unwrap(): {}}}).to_string();
    assert_eq!(
        all(machine.write("home/.claude.json", known)).lint::<Doctor>().one("settings").kind,
        Some("shared")
    );
}

fn with_conversations(count: usize) -> Linted {
    let mut machine = Fixture::claude();
    let dir = client_dir(&machine, "project");
    for (name, kind) in [
        ("read", "project"),
        ("delegated", "reference"),
        ("idle", "project"),
        ("habit", "feedback"),
    ] {
        machine = machine
            .write(dir.join(format!("memory/{name}.md")), format!("---\ntype: {kind}\n---\n"));
    }
    let read = |name: &str| {
        let input = json!({"file_path": dir.join("memory").join(name)});
        json!({"message": {"content": [{"type": "tool_use", "name": "Read", "input": input}]}})
    };
    let mention = json!({"message": {"content": dir.join("memory/idle.md")}});
    for number in 0..count {
        machine = machine.write(
            dir.join(format!("{number}.jsonl")),
            format!("not json\n{mention}\n{}\n{{\"half", read("read.md")),
        );
    }
    doctor(
        machine
            .write(dir.join("0/subagents/a.jsonl"), read("delegated.md").to_string())
            .write(dir.join("empty.jsonl"), "{}"),
    )
}

#[test]
fn unused_lists_the_project_notes_that_no_conversation_opened() {
    assert_eq!(
        with_conversations(10).one("unused").message,
        "none of the last 10 conversations opened 1 note: idle.md"
    );
    assert_eq!(
        with_conversations(9).skipped("unused"),
        Some("9 conversations on record, and it takes 10 to tell")
    );
}

#[test]
fn common_names_and_paths_name_no_successor() {
    let machine = with_store(Fixture::claude(), "one/api", "See `src/main.rs` and `src/lib.rs`.")
        .write("one/x", "");
    let machine = with_store(machine, "two/api", "Text.")
        .write("two/api/src/main.rs", "")
        .write("two/api/src/lib.rs", "");
    assert_eq!(all(machine).lint::<Doctor>().one("stranded").kind, Some("gone"));
}

#[test]
fn an_empty_project_hears_of_a_store_that_lost_its_project_next_door() {
    assert_eq!(
        doctor(with_store(Fixture::claude(), "till", "Text.")).one("stranded").level,
        Level::Info
    );
}

#[cfg(unix)]
#[test]
fn a_link_at_the_old_path_does_not_keep_the_store_in_use() {
    let machine = with_store(Fixture::claude(), "till", "Text.");
    std::os::unix::fs::symlink("project", machine.root().join("till")).unwrap();
    assert_eq!(doctor(machine).one("stranded").kind, Some("left-behind"));
}

#[test]
fn the_machine_shows_an_ignored_user_setting_even_with_no_store() {
    let machine = Fixture::claude()
        .write("home/.claude/settings.json", "{\"autoMemoryDirectory\": \"notes\"}");
    assert_eq!(all(machine).lint::<Doctor>().one("settings").kind, Some("ignored"));
}
