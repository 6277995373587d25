//! Index lines that repeat their note.

use memlint_core::{Benefit, Finding, Memory, Row, Rule, Store};

use crate::hook::hook;
use crate::index::OF_THE_INDEX;

pub static HOOK_COPY: Rule = Rule {
    id: "hook-copy",
    summary: "A long index line repeats the body of its note.",
    manual: include_str!("manual.md"),
    row: Row::new("Hook copy"),
    ..OF_THE_INDEX
};

/// A line is compared with its note in pieces of this many bytes: about three words, so that a
/// line break in the note spoils few of them.
const PIECE: usize = 16;
/// The fewest and the most pieces of one line that are compared.
const FEWEST_PIECES: usize = 4;
const MOST_PIECES: usize = 64;

/// A line of over `long` characters is a copy if at least `share` of its hook is in its note.
pub fn check(store: &Store, line: &Memory, long: usize, share: f64) -> Option<Finding> {
    let length = Some(store.text(line.span).chars().count()).filter(|length| *length > long)?;
    let note = store.note(line.points_to?)?;
    let (hook, body) = (store.text(hook(store, line)?), store.text(note.body));
    let starts = (0..hook.len().saturating_sub(PIECE)).step_by(PIECE.max(hook.len() / MOST_PIECES));
    let piece = |at| &hook[hook.floor_char_boundary(at)..hook.floor_char_boundary(at + PIECE)];
    let (all, copied) = (starts.len(), starts.filter(|at| body.contains(piece(*at))).count());
    if all < FEWEST_PIECES || (copied as f64) < share * all as f64 {
        return None;
    }
    let (file, percent) = (&store[note.doc()].file, copied * 100 / all);
    let message = format!("about {percent}% of this line stands in {file} word for word");
    let finding = Finding::new(&HOOK_COPY, line.span, message)
        .about(file)
        .hint("Cut the line to a hook; the note already has the detail");
    Some(finding.gain(Benefit::Space, length))
}
