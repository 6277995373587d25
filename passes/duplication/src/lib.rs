//! Memory that is said twice, said both ways, or said already by the project.

mod conflict;
mod discoverable;
mod merge;
mod setting;

use memlint_core::{Context, Output, Pass, Rule};

#[derive(Default, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct Duplication {
    #[serde(flatten)]
    merge: merge::Options,
    #[serde(flatten)]
    conflict: conflict::Options,
    #[serde(flatten)]
    discoverable: discoverable::Options,
}

impl Pass for Duplication {
    const NAME: &str = "duplication";
    const RULES: &[&Rule] = &[&merge::MERGE, &conflict::CONFLICT, &discoverable::DISCOVERABLE];

    fn check(&self, cx: &Context, out: &mut Output) {
        out.side_by_side(
            cx,
            &[
                (&conflict::CONFLICT, &|out| conflict::check(&self.conflict, cx, out)),
                (&merge::MERGE, &|out| merge::check(&self.merge, cx, out)),
                (&discoverable::DISCOVERABLE, &|out| {
                    discoverable::check(&self.discoverable, cx, out)
                }),
            ],
        );
    }
}

memlint_core::register!(Duplication);
