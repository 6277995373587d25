//! The report for a terminal.

use std::fmt::Write;

use memlint_core::Level;
use memlint_core::run::report::{InStore, IndexGauge, Reported, StoreReport, by_cause};
use memlint_core::text::list;

use super::{BOLD, DIM, View, level_style, table, wording};

const GAUGE_CELLS: usize = 16;
/// How many entries of one rule are shown before the rest fold, and how many if they are errors.
const UNFOLDED: usize = 3;
const UNFOLDED_ERRORS: usize = 10;
/// The most lines of evidence, and of related places, in a finding without `-v`.
const EVIDENCE_LINES: usize = 4;
const NAMED_IN_A_FOLD: usize = 8;

pub fn render(view: &View) -> String {
    let mut out = String::new();
    for store in &view.report.stores {
        heading(&mut out, view, store);
        if let Some(index) = &store.index {
            let _ = writeln!(out, "{}", gauge(index));
        }
        wording::review_lines(store).iter().for_each(|line| out.extend([line, "\n"]));
        let rows = store
            .summary
            .iter()
            .map(|row| [row.row.to_owned(), row.cells[0].clone(), row.cells[1].clone()]);
        // A neighbour is checked only for being stranded.
        let mut neighbours = view.snapshot.stores.iter().filter(|it| it.location.is_neighbour);
        if neighbours.all(|neighbour| neighbour.location.path != store.folder) {
            let _ = write!(out, "\n{}", table(["Pass", "Count", "Worst offender"], rows.collect()));
        }
        for of_pass in store.findings.chunk_by(|a, b| a.pass == b.pass) {
            let _ = writeln!(out, "\n{BOLD}{}{BOLD:#}", of_pass[0].pass);
            for of_rule in of_pass.chunk_by(|a, b| a.rule == b.rule) {
                folded(
                    &mut out,
                    view,
                    Some(&store.path),
                    &of_rule.iter().map(|finding| (store, finding)).collect::<Vec<_>>(),
                );
            }
        }
        out.push('\n');
        remarks(&mut out, store);
    }
    ending(&mut out, view);
    out
}

/// `-q`: one line for each finding, unread file and crashed pass.
pub fn brief(view: &View) -> String {
    let mut out = String::new();
    for store in &view.report.stores {
        let place = |file, line| view.place(None, &store.path, file, line);
        for finding in &store.findings {
            let style = level_style(finding.level);
            let (place, tag) = (place(&finding.at.file, finding.at.line), finding.rule.tag());
            let _ = writeln!(
                out,
                "{place}: {style}{} {tag}{style:#} {}",
                finding.level.name(),
                finding.message
            );
        }
        store.errors.iter().for_each(|error| {
            out.push_str(&format!("{}: error {}\n", place(&error.file, None), error.message))
        });
        let crashes = wording::gaps(store).into_iter().filter(|_| store.has_crashed());
        crashes.for_each(|line| out.push_str(&format!("{}: {line}\n", place(".", None))));
    }
    out
}

pub(super) fn heading(out: &mut String, view: &View, store: &StoreReport) {
    let project = store
        .repo
        .as_ref()
        .map(|repo| format!(", project {}", view.short(repo)))
        .unwrap_or_default();
    let _ = writeln!(
        out,
        "{BOLD}{}{BOLD:#} {DIM}({}{project}){DIM:#}",
        view.short(&store.path),
        wording::contents(store)
    );
}

fn gauge(index: &IndexGauge) -> String {
    let bars = wording::gauges(index).map(|(share, words)| {
        let full = ((share * GAUGE_CELLS as f64).ceil() as usize).min(GAUGE_CELLS);
        let style = if share > 1.0 { level_style(Level::Error) } else { anstyle::Style::new() };
        format!(
            "{style}{}{style:#}{DIM}{}{DIM:#} {words}",
            "█".repeat(full),
            "░".repeat(GAUGE_CELLS - full)
        )
    });
    format!("Index {}", bars.join("   "))
}

/// The findings of one rule, as an entry for each cause: the first few in full, the rest as one line.
pub(super) fn folded(out: &mut String, view: &View, here: Option<&str>, findings: &[InStore]) {
    let entries = by_cause(findings.iter().copied());
    let errors = entries.iter().take_while(|entry| entry[0].1.level == Level::Error).count();
    let most = errors.clamp(UNFOLDED, UNFOLDED_ERRORS);
    let shows_all = view.invocation.verbose || entries.len() <= most + 1;
    let (shown, rest) = entries.split_at(if shows_all { entries.len() } else { most });
    let place = |(store, finding): &InStore| {
        view.place(here, &store.path, &finding.at.file, finding.at.line)
    };
    let mut last_hint = "";
    for entry in shown {
        let ((_, finding), place_of_first) = (entry[0], place(&entry[0]));
        let (style, tag) = (level_style(finding.level), finding.rule.tag());
        let (level, message) = (finding.level.name(), &finding.message);
        let _ = writeln!(
            out,
            "  {style}{tag} {level}{style:#} {BOLD}{place_of_first}{BOLD:#} {message}"
        );
        evidence(out, view, here, finding);
        if entry.len() > 1 {
            let most = if view.invocation.verbose { usize::MAX } else { NAMED_IN_A_FOLD };
            let _ = writeln!(out, "      also at {}", list(entry[1..].iter().map(place), most));
        }
        if std::mem::replace(&mut last_hint, &finding.hint) != finding.hint
            && !finding.hint.is_empty()
        {
            let _ = writeln!(out, "      → {}", finding.hint);
        }
        finding.commands.iter().for_each(|command| out.extend(["        ", command, "\n"]));
    }
    if let Some(next) = rest.first() {
        let (tag, more) = (next[0].1.rule.tag(), rest.len());
        let places = list(rest.iter().map(|entry| place(&entry[0])), NAMED_IN_A_FOLD);
        let _ = writeln!(out, "  {tag} {DIM}{more} more (-v shows them): {places}{DIM:#}");
    }
}

pub(super) fn evidence(out: &mut String, view: &View, here: Option<&str>, finding: &Reported) {
    if let Some(quote) = &finding.at.quote {
        let _ = writeln!(out, "      {DIM}> {quote}{DIM:#}");
    }
    let related = finding.related.iter().map(|other| {
        let quote = other
            .at
            .quote
            .as_ref()
            .map(|quote| format!(" {DIM}> {quote}{DIM:#}"))
            .unwrap_or_default();
        view.place(here, &other.store, &other.at.file, other.at.line) + &quote
    });
    let most = if view.invocation.verbose { usize::MAX } else { EVIDENCE_LINES };
    related
        .take(most)
        .chain(finding.details.iter().take(most).cloned())
        .for_each(|line| out.extend(["      ", &line, "\n"]));
    let left =
        finding.related.len().saturating_sub(most) + finding.details.len().saturating_sub(most);
    if left > 0 {
        let _ = writeln!(out, "      {DIM}and {left} more (-v shows them){DIM:#}");
    }
}

/// Unread files, checks that did not run, doubts, and what is hidden.
pub(super) fn remarks(out: &mut String, store: &StoreReport) {
    let before = out.len();
    if !store.errors.is_empty() {
        let style = level_style(Level::Error);
        let _ = writeln!(out, "{style}Errors{style:#}");
        store
            .errors
            .iter()
            .for_each(|error| out.push_str(&format!("  {}: {}\n", error.file, error.message)));
    }
    wording::gaps(store)
        .into_iter()
        .chain(wording::doubts(store))
        .chain(wording::hidden(store))
        .for_each(|line| out.extend([&line, "\n"]));
    if out.len() > before {
        out.push('\n');
    }
}

/// The top actions and the totals.
pub(super) fn ending(out: &mut String, view: &View) {
    if !view.report.actions.is_empty() {
        let _ = writeln!(out, "{BOLD}Top actions{BOLD:#}");
        for (action, number) in view.report.actions.iter().zip(1..) {
            let place = view.place(view.only_store(), &action.store, &action.file, action.line);
            let _ = writeln!(
                out,
                "  {number}. {} {BOLD}{place}{BOLD:#} {}",
                action.rule.tag(),
                action.action
            );
        }
        out.push('\n');
    }
    let _ = writeln!(out, "{}", wording::totals(view.report));
}
