//! Reads stores into a snapshot. Each layout has one reader, which sorts its files into roles and
//! finds their memories.

mod agent_context;
mod aioson;
mod claude;
mod files;
mod lifecycle;

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

pub use files::{limits, read_text};

use crate::locate::Located;
use crate::text::markdown::BlockKind;
use crate::{
    DocId, Document, Layout, Location, Machine, Memory, MemoryId, Role, Secrets, Snapshot, Store,
    StoreId, Unit,
};

/// Texts that stand in for a store's files, by path from its folder. `memlint patch` tries its
/// repairs this way.
pub type Overlay = BTreeMap<String, String>;

/// How one layout is read.
struct Reader {
    /// Finds its files.
    list: fn(&Location) -> files::Listing,
    role: fn(&Document) -> Role,
    /// Finds the memories of a document, and may add to its frontmatter faults.
    memories: fn(&mut Document) -> Vec<Memory>,
}

/// Reads and parses every store, in parallel.
pub fn snapshot(machine: &Machine, located: Located, overlay: &Overlay) -> Snapshot {
    let locations = located.stores.into_par_iter().enumerate();
    let mut stores: Vec<_> =
        locations.map(|(at, location)| store(StoreId(at as u32), location, overlay)).collect();
    let secrets = Arc::new(Secrets::of(stores.iter().flat_map(|store| &store.documents)));
    for store in &mut stores {
        store.secrets = secrets.clone();
    }
    Snapshot { stores, machine: machine.clone(), projects: located.projects }
}

fn store(id: StoreId, location: Location, overlay: &Overlay) -> Store {
    let reader = match location.layout {
        Layout::Claude => claude::READER,
        Layout::AgentContext => agent_context::READER,
        Layout::Aioson => aioson::READER,
    };
    let files::Listing { mut files, mut errors } = (reader.list)(&location);
    files.extend(overlay.keys().cloned());
    files.sort_unstable();
    files.dedup();

    let read = |file: String| {
        let text = overlay.get(&file).map_or_else(
            || files::read_markdown(&location.path.join(&file)),
            |text| Ok(files::Text::from(text)),
        );
        let text = text.map_err(|message| (file.clone(), message))?;
        // The position is known only once every unreadable file is.
        let mut doc = Document::new(
            DocId { store: id, index: 0 },
            file,
            text.text,
            text.encoding,
            text.bytes,
        );
        files::check_lines(&doc).map_err(|message| (doc.file.clone(), message))?;
        doc.role = (reader.role)(&doc);
        let memories = (reader.memories)(&mut doc);
        Ok((doc, memories))
    };
    let results: Vec<Result<_, (String, String)>> = files.into_par_iter().map(read).collect();

    let (mut documents, mut memories) =
        (Vec::with_capacity(results.len()), Vec::with_capacity(results.len() * 2));
    for result in results {
        match result {
            Ok((mut doc, own)) => {
                doc.id.index = documents.len() as u32;
                doc.memories = memories.len()..memories.len() + own.len();
                memories.extend(own.into_iter().map(|memory| memory.moved_to(doc.id)));
                documents.push(doc);
            }
            Err((file, message)) => drop(errors.insert(file, message)),
        }
    }
    for (memory, position) in memories.iter_mut().zip(0..) {
        memory.id = MemoryId(position);
    }
    let mut store = Store::new(id, location, documents, memories, errors);
    claude::follow_index(&mut store);
    store
}

/// Each block of `doc` that is not a heading, as a memory.
fn blocks(doc: &Document, unit: Unit) -> Vec<Memory> {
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

/// Whether a folder above `file` is an archive.
fn is_archived(file: &str) -> bool {
    let is_archive = |folder: &str| {
        ["archive", "archived", "archives"]
            .iter()
            .any(|name| folder.trim_start_matches('_').eq_ignore_ascii_case(name))
    };
    file.rsplit('/').skip(1).any(is_archive)
}
