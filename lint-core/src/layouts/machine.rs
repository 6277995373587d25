//! Reads the environment.

use etcetera::BaseStrategy;

use super::files::real;
use crate::Machine;

/// The machine that this process runs on.
pub fn this_machine() -> Result<Machine, String> {
    let folders = etcetera::choose_base_strategy()
        .map_err(|error| format!("cannot find the home folder: {error}"))?;
    let cwd = std::env::current_dir()
        .map_err(|error| format!("cannot find the working directory: {error}"))?;
    let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let is_true =
        |value: String| matches!(value.to_lowercase().as_str(), "1" | "true" | "yes" | "on");
    Ok(Machine {
        claude_config_dir: variable("CLAUDE_CONFIG_DIR").map(|dir| cwd.join(dir)),
        project_dir_name: variable("CLAUDE_CODE_PROJECT_DIR_NAME"),
        memory_off_by_env: variable("CLAUDE_CODE_DISABLE_AUTO_MEMORY").is_some_and(is_true),
        home: real(folders.home_dir()),
        config_dir: folders.config_dir().join("memlint"),
        cache_dir: folders.cache_dir().join("memlint"),
        state_dir: folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("memlint"),
        cwd,
    })
}
