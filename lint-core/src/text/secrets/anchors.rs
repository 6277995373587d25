//! Finds the few places in a text that are worth a closer look.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};

use super::commands;
use super::lexicon::{ACCOUNT, KEY, LOGIN, PASSPHRASE, PASSWORD, PIN, TOKEN, VAGUE_PASSWORD};

/// The library searches with vector instructions for up to this many patterns, if case matters.
const PATTERNS_A_SEARCH: usize = 64;
/// One pattern shorter than this slows the search for all the others, so they are searched apart.
const SHORT_PATTERN: usize = 4;

/// The sections of `data/labels.txt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Password,
    Passphrase,
    VaguePassword,
    Pin,
    Token,
    Key,
    Login,
    Account,
}

impl Name {
    pub fn is_password(self) -> bool {
        matches!(self, Self::Password | Self::Passphrase)
    }

    pub fn is_key(self) -> bool {
        matches!(self, Self::Token | Self::Key)
    }

    pub fn is_user(self) -> bool {
        matches!(self, Self::Login | Self::Account)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Anchor {
    Label(Name),
    /// The `://` of a URL.
    Url,
    /// A part of a command that may take a password.
    Command,
    /// The slash of `user / password`.
    Slash,
    /// The first line of a key in PEM form.
    Armour,
}

struct Search {
    automaton: AhoCorasick,
    /// For each pattern, what it stands for and that word's length.
    anchors: Vec<(Anchor, usize)>,
}

static SEARCHES: LazyLock<Vec<Search>> = LazyLock::new(|| {
    let mut all = patterns();
    all.sort_unstable();
    let (short, long): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|(pattern, ..)| pattern.len() < SHORT_PATTERN);
    let search = |patterns: &[(String, Anchor, usize)]| Search {
        automaton: AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .kind(Some(AhoCorasickKind::NoncontiguousNFA))
            .build(patterns.iter().map(|(pattern, ..)| pattern))
            .expect("a few short patterns fit"),
        anchors: patterns.iter().map(|&(_, anchor, length)| (anchor, length)).collect(),
    };
    long.chunks(PATTERNS_A_SEARCH).chain([&short[..]]).map(search).collect()
});

fn patterns() -> Vec<(String, Anchor, usize)> {
    let labels = [
        (&PASSWORD, Name::Password),
        (&PASSPHRASE, Name::Passphrase),
        (&VAGUE_PASSWORD, Name::VaguePassword),
        (&PIN, Name::Pin),
        (&TOKEN, Name::Token),
        (&KEY, Name::Key),
        (&LOGIN, Name::Login),
        (&ACCOUNT, Name::Account),
    ];
    let labels = labels
        .into_iter()
        .flat_map(|(words, name)| words.iter().map(move |word| (word, Anchor::Label(name))));
    let marks = commands::MARKS.map(|mark| (mark, Anchor::Command));
    let others = [("://", Anchor::Url), (" / ", Anchor::Slash), ("-----begin", Anchor::Armour)];
    let mut patterns = Vec::new();
    for (word, anchor) in labels.chain(marks).chain(others) {
        let spellings = match word.chars().next() {
            // Two letters alone would be found too often.
            _ if word.len() == 2 => [' ', ':', '=', '*'].map(|next| format!("{word}{next}")).into(),
            // Only ASCII letters of the text are put in lower case.
            Some(first) if !first.is_ascii() && first.is_lowercase() => {
                vec![word.to_owned(), first.to_uppercase().chain(word.chars().skip(1)).collect()]
            }
            _ => vec![word.to_owned()],
        };
        patterns.extend(spellings.into_iter().map(|spelling| (spelling, anchor, word.len())));
    }
    patterns
}

/// The anchors of `text`, in order.
pub fn find(text: &str) -> Vec<(Range<usize>, Anchor)> {
    let lower = text.to_ascii_lowercase();
    let mut found = Vec::new();
    for search in SEARCHES.iter() {
        found.extend(search.automaton.find_iter(&lower).map(|hit| {
            let (anchor, length) = search.anchors[hit.pattern()];
            (hit.start()..text.ceil_char_boundary(hit.start() + length), anchor)
        }));
    }
    found.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
    found.dedup_by(|(next, _), (last, _)| next.end <= last.end);
    found
}
