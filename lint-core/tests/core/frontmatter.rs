use granit_parser::Parser;
use memlint_core::text::frontmatter::{FaultKind, Frontmatter};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn value<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    Frontmatter::parse(text)?.field(text, key).map(|field| &text[field.value.clone()])
}

#[test]
fn spans_are_exact_and_values_are_what_the_writer_meant() {
    let cases = [
        ("name: 語 é\ndescription: \"a: b\"", "a: b"),
        ("name: [é]\ndescription: 'it''s'", "it''s"),
        ("name: [é]\ndescription: PR #52 is in", "PR #52 is in"),
        ("description: Rule: never", "Rule: never"),
        ("description: >\n  folded\n  text\ntype: user", "folded\n  text"),
        ("metadata:\n  Description: nested  ", "nested"),
    ];
    for (block, expected) in cases {
        assert_eq!(
            value(&format!("\n---\n{block}\n---\nBody"), "description"),
            Some(expected),
            "{block}"
        );
    }
    assert_eq!(value("---\nother:\n  description: not ours\n---\n", "description"), None);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    /// The line reader takes a short cut past the YAML parser, so the two must agree.
    #[test]
    fn a_block_is_called_invalid_exactly_when_yaml_rejects_it(
        indents in prop::collection::vec("(  ?)?", 1..4),
        values in prop::collection::vec("[a é:#'\"`\\[\\]>*\\\\-]{0,5}", 3),
    ) {
        let line = |(at, (indent, value))| format!("{indent}k{at}: {value}\n");
        let yaml: String = indents.iter().zip(&values).enumerate().map(line).collect();
        let parsed = Frontmatter::parse(&format!("---\n{yaml}---\n")).unwrap();
        let is_called_invalid = (parsed.faults.iter())
            .any(|fault| matches!(fault.kind, FaultKind::Invalid | FaultKind::NeedsQuotes));
        let is_rejected = Parser::new_from_str(&yaml).any(|event| event.is_err());
        prop_assert_eq!(is_called_invalid, is_rejected, "{}", yaml);
    }
}
