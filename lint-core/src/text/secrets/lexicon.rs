//! The word lists in `data/`. Each section is read when it is first used.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use crate::text::words::is_cjk;

const LABELS: &str = include_str!("data/labels.txt");
const CONTEXT: &str = include_str!("data/context.txt");
const STAND_INS: &str = include_str!("data/stand-ins.txt");

pub static PASSWORD: Words = Words::new(LABELS, "[password]");
pub static PASSPHRASE: Words = Words::new(LABELS, "[passphrase]");
pub static VAGUE_PASSWORD: Words = Words::new(LABELS, "[vague-password]");
pub static PIN: Words = Words::new(LABELS, "[pin]");
pub static TOKEN: Words = Words::new(LABELS, "[token]");
pub static KEY: Words = Words::new(LABELS, "[key]");
pub static LOGIN: Words = Words::new(LABELS, "[login]");
pub static ACCOUNT: Words = Words::new(LABELS, "[account]");
pub static ENGLISH: Words = Words::new(LABELS, "[english]");

pub static DENIAL: Words = Words::new(CONTEXT, "[denial]");
pub static PRIVATE: Words = Words::new(CONTEXT, "[private]");
pub static PUBLIC: Words = Words::new(CONTEXT, "[public]");
pub static ROUND: Words = Words::new(CONTEXT, "[round]");
pub static ASPECT: Words = Words::new(CONTEXT, "[aspect]");
pub static VERB: Words = Words::new(CONTEXT, "[verb]");
pub static PRONOUN: Words = Words::new(CONTEXT, "[pronoun]");
pub static ARTICLE: Words = Words::new(CONTEXT, "[article]");
pub static CHANGE: Words = Words::new(CONTEXT, "[change]");
pub static TO: Words = Words::new(CONTEXT, "[to]");
pub static FILLER: Words = Words::new(CONTEXT, "[filler]");
pub static OWNER: Words = Words::new(CONTEXT, "[owner]");
pub static AND: Words = Words::new(CONTEXT, "[and]");
pub static ENTER: Words = Words::new(CONTEXT, "[enter]");
pub static USER: Words = Words::new(CONTEXT, "[user]");
pub static IDENTIFIER: Words = Words::new(CONTEXT, "[identifier]");

pub static MARKER: Words = Words::new(STAND_INS, "[marker]");
pub static PROMPT: Words = Words::new(STAND_INS, "[prompt]");
pub static FUNCTION_WORD: Words = Words::new(STAND_INS, "[function-word]");
pub static DESCRIPTION: Words = Words::new(STAND_INS, "[description]");
pub static ENDING: Words = Words::new(STAND_INS, "[ending]");
pub static NAME_PART: Words = Words::new(STAND_INS, "[name-part]");

/// One section of a list.
pub struct Words {
    list: &'static str,
    head: &'static str,
    set: OnceLock<FxHashSet<&'static str>>,
}

impl Words {
    const fn new(list: &'static str, head: &'static str) -> Self {
        Self { list, head, set: OnceLock::new() }
    }

    fn set(&self) -> &FxHashSet<&'static str> {
        self.set.get_or_init(|| {
            let lines = self.list.lines().skip_while(|line| *line != self.head).skip(1);
            let lines = lines.take_while(|line| !line.is_empty());
            let lines = lines.filter(|line| !line.starts_with('#'));
            lines.flat_map(|line| line.split(',')).map(str::trim_ascii).collect()
        })
    }

    /// Whether `word` is listed, in any letter case.
    pub fn has(&self, word: &str) -> bool {
        match word.bytes().all(|byte| byte.is_ascii_lowercase()) {
            true => self.set().contains(word),
            false => self.set().contains(word.to_lowercase().as_str()),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static str> {
        self.set().iter().copied()
    }
}

/// The runs of letters in `text`, with those of `dbPassword` set apart.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphabetic());
        let word = first_word(rest);
        rest = &rest[word.len()..];
        (!word.is_empty()).then_some(word)
    })
}

/// The word that `text` starts with. In scripts without spaces, that is one character.
pub fn first_word(text: &str) -> &str {
    let mut pairs = text.chars().zip(text.char_indices().skip(1));
    let end = pairs.find(|&(last, (_, next))| {
        !next.is_alphabetic()
            || (last.is_lowercase() && next.is_uppercase())
            || is_cjk(last)
            || is_cjk(next)
    });
    &text[..end.map_or(text.len(), |(_, (at, _))| at)]
}
