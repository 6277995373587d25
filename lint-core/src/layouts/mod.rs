//! Finds stores and reads them into a [`Snapshot`].
//!
//! Each layout is a folder here with one `Definition`. The files beside the folders serve them all.

mod agent_context;
mod aioson;
pub mod claude;

mod blocks;
mod checkout;
mod definition;
mod files;
mod find;
mod lifecycle;
mod listing;
mod machine;
mod named_files;
mod read;
mod written;

use std::path::{Path, PathBuf};

pub use checkout::{Checkout, worktrees};
pub use definition::Located;
pub use files::{children, limits, read_text, read_text_lossy, real};
pub use find::Request;
pub use machine::this_machine;
pub use read::Overlay;

use crate::{Layout, Location, Machine, Mode, Snapshot};
use definition::Definition;
use find::Finder;

fn definition(layout: Layout) -> &'static dyn Definition {
    match layout {
        Layout::Claude => &claude::Claude,
        Layout::AgentContext => &agent_context::AgentContext,
        Layout::Aioson => &aioson::Aioson,
    }
}

/// Finds the stores, or says where it looked and what to type instead.
pub fn locate(machine: &Machine, request: &Request, mode: Mode) -> Result<Located, String> {
    Finder { machine, definition }.locate(request, mode)
}

/// The store that `file` is written in, and the file's path from the store's folder.
pub fn store_of_write(machine: &Machine, file: &Path) -> Option<(Location, String)> {
    Finder { machine, definition }.store_of_write(file)
}

/// Whether writing `file` would replace a part of a store or add a note to one, be it a store of
/// the user or one that is `named`.
pub fn is_memory(machine: &Machine, file: &Path, named: &[PathBuf]) -> bool {
    Finder { machine, definition }.is_memory(file, named)
}

/// The files of a store, from its folder.
pub fn files_of(machine: &Machine, store: &Location) -> Vec<String> {
    Finder { machine, definition }.files(store)
}

/// Reads and parses every store, in parallel.
pub fn snapshot(machine: &Machine, located: Located, overlay: &Overlay) -> Snapshot {
    read::snapshot(machine, located, overlay, definition)
}
