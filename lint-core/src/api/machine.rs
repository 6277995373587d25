//! The user's folders, and how stores were found among them.

use std::collections::BTreeMap;
use std::path::PathBuf;

/// What memlint takes from its environment. Tests make their own.
#[derive(Clone, Debug)]
pub struct Machine {
    /// The working directory.
    pub cwd: PathBuf,
    /// The user's home folder.
    pub home: PathBuf,
    /// `$CLAUDE_CONFIG_DIR`.
    pub claude_config_dir: Option<PathBuf>,
    /// The environment variables that move Claude Code's memory or switch it off, if they are set.
    pub variables: BTreeMap<&'static str, String>,
    /// The folder of Claude Code's managed settings.
    pub managed_dir: PathBuf,
    /// memlint's folder for the user's `memlint.toml`.
    pub config_dir: PathBuf,
    /// memlint's folder for what it can compute again. It may not exist or be writable.
    pub cache_dir: PathBuf,
    /// memlint's folder for baselines.
    pub state_dir: PathBuf,
}

impl Machine {
    /// Claude Code's own folder.
    pub fn claude_dir(&self) -> PathBuf {
        self.claude_config_dir.clone().unwrap_or_else(|| self.home.join(".claude"))
    }
}

/// How a store was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The user named it, and it is none of the others.
    Named,
    /// It is `projects/<slug>/memory` in Claude Code's folder.
    Slug {
        /// The known folders that have this slug. They need not exist any more.
        folders: Vec<PathBuf>,
    },
    /// `autoMemoryDirectory` or a variable names it.
    Setting,
    /// It is a subagent's.
    Subagent,
    /// It is kept inside its project.
    InProject,
}

/// How Claude Code chooses the memory folder for a working directory.
#[derive(Clone, Debug)]
pub struct ClientSetup {
    /// The working directory.
    pub cwd: PathBuf,
    /// The folder that the slug is made from: the main checkout, else the working directory.
    pub root: PathBuf,
    /// The folder that is used unless a setting names another.
    pub default_dir: PathBuf,
    /// The folder in use. It need not exist.
    pub dir: PathBuf,
    /// The settings files that say something about memory.
    pub settings_files: Vec<PathBuf>,
}
