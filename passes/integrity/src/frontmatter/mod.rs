//! The faults that the reader met in frontmatter.

use memlint_core::text::frontmatter::{Fault, FaultKind};
use memlint_core::{
    Benefit, Document, Edit, Finding, Layout, Mode, OnWrite, Output, Role, Row, Rule, Store,
};

pub static FRONTMATTER: Rule = Rule {
    id: "frontmatter",
    summary: "Frontmatter is invalid, or a value is cut short, empty or unreadable.",
    manual: include_str!("manual.md"),
    layouts: &[Layout::Claude],
    row: Row::new("Frontmatter"),
    modes: &[Mode::Lint, Mode::Patch],
    on_write: Some(OnWrite::TellModel),
    ..Rule::DEFAULT
};

pub fn check(store: &Store, out: &mut Output) {
    for doc in store.documents.iter().filter(|doc| doc.role == Role::Note) {
        out.extend(
            doc.frontmatter
                .iter()
                .flat_map(|frontmatter| &frontmatter.faults)
                .map(|fault| finding(store, doc, fault)),
        );
    }
}

fn finding(store: &Store, doc: &Document, fault: &Fault) -> Finding {
    let quote_it = if doc.text[fault.range.clone()].contains('"') {
        "Put the whole value in single quotes"
    } else {
        "Put the value in quotes"
    };
    let line = doc.span(doc.whole_lines(fault.range.start..fault.range.start));
    let text = store.text(line);
    let key = store.quote(line.part(0..text.find(':').unwrap_or(0)), 30);
    let (kind, message, hint) = match &fault.kind {
        FaultKind::Unclosed => (
            "unclosed",
            "the frontmatter is never closed".to_owned(),
            "Add a `---` line after the last key",
        ),
        FaultKind::NeedsQuotes => (
            "invalid",
            format!("`{key}` is not valid YAML as written, so a parser rejects the whole block"),
            quote_it,
        ),
        FaultKind::Cut => (
            "cut",
            format!("YAML takes ` #` as the start of a comment, so the rest of `{key}` is lost"),
            quote_it,
        ),
        FaultKind::Repeated => (
            "invalid",
            format!("`{key}` is given twice, which is not valid YAML"),
            "Keep one of the two",
        ),
        FaultKind::Invalid => (
            "invalid",
            "the YAML is not valid here".to_owned(),
            "Check the indentation, and put values in quotes",
        ),
        FaultKind::Empty => ("empty", format!("`{key}` is empty"), "Give it a value, or remove it"),
        FaultKind::Unreadable(why) => ("unreadable", format!("`{key}` {why}"), "Correct the value"),
    };
    let finding = Finding::new(&FRONTMATTER, line, message)
        .kind(kind)
        .about(format!("{kind} {key}"))
        .hint(hint)
        .gain(
            if matches!(fault.kind, FaultKind::Cut | FaultKind::Empty) {
                Benefit::Tidiness
            } else {
                Benefit::Reach
            },
            0,
        );
    match fault.kind {
        FaultKind::NeedsQuotes | FaultKind::Cut => finding.repair([Edit::Replace(
            doc.span(fault.range.clone()),
            quoted(&doc.text[fault.range.clone()]),
        )]),
        _ => finding,
    }
}

/// In single quotes, only the single quote is special.
fn quoted(value: &str) -> String {
    if value.contains(['"', '\\']) {
        format!("'{}'", value.replace('\'', "''"))
    } else {
        format!("\"{value}\"")
    }
}
