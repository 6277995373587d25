use std::path::{Path, PathBuf};

use memlint_core::layouts::claude::slug;
use memlint_core::testing::{Fixture, Linted};
use memlint_core::{Level, Mode};
use memlint_pass_doctor::Doctor;
use serde_json::json;

const CITES: &str = "See `src/tax/rates.py` and `src/tax/rounding.py`.";

pub fn client_dir(machine: &Fixture, project: impl AsRef<Path>) -> PathBuf {
    machine.root().join("home/.claude/projects").join(slug(&machine.root().join(project)))
}

/// Gives `project` a store with one note, and a transcript that records its path.
pub fn with_store(machine: Fixture, project: &str, note: &str) -> Fixture {
    let (dir, line) = (client_dir(&machine, project), json!({"cwd": machine.root().join(project)}));
    let machine =
        machine.write(dir.join("first.jsonl"), format!("{{\"type\": \"summary\"}}\n{line}\n"));
    machine
        .write(dir.join("memory/MEMORY.md"), "- [Tax](tax.md)\n")
        .write(dir.join("memory/tax.md"), note)
}

pub fn all(machine: Fixture) -> Fixture {
    machine.request(|request| {
        *request = memlint_core::layouts::Request { all: true, ..Default::default() }
    })
}

pub fn doctor(machine: Fixture) -> Linted {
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

/// Runs the commands of all `stranded` findings, in order.
pub fn follow_advice(report: &Linted) {
    let findings = report.findings("stranded");
    let commands: Vec<_> = findings.iter().flat_map(|finding| finding.commands.clone()).collect();
    let status = std::process::Command::new("sh").args(["-ec", &commands.join("\n")]).status();
    assert!(!commands.is_empty() && status.unwrap().success(), "{commands:#?}");
}

#[cfg(unix)]
#[test]
fn the_commands_for_several_stores_lose_no_note_and_no_index_line() {
    for own in [None, Some("Mine.")] {
        let mut machine = with_store(renamed(), "cash", &format!("Cash. {CITES}"));
        if let Some(own) = own {
            machine = with_store(machine, "project", own);
        }
        let [from, to] = ["till", "project"].map(|name| client_dir(&machine, name).join("memory"));
        let machine = machine.write(from.join("it's new.md"), "New.").mode(Mode::Doctor);
        let machine = machine.request(|request| *request = Default::default());
        follow_advice(&machine.lint::<Doctor>());

        let read = |file: &str| std::fs::read_to_string(to.join(file)).unwrap();
        let index = read("MEMORY.md");
        let targets =
            index.lines().filter_map(|line| line.strip_prefix("- [Tax](")?.strip_suffix(')'));
        let cash = format!("Cash. {CITES}");
        let wanted: Vec<_> = own.into_iter().chain([cash.as_str(), CITES]).collect();
        assert_eq!(targets.map(read).collect::<Vec<_>>(), wanted);
        assert_eq!(read("it's new.md"), "New.");
        assert!(machine.lint::<Doctor>().findings("stranded").is_empty());
    }
}

#[test]
fn a_store_that_may_still_be_in_use_is_never_to_be_moved() {
    const SETTINGS: &str = "home/.claude/settings.json";
    let with = |settings: &str| {
        with_store(Fixture::claude(), "project", "Text.").write(SETTINGS, settings)
    };
    let valid = r#"{"autoMemoryDirectory": "~/notes"}"#;
    assert!(!doctor(with(valid)).one("stranded").commands.is_empty());

    let voided = doctor(with(r#"{"autoMemoryDirectory": "~/notes", "model": 5}"#));
    assert!(voided.findings("stranded").is_empty());
    assert!(voided.one("settings").message.starts_with("model is not a string"));

    let at_root = || {
        with("{}")
            .write("project/web/a", "")
            .write("project/.claude/settings.json", valid)
            .commit("Start")
    };
    assert!(!doctor(at_root()).one("stranded").commands.is_empty());
    let machine = at_root();
    let start = json!({"cwd": machine.root().join("project/web")}).to_string();
    let transcript = client_dir(&machine, "project/web").join("a.jsonl");
    assert!(doctor(machine.write(transcript, start)).one("stranded").commands.is_empty());

    let machine = with(valid);
    let file = std::fs::File::options().write(true).open(machine.root().join(SETTINGS)).unwrap();
    file.set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
    assert!(
        doctor(machine).one("stranded").commands.is_empty(),
        "a note is newer than the setting"
    );
}

#[test]
fn a_deleted_worktree_is_known_by_the_record_of_git_or_guessed_by_its_name() {
    let repository = || with_store(Fixture::claude().commit("Start"), "project", "Mine.");
    let recorded = repository().git(&["worktree", "add", "-q", "../far/fix"]);
    std::fs::remove_dir_all(recorded.root().join("far")).unwrap();
    assert_eq!(
        doctor(with_store(recorded, "far/fix", "Text.")).one("stranded").level,
        Level::Warning
    );
    for gone in ["project-fix-7", "project.worktrees/fix"] {
        assert_eq!(
            doctor(with_store(repository(), gone, "Text.")).one("stranded").level,
            Level::Info
        );
    }
    for (gone, note) in [("projector", "Text."), ("project-api", CITES)] {
        assert!(
            doctor(with_store(repository(), gone, note)).findings("stranded").is_empty(),
            "{gone}"
        );
    }
}

#[test]
fn a_project_that_inherits_a_slug_hears_of_it_unless_it_is_the_old_one_renamed() {
    let inherited = |gone: &str, live: &str, file: &str| {
        let machine =
            with_store(Fixture::claude(), gone, CITES).write(format!("{live}/{file}"), "");
        let report = all(machine).lint::<Doctor>();
        report.findings("settings").iter().map(|finding| finding.level).collect::<Vec<_>>()
    };
    assert_eq!(inherited("青山", "白川", "a.txt"), [Level::Warning]);
    assert_eq!(inherited("my_app", "my-app", "a.txt"), [Level::Info]);
    assert_eq!(inherited("my_app", "my-app", "src/tax/rates.py"), []);
}

#[test]
fn a_drive_letter_has_either_case() {
    let machine = Fixture::claude()
        .write("home/.claude/projects/c--work-shop/memory/MEMORY.md", "- A fact.")
        .write("home/.claude.json", r#"{"projects": {"C:\\work\\shop": {}}}"#);
    assert!(all(machine).lint::<Doctor>().one("stranded").message.contains(r"C:\work\shop"));
}

#[test]
fn the_global_folder_is_stranded_unless_something_loads_it() {
    let machine = || Fixture::claude().write("home/.claude/memory/MEMORY.md", "- A fact.");
    assert_eq!(doctor(machine()).one("stranded").kind, Some("never-loaded"));
    for (file, text) in [
        ("home/.claude/CLAUDE.md", "@memory/MEMORY.md"),
        ("project/CLAUDE.md", "Read ~/.claude/memory/MEMORY.md first."),
        ("home/.claude/settings.json", r#"{"autoMemoryDirectory": "~/.claude/memory"}"#),
    ] {
        assert!(doctor(machine().write(file, text)).findings("stranded").is_empty(), "{file}");
    }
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
        ("{\"env\": {\n\"CLAUDE_CODE_DISABLE_AUTO_MEMORY\": 1}}", Some("off")),
        ("{\"env\": {\n\"CLAUDE_CODE_SIMPLE\": \"true\"}}", Some("off")),
        ("{\"env\": {\n\"CLAUDE_CODE_DISABLE_CLAUDE_MDS\": \"1\"}}", Some("off")),
        ("{\"autoMemoryEnabled\": false,\n\"model\": 5}", Some("ignored")),
        (
            "{\"autoMemoryEnabled\": false, \"env\": {\"CLAUDE_CODE_DISABLE_AUTO_MEMORY\": \"0\"}}",
            None,
        ),
        ("{\"autoMemoryDirectory\": null}", None),
        ("{\"model\": 5}", None),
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

/// An old and a new store that both have `tax.md` and an archive.
fn clashing(note: &str) -> (Fixture, PathBuf, PathBuf) {
    let machine = with_store(renamed(), "project", "Mine.");
    let [from, to] = ["till", "project"].map(|name| client_dir(&machine, name).join("memory"));
    let machine = (machine.write(from.join("sub/a.md"), note))
        .write(from.join(".archive/z.md"), "Old.")
        .write(to.join(".archive/z.md"), "Mine.");
    (machine.request(|request| *request = Default::default()).mode(Mode::Doctor), from, to)
}

#[cfg(unix)]
#[test]
fn links_between_notes_hold_when_a_name_is_taken() {
    let (machine, from, to) = clashing("See [tax](../tax.md).");
    let index = "- [Tax](./tax.md) `sub/a.md` [web](https://shop.test/tax.md) [A](<sub/a.md>)\n";
    let machine = machine.write(from.join("MEMORY.md"), index);
    follow_advice(&machine.lint::<Doctor>());
    let (read, own) = (|file: PathBuf| std::fs::read_to_string(file).unwrap(), own_folder(&to));
    assert_eq!(read(own.join("sub/../tax.md")), CITES);
    assert_eq!(read(own.join(".archive/z.md")), "Old.");
    let line = "- [Tax](§/tax.md) `§/sub/a.md` [web](https://shop.test/tax.md) [A](<§/sub/a.md>)";
    let line = line.replace('§', own.file_name().unwrap().to_str().unwrap());
    assert_eq!(read(to.join("MEMORY.md")), format!("- [Tax](tax.md)\n\n{line}\n"));
}

#[cfg(unix)]
#[test]
fn an_archive_stays_one_and_a_symlink_keeps_its_file() {
    let (machine, from, to) = clashing("Text.");
    let machine = machine.write(from.join("../outside.md"), "Outside.");
    for (target, link) in [("../../outside.md", "sub/out.md"), ("tax.md", "in.md")] {
        std::os::unix::fs::symlink(target, from.join(link)).unwrap();
    }
    follow_advice(&machine.lint::<Doctor>());
    let read = |file: PathBuf| std::fs::read_to_string(file).unwrap();
    assert_eq!(read(to.join("sub/out.md")), "Outside.");
    assert_eq!(read(to.join("in.md")), CITES);
    assert_eq!(read(own_folder(&to.join(".archive")).join("z.md")), "Old.");
}

#[test]
fn links_that_the_commands_cannot_keep_are_named() {
    let (machine, from, to) = clashing("See [tax](../tax.md) and [[tax]], not syntax.md.");
    let machine =
        machine.write(from.join("same.md"), "syntax.md").write(to.join("same.md"), "syntax.md");
    let details = machine.lint::<Doctor>().one("stranded").details.join("\n");
    assert!(details.contains("the link to tax.md in sub/a.md"), "{details}");
    assert!(details.contains("[[link]] to tax.md in sub/a.md") && !details.contains("same.md"));
}

#[cfg(unix)]
fn own_folder(parent: &Path) -> PathBuf {
    let is_own = |path: &PathBuf| path.file_name().unwrap().to_string_lossy().starts_with("from-");
    memlint_core::layouts::children(parent).into_iter().find(is_own).unwrap()
}
