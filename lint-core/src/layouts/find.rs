//! Finds the stores of every layout: by path, for a project, or on the whole machine.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::checkout::Checkout;
use super::claude;
use super::definition::{Definition, Located};
use super::files::{read_text, real};
use crate::text::frontmatter::Frontmatter;
use crate::{Layout, Location, Machine, Mode};

/// Which stores the user wants.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Stores, files in stores, or projects. With none, the project of the working directory.
    pub paths: Vec<PathBuf>,
    /// Every store of the user.
    pub all: bool,
    /// Whether the paths are changed files, of which only those in a store count.
    pub changed: bool,
    /// The code to judge them against, in place of what is found.
    pub repo: Option<PathBuf>,
}

pub(super) struct Finder<'a> {
    pub machine: &'a Machine,
    pub definition: fn(Layout) -> &'static dyn Definition,
}

impl Finder<'_> {
    pub fn locate(&self, request: &Request, mode: Mode) -> Result<Located, String> {
        let cwd = &self.machine.cwd;
        let mut located = Located::default();
        if request.all {
            located = self.all()?;
        } else if request.changed {
            located.stores.extend(request.paths.iter().filter_map(|file| self.changed(file)));
        } else if request.paths.is_empty() {
            let enclosing = |error| self.enclosing(cwd).map(only).ok_or(error);
            located = self.project(cwd, mode).or_else(enclosing)?;
        }
        for path in request.paths.iter().filter(|_| !request.changed) {
            let named = self.named(path, mode)?;
            located.stores.extend(named.stores);
            located.projects.extend(named.projects);
        }
        // A store that was asked for is not the neighbour of another.
        located.stores.sort_by_key(|store| store.is_neighbour);
        let mut seen = FxHashSet::default();
        located.stores.retain(|store| seen.insert(store.path.clone()));
        if let Some(repo) = &request.repo {
            let folder = real(&cwd.join(repo));
            let error = std::fs::read_dir(&folder).err();
            let error =
                error.map(|error| format!("--repo {} cannot be read: {error}", repo.display()));
            for store in located.stores.iter_mut().filter(|store| !store.is_neighbour) {
                store.project = error.is_none().then(|| folder.clone());
                store.project_error = error.clone();
            }
        }
        Ok(located)
    }

    /// The store that `folder` is or lies in.
    pub fn enclosing(&self, folder: &Path) -> Option<Location> {
        let marked = |above| self.marked(above).filter(|store| store.path == above);
        folder
            .ancestors()
            .find_map(|above| marked(above).or_else(|| claude::indexed(self.machine, above)))
    }

    /// The store that `file` is written in, and the file's path from the store's folder.
    pub fn store_of_write(&self, file: &Path) -> Option<(Location, String)> {
        // A folder in a store may be a link that leads out of it.
        let links = file.ancestors().skip(1).filter(|above| above.is_symlink());
        [file].into_iter().chain(links).find_map(|path| {
            let (typed, folder) = (path.parent()?, real(path.parent()?));
            let store = claude::store_of_write(self.machine, &folder, || self.enclosing(&folder))?;
            let name = folder.strip_prefix(&store.path).ok()?.join(file.strip_prefix(typed).ok()?);
            Some((store, name.to_string_lossy().replace('\\', "/")))
        })
    }

    /// The files of a store from its folder, with those that count only if an index names them.
    pub fn files(&self, store: &Location) -> Vec<String> {
        let listing = (self.definition)(store.layout).list(store);
        [listing.files, listing.optional].concat()
    }

    /// The store of a file that a commit changes. A `memory` folder without an index counts only
    /// if the file has the frontmatter of a note.
    fn changed(&self, file: &Path) -> Option<Location> {
        let file = self.machine.cwd.join(file);
        self.store_of_write(&file).map(|(store, _)| store).or_else(|| {
            let text = read_text(&file).ok()?;
            let frontmatter = Frontmatter::parse(&text)?;
            let is_note =
                ["description", "type"].iter().all(|key| frontmatter.field(&text, key).is_some());
            claude::unindexed(self.machine, &real(file.parent()?)).filter(|_| is_note)
        })
    }

    /// Every store of the user.
    fn all(&self) -> Result<Located, String> {
        let mut found = Located::default();
        self.layouts().for_each(|layout| layout.add_for_user(self.machine, &mut found));
        let around_cwd = Checkout::top_of(&self.machine.cwd);
        let projects = found.projects.par_iter().chain([&around_cwd, &self.machine.home]);
        found.stores.par_extend(projects.flat_map_iter(|project| self.kept_in(project)));
        if found.stores.is_empty() {
            return Err(format!(
                "no memory found on this machine\n  looked in {}\n\
                 Name a folder (memlint PATH), or set CLAUDE_CONFIG_DIR.",
                self.user_folders(None)
            ));
        }
        Ok(found)
    }

    /// Every store of the project around `folder`.
    fn project(&self, folder: &Path, mode: Mode) -> Result<Located, String> {
        let stores = match Checkout::around(folder) {
            Some(Checkout { top, .. }) => {
                let within = folder.ancestors().take_while(|above| above.starts_with(&top));
                within.flat_map(|above| self.kept_in(above)).collect()
            }
            // Outside git, the project is the nearest folder that has stores.
            None => (folder.ancestors())
                .take_while(|above| *above == folder || *above != self.machine.home)
                .map(|above| self.kept_in(above))
                .find(|stores| !stores.is_empty())
                .unwrap_or_default(),
        };
        let missing = stores.iter().find_map(|store| existing(store).err());
        let mut found = Located { stores, projects: Vec::new() };
        for layout in self.layouts() {
            layout.add_for_project(self.machine, folder, mode, &mut found);
        }
        let has_any = found.stores.iter().any(|store| !store.is_neighbour && store.path.is_dir());
        if let Some(error) = missing.filter(|_| !has_any) {
            return Err(error);
        }
        if found.stores.is_empty() {
            let inside: Vec<_> = self.layouts().flat_map(|layout| layout.folders()).collect();
            return Err(format!(
                "no memory found for {}\n  looked in {}\n  and in the project's {}\n\
                 Name the folder (memlint PATH), lint every store (memlint --all), \
                 or ask why it is missing (memlint doctor).",
                folder.display(),
                self.user_folders(Some(folder)),
                inside.join(", "),
            ));
        }
        Ok(found)
    }

    /// What a path on the command line means. A store that no layout marks is Claude Code's.
    fn named(&self, typed: &Path, mode: Mode) -> Result<Located, String> {
        let typed = self.machine.cwd.join(typed);
        let path = dunce::canonicalize(&typed).map_err(|error| {
            format!(
                "cannot open {}: {error}\nName a memory folder, its MEMORY.md or a project, \
                 or type `memlint` alone inside a project.",
                real(&typed).display()
            )
        })?;
        if path.is_dir() {
            let keeps_stores = || !self.kept_in(&path).is_empty();
            let store =
                self.marked(&path).or_else(|| claude::named(self.machine, &path, keeps_stores));
            return match store {
                Some(store) => existing(&store).map(|()| only(store)),
                None => self.project(&path, mode),
            };
        }
        // The file may be a link out of its store, so its folder is taken from the path as typed.
        let folder = real(typed.parent().unwrap_or(&path));
        let store = self.enclosing(&folder).or_else(|| claude::unindexed(self.machine, &folder));
        store.map(only).ok_or_else(|| {
            format!(
                "{} is not in a memory folder: no MEMORY.md is beside or above it\n\
                 Name the folder itself to lint it anyway.",
                path.display()
            )
        })
    }

    pub fn marked(&self, folder: &Path) -> Option<Location> {
        self.layouts().find_map(|layout| layout.marked(folder))
    }

    /// The stores in `folder` itself. Those of the home folder serve every project.
    fn kept_in(&self, folder: &Path) -> Vec<Location> {
        let is_user_wide = folder == self.machine.home;
        let project = (!is_user_wide).then(|| folder.to_owned());
        let place = |store: Location| Location {
            path: real(&store.path),
            project: project.clone(),
            is_user_wide,
            ..store
        };
        self.layouts().flat_map(|layout| layout.kept_in(folder)).map(place).collect()
    }

    fn user_folders(&self, cwd: Option<&Path>) -> String {
        let folders = self.layouts().filter_map(|layout| layout.user_folder(self.machine, cwd));
        folders.map(|folder| folder.display().to_string()).collect::<Vec<_>>().join(", ")
    }

    fn layouts(&self) -> impl Iterator<Item = &'static dyn Definition> {
        Layout::ALL.iter().copied().map(self.definition)
    }
}

fn only(store: Location) -> Located {
    Located { stores: vec![store], projects: Vec::new() }
}

fn existing(store: &Location) -> Result<(), String> {
    if store.path.is_dir() {
        return Ok(());
    }
    let (title, path) = (store.layout.title(), store.path.display());
    Err(format!("{title} is installed, but its memory folder is missing: {path}"))
}
