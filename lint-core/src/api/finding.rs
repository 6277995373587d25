//! What a pass reports.

use super::rule::{Level, Rule};
use super::span::{MemoryId, Span, StoreId};

/// One fault, with its evidence and next step. Start with [`Finding::new`].
///
/// Put a store's text into it only through [`Store::quote`](crate::Store::quote). The report quotes
/// the finding's own span and its related spans, so the message need not repeat them.
#[derive(Clone, Debug)]
#[must_use]
pub struct Finding {
    pub(crate) rule: &'static Rule,
    pub(crate) place: Place,
    pub(crate) message: String,
    pub(crate) hint: String,
    pub(crate) level: Option<Level>,
    pub(crate) is_minor: bool,
    pub(crate) kind: Option<&'static str>,
    pub(crate) subject: Option<String>,
    pub(crate) about: Option<String>,
    pub(crate) cause: Option<String>,
    pub(crate) credential: Option<Span>,
    pub(crate) count: Option<usize>,
    pub(crate) related: Vec<Place>,
    pub(crate) details: Vec<String>,
    pub(crate) commands: Vec<String>,
    pub(crate) gain: Option<(Benefit, usize)>,
    pub(crate) remedy: Remedy,
}

/// Where a finding is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// Text of a document. The report quotes it, unless it is empty.
    Text(Span),
    /// A file that is not one of the store's documents.
    File {
        /// The store that the finding belongs to.
        store: StoreId,
        /// An absolute path, or one from the store's folder; `.` for the folder itself.
        file: String,
        /// The line, if one is at fault.
        line: Option<usize>,
    },
}

impl Place {
    /// Its text, if it is in a document.
    pub fn span(&self) -> Option<Span> {
        match self {
            Self::Text(span) => Some(*span),
            Self::File { .. } => None,
        }
    }

    /// The store that it belongs to.
    pub fn store(&self) -> StoreId {
        match self {
            Self::Text(span) => span.doc.store,
            Self::File { store, .. } => *store,
        }
    }
}

impl From<Span> for Place {
    fn from(span: Span) -> Self {
        Self::Text(span)
    }
}

/// What acting on a finding gains, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Benefit {
    /// The store is easier to keep.
    Tidiness,
    /// The agent has less to read.
    Space,
    /// The agent can find a memory that it now misses.
    Reach,
    /// The agent stops believing something false.
    Truth,
    /// Lost memory comes back.
    Recovery,
    /// A credential or a hidden instruction is removed.
    Safety,
    /// The index gets back under its load limit, or stays there.
    Headroom,
}

/// What mends a finding. Its memories are those of the finding's store.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Remedy {
    /// Mechanical repairs, as [`Finding::repair`] adds them.
    Edit(Vec<Vec<Edit>>),
    /// Move this memory to the archive.
    Archive(MemoryId),
    /// Keep one memory, with what only its copies say, and archive the copies.
    Merge {
        /// The memory to keep.
        into: MemoryId,
        /// The memories that leave.
        copies: Vec<MemoryId>,
    },
    /// Rewrite a passage.
    Correct {
        /// The passage that no longer holds.
        outdated: Span,
    },
    /// Only the owner can act, as the hint says.
    #[default]
    Manual,
}

impl Remedy {
    /// Its name in the JSON report.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Edit(_) => "edit",
            Self::Archive(_) => "archive",
            Self::Merge { .. } => "merge",
            Self::Correct { .. } => "correct",
            Self::Manual => "manual",
        }
    }

    /// Its mechanical repairs. The edits of each are applied together or not at all.
    pub fn repairs(&self) -> &[Vec<Edit>] {
        if let Self::Edit(repairs) = self { repairs } else { &[] }
    }
}

/// A change for `memlint patch`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Puts text in the place of a span, which may be empty.
    Replace(Span, String),
    /// Makes a file, at this path from the store's folder, with this text.
    Create(String, String),
}

impl Finding {
    /// A finding whose message says what is wrong.
    pub fn new(rule: &'static Rule, place: impl Into<Place>, message: impl Into<String>) -> Self {
        Self {
            rule,
            place: place.into(),
            message: message.into(),
            hint: String::new(),
            level: None,
            is_minor: false,
            kind: None,
            subject: None,
            about: None,
            cause: None,
            credential: None,
            count: None,
            related: Vec::new(),
            details: Vec::new(),
            commands: Vec::new(),
            gain: None,
            remedy: Remedy::Manual,
        }
    }

    /// The next step, as an instruction. It is also the text of a top action.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    /// A level lower than the rule's.
    pub fn at_most(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Marks it as no fault, but worth listing for someone who asks for everything.
    pub fn minor(self) -> Self {
        Self { is_minor: true, ..self }
    }

    /// Which of the rule's cases this is.
    pub fn kind(self, kind: &'static str) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// The name, path or id that is at fault.
    pub fn subject(self, subject: impl Into<String>) -> Self {
        Self { subject: Some(subject.into()), ..self }
    }

    /// What tells it from the rule's other findings in its file, for the fingerprint. By default
    /// that is its kind and subject, else its related files and, outside a note, its text.
    pub fn about(self, about: impl Into<String>) -> Self {
        Self { about: Some(about.into()), ..self }
    }

    /// What it shares with the rule's other findings that have the same cause, such as one deleted
    /// file. Those of one store are one entry in the text report, and one top action.
    pub fn cause(self, key: impl Into<String>) -> Self {
        Self { cause: Some(key.into()), ..self }
    }

    /// The credential that it is about. A baseline then accepts this value, and not the next.
    pub fn credential(self, value: Span) -> Self {
        Self { credential: Some(value), ..self }
    }

    /// How many things it stands for.
    pub fn count(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }

    /// Adds another place that is part of it.
    pub fn related(mut self, place: impl Into<Place>) -> Self {
        self.related.push(place.into());
        self
    }

    /// Adds a line of evidence.
    pub fn detail(mut self, line: impl Into<String>) -> Self {
        self.details.push(line.into());
        self
    }

    /// Adds a shell command for the user, built with [`shell_word`](crate::text::shell_word).
    pub fn command(mut self, command: impl Into<String>) -> Self {
        self.commands.push(command.into());
        self
    }

    /// What acting on it gains, and how much on the rule's own scale. This ranks the findings of
    /// a rule, and the top actions. Without it a finding is never a top action.
    pub fn gain(self, benefit: Benefit, amount: usize) -> Self {
        Self { gain: Some((benefit, amount)), ..self }
    }

    /// What mends it, if not the owner alone.
    pub fn remedy(self, remedy: Remedy) -> Self {
        Self { remedy, ..self }
    }

    /// Adds a repair that loses no text, in place of any other kind of remedy. Its edits are
    /// applied together or not at all.
    pub fn repair(mut self, edits: impl IntoIterator<Item = Edit>) -> Self {
        let edits = edits.into_iter().collect();
        match &mut self.remedy {
            Remedy::Edit(repairs) => repairs.push(edits),
            other => *other = Remedy::Edit(vec![edits]),
        }
        self
    }
}
