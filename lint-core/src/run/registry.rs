//! The passes of this binary.

use super::registration::Registration;
use crate::Rule;
use crate::text::nearest;

/// Passes in a fixed order, with unique names.
#[derive(Debug)]
pub struct Registry {
    passes: Vec<Registration>,
}

impl Registry {
    /// Every pass that was linked in.
    pub fn linked() -> Result<Self, String> {
        Self::new(inventory::iter::<Registration>.into_iter().copied().collect())
    }

    /// Sorts `passes` as the summary table has them, then by name, since link order varies.
    pub fn new(mut passes: Vec<Registration>) -> Result<Self, String> {
        passes.sort_by_key(|pass| {
            (
                pass.rules.iter().filter_map(|rule| rule.row.fixed_at).min().unwrap_or(u8::MAX),
                pass.name,
            )
        });
        let registry = Self { passes };
        let ids = registry.rules().map(|(_, rule)| ("rule", rule.id));
        let mut names: Vec<_> =
            registry.passes.iter().map(|pass| ("pass", pass.name)).chain(ids).collect();
        names.sort_unstable();
        match names.windows(2).find(|two| two[0] == two[1]) {
            Some([(what, name), _]) => {
                Err(format!("this binary has more than one {what} called `{name}`; rename one"))
            }
            _ => Ok(registry),
        }
    }

    /// The passes.
    pub fn passes(&self) -> &[Registration] {
        &self.passes
    }

    /// Every rule, with its pass.
    pub fn rules(&self) -> impl Iterator<Item = (&Registration, &'static Rule)> {
        self.passes.iter().flat_map(|pass| pass.rules.iter().map(move |rule| (pass, *rule)))
    }

    /// The rule with this id or alias, in any letter case.
    pub fn rule(&self, name: &str) -> Result<&'static Rule, String> {
        let is_named =
            |rule: &&Rule| rule.id.eq_ignore_ascii_case(name) || rule.alias == Some(name);
        let ids = self.rules().map(|(_, rule)| rule.id);
        self.rules()
            .map(|(_, rule)| rule)
            .find(is_named)
            .ok_or_else(|| Self::unknown("rule", name, ids))
    }

    /// The pass with this name, in any letter case.
    pub fn pass(&self, name: &str) -> Result<&Registration, String> {
        let found = self.passes.iter().find(|pass| pass.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Self::unknown("pass", name, self.passes.iter().map(|pass| pass.name)))
    }

    /// The rules that `name` stands for: a pass's or, if no pass has that name, one rule.
    pub fn select(&self, name: &str) -> Result<Vec<&'static Rule>, String> {
        let names =
            self.passes.iter().map(|pass| pass.name).chain(self.rules().map(|(_, rule)| rule.id));
        let rules = self
            .pass(name)
            .map(|pass| pass.rules.to_vec())
            .or_else(|_| self.rule(name).map(|rule| vec![rule]));
        rules.map_err(|_| Self::unknown("pass or rule", name, names))
    }

    /// The message for a mistyped name.
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
        let known: Vec<_> = known.into_iter().collect();
        match nearest(name, known.iter().copied()) {
            Some(near) => format!("unknown {what} `{name}`; did you mean `{near}`?"),
            None => format!("unknown {what} `{name}`; expected one of: {}", known.join(", ")),
        }
    }
}
