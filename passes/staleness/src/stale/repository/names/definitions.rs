//! Recognises a line of code that defines a name, as opposed to using a library's. It goes by
//! shapes that most languages share, so it needs no parser.

use super::source::{Definition, has_extension, is_code, is_word_byte};

/// The word after one of these is being defined.
const DECLARERS: [&str; 27] = [
    "def",
    "defp",
    "fn",
    "fun",
    "func",
    "function",
    "sub",
    "class",
    "classdef",
    "struct",
    "enum",
    "trait",
    "interface",
    "record",
    "object",
    "protocol",
    "module",
    "mod",
    "type",
    "typealias",
    "const",
    "let",
    "var",
    "val",
    "mut",
    "define",
    "macro_rules",
];
/// A line that starts with one of these declares a member or a variable.
const MODIFIERS: [&str; 16] = [
    "public",
    "private",
    "protected",
    "internal",
    "static",
    "final",
    "virtual",
    "abstract",
    "async",
    "readonly",
    "export",
    "local",
    "pub",
    "void",
    "self",
    "this",
];
/// A line that starts with one of these only uses names.
const STATEMENTS: [&str; 17] = [
    "import", "from", "use", "using", "return", "await", "new", "throw", "if", "else", "elif",
    "while", "for", "switch", "match", "case", "with",
];
/// The block after one of these lists members.
const MEMBER_LISTS: [&str; 4] = ["enum", "struct", "interface", "properties"];
/// Looking for that block costs time, and these languages have none.
const WITHOUT_MEMBER_LISTS: [&str; 6] = ["py", "js", "rb", "sh", "html", "css"];
const MAX_MEMBERS: usize = 60;
/// Words, in lower case, by which a line that holds an option's name declares it.
const OPTION_PARSERS: [&str; 7] = ["add_argument", "option", "flag", "argv", "long", "case ", "=="];
/// Words, in lower case, by which a line that quotes a name in capitals reads the environment.
const ENVIRONMENT_READERS: [&str; 2] = ["env", "setting"];
const DATA: [&str; 10] =
    ["json", "lock", "sum", "csv", "tsv", "map", "snap", "log", "ipynb", "patch"];
const SETTINGS: [&str; 5] = ["yml", "yaml", "toml", "ini", "cfg"];
const THIRD_PARTY: [&str; 7] =
    ["node_modules", "vendor", "third_party", "site-packages", "dist", ".venv", "venv"];
const MIN_NAME_BYTES: usize = 4;
pub(super) const MAX_LINE_BYTES: usize = 400;

/// Whether what this file defines is the project's own.
pub(super) fn can_define(path: &str) -> bool {
    is_code(path)
        && (!has_extension(path, &DATA) || path.ends_with("package.json"))
        && !path.contains(".min.")
        && !path.split('/').any(|folder| THIRD_PARTY.contains(&folder))
}

/// The names that `line` defines. `earlier` is all of the file that comes before it.
pub(super) fn defined_by(path: &str, line: &str, earlier: &[u8], into: &mut Vec<Definition>) {
    let code = line.trim();
    let is_directive = code.starts_with("#define") || code.starts_with("#[");
    if code.is_empty() || (code.starts_with(['/', '*', '%', '#']) && !is_directive) {
        return;
    }
    let above = lines_back(earlier).next().unwrap_or_default();
    let symbol = match has_extension(path, &SETTINGS) {
        true => setting(line),
        false => declared(code, above).or_else(|| {
            (!has_extension(path, &WITHOUT_MEMBER_LISTS)).then(|| member(line, earlier))?
        }),
    };
    let mut define = |name: String, written: &str| {
        into.push(Definition { name, shape: code.replace(written, "\0") })
    };
    for name in symbol
        .into_iter()
        .chain(environment_variable(code))
        .filter(|name| name.len() >= MIN_NAME_BYTES)
    {
        define(name.to_owned(), name);
    }
    if let Some(flag) = flag(code, above).or(symbol.filter(|_| above.contains("(long"))) {
        define(format!("--{}", flag.replace('_', "-")), flag);
    }
}

fn declared<'a>(code: &'a str, above: &str) -> Option<&'a str> {
    // A Go method has its receiver between the keyword and the name.
    if let Some((_, method)) = code.strip_prefix("func (").and_then(|rest| rest.split_once(") ")) {
        return words(method).next();
    }
    let restricted = code.strip_prefix("pub(").and_then(|rest| rest.split_once(") "));
    let code = restricted.map_or(code, |(_, item)| item);
    let (head, tail) = split_head(code);
    let (first, last) = (words(head).next()?, last_name(head)?);
    // What is overridden is defined elsewhere, often by a library.
    if STATEMENTS.contains(&first)
        || head.contains("override ")
        || !head.starts_with(|c: char| c.is_ascii_alphabetic() || "_#$".contains(c))
    {
        return None;
    }
    let mut rest = words(head).skip_while(|word| !DECLARERS.contains(word));
    if let Some(keyword) = rest.next() {
        // MATLAB puts the results first: `function out = name(x)`.
        let after_results = tail.strip_prefix('=').or(tail.split_once("] =").map(|(_, name)| name));
        return match after_results.filter(|_| keyword == "function") {
            Some(name) => words(name).next(),
            None if keyword == "const" => rest.last(),
            None => rest.find(|word| !DECLARERS.contains(word)),
        };
    }
    let alone = head.trim_end_matches([' ', '?']) == last;
    let assigns = (tail.starts_with('=') && !tail.starts_with("==") && !tail.starts_with("=>"))
        || tail.starts_with(":=");
    let opens_body =
        tail.starts_with('(') && tail.ends_with('{') && !tail.contains("=>") && is_balanced(tail);
    // `name=value` inside a call or a tag is an argument, unless it is a shell's variable.
    let is_argument =
        code.ends_with(',') || above.trim_end().ends_with(['(', ',']) || !head.ends_with(' ');
    let is_declaration = match first {
        "self" | "this" => assigns && words(head).count() == 2,
        _ if MODIFIERS.contains(&first) => first != last,
        _ if assigns => alone && (is_constant(last) || !is_argument),
        _ if alone => opens_body || is_typed_field(tail, last),
        _ => opens_body && !head.contains('.'),
    };
    is_declaration.then_some(last)
}

/// Splits a line where its keywords, types and name end.
fn split_head(code: &str) -> (&str, &str) {
    let ends_head = |&(at, mark): &(usize, &str)| {
        mark != "," || code[..at].matches('<').count() <= code[..at].matches('>').count()
    };
    let end = code.match_indices(['(', '=', '{', ':', ';', ',', '"', '\'']).find(ends_head);
    code.split_at(end.map_or(code.len(), |(at, _)| at))
}

/// The name in `List<T> name` and in `T name<T>`.
fn last_name(head: &str) -> Option<&str> {
    let generic = head.strip_suffix('>').and_then(|head| head.rsplit_once('<'));
    words(generic.map_or(head, |(name, _)| name)).next_back()
}

/// A field or variant that is known only by the block that it stands in.
fn member<'a>(line: &'a str, earlier: &[u8]) -> Option<&'a str> {
    let indent = |line: &str| line.len() - line.trim_ascii_start().len();
    let (head, tail) = split_head(line.trim().split(['%', '/']).next()?);
    let name = if tail.ends_with(';') { last_name(head) } else { words(head).next() }?;
    if indent(line) == 0 || !head.starts_with(char::is_alphabetic) || head.contains('.') {
        return None;
    }
    let mut outer =
        lines_back(earlier).take(MAX_MEMBERS).filter(|line| line.trim_ascii().len() > 1);
    let (opener, rest) = split_head(outer.find(|outer| indent(outer) < indent(line))?);
    let is_list = words(opener).any(|word| MEMBER_LISTS.contains(&word));
    // `properties:` and `properties =` start a literal.
    (is_list && !(opener.trim() == "properties" && rest.starts_with([':', '=']))).then_some(name)
}

fn lines_back(earlier: &[u8]) -> impl Iterator<Item = &str> {
    let mut end = earlier.len().saturating_sub(1);
    let starts = memchr::memrchr_iter(b'\n', &earlier[..end]).map(|at| at + 1).chain([0]);
    starts.map(move |start| {
        let line = &earlier[start..std::mem::replace(&mut end, start.saturating_sub(1))];
        str::from_utf8(&line[..line.len().min(MAX_LINE_BYTES)]).unwrap_or_default()
    })
}

/// `name: Type`, as opposed to the key of a literal, whose value is not a type.
fn is_typed_field(tail: &str, name: &str) -> bool {
    const PRIMITIVES: [&str; 10] =
        ["str", "int", "float", "bool", "list", "dict", "string", "number", "boolean", "usize"];
    let kind = tail
        .strip_prefix(": ")
        .filter(|kind| !kind.starts_with(['"', '\'']))
        .and_then(|kind| words(kind).next());
    kind.is_some_and(|kind| {
        is_constant(name) || PRIMITIVES.contains(&kind) || kind.starts_with(char::is_uppercase)
    })
}

/// Nested keys are mostly some tool's vocabulary. A top-level one says that the project uses it.
fn setting(line: &str) -> Option<&str> {
    let key = line.split_once([':', '='])?.0;
    let name = key.trim_matches([' ', '-']);
    (name.bytes().all(is_word_byte) && (is_constant(name) || key.starts_with(name))).then_some(name)
}

fn environment_variable(code: &str) -> Option<&str> {
    if !code.as_bytes().windows(2).any(|pair| pair[0] == b'_' && pair[1].is_ascii_uppercase()) {
        return None;
    }
    let after_dot = code.split_once("env.").and_then(|(_, rest)| words(rest).next());
    let name =
        quoted(code).chain(after_dot).find(|text| text.contains('_') && is_constant(text))?;
    mentions(&code.replace(name, ""), &ENVIRONMENT_READERS).then_some(name)
}

/// The name of a long option, without its dashes.
fn flag<'a>(code: &'a str, above: &str) -> Option<&'a str> {
    if !["--", "lag", "long"].iter().any(|sign| code.contains(sign)) {
        return None;
    }
    let is_name =
        |name: &&str| name.len() > 1 && name.bytes().all(|byte| is_word_byte(byte) || byte == b'-');
    if let Some((labels, _)) = code.split_once(')').filter(|_| code.starts_with('-')) {
        return labels
            .split('|')
            .find_map(|label| label.trim().trim_end_matches("=*").strip_prefix("--"))
            .filter(is_name);
    }
    let dashed = quoted(code)
        .flat_map(|text| text.split([' ', ',', '/']))
        .find_map(|word| word.strip_prefix("--"));
    if let Some(name) = dashed {
        let continues_call = code.starts_with(['"', '\'']) && mentions(above, &OPTION_PARSERS);
        return Some(name)
            .filter(is_name)
            .filter(|_| continues_call || mentions(code, &OPTION_PARSERS));
    }
    let undashed =
        ["Flags().", "flag.", ".long(", "long = "].iter().find_map(|call| code.split_once(call))?;
    quoted(undashed.1).next().filter(is_name)
}

fn mentions(code: &str, cues: &[&str]) -> bool {
    let code = code.to_ascii_lowercase();
    cues.iter().any(|cue| code.contains(cue))
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn quoted(code: &str) -> impl Iterator<Item = &str> {
    code.split(['"', '\'']).skip(1).step_by(2)
}

fn is_constant(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| is_word_byte(byte) && !byte.is_ascii_lowercase())
}

fn is_balanced(text: &str) -> bool {
    text.matches('(').count() == text.matches(')').count()
}
