//! Baseline files. Their format is public: a later release must read every earlier version.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::{Path, PathBuf};

use memlint_core::layouts::{Checkout, read_text, real};
use memlint_core::run::{Accepted, Baseline, StoreBaseline};
use memlint_core::text::digest;
use memlint_core::{Location, Machine, Sketches};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    stores: BTreeMap<String, BTreeSet<Accepted>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    notes: BTreeMap<String, Sketches>,
}

/// Where baselines are kept.
pub enum BaselineFiles {
    /// One file for all stores, which the user named.
    Named(PathBuf),
    /// One file for each store in this folder, so that runs on different stores never collide.
    InFolder(PathBuf),
}

impl BaselineFiles {
    pub fn new(machine: &Machine, named: Option<&Path>) -> Self {
        let Some(file) = named.map(|file| machine.cwd.join(file)) else {
            return Self::InFolder(machine.state_dir.join("baselines"));
        };
        Self::Named(real(
            &real(file.parent().unwrap_or(&file)).join(file.file_name().unwrap_or_default()),
        ))
    }

    pub fn load(&self, stores: &[Location]) -> Result<Baseline, String> {
        let mut baseline = Baseline::new();
        for (file, stores) in self.by_file(stores.iter().map(|store| (store.path.as_path(), ()))) {
            let mut stored = match self {
                Self::Named(_) if !file.exists() => {
                    return Err(format!(
                        "there is no baseline at {0}; \
                         make it with: memlint baseline --baseline {0}",
                        file.display()
                    ));
                }
                _ => read(&file)?,
            };
            baseline.extend(stores.into_iter().filter_map(|(store, ())| {
                let key = self.key(store);
                let (findings, notes) = (stored.stores.remove(&key)?, stored.notes.remove(&key));
                Some((store.to_owned(), StoreBaseline { findings, notes }))
            }));
        }
        Ok(baseline)
    }

    /// Replaces the entries of these stores, keeps all others, and returns the files written.
    pub fn save(&self, baseline: &Baseline) -> Result<Vec<PathBuf>, String> {
        let files =
            self.by_file(baseline.iter().map(|(store, accepted)| (store.as_path(), accepted)));
        for (file, own) in &files {
            let mut stored = read(file)?;
            for (store, accepted) in own {
                stored.stores.insert(self.key(store), accepted.findings.clone());
                stored.notes.extend(accepted.notes.clone().map(|notes| (self.key(store), notes)));
            }
            write(file, &stored)
                .map_err(|error| format!("cannot write {}: {error}", file.display()))?;
        }
        Ok(files.into_keys().collect())
    }

    fn by_file<'a, T>(
        &self,
        stores: impl Iterator<Item = (&'a Path, T)>,
    ) -> BTreeMap<PathBuf, Vec<(&'a Path, T)>> {
        let mut files: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (store, value) in stores {
            let file = match self {
                Self::Named(file) => file.clone(),
                Self::InFolder(folder) => {
                    folder.join(format!("{}.json", digest([self.key(store)])))
                }
            };
            files.entry(file).or_default().push((store, value));
        }
        files
    }

    /// A store in the repository or folder of a named file is keyed by its path from there, so that
    /// the file works in every clone.
    fn key(&self, store: &Path) -> String {
        let base = match self {
            Self::Named(file) => file.parent().map(Checkout::top_of),
            Self::InFolder(_) => None,
        };
        match base.and_then(|base| store.strip_prefix(base).ok()) {
            Some(relative) => format!("./{}", relative.to_string_lossy().replace('\\', "/")),
            None => store.to_string_lossy().into_owned(),
        }
    }
}

fn read(file: &Path) -> Result<Stored, String> {
    if !file.exists() {
        return Ok(Stored { version: VERSION, stores: BTreeMap::new(), notes: BTreeMap::new() });
    }
    let fault = |message: String| format!("the baseline {}: {message}", file.display());
    let broken = |error: serde_json::Error| {
        fault(format!("not a memlint baseline ({error}); delete it or name another"))
    };
    let text = read_text(file).map_err(fault)?;
    match serde_json::from_str::<Header>(&text).map_err(broken)?.version {
        VERSION => serde_json::from_str(&text).map_err(broken),
        version => Err(fault(format!(
            "it has version {version}, and this memlint reads version {VERSION}; upgrade memlint"
        ))),
    }
}

/// Writes a file beside it and renames that, so that a reader sees the old file or the new one.
fn write(file: &Path, stored: &Stored) -> std::io::Result<()> {
    let folder = file.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut temporary =
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    writeln!(temporary, "{}", serde_json::to_string_pretty(stored)?)?;
    temporary.as_file().sync_all()?;
    temporary.persist(file).map(drop).map_err(|error| error.error)
}
