//! `~/.claude/memory`, which looks like a global store and is none.

use memlint_core::Context;
use memlint_core::layouts::{children, claude, read_text};

use super::diagnosis::Diagnosis;

/// The files of a project through which people load a folder themselves.
const OF_A_PROJECT: [&str; 4] = ["CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", "AGENTS.md"];

pub fn diagnose(cx: &Context) -> Option<Diagnosis> {
    let (snapshot, path) = (cx.run.snapshot, &cx.store.location.path);
    if *path != claude::global_dir(&snapshot.machine) {
        return None;
    }
    let own = snapshot.machine.claude_dir();
    let from_above = format!("{}/memory", own.file_name()?.to_string_lossy());
    let loaders = ["rules", "hooks"].into_iter().flat_map(|name| children(&own.join(name)));
    let of_projects =
        snapshot.projects.iter().flat_map(|it| OF_A_PROJECT.map(|file| it.join(file)));
    let is_loaded = (["CLAUDE.md", "settings.json"].into_iter().map(|file| own.join(file)))
        .chain(loaders)
        .chain(of_projects)
        .filter_map(|file| Some((read_text(&file).ok()?.replace('\\', "/"), file)))
        .any(|(text, file)| match file.extension() {
            // In settings only a hook's command can load it: a setting that worked would be known.
            Some(end) if end == "json" => serde_json::from_str::<serde_json::Value>(&text)
                .is_ok_and(|json| json["hooks"].to_string().contains(&from_above)),
            _ => text.contains(&from_above) || (file.starts_with(&own) && text.contains("memory/")),
        });
    let hint = format!(
        "Add the line @memory/MEMORY.md to {}, or move each note to the store of its project",
        own.join("CLAUDE.md").display()
    );
    let why = "it has no global store, and no setting or instruction file names this folder";
    (!is_loaded).then(|| Diagnosis::new("never-loaded", why.to_owned(), hint))
}
