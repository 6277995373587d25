//! Facts that a passage of an instruction file states in nearly the same words.

use std::ops::Range;

use memlint_core::text::language::{distinct, terms};
use memlint_core::text::markdown::{BlockKind, Markup, code_spans};
use memlint_core::text::passage::Analysis;
use memlint_core::text::statement::{Statement, numbers};
use memlint_core::text::words::Term;
use memlint_core::{Store, Unit, text};
use rustc_hash::FxHashMap;

use super::fact::{Citation, Fact};
use super::project::{File, Project};

/// With fewer words than this, a fact turns up by chance.
const FEWEST_WORDS: usize = 3;
/// A passage may have this many times the words of a fact, less the fewest. A longer one has them by chance.
const SPREAD: usize = 6;
/// A word in more passages than this is not worth looking up.
const COMMON: usize = 64;

/// The names of the project's instruction files, whether or not they exist.
pub fn files(project: &Project) -> Vec<String> {
    let rules = project.walk(".claude/rules").flatten().filter(|name| name.ends_with(".md"));
    let named = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md", "AGENTS.md"];
    named.into_iter().map(String::from).chain(rules).collect()
}

/// The paragraphs, list items, table rows and code lines of the instruction files.
pub struct Passages<'a> {
    all: Vec<Passage<'a>>,
    with: FxHashMap<Term, Vec<usize>>,
}

struct Passage<'a> {
    file: &'a File,
    range: Range<usize>,
    words: Vec<Term>,
}

impl<'a> Passages<'a> {
    pub fn new(files: &'a [File]) -> Self {
        let mut all = Vec::new();
        for file in files {
            let mut add = |range: Range<usize>| {
                all.push(Passage { file, words: terms(&file.text[range.clone()]), range })
            };
            for block in Markup::parse(&file.text, 0).blocks {
                match block.kind {
                    BlockKind::Heading(_) | BlockKind::TableHead => {}
                    BlockKind::Code => {
                        text::lines(&file.text[block.range.clone()]).for_each(|(at, line)| {
                            add(block.range.start + at..block.range.start + at + line.len())
                        })
                    }
                    _ => add(block.range),
                }
            }
        }
        let mut with = FxHashMap::<Term, Vec<usize>>::default();
        for (at, passage) in all.iter().enumerate() {
            passage.words.iter().for_each(|word| with.entry(*word).or_default().push(at));
        }
        Self { all, with }
    }

    /// The shortest passage that has at least the share `least` of the fact's words, and agrees with it.
    pub(super) fn cite(&self, store: &Store, fact: &Fact, least: f64) -> Option<Citation> {
        let words = Some(distinct(fact.text.tokens()))
            .filter(|words| words.len() >= FEWEST_WORDS && !self.all.is_empty())?;
        let spare = (words.len() as f64 * (1.0 - least)) as usize;
        let mut lists: Vec<&[usize]> =
            words.iter().map(|word| self.with.get(word).map_or(&[][..], Vec::as_slice)).collect();
        lists.sort_by_key(|list| list.len());
        // A passage that lacks at most `spare` words has one of any `spare + 1`.
        let candidates = lists
            .iter()
            .take(spare + 1)
            .filter(|list| list.len() <= COMMON)
            .copied()
            .flatten()
            .map(|at| &self.all[*at]);
        let longest = words.len() + 1 + SPREAD * (words.len() - FEWEST_WORDS);
        let matching = candidates.filter(|passage| {
            let said = &passage.file.text[passage.range.clone()];
            // An instruction file that names the note relies on it.
            let names_note =
                || fact.memory.unit == Unit::Note && said.contains(store[fact.memory.doc()].stem());
            let lacking = words.iter().filter(|word| passage.words.binary_search(word).is_err());
            passage.words.len() <= longest
                && lacking.count() <= spare
                && agrees(fact, said, &passage.words)
                && !names_note()
        });
        let best = matching.min_by_key(|passage| passage.words.len())?;
        Some(best.file.cite(best.range.clone()))
    }
}

/// Whether `passage`, whose terms are `words`, has the fact's numbers and code, and does not deny it.
fn agrees(fact: &Fact, passage: &str, words: &[Term]) -> bool {
    let own = fact.text.text();
    let has_number =
        |number: Range<usize>| numbers(passage).any(|twin| passage[twin] == own[number.clone()]);
    let has_code = |code: Range<usize>| terms(&own[code]).iter().all(|term| words.contains(term));
    let analysis = Analysis::new(passage, 0..passage.len(), None);
    numbers(own).all(has_number)
        && code_spans(own).into_iter().all(has_code)
        && !Statement::read(fact.text).opposes(&Statement::read(analysis.passage(passage)))
}
