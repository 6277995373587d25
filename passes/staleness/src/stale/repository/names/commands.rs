//! The targets of a makefile, the recipes of a justfile and the scripts of a `package.json`.

use super::source::Definition;

/// A program that runs a project's named tasks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Runner {
    /// `make`
    Make,
    /// `just`
    Just,
    /// `npm run`, and the package managers that read the same scripts.
    Npm,
}

impl Runner {
    pub(super) fn command(self, target: &str) -> String {
        match self {
            Self::Make => format!("make {target}"),
            Self::Just => format!("just {target}"),
            Self::Npm => format!("npm run {target}"),
        }
    }

    fn of_file(path: &str) -> Option<Self> {
        let name = path.rsplit('/').next()?.to_ascii_lowercase();
        if name.contains("makefile") || name.ends_with(".mk") {
            Some(Self::Make)
        } else if name.ends_with("justfile") || name.ends_with(".just") {
            Some(Self::Just)
        } else {
            (name == "package.json").then_some(Self::Npm)
        }
    }
}

/// The commands that a file provides. The shape of each is what it runs.
pub(super) fn provided_by(path: &str, text: &[u8]) -> Vec<Definition> {
    let Some(runner) = Runner::of_file(path) else { return Vec::new() };
    let text = String::from_utf8_lossy(text);
    let text = text.trim_start_matches('\u{feff}');
    let define = |target: &str, body: &str| Definition {
        name: runner.command(target),
        shape: body.to_owned(),
    };
    if runner == Runner::Npm {
        let manifest: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
        let scripts = manifest["scripts"].as_object().into_iter().flatten();
        return scripts
            .map(|(name, body)| define(name, body.as_str().unwrap_or_default()))
            .collect();
    }
    let mut commands = Vec::new();
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        let body = lines
            .peek()
            .filter(|next| next.starts_with([' ', '\t']))
            .map_or("", |next| next.trim());
        commands.extend(targets(runner, line).into_iter().map(|target| define(target, body)));
    }
    commands
}

fn targets(runner: Runner, line: &str) -> Vec<&str> {
    let Some((head, tail)) =
        line.split_once(':').filter(|_| !line.starts_with([' ', '\t', '#', '[']))
    else {
        return Vec::new();
    };
    let words = head.trim_start_matches('@').split_whitespace();
    match runner {
        Runner::Just if head.starts_with("alias ") => words.skip(1).collect(),
        _ if tail.starts_with('=') => Vec::new(),
        Runner::Just => words.take(1).collect(),
        _ if head.contains('=') => Vec::new(),
        _ => words.collect(),
    }
}
