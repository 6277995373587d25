use memlint_core::testing::Fixture;
use serde_json::{Value, json};

use crate::support::*;

fn send(fixture: &Fixture, mut event: Value) -> Value {
    event["cwd"] = json!(fixture.root());
    let ran = finish(&mut command(fixture, &["hook"]), &event.to_string());
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    if ran.out.is_empty() { Value::Null } else { ran.json() }
}

fn wrote(fixture: &Fixture, file: &str, new_string: Option<&str>) -> Value {
    let input = json!({"file_path": fixture.root().join(file), "new_string": new_string});
    send(
        fixture,
        json!({"hook_event_name": "PostToolUse", "tool_name": "Edit", "tool_input": input}),
    )
}

fn to_model(answer: &Value) -> &str {
    answer["hookSpecificOutput"]["additionalContext"].as_str().unwrap_or_default()
}

#[test]
fn the_user_hears_of_a_cut_index_at_startup_and_the_model_after_writing_it() {
    let start = json!({"hook_event_name": "SessionStart"});
    assert_eq!(send(&healthy(), start.clone()), Value::Null);
    let cut = healthy().file("MEMORY.md", "- A line\n".repeat(201));
    let answer = send(&cut, start);
    assert!(
        answer["systemMessage"].as_str().unwrap().contains("[TRUNCATED] MEMORY.md:201")
            && to_model(&answer).is_empty()
    );
    assert!(to_model(&wrote(&cut, "memory/MEMORY.md", Some("- A line"))).contains("[TRUNCATED]"));
    assert_eq!(wrote(&cut, "memory/ports.md", None), Value::Null);
}

#[test]
fn the_model_hears_only_of_what_its_write_touched() {
    let fixture = healthy().file(
        "new.md",
        format!("---\ndescription: Rule: one\n---\nA fact.\npassword: {PASSWORD}\n"),
    );
    let fixture = fixture
        .file("memlint.toml", "broken [")
        .write("project/notes.md", format!("password: {PASSWORD}"));
    let fixture = fixture.file("old.md", format!("A fact.\r\nMore.\r\npassword: {PASSWORD}\r\n"));
    let answer = wrote(&fixture, "memory/new.md", None);
    let context = to_model(&answer);
    assert!(
        context.contains("[SECRET] new.md:5") && context.contains("[FRONTMATTER] new.md:2"),
        "{context}"
    );
    assert!(!context.contains(PASSWORD) && !context.contains("ORPHAN"));
    for (file, new_string) in [
        ("memory/old.md", Some("A fact.\nMore.")),
        ("memory/old.md", Some("")),
        ("memory/ports.md", None),
        ("project/notes.md", None),
    ] {
        assert_eq!(wrote(&fixture, file, new_string), Value::Null, "{file}");
    }
}

#[test]
fn a_likely_duplicate_is_told_to_the_user_alone() {
    let answer = wrote(&demo(), "project/.claude/memory/migration-approval.md", None);
    assert!(
        answer["systemMessage"].as_str().unwrap().contains("[MERGE]")
            && to_model(&answer).is_empty(),
        "{answer}"
    );
}

/// A project whose settings put its memory in `~/notes`, where `login.md` holds a password.
fn with_a_secret() -> Fixture {
    Fixture::claude()
        .write("project/.claude/settings.json", r#"{"autoMemoryDirectory": "~/notes"}"#)
        .write("project/src/a.txt", "")
        .write("home/notes/MEMORY.md", "- [Login](login.md)\n")
        .write("home/notes/login.md", format!("password: {PASSWORD}\n"))
}

/// Sends `event` as the client does once its shell has changed to `src`.
fn send_after_cd(fixture: &Fixture, mut event: Value, edit: fn(String) -> String) -> String {
    event["cwd"] = json!(fixture.root().join("project/src"));
    let mut hook = command(fixture, &["hook"]);
    let out = finish(
        hook.env("CLAUDE_PROJECT_DIR", fixture.root().join("project")),
        &edit(event.to_string()),
    )
    .out;
    assert!(!out.contains(PASSWORD));
    out
}

#[test]
fn the_user_hears_at_startup_of_a_secret_that_is_already_there() {
    let out = send_after_cd(&with_a_secret(), json!({"hook_event_name": "SessionStart"}), |it| it);
    assert!(out.starts_with(r#"{"systemMessage""#) && out.contains("[SECRET] login.md:1"), "{out}");
}

#[test]
fn a_write_is_checked_after_a_cd_and_despite_a_bom_or_half_a_surrogate_pair() {
    let fixture = with_a_secret();
    let input =
        json!({"file_path": "../../home/notes/login.md", "new_string": "HALF", "content": "HALF"});
    let event = json!({"hook_event_name": "PostToolUse", "tool_name": "Edit", "tool_input": input});
    let edits: [fn(String) -> String; 4] = [
        |it| it,
        |it| format!("\u{feff}{it}"),
        |it| it.replace("HALF", r"a\ud83d b"),
        |it| it.replace("HALF", r"\ude00"),
    ];
    for edit in edits {
        assert!(send_after_cd(&fixture, event.clone(), edit).contains("[SECRET] login.md:1"));
    }
}

#[test]
fn a_shell_command_answers_for_the_files_that_changed_while_it_ran() {
    let fixture = with_a_secret();
    let ran = |name: &str, command: &str, duration: Option<u32>| {
        let event = json!({
            "hook_event_name": name, "tool_name": "Bash",
            "tool_input": {"command": command}, "duration_ms": duration,
        });
        send_after_cd(&fixture, event, |it| it)
    };
    assert!(ran("PostToolUse", "./save.sh", Some(60_000)).contains("[SECRET]"));
    assert!(ran("PostToolUse", "echo x >> ~/notes/login.md", None).contains("[SECRET]"));
    let failed = ran("PostToolUseFailure", "./save.sh", Some(60_000));
    assert!(
        failed.contains("[SECRET]") && failed.contains(r#""hookEventName":"PostToolUseFailure""#)
    );
    assert_eq!(ran("PostToolUse", "cargo test", None), "");

    let note =
        std::fs::File::options().write(true).open(fixture.root().join("home/notes/login.md"));
    note.unwrap().set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
    assert_eq!(ran("PostToolUse", "cargo test", Some(60_000)), "");
    assert_eq!(ran("PostToolUse", "cat ~/notes/login.md", None), "");
    assert!(ran("PostToolUse", "mv login.md ~/notes", Some(60_000)).contains("[SECRET]"));

    let other = "home/.claude/agent-memory/scout/key.md";
    let fixture = Fixture::claude().write(other, format!("password: {PASSWORD}"));
    let input = json!({"command": format!("cat > '{other}'")});
    let event = json!({"hook_event_name": "PostToolUse", "tool_name": "Bash", "tool_input": input});
    assert!(to_model(&send(&fixture, event)).contains("[SECRET] key.md:1"));
}

#[test]
fn it_exits_0_whatever_it_is_given() {
    for (arguments, input) in [
        (&["hook"][..], "{not json"),
        (&["hook"], "{}"),
        (&["hook", "--bogus"], ""),
        (&["--format", "x", "hook"], ""),
    ] {
        let ran = finish(&mut command(&healthy(), arguments), input);
        assert_eq!((ran.status, ran.out.as_str()), (0, ""), "{arguments:?}");
    }
}
