//! `memlint doctor`: a line for each check.

use std::fmt::Write;

use anstyle::AnsiColor;
use memlint_core::Level;
use memlint_core::run::report::{Check, Status, StoreReport};

use super::{View, level_style, text, wording};

pub fn render(view: &View) -> String {
    let mut out = String::new();
    for store in &view.report.stores {
        text::heading(&mut out, view, store);
        if store.checks.is_empty() {
            out.push_str("The doctor has no check for this store; run `memlint`.\n");
        }
        for check in
            store.checks.iter().filter(|check| matches!(check.status, Status::Ok | Status::Found))
        {
            self::check(&mut out, view, store, check);
        }
        let before = out.len();
        text::remarks(&mut out, store);
        if out.len() == before {
            out.push('\n');
        }
    }
    out + &wording::totals(view.report) + "\n"
}

fn check(out: &mut String, view: &View, store: &StoreReport, check: &Check) {
    let findings: Vec<_> = store.findings_of(check.rule).collect();
    let (style, word) = match findings.iter().map(|finding| finding.level).max() {
        None => (AnsiColor::Green.on_default(), "OK"),
        Some(level @ Level::Info) => (level_style(level), "INFO"),
        Some(level @ Level::Warning) => (level_style(level), "WARN"),
        Some(level @ Level::Error) => (level_style(level), "FAIL"),
    };
    let number = findings.iter().map(|finding| finding.count.unwrap_or(1)).sum();
    let counted = check
        .rule
        .row
        .count(number)
        .filter(|_| number > 0)
        .map(|counted| format!(" ({counted})"))
        .unwrap_or_default();
    let _ = writeln!(
        out,
        "{style}[{word}]{style:#} {}{counted}",
        check.rule.alias.unwrap_or(check.rule.id)
    );
    check.remarks.iter().for_each(|remark| out.extend(["  ", remark, "\n"]));
    for with_one_hint in findings.chunk_by(|a, b| a.hint == b.hint) {
        for finding in with_one_hint {
            let _ = writeln!(out, "  {}", finding.message);
            text::evidence(out, view, Some(&store.path), finding);
        }
        let _ = writeln!(out, "  Hint: {}", with_one_hint[0].hint);
        with_one_hint
            .iter()
            .flat_map(|finding| &finding.commands)
            .for_each(|command| out.extend(["    ", command, "\n"]));
    }
}
