//! Agent-Context: files of entries, and the layer files that are always loaded.

mod entries;

use std::path::Path;

use super::blocks::blocks;
use super::definition::Definition;
use super::files::real;
use super::listing::{Listing, is_archived};
use crate::{Document, Layout, Location, Memory, Origin, Role, Unit};

const FOLDER: &str = ".agent-context";
/// The files beside `layer*.md` that are always loaded.
const LAYERS: [&str; 3] = ["agent-startup.md", "base-principles.md", "knowledge-map.md"];

pub(super) struct AgentContext;

impl Definition for AgentContext {
    fn folders(&self) -> Vec<&'static str> {
        vec![FOLDER]
    }

    fn kept_in(&self, project: &Path) -> Vec<Location> {
        let folder = project.join(FOLDER);
        folder.is_dir().then(|| self.marked(&folder)).flatten().into_iter().collect()
    }

    fn marked(&self, folder: &Path) -> Option<Location> {
        let framework = if folder.ends_with("memory") { folder.parent()? } else { folder };
        framework.ends_with(FOLDER).then(|| Location {
            project: framework.parent().map(Path::to_owned),
            ..Location::new(
                real(&framework.join("memory")),
                Layout::AgentContext,
                Origin::InProject,
            )
        })
    }

    fn list(&self, location: &Location) -> Listing {
        let mut listing = Listing::default();
        listing.add_tree(&location.path, "");
        if location.path.exists() {
            let is_layer = |name: &str| {
                (name.starts_with("layer") && name.ends_with(".md")) || LAYERS.contains(&name)
            };
            listing.add_some(&location.path, "../", is_layer);
        }
        listing
    }

    fn role(&self, doc: &Document) -> Role {
        match doc.file.to_lowercase().as_str() {
            file if file.starts_with("../") => Role::Layer,
            file if is_archived(file) => Role::Archived,
            "index.md" | "todo.md" | "readme.md" => Role::Other,
            _ => Role::Entries,
        }
    }

    fn memories(&self, doc: &mut Document) -> Vec<Memory> {
        match doc.role {
            Role::Layer => blocks(doc, Unit::LayerBlock),
            Role::Entries => entries::read(doc),
            _ => Vec::new(),
        }
    }
}
