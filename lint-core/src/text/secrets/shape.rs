//! What a value looks like, whatever the text around it says.

use super::lexicon::{
    DESCRIPTION, ENDING, FUNCTION_WORD, KEY, LOGIN, MARKER, NAME_PART, PASSPHRASE, PASSWORD, TOKEN,
    VAGUE_PASSWORD, words,
};

/// The fewest bytes of a value.
pub const SHORTEST: usize = 4;

/// From the least to the most like a credential.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// A placeholder, a variable, a reference or a description.
    StandIn,
    /// `marmalade`.
    Word,
    /// Several words, joined or apart.
    Phrase,
    /// `83920417`.
    Digits,
    /// Letters with digits or symbols, as some names have too: `acme_2026`.
    Mixed,
    /// A mixture that no name has: `Marmot2026!`.
    Strong,
    /// Long, and made by a machine.
    Random,
}

impl Shape {
    pub fn of(value: &str) -> Self {
        if value.len() < SHORTEST || is_placeholder(value) {
            Self::StandIn
        } else if value.contains(' ') {
            of_several_words(value)
        } else if is_reference(value) {
            Self::StandIn
        } else if !value.contains(char::is_alphabetic) {
            if is_number(value) { Self::Digits } else { Self::StandIn }
        } else if is_random(value) {
            Self::Random
        } else if is_strong(value) {
            Self::Strong
        } else if is_name(value) {
            Self::StandIn
        } else if has_digit(value) || has_symbol(value) {
            Self::Mixed
        } else if value.contains(['-', '_', '.']) {
            Self::Phrase
        } else if value.chars().all(char::is_alphabetic) {
            Self::Word
        } else {
            Self::StandIn
        }
    }
}

fn has_digit(value: &str) -> bool {
    value.bytes().any(|byte| byte.is_ascii_digit())
}

/// Punctuation that passwords have, and names and paths do not.
fn has_symbol(value: &str) -> bool {
    value.contains(['!', '@', '#', '$', '%', '^', '&', '*', '?'])
}

pub fn has_both_cases(value: &str) -> bool {
    value.contains(char::is_lowercase) && value.contains(char::is_uppercase)
}

pub fn is_hex(value: &str) -> bool {
    value.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// How often a digit meets a letter, or a capital follows a small letter.
pub fn changes(value: &str) -> usize {
    let is_change = |two: &&[u8]| match two[0] {
        b'0'..=b'9' => two[1].is_ascii_alphabetic(),
        b'a'..=b'z' => two[1].is_ascii_digit() || two[1].is_ascii_uppercase(),
        b'A'..=b'Z' => two[1].is_ascii_digit(),
        _ => false,
    };
    value.as_bytes().windows(2).filter(is_change).count()
}

/// Whether it changes between kinds of character more often than a name does.
fn is_scrambled(value: &str) -> bool {
    let is_pronounceable = |word: &&str| {
        word.len() >= 4
            && !word.bytes().skip(1).any(|byte| byte.is_ascii_uppercase())
            && word.contains(['a', 'e', 'i', 'o', 'u', 'y'])
            && !is_hex(word)
    };
    changes(value) >= value.len().div_ceil(6).clamp(3, 12)
        && words(value).filter(is_pronounceable).map(str::len).sum::<usize>() * 2 < value.len()
}

pub fn is_token_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'+' | b'/' | b'=' | b'.' | b'~')
}

fn is_random(value: &str) -> bool {
    let is_uuid = || value.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
    let has_random_part =
        || value.split(['-', '_', '.']).any(|part| part.len() >= 16 && is_scrambled(part));
    value.len() >= 16
        && value.bytes().all(is_token_byte)
        && (is_uuid() || has_random_part() || is_scrambled(value))
}

fn is_strong(value: &str) -> bool {
    let is_mixture = has_symbol(value) && has_digit(value) && value.contains(char::is_lowercase);
    value.len() >= 8 && (is_mixture || (has_both_cases(value) && is_scrambled(value)))
}

/// Digits, perhaps in groups, unlike a date, a range or a version.
fn is_number(value: &str) -> bool {
    let mut groups = value.split('-');
    groups.all(|group| group.len() >= 3 && group.bytes().all(|byte| byte.is_ascii_digit()))
}

fn of_several_words(value: &str) -> Shape {
    let all: Vec<_> = value.split(' ').filter(|word| !word.is_empty()).collect();
    let is_plain = |word: &&str| word.chars().all(char::is_alphanumeric);
    let prose = all.iter().filter(|word| is_listed(word) || is_label(word)).count();
    if all.iter().any(|word| Shape::of(word) >= Shape::Strong) && !value.contains('=') {
        Shape::Mixed
    } else if all.len() >= 3 && all.iter().all(is_plain) && prose * 3 <= all.len() {
        Shape::Phrase
    } else {
        Shape::StandIn
    }
}

fn is_listed(word: &str) -> bool {
    FUNCTION_WORD.has(word) || DESCRIPTION.has(word)
}

fn is_label(word: &str) -> bool {
    [&PASSWORD, &PASSPHRASE, &VAGUE_PASSWORD, &TOKEN, &KEY, &LOGIN].iter().any(|set| set.has(word))
}

/// Whether it ends as "rotated" or "configurable" do.
pub fn is_inflected(word: &str) -> bool {
    ENDING.iter().any(|ending| word.len() > ending.len() + 1 && word.ends_with(ending))
}

/// A description such as `AES256`, or the name of a variable or of an entry in a vault.
fn is_name(value: &str) -> bool {
    let is_joined = value.contains(['-', '_']);
    let is_description = || {
        words(value)
            .all(|word| word.len() == 1 || is_listed(word) || (is_joined && is_inflected(word)))
    };
    if DESCRIPTION.has(value) || (!has_symbol(value) && is_description()) {
        return true;
    }
    let unnumbered = value.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_versioned = unnumbered.len() < value.len()
        && (unnumbered.ends_with('V') || unnumbered.ends_with("-v") || unnumbered.ends_with("_v"));
    let is_camel_case = value.starts_with(char::is_lowercase) && has_both_cases(value);
    let is_constant = value.contains('_') && !value.contains(char::is_lowercase);
    let may_be_name = !has_symbol(value) && (!has_digit(value) || is_versioned || is_camel_case);
    is_constant
        || (may_be_name
            && words(value).any(|word| is_label(word) || (is_joined && NAME_PART.has(word))))
}

/// A mail address, URL, path, file, attribute, ticket, date or version.
fn is_reference(value: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_ticket = value.split_once(['#', '-']).is_some_and(|(name, number)| {
        name.bytes().all(|byte| byte.is_ascii_uppercase()) && is_digits(number) && !is_digits(name)
    });
    let is_anchor = value.split_once('#').is_some_and(|(page, part)| {
        page.bytes().all(|byte| byte.is_ascii_lowercase() || b"./-_".contains(&byte))
            && part.starts_with(char::is_lowercase)
            && part.contains('-')
    });
    let has_ending = value.rsplit_once('.').is_some_and(|(_, last)| {
        !last.is_empty() && last.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
    });
    let is_version = value
        .rsplit(['@', 'v', '=', '^', '-'])
        .next()
        .is_some_and(|last| last.contains('.') && last.split('.').all(is_digits));
    let is_date = value.get(..4).is_some_and(is_digits)
        && value.get(4..5) == Some("-")
        && value.get(7..8) == Some("-");
    let is_path = (value.starts_with(['/', '.', '~']) && value.len() < 32 && value.contains('/'))
        || (value.contains(['/', '\\', ':', '=']) && !has_symbol(value) && !is_scrambled(value));
    is_ticket
        || is_anchor
        || is_version
        || is_date
        || is_path
        || value.contains("://")
        || (has_ending && (value.contains('@') || !is_scrambled(value) || value.ends_with(".md")))
}

/// A stand-in, a variable, code or a password's hash.
pub fn is_placeholder(value: &str) -> bool {
    // After its sigil a variable has no other symbol, but `%NAME%` and a hash repeat it.
    let is_variable = value.strip_prefix(['$', '%', '@', '#', ':', '!', '-']).is_some_and(|name| {
        let is_name = !has_symbol(name) && !(has_digit(name) && has_both_cases(name));
        is_name || name.ends_with('%') || name.matches('$').count() >= 2
    });
    let is_code = value.split_once(['<', '{', '(', '[']).is_some_and(|(name, rest)| {
        name.is_empty() || (!has_symbol(name) && !is_scrambled(name) && !is_scrambled(rest))
    });
    is_variable || is_code || is_example(value)
}

/// Whether it is elided, or marked as made up.
pub fn is_example(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    ["...", "…", "***", "•", "::", "${", "$(", "{{"].iter().any(|mark| value.contains(mark))
        || value.bytes().all(|byte| byte == value.as_bytes()[0] && !byte.is_ascii_digit())
        // A long random string can have a short marker by chance.
        || MARKER.iter().any(|marker| {
            lower.contains(marker) && (value.contains(marker) || value.contains(&marker.to_ascii_uppercase()) || !is_scrambled(value) || marker.len() > 4)
        })
}
