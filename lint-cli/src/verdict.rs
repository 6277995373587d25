//! How a command ended.

/// Exit status 0 or 1. A command that could do nothing returns an `Err`, which is status 2.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    Fail,
}
