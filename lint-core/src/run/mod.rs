//! Runs the passes over a snapshot, and turns what they return into a report.

mod actions;
mod assemble;
mod baseline;
mod ignores;
mod passes;
mod plan;
mod position;
mod registration;
mod registry;
pub mod report;
mod review;
mod settings;
mod summary;

use rayon::prelude::*;

pub use baseline::{Accepted, Baseline, StoreBaseline};
pub use plan::{Invocation, Plan};
pub use registration::{AnyPass, Registration};
pub use registry::Registry;
pub use settings::{Ignore, Settings};

use crate::{Mode, Rule, Run, Snapshot, Store};
use report::{Report, StoreReport};

/// Lints every store.
pub fn lint(snapshot: &Snapshot, plan: &Plan) -> Report {
    let rules_on = |(store, settings): (&Store, &Settings)| {
        let is_on = |rule: &&Rule| {
            rule.layouts.contains(&store.layout())
                && rule.runs_in(plan.invocation.mode)
                && (!store.location.is_neighbour || rule.runs_in(Mode::Doctor))
                && settings.level(rule).is_some()
        };
        plan.registry.rules().map(|(_, rule)| rule).filter(is_on).map(|rule| rule.id).collect()
    };
    let earlier_notes = |store: &Store| plan.baseline.get(&store.location.path)?.notes.as_ref();
    let run = Run {
        snapshot,
        online: plan.invocation.online.as_ref(),
        date: plan.invocation.date,
        rules: snapshot.stores.iter().zip(plan.settings).map(rules_on).collect(),
        earlier_notes: snapshot.stores.iter().map(earlier_notes).collect(),
        evidence: Default::default(),
    };
    let contexts: Vec<_> = run.contexts().collect();
    let outcomes = passes::run(&run, &contexts, plan);

    let stores = contexts.par_iter().zip(plan.settings).zip(outcomes);
    let stores = stores.filter_map(|((cx, settings), outcomes)| {
        let (report, inventory) = rayon::join(
            || assemble::store(cx, settings, plan, outcomes),
            || summary::inventory(cx.store),
        );
        let is_shown = !cx.store.location.is_neighbour || !report.findings.is_empty();
        is_shown.then_some(StoreReport { inventory, ..report })
    });
    let stores: Vec<_> = stores.collect();
    let report = Report::new(actions::top(&stores), stores);
    // Freeing the evidence of a large store takes a while, and the report need not wait for it.
    let evidence = run.evidence;
    rayon::spawn(|| drop(evidence));
    report
}
