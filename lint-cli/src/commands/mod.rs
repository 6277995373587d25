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

use crate::args::{Cli, Command, Stores};
use crate::session::Session;
use crate::verdict::Verdict;

pub fn run(cli: &Cli) -> Result<Verdict, String> {
    let session = |mode| Session::new(&cli.shared, mode);
    let print = |text: &dyn Fn(&Session) -> Result<String, String>| {
        let session = session(Mode::Lint)?;
        session.print(&text(&session)?).map(|()| Verdict::Pass)
    };
    // Paths and `--all` may stand on either side of a subcommand.
    let with = |own: &Stores| Stores {
        paths: [cli.stores.paths.as_slice(), &own.paths].concat(),
        all: cli.stores.all || own.all,
    };
    match &cli.command {
        None => lint::run(&session(Mode::Lint)?, &cli.stores),
        Some(Command::Doctor(stores)) => lint::run(&session(Mode::Doctor)?, &with(stores)),
        Some(Command::Review { stores, limit }) => {
            review::run(&session(Mode::Review)?, &with(stores), *limit)
        }
        Some(Command::Patch { path }) => patch::run(
            &session(Mode::Patch)?,
            &with(&Stores { paths: path.iter().cloned().collect(), all: false }),
        ),
        Some(Command::Baseline { stores, accept_errors }) => {
            accept::run(&session(Mode::Lint)?, &with(stores), *accept_errors)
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
