//! `memlint patch`: the passes' repairs, as one unified diff.
//!
//! Repairs are applied to a copy in memory, which is linted again until none is left. So one repair
//! can follow from another, and a second patch is empty.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use memlint_core::layouts::{Checkout, Located, Overlay};
use memlint_core::run::report::{Report, Reported};
use memlint_core::text::{Encoding, count, list, shell_word};
use memlint_core::{Edit, Span, Store};

use crate::args::Stores;
use crate::output::tell;
use crate::render::tell_gaps;
use crate::session::Session;
use crate::verdict::Verdict;

/// The most rounds of repairs. More would mean that some undo each other.
const ROUNDS: usize = 12;

pub fn run(session: &Session, stores: &Stores) -> Result<Verdict, String> {
    let Located { stores: mut all, projects } = session.locate(stores)?;
    if stores.all || stores.paths.len() > 1 || all.is_empty() {
        return Err("one patch covers one store; name it: memlint patch PATH".to_owned());
    }
    let others = all.split_off(1);
    let job = session.job(Located { stores: all, projects })?;
    let (original, first_report) = session.lint(&job, &Overlay::new());
    let store = &original.stores[0];

    let mut patch = Patch::default();
    let mut is_changed = patch.apply(store, &first_report);
    for round in 0.. {
        match (is_changed, round) {
            (false, _) => break,
            (true, ROUNDS) => {
                return Err(format!(
                    "the repairs for {} do not settle, which is a bug",
                    list(&patch.rules, usize::MAX)
                ));
            }
            (true, _) => {
                let (snapshot, report) = session.lint(&job, &patch.texts);
                is_changed = patch.apply(&snapshot.stores[0], &report);
            }
        }
    }
    let (base, prefix) = base(&store.location.path);
    session.print(&diff(store, &prefix, &patch.texts)?)?;

    let say = |message: &str| tell(&store.secrets().scrub(message));
    patch.withheld.iter().for_each(|line| say(&format!("withheld {line}")));
    if !patch.left.is_empty() {
        say(&format!("no mechanical repair for: {}", list(&patch.left, 8)));
    }
    if patch.texts.is_empty() {
        say(&format!("nothing to patch in {}", store.location.path.display()));
    } else {
        let file = session.shared.output.as_ref().map_or("FILE".to_owned(), |file| {
            shell_word(&session.machine.cwd.join(file).to_string_lossy())
        });
        let first_step = if session.shared.output.is_some() {
            "Read it"
        } else {
            "Save it with --output FILE, read it"
        };
        let folder = shell_word(&base.to_string_lossy());
        say(&format!(
            "this patch changes {} for {}. {first_step}, then apply it with one of:",
            count(patch.texts.len(), "file"),
            list(&patch.rules, usize::MAX)
        ));
        say(&format!("  git -C {folder} apply < {file}"));
        say(&format!("  patch -d {folder} -p1 --binary < {file}"));
    }
    for other in others {
        say(&format!(
            "for the project's other store: memlint patch {}",
            shell_word(&other.path.to_string_lossy())
        ));
    }
    Ok(tell_gaps(&first_report))
}

#[derive(Default)]
struct Patch {
    /// The new text of each changed file.
    texts: Overlay,
    rules: BTreeSet<&'static str>,
    withheld: Vec<String>,
    /// The findings that need a person.
    left: Vec<String>,
}

impl Patch {
    /// Applies the repairs that do not overlap; the others come up again. False if there were none.
    fn apply(&mut self, store: &Store, report: &Report) -> bool {
        self.withheld.clear();
        self.left = report
            .findings()
            .filter(|finding| finding.remedy.repairs().is_empty())
            .map(Reported::label)
            .collect();
        let mut replacements: BTreeMap<Span, String> = BTreeMap::new();
        let mut is_changed = false;
        for (finding, edits) in report
            .findings()
            .flat_map(|finding| finding.remedy.repairs().iter().map(move |edits| (finding, edits)))
        {
            if let Some(reason) = edits.iter().find_map(|edit| obstacle(store, edit)) {
                self.withheld.push(format!("the repair for {}: {reason}", finding.label()));
            } else if !edits.iter().any(
                |edit| matches!(edit, Edit::Replace(span, _) if overlaps(&replacements, *span)),
            ) {
                for edit in edits {
                    match edit {
                        Edit::Replace(span, text) => {
                            replacements.entry(*span).or_default().push_str(text)
                        }
                        Edit::Create(file, text) => {
                            drop(self.texts.insert(file.clone(), text.clone()))
                        }
                    }
                }
                self.rules.insert(finding.rule.id);
                is_changed = true;
            }
        }
        self.withheld.dedup();
        let replacements: Vec<_> = replacements.into_iter().collect();
        for of_one_file in replacements.chunk_by(|(a, _), (b, _)| a.doc == b.doc) {
            let doc = &store[of_one_file[0].0.doc];
            let (mut text, mut copied) = (String::new(), 0);
            for (span, new) in of_one_file {
                text.extend([&doc.text[copied.min(span.start())..span.start()], new]);
                copied = span.end();
            }
            self.texts.insert(doc.file.clone(), text + &doc.text[copied..]);
        }
        is_changed
    }
}

/// Insertions at one place do not overlap: they follow each other.
fn overlaps(taken: &BTreeMap<Span, String>, span: Span) -> bool {
    let (before, after) = (taken.range(..span).next_back(), taken.range(span..).next());
    [before, after].into_iter().flatten().any(|(other, _)| {
        other.doc == span.doc && other.start() < span.end() && span.start() < other.end()
    })
}

/// Why an edit cannot go into a patch.
fn obstacle(store: &Store, edit: &Edit) -> Option<&'static str> {
    const UNSAFE: &str = "its hunk would show a secret or hidden characters; remove those first";
    let (file, text) = match edit {
        Edit::Replace(span, _) if !store.can_show_diff(*span) => return Some(UNSAFE),
        Edit::Replace(span, _) if store[span.doc].encoding == Encoding::Utf16 => {
            return Some("the file is UTF-16; save it as UTF-8 first");
        }
        Edit::Replace(span, _) if store.errors.contains_key(&store[span.doc].file) => {
            return Some("the file has bytes that are not text; save it as UTF-8 first");
        }
        Edit::Replace(span, text) => (&store[span.doc].file, text),
        Edit::Create(file, _) if store.location.path.join(file).symlink_metadata().is_ok() => {
            return Some("it would replace a file");
        }
        Edit::Create(file, text) => (file, text),
    };
    if !store.secrets().can_show(text)
        || !store.secrets().can_show(file)
        || file.contains(['\n', '\t'])
    {
        return Some(UNSAFE);
    }
    let mut parts = Path::new(file).ancestors().filter(|part| !part.as_os_str().is_empty());
    (file.starts_with("../") || parts.any(|part| store.location.path.join(part).is_symlink()))
        .then_some("the file lies outside the store")
}

/// Inside a repository `git apply` takes paths from its root, and silently skips all others.
fn base(store: &Path) -> (PathBuf, String) {
    let base = Checkout::top_of(store);
    let parts = store.strip_prefix(&base).into_iter().flatten();
    let prefix = parts.map(|part| format!("{}/", part.to_string_lossy())).collect();
    (base, prefix)
}

fn diff(store: &Store, prefix: &str, texts: &Overlay) -> Result<String, String> {
    let mut out = String::new();
    for (file, new) in texts {
        let doc = store.find_file(file).map(|id| &store[id]).filter(|doc| doc.file == *file);
        let bom = if doc.is_some_and(|doc| doc.encoding == Encoding::Utf8WithBom) {
            "\u{feff}"
        } else {
            ""
        };
        let (old, new) = ([bom, doc.map_or("", |doc| &doc.text)].concat(), [bom, new].concat());
        // Only LF ends a line for git and patch.
        let [old, new] = [&old, &new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
        let changes = similar::capture_diff_slices(similar::Algorithm::Patience, &old, &new);
        let name = |side: &str| header_name(&format!("{side}/{prefix}{file}"));
        let _ = writeln!(
            out,
            "--- {}\n+++ {}",
            doc.map_or("/dev/null".to_owned(), |_| name("a")),
            name("b")
        );
        for hunk in similar::group_diff_ops(changes, 3) {
            let _ = writeln!(out, "{}", similar::udiff::UnifiedHunkHeader::new(&hunk));
            for change in hunk.iter().flat_map(|operation| operation.iter_changes(&old, &new)) {
                let line: &str = change.value();
                if !store.secrets().can_show(line.trim_start_matches('\u{feff}')) {
                    return Err(format!(
                        "the patch is withheld: its change to {file} would show \
                         a secret or hidden characters"
                    ));
                }
                let _ = write!(
                    out,
                    "{}{line}{}",
                    change.tag(),
                    if line.ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" }
                );
            }
        }
    }
    Ok(out)
}

/// Both programs read a name in C quotes, and would otherwise end it at a space.
fn header_name(name: &str) -> String {
    if name.contains([' ', '"', '\\']) {
        format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
    } else {
        name.to_owned()
    }
}
