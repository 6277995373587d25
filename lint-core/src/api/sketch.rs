//! A few short hashes of a note, by which it is known again under another name.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::document::Document;
use super::store::Store;
use crate::text::digest;

/// The most hashes of a sketch, and the words that go into each.
const HASHES: usize = 8;
const WORDS: usize = 3;
/// The hex digits of a hash. So few are shared by countless phrases, and do not give the text away.
const DIGITS: usize = 5;
/// The characters of a note that are sketched, and those of a file in which a sketch is looked for.
const SKETCHED: usize = 2000;
const SEARCHED: usize = 200_000;

/// The notes of a store at its last baseline, by path from its folder.
pub type Sketches = BTreeMap<String, Sketch>;

/// Hashes of a sample of a note's phrases, made after its credentials are masked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Sketch(String);

impl Sketch {
    /// The sketch of `doc`. Sampling by hash picks the same phrases after a small edit.
    pub fn of(store: &Store, doc: &Document) -> Self {
        let mut digests = digests(store, doc, SKETCHED);
        digests.sort_unstable();
        digests.dedup();
        let sample: Vec<_> = digests.iter().take(HASHES).map(|digest| short(digest)).collect();
        Self(sample.join(" "))
    }

    /// A test of whether `doc` holds most of the note that a sketch was made of.
    pub fn matcher(store: &Store, doc: &Document) -> impl Fn(&Self) -> bool + use<> {
        let digests = digests(store, doc, SEARCHED);
        let held: FxHashSet<_> = digests.iter().map(|digest| short(digest).to_owned()).collect();
        move |sketch| {
            let hashes = sketch.0.split(' ');
            hashes.clone().filter(|hash| held.contains(*hash)).count() * 2 > hashes.count()
        }
    }
}

/// The digest of each phrase in the first `most` characters. Frontmatter is left out if there is a
/// body, since all notes have much the same.
fn digests(store: &Store, doc: &Document, most: usize) -> Vec<String> {
    let has_body = store.text(doc.body()).contains(char::is_alphanumeric);
    let span = if has_body { doc.body() } else { doc.span(0..doc.text.len()) };
    let text = store.quote(span, most).to_lowercase();
    let words: Vec<_> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.windows(words.len().clamp(1, WORDS)).map(digest).collect()
}

/// The end of a digest, since the sample is chosen by its start.
fn short(digest: &str) -> &str {
    &digest[digest.len() - DIGITS..]
}
