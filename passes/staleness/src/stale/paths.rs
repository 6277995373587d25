//! Files and folders that were deleted or renamed.

use std::collections::BTreeMap;

use memlint_core::evidence::paths::{cited_paths, repository_path};
use memlint_core::evidence::prose::Prose;
use memlint_core::git::GitError;
use memlint_core::text::markdown::covers;
use memlint_core::{Edit, Store};

use super::candidate::Candidate;
use super::mention::{Mention, cited};
use super::repository::{Gone, Repository, Tracked, gone_paths};

const SEPARATORS: [char; 2] = ['/', '\\'];

/// Every project and many tools have a file of this name, so alone it points to none in particular.
const GENERIC_STEMS: &str = ".env __init__ app claude config constants credentials data helpers index layout lib \
    main manifest memory metadata mod output package page readme route schema settings settings.local setup skill \
    state test tests types util utils";

/// The cited paths that are gone.
pub fn candidates<'a>(
    store: &'a Store,
    prose: &'a Prose,
    repository: &Repository,
) -> Result<Vec<Candidate<'a>>, GitError> {
    let root = repository.root();
    let mut absent = cited(store, prose, |doc| {
        let paths = cited_paths(doc).into_iter();
        paths.filter_map(|span| Some((repository_path(store.text(span), root)?, span))).collect()
    });
    absent.retain(|(path, _)| !is_generic(path) && store.find_file(path).is_none());
    if absent.is_empty() {
        return Ok(Vec::new());
    }
    let tracked = repository.get::<Tracked>()?;
    absent.retain(|(path, _)| !tracked.0.has(path));
    let gone =
        gone_paths(repository, &absent.iter().map(|(path, _)| path.as_str()).collect::<Vec<_>>())?;
    // A note may spell one file in several ways.
    let mut files: BTreeMap<_, (Gone, Vec<Mention>)> = BTreeMap::new();
    for ((path, mut mentions), gone) in absent.into_iter().zip(gone) {
        let Some(gone) = gone.filter(|gone| !was_note(&tracked, gone)) else { continue };
        mentions.retain(|mention| is_meant(&gone, &path, *mention));
        if let Some(first) = mentions.first() {
            files
                .entry((first.span.doc, gone.path.clone()))
                .or_insert((gone, Vec::new()))
                .1
                .extend(mentions);
        }
    }
    Ok(files.into_values().map(|(gone, mentions)| candidate(repository, gone, mentions)).collect())
}

fn candidate<'a>(
    repository: &Repository,
    gone: Gone,
    mut mentions: Vec<Mention<'a>>,
) -> Candidate<'a> {
    mentions.sort_by_key(|mention| (std::cmp::Reverse(mention.text().len()), mention.span));
    let path = mentions[0].text().trim_end_matches(SEPARATORS);
    let name = path.rsplit(SEPARATORS).next().filter(|last| last.contains('.')).unwrap_or(path);
    let new_name = gone.successor.as_ref().map(|new| new_part(&gone.path, new).to_owned());
    let repair =
        gone.successor.as_ref().filter(|new| !compiles_to(new, &gone.path)).and_then(|new| {
            mentions.iter().map(|&one| repoint(repository, one, &gone.path, new)).collect()
        });
    Candidate { mentions, kind: "path", gone, name, new_name, repair }
}

fn is_generic(path: &str) -> bool {
    let stem = path.rsplit_once('.').filter(|_| !path.contains('/')).map(|(stem, _)| stem);
    // A dotfile, whose stem is empty, is as likely to be the home folder's.
    stem.is_some_and(|stem| {
        stem.is_empty()
            || GENERIC_STEMS.split(' ').any(|generic| generic.eq_ignore_ascii_case(stem))
    })
}

/// A link to a deleted note is `dead-link`'s business.
fn was_note(tracked: &Tracked, gone: &Gone) -> bool {
    let folder = gone.path.rsplit_once('/').filter(|_| gone.path.ends_with(".md"));
    folder.is_some_and(|(folder, _)| tracked.0.has(&format!("{folder}/MEMORY.md")))
}

/// Whether `mention` names that very file, as it should be now.
fn is_meant(gone: &Gone, cited: &str, mention: Mention) -> bool {
    let is_bare = !cited.trim_end_matches('/').contains('/');
    let is_common_folder = is_bare && gone.path.ends_with('/') && gone.path.len() != cited.len();
    // In prose, `Node.js` is not the file `node.js`.
    let is_code = covers(&mention.doc().markup().code_spans, mention.span.start());
    let is_product = is_bare && !is_code && !gone.path.ends_with(cited);
    // `git show v1:old.py` and `git log -- old.py` read an earlier revision.
    let before = &mention.doc().text[mention.line().start..mention.span.start()];
    let command = before.rsplit(['`', '&', '|', ';']).next().unwrap_or_default();
    let is_revision =
        command.contains("git ") && (command.ends_with(':') || command.ends_with(" -- "));
    !(is_common_folder || is_product || is_revision)
}

/// Whether `new` is the TypeScript source that an import would still call `old`.
fn compiles_to(new: &str, old: &str) -> bool {
    let (new, old) = (new.rsplit_once('.'), old.rsplit_once('.'));
    new.zip(old)
        .is_some_and(|(new, old)| new.0 == old.0 && new.1.contains("ts") && old.1.contains("js"))
}

/// The shortest end of `new` that tells it from `old`.
fn new_part<'a>(old: &str, new: &'a str) -> &'a str {
    let (old, new) = (old.trim_end_matches('/'), new.trim_end_matches('/'));
    let shared = old.rsplit('/').zip(new.rsplit('/')).take_while(|(old, new)| old == new).count();
    let part = last_parts(new, shared + 1);
    // Only a path is specific enough to be searched for, and not a plain word.
    if part.contains(['.', '/']) { part } else { new }
}

fn last_parts(path: &str, count: usize) -> &str {
    let mut separators = path.trim_end_matches('/').rmatch_indices('/');
    separators.nth(count - 1).map_or(path, |(at, _)| &path[at + 1..])
}

/// Writes the new path the way that the old one was written.
fn repoint(repository: &Repository, mention: Mention, old: &str, new: &str) -> Option<Edit> {
    let written = mention.text();
    let cited = repository_path(written, repository.root())?;
    let is_whole = cited.trim_end_matches('/').len() == old.trim_end_matches('/').len();
    let new = if is_whole {
        new
    } else {
        last_parts(new, cited.trim_end_matches('/').split('/').count())
    };
    let new = if cited.ends_with('/') { new } else { new.trim_end_matches('/') };
    // Any other character could change the meaning of the Markdown or YAML around it.
    let is_plain = new.chars().all(|c| c.is_alphanumeric() || "/._-@+".contains(c));
    let new = if written.contains('\\') { new.replace('/', "\\") } else { new.to_owned() };
    is_plain
        .then(|| Edit::Replace(mention.span.part(written.len() - cited.len()..written.len()), new))
}
