//! Links between the files of a store.

use super::span::{DocId, Span};

/// A place where one file names another.
#[derive(Clone, Debug)]
pub struct Link {
    /// The whole link or name.
    pub span: Span,
    /// How it is written.
    pub form: LinkForm,
    /// The document that it leads to. If there is none, the wiki name, or the path from the
    /// store's folder, which may start with `../`.
    pub target: Result<DocId, String>,
}

/// The ways to write a [`Link`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkForm {
    /// `[Title](note.md)`.
    Markdown,
    /// `[[note]]`.
    Wiki,
    /// The name of a file that exists, in an index, with or without backticks.
    Mention,
}

impl Link {
    /// The document that it leads to.
    pub fn document(&self) -> Option<DocId> {
        self.target.as_ref().ok().copied()
    }
}
