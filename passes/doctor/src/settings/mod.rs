//! Settings that do not do what their writer thinks.

use std::collections::BTreeSet;
use std::path::Path;

use memlint_core::layouts::claude::{self, Setting, SettingEffect};
use memlint_core::layouts::{Checkout, real};
use memlint_core::text::list;
use memlint_core::{
    Benefit, ClientSetup, Context, Evidence, Finding, Level, Origin, Output, Place, Row, Rule,
    Store,
};

use crate::client::{OF_THE_CLIENT, folder};
use crate::stranded::describes;

pub static SETTINGS: Rule = Rule {
    id: "settings",
    summary: "Claude Code will not use the folder that you think it does.",
    manual: include_str!("manual.md"),
    row: Row::new("Settings"),
    ..OF_THE_CLIENT
};

/// The memory settings that the client reads for a store's project.
struct Seen(Vec<Setting>);

impl Evidence for Seen {
    fn gather(cx: &Context) -> Self {
        let client = cx.store.location.client.iter();
        Self(client.flat_map(|client| claude::settings(&cx.run.snapshot.machine, client)).collect())
    }
}

pub fn check(cx: &Context, out: &mut Output) {
    let store = cx.store;
    out.extend(shared_slug(store).or_else(|| inherited_slug(store)));
    let Some(client) = &store.location.client else {
        let remark = match store.location.origin {
            Origin::Subagent => "This is a subagent's store; memory settings do not move it.",
            _ => "No known project has this folder as its auto memory.",
        };
        return out.remark(&SETTINGS, remark);
    };
    out.remark(&SETTINGS, in_use(cx, client));
    // A setting that several stores share is reported for the first of them.
    let earlier = || {
        let earlier = cx.run.contexts().take(store.id.0 as usize);
        earlier.filter(|other| other.store.location.client.is_some())
    };
    let is_new = |setting: &&Setting| {
        let is_same = |other: &Setting| {
            (&other.file, other.key, other.effect) == (&setting.file, setting.key, setting.effect)
        };
        !earlier().any(|other| other.evidence::<Seen>().0.iter().any(is_same))
    };
    let seen = cx.evidence::<Seen>();
    out.extend(seen.0.iter().filter(is_new).filter_map(|setting| fault(store, client, setting)));
}

fn in_use(cx: &Context, client: &ClientSetup) -> String {
    let seen = cx.evidence::<Seen>();
    let root = client.root.display();
    let why = match seen.0.iter().find(|setting| setting.effect == SettingEffect::Chooses) {
        Some(Setting { key, file: Some(file), .. }) => {
            format!("{key} in {} names it", file.display())
        }
        Some(Setting { key, .. }) => format!("{key} names it"),
        None if Checkout::around(&client.root).is_some() => {
            format!("it is the default for the repository at {root}")
        }
        None => format!("it is the default for the folder {root}"),
    };
    let state = if client.dir.is_dir() { "" } else { " It does not exist yet." };
    format!("Claude Code uses {}, because {why}.{state}", client.dir.display())
}

fn fault(store: &Store, client: &ClientSetup, setting: &Setting) -> Option<Finding> {
    let (Setting { key, value, .. }, used) = (setting, client.dir.display());
    let undo = if setting.file.is_some() {
        "Remove the setting if you want memory"
    } else {
        "Unset it if you want memory"
    };
    let (kind, message, hint) = match setting.effect {
        SettingEffect::Chooses | SettingEffect::Overridden => return None,
        SettingEffect::Relative => (
            "ignored",
            format!(
                "{key} \"{value}\" is ignored, as it is not the absolute path of a folder \
                 for memory; Claude Code uses {used}"
            ),
            "Write an absolute path or, for autoMemoryDirectory, one like ~/notes",
        ),
        SettingEffect::NotReadHere => (
            "ignored",
            format!(
                "this {key} counts only when Claude Code starts in {}; here it uses {used}",
                client.root.display()
            ),
            "Move the setting to .claude/settings.local.json",
        ),
        SettingEffect::SwitchesOff => {
            ("off", format!("{key} is {value}, so no memory is loaded or saved"), undo)
        }
        SettingEffect::HidesIndex => {
            ("off", format!("{key} is {value}, so MEMORY.md is not loaded"), undo)
        }
        SettingEffect::Unparsable => (
            "ignored",
            format!(
                "{value}, so Claude Code ignores the whole file with its memory settings; \
                 it uses {used}"
            ),
            "Correct the file, then run `memlint doctor` again",
        ),
    };
    let lost = if kind == "off" { store.documents.len() } else { 1 };
    let (place, about) = match &setting.file {
        Some(file) => {
            let file = file.to_string_lossy().into_owned();
            (Place::File { store: store.id, file, line: Some(setting.line) }, kind)
        }
        None => (folder(store), "environment"),
    };
    let finding = Finding::new(&SETTINGS, place, message).kind(kind).about(about).hint(hint);
    Some(finding.gain(Benefit::Recovery, lost))
}

fn shared_slug(store: &Store) -> Option<Finding> {
    let Origin::Slug { folders } = &store.location.origin else { return None };
    let live = folders.iter().filter(|folder| folder.is_dir());
    let roots: BTreeSet<_> = live.map(|folder| Checkout::main_of(&real(folder))).collect();
    (roots.len() > 1).then(|| {
        let names = list(roots.iter().map(|root| root.to_string_lossy()), 4);
        Finding::new(
            &SETTINGS,
            folder(store),
            format!("these projects have one slug, so they share this store: {names}"),
        )
        .kind("shared")
        .about("shared")
        .hint("Give one of them its own autoMemoryDirectory in .claude/settings.local.json")
        .gain(Benefit::Truth, 0)
    })
}

/// A project that has the slug of a deleted one loads its notes. If the two paths differ only in
/// punctuation, that may well be one project renamed.
fn inherited_slug(store: &Store) -> Option<Finding> {
    let location = &store.location;
    let Origin::Slug { folders } = &location.origin else { return None };
    let client = location.client.as_ref().filter(|client| client.dir == location.path)?;
    let gone = folders.iter().find(|folder| !folder.exists() && !store.memories.is_empty())?;
    if describes(store, &client.root) {
        return None;
    }
    let message = format!(
        "{} is gone, and {} has the same slug, so it loads the notes of both",
        gone.display(),
        client.root.display()
    );
    let finding = Finding::new(&SETTINGS, folder(store), message)
        .kind("shared")
        .about("inherited")
        .hint("Unless this is that project renamed, take its notes out of the store");
    let letters = |path: &Path| path.to_string_lossy().replace(|c: char| !c.is_alphanumeric(), "");
    Some(match letters(gone) == letters(&client.root) {
        true => finding.at_most(Level::Info),
        false => finding.gain(Benefit::Truth, store.documents.len()),
    })
}
