//! What must never be in memory: credentials, and text that its owner cannot see.

mod hidden_text;

use std::collections::HashSet;
use std::path::Path;

use memlint_core::git::{Git, GitError};
use memlint_core::layouts::Checkout;
use memlint_core::{
    Benefit, Context, Document, Finding, Layout, Level, OnWrite, Output, Pass, Row, Rule,
};

const PROTECTED: Rule = Rule {
    layouts: Layout::ALL,
    on_write: Some(OnWrite::TellModelOfItsLines),
    protected: true,
    ..Rule::DEFAULT
};

static SECRET: Rule = Rule {
    id: "secret",
    level: Level::Error,
    summary: "A file holds a credential.",
    manual: include_str!("manual/secret.md"),
    row: Row::new("Secret"),
    ..PROTECTED
};

static HIDDEN_TEXT: Rule = Rule {
    id: "hidden-text",
    summary: "Control, bidirectional or invisible characters hide text from its owner.",
    manual: include_str!("manual/hidden-text.md"),
    row: Row::new("Hidden text"),
    ..PROTECTED
};

/// The bytes before a fault that are quoted with it.
const LEAD_IN: usize = 60;

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Safety {
    /// This many zero-width characters in a row hide text. A single one is usually left by a paste.
    #[schemars(range(min = 1))]
    zero_width_run: usize,
}

impl Default for Safety {
    fn default() -> Self {
        Self { zero_width_run: 2 }
    }
}

impl Pass for Safety {
    const NAME: &str = "safety";
    const RULES: &[&Rule] = &[&SECRET, &HIDDEN_TEXT];

    fn check(&self, cx: &Context, out: &mut Output) {
        if cx.wants(&SECRET) && cx.store.documents.iter().any(|doc| !doc.secrets.is_empty()) {
            secrets(cx, out);
        }
        if cx.wants(&HIDDEN_TEXT) {
            cx.store.documents.iter().for_each(|doc| hidden_text::check(self, doc, out));
        }
    }
}

memlint_core::register!(Safety);

fn secrets(cx: &Context, out: &mut Output) {
    let listed = tracked_files(&cx.store.location.path);
    let listed = listed.inspect_err(|error| {
        out.skip(&SECRET, format!("whether git tracks the files is unknown: {}", error.advice()))
    });
    let tracked: HashSet<_> = listed.iter().flat_map(|listed| listed.split('\0')).collect();
    for doc in &cx.store.documents {
        let is_tracked = tracked.contains(doc.file.as_str());
        for secret in &doc.secrets {
            let Some(what) = secret.what else { continue };
            let (exposure, remedy) = match is_tracked {
                true => (
                    ", in a file that git tracks",
                    "Revoke it, since it stays in git's history, then remove it from the file",
                ),
                false => (
                    "",
                    "Remove it, say where it is kept instead, and revoke it: it has been sent to the model",
                ),
            };
            let place = {
                // A private key starts on the line after its header, which is the place to show.
                let before = doc.text[..secret.range.start].trim_end();
                excerpt(
                    doc,
                    if before.ends_with("-----") { before.len() - 1 } else { secret.range.start },
                )
            };
            let finding = Finding::new(&SECRET, place, format!("a credential ({what}){exposure}"));
            out.report(
                finding
                    .kind(what)
                    .about(cx.store.quote(place, 200))
                    .hint(remedy)
                    .gain(Benefit::Safety, usize::from(is_tracked)),
            );
        }
    }
}

/// The paths, from `folder`, of the files in and beside it that git tracks, separated by NUL.
fn tracked_files(folder: &Path) -> Result<String, GitError> {
    Checkout::around(folder).map_or(Ok(String::new()), |checkout| {
        Git::new(folder).run(if checkout.top == folder {
            &["ls-files", "-z"]
        } else {
            &["ls-files", "-z", "--", ".", ":(glob)../*.md"]
        })
    })
}

/// The line that holds `offset`, from shortly before it.
fn excerpt(doc: &Document, offset: usize) -> memlint_core::Span {
    let line = doc.whole_lines(offset..offset);
    doc.span(doc.text.ceil_char_boundary(offset.saturating_sub(LEAD_IN)).max(line.start)..line.end)
}
