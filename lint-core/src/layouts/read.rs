//! Reads stores into a snapshot, each as its layout says.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::definition::{Definition, Located};
use super::files;
use super::listing::Listing;
use crate::{
    DocId, Document, Layout, Location, Machine, MemoryId, Secrets, Snapshot, Store, StoreId,
};

/// Texts that stand in for a store's files, by path from its folder. `memlint patch` tries its
/// repairs this way.
pub type Overlay = BTreeMap<String, String>;

pub(super) fn snapshot(
    machine: &Machine,
    located: Located,
    overlay: &Overlay,
    definition: fn(Layout) -> &'static dyn Definition,
) -> Snapshot {
    let read = |(at, location): (usize, Location)| {
        store(StoreId(at as u32), definition(location.layout), location, overlay)
    };
    let mut stores: Vec<_> = located.stores.into_par_iter().enumerate().map(read).collect();
    let secrets = Arc::new(Secrets::of(stores.iter().flat_map(|store| &store.documents)));
    for store in &mut stores {
        store.secrets = secrets.clone();
    }
    Snapshot { stores, machine: machine.clone(), projects: located.projects }
}

fn store(id: StoreId, layout: &dyn Definition, location: Location, overlay: &Overlay) -> Store {
    let Listing { mut files, mut errors } = layout.list(&location);
    files.extend(overlay.keys().cloned());
    files.sort_unstable();
    files.dedup();

    let read = |file: String| {
        let text = overlay.get(&file).map_or_else(
            || files::read_markdown(&location.path.join(&file)),
            |text| Ok(files::Text::from(text)),
        );
        let text = text.map_err(|message| (file.clone(), message))?;
        // Its position is set below, once the unreadable files have been left out.
        let mut doc = Document::new(
            DocId { store: id, index: 0 },
            file,
            text.text,
            text.encoding,
            text.bytes,
        );
        files::check_lines(&doc).map_err(|message| (doc.file.clone(), message))?;
        doc.role = layout.role(&doc);
        let memories = layout.memories(&mut doc);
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
    layout.connect(&mut store);
    store
}
