use memlint_core::Mode;
use memlint_core::testing::Fixture;
use memlint_pass_doctor::Doctor;

use crate::client::{doctor, follow_advice};

const STORE: &str = ".claude/agent-memory/checker";

fn agent(memory: &str) -> String {
    format!("---\nname: checker\n{memory}\n---\nCheck the work.\n")
}

fn with_note(machine: Fixture, folder: &str, store: &str, name: &str) -> Fixture {
    machine
        .write(format!("{folder}/{store}/MEMORY.md"), format!("- [{name}]({name}.md)\n"))
        .write(format!("{folder}/{store}/{name}.md"), format!("From {folder}."))
}

fn project() -> Fixture {
    let machine = Fixture::claude().write("project/.claude/agents/a.md", agent("memory: project"));
    with_note(machine, "project", STORE, "units")
}

fn kinds(machine: Fixture) -> Vec<&'static str> {
    doctor(machine).findings("stranded").iter().filter_map(|finding| finding.kind).collect()
}

#[cfg(unix)]
#[test]
fn the_stores_of_subfolders_are_copied_to_the_root_and_stay_in_use() {
    let machine = with_note(
        with_note(project(), "project/docs", STORE, "cite"),
        "project/a/b",
        STORE,
        "units",
    );
    let machine = machine.request(|request| *request = Default::default()).mode(Mode::Lint);
    let report = machine.lint::<Doctor>();
    assert_eq!(report.findings("stranded").len(), 2);
    follow_advice(&report);
    let root = machine.root().join("project");
    let index = std::fs::read_to_string(root.join(STORE).join("MEMORY.md")).unwrap();
    assert!(
        index.contains("(cite.md)") && index.contains("(units.md)") && index.contains("(units-")
    );
    assert!(root.join("docs").join(STORE).join("cite.md").exists());
    assert!(machine.lint::<Doctor>().findings("stranded").is_empty());
}

#[test]
fn a_subfolder_with_its_own_agent_or_repository_is_a_project_of_its_own() {
    let inner = |machine| with_note(machine, "project/web", STORE, "cite");
    assert!(
        kinds(inner(project()).write("project/web/.claude/agents/a.md", agent("memory: project")))
            .is_empty()
    );
    assert!(kinds(inner(project().commit("Start")).git(&["init", "-q", "web"])).is_empty());
}

#[test]
fn a_worktree_counts_only_for_notes_that_git_does_not_carry() {
    let tree = || project().commit("Start").git(&["worktree", "add", "-q", "../tree"]);
    assert!(kinds(tree()).is_empty());
    assert_eq!(kinds(with_note(tree(), "tree", STORE, "cite")), ["split"]);
    let committed = with_note(tree(), "tree", STORE, "cite").git(&["-C", "../tree", "add", "-A"]);
    assert!(kinds(committed).is_empty());
}

#[test]
fn a_store_follows_the_definition_of_its_agent() {
    let defined = |memory| project().write("project/.claude/agents/a.md", agent(memory));
    assert!(kinds(project()).is_empty());
    assert_eq!(kinds(defined("model: sonnet")), ["never-loaded"]);
    assert!(
        doctor(defined("memory: local"))
            .one("stranded")
            .hint
            .ends_with("agent-memory-local/checker")
    );

    let undefined = || with_note(Fixture::claude(), "project", STORE, "units");
    assert!(
        kinds(with_note(undefined(), "project", ".claude/agent-memory/spell-checker", "a"))
            .is_empty()
    );
    let plugin = "home/.claude/plugins/cache/market/kit/1.0";
    let in_plugin = undefined()
        .write(format!("{plugin}/.claude-plugin/plugin.json"), r#"{"name": "kit"}"#)
        .write(format!("{plugin}/agents/checker.md"), agent("memory: project"));
    assert!(doctor(in_plugin).one("stranded").hint.ends_with("agent-memory/kit-checker"));
}
