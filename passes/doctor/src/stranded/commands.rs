//! The shell commands that bring a store's notes to another folder, and overwrite nothing.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use memlint_core::layouts::{children, read_text, real};
use memlint_core::text::file_names::{ARCHIVE, stem};
use memlint_core::text::{digest, list, shell_word};
use memlint_core::{Finding, Store};

use super::diagnosis::Transfer;

const INDEX: &str = "MEMORY.md";

/// Knows which names the commands so far will have taken.
#[derive(Default)]
pub struct Planner {
    taken: BTreeSet<PathBuf>,
}

impl Planner {
    /// `finding` with its commands. None if the destination already has all that the store holds.
    pub fn add_commands(
        &mut self,
        mut finding: Finding,
        store: &Store,
        Transfer { to, keeps_source }: &Transfer,
    ) -> Option<Finding> {
        let from = &store.location.path;
        let suffix = digest([from.as_os_str().as_encoded_bytes()]);
        let own_folder = format!("from-{}", &suffix[..6]);
        let (mut lacks_files, mut shares_files) = (false, false);
        let (mut names, mut renamed) = (Vec::new(), Vec::new());
        for entry in children(from) {
            let name = entry.file_name()?.to_string_lossy().into_owned();
            let other = match name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()) {
                _ if name == ARCHIVE => format!("{ARCHIVE}/{own_folder}"),
                Some((stem, extension)) => format!("{stem}-{}.{extension}", &suffix[..6]),
                None => format!("{name}-{}", &suffix[..6]),
            };
            if name == INDEX || is_in(&entry, &to.join(&name)) {
                shares_files |= name != INDEX && entry.is_file();
                continue;
            }
            names.push(name.clone());
            let is_copied = is_in(&entry, &to.join(&other));
            let is_taken =
                to.join(&name).symlink_metadata().is_ok() || !self.taken.insert(to.join(&name));
            lacks_files |= !is_copied;
            if is_taken {
                renamed.push((name, other));
            }
        }
        if !lacks_files && !lacks_lines(from, to, &renamed) {
            return None;
        }
        if to.starts_with(from) {
            return Some(finding);
        }

        // Renaming would lead the links between notes astray, and a folder of their own keeps them.
        // Notes that are in both stores would then be there twice.
        let by_path = linking(store, &renamed, as_linked);
        let nests = !by_path.is_empty()
            && !*keeps_source
            && !shares_files
            && !to.join(&own_folder).exists();
        let by_name =
            linking(store, &renamed, |name| format!("[[{}", stem(name.trim_start_matches('.'))));
        let details = if nests {
            let taken = list(renamed.drain(..).map(|(old, _)| old), 10);
            vec![format!(
                "The notes go into {own_folder}/, as these names are taken there: {taken}"
            )]
        } else {
            let taken = list(renamed.iter().map(|(old, new)| format!("{old} becomes {new}")), 10);
            let taken =
                (!renamed.is_empty()).then(|| format!("These names are taken there: {taken}"));
            let mend = |link| format!("Then give the new name to the link to {link}");
            taken.into_iter().chain(by_path.iter().map(mend)).collect()
        };
        let mend = |link| {
            format!("Then make the [[link]] to {link} a link by path, as two notes have that name")
        };
        finding =
            details.into_iter().chain(by_name.iter().map(mend)).fold(finding, Finding::detail);

        let folder = if nests { to.join(&own_folder) } else { to.clone() };
        let verb = if *keeps_source { "cp -Rn" } else { "mv -n" };
        let has_archives = renamed.iter().any(|(old, _)| old == ARCHIVE);
        let deepest = if has_archives { folder.join(ARCHIVE) } else { folder.clone() };
        finding = finding.command(format!("mkdir -p {}", word(&deepest)));
        for (old, new) in &renamed {
            let (old, new) = (from.join(old), to.join(new));
            // A folder that is there already would be entered, not skipped.
            let source = if *keeps_source && old.is_dir() { old.join(".") } else { old };
            finding = finding.command(format!("{verb} {} {}", word(&source), word(&new)));
        }
        let kept_back = renamed.iter().filter(|_| *keeps_source).map(|(old, _)| old.as_str());
        let but: String =
            kept_back.chain([INDEX]).map(|name| format!(" ! -name {}", shell_word(name))).collect();
        finding = finding.command(format!(
            "find {} -mindepth 1 -maxdepth 1{but} -exec {verb} {{}} {} \\;",
            word(from),
            word(&folder)
        ));
        finding = mend_symlinks(from, &folder, &names, &renamed)
            .into_iter()
            .fold(finding, Finding::command);
        if from.join(INDEX).is_file() {
            let [old, new, kept] = [from.join(INDEX), to.join(INDEX), from.join("MEMORY.md.moved")]
                .map(|it| word(&it));
            let edits = match nests {
                true => nest_links(from, &names, &own_folder),
                false => renamed.iter().map(|(old, new)| relink("(<` ", old, new)).collect(),
            };
            let edits: String =
                edits.iter().map(|edit| format!(" -e {}", shell_word(edit))).collect();
            let lines =
                if edits.is_empty() { format!("cat {old}") } else { format!("sed{edits} {old}") };
            let append = |lines| format!("{{ [ ! -s {new} ] || echo; {lines}; }} >> {new}");
            finding = finding.command(match keeps_source {
                true => append(format!("{lines} | grep -vxFf {new} || true")),
                false => format!("{} && mv -n {old} {kept}", append(lines)),
            });
        }
        Some(finding)
    }
}

fn word(path: &Path) -> String {
    shell_word(&path.to_string_lossy())
}

/// How a link to the note or into the folder `name` starts.
fn as_linked(name: &str) -> String {
    if name.contains('.') { name.to_owned() } else { format!("{name}/") }
}

/// "`name` in `file`" for each file that has a renamed name, in the form that `spell` gives it. The
/// commands mend the paths in the index.
fn linking(store: &Store, renamed: &[(String, String)], spell: fn(&str) -> String) -> Vec<String> {
    let mut found = Vec::new();
    for (name, _) in renamed {
        let link = spell(name);
        let is_in_name = |c: char| c.is_alphanumeric() || "-_".contains(c);
        let has_link = |text: &str, link: &str| {
            text.match_indices(link).any(|(at, _)| {
                !text[..at].ends_with(is_in_name)
                    && (link.ends_with('/') || !text[at + link.len()..].starts_with(is_in_name))
            })
        };
        let docs = store.documents.iter().filter(|doc| {
            (doc.file != INDEX || link.starts_with("[["))
                && (has_link(&doc.text, &link) || has_link(&doc.text, &link.replace(' ', "%20")))
        });
        found.extend(docs.map(|doc| format!("{name} in {}", doc.file)));
    }
    found
}

/// The commands that point the symbolic links among `names` at their files again, once in `to`.
fn mend_symlinks(
    from: &Path,
    to: &Path,
    names: &[String],
    renamed: &[(String, String)],
) -> Vec<String> {
    let new_place = |path: &Path| {
        let name = names.iter().find(|name| path.starts_with(from.join(name)))?;
        let new = renamed.iter().find(|(old, _)| old == name).map_or(name, |(_, new)| new);
        Some(
            to.join(new)
                .iter()
                .chain(path.strip_prefix(from.join(name)).ok()?)
                .collect::<PathBuf>(),
        )
    };
    let mut due: Vec<_> = names.iter().map(|name| from.join(name)).collect();
    let mut commands = Vec::new();
    while let Some(path) = due.pop() {
        let Ok(written) = path.read_link() else {
            due.extend(children(&path));
            continue;
        };
        let target = real(&path);
        let moved = new_place(&target);
        let holds = match written.is_relative() {
            true => moved.is_some() && renamed.is_empty(),
            false => moved.is_none(),
        };
        if let Some(link) = new_place(&path).filter(|_| !holds && path.exists()) {
            let (link, target) = (word(&link), word(&moved.unwrap_or(target)));
            commands.push(format!("[ ! -L {link} ] || ln -sfn {target} {link}"));
        }
    }
    commands
}

/// Whether `copy` has all of the file or folder `original`.
fn is_in(original: &Path, copy: &Path) -> bool {
    if original.is_dir() && !original.is_symlink() {
        let is_copied =
            |inner: &PathBuf| inner.file_name().is_some_and(|name| is_in(inner, &copy.join(name)));
        return children(original).iter().all(is_copied);
    }
    (original.is_symlink() && real(original) == real(copy))
        || read_text(copy)
            .is_ok_and(|copy| read_text(original).is_ok_and(|original| original == copy))
}

/// Whether the index in `from` has a line that the one in `to` lacks, leaving aside renamed notes.
fn lacks_lines(from: &Path, to: &Path, renamed: &[(String, String)]) -> bool {
    let [old, new] = [from, to].map(|folder| read_text(&folder.join(INDEX)).unwrap_or_default());
    let present: BTreeSet<_> = new.lines().chain([""]).map(str::trim).collect();
    old.lines().any(|line| {
        !present.contains(line.trim()) && !renamed.iter().any(|(name, _)| line.contains(name))
    })
}

/// The `sed` commands that lead the relative links and bare `names` of an index into `folder`.
fn nest_links(from: &Path, names: &[String], folder: &str) -> Vec<String> {
    let index = read_text(&from.join(INDEX)).unwrap_or_default();
    let is_bare = |name: &&String| {
        ["`", " ", "`./", " ./"]
            .iter()
            .any(|lead| index.contains(&format!("{lead}{}", as_linked(name))))
    };
    let bare =
        names.iter().filter(is_bare).map(|name| relink("` ", name, &format!("{folder}/{name}")));
    let links =
        format!(r"s|\(](<\{{0,1\}}\)\(\./\)*\([^)</#~:][^):]*\(:[0-9]*\)*)\)|\1{folder}/\3|g");
    bare.chain([links]).collect()
}

/// A `sed` command that renames a note or folder where it follows one of the characters `leads`.
fn relink(leads: &str, old: &str, new: &str) -> String {
    let escaped = |name: &str, special: &str| -> String {
        name.chars()
            .flat_map(|c| special.contains(c).then_some('\\').into_iter().chain([c]))
            .collect()
    };
    let slash = &as_linked(old)[old.len()..];
    format!(
        r"s|\([{leads}]\(\./\)*\){}{slash}|\1{}{slash}|g",
        escaped(old, r"\.[*^$|"),
        escaped(new, r"\&|")
    )
}
