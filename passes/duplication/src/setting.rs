//! Whether two memories speak of the same setting, so that their words can be compared.

use memlint_core::{Memory, Scope, Store, Unit};

/// How many lines after a memory are searched for a label that starts another list.
const LONGEST_LIST: usize = 64;

/// Layer files are not judged against each other, and what two projects have learned is for `promote`.
pub fn are_comparable(one: &Memory, other: &Memory) -> bool {
    let are_layers = one.unit == Unit::LayerBlock && other.unit == Unit::LayerBlock;
    let of_two_projects = matches!(
        (&one.scope, &other.scope),
        (Some(Scope::Project(one)), Some(Scope::Project(other))) if one != other
    );
    !are_layers && !of_two_projects
}

/// Whether two lines of one file stand under different headings, labels or list items, from which
/// they take part of their meaning.
pub fn stand_apart(store: &Store, one: &Memory, other: &Memory) -> bool {
    let is_label =
        |memory: &Memory| store.text(memory.body).trim_end_matches('*').ends_with([':', '：']);
    let is_nested = |memory: &Memory| {
        store[memory.doc()]
            .markup()
            .block_at(memory.span.start())
            .is_some_and(|block| block.depth > 1)
    };
    let between = &store.memories[one.id.min(other.id).0 as usize..one.id.max(other.id).0 as usize];
    one.doc() == other.doc()
        && (one.section != other.section
            || is_nested(one)
            || is_nested(other)
            || between.iter().take(LONGEST_LIST).any(is_label))
}

/// Whether two notes' names are the same but for their numbers, as `phase-1` and `phase-2` are.
pub fn are_instalments(store: &Store, one: &Memory, other: &Memory) -> bool {
    let letters = |note: &Memory| store[note.doc()].file.chars().filter(|c| !c.is_ascii_digit());
    one.unit == Unit::Note && other.unit == Unit::Note && letters(one).eq(letters(other))
}
