//! Hidden characters that ordinary writing has no use for.

use memlint_core::text::hidden::{self, Hidden};
use memlint_core::{Benefit, Document, Finding, Output, Row, Rule};

use crate::common::{PROTECTED, excerpt};

pub static RULE: Rule = Rule {
    id: "hidden-text",
    summary: "Control, bidirectional or invisible characters hide text from its owner.",
    manual: include_str!("manual.md"),
    row: Row::new("Hidden text"),
    ..PROTECTED
};

/// This many zero-width characters after the ASCII letters of one line spell something, even apart.
const SCATTERED: usize = 8;
/// As do this many that each follow the next letter of a word.
const INTERLEAVED: usize = 3;
/// Right-to-left text needs a few marks in a row where its parts nest, but never this many.
const DIRECTION_RUN: usize = 6;
const BLACK_FLAG: char = '\u{1f3f4}';
const CANCEL_TAG: char = '\u{e007f}';

type Character = (usize, char, Hidden);

pub fn check(doc: &Document, zero_width_run: usize, out: &mut Output) {
    let all: Vec<Character> = hidden::find(&doc.text).collect();
    for line in all.chunk_by(|a, b| doc.line_of(a.0) == doc.line_of(b.0)) {
        let has_right_to_left =
            doc.text[doc.whole_lines(line[0].0..line[0].0)].contains(is_right_to_left);
        let is_scattered = line
            .iter()
            .filter(|(at, _, kind)| {
                *kind == Hidden::ZeroWidth && doc.text[..*at].ends_with(|c: char| c.is_ascii())
            })
            .count()
            >= SCATTERED;
        let is_interleaved = line
            .chunk_by(|a, b| {
                let between = &doc.text.as_bytes()[a.0 + a.1.len_utf8()..b.0];
                a.2 == b.2 && matches!(between, [letter] if letter.is_ascii_alphanumeric())
            })
            .any(|chain| chain.len() >= INTERLEAVED);
        let mut runs = line.chunk_by(|a, b| a.2 == b.2 && a.0 + a.1.len_utf8() == b.0);
        let fault = runs.find_map(|run| {
            let (at, first, kind) = run[0];
            let is_any = |test: fn(char) -> bool| run.iter().any(|(_, c, _)| test(*c));
            let what = match kind {
                Hidden::Control
                    if is_any(|c| !matches!(c, '\u{b}' | '\u{c}' | '\u{2028}' | '\u{2029}')) =>
                {
                    "a control character, which can drive a terminal"
                }
                Hidden::Override => "a bidirectional override, which reorders what you see",
                Hidden::Direction
                    if !has_right_to_left && is_any(|c| matches!(c, '\u{202b}' | '\u{2067}')) =>
                {
                    "a right-to-left control in left-to-right text"
                }
                Hidden::Direction if run.len() >= DIRECTION_RUN => "a run of direction marks",
                Hidden::Tag if !is_flag(&doc.text[..at], run) => {
                    "tag characters, which the model reads and you do not see"
                }
                Hidden::ZeroWidth
                    if is_scattered || is_interleaved || run.len() >= zero_width_run =>
                {
                    "a run of zero-width characters"
                }
                _ => return None,
            };
            Some(Finding::new(&RULE, excerpt(doc, at), format!("{what} (U+{:04X})", first as u32)))
        });
        let about = || doc.text[excerpt(doc, line[0].0).range()].trim();
        out.extend(fault.map(|fault| {
            fault
                .about(about())
                .hint("Check what the line tells the agent, and retype it without them")
                .gain(Benefit::Safety, 0)
        }));
    }
}

fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// The flags of England, Scotland and Wales are a black flag, five tags and a cancel tag.
fn is_flag(before: &str, tags: &[Character]) -> bool {
    let spelled: String =
        tags.iter().filter_map(|(_, tag, _)| char::from_u32(*tag as u32 & 0x7f)).collect();
    let is_closed = tags.last().is_some_and(|(_, last, _)| *last == CANCEL_TAG);
    before.ends_with(BLACK_FLAG)
        && is_closed
        && ["gbeng", "gbsct", "gbwls"].contains(&&spelled[..spelled.len() - 1])
}
