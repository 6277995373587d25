//! What the search returns.

use std::ops::Range;

/// A credential in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Secret {
    /// The value that must not be shown.
    pub range: Range<usize>,
    /// What it is, such as "GitHub token". `None` for what only may be a credential: it is masked,
    /// but not reported.
    pub what: Option<&'static str>,
}

impl Secret {
    pub(super) fn new(range: Range<usize>, what: &'static str) -> Self {
        Self { range, what: Some(what) }
    }

    pub(super) fn possible(range: Range<usize>) -> Self {
        Self { range, what: None }
    }
}
