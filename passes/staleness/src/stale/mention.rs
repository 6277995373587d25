//! A place where a memory names something.

use std::collections::BTreeMap;
use std::ops::Range;

use memlint_core::evidence::prose::{Analyzed, Prose};
use memlint_core::text::markdown::BlockKind;
use memlint_core::text::passage::Passage;
use memlint_core::text::trim;
use memlint_core::{Confidence, Document, Memory, Role, Scope, Span, Store, Unit};
use rayon::prelude::*;

const EXCERPT_BYTES: usize = 40;
/// How many places of one name are examined in a document.
const MOST_OCCURRENCES: usize = 32;

#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub store: &'a Store,
    pub memory: &'a Memory,
    pub span: Span,
    prose: &'a Prose,
}

/// Something that mentions present as current, and what has become of it.
pub struct Outcome<'a> {
    /// Never empty. The first is where the finding goes.
    pub mentions: Vec<Mention<'a>>,
    pub kind: &'static str,
    /// The same wherever the thing is cited.
    pub cause: String,
    /// What follows its name in the message.
    pub fate: String,
    pub hint: String,
}

impl<'a> Mention<'a> {
    /// `None` outside the memories that are judged against this store's project.
    pub fn at(store: &'a Store, prose: &'a Prose, span: Span) -> Option<Self> {
        let memory = store.memory_at(span).filter(|memory| memory.unit != Unit::LayerBlock)?;
        Some(Self { store, memory, span, prose })
    }

    pub fn doc(self) -> &'a Document {
        &self.store[self.span.doc]
    }

    pub fn text(self) -> &'a str {
        self.store.text(self.span)
    }

    /// Its text, safe to show.
    pub fn subject(self) -> String {
        self.store.quote(self.span, 200)
    }

    pub fn analyzed(self) -> Analyzed<'a> {
        self.prose.of(self.store, self.memory)
    }

    pub fn sentence(self) -> Passage<'a> {
        self.analyzed().around(self.span).sentence_at(self.span.start())
    }

    /// Its paragraph, list item or table row, or else its line.
    pub fn block(self) -> Range<usize> {
        match self.doc().markup().block_at(self.span.start()) {
            Some(block) if block.kind != BlockKind::Code => block.range.clone(),
            _ => self.line(),
        }
    }

    pub fn line(self) -> Range<usize> {
        trim(&self.doc().text, self.doc().whole_lines(self.span.range()))
    }

    /// If the memory names its project, whether that is the one being checked.
    pub fn is_scoped_here(self) -> Option<bool> {
        let Some(Scope::Project(name)) = &self.memory.scope else { return None };
        let folder = self.store.location.project.as_ref().and_then(|project| project.file_name());
        Some(folder.is_some_and(|folder| {
            folder.eq_ignore_ascii_case(name.rsplit('/').next().unwrap_or(name))
        }))
    }

    /// The places where `name` stands as a whole word, in its document and in the note that its
    /// index line stands for.
    pub fn occurrences(self, name: &str) -> impl Iterator<Item = Self> {
        let continues = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let sources =
            std::iter::once(self.doc()).chain(self.memory.points_to.map(|note| &self.store[note]));
        sources.flat_map(move |doc| {
            let places = doc.text.match_indices(name).map(|(at, _)| at..at + name.len());
            let whole = places.filter(move |at| {
                !doc.text[..at.start].ends_with(continues)
                    && !doc.text[at.end..].starts_with(continues)
            });
            whole
                .take(MOST_OCCURRENCES)
                .filter_map(move |at| Self::at(self.store, self.prose, doc.span(at)))
        })
    }

    /// The mention with the words around it on its line, for the report to quote.
    pub fn excerpt(self) -> Span {
        let (doc, span, line) = (self.doc(), self.span, self.line());
        let start = doc.text.ceil_char_boundary(span.start().saturating_sub(EXCERPT_BYTES));
        let end = doc.text.floor_char_boundary(span.end() + EXCERPT_BYTES);
        let (before, after) = (&doc.text[start..span.start()], &doc.text[span.end()..end]);
        let start =
            if start > line.start { start + before.find(' ').unwrap_or(0) } else { line.start };
        let end = if end < line.end {
            span.end() + after.rfind(' ').unwrap_or(after.len())
        } else {
            line.end
        };
        doc.span(trim(&doc.text, start..end))
    }

    /// How much an agent relies on the memory: by its confidence, then by how surely it is loaded.
    pub fn weight(self) -> usize {
        let confidence = self.memory.confidence.unwrap_or(Confidence::MEDIUM).percent();
        let reach =
            2 * usize::from(self.doc().role == Role::Index) + usize::from(self.doc().indexed);
        usize::from(confidence) + 10 * reach
    }
}

/// What `find` finds in each document that has memories, with the mentions of each thing together.
pub fn cited<'a, T: Ord + Send>(
    store: &'a Store,
    prose: &'a Prose,
    find: impl Fn(&'a Document) -> Vec<(T, Span)> + Sync,
) -> Vec<(T, Vec<Mention<'a>>)> {
    let is_shared = store.serves_several_projects();
    let judged = store.documents.par_iter().filter(|doc| !store.memories_in(doc.id).is_empty());
    let cited = judged.flat_map_iter(|doc| {
        let mut things = BTreeMap::<T, Vec<_>>::new();
        for (thing, span) in find(doc) {
            let mention = Mention::at(store, prose, span).filter(|mention| {
                !(doc.markup().in_comment(span.start())
                    || is_shared && mention.is_scoped_here() == Some(false))
            });
            if let Some(mention) = mention {
                things.entry(thing).or_default().push(mention);
            }
        }
        things
    });
    cited.collect()
}
