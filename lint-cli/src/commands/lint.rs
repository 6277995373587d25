//! `memlint` and `memlint doctor`.

use memlint_core::run::report::Reported;
use memlint_core::{Level, Mode};

use crate::args::{Format, Stores};
use crate::render::{self, View};
use crate::session::Session;
use crate::verdict::Verdict;

pub fn run(session: &Session, stores: &Stores) -> Result<Verdict, String> {
    // A project without memory is an error, unless a diagnosis can say where its memory is.
    let (located, missing) = match session.locate(stores) {
        Ok(located) => (located, None),
        Err(error) => match session.locate_as(stores, Mode::Startup) {
            Ok(located) => (located, Some(error)),
            Err(_) => return Err(error),
        },
    };
    let linted = session.lint_once(&session.job_with_baseline(located)?);
    let (snapshot, report) = &*linted;
    let finds_memory = |finding: &Reported| {
        finding.level >= Level::Warning && snapshot[finding.at.place.store()].location.is_neighbour
    };
    if let Some(error) = missing.filter(|_| !report.findings().any(finds_memory)) {
        return Err(error);
    }
    let view = View::new(session, snapshot, report);
    session.print(&match session.shared.format {
        Format::Text if session.shared.quiet => render::text::brief(&view),
        Format::Text if session.invocation.mode == Mode::Doctor => render::doctor::render(&view),
        Format::Text if stores.all && !session.shared.verbose => render::overview::render(&view),
        Format::Text => render::text::render(&view),
        Format::Json => render::json(report),
        Format::Markdown => render::markdown::render(&view),
        Format::Sarif => render::sarif::render(&view),
        Format::Github => render::github::render(&view),
        Format::Html => render::html::render(&view)?,
    })?;
    let fails = !report.is_complete()
        || report.findings().any(|finding| finding.level >= session.shared.fail_on);
    Ok(if fails { Verdict::Fail } else { Verdict::Pass })
}
