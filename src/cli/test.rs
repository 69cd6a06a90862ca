//! `npctype test`

use std::fmt::Write;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rustc_hash::FxHashSet;
use similar::TextDiff;

use super::files::{Output, TRACE, check_outputs, write_file};
use super::progress::Progress;
use super::run::PlayArgs;
use super::{CommandStatus, output};
use crate::load::{find_xml_files, is_scenario, read_file};
use crate::sandbox::coverage::Coverage;
use crate::sandbox::trace::escape_controls;
use crate::sandbox::{Format, Run, Scenario};
use crate::{Diagnostic, LoadError};

/// A longer snapshot diff is truncated.
const MAX_DIFF_LINES: usize = 60;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Scenario files, and directories to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write each scenario's trace beside it as NAME.trace, for later runs to match
    #[arg(long, conflicts_with_all = ["seed", "step"])]
    bless: bool,
    /// List the behaviors and reactions that no scenario reached
    #[arg(long)]
    coverage: bool,
    #[command(flatten)]
    play: PlayArgs,
}

pub(super) fn run(args: &Args) -> Result<CommandStatus> {
    let scenarios = find_scenarios(&args.paths)?;
    if args.bless {
        for path in &scenarios {
            check_outputs(
                &[Output { flag: "--bless", path: &path.with_extension("trace"), kind: TRACE }],
                &[],
            )?;
        }
    }
    let mut tester = Tester {
        args,
        coverage: args.coverage.then(Coverage::default),
        printed_warnings: FxHashSet::default(),
    };
    let failed = args.play.run_in_thread_pool(|| {
        let mut failed = Vec::new();
        for path in &scenarios {
            let (note, failure_text) = tester.test_scenario(path)?;
            let label =
                if failure_text.is_empty() { colorize("32", "ok  ") } else { colorize("1;31", "FAIL") };
            output::print(format_args!("{label} {}{note}\n{failure_text}", path.display()))?;
            if !failure_text.is_empty() {
                failed.push(path);
            }
        }
        Ok(failed)
    })?;
    if let Some(coverage) = &tester.coverage {
        output::print(format_coverage(coverage))?;
    }
    if scenarios.len() > 1 {
        for path in &failed {
            output::print(format_args!("failed: {}\n", path.display()))?;
        }
    }
    output::print(format_args!("{} passed, {} failed\n", scenarios.len() - failed.len(), failed.len()))?;
    Ok(if failed.is_empty() { CommandStatus::Passed } else { CommandStatus::Failed })
}

fn find_scenarios(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut scenarios = Vec::new();
    let mut seen = FxHashSet::default();
    for path in paths {
        for file in find_xml_files(path)? {
            let bytes = read_file(&file)?;
            // A scenario with a syntax error before its root element must fail instead of being skipped.
            let contains_tag = |tag: &[u8]| bytes.windows(tag.len()).any(|part| part == tag);
            let is_scenario_file =
                is_scenario(&bytes) || contains_tag(b"</scenario>") && !contains_tag(b"</npctypes>");
            if is_scenario_file && seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())) {
                scenarios.push(file);
            }
        }
    }
    if scenarios.is_empty() {
        bail!("found no scenario: that is an .xml file whose root is <scenario>");
    }
    Ok(scenarios)
}

struct Tester<'a> {
    args: &'a Args,
    coverage: Option<Coverage>,
    /// The warnings printed so far. Many scenarios can load one file, whose warnings are printed once.
    printed_warnings: FxHashSet<String>,
}

impl Tester<'_> {
    /// Runs the scenario at `path`. Returns a suffix for its result line, and its failure text, which is empty if
    /// it passed.
    fn test_scenario(&mut self, path: &Path) -> Result<(String, String)> {
        let scenario = match Scenario::load(path) {
            Ok(scenario) => scenario,
            Err(LoadError::Invalid(diagnostics)) => {
                return Ok((String::new(), render_diagnostics(&diagnostics)));
            }
            Err(error) => return Err(error.into()),
        };
        for warning in scenario.warnings() {
            let text = warning.render(output::stderr_has_color());
            if self.printed_warnings.insert(text.clone()) {
                output::print_note(format_args!("{}\n", text.trim_end()));
            }
        }
        let snapshot_path = path.with_extension("trace");
        let snapshot = match std::fs::read(&snapshot_path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            // Git or an editor on Windows may have changed the line endings, or added a byte order mark.
            bytes => {
                let bytes = bytes.with_context(|| format!("cannot read {}", snapshot_path.display()))?;
                Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n"))
            }
        };
        let compares_snapshot = snapshot.is_some() && self.args.play.preserves_trace();
        let keeps_trace = compares_snapshot || self.args.bless;
        let format = if keeps_trace || self.coverage.is_some() { Format::Text } else { Format::Summary };
        let mut run = Run::new(&scenario, &self.args.play.build_options(&scenario)?.format(format));
        let mut progress = Progress::new(scenario.duration());
        while run.step() {
            progress.update(run.time());
            if let Some(coverage) = &mut self.coverage {
                coverage.observe_step(&run);
            }
            if !keeps_trace {
                run.take_trace();
            }
        }
        if let Some(coverage) = &mut self.coverage {
            coverage.finish_run(&run);
        }
        let report = run.finish();

        let mut failure_text =
            render_diagnostics(report.failures()) + &render_diagnostics(report.unexpected_faults());
        let note = match snapshot {
            Some(_) if !keeps_trace => " (snapshot not compared: it is for the file's own seed and step)",
            Some(snapshot) if snapshot == report.trace() => "",
            _ if self.args.bless && !failure_text.is_empty() => " (snapshot not written)",
            _ if self.args.bless => {
                write_file(&snapshot_path, TRACE, report.trace().as_bytes())?;
                " (snapshot written)"
            }
            Some(snapshot) => {
                failure_text += &format_diff(&snapshot_path, &snapshot, report.trace());
                ""
            }
            None => "",
        };
        Ok((note.into(), failure_text))
    }
}

fn render_diagnostics(diagnostics: &[Diagnostic]) -> String {
    diagnostics
        .iter()
        .map(|diagnostic| format!("{}\n\n", diagnostic.render(output::stdout_has_color()).trim_end()))
        .collect()
}

fn colorize(color: &str, text: &str) -> String {
    if output::stdout_has_color() { format!("\x1b[{color}m{text}\x1b[0m") } else { text.into() }
}

fn format_diff(file: &Path, snapshot: &str, trace: &str) -> String {
    let changes =
        TextDiff::configure().timeout(std::time::Duration::from_secs(2)).diff_lines(snapshot, trace);
    let changes = changes.unified_diff().context_radius(2).to_string();
    let mut text = format!("the trace (+) differs from {} (-):\n", file.display());
    for line in changes.lines().take(MAX_DIFF_LINES).map(|line| escape_controls(line.into())) {
        text += &match line.chars().next() {
            Some('-') => colorize("31", &line),
            Some('+') => colorize("32", &line),
            _ => line,
        };
        text.push('\n');
    }
    if let Some(omitted_count @ 1..) = changes.lines().count().checked_sub(MAX_DIFF_LINES) {
        let _ = writeln!(text, "... and {} more", output::format_count(omitted_count, "line"));
    }
    text + "if the new trace is right, run again with --bless\n\n"
}

fn format_coverage(coverage: &Coverage) -> String {
    let mut text = String::new();
    for part in coverage.items().filter(|part| !part.reached) {
        let _ =
            writeln!(text, "not reached: {}: {}", part.location, escape_controls(part.description.clone()));
    }
    let reached = coverage.items().filter(|part| part.reached).count();
    text + &format!("reached {reached} of {} behaviors and reactions\n", coverage.items().count())
}
