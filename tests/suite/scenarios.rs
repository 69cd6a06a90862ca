//! Runs every scenario of the project against its expectations and its snapshot. After an intended change, `cargo run
//! -- test --bless FILE` rewrites the snapshot.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use npctype::sandbox::{Format, Options, Run, Scenario};

const DIRECTORIES: [&str; 2] = ["npctypes/scenarios", "tests/scenarios"];
/// The replayed duration of each scenario. `.ci/same-traces` replays the full duration in a release build.
const REPLAY_DURATION: Duration = Duration::from_secs(30);

fn find_scenarios(directory: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for path in fs::read_dir(directory).into_iter().flatten().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            paths.extend(find_scenarios(&path));
        } else if path.extension().is_some_and(|extension| extension == "xml")
            && String::from_utf8_lossy(&fs::read(&path).unwrap()).contains("</scenario>")
        {
            paths.push(path);
        }
    }
    paths.sort();
    paths
}

pub fn list_scenarios() -> impl Iterator<Item = PathBuf> {
    DIRECTORIES
        .iter()
        .flat_map(|directory| find_scenarios(&Path::new(env!("CARGO_MANIFEST_DIR")).join(directory)))
}

/// Asserts that `replay` returns the trace of a default run of `REPLAY_DURATION`, for every scenario.
fn assert_same_traces(replay: impl Fn(&Scenario) -> String) {
    static BASELINES: LazyLock<Vec<(PathBuf, Scenario, String)>> = LazyLock::new(|| {
        let run_baseline = |path: PathBuf| {
            let scenario = Scenario::load(&path).unwrap_or_else(|error| panic!("{error}"));
            let trace = trace_prefix(&scenario, Options::default());
            (path, scenario, trace)
        };
        list_scenarios().map(run_baseline).collect()
    });
    assert!(BASELINES.len() > 10);
    let differing = BASELINES.iter().filter(|(_, scenario, trace)| replay(scenario) != *trace);
    let paths: Vec<_> = differing.map(|(path, ..)| path).collect();
    assert!(paths.is_empty(), "the trace differs for {paths:#?}");
}

fn trace_prefix(scenario: &Scenario, options: Options) -> String {
    let mut run = Run::new(scenario, &options.format(Format::Json));
    run.play_until(REPLAY_DURATION, |_| {});
    run.finish().trace().into()
}

#[cfg(feature = "cli")]
#[test]
fn every_scenario_meets_its_expectations_and_its_snapshot() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let directories = DIRECTORIES.iter().filter(|directory| root.join(directory).exists());
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_npctype"));
    let output = command.current_dir(root).arg("test").args(directories).output().unwrap();
    let stdout = String::from_utf8_lossy(&output.stdout);
    let failure_lines: Vec<_> = stdout.lines().filter(|line| !line.starts_with("ok ")).collect();
    assert!(
        output.status.success(),
        "{}\n{}",
        failure_lines.join("\n"),
        String::from_utf8_lossy(&output.stderr)
    );
}

#[test]
fn periodically_restoring_the_interpreter_changes_no_trace() {
    assert_same_traces(|scenario| {
        trace_prefix(scenario, Options::default().restore_every(Duration::from_millis(2350)))
    });
}

#[test]
fn playing_every_beat_and_every_check_changes_no_trace() {
    assert_same_traces(|scenario| trace_prefix(scenario, Options::default().no_skip(true)));
}

#[cfg(feature = "parallel")]
#[test]
fn threads_change_no_trace() {
    assert_same_traces(|scenario| trace_prefix(scenario, Options::default().parallel(true)));
}

#[test]
fn a_run_that_is_saved_and_resumed_continues_identically() {
    let options = Options::default().format(Format::Json);
    assert_same_traces(|scenario| {
        let mut run = Run::new(scenario, &options);
        let mut trace = String::new();
        let end = scenario.duration().min(REPLAY_DURATION);
        for eighth in 1..8 {
            while run.time() < end * eighth / 8 && run.step() {}
            trace += &run.take_trace();
            run = Run::resume(scenario, &options, &run.save()).unwrap().0;
        }
        run.play_until(end, |_| {});
        trace + run.finish().trace()
    });
}
