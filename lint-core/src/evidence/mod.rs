//! What more than one pass uses to judge a memory.

pub mod blobs;
pub mod cache;
pub mod hooks;
pub mod model;
pub mod paths;
pub mod prose;
pub mod similarity;
pub mod succession;
