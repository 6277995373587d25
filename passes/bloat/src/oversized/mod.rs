//! Descriptions and files that have outgrown their place.

use memlint_core::text::load_window::{kilobytes, units};
use memlint_core::{Benefit, Document, Finding, Level, Memory, Role, Row, Rule, Store};

pub static OVERSIZED: Rule = Rule {
    id: "oversized",
    level: Level::Info,
    summary: "A description has grown into a changelog, or a note is too big to read in one go.",
    manual: include_str!("manual.md"),
    row: Row::new("Oversized"),
    ..Rule::DEFAULT
};

pub fn description(store: &Store, note: &Memory, most: usize) -> Option<Finding> {
    let description = note.description?;
    let size = size_over(store.text(description), most)?;
    let message = format!("the description has {size} characters");
    let finding = Finding::new(&OVERSIZED, description, message)
        .kind("description")
        .about("description")
        .hint("Keep one sentence that says when to open the note, and move the rest into its body");
    Some(finding.gain(Benefit::Tidiness, size))
}

pub fn file(doc: &Document, most: usize) -> Option<Finding> {
    if !matches!(doc.role, Role::Note | Role::Entries) {
        return None;
    }
    let size = size_over(&doc.text, most)?;
    let message = format!(
        "the file has {} KB, all of which the agent reads to learn one fact",
        kilobytes(size)
    );
    let finding = Finding::new(&OVERSIZED, doc.start(), message)
        .kind("note")
        .about("note")
        .hint("Keep what still holds, and split the rest by topic or archive it");
    Some(finding.gain(Benefit::Space, size))
}

fn size_over(text: &str, most: usize) -> Option<usize> {
    // No text has more characters than bytes, so most need not be counted.
    let size = (text.len() > most).then(|| units(text) - text.matches('\r').count());
    size.filter(|size| *size > most)
}
