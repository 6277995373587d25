//! How two memories that are alike differ.

use rustc_hash::FxHashSet;

use crate::evidence::prose::Analyzed;
use crate::text::count;
use crate::text::passage::Passage;
use crate::text::statement::Statement;

/// A longer sentence says more than one thing.
const LONGEST_STATEMENT: usize = 400;
/// The most sentences on each side that are compared with one another, apart from identical ones.
const MOST_STATEMENTS: usize = 200;
/// In a text of so few sentences, each one matters.
const FEW_STATEMENTS: usize = 3;
/// The most characters of a quote.
const QUOTE: usize = 120;

/// Whether the bodies differ only in white space and letter case.
pub fn has_same_text(one: Analyzed, other: Analyzed) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase)
    }
    letters(one.body().text()).eq(letters(other.body().text()))
}

/// The sentences of the two that read alike, but differ in a negation, a value or one word.
pub fn variant_sentences<'a>(one: Analyzed<'a>, other: Analyzed<'a>) -> Vec<[Passage<'a>; 2]> {
    let only_in = |own: Analyzed<'a>, other: Analyzed<'a>| {
        let in_both: FxHashSet<_> = other.sentences().map(Passage::text).collect();
        let own = own.sentences().filter(|sentence| {
            sentence.range().len() <= LONGEST_STATEMENT && !in_both.contains(sentence.text())
        });
        own.take(MOST_STATEMENTS).map(Statement::read).collect::<Vec<_>>()
    };
    let (own, theirs) = (only_in(one, other), only_in(other, one));
    // Where much is worded afresh, some sentences read alike by chance, and only a closer match counts.
    let is_edited = |changed: usize, text: Analyzed| {
        changed <= FEW_STATEMENTS || 2 * changed <= text.sentences().count()
    };
    let is_an_edit = is_edited(own.len(), one) || is_edited(theirs.len(), other);
    let differ = |own: &Statement, theirs: &Statement| {
        if is_an_edit { own.is_variant_of(theirs) } else { own.is_correction_of(theirs) }
    };
    let pairs = own.iter().flat_map(|own| theirs.iter().map(move |theirs| (own, theirs)));
    pairs
        .filter(|(own, theirs)| differ(own, theirs))
        .map(|(own, theirs)| [own.passage, theirs.passage])
        .collect()
}

/// Lines of evidence that say how `copy` differs from `kept`. Each comes with the name to call it by.
pub fn describe(
    (kept, kept_name): (Analyzed, &str),
    (copy, name): (Analyzed, &str),
) -> Vec<String> {
    if has_same_text(kept, copy) {
        return vec![format!("{name} has the same text")];
    }
    let lines: Vec<_> =
        [only_in(copy, name, kept), only_in(kept, kept_name, copy)].into_iter().flatten().collect();
    if lines.is_empty() { vec![format!("{name} is worded differently")] } else { lines }
}

/// Quotes the sentence of `own` with the most words that `other` lacks, of those where that is half or more.
fn only_in(own: Analyzed, name: &str, other: Analyzed) -> Option<String> {
    let known: FxHashSet<_> =
        other.passages().flat_map(Passage::tokens).map(|token| token.term).collect();
    let counted = own.sentences().map(|sentence| {
        (sentence.tokens().iter().filter(|token| !known.contains(&token.term)).count(), sentence)
    });
    let news: Vec<_> =
        counted.filter(|(new, sentence)| *new > 1 && 2 * new >= sentence.tokens().len()).collect();
    let (_, newest) = news.iter().rev().max_by_key(|(new, _)| *new)?;
    let more = match news.len() - 1 {
        0 => String::new(),
        more => format!(" (and {})", count(more, "more sentence")),
    };
    Some(format!("only in {name}: {}{more}", own.store.quote(own.span(*newest), QUOTE)))
}
