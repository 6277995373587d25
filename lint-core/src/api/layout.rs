//! The names of the layouts.

use serde::Serialize;

/// The kinds of store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// Claude Code's auto memory: `MEMORY.md` and topic files.
    Claude,
    /// `.agent-context/memory/`.
    AgentContext,
    /// `.aioson/`.
    Aioson,
}

impl Layout {
    /// Every layout.
    pub const ALL: &[Self] = &[Self::Claude, Self::AgentContext, Self::Aioson];
    /// The layouts that hold memories, rather than rules.
    pub const MEMORY: &[Self] = &[Self::Claude, Self::AgentContext];

    /// Its product's name.
    pub fn title(self) -> &'static str {
        match self {
            Self::Claude => "Claude Code",
            Self::AgentContext => "Agent-Context",
            Self::Aioson => "aioson",
        }
    }
}
