//! The names that a memory can cite.

use super::commands::Runner;
use super::source::NameHash;

/// Something that code can define.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name<'a> {
    /// An identifier.
    Symbol(&'a str),
    /// A long option, with its two dashes.
    Flag(&'a str),
    /// A target, recipe or script.
    Command(Runner, &'a str),
}

impl Name<'_> {
    /// The key of its definition.
    pub fn hash(self) -> NameHash {
        match self {
            Self::Symbol(text) | Self::Flag(text) => NameHash::of(text),
            Self::Command(runner, target) => NameHash::of(&runner.command(target)),
        }
    }

    /// Every word whose presence in the code could mean that the name still works.
    pub fn spellings(self) -> Vec<NameHash> {
        match self {
            Self::Symbol(_) => vec![self.hash()],
            // Parsers derive `--dry-run` from `dry_run` or `DryRun`, and `--no-color` from `color`.
            Self::Flag(flag) => {
                let name = flag.trim_start_matches('-');
                let name = name.strip_prefix("no-").unwrap_or(name);
                let capital =
                    |word: &str| word.split_at_checked(1).map(|(a, b)| a.to_uppercase() + b);
                let (first, rest) = name.split_once('-').unwrap_or((name, ""));
                let camel: String = std::iter::once(first.into())
                    .chain(rest.split('-').filter_map(capital))
                    .collect();
                let pascal = capital(&camel).unwrap_or_default();
                [flag.trim_start_matches('-'), name, &name.replace('-', "_"), &camel, &pascal]
                    .map(NameHash::of)
                    .into()
            }
            // The pattern rule `test-%` provides `make test-unit`.
            Self::Command(Runner::Make, target) => {
                let cuts = target.char_indices().skip(1).map(|(at, _)| target.split_at(at));
                let patterns =
                    cuts.flat_map(|(start, end)| [format!("{start}%"), format!("%{end}")]);
                patterns
                    .map(|pattern| Name::Command(Runner::Make, &pattern).hash())
                    .chain([self.hash()])
                    .collect()
            }
            Self::Command(..) => vec![self.hash()],
        }
    }
}
