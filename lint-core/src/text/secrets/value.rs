//! Where a value starts and ends.

use std::ops::Range;

use super::lexicon::{FUNCTION_WORD, first_word};
use super::shape::{Shape, changes};
use crate::text::markdown::Markup;
use crate::text::words::is_cjk;

/// The most bytes that are read on either side of a place, which keeps the search linear.
const REACH: usize = 240;
/// The fewest bytes of a value that is not joined to its label.
const SHORTEST_UNUSUAL: usize = 4;

const QUOTES: [(char, char); 7] =
    [('"', '"'), ('\'', '\''), ('“', '”'), ('„', '“'), ('‘', '’'), ('«', '»'), ('「', '」')];

/// What may be a credential.
pub struct Value {
    pub range: Range<usize>,
    pub shape: Shape,
    pub is_quoted: bool,
    /// Where the text goes on, after any closing quote.
    pub end: usize,
}

impl Value {
    /// The value that is exactly `range`.
    pub fn of(text: &str, range: Range<usize>) -> Self {
        Self { shape: Shape::of(&text[range.clone()]), end: range.end, range, is_quoted: false }
    }

    /// The value that comes next on the line, after spaces and emphasis.
    pub fn at(text: &str, from: usize) -> Option<Self> {
        let line = after(text, from);
        // A quote with a space after it closes the label.
        let rest = line.strip_prefix(['`', '"', '\'']).filter(|rest| rest.starts_with(' '));
        let rest = rest.unwrap_or(line).trim_start_matches(|c: char| c.is_whitespace() || c == '*');
        let start = from + line.len() - rest.len();
        let value = if let Some((inside, end)) = quoted(text, start) {
            Self { end, is_quoted: true, ..Self::of(text, inside) }
        } else if let Some(groups) = grouped(text, start) {
            Self { shape: Shape::Mixed, ..Self::of(text, groups) }
        } else {
            Self::of(text, bare(text, start))
        };
        (!value.range.is_empty()).then_some(value)
    }

    /// Whether no more words of its clause follow.
    pub fn ends_clause(&self, text: &str) -> bool {
        let rest = after(text, self.end);
        let next = rest.trim_start_matches([' ', '*', '`']);
        let is_setting = next.split(' ').next().is_some_and(|word| word.contains('='));
        let next = next.strip_prefix('-').unwrap_or(next);
        next.starts_with(is_cjk)
            || rest.starts_with("</")
            || is_setting
            || !next.starts_with(|c: char| c.is_alphanumeric() || "\"'$~<[:/".contains(c))
    }

    /// Whether no noun follows, which it would describe: "4096 bits".
    pub fn ends_phrase(&self, text: &str) -> bool {
        self.ends_clause(text) || FUNCTION_WORD.has(first_word(after(text, self.end).trim_start()))
    }

    /// The plain words that follow it in its clause, as the rest of a passphrase would.
    pub fn following_words(&self, text: &str, stops_at_prose: bool) -> Range<usize> {
        let mut end = self.end;
        while let Some(rest) = after(text, end).strip_prefix(' ') {
            let word = bare(text, end + 1);
            let is_prose = stops_at_prose && FUNCTION_WORD.has(first_word(rest));
            if !rest.starts_with(char::is_alphanumeric)
                || word.is_empty()
                || is_prose
                || text[word.clone()].contains('=')
                || text[word.end..].starts_with(':')
                || word.end > self.end + REACH
            {
                break;
            }
            end = word.end;
        }
        self.end..end
    }
}

/// The near part of the line after `at`.
pub fn after(text: &str, at: usize) -> &str {
    let near = &text[at..text.floor_char_boundary(at + REACH)];
    &near[..memchr::memchr2(b'\n', b'\r', near.as_bytes()).unwrap_or(near.len())]
}

/// The near part of the line before `at`.
pub fn before(text: &str, at: usize) -> &str {
    let near = &text[text.ceil_char_boundary(at.saturating_sub(REACH))..at];
    &near[memchr::memrchr(b'\n', near.as_bytes()).map_or(0, |end| end + 1)..]
}

/// The inside of the quotes or code span that open at `start`, and their end.
fn quoted(text: &str, start: usize) -> Option<(Range<usize>, usize)> {
    let first = text[start..].chars().next()?;
    if first == '`' {
        let line = after(text, start);
        let span = Markup::parse(line, 0).code_spans.into_iter().next()?;
        let end = line.len() - line[span.end..].trim_start().trim_start_matches('`').len();
        return Some((start + span.start..start + span.end, start + end));
    }
    let (open, close) = QUOTES.into_iter().find(|(open, _)| *open == first)?;
    let inside = start + open.len_utf8();
    let line = after(text, inside);
    let (length, _) = line.match_indices(close).find(|(at, _)| !line[..*at].ends_with('\\'))?;
    Some((crate::text::trim(text, inside..inside + length), inside + length + close.len_utf8()))
}

/// Four or more groups of four characters, as app passwords and recovery codes are issued.
fn grouped(text: &str, start: usize) -> Option<Range<usize>> {
    let is_group = |group: &&str| {
        group.len() == 4
            && group.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && !FUNCTION_WORD.has(group)
    };
    let groups = after(text, start).split(' ').map(unpunctuated).take_while(is_group).count();
    let end = start + (groups * "abcd ".len()).saturating_sub(1);
    (groups >= 4 && !text.get(start..end)?.contains([',', '.'])).then_some(start..end)
}

fn ends_value(c: char) -> bool {
    c.is_whitespace()
        || c == '`'
        || (!c.is_ascii() && (is_cjk(c) || "，。；、（）」”—–".contains(c)))
}

/// A value without quotes: up to a space or the next setting, less the sentence's punctuation.
fn bare(text: &str, start: usize) -> Range<usize> {
    let start = start + usize::from(text[start..].starts_with(['`', '"', '\'']));
    let rest = &text[start..text.floor_char_boundary(start + REACH)];
    let is_row = before(text, start).starts_with('|');
    let word = rest.split(|c| ends_value(c) || (is_row && c == '|')).next().unwrap_or_default();
    let is_next_setting = |at: &usize| {
        let name = &word[at + 1..];
        let rest = name.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
        rest.len() < name.len() && rest.starts_with('=') && !rest.trim_matches('=').is_empty()
    };
    let setting = word.match_indices([';', ',', '&']).map(|(at, _)| at).find(is_next_setting);
    let word = &word[..setting.or_else(|| word.find("</")).unwrap_or(word.len())];
    start..start + unpunctuated(word).len()
}

fn unpunctuated(word: &str) -> &str {
    match word.ends_with("...") || word.ends_with("***") {
        true => word,
        false => {
            word.trim_end_matches(['.', ',', ';', ':', ')', ']', '}', '*', '?', '"', '\'', '|'])
        }
    }
}

/// The words that start in `range` and mix letters with digits, or are random, with their shapes.
pub fn unusual_words(
    text: &str,
    range: Range<usize>,
) -> impl Iterator<Item = (Range<usize>, Shape)> {
    let is_gap = |byte: &u8| {
        !byte.is_ascii_graphic()
            || matches!(
                byte,
                b'`' | b'"' | b'\'' | b'|' | b'=' | b',' | b';' | b'(' | b')' | b'[' | b']'
            )
    };
    let mut next = range.start;
    let words = text.as_bytes()[range.clone()].split(is_gap).filter_map(move |piece| {
        let (start, end) = (next, next + piece.len());
        next = end + 1;
        if piece.len() < SHORTEST_UNUSUAL {
            return None;
        }
        let rest = text.as_bytes()[end..].iter().take(REACH).take_while(|byte| !is_gap(byte));
        let end = end + rest.count();
        let word = text[start..end].trim_start_matches('*');
        let (start, word) = (end - word.len(), unpunctuated(word));
        let is_unusual = match word.bytes().any(|byte| byte.is_ascii_digit()) {
            true => word.bytes().any(|byte| byte.is_ascii_alphabetic()),
            false => changes(word) * 5 >= word.len(),
        };
        is_unusual.then(|| start..start + word.len())
    });
    words.map(|word| (word.clone(), Shape::of(&text[word])))
}

/// The true end of `value`, which may go on beyond reach, but not beyond `limit`.
pub fn whole_end(text: &str, value: Range<usize>, limit: usize) -> usize {
    let rest = if value.len() > REACH / 2 { &text[value.end..limit] } else { "" };
    value.end + rest.find(|c| ends_value(c) || c == '"' || c == '\'').unwrap_or(rest.len())
}
