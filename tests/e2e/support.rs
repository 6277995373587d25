use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use memlint_core::layouts::children;
use memlint_core::testing::Fixture;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

/// A made-up password.
pub const PASSWORD: &str = "Vq7t2Lw9Kc4z";

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }
}

/// memlint, in the fixture's root and with its home.
pub fn command(fixture: &Fixture, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_memlint"));
    command
        .env_clear()
        .env("HOME", fixture.root().join("home"))
        .env("MEMLINT_MANAGED_SETTINGS_DIR", fixture.root().join("managed"))
        .envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    command.args(arguments).args(["--today", "2027-01-15"]).current_dir(fixture.root());
    command
}

pub fn finish(command: &mut Command, input: &str) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // It may end without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let done = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: done.status.code().unwrap(), out: text(done.stdout), err: text(done.stderr) }
}

pub fn run(fixture: &Fixture, arguments: &[&str]) -> Ran {
    finish(&mut command(fixture, arguments), "")
}

/// The report on the first store.
pub fn report(fixture: &Fixture, arguments: &[&str]) -> Value {
    run(fixture, &[arguments, &["--format", "json"]].concat()).json()["stores"][0].take()
}

/// The `file:line` of each finding of a rule.
pub fn places(store: &Value, rule: &str) -> Vec<String> {
    let findings =
        store["findings"].as_array().unwrap().iter().filter(|finding| finding["rule"] == rule);
    findings
        .map(|finding| format!("{}:{}", finding["file"].as_str().unwrap(), finding["line"]))
        .collect()
}

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Every file under `folder`, with its bytes.
pub fn files(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let of_child = |child: PathBuf| {
        if child.is_dir() {
            files(&child)
        } else {
            vec![(child.clone(), std::fs::read(child).unwrap())]
        }
    };
    children(folder).into_iter().flat_map(of_child).collect()
}

/// The demo as the fixture's project, with the history that its stale note needs.
pub fn demo() -> Fixture {
    let source = checkout().join("tests/demo");
    let copy = |fixture: Fixture, (file, bytes): (PathBuf, _)| {
        fixture.project_file(file.strip_prefix(&source).unwrap().to_str().unwrap(), bytes)
    };
    let fixture = files(&source).into_iter().fold(Fixture::claude(), copy).commit("Start");
    let (old, new) = ("src/receipts.py", "src/printing/receipts.py");
    fixture.git(&["mv", new, old]).commit("Flatten").git(&["mv", old, new]).commit("Move receipts")
}

/// A healthy store at `memory`.
pub fn healthy() -> Fixture {
    let note = "---\nname: ports\ndescription: Development ports\nscope: global\nconfidence: 1\n---\nThe gateway has 8443.\n";
    Fixture::claude()
        .file("MEMORY.md", "- [Ports](ports.md) — for development\n")
        .file("ports.md", note)
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..Config::default()
    }
}
