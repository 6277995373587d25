//! Repairs that bring a cut index back under the limits and lose no text.
//!
//! First the detail of long pointer lines moves into their notes. If that is not enough,
//! `memlint patch` asks again, and pointers move to a sub-index. Prose that loads stays.

use std::cmp::Reverse;

use memlint_core::text::load_window::{LoadWindow, MAX_LINES, MAX_SIZE, units};
use memlint_core::text::markdown::{Block, BlockKind, code_spans};
use memlint_core::{Document, Edit, Memory, Span, Store};

use crate::hook::hook;

/// What the repairs aim for. It leaves room for a few more memories.
const GOAL_SIZE: usize = MAX_SIZE * 9 / 10;
const GOAL_LINES: usize = MAX_LINES * 9 / 10;
/// The characters of a hook that stay in the index, and the fewest that are worth moving.
const KEPT: usize = 120;
const WORTH_MOVING: usize = 40;
const SUB_INDEX: &str = "more-index.md";

pub fn repairs(store: &Store, index: &Document, window: LoadWindow, cut: usize) -> Vec<Vec<Edit>> {
    let pointers: Vec<_> =
        store.memories_in(index.id).iter().filter_map(|line| pointer(store, index, line)).collect();
    let shortened = if window.size > MAX_SIZE {
        shorten(store, &pointers, window.size - GOAL_SIZE)
    } else {
        Vec::new()
    };
    if shortened.is_empty() {
        move_out(store, index, window, cut, &pointers).into_iter().collect()
    } else {
        shortened
    }
}

/// A table row, or a list item of one line, that starts with a link, and its hook.
fn pointer<'a>(store: &Store, index: &Document, line: &'a Memory) -> Option<(&'a Memory, Span)> {
    let blocks = &index.markup().blocks;
    let at = blocks.partition_point(|block| block.range.start < line.span.start());
    let has_children = blocks
        .get(at + 1)
        .is_some_and(|next| next.depth > usize::from(next.kind == BlockKind::Item));
    let is_plain = blocks.get(at).is_some_and(|block| {
        matches!((block.kind, block.depth), (BlockKind::Item, 1) | (BlockKind::TableRow, 0))
    }) && !has_children;
    let hook = hook(store, line).filter(|_| line.points_to.is_some())?;
    (is_plain && !store.text(line.span).contains('\n') && store.can_show_diff(line.span))
        .then_some((line, hook))
}

fn shorten(store: &Store, pointers: &[(&Memory, Span)], mut excess: usize) -> Vec<Vec<Edit>> {
    let mut long: Vec<_> = pointers
        .iter()
        .filter(|(line, hook)| {
            !is_row(store, line.span) && store.text(*hook).chars().count() > KEPT + WORTH_MOVING
        })
        .collect();
    long.sort_by_key(|(_, hook)| Reverse(hook.range().len()));
    let mut repairs = Vec::new();
    for (line, hook) in long {
        let Some(note) =
            line.points_to.and_then(|note| store.note(note)).map(|note| &store[note.doc()])
        else {
            continue;
        };
        let (detail, end) = (store.text(*hook), note.span(note.text.len()..note.text.len()));
        // A relative link in the detail would break in a note that is in a subfolder.
        if excess == 0
            || !store.can_show_diff(end)
            || store.errors.contains_key(&note.file)
            || (note.file.contains('/') && detail.contains("]("))
        {
            continue;
        }
        let kept = format!("{}…", start_of(detail));
        excess = excess.saturating_sub(units(detail) - units(&kept));
        let newline = note.newline();
        let appended = format!(
            "{}{newline}From the index: {detail}{newline}",
            if note.text.ends_with('\n') { "" } else { newline }
        );
        repairs.push(vec![Edit::Replace(*hook, kept), Edit::Replace(end, appended)]);
    }
    repairs
}

/// The first words of `hook`, ending outside any code, link, comment or emphasis.
fn start_of(hook: &str) -> &str {
    let code = code_spans(hook);
    let is_balanced = |text: &str| {
        let ends_in_code =
            code.iter().any(|code| (code.start - 1..=code.end).contains(&text.len()));
        let pairs = [("[", "]"), ("(", ")"), ("<!--", "-->")]
            .iter()
            .all(|(open, close)| text.matches(open).count() <= text.matches(close).count());
        pairs
            && !ends_in_code
            && ["**", "~~"].iter().all(|mark| text.matches(mark).count().is_multiple_of(2))
    };
    let ends: Vec<_> = hook
        .char_indices()
        .take(KEPT)
        .filter(|(_, c)| c.is_whitespace() || "，。、；".contains(*c))
        .map(|(at, _)| at)
        .collect();
    let unspaced = hook.char_indices().nth(KEPT).map(|(at, _)| at).filter(|_| ends.is_empty());
    let start = ends
        .into_iter()
        .chain(unspaced)
        .rev()
        .map(|end| &hook[..end])
        .find(|start| is_balanced(start));
    start.unwrap_or_default().trim_end_matches([' ', ',', ';', ':', '.', '—', '-', '+'])
}

/// Moves pointers to the sub-index, the last first. If that is not enough, the part of the index
/// that is not loaded moves too.
fn move_out(
    store: &Store,
    index: &Document,
    window: LoadWindow,
    cut: usize,
    pointers: &[(&Memory, Span)],
) -> Option<Vec<Edit>> {
    let existing = store.find_file(SUB_INDEX).map(|id| &store[id]);
    let newline = index.newline();
    let signpost = if existing.is_some_and(|doc| doc.indexed) {
        String::new()
    } else {
        format!("- [More memories]({SUB_INDEX}) — the rest of this index{newline}")
    };
    let movable =
        pointers.iter().rev().filter(|(line, _)| line.points_to != existing.map(|doc| doc.id));
    let lines: Vec<_> =
        movable.map(|(line, _)| index.span(index.whole_lines(line.span.range()))).collect();

    let starts_afresh = |block: &&Block| {
        block.range.start >= cut
            && block.kind != BlockKind::TableRow
            && block.depth <= usize::from(block.kind == BlockKind::Item)
    };
    let tail =
        index.markup().blocks.iter().find(starts_afresh).map(|block| {
            index.span(index.whole_lines(block.range.clone()).start..index.text.len())
        });
    let plan = |tail: Option<Span>| {
        let mut moved: Vec<Span> = tail.into_iter().collect();
        let freed = tail.map_or("", |tail| store.text(tail));
        let (mut size, mut count) = (
            (window.size + units(&signpost)).saturating_sub(units(freed)),
            (window.lines + 1).saturating_sub(freed.lines().count()),
        );
        for line in lines.iter().filter(|line| tail.is_none_or(|tail| line.end() <= tail.start())) {
            if (size > GOAL_SIZE && window.size > MAX_SIZE) || size > MAX_SIZE || count > GOAL_LINES
            {
                (size, count) =
                    (size.saturating_sub(units(store.text(*line))), count.saturating_sub(1));
                moved.push(*line);
            }
        }
        moved.reverse();
        fits(index, &moved, &signpost).then_some(moved)
    };
    let moved =
        plan(None).or_else(|| plan(Some(tail.filter(|tail| store.can_show_diff(*tail))?)))?;

    let text = with_headings(store, index, &moved);
    let arrival = match existing {
        Some(doc) => Edit::Replace(
            doc.span(doc.text.len()..doc.text.len()),
            [if doc.text.ends_with('\n') { "" } else { newline }, &text].concat(),
        ),
        None => {
            Edit::Create(SUB_INDEX.to_owned(), format!("# More memories{newline}{newline}{text}"))
        }
    };
    let replacements = std::iter::once(signpost).chain(std::iter::repeat(String::new()));
    Some(
        moved
            .into_iter()
            .zip(replacements)
            .map(|(span, text)| Edit::Replace(span, text))
            .chain([arrival])
            .collect(),
    )
}

fn is_row(store: &Store, span: Span) -> bool {
    store[span.doc]
        .markup()
        .block_at(span.start())
        .is_some_and(|block| block.kind == BlockKind::TableRow)
}

/// The moved text, with a copy of the heading and table head that each part stood under.
fn with_headings(store: &Store, index: &Document, moved: &[Span]) -> String {
    let (newline, blocks) = (index.newline(), &index.markup().blocks);
    let (mut text, mut passed) = (String::new(), 0);
    for span in moved {
        let reached = blocks.partition_point(|block| block.range.start < span.start());
        let since = || blocks[passed..reached].iter().rev();
        let heading = since()
            .find(|block| matches!(block.kind, BlockKind::Heading(_)))
            .map(|heading| heading.range.clone());
        let head = since()
            .find(|block| block.kind == BlockKind::TableHead)
            .filter(|_| is_row(store, *span));
        // The head takes its delimiter row, `|---|`, with it.
        let head = head
            .map(|head| head.range.start..index.whole_lines(head.range.clone()).end + 1)
            .map(|both| index.whole_lines(both));
        text.extend(
            heading
                .into_iter()
                .flat_map(|heading| [newline, &index.text[heading], newline, newline]),
        );
        text.extend(head.into_iter().flat_map(|head| [newline, &index.text[head]]));
        text.extend([
            store.text(*span),
            if store.text(*span).ends_with('\n') { "" } else { newline },
        ]);
        passed = reached;
    }
    text
}

/// Whether the index loads whole with `signpost` in the place of the `moved` spans.
fn fits(index: &Document, moved: &[Span], signpost: &str) -> bool {
    let (mut text, mut copied) = (String::new(), 0);
    for span in moved {
        text.extend([
            &index.text[copied..span.start()],
            if span == &moved[0] { signpost } else { "" },
        ]);
        copied = span.end();
    }
    text.push_str(&index.text[copied..]);
    LoadWindow::of(&text).cut.is_none()
}
