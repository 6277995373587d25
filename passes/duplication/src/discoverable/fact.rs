//! What a memory says in short, and where the project says it too.

use memlint_core::evidence::prose::Prose;
use memlint_core::text::passage::Passage;
use memlint_core::text::tags::Tag;
use memlint_core::text::trim;
use memlint_core::{Memory, Span, Store, Unit};

/// A longer text is more than one fact.
const LONGEST_FACT: usize = 400;

pub struct Fact<'a> {
    pub memory: &'a Memory,
    pub span: Span,
    pub text: Passage<'a>,
    /// Whether the memory says more than this.
    pub is_summary: bool,
}

/// A place in the project.
#[derive(Clone)]
pub struct Citation {
    pub file: String,
    pub line: usize,
    /// Whole lines, not yet safe to show.
    pub text: String,
}

impl<'a> Fact<'a> {
    pub fn of(store: &'a Store, prose: &'a Prose, memory: &'a Memory) -> Option<Self> {
        let body = memory.body.part(trim(store.text(memory.body), 0..memory.body.range().len()));
        let is_short = |span: Span| (1..=LONGEST_FACT).contains(&span.range().len());
        let (span, is_summary) = match memory.unit {
            Unit::LayerBlock => return None,
            Unit::IndexBlock
                if memory.points_to.is_some() || store.text(body).starts_with("```") =>
            {
                return None;
            }
            Unit::Note if !is_short(body) || store.text(body).contains('\n') => {
                (memory.description?, true)
            }
            _ => (body, false),
        };
        let text = is_short(span).then(|| prose.passage(store, span))??;
        Some(Self { memory, span, text, is_summary })
    }

    /// Whether it denies, insists or sets a condition, which no line of code or of a manifest does.
    pub fn is_qualified(&self) -> bool {
        [Tag::Negation, Tag::Condition, Tag::Rule].into_iter().any(|tag| self.text.has(tag))
    }
}
