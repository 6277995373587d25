//! Whether the files of a store fit together: links, the index, and frontmatter.

mod dead_link;
mod frontmatter;
mod link_target;
mod orphan;

use memlint_core::{Context, Output, Pass, Rule};

use dead_link::DEAD_LINK;
use frontmatter::FRONTMATTER;
use orphan::ORPHAN;

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Integrity {
    /// A dangling wikilink is a fault if at most this many typing slips part it from a real name.
    #[schemars(range(min = 0, max = 10))]
    near_miss: usize,
}

impl Default for Integrity {
    fn default() -> Self {
        Self { near_miss: 1 }
    }
}

impl Pass for Integrity {
    const NAME: &str = "integrity";
    const RULES: &[&Rule] = &[&DEAD_LINK, &ORPHAN, &FRONTMATTER];

    fn check(&self, cx: &Context, out: &mut Output) {
        let relinked = if cx.wants(&DEAD_LINK) {
            dead_link::check(cx.store, self.near_miss, out)
        } else {
            Vec::new()
        };
        if cx.wants(&ORPHAN) {
            orphan::check(cx.store, &relinked, out);
        }
        frontmatter::check(cx.store, out);
    }
}

memlint_core::register!(Integrity);
