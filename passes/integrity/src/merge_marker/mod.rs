//! Conflicts that a merge or a sync left unresolved.

use memlint_core::text::markdown::BlockKind;
use memlint_core::{
    Benefit, Document, Finding, Layout, Level, OnWrite, Output, Role, Row, Rule, Span, Store,
};

pub static MERGE_MARKER: Rule = Rule {
    id: "merge-marker",
    level: Level::Error,
    summary: "A merge or a sync left conflict markers in a file.",
    manual: include_str!("manual.md"),
    layouts: Layout::ALL,
    row: Row::new("Merge marker"),
    on_write: Some(OnWrite::TellModel),
    ..Rule::DEFAULT
};

const OPENING: &str = "<<<<<<<";
const CLOSING: &str = ">>>>>>>";

pub fn check(store: &Store, out: &mut Output) {
    let documents = store.documents.iter().filter(|doc| doc.role != Role::Archived);
    for doc in documents.filter(|doc| doc.text.contains(OPENING) || doc.text.contains(CLOSING)) {
        let mut open: Option<Span> = None;
        for line in doc.lines() {
            if is_marker(doc, line, OPENING) && !is_example(doc, line) {
                out.extend(open.replace(line).map(left_over));
            } else if is_marker(doc, line, CLOSING) {
                match open.take() {
                    Some(start) => out.report(conflict(doc, start, line)),
                    None if is_example(doc, line) => {}
                    None => out.report(left_over(line)),
                }
            }
        }
        out.extend(open.map(left_over));
    }
}

/// Git puts the name of a side after each marker. Without one, the line may be an ornament.
fn is_marker(doc: &Document, line: Span, marker: &str) -> bool {
    let rest = doc.text[line.range()].strip_prefix(marker).unwrap_or_default();
    rest.starts_with(' ')
        && !rest.trim().is_empty()
        && !rest.contains("<<<")
        && !rest.contains(">>>")
}

fn is_example(doc: &Document, line: Span) -> bool {
    doc.markup().block_at(line.start()).is_some_and(|block| block.kind == BlockKind::Code)
}

fn conflict(doc: &Document, start: Span, end: Span) -> Finding {
    let message = format!(
        "a merge conflict runs from here to line {}, so the agent reads both versions",
        doc.line_of(end.start())
    );
    Finding::new(&MERGE_MARKER, start, message)
        .hint("Keep the version that holds, and remove the other with the markers")
        .gain(Benefit::Truth, 1)
}

fn left_over(line: Span) -> Finding {
    Finding::new(&MERGE_MARKER, line, "a marker of a merge conflict is left over")
        .hint("Check that only one version is left, and remove the marker")
        .gain(Benefit::Truth, 0)
}
