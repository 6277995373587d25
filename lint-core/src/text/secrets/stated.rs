//! Credentials that a label gives away. The less the label says, the more the value must look the part.

use std::ops::Range;

use super::anchors::Name;
use super::label::{Gap, Label, Link, Slot};
use super::lexicon::{FUNCTION_WORD, IDENTIFIER, first_word, words};
use super::secret::Secret;
use super::shape::{Shape, has_both_cases, is_hex, is_inflected};
use super::value::{Value, after, before, unusual_words};
use super::{blocks, logins};

/// Adds the values of `label`.
pub fn find(text: &str, label: &Label, found: &mut Vec<Secret>) {
    if let Some(cells) = blocks::column_under(text, label.range.start) {
        let gap = label.slots(text).last().map_or(Gap::Empty, |slot| slot.gap);
        for at in cells {
            at_slot(text, label, Slot { at, link: Link::Listed, gap }, found);
        }
        return;
    }
    let slots = label.slots(text);
    if slots.iter().any(|slot| at_slot(text, label, *slot, found)) {
        return;
    }
    if label.name == Name::Pin {
        return;
    }
    let line = after(text, label.range.end);
    nearby(text, label, label.range.end..label.range.end + line.len(), found);
    if let Some(lines) = blocks::introduced_by(text, label.range.start) {
        let gap = slots.last().map_or(Gap::Empty, |slot| slot.gap);
        let is_alone = |line: &&Range<usize>| {
            Value::at(text, line.start)
                .is_some_and(|value| after(text, value.end).trim().is_empty())
        };
        // A word alone on a line is more often a command or a list's item than a password.
        let slot = |line: &Range<usize>| Slot { at: line.start, link: Link::Listed, gap };
        let is_one = lines.len() == 1 && !label.is_plural;
        let first = lines.first().filter(is_alone).map(slot);
        let first = first.map(|slot| if is_one { slot } else { Slot { gap: Gap::Other, ..slot } });
        if !first.is_some_and(|slot| at_slot(text, label, slot, found)) {
            lines.into_iter().for_each(|line| nearby(text, label, line, found));
        }
    }
}

fn what(label: &Label) -> &'static str {
    if matches!(label.name, Name::Token | Name::Key) { "key or token" } else { "password" }
}

/// Adds the value at `slot`, and returns whether it is a credential.
fn at_slot(text: &str, label: &Label, slot: Slot, found: &mut Vec<Secret>) -> bool {
    // Most labels are words of prose, and no value follows them.
    let is_vague = !label.is_qualified && !matches!(label.name, Name::Password | Name::Passphrase);
    if is_vague
        && slot.link == Link::Beside
        && label.name != Name::VaguePassword
        && &text[label.range.clone()] != "PIN"
    {
        return false;
    }
    let Some(mut value) = Value::at(text, slot.at) else { return false };
    if label.name == Name::Login || before(text, label.range.start).trim_end().ends_with(['/', ':'])
    {
        if let Some(password) = logins::pair(text, &value, slot.gap < Gap::Other) {
            found.push(password);
            return true;
        }
    }
    if let Some(credentials) = after_scheme(text, &value) {
        value = credentials;
    }
    let is_password = match label.name {
        Name::Password | Name::Passphrase => true,
        Name::VaguePassword => {
            label.is_qualified || (slot.link != Link::Said && label.follows_a_user(text))
        }
        _ => false,
    };
    let rest =
        match is_password && !value.is_quoted && matches!(slot.link, Link::Listed | Link::Said) {
            true => value.following_words(text, label.name != Name::Passphrase),
            false => value.end..value.end,
        };
    let whole = value.range.start..if rest.is_empty() { value.range.end } else { rest.end };
    let is_credential = match label.name {
        _ if is_password => {
            is_a_password(text, label, slot, &value)
                || is_a_passphrase(text, label, slot, whole.clone())
        }
        Name::Pin => is_a_pin(text, label, slot, &value),
        Name::Login => false,
        _ => is_a_key(text, label, slot, &value),
    };
    if is_credential {
        found.push(Secret::new(whole, what(label)));
    } else if slot.link != Link::Beside && slot.gap < Gap::Other {
        let least = match is_password {
            true if slot.link == Link::Said && !value.is_quoted => Shape::Phrase,
            true => Shape::Word,
            false if label.is_qualified && label.name != Name::Login => Shape::Digits,
            false => Shape::Strong,
        };
        let is_prose = value.shape == Shape::Word && is_prose(&text[value.range.clone()]);
        found.extend((value.shape >= least && !is_prose).then(|| Secret::possible(whole)));
    }
    is_credential
}

/// What follows the scheme of an `Authorization` header.
fn after_scheme(text: &str, value: &Value) -> Option<Value> {
    let is_scheme = ["Basic", "Bearer", "Token", "Bot"].contains(&&text[value.range.clone()]);
    is_scheme.then(|| Value::at(text, value.end))?
}

/// A word with accents or in another script is taken for prose, since the lists know few such words.
fn is_prose(word: &str) -> bool {
    is_inflected(word) || !word.is_ascii()
}

fn is_a_password(text: &str, label: &Label, slot: Slot, value: &Value) -> bool {
    let word = &text[value.range.clone()];
    let is_delimited = value.is_quoted || slot.link == Link::Assigned;
    let next = first_word(after(text, value.end).trim_start());
    let stands_alone = is_delimited || value.ends_clause(text);
    match value.shape {
        Shape::StandIn => false,
        Shape::Random | Shape::Strong => {
            slot.gap < Gap::Other || !is_identifier(text, &value.range)
        }
        _ if label.is_plural && slot.link != Link::Assigned => false,
        Shape::Mixed if slot.gap == Gap::Other => stands_alone && has_both_cases(word),
        _ if slot.gap == Gap::Other => false,
        Shape::Mixed => true,
        Shape::Digits => stands_alone || (word.len() > 4 && FUNCTION_WORD.has(next)),
        _ if is_delimited => {
            slot.link != Link::Beside || value.ends_clause(text) || FUNCTION_WORD.has(next)
        }
        Shape::Phrase if word.matches(['-', '_', '.']).count() >= 2 => {
            slot.link != Link::Beside || label.follows_a_user(text)
        }
        _ if !stands_alone || is_prose(word) => false,
        _ if slot.link == Link::Beside => {
            before(text, label.range.start).trim_end().ends_with([',', '/'])
                && label.follows_a_user(text)
        }
        _ => true,
    }
}

/// Whether `whole` is several words without quotes that do not read as prose.
fn is_a_passphrase(text: &str, label: &Label, slot: Slot, whole: Range<usize>) -> bool {
    let phrase = &text[whole.clone()];
    let fewest = if label.name == Name::Passphrase { 3 } else { 4 };
    slot.gap < Gap::Other
        && phrase.split(' ').count() >= fewest
        && phrase.is_ascii()
        && Shape::of(phrase) == Shape::Phrase
        && !is_inflected(first_word(phrase))
        && !words(phrase).any(|word| FUNCTION_WORD.has(word))
        && !after(text, whole.end).trim_start().starts_with(char::is_alphanumeric)
}

fn is_a_pin(text: &str, label: &Label, slot: Slot, value: &Value) -> bool {
    let is_code = text[label.range.clone()].to_ascii_lowercase().starts_with("code");
    let next = first_word(after(text, value.end).trim_start());
    (label.is_qualified || !is_code)
        && match value.shape {
            Shape::Digits => value.ends_clause(text) || FUNCTION_WORD.has(next),
            shape => is_code && shape >= Shape::Strong && slot.gap == Gap::Empty,
        }
}

fn is_a_key(text: &str, label: &Label, slot: Slot, value: &Value) -> bool {
    let word = &text[value.range.clone()];
    let is_direct = slot.gap < Gap::Other && !label.is_plural;
    let is_named = is_direct && label.is_qualified;
    let is_delimited =
        slot.link == Link::Assigned || (value.is_quoted && slot.link != Link::Beside);
    match value.shape {
        _ if is_public(word) => false,
        Shape::Random if is_named => !is_identifier(text, &value.range),
        Shape::Random => {
            let is_commit = word.len() == 40 && is_hex(word) && slot.link != Link::Assigned;
            let says_commit =
                || words(after(text, value.end)).take(4).any(|word| IDENTIFIER.has(word));
            let is_long = word.len() >= 32 || has_both_cases(word) || label.name == Name::Token;
            is_long
                && label.name != Name::VaguePassword
                && !is_identifier(text, &value.range)
                && !(is_commit && says_commit())
                && (is_direct || has_both_cases(word))
        }
        Shape::Strong => is_direct && (is_named || label.name != Name::Key),
        Shape::Mixed if word.len() < 8 => is_named && slot.link == Link::Assigned,
        Shape::Mixed => {
            is_named || (is_direct && label.name == Name::Token && slot.link == Link::Assigned)
        }
        Shape::Digits => is_named && word.len() >= 8,
        Shape::Phrase | Shape::Word => is_named && is_delimited && word.len() >= 8,
        Shape::StandIn => false,
    }
}

/// A publishable key, a wallet's address, the id of an OpenPGP key, or the body of an SSH public key.
fn is_public(value: &str) -> bool {
    let is_key_id =
        [16, 40].contains(&value.len()) && is_hex(value) && !value.contains(char::is_lowercase);
    let is_address = value.strip_prefix("0x").is_some_and(|hex| hex.len() <= 40 && is_hex(hex));
    let prefixes = ["pk_", "pk.", "phc_", "age1", "ssh-", "AAAA", "SHA256:", "sha256", "sha512"];
    is_key_id || is_address || prefixes.iter().any(|prefix| value.starts_with(prefix))
}

/// Whether one of the last words before `value` calls it a commit, an id or the like.
fn is_identifier(text: &str, value: &Range<usize>) -> bool {
    let lead = before(text, value.start);
    let lead: Vec<_> =
        words(&lead[lead.ceil_char_boundary(lead.len().saturating_sub(32))..]).collect();
    lead.iter().rev().take(3).any(|word| IDENTIFIER.has(word))
}

/// Adds what looks like a credential in `range`, which is near `label` but not joined to it.
fn nearby(text: &str, label: &Label, range: Range<usize>, found: &mut Vec<Secret>) {
    for (word, shape) in unusual_words(text, range.clone()) {
        let value = &text[word.clone()];
        if label.name == Name::Login && shape != Shape::Random {
            let pair =
                Value::at(text, word.start).and_then(|value| logins::pair(text, &value, false));
            if let Some(password) = pair {
                found.push(password);
                continue;
            }
        }
        if shape < Shape::Strong || is_public(value) || is_identifier(text, &word) {
            continue;
        }
        let is_same_sentence = !text[range.start..word.start].contains(". ");
        let is_random = shape == Shape::Random && value.len() >= 20;
        let is_long_hex = is_hex(value) && value.len() >= 32 && value.len() != 40;
        let is_credential = match label.name {
            Name::Password | Name::Passphrase => has_both_cases(value),
            Name::Login | Name::VaguePassword => {
                shape == Shape::Strong
                    && has_both_cases(value)
                    && value.contains(['!', '#', '$', '@', '%', '&'])
            }
            _ if !is_random => false,
            Name::Token => has_both_cases(value) || is_long_hex,
            _ => has_both_cases(value) || (label.is_qualified && is_long_hex),
        };
        let is_sure_label = label.is_qualified
            || matches!(label.name, Name::Password | Name::Passphrase | Name::Token);
        if is_credential && is_same_sentence {
            found.push(Secret::new(word, what(label)));
        } else if is_credential || is_sure_label {
            found.push(Secret::possible(word));
        }
    }
}
