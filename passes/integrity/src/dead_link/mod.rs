//! Links that lead nowhere.

mod near_miss;

use std::sync::OnceLock;

use memlint_core::text::file_names::{is_in_archive, is_prose};
use memlint_core::text::markdown::BlockKind;
use memlint_core::{
    Benefit, DocId, Document, Edit, Finding, Layout, Level, Link, LinkForm, Mode, Origin, Output,
    Remedy, Role, Row, Rule, Span, Store,
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::link_target::link_target;
use near_miss::Names;

pub static DEAD_LINK: Rule = Rule {
    id: "dead-link",
    level: Level::Error,
    summary: "The index links to a note that does not exist. In a note's body this is a warning.",
    manual: include_str!("manual.md"),
    layouts: Layout::ALL,
    row: Row::new("Dead link"),
    modes: &[Mode::Lint, Mode::Patch],
    ..Rule::DEFAULT
};

struct Checker<'a> {
    store: &'a Store,
    /// The most typing slips between a wikilink and the name that it was meant to be.
    slips: usize,
    names: OnceLock<Names>,
    /// By folded stem: the one document that has it, or `None` if several do.
    by_stem: OnceLock<FxHashMap<String, Option<DocId>>>,
}

/// Reports the dead links, and returns the notes that the index will name once they are repaired.
pub fn check(store: &Store, slips: usize, out: &mut Output) -> Vec<DocId> {
    let checker = Checker { store, slips, names: OnceLock::new(), by_stem: OnceLock::new() };
    let documents =
        store.documents.par_iter().filter(|doc| !matches!(doc.role, Role::Archived | Role::Layer));
    let found: Vec<_> = documents.flat_map_iter(|doc| checker.document(doc)).collect();
    let (findings, relinked): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    out.extend(findings);
    relinked.into_iter().flatten().collect()
}

impl Checker<'_> {
    fn document(&self, doc: &Document) -> Vec<(Finding, Option<DocId>)> {
        let matters = |form, name: &str| match form {
            LinkForm::Wiki => self.meant(name).is_some(),
            _ => name.to_lowercase().contains(".md"),
        };
        let dead = self.store.dangling_links(doc, matters).filter_map(|link| {
            match (link.form, &link.target) {
                (LinkForm::Wiki, Err(name)) => self.wiki(link, name).map(|finding| (finding, None)),
                (_, Err(path)) => self.path(doc, link, path),
                _ => None,
            }
        });
        dead.chain(self.quoted_names(doc).into_iter().map(|finding| (finding, None))).collect()
    }

    fn path(&self, doc: &Document, link: &Link, path: &str) -> Option<(Finding, Option<DocId>)> {
        let location = &self.store.location;
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let stem = name
            .get(..name.len().checked_sub(".md".len())?)
            .filter(|stem| name[stem.len()..].eq_ignore_ascii_case(".md"))?;
        let written = doc
            .file
            .rsplit_once('/')
            .and_then(|(own, _)| path.strip_prefix(own)?.strip_prefix('/'))
            .unwrap_or(path);
        if self.exists(path) || self.exists(written) {
            return None;
        }
        // People also link to the project's documents as if the note lay at its root.
        let is_outside = folder.starts_with("..");
        let may_be_the_projects = !stem.contains(char::is_lowercase) && stem.is_ascii()
            || !location.path.join(folder).is_dir();
        let successor = self
            .successor(stem)
            .filter(|_| !is_outside && stem.contains(|c: char| !c.is_ascii_uppercase()));
        let is_unproven = successor.is_none() && (is_outside || may_be_the_projects);
        let is_checkable = match is_outside {
            true => location.origin == Origin::InProject,
            false => self.leads_an_entry(doc, link) || self.is_nowhere(folder),
        };
        if is_unproven && !is_checkable {
            return None;
        }
        let is_pointer = doc.role == Role::Index && !is_unproven;
        let finding = Finding::new(&DEAD_LINK, link.span, format!("{path} does not exist"))
            .subject(path)
            .cause(path);
        let finding = if is_pointer {
            finding.gain(Benefit::Recovery, 1)
        } else {
            finding.at_most(Level::Warning).gain(Benefit::Reach, 0)
        };
        let Some(successor) = successor else {
            return Some((finding.hint("Remove the link, or restore the file"), None));
        };
        let finding = finding
            .hint(format!("Point it to {}", successor.file))
            .remedy(Remedy::Correct { outdated: link.span });
        let repaired = self
            .repoint(doc, link, successor)
            .into_iter()
            .fold(finding, |finding, edit| finding.repair([edit]));
        Some((repaired, is_pointer.then_some(successor.id)))
    }

    /// Whether `link` is what an entry of an index points to, and not a remark in its hook.
    fn leads_an_entry(&self, doc: &Document, link: &Link) -> bool {
        if !matches!(doc.role, Role::Index | Role::SubIndex) {
            return false;
        }
        let block = doc.markup().block_at(link.span.start());
        let entry = block.filter(|b| matches!(b.kind, BlockKind::Item | BlockKind::TableRow));
        starts_its_line(doc, link.span)
            || entry
                .is_some_and(|entry| !doc.text[entry.range.start..link.span.start()].contains("]("))
    }

    /// Whether the project is known, and neither it nor the store has the top folder of this path.
    fn is_nowhere(&self, folder: &str) -> bool {
        let top = folder.split('/').next().unwrap_or_default();
        self.store.location.project.as_ref().is_some_and(|project| project.is_dir())
            && !self.store.serves_several_projects()
            && !self.exists(top)
    }

    fn exists(&self, path: &str) -> bool {
        let location = &self.store.location;
        [Some(&location.path), location.project.as_ref()]
            .into_iter()
            .flatten()
            .any(|base| base.join(path).symlink_metadata().is_ok())
    }

    /// The only document that has this stem, in another folder or spelling, or has it as its `name`.
    fn successor(&self, stem: &str) -> Option<&Document> {
        let by_stem = self.by_stem.get_or_init(|| {
            let mut by_stem = FxHashMap::default();
            let documents = self.store.documents.iter();
            for doc in documents.filter(|doc| is_prose(&doc.file) && !is_in_archive(&doc.file)) {
                for name in [Some(doc.stem()), doc.field("name").map(|name| self.store.text(name))]
                    .into_iter()
                    .flatten()
                {
                    by_stem
                        .entry(Store::fold_name(name))
                        .and_modify(|only: &mut Option<DocId>| {
                            *only = only.filter(|id| *id == doc.id)
                        })
                        .or_insert(Some(doc.id));
                }
            }
            by_stem
        });
        Some(&self.store[(*by_stem.get(&Store::fold_name(stem))?)?])
    }

    fn repoint(&self, doc: &Document, link: &Link, successor: &Document) -> Option<Edit> {
        let text = self.store.text(link.span);
        let start = text.rfind("](")? + "](".len();
        let length =
            text[start..].find(".md").filter(|_| !text[start..].starts_with('<'))? + ".md".len();
        let shared = doc
            .file
            .split_inclusive('/')
            .zip(successor.file.split_inclusive('/'))
            .take_while(|(a, b)| a == b && a.ends_with('/'));
        let shared: usize = shared.map(|(folder, _)| folder.len()).sum();
        let path =
            "../".repeat(doc.file[shared..].matches('/').count()) + &successor.file[shared..];
        Some(Edit::Replace(link.span.part(start..start + length), link_target(&path)))
    }

    /// The note that a wikilink is a typing slip for. Other dangling wikilinks are no fault: the
    /// client encourages links to notes that are not written yet.
    fn meant(&self, name: &str) -> Option<&str> {
        let names = (self.store.layout() == Layout::Claude)
            .then(|| self.names.get_or_init(|| Names::of(self.store)))?;
        Some(self.store[names.near(name, self.slips)?].stem())
    }

    fn wiki(&self, link: &Link, name: &str) -> Option<Finding> {
        let meant = self.meant(name)?;
        let finding = Finding::new(
            &DEAD_LINK,
            link.span,
            format!("no note is called this, but one is called {meant}"),
        )
        .subject(name);
        Some(
            finding
                .at_most(Level::Warning)
                .hint(format!("Write [[{meant}]], if that is the one"))
                .remedy(Remedy::Correct { outdated: link.span })
                .gain(Benefit::Reach, 0),
        )
    }

    /// Names in backticks of notes that do not exist. Such a name may be any file of the project, so
    /// it counts only if it starts a line of an index, and either has a type prefix or is in
    /// Agent-Context's catalogue.
    fn quoted_names(&self, doc: &Document) -> Vec<Finding> {
        let is_catalogue = self.store.layout() == Layout::AgentContext && doc.file == "index.md";
        if !is_catalogue && !matches!(doc.role, Role::Index | Role::SubIndex) {
            return Vec::new();
        }
        let is_dead = |span: &Span| {
            let name = self.store.text(*span);
            let is_typed = ["user_", "feedback_", "project_", "reference_"]
                .iter()
                .any(|prefix| name.starts_with(prefix));
            // `todo.md` is kept out of git, so a fresh clone lacks it.
            let is_a_note = name.ends_with(".md")
                && !name.contains(['*', '<', '{', ' '])
                && (is_typed || is_catalogue && name != "todo.md");
            is_a_note
                && starts_its_line(doc, *span)
                && self
                    .successor(name.rsplit('/').next().unwrap_or(name).trim_end_matches(".md"))
                    .is_none()
                && !self.exists(name)
                && !self.exists(&format!("../{name}"))
        };
        let finding = |span: Span| {
            let name = self.store.quote(span, 120);
            let finding =
                Finding::new(&DEAD_LINK, span, format!("{name} does not exist")).subject(name);
            finding
                .at_most(Level::Warning)
                .hint("Remove the line, or restore the file")
                .gain(Benefit::Reach, 0)
        };
        doc.markup()
            .code_spans
            .iter()
            .map(|code| doc.span(code.clone()))
            .filter(is_dead)
            .map(finding)
            .collect()
    }
}

fn starts_its_line(doc: &Document, span: Span) -> bool {
    !doc.text[doc.whole_lines(span.range()).start..span.start()]
        .contains(|c: char| c.is_alphanumeric() || c == '[')
}
