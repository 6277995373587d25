//! Chooses the memory folder as Claude Code does.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::layouts::checkout::Checkout;
use crate::layouts::files::{children, read_text, real};
use crate::{ClientSetup, Layout, Location, Machine, Origin};

/// The client cuts a longer slug here, and adds a hash.
pub(super) const LONGEST_SLUG: usize = 200;
const DIRECTORY: &str = "autoMemoryDirectory";
const ENABLED: &str = "autoMemoryEnabled";

/// A memory setting in one of Claude Code's settings files.
#[derive(Clone, Debug)]
pub struct Setting {
    /// The settings file.
    pub file: PathBuf,
    /// The setting's line.
    pub line: usize,
    /// Its value.
    pub value: String,
    /// What the client does with it.
    pub effect: SettingEffect,
}

/// What the client does with a [`Setting`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingEffect {
    /// This `autoMemoryDirectory` names the folder in use.
    Chooses,
    /// This `autoMemoryDirectory` loses to a stronger file's.
    Overridden,
    /// This `autoMemoryDirectory` is not absolute, so the default folder is used.
    Relative,
    /// This `autoMemoryDirectory` is in the root's `settings.json`, which is not read in a subfolder.
    NotReadHere,
    /// This `autoMemoryEnabled` switches memory off.
    SwitchesOff,
    /// The file has a memory setting but is not valid JSON.
    Unparsable,
}

/// `path` with a dash for each UTF-16 unit that is not an ASCII letter or digit.
pub fn slug(path: &Path) -> String {
    let letter = |unit: u16| {
        u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric).map_or('-', char::from)
    };
    path.to_string_lossy().encode_utf16().map(letter).collect()
}

/// Whether the client would give `folder` this name in its `projects` folder.
pub(super) fn has_slug(folder: &Path, name: &str) -> bool {
    let slug = slug(folder);
    if slug.len() > LONGEST_SLUG {
        name.len() > LONGEST_SLUG && name.starts_with(&slug[..LONGEST_SLUG])
    } else {
        slug == name
    }
}

/// What the client does when it is started in `cwd`.
pub fn setup(machine: &Machine, cwd: &Path) -> ClientSetup {
    choose(machine, cwd).0
}

/// The memory settings behind `setup`, strongest first.
pub fn settings(machine: &Machine, setup: &ClientSetup) -> Vec<Setting> {
    if setup.settings_files.is_empty() { Vec::new() } else { choose(machine, &setup.cwd).1 }
}

fn choose(machine: &Machine, cwd: &Path) -> (ClientSetup, Vec<Setting>) {
    let root = Checkout::main_of(cwd);
    let default_dir = project_dir(machine, &root).join("memory");
    let mut files = vec![
        root.join(".claude/settings.local.json"),
        cwd.join(".claude/settings.local.json"),
        cwd.join(".claude/settings.json"),
        machine.claude_dir().join("settings.json"),
    ];
    files.dedup();
    let (mut settings, mut dir, mut is_switched) = (Vec::new(), None, false);
    for file in &files {
        for (key, value, line) in memory_settings(file) {
            let chosen = value.as_str().and_then(|value| absolute(machine, value));
            let effect = match key {
                ENABLED if std::mem::replace(&mut is_switched, true) || value != false => continue,
                ENABLED => SettingEffect::SwitchesOff,
                DIRECTORY if dir.is_some() => SettingEffect::Overridden,
                DIRECTORY => {
                    dir = Some(chosen.clone().unwrap_or_else(|| default_dir.clone()));
                    if chosen.is_some() { SettingEffect::Chooses } else { SettingEffect::Relative }
                }
                _ => SettingEffect::Unparsable,
            };
            settings.push(setting(file, line, value, effect));
        }
    }
    let at_root = root.join(".claude/settings.json");
    if dir.is_none() && !files.contains(&at_root) {
        let unread = memory_settings(&at_root).into_iter().filter(|(key, ..)| *key == DIRECTORY);
        settings
            .extend(unread.map(|(_, value, line)| {
                setting(&at_root, line, value, SettingEffect::NotReadHere)
            }));
    }
    let setup = ClientSetup {
        cwd: cwd.to_owned(),
        dir: real(dir.as_ref().unwrap_or(&default_dir)),
        default_dir: real(&default_dir),
        root,
        settings_files: settings.iter().map(|setting| setting.file.clone()).collect(),
    };
    (setup, settings)
}

/// The store that the client uses in `cwd`. It need not exist.
pub(super) fn location(machine: &Machine, cwd: &Path) -> Location {
    let (setup, settings) = choose(machine, cwd);
    let chooser = settings.iter().find(|setting| setting.effect == SettingEffect::Chooses);
    let is_user_wide = setup.root == machine.home
        || chooser.is_some_and(|setting| setting.file.starts_with(machine.claude_dir()));
    let origin = if chooser.is_some() {
        Origin::Setting
    } else {
        Origin::Slug { folders: vec![setup.root.clone()] }
    };
    // Notes about many projects must not be judged against the one in hand.
    let project = (!is_user_wide).then(|| Checkout::top_of(cwd));
    Location {
        project,
        is_user_wide,
        client: Some(setup.clone()),
        ..Location::new(setup.dir, Layout::Claude, origin)
    }
}

fn project_dir(machine: &Machine, root: &Path) -> PathBuf {
    let (projects, slug) = (machine.claude_dir().join("projects"), slug(root));
    if let (Some(name), Some(_)) = (&machine.project_dir_name, &machine.claude_config_dir) {
        return projects.join(name);
    }
    let is_its =
        |dir: &PathBuf| dir.file_name().is_some_and(|name| has_slug(root, &name.to_string_lossy()));
    let hashed = (slug.len() > LONGEST_SLUG).then(|| children(&projects).into_iter().find(is_its));
    hashed.flatten().unwrap_or_else(|| projects.join(slug))
}

fn absolute(machine: &Machine, value: &str) -> Option<PathBuf> {
    let in_home = value.strip_prefix("~/").map(|rest| machine.home.join(rest));
    in_home.or_else(|| Path::new(value).is_absolute().then(|| value.into()))
}

fn setting(file: &Path, line: usize, value: Value, effect: SettingEffect) -> Setting {
    Setting {
        file: file.to_owned(),
        line,
        value: value.as_str().map_or_else(|| value.to_string(), str::to_owned),
        effect,
    }
}

/// The key, value and line of each memory setting. For a broken file, no key and the parser's message.
fn memory_settings(file: &Path) -> Vec<(&'static str, Value, usize)> {
    let Some(text) = read_text(file).ok().filter(|text| text.contains("autoMemory")) else {
        return Vec::new();
    };
    match serde_json::from_str::<Value>(&text) {
        Ok(json) => {
            let line = |key| text.lines().position(|line| line.contains(key)).unwrap_or(0) + 1;
            [DIRECTORY, ENABLED]
                .into_iter()
                .filter_map(|key| Some((key, json.get(key)?.clone(), line(key))))
                .collect()
        }
        Err(error) => vec![("", error.to_string().into(), error.line().max(1))],
    }
}
