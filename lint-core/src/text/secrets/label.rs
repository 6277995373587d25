//! Tells a label from the same letters in another word or phrase.

use std::ops::Range;

use super::anchors::Name;
use super::lexicon::{
    ACCOUNT, AND, ASPECT, DENIAL, DESCRIPTION, LOGIN, PRIVATE, PUBLIC, Words, first_word, words,
};
use super::value::{after, before};
use crate::text::words::is_cjk;

/// A name this long does not end another word by chance, so `PGPASSWORD` is a label.
const UNMISTAKABLE: usize = 6;

pub struct Label {
    pub name: Name,
    pub range: Range<usize>,
    /// Whether more than the name says that it is a credential, as in "API key" and `CI_TOKEN`.
    pub is_qualified: bool,
    pub is_plural: bool,
    /// Whether it is in capitals, as an environment variable is.
    pub is_variable: bool,
    /// Whether it is part of a phrase such as "wrong password".
    pub is_denied: bool,
}

impl Label {
    /// The label whose name is at `range`, unless that is part of another word or of a phrase such
    /// as "public key" or "token limit".
    pub fn read(text: &str, mut range: Range<usize>, name: Name) -> Option<Self> {
        let word = &text[range.clone()];
        let is_spaced = word.starts_with(|c: char| c.is_alphabetic() && !is_cjk(c));
        let whole = first_word(&text[range.end - word.chars().next_back()?.len_utf8()..]);
        let suffix = whole.char_indices().nth(1).map_or("", |(at, _)| &whole[at..]);
        let is_plural = suffix.eq_ignore_ascii_case("s");
        if !suffix.is_empty() && !is_plural {
            return None;
        }
        range.end += suffix.len();

        let lead = &text[..range.start];
        // The label is part of a variable that is read, as in `${PASSWORD:?missing}`.
        if before(text, range.start)
            .trim_end_matches(|c: char| c.is_ascii_uppercase() || c == '_')
            .ends_with("${")
            && !text[range.end..].starts_with(":-")
        {
            return None;
        }
        // The label stands for the password in `kim:<password>@host`, so a host follows it.
        let is_of_name = |c: char| c.is_alphabetic() || "_-<>{}[]$%".contains(c);
        let tail = after(text, range.end);
        if !tail.starts_with(char::is_alphabetic)
            && tail.trim_start_matches(is_of_name).starts_with('@')
            && before(text, range.start).trim_end_matches(is_of_name).ends_with([':', '/'])
        {
            return None;
        }
        let previous = lead.trim_end_matches([' ', '_', '-', '.']);
        let previous =
            last_word(previous.strip_suffix(|c: char| c.is_ascii_digit()).unwrap_or(previous));
        let is_attached = is_spaced && !previous.is_empty() && lead.ends_with(previous);
        let is_camel_case =
            word.starts_with(char::is_uppercase) && previous.ends_with(char::is_lowercase);
        if is_attached && !is_camel_case && word.len() < UNMISTAKABLE && !PRIVATE.has(previous) {
            return None;
        }
        let next = first_word(text[range.end..].trim_start_matches([' ', '_', '-']));
        let is_listed = |list: &Words| list.has(previous) && !lead.ends_with(". ");
        if (name.is_key() && is_listed(&PUBLIC)) || (!name.is_user() && ASPECT.has(next)) {
            return None;
        }
        let is_variable = !word.contains(char::is_lowercase) && word.is_ascii();
        let is_qualified = is_listed(&PRIVATE)
            || (name == Name::Key && !word.eq_ignore_ascii_case("key") && PRIVATE.has(next))
            || (is_variable
                && lead.ends_with('_')
                && matches!(name, Name::Token | Name::VaguePassword));
        Some(Self {
            name,
            range,
            is_qualified,
            is_plural,
            is_variable,
            is_denied: is_listed(&DENIAL),
        })
    }

    /// Whether a user is named just before it: `user=kim`, "user kim" or `kim@host`.
    pub fn follows_a_user(&self, text: &str) -> bool {
        let mut lead = before(text, self.range.start);
        let start = self.range.start - lead.len();
        if words(lead).next().is_none() && text[..start].ends_with('\n') {
            lead = before(text, text[..start - 1].trim_end_matches('\r').len());
        }
        let is_gap = |c: char| c.is_whitespace() || "=:：,;|/(*`\"'".contains(c);
        let mut last = lead.rsplit(is_gap).filter(|word| !word.is_empty());
        // "user kim and the password"
        if let Some(and) = last.clone().take(2).position(|word| AND.has(word)) {
            last.nth(and);
        }
        let mut last = last.filter(|word| word.len() > 1);
        let introduces = |word: &str| {
            words(word).last().is_some_and(|word| LOGIN.has(word) || ACCOUNT.has(word))
        };
        let user = last.next().filter(|user| !DESCRIPTION.has(user));
        user.is_some_and(|user| user.contains('@') || last.next().is_some_and(introduces))
    }
}

/// The word that `text` ends with, if any.
fn last_word(text: &str) -> &str {
    let is_letter = |(_, c): &(usize, char)| c.is_alphabetic() && !is_cjk(*c);
    let start = text.char_indices().rev().take(32).take_while(is_letter).last();
    start.and_then(|(at, _)| words(&text[at..]).last()).unwrap_or_default()
}
