//! A text that is split, tokenised and tagged at most once, and views of its parts.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use regex::Regex;

use super::language::{Language, Token, tokenize};
use super::markdown::{BlockKind, Markup, covers};
use super::sentences::{clause, sentences};
use super::tags::{self, Cue, Tag};
use super::words::is_cjk;

/// The least length of a text's opening. It goes on to the next blank line.
const OPENING_BYTES: usize = 200;

/// What is known about one part of a text. Sentences and cues are found when first asked for.
#[derive(Debug)]
pub struct Analysis {
    /// Its language.
    pub language: Language,
    range: Range<usize>,
    tokens: Vec<Token>,
    /// Of most notes, rules read only the first lines.
    opening: Scan,
    all: Scan,
}

/// The sentences and cues from the start of an analysed text to `end`, which no sentence or inline
/// markup crosses.
#[derive(Debug)]
struct Scan {
    end: usize,
    sentences: OnceLock<Vec<Range<usize>>>,
    cues: OnceLock<Vec<Cue>>,
}

/// A part of an analysed text. All offsets count from the start of the whole text.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    whole: &'a str,
    analysis: &'a Analysis,
    start: usize,
    end: usize,
}

/// How clearly a word such as "done" is a status, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Emphasis {
    /// It is used in passing, as in "a fixed width".
    None,
    /// It ends its clause, is in capitals, or is a phrase of several words.
    Plain,
    /// It is in capitals and ends its clause, or a date, version or pull request follows.
    Marked,
}

impl Analysis {
    /// Tokenises `text[range]`. Its language is detected unless it is given.
    pub fn new(text: &str, range: Range<usize>, language: Option<Language>) -> Self {
        let (language, tokens) = tokenize(text, range.clone(), language);
        let line_ends = memchr::memchr_iter(b'\n', text[range.clone()].as_bytes());
        let blank_line = line_ends
            .filter(|at| *at >= OPENING_BYTES)
            .map(|at| range.start + at + 1)
            .find(|end| text[..*end].ends_with("\n\n") || text[..*end].ends_with("\n\r\n"));
        let [opening, all] = [blank_line.unwrap_or(range.end), range.end].map(|end| Scan {
            end,
            sentences: OnceLock::new(),
            cues: OnceLock::new(),
        });
        Self { language, range, tokens, opening, all }
    }

    /// All of it. `text` is the text that it was made from.
    pub fn passage<'a>(&'a self, text: &'a str) -> Passage<'a> {
        Passage { whole: text, analysis: self, start: self.range.start, end: self.range.end }
    }

    /// The shorter scan that reaches `end`.
    fn scan_to(&self, end: usize) -> &Scan {
        if end.min(self.range.end) <= self.opening.end { &self.opening } else { &self.all }
    }

    /// The cues before `end` that are outside code, wikilinks and struck-through text.
    fn find_cues(&self, text: &str, end: usize) -> Vec<Cue> {
        let mut cues = tags::find(text, self.range.start..end, self.language);
        let own = &text[self.range.clone()];
        if !cues.is_empty() && ["`", "~~", "[["].iter().any(|mark| own.contains(mark)) {
            let markup = Markup::parse(&text[..end], self.range.start);
            let wikilinks: Vec<_> = markup
                .links
                .iter()
                .filter(|link| link.is_wiki)
                .map(|link| link.range.clone())
                .collect();
            cues.retain(|Cue { range, .. }| {
                [&markup.code_spans, &markup.strikes, &wikilinks]
                    .iter()
                    .all(|all| !covers(all, range.start))
                    && markup
                        .block_at(range.start)
                        .is_none_or(|block| block.kind != BlockKind::Code)
            });
        }
        cues
    }
}

impl<'a> Passage<'a> {
    /// Its offsets.
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// Its text.
    pub fn text(self) -> &'a str {
        &self.whole[self.range()]
    }

    /// What it has of `range`.
    pub fn part(self, range: Range<usize>) -> Self {
        let start = range.start.clamp(self.start, self.end);
        Self { start, end: range.end.clamp(start, self.end), ..self }
    }

    /// What it has before `offset`.
    pub fn before(self, offset: usize) -> Self {
        self.part(0..offset)
    }

    /// What it has from `offset` on.
    pub fn after(self, offset: usize) -> Self {
        self.part(offset..self.end)
    }

    /// Its words, without stop words.
    pub fn tokens(self) -> &'a [Token] {
        self.starting_here(&self.analysis.tokens, |token| token.range().start)
    }

    /// Its sentences, list items and headings.
    pub fn sentences(self) -> impl Iterator<Item = Self> {
        let opening = self.sentences_to(0);
        let rest = std::iter::once_with(move || &self.sentences_to(self.end)[opening.len()..]);
        let own = std::iter::once(opening).chain(rest).flat_map(move |run| {
            &run[run.partition_point(|sentence| sentence.end <= self.start)..]
        });
        own.take_while(move |sentence| sentence.start < self.end)
            .map(move |sentence| self.part(sentence.clone()))
    }

    /// The sentence in which `offset` lies.
    pub fn sentence_at(self, offset: usize) -> Self {
        let all = self.sentences_to(offset + 1);
        let sentence = all[..all.partition_point(|sentence| sentence.start <= offset)].last();
        self.part(sentence.cloned().unwrap_or(offset..offset))
    }

    /// The clause around `range`.
    pub fn clause_at(self, range: Range<usize>) -> Self {
        let sentence = self.sentence_at(range.start);
        self.part(clause(self.whole, sentence.range(), sentence.part(range).range()))
    }

    /// Where it has a phrase of this list.
    pub fn cues(self, tag: Tag) -> impl Iterator<Item = Range<usize>> + 'a {
        let scan = self.analysis.scan_to(self.end);
        let all = scan.cues.get_or_init(|| self.analysis.find_cues(self.whole, scan.end));
        let own = self.starting_here(all, |cue| cue.range.start).iter();
        own.filter(move |cue| cue.tag == tag).map(|cue| cue.range.clone())
    }

    /// Whether it has a phrase of this list.
    pub fn has(self, tag: Tag) -> bool {
        self.cues(tag).next().is_some()
    }

    /// The cues that give a status with at least this emphasis, and that nothing before them in their
    /// clause denies or limits.
    pub fn statuses(self, tag: Tag, least: Emphasis) -> impl Iterator<Item = Range<usize>> + 'a {
        self.cues(tag).filter(move |cue| {
            let clause = self.clause_at(cue.clone());
            let lead = clause.before(cue.start);
            !lead.has(Tag::Negation)
                && !lead.has(Tag::Condition)
                && self.emphasis(cue.clone(), clause) >= least
        })
    }

    /// Whether it has such a [status](Self::statuses).
    pub fn states(self, tag: Tag, least: Emphasis) -> bool {
        self.statuses(tag, least).next().is_some()
    }

    /// Whether it says that some work is not over.
    pub fn has_open_work(self) -> bool {
        self.states(Tag::Open, Emphasis::Plain) || self.states(Tag::Left, Emphasis::Plain)
    }

    fn emphasis(self, cue: Range<usize>, clause: Self) -> Emphasis {
        static STAMP: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^[ *:(]*(?:[a-z]{1,3} )?(?:(?:PR )?#[0-9]|v?[0-9]+[-./][0-9])")
                .expect("a valid pattern")
        });
        let word = &self.whole[cue.clone()];
        let is_capitals = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
        let ends_clause = !clause.after(cue.end).text().contains(char::is_alphanumeric);
        let is_phrase = word.contains(' ') || word.chars().filter(|c| is_cjk(*c)).count() > 2;
        if (is_capitals && ends_clause) || STAMP.is_match(self.after(cue.end).text()) {
            Emphasis::Marked
        } else if is_capitals || ends_clause || is_phrase {
            Emphasis::Plain
        } else {
            Emphasis::None
        }
    }

    /// The sentences of the analysed text, at least up to `end`.
    fn sentences_to(self, end: usize) -> &'a [Range<usize>] {
        let scan = self.analysis.scan_to(end);
        scan.sentences.get_or_init(|| sentences(self.whole, self.analysis.range.start..scan.end))
    }

    fn starting_here<T>(self, sorted: &'a [T], start: impl Fn(&T) -> usize) -> &'a [T] {
        let rest = &sorted[sorted.partition_point(|item| start(item) < self.start)..];
        &rest[..rest.partition_point(|item| start(item) < self.end)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn done(text: &str) -> Option<Emphasis> {
        let analysis = Analysis::new(text, 0..text.len(), None);
        let stated = |least: &Emphasis| analysis.passage(text).states(Tag::Done, *least);
        [Emphasis::Marked, Emphasis::Plain, Emphasis::None].into_iter().find(stated)
    }

    #[test]
    fn a_status_has_an_emphasis() {
        assert_eq!(done("Columns have a fixed width"), Some(Emphasis::None));
        assert_eq!(done("The export is done, at last"), Some(Emphasis::Plain));
        assert_eq!(done("Tickets marked DONE go to QA"), Some(Emphasis::Plain));
        assert_eq!(done("Export SHIPPED — see the log"), Some(Emphasis::Marked));
        assert_eq!(done("Rounding was fixed in v2.4.1"), Some(Emphasis::Marked));
    }

    #[test]
    fn the_opening_reads_like_the_rest() {
        let paragraph = "It is done, see `job done` and\nmore, e.g.\n\n```\ndone\n\ndone\n```\n\n";
        for (padding, newline) in (0..OPENING_BYTES).flat_map(|n| [(n, "\n"), (n, "\r\n")]) {
            let text = ("x".repeat(padding) + "\n\n" + &paragraph.repeat(8)).replace('\n', newline);
            let analysis = Analysis::new(&text, 0..text.len(), None);
            let all = analysis.passage(&text);
            let split: Vec<_> = all.sentences().map(Passage::range).collect();
            assert_eq!(split, sentences(&text, 0..text.len()));
            assert!(split.iter().all(|one| all.sentence_at(one.start).range() == *one));
            assert_eq!(all.sentences().flat_map(|one| one.cues(Tag::Done)).count(), 8);
        }
    }

    #[test]
    fn code_names_denials_and_conditions_state_nothing() {
        for text in [
            "Call `job done`, see [[all done]]",
            "~~DONE~~",
            "```\nDONE\n```",
            "The export is not DONE",
            "Delete the flag once it is merged",
            "发票导出未完成",
        ] {
            assert_eq!(done(text), None, "{text}");
        }
    }
}
