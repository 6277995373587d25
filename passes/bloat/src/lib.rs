//! The index against Claude Code's load limits, and text that has outgrown its place.

mod bloat;
mod hook;
mod hook_copy;
mod index;
mod long_line;
mod oversized;
mod truncated;

use memlint_core::{Context, Output, Pass, Rule};

use bloat::BLOAT;
use hook_copy::HOOK_COPY;
use long_line::LONG_LINE;
use oversized::OVERSIZED;
use truncated::TRUNCATED;

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Bloat {
    /// An index larger than this, in UTF-16 code units, is bloated.
    #[schemars(range(min = 0, max = 16_777_216))]
    max_size: usize,
    /// An index with more lines than this is bloated.
    #[schemars(range(min = 0, max = 250_000))]
    max_lines: usize,
    /// An index line with more characters than this is long.
    #[schemars(range(min = 0, max = 16_777_216))]
    long_line: usize,
    /// How many of the longest lines are listed.
    #[schemars(range(min = 0, max = 250_000))]
    longest_lines: usize,
    /// A long line is a copy if this share of it stands in its note word for word.
    #[schemars(range(min = 0.0, max = 1.0))]
    copy_share: f64,
    /// A description with more characters than this is oversized.
    #[schemars(range(min = 0, max = 16_777_216))]
    max_description: usize,
    /// A file with more characters than this is oversized.
    #[schemars(range(min = 0, max = 16_777_216))]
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
        let store = cx.store;
        if cx.wants(&OVERSIZED) {
            let description = |note| oversized::description(store, note, self.max_description);
            out.extend(store.notes().filter_map(description));
            out.extend(
                store.documents.iter().filter_map(|doc| oversized::file(doc, self.max_note)),
            );
        }
        let Some((index, window)) = store.index().zip(store.window) else { return };
        out.extend(truncated::check(store, index, window));
        if cx.wants(&HOOK_COPY) {
            let copy = |line| hook_copy::check(store, line, self.long_line, self.copy_share);
            out.extend(store.memories_in(index.id).iter().filter_map(copy));
        }
        let bloat = bloat::check(index, window, self.max_size, self.max_lines);
        let is_bloated = bloat.is_some();
        out.extend(bloat);

        let longest = index::longest_lines(index, self.longest_lines);
        let worst = longest.first().filter(|(length, _)| is_bloated || *length > self.long_line);
        out.gauge(&BLOAT, worst.map(|(_, line)| *line));
        let listed = |line| long_line::finding(line, self.long_line, is_bloated);
        out.extend(longest.into_iter().map(listed));
    }
}

memlint_core::register!(Bloat);
