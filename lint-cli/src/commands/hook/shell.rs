//! Which memory files a shell command wrote. Its text cannot show that, so the files' times do.

use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use memlint_core::Location;
use memlint_core::layouts;

use crate::args::Stores;
use crate::session::Session;

/// Allows for the start of the hook, and for file systems that count in whole seconds.
const SLACK: Duration = Duration::from_secs(2);
/// The longest that the client lets a command run by default.
const LONGEST_RUN: Duration = Duration::from_secs(600);
/// The most paths in a command that are looked at.
const PATHS: usize = 16;

pub struct Shell<'a> {
    pub command: &'a str,
    pub cwd: &'a Path,
    pub duration: Option<Duration>,
}

impl Shell<'_> {
    /// The written files of the project's stores, and of any other that the command names.
    pub fn written(&self, session: &Session) -> Vec<(Location, Vec<String>)> {
        let machine = &session.machine;
        let mut stores = session.locate(&Stores::default()).unwrap_or_default().stores;
        let paths = self.paths(&machine.home).chain([self.cwd.to_owned()]);
        // With a name added, a store's own folder is found as well as a file in it.
        for (store, _) in
            paths.filter_map(|path| layouts::store_of_write(machine, &path.join("any")))
        {
            if stores.iter().all(|known| known.path != store.path) {
                stores.push(store);
            }
        }
        let with_files = |store: Location| {
            let mut files = layouts::files_of(machine, &store);
            files.retain(|file| self.wrote(&store.path, file));
            (!files.is_empty()).then_some((store, files))
        };
        stores.into_iter().filter_map(with_files).collect()
    }

    /// The words that may be paths in a store.
    fn paths(&self, home: &Path) -> impl Iterator<Item = PathBuf> {
        let words = self.command.split(|c: char| c.is_whitespace() || "\"'`<>|;&()=,".contains(c));
        words.filter(|word| word.contains("memory") && word.contains('/')).take(PATHS).map(
            move |word| {
                let in_home =
                    ["~/", "$HOME/", "${HOME}/"].iter().find_map(|it| word.strip_prefix(it));
                in_home.map_or_else(|| self.cwd.join(word), |rest| home.join(rest))
            },
        )
    }

    fn wrote(&self, store: &Path, file: &str) -> bool {
        let path = store.join(file);
        let Ok(metadata) = path.metadata() else { return false };
        let is_within = |time: Option<SystemTime>, span: Duration| {
            time.is_some_and(|time| match time.elapsed() {
                Ok(age) => age <= span.saturating_add(SLACK),
                Err(ahead) => ahead.duration() <= SLACK,
            })
        };
        let names = |path: &Path| {
            path.file_name().is_some_and(|it| self.command.contains(&*it.to_string_lossy()))
        };
        let is_named = names(&path) || names(store) || self.cwd.starts_with(store);
        match self.duration {
            Some(duration) => {
                is_within(metadata.modified().ok(), duration)
                    || (is_named && is_within(moved_at(&metadata), duration))
            }
            None => is_named && is_within(metadata.modified().ok(), LONGEST_RUN),
        }
    }
}

/// `mv` and `cp -p` keep a file's time of modification, but not its time of change.
#[cfg(unix)]
fn moved_at(metadata: &Metadata) -> Option<SystemTime> {
    let seconds = std::os::unix::fs::MetadataExt::ctime(metadata).try_into().ok()?;
    SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(seconds))
}

#[cfg(not(unix))]
fn moved_at(metadata: &Metadata) -> Option<SystemTime> {
    metadata.created().ok()
}
