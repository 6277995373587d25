//! Reads folders and files, within the limits.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::Document;
use crate::text::Encoding;

/// Past one of these, a file is refused by name and the rest of its store is linted.
pub mod limits {
    /// The bytes of a file.
    pub const FILE_BYTES: usize = 16 << 20;
    /// The lines of a file.
    pub const LINES: usize = 250_000;
    /// The bytes of a line.
    pub const LINE_BYTES: usize = 256 << 10;
    /// Lists and quotes inside one another. The Markdown parser's work on each line grows with it.
    pub const NESTING: usize = 100;
    /// The files and folders of a store.
    pub const FILES: usize = 200_000;
    /// Folders inside one another.
    pub const FOLDER_DEPTH: usize = 32;
}

pub(super) const NOT_A_FILE: &str = "not a regular file, so it was not read";
const NOT_TEXT: &str = "not text: it holds NUL bytes (binary, or UTF-16 without a byte-order mark)";

/// `path` with its links resolved, or as it is if it does not exist.
pub fn real(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.components().collect())
}

/// What is in `folder`, sorted. Nothing, if it cannot be listed.
pub fn children(folder: &Path) -> Vec<PathBuf> {
    let mut children: Vec<_> = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect();
    children.sort();
    children
}

pub(super) fn has_markdown(folder: &Path) -> bool {
    let is_markdown =
        |name: std::ffi::OsString| name.to_string_lossy().to_lowercase().ends_with(".md");
    std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .any(|entry| is_markdown(entry.file_name()))
}

pub(super) struct Text {
    pub text: String,
    pub encoding: Encoding,
    pub bytes: usize,
    pub modified: Option<SystemTime>,
    /// The first line with bytes that are not text, and what to do. The rest of the file is usable.
    pub flaw: Option<String>,
}

impl From<&String> for Text {
    fn from(text: &String) -> Self {
        let (encoding, bytes) = (Encoding::Utf8, text.len());
        Self { text: text.clone(), encoding, bytes, modified: None, flaw: None }
    }
}

/// The text of any regular file within the size limit, or why it was not read.
pub fn read_text(path: &Path) -> Result<String, String> {
    let text = read_regular(path)?;
    text.flaw.map_or(Ok(text.text), Err)
}

/// As [`read_text`], but with U+FFFD for bytes that are not text, as agents read a file.
pub fn read_text_lossy(path: &Path) -> Result<String, String> {
    read_regular(path).map(|text| text.text)
}

fn read_regular(path: &Path) -> Result<Text, String> {
    // Opening a FIFO would wait for a writer.
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => Err(NOT_A_FILE.to_owned()),
        _ => read(path),
    }
}

pub(super) fn read_markdown(path: &Path) -> Result<Text, String> {
    let mut text = read(path)?;
    let bytes = text.text.as_bytes();
    if let Some(nul) = memchr::memchr(0, bytes) {
        let unreadable = text.text.matches(['\0', char::REPLACEMENT_CHARACTER]).count();
        if unreadable * 10 > text.bytes {
            return Err(NOT_TEXT.to_owned());
        }
        let line = line_of(&text.text, nul);
        text.flaw.get_or_insert(format!("line {line} has a NUL byte; remove it"));
    }
    if memchr::memchr(b'\n', bytes).is_none() && memchr::memchr(b'\r', bytes).is_some() {
        return Err(
            "its lines end with CR alone, which agents read as one line; save it with LF or CRLF"
                .to_owned(),
        );
    }
    Ok(text)
}

fn line_of(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}

/// Refuses a document with a line past a limit.
pub(super) fn check_lines(doc: &Document) -> Result<(), String> {
    for (line, number) in doc.lines().map(|line| &doc.text.as_bytes()[line.range()]).zip(1..) {
        if number > limits::LINES {
            return Err(format!("over {} lines, which is the limit", limits::LINES));
        }
        if line.len() > limits::LINE_BYTES {
            return Err(format!(
                "line {number} is over {} KiB, which is the limit",
                limits::LINE_BYTES >> 10
            ));
        }
        if line.len() > limits::NESTING / 2
            && !line[0].is_ascii_alphabetic()
            && nesting(line) > limits::NESTING
        {
            return Err(format!(
                "line {number} is nested over {} deep, which is the limit",
                limits::NESTING
            ));
        }
    }
    Ok(())
}

/// An upper bound on the lists and quotes that are open on this line.
fn nesting(line: &[u8]) -> usize {
    let prefix = &line[..line
        .iter()
        .position(|byte| !b" \t>-+*.)0123456789".contains(byte))
        .unwrap_or(line.len())];
    let quotes = prefix.iter().filter(|byte| **byte == b'>').count();
    let bullets = prefix
        .windows(2)
        .filter(|two| b"-+*.)".contains(&two[0]) && two[1].is_ascii_whitespace())
        .count();
    let indent: usize = prefix
        .iter()
        .map_while(|byte| {
            [(b' ', 1), (b'\t', 4)].iter().find(|(white, _)| white == byte).map(|(_, width)| width)
        })
        .sum();
    quotes + bullets + if bullets > 0 { indent / 2 } else { 0 }
}

fn read(path: &Path) -> Result<Text, String> {
    let unreadable = |error| format!("cannot be read: {error}");
    let file = File::open(path).map_err(unreadable)?;
    let metadata = file.metadata().map_err(unreadable)?;
    let size = metadata.len().min(limits::FILE_BYTES as u64 + 1);
    let too_big = || format!("over {} MiB, which is the limit", limits::FILE_BYTES >> 20);
    if size > limits::FILE_BYTES as u64 {
        return Err(too_big());
    }
    // Reading no more than this size saves a system call, and bounds a file that is still growing.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(size).read_to_end(&mut bytes).map_err(unreadable)?;
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let flaw = is_malformed.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten();
    let flaw = flaw.map(|at| {
        let line = line_of(&text, at);
        format!("line {line} is not valid {}; save the file as UTF-8", encoding.name())
    });
    let encoding = match encoding == encoding_rs::UTF_8 {
        true if bytes.starts_with("\u{feff}".as_bytes()) => Encoding::Utf8WithBom,
        true => Encoding::Utf8,
        false => Encoding::Utf16,
    };
    let modified = metadata.modified().ok();
    Ok(Text { text: text.into_owned(), encoding, bytes: bytes.len(), modified, flaw })
}
