//! The faults that the reader met, and whether the client gets past them.

use memlint_core::text::frontmatter::{Fault, FaultKind};
use memlint_core::{Document, Edit, Store};

use super::problem::{Problem, key_at};

const ALL_LOST: &str = "so Claude Code gets no description or type";

pub fn problems(store: &Store, doc: &Document) -> impl Iterator<Item = Problem> {
    let faults = doc.frontmatter.iter().flat_map(|frontmatter| &frontmatter.faults);
    faults.map(|fault| problem(store, doc, fault))
}

fn problem(store: &Store, doc: &Document, fault: &Fault) -> Problem {
    let (at, value) = (fault.range.start, &doc.text[fault.range.clone()]);
    let key = key_at(store, doc, at);
    let loss = |kind, message: String, hint| Problem::loss(kind, at, &message, hint);
    let remark = |kind, message, hint| Problem { is_loss: false, ..loss(kind, message, hint) };
    let quote_it = match value.contains('"') {
        true => "Put the whole value in single quotes",
        false => "Put the value in quotes",
    };
    let problem = match &fault.kind {
        FaultKind::Unclosed => loss(
            "unclosed",
            format!("the frontmatter is never closed, {ALL_LOST}"),
            "Add a `---` line after the last key",
        ),
        FaultKind::NeedsQuotes if client_adds_quotes(doc, fault) => remark(
            "invalid",
            format!(
                "`{key}` is not valid YAML as written; Claude Code reads it, other tools may not"
            ),
            quote_it,
        ),
        FaultKind::NeedsQuotes => {
            loss("invalid", format!("`{key}` is not valid YAML as written, {ALL_LOST}"), quote_it)
        }
        FaultKind::Cut => {
            let message = format!(
                "YAML takes ` #` as the start of a comment, so the rest of `{key}` is lost"
            );
            Problem { is_loss: key == "description", ..loss("cut", message, quote_it) }
        }
        FaultKind::Repeated => remark(
            "invalid",
            format!("`{key}` is given twice; Claude Code reads it, other tools may not"),
            "Keep one of the two",
        ),
        FaultKind::Invalid => loss(
            "invalid",
            format!("the YAML is not valid here, {ALL_LOST}"),
            "Check the indentation, and put values in quotes",
        ),
        FaultKind::NoBreakSpace => loss(
            "unreadable",
            format!("`{key}` has a no-break space after its colon, where YAML needs a plain one"),
            "Type the space again",
        ),
        FaultKind::Empty => Problem {
            is_loss: matches!(key.as_str(), "description" | "type"),
            ..loss("empty", format!("`{key}` is empty"), "Give it a value")
        },
        FaultKind::Unreadable(why) => {
            remark("unreadable", format!("`{key}` {why}"), "Correct the value")
        }
    };
    // The client would end the block between the quotes, and lose all of it.
    let can_quote =
        matches!(fault.kind, FaultKind::NeedsQuotes | FaultKind::Cut) && !value.contains("---");
    let repair = can_quote.then(|| Edit::Replace(doc.span(fault.range.clone()), quoted(value)));
    Problem { repair, ..problem }
}

/// When YAML rejects a block, the client quotes each top-level value that has a special character
/// and is not in quotes already, and tries again.
fn client_adds_quotes(doc: &Document, fault: &Fault) -> bool {
    let value = &doc.text[fault.range.clone()];
    let before = &doc.text[doc.whole_lines(fault.range.clone()).start..fault.range.start];
    let key = before.split(':').next().unwrap_or_default();
    let is_quoted = ['"', '\''].iter().any(|q| value.starts_with(*q) && value.ends_with(*q));
    key.chars().all(|c| c.is_ascii_alphabetic() || c == '_' || c == '-')
        && !is_quoted
        && (value.contains(": ") || value.contains(|c| "{}[]*&#!|>%@`".contains(c)))
}

/// In single quotes, only the single quote is special.
fn quoted(value: &str) -> String {
    if value.contains(['"', '\\']) {
        format!("'{}'", value.replace('\'', "''"))
    } else {
        format!("\"{value}\"")
    }
}
