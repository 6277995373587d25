//! The longest lines of the index.

use memlint_core::{Benefit, Finding, Level, Rule, Span};

use crate::index::OF_THE_INDEX;

pub static LONG_LINE: Rule = Rule {
    id: "long-line",
    level: Level::Info,
    summary: "An index line is one of the longest.",
    manual: include_str!("manual.md"),
    ..OF_THE_INDEX
};

/// For one of the longest lines. Above `long` characters it is long in its own right.
pub fn finding((length, line): (usize, Span), long: usize, is_bloated: bool) -> Finding {
    let finding = Finding::new(&LONG_LINE, line, format!("{length} characters"));
    if length <= long {
        return if is_bloated { finding } else { finding.minor() };
    }
    finding
        .hint("Cut the line to a hook that says when to open the note, and move the detail there")
        .gain(if is_bloated { Benefit::Headroom } else { Benefit::Tidiness }, length)
}
