//! What tells a record of finished work from a note that is still of use.

use memlint_core::evidence::model::{Features, flag};
use memlint_core::evidence::prose::Analyzed;
use memlint_core::text::dates::days_between;
use memlint_core::{Date, Kind};

use super::status::{Signs, has_empty_box};

/// A note is recent for this many days.
const RECENT: i64 = 30;

pub fn of(note: Analyzed, signs: &Signs, today: Date) -> Features {
    let (memory, body) = (note.memory, note.body());
    let per_hundred_words =
        |count: usize| (100.0 * count as f32 / (body.tokens().len() as f32 + 50.0)).ln_1p();
    vec![
        ("project", flag(memory.kind == Some(Kind::Project))),
        ("feedback", flag(matches!(memory.kind, Some(Kind::Feedback | Kind::User)))),
        ("not-indexed", flag(!note.store[memory.doc()].indexed)),
        ("done", flag(signs.done.is_some())),
        ("digits-in-name", flag(signs.is_numbered)),
        ("ticks", flag(signs.has_ticks)),
        (
            "open",
            flag(has_empty_box(note) || signs.summaries.iter().any(|text| text.has_open_work())),
        ),
        ("recent", flag(memory.date.is_some_and(|date| days_between(date, today) < RECENT))),
        ("code", per_hundred_words(body.text().matches('`').count() / 2)),
    ]
}
