//! Finds, merges and validates `memlint.toml`. It knows passes only through the registry.
//!
//! Later wins: defaults, the user's file, the repository root's, the store's, `--config`, then
//! `--only` and `--skip`.

mod layer;
mod parse;
mod schema;

use std::path::{Path, PathBuf};

use memlint_core::layouts::Checkout;
use memlint_core::run::{Registry, Settings};
use memlint_core::{Location, Machine};

use layer::{Layer, Trust};
pub use schema::{PassOption, options, schema};

const FILE_NAME: &str = "memlint.toml";

/// What the command line says about settings.
#[derive(Clone, Debug, Default)]
pub struct Flags {
    /// `--config`.
    pub file: Option<PathBuf>,
    /// `--only`: passes or rules.
    pub only: Vec<String>,
    /// `--skip`: passes or rules.
    pub skip: Vec<String>,
}

/// The layers that every store shares.
pub struct Config<'a> {
    registry: &'a Registry,
    user: Layer,
    flags: [Layer; 2],
}

impl<'a> Config<'a> {
    /// Reads the user's file and the flags.
    pub fn load(registry: &'a Registry, machine: &Machine, flags: &Flags) -> Result<Self, String> {
        let user =
            parse::if_present(&machine.config_dir.join(FILE_NAME), registry)?.for_every_store();
        let named = flags
            .file
            .as_deref()
            .map(|file| parse::file(&machine.cwd.join(file), registry))
            .transpose()?;
        let selection = Layer::selection(registry, &flags.only, &flags.skip)?;
        Ok(Self { registry, user, flags: [named.unwrap_or_default(), selection] })
    }

    /// The settings for checks that span stores.
    pub fn user_settings(&self) -> Settings {
        self.merge(Vec::new())
    }

    /// The settings of one store.
    pub fn settings(&self, store: &Location) -> Result<Settings, String> {
        let project = store.project.as_deref();
        let root = project.and_then(Checkout::around).map(|checkout| checkout.top);
        let mut folders: Vec<&Path> =
            [root.as_deref(), project, Some(&store.path)].into_iter().flatten().collect();
        folders.dedup();
        let read = |folder: &Path| {
            let trust = if folder.starts_with(&store.path) { Trust::Store } else { Trust::User };
            Ok((parse::if_present(&folder.join(FILE_NAME), self.registry)?, trust))
        };
        Ok(self.merge(folders.into_iter().map(read).collect::<Result<_, String>>()?))
    }

    fn merge(&self, found: Vec<(Layer, Trust)>) -> Settings {
        let mut settings = Settings::default();
        self.user.apply(&mut settings, Trust::User);
        found.iter().for_each(|(layer, trust)| layer.apply(&mut settings, *trust));
        self.flags.iter().for_each(|layer| layer.apply(&mut settings, Trust::User));
        settings
    }
}
