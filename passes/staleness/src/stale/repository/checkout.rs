//! A store's repository, and how its parts are shared and cached.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use memlint_core::evidence::cache::Cache;
use memlint_core::git::{Git, GitError};
use memlint_core::{Context, Evidence};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::commit::{Commit, ObjectId};

/// The code that works out what is cached.
const SOURCES: [&[u8]; 9] = [
    include_bytes!("changes.rs"),
    include_bytes!("commit.rs"),
    include_bytes!("log.rs"),
    include_bytes!("paths.rs"),
    include_bytes!("names/commands.rs"),
    include_bytes!("names/definitions.rs"),
    include_bytes!("names/removals.rs"),
    include_bytes!("names/source.rs"),
    include_bytes!("names/vocabulary.rs"),
];
/// Commits between saves, so that a run which is stopped leaves less for the next.
const BATCH: usize = 4000;

/// A git checkout with a whole history.
pub struct Repository<'a> {
    cx: Context<'a>,
    checkout: Arc<Checkout>,
}

struct Checkout {
    root: PathBuf,
    head: ObjectId,
    has_worktrees: bool,
    git: Git,
    cache: Cache,
}

/// Something that is read from a repository.
pub trait Part: Sized + Send + Sync + 'static {
    /// Reads it. Other threads may be waiting, so this must not use rayon.
    fn read(repository: &Repository) -> Result<Self, GitError>;
}

/// A failure is shared too, so a git that hangs is waited for once.
struct Shared<T>(Result<Arc<T>, GitError>);

impl Evidence for Shared<Checkout> {
    fn gather(cx: &Context) -> Self {
        Self(Checkout::open(cx).map(Arc::new))
    }

    fn folder(cx: &Context) -> Option<PathBuf> {
        cx.store.location.project.clone()
    }
}

impl<T: Part> Evidence for Shared<T> {
    fn gather(cx: &Context) -> Self {
        Self(Repository::of(cx).and_then(|repository| T::read(&repository)).map(Arc::new))
    }

    fn folder(cx: &Context) -> Option<PathBuf> {
        Some(Repository::of(cx).ok()?.root().to_owned())
    }
}

impl Checkout {
    fn open(cx: &Context) -> Result<Self, GitError> {
        let folder = cx.store.location.project.as_deref().ok_or(GitError::NotARepository)?;
        let query = [
            "rev-parse",
            "--show-toplevel",
            "--git-common-dir",
            "--is-shallow-repository",
            "--revs-only",
            "HEAD",
        ];
        let answer = Git::new(folder).run(&query)?;
        let mut lines = answer.lines();
        let [root, git_dir, shallow, head] =
            std::array::from_fn(|_| lines.next().unwrap_or_default());
        if shallow == "true" {
            return Err(GitError::Shallow);
        }
        let git_dir = folder.join(git_dir);
        Ok(Self {
            root: root.into(),
            head: ObjectId::parse(head).ok_or(GitError::Empty)?,
            has_worktrees: git_dir.join("worktrees").exists(),
            git: Git::new(Path::new(root)),
            cache: Cache::new(cx, &git_dir.canonicalize().unwrap_or(git_dir), &SOURCES),
        })
    }
}

/// What one commit did.
#[derive(Default)]
pub(super) struct Learned<T> {
    pub value: T,
    /// An object was missing. It may be fetched later, so the value is not kept.
    pub incomplete: bool,
}

impl<'a> Repository<'a> {
    /// The repository of a store's project.
    pub fn of(cx: &Context<'a>) -> Result<Self, GitError> {
        Ok(Self { cx: *cx, checkout: cx.evidence::<Shared<Checkout>>().0.clone()? })
    }

    pub fn get<T: Part>(&self) -> Result<Arc<T>, GitError> {
        self.cx.evidence::<Shared<T>>().0.clone()
    }

    /// The top folder of the checkout.
    pub fn root(&self) -> &Path {
        &self.checkout.root
    }

    pub fn git(&self) -> &Git {
        &self.checkout.git
    }

    pub(super) fn head(&self) -> &ObjectId {
        &self.checkout.head
    }

    /// Whether `git worktree add` may have made another checkout.
    pub(super) fn has_worktrees(&self) -> bool {
        self.checkout.has_worktrees
    }

    pub(super) fn cache(&self) -> &Cache {
        &self.checkout.cache
    }

    /// A value for each of `commits`, in order. `learn` is asked only about those not seen before.
    pub(super) fn per_commit<'c, T: Serialize + DeserializeOwned + Default>(
        &self,
        name: &str,
        commits: impl Iterator<Item = &'c Commit> + Clone,
        learn: impl Fn(&Git, &[&Commit]) -> Result<Vec<Learned<T>>, GitError>,
    ) -> Result<Vec<Learned<T>>, GitError> {
        let mut kept: BTreeMap<ObjectId, T> = self.cache().load(name).unwrap_or_default();
        let mut partial = BTreeMap::new();
        let unseen: Vec<_> =
            commits.clone().filter(|commit| !kept.contains_key(&commit.id)).collect();
        for batch in unseen.chunks(BATCH) {
            let before = kept.len();
            for (commit, learned) in batch.iter().zip(learn(&self.git().patient(), batch)?) {
                let into = if learned.incomplete { &mut partial } else { &mut kept };
                into.insert(commit.id.clone(), learned.value);
            }
            if kept.len() > before {
                self.cache().save(name, &kept);
            }
        }
        let take = |commit: &Commit| match kept.remove(&commit.id) {
            Some(value) => Learned { value, incomplete: false },
            None => {
                Learned { value: partial.remove(&commit.id).unwrap_or_default(), incomplete: true }
            }
        };
        Ok(commits.map(take).collect())
    }
}
