//! The structure of a Markdown file, as byte ranges.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

use super::{NO_BREAK_SPACE, trim};

/// What one parse finds. Each list is in the order of the text.
#[derive(Debug, Default)]
pub struct Markup {
    /// Headings, paragraphs, list items, table rows and code blocks. They do not overlap.
    pub blocks: Vec<Block>,
    /// Links and wikilinks, but not images.
    pub links: Vec<RawLink>,
    /// Inline code, without its backticks.
    pub code_spans: Vec<Range<usize>>,
    /// Struck-through text.
    pub strikes: Vec<Range<usize>>,
    /// HTML comments, with their delimiters.
    pub comments: Vec<Range<usize>>,
    /// The top-level HTML blocks that start with a comment.
    pub comment_blocks: Vec<Range<usize>>,
}

/// A run of text that holds no other block.
#[derive(Clone, Debug)]
pub struct Block {
    /// What it is.
    pub kind: BlockKind,
    /// Where it is. An item includes its bullet, and ends with its first paragraph.
    pub range: Range<usize>,
    /// The number of lists around it.
    pub depth: usize,
}

/// The kinds of [`Block`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    /// A heading of this level.
    Heading(u8),
    /// A paragraph that does not start a list item.
    Paragraph,
    /// A list item.
    Item,
    /// The head of a table.
    TableHead,
    /// A row of a table.
    TableRow,
    /// A fenced or indented code block.
    Code,
}

/// A link as written.
#[derive(Clone, Debug)]
pub struct RawLink {
    /// The whole link.
    pub range: Range<usize>,
    /// Its destination.
    pub target: String,
    /// Whether it is a `[[wikilink]]`.
    pub is_wiki: bool,
}

impl Markup {
    /// Parses `text` from offset `from`. Ranges count from the start of `text`.
    pub fn parse(text: &str, from: usize) -> Self {
        let options =
            Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_WIKILINKS;
        let mut builder =
            Builder { text, markup: Self::default(), depth: 0, quotes: 0, item_is_open: false };
        // Two spaces are as long as a no-break space, so offsets hold.
        let pasted_bullet = format!("-{NO_BREAK_SPACE}");
        let retyped = text[from..]
            .contains(&pasted_bullet)
            .then(|| text[from..].replace(&pasted_bullet, "-  "));
        for (event, range) in
            Parser::new_ext(retyped.as_deref().unwrap_or(&text[from..]), options).into_offset_iter()
        {
            builder.add(
                event,
                text.floor_char_boundary(from + range.start)
                    ..text.floor_char_boundary(from + range.end),
            );
        }
        let mut markup = builder.markup;
        for block in &mut markup.blocks {
            block.range = trim(text, block.range.clone());
        }
        markup.add_spaced_links(text, from);
        markup
    }

    /// `[Title](a note.md)` is no link in Markdown, but agents write it and follow it.
    fn add_spaced_links(&mut self, text: &str, from: usize) {
        let parsed: Vec<_> = self.links.iter().map(|link| link.range.clone()).collect();
        let is_prose = |at: &usize| {
            !covers(&parsed, *at)
                && !covers(&self.code_spans, *at)
                && !self.in_comment(*at)
                && self.block_at(*at).is_some_and(|block| block.kind != BlockKind::Code)
        };
        let ends = extensions(&text[from..]).map(|at| from + at).filter(is_prose);
        let mut spaced: Vec<_> = ends.filter_map(|at| spaced_link(text, at)).collect();
        spaced.retain(|link| is_prose(&link.range.start));
        spaced.dedup_by_key(|link| link.range.start);
        if !spaced.is_empty() {
            self.links.extend(spaced);
            self.links.sort_by_key(|link| link.range.start);
        }
    }

    /// Whether `offset` is inside an HTML comment.
    pub fn in_comment(&self, offset: usize) -> bool {
        covers(&self.comments, offset)
    }

    /// The block that holds `offset`.
    pub fn block_at(&self, offset: usize) -> Option<&Block> {
        let after = self.blocks.partition_point(|block| block.range.start <= offset);
        self.blocks[..after].last().filter(|block| offset < block.range.end)
    }
}

/// The link whose destination has a space, and has its `.md` at `extension`.
fn spaced_link(text: &str, extension: usize) -> Option<RawLink> {
    const NEAR: usize = 300;
    let after = &text[extension + ".md".len()..text.floor_char_boundary(extension + NEAR)];
    let close = after.find(')').filter(|at| *at == 0 || after.starts_with('#'))?;
    let before = &text[text.ceil_char_boundary(extension.saturating_sub(NEAR))..extension];
    let link = &before[before.rfind('[')?..];
    let (_, name) = link.split_once("](")?;
    let range = extension - link.len()..extension + ".md".len() + close + 1;
    let is_link = name.contains(' ')
        && !name.contains(".md")
        && name.matches('(').count() == name.matches(')').count()
        && !name.split('(').next()?.contains(')')
        && !text[range.clone()].contains('\n')
        && !text[..range.start].ends_with(['!', '\\']);
    is_link.then(|| RawLink { range, target: format!("{}.md", name.trim()), is_wiki: false })
}

/// The inline code of a short text such as a description, without its backticks.
pub fn code_spans(text: &str) -> Vec<Range<usize>> {
    if text.contains('`') { Markup::parse(text, 0).code_spans } else { Vec::new() }
}

/// The offset of each `.md` in `text`.
pub fn extensions(text: &str) -> impl Iterator<Item = usize> {
    static FINDER: LazyLock<Finder> = LazyLock::new(|| Finder::new(".md"));
    FINDER.find_iter(text.as_bytes())
}

/// The offset of the last `[[` in `text`.
pub fn wikilink_start(text: &str) -> Option<usize> {
    memchr::memrchr_iter(b'[', text.as_bytes()).find(|at| text[at + 1..].starts_with('['))
}

/// Whether one of `ranges`, which are sorted and apart, holds `offset`.
pub fn covers(ranges: &[Range<usize>], offset: usize) -> bool {
    let after = ranges.partition_point(|range| range.start <= offset);
    ranges[..after].last().is_some_and(|range| offset < range.end)
}

struct Builder<'a> {
    text: &'a str,
    markup: Markup,
    depth: usize,
    quotes: usize,
    /// The last block is an item whose end is not known yet.
    item_is_open: bool,
}

impl Builder<'_> {
    fn add(&mut self, event: Event, range: Range<usize>) {
        match event {
            Event::Start(Tag::List(_)) => {
                self.end_item(range.start);
                self.depth += 1;
            }
            Event::End(TagEnd::List(_)) => self.depth -= 1,
            Event::Start(Tag::BlockQuote(_)) => self.quotes += 1,
            Event::End(TagEnd::BlockQuote(_)) => self.quotes -= 1,
            Event::Start(Tag::Item) => self.block(BlockKind::Item, range),
            Event::End(TagEnd::Item | TagEnd::Paragraph) => self.end_item(range.end),
            Event::Start(Tag::Paragraph) if !self.item_is_open => {
                self.block(BlockKind::Paragraph, range)
            }
            Event::Start(Tag::Heading { level, .. }) => {
                self.block(BlockKind::Heading(level as u8), range)
            }
            Event::Start(Tag::CodeBlock(_)) => self.block(BlockKind::Code, range),
            Event::Start(Tag::TableHead) => self.block(BlockKind::TableHead, range),
            Event::Start(Tag::TableRow) => self.block(BlockKind::TableRow, range),
            Event::Start(Tag::Strikethrough) => self.markup.strikes.push(range),
            Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                let is_wiki = matches!(link_type, LinkType::WikiLink { .. });
                if link_type != LinkType::Email {
                    self.markup.links.push(RawLink {
                        range,
                        target: dest_url.into_string(),
                        is_wiki,
                    });
                }
            }
            Event::Code(_) => {
                let ticks =
                    self.text[range.clone()].bytes().take_while(|byte| *byte == b'`').count();
                self.markup
                    .code_spans
                    .push(trim(self.text, range.start + ticks..range.end - ticks));
            }
            Event::Start(Tag::HtmlBlock) => {
                if self.depth + self.quotes == 0
                    && self.text[range.clone()].trim_start().starts_with("<!--")
                {
                    self.markup.comment_blocks.push(range.clone());
                }
                self.comments(range);
            }
            Event::InlineHtml(_) => self.comments(range),
            _ => {}
        }
    }

    fn block(&mut self, kind: BlockKind, range: Range<usize>) {
        self.end_item(range.start);
        self.item_is_open = kind == BlockKind::Item;
        self.markup.blocks.push(Block { kind, range, depth: self.depth });
    }

    fn end_item(&mut self, at: usize) {
        if let (true, Some(item)) =
            (std::mem::take(&mut self.item_is_open), self.markup.blocks.last_mut())
        {
            item.range.end = at.clamp(item.range.start, item.range.end);
        }
    }

    fn comments(&mut self, Range { mut start, end }: Range<usize>) {
        while let Some(open) = self.text[start..end].find("<!--").map(|at| start + at) {
            start = self.text[open..end].find("-->").map_or(end, |at| open + at + "-->".len());
            self.markup.comments.push(open..start);
        }
    }
}
