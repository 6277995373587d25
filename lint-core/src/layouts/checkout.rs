//! Finds the git checkout around a folder from its files, without running git.

use std::path::{Component, Path, PathBuf};

use super::files::{children, read_text, real};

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
        let top = folder.ancestors().find(|top| top.is_absolute() && top.join(".git").exists())?;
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

/// The top folder of each worktree that the repository at `main` records. It may be gone.
pub fn worktrees(main: &Path) -> Vec<PathBuf> {
    let records = [".git/worktrees", "worktrees"].map(|folder| children(&main.join(folder)));
    records.iter().flatten().filter_map(|git_dir| recorded_top(git_dir)).collect()
}

fn recorded_top(git_dir: &Path) -> Option<PathBuf> {
    let dot_git = git_dir.join(read_text(&git_dir.join("gitdir")).ok()?.trim());
    Some(real(&without_dots(dot_git.parent()?)))
}

/// `path` with each `..` taken to undo the name before it, whatever is on disk.
pub(super) fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            part => plain.push(part),
        }
    }
    plain
}

/// A submodule also has a `.git` file, but no `commondir`. A worktree that was moved and not
/// repaired stands alone, as it does for Claude Code.
fn main_of_worktree(top: &Path) -> Option<PathBuf> {
    let git_dir = top.join(read_text(&top.join(".git")).ok()?.strip_prefix("gitdir:")?.trim());
    recorded_top(&git_dir).filter(|recorded| *recorded == real(top))?;
    let common = real(&git_dir.join(read_text(&git_dir.join("commondir")).ok()?.trim()));
    Some(if common.ends_with(".git") { common.parent()?.to_owned() } else { common })
}
