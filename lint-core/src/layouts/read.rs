//! Reads stores into a snapshot, each as its layout says.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::definition::{Definition, Located};
use super::files;
use super::listing::Listing;
use super::named_files::NamedFiles;
use crate::text::file_names::{is_backup, is_prose};
use crate::{
    DocId, Document, Layout, Location, Machine, Memory, MemoryId, Secrets, Snapshot, Store, StoreId,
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
        let layout = definition(location.layout);
        Reader { id: StoreId(at as u32), layout, location, overlay, machine }.store()
    };
    let mut stores: Vec<_> = located.stores.into_par_iter().enumerate().map(read).collect();
    let secrets = Arc::new(Secrets::of(stores.iter().flat_map(|store| &store.documents)));
    for store in &mut stores {
        store.secrets = secrets.clone();
    }
    Snapshot { stores, machine: machine.clone(), projects: located.projects }
}

struct Reader<'a> {
    id: StoreId,
    layout: &'a dyn Definition,
    location: Location,
    overlay: &'a Overlay,
    machine: &'a Machine,
}

impl Reader<'_> {
    /// Reads the listed files, and then again with the optional ones that an index names. One of
    /// those may be a sub-index that names more.
    fn store(&self) -> Store {
        let Listing { mut files, mut optional, unlisted, errors } =
            self.layout.list(&self.location);
        files.extend(self.overlay.keys().cloned());
        let (mut store, mut added) = (self.read(&files, errors.clone()), Vec::new());
        while !optional.is_empty() {
            let (named, before) = (NamedFiles::of(&store), added.len());
            added.extend(optional.extract_if(.., |file| named.contains(file)));
            if added.len() == before {
                break;
            }
            store = self.read(&[&files[..], &added].concat(), errors.clone());
        }
        for file in &added {
            let at = store.documents.binary_search_by(|doc| doc.file.cmp(file));
            at.into_iter().for_each(|at| store.documents[at].indexed = true);
            // An image or a database is no note, and need not be text.
            if !is_prose(file) {
                store.errors.remove(file);
            }
        }
        optional.retain(|file| is_prose(file) || is_backup(file));
        store.unread = [optional, unlisted].concat();
        store.unread.sort_unstable();
        store
    }

    fn read(&self, files: &[String], mut errors: BTreeMap<String, String>) -> Store {
        let mut files: Vec<_> = files.iter().collect();
        files.sort_unstable();
        files.dedup();
        let results: Vec<_> = files.par_iter().map(|file| self.document(file)).collect();

        let (mut documents, mut memories) =
            (Vec::with_capacity(results.len()), Vec::with_capacity(results.len() * 2));
        for (file, result) in files.into_iter().zip(results) {
            match result {
                Ok((mut doc, own, flaw)) => {
                    doc.id.index = documents.len() as u32;
                    doc.memories = memories.len()..memories.len() + own.len();
                    memories.extend(own.into_iter().map(|memory| memory.moved_to(doc.id)));
                    documents.push(doc);
                    errors.extend(flaw.map(|flaw| (file.clone(), flaw)));
                }
                Err(message) => drop(errors.insert(file.clone(), message)),
            }
        }
        for (memory, position) in memories.iter_mut().zip(0..) {
            memory.id = MemoryId(position);
        }
        let mut store = Store::new(self.id, self.location.clone(), documents, memories, errors);
        store.home = self.machine.home.clone();
        self.layout.connect(&mut store);
        store
    }

    /// A file, its memories, and what is wrong with its bytes.
    fn document(&self, file: &str) -> Result<(Document, Vec<Memory>, Option<String>), String> {
        let text = self.overlay.get(file).map_or_else(
            || files::read_markdown(&self.location.path.join(file)),
            |text| Ok(files::Text::from(text)),
        )?;
        // Its position is set once the unreadable files have been left out.
        let id = DocId { store: self.id, index: 0 };
        let mut doc = Document::new(id, file.to_owned(), text.text, text.encoding, text.bytes);
        doc.modified = text.modified;
        files::check_lines(&doc)?;
        if is_prose(file) {
            doc.role = self.layout.role(&doc);
        }
        let memories = self.layout.memories(&mut doc);
        Ok((doc, memories, text.flaw))
    }
}
