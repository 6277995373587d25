//! Plain functions on text. They know nothing of stores or passes.

pub mod dates;
pub mod file_names;
pub mod frontmatter;
pub mod hidden;
pub mod language;
pub mod load_window;
pub mod markdown;
pub mod passage;
pub mod secrets;
pub mod sentences;
pub mod statement;
pub mod tags;
pub mod words;

use std::ops::Range;

/// It comes with text that is pasted from a page or a word processor.
const NO_BREAK_SPACE: char = '\u{a0}';

/// How a file's text is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8.
    Utf8,
    /// UTF-8 after a byte-order mark.
    Utf8WithBom,
    /// UTF-16 after a byte-order mark.
    Utf16,
}

/// Each line with its offset, without its line end.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.scan(0, |next, end| {
        let start = std::mem::replace(next, end + 1);
        (start < text.len()).then(|| (start, text[start..end].trim_end_matches('\r')))
    })
}

/// `range` without the white space at its ends.
pub fn trim(text: &str, range: Range<usize>) -> Range<usize> {
    let rest = text[range.clone()].trim_start();
    let start = range.end - rest.len();
    start..start + rest.trim_end().len()
}

/// "1 note", "2 notes", "2 entries".
pub fn count(number: usize, noun: &str) -> String {
    match (number, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) if !stem.ends_with(['a', 'e', 'o']) => format!("{number} {stem}ies"),
        _ => format!("{number} {noun}s"),
    }
}

/// The first `most` items, joined with commas, and how many are left.
pub fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown: Vec<T> = items.by_ref().take(most).collect();
    let shown = shown.iter().map(T::as_ref).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        left => format!("{shown} and {left} more"),
    }
}

/// The name that `wrong` was most likely meant to be.
pub fn nearest<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = wrong.to_lowercase();
    let scored = names.into_iter().map(|name| (strsim::jaro_winkler(&wrong, name), name));
    scored
        .filter(|(score, _)| *score > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// `word` as one argument of a POSIX shell command that is printed for a person to run.
pub fn shell_word(word: &str) -> String {
    shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into_owned()
}

/// The SHA-256 of `parts`, as 16 hex digits.
pub fn digest<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> String {
    use sha2::Digest;
    let mut hasher = sha2::Sha256::new();
    for part in parts {
        hasher.update(part);
        hasher.update([0]);
    }
    let head =
        hasher.finalize().iter().take(8).fold(0u64, |head, byte| head << 8 | u64::from(*byte));
    format!("{head:016x}")
}
