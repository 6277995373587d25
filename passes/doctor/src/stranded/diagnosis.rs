//! Why a store does not load, and what to do about it.

use std::path::{Path, PathBuf};

pub struct Diagnosis {
    pub kind: &'static str,
    pub why: String,
    pub hint: String,
    /// The project that the store is thought to belong to.
    pub project: Option<PathBuf>,
    /// Whether it is only a guess, and so an info.
    pub is_guess: bool,
    pub transfer: Option<Transfer>,
}

/// Where the notes would load.
pub struct Transfer {
    pub to: PathBuf,
    /// Whether they also load where they are, so that they must stay there too.
    pub keeps_source: bool,
}

impl Diagnosis {
    pub fn new(kind: &'static str, why: String, hint: impl Into<String>) -> Self {
        Self { kind, why, hint: hint.into(), project: None, is_guess: false, transfer: None }
    }

    pub fn moving(kind: &'static str, why: String, to: &Path) -> Self {
        Self {
            transfer: Some(Transfer { to: to.to_owned(), keeps_source: false }),
            ..Self::new(kind, why, format!("Move the notes to {}", to.display()))
        }
    }

    pub fn guess(self) -> Self {
        Self { is_guess: true, ..self }
    }
}
