//! The commits of the checked-out and default branches, and the merges that they record.

use memlint_core::git::GitError;
use rustc_hash::FxHashSet;

use super::checkout::{Part, Repository};
use super::commit::{Commit, ObjectId};
use super::refs::Refs;

/// The whole history of `HEAD` and the default branch, children before their parents.
pub struct Log(pub(super) Vec<Commit>);

impl Log {
    /// The commit that merged or squashed this pull request into the default branch.
    pub fn pull_request_merge(&self, number: u32) -> Option<&Commit> {
        self.0.iter().find(|commit| commit.landed && commit.merged_pull_request == Some(number))
    }

    /// The commit that merged this branch into the default branch.
    pub fn branch_merge(&self, name: &str) -> Option<&Commit> {
        self.0.iter().find(|commit| commit.landed && commit.merged_branch.as_deref() == Some(name))
    }
}

impl Part for Log {
    fn read(repository: &Repository) -> Result<Self, GitError> {
        let refs = repository.get::<Refs>()?;
        let tips = std::iter::once(repository.head()).chain(refs.default_tips());
        let tips: Vec<_> = tips.map(ObjectId::as_str).collect();
        if let Some((cached_tips, commits)) = repository.cache().load::<(Vec<String>, _)>("log")
            && cached_tips == tips
        {
            return Ok(Self(commits));
        }
        let options = ["rev-list", "--date-order", "--format=%H%x00%P%x00%cs%x00%s"];
        let output = repository.git().patient().run(&[&options[..], &tips, &["--"]].concat())?;
        let commits = parse(&output, if tips.len() > 1 { &tips[1..] } else { &tips });
        repository.cache().save("log", &(&tips, &commits));
        Ok(Self(commits))
    }
}

fn parse(output: &str, default_tips: &[&str]) -> Vec<Commit> {
    let mut landed: FxHashSet<_> = default_tips.iter().copied().collect();
    let mut mainline = landed.clone();
    let mut commits = Vec::new();
    for line in output.lines() {
        let mut fields = line.split('\0');
        let [id, parents, date, subject] =
            std::array::from_fn(|_| fields.next().unwrap_or_default());
        let (Some(object), Ok(date)) = (ObjectId::parse(id), date.parse::<memlint_core::Date>())
        else {
            continue;
        };
        let (mut pull_request, branch) = merged_by(subject);
        if landed.contains(id) {
            landed.extend(parents.split(' '));
        }
        // On a side branch, `(#12)` is a remark about work that is still under way.
        if mainline.contains(id) {
            mainline.extend(parents.split(' ').next());
            pull_request = pull_request.or_else(|| squashed_by(subject));
        }
        commits.push(Commit {
            id: object,
            merged: parents
                .split(' ')
                .filter(|_| parents.contains(' '))
                .filter_map(ObjectId::parse)
                .collect(),
            landed: landed.contains(id),
            merged_branch: branch.map(str::to_owned),
            merged_pull_request: pull_request,
            date: (date.year(), date.month(), date.day()),
        });
    }
    commits
}

/// The pull request and branch in a subject written by git, GitHub, Gitea, Bitbucket or Azure.
fn merged_by(subject: &str) -> (Option<u32>, Option<&str>) {
    let after = |marker| subject.split_once(marker).map(|(_, rest)| rest);
    let first_word = |text| str::split(text, [' ', '\'']).next();
    if let Some(rest) = subject.strip_prefix("Merge pull request #") {
        let source = after(" from ").and_then(first_word);
        (leading_number(rest), source.and_then(|source| Some(source.split_once('/')?.1)))
    } else if subject.starts_with("Merge pull request '") {
        (after("' (#").and_then(leading_number), after(") from ").and_then(first_word))
    } else if let Some(rest) = subject.strip_prefix("Merged in ") {
        (after("(pull request #").and_then(leading_number), first_word(rest))
    } else if let Some(rest) = subject.strip_prefix("Merged PR ") {
        (leading_number(rest), None)
    } else {
        // `Merge branch 'x' of <remote>` is a pull, which finishes nothing.
        (
            None,
            subject
                .strip_prefix("Merge branch '")
                .filter(|rest| !rest.contains("' of "))
                .and_then(first_word),
        )
    }
}

fn squashed_by(subject: &str) -> Option<u32> {
    subject.strip_suffix(')')?.rsplit_once("(#")?.1.parse().ok()
}

fn leading_number(text: &str) -> Option<u32> {
    text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
