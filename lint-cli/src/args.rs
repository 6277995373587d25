//! The command line.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use memlint_core::text::dates;
use memlint_core::{Date, Level};

/// Tells you what your coding agent's memory has lost, got wrong, repeated or finished.
/// It never changes a memory.
#[derive(Parser)]
#[command(name = "memlint", version, disable_help_subcommand = true)]
#[command(after_help = "Exit status: 0 no error, 1 an error-level finding or an incomplete run, \
                  2 nothing could be linted.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub stores: Stores,
    #[command(flatten)]
    pub shared: Shared,
}

impl Cli {
    /// The stores that were named. Paths and their flags may stand on either side of a subcommand.
    pub fn stores(&self) -> Stores {
        let own = match &self.command {
            Some(
                Command::Doctor(stores)
                | Command::Review { stores, .. }
                | Command::Baseline { stores, .. },
            ) => stores.clone(),
            Some(Command::Patch { path }) => {
                Stores { paths: path.iter().cloned().collect(), ..Stores::default() }
            }
            _ => Stores::default(),
        };
        Stores {
            paths: [self.stores.paths.as_slice(), &own.paths].concat(),
            all: self.stores.all || own.all,
            changed: self.stores.changed || own.changed,
        }
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Check the set-up: which folder is in use, stranded and unused memory, aioson's learning loop
    Doctor(Stores),
    /// List the pairs of memories that your agent should judge
    Review {
        #[command(flatten)]
        stores: Stores,
        /// Show only the best N pairs
        #[arg(long, value_name = "N")]
        limit: Option<usize>,
    },
    /// Print mechanical repairs to one store as a unified diff
    Patch {
        /// A store, its index file or a project [default: the current project]
        path: Option<PathBuf>,
    },
    /// Accept today's findings, so that later runs show only new ones
    Baseline {
        #[command(flatten)]
        stores: Stores,
        /// Accept error-level findings too
        #[arg(long)]
        accept_errors: bool,
    },
    /// Answer a Claude Code hook on standard input
    Hook,
    /// List the passes and their rules; --format markdown gives every manual
    Passes,
    /// Show a rule's manual and options
    Explain {
        /// A rule's id, as in `stale`
        rule: String,
    },
    /// Make a crate that holds a new pass, and a memlint binary with it
    NewPass {
        /// The name of the pass, in lower case with dashes
        name: String,
        /// Depend on this checkout of memlint [default: the one that this binary was built from]
        #[arg(long, value_name = "DIR")]
        source: Option<PathBuf>,
        /// Add the pass to the checkout's own passes instead
        #[arg(long)]
        built_in: bool,
    },
    /// Print the JSON schema of memlint.toml
    Schema,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

#[derive(Args, Clone, Default)]
pub struct Stores {
    /// Stores, their index files or projects [default: the current project]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Every store on this machine
    #[arg(long, conflicts_with_all = ["paths", "repo"])]
    pub all: bool,
    /// Take the paths as changed files: lint the stores that hold them, and pass over the rest
    #[arg(long, conflicts_with = "all")]
    pub changed: bool,
}

#[derive(Args)]
pub struct Shared {
    /// The code that the memory describes
    #[arg(long, global = true, value_name = "DIR")]
    pub repo: Option<PathBuf>,
    /// Judge dates as of this day
    #[arg(long, global = true, value_name = "DATE", value_parser = dates::parse)]
    pub today: Option<Date>,
    /// The form of the report
    #[arg(long, global = true, value_enum, default_value_t = Format::Text)]
    pub format: Format,
    /// Write the report to a file
    #[arg(long, short, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Run only these passes or rules
    #[arg(long, global = true, value_name = "NAME", value_delimiter = ',')]
    pub only: Vec<String>,
    /// Leave out these passes or rules
    #[arg(long, global = true, value_name = "NAME", value_delimiter = ',')]
    pub skip: Vec<String>,
    /// A config file that wins over all others
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// The lowest level that fails the run
    #[arg(long, global = true, value_name = "LEVEL", default_value = "error", value_parser = level())]
    pub fail_on: Level,
    /// The file of accepted findings [default: in your state folder]
    #[arg(long, global = true, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Show accepted findings too
    #[arg(long, global = true, conflicts_with = "baseline")]
    pub no_baseline: bool,
    /// Spot-check pull requests with gh, and Kubernetes resources with kubectl
    #[arg(long, global = true)]
    pub online: bool,
    /// The cluster for --online; without it Kubernetes is not asked
    #[arg(long, global = true, value_name = "NAME", requires = "online")]
    pub kube_context: Option<String>,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value_t = ColorChoice::Auto)]
    pub color: ColorChoice,
    /// Show every finding in full
    #[arg(long, short, global = true)]
    pub verbose: bool,
    /// Show one line a finding, and nothing else
    #[arg(long, short, global = true, conflicts_with = "verbose")]
    pub quiet: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Markdown,
    Sarif,
    Github,
    Html,
}

fn level() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::name))
        .try_map(|name| Level::named(&name).ok_or("not a level"))
}
