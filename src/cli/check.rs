//! `npctype check`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::CommandStatus;
use super::output::{self, format_count};
use super::watch::Watcher;
use crate::load::{find_xml_files, is_scenario, read_file};
use crate::sandbox::Scenario;
use crate::syntax::Code;
use crate::{Diagnostic, Library, LoadError, Severity};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Type files, which are loaded together; scenarios, each checked separately; and directories of either
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Exit with status 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Check again whenever a file changes, until interrupted
    #[arg(long)]
    watch: bool,
    /// The output format of the diagnostics
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// With source excerpts
    Text,
    /// One JSON object per line
    Json,
}

pub(super) fn run(args: &Args) -> Result<CommandStatus> {
    if !args.watch {
        return print_report(&CheckResults::collect(&args.paths)?, args);
    }
    let mut watcher = Watcher::new(&args.paths)?;
    loop {
        if args.format == Format::Text && io::stdout().is_terminal() && output::stdout_has_color() {
            output::print("\x1b[2J\x1b[H")?;
        }
        // An editor may briefly remove a file while saving it, so an error does not end the loop.
        match CheckResults::collect(&args.paths) {
            Ok(results) => {
                for file in &results.loaded_paths {
                    watcher.add_file(file);
                }
                print_report(&results, args)?;
            }
            Err(error) => output::print_error(error),
        }
        output::print_note("watching for changes; Ctrl-C stops");
        watcher.wait_for_change()?;
    }
}

fn print_report(results: &CheckResults, args: &Args) -> Result<CommandStatus> {
    let color = output::stdout_has_color();
    for diagnostic in &results.diagnostics {
        output::print(match args.format {
            Format::Text => format!("{}\n\n", diagnostic.render(color).trim_end()),
            Format::Json => serde_json::to_string(diagnostic)? + "\n",
        })?;
    }
    let error_count =
        results.diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Error).count();
    let warning_count = results.diagnostics.len() - error_count;
    if args.format == Format::Text {
        let files = format_count(results.file_count, "file");
        let totals = [format_count(error_count, "error"), format_count(warning_count, "warning")];
        output::print(format_args!("checked {files}: {}\n", totals.join(", ")))?;
        if let Some(first) = results.diagnostics.first() {
            output::print(format_args!(
                "each code is explained by a command such as `npctype explain {}`\n",
                first.code()
            ))?;
        }
    }
    Ok(if error_count > 0 || (args.deny_warnings && warning_count > 0) {
        CommandStatus::Failed
    } else {
        CommandStatus::Passed
    })
}

#[derive(Default)]
struct CheckResults {
    diagnostics: Vec<Diagnostic>,
    /// The number of distinct files that the paths name.
    file_count: usize,
    /// The paths that the scenarios load or reload.
    loaded_paths: Vec<PathBuf>,
}

impl CheckResults {
    fn collect(paths: &[PathBuf]) -> Result<Self> {
        let mut types = Vec::new();
        let mut scenarios = Vec::new();
        let mut named_files = FxHashSet::default();
        for path in paths {
            let files = find_xml_files(path)?;
            if files.is_empty() {
                output::print_note(format_args!("note: {} holds no .xml file", path.display()));
            }
            for file in files.into_iter().filter(|file| named_files.insert(canonicalize_or_keep(file))) {
                let bytes = read_file(&file)?;
                if is_scenario(&bytes) {
                    scenarios.push((file, bytes));
                } else {
                    types.push((file, bytes));
                }
            }
        }
        let mut results = Self { file_count: named_files.len(), ..Self::default() };
        let mut builder = Library::builder();
        for (file, bytes) in &types {
            builder = builder.source(file.display().to_string(), bytes);
        }
        let loaded = builder.build().map(|library| [library.warnings(), &library.lint()].concat());
        results.diagnostics = extract_diagnostics(loaded)?;

        let get_key = |diagnostic: &Diagnostic| {
            let location = diagnostic.location();
            (
                canonicalize_or_keep(Path::new(location.file())),
                location.line(),
                location.column(),
                diagnostic.message().to_owned(),
            )
        };
        let mut reported: FxHashSet<_> = results.diagnostics.iter().map(get_key).collect();
        for (scenario, _) in &scenarios {
            let loaded = Scenario::load(scenario);
            if let Ok(scenario) = &loaded {
                results.loaded_paths.extend(scenario.loads.iter().chain(&scenario.reloads).cloned());
            }
            let loaded = loaded.map(|scenario| [scenario.warnings(), &scenario.library().lint()].concat());
            let scenario_path = canonicalize_or_keep(scenario);
            for diagnostic in extract_diagnostics(loaded)? {
                let key = get_key(&diagnostic);
                // A named type file was already checked with all the others. A scenario may load only some of them,
                // which can cause false warnings.
                let is_already_checked = key.0 != scenario_path
                    && named_files.contains(&key.0)
                    && diagnostic.severity() == Severity::Warning;
                if !is_already_checked && reported.insert(key) {
                    results.diagnostics.push(diagnostic);
                }
            }
        }
        Ok(results)
    }
}

/// Returns the errors of a failed load, or the warnings and lints of a successful one sorted by location.
fn extract_diagnostics(loaded: Result<Vec<Diagnostic>, LoadError>) -> Result<Vec<Diagnostic>> {
    match loaded {
        Ok(mut diagnostics) => {
            diagnostics.sort_by_cached_key(|diagnostic| {
                (
                    diagnostic.code() == Code::TooManyProblems.name(),
                    diagnostic.location().file().to_owned(),
                    diagnostic.location().line(),
                    diagnostic.location().column(),
                )
            });
            Ok(diagnostics)
        }
        Err(LoadError::Invalid(diagnostics)) => Ok(diagnostics),
        Err(error) => Err(error.into()),
    }
}

fn canonicalize_or_keep(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
