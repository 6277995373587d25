//! The names that the client gives to the folders of projects.

use std::path::{Path, PathBuf};

/// The client cuts a longer slug here, and adds a hash.
const LONGEST: usize = 200;

/// The name of the client's folder for the project at `path`.
pub fn slug(path: &Path) -> String {
    let dashed = dashed(path);
    if dashed.len() <= LONGEST {
        return dashed;
    }
    let add = |hash: i32, unit: u16| hash.wrapping_mul(31).wrapping_add(unit.into());
    let hash = path.to_string_lossy().encode_utf16().fold(0, add).unsigned_abs();
    let quotients = std::iter::successors(Some(hash), |rest| (*rest >= 36).then_some(rest / 36));
    let digits: Vec<_> = quotients.filter_map(|rest| char::from_digit(rest % 36, 36)).collect();
    format!("{}-{}", &dashed[..LONGEST], digits.iter().rev().collect::<String>())
}

/// Whether the client made this name from a path, rather than from `CLAUDE_CODE_PROJECT_DIR_NAME`.
pub fn is_slug(name: &str) -> bool {
    name.starts_with('-') || drive(name).is_some()
}

/// `path` with a dash for each UTF-16 unit that is not an ASCII letter or digit.
fn dashed(path: &Path) -> String {
    let letter = |unit: u16| {
        u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric).map_or('-', char::from)
    };
    path.to_string_lossy().encode_utf16().map(letter).collect()
}

/// The Windows drive that a slug starts with.
fn drive(name: &str) -> Option<char> {
    name.chars().next().filter(|first| first.is_ascii_alphabetic() && name[1..].starts_with("--"))
}

/// `name` with its drive letter in upper case: editors and terminals differ on that.
pub(super) fn folded(name: &str) -> String {
    match drive(name) {
        Some(letter) => format!("{}{}", letter.to_ascii_uppercase(), &name[1..]),
        None => name.to_owned(),
    }
}

/// Whether the client would give `folder` this name.
pub(super) fn has_slug(folder: &Path, name: &str) -> bool {
    folded(&slug(folder)) == folded(name)
}

/// What the [`folded`] slugs of `folder` and of all that is in it start with.
pub(super) fn prefix(folder: &Path) -> String {
    let mut prefix = folded(&dashed(folder));
    prefix.truncate(LONGEST);
    prefix
}

/// The folders on disk that have one of these slugs. One walk serves them all, and enters only
/// folders that lead to one.
pub(super) fn folders_on_disk(names: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<PathBuf> {
    let mut names: Vec<_> = names.into_iter().map(|name| folded(name.as_ref())).collect();
    names.sort_unstable();
    let root = |name: &String| match drive(name) {
        Some(letter) => cfg!(windows).then(|| PathBuf::from(format!("{letter}:\\"))),
        None => name.starts_with('-').then(|| PathBuf::from("/")),
    };
    let mut pending: Vec<_> = names.iter().filter_map(root).collect();
    pending.dedup();
    let leads_to_one = |start: &str| {
        let next = names.get(names.partition_point(|name| name.as_str() < start));
        next.is_some_and(|name| name.starts_with(start))
    };
    let mut found = Vec::new();
    while let Some(folder) = pending.pop() {
        if names.binary_search(&folded(&slug(&folder))).is_ok() {
            found.push(folder.clone());
        }
        let is_root = folder.parent().is_none();
        if is_root || leads_to_one(&(prefix(&folder) + "-")) {
            // The client resolves links before it makes a slug.
            let entries = std::fs::read_dir(&folder).into_iter().flatten().flatten();
            let inner = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
            pending.extend(inner.map(|entry| entry.path()).filter(|it| leads_to_one(&prefix(it))));
        }
    }
    found
}
