//! Settings that do not do what their writer thinks.

use std::collections::BTreeSet;

use memlint_core::layouts::Checkout;
use memlint_core::layouts::claude::{self, Setting, SettingEffect};
use memlint_core::text::list;
use memlint_core::{
    Benefit, ClientSetup, Context, Evidence, Finding, Origin, Output, Place, Row, Rule, Store,
};

use crate::client::{OF_THE_CLIENT, folder};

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
    out.extend(shared_slug(store));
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
        let is_same =
            |other: &Setting| other.file == setting.file && other.effect == setting.effect;
        !earlier().any(|other| other.evidence::<Seen>().0.iter().any(is_same))
    };
    let seen = cx.evidence::<Seen>();
    out.extend(seen.0.iter().filter(is_new).filter_map(|setting| fault(store, client, setting)));
    if cx.run.snapshot.machine.memory_off_by_env && earlier().next().is_none() {
        let finding = Finding::new(
            &SETTINGS,
            folder(store),
            "CLAUDE_CODE_DISABLE_AUTO_MEMORY is set, so no memory is loaded or saved",
        );
        out.report(
            finding
                .kind("off")
                .about("environment")
                .hint("Unset it if you want memory")
                .gain(Benefit::Recovery, store.documents.len()),
        );
    }
}

fn in_use(cx: &Context, client: &ClientSetup) -> String {
    let machine = &cx.run.snapshot.machine;
    let why = match cx
        .evidence::<Seen>()
        .0
        .iter()
        .find(|setting| setting.effect == SettingEffect::Chooses)
    {
        Some(setting) => format!("autoMemoryDirectory in {} names it", setting.file.display()),
        None if machine.project_dir_name.is_some() && machine.claude_config_dir.is_some() => {
            "CLAUDE_CODE_PROJECT_DIR_NAME names it".to_owned()
        }
        None if Checkout::around(&client.root).is_some() => {
            format!("it is the default for the repository at {}", client.root.display())
        }
        None => format!("it is the default for the folder {}", client.root.display()),
    };
    let state = if client.dir.is_dir() { "" } else { " It does not exist yet." };
    format!("Claude Code uses {}, because {why}.{state}", client.dir.display())
}

fn fault(store: &Store, client: &ClientSetup, setting: &Setting) -> Option<Finding> {
    let (value, used) = (&setting.value, client.dir.display());
    let (kind, message, hint) = match setting.effect {
        SettingEffect::Chooses | SettingEffect::Overridden => return None,
        SettingEffect::Relative => (
            "ignored",
            format!(
                "autoMemoryDirectory \"{value}\" is ignored, as it is not absolute; \
                 Claude Code uses {used}"
            ),
            "Write an absolute path, or one that starts with ~/",
        ),
        SettingEffect::NotReadHere => (
            "ignored",
            format!(
                "this autoMemoryDirectory counts only when Claude Code starts in {}; \
                 here it uses {used}",
                client.root.display()
            ),
            "Move the setting to .claude/settings.local.json",
        ),
        SettingEffect::SwitchesOff => (
            "off",
            "autoMemoryEnabled is false, so no memory is loaded or saved".to_owned(),
            "Remove the setting if you want memory",
        ),
        SettingEffect::Unparsable => (
            "ignored",
            format!("the file is not valid JSON ({value}), so its memory settings are ignored"),
            "Correct the JSON",
        ),
    };
    let lost = if setting.effect == SettingEffect::SwitchesOff { store.documents.len() } else { 1 };
    let place = Place::File {
        store: store.id,
        file: setting.file.to_string_lossy().into_owned(),
        line: Some(setting.line),
    };
    Some(
        Finding::new(&SETTINGS, place, message)
            .kind(kind)
            .about(kind)
            .hint(hint)
            .gain(Benefit::Recovery, lost),
    )
}

fn shared_slug(store: &Store) -> Option<Finding> {
    let Origin::Slug { folders } = &store.location.origin else { return None };
    let live = folders.iter().filter(|folder| folder.is_dir());
    let roots: BTreeSet<_> = live.map(|folder| Checkout::main_of(folder)).collect();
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
