//! The answer of `gh` or `kubectl`.

use std::process::Command;
use std::time::Duration;

use memlint_core::process::{self, RunError};

/// Runs `program` and reads its output as JSON.
pub fn ask<T: serde::de::DeserializeOwned>(
    program: &mut Command,
    limit: Duration,
) -> Result<T, RunError> {
    let answer = process::output(program, Vec::new(), limit)?;
    serde_json::from_slice(&answer).map_err(|error| std::io::Error::from(error).into())
}
