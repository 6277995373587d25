//! Sentences that the text, Markdown and HTML reports share.

use memlint_core::run::report::{Check, IndexGauge, Report, Reported, Status, StoreReport};
use memlint_core::text::count;
use memlint_core::text::load_window::{MAX_LINES, MAX_SIZE, kilobytes};
use memlint_core::{Layout, Level};

/// "Claude Code, 12 files".
pub fn contents(store: &StoreReport) -> String {
    format!("{}, {}", store.layout.title(), count(store.inventory.len(), "file"))
}

/// For each limit, the share of it that is used and the words for that.
pub fn gauges(index: &IndexGauge) -> [(f64, String); 2] {
    [
        (
            index.size as f64 / MAX_SIZE as f64,
            format!("{} of {} KB", kilobytes(index.size), kilobytes(MAX_SIZE)),
        ),
        (index.lines as f64 / MAX_LINES as f64, format!("{} of {MAX_LINES} lines", index.lines)),
    ]
}

/// The summary of an Agent-Context review.
pub fn review_lines(store: &StoreReport) -> Vec<String> {
    if store.layout != Layout::AgentContext {
        return Vec::new();
    }
    let (entries, lines) = store
        .inventory
        .iter()
        .fold((0, 0), |(entries, lines), file| (entries + file.entries, lines + file.lines));
    let sub_files =
        store.inventory.iter().filter(|file| file.file.contains('/') && file.entries > 0).count();
    let files =
        format!("{} ({sub_files} in expanded domains)", count(store.inventory.len(), "file"));
    let inventory =
        format!("{files}, {}, {}", count(entries, "entry"), count(lines, "non-comment line"));
    let figures = store.figures.chunk_by(|a, b| a.pass == b.pass);
    let figures = figures
        .map(|line| line.iter().map(|figure| figure.words.as_str()).collect::<Vec<_>>().join(", "));
    std::iter::once(inventory).chain(figures).collect()
}

/// One line for each reason why checks did not run, or did not run whole.
pub fn gaps(store: &StoreReport) -> Vec<String> {
    let with_reason: Vec<&Check> =
        store.checks.iter().filter(|check| check.reason.is_some()).collect();
    let is_alike = |a: &Check, b: &Check| (a.status, &a.reason) == (b.status, &b.reason);
    let firsts = with_reason
        .iter()
        .enumerate()
        .filter(|(at, check)| !with_reason[..*at].iter().any(|earlier| is_alike(earlier, check)));
    let line = |(_, first): (usize, &&Check)| {
        let rules: Vec<_> = with_reason
            .iter()
            .filter(|check| is_alike(check, first))
            .map(|check| check.rule.id)
            .collect();
        let what = match first.status {
            Status::Crashed => "Crashed",
            Status::Skipped => "Skipped",
            _ => "Partly skipped",
        };
        format!("{what} {}: {}", rules.join(", "), first.reason.as_deref().unwrap_or_default())
    };
    firsts.map(line).collect()
}

/// "Unproven, so not reported: 12 doubts (stale 9, merge 3)".
pub fn doubts(store: &StoreReport) -> Option<String> {
    let doubting = store.checks.iter().filter(|check| check.doubts > 0);
    let by_rule: Vec<_> =
        doubting.map(|check| format!("{} {}", check.rule.id, check.doubts)).collect();
    let all = count(store.doubts.len(), "doubt");
    (!by_rule.is_empty())
        .then(|| format!("Unproven, so not reported: {all} ({})", by_rule.join(", ")))
}

/// What ignores and the baseline hide, and which of them are out of date.
pub fn hidden(store: &StoreReport) -> Vec<String> {
    let hidden = &store.hidden;
    let counts = [
        (hidden.ignored, format!("Hidden by ignores: {}", count(hidden.ignored, "finding"))),
        (
            hidden.accepted,
            format!(
                "Hidden by the baseline: {} (--no-baseline shows them)",
                count(hidden.accepted, "finding")
            ),
        ),
        (
            hidden.fixed,
            format!(
                "Gone since the baseline: {} (`memlint baseline` updates it)",
                count(hidden.fixed, "finding")
            ),
        ),
    ];
    let counts = counts.into_iter().filter(|(number, _)| *number > 0).map(|(_, line)| line);
    counts
        .chain(hidden.unused_ignores.iter().map(|line| format!("Unused ignore at {line}")))
        .collect()
}

/// How many errors, warnings and infos there are.
pub fn by_level<'a>(findings: impl Iterator<Item = &'a Reported>) -> [usize; 3] {
    findings.fold([0; 3], |counts, finding| {
        std::array::from_fn(|at| counts[at] + usize::from(finding.level == Level::ALL[at]))
    })
}

/// "1 error, 2 warnings, 0 info."
pub fn totals(report: &Report) -> String {
    let unread = if report.is_complete() { "" } else { " The run is incomplete." };
    match by_level(report.findings()) {
        [0, 0, 0] => format!("No findings.{unread}"),
        [errors, warnings, infos] => format!(
            "{}, {}, {infos} info.{unread}",
            count(errors, "error"),
            count(warnings, "warning")
        ),
    }
}
