//! The hook of an index line: what it says about the note that it points to.

use memlint_core::{Memory, Span, Store};

/// The most bytes before a link that only name its topic.
const LABEL: usize = 60;

/// What follows the link in a line that starts with one, perhaps after a short label.
pub fn hook(store: &Store, line: &Memory) -> Option<Span> {
    let doc = &store[line.doc()];
    let links = store.links(doc);
    let link = links.get(links.partition_point(|link| link.span.start() < line.body.start()))?;
    let before = doc.text[line.body.start()..link.span.start()].trim_end_matches([' ', '*', '`']);
    let is_label = before.len() <= LABEL && before.ends_with([':', '：', '—', '→', '|']);
    let starts_the_line =
        link.span.end() <= line.body.end() && (is_label || !before.contains(char::is_alphanumeric));
    let hook = doc
        .text
        .get(link.span.end()..line.body.end())?
        .trim_start_matches(['`', '*'])
        .trim_start_matches([' ', '—', '–', '-', ':', '·']);
    (starts_the_line && link.document() == line.points_to)
        .then(|| doc.span(line.body.end() - hook.len()..line.body.end()))
}
