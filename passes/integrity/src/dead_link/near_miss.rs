//! Finds the name that a wikilink was meant to be.

use memlint_core::text::words::is_cjk;
use memlint_core::{DocId, Store};

/// A slip leaves the start or the end of a name intact, so the name that was meant sorts close to
/// it, read forwards or backwards. This many on either side are compared.
const NEIGHBOURS: usize = 8;
/// In shorter words one letter makes a different name, as in `phase-a` and `phase-b`.
const SHORTEST_WORD: usize = 5;

/// The folded stems and names of a store's notes, sorted.
pub struct Names {
    forwards: Vec<(String, DocId)>,
    backwards: Vec<(String, DocId)>,
}

impl Names {
    pub fn of(store: &Store) -> Self {
        let names = store.notes().flat_map(|note| {
            [Some(store[note.doc()].stem()), note.name.map(|name| store.text(name))]
                .into_iter()
                .flatten()
                .map(|name| (Store::fold_name(name), note.doc()))
        });
        let mut forwards: Vec<_> = names.collect();
        forwards.sort_unstable();
        forwards.dedup();
        let mut backwards: Vec<_> =
            forwards.iter().map(|(name, id)| (reversed(name), *id)).collect();
        backwards.sort_unstable();
        Self { forwards, backwards }
    }

    pub fn near(&self, name: &str, slips: usize) -> Option<DocId> {
        let name = Store::fold_name(name);
        [(&self.forwards, name.clone()), (&self.backwards, reversed(&name))].into_iter().find_map(
            |(sorted, name)| {
                let at = sorted.partition_point(|(other, _)| *other < name);
                let mut around =
                    sorted[at.saturating_sub(NEIGHBOURS)..].iter().take(2 * NEIGHBOURS);
                around.find(|(other, _)| is_slip(&name, other, slips)).map(|(_, id)| *id)
            },
        )
    }
}

fn reversed(name: &str) -> String {
    name.chars().rev().collect()
}

/// Whether the names differ in one word, and only slightly.
fn is_slip(typed: &str, real: &str, slips: usize) -> bool {
    let mut differing = typed.split('-').zip(real.split('-')).filter(|(a, b)| a != b);
    let (Some((a, b)), None) = (differing.next(), differing.next()) else { return false };
    let is_a_word = |word: &str| word.chars().all(|c| c.is_alphabetic() && !is_cjk(c));
    typed.len().abs_diff(real.len()) == a.len().abs_diff(b.len())
        && a.len().max(b.len()) >= SHORTEST_WORD
        && is_a_word(a)
        && is_a_word(b)
        && strsim::osa_distance(a, b) <= slips
}
