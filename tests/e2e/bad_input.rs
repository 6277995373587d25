use memlint_core::layouts::limits;
use memlint_core::testing::Fixture;

use crate::support::*;

/// The causes under Errors, by file. The rest of the store must still be linted.
fn errors(fixture: &Fixture) -> Vec<(String, String)> {
    let ran = run(fixture, &["memory", "--format", "json"]);
    let store = &ran.json()["stores"][0];
    assert!(store["inventory"].as_array().unwrap().iter().any(|file| file["file"] == "ports.md"));
    assert!(store["checks"].as_array().unwrap().iter().all(|check| check["status"] != "crashed"));
    let errors = store["errors"].as_array().unwrap();
    assert_eq!(ran.status, i32::from(!errors.is_empty()));
    errors
        .iter()
        .map(|error| {
            (
                error["file"].as_str().unwrap().to_owned(),
                error["message"].as_str().unwrap().to_owned(),
            )
        })
        .collect()
}

#[test]
fn a_file_past_a_limit_or_not_text_is_refused_by_name() {
    let deep = format!("{}a.md", "d/".repeat(limits::FOLDER_DEPTH + 1));
    let cases = [
        ("big.md", "a\n".repeat(limits::FILE_BYTES / 2 + 1).into_bytes(), "over 16 MiB"),
        (
            "line.md",
            [b"\n".to_vec(), vec![b'a'; limits::LINE_BYTES + 1]].concat(),
            "line 2 is over 256 KiB",
        ),
        ("long.md", "a\n".repeat(limits::LINES + 1).into_bytes(), "over 250000 lines"),
        ("quotes.md", ">".repeat(5000).into_bytes(), "nested over 100 deep"),
        ("lists.md", "- ".repeat(5000).into_bytes(), "nested over 100 deep"),
        ("mac.md", b"one\rtwo\r".to_vec(), "end with CR alone"),
        ("binary.md", b"PK\x03\x04\0\0".to_vec(), "NUL bytes"),
        ("latin.md", b"one\ncaf\xe9".to_vec(), "line 2 is not valid UTF-8"),
        (&deep, Vec::new(), "over 32 folders deep"),
    ];
    for (file, bytes, cause) in cases {
        let errors = errors(&healthy().file(file, bytes));
        assert!(
            errors.len() == 1 && file.starts_with(&errors[0].0) && errors[0].1.contains(cause),
            "{errors:?}"
        );
    }
}

#[test]
fn awkward_markdown_and_yaml_are_read() {
    let bomb: String = (1..30)
        .map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1))
        .collect();
    let texts = [
        format!("---\na0: &a0 [x]\n{bomb}---\n"),
        format!("---\nname: {}\n---\n", "[".repeat(50_000)),
        "---\nname: never closed\n".to_owned(),
        "```\n[a](gone.md)".to_owned(),
        "<!-- [a](gone.md)".to_owned(),
        "[[".repeat(20_000) + &"](".repeat(20_000),
        "-".repeat(500),
        String::new(),
    ];
    let fixture = texts
        .iter()
        .enumerate()
        .fold(healthy(), |fixture, (number, text)| fixture.file(&format!("{number}.md"), text));
    assert_eq!(errors(&fixture), []);
    assert!(places(&report(&fixture, &["memory"]), "dead-link").is_empty());
}

#[test]
fn windows_files_give_the_same_report() {
    let [plain, windows, utf16] = [0, 1, 2].map(|form| {
        let demo = demo();
        for (file, bytes) in files(&demo.root().join("project"))
            .into_iter()
            .filter(|(file, _)| form > 0 && file.extension().is_some_and(|end| end == "md"))
        {
            let text =
                format!("\u{feff}{}", String::from_utf8(bytes).unwrap().replace('\n', "\r\n"));
            let bytes = if form == 1 {
                text.into_bytes()
            } else {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            };
            std::fs::write(file, bytes).unwrap();
        }
        run(&demo, &["project", "-q"]).out
    });
    assert!(plain.lines().count() > 10);
    assert_eq!([&windows, &utf16], [&plain; 2]);
}

#[cfg(unix)]
#[test]
fn links_pipes_and_odd_names() {
    use std::os::unix::fs::symlink;
    let fixture = healthy()
        .write("key.txt", format!("password: {PASSWORD}"))
        .write("shared.md", "Shared.")
        .file("-new\nline 語.md", "Odd.");
    let memory = fixture.root().join("memory");
    for (target, link) in [
        ("../key.txt", "key.md"),
        ("../shared.md", "shared.md"),
        ("loop.md", "loop.md"),
        (".", "again"),
        ("gone.md", "dangling.md"),
    ] {
        symlink(target, memory.join(link)).unwrap();
    }
    assert!(
        std::process::Command::new("mkfifo")
            .arg(memory.join("pipe.md"))
            .status()
            .unwrap()
            .success()
    );
    let refused: Vec<_> = errors(&fixture).into_iter().map(|(file, _)| file).collect();
    assert_eq!(refused, ["dangling.md", "key.md", "loop.md", "pipe.md"]);
    let store = report(&fixture, &["memory"]);
    assert!(places(&store, "secret").is_empty());
    assert_eq!(places(&store, "orphan"), ["-new<U+000A>line 語.md:1", "shared.md:1"]);
}

#[test]
fn files_may_change_and_vanish_during_a_run() {
    let fixture = healthy();
    let is_done = std::sync::atomic::AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            for round in
                (0..200_000).take_while(|_| !is_done.load(std::sync::atomic::Ordering::Relaxed))
            {
                let file = fixture.root().join(format!("memory/{}.md", round % 7));
                let _ = if round % 3 == 0 {
                    std::fs::remove_file(file)
                } else {
                    std::fs::write(file, "A line.\n".repeat(round % 500))
                };
            }
        });
        let results = (0..10).map(|_| run(&fixture, &["memory"])).collect::<Vec<_>>();
        is_done.store(true, std::sync::atomic::Ordering::Relaxed);
        assert!(
            results.iter().all(|ran| ran.status < 2
                && ran.err.is_empty()
                && ran.out.contains("Worst offender"))
        );
    });
}

#[test]
fn a_store_may_be_empty_or_only_an_index() {
    assert!(run(&Fixture::claude(), &["memory"]).out.ends_with("No findings.\n"));
    assert!(
        run(&Fixture::claude().file("MEMORY.md", "One fact."), &["memory"])
            .out
            .ends_with("No findings.\n")
    );
}

#[test]
fn without_git_the_rule_that_needs_it_is_skipped() {
    let ran = finish(command(&demo(), &["project/.claude/memory"]).env("PATH", "/nowhere"), "");
    assert!(
        ran.status == 0 && ran.out.contains("Skipped stale: ") && ran.out.contains("[MERGE]"),
        "{}",
        ran.out
    );
}
