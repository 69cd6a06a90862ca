//! Saved runs of every format. Release 0.1.0 wrote those of `tests/fixtures/v1/runs`, with `--until 2.5`, and
//! each `.jsonl` there is the trace that it printed on resuming.

use std::fs;
use std::path::PathBuf;

use ciborium::Value;
use npctype::sandbox::{Format, Options, Run, Scenario};

/// The length of the header: the magic bytes, the format version and the checksum.
const HEADER_LENGTH: usize = 17;

fn get_fixture_path(name: &str, extension: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/fixtures/v1/runs", &format!("{name}.{extension}")].iter().collect()
}

fn load_fixture(name: &str) -> (Scenario, Vec<u8>) {
    (
        Scenario::load(get_fixture_path(name, "xml")).unwrap(),
        fs::read(get_fixture_path(name, "save")).unwrap(),
    )
}

fn resume_run<'s>(scenario: &'s Scenario, save: &[u8]) -> Run<'s> {
    Run::resume(scenario, &Options::default().format(Format::Json), save).unwrap().0
}

#[track_caller]
fn run_to_end(mut run: Run<'_>) -> String {
    while run.step() {}
    let report = run.finish();
    assert!(report.failures().is_empty(), "{:#?}", report.failures());
    report.trace().into()
}

#[test]
fn a_format_1_run_continues_as_recorded_before_and_after_saving_again() {
    for name in ["tasks", "stage"] {
        let (scenario, save) = load_fixture(name);
        let recorded = fs::read_to_string(get_fixture_path(name, "jsonl")).unwrap().replace("\r\n", "\n");
        assert_eq!(run_to_end(resume_run(&scenario, &save)), recorded, "{name}");
        assert_eq!(
            run_to_end(resume_run(&scenario, &resume_run(&scenario, &save).save())),
            recorded,
            "{name}"
        );
    }
}

#[test]
fn a_format_1_run_with_shipped_types_continues_without_faults() {
    let (scenario, save) = load_fixture("shipped");
    assert!(run_to_end(resume_run(&scenario, &save)).contains(r#""kind":"hit""#));
}

/// Returns `save` with the sandbox's fields changed by `edit`, and a valid checksum.
fn edit_save(save: &[u8], edit: impl FnOnce(&mut Vec<(Value, Value)>)) -> Vec<u8> {
    let mut interpreter = &save[HEADER_LENGTH..];
    let mut run: Value = ciborium::from_reader(&mut interpreter).unwrap();
    edit(run.as_map_mut().unwrap());
    let mut body = Vec::new();
    ciborium::into_writer(&run, &mut body).unwrap();
    body.extend(interpreter);
    [&save[..HEADER_LENGTH - 4], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

fn get_field_mut<'v>(fields: &'v mut [(Value, Value)], name: &str) -> &'v mut Value {
    &mut fields.iter_mut().find(|(key, _)| key.as_text() == Some(name)).unwrap().1
}

#[test]
fn an_added_or_missing_field_needs_no_new_format() {
    let (scenario, old_save) = load_fixture("tasks");
    let save = resume_run(&scenario, &old_save).save();
    let edited_save = edit_save(&save, |run| {
        run.push(("weather".into(), "rain".into()));
        for actor in get_field_mut(run, "actors").as_array_mut().unwrap() {
            let actor = actor.as_map_mut().unwrap();
            actor.retain(|(name, _)| name.as_text() != Some("travelled"));
            actor.insert(0, ("wetness".into(), 0.5.into()));
        }
    });
    assert_eq!(run_to_end(resume_run(&scenario, &edited_save)), run_to_end(resume_run(&scenario, &save)));
}

#[test]
fn a_save_with_a_dangling_actor_or_a_newer_format_is_refused() {
    let (scenario, old_save) = load_fixture("tasks");
    let mut save = resume_run(&scenario, &old_save).save();
    let get_resume_error =
        |save: &[u8]| Run::resume(&scenario, &Options::default(), save).unwrap_err().to_string();
    let dangling_reference =
        edit_save(&save, |run| get_field_mut(run, "busy").as_array_mut().unwrap().push(999.into()));
    assert!(get_resume_error(&dangling_reference).contains("damaged"));
    assert!(get_resume_error(&old_save[..old_save.len() - 1]).contains("damaged"));
    save[HEADER_LENGTH - 5] = 3;
    assert!(get_resume_error(&save).contains("needs a newer npctype"));
}

#[test]
fn summoned_npcs_are_restored_in_a_scenario_that_has_gained_entities() {
    let build_xml = |extra_entities| {
        format!(
            r#"<scenario duration="6">
              <npctype name="Imp">
                <behavior name="bite" initial="1"><hate_list of="owner" min="1"/><melee seek_range="9" melee_range="9"/></behavior>
              </npctype>
              <npctype name="Witch" allow="no-start"><react event="call"><summon type="Imp"/></react></npctype>
              <npc id="witch" type="Witch"/>{extra_entities}
              <at time="1" every="3"><perceive npc="witch" event="call"/></at>
              <happened npc="witch_1" hit="witch" from="3"/>
            </scenario>"#
        )
    };
    let [original, extended] = ["", r#"<item id="coin" type="gold" pos="99,0,0"/>"#]
        .map(|extra_entities| Scenario::parse("s.xml", &build_xml(extra_entities)).unwrap());
    let mut run = Run::new(&original, &Options::default());
    run.play_until(std::time::Duration::from_secs(2), |_| {});
    let trace = run_to_end(resume_run(&extended, &run.save()));
    assert!(trace.contains(r#""kind":"summon","target":"witch_2""#), "{trace}");
    assert_eq!(trace, run_to_end(resume_run(&original, &run.save())));
}
