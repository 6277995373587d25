//! What the rules about the index share.

use std::cmp::Reverse;

use memlint_core::text::count;
use memlint_core::text::load_window::LoadWindow;
use memlint_core::text::markdown::covers;
use memlint_core::{Document, Layout, Row, Rule, Span};

pub const OF_THE_INDEX: Rule =
    Rule { layouts: &[Layout::Claude], row: Row::fixed(1, "Bloat"), ..Rule::DEFAULT };

/// The hint for getting within a size and a number of lines.
pub fn cuts(window: LoadWindow, size: usize, lines: usize) -> String {
    let over = [
        (window.size.saturating_sub(size), "character"),
        (window.lines.saturating_sub(lines), "line"),
    ];
    let over: Vec<_> = over
        .into_iter()
        .filter(|(excess, _)| *excess > 0)
        .map(|(excess, unit)| count(excess, unit))
        .collect();
    format!("Move at least {} from the index into topic files", over.join(" and "))
}

/// The longest lines that the client would load, with their lengths in characters.
pub fn longest_lines(index: &Document, most: usize) -> Vec<(usize, Span)> {
    let is_loaded = |line: &Span| {
        line.start() >= index.body().start()
            && !covers(&index.markup().comment_blocks, line.start())
    };
    let measured = index
        .lines()
        .filter(is_loaded)
        .map(|line| (index.text[line.range()].trim_end().chars().count(), line));
    let mut lines: Vec<_> = measured.filter(|(length, _)| *length > 0).collect();
    let order = |(length, line): &(usize, Span)| (Reverse(*length), *line);
    if lines.len() > most {
        lines.select_nth_unstable_by_key(most, order);
        lines.truncate(most);
    }
    lines.sort_unstable_by_key(order);
    lines
}
