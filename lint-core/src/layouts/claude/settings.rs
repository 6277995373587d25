//! Reads what Claude Code's settings files and environment variables say about memory.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::schema;
use crate::Machine;
use crate::layouts::files::{children, read_text};

pub(super) const DIRECTORY: &str = "autoMemoryDirectory";
pub(super) const ENABLED: &str = "autoMemoryEnabled";
pub(super) const DISABLE: &str = "CLAUDE_CODE_DISABLE_AUTO_MEMORY";
pub(super) const SIMPLE: &str = "CLAUDE_CODE_SIMPLE";
pub(super) const NO_INDEX: &str = "CLAUDE_CODE_DISABLE_CLAUDE_MDS";
pub(super) const OVERRIDE: &str = "CLAUDE_COWORK_MEMORY_PATH_OVERRIDE";
pub(super) const REMOTE: &str = "CLAUDE_CODE_REMOTE_MEMORY_DIR";
pub(super) const NAME: &str = "CLAUDE_CODE_PROJECT_DIR_NAME";
pub const VARIABLES: [&str; 6] = [DISABLE, SIMPLE, NO_INDEX, OVERRIDE, REMOTE, NAME];

pub const MANAGED_DIR: &str = if cfg!(windows) {
    r"C:\Program Files\ClaudeCode"
} else if cfg!(target_os = "macos") {
    "/Library/Application Support/ClaudeCode"
} else {
    "/etc/claude-code"
};

/// A memory setting in one of Claude Code's settings files, or in the environment.
#[derive(Clone, Debug)]
pub struct Setting {
    /// The key or the variable. Empty for a file that is not JSON.
    pub key: &'static str,
    /// The settings file, or `None` for the environment.
    pub file: Option<PathBuf>,
    /// The setting's line in the file.
    pub line: usize,
    /// Its value or, if it voids its file, what is wrong.
    pub value: String,
    /// What the client does with it.
    pub effect: SettingEffect,
}

/// What the client does with a [`Setting`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingEffect {
    /// It decides which folder is in use.
    Chooses,
    /// It changes nothing, as when it loses to a stronger one.
    Overridden,
    /// It names no folder that the client accepts.
    Relative,
    /// It is in the root's `settings.json`, which is not read in a subfolder.
    NotReadHere,
    /// It switches memory off.
    SwitchesOff,
    /// It keeps the index from loading.
    HidesIndex,
    /// It makes the client drop a file that has a memory setting.
    Unparsable,
}

/// Whose a settings file is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Managed,
    Project,
    User,
}

/// The settings for a client that starts in `cwd`, strongest first. None has an effect yet, but
/// for those that void their file.
pub(super) fn read_all(machine: &Machine, root: &Path, cwd: &Path) -> Vec<Setting> {
    let mut drop_ins = children(&machine.managed_dir.join("managed-settings.d"));
    drop_ins.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.ends_with(".json") && !name.starts_with('.')
    });
    let managed =
        drop_ins.into_iter().rev().chain([machine.managed_dir.join("managed-settings.json")]);
    let user = machine.claude_dir().join("settings.json");
    let mut project = vec![
        root.join(".claude/settings.local.json"),
        cwd.join(".claude/settings.local.json"),
        cwd.join(".claude/settings.json"),
    ];
    project.dedup();
    project.retain(|file| *file != user);
    let files = (managed.map(|file| (file, Scope::Managed)))
        .chain(project.into_iter().map(|file| (file, Scope::Project)))
        .chain([(user, Scope::User)]);
    let from_environment = machine.variables.iter().map(|(key, value)| Setting {
        key,
        file: None,
        line: 0,
        value: value.clone(),
        effect: SettingEffect::Overridden,
    });
    files.flat_map(|(file, scope)| read(&file, scope)).chain(from_environment).collect()
}

/// The memory settings of one file.
pub(super) fn read(file: &Path, scope: Scope) -> Vec<Setting> {
    let keys = || [DIRECTORY, ENABLED].into_iter().chain(VARIABLES);
    let Some(text) = read_text(file).ok().filter(|text| keys().any(|key| text.contains(key)))
    else {
        return Vec::new();
    };
    let setting = |key: &'static str, value, effect| {
        let quoted = format!("\"{}\"", key.rsplit('.').next().unwrap_or(key));
        let line = text.lines().position(|line| line.contains(&quoted)).unwrap_or(0) + 1;
        Setting { key, file: Some(file.to_owned()), line, value, effect }
    };
    let json = match serde_json::from_str::<Value>(&text) {
        Ok(json) => json,
        Err(error) => {
            let fault = format!("the file is not valid JSON ({error})");
            let line = error.line().max(1);
            return vec![Setting { line, ..setting("", fault, SettingEffect::Unparsable) }];
        }
    };
    // Of managed settings the client drops only the wrong entry.
    if let Some((key, wanted)) = schema::wrong_key(&json).filter(|_| scope != Scope::Managed) {
        return vec![setting(key, format!("{key} is not {wanted}"), SettingEffect::Unparsable)];
    }
    let value = |key| match key {
        DIRECTORY => json[key].as_str().map(str::to_owned),
        ENABLED => json[key].as_bool().map(|is_on| is_on.to_string()),
        NAME => None,
        OVERRIDE | REMOTE if scope == Scope::Project => None,
        _ => (json["env"].get(key))
            .map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned)),
    };
    keys().filter_map(|key| Some(setting(key, value(key)?, SettingEffect::Overridden))).collect()
}

/// Whether a settings file holds for every project.
pub(super) fn is_for_all(machine: &Machine, file: &Path) -> bool {
    file.starts_with(&machine.managed_dir) || file == machine.claude_dir().join("settings.json")
}
