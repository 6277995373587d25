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
fn slugs_count_utf16_units_and_long_ones_match_by_prefix() {
    assert_eq!(slug(Path::new("/a_é/🦀b")), "-a-----b");
    let (fixture, name) = (Fixture::claude(), "x".repeat(210));
    let store = Path::new("home/.claude/projects")
        .join(format!("{}-1a2b", &slug(&fixture.root().join(&name))[..200]))
        .join("memory");
    let fixture = with_index(fixture.write(format!("{name}/a"), ""), &store);
    assert_eq!(found(&fixture, &name, &[], &[]), [store]);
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
    assert_eq!(found(&fixture, "project", &[], &[]), [Path::new("home/shared")]);
    assert_eq!(found(&fixture, "project/src", &[], &[]), [Path::new("home/user")]);
    let fixture = set(fixture, "project/.claude/settings.local.json", "~/local");
    assert_eq!(found(&fixture, "project/src", &[], &[]), [Path::new("home/local")]);
    assert_eq!(
        found(&set(fixture, "project/.claude/settings.local.json", "local"), "project", &[], &[]),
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
    let both = [name, ("CLAUDE_CONFIG_DIR", config.to_str().unwrap())];
    assert_eq!(found(&fixture, "project", &[], &both), [Path::new("own/projects/shop/memory")]);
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
