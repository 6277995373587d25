//! Reads the words that lead from a label to a value.

use super::anchors::Name;
use super::label::Label;
use super::lexicon::{CHANGE, ENGLISH, FILLER, OWNER, PRIVATE, TO, VERB, first_word, words};
use super::value::{after, before};
use crate::text::words::is_cjk;

/// The most words between a label and its value.
const MOST_WORDS: usize = 12;
/// The most words before a name that are still its label, as in "staging database admin password".
pub const WORDS_OF_A_LABEL: usize = 3;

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

impl Slot {
    /// Whether a colon or `=` leads to it, with no change of subject.
    pub fn is_direct(self) -> bool {
        self.link <= Link::Listed && self.gap < Gap::Other
    }
}

impl Label {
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
                // The name and the value as two arguments: `define('PASSWORD', 'tulip')`.
                if self.is_variable
                    && gap == Gap::Empty
                    && line.starts_with(['\'', '"'])
                    && lead.contains('(')
                    && !clause.trim_start().starts_with(char::is_alphabetic)
                {
                    slots.push(Slot { at: offset(clause), link: Link::Listed, gap });
                }
                // An aside between commas leaves the subject as it is.
                let links = |rest: &&str| VERB.has(first_word(rest)) || TO.has(first_word(rest));
                (rest, gap) = match clause.split_once(", ").map(|(_, rest)| rest).filter(links) {
                    Some(after_aside) => (after_aside, gap.max(Gap::Owner)),
                    None => (clause, Gap::Other),
                };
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
        (self.name.is_password() || self.name.is_key() || self.name == Name::Login)
            && !ENGLISH.has(word)
            && !self.is_plural
            && !word.starts_with(is_cjk)
    }
}

/// The next word of a sentence, and what follows it. A number gives an empty word.
fn split_word(text: &str) -> Option<(&str, &str)> {
    // A full stop with no space after it is inside a host's name or a path.
    let text = text.trim_start_matches(['_', '-', '/', '\\', '@', '#', '~', '$', '.']);
    match text.chars().next()? {
        '0'..='9' => Some(("", text.trim_start_matches(|c: char| c.is_ascii_digit()))),
        first => first.is_alphabetic().then(|| text.split_at(first_word(text).len())),
    }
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
