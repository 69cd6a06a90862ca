//! Runs the current probes on the library of an earlier commit. Requires git, tar and the project's history.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::{compute_median, probes};

const LAST_RELEASE: &str = "dcde144";
const RUN_COUNT: usize = 3;
const PORTABLE_SOURCES: [(&str, &str); 6] = [
    ("condition.rs", include_str!("condition.rs")),
    ("probes.rs", include_str!("probes.rs")),
    ("schedules.rs", include_str!("schedules.rs")),
    ("wanderer.rs", include_str!("wanderer.rs")),
    ("wanderer.xml", include_str!("wanderer.xml")),
    ("world.rs", include_str!("world.rs")),
];
const MAIN_SOURCE: &str = "#![allow(dead_code)]
    mod condition; mod probes; mod schedules; mod wanderer; mod world;
    use probes::compute_median;
    fn main() { probes::run_requested_probe(); }";

pub fn get_commit() -> String {
    probes::get_flag_value("--against").unwrap_or(LAST_RELEASE.into())
}

pub fn run() {
    let commit = get_commit();
    let programs = match build_baseline(&commit) {
        Ok(baseline_program) => {
            [baseline_program, env::current_exe().expect("cannot get the path of the benchmark")]
        }
        Err(error) => return println!("baseline: {commit} could not be built: {error}"),
    };
    println!("baseline: each workload at {commit} and now");
    for (name, _) in probes::ALL {
        let runs: [_; RUN_COUNT] =
            std::array::from_fn(|_| programs.each_ref().map(|program| run_probe(program, name)));
        let [baseline_time, current_time] =
            [0, 1].map(|index| compute_median(runs.iter().map(|run| run[index]).collect()));
        println!(
            "  {name:10} {baseline_time:>9.3} {current_time:>9.3}   {:.2}x as fast",
            baseline_time / current_time
        );
    }
}

fn run_probe(program: &Path, name: &str) -> f64 {
    let output =
        capture_output(Command::new(program).args(["--probe", name])).expect("the probe must succeed");
    output.parse().expect("the probe must print a number")
}

fn capture_output(command: &mut Command) -> Result<String, String> {
    let output =
        command.stderr(Stdio::inherit()).output().map_err(|error| format!("{command:?}: {error}"))?;
    let text = String::from_utf8_lossy(&output.stdout).trim().into();
    output.status.success().then_some(text).ok_or_else(|| format!("{command:?} failed"))
}

/// Returns the path of the benchmark built at `commit`. The checkout is kept, so a later run builds nothing.
fn build_baseline(commit: &str) -> Result<PathBuf, String> {
    let run_git = |arguments: &[&str]| {
        capture_output(Command::new("git").current_dir(env!("CARGO_MANIFEST_DIR")).args(arguments))
    };
    let hash = run_git(&["rev-parse", "--verify", &format!("{commit}^{{commit}}")])?;
    let checkout_directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&hash);
    if !checkout_directory.join("Cargo.toml").exists() {
        let archive = checkout_directory.with_extension("tar");
        fs::create_dir_all(&checkout_directory).map_err(|error| error.to_string())?;
        run_git(&["archive", "--output", &archive.to_string_lossy(), &hash])?;
        capture_output(Command::new("tar").arg("xf").arg(archive).current_dir(&checkout_directory))?;
    }
    for (name, text) in PORTABLE_SOURCES.into_iter().chain([("main.rs", MAIN_SOURCE)]) {
        let path = checkout_directory.join("benches/speed").join(name);
        if fs::read_to_string(&path).ok().as_deref() != Some(text) {
            fs::write(path, text).map_err(|error| error.to_string())?;
        }
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "bench",
        "--quiet",
        "--no-run",
        "--bench=speed",
        "--message-format=json",
        "--target-dir=target",
    ]);
    let messages = capture_output(
        cargo.args(["--no-default-features", "--features=sandbox,parallel"]).current_dir(checkout_directory),
    )?;
    let parse_executable_path =
        |line| Some(serde_json::from_str::<serde_json::Value>(line).ok()?["executable"].as_str()?.into());
    messages.lines().rev().find_map(parse_executable_path).ok_or("cargo named no program".into())
}
