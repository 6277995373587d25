//! Reads the environment.

use etcetera::BaseStrategy;

use super::claude::{MANAGED_DIR, VARIABLES};
use super::files::real;
use crate::Machine;

/// The machine that this process runs on.
pub fn this_machine() -> Result<Machine, String> {
    let folders = etcetera::choose_base_strategy()
        .map_err(|error| format!("cannot find the home folder: {error}"))?;
    let cwd = std::env::current_dir()
        .map_err(|error| format!("cannot find the working directory: {error}"))?;
    let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let variables = VARIABLES.into_iter().filter_map(|name| Some((name, variable(name)?)));
    let managed_dir = variable("MEMLINT_MANAGED_SETTINGS_DIR");
    Ok(Machine {
        claude_config_dir: variable("CLAUDE_CONFIG_DIR").map(|dir| cwd.join(dir)),
        variables: variables.collect(),
        managed_dir: cwd.join(managed_dir.as_deref().unwrap_or(MANAGED_DIR)),
        home: real(folders.home_dir()),
        config_dir: folders.config_dir().join("memlint"),
        cache_dir: folders.cache_dir().join("memlint"),
        state_dir: folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("memlint"),
        cwd,
    })
}
