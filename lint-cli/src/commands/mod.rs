//! The subcommands.

mod accept;
mod hook;
mod lint;
mod new_pass;
mod patch;
mod review;
mod rules;

use clap::CommandFactory;
use memlint_core::Mode;

use crate::args::{Cli, Command};
use crate::session::Session;
use crate::verdict::Verdict;

pub fn run(cli: &Cli) -> Result<Verdict, String> {
    let session = |mode| Session::new(&cli.shared, mode);
    let print = |text: &dyn Fn(&Session) -> Result<String, String>| {
        let session = session(Mode::Lint)?;
        session.print(&text(&session)?).map(|()| Verdict::Pass)
    };
    let stores = &cli.stores();
    match &cli.command {
        None => lint::run(&session(Mode::Lint)?, stores),
        Some(Command::Doctor(_)) => lint::run(&session(Mode::Doctor)?, stores),
        Some(Command::Review { limit, .. }) => review::run(&session(Mode::Review)?, stores, *limit),
        Some(Command::Patch { .. }) => patch::run(&session(Mode::Patch)?, stores),
        Some(Command::Baseline { accept_errors, .. }) => {
            accept::run(&session(Mode::Lint)?, stores, *accept_errors)
        }
        Some(Command::Hook) => Ok(hook::run(&cli.shared)),
        Some(Command::Passes) => print(&rules::list),
        Some(Command::Explain { rule }) => {
            print(&|session| rules::explain(&session.registry, rule))
        }
        Some(Command::NewPass { name, source, built_in }) => {
            print(&|session| new_pass::run(session, name, source.as_deref(), *built_in))
        }
        Some(Command::Schema) => {
            print(&|session| Ok(format!("{:#}\n", memlint_config::schema(&session.registry))))
        }
        Some(Command::Completions { shell }) => print(&|_| {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "memlint", &mut script);
            Ok(String::from_utf8_lossy(&script).into_owned())
        }),
    }
}
