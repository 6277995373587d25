//! Stores that Claude Code no longer opens.

mod successor;

use std::path::Path;

use memlint_core::layouts::children;
use memlint_core::layouts::claude::{self, is_slug};
use memlint_core::text::{count, list, shell_word};
use memlint_core::{Benefit, Context, Finding, Level, Origin, Role, Row, Rule, Store};

use crate::client::{OF_THE_CLIENT, folder};

pub static STRANDED: Rule = Rule {
    id: "stranded",
    summary: "A store's project has moved or gone, or now uses another folder.",
    manual: include_str!("manual.md"),
    row: Row::new("Stranded"),
    ..OF_THE_CLIENT
};

pub fn check(cx: &Context) -> Option<Finding> {
    let (store, location) = (cx.store, &cx.store.location);
    let Origin::Slug { folders } = &location.origin else { return None };
    let slug = location.path.parent()?.file_name()?.to_str().filter(|name| is_slug(name))?;
    if store.memories.is_empty() {
        return None;
    }
    let finding = |kind, message: String| {
        let message = format!(
            "{} that Claude Code no longer loads: {message}",
            count(store.documents.len(), "file")
        );
        Finding::new(&STRANDED, folder(store), message).kind(kind).about("")
    };
    if let Some(client) = &location.client {
        let message = format!(
            "{} now uses {}",
            folders.iter().find(|folder| folder.is_dir())?.display(),
            client.dir.display()
        );
        return (client.dir != location.path)
            .then(|| with_move(finding("left-behind", message), store, &client.dir));
    }

    let gone = folders.first();
    let fate = gone.map_or("no folder on this machine has its slug".to_owned(), |gone| {
        format!("{} is not there", gone.display())
    });
    match successor::find(cx, slug, gone.map(|gone| gone.as_path())) {
        Some((project, why)) => {
            let destination = claude::setup(&cx.run.snapshot.machine, &project).dir;
            let message = format!("{fate}. It is probably {} now, as {why}", project.display());
            (destination != location.path).then(|| {
                with_move(
                    finding("moved", message).subject(project.to_string_lossy()),
                    store,
                    &destination,
                )
            })
        }
        None if location.is_neighbour => {
            // A project with no memory, beside the folder that vanished, may be that folder renamed.
            let mut empty = cx
                .run
                .snapshot
                .stores
                .iter()
                .filter(|own| !own.location.is_neighbour && own.documents.is_empty());
            let own = empty.find_map(|own| {
                own.location
                    .client
                    .as_ref()
                    .filter(|client| client.root.parent() == gone.and_then(|gone| gone.parent()))
            })?;
            let hint = format!("If it was renamed to {}, move the notes", own.root.display());
            Some(with_move(finding("gone", fate), store, &own.dir).at_most(Level::Info).hint(hint))
        }
        None if gone.is_some_and(|gone| was_removed_here(gone)) => {
            let hint = "If the project has moved, start Claude Code there once and \
                        run `memlint --all` again; read the notes before you drop them";
            Some(finding("gone", fate).hint(hint).gain(Benefit::Tidiness, store.documents.len()))
        }
        None => {
            let message =
                format!("{fate}. It may be on another machine, or on a disk that is not mounted");
            Some(
                finding("out-of-reach", message)
                    .at_most(Level::Info)
                    .hint("Keep it unless you know that the project has ended"),
            )
        }
    }
}

/// Whether the folder that held the project is still there, with other things in it. An empty one
/// may be a mount point, and one near the root may hold mounts or other people's homes.
fn was_removed_here(project: &Path) -> bool {
    let holds_mounts = |parent: &Path| {
        ["/mnt", "/media", "/run/media", "/Volumes", "/net"]
            .iter()
            .any(|mounts| parent.starts_with(mounts))
    };
    project.parent().is_some_and(|parent| {
        parent.components().count() > 2 && !holds_mounts(parent) && !children(parent).is_empty()
    })
}

/// Adds commands that move the notes to `destination` and overwrite nothing.
fn with_move(finding: Finding, store: &Store, destination: &Path) -> Finding {
    let word = |path: &Path| shell_word(&path.to_string_lossy());
    let (source, from, to) = (&store.location.path, word(&store.location.path), word(destination));
    let joins_indexes = store.index().is_some() && destination.join("MEMORY.md").exists();
    let but_the_index = if joins_indexes { " ! -name MEMORY.md" } else { "" };
    let mut finding = finding
        .hint(format!("Move the notes to {}", destination.display()))
        .gain(Benefit::Recovery, store.documents.len())
        .command(format!("mkdir -p {to}"))
        .command(format!(
            "find {from} -mindepth 1 -maxdepth 1{but_the_index} -exec mv -n {{}} {to} \\;"
        ));
    if joins_indexes {
        let [old, new, kept] = [
            source.join("MEMORY.md"),
            destination.join("MEMORY.md"),
            source.join("MEMORY.md.moved"),
        ]
        .map(|path| word(&path));
        finding = finding.command(format!("{{ echo; cat {old}; }} >> {new} && mv -n {old} {kept}"));
    }
    let top_names = store
        .documents
        .iter()
        .filter(|doc| doc.role != Role::Index)
        .filter_map(|doc| doc.file.split('/').next());
    let mut clashes: Vec<_> = top_names.filter(|name| destination.join(name).exists()).collect();
    clashes.dedup();
    if clashes.is_empty() {
        finding
    } else {
        finding.detail(format!(
            "These exist there too, so they stay here for you to merge: {}",
            list(clashes, 10)
        ))
    }
}
