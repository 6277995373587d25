//! Masks the credentials of a run in any text.

use std::fmt::Write;
use std::ops::Range;

use aho_corasick::{AhoCorasick, MatchKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::document::Document;
use crate::text::{hidden, secrets};

const MASK: &str = "[redacted]";

/// A password that is also an ordinary word is masked in other places only if it has this many bytes
/// and few files use it. Otherwise `admin` as a password would blank that word in every report.
const RARE_WORD_BYTES: usize = 6;
const RARE_WORD_FILES: usize = 3;

/// The credentials of a whole run. One that is recognised in one place is masked wherever it stands.
#[derive(Debug, Default)]
pub struct Secrets {
    search: Option<AhoCorasick>,
    /// For each pattern, whether it could be an ordinary word, and so counts only as a whole word.
    is_ordinary: Vec<bool>,
}

impl Secrets {
    pub(crate) fn of<'a>(documents: impl Iterator<Item = &'a Document>) -> Self {
        let documents: Vec<_> = documents.collect();
        let mut values: Vec<_> = documents.iter().flat_map(|doc| values_in(doc)).collect();
        values.sort_unstable();
        values.dedup();
        let all = Self::new(&values);
        if !all.is_ordinary.contains(&true) {
            return all;
        }
        let mut files: FxHashMap<&str, usize> = FxHashMap::default();
        for doc in documents {
            // Where a word is masked in any case, it is not in ordinary use.
            let used = all.hits(&doc.text, 0..doc.text.len()).filter(|hit| {
                let next = doc.secrets.partition_point(|secret| secret.range.end <= hit.start);
                doc.secrets.get(next).is_none_or(|secret| secret.range.start >= hit.end)
            });
            for value in used.map(|hit| &doc.text[hit]).collect::<FxHashSet<_>>() {
                *files.entry(value).or_default() += 1;
            }
        }
        let is_common = |value| files.get(value).is_some_and(|count| *count > RARE_WORD_FILES);
        values.retain(|value| !(secrets::is_ordinary(value) && is_common(*value)));
        Self::new(&values)
    }

    fn new(values: &[&str]) -> Self {
        let build =
            || AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(values).ok();
        Self {
            search: (!values.is_empty()).then(build).flatten(),
            is_ordinary: values.iter().map(|value| secrets::is_ordinary(value)).collect(),
        }
    }

    /// The bytes of the longest known credential.
    pub(super) fn longest(&self) -> usize {
        self.search.as_ref().map_or(0, AhoCorasick::max_pattern_len)
    }

    /// The known credentials in `range`.
    fn hits(&self, text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let input = aho_corasick::Input::new(text).range(range);
        let hits = self.search.as_ref().map(|search| search.find_iter(input)).into_iter().flatten();
        hits.filter(|hit| !self.is_ordinary[hit.pattern()] || is_whole_word(text, hit.range()))
            .map(|hit| hit.range())
    }

    /// Any text, made safe to show and kept as it is otherwise.
    pub fn scrub(&self, text: &str) -> String {
        let own: Vec<_> = secrets::find(text).into_iter().map(|secret| secret.range).collect();
        if own.is_empty()
            && self.search.is_none()
            && text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
        {
            return text.to_owned();
        }
        render(text, 0..text.len(), self.masks(text, 0..text.len(), own), usize::MAX, false)
    }

    /// Whether `text` can be shown exactly as it is.
    pub fn can_show(&self, text: &str) -> bool {
        secrets::find(text).is_empty()
            && self.masks(text, 0..text.len(), Vec::new()).is_empty()
            && hidden::find(text).next().is_none()
    }

    /// `own` and the known credentials in `range`, sorted.
    pub(super) fn masks(
        &self,
        text: &str,
        range: Range<usize>,
        mut own: Vec<Range<usize>>,
    ) -> Vec<Range<usize>> {
        own.extend(self.hits(text, range));
        own.sort_by_key(|mask| mask.start);
        own
    }

    pub(super) fn masks_in(&self, doc: &Document, range: Range<usize>) -> Vec<Range<usize>> {
        let from = doc.secrets.partition_point(|secret| secret.range.end <= range.start);
        let own = doc.secrets[from..]
            .iter()
            .map(|secret| secret.range.clone())
            .take_while(|own| own.start < range.end);
        self.masks(&doc.text, range.clone(), own.collect())
    }
}

/// The values of `doc` to mask in other places too. An ordinary word that only may be a credential
/// is masked only where it stands.
fn values_in(doc: &Document) -> impl Iterator<Item = &str> {
    doc.secrets.iter().flat_map(|secret| {
        let value = &doc.text[secret.range.clone()];
        // A private key is masked a line at a time. Its short lines are headers.
        let lines = value.lines().map(str::trim).filter(|line| line.len() >= value.len().min(16));
        // The words after a password may be prose, and not the rest of a passphrase.
        let first_word = value.split_once(' ').map(|(first, _)| first);
        let first_word = first_word.filter(|word| !word.chars().all(char::is_alphabetic));
        lines.chain(first_word).filter(|value| {
            !secrets::is_ordinary(value)
                || (secret.what.is_some() && value.len() >= RARE_WORD_BYTES)
        })
    })
}

/// Whether `range` is neither part of a longer name, nor the name of a folder or a note.
fn is_whole_word(text: &str, range: Range<usize>) -> bool {
    let continues = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    let rest = &text[range.end..];
    let is_in_a_name = text[..range.start].ends_with(continues) || rest.starts_with(continues);
    !is_in_a_name && !rest.starts_with('/') && !rest.starts_with(".md")
}

pub(super) fn render(
    text: &str,
    range: Range<usize>,
    masks: Vec<Range<usize>>,
    most: usize,
    folds_space: bool,
) -> String {
    let mut out = String::with_capacity(range.len().min(most.saturating_mul(2)));
    let mut masks = masks.into_iter().peekable();
    let (mut shown, mut in_mask, mut space_is_due) = (0, false, false);
    for (at, c) in text[range.clone()].char_indices().map(|(at, c)| (range.start + at, c)) {
        while masks.next_if(|mask| mask.end <= at).is_some() {}
        let was_in_mask =
            std::mem::replace(&mut in_mask, masks.peek().is_some_and(|mask| mask.start <= at));
        let hidden = if matches!(c, ' '..='~') { None } else { hidden::at_offset(text, at) };
        if in_mask && was_in_mask {
            continue;
        }
        if folds_space && !in_mask && hidden.is_none() && c.is_ascii_whitespace() {
            space_is_due = shown > 0;
            continue;
        }
        if shown >= most {
            out.push('…');
            break;
        }
        if std::mem::take(&mut space_is_due) {
            out.push(' ');
            shown += 1;
        }
        let before = out.len();
        if in_mask {
            out.push_str(MASK);
        } else if hidden.is_some() || c.is_control() {
            let _ = write!(out, "<U+{:04X}>", c as u32);
        } else {
            out.push(c);
        }
        shown += out[before..].chars().count();
    }
    out
}
