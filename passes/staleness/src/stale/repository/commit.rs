//! Commits, and the ids of git's objects.

use std::fmt;

use serde::{Deserialize, Serialize};

const SHORT_ID: usize = 8;
const SHORTEST_ID: usize = 7;

/// The full name of a commit or a blob, as git printed it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObjectId(Box<str>);

impl ObjectId {
    /// `None` for anything but hex digits, and for the zeros that stand for no object.
    pub fn parse(text: &str) -> Option<Self> {
        let valid = text.bytes().all(|byte| byte.is_ascii_hexdigit())
            && text.bytes().any(|byte| byte != b'0');
        valid.then(|| Self(text.into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// A commit. It displays as its short id and its date.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Commit {
    pub id: ObjectId,
    /// The parents of a merge. Git finds the one parent of another commit by itself.
    pub(super) merged: Vec<ObjectId>,
    /// Whether the default branch contains it.
    pub(super) landed: bool,
    pub(super) merged_branch: Option<String>,
    pub(super) merged_pull_request: Option<u32>,
    pub(super) date: (i16, i8, i8),
}

impl Commit {
    /// Whether `text` has its id, even in the shortest form that git prints.
    pub fn is_cited_in(&self, text: &str) -> bool {
        self.id.as_str().get(..SHORTEST_ID).is_some_and(|id| text.contains(id))
    }

    /// The day that it was committed, in the committer's time zone.
    pub fn date(&self) -> memlint_core::Date {
        let (year, month, day) = self.date;
        memlint_core::Date::new(year, month, day).unwrap_or_default()
    }

    /// Git's name for `path`, from the root, as it was just before this commit.
    pub fn before(&self, path: &str) -> String {
        format!("{}^:{path}", self.id.as_str())
    }
}

impl fmt::Display for Commit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:.SHORT_ID$} ({})", self.id.as_str(), self.date())
    }
}
