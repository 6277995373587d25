//! The branches and worktrees of a repository, as they are now.

use std::collections::BTreeMap;
use std::path::PathBuf;

use memlint_core::git::GitError;

use super::checkout::{Part, Repository};
use super::commit::ObjectId;

const USUAL_DEFAULTS: [&str; 3] = ["main", "master", "trunk"];

#[derive(Default)]
pub struct Refs {
    /// The tips of each branch, the local one first, by its name without the remote.
    branches: BTreeMap<String, Vec<ObjectId>>,
    /// The branch that `origin` calls its default, else the first of the usual names.
    default_branch: Option<String>,
    /// This checkout and the other worktrees.
    pub(super) checkouts: Vec<PathBuf>,
    pub(super) worktree_heads: Vec<ObjectId>,
}

impl Part for Refs {
    fn read(repository: &Repository) -> Result<Self, GitError> {
        let (git, mut refs) = (repository.git(), Self::default());
        let format = "--format=%(objectname) %(refname) %(symref)";
        for line in git.run(&["for-each-ref", format, "refs/heads", "refs/remotes"])?.lines() {
            let mut fields = line.split(' ');
            let [id, name, target] = std::array::from_fn(|_| fields.next().unwrap_or_default());
            if name == "refs/remotes/origin/HEAD" {
                refs.default_branch = branch_name(target).map(str::to_owned);
            } else if let Some(branch) = branch_name(name) {
                refs.branches.entry(branch.to_owned()).or_default().extend(ObjectId::parse(id));
            }
        }
        let usual = USUAL_DEFAULTS.into_iter().find(|&name| refs.branches.contains_key(name));
        refs.default_branch = refs.default_branch.take().or(usual.map(str::to_owned));
        let list = || git.run(&["worktree", "list", "--porcelain"]);
        for line in repository.has_worktrees().then(list).transpose()?.unwrap_or_default().lines() {
            match line.split_once(' ') {
                Some(("worktree", folder)) => refs.checkouts.push(folder.into()),
                Some(("HEAD", id)) => refs.worktree_heads.extend(ObjectId::parse(id)),
                _ => {}
            }
        }
        refs.checkouts.retain(|folder| folder != repository.root() && folder.join(".git").exists());
        refs.checkouts.push(repository.root().to_owned());
        Ok(refs)
    }
}

impl Refs {
    /// Whether a local or remote branch has this name.
    pub fn has_branch(&self, name: &str) -> bool {
        self.branches.contains_key(name)
    }

    pub(super) fn default_tips(&self) -> &[ObjectId] {
        self.default_branch
            .as_ref()
            .and_then(|name| self.branches.get(name))
            .map_or(&[], Vec::as_slice)
    }
}

fn branch_name(full: &str) -> Option<&str> {
    full.strip_prefix("refs/heads/")
        .or_else(|| Some(full.strip_prefix("refs/remotes/")?.split_once('/')?.1))
}
