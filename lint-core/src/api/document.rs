//! One file of a store.

use std::ops::Range;
use std::sync::OnceLock;
use std::time::SystemTime;

use super::link::Link;
use super::span::{DocId, Span};
use crate::text::frontmatter::Frontmatter;
use crate::text::markdown::Markup;
use crate::text::secrets::{self, Secret};
use crate::text::{Encoding, file_names};

/// What a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Claude Code's `MEMORY.md`. Each block is a memory.
    Index,
    /// A list of pointers to notes, such as `retros/index.md`. Each block is a memory.
    SubIndex,
    /// A Claude Code topic file or an aioson rule. The file is one memory.
    Note,
    /// An Agent-Context file. Each list item is a memory.
    Entries,
    /// An Agent-Context layer file, which is always loaded. Its blocks are there to be compared with.
    Layer,
    /// A file that its owner has moved to an archive folder. It holds no memories.
    Archived,
    /// A README, a task list, a catalogue, a script or a framework's own file. It holds no memories.
    Other,
}

/// A Markdown file, or another text file that an index names.
#[derive(Debug)]
pub struct Document {
    /// Its id.
    pub id: DocId,
    /// Its path from the store's folder, with `/` between the parts.
    pub file: String,
    /// What it is for.
    pub role: Role,
    /// Its text, without a byte-order mark and with its line ends as they are.
    pub text: String,
    /// How it is stored.
    pub encoding: Encoding,
    /// Its size on disk.
    pub bytes: usize,
    /// When the disk says that it was last changed. In a fresh clone or copy, that is when it was made.
    pub modified: Option<SystemTime>,
    /// Its frontmatter.
    pub frontmatter: Option<Frontmatter>,
    /// The credentials in it.
    pub secrets: Vec<Secret>,
    /// Whether the index or a sub-index names it.
    pub indexed: bool,
    /// Whether `<!--` is anywhere in it. Few files need to be parsed for comments.
    pub(crate) has_comment: bool,
    /// Its memories' positions in its store.
    pub(crate) memories: Range<usize>,
    line_starts: Vec<u32>,
    markup: OnceLock<Markup>,
    pub(super) links: OnceLock<Vec<Link>>,
}

impl Document {
    pub(crate) fn new(
        id: DocId,
        file: String,
        text: String,
        encoding: Encoding,
        bytes: usize,
    ) -> Self {
        let ends = memchr::memchr_iter(b'\n', text.as_bytes());
        let mut line_starts = Vec::with_capacity(ends.clone().count() + 1);
        line_starts.push(0);
        line_starts.extend(ends.map(|at| at as u32 + 1));
        let (frontmatter, secrets) = (Frontmatter::parse(&text), secrets::find(&text));
        let (memories, markup, links) = Default::default();
        let has_comment = text.contains("<!--");
        let (role, indexed) = (Role::Other, false);
        Self {
            id,
            file,
            role,
            text,
            encoding,
            bytes,
            modified: None,
            frontmatter,
            secrets,
            indexed,
            has_comment,
            memories,
            line_starts,
            markup,
            links,
        }
    }

    /// The span of these offsets.
    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.id, range)
    }

    /// The place for a finding about the file as a whole.
    pub fn start(&self) -> Span {
        self.span(0..0)
    }

    /// All that follows the frontmatter.
    pub fn body(&self) -> Span {
        self.span(
            self.frontmatter.as_ref().map_or(0, |frontmatter| frontmatter.body)..self.text.len(),
        )
    }

    /// The Markdown structure of the body. It is parsed on first use, so a pass that can rule a
    /// file out by a plain search should do that first.
    pub fn markup(&self) -> &Markup {
        self.markup.get_or_init(|| Markup::parse(&self.text, self.body().start()))
    }

    /// The value of a frontmatter key, at the top level or under `metadata`, unless it is empty.
    pub fn field(&self, key: &str) -> Option<Span> {
        let field = self.frontmatter.as_ref()?.field(&self.text, key)?;
        (!field.value.is_empty()).then(|| self.span(field.value.clone()))
    }

    /// The file's name without its folder and its extension.
    pub fn stem(&self) -> &str {
        file_names::stem(&self.file)
    }

    /// The number of the line that holds `offset`, from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start as usize <= offset)
    }

    /// The offsets of the whole lines that `range` touches, with the last one's line end.
    pub fn whole_lines(&self, range: Range<usize>) -> Range<usize> {
        self.lines_around(range, 0)
    }

    pub(super) fn lines_around(&self, range: Range<usize>, more: usize) -> Range<usize> {
        let first = (self.line_of(range.start) - 1).saturating_sub(more);
        let after = self.line_of(range.end.saturating_sub(1).max(range.start)) + more;
        self.line_starts[first] as usize
            ..self.line_starts.get(after).map_or(self.text.len(), |at| *at as usize)
    }

    /// Every line, without its line end.
    pub fn lines(&self) -> impl Iterator<Item = Span> {
        let ends = self.line_starts[1..].iter().map(|next| *next as usize).chain([self.text.len()]);
        let lines = self
            .line_starts
            .iter()
            .map(|start| *start as usize)
            .zip(ends)
            .filter(|(start, end)| start < end);
        lines.map(|(start, end)| {
            let line_end = self.text.as_bytes()[start..end]
                .iter()
                .rev()
                .take_while(|byte| matches!(byte, b'\n' | b'\r'));
            self.span(start..end - line_end.count())
        })
    }

    /// The lines that are neither blank nor only comment.
    pub fn content_lines(&self) -> impl Iterator<Item = Span> {
        let markup = self.has_comment.then(|| self.markup());
        self.lines().filter(move |line| {
            let mut visible = (line.start()..)
                .zip(self.text[line.range()].bytes())
                .filter(|(_, byte)| *byte > b' ');
            visible.any(|(at, _)| markup.is_none_or(|markup| !markup.in_comment(at)))
        })
    }

    /// The line end that this file uses.
    pub fn newline(&self) -> &'static str {
        let first = self.line_starts.get(1).map_or("", |end| &self.text[..*end as usize]);
        if first.ends_with("\r\n") { "\r\n" } else { "\n" }
    }
}
