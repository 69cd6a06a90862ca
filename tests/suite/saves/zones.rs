//! Tests of exporting several NPCs to another interpreter together.

use std::time::Duration;

use npctype::{
    Action, Body, EntityId, Interpreter, Outcome, Perception, SaveError, Sound, Spawn, Vec3, Waypoint, World,
};

use super::format_changes;
use crate::game::{ANN, DOOR, Game, parse_library};

const OFFSET: Vec3 = Vec3::new(1000.0, 0.0, -500.0);

/// Creates a destination with a different seed and time, whose first slots are occupied.
fn create_destination(origin: &Game) -> Game {
    let mut zone = Game::new(Interpreter::new(origin.npcs.library().clone(), 99));
    for entity in 900..905 {
        zone.npcs.add(entity, Body::item("stone").at([9000.0; 3])).unwrap();
    }
    zone.tick(1000.0);
    zone
}

fn transfer_npcs(origin: &Game, zone: &mut Game, entities: &[u64], offset: Vec3) -> Vec<String> {
    let export = origin
        .npcs
        .export_many(&entities.iter().map(|&entity| origin.get_npc_id(entity)).collect::<Vec<_>>())
        .unwrap();
    let (npcs, changes) = zone.npcs.import_many(&export, offset, Some).unwrap();
    assert_eq!(npcs.iter().map(|&npc| zone.npcs.npc(npc).unwrap().entity().0).collect::<Vec<_>>(), entities);
    format_changes(&changes)
}

#[test]
fn enemies_exported_together_keep_their_hate_and_losses_are_reported() {
    let mut origin = Game::from_declarations("");
    origin.npcs.spawn("T", Spawn::new(1)).unwrap();
    for (npc, enemy) in [(0, 1), (1, 0), (1, ANN)] {
        origin.npcs.npc_mut(origin.get_npc_id(npc)).unwrap().set_hate(enemy, Some(4.0)).unwrap();
    }
    let mut zone = create_destination(&origin);
    let report = transfer_npcs(&origin, &mut zone, &[1, 0], OFFSET);
    assert_eq!(
        report,
        [
            "entity 1 has lost its enemy, entity 100",
            "entity 100 was known in the old world, and is not in this one"
        ]
    );
    assert_eq!(
        [0, 1].map(|entity| zone.get_view(entity).hate().collect::<Vec<_>>()),
        [[(1.into(), 4.0)], [(0.into(), 4.0)]]
    );

    let (_, single_export_changes) = create_destination(&origin)
        .npcs
        .import(&origin.npcs.export(origin.get_npc_id(0)).unwrap(), Some)
        .unwrap();
    assert_eq!(format_changes(&single_export_changes), ["entity 0 has lost its enemy, entity 1"]);
}

#[test]
fn an_unmapped_owner_is_reported_and_a_mapped_but_absent_one_is_not() {
    let mut origin = Game::from_declarations("");
    origin.npcs.npc_mut(origin.get_npc_id(0)).unwrap().set_owner(Some(ANN.into())).unwrap();
    let export = origin.npcs.export_many(&[origin.get_npc_id(0)]).unwrap();
    for owner in [None, Some(EntityId(7))] {
        let mut zone = create_destination(&origin);
        let (_, changes) =
            zone.npcs.import_many(&export, OFFSET, |id| if id.0 == ANN { owner } else { Some(id) }).unwrap();
        assert_eq!((zone.get_view(0).owner(), changes.is_empty()), (owner, owner.is_some()));
    }
}

/// Entities 1, 2 and 0 join the group `herd` in that order. Its `panic` meter is high, and entity 2 has claimed
/// `ANN`.
fn create_fleeing_herd() -> Game {
    let mut origin = Game::from_declarations(
        "<meter name='panic' scope='group' rate='-0.1'/>
         <var name='taken' value='0'/>
         <behavior name='graze' initial='1' loop='yes'><wait duration='1'/></behavior>
         <behavior name='flee' when='panic > 0.2' need='9'><wait duration='99'/></behavior>
         <react event='take'><claim of='perception' event='verdict'/></react><react event='verdict'/>
         <react event='ask'><set name='taken' value='claimed(perception)'/></react>",
    );
    for entity in 1..3 {
        origin.npcs.spawn("T", Spawn::new(entity).group("herd")).unwrap();
    }
    origin.npcs.npc_mut(origin.get_npc_id(0)).unwrap().set_group(Some("herd")).unwrap();
    origin.npcs.group_mut("herd").set_home([1.0, 0.0, 1.0], 5.0).unwrap();
    origin.npcs.group_mut("herd").set_meter("panic", 1.0).unwrap();
    origin.npcs.perceive(origin.get_npc_id(2), Perception::new("take").source(ANN)).unwrap();
    origin.tick(0.5);
    origin.tick(0.5);
    origin
}

fn create_destination_with_player(origin: &Game) -> Game {
    let mut zone = create_destination(origin);
    zone.npcs.add(ANN, Body::player()).unwrap();
    zone
}

#[test]
fn an_imported_group_keeps_its_meter_its_leader_and_its_home() {
    let origin = create_fleeing_herd();
    let mut zone = create_destination_with_player(&origin);
    assert!(transfer_npcs(&origin, &mut zone, &[0, 1, 2], OFFSET).is_empty());
    let herd = zone.npcs.group("herd").unwrap();
    assert_eq!(
        (herd.leader(), herd.home()),
        (Some(1.into()), Some((OFFSET + Vec3::new(1.0, 0.0, 1.0), 5.0)))
    );
    for (seconds, behavior) in [(6.0, "flee"), (2.0, "graze")] {
        zone.tick(seconds);
        assert_eq!(zone.get_view(0).running().unwrap(), behavior);
    }
}

#[test]
fn only_the_claims_of_exported_npcs_are_imported() {
    let origin = create_fleeing_herd();
    for (entities, taken) in [(&[0, 2], 1.0), (&[0, 1], 0.0)] {
        let mut zone = create_destination_with_player(&origin);
        assert!(transfer_npcs(&origin, &mut zone, entities, OFFSET).is_empty());
        zone.npcs.perceive(zone.get_npc_id(0), Perception::new("ask").source(ANN)).unwrap();
        zone.tick(0.0);
        assert_eq!(zone.get_view(0).var("taken"), Some(taken));
    }
}

#[test]
fn an_existing_group_keeps_its_state_only_if_it_has_members() {
    let origin = create_fleeing_herd();
    let mut zone = create_destination_with_player(&origin);
    zone.npcs.spawn("T", Spawn::new(50).group("herd")).unwrap();
    zone.npcs.group_mut("herd").set_home([0.0; 3], 2.0).unwrap();
    let mut emptied = zone.with_interpreter(zone.npcs.clone());
    emptied.npcs.remove(50).unwrap();
    for (zone, kept_state, panic) in [(&mut zone, "shared state", 0.0), (&mut emptied, "home", 0.9)] {
        let report =
            format!("the group `herd` keeps the {kept_state} that it has here, and drops the imported one");
        assert_eq!(transfer_npcs(&origin, zone, &[0, 1], OFFSET), [report]);
        let herd = zone.npcs.group("herd").unwrap();
        assert!(
            (herd.meter("panic").unwrap() - panic).abs() < 1e-6 && herd.home() == Some((Vec3::ZERO, 2.0))
        );
    }
}

#[test]
fn the_offset_moves_goals_places_and_the_spawn_point_and_a_sleeper_stays_asleep() {
    let mut origin = Game::from_declarations(
        "<place name='Post'/><behavior name='go' initial='1'><navigate to='Post'/><navigate to='spawn'/></behavior>",
    );
    origin.npcs.spawn("T", Spawn::new(1)).unwrap();
    origin.npcs.npc_mut(origin.get_npc_id(0)).unwrap().set_place("Post", Vec3::X * 9.0).unwrap();
    origin.npcs.npc_mut(origin.get_npc_id(1)).unwrap().set_detail(7).unwrap();
    origin.npcs.sleep(origin.get_npc_id(1)).unwrap();
    origin.tick(1.0);
    let mut zone = create_destination(&origin);
    transfer_npcs(&origin, &mut zone, &[0, 1], OFFSET);
    assert_eq!(zone.tick(1.0), []);
    assert!(zone.get_view(1).is_asleep() && zone.get_view(1).detail() == 7);
    for goal in [OFFSET + Vec3::X * 9.0, OFFSET] {
        let pending = zone.get_view(0).pending_command().unwrap();
        assert!(matches!(pending.action, Action::MoveTo { to, .. } if to == goal), "{pending:?}");
        zone.npcs.place(0, goal, 0.0).unwrap();
        zone.npcs.finish(pending.ticket.unwrap(), Outcome::Done);
        zone.tick(0.0);
    }
}

#[test]
fn an_imported_npc_stays_habituated_only_to_the_same_sound() {
    let mut origin = Game::from_declarations(
        "<hearing range='30' used_to='60'/><react event='heard'><emote cmd='hark'/></react>",
    );
    let add_sound_source = |game: &mut Game, entity| {
        _ = game.npcs.add(entity, Body::object("mill"));
        game.npcs.teleport(entity, [1.0, 0.0, 0.0], 0.0).unwrap();
        game.npcs.set_sound(entity, Some(Sound::new(1.0))).unwrap();
    };
    add_sound_source(&mut origin, DOOR);
    assert_eq!(origin.tick(5.0).len(), 1);
    // Entity 902 has the handle that `DOOR` had in the original zone.
    for (source, command_count) in [(DOOR, 0), (902, 1)] {
        let mut zone = create_destination(&origin);
        add_sound_source(&mut zone, source);
        transfer_npcs(&origin, &mut zone, &[0], Vec3::ZERO);
        assert_eq!(zone.tick(5.0).len(), command_count);
    }
}

struct WaypointWorldStub(Vec<Waypoint>);

impl World for WaypointWorldStub {
    fn waypoints(&self) -> &[Waypoint] {
        &self.0
    }
}

#[test]
fn an_imported_route_resolves_its_waypoints_by_name() {
    let mut origin = Game::from_declarations(
        "<behavior name='go' initial='1'><locate obj='waypoint:name:far'/><wander/></behavior>",
    );
    origin.tick(0.0);
    // The same waypoints, in reverse order.
    let names = ["far", "high", "mid", "near"].into_iter().enumerate();
    let world = WaypointWorldStub(
        names
            .map(|(index, name)| {
                Waypoint::new(name, OFFSET + Vec3::X * (24.0 - 8.0 * index as f32)).link((index + 3) % 4)
            })
            .collect(),
    );
    let mut zone = create_destination(&origin);
    transfer_npcs(&origin, &mut zone, &[0], OFFSET);
    for x in [8.0, 16.0, 24.0] {
        let pending = zone.get_view(0).pending_command().unwrap();
        let goal = OFFSET + Vec3::X * x;
        assert!(matches!(pending.action, Action::MoveTo { to, .. } if to == goal), "{pending:?}");
        zone.npcs.place(0, goal, 0.0).unwrap();
        zone.npcs.finish(pending.ticket.unwrap(), Outcome::Done);
        zone.npcs.tick(Duration::ZERO, &world, &mut Vec::new());
    }
}

#[test]
fn an_import_of_many_that_fails_adds_none() {
    let origin = create_fleeing_herd();
    let export = origin.npcs.export_many(&[0, 1, 2].map(|entity| origin.get_npc_id(entity))).unwrap();
    let mut zone = create_destination_with_player(&origin);
    zone.npcs.add(2, Body::item("stone")).unwrap();
    let before = zone.npcs.save();
    let mut get_import_error = |offset| zone.npcs.import_many(&export, [offset; 3], Some).unwrap_err();
    assert_eq!([f32::NAN, 1e30].map(&mut get_import_error), [SaveError::BadOffset, SaveError::BadOffset]);
    assert_eq!(get_import_error(0.0), SaveError::EntityExists(2.into()));
    assert_eq!(zone.npcs.import(&export, Some).unwrap_err(), SaveError::NotASave);
    assert!(zone.npcs.save() == before);
}

#[test]
fn a_follower_reads_the_behavior_of_a_leader_that_is_imported() {
    let xml = "<npctypes>
        <npctype name='Captain'><behavior name='drill' initial='1'><wait duration='60'/></behavior></npctype>
        <npctype name='Recruit'><behavior name='salute' when=\"leader_behavior == 'drill'\"><wait duration='60'/></behavior></npctype>
    </npctypes>";
    let mut source = Game::new(Interpreter::new(parse_library(xml), 1));
    let captain = source.npcs.spawn("Captain", Spawn::new(1)).unwrap();
    source.tick(0.1);
    let mut destination = Game::new(Interpreter::new(parse_library(xml), 1));
    destination.npcs.spawn("Recruit", Spawn::new(2).leader(1)).unwrap();
    destination.npcs.import(&source.npcs.export(captain).unwrap(), Some).unwrap();
    destination.tick(0.3);
    assert_eq!(destination.get_view(2).running().map(|name| name.as_str()), Some("salute"));
}
