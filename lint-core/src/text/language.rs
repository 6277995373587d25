//! The language of a text, and its words without the stop words of that language.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::words::{Term, words};

/// The sections of a word list.
const CODES: [&str; 11] = ["en", "de", "es", "fr", "it", "nl", "pt", "ru", "ja", "ko", "zh"];

/// A language that the word lists have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language(u8);

/// A word that is no stop word, and where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// The word.
    pub term: Term,
    start: u32,
    end: u32,
}

/// For each stop word, whether each language has it.
static STOP_WORDS: LazyLock<FxHashMap<Term, [bool; Language::COUNT]>> = LazyLock::new(|| {
    let mut stop_words = FxHashMap::<_, [bool; _]>::default();
    for (language, word) in entries(include_str!("../../words/stop.txt")) {
        stop_words.entry(Term::of(word)).or_default()[language.index()] = true;
    }
    stop_words
});

impl Language {
    /// The language of a text that shows no other.
    pub const ENGLISH: Self = Self(0);
    const RUSSIAN: Self = Self(7);
    const JAPANESE: Self = Self(8);
    const KOREAN: Self = Self(9);
    const CHINESE: Self = Self(10);
    pub(super) const COUNT: usize = CODES.len();

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn has_stop_word(self, word: &str) -> bool {
        STOP_WORDS.get(&Term::of(word)).is_some_and(|languages| languages[self.index()])
    }

    /// The language with the most stop words in `text`, or the most characters of its own script.
    fn detect(text: &str, mut votes: [usize; Self::COUNT]) -> Self {
        // English words are common in notes of any language, so they outvote only the Latin script.
        // English wins a tie, unless a letter has an accent.
        let has_accent = !text.is_ascii() && text.contains(|c| ('à'..='ÿ').contains(&c));
        let english = std::mem::take(&mut votes[Self::ENGLISH.index()]);
        for count in votes.iter_mut().filter(|count| **count + usize::from(has_accent) <= english) {
            *count = 0;
        }
        for c in if text.is_ascii() { "" } else { text }.chars() {
            match c {
                '\u{400}'..='\u{4ff}' => votes[Self::RUSSIAN.index()] += 1,
                // Japanese also has Chinese characters, up to a few for each kana.
                '\u{3040}'..='\u{30ff}' => votes[Self::JAPANESE.index()] += 8,
                '\u{ac00}'..='\u{d7af}' => votes[Self::KOREAN.index()] += 1,
                '\u{3400}'..='\u{9fff}' => votes[Self::CHINESE.index()] += 1,
                _ => {}
            }
        }
        let all = (0..Self::COUNT as u8).rev().map(Self);
        all.max_by_key(|language| votes[language.index()]).unwrap_or(Self::ENGLISH)
    }
}

impl Token {
    /// Its offsets.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The language of `text[range]`, unless that is `known`, and its tokens.
pub fn tokenize(
    text: &str,
    range: Range<usize>,
    known: Option<Language>,
) -> (Language, Vec<Token>) {
    let (stop_words, part) = (&*STOP_WORDS, &text[range.clone()]);
    let (mut tokens, mut votes) = (Vec::with_capacity(part.len() / 8), [0; Language::COUNT]);
    for word in words(part) {
        let term = Term::of(&part[word.clone()]);
        if let Some(languages) = stop_words.get(&term) {
            votes.iter_mut().zip(languages).for_each(|(count, has)| *count += usize::from(*has));
            if languages[Language::ENGLISH.index()] {
                continue;
            }
        }
        let [start, end] = [word.start, word.end].map(|at| (range.start + at) as u32);
        tokens.push(Token { term, start, end });
    }
    let language = known.unwrap_or_else(|| Language::detect(part, votes));
    if language != Language::ENGLISH {
        tokens.retain(|token| stop_words.get(&token.term).is_none_or(|all| !all[language.index()]));
    }
    (language, tokens)
}

/// The terms of a short text, sorted and each once.
pub fn terms(text: &str) -> Vec<Term> {
    distinct(&tokenize(text, 0..text.len(), None).1)
}

/// The terms of `tokens`, sorted and each once.
pub fn distinct<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> Vec<Term> {
    let mut terms: Vec<_> = tokens.into_iter().map(|token| token.term).collect();
    terms.sort_unstable();
    terms.dedup();
    terms
}

/// The phrases of a word list. It has a `[code]` line for each language, then phrases in lower case
/// between commas and line ends. `#` starts a comment line.
pub(super) fn entries(list: &str) -> impl Iterator<Item = (Language, &str)> {
    list.split("\n[").skip(1).flat_map(|section| {
        let (code, phrases) = section.split_once(']').unwrap_or_default();
        let language = CODES.iter().position(|known| *known == code).expect("a listed language");
        let phrases = phrases.split([',', '\n']).map(str::trim).filter(|phrase| !phrase.is_empty());
        phrases.map(move |phrase| (Language(language as u8), phrase))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> (&str, Vec<&str>) {
        let (language, tokens) = tokenize(text, 0..text.len(), None);
        (CODES[language.index()], tokens.iter().map(|token| &text[token.range()]).collect())
    }

    #[test]
    fn only_a_texts_own_stop_words_and_english_ones_are_left_out() {
        assert_eq!(
            read("The die is cast in non ferrous metal").1,
            ["die", "cast", "non", "ferrous", "metal"]
        );
        assert_eq!(read("Der Cache für die Suche is warm"), ("de", vec!["Cache", "Suche", "warm"]));
    }

    #[test]
    fn a_script_names_its_language_among_english_words() {
        for (text, code) in [
            ("The cache of the app 已经删除", "zh"),
            ("請求書の出力", "ja"),
            ("the cache 삭제", "ko"),
            ("удалили the cache", "ru"),
            ("Cache", "en"),
        ] {
            assert_eq!(read(text).0, code, "{text}");
        }
    }
}
