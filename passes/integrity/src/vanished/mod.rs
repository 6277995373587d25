//! Notes that were there at the last baseline, and are gone.

use memlint_core::text::file_names::{base_name, fold, stem};
use memlint_core::{
    Benefit, Context, Document, Finding, Output, Place, Role, Row, Rule, Sketch, Store,
};

pub static VANISHED: Rule = Rule {
    id: "vanished",
    summary: "A note that was there at the last baseline is gone, and was not renamed or archived.",
    manual: include_str!("manual.md"),
    row: Row::new("Vanished"),
    ..Rule::DEFAULT
};

pub fn check(cx: &Context, out: &mut Output) {
    let store = cx.store;
    let Some(earlier) = cx.earlier_notes() else {
        return out
            .skip(&VANISHED, "no baseline lists the notes; make one with `memlint baseline`");
    };
    if store.index_is_unreadable() {
        return;
    }
    let mut gone: Vec<_> = earlier.iter().filter(|(file, _)| !is_there(store, file)).collect();
    let may_be_one = |doc: &&Document| {
        !matches!(doc.role, Role::Index | Role::Layer) && !earlier.contains_key(&doc.file)
    };
    for doc in store.documents.iter().filter(may_be_one) {
        if gone.is_empty() {
            break;
        }
        let holds = Sketch::matcher(store, doc);
        gone.retain(|(file, sketch)| !has_name_of(store, doc, file) && !holds(sketch));
    }
    out.extend(gone.into_iter().map(|(file, _)| finding(store, file)));
}

/// A file that was not read, or lies in a folder that was not, may well be there.
fn is_there(store: &Store, file: &str) -> bool {
    let covers = |path: &str| path == file || (path.ends_with('/') && file.starts_with(path));
    store.find_file(file).is_some()
        || store.refused().any(covers)
        || store.unread.iter().any(|path| covers(path))
}

/// Whether `doc` has the stem of `file` as its own stem, or as its `name`.
fn has_name_of(store: &Store, doc: &Document, file: &str) -> bool {
    let wanted = Store::fold_name(stem(file));
    let names = [Some(doc.stem()), doc.field("name").map(|name| store.text(name))];
    names.into_iter().flatten().any(|name| Store::fold_name(name) == wanted)
}

fn finding(store: &Store, file: &str) -> Finding {
    let place = Place::File { store: store.id, file: file.to_owned(), line: None };
    let message = "this note was there at the last baseline, and is neither renamed nor archived";
    let finding = Finding::new(&VANISHED, place, message)
        .hint("Restore it from git or a backup or, if it should be gone, run `memlint baseline`")
        .gain(Benefit::Recovery, 1);
    let copies = store.unread.iter().filter(|copy| fold(base_name(copy)) == fold(base_name(file)));
    copies.fold(finding, |finding, copy| finding.detail(format!("{copy} may be a copy")))
}
