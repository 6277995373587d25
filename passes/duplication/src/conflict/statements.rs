//! Statements that are the same but for a negation or one value.

use memlint_core::evidence::prose::{Analyzed, Prose};
use memlint_core::evidence::similarity::{Similarity, variant_sentences};
use memlint_core::text::markdown::BlockKind;
use memlint_core::text::passage::Passage;
use memlint_core::text::statement::{Contradiction, Statement};
use memlint_core::{Memory, Scope, Span, Store, Unit};
use rayon::prelude::*;

use crate::setting::{are_comparable, are_instalments, stand_apart};

/// A longer sentence says more than one thing.
const LONGEST: usize = 200;
/// More wordings of one statement than this come from a template.
const MOST_WORDINGS: usize = 16;
/// Notes that are this alike are versions of one text, so all their sentences are compared.
const VERSIONS: f32 = 0.5;

/// Two statements that cannot both hold, the earlier one first.
pub struct Clash {
    pub cause: Contradiction,
    pub sides: [Span; 2],
}

/// Among the first statements of all memories. Later ones lean on the first for their subject.
pub fn in_headlines(store: &Store, prose: &Prose, most_values: usize) -> Vec<Clash> {
    let read = store.memories.par_iter().filter(|memory| stands_alone(store, memory)).filter_map(
        |memory| {
            let text = prose.of(store, memory);
            let sentence =
                text.headline().sentences().next().filter(|sentence| is_a_claim(*sentence))?;
            let statement = Statement::read(sentence);
            Some((statement.subject(), statement, text))
        },
    );
    let mut all: Vec<_> = read.collect();
    all.par_sort_by(|a, b| (&a.0, a.1.passage.text()).cmp(&(&b.0, b.1.passage.text())));
    let mut clashes = Vec::new();
    for group in all.chunk_by(|a, b| a.0 == b.0) {
        let wordings: Vec<_> = group
            .chunk_by(|a, b| a.1.passage.text() == b.1.passage.text())
            .map(|same| &same[0])
            .collect();
        if wordings.len() > MOST_WORDINGS {
            continue;
        }
        let is_new = |at: &usize| {
            wordings[..*at].iter().all(|earlier| earlier.1.values != wordings[*at].1.values)
        };
        let is_series = (0..wordings.len()).filter(is_new).count() > most_values;
        for (at, (_, one, in_one)) in wordings.iter().enumerate() {
            let found = wordings[..at]
                .iter()
                .filter_map(|(_, other, in_other)| clash((*in_one, one), (*in_other, other)));
            clashes
                .extend(found.filter(|clash| !is_series || clash.cause == Contradiction::Negation));
        }
    }
    clashes
}

/// Anywhere in two notes that are versions of one text.
pub fn in_versions(
    store: &Store,
    prose: &Prose,
    similarity: &Similarity,
    most_values: usize,
) -> Vec<Clash> {
    let is_one_of_few = |memory| {
        similarity.neighbours(memory).get(most_values - 1).is_none_or(|next| next.score < VERSIONS)
    };
    let pairs: Vec<_> = similarity
        .pairs(1)
        .filter(|(memory, near)| near.score >= VERSIONS && is_one_of_few(*memory))
        .collect();
    let found = pairs.into_par_iter().filter_map(|(memory, near)| {
        let [one, other] = [memory, near.memory].map(|memory| prose.of(store, &store[memory]));
        let are_notes = one.memory.unit == Unit::Note && other.memory.unit == Unit::Note;
        let variants = are_notes.then(|| variant_sentences(one, other))?;
        let statements = variants.iter().map(|pair| pair.map(Statement::read));
        let twins = statements.map(|[own, theirs]| {
            (own.subject() == theirs.subject()).then(|| clash((one, &own), (other, &theirs)))?
        });
        // A form that was filled in for two subjects differs in other words too.
        twins.collect::<Option<Vec<_>>>()?.into_iter().next()
    });
    found.collect()
}

/// Not a pointer, a table row or a nested item, whose subject is given elsewhere.
fn stands_alone(store: &Store, memory: &Memory) -> bool {
    let block = || store[memory.doc()].markup().block_at(memory.span.start());
    let is_plain = || {
        block().is_some_and(|block| {
            block.depth <= 1 && matches!(block.kind, BlockKind::Item | BlockKind::Paragraph)
        })
    };
    memory.unit == Unit::Note || (memory.points_to.is_none() && is_plain())
}

fn is_a_claim(sentence: Passage) -> bool {
    let text = sentence.text();
    text.len() <= LONGEST && !text.starts_with('#') && !text.ends_with(':')
}

fn clash(
    (in_one, one): (Analyzed, &Statement),
    (in_other, other): (Analyzed, &Statement),
) -> Option<Clash> {
    let (store, a, b) = (in_one.store, in_one.memory, in_other.memory);
    let scopes =
        [a, b].map(|memory| memory.scope.as_ref().filter(|scope| **scope != Scope::Global));
    let share_a_setting = || {
        are_comparable(a, b)
            && !stand_apart(store, a, b)
            && !are_instalments(store, a, b)
            && scopes[0].zip(scopes[1]).is_none_or(|(one, other)| one == other)
    };
    let cause = one.contradicts(other).filter(|_| share_a_setting())?;
    let mut sides = [in_one.span(one.passage), in_other.span(other.passage)];
    sides.sort();
    Some(Clash { cause, sides })
}
