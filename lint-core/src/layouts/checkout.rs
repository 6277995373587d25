//! Finds the git checkout around a folder from its files, without running git.

use std::path::{Path, PathBuf};

use super::files::{read_text, real};

/// A git working tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkout {
    /// Its top folder.
    pub top: PathBuf,
    /// The main checkout that it is a worktree of, or the bare repository; else `top`.
    pub main: PathBuf,
}

impl Checkout {
    /// The checkout that holds `folder`.
    pub fn around(folder: &Path) -> Option<Self> {
        let top = folder.ancestors().find(|folder| folder.join(".git").exists())?;
        Some(Self {
            top: top.to_owned(),
            main: main_of_worktree(top).unwrap_or_else(|| top.to_owned()),
        })
    }

    /// The [`top`](Self::top) of the checkout that holds `folder`. Outside git, `folder` itself.
    pub fn top_of(folder: &Path) -> PathBuf {
        Self::around(folder).map_or_else(|| folder.to_owned(), |checkout| checkout.top)
    }

    /// The [`main`](Self::main) of the checkout that holds `folder`. Outside git, `folder` itself.
    pub fn main_of(folder: &Path) -> PathBuf {
        Self::around(folder).map_or_else(|| folder.to_owned(), |checkout| checkout.main)
    }
}

/// A submodule also has a `.git` file, but no `commondir`.
fn main_of_worktree(top: &Path) -> Option<PathBuf> {
    let git_dir = top.join(read_text(&top.join(".git")).ok()?.strip_prefix("gitdir:")?.trim());
    let common = real(&git_dir.join(read_text(&git_dir.join("commondir")).ok()?.trim()));
    Some(if common.ends_with(".git") { common.parent()?.to_owned() } else { common })
}
