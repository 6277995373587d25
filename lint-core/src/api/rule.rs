//! The declaration of a rule.

use serde::Serialize;

use super::context::{Context, Need};
use super::layout::Layout;

/// All that memlint knows about a rule. `passes`, `explain`, the docs, SARIF, the summary table and
/// config validation derive from it. Give the fields that matter, then `..Rule::DEFAULT`.
#[derive(Debug)]
pub struct Rule {
    /// Its id, in lower case with dashes.
    pub id: &'static str,
    /// Its level unless configured.
    pub level: Level,
    /// When it fires, in one sentence.
    pub summary: &'static str,
    /// Markdown without headings: why it matters, what stays quiet, and what to do.
    pub manual: &'static str,
    /// What a reader, such as a model, is asked about a memory, if the rule takes reading.
    pub question: Option<&'static str>,
    /// The layouts that it applies to.
    pub layouts: &'static [Layout],
    /// Its row of the summary table.
    pub row: Row,
    /// Another name, which `memlint doctor` prints.
    pub alias: Option<&'static str>,
    /// The commands that run it.
    pub modes: &'static [Mode],
    /// Whether the hook runs it after a write, and how.
    pub on_write: Option<OnWrite>,
    /// The evidence to gather before its pass starts.
    pub needs: &'static [Need],
    /// Whether it holds whatever the store's own config and comments say.
    pub protected: bool,
}

impl Rule {
    /// A warning that `memlint` reports on Claude Code and Agent-Context stores.
    pub const DEFAULT: Self = Self {
        id: "",
        level: Level::Warning,
        summary: "",
        manual: "",
        question: None,
        layouts: Layout::MEMORY,
        row: Row::new(""),
        alias: None,
        modes: &[Mode::Lint],
        on_write: None,
        needs: &[],
        protected: false,
    };

    /// Its id as reports show it: `[DEAD-LINK]`.
    pub fn tag(&self) -> String {
        format!("[{}]", self.id.to_uppercase())
    }

    /// Whether this command runs it.
    pub fn runs_in(&self, mode: Mode) -> bool {
        self.modes.contains(&mode) || (mode == Mode::AfterWrite && self.on_write.is_some())
    }
}

impl Context<'_> {
    /// Whether `rule` is on and applies to this store. Ask before work that costs time.
    pub fn wants(&self, rule: &Rule) -> bool {
        self.run.rules[self.store.id.0 as usize].contains(&rule.id)
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// How serious a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Worth a look.
    Info,
    /// Very likely wrong.
    Warning,
    /// Proven, and losing or leaking something now.
    Error,
}

impl Level {
    /// Every level, the most serious first.
    pub const ALL: [Self; 3] = [Self::Error, Self::Warning, Self::Info];

    /// Its name in config and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }

    /// The level of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name))
    }
}

/// What a run is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// `memlint`.
    Lint,
    /// `memlint doctor`.
    Doctor,
    /// `memlint review`, which shows pairs.
    Review,
    /// `memlint patch`, which shows repairs.
    Patch,
    /// The hook at the start of a conversation, which tells the user of memory that is being lost.
    Startup,
    /// The hook after a write. Rules opt in with [`Rule::on_write`].
    AfterWrite,
}

/// Whom the hook tells of a rule's findings in a file that was just written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnWrite {
    /// The model: a plain fault that it should repair at once.
    TellModel,
    /// The model, but only of findings on the lines that it wrote.
    TellModelOfItsLines,
    /// The user: it takes judgement.
    TellUser,
}

/// How summaries show a rule. Rules with equal rows share a row of the summary table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    /// Its title.
    pub title: &'static str,
    /// Its position, if it is shown even without findings.
    pub fixed_at: Option<u8>,
    /// See [`counting`](Self::counting).
    pub noun: Option<[&'static str; 2]>,
}

impl Row {
    /// A row that is shown when it has findings.
    pub const fn new(title: &'static str) -> Self {
        Self { title, fixed_at: None, noun: None }
    }

    /// A row that is always shown.
    pub const fn fixed(position: u8, title: &'static str) -> Self {
        Self { fixed_at: Some(position), ..Self::new(title) }
    }

    /// What one and several of its findings are called. With that, `memlint doctor` and the
    /// summary of an Agent-Context store give their number.
    pub const fn counting(self, one: &'static str, several: &'static str) -> Self {
        Self { noun: Some([one, several]), ..self }
    }

    /// "2 stale rules", if it has a noun.
    pub fn count(self, number: usize) -> Option<String> {
        self.noun.map(|noun| format!("{number} {}", noun[usize::from(number != 1)]))
    }
}
