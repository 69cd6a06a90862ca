//! Checks instruction counts, which do not depend on the load of the machine, against budgets. It needs valgrind.
//! The budgets are for the `release` profile, as `.ci/run` builds it.

use std::process::Command;
use std::time::Duration;

use npctype::sandbox::{Format, Options, Run, Scenario};
use npctype::{Body, Interpreter, Library, OpenPlain, Perception, Spawn};

use crate::world::Arrival;
use crate::{probes, scaling, world};

/// Each workload's limit on instructions for each NPC and tick, including the sandbox. Each has a 10% margin.
const BUDGETS: [(&str, u64); 2] = [("world", 1400), ("wanderer", 515)];
const NPC_COUNT: u64 = 1000;
const DURATION_SECONDS: u64 = 20;
const TICK_COUNT: u64 = 20 * DURATION_SECONDS;
/// The limit on the ratio of the counts at scale 10 and scale 1, for a cost that should be linear in the scale.
const MAX_LINEAR_RATIO: f64 = 14.0;
/// The same limit for a cost that should not depend on the scale.
const MAX_CONSTANT_RATIO: f64 = 1.25;
/// The simulated time of each case of `scaling::CASES`.
const SCALING_DURATION: Duration = Duration::from_millis(1250);

/// A scaling case that calls the library directly: its name, its ratio limit, and a function of the scale.
type ApiCase = (&'static str, f64, fn(usize));

const API_CASES: [ApiCase; 3] = [
    ("types, loaded", MAX_LINEAR_RATIO, load_types),
    ("types, linted", MAX_LINEAR_RATIO, lint_types),
    ("attackers, same hits", MAX_CONSTANT_RATIO, deliver_hits),
];

pub fn run() {
    let mut is_within_budget = true;
    println!("instructions: for each NPC and tick");
    for (name, budget) in BUDGETS {
        let count_per_update = count_instructions(name, 1) / (NPC_COUNT * TICK_COUNT);
        println!("  {name:22} {count_per_update:>6} of {budget}");
        is_within_budget &= count_per_update <= budget;
    }
    println!("instructions: for ten times the size");
    let scenario_limits = scaling::CASES.map(|(name, ..)| (name, MAX_LINEAR_RATIO));
    let api_limits = API_CASES.map(|(name, max_ratio, _)| (name, max_ratio));
    for (name, max_ratio) in scenario_limits.into_iter().chain(api_limits) {
        let ratio = count_instructions(name, 10) as f64 / count_instructions(name, 1) as f64;
        println!("  {name:22} {ratio:>5.2}x of {max_ratio}");
        is_within_budget &= ratio <= max_ratio;
    }
    assert!(is_within_budget, "an instruction count in the table above exceeds its budget");
}

/// Runs this program under callgrind, and returns the number of instructions executed inside [`run_counted`].
fn count_instructions(name: &str, scale: usize) -> u64 {
    let output_directory = tempfile::tempdir().expect("cannot create a temporary directory");
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--toggle-collect=*run_counted"])
        .arg(std::env::current_exe().expect("cannot get the path of the benchmark"))
        .args(["--count", name, "--scale", &scale.to_string()])
        .current_dir(&output_directory)
        .output()
        .expect("cannot start valgrind");
    let report = String::from_utf8_lossy(&output.stderr);
    match report.lines().find_map(|line| line.split_once("Collected : ")?.1.parse().ok()) {
        Some(count) if count > 0 && output.status.success() => count,
        _ => panic!("callgrind gave no count for `{name}` at scale {scale}:\n{report}"),
    }
}

/// Runs the workload that `--count NAME --scale N` selects. Returns false if these flags are absent.
pub fn run_requested_workload() -> bool {
    let Some(name) = probes::get_flag_value("--count") else { return false };
    let Some(scale) = probes::get_flag_value("--scale").and_then(|text| text.parse().ok()) else {
        return false;
    };
    if let Some((.., run_case)) = API_CASES.iter().find(|(case_name, ..)| *case_name == name) {
        run_case(scale);
    } else if let Some((_, size, build_xml)) =
        scaling::CASES.iter().find(|(case_name, ..)| *case_name == name)
    {
        play_scenario(&scaling::build_scenario(&build_xml(size * scale)), SCALING_DURATION);
    } else if name == "world" {
        let scenario = world::build_scenario(NPC_COUNT as usize / 10, Arrival::AtOnce);
        play_scenario(&scenario, Duration::from_secs(DURATION_SECONDS));
    } else {
        play_scenario(&build_wanderer_scenario(), Duration::from_secs(DURATION_SECONDS));
    }
    true
}

/// Callgrind finds this function by its name.
#[inline(never)]
fn run_counted(work: &mut dyn FnMut()) {
    work();
    // Prevents a tail call, which would end the count early.
    std::hint::black_box(());
}

fn play_scenario(scenario: &Scenario, duration: Duration) {
    let mut run = Run::new(scenario, &Options::default().format(Format::Summary));
    run_counted(&mut || {
        run.play_until(duration, |_| ());
    });
}

/// Loads `500 * scale` types that inherit from a shipped type.
fn load_types(scale: usize) {
    let format_type = |index| {
        format!(
            "<npctype name='T{index}' parent='Wanderer'><var name='v' value='{index}'/>
             <behavior name='b{index}'><wait duration='v + hp'/></behavior>
             <react event='e{index}' behavior='b{index}'/></npctype>"
        )
    };
    let xml = format!("<npctypes>{}</npctypes>", (0..500 * scale).map(format_type).collect::<String>());
    // The shipped types are loaded once, on first use, and must not be counted.
    Library::shipped();
    run_counted(&mut || drop(Library::parse("many.xml", &xml).expect("the types must load")));
}

/// Lints `300 * scale` types, each with event names that the lints compare with those of the other types.
fn lint_types(scale: usize) {
    let parent = "<npctype name='Caller' template='yes'>
        <behavior name='call' initial='9'><wait duration='5'/><percept event='go'/></behavior></npctype>";
    let format_type = |index| {
        format!(
            "<npctype name='T{index}' parent='Caller'>
             <behavior name='b' initial='1'><wait duration='5'/><percept event='fired {index}'/></behavior>
             <react event='fired {index}'/><react event='from the game {index}'/></npctype>"
        )
    };
    let children: String = (0..300 * scale).map(format_type).collect();
    let library = Library::parse("many.xml", &format!("<npctypes>{parent}{children}</npctypes>"))
        .expect("the types must load");
    run_counted(&mut || assert_eq!(library.lint().len(), 1));
}

/// Delivers 10,000 hits, 100 in each tick, to one NPC that has `100 * scale` attackers on its hate list.
fn deliver_hits(scale: usize) {
    const HITS_PER_TICK: u64 = 100;
    let attacker_count = 100 * scale as u64;
    // The type does not read `enemies`, because each evaluation of that scans the hate list.
    let xml = "<npctype name='Boss'><react event='damage' weight='1'/>
        <behavior name='fight' initial='1' loop='yes'><wait duration='60'/></behavior></npctype>";
    let mut npcs = Interpreter::new(Library::parse("boss.xml", xml).expect("the type must load"), 1);
    let boss = npcs.spawn("Boss", Spawn::new(attacker_count)).expect("the id must be unused");
    for attacker in 0..attacker_count {
        npcs.add(attacker, Body::player().at([1.0, 0.0, 0.0])).expect("the id must be unused");
    }
    let mut commands = Vec::new();
    let mut run_ticks = |tick_count: u64| {
        for tick in 0..tick_count {
            for hit in tick * HITS_PER_TICK..(tick + 1) * HITS_PER_TICK {
                npcs.perceive(boss, Perception::damage(hit % attacker_count, 1.0))
                    .expect("the message queue must have capacity");
            }
            commands.clear();
            npcs.tick(Duration::from_millis(50), &OpenPlain, &mut commands);
        }
    };
    // Fills the hate list before counting.
    run_ticks(10);
    run_counted(&mut || run_ticks(100));
    assert_eq!(npcs.npc(boss).expect("the NPC must exist").hate().count() as u64, attacker_count);
}

/// Each NPC gets an event in one tick of five.
fn build_wanderer_scenario() -> Scenario {
    let mut xml = format!("<scenario duration='{DURATION_SECONDS}'>{}", include_str!("wanderer.xml"));
    xml += &format!("<player id='p'/><npc id='n' type='workload' count='{NPC_COUNT}'/>");
    for (event, time) in [("attack", 0.0), ("target out of range", 0.25), ("collision", 0.5)] {
        xml += &format!("<at time='{time}' every='0.75'><perceive npc='n' event='{event}' source='p'/></at>");
    }
    Scenario::parse("busy.xml", &(xml + "</scenario>")).expect("the scenario must load")
}
