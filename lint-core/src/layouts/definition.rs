//! What a layout has to say about itself.

use std::path::{Path, PathBuf};

use super::listing::Listing;
use crate::{Document, Location, Machine, Memory, Mode, Role, Store};

/// Stores that were found.
#[derive(Clone, Debug, Default)]
pub struct Located {
    /// The stores, each once.
    pub stores: Vec<Location>,
    /// See [`Snapshot::projects`](crate::Snapshot::projects).
    pub projects: Vec<PathBuf>,
}

/// How a layout is found, which files it has, and how they are read.
pub(super) trait Definition: Sync {
    /// The folders within a project where it is looked for, to tell the user if nothing is found.
    fn folders(&self) -> Vec<&'static str>;

    /// Its stores that are kept in the project folder `project`.
    fn kept_in(&self, project: &Path) -> Vec<Location>;

    /// Its store that `folder` stands for, if the path alone proves that.
    fn marked(&self, _folder: &Path) -> Option<Location> {
        None
    }

    /// Where outside the project it keeps the store for `cwd` or, with `None`, all stores.
    fn user_folder(&self, _machine: &Machine, _cwd: Option<&Path>) -> Option<PathBuf> {
        None
    }

    /// Adds the stores that it keeps outside the project at `cwd` to those that were `found` inside.
    fn add_for_project(&self, _machine: &Machine, _cwd: &Path, _mode: Mode, _found: &mut Located) {}

    /// Adds all stores that it keeps outside projects, and the projects that it knows of.
    fn add_for_user(&self, _machine: &Machine, _found: &mut Located) {}

    /// The files of a store.
    fn list(&self, location: &Location) -> Listing;

    /// What a file is for.
    fn role(&self, doc: &Document) -> Role;

    /// The memories of a file whose role is set. This may add to its frontmatter faults.
    fn memories(&self, doc: &mut Document) -> Vec<Memory>;

    /// Works out what takes all files, such as which of them the index names.
    fn connect(&self, _store: &mut Store) {}
}
