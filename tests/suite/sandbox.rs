//! Tests of `npctype run` and `npctype test`, and of scenarios that are invalid or must fail.

mod buildings;
mod saved_runs;

use std::fs;
use std::time::Duration;

use npctype::sandbox::{Options, Run, Scenario};

use crate::cli::TestDirectory;

const CAT: &str = r#"<npctype name="Cat">
  <var name="lives" value="9"/><meter name="fur"><level name="up" at="0.5"/></meter><place name="Bed"/>
  <behavior name="nap" initial="10" loop="yes"><wait duration="60"/></behavior>
  <behavior name="play" completion_decay="-1"><locate obj="point" range="3"/><navigate/></behavior>
  <react event="string" behavior="play"/>
  <react event="dog" behavior="nap"/>
</npctype>"#;

/// Builds a scenario in which `body` starts on line 9.
fn format_scenario(attributes: &str, body: &str) -> String {
    format!(
        "<scenario {attributes}>{CAT}\n<npc id=\"tom\" type=\"Cat\" hp=\"5\"/><player id=\"ann\" pos=\"3,0,4\"/>\n{body}</scenario>"
    )
}

const PLAY_STIMULUS: &str = r#"<at time="1" every="4"><perceive npc="tom" event="string"/></at>"#;

fn get_failures(body: &str) -> Vec<String> {
    let scenario = Scenario::parse("s.xml", &format_scenario(r#"duration="4""#, body)).unwrap();
    let mut run = Run::new(&scenario, &Options::default());
    while run.step() {}
    let report = run.finish();
    assert!(report.failures().iter().all(|failure| failure.location().line() == 9));
    report
        .failures()
        .iter()
        .map(|failure| format!("{} | {}", failure.message(), failure.help().unwrap_or("")))
        .collect()
}

#[test]
fn every_state_assertion_can_fail_and_reports_the_actual_value() {
    for (attributes, expected_text) in [
        (r#"running="play""#, "found `nap` | its needs are nap=10, play=0"),
        (r#"running="""#, "found `nap`"),
        (r#"not_running="nap""#, "found `nap`"),
        (r#"needs="play=0, nap=10.02""#, r#"expected needs="nap=10.02" for tom, but found 10"#),
        (r#"needs="nap=..9.999""#, "found 10"),
        (r#"needs="npa=10""#, "no behavior `npa`; did you mean `nap`?"),
        (r#"hate="ann=0""#, "found an empty list"),
        (r#"meters="fur=0.1..""#, "found 0"),
        (r#"levels="fur=up""#, "found `none`, at 0"),
        (r#"vars="lives=8""#, "found 9"),
        (r#"texts="name=x""#, "found none"),
        (r#"known="Bed""#, "it is empty"),
        (r#"unknown="Active""#, "found it at 0,0,0"),
        (r#"target="ann""#, "found none"),
        (r#"leader="ann""#, "found none"),
        (r#"type="Dog""#, "found `Cat`"),
        (r#"near="ann""#, "found it 5 m away"),
        (r#"far="1,0,0""#, "found it 1 m away"),
        (r#"place="Bed" far="ann""#, "`Bed` is empty"),
        (r#"inside="yard""#, "found it at 0,0,0"),
        (r#"heading="10..350""#, "found 0"),
        (r#"looking="ann""#, "found ahead"),
        (r#"speed="1..""#, "found 0"),
        (r#"hp="4""#, "found 5"),
        (r#"alive="no""#, "found yes"),
        (r#"present="no""#, "found yes"),
        (r#"invisible="yes""#, "found no"),
        (r#"held="yes""#, "found no"),
        (r#"state="open""#, "it is no door"),
        (r#"count="0" running="nap""#, "expected 0 to pass, but 1 of 1 did"),
    ] {
        let failures = get_failures(&format!(
            r#"<region id="yard" pos="9,0,9" radius="1"/><at time="1"><expect npc="tom" {attributes}/></at>"#
        ));
        assert!(
            matches!(&failures[..], [failure] if failure.starts_with("at 1 s") && failure.contains(expected_text)),
            "{attributes}: {failures:?}"
        );
    }
}

#[test]
fn every_temporal_assertion_can_fail_and_reports_the_actual_value() {
    for (assertion, expected_text) in [
        (
            r#"<happened start="play" to="0.9"/>"#,
            "never happened | found instead: tom start nap at 0 s; tom start play at 1 s",
        ),
        (r#"<happened start="play" times="2"/>"#, "2 times, but it happened once"),
        (r#"<happened npc="ann" start="nap"/>"#, "nothing of that kind"),
        (r#"<happened perceive="string" source="ann"/>"#, "tom perceive string at 1 s"),
        (r#"<never perceive="*"/>"#, "tom perceive string at 1 s"),
        (
            r#"<in_order><happened complete="play"/><happened start="play"/></in_order>"#,
            "expected start=play after complete=play",
        ),
        (
            r#"<always npc="tom" running="nap"/>"#,
            "at 1.05 s: expected running=\"nap\" for tom, but found `play`",
        ),
        (r#"<eventually npc="tom" to="1" running="play"/>"#, "it never held; last at 1 s"),
        (r#"<always npc="tom" from="1.01" to="1.02" alive="yes"/>"#, "nothing was checked"),
        (r#"<at time="2"><write npc="tom" vars="live=1"/></at>"#, "did you mean `lives`?"),
    ] {
        let failures = get_failures(&format!("{PLAY_STIMULUS}{assertion}"));
        assert!(
            matches!(&failures[..], [failure] if failure.contains(expected_text)),
            "{assertion}: {failures:?}"
        );
    }
}

#[test]
fn a_wrong_scenario_gets_one_error_that_names_the_cause() {
    let short_duration = r#"duration="4""#;
    for (attributes, body, cause) in [
        (r#"duration="1e9""#, "", "from 0 to 10000000"),
        (r#"duration="4" step="0""#, "", "from 0.001"),
        (r#"duration="20000.001" step="0.001""#, "", "20000001 steps"),
        (r#"duration="4" clock="25:00""#, "", "a time of day"),
        (r#"duration="4" date="1-11-1""#, "", "a date of its calendar"),
        (short_duration, r#"<player id="p" count="199999"/>"#, "at most 200000"),
        (short_duration, r#"<player id="p" count="18446744073709551615"/>"#, "at most 200000"),
        (short_duration, r#"<player id="p" count="2"/><player id="p2"/>"#, "`p2` is taken"),
        (short_duration, r#"<npc id="n" type="Cta"/>"#, "did you mean `Cat`?"),
        (short_duration, r#"<npc id="n" type="Cat" vars="live=1"/>"#, "did you mean `lives`?"),
        (short_duration, r#"<load path="nowhere.xml"/><npc id="n" type="Dog"/>"#, "cannot read nowhere.xml"),
        (short_duration, r#"<wall from="0,0,0" to="0,5,0"/>"#, "no length"),
        (short_duration, r#"<wall from="0,0,0" to="1,0,0" height="0"/>"#, "from 0.01"),
        (short_duration, r#"<floor from="0,0,0" to="5,1,5"/>"#, "need the same Y"),
        (short_duration, r#"<floor from="0,0,0" to="5,0,0"/>"#, "no area"),
        (short_duration, r#"<ramp from="0,0,0" to="0,5,0"/>"#, "no length"),
        (short_duration, r#"<ramp from="0,0,0" to="9,5,0" width="0"/>"#, "from 0.1"),
        (short_duration, r#"<region id="r" radius="1" to="1,0,1"/>"#, "either `from` and `to`"),
        (short_duration, r#"<waypoint id="w" links="x"/>"#, "no waypoint `x`"),
        (short_duration, r#"<at time="5"/>"#, "after the end"),
        (short_duration, r#"<at time="1"><kill entity="tim"/></at>"#, "did you mean `tom`?"),
        (short_duration, r#"<at time="1"><pause npc="ann"/></at>"#, "not an <npc>"),
        (short_duration, r#"<at time="1"><expect npc="tom" needs="nap=1,5"/></at>"#, "`name=value`"),
        (short_duration, r#"<at time="1"><expect npc="tom" runing="nap"/></at>"#, "did you mean `running`?"),
        (short_duration, r#"<at time="1"><expect running="nap"/></at>"#, "exactly one of"),
        (short_duration, r#"<never start="plya"/>"#, "did you mean `play`?"),
        (short_duration, r#"<never perceive="strign"/>"#, "did you mean `string`?"),
        (short_duration, r#"<always npc="tom"/>"#, "cannot fail"),
    ] {
        let error = Scenario::parse("s.xml", &format_scenario(attributes, body)).unwrap_err();
        let errors =
            error.diagnostics().iter().filter(|diagnostic| diagnostic.severity() == npctype::Severity::Error);
        assert!(errors.count() == 1 && error.to_string().contains(cause), "{attributes} {body}: {error}");
    }
}

#[test]
fn a_perception_that_the_interpreter_refuses_is_a_fault_in_the_trace() {
    let many_strikes =
        format!(r#"<at time="1"><strike entity="{}" by="ann" damage="0"/></at>"#, "tom,".repeat(2100));
    let failures = get_failures(&format!(r#"{many_strikes}<never fault="too much is waiting"/>"#));
    assert!(
        matches!(&failures[..], [failure] if failure.contains("tom fault the interpreter refused a perception")),
        "{failures:?}"
    );
}

#[test]
fn an_npc_or_a_ramp_that_is_on_no_floor_gets_a_warning() {
    let get_warnings = |body: &str| -> Vec<String> {
        let scenario = Scenario::parse("s.xml", &format_scenario(r#"duration="4""#, body)).unwrap();
        scenario
            .warnings()
            .iter()
            .filter(|warning| warning.code() == "off-the-floor")
            .map(|warning| warning.message().into())
            .collect()
    };
    let ground = r#"<floor from="-9,0,-9" to="9,0,9"/>"#;
    let upper = r#"<floor from="-2,3,-2" to="2,3,2"/>"#;
    assert_eq!(get_warnings(upper), ["there is no floor under this NPC"]);
    assert_eq!(get_warnings(&format!(r#"{ground}{upper}<ramp from="9,0,0" to="2,3,0"/>"#)), [""; 0]);
    assert_eq!(
        get_warnings(&format!(r#"{ground}{upper}<ramp from="9,0,0" to="2.5,3,0"/>"#)),
        ["this end of the ramp meets no floor"]
    );
}

#[test]
fn a_scenario_at_the_limits_loads() {
    Scenario::parse(
        "s.xml",
        &format_scenario(r#"duration="20000" step="0.001""#, r#"<player id="p" count="199998"/>"#),
    )
    .unwrap();
}

#[test]
fn an_observer_sees_every_record_and_stops_at_the_exact_time() {
    let scenario = Scenario::parse("s.xml", &format_scenario(r#"duration="9""#, PLAY_STIMULUS)).unwrap();
    let mut run = Run::new(&scenario, &Options::default());
    let mut start_count = 0;
    run.play_until(Duration::from_millis(1020), |run| {
        start_count += run
            .records()
            .filter(|record| matches!(record.happening, npctype::Happening::Start { .. }))
            .count();
    });
    assert_eq!((start_count, run.interpreter().time()), (2, Duration::from_millis(1020)));
    assert_eq!(run.interpreter().npc(run.npc("tom").unwrap()).unwrap().running().unwrap(), "play");
}

#[test]
fn test_counts_blesses_and_shows_a_diff() {
    let directory = TestDirectory::new();
    directory.write("good.xml", format_scenario(r#"duration="4""#, PLAY_STIMULUS)).write("cat.xml", CAT);
    directory.write("bad.xml", format_scenario(r#"duration="4""#, r#"<never start="nap"/>"#));
    let output = directory.run("test . --bless");
    assert!(
        output.status == 1
            && output.stdout.ends_with("1 passed, 1 failed\n")
            && output.stdout.contains("bad.xml:9:"),
        "{}",
        output.stdout
    );
    assert!(!directory.path().join("bad.trace").exists());

    let snapshot = fs::read_to_string(directory.path().join("good.trace")).unwrap();
    assert_eq!(snapshot, directory.run("run good.xml").stdout);
    directory.write("good.trace", snapshot.replace('\n', "\r\n"));
    assert_eq!(directory.run("test good.xml").status, 0);
    directory.write("good.trace", snapshot.replace("start play", "start hunt"));
    let output = directory.run("test good.xml");
    assert!(
        output.status == 1
            && output.stdout.contains("-   1.00 tom start hunt")
            && output.stdout.contains("+   1.00 tom start play"),
        "{}",
        output.stdout
    );
    assert_eq!(directory.run("test cat.xml").status, 2);
}

#[test]
fn coverage_lists_what_no_scenario_reached() {
    let directory = TestDirectory::new();
    directory.write("cat.xml", CAT);
    let start = r#"<scenario duration="4"><load path="../cat.xml"/><npc id="tom" type="Cat"/>"#;
    directory
        .write("a/idle.xml", format!("{start}</scenario>"))
        .write("b/string.xml", format!("{start}{PLAY_STIMULUS}</scenario>"));
    let stdout = directory.run("test . --coverage").stdout;
    assert!(stdout.ends_with("cat.xml:6:4: reaction to `dog` of `Cat`\nreached 3 of 4 behaviors and reactions\n2 passed, 0 failed\n"), "{stdout}");
}

#[test]
fn coverage_counts_a_shipped_type_once_even_if_some_scenarios_load_a_copy_of_its_file() {
    let directory = TestDirectory::new();
    let format_scenario =
        |load| format!(r#"<scenario duration="1">{load}<npc id="a" type="Wanderer"/></scenario>"#);
    directory.write("built_in.xml", format_scenario(""));
    let get_coverage_line = || {
        directory
            .run("test . --coverage")
            .stdout
            .lines()
            .find(|line| line.starts_with("reached"))
            .map(String::from)
    };
    let expected = get_coverage_line().unwrap();
    directory
        .write("copy.xml", include_str!("../../npctypes/basics/wanderer.xml"))
        .write("loaded.xml", format_scenario(r#"<load path="copy.xml"/>"#));
    assert_eq!(get_coverage_line().unwrap(), expected);
}

#[test]
fn run_saves_and_resumes_and_refuses_a_save_that_does_not_fit() {
    let directory = TestDirectory::new();
    directory.write(
        "s.xml",
        format_scenario(r#"duration="12""#, &format!(r#"{PLAY_STIMULUS}<happened start="play" times="3"/>"#)),
    );
    let first = directory.run("run s.xml --format json --until 1.32 --save s.save");
    let second = directory.run("run s.xml --format json --resume s.save");
    assert_eq!((first.status, second.status), (0, 0));
    assert_eq!(first.stdout + &second.stdout, directory.run("run s.xml --format json").stdout);

    let save = fs::read(directory.path().join("s.save")).unwrap();
    directory.write("cut.save", &save[..save.len() - 1]).write("other.xml", r#"<scenario duration="1"/>"#);
    for (args, cause) in [
        ("run s.xml --resume cut.save", "cut short"),
        ("run s.xml --resume s.xml", "not a saved run"),
        ("run other.xml --resume s.save", "`tom` is missing"),
        ("run s.xml --save nowhere/s.save", "cannot write"),
        ("run s.xml --step 0", "from 0.001"),
        ("run missing.xml", "cannot read"),
    ] {
        let output = directory.run(args);
        assert!(output.status == 2 && output.stderr.contains(cause), "{args}: {}", output.stderr);
    }
}

#[test]
fn run_replaces_a_save_atomically() {
    let directory = TestDirectory::new();
    directory.write("s.xml", format_scenario(r#"duration="4""#, PLAY_STIMULUS));
    assert_eq!(directory.run("run s.xml --until 1 --save s.save").status, 0);
    let [save, link] = ["s.save", "link"].map(|name| directory.path().join(name));
    fs::hard_link(&save, &link).unwrap();
    let old_save = fs::read(&save).unwrap();
    assert_eq!(directory.run("run s.xml --until 2 --save s.save").status, 0);
    assert!(fs::read(link).unwrap() == old_save && fs::read(save).unwrap() != old_save);
    assert_eq!(directory.run("run s.xml --resume s.save").status, 0);
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 3);
}

#[test]
fn run_follows_the_seed_and_prints_each_format() {
    let directory = TestDirectory::new();
    directory.write(
        "s.xml",
        format_scenario(
            r#"duration="2""#,
            &format!(r#"{PLAY_STIMULUS}<at time="0"><probe npc="tom"/></at>"#),
        ),
    );
    assert_ne!(directory.run("run s.xml --seed 1").stdout, directory.run("run s.xml --seed 2").stdout);
    let probe = r#"{"t":0.0,"npc":"tom","kind":"probe","running":"nap","needs":{"nap":10.0,"play":0.0},"hate":{},"meters":{"fur":0.0},"pos":[0.0,0.0,0.0]}"#;
    assert_eq!(directory.run("run s.xml --format json").stdout.lines().nth(1), Some(probe));
    let summary = directory.run("run s.xml --format summary --step 0.1").stdout;
    assert!(
        summary.contains("2 s in 20 ticks") && summary.contains("move_to    1") && summary.contains("99th"),
        "{summary}"
    );
}

#[test]
fn a_reload_with_errors_leaves_the_old_types_running() {
    let directory = TestDirectory::new();
    directory.write("new.xml", r#"<npctype name="Cat" parent="Nobody"/>"#);
    directory.write(
        "s.xml",
        format_scenario(
            r#"duration="2""#,
            r#"<at time="1"><reload path="new.xml"/><expect npc="tom" running="nap"/></at>"#,
        ),
    );
    let output = directory.run("run s.xml");
    assert!(
        output.status == 0
            && output.stdout.contains("the old types stay")
            && output.stderr.contains("refused-reload"),
        "{}",
        output.stdout
    );
}

#[test]
fn check_reads_the_whole_scenario() {
    let directory = TestDirectory::new();
    directory.write("s.xml", format_scenario(r#"duration="2""#, r#"<at time="1"><kill entity="tim"/></at>"#));
    let output = directory.run("--check s.xml");
    assert!(output.status == 1 && output.stdout.contains("s.xml:9:28"), "{}", output.stdout);
}

#[test]
fn the_example_in_the_docs_passes_and_prints_what_they_show() {
    let page = include_str!("../../docs/scenarios.md").replace("\r\n", "\n");
    let get_code_block = |fence| page.split_once(fence).unwrap().1.split_once("```").unwrap().0;
    let output = TestDirectory::new().write("guard.xml", get_code_block("```xml\n")).run("run guard.xml");
    assert_eq!((output.status, output.stdout.as_str()), (0, get_code_block("```text\n")));
}
