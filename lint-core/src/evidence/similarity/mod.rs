//! Which memories are most alike.
//!
//! Two memories are compared whole, by the TF-IDF cosine of their heads (file name and description)
//! and that of their bodies. An entry or a block is its own head.

mod cluster;
mod difference;
mod neighbours;
mod search;
mod vectors;

pub use cluster::{Cluster, Tie, clusters};
pub use difference::{describe, has_same_text, variant_sentences};
pub use neighbours::{Similarity, across_groups};
pub use search::{NEIGHBOURS, Neighbour};
pub use vectors::Overlap;
