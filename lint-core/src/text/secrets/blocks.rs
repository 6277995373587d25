//! The lines below a label that may hold its values. Only those lines are read, so that a label in
//! passing does not cost a parse of the whole file.

use std::ops::Range;

use super::link::WORDS_OF_A_LABEL;
use super::value::{after, before};
use crate::text::lines;
use crate::text::words::is_cjk;

/// The most lines that a heading or a colon introduces.
const MOST_LINES: usize = 8;

/// The lines after the one that holds `at`, with their offsets, if that line ends within reach.
fn below(text: &str, at: usize) -> Option<impl Iterator<Item = (usize, &str)>> {
    let end = at + after(text, at).len();
    let rest = text[end..].trim_start_matches('\r').strip_prefix('\n')?;
    let start = text.len() - rest.len();
    Some(lines(rest).map(move |(offset, line)| (start + offset, line)))
}

/// The offsets in a table's row at which a cell starts.
fn cell_starts(row: &str) -> impl Iterator<Item = usize> {
    let bars = row.match_indices('|').filter(|(at, _)| !row[..*at].ends_with('\\'));
    let first = (!row.trim_start().starts_with('|')).then_some(0);
    first.into_iter().chain(bars.map(|(at, _)| at + 1))
}

fn is_delimiter_row(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.bytes().all(|byte| b"|-: \t".contains(&byte))
}

/// If `at` is in the head of a table, where each cell of its column starts.
pub fn column_under(text: &str, at: usize) -> Option<Vec<usize>> {
    let mut rows = below(text, at)?;
    rows.next().filter(|(_, line)| is_delimiter_row(line))?;
    let column = cell_starts(before(text, at)).count().checked_sub(1)?;
    let rows = rows.take_while(|(_, row)| row.contains('|') && !is_delimiter_row(row));
    Some(rows.filter_map(|(start, row)| Some(start + cell_starts(row).nth(column)?)).collect())
}

/// If the line of `label` is a heading, ends with a colon or is little but the label, the lines of
/// the next block, without their bullets and fences.
pub fn introduced_by(text: &str, label: Range<usize>) -> Option<Vec<Range<usize>>> {
    let (lead, rest) =
        (before(text, label.start), after(text, label.end).trim_end_matches([' ', '*']));
    // YAML can put a value on the next line.
    let rest = [": |", ": >"]
        .into_iter()
        .find(|mark| rest.trim_end_matches('-') == *mark)
        .map_or(rest, |_| ":");
    let is_alone = rest.chars().all(is_cjk)
        && !lead.contains(':')
        && lead.split_whitespace().count() <= WORDS_OF_A_LABEL;
    if !(lead.starts_with('#') || rest.ends_with([':', '：']) || is_alone) {
        return None;
    }
    let is_gap = |line: &str| {
        line.trim().is_empty()
            || ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence))
    };
    let block = below(text, label.end)?.take(MOST_LINES).skip_while(|(_, line)| is_gap(line));
    let block = block.take_while(|(_, line)| !is_gap(line) && !line.starts_with('#'));
    let content = |(start, line): (usize, &str)| {
        let start = start + line.len() - line.trim_start_matches([' ', '\t', '-', '*', '>']).len();
        start..start + after(text, start).len()
    };
    Some(block.map(content).collect())
}
