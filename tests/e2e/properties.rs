use memlint_core::testing::Fixture;
use proptest::prelude::*;

use crate::support::*;

/// Pieces that mean something to one of the parsers.
const PIECES: &[&str] = &[
    "\n",
    "\n",
    "\r\n",
    "\n\n",
    "---\n",
    "\n- ",
    "\n  - ",
    "\n| ",
    " | ",
    "\n# ",
    "\n```\n",
    "`",
    "**",
    "~~",
    "<!--",
    "-->",
    "[[",
    "]]",
    "[",
    "](",
    ")",
    "(",
    "\"",
    "'",
    ": ",
    " #",
    " ",
    " ",
    "name: ",
    "\ndescription: ",
    "\nconfidence: 0.2\n",
    "review: ",
    "a.md",
    "b.md",
    "sub/c.md",
    "(2026-01-01)",
    " ttl:9d",
    " conf:low",
    "always use tabs",
    "never use tabs",
    "the port is 80",
    "the port is 81",
    "DONE",
    "é",
    "語彙",
    "🦀",
    "\u{202e}",
    "password: ",
    PASSWORD,
    "://",
    "@",
    "memlint: ignore orphan",
    "PR #4",
    "src/a.rs",
];

fn text() -> impl Strategy<Value = String> {
    (any::<bool>(), prop::collection::vec(prop::sample::select(PIECES), 0..60)).prop_map(
        |(fenced, pieces)| [if fenced { "---\nname: " } else { "" }, &pieces.concat()].concat(),
    )
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_text_gives_real_lines_no_crash_and_the_same_bytes_on_any_threads(
        texts in [text(), text(), text(), text()],
        is_claude in any::<bool>(),
    ) {
        lint_and_check(&texts, is_claude);
    }
}

fn lint_and_check(texts: &[String], is_claude: bool) {
    let (fixture, store) = if is_claude {
        (Fixture::claude(), "memory")
    } else {
        (Fixture::agent_context(), "project/.agent-context/memory")
    };
    let names = ["MEMORY.md", "a.md", "b.md", "sub/c.md"];
    let fixture =
        names.iter().zip(texts).fold(fixture, |fixture, (name, text)| fixture.file(name, text));
    let [one, many] = ["1", "5"].map(|threads| {
        finish(
            command(&fixture, &[store, "--format", "json"]).env("RAYON_NUM_THREADS", threads),
            "",
        )
    });
    assert_eq!(&one.err, "");
    assert_eq!(&one.out, &many.out);
    for finding in one.json()["stores"][0]["findings"].as_array().unwrap() {
        let text = &texts[names.iter().position(|name| finding["file"] == *name).unwrap()];
        assert!(
            finding["line"]
                .as_u64()
                .is_none_or(|line| (1..=text.split('\n').count() as u64).contains(&line))
        );
    }
}
