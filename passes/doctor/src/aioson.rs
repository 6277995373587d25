//! What aioson's three checks of its learning loop share.

use memlint_core::text::shell_word;
use memlint_core::{Layout, Mode, Place, Rule, Store};

use crate::database::{self, DATABASE};
use crate::project::{self, Feature, LearningLoop};
use crate::telemetry::{self, Telemetry};

pub const OF_AIOSON: Rule =
    Rule { layouts: &[Layout::Aioson], modes: &[Mode::Lint, Mode::Doctor], ..Rule::DEFAULT };

/// What the checks work from. Each `Err` is the reason to skip those that need that part.
pub struct Facts {
    pub config: LearningLoop,
    pub telemetry: Telemetry,
    pub closed: Result<Vec<Feature>, String>,
}

impl Facts {
    pub fn read(store: &Store) -> Result<Self, String> {
        let config = LearningLoop::read(store)?;
        config.applies_to(store)?;
        let telemetry = database::read(&store.location.path.join(DATABASE), telemetry::read)?;
        Ok(Self { config, telemetry, closed: project::closed_features(store) })
    }
}

/// The command that archives a rule or a learning.
pub fn archive(kind: &str, id: &str) -> String {
    format!("aioson memory:archive --id={kind}:{} --reason=\"<reason>\"", shell_word(id))
}

pub fn database_place(store: &Store) -> Place {
    Place::File { store: store.id, file: DATABASE.to_owned(), line: None }
}
