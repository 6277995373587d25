//! Which of the files that are not read by default an index names.

use rustc_hash::FxHashSet;

use crate::text::file_names::{fold, is_prose, stem};
use crate::{Document, LinkForm, Role, Store};

/// The paths and wiki names in a store's indexes, folded.
pub(super) struct NamedFiles {
    paths: FxHashSet<String>,
    wiki_names: FxHashSet<String>,
}

impl NamedFiles {
    pub fn of(store: &Store) -> Self {
        let mut named = Self { paths: FxHashSet::default(), wiki_names: FxHashSet::default() };
        let is_list = |doc: &&Document| {
            matches!(doc.role, Role::Index | Role::SubIndex | Role::Other) && is_prose(&doc.file)
        };
        for doc in store.documents.iter().filter(is_list) {
            for link in store.links(doc) {
                match (&link.target, link.form) {
                    (Ok(_), _) => false,
                    (Err(name), LinkForm::Wiki) => named.wiki_names.insert(fold_stem(name)),
                    (Err(path), _) => named.paths.insert(fold(path).into_owned()),
                };
            }
            let words = doc.text.split(|c: char| !c.is_alphanumeric() && !"_-./~".contains(c));
            let quoted = doc.markup().code_spans.iter().map(|code| &doc.text[code.clone()]);
            for word in words.chain(quoted).filter(|word| word.contains(['.', '/'])) {
                let path = store.path_from(doc, word.trim_end_matches('.'));
                named.paths.extend(path.map(|path| fold(&path).into_owned()));
            }
        }
        named
    }

    /// Whether `file` is named or, if it is a note, its wiki name or a folder above it.
    pub fn contains(&self, file: &str) -> bool {
        let file = fold(file);
        let mut folders = file.match_indices('/').map(|(at, _)| &file[..at]);
        self.paths.contains(&*file)
            || is_prose(&file)
                && (folders.any(|folder| self.paths.contains(folder))
                    || self.wiki_names.contains(&fold_stem(&file)))
    }
}

fn fold_stem(name: &str) -> String {
    Store::fold_name(stem(name))
}
