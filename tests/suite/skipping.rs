//! Skipping work changes no result: random scenarios give the trace of a run that skips nothing.
//!
//! `NPCTYPE_SEEDS=0..3000` selects the scenarios. Their files stay in Cargo's temporary directory, for `npctype run`.

mod grammar;

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use npctype::sandbox::{Format, Options, Run, Scenario};
use npctype::{Body, Interpreter, NpcId, Outcome, Record, Spawn};

use self::grammar::{DURATION_SECONDS, RandomScenario, TYPE_NAMES, generate_scenario};

const DEFAULT_SEEDS: Range<u64> = 0..60;

/// Each of these reactions is to an event that needs work of its own, and none ever accepts.
const UNUSED_REACTIONS: &str = "\
    <react event='unused' behavior='b1'><percept event='e0' target='others' about='perception'/><locate obj='target'/></react>\
    <react event='tribe_home:entering' type='unused'/>";

/// A type with senses, beats and long-range reactions. Its NPCs are out of every range and in no group.
const UNRELATED_TYPE: &str = "<npctype name='Unrelated'><sight/><hearing/>
    <behavior name='idle' when='0 > now'><wait duration='1'/></behavior>
    <react event='death' range='3000'/><react event='player anyrange'/><react event='tribe_home:actor_left'/></npctype>";

/// What is added to a scenario, and must not change what its NPCs do.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Addition {
    Nothing,
    UnrelatedNpcs,
    UnusedReactions,
}

fn get_seeds() -> Range<u64> {
    let Ok(text) = std::env::var("NPCTYPE_SEEDS") else { return DEFAULT_SEEDS };
    let (start, end) = text.split_once("..").expect("NPCTYPE_SEEDS is START..END");
    start.parse().unwrap()..end.parse().unwrap()
}

/// Returns the path of the scenario file.
fn write_scenario(test_name: &str, seed: u64, addition: Addition) -> PathBuf {
    let RandomScenario { definitions, edited_definitions, settings, content } = generate_scenario(seed);
    let directory =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("skipping/{test_name}/{seed}/{addition:?}"));
    fs::create_dir_all(&directory).unwrap();
    let reactions = if addition == Addition::UnusedReactions { UNUSED_REACTIONS } else { "" };
    for (file_name, definitions) in [("types.xml", definitions), ("edited.xml", edited_definitions)] {
        let mut text = format!("<npctypes><npctype name='Extra'/>{UNRELATED_TYPE}\n");
        for (name, definition) in TYPE_NAMES.iter().zip(definitions) {
            text += &format!("<npctype name='{name}'{definition}{reactions}</npctype>\n");
        }
        fs::write(directory.join(file_name), text + "</npctypes>").unwrap();
    }
    let unrelated_npcs = match addition {
        Addition::UnrelatedNpcs => {
            "<npc id='unrelated' type='Unrelated' count='5' pos='9000,0,0' leader='absent'/>
            <character id='absent' pos='-9000,0,0'/>"
        }
        _ => "",
    };
    let path = directory.join("scenario.xml");
    let header =
        format!("<scenario duration='{DURATION_SECONDS}' seed='{seed}'{settings}><load path='types.xml'/>");
    fs::write(&path, format!("{header}\n{content}{unrelated_npcs}</scenario>")).unwrap();
    path
}

fn load_scenario(path: &Path) -> Scenario {
    Scenario::load(path).unwrap_or_else(|error| panic!("{error}"))
}

fn play_scenario(scenario: &Scenario, options: Options) -> String {
    let mut run = Run::new(scenario, &options.format(Format::Json));
    while run.step() {}
    run.finish().trace().into()
}

/// Describes the first line that differs.
fn find_difference(expected: &str, actual: &str) -> Option<String> {
    let mut actual_lines = actual.lines();
    let mut expected_lines = expected.lines();
    loop {
        match (expected_lines.next(), actual_lines.next()) {
            (None, None) => return None,
            (expected, actual) if expected != actual => {
                return Some(format!(
                    "\n  expected {}\n  actual   {}",
                    expected.unwrap_or("the end"),
                    actual.unwrap_or("the end")
                ));
            }
            _ => {}
        }
    }
}

fn assert_no_failures(failures: &[String]) {
    assert!(
        failures.is_empty(),
        "{} failures:\n{}",
        failures.len(),
        failures[..failures.len().min(20)].join("\n")
    );
}

#[test]
fn a_random_scenario_gives_one_trace_with_and_without_skipping_through_saves_and_on_threads() {
    let variants = [
        ("skipping", Options::default()),
        ("restoring", Options::default().restore_every(Duration::from_millis(1150))),
        #[cfg(feature = "parallel")]
        ("threads", Options::default().parallel(true)),
    ];
    let mut failures = Vec::new();
    let mut record_kinds = BTreeSet::new();
    for seed in get_seeds() {
        let path = write_scenario("modes", seed, Addition::Nothing);
        let scenario = load_scenario(&path);
        let expected = play_scenario(&scenario, Options::default().no_skip(true));
        let difference = variants.iter().find_map(|(name, options)| {
            let difference = find_difference(&expected, &play_scenario(&scenario, options.clone()))?;
            Some(format!("{} with {name}:{difference}", path.display()))
        });
        failures.extend(difference);
        if let Some(line) =
            expected.lines().find(|line| line.contains("internal error") || line.contains("too long"))
        {
            failures.push(format!("{}: {line}", path.display()));
        }
        let kinds = expected.lines().filter_map(|line| line.split_once("\"kind\":\"")?.1.split_once('"'));
        record_kinds.extend(kinds.map(|(kind, _)| kind.to_string()));
    }
    assert_no_failures(&failures);
    for kind in
        ["start", "resume", "interrupt", "fail", "perceive", "trigger", "query", "brain", "sleep", "hit"]
    {
        assert!(record_kinds.contains(kind), "no scenario has a `{kind}` record");
    }
}

#[test]
#[ignore = "writes the scenarios that .ci/same-traces plays with a release build"]
fn write_random_scenarios() {
    for seed in get_seeds() {
        assert!(write_scenario("release", seed, Addition::Nothing).exists());
    }
}

#[test]
fn an_unrelated_npc_or_an_unused_reaction_changes_no_trace() {
    let mut failures = Vec::new();
    for seed in get_seeds() {
        let expected = play_scenario(
            &load_scenario(&write_scenario("additions", seed, Addition::Nothing)),
            Options::default(),
        );
        for addition in [Addition::UnrelatedNpcs, Addition::UnusedReactions] {
            let path = write_scenario("additions", seed, addition);
            let actual = play_scenario(&load_scenario(&path), Options::default());
            let difference = find_difference(&expected, &actual);
            failures.extend(difference.map(|difference| format!("{}:{difference}", path.display())));
        }
    }
    assert_no_failures(&failures);
}

/// Imports the NPCs of a run one by one, with or without skipping, and returns their records of the next seconds.
fn import_and_play(run: &Run, skipping: bool) -> Vec<Record> {
    let source = run.interpreter();
    let exported: Vec<NpcId> = ["n1", "n0", "n2", "n3"].iter().filter_map(|id| run.npc(id)).collect();
    let mut destination = Interpreter::new(source.library().clone(), 7);
    destination.set_tracing(true);
    destination.set_skipping(skipping);
    destination.add(5, Body::player().at([1.0, 0.0, -4.0])).unwrap();
    destination.spawn("A", Spawn::new(1000).leader(source.npc(exported[0]).unwrap().entity())).unwrap();
    let mut records = Vec::new();
    let mut commands = Vec::new();
    for tick in 0..40 {
        if let Some(&npc) = exported.get(tick) {
            destination.import(&source.export(npc).unwrap(), Some).unwrap();
        }
        if tick % 15 == 14 {
            for ticket in destination.pending_commands().into_iter().filter_map(|command| command.ticket) {
                destination.finish(ticket, Outcome::Done);
            }
        }
        destination.tick(Duration::from_millis(100), &npctype::OpenPlain, &mut commands);
        records.extend_from_slice(destination.trace());
    }
    records
}

#[test]
fn imported_npcs_give_one_trace_with_and_without_skipping() {
    let mut failures = Vec::new();
    let mut record_count = 0;
    for seed in get_seeds() {
        let path = write_scenario("imports", seed, Addition::Nothing);
        let scenario = load_scenario(&path);
        let [expected, actual] = [false, true].map(|skipping| {
            let mut run = Run::new(&scenario, &Options::default().format(Format::Summary).no_skip(!skipping));
            run.play_until(Duration::from_secs(4), |_| {});
            import_and_play(&run, skipping).iter().map(|record| format!("{record:?}\n")).collect::<String>()
        });
        record_count += expected.lines().count();
        failures.extend(
            find_difference(&expected, &actual).map(|difference| format!("{}:{difference}", path.display())),
        );
    }
    assert_no_failures(&failures);
    assert!(record_count > 10 * get_seeds().count());
}
