//! Stores, and the snapshot of all of them.

use std::collections::BTreeMap;
use std::ops::Index;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::document::{Document, Role};
use super::layout::Layout;
use super::machine::{ClientSetup, Machine, Origin};
use super::memory::{Memory, Scope, Unit};
use super::secrets::Secrets;
use super::span::{DocId, MemoryId, Span, StoreId};
use crate::text::load_window::LoadWindow;

/// The stores of one run, read once.
#[derive(Debug)]
pub struct Snapshot {
    /// The stores.
    pub stores: Vec<Store>,
    /// The user's folders.
    pub machine: Machine,
    /// The projects on disk that a stranded store could belong to.
    pub projects: Vec<PathBuf>,
}

/// Where a store is, and how it was found.
#[derive(Clone, Debug)]
pub struct Location {
    /// Its folder, as a real path.
    pub path: PathBuf,
    /// Its layout.
    pub layout: Layout,
    /// The folder of the code that it describes. It need not be a git repository, nor its root.
    pub project: Option<PathBuf>,
    /// Why the project that the user named cannot be used.
    pub project_error: Option<String>,
    /// How it was found.
    pub origin: Origin,
    /// Whether it is the home folder's, or is set for the user as a whole.
    pub is_user_wide: bool,
    /// Whether it is read only to see if it belongs to the project in hand.
    pub is_neighbour: bool,
    /// If it is the store that Claude Code uses for a project, how the client chose it.
    pub client: Option<ClientSetup>,
}

impl Location {
    /// A store of which nothing else is known.
    pub fn new(path: PathBuf, layout: Layout, origin: Origin) -> Self {
        Self {
            path,
            layout,
            origin,
            project: None,
            project_error: None,
            is_user_wide: false,
            is_neighbour: false,
            client: None,
        }
    }

    /// The project's folder, or the reason and remedy to skip a check with.
    pub fn project(&self) -> Result<&std::path::Path, String> {
        let unknown = || "no project is known for this store; name it with --repo DIR".to_owned();
        self.project.as_deref().ok_or_else(|| self.project_error.clone().unwrap_or_else(unknown))
    }
}

/// A folder of memory.
#[derive(Debug)]
pub struct Store {
    /// Its id.
    pub id: StoreId,
    /// Where it is.
    pub location: Location,
    /// Its files, sorted by path.
    pub documents: Vec<Document>,
    /// Its memories, in the order of their spans.
    pub memories: Vec<Memory>,
    /// What is wrong with each file that could not be read, or not every byte of it, by its path
    /// from the store's folder.
    pub errors: BTreeMap<String, String>,
    /// The notes that were not read, since they lie in a linked folder or a dot-folder, or have
    /// another extension, and no index names them. A folder ends in `/`.
    pub unread: Vec<String>,
    /// How much of its index is loaded.
    pub window: Option<LoadWindow>,
    /// What `~` stands for in a link.
    pub(crate) home: PathBuf,
    pub(crate) secrets: Arc<Secrets>,
    pub(super) by_file: OnceLock<FxHashMap<u64, DocId>>,
    pub(super) by_name: OnceLock<FxHashMap<String, DocId>>,
    index: Option<DocId>,
    /// The offset at which each memory starts, kept apart so that a binary search stays in cache.
    starts: Vec<u32>,
}

impl Store {
    /// The path of its folder itself, as the file of a finding or an error.
    pub const FOLDER: &str = ".";

    pub(crate) fn new(
        id: StoreId,
        location: Location,
        documents: Vec<Document>,
        memories: Vec<Memory>,
        errors: BTreeMap<String, String>,
    ) -> Self {
        let indexes = documents.iter().filter(|doc| doc.role == Role::Index);
        let index = indexes.min_by_key(|doc| doc.file != "MEMORY.md");
        let window = index.map(|index| LoadWindow::measure(&index.text, index.markup()));
        let starts = memories.iter().map(|memory| memory.span.start() as u32).collect();
        let (index, (secrets, by_file, by_name)) =
            (index.map(|index| index.id), Default::default());
        Self {
            id,
            location,
            documents,
            memories,
            errors,
            unread: Vec::new(),
            window,
            home: PathBuf::new(),
            secrets,
            by_file,
            by_name,
            index,
            starts,
        }
    }

    /// Its layout.
    pub fn layout(&self) -> Layout {
        self.location.layout
    }

    /// Claude Code's `MEMORY.md`.
    pub fn index(&self) -> Option<&Document> {
        self.index.map(|id| &self[id])
    }

    /// Whether there is a `MEMORY.md` that could not be read, or no file could be listed.
    pub fn index_is_unreadable(&self) -> bool {
        self.refused().any(|file| file.eq_ignore_ascii_case("MEMORY.md") || file == Self::FOLDER)
    }

    /// The files and folders under [`errors`](Self::errors) of which nothing was read.
    pub fn refused(&self) -> impl Iterator<Item = &str> {
        let is_read = |file| self.documents.binary_search_by(|doc| doc.file.cmp(file)).is_ok();
        self.errors.keys().filter(move |file| !is_read(file)).map(String::as_str)
    }

    /// The text of a span, to be examined. Text to be shown goes through [`quote`](Self::quote).
    #[inline]
    pub fn text(&self, span: Span) -> &str {
        &self[span.doc].text[span.range()]
    }

    /// The memories that are whole files.
    pub fn notes(&self) -> impl Iterator<Item = &Memory> {
        self.memories.iter().filter(|memory| memory.unit == Unit::Note)
    }

    /// The memories of one document. None, if it is another store's.
    pub fn memories_in(&self, doc: DocId) -> &[Memory] {
        if doc.store != self.id {
            return &[];
        }
        &self.memories[self[doc].memories.clone()]
    }

    /// The memory that is this document.
    pub fn note(&self, doc: DocId) -> Option<&Memory> {
        self.memories_in(doc).first().filter(|memory| memory.unit == Unit::Note)
    }

    /// The memory in which `span` starts.
    pub fn memory_at(&self, span: Span) -> Option<&Memory> {
        let memories = self.memories_in(span.doc);
        let starts =
            &self.starts[if memories.is_empty() { 0..0 } else { self[span.doc].memories.clone() }];
        let after = starts.partition_point(|start| *start as usize <= span.start());
        memories[..after].last().filter(|memory| span.start() <= memory.span.end())
    }

    /// `note.md` for a note, and `file.md:12` for a part of a file.
    pub fn label(&self, memory: &Memory) -> String {
        let doc = &self[memory.doc()];
        match memory.unit {
            Unit::Note => doc.file.clone(),
            _ => format!("{}:{}", doc.file, doc.line_of(memory.span.start())),
        }
    }

    /// Whether it is user-wide, or has notes for two different projects.
    pub fn serves_several_projects(&self) -> bool {
        let mut projects =
            self.notes().filter(|note| matches!(note.scope, Some(Scope::Project(_))));
        self.location.is_user_wide
            || projects.next().is_some_and(|first| projects.any(|note| note.scope != first.scope))
    }
}

impl Index<DocId> for Store {
    type Output = Document;

    fn index(&self, id: DocId) -> &Document {
        &self.documents[id.index as usize]
    }
}

impl Index<MemoryId> for Store {
    type Output = Memory;

    fn index(&self, id: MemoryId) -> &Memory {
        &self.memories[id.0 as usize]
    }
}

impl Index<StoreId> for Snapshot {
    type Output = Store;

    fn index(&self, id: StoreId) -> &Store {
        &self.stores[id.0 as usize]
    }
}
