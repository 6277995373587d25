//! `promote`: more than one project needs a memory.

mod copies;

use std::collections::BTreeMap;
use std::path::Path;

use memlint_core::evidence::prose::Prose;
use memlint_core::evidence::similarity::describe;
use memlint_core::text::list;
use memlint_core::{
    Benefit, Context, Finding, Layout, Level, Location, Memory, MemoryId, Origin, Output, Row,
    Rule, Run, Span, Store,
};
use rayon::prelude::*;

use crate::projects::{Projects, project_of};
pub use copies::Options;
use copies::{Lesson, Project};

pub static PROMOTE: Rule = Rule {
    id: "promote",
    level: Level::Info,
    summary: "A project's memory is used by a second project, or two projects learned the same thing.",
    manual: include_str!("manual.md"),
    question: Some(
        "Is this one lesson that several projects have learned, and that none of them contradicts?",
    ),
    row: Row::fixed(3, "Promote"),
    layouts: &[Layout::Claude],
    ..Rule::DEFAULT
};

const RAISE: &str = "Set `scope: global`, and raise its confidence";

/// How many projects are named in the message, and how many copies are compared with the fullest.
const DESCRIBED: usize = 3;

/// Within a store, where a note's `scope` names its project.
pub fn check(options: &Options, cx: &Context, projects: &Projects, out: &mut Output) {
    let (store, prose) = (cx.store, cx.evidence::<Prose>());
    let mut by_scope: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for (note, project) in scoped(store).filter(|_| cx.wants(&PROMOTE)) {
        by_scope.entry(project).or_default().push(prose.of(store, note));
    }
    let scopes: Vec<_> = by_scope
        .into_iter()
        .map(|(name, notes)| Project { name: name.to_owned(), notes })
        .collect();
    let lessons = copies::find(options, &scopes);

    let mut users = users_by_link(store);
    for (note, own) in scoped(store) {
        if let Some(mention) = projects.mentions(store, note).find(|mention| mention.project != own)
        {
            users.entry(note.id).or_insert((
                mention.project,
                "is also about",
                store[note.doc()].span(store[note.doc()].whole_lines(mention.span.range())),
            ));
        }
    }
    for lesson in lessons {
        for (_, copy) in &lesson.copies {
            users.remove(&copy.memory.id);
        }
        out.report(finding(&lesson, |kept| format!("Keep one copy, {kept}, with `scope: global`")));
    }
    for (id, (other, relation, evidence)) in users {
        let own = project_of(&store[id]).unwrap_or_default();
        let message = format!("is scoped to {own}, but {relation} {other}");
        let finding =
            Finding::new(&PROMOTE, store[id].headline(), message).kind("scope").related(evidence);
        out.report(finding.hint(RAISE).gain(Benefit::Tidiness, 0));
    }
}

/// Across stores, each of which belongs to a project.
pub fn check_run(options: &Options, run: &Run, out: &mut Output) {
    let in_use = run.contexts().filter(|cx| cx.wants(&PROMOTE) && is_in_use(&cx.store.location));
    let stores: Vec<_> =
        in_use.map(|cx| (root(&cx.store.location), cx.store, cx.evidence::<Prose>())).collect();
    if stores.iter().all(|(root, ..)| *root == stores[0].0) {
        return;
    }
    let mut by_root: BTreeMap<&Path, Vec<_>> = BTreeMap::new();
    for (root, store, prose) in &stores {
        let notes: Vec<_> = store.notes().collect();
        by_root
            .entry(root)
            .or_default()
            .par_extend(notes.into_par_iter().map(|note| prose.of(store, note)));
    }
    let projects: Vec<_> = by_root
        .into_iter()
        .map(|(root, notes)| Project { name: short_name(root), notes })
        .collect();
    let hint = |kept: &str| {
        format!(
            "Move {kept} to your user-level CLAUDE.md, which every project loads, and delete the copies"
        )
    };
    out.extend(copies::find(options, &projects).iter().map(|lesson| finding(lesson, hint)));
}

/// `hint` is given the name of the best copy.
fn finding(Lesson { copies, strength }: &Lesson, hint: impl Fn(&str) -> String) -> Finding {
    let ((project, kept), others) = (copies[0], &copies[1..]);
    let names = list(copies.iter().map(|(project, _)| project), DESCRIBED);
    let finding = Finding::new(
        &PROMOTE,
        kept.memory.headline(),
        format!("was learned in {} projects: {names}", copies.len()),
    )
    .kind("copies")
    .count(copies.len())
    .hint(hint(&kept.store.label(kept.memory)))
    .gain(Benefit::Tidiness, copies.len() * 1000 + (strength * 999.0) as usize);
    let call = |project: &str| format!("the copy in {project}");
    let details = others.iter().take(DESCRIBED).flat_map(|&(other, copy)| {
        let lines = describe((kept, &call(project)), (copy, &call(other)));
        lines.into_iter().take(if others.len() == 1 { usize::MAX } else { 1 })
    });
    others.iter().fold(details.fold(finding, Finding::detail), |finding, (_, copy)| {
        finding.related(copy.memory.headline())
    })
}

fn scoped(store: &Store) -> impl Iterator<Item = (&Memory, &str)> {
    store.notes().filter_map(|note| Some((note, project_of(note)?)))
}

/// For each scoped note that another project's note links to: that project, and the link.
fn users_by_link(store: &Store) -> BTreeMap<MemoryId, (&str, &'static str, Span)> {
    let mut users = BTreeMap::new();
    for (user, project) in scoped(store) {
        let doc = &store[user.doc()];
        for link in store.links(doc) {
            let used = link.document().and_then(|target| store.note(target));
            if let Some(used) =
                used.filter(|used| project_of(used).is_some_and(|own| own != project))
            {
                users.entry(used.id).or_insert((
                    project,
                    "is used by",
                    doc.span(doc.whole_lines(link.span.range())),
                ));
            }
        }
    }
    users
}

/// A store that a moved project left behind is a copy of the new one, which is for `stranded` to say.
fn is_in_use(location: &Location) -> bool {
    let is_left_behind = matches!(&location.origin, Origin::Slug { folders } if !folders.is_empty())
        && location.client.is_none();
    !location.is_neighbour && !is_left_behind
}

/// What the stores of one project, its subagents' included, have in common.
fn root(location: &Location) -> &Path {
    location
        .client
        .as_ref()
        .map(|client| &client.root)
        .or(location.project.as_ref())
        .unwrap_or(&location.path)
}

fn short_name(root: &Path) -> String {
    let mut names = root.iter().rev().map(|name| name.to_string_lossy());
    names.find(|name| name != "memory" && !name.starts_with('.')).unwrap_or_default().into_owned()
}
