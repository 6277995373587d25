//! Runs the passes in parallel, each as soon as the evidence that it needs is there.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::ScopeFifo;
use rayon::prelude::*;

use super::plan::Plan;
use super::registration::{AnyPass, Registration};
use super::settings::Settings;
use crate::{Context, Need, Output, Run};

/// What one pass returned for one store, or `None` if it panicked.
pub(super) type Outcome = Option<Output>;

/// For each store, the outcome of each pass of the registry.
pub(super) fn run(run: &Run, contexts: &[Context], plan: &Plan) -> Vec<Vec<Outcome>> {
    let stores = contexts.par_iter().zip(plan.settings);
    let mut outcomes: Vec<_> =
        stores.map(|(cx, settings)| check_store(cx, settings, plan)).collect();
    let passes = plan.registry.passes().par_iter();
    let across: Vec<_> = passes.map(|pass| check_run(pass, run, contexts, plan)).collect();
    for (pass, outputs) in across.into_iter().enumerate() {
        let mut outputs = outputs.map(Vec::into_iter);
        for outcome in outcomes.iter_mut().map(|of_store| &mut of_store[pass]) {
            match (outcome.as_mut(), outputs.as_mut().and_then(Iterator::next)) {
                (Some(output), Some(more)) => output.append(more),
                _ => *outcome = None,
            }
        }
    }
    outcomes
}

fn check_store(cx: &Context, settings: &Settings, plan: &Plan) -> Vec<Outcome> {
    let passes = plan.registry.passes();
    let outcomes: Vec<OnceLock<Outcome>> = passes.iter().map(|_| OnceLock::new()).collect();
    let mut tasks = Tasks::default();
    for (pass, outcome) in passes.iter().zip(&outcomes) {
        let rules: Vec<_> = pass.rules.iter().filter(|rule| cx.wants(rule)).collect();
        if !rules.is_empty() {
            let check = || contained(pass, settings, |pass, out| pass.check_store(cx, out));
            let needs = rules.iter().flat_map(|rule| rule.needs);
            tasks.add(cx, None, needs, Box::new(move || drop(outcome.set(check()))));
        }
    }
    tasks.run();
    drop(tasks);
    (plan.progress)();
    let or_idle = |outcome: OnceLock<_>| outcome.into_inner().unwrap_or(Some(Output::default()));
    outcomes.into_iter().map(or_idle).collect()
}

/// The gathering and checking for one store, as a graph of who waits for whom.
#[derive(Default)]
struct Tasks<'a>(Vec<Task<'a>>);

struct Task<'a> {
    /// What it gathers, unless it is a pass.
    gathers: Option<&'a Need>,
    work: Work<'a>,
    /// How many tasks it still waits for.
    waits_for: AtomicUsize,
    /// The positions of the tasks that wait for it.
    followers: Vec<usize>,
}

type Work<'a> = Box<dyn Fn() + Sync + 'a>;

impl<'a> Tasks<'a> {
    /// Adds a task, after one for each of its `needs` that has none yet. Returns its position.
    fn add(
        &mut self,
        cx: &'a Context,
        gathers: Option<&'a Need>,
        needs: impl Iterator<Item = &'a Need>,
        work: Work<'a>,
    ) -> usize {
        let earlier: Vec<_> = needs.map(|need| self.gatherer(cx, need)).collect();
        let position = self.0.len();
        earlier.iter().for_each(|at| self.0[*at].followers.push(position));
        let waits_for = earlier.len().into();
        self.0.push(Task { gathers, work, waits_for, followers: Vec::new() });
        position
    }

    fn gatherer(&mut self, cx: &'a Context, need: &'a Need) -> usize {
        let is_it = |task: &Task| task.gathers.is_some_and(|other| (other.id)() == (need.id)());
        self.0.iter().position(is_it).unwrap_or_else(|| {
            // After a panic here, each pass that asks for the evidence meets it again and is marked.
            let gather = || drop(catch_unwind(AssertUnwindSafe(|| (need.gather)(cx))));
            self.add(cx, Some(need), need.needs.iter(), Box::new(gather))
        })
    }

    fn run(&self) {
        let mut ready: Vec<_> =
            self.0.iter().filter(|task| task.waits_for.load(Ordering::Acquire) == 0).collect();
        // Those that others wait for start first.
        ready.sort_by_key(|task| task.followers.is_empty());
        rayon::scope_fifo(|scope| ready.into_iter().for_each(|task| self.start(task, scope)));
    }

    fn start<'s>(&'s self, task: &'s Task<'a>, scope: &ScopeFifo<'s>) {
        scope.spawn_fifo(move |scope| {
            (task.work)();
            for follower in task.followers.iter().map(|at| &self.0[*at]) {
                if follower.waits_for.fetch_sub(1, Ordering::AcqRel) == 1 {
                    self.start(follower, scope);
                }
            }
        });
    }
}

/// What a pass finds across stores, as an output for each store.
fn check_run(
    pass: &Registration,
    run: &Run,
    contexts: &[Context],
    plan: &Plan,
) -> Option<Vec<Output>> {
    let mut outputs: Vec<_> = contexts.iter().map(|_| Output::default()).collect();
    if contexts.iter().any(|cx| pass.rules.iter().any(|rule| cx.wants(rule))) {
        contained(pass, plan.user_settings, |pass, out| pass.check_stores(run, out))?
            .distribute(&mut outputs);
    }
    Some(outputs)
}

fn contained(
    pass: &Registration,
    settings: &Settings,
    check: impl FnOnce(&dyn AnyPass, &mut Output),
) -> Outcome {
    let checked = catch_unwind(AssertUnwindSafe(|| {
        let mut out = Output::default();
        check((pass.build)(settings.options(pass.name)).ok()?.as_ref(), &mut out);
        Some(out)
    }));
    checked.ok().flatten()
}
