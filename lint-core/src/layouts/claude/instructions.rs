//! The instruction files that the client always loads, and the files that they name.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::Machine;
use crate::layouts::files::{children, read_text_lossy, real};
use crate::text::frontmatter::Frontmatter;
use crate::text::markdown::{BlockKind, Markup, covers, extensions};

/// How deep the client follows `@path` imports.
const HOPS: usize = 4;
/// How deep a folder of rules is searched. A link could make it endless.
const RULE_DEPTH: usize = 4;

/// The real paths of the instruction files and their imports. `on_name` gets each Markdown file that
/// they name, as it is written and as a path from the file that names it.
pub fn instructions(
    machine: &Machine,
    project: Option<&Path>,
    subagent: Option<&OsStr>,
    mut on_name: impl FnMut(&str, &Path),
) -> FxHashSet<PathBuf> {
    let files = always_loaded(machine, project, subagent);
    let mut due: VecDeque<_> = files.into_iter().map(|file| (file, 0)).collect();
    let mut seen = FxHashSet::default();
    while let Some((file, hops)) = due.pop_front() {
        let Ok(text) = read_text_lossy(&file) else { continue };
        if !seen.insert(real(&file)) || !text.contains(".md") {
            continue;
        }
        let markup = Markup::parse(&text, 0);
        for end in extensions(&text).filter(|at| !markup.in_comment(*at)) {
            let before = text[..end].trim_end_matches(is_in_path);
            let written = &text[before.len()..end + ".md".len()];
            let path = match written.strip_prefix("~/") {
                Some(rest) => machine.home.join(rest),
                None => file.with_file_name(written),
            };
            on_name(written, &path);
            let is_code = covers(&markup.code_spans, end)
                || markup.block_at(end).is_some_and(|block| block.kind == BlockKind::Code);
            if before.ends_with('@') && !is_code && hops < HOPS {
                due.push_back((path, hops + 1));
            }
        }
    }
    seen
}

fn is_in_path(c: char) -> bool {
    c.is_alphanumeric() || "_-./~+".contains(c)
}

/// The files that are loaded with a store's index. They need not exist.
fn always_loaded(
    machine: &Machine,
    project: Option<&Path>,
    subagent: Option<&OsStr>,
) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut folders = vec![machine.claude_dir()];
    if let Some(project) = project {
        let above = project.ancestors();
        files.extend(
            above.flat_map(|at| ["CLAUDE.md", "CLAUDE.local.md"].map(|name| at.join(name))),
        );
        let own = ["CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"];
        if !own.iter().any(|name| project.join(name).exists()) {
            files.extend(["AGENTS.md", ".claude/AGENTS.md"].map(|name| project.join(name)));
        }
        folders.push(project.join(".claude"));
    }
    for folder in folders {
        files.push(folder.join("CLAUDE.md"));
        files.extend(
            subagent.map(|name| folder.join("agents").join(name).with_added_extension("md")),
        );
        add_rules(&folder.join("rules"), RULE_DEPTH, &mut files);
    }
    files
}

/// A rule with `paths:` is loaded only when such a file is read.
fn add_rules(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) {
    for child in children(folder) {
        if child.extension().is_some_and(|extension| extension == "md") {
            let text = read_text_lossy(&child).unwrap_or_default();
            let head = &text[..Frontmatter::parse(&text).map_or(0, |found| found.body)];
            files.extend((!head.contains("\npaths:")).then_some(child));
        } else if depth > 0 {
            add_rules(&child, depth - 1, files);
        }
    }
}
