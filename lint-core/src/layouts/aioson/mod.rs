//! aioson: its rules, and the two context files that the doctor reads.

use std::path::Path;

use super::definition::Definition;
use super::lifecycle;
use super::listing::Listing;
use crate::{Document, Layout, Location, Memory, Origin, Role};

const FOLDER: &str = ".aioson";

pub(super) struct Aioson;

impl Definition for Aioson {
    fn folders(&self) -> Vec<&'static str> {
        vec![FOLDER]
    }

    fn kept_in(&self, project: &Path) -> Vec<Location> {
        // `~/.aioson` has neither of these: it holds aioson's own settings.
        let folder = project.join(FOLDER);
        let is_store = ["context", "rules"].iter().any(|part| folder.join(part).is_dir());
        self.marked(&folder).filter(|_| is_store).into_iter().collect()
    }

    fn marked(&self, folder: &Path) -> Option<Location> {
        folder.ends_with(FOLDER).then(|| Location {
            project: folder.parent().map(Path::to_owned),
            ..Location::new(folder.to_owned(), Layout::Aioson, Origin::InProject)
        })
    }

    fn list(&self, location: &Location) -> Listing {
        let is_rule =
            |name: &str| name.ends_with(".md") && name != "readme.md" && !name.starts_with('_');
        let is_read = |name: &str| matches!(name, "project.context.md" | "features.md");
        let mut listing = Listing::default();
        listing.add_some(&location.path, "rules/", is_rule);
        listing.add_some(&location.path, "context/", is_read);
        listing
    }

    fn role(&self, doc: &Document) -> Role {
        if doc.file.starts_with("rules/") { Role::Note } else { Role::Other }
    }

    fn memories(&self, doc: &mut Document) -> Vec<Memory> {
        (doc.role == Role::Note).then(|| lifecycle::note(doc)).into_iter().collect()
    }
}
