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

use std::path::Path;

pub use checkout::Checkout;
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

/// The store that a file written in `folder` belongs to.
pub fn store_of_write(machine: &Machine, folder: &Path) -> Option<Location> {
    let enclosing = || Finder { machine, definition }.enclosing(folder);
    claude::store_of_write(machine, folder, enclosing)
}

/// Reads and parses every store, in parallel.
pub fn snapshot(machine: &Machine, located: Located, overlay: &Overlay) -> Snapshot {
    read::snapshot(machine, located, overlay, definition)
}
