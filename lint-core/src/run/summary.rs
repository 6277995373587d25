//! The summary table, the figures and the inventory of a store.

use rayon::prelude::*;

use super::registry::Registry;
use super::report::{Check, Figure, InventoryFile, Reported, Status, SummaryRow};
use crate::text::load_window::{MAX_SIZE, kilobytes};
use crate::{Layout, Role, Row, Rule, Span, Store};

/// The fixed rows, then the others that have findings.
pub(super) fn rows(
    store: &Store,
    registry: &Registry,
    checks: &[Check],
    findings: &[Reported],
    gauges: &[(&Rule, Option<Span>)],
) -> Vec<SummaryRow> {
    let mut rows: Vec<Row> = Vec::new();
    for (_, rule) in registry.rules() {
        if !rows.contains(&rule.row) {
            rows.push(rule.row);
        }
    }
    rows.sort_by_key(|row| row.fixed_at.unwrap_or(u8::MAX));
    let summarise = |row: Row| {
        let own: Vec<_> = findings.iter().filter(|finding| finding.rule.row == row).collect();
        let worst = own.iter().rev().max_by_key(|finding| finding.level);
        let gauge = gauges.iter().find(|(rule, _)| rule.row == row);
        let cells = match (gauge.and_then(|(_, line)| gauge_cells(store, *line)), worst) {
            (Some(cells), _) => cells,
            (None, Some(worst)) => [count_cell(row, &own), worst_cell(worst)],
            (None, None) => [status_cell(row, checks).to_owned(), String::new()],
        };
        let worst = worst.map(|worst| worst.at.file.clone());
        let is_shown = row.fixed_at.is_some() || worst.is_some();
        is_shown.then_some(SummaryRow { row: row.title, count: own.len(), worst, cells })
    };
    rows.into_iter().filter_map(summarise).collect()
}

fn gauge_cells(store: &Store, worst: Option<Span>) -> Option<[String; 2]> {
    let (index, window) = store.index().zip(store.window)?;
    let (size, limit) = (kilobytes(window.size), kilobytes(MAX_SIZE));
    let worst = worst.map(|line| {
        let length = store.text(line).trim_end().chars().count();
        format!("{}:{} ({length} characters)", index.file, index.line_of(line.start()))
    });
    Some([format!("{} {size} KB (limit {limit})", index.file), worst.unwrap_or_default()])
}

/// The number of findings or, for a single one that only counts things, the number of those.
fn count_cell(row: Row, findings: &[&Reported]) -> String {
    let things = match findings {
        [only] if only.at.place.span().is_none() => only.count.and_then(|count| row.count(count)),
        _ => None,
    };
    things.unwrap_or_else(|| findings.len().to_string())
}

fn worst_cell(worst: &Reported) -> String {
    match worst.related.first().filter(|other| other.at.file != worst.at.file) {
        Some(other) => format!("{} + {}", worst.at.file, other.at.file),
        None => worst.at.label(),
    }
}

/// For a row without findings.
fn status_cell(row: Row, checks: &[Check]) -> &'static str {
    let statuses: Vec<_> =
        checks.iter().filter(|check| check.rule.row == row).map(|check| check.status).collect();
    match () {
        _ if statuses.is_empty() => "-",
        _ if statuses.contains(&Status::Crashed) => "crashed",
        _ if statuses.contains(&Status::Skipped) => "skipped",
        _ => "0",
    }
}

/// For each rule that ran on an Agent-Context store, the figures that it gave, and the number of
/// its findings if they have a noun.
pub(super) fn figures(
    store: &Store,
    registry: &Registry,
    checks: &[Check],
    findings: &[Reported],
    given: &[(&Rule, &'static str, usize)],
) -> Vec<Figure> {
    let ran = |rule: &Rule| {
        let has_run = |check: &Check| matches!(check.status, Status::Ok | Status::Found);
        checks.iter().any(|check| check.rule == rule && has_run(check))
    };
    let mut figures = Vec::new();
    let rules = registry.rules().filter(|_| store.layout() == Layout::AgentContext);
    for (pass, rule) in rules.filter(|(_, rule)| ran(rule)) {
        let figure = |name, value, words| Figure { name, value, pass: pass.name, words };
        for &(_, name, value) in given.iter().filter(|(of, ..)| *of == rule) {
            figures.push(figure(name, value, format!("{value} {name}")));
        }
        let value = findings.iter().filter(|finding| finding.rule == rule).count();
        let counted = rule.row.noun.zip(rule.row.count(value));
        figures.extend(counted.map(|([_, name], words)| figure(name, value, words)));
    }
    figures
}

pub(super) fn inventory(store: &Store) -> Vec<InventoryFile> {
    let own = store.documents.par_iter().with_min_len(64).filter(|doc| doc.role != Role::Layer);
    let describe = |doc: &crate::Document| InventoryFile {
        file: store.secrets().scrub(&doc.file),
        bytes: doc.bytes,
        lines: doc.content_lines().count(),
        entries: store.memories_in(doc.id).len(),
    };
    own.map(describe).collect()
}
