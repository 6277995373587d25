//! Notes that no recent conversation opened. Transcripts are streamed, and none of their text is kept.

use std::cmp::Reverse;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use memchr::memmem::Finder;
use memlint_core::layouts::claude::{transcript_dirs, transcripts};
use memlint_core::text::{count, list};
use memlint_core::{Benefit, Context, DocId, Finding, Kind, Level, Mode, Output, Row, Rule, Store};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::client::{OF_THE_CLIENT, folder};

pub static UNUSED: Rule = Rule {
    id: "unused",
    level: Level::Info,
    summary: "No recent conversation opened a project or reference note.",
    manual: include_str!("manual.md"),
    row: Row::new("Unused").counting("note", "notes"),
    modes: &[Mode::Doctor],
    ..OF_THE_CLIENT
};

/// A longer line is read in parts of this size. Those are images and tool results, not calls.
const LONGEST_LINE: u64 = 1 << 20;
const BUFFER: usize = 256 << 10;
/// The longest path of a note within its store.
const LONGEST_NAME: usize = 300;

/// Reads the `latest` conversations, and is skipped with fewer than `least`.
pub fn check(cx: &Context, latest: usize, least: usize, out: &mut Output) {
    let store = cx.store;
    let Some(client) =
        store.location.client.as_ref().filter(|client| client.dir == store.location.path)
    else {
        let reason = "it reads the transcripts of the project whose auto memory this is; \
                      run `memlint doctor` there";
        return out.skip(&UNUSED, reason);
    };
    let machine = &cx.run.snapshot.machine;
    // A store that is set for the user as a whole is opened from every project.
    let is_everyones = store.location.is_user_wide && client.dir != client.default_dir;
    let dirs = if is_everyones {
        memlint_core::layouts::children(&machine.claude_dir().join("projects"))
    } else {
        transcript_dirs(machine, &client.root)
    };
    let mut files: Vec<_> = dirs.iter().flat_map(|dir| transcripts(dir)).collect();
    files.sort_by_cached_key(|file| {
        Reverse(file.metadata().and_then(|metadata| metadata.modified()).ok())
    });

    let scanner = Scanner::new(store);
    let (mut conversations, mut opened, mut rest) = (0, FxHashSet::default(), files.as_slice());
    while conversations < latest && !rest.is_empty() {
        let (batch, later) = rest.split_at(rest.len().min(latest - conversations));
        for seen in
            batch.par_iter().filter_map(|file| scanner.conversation(file)).collect::<Vec<_>>()
        {
            conversations += 1;
            opened.extend(seen);
        }
        rest = later;
    }
    let least = least.min(latest);
    if conversations < least {
        return out.skip(
            &UNUSED,
            format!(
                "{} on record, and it takes {least} to tell",
                count(conversations, "conversation")
            ),
        );
    }
    let judged =
        store.notes().filter(|note| matches!(note.kind, Some(Kind::Project | Kind::Reference)));
    let unused: Vec<_> = judged
        .filter(|note| !opened.contains(&note.doc()))
        .map(|note| store[note.doc()].file.as_str())
        .collect();
    if !unused.is_empty() {
        let message = format!(
            "none of the last {conversations} conversations opened {}: {}",
            count(unused.len(), "note"),
            list(&unused, 8)
        );
        let finding = Finding::new(&UNUSED, folder(store), message)
            .count(unused.len())
            .gain(Benefit::Tidiness, unused.len());
        let finding = unused
            .get(8..)
            .unwrap_or_default()
            .chunks(6)
            .fold(finding, |finding, more| finding.detail(more.join(", ")));
        out.report(
            finding.hint("Sharpen their index lines if they still matter, and archive the others"),
        );
    }
}

/// The format is the client's own and changes, so lines are searched rather than parsed. Any tool
/// call that names a note counts: reading it, and also writing it, which spares new notes.
struct Scanner<'a> {
    store: &'a Store,
    tool_call: Finder<'static>,
    folder_names: Vec<Finder<'static>>,
}

impl<'a> Scanner<'a> {
    fn new(store: &'a Store) -> Self {
        // `memory` may be a link to a folder of another name.
        let names =
            [store.location.path.file_name().unwrap_or_default().as_encoded_bytes(), b"memory"];
        Self {
            store,
            tool_call: Finder::new(b"\"tool_use\""),
            folder_names: names.iter().map(|name| Finder::new(name).into_owned()).collect(),
        }
    }

    /// The notes that a conversation or its subagents opened, unless no tool was called at all.
    fn conversation(&self, file: &Path) -> Option<Vec<DocId>> {
        let subagents = transcripts(&file.with_extension("").join("subagents"));
        let seen: Vec<_> = subagents
            .chain([PathBuf::from(file)])
            .filter_map(|file| self.transcript(&file))
            .collect();
        (!seen.is_empty()).then(|| seen.concat())
    }

    fn transcript(&self, file: &Path) -> Option<Vec<DocId>> {
        let mut reader = BufReader::with_capacity(BUFFER, File::open(file).ok()?);
        let (mut line, mut opened) = (Vec::new(), None::<FxHashSet<DocId>>);
        while (&mut reader)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)
            .is_ok_and(|read| read > 0)
        {
            if self.tool_call.find(&line).is_some() {
                let after_folder = self.folder_names.iter().flat_map(|name| {
                    name.find_iter(&line).map(|at| &line[at + name.needle().len()..])
                });
                opened
                    .get_or_insert_default()
                    .extend(after_folder.filter_map(|rest| self.note_at(rest)));
            }
            line.clear();
        }
        opened.map(|opened| opened.into_iter().collect())
    }

    fn note_at(&self, rest: &[u8]) -> Option<DocId> {
        let rest = rest.get(..LONGEST_NAME).unwrap_or(rest);
        let end = rest
            .first()
            .filter(|first| b"/\\".contains(first))
            .and_then(|_| memchr::memmem::find(rest, b".md"))?;
        let path = String::from_utf8_lossy(&rest[..end + ".md".len()]).replace("\\\\", "/");
        self.store.find_file(path.trim_start_matches('/'))
    }
}
