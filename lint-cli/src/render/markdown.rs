//! The report as Markdown, for an issue, a job summary or an agent.

use std::fmt::Write;

use memlint_core::run::report::{InStore, StoreReport, by_cause};

use super::{View, wording};

pub fn render(view: &View) -> String {
    let mut out = format!(
        "# Memory report, {}\n\n{}\n",
        view.invocation.today(),
        wording::totals(view.report)
    );
    view.report.stores.iter().for_each(|store| self::store(&mut out, view, store));
    if !view.report.actions.is_empty() {
        out.push_str("\n## Top actions\n\n");
    }
    for (action, number) in view.report.actions.iter().zip(1..) {
        let place = view.place(view.only_store(), &action.store, &action.file, action.line);
        let _ = writeln!(
            out,
            "{number}. {} {}: {}",
            code(&action.rule.tag()),
            code(&place),
            plain(&action.action)
        );
    }
    out
}

fn store(out: &mut String, view: &View, store: &StoreReport) {
    let _ =
        writeln!(out, "\n## {}\n\n- {}", code(&view.short(&store.path)), wording::contents(store));
    let gauge = store.index.iter().map(|index| {
        format!("Index: {}", wording::gauges(index).map(|(_, words)| words).join(", "))
    });
    for line in gauge
        .chain(wording::review_lines(store))
        .chain(wording::gaps(store))
        .chain(wording::doubts(store))
        .chain(wording::hidden(store))
    {
        let _ = writeln!(out, "- {}", plain(&line));
    }
    out.push_str("\n| Pass | Count | Worst offender |\n|---|---|---|\n");
    for row in &store.summary {
        let _ =
            writeln!(out, "| {} | {} | {} |", row.row, plain(&row.cells[0]), plain(&row.cells[1]));
    }
    for of_pass in store.findings.chunk_by(|a, b| a.pass == b.pass) {
        let _ = writeln!(out, "\n### {}\n", of_pass[0].pass);
        let entries = by_cause(of_pass.iter().map(|finding| (store, finding)));
        entries.iter().for_each(|findings| entry(out, view, findings));
    }
    if !store.errors.is_empty() {
        out.push_str("\n### Errors\n\n");
    }
    store.errors.iter().for_each(|error| {
        out.push_str(&format!("- {}: {}\n", code(&error.file), plain(&error.message)))
    });
}

/// The first of the findings that have one cause, and the places of the others.
fn entry(out: &mut String, view: &View, findings: &[InStore]) {
    let (store, finding) = findings[0];
    let place = |of: &str, file: &str, line| code(&view.place(Some(&store.path), of, file, line));
    let (tag, at) =
        (code(&finding.rule.tag()), place(&store.path, &finding.at.file, finding.at.line));
    let _ = writeln!(out, "- {tag} {} {at}: {}", finding.level.name(), plain(&finding.message));
    let related = finding.related.iter().map(|other| {
        format!(
            "{} {}",
            place(&other.store, &other.at.file, other.at.line),
            code(other.at.quote.as_deref().unwrap_or_default())
        )
    });
    let others = findings[1..].iter().map(|(_, other)| &other.at);
    let others: Vec<_> = others.map(|at| place(&store.path, &at.file, at.line)).collect();
    let also = (!others.is_empty()).then(|| format!("Also at {}", others.join(", ")));
    let hint = (!finding.hint.is_empty()).then(|| format!("Next: {}", plain(&finding.hint)));
    let quote = finding.at.quote.as_deref().map(code);
    let [details, commands] =
        [&finding.details, &finding.commands].map(|lines| lines.iter().map(|line| code(line)));
    for line in
        quote.into_iter().chain(related).chain(details).chain(also).chain(hint).chain(commands)
    {
        let _ = writeln!(out, "  - {}", line.trim_end());
    }
}

/// `text` as a code span, whatever backticks it holds.
pub fn code(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, pad) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    if text.is_empty() { String::new() } else { format!("{fence}{pad}{text}{pad}{fence}") }
}

/// `text` with nothing left in it that Markdown would turn into a link, an image, HTML or a cell.
fn plain(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let starts_a_link = (c == ':' && text[at..].starts_with("://"))
            || (c == '.' && text[..at].ends_with("www"));
        if starts_a_link || "\\`*_[]<>|&~$@".contains(c) {
            out.push('\\');
        }
        out.push(c);
    }
    out
}
