use memlint_core::testing::Fixture;
use memlint_pass_integrity::Integrity;

const CONFLICT: &str = "<<<<<<< HEAD\n- Port 7000\n=======\n- Port 7100\n>>>>>>> laptop\n";

fn places(file: &str, text: &str) -> Vec<String> {
    Fixture::claude().file(file, text).lint::<Integrity>().places("merge-marker")
}

#[test]
fn each_conflict_is_one_finding() {
    assert_eq!(places("a.md", &CONFLICT.repeat(2)), ["a.md:1", "a.md:6"]);
    assert_eq!(places("a.md", &CONFLICT.replace('\n', "\r\n")), ["a.md:1"]);
    assert_eq!(
        places("a.md", &format!("---\n{}---\n", CONFLICT.replace("- Port", "port:"))),
        ["a.md:2"]
    );
    let entries = Fixture::agent_context().file("lessons.md", CONFLICT);
    assert_eq!(entries.lint::<Integrity>().places("merge-marker"), ["lessons.md:1"]);
}

#[test]
fn half_a_repair_is_found() {
    assert_eq!(places("a.md", "Text\n<<<<<<< Updated upstream\nMore"), ["a.md:2"]);
    assert_eq!(places("a.md", "Text\n>>>>>>> 3f2a1c9 (sync)\n"), ["a.md:2"]);
}

#[test]
fn examples_headings_and_ornaments_are_quiet() {
    let texts = [
        &format!("```\n{CONFLICT}```\n"),
        "Title\n=======\n",
        "Look for `<<<<<<< HEAD` after a pull.",
        "<<<<<<<<<<<<\n>>>>>>> READ THIS <<<<<<<\n",
    ];
    for text in texts {
        assert!(places("a.md", text).is_empty(), "{text}");
    }
    assert!(places(".archive/a.md", CONFLICT).is_empty());
}
