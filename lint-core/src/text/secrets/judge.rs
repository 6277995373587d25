//! Weighs a label against the value that it leads to. The less the label says, the more the value
//! must look the part.

use std::ops::Range;

use super::anchors::Name;
use super::label::Label;
use super::lexicon::{FUNCTION_WORD, IDENTIFIER, NAME_PART, ROUND, first_word, words};
use super::link::{Gap, Link, Slot};
use super::shape::{
    Shape, has_both_cases, is_disguised, is_hex, is_inflected, is_made_up, is_numbered_phrase,
    is_numbered_word, is_public, is_sure_stand_in, is_typed, is_unlike_ids,
};
use super::value::{Value, after, before};
use crate::text::words::is_cjk;

/// The fewest bytes of a key that is not random.
const SHORTEST_KEY: usize = 8;

/// A label, and a value that may be its own.
pub struct Claim<'a> {
    text: &'a str,
    label: &'a Label,
    slot: Slot,
    value: Value,
    /// Whether the label names a password here, as "pass" does beside a user.
    names_password: bool,
    /// The value, and any words after it that may be the rest of a passphrase.
    pub extent: Range<usize>,
}

impl<'a> Claim<'a> {
    pub fn new(text: &'a str, label: &'a Label, slot: Slot, value: Value) -> Self {
        let is_with_user = || slot.link != Link::Said && label.follows_a_user(text);
        // A setting such as `pass:tulip88`. Prose has a space after its colon.
        let is_setting = value.range.start == label.range.end + 1
            && slot.link <= Link::Listed
            && value.shape >= Shape::Digits
            && value.range.len() >= 6;
        // "Backup pass: `tulip88`", unlike "second pass: `tulip88`".
        let is_set_off = || {
            let word = &text[value.range.clone()];
            let previous = words(before(text, label.range.start)).last();
            (value.is_quoted && slot.link == Link::Listed && slot.gap == Gap::Empty)
                && (is_made_up(word) || is_numbered_phrase(word))
                && !previous.is_some_and(|word| ROUND.has(word))
        };
        let names_password = label.name.is_password()
            || (label.name == Name::VaguePassword
                && (label.is_qualified || is_setting || is_set_off() || is_with_user()));
        let may_go_on = names_password
            && !value.is_quoted
            && (label.name == Name::Passphrase
                || !matches!(slot.link, Link::Assigned | Link::Beside));
        let extent = match may_go_on {
            true => {
                value.range.start..value.following_words(text, label.name != Name::Passphrase).end
            }
            false => value.range.clone(),
        };
        Self { text, label, slot, value, names_password, extent }
    }

    /// Whether to report it.
    pub fn is_credential(&self) -> bool {
        !self.label.is_denied
            && match self.label.name {
                _ if self.names_password => self.is_password() || self.is_passphrase(),
                Name::Token | Name::Key => self.is_key(),
                Name::Pin if self.slot.gap == Gap::Other => false,
                Name::Pin => match self.value.shape {
                    Shape::Digits => self.value.ends_phrase(self.text),
                    // Unlike a PIN, a recovery code has letters.
                    shape => shape >= Shape::Mixed && self.label.range.len() > "pin".len(),
                },
                Name::Account => false,
                // "Credentials", unlike "login", is never a user's name alone.
                Name::Login if self.label.is_plural && self.value.shape == Shape::Mixed => {
                    self.slot.link == Link::Listed
                        && self.slot.gap < Gap::Other
                        && is_numbered_word(self.word())
                        && has_both_cases(self.word())
                }
                _ => {
                    self.slot.gap == Gap::Empty
                        && self.value.shape >= Shape::Strong
                        && has_both_cases(self.word())
                        && (self.slot.link <= Link::Listed || is_typed(self.word()))
                }
            }
    }

    /// Whether to mask it all the same.
    pub fn may_be_credential(&self) -> bool {
        if self.value.shape == Shape::StandIn {
            return self.names_password && self.slot.is_direct() && !is_sure_stand_in(self.word());
        }
        let least = match (self.slot.link, self.slot.gap) {
            (_, Gap::Other) | (Link::Beside, _) if self.names_password => {
                match self.value.is_quoted {
                    true => Shape::Digits,
                    false => Shape::Strong,
                }
            }
            (_, Gap::Other) | (Link::Beside, _) => return false,
            _ if self.names_password => Shape::Name,
            _ if self.label.name.is_user() => return false,
            _ if self.label.is_qualified => Shape::Digits,
            _ => Shape::Strong,
        };
        // "morning" ends as a participle does.
        let is_last = self.slot.link == Link::Listed && self.value.ends_clause(self.text);
        let is_unlisted = self.slot.is_direct() && !self.word().is_ascii();
        let is_prose =
            self.value.shape == Shape::Word && self.is_prose() && !is_last && !is_unlisted;
        self.value.shape >= least && !is_prose
    }

    fn word(&self) -> &str {
        &self.text[self.value.range.clone()]
    }

    fn next_word(&self) -> &str {
        first_word(after(self.text, self.value.end).trim_start())
    }

    fn is_delimited(&self) -> bool {
        self.value.is_quoted || self.slot.link == Link::Assigned
    }

    /// A word with accents or in another script counts as prose, since the lists know few of them.
    fn is_prose(&self) -> bool {
        is_inflected(self.word()) || !self.word().is_ascii()
    }

    fn is_password(&self) -> bool {
        let (word, Slot { link, gap, .. }) = (self.word(), self.slot);
        match self.value.shape {
            Shape::StandIn => self.slot.is_direct() && !self.label.is_plural && is_disguised(word),
            Shape::Name => self.label.is_variable && link == Link::Assigned && gap == Gap::Empty,
            Shape::Random if self.label.is_plural => has_both_cases(word),
            Shape::Strong | Shape::Random => {
                gap == Gap::Empty || !is_said_to_be_other(self.text, self.value.range.start)
            }
            _ if self.label.is_plural && link != Link::Assigned => false,
            Shape::Mixed if gap == Gap::Other => {
                self.value.ends_phrase(self.text)
                    && (has_both_cases(word) || is_numbered_word(word))
            }
            // After a compound such as "password ticket", the number is the ticket's.
            Shape::Digits if gap == Gap::Other => {
                let next = first_word(after(self.text, self.label.range.end).trim_start());
                word.len() >= 5
                    && self.value.ends_clause(self.text)
                    && (FUNCTION_WORD.has(next) || next.starts_with(is_cjk))
            }
            _ if gap == Gap::Other => false,
            Shape::Mixed => true,
            Shape::Digits => {
                self.is_delimited() || self.value.ends_phrase(self.text) || word.len() >= 6
            }
            // An option may be named in a sentence, with no value.
            _ if !self.value.is_quoted
                && self.is_prose()
                && self.text[..self.value.range.start].ends_with(' ')
                && link == Link::Assigned =>
            {
                false
            }
            _ if self.is_delimited() => link != Link::Beside || self.value.ends_phrase(self.text),
            _ => self.is_plain_password(),
        }
    }

    /// Whether letters without quotes are a password, and not the rest of a sentence.
    fn is_plain_password(&self) -> bool {
        let is_linked = match self.slot.link {
            Link::Beside => self.label.follows_a_user(self.text),
            Link::Parted => !self.word().starts_with(char::is_uppercase),
            _ => true,
        };
        let stands_alone = self.value.ends_clause(self.text) || self.next_word() == "and";
        // Beside a user, only a participle is taken for prose: "password: rotated".
        let is_prose = self.is_prose()
            && (self.word().ends_with("ed") || !self.label.follows_a_user(self.text));
        self.is_run_together()
            || (is_linked && (self.is_joined_phrase() || (stands_alone && !is_prose)))
    }

    /// Whether it ends its clause and is too long for one word of prose.
    fn is_run_together(&self) -> bool {
        let word = self.word();
        word.len() >= if self.is_prose() { 17 } else { 15 }
            && word.bytes().all(|byte| byte.is_ascii_lowercase())
            && self.value.ends_clause(self.text)
    }

    /// Three or more words with dashes between them, which prose seldom has.
    fn is_joined_phrase(&self) -> bool {
        self.word().matches(['-', '_', '.']).count() >= 2
    }

    /// Whether the extent is several words without quotes that do not read as prose.
    fn is_passphrase(&self) -> bool {
        let phrase = &self.text[self.extent.clone()];
        let fewest = match (self.label.name, words(phrase).any(|word| FUNCTION_WORD.has(word))) {
            (Name::Passphrase, false) => 3,
            (Name::Passphrase, true) if !phrase.contains(char::is_uppercase) => 5,
            (_, false) => 4,
            (_, true) => return false,
        };
        self.slot.gap < Gap::Other
            && self.slot.link != Link::Beside
            && phrase.split(' ').count() >= fewest
            && phrase.is_ascii()
            && Shape::of(phrase) == Shape::Phrase
            && !self.is_prose()
            && !after(self.text, self.extent.end).trim_start().starts_with(char::is_alphanumeric)
    }

    fn is_key(&self) -> bool {
        let (word, label, link) = (self.word(), self.label, self.slot.link);
        let is_direct = self.slot.gap < Gap::Other && !label.is_plural;
        let is_named = is_direct && label.is_qualified;
        let is_token = is_direct && label.name == Name::Token;
        let is_long = word.len() >= SHORTEST_KEY;
        let is_assigned = link == Link::Assigned;
        match self.value.shape {
            _ if is_public(word) => false,
            Shape::StandIn => false,
            Shape::Name => is_named && label.is_variable && is_assigned,
            Shape::Random => self.is_random_key(is_direct),
            Shape::Strong => is_named || is_token,
            Shape::Mixed => {
                (is_named && (is_long || is_assigned))
                    || (is_token && is_long && (is_assigned || is_numbered_word(word)))
            }
            Shape::Digits => is_named && is_long,
            Shape::Phrase | Shape::Word => {
                let is_entry = !is_assigned && words(word).any(|part| NAME_PART.has(part));
                let is_one_value = self.is_joined_phrase()
                    || (self.value.shape == Shape::Word && !self.is_prose());
                let stands_alone =
                    is_one_value && link == Link::Listed && self.value.ends_clause(self.text);
                let is_linked = link != Link::Beside && (self.is_delimited() || stands_alone);
                is_named && is_long && !is_entry && (is_linked || self.is_run_together())
            }
        }
    }

    fn is_random_key(&self, is_direct: bool) -> bool {
        let (word, label) = (self.word(), self.label);
        if self.slot.gap > Gap::Empty && is_said_to_be_other(self.text, self.value.range.start) {
            return false;
        }
        let mut following = words(after(self.text, self.value.end)).take(4);
        let is_commit =
            word.len() == 40 && is_hex(word) && following.any(|word| IDENTIFIER.has(word));
        let is_long = word.len() >= 32 || label.name == Name::Token;
        (is_direct && label.is_qualified)
            || is_unlike_ids(word)
            || (is_direct && is_long && !is_commit)
    }
}

/// Whether one of the last words before `at` calls what follows a commit, an id or the like.
pub fn is_said_to_be_other(text: &str, at: usize) -> bool {
    let mut last = before(text, at).rsplit([' ', '_', '-']).flat_map(words).take(3);
    last.any(|word| IDENTIFIER.has(word))
}
