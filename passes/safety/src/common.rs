//! What both rules use.

use memlint_core::{Document, Layout, OnWrite, Rule, Span};

/// Runs on every file and every write, and nothing in a store can silence it.
pub const PROTECTED: Rule = Rule {
    layouts: Layout::ALL,
    on_write: Some(OnWrite::TellModelOfItsLines),
    protected: true,
    ..Rule::DEFAULT
};

/// The bytes before a fault that are quoted with it.
const LEAD_IN: usize = 60;

/// The line that holds `offset`, from shortly before it.
pub fn excerpt(doc: &Document, offset: usize) -> Span {
    let line = doc.whole_lines(offset..offset);
    doc.span(doc.text.ceil_char_boundary(offset.saturating_sub(LEAD_IN)).max(line.start)..line.end)
}
