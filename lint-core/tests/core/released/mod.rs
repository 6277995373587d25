//! Passes written against the API of version 0.1.0 still compile and work.

mod guide;
mod template;
