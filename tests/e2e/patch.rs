use std::process::Command;

use memlint_core::testing::Fixture;
use proptest::prelude::*;

use crate::support::*;

const APPLIERS: [&[&str]; 2] = [&["git", "apply"], &["patch", "-p1"]];

/// Applies the patch for `store` in `folder`, and checks that a second one is empty.
fn apply(fixture: &Fixture, store: &str, folder: &str, applier: &[&str]) {
    let patch = run(fixture, &["patch", store]);
    assert_eq!(patch.status, 0, "{}", patch.err);
    if !patch.out.is_empty() {
        // These tests need only git. CI has both programs.
        let is_installed = Command::new(applier[0]).arg("--version").output().is_ok();
        let applier = if is_installed { applier } else { APPLIERS[0] };
        let mut command = Command::new(applier[0]);
        let applied = finish(
            command
                .args(&applier[1..])
                .env("HOME", fixture.root())
                .current_dir(fixture.root().join(folder)),
            &patch.out,
        );
        assert_eq!(applied.status, 0, "{}{}{}", applied.out, applied.err, patch.out);
    }
    assert_eq!(run(fixture, &["patch", store]).out, "");
}

fn read(fixture: &Fixture, file: &str) -> String {
    std::fs::read_to_string(fixture.root().join(file)).unwrap()
}

#[test]
fn it_repairs_a_committed_store_from_the_root_of_its_repository() {
    let demo = demo();
    apply(&demo, "project", "project", APPLIERS[0]);
    assert!(
        read(&demo, "project/.claude/memory/receipts.md").contains("`src/printing/receipts.py`")
    );
    assert!(
        read(&demo, "project/.claude/memory/closing-time.md")
            .contains("description: \"Orders close at six, agreed in ticket #18\"\n")
    );
    assert!(
        read(&demo, "project/.claude/memory/MEMORY.md")
            .ends_with("- [allergens](allergens.md) — Where the allergen list is kept\n")
    );
}

#[test]
fn it_repoints_a_link_instead_of_indexing_its_note_twice() {
    let fixture = Fixture::claude()
        .file("MEMORY.md", "- [Jobs](jobs.md#nightly) — at two")
        .file("ops room/jobs.md", "At two.");
    apply(&fixture, "memory", "memory", APPLIERS[1]);
    assert_eq!(read(&fixture, "memory/MEMORY.md"), "- [Jobs](ops%20room/jobs.md#nightly) — at two");
}

#[test]
fn it_gives_the_client_back_what_it_lost() {
    let fixture = Fixture::claude()
        .file("MEMORY.md", "---\r\n- [A](a.md)\r\n\r\n---\r\n")
        .file("a.md", "\u{feff}\n---\nDescription: Ports\nType: Project\n---\n");
    apply(&fixture, "memory", "memory", APPLIERS[0]);
    assert_eq!(read(&fixture, "memory/MEMORY.md"), "- [A](a.md)\r\n\r\n---\r\n");
    assert_eq!(
        read(&fixture, "memory/a.md"),
        "\u{feff}---\ndescription: Ports\ntype: project\n---\n"
    );
}

#[test]
fn a_file_with_a_stray_byte_is_neither_changed_nor_copied() {
    let fixture = healthy().file("a.md", b"---\ndescription: Rule: caf\xe9\n---\n");
    let patch = run(&fixture, &["patch", "memory"]);
    assert!(
        patch.out.ends_with("+- [a](a.md)\n") && !patch.out.contains("b/a.md"),
        "{}",
        patch.out
    );
    assert!(patch.err.contains("withheld the repair for [FRONTMATTER] a.md:2"), "{}", patch.err);
    let fixture = fixture.file("MEMORY.md", b"- caf\xe9\n");
    assert_eq!(run(&fixture, &["patch", "memory"]).out, "");
}

#[cfg(unix)]
#[test]
fn a_note_in_a_linked_folder_is_left_alone() {
    let fixture = Fixture::claude()
        .file("MEMORY.md", "- [A](team/a.md)\n")
        .write("shared/a.md", "---\ndescription: Rule: one\n---\n");
    std::os::unix::fs::symlink("../shared", fixture.root().join("memory/team")).unwrap();
    let patch = run(&fixture, &["patch", "memory"]);
    assert!(patch.out.is_empty() && patch.err.contains("outside the store"), "{}", patch.err);
}

#[test]
fn it_makes_a_missing_index() {
    let fixture = Fixture::claude().file("a.md", "One.");
    apply(&fixture, "memory", "memory", APPLIERS[0]);
    assert_eq!(read(&fixture, "memory/MEMORY.md"), "- [a](a.md)\n");
}

#[cfg(unix)]
#[test]
fn a_new_index_line_keeps_its_description_whatever_the_file_is_called() {
    let description = "Stay <2 MB, read `rows[0]` in C:\\logs";
    let fixture = healthy().file("a:b\\[c\n.md", format!("---\ndescription: {description}\n---\n"));
    apply(&fixture, "memory", "memory", APPLIERS[0]);
    assert!(
        read(&fixture, "memory/MEMORY.md")
            .ends_with(&format!("(a%3Ab%5C[c%0A.md) — {description}\n"))
    );
}

#[test]
fn moved_pointers_take_their_heading_and_table_head_along() {
    let rows = |range: std::ops::Range<usize>| {
        range.map(|n| format!("| Topic {n} | [Note](a.md) | why |\n")).collect::<String>()
    };
    let head = "| Topic | File | Why |\n|---|---|---|\n";
    let index = format!(
        "## Current\n\n{head}{}\n## Retired\n\n- **Old**: [Note](a.md) — why\n",
        rows(0..200)
    );
    let fixture = Fixture::claude().file("MEMORY.md", index).file("a.md", "Text.");
    apply(&fixture, "memory", "memory", APPLIERS[0]);
    let moved = read(&fixture, "memory/more-index.md");
    assert!(moved.contains(&format!("## Current\n\n\n{head}| Topic 1")), "{moved}");
    assert!(moved.ends_with("| why |\n\n## Retired\n\n- **Old**: [Note](a.md) — why\n"), "{moved}");
}

#[test]
fn an_index_full_of_prose_is_left_alone() {
    let fixture =
        Fixture::claude().file("MEMORY.md", "- A fact\n".repeat(205)).file("stray.md", "Text.");
    let patch = run(&fixture, &["patch", "memory"]);
    assert!(
        patch.out.is_empty()
            && patch.err.contains("no mechanical repair for: [TRUNCATED] MEMORY.md:201"),
        "{}",
        patch.err
    );
}

#[test]
fn a_hunk_near_a_secret_is_withheld_and_named() {
    let broken = |body: &str| format!("---\ndescription: Rule: one\n---\n{body}\n");
    let fixture = healthy()
        .file("ports.md", broken(&format!("password: {PASSWORD}")))
        .file("other.md", broken("Text."));
    let patch = run(&fixture, &["patch", "memory"]);
    assert!(
        patch.err.contains("withheld the repair for [FRONTMATTER] ports.md:2"),
        "{}",
        patch.err
    );
    assert!(patch.out.contains("+++ b/other.md") && !patch.out.contains(PASSWORD));
}

#[derive(Clone, Debug)]
struct Note {
    /// The words of its index line, or `None` for an orphan.
    hook: Option<usize>,
    description: &'static str,
    has_prose_before: bool,
}

fn note() -> impl Strategy<Value = Note> {
    let description =
        prop::sample::select(&["Plain", "Rule: one", "See #12 now", "`it's` \"so\""][..]);
    let hook = prop::option::weighted(0.95, prop_oneof![4 => 0..6usize, 1 => 30..200usize]);
    (hook, description, prop::bool::weighted(0.1)).prop_map(
        |(hook, description, has_prose_before)| Note { hook, description, has_prose_before },
    )
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn after_a_patch_the_findings_are_gone_and_no_text_is_lost(
        notes in prop::collection::vec(note(), 1..260),
        (crlf, bom, ends_open, applier) in any::<(bool, bool, bool, bool)>(),
    ) {
        patch_and_check(&notes, crlf, bom, ends_open, applier);
    }
}

fn patch_and_check(notes: &[Note], crlf: bool, bom: bool, ends_open: bool, applier: bool) {
    let saved = |text: &str| {
        let text = if ends_open { text.trim_end() } else { text };
        [if bom { "\u{feff}" } else { "" }, &text.replace('\n', if crlf { "\r\n" } else { "\n" })]
            .concat()
    };
    let (mut fixture, mut index, mut texts, mut prose) =
        (Fixture::claude(), "# Memory\n\n".to_owned(), Vec::new(), Vec::new());
    for (number, note) in notes.iter().enumerate() {
        let hook: String =
            (0..note.hook.unwrap_or(0)).map(|word| format!(" w{number}é{word}")).collect();
        if note.has_prose_before {
            prose.push((
                format!("- Fact {number} stands alone"),
                index.lines().count() < 200 && index.chars().count() < 24_900,
            ));
            index += &format!("- Fact {number} stands alone\n");
        }
        index.extend(note.hook.map(|_| format!("- [N{number}](n%20{number}.md) —{hook}\n")));
        fixture = fixture.file(
            &format!("n {number}.md"),
            saved(&format!("---\ndescription: {}\n---\nBody {number}.\n", note.description)),
        );
        texts.extend([hook.trim().to_owned(), format!("Body {number}.")]);
    }
    let fixture = fixture.file("MEMORY.md", saved(&index));
    apply(&fixture, "memory", "memory", APPLIERS[usize::from(applier)]);

    let left =
        run(&fixture, &["memory", "-q", "--only", "truncated,dead-link,orphan,frontmatter"]).out;
    assert_eq!(left, "");
    let all: String = files(&fixture.root().join("memory"))
        .into_iter()
        .map(|(_, bytes)| String::from_utf8(bytes).unwrap())
        .collect();
    assert!(texts.iter().chain(prose.iter().map(|(line, _)| line)).all(|text| all.contains(text)));
    assert_eq!(all.matches("\r\n").count(), if crlf { all.matches('\n').count() } else { 0 });
    let index = read(&fixture, "memory/MEMORY.md");
    assert_eq!(index.starts_with('\u{feff}'), bom);
    assert!(prose.iter().all(|(line, was_loaded)| !was_loaded || index.contains(line)));
}

#[test]
fn an_index_line_leaves_out_a_login_but_keeps_a_word_that_is_a_password_elsewhere() {
    let note = |description: &str| format!("---\ndescription: {description}\n---\nText.\n");
    let fixture = healthy()
        .file("demo.md", note("Demo login qa@shop.test / tulip88"))
        .file("router.md", "user=admin pass=admin")
        .file("roles.md", note("What an admin may do"));
    let patch = run(&fixture, &["patch", "memory"]).out;
    assert!(patch.contains("(demo.md)") && !patch.contains("tulip88"), "{patch}");
    assert!(patch.contains("(roles.md) — What an admin may do"), "{patch}");
}
