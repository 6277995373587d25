//! Splits text into sentences and clauses.

use std::ops::Range;

use super::trim;

/// A clause reaches at most this many bytes on each side, so text without punctuation stays cheap.
const CLAUSE_REACH: usize = 240;

/// Each sentence, list item and heading of `text[range]`, without its closing mark.
pub fn sentences(text: &str, range: Range<usize>) -> Vec<Range<usize>> {
    let (mut all, mut start) = (Vec::new(), range.start);
    for (at, mark) in text[range.clone()].match_indices(['.', '!', '?', '\n', '。', '！', '？'])
    {
        let (end, rest) = (range.start + at, &text[range.start + at + mark.len()..range.end]);
        // Emphasis and quotes close after the full stop.
        let next = if mark == "\n" { rest } else { rest.trim_start_matches(['*', '"']) };
        let is_end = match mark {
            // A wrapped line goes on in lower case, or with a name.
            "\n" => !next
                .trim_start_matches([' ', '\t', '>'])
                .starts_with(|c: char| c.is_lowercase() || "`[(".contains(c)),
            "." | "!" | "?" => {
                next.is_empty()
                    || (next.starts_with(char::is_whitespace)
                        && !is_abbreviation(&text[start..end]))
            }
            _ => true,
        };
        if is_end {
            all.push(trim(text, start..end));
            start = range.end - next.len();
        }
    }
    all.push(trim(text, start..range.end));
    all.retain(|sentence| !sentence.is_empty());
    all
}

/// Whether `text` ends like "e.g".
fn is_abbreviation(text: &str) -> bool {
    matches!(text.as_bytes(), [.., first, b'.', last] if first.is_ascii_lowercase() && last.is_ascii_lowercase())
}

/// The part of `sentence` around `inner` that lies between two marks of punctuation.
pub fn clause(text: &str, sentence: Range<usize>, inner: Range<usize>) -> Range<usize> {
    let from =
        text.ceil_char_boundary(inner.start.saturating_sub(CLAUSE_REACH)).max(sentence.start);
    let to = text.floor_char_boundary(inner.end + CLAUSE_REACH).min(sentence.end);
    let breaks = |part: Range<usize>| {
        let chars = text[part.clone()].char_indices().map(move |(at, c)| (part.start + at, c));
        chars.filter(|&(at, c)| match c {
            ',' | ':' => text[at + 1..].starts_with([' ', '*', '\r', '\n']),
            '-' => text[at + 1..].starts_with(' ') && text[..at].ends_with(' '),
            _ => ";()|—–，；：（）、".contains(c),
        })
    };
    let start = breaks(from..inner.start).next_back().map_or(from, |(at, c)| at + c.len_utf8());
    start..breaks(inner.end..to).next().map_or(to, |(at, _)| at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_sentences_and_clauses() {
        let text = "**First.** Use v1.2, e.g. here, not the\r\nold one!\r\n- Last";
        let all = sentences(text, 0..text.len());
        let split: Vec<_> = all.iter().map(|range| &text[range.clone()]).collect();
        assert_eq!(split, ["**First", "Use v1.2, e.g. here, not the\r\nold one", "- Last"]);
        let old = text.find("old").map(|at| at..at + 3).unwrap();
        assert_eq!(&text[clause(text, all[1].clone(), old)], " not the\r\nold one");
    }
}
