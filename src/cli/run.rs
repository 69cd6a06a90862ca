//! `npctype run`

use std::fs;
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::files::{Output, PAGE, RECORDING, SAVED_RUN, check_outputs, format_write_error, write_file};
use super::progress::Progress;
use super::replay::memory_writer::{MemoryWriter, Tee};
use super::replay::page::{self, PageHeader};
use super::replay::server::{Address, Server};
use super::watch::Watcher;
use super::{CommandStatus, output, replay};
use crate::load::find_xml_files;
use crate::output_file::{OutputFile, Visibility};
use crate::sandbox::limits::{MAX_SECONDS, MIN_STEP_SECONDS, check_step_count, seconds_to_duration};
use crate::sandbox::{self, Options, Run, Scenario};
use crate::syntax::CommaNumber;
use crate::{Diagnostic, LoadError, Recorder, Recording};

/// The buffered trace is printed at this interval, or when it reaches `MAX_BUFFERED_BYTES`.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);
const MAX_BUFFERED_BYTES: usize = 1 << 16;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The scenario file
    scenario: PathBuf,
    /// The output format of the trace
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    play: PlayArgs,
    /// Also write a replay: one page for a browser, which works offline. With --watch, show it; FILE is then optional
    #[arg(long, value_name = "FILE")]
    html: Option<Option<PathBuf>>,
    /// Also write a recording, for `npctype replay` and `npctype why`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Run again whenever a file changes, until interrupted
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    address: Address,
    /// Stop after the first step that reaches this time
    #[arg(long, value_name = "SECONDS", value_parser = parse_time)]
    until: Option<Duration>,
    /// Write the state to this file when the run stops
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Resume from a saved state
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// One short line per event
    Text,
    /// One JSON object per line
    Json,
    /// No trace: counts, and the time per tick
    Summary,
}

/// The flags of every command that runs scenarios.
#[derive(clap::Args)]
pub(super) struct ScenarioOverrides {
    /// Override the scenario's seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Override the scenario's step
    #[arg(long, value_name = "SECONDS", value_parser = parse_period)]
    step: Option<Duration>,
}

/// The overrides, and the flags that must not change the trace.
#[derive(clap::Args)]
pub(super) struct PlayArgs {
    #[command(flatten)]
    overrides: ScenarioOverrides,
    /// Tick on this many threads; the trace stays the same
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Save, drop and restore the interpreter this often; the trace stays the same
    #[arg(long, value_name = "SECONDS", value_parser = parse_period)]
    restore_every: Option<Duration>,
    /// Run every beat and every sense check; the trace stays the same
    #[arg(long)]
    no_skip: bool,
}

impl ScenarioOverrides {
    pub fn has_overrides(&self) -> bool {
        self.seed.is_some() || self.step.is_some()
    }

    pub fn build_options(&self, scenario: &Scenario) -> Result<Options> {
        if let Some(reason) = self.step.and_then(|step| check_step_count(scenario.duration(), step)) {
            bail!("--step is too short for this scenario: {reason}");
        }
        let mut options = Options::default();
        if let Some(seed) = self.seed {
            options = options.seed(seed);
        }
        if let Some(step) = self.step {
            options = options.step(step);
        }
        Ok(options)
    }
}

impl PlayArgs {
    pub fn build_options(&self, scenario: &Scenario) -> Result<Options> {
        let mut options =
            self.overrides.build_options(scenario)?.parallel(self.threads > 1).no_skip(self.no_skip);
        if let Some(period) = self.restore_every {
            options = options.restore_every(period);
        }
        Ok(options)
    }

    /// Whether the trace is the same as without any flag.
    pub fn preserves_trace(&self) -> bool {
        !self.overrides.has_overrides()
    }

    pub fn run_in_thread_pool<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        if self.threads == 1 {
            return work();
        }
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.into())
            .build()
            .context("cannot start threads")?
            .install(work)
    }
}

fn parse_seconds(text: &str, min_seconds: f64) -> Result<Duration, String> {
    if let Some(number) = CommaNumber::parse(text.trim()) {
        return Err(number.format_help());
    }
    let number = text.trim().parse().ok().filter(|number| (min_seconds..=MAX_SECONDS).contains(number));
    number
        .map(seconds_to_duration)
        .ok_or_else(|| format!("give a number of seconds from {min_seconds} to {MAX_SECONDS}"))
}

pub(super) fn parse_time(text: &str) -> Result<Duration, String> {
    parse_seconds(text, 0.0)
}

fn parse_period(text: &str) -> Result<Duration, String> {
    parse_seconds(text, MIN_STEP_SECONDS)
}

/// Loads the scenario at `path` and prints its diagnostics to standard error. Returns `None` if it has errors.
pub(super) fn load_scenario(path: &Path) -> Result<Option<Scenario>> {
    match Scenario::load(path) {
        Ok(scenario) => {
            print_diagnostics(scenario.warnings());
            Ok(Some(scenario))
        }
        Err(LoadError::Invalid(diagnostics)) => {
            print_diagnostics(&diagnostics);
            Ok(None)
        }
        Err(error) => Err(error.into()),
    }
}

fn print_diagnostics(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        output::print_note(format_args!("{}\n", diagnostic.render(output::stderr_has_color()).trim_end()));
    }
}

pub(super) fn run(args: &Args) -> Result<CommandStatus> {
    if args.address.port.is_some() && !(args.watch && args.html.is_some()) {
        bail!("--port is for the page of --watch --html");
    }
    if args.watch {
        return run_on_changes(args);
    }
    if args.html == Some(None) {
        bail!("--html needs a FILE to write, unless it comes with --watch");
    }
    let Some(scenario) = load_scenario(&args.scenario)? else { return Ok(CommandStatus::Failed) };
    args.check_outputs(&scenario)?;
    Ok(run_once(args, &scenario)?.0)
}

impl Args {
    fn check_outputs(&self, scenario: &Scenario) -> Result<()> {
        let requested = [
            ("--save", self.save.as_deref(), SAVED_RUN),
            ("--record", self.record.as_deref(), RECORDING),
            ("--html", self.html.as_ref().and_then(Option::as_deref), PAGE),
        ];
        let outputs: Vec<_> = requested
            .into_iter()
            .filter_map(|(flag, path, kind)| Some(Output { flag, path: path?, kind }))
            .collect();
        let loaded = scenario.loads.iter().chain(&scenario.reloads);
        let loaded = loaded.flat_map(|path| find_xml_files(path).unwrap_or_else(|_| vec![path.clone()]));
        let inputs: Vec<_> = loaded.chain([self.scenario.clone()]).chain(self.resume.clone()).collect();
        check_outputs(&outputs, &inputs)
    }

    fn build_heading(&self) -> PageHeader {
        PageHeader { title: replay::get_title(&self.scenario), ..PageHeader::default() }
    }
}

/// Runs `scenario` and writes the requested outputs. With `--html`, also returns the recording.
fn run_once(args: &Args, scenario: &Scenario) -> Result<(CommandStatus, Option<Recording>)> {
    let options = args.play.build_options(scenario)?.format(match args.format {
        Format::Text => sandbox::Format::Text,
        Format::Json => sandbox::Format::Json,
        Format::Summary => sandbox::Format::Summary,
    });
    let mut run = match &args.resume {
        Some(path) => resume_run(scenario, &options, path)?,
        None => Run::new(scenario, &options),
    };
    let format_recording_error = || format_write_error(&args.record.clone().unwrap_or_default());
    let open_recording = |path| OutputFile::open(path, RECORDING, Visibility::Incremental);
    let mut recording_output =
        args.record.as_deref().map(open_recording).transpose().with_context(format_recording_error)?;
    let file = recording_output.as_ref().map(|output| output.file.try_clone());
    let file = file.transpose().with_context(format_recording_error)?;
    let buffer = MemoryWriter::default();
    if args.html.is_some() || file.is_some() {
        run.start_recording(Recorder::to(Tee(
            file.map(BufWriter::new),
            args.html.as_ref().map(|_| buffer.clone()),
        )));
    }
    args.play.run_in_thread_pool(|| run_until(&mut run, args.until.unwrap_or(Duration::MAX)))?;
    let save = args.save.as_ref().map(|path| (path, run.save()));
    let (report, recorder) = run.finish_recording();
    output::print(report.trace())?;
    if args.format == Format::Summary {
        output::print(report.summary())?;
    }
    print_diagnostics(report.failures());
    if let Some((path, bytes)) = save {
        write_file(path, SAVED_RUN, &bytes)?;
    }
    if let Some(recorder) = recorder {
        recorder.finish().with_context(format_recording_error)?;
    }
    if let Some(recording_output) = &mut recording_output {
        recording_output.commit().with_context(format_recording_error)?;
    }
    let verdict = if report.failures().is_empty() { CommandStatus::Passed } else { CommandStatus::Failed };
    let Some(html) = &args.html else { return Ok((verdict, None)) };
    let recording = buffer.into_recording()?;
    if let Some(path) = html {
        write_file(path, PAGE, page::render_page(&recording, &args.build_heading())?.as_bytes())?;
    }
    Ok((verdict, Some(recording)))
}

/// Runs the scenario after every file change. While the files have errors, the page shows them above the last run.
fn run_on_changes(args: &Args) -> Result<CommandStatus> {
    let mut watcher = Watcher::new(std::slice::from_ref(&args.scenario))?;
    let mut server = None::<Server>;
    let mut last_recording = Recording::default();
    loop {
        let result = match Scenario::load(&args.scenario) {
            Ok(scenario) => {
                for path in scenario.loads.iter().chain(&scenario.reloads) {
                    watcher.add_file(path);
                }
                args.check_outputs(&scenario)?;
                print_diagnostics(scenario.warnings());
                run_once(args, &scenario)
                    .map_err(|error| format!("{error:#}"))
                    .inspect_err(|error| output::print_error(error))
            }
            Err(error) => {
                // A scenario that fails to load has no list of paths, so watch the files that its diagnostics name.
                for diagnostic in error.diagnostics() {
                    watcher.add_file(Path::new(diagnostic.location().file()));
                }
                match &error {
                    LoadError::Invalid(diagnostics) => print_diagnostics(diagnostics),
                    error => output::print_error(error),
                }
                Err(error.to_string())
            }
        };
        let notice = match result {
            Ok((_, recording)) => {
                last_recording = recording.unwrap_or_default();
                None
            }
            Err(message) => Some(message),
        };
        if args.html.is_some() {
            let page = page::render_page(
                &last_recording,
                &PageHeader { notice, is_served: true, ..args.build_heading() },
            )?;
            match &server {
                Some(server) => server.set_page(page),
                None => server = Some(Server::start(&args.address, page)?),
            }
        }
        output::print_note("watching for changes; Ctrl-C stops");
        watcher.wait_for_change()?;
    }
}

fn resume_run<'s>(scenario: &'s Scenario, options: &Options, path: &Path) -> Result<Run<'s>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (run, changes) = Run::resume(scenario, options, &bytes)
        .with_context(|| format!("cannot resume from {}", path.display()))?;
    for change in changes.iter() {
        output::print_note(format_args!(
            "note: {}",
            sandbox::trace::describe_change(change, &scenario.entities)
        ));
    }
    if run.time() >= scenario.duration() {
        output::print_note(
            "note: the save is from the scenario's end; raise `duration`, or save earlier with --until",
        );
    }
    Ok(run)
}

fn run_until(run: &mut Run<'_>, end: Duration) -> Result<()> {
    let mut progress = Progress::new(end.min(run.game.scenario.duration()));
    let mut last_flush_time = Instant::now();
    let mut text = String::new();
    while run.step() {
        text += &run.take_trace();
        if run.time() >= end {
            break;
        }
        if last_flush_time.elapsed() < FLUSH_INTERVAL && text.len() < MAX_BUFFERED_BYTES {
            continue;
        }
        last_flush_time = Instant::now();
        progress.update(run.time());
        progress.suspend(|| output::print(std::mem::take(&mut text)))?;
    }
    drop(progress);
    Ok(output::print(text)?)
}
