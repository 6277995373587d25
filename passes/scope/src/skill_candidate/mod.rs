//! `skill-candidate`: a sub-file of an Agent-Context domain has outgrown memory.

use memlint_core::{Benefit, Finding, Layout, Level, Output, Role, Row, Rule, Store};

pub static SKILL_CANDIDATE: Rule = Rule {
    id: "skill-candidate",
    level: Level::Info,
    summary: "A sub-file of an expanded domain has grown long enough to be a skill.",
    manual: include_str!("manual.md"),
    layouts: &[Layout::AgentContext],
    row: Row::new("Skill candidate").counting("skill candidate", "skill candidates"),
    ..Rule::DEFAULT
};

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Options {
    /// A sub-file with more lines than this, not counting blanks and comments, is a skill candidate.
    #[schemars(range(min = 0, max = 250_000))]
    skill_lines: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { skill_lines: 30 }
    }
}

pub fn check(options: &Options, store: &Store, out: &mut Output) {
    for doc in
        store.documents.iter().filter(|doc| doc.role == Role::Entries && doc.file.contains('/'))
    {
        let lines = doc.content_lines().count();
        if lines > options.skill_lines {
            let message = format!("{lines} lines, and over {} is a reference", options.skill_lines);
            let finding = Finding::new(&SKILL_CANDIDATE, doc.start(), message).count(lines);
            out.report(
                finding
                    .hint(format!("Move it to skills/{}.md", doc.stem()))
                    .gain(Benefit::Space, lines),
            );
        }
    }
}
