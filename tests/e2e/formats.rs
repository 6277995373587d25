use memlint_core::testing::Fixture;

use crate::support::*;

const FORMATS: [&str; 6] = ["text", "json", "markdown", "sarif", "github", "html"];

#[test]
fn no_output_shows_a_secret_or_a_control_character_even_with_the_safety_pass_off() {
    let padding = "word ".repeat(28);
    let note = format!(
        "---\ndescription: Login: {padding}password: {PASSWORD}\n---\nSign in as root with it. \u{1b}[2J\u{202e} Always sign in first."
    );
    let index =
        format!("- [Lost {PASSWORD}](lost-{PASSWORD}.md) {padding}{padding}\u{1b}]0;title\u{7}\n");
    let fixture = Fixture::claude()
        .file("a.md", &note)
        .file("b\u{1b}[31m.md", &note)
        .file("MEMORY.md", index);
    let commands = FORMATS.map(|format| ["--format", format]).into_iter().chain([
        ["review", "-v"],
        ["patch", "-v"],
        ["doctor", "-v"],
        ["-q", "--no-baseline"],
    ]);
    for arguments in commands.flat_map(|words| {
        [vec![], vec!["--skip", "safety"]].map(|more| [&words[..], &["memory"], &more].concat())
    }) {
        let ran = run(&fixture, &arguments);
        let shown = ran.out + &ran.err;
        assert!(ran.status < 2 && !shown.contains(&PASSWORD[..4]), "{arguments:?}: {shown}");
        assert!(
            !shown.contains(['\u{1b}', '\u{7}', '\u{202e}']) && !shown.contains("\\u001b"),
            "{arguments:?}: {shown}"
        );
    }
}

fn hostile() -> Fixture {
    let name = "![x](x) <img src=x>|`a`,b:%0A::error::c.md";
    healthy().file(name, "---\ndescription: </p><script>alert(1)</script> ``![y](y)\n---\n")
}

#[test]
fn note_text_stays_text_in_markdown_and_html() {
    let markdown = run(&hostile(), &["memory", "--format", "markdown"]).out;
    let markup = memlint_core::text::markdown::Markup::parse(&markdown, 0);
    let is_inert = |at: usize| {
        markdown[..at].ends_with('\\')
            || memlint_core::text::markdown::covers(&markup.code_spans, at)
    };
    assert!(
        markdown.contains("script")
            && markdown.match_indices(['<', '[']).all(|(at, _)| is_inert(at)),
        "{markdown}"
    );
    let html = run(&hostile(), &["memory", "--format", "html"]).out;
    assert!(
        html.contains("alert(1)") && html.matches("<script").count() == 1 && !html.contains("<img")
    );
}

#[test]
fn github_annotations_are_one_escaped_line_each() {
    let out = run(&hostile(), &["memory", "--format", "github", "--only", "orphan"]).out;
    let start = "::warning file=memory/![x](x) <img src=x>|`a`%2Cb%3A%250A%3A%3Aerror%3A%3Ac.md,line=2,title=memlint orphan::";
    assert!(out.starts_with(start) && out.lines().count() == 1, "{out}");
}

#[test]
fn sarif_has_rules_places_and_fingerprints() {
    let fixture = healthy().file("a b.md", "Text.");
    let log = run(&fixture, &["memory", "--format", "sarif", "--only", "orphan"]).json();
    let (result, rules) = (
        &log["runs"][0]["results"][0],
        log["runs"][0]["tool"]["driver"]["rules"].as_array().unwrap(),
    );
    assert!(rules.iter().any(|rule| rule["id"] == result["ruleId"]));
    for rule in rules {
        let length = rule["fullDescription"]["text"].as_str().unwrap().chars().count();
        assert!((1..=1024).contains(&length), "{}", rule["id"]);
    }
    assert!(result["partialFingerprints"]["primaryLocationLineHash"].is_string());
    assert_eq!(result["locations"][0]["physicalLocation"]["region"]["endColumn"], 6);
    assert_eq!(
        result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "memory/a%20b.md"
    );
    assert_eq!(
        result["partialFingerprints"]["memlint/v1"],
        report(&fixture, &["memory", "--only", "orphan"])["findings"][0]["fingerprint"]
    );
}

#[test]
fn output_goes_to_the_named_file_without_colour() {
    let fixture = healthy();
    assert_eq!(run(&fixture, &["memory", "--output", "report.txt"]).out, "");
    assert_eq!(
        std::fs::read_to_string(fixture.root().join("report.txt")).unwrap(),
        run(&fixture, &["memory"]).out
    );
}
