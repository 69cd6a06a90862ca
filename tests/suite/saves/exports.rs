//! Tests of exporting one NPC to another interpreter.

use npctype::{Action, Body, EntityId, Error, Interpreter, Outcome, Perception, SaveError, Spawn};

use super::{create_busy_game, format_changes};
use crate::game::{ANN, BOB, Game, NPC_TYPES, TROUPE, parse_library, replace_text};

const CHASER: &str = "
    <behavior name='hunt' completion_decay='-1'><chase type='target'/></behavior>
    <react event='damage' behavior='hunt' weight='1' remember='Threat'/>
    <var name='since' value='0'/>
    <react event='think'><set name='since' value='age(Threat)'/></react>";

/// Creates a game in which entity 0 is chasing `ANN`.
fn create_chasing_game() -> Game {
    let mut game = Game::from_declarations(CHASER);
    game.npcs.perceive(game.get_npc_id(0), Perception::damage(ANN, 5.0)).unwrap();
    game.tick(3.0);
    game
}

/// Creates a destination with a different seed, time and slot for every entity.
fn create_destination(library: npctype::Library) -> Game {
    let mut zone = Game::new(Interpreter::new(library, 99));
    for entity in 900..905 {
        zone.npcs.add(entity, Body::item("stone").at([900.0; 3])).unwrap();
    }
    zone.tick(1000.0);
    zone
}

#[test]
fn an_imported_npc_continues_as_it_would_in_its_original_zone() {
    // Noises, tracks and the world's meter belong to a zone, and a named group's state does too.
    let zone_bound_elements =
        ["<hearing range=\"30\"/>", "<smell range=\"15\"/>", "<react event=\"tension\"/>"];
    let library = parse_library(
        &zone_bound_elements
            .iter()
            .fold(TROUPE.into(), |xml: String, element| replace_text(&xml, element, "")),
    );
    for (type_name, steps) in
        NPC_TYPES[3..].iter().flat_map(|name| [1, 37, 197, 206].map(|steps| (name, steps)))
    {
        let mut origin = Game::without_npcs(library.clone(), 7);
        let npc = origin.npcs.spawn(type_name, Spawn::new(3).owner(BOB)).unwrap();
        origin.trace_steps(steps);
        origin.npcs.perceive(npc, Perception::new("alarm").source(BOB)).unwrap();
        origin.npcs.spell_cast(ANN, BOB, "fire", 1.0).unwrap();

        // The destination's clock is ten minutes ahead, and its entities have different slots.
        let mut zone = Game::without_npcs(library.clone(), 99);
        zone.npcs.remove(ANN).unwrap();
        zone.npcs.add(900, Body::item("stone").at([900.0; 3])).unwrap();
        zone.npcs.add(ANN, Body::player().name("Ann").at([6.0, 0.0, 0.0])).unwrap();
        zone.tick(600.0);
        zone.trace_steps(steps);
        let (_, changes) = zone.npcs.import(&origin.npcs.export(npc).unwrap(), Some).unwrap();
        assert!(changes.is_empty());
        zone.positions = origin.positions.clone();

        let expected = origin.trace_steps(300);
        assert!(!expected.is_empty() || ["Miser", "Grub"].contains(type_name), "{type_name}");
        let actual = zone.trace_steps(300);
        let sort_lines = |trace: &str| {
            let mut lines: Vec<_> = trace.lines().map(String::from).collect();
            // `ANN` and `BOB` were added in the opposite order, which reorders simultaneous records.
            lines.sort();
            lines
        };
        assert_eq!(sort_lines(&actual), sort_lines(&expected), "{type_name} after {steps} steps");
    }
}

#[test]
fn an_import_remaps_known_entities_and_keeps_the_age_of_memories() {
    let origin = create_chasing_game();
    let mut zone = create_destination(origin.npcs.library().clone());
    zone.npcs.add(ANN + 10, Body::player().at([0.0, 0.0, -2.0])).unwrap();
    let (npc, _) = zone
        .npcs
        .import(&origin.npcs.export(origin.get_npc_id(0)).unwrap(), |id| Some(EntityId(id.0 + 10)))
        .unwrap();
    let view = zone.get_view(10);
    let ann = EntityId(ANN + 10);
    assert_eq!((view.hate().collect::<Vec<_>>(), view.target()), (vec![(ann, 5.0)], Some(ann)));
    assert_eq!(view.place("Threat").unwrap().entity, Some(ann));

    let pending = view.pending_command().unwrap();
    assert!(pending.npc == npc && matches!(pending.action, Action::MoveTo { .. }));
    zone.npcs.perceive(npc, Perception::new("think")).unwrap();
    assert_eq!((zone.tick(1.0), zone.get_view(10).var("since")), (vec![], Some(3.0)));
    zone.npcs.finish(pending.ticket.unwrap(), Outcome::Done);
    zone.npcs.died(ann, None).unwrap();
    zone.npcs.revived(ann).unwrap();
    zone.tick(0.0);
    assert_eq!((zone.get_view(10).running(), zone.get_view(10).hate().count()), (None, 0));
}

#[test]
fn an_entity_missing_from_the_new_zone_is_dropped_and_never_aliased() {
    let origin = create_chasing_game();
    let mut zone = create_destination(origin.npcs.library().clone());
    zone.npcs.import(&origin.npcs.export(origin.get_npc_id(0)).unwrap(), Some).unwrap();
    assert_eq!((zone.get_view(0).target(), zone.get_view(0).hate().count()), (None, 0));
    assert_eq!(zone.tick(0.5)[0].action, Action::Cancel);
    assert_eq!(zone.get_view(0).running(), None);
}

#[test]
fn an_imported_npc_joins_the_group_of_the_same_name_without_changing_its_state() {
    let mut origin = create_busy_game();
    origin.npcs.group_mut("pack").set_var("spacing", 8.0).unwrap();
    let export = origin.npcs.export(origin.get_npc_id(1)).unwrap();

    let mut empty = create_destination(parse_library(TROUPE));
    empty.npcs.import(&export, Some).unwrap();
    let pack = empty.npcs.group("pack").unwrap();
    assert_eq!((pack.leader(), pack.var("spacing"), pack.home()), (Some(EntityId(1)), Some(3.0), None));
    empty.tick(10.0);
    assert!((empty.npcs.director().meter("tension").unwrap() - 0.1).abs() < 1e-6);

    let mut populated = create_destination(parse_library(TROUPE));
    populated.npcs.spawn("Hunter", Spawn::new(70).group("pack").var("spacing", 5.0)).unwrap();
    populated.npcs.import(&export, Some).unwrap();
    assert_eq!(
        (populated.get_view(1).leader(), populated.get_view(1).var("spacing")),
        (Some(EntityId(70)), Some(5.0))
    );
}

#[test]
fn an_imported_npc_stays_dead_or_paused() {
    let mut origin = create_busy_game();
    origin.npcs.died(0, Some(ANN.into())).unwrap();
    origin.npcs.pause(origin.get_npc_id(6)).unwrap();
    origin.trace_steps(5);
    let mut zone = create_destination(parse_library(TROUPE));
    for entity in [0, 6] {
        zone.npcs.import(&origin.npcs.export(origin.get_npc_id(entity)).unwrap(), Some).unwrap();
    }
    zone.tick(50.0);
    assert!(
        !zone.get_view(0).is_alive()
            && zone.get_view(0).running().unwrap() == "rot"
            && zone.get_view(6).is_paused()
    );
    let unpause_and_get_action = |game: &mut Game| {
        game.npcs.unpause(game.get_npc_id(6)).unwrap();
        game.tick(0.0).into_iter().find(|command| command.entity.0 == 6).unwrap().action
    };
    assert_eq!(unpause_and_get_action(&mut zone), unpause_and_get_action(&mut origin));
}

#[test]
fn an_imported_npc_migrates_to_an_edited_library() {
    let origin = create_chasing_game();
    let mut zone = create_destination(Game::parse_type_library(&replace_text(
        CHASER,
        "<chase",
        "<emote cmd='new'/><chase",
    )));
    zone.npcs.add(ANN, Body::player()).unwrap();
    let (_, changes) = zone.npcs.import(&origin.npcs.export(origin.get_npc_id(0)).unwrap(), Some).unwrap();
    assert_eq!(format_changes(&changes), ["`hunt` has changed, so entity 0 starts it from the top"]);
    assert!(zone.tick(0.0).iter().any(|command| matches!(command.action, Action::Emote { .. })));
}

#[test]
fn an_import_that_fails_changes_nothing() {
    let mut origin = create_chasing_game();
    let npc = origin.get_npc_id(0);
    let export = origin.npcs.export(npc).unwrap();
    let get_import_error = |zone: &mut Game, bytes: &[u8], map: fn(EntityId) -> Option<EntityId>| {
        let before = zone.npcs.save();
        let error = zone.npcs.import(bytes, map).unwrap_err();
        assert!(zone.npcs.save() == before);
        error
    };
    let zone = &mut create_destination(origin.npcs.library().clone());
    assert_eq!(get_import_error(zone, &export[..export.len() - 1], Some), SaveError::Damaged);
    assert_eq!(get_import_error(zone, &origin.npcs.save(), Some), SaveError::NotASave);
    assert_eq!(get_import_error(zone, &export, |_| None), SaveError::Unmapped(EntityId(0)));
    assert_eq!(get_import_error(zone, &export, |_| Some(EntityId(1))), SaveError::EntityExists(EntityId(1)));
    assert_eq!(get_import_error(&mut origin, &export, Some), SaveError::EntityExists(EntityId(0)));
    assert_eq!(
        get_import_error(&mut create_destination(parse_library(TROUPE)), &export, Some),
        SaveError::NoSuchType("T".into())
    );

    origin.npcs.remove(0).unwrap();
    assert_eq!(origin.npcs.export(npc), Err(Error::NoSuchNpc));
}
