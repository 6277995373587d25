//! The report. Every text in it is safe to show, and its JSON form is a public format.

use std::path::PathBuf;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use crate::{Benefit, Doubt, Layout, Level, Place, Remedy, Rule, Store};

/// The result of a run.
#[derive(Debug, Serialize)]
pub struct Report {
    pub version: u32,
    /// False with an error-level finding, a crashed pass or a missing store.
    pub ok: bool,
    /// The errors and warnings.
    pub failed_count: usize,
    pub stores: Vec<StoreReport>,
    /// The steps that gain most, the best first.
    pub actions: Vec<Action>,
}

#[derive(Debug, Serialize)]
pub struct StoreReport {
    pub path: String,
    /// The folder itself, to be opened rather than shown.
    #[serde(skip)]
    pub folder: PathBuf,
    pub layout: Layout,
    pub repo: Option<String>,
    pub index: Option<IndexGauge>,
    pub summary: Vec<SummaryRow>,
    pub figures: Vec<Figure>,
    pub inventory: Vec<InventoryFile>,
    pub checks: Vec<Check>,
    pub findings: Vec<Reported>,
    pub hidden: Hidden,
    pub errors: Vec<FileError>,
    /// See [`Store::unread`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<String>,
    #[serde(skip)]
    pub pairs: Vec<ReviewPair>,
    /// As the passes gave them: their texts are not masked.
    #[serde(skip)]
    pub doubts: Vec<Doubt>,
}

/// A file that could not be read, or not every byte of it.
#[derive(Debug, Serialize)]
pub struct FileError {
    /// Its path from the store's folder.
    pub file: String,
    pub message: String,
}

/// The index against the load limits.
#[derive(Debug, Serialize)]
pub struct IndexGauge {
    pub lines: usize,
    /// In UTF-16 code units.
    pub size: usize,
    pub bytes: usize,
    pub first_dropped_line: Option<usize>,
}

#[derive(Debug, Serialize)]
pub struct SummaryRow {
    pub row: &'static str,
    pub count: usize,
    pub worst: Option<String>,
    /// The Count and Worst offender columns, as people read them.
    #[serde(skip)]
    pub cells: [String; 2],
}

/// A number for an Agent-Context summary.
#[derive(Debug, Serialize)]
pub struct Figure {
    pub name: &'static str,
    pub value: usize,
    #[serde(skip)]
    pub pass: &'static str,
    /// The number and its noun.
    #[serde(skip)]
    pub words: String,
}

#[derive(Debug, Serialize)]
pub struct InventoryFile {
    pub file: String,
    pub bytes: usize,
    /// Those that are neither blank nor comment.
    pub lines: usize,
    pub entries: usize,
}

#[derive(Debug, Serialize)]
pub struct Check {
    #[serde(serialize_with = "id")]
    pub rule: &'static Rule,
    pub status: Status,
    pub reason: Option<String>,
    /// How many candidates the rule could not prove.
    pub doubts: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    Found,
    Skipped,
    Crashed,
}

/// A finding with its place resolved and its evidence quoted.
#[derive(Debug, Serialize)]
pub struct Reported {
    #[serde(serialize_with = "id")]
    pub rule: &'static Rule,
    pub pass: &'static str,
    pub level: Level,
    #[serde(flatten)]
    pub at: Position,
    pub kind: Option<&'static str>,
    pub subject: Option<String>,
    pub count: Option<usize>,
    pub message: String,
    pub hint: String,
    pub details: Vec<String>,
    pub commands: Vec<String>,
    pub fingerprint: String,
    /// For the baseline alone: see [`Accepted::check`](crate::run::Accepted::check).
    #[serde(skip)]
    pub check: Option<String>,
    pub related: Vec<Related>,
    #[serde(serialize_with = "kind")]
    pub remedy: Remedy,
    #[serde(skip)]
    pub gain: Option<(Benefit, usize)>,
    /// A key to group by, which is not masked and never shown.
    #[serde(skip)]
    pub cause: Option<String>,
}

/// A place in a store.
#[derive(Debug, Serialize)]
pub struct Position {
    pub file: String,
    pub line: Option<usize>,
    pub quote: Option<String>,
    #[serde(skip)]
    pub place: Place,
}

#[derive(Debug, Serialize)]
pub struct Related {
    pub store: String,
    #[serde(flatten)]
    pub at: Position,
}

/// What the report leaves out.
#[derive(Debug, Default, Serialize)]
pub struct Hidden {
    /// Findings hidden by comments and `[[ignore]]` tables.
    pub ignored: usize,
    /// Findings hidden by the baseline.
    pub accepted: usize,
    /// Entries of the baseline that no longer match.
    pub fixed: usize,
    /// Ignores that hide nothing.
    pub unused_ignores: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Action {
    pub store: String,
    #[serde(serialize_with = "id")]
    pub rule: &'static Rule,
    pub file: String,
    pub line: Option<usize>,
    pub action: String,
}

#[derive(Debug, Serialize)]
pub struct ReviewPair {
    pub store: String,
    pub file: String,
    pub line: Option<usize>,
    pub passage: Option<String>,
    pub other_store: String,
    pub other: String,
    pub other_line: Option<usize>,
    pub other_passage: Option<String>,
    pub score: f32,
    pub reason: &'static str,
}

fn id<S: Serializer>(rule: &&'static Rule, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(rule.id)
}

fn kind<S: Serializer>(remedy: &Remedy, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(remedy.kind())
}

impl Report {
    /// The version of the JSON form.
    pub const VERSION: u32 = 1;

    pub(super) fn new(actions: Vec<Action>, stores: Vec<StoreReport>) -> Self {
        let mut report =
            Self { version: Self::VERSION, ok: true, failed_count: 0, stores, actions };
        let is_broken = |store: &StoreReport| {
            store.has_crashed() || store.errors.iter().any(|error| error.file == Store::FOLDER)
        };
        report.failed_count =
            report.findings().filter(|finding| finding.level >= Level::Warning).count();
        report.ok = report.findings().all(|finding| finding.level < Level::Error)
            && !report.stores.iter().any(is_broken);
        report
    }

    /// The findings of every store.
    pub fn findings(&self) -> impl Iterator<Item = &Reported> {
        self.stores.iter().flat_map(|store| &store.findings)
    }

    /// Whether every file was read and every pass finished.
    pub fn is_complete(&self) -> bool {
        self.stores.iter().all(|store| store.errors.is_empty() && !store.has_crashed())
    }
}

impl StoreReport {
    /// Whether a pass panicked on it.
    pub fn has_crashed(&self) -> bool {
        self.checks.iter().any(|check| check.status == Status::Crashed)
    }

    /// The findings of one rule, the best first.
    pub fn findings_of(&self, rule: &Rule) -> impl Iterator<Item = &Reported> {
        self.findings.iter().filter(move |finding| finding.rule == rule)
    }
}

impl Reported {
    /// `[RULE] file:line`.
    pub fn label(&self) -> String {
        format!("{} {}", self.rule.tag(), self.at.label())
    }
}

impl Position {
    /// `file:line`, or only the file.
    pub fn label(&self) -> String {
        label(&self.file, self.line)
    }
}

/// A finding, and the store that it is in.
pub type InStore<'a> = (&'a StoreReport, &'a Reported);

/// Groups the findings that have the same store, rule and cause, in the order of each group's first.
pub fn by_cause<'a>(findings: impl IntoIterator<Item = InStore<'a>>) -> Vec<Vec<InStore<'a>>> {
    let (mut groups, mut known) = (Vec::new(), FxHashMap::default());
    for (store, finding) in findings {
        let key = finding.cause.as_ref().map(|cause| (&store.folder, finding.rule.id, cause));
        let at = key.map_or(groups.len(), |key| *known.entry(key).or_insert(groups.len()));
        if at == groups.len() {
            groups.push(Vec::new());
        }
        groups[at].push((store, finding));
    }
    groups
}

/// `file:line`, or only the file.
pub fn label(file: &str, line: Option<usize>) -> String {
    line.map_or_else(|| file.to_owned(), |line| format!("{file}:{line}"))
}
