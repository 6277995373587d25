//! The scan with which Claude Code lists the notes that it can recall.

use memlint_core::Document;
use memlint_core::text::file_names::base_name;

/// Whether the scan looks at this file.
pub fn is_scanned(doc: &Document) -> bool {
    doc.file.ends_with(".md")
        && base_name(&doc.file) != "MEMORY.md"
        && !is_log(doc)
        && !doc.file.rsplit('/').skip(1).any(|folder| folder.starts_with('.'))
}

/// The client keeps daily logs in `logs/`, which are neither scanned nor meant to be in the index.
pub fn is_log(doc: &Document) -> bool {
    doc.file.starts_with("logs/")
}
