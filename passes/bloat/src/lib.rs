//! The index against Claude Code's load limits, and text that has outgrown its place.

mod lines;
mod shrink;

use memlint_core::text::load_window::{LoadWindow, MAX_LINES, MAX_SIZE, kilobytes, units};
use memlint_core::text::{count, list};
use memlint_core::{
    Benefit, Context, Document, Finding, Layout, Level, Memory, Mode, OnWrite, Output, Pass, Role,
    Row, Rule, Store,
};

/// The most lost entries that are named.
const NAMED: usize = 500;
const ROW: Row = Row::fixed(1, "Bloat");
const OF_THE_INDEX: Rule = Rule { layouts: &[Layout::Claude], row: ROW, ..Rule::DEFAULT };

static TRUNCATED: Rule = Rule {
    id: "truncated",
    level: Level::Error,
    summary: "Part of the index is never loaded.",
    manual: include_str!("manual/truncated.md"),
    modes: &[Mode::Lint, Mode::Patch, Mode::Startup],
    on_write: Some(OnWrite::TellModel),
    ..OF_THE_INDEX
};

static BLOAT: Rule = Rule {
    id: "bloat",
    summary: "The index is close to a load limit.",
    manual: include_str!("manual/bloat.md"),
    ..OF_THE_INDEX
};

static HOOK_COPY: Rule = Rule {
    id: "hook-copy",
    summary: "A long index line repeats the body of its note.",
    manual: include_str!("manual/hook-copy.md"),
    row: Row::new("Hook copy"),
    ..OF_THE_INDEX
};

static LONG_LINE: Rule = Rule {
    id: "long-line",
    level: Level::Info,
    summary: "An index line is one of the longest.",
    manual: include_str!("manual/long-line.md"),
    ..OF_THE_INDEX
};

static OVERSIZED: Rule = Rule {
    id: "oversized",
    level: Level::Info,
    summary: "A description has grown into a changelog, or a note is too big to read in one go.",
    manual: include_str!("manual/oversized.md"),
    row: Row::new("Oversized"),
    ..Rule::DEFAULT
};

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Bloat {
    /// An index larger than this, in UTF-16 code units, is bloated.
    max_size: usize,
    /// An index with more lines than this is bloated.
    max_lines: usize,
    /// An index line with more characters than this is long.
    long_line: usize,
    /// How many of the longest lines are listed.
    longest_lines: usize,
    /// A long line is a copy if this share of it stands in its note word for word.
    #[schemars(range(min = 0.0, max = 1.0))]
    copy_share: f64,
    /// A description with more characters than this is oversized.
    max_description: usize,
    /// A file with more characters than this is oversized.
    max_note: usize,
}

impl Default for Bloat {
    fn default() -> Self {
        Self {
            max_size: 17 * 1024,
            max_lines: 140,
            long_line: 200,
            longest_lines: 10,
            copy_share: 0.6,
            max_description: 600,
            max_note: 50_000,
        }
    }
}

impl Pass for Bloat {
    const NAME: &str = "bloat";
    const RULES: &[&Rule] = &[&TRUNCATED, &BLOAT, &HOOK_COPY, &LONG_LINE, &OVERSIZED];

    fn check(&self, cx: &Context, out: &mut Output) {
        if cx.wants(&OVERSIZED) {
            self.oversized(cx.store, out);
        }
        let Some((index, window)) = cx.store.index().zip(cx.store.window) else {
            if cx.store.index_is_unreadable() {
                [&TRUNCATED, &BLOAT, &HOOK_COPY, &LONG_LINE]
                    .into_iter()
                    .for_each(|rule| out.skip(rule, "MEMORY.md could not be read"));
            }
            return;
        };
        out.extend(window.cut.map(|cut| truncated(cx, index, window, cut)));
        let is_bloated = window.size > self.max_size || window.lines > self.max_lines;
        out.extend(is_bloated.then(|| self.bloat(index, window)));
        if cx.wants(&HOOK_COPY) {
            out.extend(lines::hook_copies(self, cx.store, index));
        }
        if cx.wants(&BLOAT) || cx.wants(&LONG_LINE) {
            let longest = lines::longest(index, self.longest_lines);
            let worst =
                longest.first().filter(|(length, _)| is_bloated || *length > self.long_line);
            out.gauge(&BLOAT, worst.map(|(_, line)| *line));
            out.extend(longest.into_iter().map(|line| lines::long_line(self, is_bloated, line)));
        }
    }
}

memlint_core::register!(Bloat);

fn truncated(cx: &Context, index: &Document, window: LoadWindow, cut: usize) -> Finding {
    let store = cx.store;
    let lost: Vec<_> =
        store.memories_in(index.id).iter().filter(|memory| memory.span.end() > cut).collect();
    let name = |memory: &&Memory| {
        memory.points_to.map_or_else(
            || format!("\"{}\"", store.quote(memory.body, 40)),
            |note| store[note].file.clone(),
        )
    };
    let names: Vec<_> = lost.iter().take(NAMED).map(name).collect();
    let first = names
        .iter()
        .take(5)
        .map(String::as_str)
        .chain(std::iter::repeat_n("", lost.len().saturating_sub(5)));
    let has_pointers = store.memories_in(index.id).iter().any(|line| line.points_to.is_some());
    let limit = if window.lines > MAX_LINES && window.size <= MAX_SIZE {
        format!("{MAX_LINES} lines")
    } else {
        format!("{MAX_LINES} lines or {} KB", kilobytes(MAX_SIZE))
    };
    let message = format!(
        "Claude Code stops at {limit}, so from here on {} lost: {}",
        count(lost.len(), "entry") + if lost.len() == 1 { " is" } else { " are" },
        list(first, 5)
    );
    let finding = Finding::new(
        &TRUNCATED,
        index.span(index.whole_lines(cut..cut)),
        message.trim_end_matches(": "),
    )
    .about(lost.last().map(name).unwrap_or_default())
    .count(lost.len())
    .hint(
        cuts(window, MAX_SIZE, MAX_LINES) + if has_pointers { "; try `memlint patch`" } else { "" },
    )
    .gain(Benefit::Headroom, window.size);
    let finding =
        names.get(5..).unwrap_or_default().chunks(5).fold(finding, |finding, more| {
            finding.detail(format!("also lost: {}", more.join(", ")))
        });
    let repairs = shrink::repairs(store, index, window, cut);
    repairs.into_iter().fold(finding, Finding::repair)
}

/// What it takes to get within a size and a number of lines.
fn cuts(window: LoadWindow, size: usize, lines: usize) -> String {
    let over = [
        (window.size.saturating_sub(size), "character"),
        (window.lines.saturating_sub(lines), "line"),
    ];
    let over: Vec<_> = over
        .into_iter()
        .filter(|(excess, _)| *excess > 0)
        .map(|(excess, unit)| count(excess, unit))
        .collect();
    format!("Move at least {} from the index into topic files", over.join(" and "))
}

impl Bloat {
    fn bloat(&self, index: &Document, window: LoadWindow) -> Finding {
        let message = format!(
            "the index has {} KB and {}; whatever passes {} KB or {MAX_LINES} lines is dropped without a warning to you",
            kilobytes(window.size),
            count(window.lines, "line"),
            kilobytes(MAX_SIZE),
        );
        let finding = Finding::new(&BLOAT, index.start(), message).hint(cuts(
            window,
            self.max_size,
            self.max_lines,
        ));
        // With a cut index, `truncated` is the action.
        if window.cut.is_none() { finding.gain(Benefit::Headroom, window.size) } else { finding }
    }

    fn oversized(&self, store: &Store, out: &mut Output) {
        let over = |text: &str, most: usize| {
            Some(text)
                .filter(|text| text.len() > most)
                .map(|text| units(text) - text.matches('\r').count())
                .filter(|size| *size > most)
        };
        for description in store.notes().filter_map(|note| note.description) {
            out.extend(over(store.text(description), self.max_description).map(|size| {
                Finding::new(&OVERSIZED, description, format!("the description has {size} characters"))
                    .kind("description")
                    .about("description")
                    .hint("Keep one sentence that says when to open the note, and move the rest into its body")
                    .gain(Benefit::Tidiness, size)
            }));
        }
        for doc in
            store.documents.iter().filter(|doc| matches!(doc.role, Role::Note | Role::Entries))
        {
            out.extend(over(&doc.text, self.max_note).map(|size| {
                Finding::new(
                    &OVERSIZED,
                    doc.start(),
                    format!(
                        "the file has {} KB, all of which the agent reads to learn one fact",
                        kilobytes(size)
                    ),
                )
                .kind("note")
                .about("note")
                .hint("Keep what still holds, and split the rest by topic or archive it")
                .gain(Benefit::Space, size)
            }));
        }
    }
}
