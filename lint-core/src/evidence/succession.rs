//! Notes whose frontmatter says that one takes the place of another.

use crate::{Memory, Span, Store};

/// One note replaces another.
pub struct Succession<'a> {
    /// The note that is replaced.
    pub older: &'a Memory,
    /// The note that replaces it.
    pub newer: &'a Memory,
    /// The value of the `supersedes` or `superseded_by` key that says so.
    pub key: Span,
}

/// Every succession that a store's keys state.
pub fn successions(store: &Store) -> impl Iterator<Item = Succession<'_>> {
    store.notes().flat_map(move |note| {
        ["supersedes", "superseded_by", "superseded-by"].into_iter().filter_map(move |name| {
            let key = store[note.doc()].field(name)?;
            let other = store
                .note(store.find_name(store.text(key).trim_matches(['[', ']', '"', '\'']))?)?;
            let (older, newer) = if name == "supersedes" { (other, note) } else { (note, other) };
            (older.id != newer.id).then_some(Succession { older, newer, key })
        })
    })
}
