//! The stores that subagents keep in the folder that they were started in.

use std::path::Path;

use crate::layouts::files::{children, has_markdown, real};
use crate::{Layout, Location, Origin};

/// The folders for `memory: project` and `memory: local`.
pub const SUBAGENTS: [&str; 2] = [".claude/agent-memory", ".claude/agent-memory-local"];

pub(super) fn stores_in(folder: &Path) -> Vec<Location> {
    let paths = SUBAGENTS.iter().flat_map(|name| children(&folder.join(name)));
    let store = |path: &Path| Location {
        project: Some(folder.to_owned()),
        ..Location::new(real(path), Layout::Claude, Origin::Subagent)
    };
    paths.filter(|path| has_markdown(path)).map(|path| store(&path)).collect()
}
