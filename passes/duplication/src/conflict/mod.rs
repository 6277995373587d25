//! Memories that contradict each other.

mod claim;
mod hooks;
mod open_items;
mod series;
mod statements;

use std::cmp::Ordering;

use memlint_core::evidence::progress::{Progress, Reach, notes_named};
use memlint_core::evidence::similarity::Similarity;
use memlint_core::text::prose;
use memlint_core::{
    Benefit, Context, Finding, Level, Memory, MemoryId, Mode, Need, Output, Row, Rule, Span, Store,
    Unit,
};
use rustc_hash::FxHashSet;

pub static CONFLICT: Rule = Rule {
    id: "conflict",
    level: Level::Warning,
    summary: "Memories, or a note and its index line, contradict each other.",
    manual: include_str!("manual.md"),
    row: Row::new("Conflict").counting("conflict", "conflicts"),
    modes: &[Mode::Lint, Mode::Review],
    needs: &[Need::of::<Similarity>(), Need::of::<Progress>()],
    ..Rule::DEFAULT
};

/// A warning counts as a banner within this many sentences of the top of a note.
const BANNER: usize = 3;

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Options {
    /// Statements that give more values than this for one thing are a series, and no conflict.
    max_rival_values: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { max_rival_values: 2 }
    }
}

/// Two passages that cannot both hold. If one is known to be the later, it is `one`.
struct Clash {
    cause: Cause,
    one: Span,
    other: Span,
}

/// From the least clear to the clearest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    Corrected,
    Closed,
    Revised,
    Superseded,
    Withdrawn,
    Values,
    Opposite,
}

/// Reports the conflicts, and returns their pairs.
pub fn check(options: &Options, cx: &Context, out: &mut Output) -> Vec<(MemoryId, MemoryId)> {
    let (store, progress, similarity) =
        (cx.store, &*cx.evidence::<Progress>(), &*cx.evidence::<Similarity>());
    let (opposed, [hooks, open_items]) = rayon::join(
        || statements::clashes(store, progress, similarity, options.max_rival_values),
        || [hooks::clashes(store, progress), open_items::clashes(store, progress, similarity)],
    );
    // A pair is reported once, for its first clash.
    let clashes = [hooks, opposed, open_items, series::clashes(store, progress)]
        .into_iter()
        .flatten()
        .chain(corrections(store, progress));

    let (mut pairs, mut seen) = (Vec::new(), FxHashSet::default());
    for clash in clashes {
        let (Some(one), Some(other)) = (store.memory_at(clash.one), store.memory_at(clash.other))
        else {
            continue;
        };
        if seen.insert((one.id.min(other.id), one.id.max(other.id))) {
            pairs.push((one.id, other.id));
            out.report(finding(store, progress, &clash, one, other));
        }
    }
    pairs
}

/// Notes that another says are wrong, and that do not send their reader on to it at the top.
fn corrections<'a>(store: &'a Store, progress: &'a Progress) -> impl Iterator<Item = Clash> + 'a {
    progress.successions().chunk_by(|a, b| a.older == b.older).flat_map(move |all| {
        let older = &store[all[0].older];
        let body = store.text(older.body);
        let top = [
            older.description.map_or("", |span| store.text(span)),
            &body[..prose::sentences(body).take(BANNER).last().map_or(0, |sentence| sentence.end)],
        ];
        let admitted =
            all.iter().filter(|next| next.said.doc == older.doc()).map(|next| next.newer);
        let known: FxHashSet<_> = top
            .iter()
            .flat_map(|text| notes_named(store, text))
            .map(|note| note.id)
            .chain(admitted)
            .collect();
        let news = all.iter().filter(move |next| {
            next.reach.contradicts()
                && next.said.doc == store[next.newer].doc()
                && !known.contains(&next.newer)
        });
        news.map(|next| {
            let cause =
                if next.reach == Reach::Whole { Cause::Superseded } else { Cause::Corrected };
            Clash { cause, one: next.said, other: older.headline() }
        })
    })
}

fn finding(
    store: &Store,
    progress: &Progress,
    clash: &Clash,
    one: &Memory,
    other: &Memory,
) -> Finding {
    let by_confidence = one.confidence.zip(other.confidence).and_then(|(a, b)| a.partial_cmp(&b));
    let is_later = |a: &Memory, b: &Memory| {
        progress.supersedes(a.id, b.id) && !progress.supersedes(b.id, a.id)
    };
    let (order, why) = match by_confidence.filter(|_| one.id != other.id) {
        Some(order) => (order, "has the higher confidence"),
        None if !matches!(clash.cause, Cause::Values | Cause::Opposite) || is_later(one, other) => {
            (Ordering::Greater, "is the later word")
        }
        None if is_later(other, one) => (Ordering::Less, "is the later word"),
        None => (Ordering::Equal, ""),
    };
    let ((first, winner), (second, loser)) = match order {
        Ordering::Less => ((clash.other, other), (clash.one, one)),
        _ => ((clash.one, one), (clash.other, other)),
    };
    let stale = match () {
        _ if one.id == other.id => "its own description".to_owned(),
        _ if other.points_to == Some(one.doc()) => {
            format!("its index line, {},", store.label(other))
        }
        _ => store.label(other),
    };
    let (this, rival) = (store.label(one), store.label(loser));
    let message = match clash.cause {
        Cause::Opposite => format!("this and {rival} say opposite things"),
        Cause::Values => format!("this and {rival} give different values for one thing"),
        Cause::Withdrawn => format!("{this} withdraws what {stale} still recommends"),
        Cause::Revised => format!("{this} gives another value than {stale} does"),
        Cause::Closed => format!("{this} reports as finished what {stale} still calls open"),
        Cause::Superseded => format!("{this} supersedes {stale}, which does not say so"),
        Cause::Corrected => format!("{this} corrects {stale}, which does not say so"),
    };
    let (kind, hint) = match order {
        Ordering::Equal => (
            "tie",
            format!(
                "Decide whether {} or {rival} is right, and correct the other",
                store.label(winner)
            ),
        ),
        _ if one.id == other.id => {
            ("decided", format!("Bring the description of {rival} up to date"))
        }
        _ => (
            "decided",
            format!("Correct the quoted passage of {rival}: {} {why}", store.label(winner)),
        ),
    };
    // The index is read in every conversation, so a false line there costs the most.
    let rank = 2 * (clash.cause as usize) + usize::from(loser.unit == Unit::IndexBlock);
    let about = |memory: &Memory| match memory.unit {
        Unit::Note => store[memory.doc()].file.clone(),
        _ => store.quote(memory.body, 200),
    };
    let mut sides = [about(one), about(other)];
    sides.sort();
    Finding::new(&CONFLICT, first, message)
        .kind(kind)
        .related(second)
        .about(sides.join("\n"))
        .hint(hint)
        .gain(Benefit::Truth, rank)
}
