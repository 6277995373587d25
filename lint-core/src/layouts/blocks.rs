//! The blocks of a file, as memories.

use crate::text::markdown::BlockKind;
use crate::{Document, Memory, Unit};

/// Each block of `doc` that is not a heading, as a memory.
pub(super) fn blocks(doc: &Document, unit: Unit) -> Vec<Memory> {
    let (markup, mut section) = (doc.markup(), None);
    let memories = markup.blocks.iter().filter_map(|block| {
        let span = doc.span(block.range.clone());
        let text = &doc.text[span.range()];
        let rest = match block.kind {
            BlockKind::Heading(_) => text.trim_start_matches('#'),
            BlockKind::Item => {
                text.trim_start_matches(|c: char| c.is_ascii_digit()).get(1..).unwrap_or_default()
            }
            _ => text,
        };
        let body = span.part(text.len() - rest.trim_start().len()..text.len());
        match block.kind {
            BlockKind::Heading(_) => section = Some(body),
            BlockKind::TableHead => {}
            _ => return Some(Memory { section, ..Memory::new(unit, span, body) }),
        }
        None
    });
    memories.filter(|memory| !memory.body.range().is_empty()).collect()
}
