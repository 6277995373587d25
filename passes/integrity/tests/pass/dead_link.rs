use memlint_core::Level;
use memlint_core::testing::Fixture;
use memlint_pass_integrity::Integrity;

#[test]
fn a_dead_link_is_an_error_in_the_index_and_a_warning_in_a_note() {
    let store = Fixture::claude()
        .file("MEMORY.md", "- [A](a.md)\n- [B](b.md)\n")
        .file("a.md", "See [C](c.md#why).");
    let report = store.lint::<Integrity>();
    let found: Vec<_> = report
        .findings("dead-link")
        .iter()
        .map(|finding| (finding.at.label(), finding.level))
        .collect();
    assert_eq!(
        found,
        [("MEMORY.md:2".to_owned(), Level::Error), ("a.md:1".to_owned(), Level::Warning)]
    );
}

#[test]
fn examples_urls_and_project_documents_are_not_dead() {
    let index = "Write `[T](t.md)`.\n\n<!-- [U](u.md) -->\n\n```\n[V](v.md)\n```\n\n- [Site](https://example.com/w.md) \
                 [Top](#top) [Guide](docs/guide.md) [Rules](CLAUDE.md) [Code](main.rs) [Out](../../plan.md) `package.md`\n";
    assert!(
        Fixture::claude()
            .file("MEMORY.md", index)
            .lint::<Integrity>()
            .places("dead-link")
            .is_empty()
    );
}

#[test]
fn a_moved_note_is_named_as_the_new_target() {
    let store = Fixture::claude()
        .file("MEMORY.md", "- [A](night_jobs.md)\n")
        .file("ops/night-jobs.md", "At two.");
    assert_eq!(store.lint::<Integrity>().one("dead-link").hint, "Point it to ops/night-jobs.md");
}

#[test]
fn a_backticked_note_name_that_starts_an_index_line_can_be_dead() {
    let claude = Fixture::claude()
        .file("MEMORY.md", "- `feedback_tabs.md` — tabs\n- `notes.md` is in the repository\n");
    assert_eq!(claude.lint::<Integrity>().places("dead-link"), ["MEMORY.md:1"]);
    let table = "| File |\n|---|\n| `lessons.md` |\n| `cart.md` |\n| `todo.md` |\n";
    let catalogue = Fixture::agent_context().file("index.md", table).file("lessons.md", "");
    assert_eq!(catalogue.lint::<Integrity>().places("dead-link"), ["index.md:4"]);
}

#[test]
fn a_dangling_wikilink_is_a_fault_only_as_a_near_miss() {
    let body = "[[Release Checklist]] [[release_checklist]] [[future-note]] [[phase-b]] `[[relaese-checklist]]`\n\n[[relaese-checklist]]";
    let store = Fixture::claude()
        .note("release-checklist", "project", "Steps", "")
        .note("phase-a", "project", "A", body);
    assert_eq!(store.lint::<Integrity>().places("dead-link"), ["phase-a.md:9"]);
}

#[test]
fn a_pointer_into_a_missing_folder_is_a_warning_unless_the_project_has_it() {
    let store =
        Fixture::claude().file("MEMORY.md", "- [Old](notes/old.md)\n- [Guide](docs/guide.md)\n");
    let report = store.project_file("docs/guide.md", "").lint::<Integrity>();
    assert_eq!(
        (report.one("dead-link").at.line, report.one("dead-link").level),
        (Some(1), Level::Warning)
    );
}

fn dead(store: Fixture) -> Vec<String> {
    let report = store.lint::<Integrity>();
    report.findings("dead-link").iter().filter_map(|finding| finding.subject.clone()).collect()
}

#[test]
fn a_name_with_spaces_is_a_link() {
    let index = "- [A](a note.md)\n- [B](gone note.md#why)\n- [C](gone (old).md)\n\
                 - `[D](in code.md)` ![E](an image.md) rows[0](x y) are in (f g.md) [I](i.md, j.md)\n";
    let store = Fixture::claude().file("MEMORY.md", index).file("a note.md", "[H](also gone.md)");
    assert_eq!(dead(store), ["gone note.md", "gone (old).md", "also gone.md"]);
}

#[test]
fn an_entry_may_point_into_a_deleted_folder_after_a_label() {
    let index = "- **Deploy**: [steps](ops/a.md), see [the guide](docs/b.md)\n\n\
                 | Topic | File |\n|---|---|\n| Tax | [rates](tax/c.md) |\n";
    assert_eq!(dead(Fixture::claude().file("MEMORY.md", index)), ["ops/a.md", "tax/c.md"]);
}

#[test]
fn a_note_links_into_a_deleted_folder_only_if_the_project_lacks_it_too() {
    let store = Fixture::claude().note("a", "project", "A", "[B](old/b.md) and [C](docs/c.md)");
    assert_eq!(dead(store.project_file("docs/other.md", "")), ["old/b.md"]);
}

#[test]
fn a_path_from_the_home_folder_is_dead_only_inside_the_store() {
    let store = Fixture::claude()
        .write("home/notes/MEMORY.md", "- [A](~/notes/a.md)\n- [B](~/notes/b.md)\n- [C](~/c.md)")
        .write("home/notes/a.md", "A")
        .request(|request| request.paths = vec!["../home/notes".into()]);
    assert!(store.lint::<Integrity>().places("orphan").is_empty());
    assert_eq!(dead(store), ["b.md"]);
}

#[test]
fn a_link_is_never_pointed_to_what_was_taken_out() {
    let store =
        Fixture::claude().file("MEMORY.md", "- [A](a.md)").file(".archive/a.md", "[B](b.md)");
    assert_eq!(
        store.lint::<Integrity>().one("dead-link").hint,
        "Remove the link, or restore the file"
    );
}

#[test]
fn an_unreadable_sub_index_is_a_skip() {
    let report = Fixture::claude().file("ops/index.md", b"\0\0").lint::<Integrity>();
    assert_eq!(report.skipped("dead-link"), Some("an index could not be read"));
}
