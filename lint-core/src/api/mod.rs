//! The pass API: the snapshot that a pass reads, and what it declares and returns.
#![warn(missing_docs)]

mod context;
mod document;
mod finding;
mod layout;
mod link;
mod machine;
mod memory;
mod output;
mod pass;
mod quote;
mod resolve;
mod rule;
mod secrets;
mod sketch;
mod span;
mod store;

pub use context::{Context, Evidence, Need, Online, Run};
pub use document::{Document, Role};
pub use finding::{Benefit, Edit, Finding, Place, Remedy};
pub use layout::Layout;
pub use link::{Link, LinkForm};
pub use machine::{ClientSetup, Machine, Origin};
pub use memory::{Confidence, Kind, Memory, Scope, Ttl, Unit};
pub use output::{Doubt, Output, Pair};
pub use pass::Pass;
pub use rule::{Level, Mode, OnWrite, Row, Rule};
pub use secrets::Secrets;
pub use sketch::{Sketch, Sketches};
pub use span::{DocId, MemoryId, Span, StoreId};
pub use store::{Location, Snapshot, Store};
