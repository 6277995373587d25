use memlint_core::testing::Fixture;
use memlint_pass_integrity::Integrity;

#[test]
fn every_way_of_naming_a_note_counts() {
    let index = "- [A](./a.md#top)\n- [B](b%20b.md)\n- `c.md`\n- see d.md, too\n- [[e]]\n- [F](F.MD)\n- [G](g g.md)\n\
                 - [Sub](sub/index.md)\n- [Logs](logs/)\n- [J][j]\n\n[j]: j.md\n\n<!-- k.md -->\n";
    let files = [
        "a.md",
        "b b.md",
        "c.md",
        "d.md",
        "e.md",
        "f.md",
        "g g.md",
        "sub/h.md",
        "logs/i.md",
        "j.md",
        "k.md",
    ];
    let store = files.iter().fold(Fixture::claude(), |store, file| store.file(file, "Text."));
    let store = store
        .file("MEMORY.md", index)
        .file("sub/index.md", "- [H](h.md)")
        .file("README.md", "")
        .file("archive/z.md", "");
    assert_eq!(store.lint::<Integrity>().places("orphan"), ["k.md:1"]);
}

#[test]
fn a_link_from_another_note_does_not_index_it() {
    let store = Fixture::claude()
        .note("a", "project", "A", "See [B](b.md) for the rest.")
        .file("b.md", "Text.");
    assert_eq!(store.lint::<Integrity>().places("orphan"), ["b.md:1"]);
}

#[test]
fn an_orphaned_sub_index_stands_for_its_notes() {
    let store =
        Fixture::claude().file("MEMORY.md", "").file("r/index.md", "- [A](a.md)\n- [B](b.md)");
    let report = store.file("r/a.md", "A").file("r/b.md", "B").lint::<Integrity>();
    assert!(report.one("orphan").message.ends_with("the only way to 2 notes"));
}

#[test]
fn no_index_is_one_finding_and_an_unreadable_one_is_a_skip() {
    let store = Fixture::claude().file("a.md", "A").file("b.md", "B");
    assert_eq!(store.lint::<Integrity>().one("orphan").count, Some(2));
    assert!(store.file("MEMORY.md", b"\0\0").lint::<Integrity>().skipped("orphan").is_some());
}

fn is_orphan(store: Fixture, file: &str) -> bool {
    let report = store.file(file, "Text.").lint::<Integrity>();
    assert!(report.places("dead-link").is_empty());
    report.findings("orphan").iter().any(|finding| finding.at.file == file)
}

fn with_index(index: &str) -> Fixture {
    Fixture::claude().file("MEMORY.md", index).file("other.md", "Other.")
}

#[test]
fn names_match_in_any_script_and_unicode_form() {
    let cases = [
        ("- [Cafe](caf\u{e9}.md)", "cafe\u{301}.md"),
        ("- [Cafe](cafe%CC%81.md)", "caf\u{e9}.md"),
        ("- [[Caf\u{e9}]]", "cafe\u{301}.md"),
        ("- \u{30ac}\u{30a4}\u{30c9}.md", "\u{30ab}\u{3099}\u{30a4}\u{30c8}\u{3099}.md"),
        ("- [All](caf\u{e9}/)", "cafe\u{301}/a.md"),
        ("- 数据库：数据库.md", "数据库.md"),
        ("详见数据库.md", "数据库.md"),
        ("- see opening hours.md first", "opening hours.md"),
    ];
    for (index, file) in cases {
        assert!(!is_orphan(with_index(index), file), "{index}");
    }
    assert!(is_orphan(with_index("- café-menu.md").file("café-menu.md", ""), "menu.md"));
}

#[test]
fn a_stem_a_short_name_or_a_path_names_a_note() {
    let cases = [
        ("- feedback_ask_first — before a push", "feedback_ask_first.md"),
        ("- [Other](other.md), and see feedback_ask_first", "feedback_ask_first.md"),
        ("- f:ask_first · r:hosts", "feedback_ask_first.md"),
        ("- f:ask_first · r:hosts", "reference_hosts.md"),
        ("- fb_ask_first", "feedback_ask_first.md"),
        ("- ask_first.md", "feedback_ask_first.md"),
        ("- feedback_{tabs,ask_first}.md", "feedback_ask_first.md"),
        ("- feedback_ask_fir…", "feedback_ask_first.md"),
        ("| deploy | how to ship |\n|---|---|", "deploy.md"),
        ("- `deploy` for releases", "deploy.md"),
        ("- [A](~/.claude/projects/-srv-shop/memory/a.md)", "a.md"),
        ("- ~/.claude/projects/-srv-shop/memory/ops/a.md", "ops/a.md"),
        ("- [A]($HOME/.claude/projects/-srv-shop/memory/a.md)", "a.md"),
        ("", "logs/2026/12/01.md"),
    ];
    for (index, file) in cases {
        assert!(!is_orphan(with_index(index), file), "{index}");
    }
}

#[test]
fn an_ordinary_word_names_no_note() {
    let cases = [
        ("- We deploy on Mondays", "deploy.md"),
        ("- **Deploy**: on Mondays", "deploy.md"),
        ("# deploy", "deploy.md"),
        ("- [Other](other.md) — build, deploy, test", "deploy.md"),
        ("- [Other](other.md) — runs on pre-commit", "feedback_pre-commit.md"),
        ("- Run scripts/night_jobs or night_jobs.py", "night_jobs.md"),
        ("- Fine <!-- night_jobs -->", "night_jobs.md"),
        ("- Files are called feedback_…", "feedback_ask_first.md"),
        ("- [A](https://example.com/memory/a.md)", "a.md"),
    ];
    for (index, file) in cases {
        assert!(is_orphan(with_index(index), file), "{index}");
    }
}

#[test]
fn only_an_instruction_file_that_is_always_loaded_names_a_note() {
    let read = "Read `../memory/voice.md` first.";
    let scoped = format!("---\npaths:\n  - src/**\n---\n{read}");
    let cases: [(&[(&str, &str)], bool); 9] = [
        (&[("CLAUDE.md", read)], false),
        (&[("CLAUDE.local.md", "See voice.md.")], false),
        (&[(".claude/rules/tone/a.md", read)], false),
        (&[("AGENTS.md", read)], false),
        (&[("CLAUDE.md", "@AGENTS.md"), ("AGENTS.md", read)], false),
        (&[("CLAUDE.md", "`@AGENTS.md`"), ("AGENTS.md", read)], true),
        (&[(".claude/rules/a.md", &scoped)], true),
        (&[("CLAUDE.md", "<!-- voice.md -->"), ("README.md", read)], true),
        (&[("CLAUDE.md", "See voice.md."), ("voice.md", "The project's own.")], true),
    ];
    for (files, expected) in cases {
        let store =
            files.iter().fold(with_index(""), |all, (file, text)| all.project_file(file, text));
        assert_eq!(is_orphan(store, "voice.md"), expected, "{files:?}");
    }
    assert!(!is_orphan(
        with_index("").write("home/.claude/CLAUDE.md", "@../../memory/a.md"),
        "a.md"
    ));
}

#[test]
fn a_note_is_an_index_by_what_it_lists() {
    let with = |name, body| with_index("").note(name, "project", "A note", body);
    assert!(is_orphan(with("db-index-tuning", "See [the trial](a.md)."), "a.md"));
    assert!(is_orphan(with("search-index", "It is slow.\n\nRelated:\n\n- [Trial](a.md)"), "a.md"));
    let list = "Older trials.\n\n- May: [A](a.md)\n- June: [B](b.md)\n- July: [C](c.md)";
    assert!(!is_orphan(with("trial-index", list).file("b.md", "").file("c.md", ""), "a.md"));
}

#[test]
fn a_link_may_count_from_the_root_of_the_project() {
    let store = Fixture::claude()
        .project_file(".claude/memory/MEMORY.md", "- [A](.claude/memory/a.md)")
        .project_file(".claude/memory/a.md", "A")
        .request(|request| request.paths = vec![".claude/memory".into()]);
    assert!(store.lint::<Integrity>().places("orphan").is_empty());
}
