//! Finds the phrases of the word lists in `lint-core/words/`.
//!
//! A phrase matches whole words on one line, in any letter case, or the start of a word if it ends in
//! `*`. CJK phrases match anywhere. A text gets the phrases of its own language and the English ones.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, Input, MatchKind};

use super::language::{Language, entries};
use super::words::is_letter;

/// A word list. Each file says what its phrases stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Tag {
    Choice,
    Condition,
    Disputed,
    Done,
    Everywhere,
    Left,
    Negation,
    Open,
    Past,
    Removed,
    Rule,
    Stack,
}

const LISTS: [(Tag, &str); 12] = [
    (Tag::Choice, include_str!("../../words/choice.txt")),
    (Tag::Condition, include_str!("../../words/condition.txt")),
    (Tag::Disputed, include_str!("../../words/disputed.txt")),
    (Tag::Done, include_str!("../../words/done.txt")),
    (Tag::Everywhere, include_str!("../../words/everywhere.txt")),
    (Tag::Left, include_str!("../../words/left.txt")),
    (Tag::Negation, include_str!("../../words/negation.txt")),
    (Tag::Open, include_str!("../../words/open.txt")),
    (Tag::Past, include_str!("../../words/past.txt")),
    (Tag::Removed, include_str!("../../words/removed.txt")),
    (Tag::Rule, include_str!("../../words/rule.txt")),
    (Tag::Stack, include_str!("../../words/stack.txt")),
];

/// A phrase of a list, found in a text.
#[derive(Clone, Debug)]
pub struct Cue {
    /// The list.
    pub tag: Tag,
    /// Where it stands.
    pub range: Range<usize>,
}

/// The phrases of one language.
struct Lexicon {
    search: AhoCorasick,
    /// For each pattern, the lists that have it, and whether each has it as a stem.
    meanings: Vec<Vec<(Tag, bool)>>,
}

impl Lexicon {
    fn new(language: Language) -> Self {
        let mut patterns = BTreeMap::<String, Vec<_>>::new();
        for (tag, list) in LISTS {
            // "No" denies in English, but is a stop word in Portuguese.
            let applies = |(of, phrase): &(Language, &str)| {
                *of == language || (*of == Language::ENGLISH && !language.has_stop_word(phrase))
            };
            for (_, listed) in entries(list).filter(applies) {
                let phrase = listed.trim_end_matches('*');
                for spelling in spellings(phrase) {
                    patterns.entry(spelling).or_default().push((tag, phrase != listed));
                }
            }
        }
        let search = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .kind(Some(AhoCorasickKind::ContiguousNFA))
            .ascii_case_insensitive(true)
            .prefilter(false)
            .build(patterns.keys());
        Self {
            search: search.expect("the lists are small"),
            meanings: patterns.into_values().collect(),
        }
    }
}

/// The search ignores only the case of ASCII letters, so the other forms are patterns of their own.
fn spellings(phrase: &str) -> Vec<String> {
    let mut all = vec![phrase.to_owned()];
    all.extend(phrase.contains('\'').then(|| phrase.replace('\'', "’")));
    if !phrase.is_ascii() {
        let (first, rest) = phrase.split_at(phrase.ceil_char_boundary(1));
        all.extend(
            [first.to_uppercase() + rest, phrase.to_uppercase()]
                .map(|form| form.to_ascii_lowercase()),
        );
        all.sort_unstable();
        all.dedup();
    }
    all
}

/// The cues in `text[range]`, in order. A part of a name such as `done.md` or `non-blocking` is none.
pub fn find(text: &str, range: Range<usize>, language: Language) -> Vec<Cue> {
    static LEXICONS: [OnceLock<Lexicon>; Language::COUNT] = [const { OnceLock::new() }; _];
    const JOINTS: [char; 3] = ['-', '_', '.'];
    let lexicon = LEXICONS[language.index()].get_or_init(|| Lexicon::new(language));
    let mut cues = Vec::new();
    for hit in lexicon.search.find_iter(Input::new(text).range(range)) {
        let (before, phrase, after) =
            (&text[..hit.start()], &text[hit.range()], &text[hit.end()..]);
        if phrase.starts_with(is_letter)
            && before.strip_suffix(JOINTS).unwrap_or(before).ends_with(is_letter)
        {
            continue;
        }
        let is_word = phrase.ends_with(is_letter);
        let rest = if is_word { after.trim_start_matches(is_letter) } else { after };
        if is_word && rest.strip_prefix(JOINTS).is_some_and(|rest| rest.starts_with(is_letter)) {
            continue;
        }
        let meanings = lexicon.meanings[hit.pattern()].iter();
        let fitting = meanings.filter(|(_, is_stem)| *is_stem || rest.len() == after.len());
        cues.extend(
            fitting.map(|&(tag, _)| Cue { tag, range: hit.start()..text.len() - rest.len() }),
        );
    }
    cues
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::language::tokenize;

    fn found(tag: Tag, text: &str) -> Vec<&str> {
        let cues = find(text, 0..text.len(), tokenize(text, 0..text.len(), None).0);
        cues.into_iter().filter(|cue| cue.tag == tag).map(|cue| &text[cue.range]).collect()
    }

    #[test]
    fn matches_words_stems_and_cjk_in_any_case() {
        assert_eq!(found(Tag::Removed, "It is No Longer used; REMOVED"), ["No Longer", "REMOVED"]);
        assert_eq!(found(Tag::Removed, "ÜBERHOLT, und das ist gelöscht"), ["ÜBERHOLT", "gelöscht"]);
        assert_eq!(found(Tag::Removed, "Удалили его"), ["Удалили"]);
        assert_eq!(found(Tag::Removed, "已经删除了"), ["删除"]);
        assert_eq!(found(Tag::Negation, "Don’t"), ["Don’t"]);
    }

    #[test]
    fn parts_of_words_and_names_are_no_cues() {
        assert!(found(Tag::Done, "undone, doner, done.md, well-done, is_done").is_empty());
    }

    #[test]
    fn a_list_applies_in_its_own_language() {
        assert!(found(Tag::Negation, "Non-blocking calls are non trivial in the pool").is_empty());
        assert_eq!(found(Tag::Negation, "Non usare il pool"), ["Non"]);
        assert!(found(Tag::Negation, "Os dados ficam no banco").is_empty());
    }
}
