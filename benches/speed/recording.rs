//! Measures a recorder's overhead on the `world` workload, and the build time and size of a replay page.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use npctype::Recorder;
use npctype::sandbox::{Format, Options, Run, Scenario};

use crate::compute_median;
use crate::world::{Arrival, build_scenario};

/// The rows are interleaved, so that machine load affects them equally.
const RUN_COUNT: usize = 15;

pub fn run() {
    let directory = tempfile::tempdir().expect("cannot create a temporary directory");
    let recording_path = directory.path().join("world.npcrec");
    let page_path = directory.path().join("world.html");
    measure_recorders(&recording_path);
    measure_pages(&recording_path, &page_path);
}

fn measure_recorders(path: &Path) {
    let world = build_scenario(100, Arrival::OverOneSecond);
    let create_file_recorder = || Recorder::to(File::create(path).expect("cannot write the recording"));
    let create_ring_recorder = || Recorder::keeping(Duration::from_secs(30), 16 << 20);
    let rows: [(&str, &dyn Fn() -> Option<Recorder>); _] = [
        ("no recorder", &|| None),
        ("to a file, in the background", &|| Some(create_file_recorder().in_background())),
        ("to a file", &|| Some(create_file_recorder())),
        ("last 30 s, in the background", &|| Some(create_ring_recorder().in_background())),
        ("last 30 s", &|| Some(create_ring_recorder())),
        ("last 30 s, of ten NPCs", &|| Some(create_ring_recorder().only(1..=10_u64))),
    ];
    let runs: [_; RUN_COUNT] = std::array::from_fn(|_| {
        rows.map(|(_, create_recorder)| measure_tick_millis(&world, create_recorder()))
    });
    println!("recording: 1,000 NPCs for {} s at 20 ticks a second", world.duration().as_secs());
    for (row, (name, _)) in rows.iter().enumerate() {
        let millis = compute_median(runs.iter().map(|run| run[row]).collect());
        let ratio = compute_median(runs.iter().map(|run| run[row] / run[0]).collect());
        println!("  {name:28} {millis:.3} ms a tick, {ratio:.2}x");
    }
    println!(
        "  the file grows by {:.0} kB a second",
        get_file_megabytes(path) * 1e3 / world.duration().as_secs_f64()
    );
}

fn measure_pages(recording_path: &Path, page_path: &Path) {
    let crowd_path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/browser/scenarios/crowd.xml");
    let measure_page = |name: &str, world: &Scenario| {
        measure_tick_millis(
            world,
            Some(Recorder::to(File::create(recording_path).expect("cannot write the recording"))),
        );
        let seconds =
            compute_median((0..3).map(|_| measure_replay_seconds(recording_path, page_path)).collect());
        let recording_size = get_file_megabytes(recording_path);
        let page_size = get_file_megabytes(page_path);
        println!("  {name:28} a page of {page_size:.2} MB in {seconds:.3} s, from {recording_size:.1} MB");
        (seconds, page_size)
    };
    measure_page("50 busy NPCs for 600 s", &Scenario::load(&crowd_path).expect("the XML must load"));
    // A smaller world has too few players to keep its creatures as busy.
    let [(small_seconds, small_size), (large_seconds, large_size)] = [40, 400].map(|plot_count| {
        measure_page(
            &format!("{} NPCs", plot_count * 10),
            &build_scenario(plot_count, Arrival::OverOneSecond),
        )
    });
    println!(
        "  ten times the NPCs take {:.1}x the time and {:.1}x the bytes",
        large_seconds / small_seconds,
        large_size / small_size
    );
}

fn measure_replay_seconds(recording_path: &Path, page_path: &Path) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_npctype"));
    let start_time = Instant::now();
    let status = command.arg("replay").arg(recording_path).arg("--html").arg(page_path).status();
    assert!(status.expect("cannot start npctype").success());
    start_time.elapsed().as_secs_f64()
}

fn get_file_megabytes(path: &Path) -> f64 {
    path.metadata().expect("the file must exist").len() as f64 / 1e6
}

fn measure_tick_millis(world: &Scenario, recorder: Option<Recorder>) -> f64 {
    let mut run = Run::new(world, &Options::default().format(Format::Summary));
    if let Some(recorder) = recorder {
        run.start_recording(recorder);
    }
    while run.step() {}
    let (report, recorder) = run.finish_recording();
    if let Some(recorder) = recorder {
        recorder.finish().expect("cannot write the recording");
    }
    report.summary().interpreter().total().as_secs_f64() * 1e3 / report.summary().ticks() as f64
}
