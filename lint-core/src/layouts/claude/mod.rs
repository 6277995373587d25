//! Claude Code's auto memory: `MEMORY.md`, sub-indexes and topic files.

mod client;
mod index;
mod instructions;
mod known;
mod named;
mod neighbours;
mod project;
mod schema;
mod settings;
mod short_names;
mod slug;
mod subagents;

use std::path::{Path, PathBuf};

pub use client::{memory_home, settings, setup};
pub use instructions::instructions;
pub use known::{global_dir, start_folders, transcript_dirs, transcripts};
pub(super) use named::{indexed, named, store_of_write, unindexed};
pub(super) use settings::{MANAGED_DIR, VARIABLES};
pub use settings::{Setting, SettingEffect};
pub use slug::{is_slug, slug};
pub use subagents::SUBAGENTS;

use super::blocks::blocks;
use super::definition::{Definition, Located};
use super::lifecycle;
use super::listing::{Listing, is_archived};
use crate::{Document, Location, Machine, Memory, Mode, Role, Store, Unit};

pub(super) struct Claude;

impl Definition for Claude {
    fn folders(&self) -> Vec<&'static str> {
        [&project::COMMITTED[..], &SUBAGENTS].concat()
    }

    fn kept_in(&self, project: &Path) -> Vec<Location> {
        project::kept_in(project)
    }

    fn user_folder(&self, machine: &Machine, cwd: Option<&Path>) -> Option<PathBuf> {
        Some(
            cwd.map_or_else(
                || memory_home(machine).join("projects"),
                |cwd| setup(machine, cwd).dir,
            ),
        )
    }

    fn add_for_project(&self, machine: &Machine, cwd: &Path, mode: Mode, found: &mut Located) {
        project::add_auto_memory(machine, cwd, mode, found);
    }

    fn add_for_user(&self, machine: &Machine, found: &mut Located) {
        known::add_all(machine, found);
    }

    fn list(&self, location: &Location) -> Listing {
        let mut listing = Listing::default();
        // The client makes its folder only when it first saves a note.
        if location.client.is_none() || location.path.exists() {
            listing.add_tree(&location.path, "");
        }
        listing
    }

    fn role(&self, doc: &Document) -> Role {
        let stem = doc.stem();
        let is_untyped = doc.field("type").is_none();
        match () {
            _ if doc.file.eq_ignore_ascii_case("MEMORY.md")
                && (doc.file == "MEMORY.md" || is_untyped) =>
            {
                Role::Index
            }
            _ if is_archived(&doc.file) => Role::Archived,
            _ if index::is_mostly_pointers(doc) => Role::SubIndex,
            _ if is_untyped
                && ["index", "memory"].iter().any(|name| stem.eq_ignore_ascii_case(name)) =>
            {
                Role::SubIndex
            }
            _ if is_untyped && stem.eq_ignore_ascii_case("readme") => Role::Other,
            _ => Role::Note,
        }
    }

    fn memories(&self, doc: &mut Document) -> Vec<Memory> {
        match doc.role {
            Role::Index | Role::SubIndex => blocks(doc, Unit::IndexBlock),
            Role::Note => vec![lifecycle::note(doc)],
            _ => Vec::new(),
        }
    }

    fn connect(&self, store: &mut Store) {
        index::follow(store);
    }
}
