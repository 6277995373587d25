//! Signs that one of two like texts corrects the other. Merging them would lose the correction.

use memlint_core::evidence::prose::Analyzed;
use memlint_core::evidence::similarity::{has_same_text, variant_sentences};
use memlint_core::text::markdown::code_spans;
use memlint_core::text::passage::Passage;
use rustc_hash::FxHashSet;

/// The most changed sentences on each side that are compared letter by letter.
const MOST_SENTENCES: usize = 12;
/// These do not change what a sentence says.
const MARKUP: &str = "*_`\"',;:()";

/// Word lists know only some negations and values, so any small change to a copy counts too.
pub fn may_correct(one: Analyzed, other: Analyzed) -> bool {
    !variant_sentences(one, other).is_empty() || is_edited_copy(one, other)
}

fn is_edited_copy(one: Analyzed, other: Analyzed) -> bool {
    let bodies = [one, other].map(Analyzed::body);
    if has_same_text(one, other) {
        return !code(bodies[0]).eq(code(bodies[1]));
    }
    let (own, theirs) = (changed(bodies[0], bodies[1]), changed(bodies[1], bodies[0]));
    let is_mostly_kept = |changed: &[&str], body: Passage| {
        2 * changed.iter().map(|sentence| sentence.len()).sum::<usize>() <= body.text().len()
    };
    if is_mostly_kept(&own, bodies[0]) || is_mostly_kept(&theirs, bodies[1]) {
        // A copy that only adds sentences corrects none.
        return !own.is_empty() && !theirs.is_empty();
    }
    own.len().max(theirs.len()) <= MOST_SENTENCES
        && own.iter().any(|own| theirs.iter().any(|theirs| differ_in_one_place(own, theirs)))
}

/// The sentences of `own` that `other` lacks.
fn changed<'a>(own: Passage<'a>, other: Passage) -> Vec<&'a str> {
    let known: FxHashSet<_> = other.sentences().map(|sentence| letters(sentence.text())).collect();
    let all = own.sentences().map(Passage::text);
    all.filter(|sentence| !known.contains(&letters(sentence))).collect()
}

/// Whether three quarters of the longer are a start and an end that both have.
fn differ_in_one_place(one: &str, other: &str) -> bool {
    let (one, other) = (letters(one), letters(other));
    let start = one.iter().zip(&other).take_while(|(a, b)| a == b).count();
    let ends = one[start..].iter().rev().zip(other[start..].iter().rev());
    let end = ends.take_while(|(a, b)| a == b).count();
    4 * (start + end) >= 3 * one.len().max(other.len())
}

fn letters(sentence: &str) -> Vec<char> {
    let all = sentence.trim_start_matches("- ").chars().flat_map(char::to_lowercase);
    all.filter(|c| !c.is_whitespace() && !MARKUP.contains(*c)).collect()
}

/// In code, letter case matters.
fn code(body: Passage<'_>) -> impl Iterator<Item = &str> {
    code_spans(body.text()).into_iter().map(move |span| &body.text()[span])
}
