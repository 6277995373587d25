use memlint_core::testing::{Fixture, Linted};
use memlint_pass_bloat::Bloat;

fn lines(count: usize, filler: &str) -> String {
    (1..=count).map(|number| format!("- {number:03} {filler}\n")).collect()
}

fn lint(index: impl AsRef<[u8]>) -> Linted {
    Fixture::claude().file("MEMORY.md", index).lint::<Bloat>()
}

fn first_dropped(index: &str) -> Option<usize> {
    lint(index).findings("truncated").first().and_then(|finding| finding.at.line)
}

#[test]
fn two_hundred_lines_load_and_the_next_does_not() {
    assert_eq!(first_dropped(&lines(200, "a")), None);
    assert_eq!(first_dropped(&lines(201, "a")), Some(201));
    assert_eq!(first_dropped(&lines(150, "a\n")), Some(201), "blank lines count");
    assert_eq!(first_dropped(&format!("\n\n{}\n\n", lines(200, "a"))), None, "but not at the ends");
}

#[test]
fn the_size_limit_counts_utf16_units() {
    let of_size = |size: usize| format!("{}\nend", "a".repeat(size - 4));
    assert_eq!(first_dropped(&of_size(25_000)), None);
    assert_eq!(first_dropped(&of_size(25_001)), Some(2));
    assert_eq!(first_dropped(&lines(100, &"語".repeat(243))), None, "73 KB of CJK loads");
    assert_eq!(first_dropped(&lines(100, &"🦀".repeat(243))), Some(51), "an emoji is two units");
}

#[test]
fn a_carriage_return_counts_unless_a_comment_was_removed() {
    let crlf = lines(100, &"a".repeat(243)).replace('\n', "\r\n");
    assert_eq!(first_dropped(&crlf), Some(100));
    assert_eq!(first_dropped(&format!("<!-- note -->\r\n{crlf}")), None);
}

#[test]
fn frontmatter_and_comment_blocks_are_free() {
    let index = lines(201, "a");
    assert_eq!(first_dropped(&format!("---\nname: x: y\n---\n{index}")), Some(204));
    assert_eq!(first_dropped(&format!("\u{feff}# Index\n<!--\nold\n-->\n\n{index}")), Some(205));
    assert_eq!(
        first_dropped(&format!("```\n<!--\nold\n-->\n```\n{index}")),
        Some(201),
        "not in a fence"
    );
    assert_eq!(first_dropped(&format!("<!-- never closed\n\n{index}")), Some(201));
}

#[test]
fn truncated_names_what_is_lost() {
    let index = lines(200, "a") + "- [Backups](backups.md) — nightly\n- The gateway is slow\n";
    let report =
        Fixture::claude().file("MEMORY.md", index).file("backups.md", "At two.").lint::<Bloat>();
    let finding = report.one("truncated");
    assert!(
        finding.message.ends_with("2 entries are lost: backups.md, \"The gateway is slow\""),
        "{}",
        finding.message
    );
    assert_eq!(report.report.actions[0].rule.id, "truncated");
}

#[test]
fn bloat_fires_past_either_threshold_and_lists_ten_lines() {
    assert!(lint(lines(140, "a")).findings("bloat").is_empty());
    assert!(lint("a".repeat(17 * 1024)).findings("bloat").is_empty());
    assert_eq!(lint("a".repeat(17 * 1024 + 1)).places("bloat"), ["MEMORY.md:1"]);
    let report = lint(lines(141, "a"));
    assert_eq!((report.findings("bloat").len(), report.findings("long-line").len()), (1, 10));
}

#[test]
fn a_small_index_lists_only_long_lines_unless_verbose() {
    let index =
        format!("{}\n{}\n\n<!-- {} -->\n", "é".repeat(200), "a".repeat(201), "b".repeat(300));
    assert_eq!(lint(&index).places("long-line"), ["MEMORY.md:2"]);
    let verbose = Fixture::claude().file("MEMORY.md", index).verbose().lint::<Bloat>();
    assert_eq!(verbose.places("long-line"), ["MEMORY.md:1", "MEMORY.md:2"]);
}

#[test]
fn only_a_long_line_that_copies_the_body_is_a_copy() {
    let detail = "Exports are written to a spool folder first and uploaded by a second job, because the bucket \
                  rejects slow streams, and a failed upload is retried three times before anybody is paged for it.";
    let other = "Open this before touching anything near the nightly reports, their schedule, their recipients or the \
                 formats that finance has asked for, and also when an alert about missing files comes in.";
    let index = format!(
        "- [Exports](a.md) — {detail}\n- [Exports](a.md) — {other}\n- [Exports](a.md) — {}\n",
        &detail[..60]
    );
    let wrapped = detail.replace(", ", ",\r\n");
    let report = Fixture::claude().file("MEMORY.md", index).file("a.md", wrapped).lint::<Bloat>();
    assert_eq!(report.places("hook-copy"), ["MEMORY.md:1"]);
}

#[test]
fn oversized_descriptions_and_notes() {
    let store = Fixture::claude()
        .note("changelog", "project", &"v2 shipped, ".repeat(60), "Short.")
        .note("huge", "project", "Log", &"One more line of the log.\n".repeat(2000))
        .note("cjk", "project", &"語".repeat(300), &"語\n".repeat(20_000));
    assert_eq!(store.lint::<Bloat>().places("oversized"), ["changelog.md:3", "huge.md:1"]);
}

#[test]
fn an_unreadable_index_is_skipped_rather_than_clean() {
    assert_eq!(lint(b"\0\0").skipped("truncated"), Some("MEMORY.md could not be read"));
}

#[test]
fn a_stray_byte_does_not_hide_a_cut() {
    for stray in [&b"- caf\xe9\n"[..], b"- a\0b\n"] {
        let index = [stray, lines(200, "a").as_bytes()].concat();
        assert_eq!(lint(index).places("truncated"), ["MEMORY.md:201"]);
    }
}

#[test]
fn all_from_an_opening_rule_to_the_next_dashes_is_lost() {
    let cases = [
        ("---\n- One\n- Two\n\n---\n- Three", Some(2)),
        ("--- \r\n\r\n# Memory\r\n- One --- two\r\n", Some(3)),
        ("---\n| A | B |\n|---|---|\n| 1 | 2 |", Some(2)),
        ("---\nOne fact\n---\n", Some(2)),
        ("---\nname: index\n\n- [A](a.md)\n\n---\n", Some(4)),
        ("---\nname: index\n---\n- One\n\n---\n", None),
        ("---\nname: a --- b\n---\n- One", None),
        ("---\n# Memory\n---\n- One", None),
        ("---\n- One\n- Two\n", None),
        ("\n---\n- One\n\n---\n", None),
        ("----\n- One\n\n---\n", None),
    ];
    for (index, line) in cases {
        assert_eq!(first_dropped(index), line, "{index}");
        assert_eq!(lint(index).report.stores[0].index.as_ref().unwrap().first_dropped_line, line);
    }
}

#[test]
fn frontmatter_ends_at_dashes_in_a_value_and_the_rest_counts() {
    assert_eq!(first_dropped(&format!("---\nname: a --- b\n---\n{}", lines(199, "a"))), Some(202));
}

#[test]
fn an_index_in_lower_case_is_lost_where_case_matters() {
    let store = Fixture::claude().file("memory.md", "- One");
    let case_matters = !store.root().join("memory/MEMORY.md").exists();
    assert_eq!(store.lint::<Bloat>().findings("truncated").len(), usize::from(case_matters));
    assert!(store.file("MEMORY.md", "- Two").lint::<Bloat>().findings("truncated").is_empty());
}
