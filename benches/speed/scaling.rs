//! Measures how time grows when one quantity grows tenfold. Times cover the whole run, including the sandbox.

use std::time::Instant;

use npctype::sandbox::{Format, Options, Run, Scenario};

use crate::{compute_median, probes};

const RUN_COUNT: usize = 3;

/// A name, the base size, and a function that returns the scenario's XML elements for a size.
pub type Case = (&'static str, usize, fn(usize) -> String);

pub const CASES: [Case; 11] = [
    // Large enough that most sight cones contain the 100 candidates that `best` scores, at both sizes.
    ("crowd of sentries", 500, |size| build_crowd_xml("sentry", size)),
    ("crowd of wolves", 200, |size| build_crowd_xml("wolf", size)),
    ("crowd of deer", 200, |size| build_crowd_xml("herd_deer", size)),
    ("group, alarmed", 200, build_alarmed_group_xml),
    ("group, removed", 5000, build_removed_group_xml),
    ("sounds", 500, build_sounds_xml),
    ("waypoints", 500, build_waypoints_xml),
    ("lights", 500, build_lights_xml),
    ("deaths", 500, build_deaths_xml),
    ("candidates", 200, build_candidates_xml),
    ("candidates and seekers", 500, build_seekers_xml),
];

pub fn run() {
    println!("scaling: 10 s at a size and at ten times that, in ms");
    let case_filter = probes::get_flag_value("--case");
    for (name, size, build_xml) in CASES {
        if case_filter.as_ref().is_some_and(|filter| !name.contains(filter)) {
            continue;
        }
        let scenarios = [size, 10 * size].map(|size| build_scenario(&build_xml(size)));
        let runs: [_; RUN_COUNT] = std::array::from_fn(|_| scenarios.each_ref().map(measure_millis));
        let [small_millis, large_millis] =
            [0, 1].map(|index| compute_median(runs.iter().map(|run| run[index]).collect()));
        println!(
            "  {name:22} {size:>6} {small_millis:>8.1} {large_millis:>8.1} {:>6.1}x",
            large_millis / small_millis
        );
    }
}

pub fn build_scenario(elements: &str) -> Scenario {
    Scenario::parse("scaling.xml", &format!("<scenario duration='10'>{elements}</scenario>"))
        .expect("the XML must load")
}

fn measure_millis(scenario: &Scenario) -> f64 {
    let start_time = Instant::now();
    let mut run = Run::new(scenario, &Options::default().format(Format::Summary));
    while run.step() {}
    let report = run.finish();
    assert_eq!((report.failures().len(), report.summary().faults()), (0, 0));
    start_time.elapsed().as_secs_f64() * 1e3
}

/// Returns the radius that gives each of `size` entities about 1,250 square meters.
fn compute_spread(size: usize) -> f32 {
    (size as f32).sqrt() * 20.0
}

/// Returns `size` indexed positions, 30 m apart, in a square around the origin.
fn generate_grid_points(size: usize) -> impl Iterator<Item = (usize, String)> {
    let points_per_side = size.isqrt();
    let to_meters = move |index: usize| (index as f32 - points_per_side as f32 / 2.0) * 30.0;
    (0..size).map(move |index| {
        (index, format!("{},0,{}", to_meters(index % points_per_side), to_meters(index / points_per_side)))
    })
}

/// `size` NPCs within 5 m, with a player who runs among them.
fn build_crowd_xml(npc_type: &str, size: usize) -> String {
    format!(
        "<npc id='n' type='{npc_type}' count='{size}' spread='5' group='all'/>
         <player id='p' pos='0,0,-8' invincible='yes'/><at time='1'><roam entity='p' radius='10'/></at>"
    )
}

/// Each group member takes damage and alerts all other members.
fn build_alarmed_group_xml(size: usize) -> String {
    format!(
        "<npc id='n' type='wolf' count='{size}' spread='{}' group='all'/><player id='p' invincible='yes'/>
         <at time='1' every='3'><perceive npc='n' event='damage' source='p' amount='1'/></at>",
        compute_spread(size)
    )
}

fn build_removed_group_xml(size: usize) -> String {
    format!(
        "<npc id='n' type='wolf' count='{size}' spread='{}' group='all'/><at time='1'><remove entity='n'/></at>",
        compute_spread(size)
    )
}

fn build_sounds_xml(size: usize) -> String {
    format!(
        "<npc id='n' type='nosalis' count='{size}' spread='{0}'/><object id='o' type='radio' count='{size}' spread='{0}'/>
         <at time='0'><sound entity='o'/></at>",
        compute_spread(size)
    )
}

/// Each NPC repeatedly moves to the nearest waypoint and wanders from there.
fn build_waypoints_xml(size: usize) -> String {
    let format_waypoint = |(index, position): (usize, String)| {
        let next_index = if index % 2 == 0 { index + 1 } else { index - 1 };
        format!(
            "<waypoint id='w{index}' pos='{position}' links='w{next_index}'/><npc id='n{index}' type='T' pos='{position}'/>"
        )
    };
    let npc_type = "<npctype name='T' vel='30'><behavior name='roam' initial='1' loop='yes'>
        <locate obj='waypoint'/><navigate/><wander random='yes' timeout='1'/></behavior></npctype>";
    generate_grid_points(size).map(format_waypoint).chain([npc_type.into()]).collect()
}

fn build_lights_xml(size: usize) -> String {
    let lights: String = generate_grid_points(size)
        .map(|(_, position)| format!("<light pos='{position}' radius='15'/>"))
        .collect();
    format!(
        "{lights}<at time='0'><switch id='ambient' on='no'/></at><npc id='n' type='nosalis' count='{size}' spread='{0}'/>
         <player id='p' count='{size}' spread='{0}' invincible='yes'/>",
        compute_spread(size) * 0.8
    )
}

/// Kills `size` players, each on the hate list of one NPC.
fn build_deaths_xml(size: usize) -> String {
    let format_pair = |(index, position): (usize, String)| {
        format!(
            "<npc id='n{index}' type='Wanderer' pos='{position}'/><player id='p{index}' pos='{position}'/>
             <at time='0'><perceive npc='n{index}' event='attack' source='p{index}'/></at>
             <at time='1'><kill entity='p{index}'/></at>"
        )
    };
    generate_grid_points(size).map(format_pair).collect()
}

const SEEKER_XML: &str = "<npctype name='T'><behavior name='seek' initial='1' loop='yes'>
    <try><locate obj='cover' range='50' best='-distance(it, spawn) + random()' destination='Cover'/></try>
    <wait duration='0.5'/></behavior></npctype>";

/// `size` cover locations, all in range of 100 NPCs that score them.
fn build_candidates_xml(size: usize) -> String {
    format!(
        "{SEEKER_XML}<npc id='n' type='T' count='100' spread='5'/><location id='l' type='cover' count='{size}' spread='40'/>"
    )
}

fn build_seekers_xml(size: usize) -> String {
    format!(
        "{SEEKER_XML}<npc id='n' type='T' count='{size}' spread='{0}'/><location id='l' type='cover' count='{size}' spread='{0}'/>",
        compute_spread(size)
    )
}
