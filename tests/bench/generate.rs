//! Stores that look like real ones: words by Zipf's law, topics, Markdown, links and near duplicates.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use fastrand::Rng;

const COMMON: &str = "the to a and of in is that for it not on with when as be this before after from never always use \
    run test build branch merge user file change commit review fix error must should first only because check keep \
    deploy server request cache config release migration query page script default value step done removed now open";
const SYLLABLES: [&str; 32] = [
    "ba", "con", "de", "ex", "fi", "gra", "hu", "in", "jo", "ka", "lo", "mer", "na", "or", "pre",
    "qua", "re", "sta", "ti", "un", "ve", "wor", "xi", "yu", "ze", "ble", "ter", "pli", "sor",
    "dex", "mod", "tra",
];
const TYPES: [&str; 4] = ["feedback", "project", "project", "reference"];

/// How alike the notes of a store are.
#[derive(Clone, Copy)]
pub enum Kind {
    /// One note in twenty retells the one before it.
    Varied,
    /// All share their text but for a sentence.
    Template,
    Identical,
}

struct Writer {
    rng: Rng,
    common: Vec<&'static str>,
    /// The rare words of the note in hand, which it uses again and again.
    topic: Vec<String>,
}

pub fn store(folder: &Path, notes: usize, bytes_each: usize, kind: Kind, seed: u64) {
    fs::create_dir_all(folder).unwrap();
    let mut writer = Writer {
        rng: Rng::with_seed(seed),
        common: COMMON.split_whitespace().collect(),
        topic: Vec::new(),
    };
    let (mut index, mut description, mut body, mut last_name) =
        ("# Memory\n\n".to_owned(), String::new(), String::new(), String::new());
    for number in 0..notes {
        let mut addition = String::new();
        match kind {
            Kind::Identical if number > 0 => {}
            Kind::Template if number > 0 => addition = writer.with_new_topic().sentence(),
            Kind::Varied if number % 20 == 19 => addition = writer.sentence(),
            _ => {
                (description, body) = (
                    writer.with_new_topic().words(11),
                    writer.body(bytes_each.saturating_sub(220), &last_name),
                )
            }
        }
        let (kind, title) = (
            TYPES[number % TYPES.len()],
            format!("{}-{}-{number}", writer.topic[0], writer.topic[1]),
        );
        let name = format!("{kind}_{title}");
        let text = format!(
            "---\nname: {title}\ndescription: {description}\nmetadata:\n  type: {kind}\n---\n\n{body}{addition}\n"
        );
        fs::write(folder.join(format!("{name}.md")), text).unwrap();
        writeln!(index, "- [{title}]({name}.md) — {}", writer.words(5)).unwrap();
        last_name = name;
    }
    fs::write(folder.join("MEMORY.md"), index).unwrap();
}

/// A home folder with this many projects, each with a store and a transcript.
pub fn home(home: &Path, projects: usize, notes: usize) {
    for number in 0..projects {
        let project = home.join(format!("work/project-{number}"));
        let client =
            home.join(".claude/projects").join(memlint_core::layouts::claude::slug(&project));
        fs::create_dir_all(&project).unwrap();
        store(&client.join("memory"), notes, 1200, Kind::Varied, number as u64);
        fs::write(
            client.join("a.jsonl"),
            serde_json::json!({"type": "user", "cwd": project}).to_string(),
        )
        .unwrap();
    }
}

impl Writer {
    fn with_new_topic(&mut self) -> &mut Self {
        self.topic = (0..10).map(|_| word(self.rng.usize(200..60_000))).collect();
        self
    }

    fn words(&mut self, count: usize) -> String {
        let mut next = || match self.rng.u8(..100) {
            0..45 => {
                self.common[self.common.len() * self.rng.usize(..100).pow(2) / 10_000].to_owned()
            }
            45..60 => self.topic[self.rng.usize(..self.topic.len())].clone(),
            _ => word(20_000f64.powf(self.rng.f64()) as usize),
        };
        (0..count).map(|_| next()).collect::<Vec<_>>().join(" ")
    }

    fn sentence(&mut self) -> String {
        let (length, [a, b]) =
            (self.rng.usize(6..16), [0, 1].map(|_| self.topic[self.rng.usize(..10)].clone()));
        let aside = match self.rng.u8(..8) {
            0 => format!(" in `src/{a}/{b}.rs`"),
            1 => format!(" with `{a}_{b}()`"),
            2 => format!(" (PR #{})", self.rng.u16(1..900)),
            3 => format!(" — **{a}**"),
            _ => String::new(),
        };
        format!("The {}{aside}. ", self.words(length))
    }

    fn body(&mut self, bytes: usize, related: &str) -> String {
        let mut body = String::new();
        while body.len() < bytes {
            body += ["", "\n\n**Why:** ", "\n\n**How to apply:** ", "\n- ", "", "\n- "]
                [self.rng.usize(..6)];
            body += &self.sentence();
        }
        if self.rng.u8(..3) == 0 && !related.is_empty() {
            format!("{body}See [[{related}]].\n")
        } else {
            body
        }
    }
}

fn word(rank: usize) -> String {
    let digits = std::iter::successors(Some(rank + SYLLABLES.len()), |rest| {
        Some(rest / SYLLABLES.len()).filter(|rest| *rest > 0)
    });
    digits.map(|rest| SYLLABLES[rest % SYLLABLES.len()]).collect()
}
