//! Notes that the agent is never told of.

mod instructions;

use memlint_core::text::load_window::{MAX_LINES, MAX_SIZE};
use memlint_core::text::markdown::BlockKind;
use memlint_core::text::{count, list};
use memlint_core::{
    Benefit, Context, DocId, Document, Edit, Finding, Layout, Link, Mode, Output, Role, Row, Rule,
    Store,
};
use rustc_hash::FxHashSet;

use crate::link_target::link_target;
use crate::scan::is_log;

pub static ORPHAN: Rule = Rule {
    id: "orphan",
    summary: "No index or instruction file names the note.",
    manual: include_str!("manual.md"),
    layouts: &[Layout::Claude],
    row: Row::new("Orphan"),
    modes: &[Mode::Lint, Mode::Patch],
    ..Rule::DEFAULT
};

/// The most characters of the title and the hook in a new index line.
const TITLE: usize = 60;
const HOOK: usize = 120;

/// `relinked` are the notes that need no new line, since a dead link is being pointed to them.
pub fn check(cx: &Context, relinked: &[DocId], out: &mut Output) {
    let store = cx.store;
    let mut orphans = orphans(store);
    if !orphans.is_empty() {
        let named = instructions::named_notes(cx);
        orphans.retain(|doc| !named.contains(&doc.id));
    }
    let Some(index) = store.index() else {
        let Some(first) = orphans.first() else { return };
        let names = list(orphans.iter().map(|doc| &doc.file), 5);
        let finding = Finding::new(
            &ORPHAN,
            first.start(),
            format!(
                "there is no MEMORY.md, so the agent is not told of {}: {names}",
                count(orphans.len(), "note")
            ),
        );
        let lines = orphans.iter().map(|doc| index_line(store, doc) + "\n");
        let finding = finding
            .count(orphans.len())
            .hint("Make the index; `memlint patch` prints one")
            .gain(Benefit::Recovery, orphans.len());
        return out.report(finding.repair([Edit::Create("MEMORY.md".to_owned(), lines.collect())]));
    };

    let (newline, mut lead_in) = (index.newline(), lead_in(index));
    let can_append = can_append(store, index);
    for doc in orphans {
        let place = store.note(doc.id).and_then(|note| note.description).unwrap_or(doc.start());
        let behind = if doc.role == Role::SubIndex {
            unindexed_targets(store, doc).collect::<FxHashSet<_>>().len()
        } else {
            0
        };
        let message = match behind {
            0 => "no index names this note, so the agent may never open it".to_owned(),
            _ => {
                format!("no index names this sub-index, the only way to {}", count(behind, "note"))
            }
        };
        let finding = Finding::new(&ORPHAN, place, message)
            .hint("Add a line for it to MEMORY.md, or delete it")
            .gain(if behind > 0 { Benefit::Recovery } else { Benefit::Reach }, behind);
        let end = index.span(index.text.len()..index.text.len());
        out.report(match can_append && !relinked.contains(&doc.id) {
            true => finding.repair([Edit::Replace(
                end,
                [&std::mem::take(&mut lead_in), &index_line(store, doc), newline].concat(),
            )]),
            false => finding,
        });
    }
}

/// Of a sub-index that is an orphan, only itself: indexing it brings its notes back.
fn orphans(store: &Store) -> Vec<&Document> {
    // `SCHEMA.md` and the like describe the store.
    let is_guide = |doc: &Document| {
        doc.frontmatter.is_none() && doc.stem().bytes().all(|byte| byte.is_ascii_uppercase())
    };
    let mut orphans: Vec<_> = store
        .documents
        .iter()
        .filter(|doc| !doc.indexed && !is_log(doc))
        .filter(|doc| doc.role == Role::SubIndex || doc.role == Role::Note && !is_guide(doc))
        .collect();
    let lists = orphans.iter().filter(|doc| doc.role == Role::SubIndex);
    let listed: FxHashSet<_> = lists.flat_map(|doc| unindexed_targets(store, doc)).collect();
    orphans.retain(|doc| doc.role == Role::SubIndex || !listed.contains(&doc.id));
    orphans
}

fn unindexed_targets<'a>(store: &'a Store, list: &'a Document) -> impl Iterator<Item = DocId> {
    store.links(list).iter().filter_map(Link::document).filter(|id| !store[*id].indexed)
}

/// Whether a line can be added at the end. It cannot in an open fence or comment, or if the index
/// is full of prose, which no later repair may move to make room.
fn can_append(store: &Store, index: &Document) -> bool {
    let has_room = store.window.is_some_and(|window| {
        window.lines + 2 <= MAX_LINES && window.size + TITLE + HOOK <= MAX_SIZE
    });
    let has_pointers =
        store.memories_in(index.id).iter().filter(|line| line.points_to.is_some()).nth(2).is_some();
    let probe = format!("{}{}- [a](a.md)", index.text, lead_in(index));
    let is_seen = memlint_core::text::markdown::Markup::parse(&probe, index.body().start())
        .links
        .last()
        .is_some_and(|link| link.range.end == probe.len());
    (has_room || has_pointers) && is_seen
}

/// The line ends to put between the end of the index and a new list item.
fn lead_in(index: &Document) -> String {
    let ends_in_a_list = index.markup().blocks.last().is_none_or(|last| {
        last.kind == BlockKind::Item && index.text[last.range.end..].trim().is_empty()
    });
    let ends = index.text[index.text.trim_end().len()..].matches('\n').count();
    let wanted: usize = if index.text.is_empty() {
        0
    } else if ends_in_a_list {
        1
    } else {
        2
    };
    index.newline().repeat(wanted.saturating_sub(ends))
}

/// A pointer to `doc`. Its hook is the description, unless that holds something to be masked,
/// or a byte that is not text.
fn index_line(store: &Store, doc: &Document) -> String {
    let shown = |key, most| {
        doc.field(key)
            .filter(|span| store.secrets().can_show(store.text(*span)))
            .filter(|span| !store.text(*span).contains([char::REPLACEMENT_CHARACTER, '\0']))
            .map(|span| store.quote(span, most))
    };
    let title = shown("name", TITLE).unwrap_or_else(|| store.quote_outside(doc.stem(), TITLE));
    let title: String = title
        .chars()
        .flat_map(|c| ["[]`<\\".contains(c).then_some('\\'), Some(c)])
        .flatten()
        .collect();
    // A relative link in the description could break in the index, so it is escaped.
    let hook = shown("description", HOOK).map(|hook| format!(" — {}", hook.replace("](", "]\\(")));
    format!("- [{title}]({}){}", link_target(&doc.file), hook.unwrap_or_default())
}
