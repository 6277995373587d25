//! What the index says about each note.

use crate::{Context, Evidence, LinkForm, MemoryId, Span, Unit};

/// For each note, its first line in an index.
pub struct Hooks(Vec<Option<Hook>>);

/// An index line that points to a note.
#[derive(Clone, Copy)]
pub struct Hook {
    /// The block of the index.
    pub line: MemoryId,
    /// What follows its link, up to where it names the next note.
    pub text: Span,
}

impl Hooks {
    /// The line that points to `note`.
    pub fn of(&self, note: MemoryId) -> Option<Hook> {
        self.0[note.0 as usize]
    }
}

impl Evidence for Hooks {
    fn gather(cx: &Context) -> Self {
        let store = cx.store;
        let mut hooks = vec![None; store.memories.len()];
        for line in store.memories.iter().filter(|memory| memory.unit == Unit::IndexBlock) {
            let Some(note) = line.points_to.and_then(|doc| store.note(doc)) else { continue };
            let links = store.links(&store[line.doc()]);
            let links =
                &links[links.partition_point(|link| link.span.start() < line.body.start())..];
            let mut inside = links.iter().take_while(|link| link.span.start() < line.body.end());
            let Some(own) = inside.find(|link| link.document() == line.points_to) else { continue };
            let next = inside
                .find(|link| link.form != LinkForm::Wiki && link.document() != line.points_to);
            let end = next.map_or(line.body.end(), |link| link.span.start());
            let text = Span::new(line.doc(), own.span.end().min(end)..end);
            hooks[note.id.0 as usize].get_or_insert(Hook { line: line.id, text });
        }
        Self(hooks)
    }
}
