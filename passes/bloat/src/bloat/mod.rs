//! An index that is close to a load limit.

use memlint_core::text::count;
use memlint_core::text::load_window::{LoadWindow, MAX_LINES, MAX_SIZE, kilobytes};
use memlint_core::{Benefit, Document, Finding, Rule};

use crate::index::{OF_THE_INDEX, cuts};

pub static BLOAT: Rule = Rule {
    id: "bloat",
    summary: "The index is close to a load limit.",
    manual: include_str!("manual.md"),
    ..OF_THE_INDEX
};

pub fn check(index: &Document, window: LoadWindow, size: usize, lines: usize) -> Option<Finding> {
    if window.size <= size && window.lines <= lines {
        return None;
    }
    let message = format!(
        "the index has {} KB and {}; whatever passes {} KB or {MAX_LINES} lines is dropped \
         without a warning to you",
        kilobytes(window.size),
        count(window.lines, "line"),
        kilobytes(MAX_SIZE),
    );
    let finding = Finding::new(&BLOAT, index.start(), message).hint(cuts(window, size, lines));
    // With a cut index, `truncated` is the top action.
    Some(if window.cut.is_none() { finding.gain(Benefit::Headroom, window.size) } else { finding })
}
