//! The names in a repository's code: those that it mentions now, and those that it once defined.

mod commands;
mod definitions;
mod name;
mod removals;
mod source;
mod vocabulary;

pub use commands::Runner;
pub use name::Name;
pub(super) use removals::Removals;
pub(super) use source::{NameHash, is_code};
pub(super) use vocabulary::{Vocabulary, names_in};
