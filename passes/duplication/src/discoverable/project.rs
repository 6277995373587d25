//! Reads the files of a project, and nothing outside it or inside the store.

use std::io::{self, ErrorKind};
use std::path::Path;

use memlint_core::Context;

use super::fact::Citation;

/// A larger file is data or generated code.
const LARGEST_FILE: u64 = 512 << 10;

pub struct Project<'a> {
    pub root: &'a Path,
    store: &'a Path,
    /// Whether it is the user's home folder, which is no one body of code.
    pub is_home: bool,
}

pub struct File {
    /// Its path from the project's folder.
    pub name: String,
    pub text: String,
}

impl<'a> Project<'a> {
    /// The store's project, or why it cannot be searched.
    pub fn of(cx: &Context<'a>) -> Result<Self, String> {
        let store = cx.store;
        let root = store.location.project()?;
        match root.read_dir() {
            Ok(_) => Ok(Self {
                root,
                store: &store.location.path,
                is_home: root == cx.run.snapshot.machine.home,
            }),
            Err(error) => {
                Err(format!("cannot read the project's folder: {error}; name it with --repo DIR"))
            }
        }
    }

    /// The files of these names that exist. Those that cannot be read are added to `problems`.
    pub fn read_all(&self, names: &[impl AsRef<str>], problems: &mut Vec<String>) -> Vec<File> {
        let files = names.iter().map(AsRef::as_ref).filter_map(|name| {
            // A link may lead out of the project, or back into the store, which does not prove itself.
            let real = self.root.join(name).canonicalize().ok().filter(|real| real.is_file())?;
            let is_under =
                |folder: &Path| folder.canonicalize().is_ok_and(|folder| real.starts_with(folder));
            let read = (is_under(self.root) && !is_under(self.store)).then(|| self.read(name))?;
            let unfit = || {
                format!(
                    "{name} is over {} KB or is not UTF-8, and was not searched",
                    LARGEST_FILE >> 10
                )
            };
            read.and_then(|file| file.ok_or_else(unfit))
                .map_err(|problem| problems.push(problem))
                .ok()
        });
        files.collect()
    }

    /// A file, unless it is too large or not text.
    pub fn read(&self, name: &str) -> Result<Option<File>, String> {
        let path = self.root.join(name);
        let read = || -> io::Result<_> {
            let is_fit =
                path.metadata().map(|file| file.is_file() && file.len() <= LARGEST_FILE)?;
            is_fit.then(|| std::fs::read_to_string(&path)).transpose()
        };
        match read() {
            Ok(text) => Ok(text.map(|text| File { name: name.to_owned(), text })),
            Err(error) if matches!(error.kind(), ErrorKind::InvalidData | ErrorKind::NotFound) => {
                Ok(None)
            }
            Err(error) => Err(format!("cannot read {name}: {error}; check its permissions")),
        }
    }

    /// The files under `folder`, without hidden and ignored ones, installed packages and the store.
    pub fn walk(&self, folder: &str) -> impl Iterator<Item = Result<String, String>> {
        let store = self.store.to_owned();
        let mut walk = ignore::WalkBuilder::new(self.root.join(folder));
        walk.require_git(false).git_global(false).parents(false).sort_by_file_name(Ord::cmp);
        walk.filter_entry(move |entry| {
            entry.path() != store
                && !["node_modules", "vendor"].iter().any(|name| entry.file_name() == *name)
        });
        walk.build().filter_map(|entry| match entry {
            Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => {
                Some(Ok(entry.path().strip_prefix(self.root).ok()?.to_str()?.replace('\\', "/")))
            }
            Ok(_) => None,
            Err(error) => {
                Some(Err(format!("cannot search the source: {error}; check its permissions")))
            }
        })
    }
}

impl File {
    /// The lines that `range` touches.
    pub(super) fn cite(&self, range: std::ops::Range<usize>) -> Citation {
        let start = self.text[..range.start].rfind('\n').map_or(0, |at| at + 1);
        let end = self.text[range.end..].find('\n').map_or(self.text.len(), |at| range.end + at);
        let line = self.text[..start].matches('\n').count() + 1;
        Citation {
            file: self.name.clone(),
            line,
            text: self.text[start..end].trim_start_matches('\u{feff}').to_owned(),
        }
    }
}
