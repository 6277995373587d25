//! The files and folders that a document cites. They are found by shape alone, so it takes a project
//! to tell which of them are real.

use std::ops::Range;
use std::path::Path;

use crate::text::markdown::{code_spans, covers};
use crate::{Document, Span};

const SEPARATORS: [char; 2] = ['/', '\\'];
const MAX_EXTENSION_BYTES: usize = 10;
const MAX_PATH_BYTES: usize = 1024;

/// The inline code of a document's description and body.
pub fn inline_code(doc: &Document) -> Vec<Range<usize>> {
    let described = doc.field("description").into_iter().flat_map(|span| {
        code_spans(&doc.text[span.range()]).into_iter().map(move |code| span.part(code).range())
    });
    described.chain(doc.markup().code_spans.iter().cloned()).collect()
}

/// The paths in a document's description and body, without `:line`. Comments are left out.
pub fn cited_paths(doc: &Document) -> Vec<Span> {
    let (text, code, mut paths) = (&doc.text, inline_code(doc), Vec::new());
    for part in doc.field("description").into_iter().chain([doc.body()]) {
        let mut taken = part.start();
        for separator in memchr::memchr3_iter(b'.', b'/', b'\\', text[part.range()].as_bytes()) {
            let at = part.start() + separator;
            if at < taken {
                continue;
            }
            let run = unusual_path_at(text, &code, at).unwrap_or_else(|| {
                let start = taken + text[taken..at].trim_end_matches(is_path_char).len();
                start..part.end() - text[at..part.end()].trim_start_matches(is_path_char).len()
            });
            taken = run.end;
            let written = text[run.clone()].trim_end_matches(['.', '-', '~']);
            let (before, after) = (&text[..run.start], &text[run.start + written.len()..]);
            let in_code = covers(&code, run.start);
            if is_path(written, after, in_code)
                && !is_part_of_pattern(before, written, after, in_code)
            {
                paths.push(
                    doc.span(run.start - drive_before(before, written)..run.start + written.len()),
                );
            }
        }
    }
    paths.retain(|path| !doc.markup().in_comment(path.start()));
    paths
}

/// A code span that is one path may hold more than prose allows: `app/[id]/page.tsx`, `文档/设计.md`.
fn unusual_path_at(text: &str, code: &[Range<usize>], offset: usize) -> Option<Range<usize>> {
    let after = code.partition_point(|code| code.start <= offset);
    let code =
        code[..after].last().filter(|code| offset < code.end && code.len() <= MAX_PATH_BYTES)?;
    let path = text[code.clone()].split([':', '#']).next()?;
    let is_one_path =
        || path.chars().all(|c| is_path_char(c) || c.is_alphanumeric() || "[]()".contains(c));
    let is_unusual = !path.is_ascii() || path.contains("/[") || path.contains("/(");
    (is_unusual && is_one_path() && offset < code.start + path.len())
        .then(|| code.start..code.start + path.len())
}

fn is_path_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '/' | '\\' | '-' | '@' | '+' | '~')
}

/// In prose, `and/or` is no folder; a folder there must end in a slash.
fn is_path(written: &str, after: &str, in_code: bool) -> bool {
    let has_letters =
        written.bytes().filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()).count() > 2;
    let is_file = has_extension(written) && !after.starts_with('(');
    let is_folder = written.ends_with(SEPARATORS) || (in_code && written.contains(SEPARATORS));
    has_letters
        && written.len() <= MAX_PATH_BYTES
        && !written.starts_with("//")
        && (is_file || is_folder)
}

/// Whether `path` ends like the name of a file.
pub fn has_extension(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| {
        extension.len() <= MAX_EXTENSION_BYTES
            && extension.starts_with(|c: char| c.is_ascii_lowercase())
            && extension.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    })
}

/// `$HOME/bin/x.sh`, `*.test.ts` and `tests/<name>.rs` name no one file. In prose, `*` is emphasis.
fn is_part_of_pattern(before: &str, written: &str, after: &str, in_code: bool) -> bool {
    let starts_midway = written.starts_with(['.', '-', '_', '/', '\\']);
    before.ends_with(['$', '%'])
        || (starts_midway
            && (before.ends_with(['>', '}', ')', '…']) || (in_code && before.ends_with('*'))))
        || (written.ends_with(SEPARATORS) && after.starts_with(['<', '{', '$']))
        || (in_code && after.starts_with('*') && !written.ends_with(SEPARATORS))
}

/// The length of the `C:` that a Windows path starts with.
fn drive_before(before: &str, written: &str) -> usize {
    let mut back = before.bytes().rev();
    let is_drive = back.next() == Some(b':')
        && back.next().is_some_and(|letter| letter.is_ascii_alphabetic())
        && !back.next().is_some_and(|byte| byte.is_ascii_alphanumeric());
    if is_drive && written.starts_with(SEPARATORS) { 2 } else { 0 }
}

/// The part of a cited path that lies in the repository at `root`, with `/` separators. It is as
/// long as the end of `written` that it comes from. `None` if the path leads outside.
pub fn repository_path(written: &str, root: &Path) -> Option<String> {
    let path = written.replace('\\', "/");
    let is_absolute = path.starts_with('/') || path.get(1..2) == Some(":");
    let inside = if is_absolute {
        path.strip_prefix(&root.to_str()?.replace('\\', "/"))?.strip_prefix('/')?
    } else {
        path.trim_start_matches("./")
    };
    let leads_out = inside.starts_with('~') || inside.split('/').any(|part| part.starts_with(".."));
    (!leads_out && !inside.is_empty()).then(|| inside.to_owned())
}
