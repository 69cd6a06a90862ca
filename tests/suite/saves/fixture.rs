//! Tests that the saves of every format still open. `docs/shipping.md` describes how they are written.

use std::fs;
use std::path::PathBuf;

use npctype::{Body, Failure, Interpreter, Outcome, Perception, Recipients, Spawn, Status};

use crate::game::{ANN, BOB, DOOR, Game, TROUPE, parse_library, replace_text};

/// The file name and entity of each export: a member of a named group, an NPC in a group of one, and an NPC with no
/// group.
pub const EXPORTS: [(&str, u64); 3] = [("hunter", 0), ("hermit", 3), ("courier", 4)];

/// The fixture directories, oldest format first.
const FORMATS: [&str; 2] = ["v1", "v2"];

pub fn get_fixture_path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/fixtures", name].iter().collect()
}

/// Restores the save `name` and returns the trace that follows. The fixtures do not include the game's own positions,
/// so it moves each body from the origin.
fn trace_restored_world(name: &str) -> String {
    let save = fs::read(get_fixture_path(&format!("{name}.save"))).unwrap();
    let (npcs, changes) = Interpreter::restore(parse_library(TROUPE), &save, Some).unwrap();
    assert!(changes.is_empty(), "{changes:?}");
    let mut game = Game::new(npcs);
    let trace = game.trace_steps(40);
    game.npcs.unpause(game.get_npc_id(20)).unwrap();
    trace + &game.trace_steps(60)
}

fn trace_imported_npc(name: &str) -> String {
    let mut game = Game::without_npcs(parse_library(TROUPE), 3);
    let (_, changes) =
        game.npcs.import(&fs::read(get_fixture_path(&format!("{name}.save"))).unwrap(), Some).unwrap();
    assert!(changes.is_empty(), "{changes:?}");
    game.trace_steps(if name.ends_with("courier") { 900 } else { 100 })
}

/// Compares `trace` with the text file in the first format's directory, because every format stores the same world.
#[track_caller]
fn assert_matches_recorded_trace(name: &str, trace: &str) {
    let file =
        get_fixture_path(FORMATS[0]).join(get_fixture_path(name).file_name().unwrap()).with_extension("txt");
    if std::env::var_os("NPCTYPE_BLESS").is_some() {
        fs::write(&file, trace).unwrap();
    }
    let recorded = fs::read_to_string(file).unwrap();
    let difference =
        trace.lines().zip(recorded.lines()).enumerate().find(|(_, (actual, expected))| actual != expected);
    assert_eq!(difference, None, "after {name}.save");
    assert_eq!(trace.lines().count(), recorded.lines().count(), "after {name}.save");
}

#[test]
fn the_world_opens_without_changes_and_continues_as_recorded() {
    for name in FORMATS.map(|format| format!("{format}/world")) {
        assert_matches_recorded_trace(&name, &trace_restored_world(&name));
    }
}

#[test]
fn the_exports_open_without_changes_and_continue_as_recorded() {
    for name in FORMATS.into_iter().flat_map(|format| EXPORTS.map(|(name, _)| format!("{format}/{name}"))) {
        assert_matches_recorded_trace(&name, &trace_imported_npc(&name));
    }
}

/// Creates a world with every kind of state and of queued message.
fn create_fixture_world() -> Game {
    let removed_types =
        "<npctype name='Doomed' parent='Hunter'/><npctype name='Ousted' parent='Usher'/></npctypes>";
    let original_xml =
        replace_text(&replace_text(TROUPE, "</npctypes>", removed_types), "timeout=\"4\"", "timeout=\"5\"");
    let mut game = Game::with_troupe(parse_library(&original_xml), 7);
    let spawn = |game: &mut Game, type_name, spawn| {
        game.npcs.spawn(type_name, spawn).unwrap();
    };
    let finish_command = |game: &mut Game, entity, outcome| {
        game.npcs.finish(game.get_view(entity).pending_command().unwrap().ticket.unwrap(), outcome);
    };
    let create_door_step = || Outcome::Step { label: "door".into(), entity: DOOR.into() };
    spawn(&mut game, "Doomed", Spawn::new(19).group("pack"));
    for entity in 20..28 {
        spawn(&mut game, "Runner", Spawn::new(entity).owner(ANN).heading(30.0));
    }
    spawn(&mut game, "Hunter", Spawn::new(28).group("pack"));
    spawn(&mut game, "Hunter", Spawn::new(29).group("strays"));
    game.trace_steps(160);
    finish_command(&mut game, 4, create_door_step());
    finish_command(&mut game, 5, create_door_step());
    game.npcs.died(28, Some(ANN.into())).unwrap();
    game.npcs.pause(game.get_npc_id(20)).unwrap();
    game.npcs.pause(game.get_npc_id(21)).unwrap();
    game.npcs.npc_mut(game.get_npc_id(10)).unwrap().force("land").unwrap();
    game.npcs.perceive(game.get_npc_id(2), Perception::damage(BOB, 9.0)).unwrap();
    game.npcs.perceive(game.get_npc_id(2), Perception::taunt(BOB)).unwrap();
    game.npcs.perceive(game.get_npc_id(29), Perception::damage(BOB, 9.0)).unwrap();
    game.trace_steps(32);
    game.npcs.died(22, None).unwrap();
    spawn(&mut game, "Dancer", Spawn::new(30).owner(BOB));
    game.npcs.add(106, Body::item("bone").at([2.0, 0.0, 2.0])).unwrap();
    for (entity, type_name) in (40..).zip(["Hawk", "Hare", "Brute", "Idler", "Seeker", "Usher", "Ousted"]) {
        let position = [if type_name == "Hawk" { 7.0 } else { 0.0 }, 0.0, -4.0];
        game.positions.insert(entity.into(), position.into());
        spawn(&mut game, type_name, Spawn::new(entity).at(position).owner(BOB).group("pack").region("west"));
    }
    game.npcs.perceive(game.get_npc_id(42), Perception::attack(BOB)).unwrap();
    game.trace_steps(9);
    spawn(&mut game, "Dancer", Spawn::new(31).owner(BOB));
    game.npcs.perceive(game.get_npc_id(0), Perception::damage(ANN, 2.0)).unwrap();
    game.npcs.perceive(game.get_npc_id(11), Perception::new("alarm")).unwrap();
    game.trace_steps(1);

    // The reload queues commands for the next tick.
    game.npcs.reload(parse_library(TROUPE));
    let failures = [Failure::Blocked, Failure::NoPath, Failure::ShortOfGoal, Failure::Refused];
    for (entity, failure) in (23..).zip(failures) {
        finish_command(&mut game, entity, Outcome::Failed(failure));
    }
    finish_command(&mut game, 27, create_door_step());
    finish_command(&mut game, 30, Outcome::Done);
    game.npcs.unpause(game.get_npc_id(21)).unwrap();
    game.npcs.pause(game.get_npc_id(8)).unwrap();
    game.npcs.revived(22).unwrap();
    game.npcs.died(1, Some(BOB.into())).unwrap();
    game.npcs.spell_cast(ANN, BOB, "fire", 2.0).unwrap();
    game.npcs.broadcast(Recipients::Group("pack"), Perception::new("found")).unwrap();
    game.npcs
        .perceive(game.get_npc_id(0), Perception::new("found").kind("berry").source(103).amount(3.0))
        .unwrap();
    game.npcs.set_gaze(ANN, Some(45.0)).unwrap();
    game.npcs.set_status(BOB, Status::Crouching, true).unwrap();
    game.npcs.place(ANN, [1.0, 0.0, 3.0], 10.0).unwrap();
    spawn(&mut game, "Fidget", Spawn::new(33));
    game.npcs.remove(104).unwrap();
    game
}

/// A released save is never replaced, so this writes only those that are missing.
#[test]
#[ignore = "writes the newest directory of tests/fixtures"]
fn write_missing_saves() {
    let game = create_fixture_world();
    let exports = EXPORTS.map(|(name, entity)| (name, game.npcs.export(game.get_npc_id(entity)).unwrap()));
    for (name, bytes) in exports.into_iter().chain([("world", game.npcs.save())]) {
        let file = get_fixture_path(&format!("{}/{name}.save", FORMATS[FORMATS.len() - 1]));
        if !file.exists() {
            fs::write(file, bytes).unwrap();
        }
    }
}
