//! An index of which the client drops a part.

mod shrink;

use memlint_core::text::list;
use memlint_core::text::load_window::{LoadWindow, MAX_LINES, MAX_SIZE, kilobytes};
use memlint_core::{
    Benefit, Document, Edit, Finding, Level, Memory, Mode, OnWrite, Rule, Span, Store,
};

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

pub fn check(store: &Store, index: &Document, window: LoadWindow) -> impl Iterator<Item = Finding> {
    [misnamed(store, index), mistaken(store, index, window), past_a_limit(store, index, window)]
        .into_iter()
        .flatten()
}

/// `memory.md` opens as `MEMORY.md` only on a disk that ignores letter case.
fn misnamed(store: &Store, index: &Document) -> Option<Finding> {
    if index.file == "MEMORY.md" || store.location.path.join("MEMORY.md").exists() {
        return None;
    }
    let message = "Claude Code opens MEMORY.md in just that spelling, so on this disk none of the \
                   index is loaded";
    let finding = Finding::new(&TRUNCATED, index.start(), message)
        .kind("name")
        .about("name")
        .count(store.memories_in(index.id).len())
        .hint("Rename it to MEMORY.md");
    Some(finding.gain(Benefit::Recovery, store.documents.len()))
}

fn mistaken(store: &Store, index: &Document, window: LoadWindow) -> Option<Finding> {
    let (start, end) = window.mistaken?;
    let entries = store.memories_in(index.id).iter();
    let lost: Vec<_> = entries.take_while(|entry| entry.span.start() < end).collect();
    let cause = format!(
        "the index opens with `---`, so Claude Code drops all up to the next `---`, on line {}, as \
         frontmatter",
        index.line_of(end)
    );
    let cause = if lost.is_empty() { cause } else { format!("{cause}; ") };
    let finding = loss(store, index.span(index.whole_lines(start..start)), &cause, &lost)
        .kind("frontmatter")
        .gain(Benefit::Recovery, lost.len().max(1));
    Some(match index.frontmatter {
        Some(_) => finding.hint("Add a `---` line after the last key"),
        None => finding
            .hint("Remove the `---` on line 1")
            .repair([Edit::Replace(index.span(index.whole_lines(0..0)), String::new())]),
    })
}

fn past_a_limit(store: &Store, index: &Document, window: LoadWindow) -> Option<Finding> {
    let cut = window.cut?;
    let entries = store.memories_in(index.id);
    let lost: Vec<_> = entries.iter().filter(|entry| entry.span.end() > cut).collect();
    let limit = if window.lines > MAX_LINES && window.size <= MAX_SIZE {
        format!("{MAX_LINES} lines")
    } else {
        format!("{MAX_LINES} lines or {} KB", kilobytes(MAX_SIZE))
    };
    let effect = if lost.is_empty() { ", so the rest is lost" } else { ", so from here on " };
    let cause = format!("Claude Code stops at {limit}{effect}");
    let has_pointers = entries.iter().any(|entry| entry.points_to.is_some());
    let advice = if has_pointers { "; try `memlint patch`" } else { "" };
    let finding = loss(store, index.span(index.whole_lines(cut..cut)), &cause, &lost)
        .hint(cuts(window, MAX_SIZE, MAX_LINES) + advice)
        .gain(Benefit::Headroom, window.size);
    // Mending the start of the index moves the cut, so that comes first.
    let repairs = window.mistaken.is_none().then(|| shrink::repairs(store, index, window, cut));
    Some(repairs.into_iter().flatten().fold(finding, Finding::repair))
}

/// A finding whose message goes on from `cause` to name the `lost` entries.
fn loss(store: &Store, place: Span, cause: &str, lost: &[&Memory]) -> Finding {
    let name = |entry: &&Memory| match entry.points_to {
        Some(note) => store[note].file.clone(),
        None => format!("\"{}\"", store.quote(entry.body, 40)),
    };
    let names: Vec<_> = lost.iter().take(NAMED).map(name).collect();
    let unnamed = std::iter::repeat_n("", lost.len() - names.len());
    let named = list(names.iter().map(String::as_str).chain(unnamed), PER_LINE);
    let message = match lost.len() {
        0 => cause.to_owned(),
        1 => format!("{cause}1 entry is lost: {named}"),
        several => format!("{cause}{several} entries are lost: {named}"),
    };
    let finding = Finding::new(&TRUNCATED, place, message)
        .about(lost.last().map(name).unwrap_or_default())
        .count(lost.len());
    let more = names.chunks(PER_LINE).skip(1).map(|more| format!("also lost: {}", more.join(", ")));
    more.fold(finding, Finding::detail)
}
