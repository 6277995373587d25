//! Lists a store's files, within the limits.

use std::collections::BTreeMap;
use std::fs::{self, DirEntry};
use std::path::Path;

use super::files::{NOT_A_FILE, limits, real};
use crate::Store;
use crate::text::file_names::{ARCHIVE, is_markdown, is_prose};

/// The most entries of a linked folder or a dot-folder that are looked at. It may be any size.
const SIDE_ENTRIES: usize = 2000;

#[derive(Default)]
pub(super) struct Listing {
    pub files: Vec<String>,
    /// The files that are read only if an index names them: those that are not Markdown, and the
    /// notes in linked folders and dot-folders.
    pub optional: Vec<String>,
    /// The linked folders and dot-folders that could not be listed whole, and the optional notes
    /// that must not be read.
    pub unlisted: Vec<String>,
    pub errors: BTreeMap<String, String>,
}

impl Listing {
    /// Adds the files in and under `root/folder`.
    pub fn add_tree(&mut self, root: &Path, folder: &str) {
        let (mut folders, mut seen) = (vec![folder.to_owned()], 0);
        while let Some(folder) = folders.pop() {
            for entry in self.entries(root, &folder) {
                seen += 1;
                if seen > limits::FILES {
                    *self = Self::default();
                    return self.refuse(
                        "",
                        format!("the store has over {} files, which is the limit", limits::FILES),
                    );
                }
                let Ok(kind) = entry.file_type() else { continue };
                let name = entry.file_name();
                let name = name.to_string_lossy();
                let is_linked = kind.is_symlink() && entry.path().is_dir();
                if !kind.is_dir() && !is_linked {
                    self.add_file(&folder, &entry);
                    continue;
                }
                let inner = format!("{folder}{name}/");
                if is_linked || (name.starts_with('.') && name != ARCHIVE) {
                    self.add_side_folder(root, inner);
                } else if inner.matches('/').count() > limits::FOLDER_DEPTH {
                    let depth = limits::FOLDER_DEPTH;
                    self.refuse(&inner, format!("over {depth} folders deep, which is the limit"));
                } else {
                    folders.push(inner);
                }
            }
        }
    }

    /// Adds the notes of a linked folder or a dot-folder as optional. Further links to folders are
    /// not followed, so a listing cannot loop.
    fn add_side_folder(&mut self, root: &Path, top: String) {
        let target = real(&root.join(&top));
        let is_link_inwards = target != root.join(&top) && target.starts_with(root);
        if is_link_inwards || top.split('/').any(|name| name == ".git") {
            return;
        }
        let (mut folders, mut notes, mut seen) = (vec![top.clone()], Vec::new(), 0);
        while let Some(folder) = folders.pop() {
            let Ok(entries) = fs::read_dir(root.join(&folder)) else {
                self.unlisted.push(folder);
                continue;
            };
            for entry in entries.flatten() {
                seen += 1;
                if seen > SIDE_ENTRIES {
                    return self.unlisted.push(top);
                }
                let name = entry.file_name();
                let path = [&folder, &*name.to_string_lossy()].concat();
                if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    let is_note =
                        is_prose(&path) && !is_litter(&entry) && refusal(&entry).is_none();
                    notes.extend(is_note.then_some(path));
                } else if name != ".git" && target.join(&path[top.len()..]) != root {
                    folders.push(path + "/");
                }
            }
        }
        self.optional.extend(notes);
    }

    /// Adds the Markdown files of `root/folder` whose names pass `wanted`, if that folder exists.
    pub fn add_some(&mut self, root: &Path, folder: &str, wanted: impl Fn(&str) -> bool) {
        if root.join(folder).exists() {
            for entry in self
                .entries(root, folder)
                .filter(|entry| wanted(&entry.file_name().to_string_lossy().to_lowercase()))
            {
                self.add_file(folder, &entry);
            }
        }
    }

    fn entries(&mut self, root: &Path, folder: &str) -> impl Iterator<Item = DirEntry> + use<> {
        let entries = fs::read_dir(root.join(folder))
            .map_err(|error| self.refuse(folder, format!("cannot be listed: {error}")));
        entries.into_iter().flatten().flatten()
    }

    fn add_file(&mut self, folder: &str, entry: &DirEntry) {
        if is_litter(entry) {
            return;
        }
        let file = [folder, &entry.file_name().to_string_lossy()].concat();
        let is_wanted = is_markdown(&file) || (is_prose(&file) && is_archived(&file));
        match (is_wanted, refusal(entry)) {
            (true, None) => self.files.push(file),
            (true, Some(message)) => self.refuse(&file, message),
            (false, None) => self.optional.push(file),
            (false, Some(_)) => self.unlisted.extend(is_prose(&file).then_some(file)),
        }
    }

    fn refuse(&mut self, file: &str, message: String) {
        let file = if file.is_empty() { Store::FOLDER } else { file };
        self.errors.insert(file.to_owned(), message);
    }
}

/// `._name` is the metadata that macOS leaves beside a copied file, and `.#name` an editor's lock.
fn is_litter(entry: &DirEntry) -> bool {
    matches!(entry.file_name().as_encoded_bytes(), [b'.', b'_' | b'#', ..])
}

/// Why a file must not be read. A link could lead to any file of the user, such as a key.
fn refusal(entry: &DirEntry) -> Option<String> {
    match entry.file_type() {
        _ if entry.file_name().to_str().is_none() => {
            Some("its name is not valid Unicode; rename it".to_owned())
        }
        Ok(kind) if kind.is_file() => None,
        _ => match fs::canonicalize(entry.path()) {
            Ok(target) if !is_markdown(&target.to_string_lossy()) => {
                Some("a link to something that is not Markdown, so it was not read".to_owned())
            }
            Ok(target) => (!target.is_file()).then(|| NOT_A_FILE.to_owned()),
            Err(error) => Some(format!("a link that leads nowhere: {error}")),
        },
    }
}

/// Whether a folder above `file` is an archive.
pub(super) fn is_archived(file: &str) -> bool {
    let is_archive = |folder: &str| {
        ["archive", "archived", "archives"]
            .iter()
            .any(|name| folder.trim_start_matches(['_', '.']).eq_ignore_ascii_case(name))
    };
    file.rsplit('/').skip(1).any(is_archive)
}
