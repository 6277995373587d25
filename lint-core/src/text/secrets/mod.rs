//! Finds credentials. The core needs this, and not only the safety pass, because every rule's
//! output is masked.
//!
//! Labels and long runs of a token's characters are found first. Only the text around them is read.

mod anchors;
mod blocks;
mod commands;
mod judge;
mod label;
mod lexicon;
mod link;
mod logins;
mod secret;
mod shape;
mod stated;
mod value;
mod vendors;

use anchors::Anchor;
use label::Label;
pub use secret::Secret;
use shape::Shape;

/// The credentials in `text`, and what may be one, in order and apart.
pub fn find(text: &str) -> Vec<Secret> {
    let mut found = Vec::new();
    vendors::find(text, &mut found);
    let mut done = 0;
    for (range, anchor) in anchors::find(text) {
        if range.start < done {
            continue;
        }
        let earlier = found.len();
        match anchor {
            Anchor::Label(name) => {
                if let Some(label) = Label::read(text, range.clone(), name) {
                    stated::find(text, &label, &mut found);
                }
            }
            Anchor::Url => found.extend(logins::in_url(text, range.end)),
            Anchor::Command => found.extend(commands::password(text, range.clone())),
            Anchor::Slash => found.extend(logins::around_slash(text, range.clone())),
            Anchor::Armour => found.extend(vendors::private_key(text, range.end)),
        }
        // A label inside a value is part of that value.
        let is_next = |secret: &&Secret| {
            secret.what.is_some() && secret.range.start <= range.end + "**: `".len()
        };
        done = found.get(earlier).filter(is_next).map_or(done, |secret| secret.range.end);
    }
    found.extend(unlabelled_passwords(text));
    let mut found = merged(found);
    let mut limit = text.len();
    for Secret { range, .. } in found.iter_mut().rev() {
        range.end = value::whole_end(text, range.clone(), limit);
        limit = range.start;
    }
    found.extend(neighbours(text, &found));
    merged(found)
}

/// Joins those that overlap. A vendor's name says more than "password", and is found first.
fn merged(found: Vec<Secret>) -> Vec<Secret> {
    let mut found: Vec<_> = found.into_iter().enumerate().collect();
    found.sort_by_key(|(_, secret)| secret.range.start);
    found.dedup_by(|(next_rank, next), (rank, last)| {
        let overlaps = next.range.start < last.range.end;
        if overlaps {
            last.range.end = last.range.end.max(next.range.end);
            if next.what.is_some() && (last.what.is_none() || next_rank < rank) {
                (*rank, last.what) = (*next_rank, next.what);
            }
        }
        overlaps
    });
    found.into_iter().map(|(_, secret)| secret).collect()
}

/// Logins before an `@`, and words such as `Marmot2026!`, which are masked even with no label.
fn unlabelled_passwords(text: &str) -> Vec<Secret> {
    let (mut found, mut done) = (Vec::new(), 0);
    for symbol in memchr::memchr3_iter(b'!', b'#', b'@', text.as_bytes()) {
        if text[symbol..].starts_with('@') {
            found.extend(logins::before_host(text, symbol));
        }
        if symbol < done || !text[..symbol].ends_with(|c: char| c.is_ascii_alphanumeric()) {
            continue;
        }

        let lead = value::before(text, symbol).bytes().rev().take_while(u8::is_ascii_graphic);
        let tail = value::after(text, symbol).bytes().take_while(u8::is_ascii_graphic);
        done = symbol + tail.count();
        let words = value::unusual_words(text, symbol - lead.count()..done);
        let typed = words.filter(|(word, shape)| {
            *shape == Shape::Strong && shape::is_typed(&text[word.clone()])
        });
        found.extend(typed.map(|(range, _)| Secret {
            what: logins::follows_way_in(text, range.start).then_some("password"),
            range,
        }));
    }
    found
}

/// What looks like a credential beside one, such as the other half of a key pair.
fn neighbours(text: &str, found: &[Secret]) -> Vec<Secret> {
    let (mut neighbours, mut done) = (Vec::new(), 0);
    for Secret { range, .. } in found.iter().filter(|secret| secret.what.is_some()) {
        let start = (range.start - value::before(text, range.start).len()).max(done);
        let end = range.end + value::after(text, range.end).len();
        for side in [start.min(range.start)..range.start, range.end..end] {
            let words = value::unusual_words(text, side).filter(|(word, shape)| {
                let is_long = word.len() >= 8 && !shape::is_hex(&text[word.clone()]);
                let is_apart = word.end <= range.start || word.start >= range.end;
                is_apart && (*shape >= Shape::Strong || (*shape == Shape::Mixed && is_long))
            });
            neighbours.extend(words.map(|(word, _)| Secret::possible(word)));
        }
        done = end;
    }
    neighbours
}

/// Whether `value` could also be an ordinary word, number or name.
pub fn is_ordinary(value: &str) -> bool {
    !value.contains('\n') && value.len() < 20 && Shape::of(value) < Shape::Strong
}

/// Hex digits that tell `value` from the one that replaces it, and may be stored.
///
/// A whole hash of a password would confirm a guess. So unless the value is too long and random to
/// guess, there are two digits, which one in 256 of all guesses shares. They have no salt, since
/// one password in several places would then give away more.
pub fn check_digits(value: &str) -> String {
    let is_random = |line: &str| line.len() >= 32 && Shape::of(line) == Shape::Random;
    let mut digits = super::digest(value.lines());
    if !value.lines().any(is_random) {
        digits.truncate(2);
    }
    digits
}
