//! A subagent's store, which goes by the agent's name and by the folder that it was started in.

use std::path::{Path, PathBuf};

use memlint_core::git::Git;
use memlint_core::layouts::claude::{SUBAGENTS, memory_home};
use memlint_core::layouts::{Checkout, real};
use memlint_core::{Context, Origin};

use super::agents::{self, Agent};
use super::diagnosis::{Diagnosis, Transfer};

pub fn diagnose(cx: &Context) -> Option<Diagnosis> {
    let (snapshot, path) = (cx.run.snapshot, &cx.store.location.path);
    let (machine, name) = (&snapshot.machine, path.file_name()?.to_str()?);
    let in_project =
        SUBAGENTS.iter().any(|folder| path.parent().is_some_and(|it| it.ends_with(folder)));
    let is_users = path.parent() == Some(&real(&memory_home(machine).join("agent-memory")));
    if !in_project && !is_users {
        return None;
    }
    let owner = path.ancestors().nth(3).filter(|_| !is_users);
    // The user's stores serve the agents of every project.
    let projects = match owner {
        Some(owner) => owner.ancestors().take_while(|it| *it != machine.home).collect(),
        None => snapshot.projects.iter().map(PathBuf::as_path).collect::<Vec<_>>(),
    };
    let folders =
        projects.iter().map(|project| project.join(".claude")).chain([machine.claude_dir()]);
    let defined: Vec<_> = folders.flat_map(|folder| agents::defined_in(&folder)).collect();
    let mut own: Vec<_> = defined.iter().filter(|agent| agent.store == name).collect();
    // The nearest definition hides the others, unless the store is everyone's.
    own.truncate(if is_users { usize::MAX } else { 1 });

    let home = memory_home(machine);
    let store_of = |agent: &Agent| agent.store_in(owner, &home).map(|store| real(&store));
    let is_used_by = |agent: &Agent| store_of(agent).as_ref() == Some(path);
    let unused = match own.first() {
        _ if own.iter().any(|agent| is_used_by(agent) || agent.names_a_store) => None,
        Some(agent) => Some(uses_another(agent, store_of(agent))),
        None => {
            let project = owner.map(Checkout::top_of);
            let plugins = agents::of_plugins(&machine.claude_dir(), project.as_deref());
            let heir = plugins.iter().find(|agent| {
                agent.memory.is_some() && (agent.name == name || agent.store == name)
            });
            let heir = heir.filter(|_| !plugins.iter().any(is_used_by));
            heir.map(|agent| uses_another(agent, store_of(agent)))
        }
    };
    unused.or_else(|| split(cx, owner?, name, own.first().copied()))
}

fn uses_another(agent: &Agent, store: Option<PathBuf>) -> Diagnosis {
    let file = agent.file.display();
    match (store, &agent.memory) {
        (Some(store), _) => {
            let why = format!("the subagent of {file} now uses {}", store.display());
            Diagnosis::moving("left-behind", why, &store)
        }
        (None, Some(memory)) => {
            let why = format!("the subagent of {file} has `memory: {memory}`");
            Diagnosis::new("never-loaded", why, "Correct `memory:`, or move the notes")
        }
        (None, None) => {
            let why = format!("the subagent of {file} has no `memory:` key");
            Diagnosis::new("never-loaded", why, "Add `memory:` with project, local or user to it")
        }
    }
}

/// The store of a subfolder or worktree, whose notes the agent lacks when it starts at the root.
fn split(cx: &Context, owner: &Path, name: &str, agent: Option<&Agent>) -> Option<Diagnosis> {
    let (snapshot, path) = (cx.run.snapshot, &cx.store.location.path);
    let within = path.strip_prefix(owner).ok()?;
    let checkout = Checkout::around(owner).filter(|checkout| checkout.top != snapshot.machine.home);
    let is_worktree = checkout.as_ref().is_some_and(|checkout| checkout.top != checkout.main);
    let defines =
        |folder: &Path| agent.is_some_and(|it| it.file.starts_with(folder.join(".claude/agents")));
    let root = match &checkout {
        Some(checkout) => Some(checkout.main.as_path()).filter(|main| main.join(".git").exists()),
        None => (owner.ancestors().skip(1).take_while(|above| *above != snapshot.machine.home))
            .filter(|above| above.join(within).is_dir() || defines(above))
            .last(),
    };
    let root = root.filter(|root| *root != owner)?;
    // A subfolder that defines the agent is a project of its own.
    if defines(owner) && checkout.as_ref().is_none_or(|checkout| checkout.top != owner) {
        return None;
    }
    let has_twin = snapshot.stores.iter().map(|store| &store.location).any(|other| {
        other.origin == Origin::Subagent
            && other.path != *path
            && other.path.starts_with(root)
            && other.path.ends_with(within)
    });
    let is_split =
        if is_worktree { has_untracked(path) } else { has_twin || root.join(within).is_dir() };
    let to = real(&root.join(within));
    let why = format!("{name} uses {} only if it starts there", path.display());
    let hint =
        format!("Copy the notes to {}, and start the subagent in {}", to.display(), root.display());
    let transfer = Some(Transfer { to, keeps_source: true });
    is_split.then(|| Diagnosis { transfer, ..Diagnosis::new("split", why, hint) })
}

/// Notes that git tracks reach the main checkout with their branch.
fn has_untracked(store: &Path) -> bool {
    Git::new(store)
        .run(&["ls-files", "--others", "--", "*.md"])
        .is_ok_and(|files| !files.is_empty())
}
