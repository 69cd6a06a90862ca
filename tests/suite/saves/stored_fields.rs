//! Tests that no stored field falls back on its default.
//!
//! A reader skips unknown fields and defaults missing ones, so a field that is renamed without `#[serde(rename)]`
//! loads without an error. Each test opens a format 2 fixture, saves it again immediately, and compares the CBOR.
//!
//! The fixtures are a save and three exports of `troupe.xml` during a fight, and the saved runs in `v2/runs`. Commit
//! eb6999b wrote each `run.save` there with `npctype run scenario.xml --until TIME --save run.save`.

use std::fs;
use std::time::Duration;

use ciborium::Value;
use npctype::{Body, Interpreter};

use super::fixture::{EXPORTS, get_fixture_path};
use crate::game::{Game, TROUPE, parse_library};

/// The length of the magic bytes, the format version and the checksum of a save or an export.
const HEADER_LENGTH: usize = 16;

/// The path suffixes of the stored fields that the reader intentionally drops.
const DROPPED_FIELDS: [&str; 2] = [
    // A flag for whether any type reacts to the border of a home. The runtime no longer has this flag.
    ".demand.minds_homes",
    // A flag for whether a move was skipping beats. The runtime no longer has this flag.
    ".walking.cruises",
];

/// Decodes a save or an export, with type names instead of type ids, which depend on the number of shipped types.
fn decode_save(save: &[u8]) -> Value {
    let mut contents: Value = ciborium::from_reader(&save[HEADER_LENGTH..]).unwrap();
    let mut type_names = Vec::new();
    for (type_id, layout) in get_field_mut(&mut contents, "layouts").as_map_mut().unwrap() {
        let name = get_field(layout, "name");
        type_names.push((type_id.clone(), name.clone()));
        *type_id = name.clone();
    }
    for npc in get_field_mut(&mut contents, "minds").as_array_mut().unwrap() {
        for (parent, field) in [("core", "ty"), ("sections", "born_as")] {
            let type_id = get_field_mut(get_field_mut(npc, parent), field);
            if let Some((_, name)) = type_names.iter().find(|(candidate, _)| candidate == type_id) {
                *type_id = name.clone();
            }
        }
    }
    contents
}

fn find_entry<'a>(map: &'a Value, key: &Value) -> Option<&'a Value> {
    map.as_map()?.iter().find(|(candidate, _)| candidate == key).map(|(_, value)| value)
}

fn get_field<'a>(map: &'a Value, name: &str) -> &'a Value {
    find_entry(map, &name.into()).unwrap_or_else(|| panic!("no field `{name}`"))
}

fn get_field_mut<'a>(map: &'a mut Value, name: &str) -> &'a mut Value {
    let entry = map.as_map_mut().unwrap().iter_mut().find(|(key, _)| key.as_text() == Some(name));
    &mut entry.unwrap_or_else(|| panic!("no field `{name}`")).1
}

fn get_items<'a>(map: &'a Value, name: &str) -> &'a [Value] {
    get_field(map, name).as_array().unwrap()
}

/// Asserts that every field of `expected` has an equal value in `actual`, which may have more fields. `path` is
/// the location of both values, for the failure message.
fn assert_keeps_fields(expected: &Value, actual: &Value, path: &str) {
    match (expected, actual) {
        (Value::Map(entries), Value::Map(_)) => {
            for (key, expected_field) in entries {
                let field_path = match key.as_text() {
                    Some(name) => format!("{path}.{name}"),
                    None => format!("{path}[{key:?}]"),
                };
                if field_path.ends_with(".recall.news") {
                    // The reader migrates each entry of `news` to an entry of `reports`, which has another layout.
                    let expected_count = expected_field.as_array().unwrap().len();
                    assert_eq!(
                        get_items(actual, "reports").len(),
                        expected_count,
                        "`{field_path}` is not migrated"
                    );
                } else if !DROPPED_FIELDS.iter().any(|suffix| field_path.ends_with(suffix)) {
                    let actual_field =
                        find_entry(actual, key).unwrap_or_else(|| panic!("`{field_path}` is missing"));
                    assert_keeps_fields(expected_field, actual_field, &field_path);
                }
            }
        }
        (Value::Array(expected_items), Value::Array(actual_items)) => {
            assert_eq!(actual_items.len(), expected_items.len(), "the length of `{path}` differs");
            for (index, expected_item) in expected_items.iter().enumerate() {
                assert_keeps_fields(expected_item, &actual_items[index], &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(actual, expected, "`{path}` differs"),
    }
}

/// Replaces each handle in `value` with its entity id from `entity_ids`, or with null if the entity was removed.
fn replace_handles(value: &mut Value, entity_ids: &[(Value, Value)]) {
    if find_entry(value, &"serial".into()).is_some() && find_entry(value, &"slot".into()).is_some() {
        let entry = entity_ids.iter().find(|(handle, _)| handle == value);
        *value = entry.map_or(Value::Null, |(_, entity_id)| entity_id.clone());
    } else if let Value::Array(items) = value {
        for item in items {
            replace_handles(item, entity_ids);
        }
    } else if let Value::Map(entries) = value {
        for (_, field) in entries {
            replace_handles(field, entity_ids);
        }
    }
}

/// Decodes the export of the NPC `entity`, with entity ids instead of handles, which depend on the interpreter.
fn decode_export(bytes: &[u8], entity: u64) -> Value {
    let mut export = decode_save(bytes);
    let mut entity_ids = vec![(get_field(&get_items(&export, "minds")[0], "me").clone(), entity.into())];
    for pair in get_items(&export, "known") {
        entity_ids.push(pair.deserialized().unwrap());
    }
    replace_handles(&mut export, &entity_ids);
    export
}

#[test]
fn a_restored_world_keeps_every_stored_field() {
    let fixture = fs::read(get_fixture_path("v2/world.save")).unwrap();
    let (npcs, _) = Interpreter::restore(parse_library(TROUPE), &fixture, Some).unwrap();
    assert_keeps_fields(&decode_save(&fixture), &decode_save(&npcs.save()), "world");
}

#[test]
#[should_panic(expected = "`world.settings.renamed_field` is missing")]
fn a_stored_field_that_the_reader_skips_is_reported_with_its_path() {
    let actual = decode_save(&fs::read(get_fixture_path("v2/world.save")).unwrap());
    let mut expected = actual.clone();
    get_field_mut(&mut expected, "settings").as_map_mut().unwrap().push(("renamed_field".into(), 1.into()));
    assert_keeps_fields(&expected, &actual, "world");
}

#[test]
fn an_imported_npc_keeps_every_stored_field() {
    for (name, entity) in EXPORTS {
        let fixture = fs::read(get_fixture_path(&format!("v2/{name}.save"))).unwrap();
        let expected = decode_export(&fixture, entity);

        // The destination has the time and the entities of the source, so that the import shifts and drops nothing.
        let mut npcs = Game::without_npcs(parse_library(TROUPE), 7).npcs;
        let time = Duration::from_nanos(get_field(&expected, "now").deserialized().unwrap());
        npcs.tick(time, &npctype::OpenPlain, &mut Vec::new());
        let known_entities: Vec<(u64, u64)> = get_field(&expected, "known").deserialized().unwrap();
        for (_, known_entity) in known_entities {
            match npcs.add(known_entity, Body::character()) {
                Ok(()) | Err(npctype::Error::EntityExists(_)) => {}
                Err(error) => panic!("{error}"),
            }
        }
        let (npc, _) = npcs.import(&fixture, Some).unwrap();
        assert_keeps_fields(&expected, &decode_export(&npcs.export(npc).unwrap(), entity), name);
    }
}

#[cfg(feature = "sandbox")]
#[test]
fn a_resumed_run_keeps_every_stored_field() {
    use npctype::sandbox::{Options, Run, Scenario};

    /// Returns the sandbox's state and the interpreter's state.
    fn decode_run(save: &[u8]) -> (Value, Value) {
        const RUN_HEADER_LENGTH: usize = 17;
        let mut remaining = &save[RUN_HEADER_LENGTH..];
        let sandbox = ciborium::from_reader(&mut remaining).unwrap();
        (sandbox, decode_save(remaining))
    }

    let mut run_count = 0;
    for entry in fs::read_dir(get_fixture_path("v2/runs")).unwrap() {
        let directory = entry.unwrap().path();
        let scenario = Scenario::load(directory.join("scenario.xml")).unwrap();
        let fixture = fs::read(directory.join("run.save")).unwrap();
        let (run, _) = Run::resume(&scenario, &Options::default(), &fixture).unwrap();
        let (expected_sandbox, expected_interpreter) = decode_run(&fixture);
        let (actual_sandbox, actual_interpreter) = decode_run(&run.save());
        let name = directory.file_name().unwrap().display();
        assert_keeps_fields(&expected_sandbox, &actual_sandbox, &format!("{name}.sandbox"));
        assert_keeps_fields(&expected_interpreter, &actual_interpreter, &format!("{name}.interpreter"));
        run_count += 1;
    }
    assert!(run_count > 0);
}
