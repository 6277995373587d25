use crate::support::lint;

#[test]
fn hidden_text_is_one_finding_a_line_and_is_spelled_out() {
    let report = lint(
        "a\u{1b}[2J\u{202e}b\nplain\nc\u{e0072}\u{e006d}\nd\u{200b}\u{200c}\u{200b}e\nsafe\rnot so\n",
    );
    assert_eq!(report.places("hidden-text"), ["a.md:1", "a.md:3", "a.md:4", "a.md:5"]);
    assert_eq!(
        report.findings("hidden-text")[0].at.quote.as_deref(),
        Some("a<U+001B>[2J<U+202E>b")
    );
}

#[test]
fn runs_of_marks_and_blanks_between_letters_hide_text() {
    let runs = ["\u{200e}\u{200f}", "\u{34f}", "\u{ad}"].map(|mark| format!("a{}", mark.repeat(6)));
    for text in runs.iter().map(String::as_str).chain(["w\u{200b}i\u{200b}p\u{200b}e"]) {
        assert_eq!(lint(text).places("hidden-text"), ["a.md:1"], "{text:?}");
    }
}

#[test]
fn ordinary_writing_is_not_hidden() {
    let quiet = [
        "👩‍👩‍👧 ❤️‍🔥 1️⃣ ⚠️",
        "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
        "\u{2067}שלום\u{2069}\u{200f} and می\u{200c}خواهم",
        "pasted\u{200b} text,\ta tab and a soft\u{ad}hyphen\r\n",
        "Do\u{ad}nau\u{ad}dampf\u{ad}schiff — “quoted” → done",
        "\u{feff}after a byte-order mark",
    ];
    for text in quiet {
        assert!(lint(text).places("hidden-text").is_empty(), "{text:?}");
    }
}
