//! What a value looks like, whatever the text around it says.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::lexicon::{
    ACCOUNT, DESCRIPTION, ENDING, FUNCTION_WORD, KEY, LOGIN, MARKER, PASSPHRASE, PASSWORD, PROMPT,
    TOKEN, VAGUE_PASSWORD, words,
};

/// The fewest bytes of a value.
const SHORTEST: usize = 4;

/// From the least to the most like a credential.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// A placeholder, a variable, a reference or a description.
    StandIn,
    /// Words with a label among them, as a variable or a vault's entry has: `db_password`.
    Name,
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
        } else if is_description(value) {
            Self::StandIn
        } else if is_name(value) {
            Self::Name
        } else if has_digit(value) || has_symbol(value) || is_unpronounceable(value) {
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

pub fn has_digit(value: &str) -> bool {
    value.bytes().any(|byte| byte.is_ascii_digit())
}

/// Punctuation that passwords have, and names and paths do not.
fn has_symbol(value: &str) -> bool {
    value.contains(['!', '@', '#', '$', '%', '^', '&', '*', '?'])
}

pub fn has_both_cases(value: &str) -> bool {
    value.contains(char::is_lowercase) && value.contains(char::is_uppercase)
}

/// Whether a random string is unlike the ids and digests, which are hex digits or capitals.
pub fn is_unlike_ids(value: &str) -> bool {
    has_both_cases(value)
        || (value.len() >= 32
            && value.contains(|c| matches!(c, 'g'..='z'))
            && !value.contains(['-', '_', '.', '/']))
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
        let tail = word.trim_start_matches(|c: char| c.is_ascii_uppercase());
        tail.len() >= 3
            && word.len() >= 4
            && tail.contains(['a', 'e', 'i', 'o', 'u', 'y'])
            && !is_hex(word)
    };
    changes(value) >= value.len().div_ceil(6).clamp(3, 12)
        && words(value).filter(is_pronounceable).map(str::len).sum::<usize>() * 2 < value.len()
}

/// Whether it is letters with too few vowels for words: `RMVKTHQZ`, `kvtr-mwqa-zhdn`.
pub fn is_unpronounceable(value: &str) -> bool {
    let vowels = value.bytes().filter(|byte| b"aeiouyAEIOUY".contains(byte)).count();
    value.len() >= 8
        && vowels * 8 < value.len()
        && value.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-')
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

/// Whether it is what people make up to meet a password policy, and so needs hardly any label.
pub fn is_typed(value: &str) -> bool {
    value.starts_with(char::is_alphanumeric)
        && has_both_cases(value)
        && has_digit(value)
        && has_symbol(value)
        && !value.contains(['/', ':'])
}

/// Whether it is one word and a number, as `tulip88` is.
pub fn is_numbered_word(value: &str) -> bool {
    let word = value.trim_end_matches(|c: char| c.is_ascii_digit() || c == '!');
    let word = word.strip_suffix('_').unwrap_or(word);
    word.len() >= 4
        && value.len() >= word.len() + 2
        && word.chars().all(char::is_alphabetic)
        && !is_hex(word)
}

/// Whether it is three or more words and a number, as generators make: `blue-otter-canyon-17`.
pub fn is_numbered_phrase(value: &str) -> bool {
    let phrase = value.trim_end_matches(|c: char| c.is_ascii_digit());
    phrase != value && words(phrase).count() >= 3 && Shape::of(phrase) == Shape::Phrase
}

/// Whether it is words and digits as people join them for a password: `tulip88`, `Tul1pfield` or
/// `tulip.Field.88`.
pub fn is_made_up(value: &str) -> bool {
    let has_digit_for_letter = value.as_bytes().windows(3).any(|three| {
        three[0].is_ascii_lowercase()
            && b"01345".contains(&three[1])
            && three[2].is_ascii_lowercase()
    });
    let has_parts = value.contains(['-', '.', '_']);
    let number = value.bytes().rev().take_while(u8::is_ascii_digit).count();
    is_numbered_word(value)
        || (value.len() >= 8 && has_digit_for_letter && !has_parts && !is_hex(value))
        || (has_parts && number >= 2 && has_both_cases(value))
}

/// Whether a stand-in is surely one. A password can look like any other: a constant, file or ticket.
pub fn is_sure_stand_in(value: &str) -> bool {
    let is_path = value.rfind(['/', '\\']).is_some_and(|at| at > 1) && !is_scrambled(value);
    value.len() < SHORTEST
        || value.contains(' ')
        || value.contains("://")
        || value.starts_with(';')
        || !value.contains(char::is_alphanumeric)
        || is_path
        || is_placeholder(value)
        || DESCRIPTION.has(value)
        || words(value).any(is_label)
        || (value.contains(char::is_alphabetic) && words(value).all(is_listed))
}

/// Whether only its capitals or its first character make it a stand-in: `TULIP_88`, `/k9Wq3Ln7`.
pub fn is_disguised(value: &str) -> bool {
    let rest = value.strip_prefix('/').filter(|rest| !rest.contains('/'));
    !is_sure_stand_in(value)
        && (is_numbered_word(value) || rest.is_some_and(|rest| Shape::of(rest) >= Shape::Strong))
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
    [&PASSWORD, &PASSPHRASE, &VAGUE_PASSWORD, &TOKEN, &KEY, &LOGIN, &ACCOUNT]
        .iter()
        .any(|set| set.has(word))
}

/// Whether it ends as "rotated" or "configurable" do.
pub fn is_inflected(word: &str) -> bool {
    let word = word.strip_suffix('s').filter(|word| !word.ends_with('s')).unwrap_or(word);
    ENDING.iter().any(|ending| word.len() > ending.len() + 1 && word.ends_with(ending))
}

/// `case-sensitive`, `AES256`, or a constant such as `DEPLOY_KEY_V2`.
fn is_description(value: &str) -> bool {
    let is_joined = value.contains(['-', '_']);
    let describes =
        |word: &str| word.len() == 1 || is_listed(word) || (is_joined && is_inflected(word));
    let is_constant = value.contains('_') && !value.contains(char::is_lowercase);
    DESCRIPTION.has(value)
        || is_label(value)
        || (!has_symbol(value) && (is_constant || words(value).all(describes)))
}

fn is_name(value: &str) -> bool {
    let unnumbered = value.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_versioned = unnumbered.len() < value.len()
        && ["V", "-v", "_v"].iter().any(|mark| unnumbered.ends_with(mark));
    let is_camel_case = value.starts_with(char::is_lowercase) && has_both_cases(value);
    !has_symbol(value)
        && (!has_digit(value) || is_versioned || is_camel_case)
        && words(value).any(is_label)
}

/// A mail address, URL, path, file, attribute, ticket, date or version.
fn is_reference(value: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_ticket = value.split_once(['#', '-']).is_some_and(|(name, number)| {
        let is_repository = name.contains('/') && value.contains('#');
        (is_repository || name.bytes().all(|byte| byte.is_ascii_uppercase())) && is_digits(number)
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
        || ((value.contains(['/', '\\', ':']) || value.matches('=').count() == 1)
            && !has_symbol(value)
            && !is_scrambled(value));
    is_ticket
        || is_anchor
        || (value.contains('.') && has_both_cases(value) && !has_digit(value) && !has_symbol(value))
        || is_version
        || is_date
        || is_path
        || value.contains("://")
        || value.starts_with('\\')
        || value.get(1..3) == Some(":\\")
        || (value.ends_with('@') && !has_digit(value))
        || (has_ending
            && (value.contains(['@', '/']) || !is_scrambled(value) || value.ends_with(".md")))
}

/// A stand-in, a variable, code or a password's hash.
pub fn is_placeholder(value: &str) -> bool {
    // After its sigil a variable has no other symbol, but `%NAME%` and a hash repeat it.
    let is_variable = value.strip_prefix(['$', '%', '@', '#', ':', '!', '-']).is_some_and(|name| {
        let is_name = !(has_symbol(name) || (has_digit(name) && has_both_cases(name)));
        is_name || name.ends_with('%') || name.matches('$').count() >= 2
    });
    let is_code = value.split_once(['<', '{', '(', '[']).is_some_and(|(name, rest)| {
        name.is_empty() || (!has_symbol(name) && !is_scrambled(name) && !is_scrambled(rest))
    });
    is_variable || is_code || is_example(value) || asks_for_a_value(value)
}

/// Whether it is a label with a word for "your" or "here": `dein_passwort`, `mot-de-passe-ici`.
fn asks_for_a_value(value: &str) -> bool {
    let is_in_it = |label| value.to_lowercase().replace(['_', '-'], " ").contains(label);
    let has_label = || words(value).any(is_label) || PASSWORD.iter().any(is_in_it);
    !has_digit(value) && words(value).any(|word| PROMPT.has(word)) && has_label()
}

/// Whether it is elided, or marked as made up.
pub fn is_example(value: &str) -> bool {
    static MARKERS: LazyLock<AhoCorasick> = LazyLock::new(|| {
        let marks = ["...", "…", "***", "•", "::", "${", "$(", "{{"];
        AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .kind(Some(AhoCorasickKind::NoncontiguousNFA))
            .build(MARKER.iter().chain(marks))
            .expect("a few short patterns fit")
    });
    // A long random string can spell a short marker by chance, in mixed case.
    let is_meant =
        |marker: &str| marker.len() > 4 || !has_both_cases(marker) || !is_scrambled(value);
    MARKERS.find_overlapping_iter(value).any(|hit| is_meant(&value[hit.range()]))
}

/// A publishable key, a wallet's address, the id of an OpenPGP key, or the body of an SSH public key.
pub fn is_public(value: &str) -> bool {
    let is_key_id =
        [16, 40].contains(&value.len()) && is_hex(value) && !value.contains(char::is_lowercase);
    let is_address = value.strip_prefix("0x").is_some_and(|hex| hex.len() <= 40 && is_hex(hex));
    let prefixes =
        ["pk_", "pk.", "phc_", "age1", "ssh-", "AAAA", "SHA256:", "sha256", "sha512", "sha384"];
    is_key_id || is_address || prefixes.iter().any(|prefix| value.starts_with(prefix))
}
