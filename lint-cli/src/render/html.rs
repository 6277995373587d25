//! One self-contained page. The template escapes every value.

use std::collections::BTreeSet;

use askama::Template;
use memlint_core::run::report::{Position, Reported, StoreReport};
use memlint_core::text::load_window::units;
use memlint_core::{Place, Store, Unit};

use super::{View, wording};

/// The most index lines drawn, the most characters of each, and of one side of a pair.
const INDEX_LINES: usize = 600;
const LINE: usize = 160;
const SIDE: usize = 1200;
/// The most sides of one finding that are shown in full.
const SIDES: usize = 4;
/// A bar is full at this many characters.
const LONG_LINE: usize = 400;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    view: &'a View<'a>,
    rules: BTreeSet<&'static str>,
}

struct IndexLine {
    number: usize,
    text: String,
    /// The length of its bar, in percent.
    bar: usize,
    is_dropped: bool,
    is_first_dropped: bool,
}

struct Side {
    place: String,
    quote: String,
    /// The whole note that the quote is from.
    note: String,
}

pub fn render(view: &View) -> Result<String, String> {
    let rules = view.report.findings().map(|finding| finding.rule.id).collect();
    Page { view, rules }.render().map_err(|error| error.to_string())
}

impl Page<'_> {
    fn index_lines(&self, report: &StoreReport) -> Vec<IndexLine> {
        let store =
            self.view.snapshot.stores.iter().find(|store| store.location.path == report.folder);
        let Some((store, index)) = store.zip(store.and_then(Store::index)) else {
            return Vec::new();
        };
        let window = store.window.unwrap_or_default();
        let cut = window.cut.map(|at| index.line_of(at));
        let mistaken = window.mistaken.map(|(start, end)| index.line_of(start)..index.line_of(end));
        let line = |(span, number)| IndexLine {
            number,
            text: store.quote(span, LINE),
            bar: units(store.text(span)).min(LONG_LINE) * 100 / LONG_LINE,
            is_dropped: cut.is_some_and(|cut| number >= cut)
                || mistaken.as_ref().is_some_and(|lines| lines.contains(&number)),
            is_first_dropped: cut == Some(number),
        };
        index.lines().zip(1..).take(INDEX_LINES).map(line).collect()
    }

    /// The places of a finding that compares memories, to be shown side by side.
    fn sides(&self, store: &StoreReport, finding: &Reported) -> Vec<Side> {
        let side = |(number, (of, at)): (usize, (&String, &Position))| {
            let note = match at.place {
                Place::Text(span) if number < SIDES && !finding.related.is_empty() => {
                    let store = &self.view.snapshot[span.doc.store];
                    store
                        .memory_at(span)
                        .filter(|memory| memory.unit == Unit::Note)
                        .map(|note| store.quote(note.body, SIDE))
                }
                _ => None,
            };
            let place = self.view.place(Some(&store.path), of, &at.file, at.line);
            Side {
                place,
                quote: at.quote.clone().unwrap_or_default(),
                note: note.unwrap_or_default(),
            }
        };
        let related = finding.related.iter().map(|other| (&other.store, &other.at));
        std::iter::once((&store.path, &finding.at)).chain(related).enumerate().map(side).collect()
    }
}
