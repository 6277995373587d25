//! The notes that an always-loaded instruction file names.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use memlint_core::layouts::{children, read_text_lossy, real};
use memlint_core::text::frontmatter::Frontmatter;
use memlint_core::text::markdown::{BlockKind, Markup, covers, extensions};
use memlint_core::{Context, DocId, Origin, Store};
use rustc_hash::FxHashSet;

/// How deep the client follows `@path` imports.
const HOPS: usize = 4;
/// How deep a folder of rules is searched. A link could make it endless.
const RULE_DEPTH: usize = 4;

pub fn named_notes(cx: &Context) -> FxHashSet<DocId> {
    let (store, home) = (cx.store, &cx.run.snapshot.machine.home);
    let mut due: VecDeque<_> = always_loaded(cx).into_iter().map(|file| (file, 0)).collect();
    let (mut seen, mut named) = (FxHashSet::default(), FxHashSet::default());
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
                Some(rest) => home.join(rest),
                None => file.with_file_name(written),
            };
            named.extend(note(store, written, &path));
            let is_code = covers(&markup.code_spans, end)
                || markup.block_at(end).is_some_and(|block| block.kind == BlockKind::Code);
            if before.ends_with('@') && !is_code && hops < HOPS {
                due.push_back((path, hops + 1));
            }
        }
    }
    named
}

fn is_in_path(c: char) -> bool {
    c.is_alphanumeric() || "_-./~+".contains(c)
}

/// The note that is meant by the name `written`, which leads to `path` from its own file.
fn note(store: &Store, written: &str, path: &Path) -> Option<DocId> {
    let location = &store.location;
    let from_project = location.project.as_ref().map(|project| project.join(written));
    match [Some(path), from_project.as_deref()].into_iter().flatten().find(|path| path.exists()) {
        Some(path) => {
            let path = real(path.parent()?).join(path.file_name()?);
            let inside = path.strip_prefix(&location.path).ok()?;
            store.find_file(&inside.to_string_lossy().replace('\\', "/"))
        }
        // It counts from the store's folder, or was written for a copy of the store.
        None => store.find_file(written.rsplit_once("memory/").map_or(written, |(_, rest)| rest)),
    }
}

/// The files that are loaded with the store's index. They need not exist.
fn always_loaded(cx: &Context) -> Vec<PathBuf> {
    let (location, user) = (&cx.store.location, cx.run.snapshot.machine.claude_dir());
    let mut files = Vec::new();
    let mut folders = vec![user];
    if let Some(project) = &location.project {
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
    let subagent = location.path.file_name().filter(|_| location.origin == Origin::Subagent);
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
