//! What a git repository knows about the things that memories cite.
//!
//! Each part is read on first use, at most once, and shared by every store of the repository.
//! `docs/repository.md` gives the commands, the cache and the limits.

mod changes;
mod checkout;
mod commit;
mod elsewhere;
mod gone;
mod log;
mod names;
mod paths;
mod refs;

pub use checkout::Repository;
pub use gone::{Gone, gone_names, gone_paths};
pub use log::Log;
pub use names::{Name, Runner};
pub use paths::Tracked;
pub use refs::Refs;
