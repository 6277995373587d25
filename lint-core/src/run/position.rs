//! Turns a place into a file, a line and a quote that are safe to show.

use std::path::Path;

use super::report::Position;
use crate::{Place, Snapshot, Store};

pub(super) fn position(snapshot: &Snapshot, place: Place, most: usize) -> Position {
    let store = &snapshot[place.store()];
    let (line, quote) = match &place {
        Place::Text(span) => {
            let start = crate::text::trim(&store[span.doc].text, span.range()).start;
            let quote = Some(store.quote(*span, most)).filter(|quote| !quote.is_empty());
            (
                Some(store[span.doc].line_of(if quote.is_some() { start } else { span.start() })),
                quote,
            )
        }
        Place::File { line, .. } => (*line, None),
    };
    Position { file: store.secrets().scrub(file_of(snapshot, &place)), line, quote, place }
}

pub(super) fn file_of<'a>(snapshot: &'a Snapshot, place: &'a Place) -> &'a str {
    match place {
        Place::Text(span) => &snapshot[span.doc.store][span.doc].file,
        Place::File { file, .. } => file,
    }
}

pub(super) fn shown(store: &Store, path: &Path) -> String {
    store.secrets().scrub(&path.to_string_lossy())
}
