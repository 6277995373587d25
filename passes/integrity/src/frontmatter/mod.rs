//! Frontmatter from which the client loses something, or that cannot be read.

mod problem;
mod recall;
mod syntax;

use memlint_core::{
    Benefit, Finding, Layout, Level, Mode, OnWrite, Output, Role, Row, Rule, Store,
};

use crate::scan::is_scanned;
use problem::key_at;

pub static FRONTMATTER: Rule = Rule {
    id: "frontmatter",
    summary: "Claude Code loses a note's description or type. Other faults in frontmatter are info.",
    manual: include_str!("manual.md"),
    layouts: &[Layout::Claude],
    row: Row::new("Frontmatter"),
    modes: &[Mode::Lint, Mode::Patch],
    on_write: Some(OnWrite::TellModel),
    ..Rule::DEFAULT
};

pub fn check(store: &Store, out: &mut Output) {
    for doc in store.documents.iter().filter(|doc| doc.role == Role::Note) {
        let is_scanned = is_scanned(doc);
        let unrecalled = is_scanned.then(|| recall::problems(doc)).into_iter().flatten();
        for problem in syntax::problems(store, doc).chain(unrecalled) {
            let line = doc.span(doc.whole_lines(problem.at..problem.at));
            let finding = Finding::new(&FRONTMATTER, line, problem.message)
                .kind(problem.kind)
                .about(format!("{} {}", problem.kind, key_at(store, doc, problem.at)))
                .hint(problem.hint);
            let finding = match problem.is_loss && is_scanned {
                true => finding.gain(Benefit::Reach, 0),
                false => finding.at_most(Level::Info).gain(Benefit::Tidiness, 0),
            };
            out.report(problem.repair.into_iter().fold(finding, |f, edit| f.repair([edit])));
        }
    }
}
