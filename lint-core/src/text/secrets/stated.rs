//! Finds the values of a label: after it, below it, before it, or elsewhere in its sentence.

use std::ops::Range;

use super::anchors::Name;
use super::judge::{Claim, is_said_to_be_other};
use super::label::Label;
use super::lexicon::{AND, ARTICLE, FILLER, FUNCTION_WORD, PRONOUN, VERB, first_word, words};
use super::link::{Gap, Link, Slot};
use super::secret::Secret;
use super::shape::{
    Shape, has_both_cases, has_digit, is_disguised, is_hex, is_made_up, is_numbered_word,
    is_public, is_typed, is_unlike_ids,
};
use super::value::{Value, after, before, unusual_words};
use super::{blocks, logins};
use crate::text::words::is_cjk;

/// The most bytes from a vague label to its link.
const CLOSE: usize = 24;

/// Adds the values of `label`.
pub fn find(text: &str, label: &Label, found: &mut Vec<Secret>) {
    let line = after(text, label.range.end);
    if !may_have_value(text, label, line) {
        return;
    }
    let slots = label.slots(text);
    let gap = slots.last().map_or(Gap::Empty, |slot| slot.gap);
    if let Some(cells) = blocks::column_under(text, label.range.start) {
        for at in cells {
            at_slot(text, label, Slot { at, link: Link::Listed, gap }, found);
        }
        return;
    }
    if slots.iter().any(|slot| at_slot(text, label, *slot, found)) || label.name == Name::Pin {
        return;
    }
    nearby(text, label, label.range.end..label.range.end + line.len(), found);
    ahead(text, label, found);
    found.extend(word_ahead(text, label));
    if let Some(lines) = blocks::introduced_by(text, label.range.clone()) {
        below(text, label, gap, lines, found);
    }
}

/// A quick test, since most labels are words of prose. Only a sure label can have a plain word as
/// its value. The others need a digit or a link in the rest of their `line`, or lines below them.
fn may_have_value(text: &str, label: &Label, line: &str) -> bool {
    let has_link = line.bytes().take(CLOSE).any(|byte| matches!(byte, b':' | b'=' | b'|' | b'/'))
        || line.contains('：');
    let lead = || before(text, label.range.start);
    let is_heading = || lead().starts_with('#');
    match label.name {
        _ if label.is_qualified || label.name.is_password() => true,
        Name::Pin => has_digit(line),
        Name::Account => has_link || is_heading(),
        Name::VaguePassword if has_link || lead().contains(['@', ',', '=']) => true,
        // "el usuario kim y la clave tulip88"
        Name::VaguePassword => has_digit(line) && lead().rsplit(' ').take(3).any(|w| AND.has(w)),
        _ => {
            has_link
                || has_digit(line)
                || line.chars().all(is_cjk)
                || line.ends_with(':')
                || is_heading()
        }
    }
}

fn what(label: &Label) -> &'static str {
    if label.name.is_key() { "key or token" } else { "password" }
}

/// Adds the value at `slot`, and returns whether it is a credential.
fn at_slot(text: &str, label: &Label, slot: Slot, found: &mut Vec<Secret>) -> bool {
    // Most of these labels are words of prose, and `nearby` finds what little may follow them.
    let is_vague =
        !label.is_qualified && matches!(label.name, Name::Key | Name::Account | Name::Pin);
    if is_vague && slot.link == Link::Beside && !label.is_variable {
        return false;
    }
    let Some(value) = Value::at(text, slot.at) else {
        if label.name.is_password() && slot.is_direct() {
            found.extend(unspaced(text, slot.at).map(Secret::possible));
        }
        return false;
    };
    let names_both =
        before(text, label.range.start).trim_end().ends_with(['/', ':']) && !label.name.is_key();
    if label.name.is_user() || names_both {
        let is_direct = slot.gap < Gap::Other && label.name != Name::Account;
        let is_labelled = is_direct && (slot.link != Link::Beside || value.is_quoted);
        if let Some(password) = logins::pair(text, &value, is_labelled) {
            found.push(password);
            return true;
        }
    }
    let is_scheme = ["Basic", "Bearer", "Token", "Bot"].contains(&&text[value.range.clone()]);
    let value = is_scheme.then(|| Value::at(text, value.end)).flatten().unwrap_or(value);
    let claim = Claim::new(text, label, slot, value);
    let is_credential = claim.is_credential();
    if is_credential {
        found.push(Secret::new(claim.extent, what(label)));
    } else if claim.may_be_credential() {
        found.push(Secret::possible(claim.extent));
    }
    is_credential
}

/// The letters at `at` if they are all of a clause, in a script where a word looks like a sentence.
fn unspaced(text: &str, at: usize) -> Option<Range<usize>> {
    let line = after(text, at);
    let word = line.trim_start_matches([' ', '*']);
    let rest = word.trim_start_matches(char::is_alphanumeric);
    let is_alone = !rest.trim_start().starts_with(|c: char| c.is_alphanumeric() || c == '`');
    let end = at + line.len();
    (word.starts_with(is_cjk) && is_alone).then(|| end - word.len()..end - rest.len())
}

/// Adds the values in the `lines` that `label` introduces.
fn below(text: &str, label: &Label, gap: Gap, lines: Vec<Range<usize>>, found: &mut Vec<Secret>) {
    let is_alone = |line: &Range<usize>| {
        Value::at(text, line.start).is_some_and(|value| after(text, value.end).trim().is_empty())
    };
    // Several lines of one word each are a list, and not of passwords.
    let is_list = label.is_plural || lines.iter().skip(1).any(is_alone);
    let gap = if is_list || !lines.first().is_some_and(is_alone) { Gap::Other } else { gap };
    for line in lines {
        let slot = Slot { at: line.start, link: Link::Parted, gap };
        if !(is_alone(&line) && at_slot(text, label, slot, found)) {
            nearby(text, label, line, found);
        }
    }
}

/// Adds a value that stands before its label: "use `tulip88` as the password".
fn ahead(text: &str, label: &Label, found: &mut Vec<Secret>) {
    if !(label.name.is_password() || (label.name.is_key() && label.is_qualified)) {
        return;
    }
    let start = label.range.start - before(text, label.range.start).len();
    for (word, shape) in unusual_words(text, start..label.range.start) {
        let (value, between) =
            (&text[word.clone()], text.get(word.end..label.range.start).unwrap_or_default());
        let is_linked = words(between).count() <= 4
            && words(between).next().is_some_and(|link| link == "as" || VERB.has(link));
        let fits = match label.name.is_password() {
            true => shape >= Shape::Strong || (shape == Shape::Mixed && is_numbered_word(value)),
            false => shape == Shape::Random && !is_public(value),
        };
        if fits && is_linked && !label.is_denied && !label.is_plural {
            found.push(Secret::new(word, what(label)));
        } else if fits && shape >= Shape::Strong && !is_said_to_be_other(text, word.start) {
            found.push(Secret::possible(word));
        }
    }
}

/// A password of any shape before "as the password" or "is the password". Without quotes it may be
/// a word of the sentence.
fn word_ahead(text: &str, label: &Label) -> Option<Secret> {
    if !label.name.is_password() || label.is_denied || label.is_plural {
        return None;
    }
    let lead = before(text, label.range.start);
    let mut last =
        lead.rmatch_indices(' ').take(5).map(|(at, _)| (at, first_word(&lead[at + 1..])));
    let (link, _) = last.find(|(_, word)| *word == "as" || VERB.has(word))?;
    let start = lead[..link].rfind([' ', '(']).map_or(0, |at| at + 1);
    let value = Value::at(text, label.range.start - lead.len() + start)?;
    let is_linked =
        words(&lead[link..]).skip(1).all(|word| ARTICLE.has(word) || !FUNCTION_WORD.has(word));
    // In "as the password generator", the label is not the subject.
    let is_subject = Value::of(text, label.range.clone()).ends_phrase(text);
    let fits = value.shape > Shape::Name || is_disguised(&text[value.range.clone()]);
    let is_used = words(&lead[..start]).last().is_some_and(|word| word.eq_ignore_ascii_case("use"));
    (is_linked && is_subject && fits && (value.is_quoted || is_used))
        .then(|| Secret { what: value.is_quoted.then_some("password"), range: value.range })
}

/// Adds what looks like a credential in `range`, which is near `label` but not joined to it.
fn nearby(text: &str, label: &Label, range: Range<usize>, found: &mut Vec<Secret>) {
    for (word, shape) in unusual_words(text, range.clone()) {
        let value = &text[word.clone()];
        if let Some((_, password)) = value.split_once([':', '/']).filter(|_| !label.name.is_key()) {
            let is_labelled = label.name == Name::Login && is_numbered_word(password);
            let pair =
                Value::at(text, word.start).and_then(|both| logins::pair(text, &both, is_labelled));
            if let Some(password) = pair {
                found.push(password);
                continue;
            }
        }
        if shape < Shape::Mixed || is_public(value) || is_said_to_be_other(text, word.start) {
            continue;
        }
        let between = &text[range.start..word.start];
        let fits = fits_nearby(text, label, &word, shape, between);
        let is_in_reach = !between.contains(". ") || refers_back(between);
        let is_sure_label =
            label.is_qualified || label.name.is_password() || label.name == Name::Token;
        // With a colon, it is a setting of its own.
        if fits && is_in_reach && !value.contains(':') && !label.is_denied {
            found.push(Secret::new(word, what(label)));
        } else if fits
            || (is_sure_label && shape >= Shape::Strong)
            || (label.name.is_password() && is_made_up(value))
        {
            found.push(Secret::possible(word));
        }
    }
}

/// Whether the words `between` a label and a value end by referring back: "the new one is", "it's".
fn refers_back(between: &str) -> bool {
    let all: Vec<_> = words(between).filter(|word| !FILLER.has(word)).collect();
    match all[..] {
        ["s"] => true,
        [.., subject, verb] => PRONOUN.has(subject) && (verb == "s" || VERB.has(verb)),
        _ => false,
    }
}

/// Whether `word` looks enough like what `label` names to need no link to it.
fn fits_nearby(
    text: &str,
    label: &Label,
    word: &Range<usize>,
    shape: Shape,
    between: &str,
) -> bool {
    let value = &text[word.clone()];
    if label.name.is_key() {
        // A commit has 40 digits.
        let is_long_hex = value.len() >= 32 && value.len() != 40 && value.split('-').all(is_hex);
        let is_close = ((label.name == Name::Token || label.is_qualified)
            && !between.contains(is_cjk))
            || words(between).next().is_none();
        return shape == Shape::Random
            && value.len() >= 20
            && (is_unlike_ids(value) || (is_long_hex && is_close));
    }
    let is_of_a_user = || {
        (shape == Shape::Strong
            || is_made_up(value)
            || (value.len() >= 10 && shape == Shape::Mixed && has_both_cases(value)))
            && logins::follows_user_name(text, word.start)
    };
    is_typed(value)
        || is_of_a_user()
        || match label.name {
            Name::Password | Name::Passphrase => {
                let is_stated = !label.is_plural && refers_back(between);
                (shape >= Shape::Strong && has_both_cases(value))
                    || (is_stated
                        && (is_made_up(value) || value.chars().all(char::is_alphanumeric)))
            }
            // "The credentials are kim and tulip88."
            Name::Login => {
                is_made_up(value)
                    && words(between).next().is_some_and(|word| VERB.has(word))
                    && words(between).last() == Some("and")
            }
            _ => false,
        }
}
