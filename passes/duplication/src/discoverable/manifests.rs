//! Facts that say no more than which dependencies a project has, or in which versions.

use std::ops::Range;

use memlint_core::text::statement::numbers;
use memlint_core::text::tags::Tag;

use super::fact::{Citation, Fact};
use super::project::File;

/// The manifests that are read, at the project's top level.
pub const FILES: &[&str] = &[
    "package.json",
    "composer.json",
    "Cargo.toml",
    "pyproject.toml",
    "requirements.txt",
    "go.mod",
    "Gemfile",
    "pubspec.yaml",
    "mix.exs",
    "build.gradle",
    "build.gradle.kts",
    ".tool-versions",
    "Dockerfile",
    "compose.yaml",
    "docker-compose.yml",
];

/// The line that declares the fact's first dependency, if the manifests declare all that it names.
pub(super) fn cite(manifests: &[File], fact: &Fact) -> Option<Citation> {
    if manifests.is_empty() || fact.is_qualified() {
        return None;
    }
    let (passage, start) = (fact.text, fact.span.start());
    let local = |range: Range<usize>| range.start - start..range.end - start;
    let fact = passage.text();
    let versions: Vec<_> = numbers(fact).collect();
    let generic: Vec<_> =
        passage.cues(Tag::Stack).map(local).chain(versions.iter().cloned()).collect();
    let is_name = |word: &Range<usize>| {
        generic.iter().all(|other| other.end <= word.start || word.end <= other.start)
    };
    let names: Vec<_> =
        passage.tokens().iter().map(|token| local(token.range())).filter(is_name).collect();
    if generic.is_empty() || versions.len() > names.len() {
        return None;
    }
    let cited = names.iter().enumerate().map(|(at, name)| {
        // A version belongs to the name before it, or else to the first.
        let (from, to) = (
            if at == 0 { 0 } else { name.end },
            names.get(at + 1).map_or(fact.len(), |next| next.start),
        );
        let wanted: Vec<_> = versions
            .iter()
            .filter(|version| (from..to).contains(&version.start))
            .map(|version| &fact[version.clone()])
            .collect();
        manifests.iter().find_map(|file| {
            declaration(&file.text, &fact[name.clone()], &wanted).map(|found| (file, found))
        })
    });
    let (file, found) = cited.collect::<Option<Vec<_>>>()?.into_iter().next()?;
    Some(file.cite(found))
}

/// Where `name` is followed by a version, as in `"php": ">=8.2"`, `rust-version = "1.80"` or `node:22`.
fn declaration(manifest: &str, name: &str, wanted: &[&str]) -> Option<Range<usize>> {
    let is_name = |c: char| c.is_ascii_alphanumeric() || "-_/".contains(c);
    let starts = manifest.bytes().enumerate().filter(|(_, byte)| {
        Some(byte.to_ascii_lowercase())
            == name.bytes().next().map(|first| first.to_ascii_lowercase())
    });
    starts.map(|(at, _)| at..at + name.len()).find(|found| {
        if !manifest.get(found.clone()).is_some_and(|written| written.eq_ignore_ascii_case(name)) {
            return false;
        }
        let (before, after) = (&manifest[..found.start], &manifest[found.end..]);
        let line = before.rsplit('\n').next().unwrap_or_default().trim_start();
        let is_key = !line.strip_suffix("requires-").unwrap_or(line).ends_with(is_name)
            && !line.starts_with(['#', '/']);
        let value = after
            .strip_prefix("-version")
            .unwrap_or(after)
            .trim_start_matches(|c| " \t\"':=,>^~{".contains(c));
        let value = value.strip_prefix("version = \"").unwrap_or(value);
        let is_version = |wanted: &&str| {
            value
                .strip_prefix(wanted)
                .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        is_key
            && value.len() < after.len()
            && value.starts_with(|c: char| c.is_ascii_digit())
            && wanted.iter().all(is_version)
    })
}
