//! Entries such as `- **[scope]** Text (2026-01-15) ttl:90d conf:med`.

use std::ops::Range;
use std::sync::LazyLock;

use jiff::civil::Date;
use regex::Regex;

use crate::layouts::blocks::blocks;
use crate::layouts::lifecycle;
use crate::text::dates::{self, DateError};
use crate::text::markdown::{BlockKind, covers};
use crate::{Document, Memory, Scope, Unit};

static KEY: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i-u)\b(ttl|conf|source): *"));
static BRACKET: LazyLock<Regex> = LazyLock::new(|| regex(r"\([^()]*\)"));
static ISO_DATE: LazyLock<Regex> = LazyLock::new(|| regex("^[0-9]{4}-[0-9]{2}-[0-9]{2}$"));

/// The most bytes of a bracket that holds a date, perhaps with markers.
const LONGEST_BRACKET: usize = 80;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// Each top-level list item, with all that is nested in it.
pub(super) fn read(doc: &Document) -> Vec<Memory> {
    let mut entries: Vec<Memory> = Vec::new();
    for memory in blocks(doc, Unit::Entry) {
        let Some(block) = doc.markup().block_at(memory.span.start()) else { continue };
        if block.kind == BlockKind::Item && block.depth == 1 {
            entries.push(memory);
        } else if let Some(entry) = entries.last_mut().filter(|_| block.depth > 0) {
            entry.span = doc.span(entry.span.start()..memory.span.end());
            entry.body = doc.span(entry.body.start()..memory.span.end());
        }
    }
    entries.retain_mut(|entry| read_markers(doc, entry));
    // An entry without a date takes that of its heading.
    for section in entries.chunk_by_mut(|a, b| a.section == b.section) {
        let Some(span) = section[0].section else { continue };
        let mut heading = Memory::new(Unit::Entry, span, span);
        read_markers(doc, &mut heading);
        for entry in section.iter_mut().filter(|entry| entry.date.is_none()) {
            (entry.date, entry.ttl) = (heading.date, entry.ttl.or(heading.ttl));
        }
    }
    entries
}

/// Fills in the scope and markers, and cuts them off the ends of the body. False if no text is left.
/// Of several dates or `ttl`s the first counts, as in the framework's prune script.
fn read_markers(doc: &Document, entry: &mut Memory) -> bool {
    let (body, text) = (entry.body, &doc.text[entry.body.range()]);
    let mut marks: Vec<Range<usize>> = Vec::new();
    let is_example = |range: &Range<usize>| doc.markup().in_comment(body.start() + range.start);
    for (range, key, value) in keyed_markers(text).filter(|(range, ..)| !is_example(range)) {
        match key.as_str() {
            "ttl" if entry.ttl.is_none() => {
                entry.ttl = lifecycle::ttl(value);
                entry.unreadable = entry.ttl.is_none().then(|| body.part(range.clone()));
            }
            "conf" => entry.confidence = lifecycle::confidence(value),
            _ => {}
        }
        marks.push(range);
    }
    let mut ambiguous = None;
    for (range, date) in date_marks(text).filter(|(range, _)| !is_example(range)) {
        entry.date = entry.date.or(date);
        ambiguous = ambiguous.or(date.is_none().then(|| body.part(range.clone())));
        marks.push(range);
    }
    entry.unreadable = entry.unreadable.or(ambiguous);
    let comments = &doc.markup().comments;
    let inside =
        comments[comments.partition_point(|comment| comment.start < body.start())..].iter();
    marks.extend(
        inside
            .take_while(|c| c.end <= body.end())
            .map(|c| c.start - body.start()..c.end - body.start()),
    );

    marks.sort_by_key(|mark| std::cmp::Reverse(mark.end));
    let is_filler = |c: char| c.is_whitespace() || "`,;.()_*".contains(c);
    let mut end = text.len();
    for mark in marks {
        if mark.end >= text[..end].trim_end_matches(is_filler).len() {
            end = end.min(mark.start);
        }
    }
    let said = if end < text.len() {
        text[..end].trim_end_matches(|c: char| c.is_whitespace() || c == '(')
    } else {
        text
    };
    let is_in_code = covers(&doc.markup().code_spans, body.start() + end);
    let said = if is_in_code { said.trim_end_matches(['`', ' ']) } else { said };
    let (scope, rest) = scope(said).map_or((None, said), |(scope, rest)| (Some(scope), rest));
    entry.scope = scope.map(|scope| Scope::Topic(scope.to_lowercase()));
    entry.body = body.part(said.len() - rest.len()..said.len());
    entry.date = entry.date.or_else(|| bare_date(rest, end < text.len()));
    !rest.is_empty()
}

/// A date without brackets counts at the start of an entry, and at its end unless it is the last
/// word of a sentence, as in "due by 2026-12-01", with no marker after it.
fn bare_date(text: &str, markers_follow: bool) -> Option<Date> {
    let mut backwards = text.rsplit(' ');
    let last = backwards.next();
    let follows_a_word = backwards.next().is_some_and(|word| word.ends_with(char::is_alphabetic));
    let ends = [last.filter(|_| markers_follow || !follows_a_word), text.split(' ').next()];
    let mut words = ends.into_iter().flatten().filter(|word| word.contains('-'));
    words.find_map(|word| word.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok())
}

/// `**[scope]**` and the text after it.
fn scope(text: &str) -> Option<(&str, &str)> {
    let (scope, rest) = text.trim_start_matches('*').strip_prefix('[')?.split_once(']')?;
    let is_link = rest.starts_with(['(', '[', ']']);
    (!is_link && scope.trim().len() > 1)
        .then(|| (scope.trim(), rest.trim_start_matches(['*', ':']).trim_start()))
}

/// Each `ttl:…`, `conf:…` and `source:…`, with its key in lower case and its value.
fn keyed_markers(text: &str) -> impl Iterator<Item = (Range<usize>, String, &str)> {
    KEY.find_iter(text).filter_map(|found| {
        let (key, spaces) = found.as_str().split_once(':')?;
        let key = key.to_ascii_lowercase();
        let ends_value = |c: char| !c.is_alphanumeric() && !"-.%".contains(c);
        let value = text[found.end()..].split(ends_value).next()?.trim_end_matches('.');
        let ends_a_word =
            text[..found.start()].ends_with(|c: char| c.is_alphanumeric() || c == '-');
        // After a space it may be prose, as in "Redis TTL: 300".
        let is_marker = match key.as_str() {
            _ if spaces.is_empty() => !value.is_empty(),
            "ttl" => {
                let starts_well = value.starts_with(|c: char| c.is_ascii_digit());
                value.ends_with(char::is_alphabetic)
                    && (starts_well || lifecycle::ttl(value).is_some())
            }
            "conf" => lifecycle::confidence(value).is_some(),
            _ => false,
        };
        (is_marker && !ends_a_word).then(|| (found.start()..found.end() + value.len(), key, value))
    })
}

/// Each bracket that holds a date, with that date unless it is ambiguous or impossible.
fn date_marks(text: &str) -> impl Iterator<Item = (Range<usize>, Option<Date>)> {
    let brackets = BRACKET.find_iter(text).filter(|found| found.len() <= LONGEST_BRACKET);
    brackets.filter_map(|bracket| {
        let inside = &text[bracket.start() + 1..bracket.end() - 1];
        let markers = keyed_markers(inside).next().map_or(inside.len(), |(range, ..)| range.start);
        let written = inside[..markers].trim_matches([' ', '`', ',', ';']);
        let is_only_a_date = written.split([' ', ',']).filter(|word| !word.is_empty()).count() <= 3
            && (written.len() <= 10
                || written.contains(':')
                || written.get(..10).is_none_or(|start| dates::parse(start).is_err()));
        let is_a_number = written.bytes().all(|byte| byte.is_ascii_digit());
        let date = dates::parse(written);
        let is_mark = match date {
            Ok(_) => is_only_a_date && !is_a_number,
            Err(DateError::Ambiguous) => is_only_a_date,
            Err(DateError::Unreadable) => ISO_DATE.is_match(written),
        };
        is_mark.then(|| (bracket.range(), date.ok()))
    })
}
