//! What one file, or the flags, change.

use memlint_core::run::{Ignore, Registration, Registry, Settings};
use memlint_core::{Level, Rule};
use serde_json::{Map, Value};

#[derive(Default)]
pub struct Layer {
    /// Rules turned on or off, in order.
    pub switches: Vec<(&'static Rule, bool)>,
    pub levels: Vec<(&'static Rule, Level)>,
    pub options: Vec<(Registration, Map<String, Value>)>,
    pub ignores: Vec<Ignore>,
}

/// Who may have written a layer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trust {
    User,
    /// The agent writes here, so the layer has no say over protected rules.
    Store,
}

impl Layer {
    /// `--only` also turns on what a file turned off.
    pub fn selection(
        registry: &Registry,
        only: &[String],
        skip: &[String],
    ) -> Result<Self, String> {
        let all_off = registry.rules().filter(|_| !only.is_empty()).map(|(_, rule)| (rule, false));
        let mut switches: Vec<_> = all_off.collect();
        for (names, is_on) in [(only, true), (skip, false)] {
            for name in names {
                switches.extend(registry.select(name)?.into_iter().map(|rule| (rule, is_on)));
            }
        }
        Ok(Self { switches, ..Self::default() })
    }

    /// Its ignores apply to all stores, so one store does not report them as unused.
    pub fn for_every_store(mut self) -> Self {
        self.ignores.iter_mut().for_each(|ignore| ignore.written_at = None);
        self
    }

    pub fn apply(&self, settings: &mut Settings, trust: Trust) {
        let may_change = |rule: &Rule| trust == Trust::User || !rule.protected;
        for (rule, is_on) in self.switches.iter().filter(|(rule, _)| may_change(rule)) {
            if *is_on {
                settings.off.remove(rule.id)
            } else {
                settings.off.insert(rule.id)
            };
        }
        let levels = self.levels.iter().filter(|(rule, _)| may_change(rule));
        settings.levels.extend(levels.map(|(rule, level)| (rule.id, *level)));
        for (pass, options) in
            self.options.iter().filter(|(pass, _)| pass.rules.iter().all(|rule| may_change(rule)))
        {
            settings.options.entry(pass.name).or_default().extend(options.clone());
        }
        for mut ignore in self.ignores.iter().cloned() {
            ignore.rules.retain(|rule| may_change(rule));
            settings.ignores.push(ignore);
        }
    }
}
