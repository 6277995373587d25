//! The words of each memory, analysed once for all rules.

use std::sync::OnceLock;

use crate::text::language::Language;
use crate::text::passage::{Analysis, Passage};
use crate::{Context, Evidence, Memory, Span, Store};

/// A store's analysed memories. Each is analysed when a rule first asks for it.
pub struct Prose {
    memories: Vec<OnceLock<Box<Parts>>>,
}

struct Parts {
    description: Option<Analysis>,
    body: Analysis,
}

/// A memory with its analysed text.
#[derive(Clone, Copy)]
pub struct Analyzed<'a> {
    /// Its store.
    pub store: &'a Store,
    /// The memory.
    pub memory: &'a Memory,
    parts: &'a Parts,
}

impl Evidence for Prose {
    fn gather(cx: &Context) -> Self {
        Self { memories: cx.store.memories.iter().map(|_| OnceLock::new()).collect() }
    }
}

impl Prose {
    /// `memory`, which must be of the store that this was gathered for.
    pub fn of<'a>(&'a self, store: &'a Store, memory: &'a Memory) -> Analyzed<'a> {
        let parts = self.memories[memory.id.0 as usize].get_or_init(|| {
            // A description or an index line is too short to show its language, so it takes its note's.
            let shown =
                |body: &Analysis| Some(body.language).filter(|found| *found != Language::ENGLISH);
            let note = memory.points_to.and_then(|doc| store.note(doc));
            let text = &store[memory.doc()].text;
            let body = Analysis::new(
                text,
                memory.body.range(),
                note.and_then(|note| shown(&self.of(store, note).parts.body)),
            );
            let description =
                memory.description.map(|span| Analysis::new(text, span.range(), shown(&body)));
            Box::new(Parts { description, body })
        });
        Analyzed { store, memory, parts }
    }

    /// The text of `span`, if it starts in a memory.
    pub fn passage<'a>(&'a self, store: &'a Store, span: Span) -> Option<Passage<'a>> {
        Some(self.of(store, store.memory_at(span)?).around(span).part(span.range()))
    }
}

impl<'a> Analyzed<'a> {
    /// Its description.
    pub fn description(self) -> Option<Passage<'a>> {
        self.parts.description.as_ref().map(|analysis| analysis.passage(self.text()))
    }

    /// Its body.
    pub fn body(self) -> Passage<'a> {
        self.parts.body.passage(self.text())
    }

    /// Its description or, without one, the first sentence of its body.
    pub fn headline(self) -> Passage<'a> {
        self.description().or_else(|| self.body().sentences().next()).unwrap_or(self.body())
    }

    /// Its description and its body.
    pub fn passages(self) -> impl Iterator<Item = Passage<'a>> {
        self.description().into_iter().chain([self.body()])
    }

    /// The sentences of its description and its body.
    pub fn sentences(self) -> impl Iterator<Item = Passage<'a>> {
        self.passages().flat_map(Passage::sentences)
    }

    /// Its description if `span` starts there, else its body.
    pub fn around(self, span: Span) -> Passage<'a> {
        self.description()
            .filter(|text| text.range().contains(&span.start()))
            .unwrap_or(self.body())
    }

    /// The span of one of its passages.
    pub fn span(self, passage: Passage) -> Span {
        Span::new(self.memory.doc(), passage.range())
    }

    fn text(self) -> &'a str {
        &self.store[self.memory.doc()].text
    }
}
