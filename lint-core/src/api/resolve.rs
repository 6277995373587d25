//! Finds the links of a document, and the documents that they lead to.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::document::{Document, Role};
use super::link::{Link, LinkForm};
use super::span::DocId;
use super::store::Store;
use crate::text::file_names::{fold, is_in_archive, is_prose, without_type};
use crate::text::markdown::{BlockKind, covers, extensions, wikilink_start};

impl Store {
    /// The links of `doc` to files and wiki names, in order.
    /// Those in code and comments are left out.
    pub fn links<'a>(&'a self, doc: &'a Document) -> &'a [Link] {
        if let Some(links) = doc.links.get() {
            return links;
        }
        // Finding them may use rayon, so it is done outside the lock.
        let text = doc.text.as_bytes();
        let opens_link = |at: usize| matches!(text.get(at + 1), Some(b'(' | b':' | b']'));
        let mut links = Vec::new();
        if matches!(doc.role, Role::Index | Role::SubIndex) {
            links = self.written_links(doc);
            links.extend(self.mentions(doc));
            links.sort_by_key(|link| link.span);
        } else if is_prose(&doc.file) && memchr::memchr_iter(b']', text).any(opens_link) {
            links = self.written_links(doc);
        }
        doc.links.get_or_init(|| links)
    }

    /// The links of `doc` that lead to no document. To save time, a file is parsed only if a plain
    /// search finds such a link with a name or path that `matters`.
    pub fn dangling_links<'a>(
        &'a self,
        doc: &'a Document,
        matters: impl Fn(LinkForm, &str) -> bool,
    ) -> impl Iterator<Item = &'a Link> {
        const NEAR: usize = 300;
        let text = &doc.text;
        let may_dangle = |at: usize| {
            let (before, after) =
                (&text[text.ceil_char_boundary(at.saturating_sub(NEAR))..at], &text[at + 1..]);
            let (written, form) = match after.as_bytes().first() {
                Some(b'(') => (
                    after[1..after.floor_char_boundary(NEAR)].split(')').next(),
                    LinkForm::Markdown,
                ),
                Some(b']') => (
                    wikilink_start(before).and_then(|start| before[start + 2..].split('|').next()),
                    LinkForm::Wiki,
                ),
                next => return next == Some(&b':'),
            };
            let target = written.and_then(|written| self.resolve(doc, written, form));
            target.and_then(Result::err).is_some_and(|name| matters(form, &name))
        };
        let is_worth_parsing =
            doc.links.get().is_some() || memchr::memchr_iter(b']', text.as_bytes()).any(may_dangle);
        is_worth_parsing
            .then(|| self.links(doc))
            .into_iter()
            .flatten()
            .filter(|link| link.document().is_none())
    }

    /// The document with this path from the store's folder, in any letter case and Unicode form.
    pub fn find_file(&self, file: &str) -> Option<DocId> {
        let by_file = self.by_file.get_or_init(|| {
            self.documents.iter().rev().map(|doc| (file_key(&doc.file), doc.id)).collect()
        });
        let first = *by_file.get(&file_key(file))?;
        if self[first].file == file {
            return Some(first);
        }
        let exact = self.documents.binary_search_by(|doc| doc.file.as_str().cmp(file));
        let folded = || (fold(&self[first].file) == fold(file)).then_some(first);
        exact.ok().map(|at| self.documents[at].id).or_else(folded)
    }

    /// The document that `[[name]]` means: by file stem or `name`, whatever the letter case, the
    /// separators and the type prefix.
    pub fn find_name(&self, name: &str) -> Option<DocId> {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name = FxHashMap::default();
            let named = || {
                self.documents.iter().filter(|doc| is_prose(&doc.file) && !is_in_archive(&doc.file))
            };
            let stems = named().map(|doc| (doc.stem(), doc.id));
            let names = named().filter_map(|doc| Some((self.text(doc.field("name")?), doc.id)));
            let folded: Vec<_> =
                stems.chain(names).map(|(name, id)| (Self::fold_name(name), id)).collect();
            let bare: Vec<_> = folded
                .iter()
                .filter_map(|(name, id)| Some((without_type(name)?.to_owned(), *id)))
                .collect();
            for (name, id) in folded.into_iter().chain(bare) {
                by_name.entry(name).or_insert(id);
            }
            by_name
        });
        let name = Self::fold_name(name.strip_suffix(".md").unwrap_or(name));
        by_name.get(&name).or_else(|| by_name.get(without_type(&name)?)).copied()
    }

    /// `name` as wikilinks compare it.
    pub fn fold_name(name: &str) -> String {
        fold(name.trim()).replace(['_', ' '], "-")
    }

    fn written_links(&self, doc: &Document) -> Vec<Link> {
        let links = doc.markup().links.par_iter().with_min_len(1024).filter_map(|link| {
            let form = if link.is_wiki { LinkForm::Wiki } else { LinkForm::Markdown };
            Some(Link {
                span: doc.span(link.range.clone()),
                form,
                target: self.resolve(doc, &link.target, form)?,
            })
        });
        links.collect()
    }

    fn resolve(
        &self,
        doc: &Document,
        destination: &str,
        form: LinkForm,
    ) -> Option<Result<DocId, String>> {
        let end = memchr::memchr2(b'#', b'?', destination.as_bytes()).unwrap_or(destination.len());
        let written = Some(&destination[..end]).filter(|written| !written.is_empty())?;
        let (name, found) = if form == LinkForm::Wiki {
            let name = written.trim().trim_end_matches('\\');
            let found = self
                .find_file(&format!("{name}.md"))
                .or_else(|| self.find_name(name.rsplit('/').next()?));
            (Cow::from(name), found)
        } else {
            let Some(path) = self.path_from(doc, written) else {
                return self.find_copy(written).map(Ok);
            };
            let found = (self.find_file(&path).or_else(|| self.find_file(destination)))
                .or_else(|| self.find_from_project(written));
            (path, found)
        };
        Some(found.ok_or_else(|| name.into_owned()))
    }

    /// The path from the store's folder, unless `written` is a URL or an absolute path elsewhere.
    pub(crate) fn path_from<'a>(&self, doc: &Document, written: &'a str) -> Option<Cow<'a, str>> {
        if !doc.file.contains('/')
            && !written.bytes().any(|byte| matches!(byte, b'/' | b'\\' | b'%' | b':'))
        {
            return Some(written.into());
        }
        let is_elsewhere = written.starts_with(['/', '\\', '~', '$']) || written.contains(':');
        let written = percent_encoding::percent_decode_str(&written.replace('\\', "/"))
            .decode_utf8_lossy()
            .into_owned();
        if is_elsewhere {
            let absolute = match written.strip_prefix("~/").or(written.strip_prefix("$HOME/")) {
                Some(rest) => self.home.join(rest),
                None => Path::new(written.trim_start_matches("file://")).to_owned(),
            };
            let inside = absolute.strip_prefix(&self.location.path).ok()?;
            return Some(inside.to_string_lossy().replace('\\', "/").into());
        }
        let mut parts: Vec<&str> = doc.file.split('/').collect();
        parts.pop();
        for part in written.split('/') {
            match part {
                "" | "." => {}
                ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        Some(parts.join("/").into())
    }

    fn find_from_project(&self, written: &str) -> Option<DocId> {
        let path = self.location.project.as_ref()?.join(written);
        self.find_file(path.strip_prefix(&self.location.path).ok()?.to_str()?)
    }

    /// The document that a path means if it leads to another copy of the store, as one that was
    /// written on another machine does.
    fn find_copy(&self, written: &str) -> Option<DocId> {
        if written.starts_with("http") && written.contains("://") {
            return None;
        }
        let (written, own) = (written.replace('\\', "/"), self.location.path.file_name()?);
        [&format!("{}/", own.to_string_lossy()), "memory/"]
            .iter()
            .find_map(|folder| self.find_file(written.rsplit_once(folder)?.1))
    }

    fn mentions(&self, doc: &Document) -> Vec<Link> {
        let (markup, text) = (doc.markup(), &doc.text);
        let written: Vec<_> = markup.links.iter().map(|link| link.range.clone()).collect();
        let is_example = |at| {
            markup.in_comment(at)
                || markup.block_at(at).is_some_and(|b| b.kind == BlockKind::Code)
                    && doc.role != Role::Index
        };
        let counts = |at: usize| !covers(&written, at) && !is_example(at);
        let mention = |range: Range<usize>| {
            let name = &text[range.clone()];
            let found = if name.ends_with(".md") {
                let from_here = self.path_from(doc, name).and_then(|path| self.find_file(&path));
                from_here.or_else(|| self.find_file(name)).or_else(|| self.find_copy(name))
            } else {
                name.contains(['_', '-']).then(|| self.find_file(&format!("{name}.md"))).flatten()
            };
            let target = Ok(found.filter(|id| *id != doc.id)?);
            Some(Link { span: doc.span(range), form: LinkForm::Mention, target })
        };
        let ends = extensions(text).filter(|at| counts(*at) && !covers(&markup.code_spans, *at));
        let bare = ends.filter_map(|end| {
            let mut found = name_starts(text, end).filter_map(|start| mention(start..end + 3));
            // Words before a path change nothing, so the shortest name of that document is taken.
            let longest = found.next()?;
            Some(found.filter(|link| link.target == longest.target).last().unwrap_or(longest))
        });
        let quoted = markup.code_spans.iter().filter(|code| counts(code.start)).cloned();
        bare.chain(quoted.filter_map(mention)).collect()
    }
}

/// Where a file name that ends at `end` may start, the earliest first. A name may hold spaces, and
/// some scripts put none before it.
fn name_starts(text: &str, end: usize) -> impl Iterator<Item = usize> {
    const LONGEST_NAME: usize = 255;
    let near = text.ceil_char_boundary(end.saturating_sub(LONGEST_NAME));
    let from = near + text[near..end].trim_end_matches(|c| !"|*`\n".contains(c)).len();
    let continues = |c: char| c.is_ascii_alphanumeric() || "_-./\\+~".contains(c);
    let starts = text[from..end].char_indices().filter(|(_, c)| !c.is_whitespace());
    starts.map(move |(at, _)| from + at).filter(move |at| {
        let before = &text[from..*at];
        !before.ends_with(continues) || before.trim_start() == "-"
    })
}

/// The same for a path in any letter case and Unicode form.
fn file_key(file: &str) -> u64 {
    FxBuildHasher.hash_one(fold(file))
}
