//! An index of which the client drops a part.

mod shrink;

use memlint_core::text::load_window::{LoadWindow, MAX_LINES, MAX_SIZE, kilobytes};
use memlint_core::text::{count, list};
use memlint_core::{Benefit, Document, Finding, Level, Memory, Mode, OnWrite, Rule, Store};

use crate::index::{OF_THE_INDEX, cuts};

pub static TRUNCATED: Rule = Rule {
    id: "truncated",
    level: Level::Error,
    summary: "Part of the index is never loaded.",
    manual: include_str!("manual.md"),
    modes: &[Mode::Lint, Mode::Patch, Mode::Startup],
    on_write: Some(OnWrite::TellModel),
    ..OF_THE_INDEX
};

/// The most lost entries that are named, and how many of them go on one line.
const NAMED: usize = 500;
const PER_LINE: usize = 5;

pub fn check(store: &Store, index: &Document, window: LoadWindow) -> Option<Finding> {
    let cut = window.cut?;
    let entries = store.memories_in(index.id);
    let lost: Vec<_> = entries.iter().filter(|entry| entry.span.end() > cut).collect();
    let name = |entry: &&Memory| match entry.points_to {
        Some(note) => store[note].file.clone(),
        None => format!("\"{}\"", store.quote(entry.body, 40)),
    };
    let names: Vec<_> = lost.iter().take(NAMED).map(name).collect();
    let unnamed = std::iter::repeat_n("", lost.len() - names.len());
    let limit = if window.lines > MAX_LINES && window.size <= MAX_SIZE {
        format!("{MAX_LINES} lines")
    } else {
        format!("{MAX_LINES} lines or {} KB", kilobytes(MAX_SIZE))
    };
    let message = format!(
        "Claude Code stops at {limit}, so from here on {} lost: {}",
        count(lost.len(), "entry") + if lost.len() == 1 { " is" } else { " are" },
        list(names.iter().map(String::as_str).chain(unnamed), PER_LINE)
    );
    let has_pointers = entries.iter().any(|entry| entry.points_to.is_some());
    let advice = if has_pointers { "; try `memlint patch`" } else { "" };
    let place = index.span(index.whole_lines(cut..cut));
    let finding = Finding::new(&TRUNCATED, place, message.trim_end_matches(": "))
        .about(lost.last().map(name).unwrap_or_default())
        .count(lost.len())
        .hint(cuts(window, MAX_SIZE, MAX_LINES) + advice)
        .gain(Benefit::Headroom, window.size);
    let more = names.chunks(PER_LINE).skip(1).map(|more| format!("also lost: {}", more.join(", ")));
    let finding = more.fold(finding, Finding::detail);
    Some(shrink::repairs(store, index, window, cut).into_iter().fold(finding, Finding::repair))
}
