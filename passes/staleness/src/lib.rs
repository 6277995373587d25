//! Memory that time has overtaken.

mod archive;
mod stale;

use memlint_core::{Context, Output, Pass, Rule};

#[derive(Default, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct Staleness {
    #[serde(flatten)]
    stale: stale::Options,
    #[serde(flatten)]
    archive: archive::Options,
}

impl Pass for Staleness {
    const NAME: &str = "staleness";
    const RULES: &[&Rule] = &[&stale::STALE, &archive::ARCHIVE];

    fn check(&self, cx: &Context, out: &mut Output) {
        out.side_by_side(
            cx,
            &[
                (&stale::STALE, &|out| stale::check(&self.stale, cx, out)),
                (&archive::ARCHIVE, &|out| archive::check(&self.archive, cx, out)),
            ],
        );
    }
}

memlint_core::register!(Staleness);
