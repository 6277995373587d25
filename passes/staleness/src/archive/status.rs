//! The places where a memory says that its work is over, or that it is not.

use std::sync::LazyLock;

use memlint_core::evidence::hooks::Hook;
use memlint_core::evidence::prose::{Analyzed, Prose};
use memlint_core::text::language::Token;
use memlint_core::text::lines;
use memlint_core::text::passage::{Analysis, Emphasis, Passage};
use memlint_core::text::tags::Tag;
use memlint_core::{Kind, Span};
use regex::Regex;

/// The most words of a heading that is a status and nothing else.
const LONGEST_LABEL: usize = 4;

static STATUS_LABEL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^[-*>#_ ]*(?:(?i-u:status|estado|stato|statut)|статус|Статус|状态|狀態|状態|상태)[*_ ]*[:：]")
        .expect("a valid pattern")
});

/// What makes a note a candidate.
pub struct Signs<'a> {
    /// Its description, index line and first sentence.
    pub summaries: Vec<Passage<'a>>,
    /// The summary, status line or index heading that calls its work done.
    pub done: Option<Span>,
    pub is_numbered: bool,
    pub has_ticks: bool,
}

impl<'a> Signs<'a> {
    pub fn of(note: Analyzed<'a>, prose: &'a Prose, hook: Option<Hook>) -> Option<Self> {
        let (store, body) = (note.store, note.body());
        let own = |text: Option<Passage<'a>>| text.map(|text| (text, note.span(text)));
        let line =
            hook.and_then(|hook| Some((prose.passage(store, hook.text)?, store[hook.line].body)));
        let summaries: Vec<_> = [own(note.description()), line, own(body.sentences().next())]
            .into_iter()
            .flatten()
            .collect();
        let mut stated = summaries.iter().copied().chain(own(status_line(note)));
        let heading =
            || store[hook?.line].section.filter(|heading| is_done_label(store.text(*heading)));
        let signs = Self {
            done: stated
                .find(|(text, _)| text.states(Tag::Done, Emphasis::Plain))
                .map(|(_, span)| span)
                .or_else(heading),
            summaries: summaries.into_iter().map(|(text, _)| text).collect(),
            is_numbered: store[note.memory.doc()].stem().contains(|c: char| c.is_ascii_digit()),
            has_ticks: body.text().contains("[x]") || body.text().contains('✅'),
        };
        let may_be_a_log = signs.is_numbered && !store[note.memory.doc()].indexed;
        (signs.done.is_some() || signs.has_ticks || may_be_a_log).then_some(signs)
    }

    /// Why the note is reported, in words.
    pub fn message(&self, note: Analyzed) -> &'static str {
        match self.done {
            Some(said) if said.doc != note.memory.doc() => "the index says that its work is over",
            Some(_) => "it says that the work is over",
            None => "it reads as a log of past work",
        }
    }
}

/// The `status` key or line that ends a note with nothing open in it.
pub fn stated_end(note: Analyzed) -> Option<Span> {
    let key = note.store[note.memory.doc()]
        .field("status")
        .filter(|value| is_only_done(note.store.text(*value)));
    // A line may be about a part or about some program, so the headline must agree and no rule may be left.
    let line = || {
        let is_work = note.memory.kind.is_none_or(|kind| kind == Kind::Project);
        let state = |line: Passage| {
            line.text().split_once([':', '：']).is_some_and(|(_, state)| is_only_done(state))
        };
        if !is_work || !note.headline().states(Tag::Done, Emphasis::Plain) {
            return None;
        }
        status_line(note)
            .filter(|line| state(*line) && !holds_rule(note))
            .map(|line| note.span(line))
    };
    key.or_else(line).filter(|_| !holds_open_work(note))
}

/// Whether a short memory calls its work done in so many words, and holds nothing else of use.
pub fn is_marked_done(line: Analyzed) -> bool {
    line.body().states(Tag::Done, Emphasis::Marked) && !holds_open_work(line) && !holds_rule(line)
}

/// Whether it has a checklist item that is not ticked.
pub fn has_empty_box(note: Analyzed) -> bool {
    note.store.text(note.memory.span).contains(" [ ] ")
}

fn holds_open_work(note: Analyzed) -> bool {
    has_empty_box(note) || note.passages().any(Passage::has_open_work)
}

fn holds_rule(note: Analyzed) -> bool {
    note.passages().any(|text| text.has(Tag::Rule))
}

/// A line such as `**Status:** merged` that comes before the first section. A title is no section.
fn status_line(note: Analyzed<'_>) -> Option<Passage<'_>> {
    let body = note.body();
    let written = lines(body.text()).filter(|(_, line)| !line.trim().is_empty()).enumerate();
    written.take_while(|(nth, (_, line))| *nth == 0 || !line.starts_with("## ")).find_map(
        |(_, (at, line))| {
            let (label, start) = (STATUS_LABEL.find(line)?, body.range().start + at);
            Some(body.sentence_at(start + label.end() - 1).after(start))
        },
    )
}

/// Whether a status is "done", with at most a date or a version. "80% done" and "closed beta" are not.
fn is_only_done(status: &str) -> bool {
    let analysis = Analysis::new(status, 0..status.len(), None);
    let status = analysis.passage(status);
    let (first, last) = (status.cues(Tag::Done).next(), status.cues(Tag::Done).last());
    first.zip(last).is_some_and(|(first, last)| {
        let is_number = |token: &Token| {
            status.part(token.range()).text().contains(|c: char| c.is_ascii_digit())
        };
        !status.before(first.start).text().contains(char::is_alphanumeric)
            && !status.has(Tag::Negation)
            && !status.has_open_work()
            && status.after(last.end).tokens().iter().all(is_number)
    })
}

/// Whether a heading calls work done.
fn is_done_label(text: &str) -> bool {
    let analysis = Analysis::new(text, 0..text.len(), None);
    let label = analysis.passage(text);
    label.tokens().len() <= LONGEST_LABEL
        && label.states(Tag::Done, Emphasis::None)
        && !label.has_open_work()
}
