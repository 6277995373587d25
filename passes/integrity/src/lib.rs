//! Whether the files of a store fit together: links, the index, and frontmatter.

mod dead_link;
mod frontmatter;
mod near_miss;
mod orphan;

use memlint_core::{Context, Layout, Level, Mode, OnWrite, Output, Pass, Row, Rule};

static DEAD_LINK: Rule = Rule {
    id: "dead-link",
    level: Level::Error,
    summary: "The index links to a note that does not exist. In a note's body this is a warning.",
    manual: include_str!("manual/dead-link.md"),
    layouts: Layout::ALL,
    row: Row::new("Dead link"),
    modes: &[Mode::Lint, Mode::Patch],
    ..Rule::DEFAULT
};

static ORPHAN: Rule = Rule {
    id: "orphan",
    summary: "Neither the index nor a sub-index names the note.",
    manual: include_str!("manual/orphan.md"),
    layouts: &[Layout::Claude],
    row: Row::new("Orphan"),
    modes: &[Mode::Lint, Mode::Patch],
    ..Rule::DEFAULT
};

static FRONTMATTER: Rule = Rule {
    id: "frontmatter",
    summary: "Frontmatter is invalid, or a value is cut short, empty or unreadable.",
    manual: include_str!("manual/frontmatter.md"),
    layouts: &[Layout::Claude],
    row: Row::new("Frontmatter"),
    modes: &[Mode::Lint, Mode::Patch],
    on_write: Some(OnWrite::TellModel),
    ..Rule::DEFAULT
};

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Integrity {
    /// A dangling wikilink is a fault if at most this many typing slips part it from a real name.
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
        let relinked =
            if cx.wants(&DEAD_LINK) { dead_link::check(self, cx.store, out) } else { Vec::new() };
        if cx.wants(&ORPHAN) {
            orphan::check(cx, &relinked, out);
        }
        frontmatter::check(cx.store, out);
    }
}

memlint_core::register!(Integrity);

/// `file` as the target of a Markdown link.
fn link_target(file: &str) -> String {
    let escape = |c: char| {
        if " %()<>#?:\\&".contains(c) || c.is_ascii_control() {
            format!("%{:02X}", c as u32)
        } else {
            c.to_string()
        }
    };
    file.chars().map(escape).collect()
}
