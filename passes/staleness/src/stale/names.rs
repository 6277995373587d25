//! Symbols, flags and commands that the code no longer defines. They count only where marked as code.

use std::ops::Range;

use memlint_core::evidence::paths::{has_extension, inline_code};
use memlint_core::evidence::prose::Prose;
use memlint_core::git::GitError;
use memlint_core::text::markdown::BlockKind;
use memlint_core::{Document, Span, Store};

use super::candidate::Candidate;
use super::mention::cited;
use super::repository::{Name, Repository, Runner, gone_names};

/// The flags after one of these are that program's, not the project's.
const TOOLS: &str = "git gh docker kubectl helm terraform curl brew apt pip npx aws az gcloud claude rsync systemctl ssh";
/// What follows one of these is a pattern to search for, which need not match anything.
const SEARCHES: [&str; 3] = ["grep ", "rg ", "sed "];
const MIN_SYMBOL_BYTES: usize = 4;
const MAX_FILE_EXTENSION_BYTES: usize = 5;

/// The cited names that are gone.
pub fn candidates<'a>(
    store: &'a Store,
    prose: &'a Prose,
    repository: &Repository,
) -> Result<Vec<Candidate<'a>>, GitError> {
    let cited = cited(store, prose, names);
    let gone = gone_names(repository, &cited.iter().map(|(name, _)| *name).collect::<Vec<_>>())?;
    let candidates = cited.into_iter().zip(gone).filter_map(|((name, mentions), gone)| {
        let kind = match name {
            Name::Symbol(_) => "symbol",
            Name::Flag(_) => "flag",
            Name::Command(..) => "command",
        };
        let (gone, name) = (gone?, mentions[0].text());
        Some(Candidate {
            mentions,
            kind,
            name,
            new_name: gone.successor.clone(),
            gone,
            repair: None,
        })
    });
    Ok(candidates.collect())
}

fn names(doc: &Document) -> Vec<(Name<'_>, Span)> {
    let (inline, mut found) = (inline_code(doc), Vec::new());
    inline.iter().for_each(|code| symbols(&doc.text, code.clone(), &mut found));
    let blocks = doc.markup().blocks.iter().filter(|block| block.kind == BlockKind::Code);
    for code in inline.into_iter().chain(blocks.map(|block| block.range.clone())) {
        runs(&doc.text, code, |c| !"\n;|&#".contains(c))
            .for_each(|line| command(&doc.text, line, &mut found));
    }
    found.into_iter().map(|(name, range)| (name, doc.span(range))).collect()
}

fn symbols<'a>(text: &'a str, code: Range<usize>, found: &mut Vec<(Name<'a>, Range<usize>)>) {
    if SEARCHES
        .iter()
        .any(|search| text[code.clone()].trim_start_matches("git ").starts_with(search))
    {
        return;
    }
    let is_call = |end: usize| text[end..code.end].starts_with('(');
    let chains = runs(text, code.clone(), |c| is_name(c) || "./\\-".contains(c));
    for chain in chains.filter(|chain| !names_a_file(&text[chain.clone()]) || is_call(chain.end)) {
        for word in runs(text, chain, is_name) {
            let symbol = &text[word.clone()];
            let is_fragment = text[word.end..code.end].starts_with('*') || symbol.ends_with('_');
            if symbol.len() >= MIN_SYMBOL_BYTES
                && !is_fragment
                && (is_compound(symbol) || is_call(word.end))
            {
                found.push((Name::Symbol(symbol), word));
            }
        }
    }
}

fn command<'a>(text: &'a str, line: Range<usize>, found: &mut Vec<(Name<'a>, Range<usize>)>) {
    let is_prefix = |word: &str| word == "$" || (word.contains('=') && !word.starts_with('-'));
    let ranges: Vec<_> = runs(text, line, |c| !c.is_whitespace())
        .skip_while(|word| is_prefix(&text[word.clone()]))
        .collect();
    let words: Vec<_> = ranges.iter().map(|word| &text[word.clone()]).collect();
    if let Some((runner, at)) = task(&words) {
        found.push((Name::Command(runner, words[at]), ranges[0].start..ranges[at].end));
    }
    let mut flags = words
        .iter()
        .zip(&ranges)
        .filter_map(|(text, word)| Some((flag(text)?, word.start)))
        .peekable();
    if flags.peek().is_some() && !TOOLS.split(' ').any(|tool| tool == words[0]) {
        found.extend(flags.map(|(flag, start)| (Name::Flag(flag), start..start + flag.len())));
    }
}

/// The longest runs of characters that `belongs` accepts.
fn runs(
    text: &str,
    range: Range<usize>,
    belongs: impl Fn(char) -> bool + Copy,
) -> impl Iterator<Item = Range<usize>> {
    let mut at = range.start;
    std::iter::from_fn(move || {
        let start = at + text[at..range.end].find(belongs)?;
        at = range.end - text[start..range.end].trim_start_matches(belongs).len();
        Some(start..at)
    })
}

fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn names_a_file(chain: &str) -> bool {
    let extension = chain.rsplit('.').next().unwrap_or_default();
    (has_extension(chain) && extension.len() <= MAX_FILE_EXTENSION_BYTES)
        || chain.matches(['/', '\\']).count() > 1
}

/// A name of one word, such as `pattern` or `Diff`, could be anyone's.
fn is_compound(symbol: &str) -> bool {
    let name = symbol.trim_start_matches('_').as_bytes();
    let has_hump =
        name.windows(2).any(|pair| !pair[0].is_ascii_uppercase() && pair[1].is_ascii_uppercase());
    name.first().is_some_and(u8::is_ascii_alphabetic) && (name.contains(&b'_') || has_hump)
}

/// The runner, and the position of the task's name. An option could point to another project's tasks.
fn task(words: &[&str]) -> Option<(Runner, usize)> {
    let (runner, at) = match words {
        ["make", ..] => (Runner::Make, 1),
        ["just", ..] => (Runner::Just, 1),
        ["npm" | "pnpm" | "yarn" | "bun", "run" | "run-script", ..] => (Runner::Npm, 2),
        // Without `run`, a plain word may be a built-in command or an installed program.
        ["pnpm" | "yarn" | "bun", name, ..] if name.contains(':') => (Runner::Npm, 1),
        _ => return None,
    };
    let name = words.get(at)?;
    let is_task = !name.starts_with('-') && name.chars().all(|c| is_name(c) || "-:.".contains(c));
    is_task.then_some((runner, at))
}

fn flag(word: &str) -> Option<&str> {
    let name = word
        .strip_prefix("--")
        .filter(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()))?;
    let length = name.chars().take_while(|&c| is_name(c) || c == '-').count();
    Some(&word[..2 + length])
}
