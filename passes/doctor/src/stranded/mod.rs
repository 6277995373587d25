//! Stores that Claude Code does not open.

mod agents;
mod auto;
mod commands;
mod diagnosis;
mod global;
mod subagent;
mod successor;

use memlint_core::text::count;
use memlint_core::{Benefit, Context, Finding, Level, Origin, Output, Row, Rule, Run};
use rayon::prelude::*;

use crate::client::{OF_THE_CLIENT, folder};
use commands::Planner;
use diagnosis::Diagnosis;
pub use successor::describes;

pub static STRANDED: Rule = Rule {
    id: "stranded",
    summary: "A store does not load, as its project or subagent has moved, gone or uses another folder.",
    manual: include_str!("manual.md"),
    row: Row::new("Stranded"),
    ..OF_THE_CLIENT
};

/// The most stores that an empty project is offered only for having lain beside it.
const GUESSES: usize = 3;

/// The stores are taken together, since the commands for one must allow for those before it.
pub fn check(run: &Run, out: &mut Output) {
    let contexts = run.contexts().filter(|cx| cx.wants(&STRANDED) && !cx.store.memories.is_empty());
    let contexts: Vec<_> = contexts.collect();
    let mut found: Vec<_> =
        contexts.par_iter().filter_map(|cx| Some((cx.store, diagnose(cx)?))).collect();
    let is_next_door = |it: &Diagnosis| it.kind == "gone" && it.is_guess;
    if found.iter().filter(|(_, diagnosis)| is_next_door(diagnosis)).count() > GUESSES {
        found.retain(|(_, diagnosis)| !is_next_door(diagnosis));
    }
    let mut planner = Planner::default();
    for (store, diagnosis) in found {
        let Diagnosis { kind, why, hint, project, is_guess, transfer } = diagnosis;
        let files = store.documents.len();
        let state = match kind {
            "split" => "loads in one folder only",
            "never-loaded" => "does not load",
            _ => "no longer loads",
        };
        let message = format!("{} that Claude Code {state}: {why}", count(files, "file"));
        let mut finding =
            Finding::new(&STRANDED, folder(store), message).kind(kind).about("").hint(hint);
        if let Some(project) = project {
            finding = finding.subject(project.to_string_lossy());
        }
        finding = match kind {
            _ if is_guess => finding.at_most(Level::Info),
            "gone" => finding.gain(Benefit::Tidiness, files),
            _ => finding.gain(Benefit::Recovery, files),
        };
        out.extend(match transfer {
            Some(transfer) => planner.add_commands(finding, store, &transfer),
            None => Some(finding),
        });
    }
}

fn diagnose(cx: &Context) -> Option<Diagnosis> {
    match &cx.store.location.origin {
        Origin::Slug { folders } => auto::diagnose(cx, folders),
        Origin::Subagent => subagent::diagnose(cx),
        Origin::InProject => global::diagnose(cx),
        Origin::Named | Origin::Setting => None,
    }
}
