//! Tests of `npctype why`.

use crate::cli::TestDirectory;
use crate::explanation::HOUND;

const SCENARIO: &str = r#"<scenario duration="10">
  <load path="hound.xml"/>
  <npc id="rex" type="Hound" heading="270"/><npc id="pup" type="Hound" count="2" spread="1"/>
  <player id="ann" pos="5,0,0"/>
  <at time="1"><perceive npc="rex" event="whiff"/></at>
  <at time="1.52"><perceive npc="rex" event="knock" type="door" source="ann"/></at>
  <at time="3"><perceive npc="rex" event="kick" source="ann"/><remove entity="pup2"/></at>
  <at time="4"><perceive npc="rex" event="knock" type="door"/></at>
  <at time="6"><npc id="late" type="Hound"/></at>
</scenario>"#;

fn create_directory(type_xml: &str) -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write("hound.xml", type_xml).write("yard.xml", SCENARIO);
    directory
}

#[test]
fn why_gives_the_cause_the_other_behaviors_and_the_refusals_with_any_line_ending() {
    let output = create_directory(HOUND).run("why yard.xml --npc rex --at 5");
    assert_eq!((output.status, output.stderr.as_str()), (0, ""));
    insta::assert_snapshot!("rex", output.stdout);
    let crlf_xml = format!("\u{feff}{}", HOUND.replace('\n', "\r\n"));
    assert_eq!(create_directory(&crlf_xml).run("why yard.xml --npc rex --at 5").stdout, output.stdout);
}

#[test]
fn why_answers_for_the_exact_time_even_within_a_step() {
    let directory = create_directory(HOUND);
    for (time, running) in [("0", "doze"), ("1.51", "sniff"), ("1.52", "growl"), ("10", "growl")] {
        let stdout = directory.run(&format!("why yard.xml --npc rex --at {time}")).stdout;
        assert!(
            stdout.starts_with(&format!("At {time} s, rex (type `Hound`) is running `{running}`")),
            "{stdout}"
        );
    }
}

#[test]
fn why_names_the_problem_with_an_invalid_argument() {
    let directory = create_directory(HOUND);
    for (arguments, reason) in [
        ("--npc rexx --at 1", "did you mean `rex`?"),
        ("--npc somebody --at 1", "the scenario has `rex`, `pup1`, `pup2`, `late`"),
        ("--npc ann --at 1", "`ann` is not an NPC"),
        ("--npc pup --at 1", "name one, such as `pup1`"),
        ("--npc pup2 --at 4", "is not in the world at 4 s: it was last there at"),
        ("--npc late --at 4", "has not entered yet"),
        ("--npc rex --at 10.5", "the scenario lasts 10 s"),
        ("--npc rex --at -1", "give a number of seconds from 0"),
    ] {
        let output = directory.run(&format!("why yard.xml {arguments}"));
        assert!(
            output.status == 2 && output.stdout.is_empty() && output.stderr.contains(reason),
            "{arguments}: {}",
            output.stderr
        );
    }
}

#[test]
fn control_characters_in_names_are_not_printed() {
    let stdout = create_directory(&HOUND.replace("growl", "gr&#x9b;o&#10;wl\u{202e}"))
        .run("why yard.xml --npc rex --at 5")
        .stdout;
    assert!(stdout.lines().next().unwrap().ends_with("which started at 1.52 s."), "{stdout}");
    assert!(!stdout.contains(['\u{9b}', '\u{202e}']), "{stdout}");
}

#[test]
fn the_path_of_a_loaded_file_is_normalized() {
    let directory = create_directory(HOUND);
    directory.write("play/yard.xml", SCENARIO.replace("hound.xml", "../hound.xml"));
    let stdout = directory.run("why play/yard.xml --npc rex --at 5").stdout;
    assert!(stdout.contains(" at hound.xml:3\n"), "{stdout}");
}

#[test]
fn a_failed_count_names_who_passed_and_who_did_not() {
    let directory = create_directory(HOUND);
    let expect = r#"<expect npc="rex, pup" count="2" running="sniff"/>"#;
    directory
        .write("yard.xml", SCENARIO.replace(r#"event="whiff"/>"#, &format!(r#"event="whiff"/>{expect}"#)));
    let output = directory.run("run yard.xml");
    assert!(output.stderr.contains("but 1 of 3 did; passed: rex; failed: pup1, pup2\n"), "{}", output.stderr);
}

#[test]
fn a_scenario_and_its_recording_give_the_same_answers() {
    let directory = create_directory(HOUND);
    assert_eq!(directory.run("run yard.xml --record yard.npcrec").status, 0);
    for npc in ["rex", "pup2", "late", "pup", "ann", "rexx"] {
        for time in ["0", "1", "1.51", "1.52", "3", "4.321", "6", "10"] {
            let [from_scenario, from_recording] = ["xml", "npcrec"]
                .map(|extension| directory.run(&format!("why yard.{extension} --npc {npc} --at {time}")));
            assert_eq!(
                (from_scenario.status, from_scenario.stdout, from_scenario.stderr),
                (from_recording.status, from_recording.stdout, from_recording.stderr)
            );
        }
    }
}

#[test]
fn in_a_games_recording_an_npc_is_selected_by_name_or_entity_id() {
    let directory = TestDirectory::new();
    directory.write("game", crate::recording::read_format_1_fixture());
    for (arguments, expected) in [
        ("--npc boss --at 4", "At 4 s, boss (type `Boss`)"),
        ("--npc 1 --at 4", "At 4 s, boss (type `Boss`)"),
        ("--npc #4 --at 4", "At 4 s, #4 (type `herd_deer`)"),
        ("--npc imp#3 --at 4", "At 4 s, imp (type `Imp`)"),
        ("--npc imp --at 4", "`imp` stands for 2 NPCs; name one, such as `imp#2`"),
        ("--npc hero --at 4", "`hero` is not an NPC; the recording has `boss`, `imp#2`, `imp#3`, `#4`, `#5`"),
        ("--npc 3 --at 12", "it was last there at 10 s"),
        ("--npc boss --at 99", "outside the recording, which runs from 0 to 13.3"),
        ("--npc boss --at 1 --seed 2", "takes no --seed"),
    ] {
        let output = directory.run(&format!("why game {arguments}"));
        assert!(
            output.stdout.starts_with(expected) || (output.status == 2 && output.stderr.contains(expected)),
            "{arguments}: {}{}",
            output.stdout,
            output.stderr
        );
    }
}

#[test]
fn a_false_test_shows_its_values_and_marks_the_clauses_that_failed() {
    let directory = TestDirectory::new();
    let explain_condition = |condition: &str| {
        directory.write(
            "s.xml",
            format!(
                r#"<scenario duration="2"><formula name="rich" value="coins * 2 > 10"/>
                <npctype name="Monk"><var name="coins" value="3"/><var name="mood" text="calm"/>
                  <behavior name="beg" when="{condition}"/><react event="bell" condition="{condition}"/>
                </npctype><npc id="monk" type="Monk" hp="50"/>
                <at time="1"><perceive npc="monk" event="bell"/></at></scenario>"#
            ),
        );
        directory.run("why s.xml --npc monk --at 1.5").stdout
    };
    for (condition, expected) in [
        ("coins > 1 and hp>60 and now > 9", "              ^^^^^ with coins = 3, hp = 50"),
        (
            "coins > 1 and (coins > 5 or not alive(self))",
            "               ^^^^^^^^^    ^^^^^^^^^^^^^^^ with coins = 3, alive(self) = true",
        ),
        ("mood == 'cross'", "^^^^^^^^^^^^^^^ with mood = 'calm'"),
        ("distance(owner) > 2", "^^^^^^^^^^^^^^^^^^^ with distance(owner) missing"),
        ("hp > 1 and rich", "fails at `coins * 2 > 10` with hp = 50, coins = 3"),
    ] {
        let stdout = explain_condition(condition);
        let lines: Vec<_> = stdout.lines().collect();
        for prefix in ["its `when` is false: ", "      condition: "] {
            let index =
                lines.iter().position(|line| line.ends_with(&format!("{prefix}{condition}"))).expect(&stdout);
            assert_eq!(&lines[index + 1][lines[index].len() - condition.len()..], expected, "{stdout}");
        }
    }
}

#[test]
fn why_shows_what_blocks_each_trigger_and_the_candidates_of_the_last_query() {
    let directory = TestDirectory::new();
    directory.write("s.xml", include_str!("../browser/scenarios/archer.xml"));
    insta::assert_snapshot!("archer", directory.run("why s.xml --npc archer --at 3").stdout);
}

#[test]
fn why_shows_claims_until_they_expire_and_changes_of_owner_detail_and_sleep() {
    let directory = TestDirectory::new();
    directory.write("s.xml", include_str!("../browser/scenarios/pond.xml"));
    let answers =
        [2, 4, 8, 10].map(|time| directory.run(&format!("why s.xml --npc otto --at {time}")).stdout);
    for (text, expected) in [
        ("trout  as `lunch`  held by itself until 3 s; among all NPCs", [true, false, false, false]),
        ("owner  ann", [false, true, true, true]),
        ("Its detail is 4", [false, true, true, true]),
        ("refused `damage`, because it has a `weight`, and the type `spares`", [false, false, true, true]),
        ("It is asleep", [false, false, true, false]),
        ("  bob  5", [true, true, false, false]),
        ("`beast`", [true; 4]),
    ] {
        assert_eq!(answers.each_ref().map(|stdout| stdout.contains(text)), expected, "{text}: {answers:#?}");
    }
}
