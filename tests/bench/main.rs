//! Times whole processes, memlint beside its peers. `just bench [STORE [REPO]]` runs it.

mod generate;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use generate::Kind;

const MEMLINT: &str = env!("CARGO_BIN_EXE_memlint");
/// Each row is repeated for about this long, within these numbers of rounds.
const BUDGET: Duration = Duration::from_secs(3);
const ROUNDS: std::ops::Range<usize> = 3..300;

/// The name, the notes, the bytes of each, and how alike they are.
const STORES: [(&str, usize, usize, Kind); 9] = [
    ("10 notes", 10, 1500, Kind::Varied),
    ("96 notes", 96, 4700, Kind::Varied),
    ("437 notes", 437, 4350, Kind::Varied),
    ("500 notes", 500, 700, Kind::Varied),
    ("5,000 notes", 5000, 700, Kind::Varied),
    ("5,454 notes", 5454, 700, Kind::Varied),
    ("50,000 notes", 50_000, 700, Kind::Varied),
    ("5,000 from a template", 5000, 700, Kind::Template),
    ("5,000 identical", 5000, 700, Kind::Identical),
];

fn main() {
    // Outside any repository, so that no store has one by accident.
    let scratch = tempfile::tempdir().unwrap();
    let bench = Bench { root: memlint_core::layouts::real(scratch.path()) };
    let given: Vec<_> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .map(|path| Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path))
        .collect();
    println!(
        "| Store | MB | memlint | agnix | rumdl | agnix / memlint |\n|---|--:|--:|--:|--:|--:|"
    );
    if let Some(store) = given.first() {
        let copy = bench.root.join("given/memory");
        copy_tree(store, &copy);
        bench.against_peers("given", &copy);
        return given.get(1).into_iter().for_each(|repo| bench.with_repository(&copy, repo));
    }
    for (name, notes, bytes, kind) in STORES {
        generate::store(&bench.store(name), notes, bytes, kind, 1);
        bench.against_peers(name, &bench.store(name));
    }
    bench.commands(["96 notes", "5,454 notes"]);
    generate::home(&bench.root, 200, 50);
    println!(
        "\n`--all` on 200 projects of 50 notes: {}",
        shown(medians(&[&|| bench.command(MEMLINT, &["--all"])])[0])
    );
}

struct Bench {
    root: PathBuf,
}

impl Bench {
    fn store(&self, name: &str) -> PathBuf {
        self.root.join(name.replace([' ', ','], "")).join("memory")
    }

    fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .env("HOME", &self.root)
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command
            .args(arguments)
            .current_dir(&self.root)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command
    }

    fn against_peers(&self, name: &str, store: &Path) {
        let path = store.to_str().unwrap();
        let times = medians(&[
            &|| self.command(MEMLINT, &[path]),
            &|| self.command("agnix", &["--max-files", "0", path]),
            &|| self.command("rumdl", &["check", "--no-cache", "--enable", "MD057", path]),
        ]);
        let ratio = times[0].zip(times[1]).map_or("-".to_owned(), |(ours, theirs)| {
            format!("{:.1}", theirs.div_duration_f64(ours))
        });
        println!(
            "| {name} | {:.2} | {} | {} | {} | {ratio} |",
            size(store) as f64 / 1e6,
            shown(times[0]),
            shown(times[1]),
            shown(times[2])
        );
    }

    fn with_repository(&self, store: &Path, repo: &Path) {
        let again =
            || self.command(MEMLINT, &[store.to_str().unwrap(), "--repo", repo.to_str().unwrap()]);
        let first = || {
            let _ = fs::remove_dir_all(self.root.join(".cache"));
            again()
        };
        println!(
            "\nWith the repository: {} the first time, {} again",
            shown(medians(&[&first])[0]),
            shown(medians(&[&again])[0])
        );
    }

    fn commands(&self, names: [&str; 2]) {
        println!("\n| Command | {} |\n|---|--:|--:|", names.join(" | "));
        let row = |label: &str, command: &dyn Fn(&Path) -> Command| {
            let times = names.map(|name| shown(medians(&[&|| command(&self.store(name))])[0]));
            println!("| {label} | {} |", times.join(" | "));
        };
        let formats = ["text", "json", "markdown", "sarif", "github", "html"]
            .map(|format| format!("--format {format}"));
        for words in formats.iter().map(String::as_str).chain(["doctor", "review", "patch"]) {
            row(words, &|store| {
                self.command(MEMLINT, &words.split(' ').chain(store.to_str()).collect::<Vec<_>>())
            });
        }
        let hook = |store: &Path, name: &str, file: Option<PathBuf>| {
            let (project, event) = (store.parent(), self.root.join("event.json"));
            let json = serde_json::json!({"hook_event_name": name, "cwd": project, "tool_name": "Write", "tool_input": {"file_path": file}});
            fs::write(&event, json.to_string()).unwrap();
            let mut command = self.command(MEMLINT, &["hook"]);
            command.stdin(File::open(event).unwrap());
            command
        };
        row("hook, at start-up", &|store| hook(store, "SessionStart", None));
        row("hook, after a write to memory", &|store| {
            hook(store, "PostToolUse", Some(store.join("MEMORY.md")))
        });
        row("hook, after a write elsewhere", &|store| {
            hook(store, "PostToolUse", Some(store.with_file_name("README.md")))
        });
    }
}

/// The commands take turns, so that a busy moment slows them all. `None` for one that is not installed.
fn medians(commands: &[&dyn Fn() -> Command]) -> Vec<Option<Duration>> {
    let time = |mut command: Command| {
        let start = Instant::now();
        let status = command.status().ok()?;
        let elapsed = start.elapsed();
        assert!(matches!(status.code(), Some(0 | 1)), "{command:?} ended with {status}");
        Some(elapsed)
    };
    let (start, mut times) = (Instant::now(), vec![Vec::new(); commands.len()]);
    for _ in (0..ROUNDS.end).take_while(|round| *round < ROUNDS.start || start.elapsed() < BUDGET) {
        commands.iter().zip(&mut times).for_each(|(command, times)| times.extend(time(command())));
    }
    times.iter_mut().for_each(|times| times.sort());
    times.iter().map(|times| times.get(times.len() / 2).copied()).collect()
}

fn shown(time: Option<Duration>) -> String {
    time.map_or("not installed".to_owned(), |time| format!("{:.1} ms", time.as_secs_f64() * 1000.0))
}

fn size(path: &Path) -> u64 {
    if path.is_dir() {
        memlint_core::layouts::children(path).iter().map(|child| size(child)).sum()
    } else {
        path.metadata().unwrap().len()
    }
}

fn copy_tree(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for child in memlint_core::layouts::children(from) {
        let copy = to.join(child.file_name().unwrap());
        if child.is_dir() {
            copy_tree(&child, &copy);
        } else {
            fs::copy(&child, &copy).unwrap();
        }
    }
}
