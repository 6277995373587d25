//! What the repository held just before a thing went: the note that cites it, and the code around it.

use std::collections::BTreeMap;

use memlint_core::Store;
use memlint_core::evidence::blobs;
use memlint_core::git::GitError;

use super::candidate::Candidate;
use super::mention::Mention;
use super::repository::{Repository, Tracked};

/// When a mention was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Written {
    /// While the thing was still there.
    Before,
    /// Once it had gone, so perhaps to tell of that.
    After,
    Unknown,
}

/// Earlier versions of files, by git's name for them.
pub struct Versions {
    texts: BTreeMap<String, Option<String>>,
    /// For each document of the store that git tracks, its path from the root.
    paths: Vec<Option<String>>,
    /// The same for its index, which shows whether the store was in git yet.
    index: Option<String>,
}

impl Versions {
    pub fn read(
        store: &Store,
        repository: &Repository,
        candidates: &[Candidate],
    ) -> Result<Self, GitError> {
        let tracked = repository.get::<Tracked>()?;
        let folder = store.location.path.strip_prefix(repository.root()).ok();
        let path = |file: &str| {
            let path = folder?.join(file).to_str()?.replace('\\', "/");
            tracked.0.position(&path).map(|_| path)
        };
        let paths = store.documents.iter().map(|doc| path(&doc.file)).collect();
        let index = store.index().and_then(|index| path(&index.file));
        let mut versions = Self { texts: BTreeMap::new(), paths, index };
        let mut wanted = Vec::new();
        for candidate in candidates {
            let note = versions.path_of(candidate.mentions[0]);
            let is_qualified =
                candidate.mentions.iter().any(|mention| owner(candidate, *mention).is_some());
            let files = [
                note,
                note.and(versions.index.as_ref()),
                is_qualified.then_some(&candidate.gone.path),
            ];
            wanted
                .extend(files.into_iter().flatten().map(|path| candidate.gone.commit.before(path)));
        }
        wanted.sort_unstable();
        wanted.dedup();
        let texts = blobs::texts(&repository.git().patient(), &wanted)?;
        versions.texts = wanted.into_iter().zip(texts).collect();
        Ok(versions)
    }

    /// By git if the note is tracked, else by the date that it gives.
    pub fn written(&self, candidate: &Candidate, mention: Mention) -> Written {
        let line = &mention.doc().text[mention.line()];
        let note = self.path_of(mention);
        match (self.before(candidate, note), note.and(self.before(candidate, self.index.as_ref())))
        {
            (Some(then), _) if then.contains(line) => Written::Before,
            (Some(_), _) | (_, Some(_)) => Written::After,
            _ => match mention.memory.date.map(|date| date.cmp(&candidate.gone.commit.date())) {
                Some(std::cmp::Ordering::Less) => Written::Before,
                Some(std::cmp::Ordering::Greater) => Written::After,
                _ => Written::Unknown,
            },
        }
    }

    /// Whether it is `Sentry.getClient()`, while the file that defined `getClient` never named `Sentry`.
    pub fn has_other_owner(&self, candidate: &Candidate, mention: Mention) -> bool {
        let source = self.before(candidate, Some(&candidate.gone.path));
        owner(candidate, mention).zip(source).is_some_and(|(owner, source)| {
            [&candidate.gone.path, source]
                .iter()
                .all(|text| !text.to_lowercase().contains(&owner.to_lowercase()))
        })
    }

    fn path_of(&self, mention: Mention) -> Option<&String> {
        self.paths[mention.span.doc.index as usize].as_ref()
    }

    fn before(&self, candidate: &Candidate, path: Option<&String>) -> Option<&str> {
        self.texts.get(&candidate.gone.commit.before(path?))?.as_deref()
    }
}

/// The type or module before a symbol. A name in lower case is more often a variable.
fn owner<'a>(candidate: &Candidate, mention: Mention<'a>) -> Option<&'a str> {
    let before = &mention.doc().text[..mention.span.start()];
    let qualified = before.strip_suffix('.').or_else(|| before.strip_suffix("::"))?;
    let owner = qualified.rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '_').next();
    owner.filter(|owner| candidate.kind == "symbol" && owner.starts_with(char::is_uppercase))
}
