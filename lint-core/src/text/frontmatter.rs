//! Frontmatter, including the kinds that agents write and YAML rejects.
//!
//! `key: value` lines are read first. They are the result if all are plainly valid, which is far
//! quicker than a YAML parse, and also if the YAML parser rejects the block.

use std::ops::Range;

use granit_parser::{Event, Parser, ScalarStyle};

use super::{NO_BREAK_SPACE, lines, trim};

/// The block between the `---` lines at the top of a file.
#[derive(Debug, Default)]
pub struct Frontmatter {
    /// The scalar fields at the top level and under `metadata`.
    pub fields: Vec<Field>,
    /// What is wrong with it.
    pub faults: Vec<Fault>,
    /// The offset at which the body starts.
    pub body: usize,
}

/// A key and its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// The key.
    pub key: Range<usize>,
    /// The value as its writer meant it: without quotes, and not cut at ` #`.
    pub value: Range<usize>,
    /// Whether it stands under `metadata`.
    pub is_nested: bool,
}

/// A fault in frontmatter.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The text at fault.
    pub range: Range<usize>,
    /// What is wrong.
    pub kind: FaultKind,
}

/// The kinds of [`Fault`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// There is no closing `---`.
    Unclosed,
    /// This value needs quotes to be valid.
    NeedsQuotes,
    /// YAML drops this value from its ` #` on.
    Cut,
    /// This key stands twice.
    Repeated,
    /// The YAML parser rejects the block for another reason.
    Invalid,
    /// A no-break space follows the colon of this key.
    NoBreakSpace,
    /// This key has no value.
    Empty,
    /// This field's value cannot be read, for the reason given.
    Unreadable(String),
}

/// Where the YAML and the body of a file are.
pub struct Fences {
    /// The text between the `---` lines.
    pub yaml: Range<usize>,
    /// The offset after the closing line.
    pub body: usize,
}

/// Finds closed frontmatter. Blank lines may come before it.
pub fn fences(text: &str) -> Option<Fences> {
    let start = opening(text)?;
    let (at, _) = lines(&text[start..]).find(|(_, line)| line.trim_end() == "---")?;
    let end = start + at;
    Some(Fences {
        yaml: start..end,
        body: text[end..].find('\n').map_or(text.len(), |at| end + at + 1),
    })
}

/// What Claude Code takes for frontmatter: all from a `---` first line to the next `---`, wherever
/// that stands. Its body starts at the next text.
pub fn client_fences(text: &str) -> Option<Fences> {
    let start = opening(text).filter(|_| text.starts_with("---"))?;
    let end = start + text[start..].find("---")?;
    let body = text.len() - text[end + "---".len()..].trim_start().len();
    Some(Fences { yaml: start..end, body })
}

fn opening(text: &str) -> Option<usize> {
    let (first, rest) = text.trim_start().strip_prefix("---")?.split_once('\n')?;
    first.trim().is_empty().then_some(text.len() - rest.len())
}

impl Frontmatter {
    /// Reads the frontmatter of `text`, if it has any.
    pub fn parse(text: &str) -> Option<Self> {
        let start = opening(text)?;
        // A `---` at the top of a page may be only a horizontal line.
        let first = lines(&text[start..])
            .find(|(_, line)| !line.trim().is_empty() && !line.starts_with('#'));
        first.filter(|(_, line)| {
            split_key(line).is_some() || line.trim_end() == "---" || line.starts_with(['{', '"'])
        })?;
        let Some(Fences { yaml, body }) = fences(text) else {
            return Some(Self::unclosed(text, start));
        };
        let Lines { mut fields, mut faults, is_plain } = Lines::read(text, yaml.clone());
        if !is_plain {
            match parse_yaml(text, yaml.clone()) {
                Ok(parsed) => {
                    faults.retain(|fault| fault.kind != FaultKind::NeedsQuotes);
                    fields = parsed.into_iter().map(|field| uncut(field, &faults)).collect();
                }
                Err(_) if runs_into_body(&text[yaml]) => return Some(Self::unclosed(text, start)),
                Err(_) if faults.iter().any(|fault| fault.kind == FaultKind::NeedsQuotes) => {}
                Err(at) => faults.push(Fault { range: at..at, kind: FaultKind::Invalid }),
            }
        }
        Some(Self { fields, faults, body })
    }

    /// Takes the keys that follow `start` as the frontmatter.
    fn unclosed(text: &str, start: usize) -> Self {
        let keyed = lines(&text[start..]).take_while(|(_, line)| {
            split_key(line).is_some() || (line.starts_with("  ") && !line.trim().is_empty())
        });
        let body = keyed.last().map_or(start, |(at, line)| start + at + line.len());
        let fault = Fault { range: trim(text, 0..start), kind: FaultKind::Unclosed };
        Self { fields: Lines::read(text, start..body).fields, faults: vec![fault], body }
    }

    /// The first field with this key, in any letter case.
    pub fn field(&self, text: &str, key: &str) -> Option<&Field> {
        self.fields.iter().find(|field| {
            field.key.len() == key.len() && text[field.key.clone()].eq_ignore_ascii_case(key)
        })
    }
}

/// Whether a block that is not valid YAML ends in the text of the note, so that the `---` after it
/// is a horizontal rule.
fn runs_into_body(block: &str) -> bool {
    let (mut has_blank_line, mut has_prose, mut has_link) = (false, false, false);
    for (_, line) in lines(block) {
        match split_key(line) {
            _ if line.trim().is_empty() => has_blank_line = true,
            Some((0, "name" | "description" | "type" | "metadata", _)) => {
                (has_blank_line, has_prose, has_link) = Default::default();
            }
            // A label such as "Why:" starts a paragraph.
            Some((0, key, _)) => has_prose |= has_blank_line && key.starts_with(char::is_uppercase),
            _ if line.starts_with([' ', '\t', '#']) => {}
            _ => {
                has_prose |= has_blank_line || !line.starts_with("- ");
                has_link |= line.contains("](");
            }
        }
    }
    has_link || (has_prose && has_blank_line)
}

fn uncut(field: Field, faults: &[Fault]) -> Field {
    let after = faults.partition_point(|fault| fault.range.start < field.key.end);
    let cut = faults
        .get(after)
        .filter(|fault| fault.kind == FaultKind::Cut && fault.range.start <= field.value.start);
    Field { value: cut.map_or(field.value, |fault| fault.range.clone()), ..field }
}

/// The indent, the key and the rest of a `key: value` line.
fn split_key(line: &str) -> Option<(usize, &str, &str)> {
    let unindented = line.trim_start_matches([' ', '\t']);
    let length = unindented
        .bytes()
        .position(|byte| !byte.is_ascii_alphanumeric() && !b"_-".contains(&byte))?;
    let (key, rest) = unindented.split_at(length);
    let rest = rest
        .strip_prefix(':')
        .filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t', NO_BREAK_SPACE]))?;
    (!key.is_empty()).then_some((line.len() - unindented.len(), key, rest))
}

/// The block, read a line at a time.
struct Lines {
    fields: Vec<Field>,
    faults: Vec<Fault>,
    is_plain: bool,
}

impl Lines {
    fn read(text: &str, yaml: Range<usize>) -> Self {
        let mut read = Self { fields: Vec::with_capacity(6), faults: Vec::new(), is_plain: true };
        // The top-level key that has no value on its line, and the indent of the lines under it.
        let mut parent: Option<(&str, Option<usize>)> = None;
        let mut top_keys = rustc_hash::FxHashSet::default();
        let mut block =
            lines(&text[yaml.clone()]).filter(|(_, line)| !line.trim().is_empty()).peekable();
        while let Some((at, line)) = block.next() {
            let Some((indent, name, rest)) = split_key(line) else {
                read.is_plain = false;
                continue;
            };
            let (start, end) = (yaml.start + at, yaml.start + at + line.len());
            let (key, value) =
                (start + indent..start + indent + name.len(), trim(text, end - rest.len()..end));
            read.is_plain &= !line.bytes().fold(false, |any, byte| any | byte.is_ascii_control());
            if rest.starts_with(NO_BREAK_SPACE) {
                read.faults.push(Fault { range: key.clone(), kind: FaultKind::NoBreakSpace });
            }
            if indent == 0 {
                parent = value.is_empty().then_some((name, None));
                if !top_keys.insert(name) {
                    read.faults.push(Fault { range: key.clone(), kind: FaultKind::Repeated });
                }
            } else {
                let nested =
                    parent.as_mut().map(|(name, under)| (*name, *under.get_or_insert(indent)));
                read.is_plain &= nested.is_some_and(|(_, under)| under == indent);
                if !nested.is_some_and(|(name, under)| {
                    under == indent && name.eq_ignore_ascii_case("metadata")
                }) {
                    read.is_plain = false;
                    continue;
                }
            }
            let continues = block.peek().is_some_and(|(_, next)| {
                next.len() - next.trim_start().len() > indent || next.trim_start().starts_with('-')
            });
            if !(value.is_empty() && continues) {
                let value = read.value(text, name, value, continues);
                read.fields.push(Field { key, value, is_nested: indent > 0 });
            }
        }
        read
    }

    fn value(
        &mut self,
        text: &str,
        key: &str,
        range: Range<usize>,
        continues: bool,
    ) -> Range<usize> {
        let value = &text[range.clone()];
        let mut fault = |kind| self.faults.push(Fault { range: range.clone(), kind });
        for quote in ['"', '\''] {
            if let Some(inner) = value.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote))
            {
                if inner.contains(quote) || inner.contains('\\') {
                    self.is_plain = false;
                    if !is_valid(value) {
                        fault(FaultKind::NeedsQuotes);
                    }
                }
                return range.start + 1..range.end - 1;
            }
        }
        let comment = value
            .match_indices('#')
            .map(|(at, _)| at)
            .find(|at| *at == 0 || value[..*at].ends_with(' '));
        let kept = value[..comment.unwrap_or(value.len())].trim_end();
        let starts_plainly = !kept.starts_with(|c| "-?:,[]{}&*!|>'\"%@`".contains(c));
        if !starts_plainly || kept.contains(": ") || kept.ends_with(':') {
            self.is_plain = false;
            if !continues && !is_valid(value) {
                fault(FaultKind::NeedsQuotes);
            }
            return range;
        }
        let is_prose = key.eq_ignore_ascii_case("description") || key.eq_ignore_ascii_case("name");
        if comment
            .is_some_and(|at| is_prose || value[at + 1..].starts_with(|c: char| c.is_ascii_digit()))
            && !continues
        {
            fault(FaultKind::Cut);
            return range;
        }
        range.start..range.start + kept.len()
    }
}

fn is_valid(value: &str) -> bool {
    Parser::new_from_str(&format!("key: {value}\n")).all(|event| event.is_ok())
}

/// The fields, or the offset of the error. Aliases are not expanded, so they cannot multiply.
fn parse_yaml(text: &str, yaml: Range<usize>) -> Result<Vec<Field>, usize> {
    let mut fields = Vec::new();
    // For each open collection: whether its fields count, and the key that awaits a value.
    let mut open: Vec<(bool, Option<Range<usize>>)> = Vec::new();
    let offset = |at: usize| text.floor_char_boundary((yaml.start + at).min(yaml.end));
    for event in Parser::new_from_str(&text[yaml.clone()]) {
        let (event, span) = event
            .map_err(|error| offset(error.marker().byte_offset().unwrap_or(0)).min(yaml.end - 1))
            .map_err(|at| text.floor_char_boundary(at))?;
        let range = span
            .byte_range()
            .map_or(yaml.start..yaml.start, |range| offset(range.start)..offset(range.end));
        match event {
            Event::MappingStart { .. } | Event::SequenceStart { .. } => {
                let key = open.last_mut().and_then(|(_, key)| key.take());
                let is_metadata = open.len() == 1
                    && key.is_some_and(|key| text[key].eq_ignore_ascii_case("metadata"));
                open.push((
                    matches!(event, Event::MappingStart { .. }) && (open.is_empty() || is_metadata),
                    None,
                ));
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => drop(open.pop()),
            Event::Alias { .. } => drop(open.last_mut().map(|(_, key)| key.take())),
            Event::Scalar { style, .. } => {
                let is_quoted = matches!(
                    style,
                    ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. }
                );
                let range = trim(text, range.start..range.end.max(range.start));
                let range = if is_quoted && range.len() >= 2 {
                    range.start + 1..range.end - 1
                } else {
                    range
                };
                let is_nested = open.len() > 1;
                if let Some((true, waiting)) = open.last_mut() {
                    match waiting.take() {
                        Some(key) => fields.push(Field { key, value: range, is_nested }),
                        None => *waiting = Some(range),
                    }
                }
            }
            _ => {}
        }
    }
    Ok(fields)
}
