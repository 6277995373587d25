//! `<!-- memlint: ignore RULE -->` comments and `[[ignore]]` tables.

use std::collections::BTreeMap;
use std::ops::Range;

use super::registry::Registry;
use super::settings::Ignore;
use crate::text::markdown::BlockKind;
use crate::{Context, DocId, Document, Role, Rule, Span};

const WHOLE_FILE: Range<usize> = 0..usize::MAX;

/// The ignores of one store, and which of them have hidden something.
pub(super) struct Ignores<'a> {
    cx: &'a Context<'a>,
    tables: Vec<(&'a Ignore, bool)>,
    comments: BTreeMap<DocId, Vec<Comment>>,
}

/// One rule that a comment names.
struct Comment {
    span: Span,
    rule: Result<&'static Rule, String>,
    covers: Range<usize>,
    is_used: bool,
}

impl<'a> Ignores<'a> {
    pub fn new(cx: &'a Context<'a>, tables: &'a [Ignore], registry: &Registry) -> Self {
        let commented = cx.store.documents.iter().filter(|doc| doc.has_comment);
        let comments = commented.map(|doc| (doc.id, comments(doc, registry))).collect();
        Self { cx, tables: tables.iter().map(|table| (table, false)).collect(), comments }
    }

    /// Whether an ignore covers a finding or doubt in `file`. A comment may be at any of its `spans`.
    pub fn hide(&mut self, rule: &Rule, file: &str, spans: impl Iterator<Item = Span>) -> bool {
        let mut is_hidden = false;
        for (_, is_used) in self.tables.iter_mut().filter(|(table, _)| table.covers(rule, file)) {
            (*is_used, is_hidden) = (true, true);
        }
        for span in spans.filter(|_| !rule.protected) {
            let Some(comments) = self.comments.get_mut(&span.doc) else { continue };
            let for_the_file = comments.partition_point(|comment| comment.covers == WHOLE_FILE);
            let (for_the_file, for_blocks) = comments.split_at_mut(for_the_file);
            let passed = for_blocks.partition_point(|comment| comment.covers.end <= span.start());
            let here = for_blocks[passed..]
                .iter_mut()
                .take_while(|comment| comment.covers.start <= span.start());
            let covers_it = |comment: &&mut Comment| comment.rule == Ok(rule);
            for comment in here.filter(covers_it).chain(for_the_file.iter_mut().find(covers_it)) {
                (comment.is_used, is_hidden) = (true, true);
            }
        }
        is_hidden
    }

    /// A line for each ignore that hid nothing, although its rules `ran`.
    pub fn unused(&self, ran: impl Fn(&Rule) -> bool) -> Vec<String> {
        let store = self.cx.store;
        let comments = self
            .comments
            .values()
            .flatten()
            .filter(|comment| !comment.is_used)
            .filter_map(|comment| {
                let why = match &comment.rule {
                    Err(unknown) => unknown.clone(),
                    Ok(rule) if rule.protected => {
                        format!("`{}` cannot be ignored from inside a store", rule.id)
                    }
                    Ok(rule) => ran(rule).then(|| format!("`{}` no longer fires here", rule.id))?,
                };
                let doc = &store[comment.span.doc];
                Some(format!("{}:{}: {why}", doc.file, doc.line_of(comment.span.start())))
            });
        let tables = self
            .tables
            .iter()
            .filter(|(table, is_used)| !is_used && table.rules.iter().any(|rule| ran(rule)));
        let tables = tables.filter_map(|(table, _)| {
            Some(format!("{}: this [[ignore]] matches nothing", table.written_at.as_ref()?))
        });
        comments.chain(tables).map(|line| store.secrets().scrub(&line)).collect()
    }
}

/// Those for the whole file first, then the others by the text that they cover.
fn comments(doc: &Document, registry: &Registry) -> Vec<Comment> {
    let mut found = Vec::new();
    for range in &doc.markup().comments {
        let inside = doc.text[range.clone()].trim_start_matches("<!--").trim_end_matches("-->");
        // A reason may follow `--` or a bracket.
        let directive =
            inside.split(" -- ").next().unwrap_or_default().split('(').next().unwrap_or_default();
        let mut words = directive
            .split(|c: char| c.is_whitespace() || c == ',' || c == ':')
            .filter(|word| !word.is_empty());
        if ["memlint", "ignore"]
            .iter()
            .all(|wanted| words.next().is_some_and(|word| word.eq_ignore_ascii_case(wanted)))
        {
            let (span, covers) = (doc.span(range.clone()), reach(doc, range.clone()));
            found.extend(words.map(|word| Comment {
                span,
                rule: registry.rule(word),
                covers: covers.clone(),
                is_used: false,
            }));
        }
    }
    found.sort_by_key(|comment| (comment.covers != WHOLE_FILE, comment.covers.start));
    found
}

/// A note, or a file that starts with the comment, is covered whole. Otherwise it is the block that
/// the comment is in or before.
fn reach(doc: &Document, comment: Range<usize>) -> Range<usize> {
    let markup = doc.markup();
    let after = markup.blocks.partition_point(|block| block.range.start < comment.start);
    let lines = doc.whole_lines(comment.clone());
    let stands_alone = doc.text[lines.start..comment.start].trim().is_empty()
        && doc.text[comment.end..lines.end].trim().is_empty();
    let next = markup.blocks.get(after).filter(|_| {
        stands_alone
            && markup
                .comment_blocks
                .binary_search_by_key(&comment.start, |block| block.start)
                .is_ok()
    });
    let is_at_top = after == 0
        && next.is_none_or(|next| {
            matches!(next.kind, BlockKind::Heading(_))
                || doc.line_of(next.range.start) > doc.line_of(comment.end) + 1
        });
    match next.or_else(|| markup.block_at(comment.start)) {
        _ if doc.role == Role::Note || is_at_top => WHOLE_FILE,
        Some(block) => doc.whole_lines(block.range.clone()),
        None => lines,
    }
}
