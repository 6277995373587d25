//! Reads a label, and the words that lead from it to a value.

use std::ops::Range;

use super::anchors::Name;
use super::lexicon::{
    ASPECT, CHANGE, FILLER, LOGIN, OWNER, PRIVATE, PUBLIC, TO, USER, VERB, first_word, words,
};
use super::value::{after, before};
use crate::text::words::is_cjk;

/// The most words between a label and its value.
const MOST_WORDS: usize = 12;
/// A name this long does not end another word by chance, so `PGPASSWORD` is a label.
const UNMISTAKABLE: usize = 6;

pub struct Label {
    pub name: Name,
    pub range: Range<usize>,
    /// Whether more than the name says that it is a credential, as in "API key" and `CI_TOKEN`.
    pub is_qualified: bool,
    pub is_plural: bool,
}

/// What joins a label to its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// `=` without spaces, or a command's option.
    Assigned,
    /// A colon, a table's bar, a dash or an arrow.
    Listed,
    /// "is", "changed to", or the ` = ` of code.
    Said,
    /// Only a space.
    Beside,
}

/// What the words between a label and its link do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// There are none that matter.
    Empty,
    /// They say what it opens: "password for the staging database".
    Owner,
    /// They may change the subject: "password reset mail".
    Other,
}

/// A place where a label's value may start.
#[derive(Clone, Copy)]
pub struct Slot {
    pub at: usize,
    pub link: Link,
    pub gap: Gap,
}

impl Label {
    /// The label whose name is at `range`, unless that is part of another word or of a phrase such
    /// as "public key" or "token limit".
    pub fn read(text: &str, mut range: Range<usize>, name: Name) -> Option<Self> {
        let word = &text[range.clone()];
        let is_spaced = !word.starts_with(is_cjk);
        let whole = first_word(&text[range.end - word.chars().next_back()?.len_utf8()..]);
        let suffix = whole.char_indices().nth(1).map_or("", |(at, _)| &whole[at..]);
        let is_plural = suffix.eq_ignore_ascii_case("s");
        if !suffix.is_empty() && !is_plural {
            return None;
        }
        range.end += suffix.len();

        let lead = &text[..range.start];
        let previous = last_word(lead.trim_end_matches([' ', '_', '-', '.']));
        let is_attached = is_spaced && !previous.is_empty() && lead.ends_with(previous);
        let is_camel_case =
            word.starts_with(char::is_uppercase) && previous.ends_with(char::is_lowercase);
        if is_attached && !is_camel_case && word.len() < UNMISTAKABLE && !PRIVATE.has(previous) {
            return None;
        }
        let next = first_word(text[range.end..].trim_start_matches([' ', '_', '-']));
        let is_new_sentence = lead.ends_with(". ");
        if (PUBLIC.has(previous) && !is_new_sentence) || (ASPECT.has(next) && name != Name::Login) {
            return None;
        }
        let is_variable = lead.ends_with('_') && !word.contains(char::is_lowercase);
        let is_qualified = PRIVATE.has(previous)
            || (name == Name::Key && PRIVATE.has(next))
            || (is_variable && matches!(name, Name::Token | Name::VaguePassword));
        Some(Self { name, range, is_qualified, is_plural })
    }

    /// Whether a user is named shortly before it, on its line or the one above.
    pub fn follows_a_user(&self, text: &str) -> bool {
        let line = before(text, self.range.start);
        let start = self.range.start - line.len();
        let above = if text[..start].ends_with('\n') { before(text, start - 1) } else { "" };
        let names_one = |line| words(line).take(40).any(|word| LOGIN.has(word) || USER.has(word));
        names_one(line) || (words(line).next().is_none() && names_one(above))
    }

    /// The places where its value may start, nearest first.
    pub fn slots(&self, text: &str) -> Vec<Slot> {
        let line = after(text, self.range.end);
        let offset = |rest: &str| self.range.end + line.len() - rest.len();
        let lead = before(text, self.range.start);
        let is_option = lead.rsplit([' ', '`']).next().is_some_and(|word| word.starts_with("--"));
        let mut slots = Vec::new();
        let closed = line.trim_start_matches(['*', '`', '"', '\'']);
        if closed.starts_with(char::is_whitespace) || text[self.range.clone()].starts_with(is_cjk) {
            let link = if is_option && closed == line { Link::Assigned } else { Link::Beside };
            let at = if closed.starts_with(' ') { offset(closed) } else { self.range.end };
            slots.push(Slot { at, link, gap: Gap::Empty });
        }
        let (mut rest, mut gap, mut has_verb, mut has_change) = (line, Gap::Empty, false, false);
        for _ in 0..MOST_WORDS {
            rest = past_decoration(rest);
            if let Some((link, value)) = punctuation(rest, text[..offset(rest)].ends_with(' ')) {
                slots.push(Slot { at: offset(value), link, gap });
                break;
            }
            // A host, an address or a number is one word, whatever punctuation it has.
            rest = rest.trim_start_matches(['_', '-', '/', '@', '#']);
            rest = rest
                .strip_prefix('.')
                .filter(|rest| rest.starts_with(char::is_alphanumeric))
                .unwrap_or(rest);
            let number = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            if number.len() < rest.len() {
                rest = number;
                continue;
            }
            if !rest.starts_with(char::is_alphabetic) {
                break;
            }
            let word = first_word(rest);
            rest = &rest[word.len()..];
            let slot = |link| Slot { at: offset(rest), link, gap };
            let is_changed = || has_change || words(lead).any(|word| CHANGE.has(word));
            if VERB.has(word) || (TO.has(word) && is_changed()) {
                slots.push(slot(Link::Said));
                has_verb = true;
            } else if CHANGE.has(word) {
                has_change = true;
            } else if FILLER.has(word) {
                slots.extend(has_verb.then(|| slot(Link::Said)));
            } else if has_verb {
                break;
            } else if gap == Gap::Empty {
                gap = if OWNER.has(word) { Gap::Owner } else { Gap::Other };
            }
        }
        // In "password reset: …" the verb is a noun.
        if let Some(last) = slots.last_mut().filter(|_| has_change && !has_verb) {
            last.gap = Gap::Other;
        }
        slots
    }
}

/// The word that `text` ends with, if any.
fn last_word(text: &str) -> &str {
    let is_letter = |(_, c): &(usize, char)| c.is_alphabetic() && !is_cjk(*c);
    let start = text.char_indices().rev().take(32).take_while(is_letter).last();
    start.and_then(|(at, _)| words(&text[at..]).last()).unwrap_or_default()
}

/// `text` after spaces, emphasis, quotes and an aside in brackets.
fn past_decoration(text: &str) -> &str {
    let is_decoration = |c: char| c.is_whitespace() || "*`\"'’”])".contains(c);
    let text = text.trim_start_matches(is_decoration);
    let aside = text.strip_prefix(['(', '（']).and_then(|aside| aside.split_once([')', '）']));
    aside.map_or(text, |(_, rest)| rest.trim_start_matches(is_decoration))
}

/// The link that `text` starts with, and what follows it.
fn punctuation(text: &str, is_after_space: bool) -> Option<(Link, &str)> {
    let marks = ["=>", ":=", "->", "- ", ":", "：", "|", "→", "—", "–", ">"];
    if let Some(rest) = marks.iter().find_map(|mark| text.strip_prefix(mark)) {
        return Some((Link::Listed, rest));
    }
    let rest = text.strip_prefix('=').or_else(|| text.strip_prefix("value="))?;
    match (is_after_space, rest.starts_with(' ') || rest.starts_with("` ")) {
        (true, _) => Some((Link::Said, rest)),
        (false, false) => Some((Link::Assigned, rest)),
        // The value is empty.
        (false, true) => None,
    }
}
