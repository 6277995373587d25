//! The core of memlint, a read-only linter for the file-based memory of AI coding agents.
//!
//! Data flows one way: [`layouts`] finds stores and parses them into a [`Snapshot`], and
//! [`run`] hands that to every registered [`Pass`] and builds the report.
//!
//! To write a pass, start at [`Pass`], and test it with [`testing::Fixture`].

mod api;
pub mod evidence;
pub mod git;
pub mod layouts;
pub mod process;
pub mod run;
pub mod testing;
pub mod text;

pub use api::*;
#[doc(hidden)]
pub use inventory;
pub use jiff::civil::Date;
