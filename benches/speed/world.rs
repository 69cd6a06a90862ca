//! Shipped monsters and deer with their senses on, among walls and noisy players, in the sandbox.

use std::fmt::Write;
use std::time::Duration;

use npctype::sandbox::{Format, Options, Run, Scenario, Summary, Timings};
use rand_core::RngCore;
use rand_pcg::Pcg32;

use crate::compute_median;

/// A map is made of square plots of this size, each with one group of ten NPCs and one wall.
const PLOT_SIZE: f32 = 50.0;
const PLOTS_PER_PLAYER: usize = 10;
/// The row length used to number plots, whatever the map size, so that all maps have the same mix of players and
/// species. With sequential numbers, a map ten plots wide would have all its players along one edge.
const ROW_LENGTH: usize = 32;
/// Every other group is a herd of deer, and the rest cycle through these types.
const MONSTERS: [&str; 10] =
    ["nosalis", "wolf", "rat", "lurker", "dog", "rabbit", "harpy", "watchman", "humanimal", "snake"];
const DURATION_SECONDS: u32 = 60;
/// Each row is the median of this many runs. The rows are interleaved, so that machine load affects them equally.
const RUN_COUNT: usize = 5;

/// When the NPCs spawn. Beats count from the spawn time, so NPCs that spawn together have beats in the same ticks.
#[derive(Clone, Copy, Debug)]
pub enum Arrival {
    AtOnce,
    OverOneSecond,
}

/// Tick times, in milliseconds.
#[derive(Clone, Copy)]
struct TickStatistics {
    mean: f64,
    median: f64,
    percentile_99: f64,
}

pub fn run() {
    println!("world: {DURATION_SECONDS} s at 20 ticks a second, in ms for each tick");
    println!("{:>30} | {:^23} | {:^15}", "", "interpreter", "sandbox");
    println!("      arriving    NPCs threads |    mean  median    99th |  median    99th");
    for arrival in [Arrival::AtOnce, Arrival::OverOneSecond] {
        let rows = [(100, 1), (1000, 1), (1000, 2)].map(|(plot_count, thread_count)| {
            (plot_count, thread_count, build_scenario(plot_count, arrival))
        });
        let runs: [_; RUN_COUNT] = std::array::from_fn(|_| {
            rows.each_ref().map(|(_, thread_count, scenario)| {
                play_scenario(scenario, Format::Summary, *thread_count, DURATION_SECONDS).0
            })
        });
        let [small, large, parallel] = std::array::from_fn(|row| {
            let get_statistics = |get_timings: fn(&Summary) -> &Timings| {
                compute_statistics(runs.iter().map(|run| &run[row]), get_timings)
            };
            let interpreter_statistics = get_statistics(Summary::interpreter);
            let sandbox_statistics = get_statistics(Summary::sandbox);
            let (plot_count, thread_count, _) = &rows[row];
            print!("{:>14} {:>7} {thread_count:>7} |", format!("{arrival:?}"), plot_count * 10);
            print!(
                " {:>7.3} {:>7.3} {:>7.3} |",
                interpreter_statistics.mean,
                interpreter_statistics.median,
                interpreter_statistics.percentile_99
            );
            println!(" {:>7.3} {:>7.3}", sandbox_statistics.median, sandbox_statistics.percentile_99);
            interpreter_statistics
        });
        println!("  ten times the NPCs cost {:.1}x as much", large.mean / small.mean);
        println!("  the 99th percentile is {:.2}x the median", large.percentile_99 / large.median);
        println!("  two threads are {:.2}x as fast as one", large.mean / parallel.mean);
    }
    let rows = [1000, 10_000].map(|plot_count| build_scenario(plot_count, Arrival::OverOneSecond));
    let runs: [_; 3] = std::array::from_fn(|_| {
        rows.each_ref().map(|scenario| play_scenario(scenario, Format::Summary, 1, 15).0)
    });
    let [large, huge] =
        [0, 1].map(|row| compute_statistics(runs.iter().map(|run| &run[row]), Summary::interpreter).mean);
    println!("  over 15 s, 100,000 NPCs take {huge:.2} ms, {:.1}x as much as 10,000", huge / large);

    let [serial_trace, parallel_trace] = [1, 2].map(|thread_count| {
        play_scenario(&build_scenario(1000, Arrival::AtOnce), Format::Json, thread_count, 10).1
    });
    assert!(
        serial_trace == parallel_trace && !serial_trace.is_empty(),
        "two threads must give the same trace as one"
    );
}

/// Returns the mean tick time with 10,000 NPCs, in milliseconds.
pub fn probe() -> f64 {
    let (summary, _) =
        play_scenario(&build_scenario(1000, Arrival::AtOnce), Format::Summary, 1, DURATION_SECONDS);
    compute_statistics([&summary].into_iter(), Summary::interpreter).mean
}

fn compute_statistics<'a>(
    runs: impl Iterator<Item = &'a Summary> + Clone,
    get_timings: fn(&Summary) -> &Timings,
) -> TickStatistics {
    let compute_median_millis = |get_duration: &dyn Fn(&Summary) -> Duration| {
        compute_median(runs.clone().map(|run| get_duration(run).as_secs_f64() * 1e3).collect())
    };
    TickStatistics {
        mean: compute_median_millis(&|run| get_timings(run).total() / run.ticks() as u32),
        median: compute_median_millis(&|run| get_timings(run).percentile(50.0)),
        percentile_99: compute_median_millis(&|run| get_timings(run).percentile(99.0)),
    }
}

fn play_scenario(
    scenario: &Scenario,
    format: Format,
    thread_count: usize,
    seconds: u32,
) -> (Summary, String) {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(thread_count)
        .build()
        .expect("cannot start the thread pool");
    pool.install(|| {
        let mut run = Run::new(scenario, &Options::default().format(format).parallel(thread_count > 1));
        run.play_until(Duration::from_secs(seconds.into()), |_| ());
        let report = run.finish();
        assert_eq!((report.failures().len(), report.summary().faults()), (0, 0));
        (report.summary().clone(), report.trace().into())
    })
}

pub fn build_scenario(plot_count: usize, arrival: Arrival) -> Scenario {
    build_scenario_with_types(plot_count, arrival, |plot| {
        if plot % 2 == 0 { "herd_deer" } else { MONSTERS[plot / 2 % MONSTERS.len()] }
    })
}

pub fn build_scenario_with_types(
    plot_count: usize,
    arrival: Arrival,
    get_npc_type: fn(usize) -> &'static str,
) -> Scenario {
    let mut rng = Pcg32::new(1, 1);
    let plots_per_side = (plot_count as f32).sqrt().ceil() as usize;
    let mut xml = format!(r#"<scenario duration="{DURATION_SECONDS}">"#);
    for plot in 0..plot_count {
        let mut generate_point = || {
            [plot % plots_per_side, plot / plots_per_side]
                .map(|index| (index as f32 + (rng.next_u32() % 100) as f32 / 100.0) * PLOT_SIZE)
        };
        let [x, z] = generate_point();
        let [wall_x, wall_z] = generate_point();
        let plot_number = plot % plots_per_side + plot / plots_per_side * ROW_LENGTH;
        let npc_type = get_npc_type(plot_number);
        let (end_x, end_z) = if plot % 3 == 0 { (wall_x + 12.0, wall_z) } else { (wall_x, wall_z + 12.0) };
        let group = format!(
            r#"<npc id="n{plot}_" type="{npc_type}" count="10" spread="8" pos="{x},0,{z}" group="g{plot}"/>"#
        );
        // 19 shares no factor with the number of types, so each type arrives at every time.
        match arrival {
            Arrival::AtOnce => xml.push_str(&group),
            Arrival::OverOneSecond => {
                _ = write!(xml, r#"<at time="{:.2}">{group}</at>"#, (plot % 19) as f32 * 0.05);
            }
        }
        _ = write!(xml, r#"<wall from="{wall_x},0,{wall_z}" to="{end_x},0,{end_z}"/>"#);
        let [x, z] = generate_point();
        let location_type = ["water", "food", "shelter", "cover"][plot_number % 4];
        _ = write!(xml, r#"<location type="{location_type}" pos="{x},0,{z}" radius="3"/>"#);
        if plot_number.is_multiple_of(PLOTS_PER_PLAYER) {
            let [x, z] = generate_point();
            _ = write!(
                xml,
                r#"<player id="p{plot}" pos="{x},0,{z}"/><at time="0"><roam entity="p{plot}" radius="60" speed="4"/></at>"#
            );
        }
    }
    Scenario::parse("world.xml", &(xml + "</scenario>")).expect("the XML must load")
}
