//! A sentence, taken apart into its subject, its values and what it denies.

use std::ops::Range;

use super::language::Token;
use super::markdown::code_spans;
use super::passage::{Emphasis, Passage};
use super::tags::Tag;
use super::words::Term;

/// A sentence, for comparison with others.
pub struct Statement<'a> {
    /// The sentence.
    pub passage: Passage<'a>,
    /// Its words in order, without those that deny or insist.
    pub words: Vec<Word<'a>>,
    /// Its numbers, its choices such as a package manager, and the code that it says a thing is.
    pub values: Vec<&'a str>,
}

/// A word of a [`Statement`].
#[derive(Clone, Copy)]
pub struct Word<'a> {
    /// The word without its letter case.
    pub term: Term,
    /// The word as written.
    pub text: &'a str,
    is_value: bool,
    is_denied: bool,
    start: usize,
}

impl<'a> Statement<'a> {
    /// Takes `passage` apart.
    pub fn read(passage: Passage<'a>) -> Self {
        let values = values(passage);
        let denied: Vec<_> =
            passage.cues(Tag::Negation).map(|cue| denied_by(passage, cue)).collect();
        let stance: Vec<_> = passage.cues(Tag::Negation).chain(passage.cues(Tag::Rule)).collect();
        let touches = |parts: &[Range<usize>], word: &Range<usize>| {
            parts.iter().any(|part| part.start < word.end && word.start < part.end)
        };
        let tokens = passage.tokens().iter().copied().map(Token::range);
        // A condition counts even if it is a stop word.
        let all = tokens.filter(|word| !touches(&stance, word)).chain(passage.cues(Tag::Condition));
        let word = |range: Range<usize>| {
            let text = passage.part(range.clone()).text();
            let (is_value, is_denied) = (touches(&values, &range), touches(&denied, &range));
            Word { term: Term::of(text), text, is_value, is_denied, start: range.start }
        };
        let mut words: Vec<_> = all.map(word).collect();
        words.sort_by_key(|word| word.start);
        words.dedup_by_key(|word| word.start);
        let values = values.into_iter().map(|value| passage.part(value).text()).collect();
        Self { passage, words, values }
    }

    /// What it is about. Statements that differ only in a negation or in values have one subject.
    pub fn subject(&self) -> Vec<Term> {
        let mut terms: Vec<_> =
            self.words.iter().filter(|word| !word.is_value).map(|word| word.term).collect();
        // Around "before" or "unless", the order of the words is part of the meaning.
        if !self.passage.has(Tag::Condition) {
            terms.sort_unstable();
        }
        terms
    }

    /// Whether the two deny different things of what both name, as "use a, not b" and "use b" do.
    pub fn opposes(&self, other: &Self) -> bool {
        let in_both = self.words.iter().filter_map(|word| {
            let twin = other.words.iter().find(|twin| twin.term == word.term)?;
            Some((word.is_denied, twin.is_denied))
        });
        let denials: Vec<_> = in_both.filter(|(one, other)| *one || *other).collect();
        // "Never without approval" and "only after approval" agree.
        let has_same_conditions = || self.conditions().eq(other.conditions());
        !denials.is_empty()
            && denials.iter().all(|(one, other)| one != other)
            && has_same_conditions()
    }

    fn conditions(&self) -> impl Iterator<Item = Term> {
        self.passage.cues(Tag::Condition).map(|cue| Term::of(self.passage.part(cue).text()))
    }

    /// Whether two statements with one subject cannot both hold.
    pub fn contradicts(&self, other: &Self) -> Option<Contradiction> {
        let (own, theirs) = (self.values_not_in(other), other.values_not_in(self));
        match (own.as_slice(), theirs.as_slice()) {
            ([], []) => self.opposes(other).then_some(Contradiction::Negation),
            ([own], [theirs]) => {
                // Two things can both be forbidden, or both be finished.
                let is_plain = |side: &Self| {
                    !side.passage.has(Tag::Negation)
                        && !side.passage.states(Tag::Done, Emphasis::None)
                };
                let has_subject = self.subject().len() + usize::from(unit(own).is_none()) > 1;
                let is_a_value = has_subject && !self.names_by_number();
                (is_a_value && is_plain(self) && is_plain(other) && are_rivals(own, theirs))
                    .then_some(Contradiction::Value)
            }
            _ => None,
        }
    }

    /// Whether one has all the words of the other in some form, and at most one more in five.
    pub fn says_the_same_as(&self, other: &Self) -> bool {
        let new_in = |own: &Self, other: &Self| {
            own.words
                .iter()
                .filter(|word| !other.words.iter().any(|twin| word.is_form_of(twin)))
                .count()
        };
        let (new, missing) = (new_in(self, other), new_in(other, self));
        new.min(missing) == 0 && 5 * new.max(missing) <= self.words.len().max(other.words.len())
    }

    /// Whether the two are one statement, but for a negation or a value.
    pub fn is_correction_of(&self, other: &Self) -> bool {
        (self.opposes(other) && self.says_the_same_as(other))
            || (self.has_other_values(other) && self.subject() == other.subject())
    }

    /// Whether the two read alike, but differ in a negation, a value or one replaced word.
    pub fn is_variant_of(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.words, &other.words);
        let shared =
            own.iter().filter(|word| theirs.iter().any(|twin| word.is_form_of(twin))).count();
        if 5 * shared < 3 * own.len().max(theirs.len()) {
            return self.is_correction_of(other);
        }
        let in_step = |(one, other): &(&Word, &Word)| one.is_form_of(other);
        let start = own.iter().zip(theirs).take_while(in_step).count();
        let end =
            own[start..].iter().rev().zip(theirs[start..].iter().rev()).take_while(in_step).count();
        let moved = own.iter().zip(theirs).filter(|pair| !in_step(pair)).count();
        let is_replaced =
            [own, theirs].iter().all(|words| (1..=2).contains(&(words.len() - start - end)));
        let is_swapped = own.len() == theirs.len() && shared == own.len() && moved == 2;
        let has_other_conditions = shared == own.len().min(theirs.len())
            && self.passage.has(Tag::Condition) != other.passage.has(Tag::Condition);
        self.opposes(other)
            || self.has_other_values(other)
            || is_replaced
            || is_swapped
            || has_other_conditions
    }

    /// Whether a bare number says which thing is meant, as in "HTTP 429" and "Notes on incident 4411".
    fn names_by_number(&self) -> bool {
        self.words.windows(2).any(|pair| {
            let (noun, number) = (pair[0], pair[1]);
            let is_next =
                self.passage.part(noun.start..number.start).text().trim_end() == noun.text;
            let is_bare = number.is_value
                && self
                    .values
                    .iter()
                    .any(|value| value.starts_with(number.text) && unit(value) == Some(""));
            is_next
                && is_bare
                && noun.text.is_ascii()
                && (noun.text.starts_with(char::is_uppercase) || self.subject().len() < 3)
        })
    }

    fn has_other_values(&self, other: &Self) -> bool {
        !self.values_not_in(other).is_empty() && !other.values_not_in(self).is_empty()
    }

    fn values_not_in(&self, other: &Self) -> Vec<&'a str> {
        let is_new =
            |value: &&str| !other.values.iter().any(|twin| twin.eq_ignore_ascii_case(value));
        self.values.iter().copied().filter(is_new).collect()
    }
}

/// The ways in which two statements with one subject cannot both hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contradiction {
    /// One denies what the other says.
    Negation,
    /// They give different values for one thing.
    Value,
}

impl Word<'_> {
    /// Whether it is `other`, or differs from it only in an ending of one or two letters.
    pub fn is_form_of(&self, other: &Self) -> bool {
        let is_inflected = || {
            let same = self
                .text
                .chars()
                .zip(other.text.chars())
                .take_while(|(a, b)| a.eq_ignore_ascii_case(b));
            let stem = same.count();
            let fits = |word: &str| {
                word.chars().count() <= stem + 2 && word.chars().all(char::is_alphabetic)
            };
            stem >= 4 && fits(self.text) && fits(other.text)
        };
        self.term == other.term || is_inflected()
    }
}

/// The clause of a negation. A phrase such as "instead of" starts a clause of its own.
fn denied_by(passage: Passage, cue: Range<usize>) -> Range<usize> {
    let clause = passage.clause_at(cue.clone());
    let starts_clause = passage.part(cue.clone()).text().contains(' ')
        && !clause.after(cue.end).tokens().is_empty();
    if starts_clause { cue.start..clause.range().end } else { clause.range() }
}

fn values(passage: Passage) -> Vec<Range<usize>> {
    let (text, start) = (passage.text(), passage.range().start);
    let amounts = numbers(text).filter(|number| !is_ordinal(text, number.clone())).map(|number| {
        let rest = text[number.end..].trim_start_matches(|c: char| c.is_ascii_alphabetic());
        number.start..text.len() - rest.len()
    });
    // "The default branch is `main`".
    let named = text.ends_with('`').then(|| code_spans(text).pop()).flatten().filter(|code| {
        [" is", " are", ":", "="]
            .iter()
            .any(|link| text[..code.start].trim_end_matches(['`', ' ']).ends_with(link))
    });
    let amounts =
        amounts.filter(|number| named.as_ref().is_none_or(|code| number.end <= code.start));
    let mut values: Vec<_> =
        amounts.chain(named.clone()).map(|value| start + value.start..start + value.end).collect();
    // As the first word, a tool is what the statement is about.
    let choices = passage
        .cues(Tag::Choice)
        .filter(|cue| passage.before(cue.start).text().contains(char::is_alphanumeric));
    values.extend(choices);
    values
}

/// Each number or version that stands by itself, such as `8080`, `v8.2` without its `v`, or the
/// `30` of `30s`. Dates, and digits inside names and paths, are not values.
pub fn numbers(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_joined = |c: char| c.is_ascii_alphanumeric() || "_-/.".contains(c);
    let starts = text.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_digit());
    starts.filter_map(move |(start, _)| {
        let before = &text[..start];
        if before.strip_suffix('v').unwrap_or(before).ends_with(is_joined) {
            return None;
        }
        let rest = text[start..].trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let end = start + text[start..text.len() - rest.len()].trim_end_matches('.').len();
        let after_unit = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let goes_on = after_unit.starts_with(|c: char| c.is_ascii_digit() || "_-/年月".contains(c));
        (!goes_on).then_some(start..end)
    })
}

/// Whether `number` says which one is meant, as in "#41" or "Step 2 needs a restart", not how much.
fn is_ordinal(text: &str, number: Range<usize>) -> bool {
    let before = text[..number.start].trim_end();
    let is_in_subject = super::words::words(before).count() <= 1
        && !before.ends_with([':', '=', '*'])
        && !text[number.clone()].contains('.')
        && text[number.end..].contains(char::is_alphabetic);
    before.ends_with(['#', '§']) || is_in_subject
}

/// The letters after a number, if `value` is one.
fn unit(value: &str) -> Option<&str> {
    let rest = value.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    (rest.len() < value.len()).then_some(rest)
}

/// "30s" and "30000ms" may be one amount, and "3.12.4" is a "3.12".
fn are_rivals(one: &str, other: &str) -> bool {
    let is_finer = |long: &str, short: &str| {
        long.strip_prefix(short).is_some_and(|rest| rest.starts_with('.'))
    };
    unit(one) == unit(other) && !is_finer(one, other) && !is_finer(other, one)
}
