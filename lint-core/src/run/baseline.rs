//! Findings that the user has accepted.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::Sketches;

/// The baseline of each store, by the store's folder.
pub type Baseline = BTreeMap<PathBuf, StoreBaseline>;

/// What a store was like when its user accepted it.
#[derive(Clone, Debug, Default)]
pub struct StoreBaseline {
    /// Its findings.
    pub findings: BTreeSet<Accepted>,
    /// Its notes, unless the baseline is from a release that did not record them.
    pub notes: Option<Sketches>,
}

/// One accepted finding. It holds no text of a note.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Accepted {
    /// Its file.
    pub file: String,
    /// Its rule.
    pub rule: String,
    /// Its fingerprint.
    pub fingerprint: String,
    /// Whether it was accepted as an error. Otherwise it shows again if it becomes one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub error: bool,
    /// The [check digits](crate::text::secrets::check_digits) of its credential, if it has one. The
    /// finding shows again when they change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub check: Option<String>,
}
