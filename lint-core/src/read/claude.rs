//! Claude Code's auto memory: `MEMORY.md`, sub-indexes and topic files.

use rayon::prelude::*;

use super::files::Listing;
use super::{Reader, blocks, is_archived, lifecycle};
use crate::text::markdown::extensions;
use crate::{DocId, Document, Location, Memory, Role, Store, Unit};

pub(super) const READER: Reader = Reader { list, role, memories };

fn list(location: &Location) -> Listing {
    let mut listing = Listing::default();
    // The client makes its folder only when it first saves a note.
    if location.client.is_none() || location.path.exists() {
        listing.add_tree(&location.path, "");
    }
    listing
}

fn role(doc: &Document) -> Role {
    let stem = doc.stem();
    let is_untyped = doc.field("type").is_none();
    match () {
        _ if doc.file.eq_ignore_ascii_case("MEMORY.md")
            && (doc.file == "MEMORY.md" || is_untyped) =>
        {
            Role::Index
        }
        _ if is_archived(&doc.file) => Role::Archived,
        _ if is_mostly_pointers(doc) => Role::SubIndex,
        _ if is_untyped
            && ["index", "memory"].iter().any(|name| stem.eq_ignore_ascii_case(name)) =>
        {
            Role::SubIndex
        }
        _ if is_untyped && stem.eq_ignore_ascii_case("readme") => Role::Other,
        _ => Role::Note,
    }
}

/// Whether most lines are list items or table rows that start by naming a Markdown file nearby.
fn is_mostly_pointers(doc: &Document) -> bool {
    let body = &doc.text[doc.body().range()];
    if extensions(body).next().is_none() {
        return false;
    }
    let is_pointer = |line: &str| {
        let rest = line.trim_start_matches(['-', '*', '+', '|', ' ']);
        let target = match rest.strip_prefix('`') {
            Some(code) => code.split('`').next().filter(|name| !name.contains('/')),
            None => rest
                .strip_prefix('[')
                .and_then(|link| link.split_once("](")?.1.split([')', '#']).next()),
        };
        rest.len() < line.len()
            && target.is_some_and(|target| target.ends_with(".md") && !target.contains(':'))
    };
    let lines = body.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let (pointers, all) = lines
        .fold((0, 0), |(pointers, all), line| (pointers + usize::from(is_pointer(line)), all + 1));
    pointers * 3 >= all * 2 && (pointers >= 3 || (pointers > 0 && doc.frontmatter.is_none()))
}

fn memories(doc: &mut Document) -> Vec<Memory> {
    match doc.role {
        Role::Index | Role::SubIndex => blocks(doc, Unit::IndexBlock),
        Role::Note => vec![lifecycle::note(doc)],
        _ => Vec::new(),
    }
}

/// Marks what the index and its sub-indexes name, and what each of their blocks points to.
pub(super) fn follow_index(store: &mut Store) {
    let mut indexed = vec![false; store.documents.len()];
    let mut due: Vec<DocId> = store.index().map(|index| index.id).into_iter().collect();
    let mut folders = Vec::new();
    while let Some(id) = due.pop() {
        let doc = &store[id];
        if std::mem::replace(&mut indexed[id.index as usize], true) || !lists_notes(doc) {
            continue;
        }
        for link in store.links(doc) {
            match &link.target {
                Ok(target) => due.push(*target),
                Err(path) => folders.push(format!("{path}/")),
            }
        }
        let quoted = doc.markup().code_spans.iter().map(|code| &doc.text[code.clone()]);
        folders.extend(quoted.filter_map(|code| {
            Some(format!("{}/", code.trim_end_matches("*.md").strip_suffix('/')?))
        }));
    }
    folders.sort_unstable();
    for (doc, indexed) in store.documents.iter_mut().zip(indexed) {
        let is_named = |(at, _): (usize, &str)| {
            folders.binary_search_by(|folder| folder.as_str().cmp(&doc.file[..=at])).is_ok()
        };
        doc.indexed = indexed || doc.file.match_indices('/').any(is_named);
    }

    let lists =
        store.documents.iter().filter(|doc| matches!(doc.role, Role::Index | Role::SubIndex));
    let links: Vec<_> = lists.flat_map(|doc| store.links(doc)).collect();
    let links = links.par_iter().with_min_len(1024);
    let pointers: Vec<_> =
        links.filter_map(|link| Some((store.memory_at(link.span)?.id, link.document()?))).collect();
    for (memory, target) in pointers {
        store.memories[memory.0 as usize].points_to.get_or_insert(target);
    }
}

/// A README or a note called `…index` lists notes too, though it is not only a list.
fn lists_notes(doc: &Document) -> bool {
    let stem = doc.stem().as_bytes();
    matches!(doc.role, Role::Index | Role::SubIndex | Role::Other)
        || stem.windows(5).any(|part| part.eq_ignore_ascii_case(b"index"))
}
