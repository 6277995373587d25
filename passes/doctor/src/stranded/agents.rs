//! The definitions of subagents, as far as they decide where memory is kept.

use std::path::{Path, PathBuf};

use memlint_core::layouts::claude::SUBAGENTS;
use memlint_core::layouts::{children, read_text};
use memlint_core::text::frontmatter::Frontmatter;

/// How deep the folders of definitions are searched.
const DEPTH: usize = 3;

pub struct Agent {
    pub file: PathBuf,
    /// Its name as that of a folder, without its plugin's.
    pub name: String,
    /// The name of its store's folder.
    pub store: String,
    /// The value of `memory:`.
    pub memory: Option<String>,
    /// Whether its prompt tells it to open such a store itself.
    pub names_a_store: bool,
}

impl Agent {
    /// Its store when it runs in `cwd`. `home` holds the stores for `memory: user`.
    pub fn store_in(&self, cwd: Option<&Path>, home: &Path) -> Option<PathBuf> {
        let folder = match self.memory.as_deref()? {
            "project" => cwd?.join(SUBAGENTS[0]),
            "local" => cwd?.join(SUBAGENTS[1]),
            "user" => home.join("agent-memory"),
            _ => return None,
        };
        Some(folder.join(&self.store))
    }
}

/// The agents that are defined in `folder/agents`.
pub fn defined_in(folder: &Path) -> Vec<Agent> {
    let (mut files, mut level) = (Vec::new(), vec![folder.join("agents")]);
    for _ in 0..DEPTH {
        let (inner, found): (Vec<_>, Vec<_>) =
            level.iter().flat_map(|folder| children(folder)).partition(|path| path.is_dir());
        files
            .extend(found.into_iter().filter(|file| file.extension().is_some_and(|it| it == "md")));
        level = inner;
    }
    files.into_iter().filter_map(read).collect()
}

/// The agents of the plugins that are installed in `claude_dir`, or kept in `project`.
pub fn of_plugins(claude_dir: &Path, project: Option<&Path>) -> Vec<Agent> {
    let inside = |folders: Vec<PathBuf>| folders.iter().flat_map(|it| children(it)).collect();
    // The cache has a folder for each marketplace, plugin and version.
    let installed: Vec<_> = inside(inside(children(&claude_dir.join("plugins/cache"))));
    let kept = project.into_iter().flat_map(|project| {
        [vec![project.to_owned()], children(project), children(&project.join("plugins"))].concat()
    });
    let agents = |plugin: PathBuf| {
        let manifest = read_text(&plugin.join(".claude-plugin/plugin.json")).ok()?;
        let manifest: serde_json::Value = serde_json::from_str(&manifest).ok()?;
        let prefix = folder_name(manifest["name"].as_str()?);
        let named =
            move |agent: Agent| Agent { store: format!("{prefix}-{}", agent.name), ..agent };
        Some(defined_in(&plugin).into_iter().map(named))
    };
    kept.chain(installed).filter_map(agents).flatten().collect()
}

fn read(file: PathBuf) -> Option<Agent> {
    let text = read_text(&file).ok()?;
    let frontmatter = Frontmatter::parse(&text)?;
    let value =
        |key| Some(text[frontmatter.field(&text, key)?.value.clone()].trim_matches(['"', '\'']));
    let name = folder_name(value("name").or(file.file_stem()?.to_str())?);
    let (memory, names_a_store) =
        (value("memory").map(str::to_owned), text.contains("agent-memory"));
    Some(Agent { store: name.clone(), name, memory, names_a_store, file })
}

fn folder_name(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-")
}
