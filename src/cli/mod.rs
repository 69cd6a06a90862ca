//! The `npctype` command, with one module per subcommand. It is not part of the stable API.

mod check;
mod explain;
mod files;
mod init;
mod lsp;
mod output;
mod progress;
mod replay;
mod run;
mod schema;
mod show;
mod test;
mod watch;
mod why;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::load::{is_scenario, read_file};
use crate::sandbox::Scenario;
use crate::{Library, LibraryBuilder, LoadError};

/// Checks, runs and tests NPC behavior written as XML.
#[derive(Parser)]
#[command(name = "npctype", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "A directory means every .xml file below it.\n\
    Exit status: 0 fine; 1 the files have errors or an expectation failed; 2 wrong usage or an unreadable path.";

#[derive(Subcommand)]
enum Command {
    /// Report every problem in the files (also `npctype --check`)
    Check(check::Args),
    /// Run a scenario in the sandbox and print its trace
    Run(run::Args),
    /// Run scenarios, and check their expectations and snapshots
    Test(test::Args),
    /// Show a recording as a page for a browser
    Replay(replay::Args),
    /// Explain why an NPC of a scenario or a recording runs its behavior, and why not the others
    Why(why::Args),
    /// Show a type after inheritance, with the origin of each part
    Show(show::Args),
    /// Write a starter type, a scenario and the schemas into a directory, overwriting nothing
    Init(init::Args),
    /// Print the XML Schema that editors complete from
    Schema(schema::Args),
    /// Explain the code of an error or a warning, or list them all
    Explain(explain::Args),
    /// Run the language server (LSP) on standard input and output
    Lsp(lsp::Args),
}

/// The result of a command that ran to completion: exit status 0 or 1. A command that returns `Err` exits with 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CommandStatus {
    Passed,
    /// The files have errors, or an expectation failed.
    Failed,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let result = match Cli::parse_from(rewrite_check_flag(std::env::args_os().collect())).command {
        Command::Check(args) => check::run(&args),
        Command::Run(args) => run::run(&args),
        Command::Test(args) => test::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Why(args) => why::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Init(args) => init::run(&args),
        Command::Schema(args) => schema::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Lsp(args) => lsp::run(&args),
    };
    match result {
        Ok(CommandStatus::Passed) => ExitCode::SUCCESS,
        Ok(CommandStatus::Failed) => ExitCode::from(1),
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(output::is_broken_pipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            output::print_error(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

/// Loads the type files in `paths`, and the types that the scenarios in `paths` define or load. If they have
/// errors, prints those and returns `None`.
fn load_library(paths: &[PathBuf]) -> anyhow::Result<Option<Library>> {
    let add_path = |builder: LibraryBuilder, path: &PathBuf| {
        let bytes = if path.is_file() { read_file(path)? } else { Vec::new() };
        if !is_scenario(&bytes) {
            return Ok(builder.path(path));
        }
        let builder = Scenario::load(path)?.loads.iter().fold(builder, LibraryBuilder::path);
        Ok(builder.add_scenario(path.display().to_string(), bytes))
    };
    match paths.iter().try_fold(Library::builder(), add_path).and_then(LibraryBuilder::build) {
        Ok(library) => Ok(Some(library)),
        Err(LoadError::Invalid(diagnostics)) => {
            for diagnostic in diagnostics {
                output::print_note(format_args!(
                    "{}\n",
                    diagnostic.render(output::stderr_has_color()).trim_end()
                ));
            }
            Ok(None)
        }
        Err(error) => Err(error.into()),
    }
}

/// Rewrites a `--check` flag at any position before `--` as the subcommand `check`.
fn rewrite_check_flag(mut args: Vec<OsString>) -> Vec<OsString> {
    let has_command = args.get(1).and_then(|arg| arg.to_str()).is_some_and(Command::has_subcommand);
    let flag_index = args.iter().take_while(|arg| *arg != "--").skip(1).position(|arg| arg == "--check");
    if let Some(flag_index) = flag_index.filter(|_| !has_command) {
        args.remove(flag_index + 1);
        args.insert(1, "check".into());
    }
    args
}
