//! Memory that is kept in the wrong place: too narrow, too wide, or ready to move on.

mod graduate;
mod projects;
mod promote;
mod scope_fix;
mod skill_candidate;

use memlint_core::{Context, Layout, Output, Pass, Rule, Run};

#[derive(Default, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct Scope {
    #[serde(flatten)]
    promote: promote::Options,
    #[serde(flatten)]
    graduate: graduate::Options,
    #[serde(flatten)]
    skill_candidate: skill_candidate::Options,
}

impl Pass for Scope {
    const NAME: &str = "scope";
    const RULES: &[&Rule] = &[
        &promote::PROMOTE,
        &scope_fix::SCOPE_FIX,
        &graduate::GRADUATE,
        &skill_candidate::SKILL_CANDIDATE,
    ];

    fn check(&self, cx: &Context, out: &mut Output) {
        if cx.store.layout() == Layout::AgentContext {
            graduate::check(&self.graduate, cx, out);
            skill_candidate::check(&self.skill_candidate, cx.store, out);
        } else {
            let projects = projects::Projects::known_to(cx);
            promote::check(&self.promote, cx, &projects, out);
            scope_fix::check(cx, &projects, out);
        }
    }

    fn check_run(&self, run: &Run, out: &mut Output) {
        promote::check_run(&self.promote, run, out);
    }
}

memlint_core::register!(Scope);
