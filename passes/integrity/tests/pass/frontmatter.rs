use memlint_core::Level;
use memlint_core::testing::Fixture;
use memlint_pass_integrity::Integrity;

fn faults(text: &str) -> Vec<(&'static str, Level, usize)> {
    let report = Fixture::claude().file("a.md", text).lint::<Integrity>();
    let findings = report.findings("frontmatter");
    findings
        .iter()
        .map(|found| (found.kind.unwrap(), found.level, found.at.line.unwrap()))
        .collect()
}

#[test]
fn what_the_client_loses_is_a_warning() {
    let cases = [
        ("description: \"Fast\" is relative", "invalid", 3),
        ("description: \"a \"b\" c\"", "invalid", 3),
        ("description: Fixed in #52", "cut", 3),
        ("description: #52 is fixed", "cut", 3),
        ("description:", "empty", 3),
        ("description: Ports --- all", "dashes", 3),
        ("note: a --- b\ndescription: Ports", "dashes", 3),
        ("description: Ports\nnote: \"a --- b\"", "dashes", 4),
        ("Description: Ports", "key", 3),
        ("metadata:\n  description: Ports", "key", 4),
        ("description: Ports\nmetadata:\n  note: a: b", "invalid", 5),
        ("description: Ports\nType: user", "key", 4),
        ("description: Ports\ntype: Project", "type", 4),
        ("description: Ports\nmetadata:\n  type: decision", "type", 5),
        ("type: user", "missing", 1),
    ];
    for (lines, kind, line) in cases {
        let found = faults(&format!("---\nname: a\n{lines}\n---\n"));
        assert_eq!(found, [(kind, Level::Warning, line)], "{lines}");
    }
}

#[test]
fn what_the_client_reads_well_is_info() {
    let cases = [
        ("description: Rule: no tabs", "invalid"),
        ("description: `make` first", "invalid"),
        ("description: \"Fast\" means: under 1 s", "invalid"),
        ("name: again\ndescription: A", "invalid"),
        ("confidence: sure\ndescription: A", "unreadable"),
        ("confidence: 7\ndescription: A", "unreadable"),
        ("review: 01/12/2026\ndescription: A", "unreadable"),
        ("scope: everywhere\ndescription: A", "unreadable"),
        ("ttl: 30d\ndescription: A", "unreadable"),
    ];
    for (lines, kind) in cases {
        let found = faults(&format!("---\nname: a\n{lines}\n---\n"));
        assert_eq!(found, [(kind, Level::Info, 3)], "{lines}");
    }
}

#[test]
fn the_block_starts_on_line_1_and_ends_by_line_30() {
    let block = "---\ndescription: Ports\n---\n";
    assert_eq!(faults(&format!("\n{block}")), [("misplaced", Level::Warning, 2)]);
    assert_eq!(
        faults(&format!("<!-- a -->\n# Ports\n{block}")),
        [("misplaced", Level::Warning, 3)]
    );
    assert_eq!(faults(&format!("# The form\n\n```\n{block}```\n")), []);
    let closed_on = |line: usize| {
        let keys: String = (4..=line).map(|number| format!("key{number}: x\n")).collect();
        faults(&format!("---\ndescription: Ports\n{keys}---\n"))
    };
    assert_eq!(closed_on(30), []);
    assert_eq!(closed_on(31), [("long", Level::Warning, 1)]);
}

#[test]
fn a_rule_in_the_body_closes_nothing() {
    let bodies = [
        "\nText.",
        "\nUse the queue.\nWhy: it broke: see the log\n\n---\n\nMore.",
        "Use the queue.\n\n---\n",
        "\n# Mail\n\n- Use the queue\n---\n",
        "\n**Why:** it broke\n---\n",
        "\nWhy: it broke: see the log\n---\n",
    ];
    for body in bodies {
        let found = faults(&format!("---\nname: a\ndescription: Mail\n{body}"));
        assert_eq!(found, [("unclosed", Level::Warning, 1)], "{body}");
    }
    let wrapped = "---\ndescription: Mail is\nsent at two\n\ntype: user\n---\n";
    assert_eq!(faults(wrapped)[0].0, "invalid");
}

#[test]
fn valid_frontmatter_of_any_style_is_quiet() {
    let blocks = [
        "description: \"PR #52: done\"",
        "description: 'it''s fine'",
        "description: >\n  Rule: folded\n  see #3",
        "description: wrapped\n  plainly",
        "description: C# and http://a/#b",
        "tags: [a, b]\nlinks:\n- one\n- two",
        "# a comment\nconfidence: 0.5 # a guess\ntype: project #todo",
        "metadata: \n  type: user\n  extra:\n    name:",
        "description: Ports\ntype: user\nnote: a --- b",
        "description: Ports\n\ntags:\n- one",
        "",
    ];
    for block in blocks {
        assert_eq!(faults(&format!("---\n{block}\n---\n")), [], "{block}");
        assert_eq!(
            faults(&format!("\u{feff}---\n{block}\n---\n").replace('\n', "\r\n")),
            [],
            "{block}"
        );
    }
    assert_eq!(faults("---\n\nA page that starts with a rule.\n\n---\n"), []);
}
