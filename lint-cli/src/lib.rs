//! The `memlint` command, as a library, so that a binary with more passes is tiny:
//!
//! ```ignore
//! use my_pass as _;
//!
//! fn main() -> std::process::ExitCode {
//!     memlint::main()
//! }
//! ```

mod args;
mod baseline;
mod commands;
mod output;
mod passes;
mod progress;
mod render;
mod session;
mod verdict;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use memlint_core::run::report::Report;
use memlint_core::text::file_names::is_markdown;
use memlint_core::{Secrets, layouts};

use args::{Cli, Command, Format};
use verdict::Verdict;

/// Runs memlint with this process's arguments and every pass that is linked in.
pub fn main() -> ExitCode {
    // A panic's message may quote a note, credentials and all, so only its place is shown.
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        output::tell(&format!("internal error at {place}; please report it"));
    }));
    // This thread works too, which saves starting another. The others start
    // while the arguments are read.
    let _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
    let arguments: Vec<_> = std::env::args_os().collect();
    let wants_json = arguments.windows(2).any(|two| two[0] == "--format" && two[1] == "json")
        || arguments.iter().any(|one| one == "--format=json");
    let cli = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(error) => {
            let _ = error.print();
            // Claude Code takes status 2 from a hook as an order to block.
            if !error.use_stderr() || arguments.iter().skip(1).any(|argument| argument == "hook") {
                return ExitCode::SUCCESS;
            }
            return refuse(error.to_string().lines().next().unwrap_or_default(), wants_json, None);
        }
    };
    let (result, file) = match check_writes(&cli) {
        Ok(()) => (commands::run(&cli), cli.shared.output.as_deref()),
        Err(error) => (Err(error), None),
    };
    match result {
        Ok(Verdict::Pass) => ExitCode::SUCCESS,
        Ok(Verdict::Fail) => ExitCode::FAILURE,
        Err(error) => {
            let error = error
                .lines()
                .map(|line| Secrets::default().scrub(line))
                .collect::<Vec<_>>()
                .join("\n");
            output::tell(&error);
            refuse(&error, cli.shared.format == Format::Json, file)
        }
    }
}

/// Refuses a file to write that is a memory, before anything can be written to it.
fn check_writes(cli: &Cli) -> Result<(), String> {
    let output = cli.shared.output.as_ref().filter(|_| !matches!(cli.command, Some(Command::Hook)));
    // A baseline may be kept in a store. Any other file is refused when it is read as one.
    let is_kept = |file: &Path| file.is_file() && !is_markdown(&file.to_string_lossy());
    let baseline = (cli.shared.baseline.as_ref())
        .filter(|file| matches!(cli.command, Some(Command::Baseline { .. })) && !is_kept(file));
    for (flag, file) in [("--output", output), ("--baseline", baseline)] {
        let Some(file) = file else { continue };
        if layouts::is_memory(&layouts::this_machine()?, file, &cli.stores().paths) {
            return Err(format!(
                "{flag} {} would replace a memory or become one; name a file outside the store",
                file.display()
            ));
        }
    }
    Ok(())
}

fn refuse(error: &str, as_json: bool, file: Option<&Path>) -> ExitCode {
    if as_json {
        let report = serde_json::json!({"version": Report::VERSION, "ok": false, "error": error});
        let _ = output::write(file, clap::ColorChoice::Never, &format!("{report:#}\n"));
    }
    ExitCode::from(2)
}
