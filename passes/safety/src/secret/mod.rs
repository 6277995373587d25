//! Reports the credentials that the core has found.

use std::collections::HashSet;
use std::path::Path;

use memlint_core::git::{Git, GitError};
use memlint_core::layouts::Checkout;
use memlint_core::{Benefit, Context, Document, Finding, Level, Mode, Output, Row, Rule, Span};

use crate::common::{PROTECTED, excerpt};

pub static RULE: Rule = Rule {
    id: "secret",
    level: Level::Error,
    summary: "A file holds a credential.",
    manual: include_str!("manual.md"),
    row: Row::new("Secret"),
    modes: &[Mode::Lint, Mode::Startup],
    ..PROTECTED
};

pub fn check(cx: &Context, out: &mut Output) {
    let found = cx.store.documents.iter().flat_map(|doc| {
        doc.secrets
            .iter()
            .filter_map(move |secret| Some((doc, doc.span(secret.range.clone()), secret.what?)))
    });
    let found: Vec<_> = found.collect();
    if found.is_empty() {
        return;
    }
    let listed = tracked_files(&cx.store.location.path).inspect_err(|error| {
        out.skip(&RULE, format!("whether git tracks the files is unknown: {}", error.advice()))
    });
    let tracked: HashSet<_> = listed.iter().flat_map(|listed| listed.split('\0')).collect();
    for (doc, value, what) in found {
        let is_tracked = tracked.contains(doc.file.as_str());
        let (exposure, hint) = match is_tracked {
            true => (
                ", in a file that git tracks",
                "Revoke it, since it stays in git's history, then remove it from the file",
            ),
            false => (
                "",
                "Remove it, say where it is kept instead, and revoke it: it has been sent to the model",
            ),
        };
        let place = place_of(doc, value);
        out.report(
            Finding::new(&RULE, place, format!("a credential ({what}){exposure}"))
                .kind(what)
                .about(cx.store.quote(place, 200))
                .credential(value)
                .hint(hint)
                .gain(Benefit::Safety, usize::from(is_tracked)),
        );
    }
}

/// A private key starts on the line after its header, which is the place to show.
fn place_of(doc: &Document, value: Span) -> Span {
    let before = doc.text[..value.start()].trim_end();
    excerpt(doc, if before.ends_with("-----") { before.len() - 1 } else { value.start() })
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
