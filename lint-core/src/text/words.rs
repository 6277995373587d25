//! Splits text into words.

use std::hash::Hasher;
use std::ops::Range;

use rustc_hash::FxHasher;

/// A word without its letter case. Words are not stemmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(u32);

impl Term {
    /// The term of `word`.
    pub fn of(word: &str) -> Self {
        let mut hasher = FxHasher::default();
        if word.is_ascii() {
            word.bytes().for_each(|byte| hasher.write_u8(byte.to_ascii_lowercase()));
        } else {
            word.chars().flat_map(char::to_lowercase).for_each(|c| hasher.write_u32(c.into()));
        }
        Self(hasher.finish() as u32)
    }
}

/// Chinese, Japanese and Korean, where white space does not mark off words.
pub fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

/// A letter or digit of a script that has spaces between its words.
pub fn is_letter(c: char) -> bool {
    !is_cjk(c) && c.is_alphanumeric()
}

/// A CJK character other than hiragana and the commonest particles, which only carry grammar.
fn is_topical(c: char) -> bool {
    is_cjk(c)
        && !matches!(
            c,
            '\u{3040}'..='\u{309f}' | '을' | '를' | '은' | '는' | '에' | '의' | '하' | '한'
        )
        && !matches!(
            c,
            '的' | '了' | '是' | '在' | '和' | '与' | '或' | '也' | '就' | '都' | '把' | '被'
        )
}

/// The words of `text`. CJK text gives overlapping pairs of characters.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        loop {
            // Most text is ASCII, which needs no decoding.
            while bytes.get(at)?.is_ascii() && !bytes[at].is_ascii_alphanumeric() {
                at += 1;
            }
            let start = at;
            while at < bytes.len() && bytes[at].is_ascii_alphanumeric() {
                at += 1;
            }
            if bytes.get(at).is_some_and(|byte| !byte.is_ascii()) {
                at = text.len() - text[at..].trim_start_matches(is_letter).len();
            }
            if at > start {
                return Some(start..at);
            }
            let mut chars = text[at..].chars();
            let first = chars.next()?;
            at += first.len_utf8();
            if is_topical(first)
                && let Some(second) = chars.next().filter(|c| is_topical(*c))
            {
                return Some(start..at + second.len_utf8());
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> Vec<&str> {
        words(text).map(|word| &text[word]).collect()
    }

    #[test]
    fn splits_at_all_that_is_no_letter_or_digit() {
        assert_eq!(
            split("Run `db_reset` — größer, v2.10!"),
            ["Run", "db", "reset", "größer", "v2", "10"]
        );
        assert_eq!(split("用git提交的代码。設定してください"), ["git", "提交", "代码", "設定"]);
    }

    #[test]
    fn only_letter_case_is_left_out_of_a_term() {
        assert_eq!(Term::of("Prüfung"), Term::of("PRÜFUNG"));
        assert_eq!(Term::of("Port8080"), Term::of("port8080"));
        assert_ne!(Term::of("product"), Term::of("production"));
    }
}
