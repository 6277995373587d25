//! What the name of a file says, and when two names are the same.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// The folder of a store for what has been taken out. Claude Code does not scan it.
pub const ARCHIVE: &str = ".archive";

/// The extensions that people give to notes.
const PROSE: [&str; 9] = ["md", "markdown", "mdx", "mdc", "txt", "text", "rst", "org", "adoc"];

/// Whether `file` ends in `.md`, in any letter case.
pub fn is_markdown(file: &str) -> bool {
    extension(file).eq_ignore_ascii_case("md")
}

/// Whether `file` has an extension that people give to notes.
pub fn is_prose(file: &str) -> bool {
    let extension = extension(file);
    PROSE.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// Whether `file` is a copy of a note, such as `a.md.bak` or `a.md~`.
pub fn is_backup(file: &str) -> bool {
    let name = base_name(file);
    !name.starts_with('.') && (name.contains(".md.") || name.ends_with(".md~"))
}

/// Whether a folder above `file` is the [`ARCHIVE`].
pub fn is_in_archive(file: &str) -> bool {
    file.rsplit('/').skip(1).any(|folder| folder == ARCHIVE)
}

/// `file` without its folder.
pub fn base_name(file: &str) -> &str {
    file.rsplit_once('/').map_or(file, |(_, name)| name)
}

/// `file` without its folder and its extension.
pub fn stem(file: &str) -> &str {
    let name = base_name(file);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn extension(file: &str) -> &str {
    let parts = base_name(file).rsplit_once('.').filter(|(stem, _)| !stem.is_empty());
    parts.map_or("", |(_, extension)| extension)
}

/// `name` in lower case and Unicode's composed form. macOS may store `é` as `e` and an accent.
pub fn fold(name: &str) -> Cow<'_, str> {
    if !name.is_ascii() {
        name.to_lowercase().nfc().collect::<String>().into()
    } else if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        name.to_ascii_lowercase().into()
    } else {
        name.into()
    }
}

/// A name whose words are joined by `-`, without the note type that it starts with.
pub fn without_type(name: &str) -> Option<&str> {
    ["user-", "feedback-", "project-", "reference-"]
        .iter()
        .find_map(|prefix| name.strip_prefix(prefix))
}
