//! The unit that passes judge.

use jiff::civil::Date;

use super::span::{DocId, MemoryId, Span};

/// A topic file, an Agent-Context entry, or a block of an index.
#[derive(Clone, Debug)]
pub struct Memory {
    /// Its id within its store.
    pub id: MemoryId,
    /// What it is.
    pub unit: Unit,
    /// All of it, with frontmatter, bullet and markers.
    pub span: Span,
    /// What it says: without frontmatter, a bullet, or an entry's scope and closing markers.
    pub body: Span,
    /// A note's `name`.
    pub name: Option<Span>,
    /// A note's `description`.
    pub description: Option<Span>,
    /// The heading above an entry or a block.
    pub section: Option<Span>,
    /// A note's `type`.
    pub kind: Option<Kind>,
    /// Where it says that it applies.
    pub scope: Option<Scope>,
    /// How sure it says that it is.
    pub confidence: Option<Confidence>,
    /// When it is to be confirmed or deleted.
    pub review: Option<Date>,
    /// When a note says that it was last changed, or the first date of an entry.
    pub date: Option<Date>,
    /// How long it lasts after [`date`](Self::date).
    pub ttl: Option<Ttl>,
    /// For a block of an index, the first note that it names.
    pub points_to: Option<DocId>,
    /// An entry's date or `ttl` marker that cannot be read.
    pub unreadable: Option<Span>,
}

/// The forms of a [`Memory`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A whole file.
    Note,
    /// A list item of an Agent-Context file.
    Entry,
    /// A list item, paragraph, table row or code block of an index or sub-index.
    IndexBlock,
    /// A block of an Agent-Context layer file. Others are compared with it; it is not judged itself.
    LayerBlock,
}

/// The types that Claude Code gives to notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// About the user.
    User,
    /// How to work.
    Feedback,
    /// About the work in hand.
    Project,
    /// Where to look things up.
    Reference,
}

/// Where a memory applies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Everywhere.
    Global,
    /// In the repository of this name, in lower case.
    Project(String),
    /// An Agent-Context entry's `[scope]`, in lower case.
    Topic(String),
}

/// From 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Confidence(pub f64);

impl Confidence {
    /// The word `low`.
    pub const LOW: Self = Self(0.3);
    /// The word `med`.
    pub const MEDIUM: Self = Self(0.6);
    /// The word `high`.
    pub const HIGH: Self = Self(0.9);

    /// From 0 to 100, which can be sorted by.
    pub fn percent(self) -> u8 {
        (self.0 * 100.0).round() as u8
    }
}

/// A time to live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ttl {
    /// This many days.
    Days(u32),
    /// It never expires.
    Infinite,
}

impl Memory {
    /// Its id is set when its store is complete.
    pub(crate) fn new(unit: Unit, span: Span, body: Span) -> Self {
        let (
            name,
            description,
            section,
            kind,
            scope,
            confidence,
            review,
            date,
            ttl,
            points_to,
            unreadable,
        ) = Default::default();
        Self {
            id: MemoryId(0),
            unit,
            span,
            body,
            name,
            description,
            section,
            kind,
            scope,
            confidence,
            review,
            date,
            ttl,
            points_to,
            unreadable,
        }
    }

    pub(crate) fn moved_to(mut self, doc: DocId) -> Self {
        let optional =
            [&mut self.name, &mut self.description, &mut self.section, &mut self.unreadable];
        for span in optional.into_iter().flatten().chain([&mut self.span, &mut self.body]) {
            span.doc = doc;
        }
        self
    }

    /// The document that holds it.
    pub fn doc(&self) -> DocId {
        self.span.doc
    }

    /// The place for a finding about the whole memory: a note's description, else its body.
    pub fn headline(&self) -> Span {
        self.description.unwrap_or(self.body)
    }
}
