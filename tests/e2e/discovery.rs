use std::path::{Path, PathBuf};

use memlint_core::layouts::claude::slug;
use memlint_core::testing::Fixture;

use crate::support::*;

const INDEX: &str = "- The gateway listens on 8443\n";

fn repository() -> Fixture {
    Fixture::claude().write("project/src/a.txt", "").commit("Start")
}

fn default_dir(fixture: &Fixture, project: &str) -> PathBuf {
    Path::new("home/.claude/projects").join(slug(&fixture.root().join(project))).join("memory")
}

fn with_index(fixture: Fixture, folder: impl AsRef<Path>) -> Fixture {
    fixture.write(folder.as_ref().join("MEMORY.md"), INDEX)
}

/// The stores that are linted from `cwd`, as paths from the fixture's root.
fn found(
    fixture: &Fixture,
    cwd: &str,
    arguments: &[&str],
    variables: &[(&str, &str)],
) -> Vec<PathBuf> {
    let mut command = command(fixture, &[arguments, &["--format", "json"]].concat());
    let report =
        finish(command.current_dir(fixture.root().join(cwd)).envs(variables.iter().copied()), "")
            .json();
    let stores = report["stores"].as_array().unwrap_or_else(|| panic!("{report}")).iter();
    stores
        .map(|store| {
            Path::new(store["path"].as_str().unwrap())
                .strip_prefix(fixture.root())
                .unwrap()
                .to_owned()
        })
        .collect()
}

#[test]
fn subfolders_and_worktrees_share_the_store_of_the_main_checkout() {
    let fixture = repository().git(&["worktree", "add", "-q", "../tree"]);
    let store = default_dir(&fixture, "project");
    let fixture = with_index(fixture, &store);
    for cwd in ["project", "project/src", "tree/src"] {
        assert_eq!(found(&fixture, cwd, &[], &[]), [store.as_path()], "{cwd}");
    }
    assert_eq!(found(&fixture, "home", &["../project"], &[]), [store.as_path()]);
    let named = report(&fixture, &[store.join("MEMORY.md").to_str().unwrap()]);
    assert_eq!(
        named["repo"],
        fixture.root().join("project").to_str().unwrap(),
        "the slug leads back to the project"
    );
}

#[test]
fn a_bare_repository_and_a_submodule_have_stores_of_their_own() {
    let fixture = repository().git(&["clone", "-q", "--bare", ".", "../bare.git"]).git(&[
        "-C",
        "../bare.git",
        "worktree",
        "add",
        "-q",
        "../tree",
    ]);
    let fixture = fixture.git(&[
        "-c",
        "protocol.file.allow=always",
        "submodule",
        "add",
        "-q",
        "../bare.git",
        "part",
    ]);
    let [bare, part] = ["bare.git", "project/part"].map(|project| default_dir(&fixture, project));
    let fixture = with_index(with_index(fixture, &bare), &part);
    assert_eq!(found(&fixture, "tree", &[], &[]), [bare]);
    assert_eq!(found(&fixture, "project/part/src", &[], &[]), [part]);
}

#[test]
fn slugs_count_utf16_units_and_long_ones_end_in_a_hash() {
    assert_eq!(slug(Path::new("/a_é/🦀b")), "-a-----b");
    // As the client named this folder.
    let observed = slug(Path::new(&format!("/tmp/obsggemaboy/é🦀{}", "x".repeat(210))));
    assert_eq!(&observed[198..], "xx-bglld4");
    let [one, two] = ["one", "two"].map(|end| format!("{}{end}", "x".repeat(210)));
    let mut fixture = Fixture::claude();
    for name in [&one, &two] {
        let store = default_dir(&fixture, name);
        fixture = with_index(fixture.write(format!("{name}/a"), ""), store);
    }
    for name in [&one, &two] {
        assert_eq!(found(&fixture, name, &[], &[]), [default_dir(&fixture, name)]);
    }
}

#[test]
fn a_worktree_that_was_moved_has_its_own_store_until_it_is_repaired() {
    let fixture = repository().git(&["worktree", "add", "-q", "../tree"]);
    std::fs::rename(fixture.root().join("tree"), fixture.root().join("moved")).unwrap();
    let [main, own] = ["project", "moved"].map(|project| default_dir(&fixture, project));
    let fixture = with_index(with_index(fixture, &main), &own);
    assert_eq!(found(&fixture, "moved", &[], &[]), [own]);
    let fixture = fixture.git(&["worktree", "repair", "../moved"]);
    assert_eq!(found(&fixture, "moved", &[], &[]), [main]);
}

#[test]
fn the_folder_follows_the_clients_reading_of_each_file() {
    const USER: &str = "home/.claude/settings.json";
    const LOCAL: &str = "project/.claude/settings.local.json";
    const MANAGED: &str = "managed/managed-settings.json";
    let (a, b) = (r#"{"autoMemoryDirectory": "~/a"}"#, r#"{"autoMemoryDirectory": "~/b"}"#);
    let b_with = |more: &str| format!(r#"{{"autoMemoryDirectory": "~/b", {more}}}"#);
    let cases = [
        (LOCAL, r#"{"autoMemoryDirectory": null}"#.to_owned(), Some("a")),
        (LOCAL, r#"{"autoMemoryDirectory": "~/"}"#.to_owned(), None),
        (LOCAL, r#"{"autoMemoryDirectory": "~/../b"}"#.to_owned(), None),
        (LOCAL, format!("\u{feff}{b}"), Some("b")),
        (LOCAL, b_with(r#""unknown": 5, "hooks": {"Never": []}, "theme": 5"#), Some("b")),
        (LOCAL, b_with(r#""permissions": {"allow": ["Bad("], "defaultMode": "plan"}"#), Some("b")),
        (LOCAL, b_with(r#""cleanupPeriodDays": "30""#), Some("a")),
        (LOCAL, b_with(r#""model": 5"#), Some("a")),
        (LOCAL, b_with(r#""includeCoAuthoredBy": "false""#), Some("a")),
        (LOCAL, b_with(r#""permissions": {"defaultMode": "always"}"#), Some("a")),
        (LOCAL, b_with(""), Some("a")),
        (MANAGED, b.to_owned(), Some("b")),
        ("managed/managed-settings.d/10-memory.json", b.to_owned(), Some("b")),
    ];
    for (file, settings, chosen) in cases {
        let fixture = Fixture::claude().write(USER, a).write(file, &settings);
        let default = default_dir(&fixture, "project");
        let fixture = with_index(with_index(with_index(fixture, &default), "home/a"), "home/b");
        let wanted = chosen.map_or(default, |name| Path::new("home").join(name));
        assert_eq!(
            found(&fixture, "project", &["--skip", "stranded"], &[]),
            [wanted],
            "{settings}"
        );
    }
}

#[test]
fn variables_move_the_store_and_no_advice_rests_on_them() {
    let fixture = Fixture::claude();
    let default = default_dir(&fixture, "project");
    let remote = Path::new("remote").join(default.strip_prefix("home/.claude").unwrap());
    let fixture = with_index(with_index(with_index(fixture, &default), &remote), "whole");
    for (name, value, store) in [
        ("CLAUDE_CODE_REMOTE_MEMORY_DIR", "remote", remote),
        ("CLAUDE_COWORK_MEMORY_PATH_OVERRIDE", "whole", "whole".into()),
    ] {
        let value = fixture.root().join(value);
        assert_eq!(found(&fixture, "project", &[], &[(name, value.to_str().unwrap())])[0], store);
        let doctor = finish(command(&fixture, &["doctor", "project"]).env(name, &value), "").out;
        assert!(
            doctor.contains(&format!("whenever {name}")) && !doctor.contains("mv "),
            "{doctor}"
        );
    }
}

#[test]
fn a_plain_run_shows_stranded_memory_whatever_the_new_folder_holds() {
    let renamed = || {
        let fixture = repository();
        let old = default_dir(&fixture, "old/project");
        let cwd = serde_json::json!({"cwd": fixture.root().join("old/project")}).to_string();
        let note = format!("The key is in `src/a.txt`.\npassword: {PASSWORD}\n");
        fixture.write(old.with_file_name("a.jsonl"), cwd).write(old.join("MEMORY.md"), note)
    };
    for file in [None, Some(".keep"), Some("MEMORY.md")] {
        let mut fixture = renamed();
        if let Some(file) = file {
            let own = default_dir(&fixture, "project");
            fixture = fixture.write(own.join(file), INDEX);
        }
        let ran = run(&fixture, &["project", "-q"]);
        assert!(ran.out.contains("warning [STRANDED]") && ran.status == 0, "{file:?}: {}", ran.out);
        assert!(!ran.out.contains("[SECRET]"), "a neighbour is not linted: {}", ran.out);
    }
}

#[test]
fn changed_files_stand_for_their_stores_and_others_are_passed_over() {
    let secret = format!("password: {PASSWORD}\n");
    let note = format!("---\ndescription: Login\ntype: reference\n---\n{secret}");
    for (file, text, status) in [
        ("docs/memory/heap/gc.md", secret.as_str(), 0),
        ("memory/allocator.md", &secret, 0),
        ("memory/login.md", &note, 1),
        (".claude/agent-memory/tester/new.md", "A fact.", 0),
        (".claude/agent-memory/tester/new.md", &secret, 1),
        (".claude/memory/topics/new.md", "A fact.", 0),
        (".claude/memory/topics/new.md", &secret, 1),
    ] {
        let fixture = repository().project_file(file, text);
        let mut command = command(&fixture, &["--quiet", "--changed", file]);
        let ran = finish(command.current_dir(fixture.root().join("project")), "");
        assert_eq!(ran.status, status, "{file}: {}{}", ran.out, ran.err);
    }
    let hooks = std::fs::read_to_string(checkout().join(".pre-commit-hooks.yaml")).unwrap();
    assert!(hooks.contains("entry: memlint --quiet --changed"));
}

#[test]
fn the_strongest_setting_wins_and_a_relative_one_gives_the_default() {
    let set = |fixture: Fixture, file: &str, value: &str| {
        fixture.write(file, format!("{{\"autoMemoryDirectory\": \"{value}\"}}"))
    };
    let fixture = repository();
    let default = default_dir(&fixture, "project");
    let fixture = ["home/user", "home/shared", "home/local", default.to_str().unwrap()]
        .iter()
        .fold(fixture, with_index);
    let fixture = set(
        set(fixture, "home/.claude/settings.json", "~/user"),
        "project/.claude/settings.json",
        "~/shared",
    );
    assert_eq!(found(&fixture, "project", &[], &[])[..1], [Path::new("home/shared")]);
    assert_eq!(found(&fixture, "project/src", &[], &[])[..1], [Path::new("home/user")]);
    let fixture = set(fixture, "project/.claude/settings.local.json", "~/local");
    assert_eq!(found(&fixture, "project/src", &[], &[])[..1], [Path::new("home/local")]);
    assert_eq!(
        found(&set(fixture, "project/.claude/settings.local.json", "local"), "project", &[], &[])
            [..1],
        [default]
    );
}

#[test]
fn a_project_name_counts_only_with_a_config_dir() {
    let fixture = with_index(repository(), "own/projects/shop/memory");
    let default = default_dir(&fixture, "project");
    let fixture = with_index(fixture, &default);
    let (name, config) = (("CLAUDE_CODE_PROJECT_DIR_NAME", "shop"), fixture.root().join("own"));
    assert_eq!(found(&fixture, "project", &[], &[name]), [default]);
    let own_default = Path::new("own")
        .join(default_dir(&fixture, "project").strip_prefix("home/.claude").unwrap());
    let fixture = with_index(fixture, &own_default);
    let refused = [(name.0, "my.shop"), ("CLAUDE_CONFIG_DIR", config.to_str().unwrap())];
    assert_eq!(found(&fixture, "project", &[], &refused), [own_default]);
    let both = [name, ("CLAUDE_CONFIG_DIR", config.to_str().unwrap())];
    assert_eq!(
        found(&fixture, "project", &["--skip", "stranded"], &both),
        [Path::new("own/projects/shop/memory")]
    );
}

#[test]
fn a_project_has_all_its_stores_and_the_machine_has_everyones() {
    let own = ["project/.claude-memory", "project/.claude/agent-memory/tester"].map(PathBuf::from);
    let fixture = own
        .iter()
        .fold(repository(), with_index)
        .write("project/.agent-context/memory/lessons.md", "");
    let own = [&own[..], &["project/.agent-context/memory".into()]].concat();
    assert_eq!(found(&fixture, "project/src", &[], &[]), own);

    let known =
        serde_json::json!({"projects": {fixture.root().join("project").to_str().unwrap(): {}}})
            .to_string();
    let blog = default_dir(&fixture, "blog");
    let fixture = with_index(with_index(fixture, &blog), "home/.claude/agent-memory/scout")
        .write("home/.claude.json", known)
        .write("blog/a", "");
    let everyones = [&[blog, "home/.claude/agent-memory/scout".into()], &own[..]].concat();
    assert_eq!(found(&fixture, "home", &["--all"], &[]), everyones);
    assert!(run(&fixture, &["--all"]).out.contains("5 stores"));
}

#[test]
fn a_dotfiles_repository_is_not_the_project_of_the_stores_in_it() {
    let fixture = with_index(repository(), "project/claude/projects/-work-shop/memory");
    assert!(report(&fixture, &["project/claude/projects/-work-shop/memory"])["repo"].is_null());
}

#[test]
fn a_missing_store_says_where_memlint_looked() {
    let fixture = repository();
    let ran = run(&fixture, &["project"]);
    assert_eq!(ran.status, 2);
    assert!(
        ran.err.contains(default_dir(&fixture, "project").to_str().unwrap())
            && ran.err.contains("memlint PATH"),
        "{}",
        ran.err
    );
    let ran = run(&fixture.write("project/.agent-context/layer1.md", ""), &["project"]);
    assert!(ran.status == 2 && ran.err.contains(".agent-context/memory"), "{}", ran.err);
}
