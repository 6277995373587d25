//! Single lines of the index.

use std::cmp::Reverse;

use memlint_core::text::markdown::covers;
use memlint_core::{Benefit, Document, Finding, Memory, Span, Store};

use crate::{Bloat, HOOK_COPY, LONG_LINE};

/// A line is compared with its note in pieces of this many bytes: about three words, so that a
/// line break in the note spoils few of them.
const PIECE: usize = 16;
/// The most pieces of one line that are compared.
const PIECES: usize = 64;
/// The most bytes before a link that only name its topic.
const LABEL: usize = 60;

/// The longest lines that the client would load, with their lengths in characters.
pub fn longest(index: &Document, most: usize) -> Vec<(usize, Span)> {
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

pub fn long_line(options: &Bloat, is_bloated: bool, (length, line): (usize, Span)) -> Finding {
    let finding = Finding::new(&LONG_LINE, line, format!("{length} characters"));
    if length <= options.long_line {
        return if is_bloated { finding } else { finding.minor() };
    }
    finding
        .hint("Cut the line to a hook that says when to open the note, and move the detail there")
        .gain(if is_bloated { Benefit::Headroom } else { Benefit::Tidiness }, length)
}

pub fn hook_copies<'a>(
    options: &'a Bloat,
    store: &'a Store,
    index: &Document,
) -> impl Iterator<Item = Finding> + use<'a> {
    store
        .memories_in(index.id)
        .iter()
        .filter(|line| line.span.range().len() > options.long_line)
        .filter_map(|line| {
            let note = store.note(line.points_to?)?;
            let length = store.text(line.span).chars().count();
            let (hook, body) = (store.text(hook(store, line)?), store.text(note.body));
            let starts =
                (0..hook.len().saturating_sub(PIECE)).step_by(PIECE.max(hook.len() / PIECES));
            let pieces = starts.map(|start| {
                &hook[hook.floor_char_boundary(start)..hook.floor_char_boundary(start + PIECE)]
            });
            let (copied, all) = pieces.fold((0, 0), |(copied, all), piece| {
                (copied + usize::from(body.contains(piece)), all + 1)
            });
            let is_copy = length > options.long_line
                && all >= 4
                && copied as f64 >= options.copy_share * all as f64;
            is_copy.then(|| {
                let file = &store[note.doc()].file;
                Finding::new(
                    &HOOK_COPY,
                    line.span,
                    format!(
                        "about {}% of this line stands in {file} word for word",
                        copied * 100 / all
                    ),
                )
                .about(file)
                .hint("Cut the line to a hook; the note already has the detail")
                .gain(Benefit::Space, length)
            })
        })
}

/// What follows the link in a line that starts with one, perhaps after a short label.
pub fn hook(store: &Store, line: &Memory) -> Option<Span> {
    let doc = &store[line.doc()];
    let links = store.links(doc);
    let link = links.get(links.partition_point(|link| link.span.start() < line.body.start()))?;
    let before = doc.text[line.body.start()..link.span.start()].trim_end_matches([' ', '*', '`']);
    let is_label = before.len() <= LABEL && before.ends_with([':', '：', '—', '→', '|']);
    let starts_the_line =
        link.span.end() <= line.body.end() && (is_label || !before.contains(char::is_alphanumeric));
    let hook = doc
        .text
        .get(link.span.end()..line.body.end())?
        .trim_start_matches(['`', '*'])
        .trim_start_matches([' ', '—', '–', '-', ':', '·']);
    (starts_the_line && link.document() == line.points_to)
        .then(|| doc.span(line.body.end() - hook.len()..line.body.end()))
}
