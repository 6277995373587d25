//! `memlint new-pass`: a working pass to start from.

use std::path::{Path, PathBuf};

use memlint_core::layouts::{read_text, real};

use crate::session::Session;

const MANIFEST: &str = include_str!("../../templates/pass/manifest.toml.in");
const BUILT_IN_MANIFEST: &str = include_str!("../../templates/pass/built-in-manifest.toml.in");
const LIB: &str = include_str!("../../templates/pass/lib.rs.in");
const RULE: &str = include_str!("../../templates/pass/rule.rs.in");
const MAIN: &str = include_str!("../../templates/pass/main.rs.in");
const MANUAL: &str = include_str!("../../templates/pass/manual.md.in");
const TEST: &str = include_str!("../../templates/pass/test.rs.in");

/// What a rule's folder cannot be called: Rust's keywords, the roots of a crate, and the crates
/// that the template uses.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield lib main bin memlint_core schemars serde";

pub fn run(
    session: &Session,
    name: &str,
    source: Option<&Path>,
    is_built_in: bool,
) -> Result<String, String> {
    let is_word = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_lowercase())
            && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    if !name.split('-').all(is_word) {
        return Err(format!(
            "`{name}` cannot name a pass; use lower-case words with dashes, as in `team-style`"
        ));
    }
    let module = name.replace('-', "_");
    if RESERVED.split_whitespace().any(|word| word == module) {
        return Err(format!("`{name}` cannot name a Rust module; try `{name}-check`"));
    }
    if session.registry.select(name).is_ok() {
        return Err(format!("a pass or rule is already called `{name}`"));
    }
    let built_from = Path::new(env!("CARGO_MANIFEST_DIR")).parent().map(Path::to_owned);
    let source = source.map(|source| real(&session.machine.cwd.join(source))).or(built_from);
    let source = source.filter(|source| source.join("lint-core/Cargo.toml").exists());
    let source = source.ok_or(
        "a pass is built against memlint's source; clone it and name the clone with --source DIR",
    )?;

    let (package, krate) = (format!("memlint-pass-{name}"), format!("memlint_pass_{module}"));
    let kind: String = name.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    let path =
        |folder: &str| serde_json::Value::from(source.join(folder).to_string_lossy()).to_string();
    let fill = |template: &str| {
        let values = [
            ("@NAME@", name),
            ("@MODULE@", &module),
            ("@CRATE@", &krate),
            ("@TYPE@", &format!("{kind}Pass")),
            ("@CORE@", &path("lint-core")),
            ("@CLI@", &path("lint-cli")),
        ];
        values.iter().fold(template.to_owned(), |text, (hole, value)| text.replace(hole, value))
    };
    let folder = if is_built_in {
        source.join("passes").join(name)
    } else {
        session.machine.cwd.join(&package)
    };
    let [rule, manual] = ["mod.rs", "manual.md"].map(|file| format!("src/{module}/{file}"));
    let mut files =
        vec![("src/lib.rs", LIB), (&rule, RULE), (&manual, MANUAL), ("tests/pass/main.rs", TEST)];
    files.extend_from_slice(if is_built_in {
        &[("Cargo.toml", BUILT_IN_MANIFEST)]
    } else {
        &[("Cargo.toml", MANIFEST), ("src/main.rs", MAIN), (".gitignore", "/target\n")]
    });
    std::fs::create_dir(&folder)
        .map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
    files.into_iter().try_for_each(|(file, template)| write(folder.join(file), &fill(template)))?;

    if !is_built_in {
        // The versions that memlint was tested with.
        if let Ok(lock) = read_text(&source.join("Cargo.lock")) {
            write(folder.join("Cargo.lock"), &lock)?;
        }
        return Ok(format!(
            "Made {package}. Next:\n  cd {package}\n  cargo test\n  cargo run -- explain {name}\n"
        ));
    }
    let version = env!("CARGO_PKG_VERSION");
    add_line(
        source.join("Cargo.toml"),
        "memlint-pass-",
        format!("{package} = {{ path = \"passes/{name}\", version = \"{version}\" }}"),
    )?;
    add_line(
        source.join("lint-cli/Cargo.toml"),
        "memlint-pass-",
        format!("{package}.workspace = true"),
    )?;
    add_line(
        source.join("lint-cli/src/passes.rs"),
        "use memlint_pass_",
        format!("use {krate} as _;"),
    )?;
    Ok(format!(
        "Made passes/{name} and linked it in. Next:\n  cargo test -p {package}\n  just docs\n"
    ))
}

/// Adds `line`, in order, to the run of lines that start with `start`.
fn add_line(file: PathBuf, start: &str, line: String) -> Result<(), String> {
    let text = read_text(&file).map_err(|error| format!("{}: {error}", file.display()))?;
    let mut lines: Vec<_> = text.lines().collect();
    let first = lines.iter().position(|old| old.starts_with(start)).unwrap_or(lines.len());
    let earlier = lines[first..]
        .iter()
        .take_while(|old| old.starts_with(start) && **old < line.as_str())
        .count();
    lines.insert(first + earlier, &line);
    write(file, &(lines.join("\n") + "\n"))
}

fn write(file: PathBuf, text: &str) -> Result<(), String> {
    let written = file
        .parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .and_then(|()| std::fs::write(&file, text));
    written.map_err(|error| format!("cannot write {}: {error}", file.display()))
}
