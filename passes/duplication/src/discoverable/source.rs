//! Facts that say no more than what a constant or setting of the source is set to.

use std::ops::Range;
use std::time::{Duration, Instant};

use aho_corasick::AhoCorasick;
use memlint_core::text::language::{distinct, terms};
use memlint_core::text::markdown::code_spans;
use memlint_core::text::statement::numbers;
use rayon::prelude::*;

use super::fact::{Citation, Fact};
use super::project::{File, Project};

/// The words that a fact may have besides those of the line that states it.
const SPARE_WORDS: usize = 2;
/// A longer line is minified or generated.
const LONGEST_LINE: usize = 300;
/// Files that tell about the code, or are built from it.
const NOT_SOURCE: &[&str] =
    &[".md", ".mdx", ".txt", ".rst", ".html", ".log", ".jsonl", ".lock", ".map", ".svg", ".csv"];

/// A fact such as "`MAX_RETRIES` is 5".
struct Probe<'a> {
    fact: &'a Fact<'a>,
    name: &'a str,
    value: &'a str,
}

/// The facts that the source states. It is searched only if some fact has a name and a value to look for.
pub(super) fn cite<'a>(
    project: &Project,
    facts: &[&'a Fact<'a>],
    limit: Duration,
) -> Result<Vec<(&'a Fact<'a>, Citation)>, String> {
    let probes: Vec<_> = facts.iter().filter_map(|fact| probe(fact)).collect();
    if probes.is_empty() {
        return Ok(Vec::new());
    }
    if project.is_home {
        return Err(
            "the home folder is not searched as source; name a project with --repo DIR".to_owned()
        );
    }
    let mut names: Vec<_> = probes.iter().map(|probe| probe.name).collect();
    names.sort_unstable();
    names.dedup();
    let search =
        AhoCorasick::new(&names).map_err(|error| format!("cannot search the source: {error}"))?;
    let started = Instant::now();
    let in_time = || match started.elapsed() < limit {
        true => Ok(()),
        false => {
            Err("the search of the source ran out of time; raise `search-milliseconds`".to_owned())
        }
    };
    let files = project.walk("").map(|name| in_time().and(name)).collect::<Result<Vec<_>, _>>()?;
    let source =
        files.par_iter().filter(|name| !NOT_SOURCE.iter().any(|ending| name.ends_with(ending)));
    let read = source.map(|name| {
        in_time().and_then(|()| {
            Ok(project.read(name)?.map(|file| assignments(&file, &search)).unwrap_or_default())
        })
    });
    let read: Vec<Result<_, String>> = read.collect();
    let mut set = vec![Vec::new(); names.len()];
    for assignments in read {
        assignments?
            .into_iter()
            .for_each(|(name, value, citation)| set[name].push((value, citation)));
    }
    let cited = probes.iter().filter_map(|probe| {
        let places = &set[names.binary_search(&probe.name).ok()?];
        // Where the code sets it to several values, the memory tells which one counts.
        let (_, first) =
            places.first().filter(|_| places.iter().all(|(value, _)| value == probe.value))?;
        let known = terms(&format!("{} {}", first.file, first.text));
        let new =
            distinct(probe.fact.text.tokens()).into_iter().filter(|word| !known.contains(word));
        (new.count() <= SPARE_WORDS).then(|| (probe.fact, first.clone()))
    });
    Ok(cited.collect())
}

fn probe<'a>(fact: &'a Fact<'a>) -> Option<Probe<'a>> {
    let text = fact.text.text();
    let is_constant = |word: &&str| {
        word.len() > 5 && word.trim_matches('_').contains('_') && !word.contains(char::is_lowercase)
    };
    let is_identifier = |code: &&str| {
        code.len() > 5
            && code.chars().all(is_name)
            && code[1..].contains(|c: char| c == '_' || c.is_uppercase())
    };
    let spans = code_spans(text);
    let code = || spans.iter().map(|span| &text[span.clone()]);
    let name =
        code().find(is_identifier).or_else(|| text.split(|c| !is_name(c)).find(is_constant))?;
    let mut values = numbers(text)
        .map(|number| &text[number])
        .chain(code().filter(|code| !code.contains(name) && !code.contains(['/', '.', ' '])));
    let value = values.next().filter(|value| values.all(|again| again == *value))?;
    let rest = terms(&text.replace(name, " ")).len();
    (!fact.is_qualified() && rest <= 2 * SPARE_WORDS + 1).then_some(Probe { fact, name, value })
}

/// Each place where a name is set to a literal: the name's position in the search, the value and the line.
fn assignments(file: &File, search: &AhoCorasick) -> Vec<(usize, String, Citation)> {
    let mut found: Vec<(usize, String, Citation)> = Vec::new();
    for hit in search.find_overlapping_iter(&file.text) {
        let Some(value) = assigned(&file.text, hit.range()) else { continue };
        let name = hit.pattern().as_usize();
        // Two values are enough to show that there is no single one.
        let mut known = found.iter().filter(|(other, ..)| *other == name);
        if known.clone().count() < 2 && known.all(|(_, other, _)| other != value) {
            found.push((name, value.to_owned(), file.cite(hit.range())));
        }
    }
    found
}

/// The literal in `NAME = 5`, `NAME: u32 = 5`, `"name": "fast"` or `#define NAME 5`.
fn assigned(text: &str, name: Range<usize>) -> Option<&str> {
    let before = text
        [text.floor_char_boundary(name.start.saturating_sub(LONGEST_LINE))..name.start]
        .rsplit('\n')
        .next()?;
    let after = text[name.end..text.floor_char_boundary(name.end + LONGEST_LINE)].lines().next()?;
    let is_defined = before.trim_end().ends_with("#define");
    let is_comment = before.trim_start().starts_with(['#', '/', '*']) && !is_defined;
    if before.ends_with(is_name)
        || after.starts_with(is_name)
        || is_comment
        || before.len() + after.len() >= LONGEST_LINE
    {
        return None;
    }
    let rest = after.trim_start_matches([' ', '"', '\'']);
    let value = match rest.strip_prefix(':') {
        Some(typed) => typed.split_once('=').map_or(typed, |(_, value)| value),
        None => rest
            .strip_prefix('=')
            .filter(|value| !value.starts_with('='))
            .or(is_defined.then_some(rest))?,
    };
    let value = value.split([';', ',', '#', '}', ')']).next()?.split(" //").next()?;
    Some(value.trim().trim_matches(['"', '\''])).filter(|value| !value.is_empty())
}

fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}
