//! A project's auto memory, after the project has moved or begun to use another folder.

use std::path::{Path, PathBuf};
use std::time::Duration;

use memlint_core::layouts::children;
use memlint_core::layouts::claude::{self, SettingEffect, is_slug};
use memlint_core::{ClientSetup, Context};

use super::diagnosis::Diagnosis;
use super::successor;

/// Files that were copied or checked out together differ in time by less than this.
const TOGETHER: Duration = Duration::from_secs(60);

/// `folders` are those that have the store's slug.
pub fn diagnose(cx: &Context, folders: &[PathBuf]) -> Option<Diagnosis> {
    let location = &cx.store.location;
    let slug = location.path.parent()?.file_name()?.to_str().filter(|name| is_slug(name))?;
    match &location.client {
        Some(client) => (client.dir != location.path).then(|| left_behind(cx, client)),
        None => without_project(cx, slug, folders.first().map(PathBuf::as_path)),
    }
}

/// The advice to move is given only when nothing suggests that the store is still in use.
fn left_behind(cx: &Context, client: &ClientSetup) -> Diagnosis {
    const KIND: &str = "left-behind";
    let why = format!("{} now uses {}", client.cwd.display(), client.dir.display());
    let machine = &cx.run.snapshot.machine;
    let settings = claude::settings(machine, client);
    let Some(chooser) = settings.iter().find(|setting| setting.effect == SettingEffect::Chooses)
    else {
        return Diagnosis::moving(KIND, why, &client.dir);
    };
    // A project's `settings.json` is not read in its subfolders, which go on using the default.
    let mut starts =
        claude::start_folders(machine, &client.root).into_iter().chain([machine.cwd.clone()]);
    let user =
        starts.find(|it| it.is_dir() && claude::setup(machine, it).dir == cx.store.location.path);
    let hint = match (&chooser.file, user) {
        (None, _) => format!("It loads again whenever {} is not set", chooser.key),
        (_, Some(folder)) => format!(
            "It still loads in {}; put the setting in .claude/settings.local.json before you move it",
            folder.display()
        ),
        (Some(file), _) if was_written_after(cx, file) => format!(
            "A note here is newer than {}, so Claude Code may not be following that file; \
             check with /memory before you move anything",
            file.display()
        ),
        _ => return Diagnosis::moving(KIND, why, &client.dir),
    };
    Diagnosis::new(KIND, why, hint).guess()
}

fn was_written_after(cx: &Context, file: &Path) -> bool {
    let modified = |file: &Path| file.metadata().and_then(|metadata| metadata.modified()).ok();
    let notes = cx.store.documents.iter().map(|doc| cx.store.location.path.join(&doc.file));
    let newest = notes.filter_map(|note| modified(&note)).max();
    let lead = newest.zip(modified(file)).and_then(|(note, file)| note.duration_since(file).ok());
    lead.is_some_and(|lead| lead > TOGETHER)
}

fn without_project(cx: &Context, slug: &str, gone: Option<&Path>) -> Option<Diagnosis> {
    let fate = gone.map_or("no folder on this machine has its slug".to_owned(), |gone| {
        format!("{} is not there", gone.display())
    });
    let setup = |project: &Path| claude::setup(&cx.run.snapshot.machine, project);
    if let Some((project, why)) = successor::find(cx, slug, gone) {
        let why = format!("{fate}. It is probably {} now, as {why}", project.display());
        let moved = Diagnosis::moving("moved", why, &setup(&project).dir);
        return Some(Diagnosis { project: Some(project), ..moved });
    }
    if let Some(project) = gone.and_then(|gone| successor::namesake(cx, gone)) {
        let why =
            format!("{fate}. By its name it may have been a worktree of {}", project.display());
        let moved = Diagnosis::moving("moved", why, &setup(&project).dir).guess();
        let hint = "If it was, move the notes".to_owned();
        return Some(Diagnosis { project: Some(project), hint, ..moved });
    }
    if cx.store.location.is_neighbour {
        // A project with no memory, beside the folder that vanished, may be that folder renamed.
        let stores = cx.run.snapshot.stores.iter();
        let empty = stores.filter(|own| !own.location.is_neighbour && own.documents.is_empty());
        let mut clients = empty.filter_map(|own| own.location.client.as_ref());
        let own = clients.find(|client| client.root.parent() == gone.and_then(Path::parent))?;
        let hint = format!("If it was renamed to {}, move the notes", own.root.display());
        return Some(Diagnosis { hint, ..Diagnosis::moving("gone", fate, &own.dir).guess() });
    }
    Some(if gone.is_some_and(was_removed_here) {
        let hint = "If the project has moved, start Claude Code there once and \
                    run `memlint --all` again; read the notes before you drop them";
        Diagnosis::new("gone", fate, hint)
    } else {
        let why = format!("{fate}. It may be on another machine, or on a disk that is not mounted");
        let hint = "Keep it unless you know that the project has ended";
        Diagnosis::new("out-of-reach", why, hint).guess()
    })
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
