//! Reads a label, and the words that lead from it to a value.

use std::ops::Range;

use super::anchors::Name;
use super::lexicon::{
    ACCOUNT, ASPECT, CHANGE, DENIAL, FILLER, LOGIN, OWNER, PRIVATE, PUBLIC, TO, VERB, Words,
    first_word, words,
};
use super::value::{after, before};
use crate::text::words::is_cjk;

/// The most words between a label and its value.
const MOST_WORDS: usize = 12;
/// The most words before a name that are still its label, as in "staging database admin password".
pub const WORDS_OF_A_LABEL: usize = 3;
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

/// What joins a label to its value, from the closest to the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    /// `=` without spaces, or a command's option.
    Assigned,
    /// A colon, or the head of a column.
    Listed,
    /// A table's bar, a dash, an arrow or a new line, which as often lead to a description.
    Parted,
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
        let mut last = lead.rsplit(is_gap).filter(|word| word.len() > 1);
        let introduces = |word: &str| {
            words(word).last().is_some_and(|word| LOGIN.has(word) || ACCOUNT.has(word))
        };
        last.next().is_some_and(|user| user.contains('@') || last.next().is_some_and(introduces))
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
        slots.extend(self.linked_slots(text));
        slots
    }

    /// The places after the verbs and punctuation that follow it in its sentence.
    fn linked_slots(&self, text: &str) -> Vec<Slot> {
        let (lead, line) = (before(text, self.range.start), after(text, self.range.end));
        let offset = |rest: &str| self.range.end + line.len() - rest.len();
        let (mut slots, mut rest, mut gap) = (Vec::new(), line, Gap::Empty);
        let (mut has_verb, mut has_change) = (false, false);
        for _ in 0..MOST_WORDS {
            rest = past_decoration(rest);
            if let Some((link, value)) = punctuation(rest, text[..offset(rest)].ends_with(' ')) {
                let cell = lead.rsplit(['|', ':']).next().unwrap_or(lead);
                let ends_a_sentence =
                    link == Link::Parted && words(cell).count() > WORDS_OF_A_LABEL;
                // In "password reset: …" the verb is a noun.
                let is_noun = has_change && !has_verb && gap == Gap::Empty;
                if !(has_verb && gap == Gap::Other) {
                    let gap = if ends_a_sentence || is_noun { Gap::Other } else { gap };
                    slots.push(Slot { at: offset(value), link, gap });
                }
                break;
            }
            if let Some(clause) = rest.strip_prefix(',') {
                (rest, gap) = (clause, Gap::Other);
                continue;
            }
            let Some((word, tail)) = split_word(rest) else { break };
            rest = tail;
            let slot = Slot { at: offset(rest), link: Link::Said, gap };
            let is_changed = || has_change || words(lead).any(|word| CHANGE.has(word));
            if VERB.has(word) || (TO.has(word) && is_changed()) {
                slots.push(slot);
                has_verb = true;
            } else if CHANGE.has(word) {
                has_change = true;
            } else if FILLER.has(word) || word.is_empty() {
                slots.extend((has_verb && !word.is_empty()).then_some(slot));
            } else if has_verb {
                gap = Gap::Other;
            } else if gap == Gap::Empty {
                let is_owner = OWNER.has(word) || PRIVATE.has(word) || self.is_head_first(text);
                gap = if is_owner { Gap::Owner } else { Gap::Other };
            }
        }
        slots
    }

    /// Whether a noun after it says whose it is, as in "mot de passe wifi". In English, and in
    /// scripts without spaces, that noun becomes the subject.
    fn is_head_first(&self, text: &str) -> bool {
        let word = &text[self.range.clone()];
        let is_english = ["password", "passphrase", "token", "secret", "key"]
            .iter()
            .any(|name| word.eq_ignore_ascii_case(name));
        (self.name.is_password() || self.name.is_key())
            && !is_english
            && !self.is_plural
            && !word.starts_with(is_cjk)
    }
}

/// The next word of a sentence, and what follows it. A number gives an empty word.
fn split_word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(['_', '-', '/', '@', '#']);
    // A full stop with no space after it is inside a host's or a file's name.
    let text = text.strip_prefix('.').unwrap_or(text);
    match text.chars().next()? {
        '0'..='9' => Some(("", text.trim_start_matches(|c: char| c.is_ascii_digit()))),
        first => first.is_alphabetic().then(|| text.split_at(first_word(text).len())),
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
    let past = |marks: &[&str]| marks.iter().find_map(|mark| text.strip_prefix(mark));
    if let Some(rest) = past(&["=>", ":=", ":-", ":", "：", ">"]) {
        return Some((Link::Listed, rest));
    }
    if let Some(rest) = past(&["->", "- ", "|", "→", "—", "–"]) {
        return Some((Link::Parted, rest));
    }
    let rest = text.strip_prefix('=').or_else(|| text.strip_prefix("value="))?;
    match (is_after_space, rest.starts_with(' ') || rest.starts_with("` ")) {
        (true, _) => Some((Link::Said, rest)),
        (false, false) => Some((Link::Assigned, rest)),
        // The value is empty.
        (false, true) => None,
    }
}
