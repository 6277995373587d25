//! The names that an index gives to notes without a link or a whole file name.

use rustc_hash::FxHashSet;

use crate::text::file_names::without_type;
use crate::text::markdown::BlockKind;
use crate::{Document, Store};

/// The most letters of a shortened type, as in `ref_hosts`.
const SHORT_TYPE: usize = 4;
/// The fewest bytes, after its type, of a name that is cut short.
const SHORTEST_START: usize = 6;

/// Words that may be names of notes, folded.
#[derive(Default)]
pub(super) struct ShortNames {
    /// Those that name a note only if they are all of its stem.
    stems: FxHashSet<String>,
    /// Those that may also be its stem without the type.
    untyped: FxHashSet<String>,
    /// Those that end in an ellipsis.
    starts: Vec<String>,
}

impl ShortNames {
    pub fn in_lists<'a>(lists: impl Iterator<Item = &'a Document>) -> Self {
        let mut names = Self::default();
        for doc in lists {
            let markup = doc.markup();
            let blocks = markup.blocks.iter().filter(|b| !matches!(b.kind, BlockKind::Heading(_)));
            for range in blocks.map(|block| block.range.clone()) {
                let text = &doc.text[range.clone()];
                let is_pointer = text.contains("](");
                for (at, word) in words(text) {
                    let (before, after) = (&text[..at], &text[at + word.len()..]);
                    // A word in a path belongs to a file of the project.
                    let is_in_path = before.ends_with(['/', '.']) || after.starts_with('/');
                    if !is_in_path && !markup.in_comment(range.start + at) {
                        names.add(before, word, after, is_pointer);
                    }
                }
            }
        }
        names
    }

    /// In the hook of a pointer, and in a sentence, ordinary words match the names of notes by chance.
    fn add(&mut self, before: &str, word: &str, after: &str, is_pointer: bool) {
        let is_compound = word.contains(['_', '-']);
        let is_file = after.starts_with(".md");
        let has_other_extension = !is_file
            && after.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
        let is_listed = !is_pointer
            && !word.contains(char::is_uppercase)
            && before.trim_end().chars().next_back().is_none_or(|c| "-*+`|·,;:{(：、".contains(c))
            && (is_file || after.trim_start().chars().next().is_none_or(|c| !c.is_alphanumeric()));
        if has_other_extension || before.ends_with('(') && is_pointer || !is_compound && !is_listed
        {
            return;
        }
        let name = Store::fold_name(word);
        let is_cut = after.starts_with('…') || after.starts_with("...");
        if is_cut && without_type(&name).unwrap_or(&name).len() >= SHORTEST_START {
            self.starts.push(name.clone());
        }
        if is_listed || (!is_pointer && word.contains('_')) {
            let rest = name.split_once('-').filter(|(first, _)| is_short_type(first));
            self.untyped.extend(rest.map(|(_, rest)| rest.to_owned()));
            self.untyped.insert(name.clone());
        }
        if !is_pointer || word.contains('_') || without_type(&name).is_some() {
            self.stems.insert(name);
        }
    }

    /// Whether one of them names the file with this stem.
    pub fn contains(&self, stem: &str) -> bool {
        let stem = Store::fold_name(stem);
        let untyped = without_type(&stem);
        let is_start = |start: &String| {
            stem.starts_with(start) || untyped.is_some_and(|rest| rest.starts_with(start))
        };
        self.stems.contains(&stem)
            || untyped.is_some_and(|rest| self.untyped.contains(rest))
            || self.starts.iter().any(is_start)
    }
}

/// Each run of letters and digits, joined by `_` or `-`, with its offset.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let pieces = text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
    let placed = pieces.scan(0, |end, piece| {
        *end += piece.len();
        let rest = piece.trim_start_matches(|c: char| !c.is_alphanumeric());
        Some((*end - rest.len(), rest.trim_end_matches(|c: char| !c.is_alphanumeric())))
    });
    placed.filter(|(_, word)| !word.is_empty())
}

/// Whether `word` is some of the letters of a type, in order and from the first, such as `fb`.
fn is_short_type(word: &str) -> bool {
    let shortens = |kind: &&str| {
        let mut letters = kind.chars();
        kind.chars().next() == word.chars().next()
            && word.chars().all(|wanted| letters.any(|letter| letter == wanted))
    };
    word.len() <= SHORT_TYPE && ["user", "feedback", "project", "reference"].iter().any(shortens)
}
