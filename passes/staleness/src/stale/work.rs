//! Branches and pull requests that a memory calls unfinished.

use std::sync::LazyLock;

use memlint_core::evidence::prose::Prose;
use memlint_core::git::GitError;
use memlint_core::text::passage::Emphasis;
use memlint_core::text::tags::Tag;
use memlint_core::{Document, Span, Store};
use regex::Regex;

use super::mention::{Mention, Outcome, cited};
use super::repository::{Log, Refs, Repository};

/// The most words between a mention and the state that it is given.
const NEAR: usize = 2;

/// Without the `#` it is often a step of a plan, and without the `PR` an issue or a rule.
static PULL_REQUEST: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i-u)\b(upstream )?(?:prs?|pull request)[ :*`\[]*#([0-9]+)\b")
        .expect("a valid pattern")
});
static BRANCH_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"`([A-Za-z0-9_./-]+)`|[A-Za-z0-9_-]+/[A-Za-z0-9_./-]*[A-Za-z0-9]")
        .expect("a valid pattern")
});
const BRANCH_WORDS: [&str; 4] = ["ranch", "分支", "ブランチ", "브랜치"];

/// A pull request that a memory says is open.
pub struct OpenPullRequest<'a> {
    pub number: u32,
    pub mentions: Vec<Mention<'a>>,
}

impl<'a> OpenPullRequest<'a> {
    /// `ending` is such as "merged in 1a2b3c4d (2026-05-01)".
    pub fn outcome(&self, ending: &str) -> Outcome<'a> {
        Outcome {
            mentions: self.mentions.clone(),
            kind: "pr",
            cause: format!("#{}", self.number),
            fate: format!("is described as open, but was {ending}"),
            hint: format!("Record how #{} ended, or drop the memory", self.number),
        }
    }
}

pub fn open_pull_requests<'a>(store: &'a Store, prose: &'a Prose) -> Vec<OpenPullRequest<'a>> {
    let numbers = |doc: &Document| {
        let has_number = |line: &str| {
            line.split('#').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        let found = lines(doc, has_number).flat_map(|(line, text)| {
            let own = PULL_REQUEST.captures_iter(text).filter(|found| found.get(1).is_none());
            own.filter_map(move |found| {
                Some((found[2].parse::<u32>().ok()?, line.part(found.get_match().range())))
            })
        });
        found.collect()
    };
    let is_shared = store.serves_several_projects();
    let open = cited(store, prose, numbers).into_iter().filter_map(|(number, mut mentions)| {
        // Every project has a #41.
        mentions.retain(|one| !is_shared || one.is_scoped_here() == Some(true));
        Some(OpenPullRequest { number, mentions: called_open(mentions, &format!("#{number}"))? })
    });
    open.collect()
}

/// Those that the history shows as merged. The rest are left in `open`.
pub fn merged_pull_requests<'a>(
    repository: &Repository,
    open: &mut Vec<OpenPullRequest<'a>>,
) -> Result<Vec<Outcome<'a>>, GitError> {
    let mut merged = Vec::new();
    if !open.is_empty() {
        let log = repository.get::<Log>()?;
        open.retain(|one| {
            let commit = log.pull_request_merge(one.number);
            merged.extend(commit.map(|commit| one.outcome(&format!("merged in {commit}"))));
            commit.is_none()
        });
    }
    Ok(merged)
}

pub fn merged_branches<'a>(
    store: &'a Store,
    prose: &'a Prose,
    repository: &Repository,
) -> Result<Vec<Outcome<'a>>, GitError> {
    let names = |doc: &'a Document| {
        let found = lines(doc, |line| BRANCH_WORDS.iter().any(|word| line.contains(word)))
            .flat_map(|(line, text)| {
                let names = BRANCH_NAME
                    .captures_iter(text)
                    .map(|found| found.get(1).unwrap_or(found.get_match()));
                names.map(move |name| (name.as_str(), line.part(name.range())))
            });
        found.collect()
    };
    let mut merged = Vec::new();
    for (written, mentions) in cited(store, prose, names) {
        let name = written.trim_start_matches("origin/");
        if let Some(mentions) = called_open(mentions, written)
            && !repository.get::<Refs>()?.has_branch(name)
            && let Some(commit) = repository.get::<Log>()?.branch_merge(name)
        {
            merged.push(Outcome {
                kind: "branch",
                cause: name.to_owned(),
                fate: format!("was merged in {commit}, and the branch is gone"),
                hint: format!(
                    "Record that `{}` has landed, or drop the memory",
                    mentions[0].subject()
                ),
                mentions,
            });
        }
    }
    Ok(merged)
}

/// The lines that pass a test which is far quicker than the pattern that they are searched for.
fn lines(doc: &Document, may_match: impl Fn(&str) -> bool) -> impl Iterator<Item = (Span, &str)> {
    let all = may_match(&doc.text).then(|| doc.lines()).into_iter().flatten();
    all.map(|line| (line, &doc.text[line.range()])).filter(move |(_, text)| may_match(text))
}

/// Those of `mentions` that say that the work is under way, unless the note says somewhere that it ended.
fn called_open<'a>(mut mentions: Vec<Mention<'a>>, name: &str) -> Option<Vec<Mention<'a>>> {
    mentions.retain(|mention| {
        let (sentence, span) = (mention.sentence(), mention.span);
        let between = |cue: &std::ops::Range<usize>| {
            sentence.part(cue.end.min(span.end())..cue.start.max(span.start()))
        };
        let is_near =
            |cue| between(&cue).tokens().len() <= NEAR && !between(&cue).text().contains('#');
        // "Open" is a state in "open PR #4" and "PR #4 is open", but not in "PR #4 adds open graph tags".
        let leads =
            sentence.statuses(Tag::Open, Emphasis::None).any(|cue| cue.end + 1 == span.start());
        (leads || sentence.statuses(Tag::Open, Emphasis::Plain).any(is_near))
            && !sentence.has(Tag::Past)
    });
    let has_ended = |mention: Mention| mention.sentence().states(Tag::Done, Emphasis::None);
    (!mentions.first()?.occurrences(name).any(has_ended)).then_some(mentions)
}
