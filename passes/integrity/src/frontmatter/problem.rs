//! One thing that is wrong with a note's frontmatter.

use memlint_core::{Document, Edit, Store};

pub struct Problem {
    pub kind: &'static str,
    /// An offset in the line at fault.
    pub at: usize,
    pub message: String,
    pub hint: &'static str,
    /// Whether the client loses the description or the type.
    pub is_loss: bool,
    pub repair: Option<Edit>,
}

impl Problem {
    /// One that loses the description or the type.
    pub fn loss(kind: &'static str, at: usize, message: &str, hint: &'static str) -> Self {
        Self { kind, at, message: message.to_owned(), hint, is_loss: true, repair: None }
    }
}

/// The key of the line that holds `offset`, safe to show.
pub fn key_at(store: &Store, doc: &Document, offset: usize) -> String {
    let line = doc.span(doc.whole_lines(offset..offset));
    store.quote(line.part(0..store.text(line).find(':').unwrap_or(0)), 30)
}
