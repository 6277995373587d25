//! Arguments, resolved once, and the path from them to a report.

use std::mem::ManuallyDrop;

use memlint_config::{Config, Flags};
use memlint_core::layouts::{self, Located, Overlay, Request};
use memlint_core::run::report::Report;
use memlint_core::run::{self, Baseline, Invocation, Plan, Registry, Settings};
use memlint_core::{Location, Machine, Mode, Online, Snapshot};

use crate::args::{Shared, Stores};
use crate::baseline::BaselineFiles;
use crate::{output, progress};

pub struct Session<'a> {
    pub shared: &'a Shared,
    pub registry: Registry,
    pub machine: Machine,
    pub invocation: Invocation,
}

/// Stores, with all that is needed to lint them.
pub struct Job {
    pub located: Located,
    pub baseline: Baseline,
    settings: Vec<Settings>,
    user_settings: Settings,
}

impl<'a> Session<'a> {
    pub fn new(shared: &'a Shared, mode: Mode) -> Result<Self, String> {
        let invocation = Invocation {
            date: shared.today,
            mode,
            verbose: shared.verbose,
            online: shared.online.then(|| Online { kube_context: shared.kube_context.clone() }),
        };
        Ok(Self {
            shared,
            registry: Registry::linked()?,
            machine: layouts::this_machine()?,
            invocation,
        })
    }

    pub fn locate(&self, stores: &Stores) -> Result<Located, String> {
        self.locate_as(stores, self.invocation.mode)
    }

    /// The stores that another command would find.
    pub fn locate_as(&self, stores: &Stores, mode: Mode) -> Result<Located, String> {
        let request = Request {
            paths: stores.paths.clone(),
            all: stores.all,
            changed: stores.changed,
            repo: self.shared.repo.clone(),
        };
        layouts::locate(&self.machine, &request, mode)
    }

    /// Reads the stores' config and baselines.
    pub fn job(&self, located: Located) -> Result<Job, String> {
        let flags = Flags {
            file: self.shared.config.clone(),
            only: self.shared.only.clone(),
            skip: self.shared.skip.clone(),
        };
        let config = Config::load(&self.registry, &self.machine, &flags)?;
        // One store's broken file does not keep the others from being linted.
        let settings_of = |store: &Location| match config.settings(store) {
            Err(error) if store.is_neighbour || has_several(&located) => {
                Ok(Settings { error: Some(error), ..config.user_settings() })
            }
            settings => settings,
        };
        let settings = located.stores.iter().map(settings_of).collect::<Result<_, _>>()?;
        for name in &flags.only {
            if !self.registry.select(name)?.iter().any(|rule| rule.runs_in(self.invocation.mode)) {
                return Err(format!(
                    "this command does not run `{name}`; see `memlint explain {name}`"
                ));
            }
        }
        Ok(Job {
            settings,
            user_settings: config.user_settings(),
            located,
            baseline: Baseline::new(),
        })
    }

    /// As [`job`](Self::job), with the findings that the user has accepted.
    pub fn job_with_baseline(&self, located: Located) -> Result<Job, String> {
        let baseline = if self.shared.no_baseline {
            Baseline::new()
        } else {
            self.baseline_files().load(&located.stores)?
        };
        Ok(Job { baseline, ..self.job(located)? })
    }

    pub fn baseline_files(&self) -> BaselineFiles {
        BaselineFiles::new(&self.machine, self.shared.baseline.as_deref())
    }

    pub fn lint(&self, job: &Job, overlay: &Overlay) -> (Snapshot, Report) {
        let stores = job.located.stores.len();
        progress::watch(stores, has_several(&job.located) && !self.shared.quiet, |progress| {
            let snapshot = layouts::snapshot(&self.machine, job.located.clone(), overlay);
            let Job { settings, user_settings, baseline, .. } = job;
            let plan = Plan {
                registry: &self.registry,
                invocation: &self.invocation,
                settings,
                user_settings,
                baseline,
                progress,
            };
            let report = run::lint(&snapshot, &plan);
            (snapshot, report)
        })
    }

    /// For a command that lints once. The process is about to end, so nothing is freed.
    pub fn lint_once(&self, job: &Job) -> ManuallyDrop<(Snapshot, Report)> {
        ManuallyDrop::new(self.lint(job, &Overlay::new()))
    }

    pub fn print(&self, text: &str) -> Result<(), String> {
        output::write(self.shared.output.as_deref(), self.shared.color, text)
    }
}

fn has_several(located: &Located) -> bool {
    located.stores.iter().filter(|store| !store.is_neighbour).count() > 1
}

impl Job {
    /// A job that no config file has a say in.
    pub fn unconfigured(located: Located) -> Self {
        let settings = vec![Settings::default(); located.stores.len()];
        Self { located, settings, user_settings: Settings::default(), baseline: Baseline::new() }
    }
}
