//! Lists a store's Markdown files, within the limits.

use std::collections::BTreeMap;
use std::fs::{self, DirEntry};
use std::path::Path;

use super::files::{NOT_A_FILE, limits};
use crate::Store;

#[derive(Default)]
pub(super) struct Listing {
    pub files: Vec<String>,
    pub errors: BTreeMap<String, String>,
}

impl Listing {
    /// Adds the Markdown files in and under `root/folder`. Links to folders are not followed, so a
    /// listing can neither loop nor wander off.
    pub fn add_tree(&mut self, root: &Path, folder: &str) {
        let (mut folders, mut seen) = (vec![folder.to_owned()], 0);
        while let Some(folder) = folders.pop() {
            for entry in self.entries(root, &folder) {
                seen += 1;
                if seen > limits::FILES {
                    (self.files, self.errors) = Default::default();
                    return self.refuse(
                        "",
                        format!("the store has over {} files, which is the limit", limits::FILES),
                    );
                }
                if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    self.add_file(&folder, &entry);
                } else if !entry.file_name().as_encoded_bytes().starts_with(b".") {
                    let inner = format!("{folder}{}/", entry.file_name().to_string_lossy());
                    if inner.matches('/').count() > limits::FOLDER_DEPTH {
                        self.refuse(
                            &inner,
                            format!(
                                "over {} folders deep, which is the limit",
                                limits::FOLDER_DEPTH
                            ),
                        );
                    } else {
                        folders.push(inner);
                    }
                }
            }
        }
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
        let name = entry.file_name();
        // `._name` is the metadata that macOS leaves beside a copied file, and `.#name` an editor's lock.
        if !is_markdown(Path::new(&name))
            || matches!(name.as_encoded_bytes(), [b'.', b'_' | b'#', ..])
        {
            return;
        }
        let file = [folder, &name.to_string_lossy()].concat();
        let refusal = match entry.file_type() {
            _ if name.to_str().is_none() => {
                Some("its name is not valid Unicode; rename it".to_owned())
            }
            Ok(kind) if kind.is_file() => None,
            _ => match fs::canonicalize(entry.path()) {
                Ok(target) if !is_markdown(&target) => {
                    Some("a link to something that is not Markdown, so it was not read".to_owned())
                }
                Ok(target) => (!target.is_file()).then(|| NOT_A_FILE.to_owned()),
                Err(error) => Some(format!("a link that leads nowhere: {error}")),
            },
        };
        match refusal {
            Some(message) => self.refuse(&file, message),
            None => self.files.push(file),
        }
    }

    fn refuse(&mut self, file: &str, message: String) {
        let file = if file.is_empty() { Store::FOLDER } else { file };
        self.errors.insert(file.to_owned(), message);
    }
}

fn is_markdown(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md"))
}

/// Whether a folder above `file` is an archive.
pub(super) fn is_archived(file: &str) -> bool {
    let is_archive = |folder: &str| {
        ["archive", "archived", "archives"]
            .iter()
            .any(|name| folder.trim_start_matches('_').eq_ignore_ascii_case(name))
    };
    file.rsplit('/').skip(1).any(is_archive)
}
