//! Whether a file that is about to be written is a memory.

use std::path::{Path, PathBuf};

use super::files::{read_text, real};
use super::find::{Finder, Request};
use super::{Checkout, claude};
use crate::{Location, Mode};

/// The files that agents load wherever they are.
const LOADED: [&str; 4] = ["MEMORY.md", "CLAUDE.md", "CLAUDE.local.md", "AGENTS.md"];
/// The folders of `.claude` whose Markdown files instruct an agent.
const INSTRUCTING: [&str; 4] = ["rules", "agents", "commands", "skills"];
/// The extensions of reports that no store holds as notes or settings.
const REPORTS: [&str; 4] = ["diff", "html", "patch", "sarif"];
/// The most links that lead to a file, as in Linux.
const LINKS: usize = 40;

impl Finder<'_> {
    /// Whether writing `file` would replace a part of a store, or add a note to one. `named` are the
    /// paths on the command line, which may be stores that nothing else marks.
    pub fn is_memory(&self, file: &Path, named: &[PathBuf]) -> bool {
        let typed = self.machine.cwd.join(file);
        let size = match typed.metadata() {
            Ok(metadata) if !metadata.is_file() => return false,
            metadata => metadata.ok().map(|metadata| metadata.len()),
        };
        let each =
            named.iter().map(|path| Request { paths: vec![path.clone()], ..Request::default() });
        let machine = size.map(|_| Request { all: true, ..Request::default() });
        let requests = each.chain([Request::default()]).chain(machine);
        let located = requests.filter_map(|request| self.locate(&request, Mode::AfterWrite).ok());
        let stores: Vec<_> = located.flat_map(|located| located.stores).collect();

        let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        let mut names = std::iter::successors(Some(typed.clone()), follow).take(LINKS);
        names.any(|name| {
            self.is_instruction(&name) || self.is_memory_by_place(&name, size.is_some(), &stores)
        }) || (size.is_some() && self.is_loaded(&typed, named))
            || size.is_some_and(|size| stores.iter().any(|store| self.holds(store, &typed, size)))
    }

    /// Whether `file` instructs an agent by its name or its folder, once it exists.
    fn is_instruction(&self, file: &Path) -> bool {
        let own = real(&self.machine.claude_dir());
        let instructs = |folder: &Path| {
            INSTRUCTING.iter().any(|name| {
                folder.ends_with(Path::new(".claude").join(name)) || folder == real(&own.join(name))
            })
        };
        // A linked folder counts under both of its names.
        let typed = Some(file).filter(|file| !file.iter().any(|part| part == ".."));
        let is_inside = |file: &Path| file.ancestors().any(instructs);
        LOADED.iter().any(|name| file.ends_with(name))
            || (has_extension(file, "md")
                && (typed.is_some_and(is_inside) || is_inside(&real(file))))
    }

    /// Whether this project or a named one loads `file` by an import or a link.
    fn is_loaded(&self, file: &Path, named: &[PathBuf]) -> bool {
        let cwd = &self.machine.cwd;
        let projects =
            named.iter().map(|path| cwd.join(path)).chain([cwd.clone(), Checkout::top_of(cwd)]);
        projects
            .flat_map(|project| claude::instructions(self.machine, Some(&project), None, |_, _| ()))
            .any(|loaded| same_file::is_same_file(loaded, file).unwrap_or(false))
    }

    fn is_memory_by_place(&self, file: &Path, exists: bool, stores: &[Location]) -> bool {
        let (Some(folder), Some(name)) = (file.parent().map(real), file.file_name()) else {
            return false;
        };
        let index = read_text(&folder.join(LOADED[0])).unwrap_or_default();
        if exists && index.contains(&*name.to_string_lossy()) {
            return true;
        }
        if is_report(file) || !(exists || has_extension(file, "md")) {
            return false;
        }
        let is_loaded = LOADED.iter().any(|loaded| name.eq_ignore_ascii_case(loaded));
        // A `MEMORY.md` at the top of a project or a home folder does not make all of it memory.
        let is_store =
            |store: Location| store.path != self.machine.home && !store.path.join(".git").exists();
        (exists && is_loaded)
            || stores.iter().any(|store| folder.starts_with(&store.path))
            || folder.ancestors().any(|above| self.marked(above).is_some())
            || self.store_of_write(file).is_some()
            || self.enclosing(&folder).is_some_and(is_store)
    }

    /// Whether a file of `store` is `file` under another name, by a link of either kind.
    fn holds(&self, store: &Location, file: &Path, size: u64) -> bool {
        self.files(store).iter().map(|name| store.path.join(name)).any(|note| {
            !is_report(&note)
                && note.metadata().is_ok_and(|metadata| metadata.len() == size)
                && same_file::is_same_file(note, file).unwrap_or(false)
        })
    }
}

fn is_report(file: &Path) -> bool {
    REPORTS.iter().any(|extension| has_extension(file, extension))
}

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
