//! What the checks of how Claude Code finds and uses a store share.

use memlint_core::{Layout, Mode, Place, Rule, Store};

pub const OF_THE_CLIENT: Rule = Rule {
    layouts: &[Layout::Claude],
    modes: &[Mode::Lint, Mode::Doctor, Mode::Startup],
    ..Rule::DEFAULT
};

/// The place for a finding about the store's folder.
pub fn folder(store: &Store) -> Place {
    Place::File { store: store.id, file: Store::FOLDER.to_owned(), line: None }
}
