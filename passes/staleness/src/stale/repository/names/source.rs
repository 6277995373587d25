//! What the readers of source files share.

use serde::{Deserialize, Serialize};

/// Prose mentions a name without using it. This also leaves out a store kept in the repository.
const PROSE: [&str; 8] = ["md", "mdx", "mdc", "markdown", "rst", "adoc", "txt", "jsonl"];
const MEDIA: [&str; 16] = [
    "png", "jpg", "jpeg", "gif", "webp", "ico", "svg", "pdf", "zip", "gz", "jar", "woff", "woff2",
    "ttf", "mp3", "mp4",
];

/// A name as the cache holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NameHash(#[serde(with = "postcard::fixint::le")] u64);

impl NameHash {
    pub fn of(name: &(impl AsRef<[u8]> + ?Sized)) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(name.as_ref()))
    }
}

/// Whether a mention in this file shows that a name is in use.
pub fn is_code(path: &str) -> bool {
    path.ends_with("CMakeLists.txt")
        || !(has_extension(path, &PROSE) || has_extension(path, &MEDIA))
}

pub fn has_extension(path: &str, extensions: &[&str]) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, end)| extensions.iter().any(|one| one.eq_ignore_ascii_case(end)))
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// A name, and the text around it by which it can be recognised after a rename.
pub struct Definition {
    pub name: String,
    pub shape: String,
}
