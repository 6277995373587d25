//! Which files are indexes, and what they name.

use rayon::prelude::*;

use super::short_names::ShortNames;
use crate::text::file_names::fold;
use crate::text::markdown::{BlockKind, code_spans, extensions};
use crate::{DocId, Document, Role, Store};

/// Whether most lines are list items or table rows that start by naming a Markdown file nearby.
pub(super) fn is_mostly_pointers(doc: &Document) -> bool {
    let body = &doc.text[doc.body().range()];
    if extensions(body).next().is_none() {
        return false;
    }
    let is_pointer = |line: &str| {
        let rest = line.trim_start_matches(['-', '*', '+', '|', ' ']);
        let target = match rest.strip_prefix('`') {
            Some(_) => code_spans(rest)
                .into_iter()
                .map(|code| &rest[code])
                .next()
                .filter(|name| !name.contains('/')),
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

/// Marks what the index and its sub-indexes name, and what each of their blocks points to.
pub(super) fn follow(store: &mut Store) {
    // Beside `MEMORY.md`, a `memory.md` is one more list.
    let index = store.index().map(|index| index.id);
    for doc in store.documents.iter_mut().filter(|doc| doc.role == Role::Index) {
        doc.role = if Some(doc.id) == index { Role::Index } else { Role::SubIndex };
    }
    let indexed = reached_from(store, index);
    for (doc, indexed) in store.documents.iter_mut().zip(indexed) {
        doc.indexed = indexed;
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

/// For each document, whether the index leads to it.
fn reached_from(store: &Store, index: Option<DocId>) -> Vec<bool> {
    let mut reached = vec![false; store.documents.len()];
    let mut due: Vec<DocId> = index.into_iter().collect();
    let (mut folders, mut lists) = (Vec::new(), Vec::new());
    while !due.is_empty() {
        while let Some(id) = due.pop() {
            let doc = &store[id];
            if std::mem::replace(&mut reached[id.index as usize], true) || !lists_notes(store, doc)
            {
                continue;
            }
            for link in store.links(doc) {
                match &link.target {
                    Ok(target) => due.push(*target),
                    Err(path) => folders.push(format!("{}/", fold(path))),
                }
            }
            let quoted = doc.markup().code_spans.iter().map(|code| &doc.text[code.clone()]);
            folders.extend(quoted.filter_map(|code| {
                Some(format!("{}/", fold(code.trim_end_matches("*.md").strip_suffix('/')?)))
            }));
            lists.extend(matches!(doc.role, Role::Index | Role::SubIndex).then_some(doc));
        }
        // Short names take longer to look for, and most stores have no note left by now.
        let left = store.documents.iter().filter(|doc| {
            !reached[doc.id.index as usize] && matches!(doc.role, Role::Note | Role::SubIndex)
        });
        if left.clone().next().is_some() {
            let names = ShortNames::in_lists(lists.drain(..));
            due.extend(left.filter(|doc| names.contains(doc.stem())).map(|doc| doc.id));
        }
    }
    folders.sort_unstable();
    for (doc, reached) in store.documents.iter().zip(&mut reached).filter(|(_, is)| !**is) {
        let file = fold(&doc.file);
        let is_named = |(at, _): (usize, &str)| {
            folders.binary_search_by(|folder| folder.as_str().cmp(&file[..=at])).is_ok()
        };
        *reached = file.match_indices('/').any(is_named);
    }
    reached
}

/// A README lists notes too, though it is not only a list. So does a note that has "index" in its
/// name and list items or table rows that point to notes: several of them, if it has a type.
fn lists_notes(store: &Store, doc: &Document) -> bool {
    if matches!(doc.role, Role::Index | Role::SubIndex | Role::Other) {
        return true;
    }
    let pointers = || {
        let links = store.links(doc).iter().filter(|link| link.document().is_some());
        let blocks = links.filter_map(|link| doc.markup().block_at(link.span.start()));
        blocks.filter(|block| matches!(block.kind, BlockKind::Item | BlockKind::TableRow)).count()
    };
    let stem = fold(doc.stem());
    let is_named_as_one = stem.ends_with("index") && doc.field("type").is_none();
    stem.contains("index") && pointers() >= if is_named_as_one { 1 } else { 3 }
}
