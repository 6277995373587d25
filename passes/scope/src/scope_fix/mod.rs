//! `scope-fix`: a global memory is about one project.

use memlint_core::evidence::prose::{Analyzed, Prose};
use memlint_core::text::count;
use memlint_core::text::tags::Tag;
use memlint_core::{Benefit, Context, Finding, Kind, Layout, Level, Output, Row, Rule, Scope};

use crate::projects::{Projects, project_of};

pub static SCOPE_FIX: Rule = Rule {
    id: "scope-fix",
    level: Level::Info,
    summary: "A global or unscoped memory, in a store that serves several repositories, is about just one.",
    manual: include_str!("manual.md"),
    row: Row::fixed(4, "Scope-fix"),
    layouts: &[Layout::Claude],
    ..Rule::DEFAULT
};

pub fn check(cx: &Context, projects: &Projects, out: &mut Output) {
    let store = cx.store;
    if cx.wants(&SCOPE_FIX) && store.serves_several_projects() {
        let global = store
            .notes()
            .filter(|note| project_of(note).is_none() && note.kind != Some(Kind::User));
        let prose = cx.evidence::<Prose>();
        out.extend(global.filter_map(|note| finding(projects, prose.of(store, note))));
    }
}

fn finding(projects: &Projects, text: Analyzed) -> Option<Finding> {
    let (store, note) = (text.store, text.memory);
    let mentions: Vec<_> = projects.mentions(store, note).collect();
    let first = mentions.first()?;
    let project = first.project;
    let is_the_subject = match note.kind {
        _ if first.span.start() < note.body.start() => true,
        // A rule for all projects often tells where it was learned.
        Some(Kind::Feedback) => false,
        _ => {
            mentions.len() > 1
                || store
                    .text(note.body)
                    .trim_start()
                    .lines()
                    .next()
                    .is_some_and(|line| line.to_lowercase().contains(project))
        }
    };
    if !is_the_subject
        || mentions.iter().any(|other| other.project != project)
        || text.passages().any(|passage| passage.has(Tag::Everywhere))
    {
        return None;
    }
    let scope = if note.scope == Some(Scope::Global) { "is global" } else { "has no scope" };
    let message = format!(
        "{scope}, but names {project} {} and no other project",
        count(mentions.len(), "time")
    );
    let finding = Finding::new(&SCOPE_FIX, note.headline(), message).subject(project);
    Some(
        finding
            .hint(format!("Set `scope: project:{project}`"))
            .gain(Benefit::Tidiness, mentions.len()),
    )
}
