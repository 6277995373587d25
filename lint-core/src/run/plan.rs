//! What to run, and how.

use super::baseline::Baseline;
use super::registry::Registry;
use super::settings::Settings;
use crate::text::dates;
use crate::{Date, Mode, Online};

/// What the user asked for.
#[derive(Clone, Debug)]
pub struct Invocation {
    /// The date that the user gave to judge by.
    pub date: Option<Date>,
    /// The command.
    pub mode: Mode,
    /// Whether `-v` was given, which keeps [minor](crate::Finding::minor) findings.
    pub verbose: bool,
    /// Set if `--online` was given.
    pub online: Option<Online>,
}

impl Invocation {
    /// The date to judge by.
    pub fn today(&self) -> Date {
        self.date.unwrap_or_else(dates::today)
    }
}

/// All that a run needs besides the snapshot.
pub struct Plan<'a> {
    /// The passes.
    pub registry: &'a Registry,
    /// What the user asked for.
    pub invocation: &'a Invocation,
    /// The settings of each store, in the snapshot's order.
    pub settings: &'a [Settings],
    /// The settings for checks that span stores.
    pub user_settings: &'a Settings,
    /// The findings that the user has accepted.
    pub baseline: &'a Baseline,
    /// Called each time that a store is finished.
    pub progress: &'a (dyn Fn() + Sync),
}
