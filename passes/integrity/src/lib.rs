//! Whether the files of a store are whole, and can be found: links, the index, and frontmatter.

mod dead_link;
mod frontmatter;
mod link_target;
mod merge_marker;
mod orphan;
mod scan;
mod unreachable;
mod vanished;

use memlint_core::{Context, Output, Pass, Rule};

use dead_link::DEAD_LINK;
use frontmatter::FRONTMATTER;
use merge_marker::MERGE_MARKER;
use orphan::ORPHAN;
use unreachable::UNREACHABLE;
use vanished::VANISHED;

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
    const RULES: &[&Rule] =
        &[&DEAD_LINK, &ORPHAN, &FRONTMATTER, &MERGE_MARKER, &VANISHED, &UNREACHABLE];

    fn check(&self, cx: &Context, out: &mut Output) {
        let relinked = if cx.wants(&DEAD_LINK) {
            dead_link::check(cx.store, self.near_miss, out)
        } else {
            Vec::new()
        };
        let is_an_index = |file: &str| file.to_lowercase().ends_with("index.md");
        if cx.store.index_is_unreadable() || cx.store.refused().any(is_an_index) {
            for rule in [&DEAD_LINK, &ORPHAN] {
                out.skip(rule, "an index could not be read");
            }
        } else if cx.wants(&ORPHAN) {
            orphan::check(cx, &relinked, out);
        }
        if cx.wants(&FRONTMATTER) {
            frontmatter::check(cx.store, out);
        }
        if cx.wants(&MERGE_MARKER) {
            merge_marker::check(cx.store, out);
        }
        if cx.wants(&VANISHED) {
            vanished::check(cx, out);
        }
        if cx.wants(&UNREACHABLE) {
            unreachable::check(cx.store, out);
        }
    }
}

memlint_core::register!(Integrity);
