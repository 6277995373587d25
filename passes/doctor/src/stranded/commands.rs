//! The shell commands that bring a store's notes to another folder, and overwrite nothing.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use memlint_core::layouts::{children, read_text};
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
        let (mut lacks_files, mut renamed) = (false, Vec::new());
        for entry in children(from) {
            let name = entry.file_name()?.to_string_lossy().into_owned();
            let other = match name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()) {
                Some((stem, extension)) => format!("{stem}-{}.{extension}", &suffix[..6]),
                None => format!("{name}-{}", &suffix[..6]),
            };
            if name == INDEX || is_in(&entry, &to.join(&name)) {
                continue;
            }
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

        let word = |path: &Path| shell_word(&path.to_string_lossy());
        let verb = if *keeps_source { "cp -Rn" } else { "mv -n" };
        finding = finding.command(format!("mkdir -p {}", word(to)));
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
            word(to)
        ));
        if from.join(INDEX).is_file() {
            let [old, new, kept] = [from.join(INDEX), to.join(INDEX), from.join("MEMORY.md.moved")]
                .map(|it| word(&it));
            let edits: String = renamed
                .iter()
                .map(|(old, new)| format!(" -e {}", shell_word(&relink(old, new))))
                .collect();
            let lines =
                if edits.is_empty() { format!("cat {old}") } else { format!("sed{edits} {old}") };
            let append = |lines| format!("{{ [ ! -s {new} ] || echo; {lines}; }} >> {new}");
            finding = finding.command(match keeps_source {
                true => append(format!("{lines} | grep -vxFf {new} || true")),
                false => format!("{} && mv -n {old} {kept}", append(lines)),
            });
        }
        if !renamed.is_empty() {
            let names = list(renamed.iter().map(|(old, new)| format!("{old} becomes {new}")), 10);
            finding = finding.detail(format!("These names are taken there: {names}"));
        }
        Some(finding)
    }
}

/// Whether `copy` has all of the file or folder `original`.
fn is_in(original: &Path, copy: &Path) -> bool {
    if original.is_dir() && !original.is_symlink() {
        let is_copied =
            |inner: &PathBuf| inner.file_name().is_some_and(|name| is_in(inner, &copy.join(name)));
        return children(original).iter().all(is_copied);
    }
    read_text(copy).is_ok_and(|copy| read_text(original).is_ok_and(|original| original == copy))
}

/// Whether the index in `from` has a line that the one in `to` lacks, leaving aside renamed notes.
fn lacks_lines(from: &Path, to: &Path, renamed: &[(String, String)]) -> bool {
    let [old, new] = [from, to].map(|folder| read_text(&folder.join(INDEX)).unwrap_or_default());
    let present: BTreeSet<_> = new.lines().chain([""]).map(str::trim).collect();
    old.lines().any(|line| {
        !present.contains(line.trim()) && !renamed.iter().any(|(name, _)| line.contains(name))
    })
}

/// A `sed` command that renames a note or folder where a line points to it.
fn relink(old: &str, new: &str) -> String {
    let escaped = |name: &str, special: &str| -> String {
        name.chars()
            .flat_map(|c| special.contains(c).then_some('\\').into_iter().chain([c]))
            .collect()
    };
    let slash = if old.contains('.') { "" } else { "/" };
    format!(
        r"s|\([(<` ]\(\./\)*\){}{slash}|\1{}{slash}|g",
        escaped(old, r"\.[*^$|"),
        escaped(new, r"\&|")
    )
}
