//! Chooses the memory folder as Claude Code does.

use std::path::{Path, PathBuf};

use super::settings::{
    self, DIRECTORY, DISABLE, ENABLED, NAME, NO_INDEX, OVERRIDE, REMOTE, SIMPLE, Scope, Setting,
    SettingEffect, is_for_all,
};
use super::slug::slug;
use crate::layouts::checkout::{Checkout, without_dots};
use crate::layouts::files::real;
use crate::{ClientSetup, Layout, Location, Machine, Origin};

/// The most characters of `CLAUDE_CODE_PROJECT_DIR_NAME`.
const LONGEST_NAME: usize = 64;

/// What the client does when it is started in `cwd`.
pub fn setup(machine: &Machine, cwd: &Path) -> ClientSetup {
    choose(machine, cwd).0
}

/// The memory settings behind `setup`, strongest first.
pub fn settings(machine: &Machine, setup: &ClientSetup) -> Vec<Setting> {
    let has_none = setup.settings_files.is_empty() && machine.variables.is_empty();
    if has_none { Vec::new() } else { choose(machine, &setup.cwd).1 }
}

/// The folder that holds the stores of projects, and the user's subagent stores.
pub fn memory_home(machine: &Machine) -> PathBuf {
    let mut settings = settings::read_all(machine, &machine.home, &machine.home);
    let remote = strongest(&mut settings, REMOTE).filter(|remote| !remote.value.is_empty());
    remote.map_or_else(|| machine.claude_dir(), |remote| machine.cwd.join(&remote.value))
}

/// The store that the client uses in `cwd`. It need not exist.
pub(super) fn location(machine: &Machine, cwd: &Path) -> Location {
    let (setup, settings) = choose(machine, cwd);
    let chooser = settings.iter().find(|setting| {
        setting.effect == SettingEffect::Chooses && [DIRECTORY, OVERRIDE].contains(&setting.key)
    });
    let file = chooser.and_then(|setting| setting.file.as_ref());
    let is_user_wide =
        setup.root == machine.home || file.is_some_and(|file| is_for_all(machine, file));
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

fn choose(machine: &Machine, cwd: &Path) -> (ClientSetup, Vec<Setting>) {
    let root = Checkout::main_of(cwd);
    let mut settings = settings::read_all(machine, &root, cwd);
    mark_switches(&mut settings);
    let named = named_dir(machine, &mut settings);
    let (default_dir, mover) = default_dir(machine, &root, cwd, &mut settings);
    if let Some(mover) = mover.filter(|_| named.is_none()) {
        mover.effect = SettingEffect::Chooses;
    }
    if named.is_none() && root != cwd && strongest(&mut settings, DIRECTORY).is_none() {
        let at_root = settings::read(&root.join(".claude/settings.json"), Scope::Project);
        let unread = at_root.into_iter().filter(|setting| setting.key == DIRECTORY);
        settings.extend(unread.map(|it| Setting { effect: SettingEffect::NotReadHere, ..it }));
    }
    let setup = ClientSetup {
        cwd: cwd.to_owned(),
        dir: real(named.as_ref().unwrap_or(&default_dir)),
        default_dir: real(&default_dir),
        root,
        settings_files: settings.iter().filter_map(|setting| setting.file.clone()).collect(),
    };
    (setup, settings)
}

fn strongest<'a>(settings: &'a mut [Setting], key: &str) -> Option<&'a mut Setting> {
    let mut valid = settings.iter_mut().filter(|it| it.effect != SettingEffect::Unparsable);
    valid.find(|setting| setting.key == key)
}

/// Marks the settings that switch memory off, or keep its index from loading.
fn mark_switches(settings: &mut [Setting]) {
    let mut mark = |key, when, effect| {
        let setting = strongest(settings, key)?;
        let value = match setting.value.trim().to_lowercase().as_str() {
            "1" | "true" | "yes" | "on" => true,
            "0" | "false" | "no" | "off" => false,
            _ => return None,
        };
        if value == when {
            setting.effect = effect;
        }
        Some(value)
    };
    mark(SIMPLE, true, SettingEffect::SwitchesOff);
    mark(NO_INDEX, true, SettingEffect::HidesIndex);
    // The variable beats the setting either way.
    if mark(DISABLE, true, SettingEffect::SwitchesOff).is_none() {
        mark(ENABLED, false, SettingEffect::SwitchesOff);
    }
}

/// The folder that a variable or `autoMemoryDirectory` names. Only the latter may start with `~/`.
fn named_dir(machine: &Machine, settings: &mut [Setting]) -> Option<PathBuf> {
    [OVERRIDE, DIRECTORY].into_iter().find_map(|key| {
        let setting = strongest(settings, key)?;
        let dir = match setting.value.strip_prefix("~/").filter(|_| key == DIRECTORY) {
            Some(rest) => Some(without_dots(&machine.home.join(rest.trim_start_matches('/'))))
                .filter(|dir| dir.starts_with(&machine.home) && *dir != machine.home),
            None => Some(without_dots(Path::new(&setting.value)))
                .filter(|dir| dir.is_absolute() && dir.parent().is_some()),
        };
        setting.effect =
            if dir.is_some() { SettingEffect::Chooses } else { SettingEffect::Relative };
        dir
    })
}

/// The folder that is used unless one is named, and the variable that moved it.
fn default_dir<'a>(
    machine: &Machine,
    root: &Path,
    cwd: &Path,
    settings: &'a mut [Setting],
) -> (PathBuf, Option<&'a mut Setting>) {
    let mut value = |key| strongest(settings, key).map(|setting| setting.value.clone());
    let remote = value(REMOTE).filter(|remote| !remote.is_empty());
    let name = value(NAME).filter(|name| machine.claude_config_dir.is_some() && is_name(name));
    let (home, name, key) = match (remote, name) {
        (Some(remote), _) => (cwd.join(remote), slug(root), Some(REMOTE)),
        (None, Some(name)) => (machine.claude_dir(), name, Some(NAME)),
        (None, None) => (machine.claude_dir(), slug(root), None),
    };
    (home.join("projects").join(name).join("memory"), key.and_then(|key| strongest(settings, key)))
}

/// Whether the client takes this for a folder's name. It refuses the devices of Windows everywhere.
fn is_name(name: &str) -> bool {
    let is_device = matches!(
        name.to_lowercase().as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    );
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));
    is_plain && !is_device && name.len() <= LONGEST_NAME
}
