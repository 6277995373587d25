//! The forms of a report. Its texts are already free of secrets and control characters; each
//! renderer escapes what is special in its own format.

pub mod doctor;
pub mod github;
pub mod html;
pub mod markdown;
pub mod overview;
pub mod sarif;
pub mod text;
mod wording;

use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use memlint_core::layouts::Checkout;
use memlint_core::run::report::{Report, Status, label};
use memlint_core::run::{Invocation, Registry};
use memlint_core::{Level, Snapshot};
use unicode_width::UnicodeWidthStr;

use crate::output::tell;
use crate::session::Session;
use crate::verdict::Verdict;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// What a renderer works from.
pub struct View<'a> {
    report: &'a Report,
    snapshot: &'a Snapshot,
    registry: &'a Registry,
    invocation: &'a Invocation,
}

impl<'a> View<'a> {
    pub fn new(session: &'a Session, snapshot: &'a Snapshot, report: &'a Report) -> Self {
        Self { report, snapshot, registry: &session.registry, invocation: &session.invocation }
    }

    /// `path` from the working directory or the home folder, if it lies in one.
    fn short(&self, path: &str) -> String {
        let machine = &self.snapshot.machine;
        match (
            Path::new(path).strip_prefix(&machine.cwd),
            Path::new(path).strip_prefix(&machine.home),
        ) {
            (Ok(inside), _) if machine.cwd.parent().is_some() => Some(inside.display().to_string())
                .filter(|inside| !inside.is_empty())
                .unwrap_or(".".to_owned()),
            (_, Ok(inside)) => Path::new("~").join(inside).display().to_string(),
            _ => path.to_owned(),
        }
    }

    /// `file:line` within the store `here`, and with its store's path elsewhere.
    fn place(&self, here: Option<&str>, store: &str, file: &str, line: Option<usize>) -> String {
        if here == Some(store) && file != "." && Path::new(file).is_relative() {
            return label(file, line);
        }
        label(&self.short(&full_path(store, file).to_string_lossy()), line)
    }

    /// The path of the report's only store.
    fn only_store(&self) -> Option<&str> {
        self.report
            .stores
            .first()
            .filter(|_| self.report.stores.len() == 1)
            .map(|store| store.path.as_str())
    }

    /// Code hosts take paths from the root of the repository.
    fn code_host_root(&self) -> PathBuf {
        let cwd = &self.snapshot.machine.cwd;
        Checkout::top_of(cwd)
    }
}

fn full_path(store: &str, file: &str) -> PathBuf {
    let (store, beside) = (Path::new(store), file.strip_prefix("../"));
    beside
        .zip(store.parent())
        .map_or_else(|| store.join(file), |(file, parent)| parent.join(file))
        .components()
        .collect()
}

fn level_style(level: Level) -> Style {
    let colour = match level {
        Level::Error => AnsiColor::Red,
        Level::Warning => AnsiColor::Yellow,
        Level::Info => AnsiColor::Cyan,
    };
    colour.on_default().bold()
}

pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("reports have only string keys") + "\n"
}

/// Columns that line up in a terminal, where a CJK character is two cells wide.
pub fn table<const N: usize>(head: [&str; N], rows: Vec<[String; N]>) -> String {
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].width()).fold(head[column].width(), usize::max)
    });
    let line = |cells: [&str; N]| {
        let padded = cells
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell}{}  ", " ".repeat(width - cell.width())));
        padded.collect::<String>().trim_end().to_owned()
    };
    let body = rows.iter().map(|row| line(row.each_ref().map(String::as_str)) + "\n");
    std::iter::once(format!("{BOLD}{}{BOLD:#}\n", line(head))).chain(body).collect()
}

/// For commands whose output has no place for them: names unread files and crashed passes.
pub fn tell_gaps(report: &Report) -> Verdict {
    for store in &report.stores {
        store.errors.iter().for_each(|error| {
            tell(&format!("{}: {}", full_path(&store.path, &error.file).display(), error.message))
        });
        let crashed = store.checks.iter().filter(|check| check.status == Status::Crashed);
        crashed.for_each(|check| tell(&format!("{}: `{}` crashed", store.path, check.rule.id)));
    }
    if report.is_complete() { Verdict::Pass } else { Verdict::Fail }
}
