//! Nothing is called clean that was not read.

use memlint_core::testing::Fixture;

use crate::support::*;

fn check<'a>(store: &'a serde_json::Value, rule: &str) -> &'a serde_json::Value {
    store["checks"].as_array().unwrap().iter().find(|check| check["rule"] == rule).unwrap()
}

#[test]
fn a_stray_byte_is_reported_and_hides_nothing() {
    let text = [&b"caf\xe9\n"[..], format!("password: {PASSWORD}").as_bytes()].concat();
    let store = report(&healthy().file("ports.md", text), &["memory"]);
    assert_eq!(places(&store, "secret"), ["ports.md:2"]);
    assert_eq!(store["errors"][0]["file"], "ports.md");
}

#[test]
fn no_check_is_ok_on_an_index_that_was_not_read() {
    let store = report(&healthy().file("MEMORY.md", b"\0\0\0"), &["memory"]);
    for check in store["checks"].as_array().unwrap() {
        assert_eq!(check["status"], "skipped", "{check}");
    }
    let store = report(&healthy().file("a.md", b"\0\0\0"), &["memory"]);
    assert_eq!(check(&store, "secret")["reason"], "a.md could not be read");
}

#[cfg(unix)]
#[test]
fn a_note_off_the_usual_paths_is_checked_if_named_and_else_listed() {
    let login = format!("password: {PASSWORD}");
    let cases = [
        ("team/a.md", "- [A](team/a.md)"),
        ("team/a.md", "- [Team](team/)"),
        (".private/a.md", "- `.private/a.md`"),
        (".private/a.md", "- [[a]]"),
        ("ops/a.txt", "- See ops/a.txt."),
        ("a.markdown", "- [A](a.markdown)"),
        ("a.md.bak", "- [A](a.md.bak)"),
    ];
    for (file, line) in cases {
        let fixture = healthy().write("elsewhere/logo.png", "").file(".git/a.md", &login);
        std::os::unix::fs::symlink("../elsewhere", fixture.root().join("memory/team")).unwrap();
        let fixture = fixture.file(file, &login);
        let ran = run(&fixture, &["memory"]);
        assert!(ran.status == 0 && ran.out.contains(&format!("unread: {file} ")), "{}", ran.out);
        assert_eq!(report(&fixture, &["memory"])["unread"], serde_json::json!([file]));

        let store = report(&fixture.file("MEMORY.md", format!("- ports.md\n{line}")), &["memory"]);
        assert_eq!(places(&store, "secret"), [format!("{file}:1")], "{line}");
        assert!(store["unread"].is_null() && places(&store, "orphan").is_empty(), "{line}");
    }
}

#[test]
fn a_sub_index_in_a_dot_folder_leads_on_and_an_image_is_no_error() {
    let fixture = healthy()
        .file("MEMORY.md", "- [Ports](ports.md)\n- [More](.more/index.md)\n- [Map](map.png)")
        .file("map.png", b"\x89PNG\0\0\0")
        .file(".more/index.md", "- [A](a.md)")
        .file(".more/a.md", format!("password: {PASSWORD}"));
    let store = report(&fixture, &["memory"]);
    assert_eq!(places(&store, "secret"), [".more/a.md:1"]);
    assert_eq!(store["errors"], serde_json::json!([]));
}

#[test]
fn the_archive_is_checked_for_secrets_and_little_else() {
    let text = format!("---\nname: a: b\n---\n[Gone](gone.md)\n\npassword: {PASSWORD}");
    let store = report(&healthy().file(".archive/2026/a.md", text), &["memory"]);
    assert_eq!(store["findings"].as_array().unwrap().len(), 1);
    assert_eq!(places(&store, "secret"), [".archive/2026/a.md:6"]);
}

#[test]
fn each_file_that_agent_context_always_loads_is_a_layer() {
    let rule = "- Run the database migrations on staging before any release goes to production";
    for (file, is_loaded) in [("base-principles", true), ("agent-startup", true), ("notes", false)]
    {
        let fixture = Fixture::agent_context()
            .file("lessons.md", format!("{rule} (2027-01-01) ttl:90d"))
            .file(&format!("../{file}.md"), rule);
        let store = report(&fixture, &["project"]);
        assert_eq!(places(&store, "merge").len(), usize::from(is_loaded), "{file}");
    }
}
