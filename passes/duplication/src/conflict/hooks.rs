//! Index lines that their own note has overtaken.

use memlint_core::Span;
use memlint_core::evidence::hooks::Hook;
use memlint_core::evidence::model::{Features, flag};
use memlint_core::evidence::prose::{Analyzed, Prose};
use memlint_core::text::dates::dates_in;
use memlint_core::text::language::{distinct, terms};
use memlint_core::text::passage::{Emphasis, Passage};
use memlint_core::text::tags::Tag;

use super::history::Earlier;

/// An index line that may be out of date.
pub struct Candidate {
    /// The note's side, and the line's.
    pub sides: [Span; 2],
    pub features: Features,
    /// The description that the line was written for, if the note has dropped words of it.
    pub earlier: Option<String>,
}

pub fn candidate(
    note: Analyzed,
    hook: Hook,
    prose: &Prose,
    earlier: &[Earlier],
) -> Option<Candidate> {
    let store = note.store;
    let (line, headline) = (prose.passage(store, hook.text)?, note.headline());
    let written_for =
        earlier.iter().find(|then| then.index.contains(store.text(store[hook.line].body)));
    let has_dropped = written_for.is_some_and(|then| {
        let (then, now) = (terms(&then.description), distinct(headline.tokens()));
        distinct(line.tokens()).iter().any(|term| then.contains(term) && !now.contains(term))
    });
    let has_news = written_for.is_some_and(|then| {
        let statuses = [Tag::Done, Tag::Removed]
            .into_iter()
            .flat_map(|tag| headline.statuses(tag, Emphasis::None));
        let mut news =
            statuses.map(|cue| headline.part(cue).text()).chain(dates_in(headline.text()));
        news.any(|news| !then.description.contains(news) && !line.text().contains(news))
    });
    let is_open = |text: Passage| text.states(Tag::Open, Emphasis::Plain);
    let is_done = |text: Passage| text.states(Tag::Done, Emphasis::Plain);
    let is_over = |text: Passage| is_done(text) && !text.has_open_work();
    let features = vec![
        ("dropped", flag(has_dropped)),
        ("news", flag(has_news)),
        ("dropped-for-news", flag(has_dropped && has_news)),
        ("open-but-done", flag(is_open(line) && !is_done(line) && is_over(headline))),
    ];
    (written_for.is_some() || features.iter().any(|(_, value)| *value > 0.0)).then(|| Candidate {
        sides: [note.span(headline), store[hook.line].body],
        features,
        earlier: written_for.filter(|_| has_dropped).map(|then| then.description.clone()),
    })
}
