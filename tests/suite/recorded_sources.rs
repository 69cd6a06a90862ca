//! Which XML and which paths a recording and its page disclose. Nothing that contains `SECRET` may appear.

use std::fs;
use std::time::Duration;

use npctype::{Interpreter, Library, NpcId, OpenPlain, Perception, Recorder, Recording, Spawn};

use crate::cli::TestDirectory;

const TYPES: &str = r#"<npctypes><!-- SECRET_COMMENT, größer -->
  <formula name="inner" value="1001"/><formula name="outer" value="inner + 1002"/>
  <formula name="by_default" value="1003"/><formula name="shadowed" value="'SECRET_SHADOWED' == 'x'"/>
  <formula name="SECRET_FORMULA" value="1"/>
  <operation name="crow" help="crow_help"><param name="volume" type="number" default="by_default"/></operation>
  <operation name="SECRET_OPERATION"/>
  <event name="dawn" types="dawn_type"/><event name="SECRET_EVENT"/>
  <npctype name="Base"><var name="base_var" value="1"/></npctype>
  <npctype name="SECRET_TYPÉ" parent="Base"/><npctype name="Hen" parent="Base"><var name="shadowed" value="1"/><behavior name="peck" initial="1">
      <wait duration="outer + shadowed"/></behavior>
    <behavior name="wake"><crow/><wait duration="9"/></behavior>
    <react event="dawn" behavior="wake"/>
    <react event="dusk" behavior="wake" condition="base_var > 5"/>
  </npctype><npctype name="Fox"><var name="fox_var" value="1"/>
    <behavior name="prowl" initial="1"><wait duration="9"/></behavior></npctype><!-- SECRET_TRAILER -->
</npctypes>"#;

#[track_caller]
fn assert_discloses(bytes: &[u8], expected: &[&str], forbidden: &[&str]) {
    let text = String::from_utf8_lossy(bytes);
    for word in expected {
        assert!(text.contains(word), "`{word}` is missing");
    }
    for word in forbidden.iter().chain(&["SECRET"]) {
        assert!(!text.contains(word), "`{word}` is disclosed");
    }
}

fn create_recorder() -> Recorder {
    Recorder::keeping(Duration::from_secs(60), 1 << 20)
}

fn spawn_hen(name: &str, xml: &str) -> (Interpreter, NpcId) {
    let mut npcs = Interpreter::new(Library::parse(name, xml).unwrap(), 1);
    let hen = npcs.spawn("Hen", Spawn::new(1)).unwrap();
    (npcs, hen)
}

fn advance_clock(npcs: &mut Interpreter) {
    npcs.tick(Duration::from_millis(500), &OpenPlain, &mut Vec::new());
}

fn tick_and_dump(npcs: &mut Interpreter) -> Vec<u8> {
    advance_clock(npcs);
    let mut bytes = Vec::new();
    npcs.recorder().unwrap().dump(&mut bytes).unwrap();
    bytes
}

/// Compares the quoted tags, and the files, lines and columns of the behaviors.
#[track_caller]
fn assert_explains_as_live(bytes: &[u8], npcs: &Interpreter, npc: NpcId) {
    let live = npcs.explain(npc, &OpenPlain).unwrap();
    let recorded = Recording::open(bytes).unwrap().explain(live.entity, live.at).unwrap();
    assert_eq!(recorded.to_string(), live.to_string());
    assert_eq!(recorded.behaviors[0].location, live.behaviors[0].location);
}

#[test]
fn a_recording_has_a_type_its_parents_and_their_definitions_at_the_original_positions() {
    for line_break in ["\n", "\r\n", "\r", " "] {
        let (mut npcs, hen) = spawn_hen("farm.xml", &TYPES.replace('\n', line_break));
        npcs.record(create_recorder());
        npcs.perceive(hen, Perception::new("dawn")).unwrap();
        let bytes = tick_and_dump(&mut npcs);
        let expected =
            [r#"<var name="base_var""#, r#""1001""#, "inner + 1002", r#""1003""#, "crow_help", "dawn_type"];
        assert_discloses(&bytes, &expected, &["Fox"]);
        assert_explains_as_live(&bytes, &npcs, hen);
    }
}

#[test]
fn a_type_is_added_when_an_npc_that_has_it_is_first_recorded() {
    let (mut npcs, _) = spawn_hen("farm.xml", TYPES);
    let fox = npcs.spawn("Fox", Spawn::new(2)).unwrap();
    npcs.record(create_recorder().only([1]));
    assert_discloses(&tick_and_dump(&mut npcs), &["peck"], &["fox_var"]);
    npcs.recorder().unwrap().include(2);
    let bytes = tick_and_dump(&mut npcs);
    assert_discloses(&bytes, &[r#"<var name="fox_var""#], &[]);
    assert_explains_as_live(&bytes, &npcs, fox);
}

#[test]
fn a_version_that_was_replaced_before_recording_adds_only_the_tags_that_are_quoted() {
    for records_during_reload in [false, true] {
        let (mut npcs, hen) = spawn_hen("farm.xml", &TYPES.replace("crow_help", "SECRET_OLD_HELP"));
        npcs.set_tracing(true);
        if records_during_reload {
            npcs.record(create_recorder().only([99]));
        }
        npcs.perceive(hen, Perception::new("dusk")).unwrap();
        npcs.perceive(hen, Perception::new("dawn")).unwrap();
        advance_clock(&mut npcs);
        npcs.reload(Library::parse("farm.xml", &format!("\n\n{TYPES}")).unwrap());
        match npcs.recorder() {
            Some(recorder) => recorder.include(1),
            None => npcs.record(create_recorder()),
        };
        let bytes = tick_and_dump(&mut npcs);
        assert_discloses(&bytes, &["crow_help"], &["Fox"]);
        assert_explains_as_live(&bytes, &npcs, hen);
        let explanation = npcs.explain(hen, &OpenPlain).unwrap();
        assert_eq!(explanation.cause.unwrap().location.unwrap().line(), 12);
    }
}

#[test]
fn a_type_is_recorded_only_once_an_npc_changes_to_it() {
    let xml = r#"<npctypes>
      <npctype name="Hen"><behavior name="a" initial="1"><wait duration="0.7"/><change_brain brain="Egg"/></behavior></npctype>
      <npctype name="Egg"><behavior name="b" initial="1"><change_brain brain="Chick"/></behavior></npctype>
      <npctype name="Chick"><behavior name="cheep" initial="1"><wait duration="9"/></behavior></npctype>
    </npctypes>"#;
    let (mut npcs, hen) = spawn_hen("farm.xml", xml);
    npcs.record(create_recorder());
    assert_discloses(&tick_and_dump(&mut npcs), &[], &["Chick"]);
    let bytes = tick_and_dump(&mut npcs);
    assert_discloses(&bytes, &[r#"<npctype name="Egg">"#, r#"<npctype name="Chick">"#], &[]);
    assert_explains_as_live(&bytes, &npcs, hen);
}

#[test]
fn a_path_is_relative_to_the_working_directory_or_else_only_a_file_name() {
    let inside = std::env::current_dir().unwrap().join("data/farm.xml");
    for (path, expected) in [
        (inside.to_str().unwrap(), "data/farm.xml"),
        ("./SECRET/../data/farm.xml", "data/farm.xml"),
        (r"data\farm.xml", "data/farm.xml"),
        ("/home/SECRET/farm.xml", "farm.xml"),
        ("../../SECRET/farm.xml", "farm.xml"),
        ("data/../../SECRET/farm.xml", "farm.xml"),
        ("~/SECRET/farm.xml", "farm.xml"),
        (r"C:\Users\SECRET\farm.xml", "farm.xml"),
        (r"\\SECRET\share\farm.xml", "farm.xml"),
        ("file:///SECRET/farm.xml", "farm.xml"),
    ] {
        let (mut npcs, hen) = spawn_hen(path, TYPES);
        npcs.record(create_recorder());
        let bytes = tick_and_dump(&mut npcs);
        assert_discloses(&bytes, &[], &[]);
        let explanation = Recording::open(bytes).unwrap().explain(1, npcs.time()).unwrap();
        assert_eq!(explanation.behaviors[0].location.file(), expected, "{path}");
        let live = npcs.explain(hen, &OpenPlain).unwrap();
        assert_eq!((live.to_string(), live.behaviors[0].location.file()), (explanation.to_string(), path));
    }
}

#[test]
fn two_files_with_one_name_stay_distinct() {
    let library = Library::builder()
        .source(
            "/SECRET/a/t.xml",
            r#"<npctype name="A" parent="B"><behavior name="a"><nop/></behavior></npctype>"#,
        )
        .source("/SECRET/b/t.xml", r#"<npctype name="B"><behavior name="b"><nop/></behavior></npctype>"#);
    let mut npcs = Interpreter::new(library.build().unwrap(), 1);
    npcs.spawn("A", Spawn::new(1)).unwrap();
    npcs.record(create_recorder());
    let explanation = Recording::open(tick_and_dump(&mut npcs)).unwrap().explain(1, npcs.time()).unwrap();
    let mut files: Vec<_> = explanation.behaviors.iter().map(|behavior| behavior.location.file()).collect();
    files.sort_unstable();
    assert_eq!(files, ["<2>/t.xml", "t.xml"]);
}

#[test]
fn the_outputs_of_a_scenario_have_its_recorded_types_and_failed_expectations_and_no_directory() {
    let directory = TestDirectory::new();
    let scenario = r#"<scenario duration="2"><!-- SECRET_NOTE -->
      <load path="../SECRET_DIRECTORY/farm.xml"/><npctype name="SECRET_INLINE"/>
      <npctype name="Bantam" parent="Hen"><behavior name="divide" initial="5"><wait duration="1 / (base_var - 1)"/></behavior></npctype>
      <npc id="hen" type="Bantam"/><at time="1"><reload path="../SECRET_DIRECTORY/patch.xml"/></at>
      <never start="wake"/><never start="divide"/>
    </scenario>"#;
    directory.write("SECRET_DIRECTORY/farm.xml", TYPES).write("SECRET_SCENARIOS/yard.xml", scenario);
    directory.write(
        "SECRET_DIRECTORY/patch.xml",
        r#"<npctypes><formula name="inner" value="1004"/><npctype name="SECRET_PATCH"/></npctypes>"#,
    );
    let working_directory = directory.write("out/empty", "").path().join("out");
    let mut command = directory.command("run --html page --record recording --save save");
    command.arg(directory.path().join("SECRET_SCENARIOS/yard.xml")).current_dir(&working_directory);
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{}", String::from_utf8_lossy(&output.stderr));

    let directory_name = directory.path().file_name().unwrap().to_str().unwrap();
    let expected = ["Bantam", "1001", "1004", "never start=", "reload path=patch.xml", "(yard.xml:3)"];
    for name in ["page", "recording"] {
        let bytes = fs::read(working_directory.join(name)).unwrap();
        // A page has only the files that one of its lines refers to.
        let expected: Vec<_> =
            expected.into_iter().filter(|word| name != "page" || !word.starts_with("100")).collect();
        assert_discloses(
            &bytes,
            &expected,
            &[directory_name, "npc id=", "Fox", r#"start="wake"#, r#"start=\"wake"#],
        );
    }
    assert_discloses(
        &fs::read(working_directory.join("save")).unwrap(),
        &["Bantam"],
        &[directory_name, ".xml"],
    );
}

#[test]
fn a_save_and_an_export_have_no_path() {
    let (mut npcs, hen) = spawn_hen("/SECRET/farm.xml", TYPES);
    npcs.set_tracing(true);
    advance_clock(&mut npcs);
    for bytes in [npcs.save(), npcs.export(hen).unwrap()] {
        assert_discloses(&bytes, &["Hen"], &["farm.xml"]);
    }
}

#[test]
fn the_page_of_a_format_1_recording_is_redacted_too() {
    let directory = TestDirectory::new();
    directory.write("old.npcrec", include_bytes!("../fixtures/recording-1-absolute-paths.npcrec"));
    assert_eq!(directory.run("replay old.npcrec --html page").status, 0);
    let types = r#"{"name":"types.xml","text":"\n\n  \u003cformula name=\"pause\" value=\"4\"/>\n  \u003cnpctype name=\"Base\">"#;
    let expected = [
        types,
        r#"{"name":"yard.xml","text":"\n\n\n  \u003cnever start=\"peck\"/>"}"#,
        "reload path=patch.xml",
    ];
    assert_discloses(&fs::read(directory.path().join("page")).unwrap(), &expected, &["private-studio"]);
}
