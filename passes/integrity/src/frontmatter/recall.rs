//! Frontmatter that may be valid YAML, but from which the client's scan gets no description or type.

use memlint_core::text::frontmatter::{FaultKind, Field, Frontmatter, client_fences, fences};
use memlint_core::{Document, Edit};

use super::problem::Problem;

/// The lines of a note that the scan reads.
const SCANNED_LINES: usize = 30;
const TYPES: [&str; 4] = ["user", "feedback", "project", "reference"];

pub fn problems(doc: &Document) -> Vec<Problem> {
    let Some(frontmatter) = &doc.frontmatter else {
        return after_a_title(doc).into_iter().collect();
    };
    if frontmatter.faults.iter().any(|fault| fault.kind == FaultKind::Unclosed) {
        return Vec::new();
    }
    let block = Block { doc, frontmatter };
    [block.placement(), block.description(), block.kind()].into_iter().flatten().collect()
}

/// Frontmatter that follows headings or comments.
fn after_a_title(doc: &Document) -> Option<Problem> {
    let is_title = |line: &str| line.trim().is_empty() || line.starts_with(['#', '<']);
    let start = doc.lines().find(|line| !is_title(&doc.text[line.range()]))?.start();
    let rest = &doc.text[start..];
    Frontmatter::parse(rest)?.field(rest, "description")?;
    let message = "the frontmatter is not on line 1, so Claude Code gets no description or type";
    Some(Problem::loss("misplaced", start, message, "Move it to the top of the file"))
}

/// Frontmatter that is closed.
struct Block<'a> {
    doc: &'a Document,
    frontmatter: &'a Frontmatter,
}

impl Block<'_> {
    fn key(&self, field: &Field) -> &str {
        &self.doc.text[field.key.clone()]
    }

    fn value(&self, field: &Field) -> &str {
        self.doc.text[field.value.clone()].trim()
    }

    /// The fields with this key, in any letter case.
    fn fields(&self, key: &str) -> impl Iterator<Item = &Field> {
        self.frontmatter
            .fields
            .iter()
            .filter(move |field| self.key(field).eq_ignore_ascii_case(key))
    }

    /// Whether the client finds both ends of the block, as far as there is something to lose.
    fn placement(&self) -> Option<Problem> {
        let (doc, text) = (self.doc, &self.doc.text);
        let wanted = self.fields("description").chain(self.fields("type"));
        let needed = wanted.map(|field| field.value.end).max()?;
        let Some(seen) = client_fences(text) else {
            let start = text.len() - text.trim_start().len();
            let message = "white space comes before the frontmatter, so Claude Code gets no description or type";
            let repair = Some(Edit::Replace(doc.span(0..start), String::new()));
            let hint = "Start the file with the `---` line";
            return Some(Problem { repair, ..Problem::loss("misplaced", start, message, hint) });
        };
        let end = seen.yaml.end;
        if doc.line_of(end) > SCANNED_LINES {
            let message = format!(
                "the frontmatter ends after line {SCANNED_LINES}, so Claude Code gets no \
                 description or type"
            );
            return Some(Problem::loss("long", 0, &message, "Move the long values into the body"));
        }
        let is_in_quotes = |field: &Field| {
            field.value.contains(&end) && text[..field.value.start].ends_with(['"', '\''])
        };
        let is_lost = end < fences(text)?.yaml.end
            && (end < needed || self.frontmatter.fields.iter().any(is_in_quotes));
        let message = "Claude Code ends the frontmatter at this `---`, and loses the rest";
        is_lost.then(|| Problem::loss("dashes", end, message, "Write one dash in place of `---`"))
    }

    fn description(&self) -> Option<Problem> {
        if self.fields("description").any(|f| !f.is_nested && self.key(f) == "description") {
            return None;
        }
        let Some(field) = self.fields("description").next() else { return self.no_description() };
        Some(match field.is_nested {
            true => Problem::loss(
                "key",
                field.key.start,
                "Claude Code reads no `description` under `metadata`",
                "Move it to the top level",
            ),
            false => self.misspelt(field, "description"),
        })
    }

    /// Only a block in the client's own form is meant to have one.
    fn no_description(&self) -> Option<Problem> {
        let is_broken =
            self.frontmatter.faults.iter().any(|fault| fault.kind == FaultKind::Invalid);
        self.fields("name").chain(self.fields("node_type")).next().filter(|_| !is_broken)?;
        let message = "there is no `description`, by which Claude Code picks the notes to recall";
        Some(Problem::loss("missing", 0, message, "Add one line that says when to open the note"))
    }

    fn kind(&self) -> Option<Problem> {
        let word = |field| self.value(field).split(" #").next().unwrap_or_default();
        let is_read = |field| self.key(field) == "type" && TYPES.contains(&word(field));
        if self.fields("type").any(is_read) {
            return None;
        }
        let field = self.fields("type").find(|field| !matches!(word(field), "" | "~" | "null"))?;
        if self.key(field) != "type" {
            return Some(self.misspelt(field, "type"));
        }
        let meant = TYPES.iter().find(|kind| kind.eq_ignore_ascii_case(self.value(field)));
        let repair =
            meant.map(|kind| Edit::Replace(self.doc.span(field.value.clone()), kind.to_string()));
        let message = "Claude Code does not know this type, so the note has none";
        let hint = "Write user, feedback, project or reference, in lower case";
        Some(Problem { repair, ..Problem::loss("type", field.key.start, message, hint) })
    }

    fn misspelt(&self, field: &Field, key: &str) -> Problem {
        let message = format!("Claude Code reads `{key}` only in lower case");
        let repair = (self.fields(key).count() == 1)
            .then(|| Edit::Replace(self.doc.span(field.key.clone()), key.to_owned()));
        let hint = "Write the key in lower case";
        Problem { repair, ..Problem::loss("key", field.key.start, &message, hint) }
    }
}
