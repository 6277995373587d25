//! The harness for testing a pass on real files in a temporary folder. See [`Pass`] for an example.
//!
//! A fixture has a home folder and a project of its own, so no test sees the user's memory. Its
//! methods panic on failure, as a test should.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::layouts::{Overlay, Request, locate, real, snapshot};
use crate::run::report::{Check, Report, Reported, Status};
use crate::run::{Baseline, Invocation, Plan, Registration, Registry, Settings, lint};
use crate::{Date, Doubt, Machine, Mode, Online, Pass, Snapshot};

/// The date that a fixture is judged by unless it sets another.
pub const TODAY: Date = jiff::civil::date(2027, 1, 15);

/// A store, its project and a home folder.
pub struct Fixture {
    _folder: tempfile::TempDir,
    root: PathBuf,
    store: PathBuf,
    request: Request,
    invocation: Invocation,
    options: serde_json::Map<String, Value>,
}

/// The report on a [`Fixture`].
pub struct Linted {
    /// The whole report.
    pub report: Report,
}

impl Fixture {
    /// An empty Claude Code store at `memory/`, outside the project.
    pub fn claude() -> Self {
        Self::new("memory")
    }

    /// An empty Agent-Context store in the project.
    pub fn agent_context() -> Self {
        Self::new("project/.agent-context/memory")
    }

    /// An empty `.aioson` folder in the project.
    pub fn aioson() -> Self {
        Self::new("project/.aioson")
    }

    fn new(store: &str) -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let root = real(folder.path());
        for name in [store, "home", "project"] {
            std::fs::create_dir_all(root.join(name)).expect("a folder of the fixture");
        }
        let store = root.join(store);
        let request = Request { paths: vec![store.clone()], ..Request::default() };
        let invocation =
            Invocation { date: Some(TODAY), mode: Mode::Lint, verbose: false, online: None };
        Self { _folder: folder, root, store, request, invocation, options: serde_json::Map::new() }
    }

    /// The folder that holds `home/`, `project/` and the store.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Writes a file at this path from [`root`](Self::root).
    pub fn write(self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Self {
        let path = self.root.join(path);
        std::fs::create_dir_all(path.parent().expect("a file has a folder"))
            .expect("the file's folder");
        std::fs::write(path, content).expect("a file of the fixture");
        self
    }

    /// Writes a file of the store.
    pub fn file(self, file: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.store.join(file);
        self.write(path, content)
    }

    /// Writes `NAME.md` with frontmatter, and adds it to the index. `kind` is its `type`.
    pub fn note(self, name: &str, kind: &str, description: &str, body: &str) -> Self {
        let index = std::fs::read_to_string(self.store.join("MEMORY.md")).unwrap_or_default();
        let text = format!(
            "---\nname: {name}\ndescription: {}\ntype: {kind}\n---\n\n{body}\n",
            Value::from(description)
        );
        self.file(&format!("{name}.md"), text)
            .file("MEMORY.md", format!("{index}- [{name}]({name}.md)\n"))
    }

    /// Writes a file of the project, and judges the store against the project.
    pub fn project_file(mut self, file: &str, content: impl AsRef<[u8]>) -> Self {
        self.request.repo = Some(self.root.join("project"));
        self.write(Path::new("project").join(file), content)
    }

    /// Runs git in the project, which becomes a repository on the branch `main` if it is not one yet.
    pub fn git(mut self, arguments: &[&str]) -> Self {
        let project = self.root.join("project");
        let init =
            (!project.join(".git").exists()).then_some(["init", "-q", "-b", "main"].as_slice());
        for arguments in init.into_iter().chain([arguments]) {
            let mut git = Command::new("git");
            git.env_clear()
                .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
                .env("HOME", self.root.join("home"));
            for role in ["AUTHOR", "COMMITTER"] {
                let fields = [
                    ("NAME", "Test"),
                    ("EMAIL", "test@example.com"),
                    ("DATE", "2026-12-01T12:00:00Z"),
                ];
                git.envs(fields.map(|(field, value)| (format!("GIT_{role}_{field}"), value)));
            }
            let done =
                git.args(arguments).current_dir(&project).output().expect("git is installed");
            assert!(
                done.status.success(),
                "git {arguments:?}: {}",
                String::from_utf8_lossy(&done.stderr)
            );
        }
        self.request.repo = Some(project);
        self
    }

    /// Commits all that has changed in the project.
    pub fn commit(self, message: &str) -> Self {
        self.git(&["add", "-A"]).git(&["commit", "-q", "--allow-empty", "-m", message])
    }

    /// Changes which stores are linted. Relative paths count from `project/`.
    pub fn request(mut self, change: impl FnOnce(&mut Request)) -> Self {
        change(&mut self.request);
        self
    }

    /// Sets an option of the pass.
    pub fn option(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.options.insert(key.to_owned(), value.into());
        self
    }

    /// Sets the date to judge by.
    pub fn today(mut self, today: Date) -> Self {
        self.invocation.date = Some(today);
        self
    }

    /// Runs as this command does.
    pub fn mode(mut self, mode: Mode) -> Self {
        self.invocation.mode = mode;
        self
    }

    /// Runs as with `-v`.
    pub fn verbose(mut self) -> Self {
        self.invocation.verbose = true;
        self
    }

    /// Runs as with `--online`.
    pub fn online(mut self, online: Online) -> Self {
        self.invocation.online = Some(online);
        self
    }

    /// The fixture as a machine whose working directory is the project.
    pub fn machine(&self) -> Machine {
        let home = self.root.join("home");
        Machine {
            cwd: self.root.join("project"),
            claude_config_dir: None,
            variables: Default::default(),
            managed_dir: self.root.join("managed"),
            config_dir: home.join(".config/memlint"),
            cache_dir: home.join(".cache/memlint"),
            state_dir: home.join(".local/state/memlint"),
            home,
        }
    }

    /// The stores as a pass would see them.
    pub fn snapshot(&self) -> Snapshot {
        let located = locate(&self.machine(), &self.request, self.invocation.mode)
            .expect("the fixture has a store");
        snapshot(&self.machine(), located, &Overlay::new())
    }

    /// Runs one pass. Panics if it does.
    pub fn lint<P: Pass>(&self) -> Linted {
        let pass = Registration::of::<P>();
        (pass.build)(self.options.clone()).expect("the options are valid");
        let snapshot = self.snapshot();
        let settings =
            Settings { options: [(P::NAME, self.options.clone())].into(), ..Settings::default() };
        let plan = Plan {
            registry: &Registry::new(vec![pass]).expect("the rule ids are unique"),
            invocation: &self.invocation,
            settings: &vec![settings.clone(); snapshot.stores.len()],
            user_settings: &settings,
            baseline: &Baseline::new(),
            progress: &|| {},
        };
        let report = lint(&snapshot, &plan);
        let mut checks = report.stores.iter().flat_map(|store| &store.checks);
        assert!(checks.all(|check| check.status != Status::Crashed), "the pass panicked");
        Linted { report }
    }
}

impl Linted {
    /// The findings of a rule, the best first. Panics if the rule did not run, so that a test of
    /// silence cannot pass by accident.
    pub fn findings(&self, rule: &str) -> Vec<&Reported> {
        assert!(
            self.checks(rule).any(|check| check.status != Status::Skipped),
            "`{rule}` did not run: {:?}",
            self.skipped(rule)
        );
        self.report.findings().filter(|finding| finding.rule.id == rule).collect()
    }

    /// The only finding of a rule.
    pub fn one(&self, rule: &str) -> &Reported {
        let findings = self.findings(rule);
        assert_eq!(findings.len(), 1, "`{rule}` found {findings:#?}");
        findings[0]
    }

    /// The `file:line` of each finding of a rule, by file and line.
    pub fn places(&self, rule: &str) -> Vec<String> {
        let mut findings = self.findings(rule);
        findings.sort_by_key(|finding| (&finding.at.file, finding.at.line));
        findings.iter().map(|finding| finding.at.label()).collect()
    }

    /// The doubts of a rule.
    pub fn doubts(&self, rule: &str) -> Vec<&Doubt> {
        let doubts = self.report.stores.iter().flat_map(|store| &store.doubts);
        doubts.filter(|doubt| doubt.rule.id == rule).collect()
    }

    /// Why a rule, or a part of it, was skipped.
    pub fn skipped(&self, rule: &str) -> Option<&str> {
        self.checks(rule).find_map(|check| check.reason.as_deref())
    }

    fn checks<'a, 'r>(&'a self, rule: &'r str) -> impl Iterator<Item = &'a Check> + use<'a, 'r> {
        self.report
            .stores
            .iter()
            .flat_map(|store| &store.checks)
            .filter(move |check| check.rule.id == rule)
    }
}
