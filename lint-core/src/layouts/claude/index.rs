//! Which files are indexes, and what they name.

use rayon::prelude::*;

use crate::text::markdown::{code_spans, extensions};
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
