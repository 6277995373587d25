//! Finds the links of a document, and the documents that they lead to.

use std::borrow::Cow;
use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::document::{Document, Role};
use super::link::{Link, LinkForm};
use super::span::DocId;
use super::store::Store;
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
        } else if memchr::memchr_iter(b']', text).any(opens_link) {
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

    /// The document with this path from the store's folder, in any letter case.
    pub fn find_file(&self, file: &str) -> Option<DocId> {
        let by_file = self.by_file.get_or_init(|| {
            self.documents.iter().rev().map(|doc| (file_key(&doc.file), doc.id)).collect()
        });
        let first = *by_file.get(&file_key(file))?;
        if self[first].file == file {
            return Some(first);
        }
        let exact = self.documents.binary_search_by(|doc| doc.file.as_str().cmp(file));
        let folded = || (self[first].file.to_lowercase() == file.to_lowercase()).then_some(first);
        exact.ok().map(|at| self.documents[at].id).or_else(folded)
    }

    /// The document that `[[name]]` means: by file stem or `name`, whatever the letter case, the
    /// separators and the type prefix.
    pub fn find_name(&self, name: &str) -> Option<DocId> {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name = FxHashMap::default();
            let stems = self.documents.iter().map(|doc| (doc.stem(), doc.id));
            let names = self
                .documents
                .iter()
                .filter_map(|doc| Some((self.text(doc.field("name")?), doc.id)));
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
        let mut folded = name.trim().to_lowercase().into_bytes();
        folded.iter_mut().for_each(|byte| *byte = if b"_ ".contains(byte) { b'-' } else { *byte });
        String::from_utf8(folded).unwrap_or_default()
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
            let path = self.path_from(doc, written)?;
            let found = self.find_file(&path).or_else(|| self.find_file(destination));
            (path, found)
        };
        Some(found.ok_or_else(|| name.into_owned()))
    }

    /// The path from the store's folder, unless `written` is a URL or an absolute path elsewhere.
    fn path_from<'a>(&self, doc: &Document, written: &'a str) -> Option<Cow<'a, str>> {
        if !doc.file.contains('/')
            && !written.bytes().any(|byte| matches!(byte, b'/' | b'\\' | b'%' | b':'))
        {
            return Some(written.into());
        }
        let is_elsewhere = written.starts_with(['/', '\\', '~']) || written.contains(':');
        let written = percent_encoding::percent_decode_str(&written.replace('\\', "/"))
            .decode_utf8_lossy()
            .into_owned();
        if is_elsewhere {
            let inside = std::path::Path::new(&written).strip_prefix(&self.location.path).ok()?;
            return Some(inside.to_string_lossy().into_owned().into());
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

    fn mentions(&self, doc: &Document) -> Vec<Link> {
        let (markup, text) = (doc.markup(), &doc.text);
        let written: Vec<_> = markup.links.iter().map(|link| link.range.clone()).collect();
        let is_name = |c: char| c.is_ascii_alphanumeric() || "_-./\\+".contains(c);
        let ends = extensions(text).filter(|at| !covers(&written, *at));
        let bare = ends.filter(|at| !covers(&markup.code_spans, *at)).flat_map(|at| {
            let near = text.ceil_char_boundary(at.saturating_sub(255));
            // A name is one ASCII word or, if it has spaces or other scripts, all since a delimiter.
            let word = near + text[near..at].trim_end_matches(is_name).len();
            let enclosed = near + text[near..at].trim_end_matches(|c| !"(|:*\n".contains(c)).len();
            [Some(word), (enclosed != word).then_some(enclosed)]
                .into_iter()
                .flatten()
                .map(move |start| start..at + 3)
        });
        let quoted = markup.code_spans.iter().filter(|code| !covers(&written, code.start)).cloned();
        let is_example = |at| {
            markup.in_comment(at)
                || markup.block_at(at).is_some_and(|b| b.kind == BlockKind::Code)
                    && doc.role != Role::Index
        };
        let mentions =
            bare.chain(quoted).filter(|range| !is_example(range.start)).filter_map(|range| {
                let name = text[range.clone()].trim_start_matches(['-', ' ']);
                let found = if name.ends_with(".md") {
                    let inside = name.rsplit_once("memory/").map_or(name, |(_, inside)| inside);
                    self.find_file(&self.path_from(doc, inside)?).or_else(|| self.find_file(inside))
                } else {
                    name.contains(['_', '-'])
                        .then(|| self.find_file(&format!("{name}.md")))
                        .flatten()
                };
                let target = Ok(found.filter(|id| *id != doc.id)?);
                Some(Link { span: doc.span(range), form: LinkForm::Mention, target })
            });
        mentions.collect()
    }
}

/// The same for a path in any letter case.
fn file_key(file: &str) -> u64 {
    let needs_folding =
        file.bytes().fold(false, |any, byte| any | !byte.is_ascii() | byte.is_ascii_uppercase());
    if needs_folding {
        FxBuildHasher.hash_one(file.to_lowercase())
    } else {
        FxBuildHasher.hash_one(file)
    }
}

fn without_type(folded: &str) -> Option<&str> {
    ["user-", "feedback-", "project-", "reference-"]
        .iter()
        .find_map(|prefix| folded.strip_prefix(prefix))
}
