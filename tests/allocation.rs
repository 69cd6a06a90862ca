//! Tests of NPC memory use and allocation counts. The allocator counts per thread, so the tests are independent.

use std::time::Duration;

use npctype::{
    Action, Body, Command, Interpreter, Library, Noise, NpcId, OpenPlain, Outcome, Perception, Spawn,
    Waypoint, World,
};

const DT: Duration = Duration::from_millis(50);
const PLAYER: u64 = u64::MAX;

fn spawn_wanderers(count: usize) -> (Interpreter, Vec<NpcId>) {
    let library = Library::parse("wanderer.xml", include_str!("../benches/speed/wanderer.xml")).unwrap();
    let mut npcs = Interpreter::new(library, 1);
    npcs.reserve(count + 1);
    npcs.add(PLAYER, Body::player()).unwrap();
    let ids = (0..count as u64).map(|entity| npcs.spawn("workload", Spawn::new(entity)).unwrap()).collect();
    (npcs, ids)
}

fn tick_with_events(npcs: &mut Interpreter, ids: &[NpcId], tick: usize, commands: &mut Vec<Command>) {
    for (index, &npc) in ids.iter().enumerate().skip(tick % 97).step_by(97) {
        let events = [
            Perception::attack(PLAYER),
            Perception::new("target out of range"),
            Perception::new("collision"),
        ];
        npcs.perceive(npc, events[(index + tick / 7) % 3].clone()).unwrap();
    }
    commands.clear();
    npcs.tick(DT, &OpenPlain, commands);
}

#[test]
fn a_simple_npc_takes_at_most_300_bytes() {
    const NPC_COUNT: usize = 100_000;
    drop(Library::shipped());
    let mut interpreter = None;
    let allocations = allocation_counter::measure(|| {
        let (mut npcs, ids) = spawn_wanderers(NPC_COUNT);
        for tick in 0..20 {
            tick_with_events(&mut npcs, &ids, tick, &mut Vec::new());
        }
        interpreter = Some(npcs);
    });
    let bytes_per_npc = allocations.bytes_current / NPC_COUNT as i64;
    println!("{bytes_per_npc} bytes for each NPC");
    assert!((100..=300).contains(&bytes_per_npc), "{bytes_per_npc} bytes");
}

#[test]
fn a_steady_tick_of_simple_npcs_allocates_nothing() {
    let (mut npcs, ids) = spawn_wanderers(2000);
    let mut commands = Vec::new();
    // Warm up until each NPC has stored a perception for each of its behaviors.
    for tick in 0..1000 {
        tick_with_events(&mut npcs, &ids, tick, &mut commands);
    }
    let mut command_count = 0;
    let allocations = allocation_counter::measure(|| {
        for tick in 1000..1200 {
            tick_with_events(&mut npcs, &ids, tick, &mut commands);
            command_count += commands.len();
        }
    });
    assert!(command_count > 2000);
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_steady_tick_of_shipped_creatures_that_sense_and_move_allocates_nothing() {
    let mut npcs = Interpreter::new(Library::shipped(), 1);
    npcs.add(PLAYER, Body::player()).unwrap();
    for (entity, npc_type) in (0..40).zip(["nosalis", "wolf", "rabbit", "herd_deer"].into_iter().cycle()) {
        npcs.spawn(npc_type, Spawn::new(entity).at([entity as f32, 0.0, 12.0]).group(npc_type)).unwrap();
    }
    let mut commands = Vec::new();
    // Each minute the player runs past, makes a loud noise and then stands far away, so every state is reached.
    let mut run_minutes = |minutes: usize| {
        let mut command_count = 0;
        for tick in (0..1200).cycle().take(1200 * minutes) {
            npcs.place(PLAYER, [if tick < 200 { tick as f32 * 0.2 } else { 500.0 }, 0.0, 0.0], 0.0).unwrap();
            if tick == 100 {
                npcs.noise(Noise::new([20.0, 0.0, 0.0], 2.0)).unwrap();
            }
            npcs.tick(DT, &OpenPlain, &mut commands);
            if tick % 20 == 0 {
                command_count += commands.len();
                for ticket in commands.drain(..).filter_map(|command| command.ticket) {
                    npcs.finish(ticket, Outcome::Done);
                }
            }
        }
        command_count
    };
    run_minutes(12);
    let allocations = allocation_counter::measure(|| assert!(run_minutes(1) > 400));
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_steady_tick_with_triggers_queries_and_slots_allocates_nothing() {
    let mut npcs = Interpreter::new(Library::shipped(), 1);
    npcs.add(PLAYER, Body::player().at([10.0, 0.0, -20.0])).unwrap();
    npcs.add(PLAYER - 1, Body::player().at([12.0, 0.0, -20.0])).unwrap();
    for (entity, npc_type) in
        (0..20).zip(["rifleman", "raid_boss", "caster", "raid_healer"].into_iter().cycle())
    {
        npcs.add(100 + entity, Body::location("cover").at([entity as f32, 0.0, 3.0])).unwrap();
        let npc =
            npcs.spawn(npc_type, Spawn::new(entity).at([entity as f32, 0.0, 0.0]).group(npc_type)).unwrap();
        for enemy in [PLAYER, PLAYER - 1] {
            npcs.perceive(npc, Perception::attack(enemy)).unwrap();
        }
    }
    let mut commands = Vec::new();
    let mut run_minutes = |minutes: usize| {
        let mut command_count = 0;
        for _ in 0..1200 * minutes {
            commands.clear();
            npcs.tick(DT, &OpenPlain, &mut commands);
            command_count += commands.len();
        }
        command_count
    };
    run_minutes(12);
    let allocations = allocation_counter::measure(|| assert!(run_minutes(1) > 50));
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_warm_copy_and_a_checksum_allocate_nothing() {
    let mut npcs = Interpreter::new(Library::shipped(), 1);
    npcs.add(PLAYER, Body::player().at([10.0, 0.0, 5.0])).unwrap();
    let types = ["nosalis", "wolf", "herd_deer", "sentry", "stalker", "raid_boss", "guard"];
    for (entity, npc_type) in (0..70).zip(types.into_iter().cycle()) {
        let npc =
            npcs.spawn(npc_type, Spawn::new(entity).at([entity as f32, 0.0, 12.0]).group(npc_type)).unwrap();
        npcs.perceive(npc, Perception::damage(PLAYER, 1.0)).unwrap();
    }
    let mut snapshots = Vec::new();
    for _ in 0..3 {
        for _ in 0..40 {
            npcs.tick(DT, &OpenPlain, &mut Vec::new());
        }
        snapshots.push(npcs.clone());
    }
    for snapshot in &snapshots {
        npcs.clone_from(snapshot);
    }
    let allocations = allocation_counter::measure(|| {
        for snapshot in &snapshots {
            npcs.clone_from(snapshot);
            assert_eq!(npcs.checksum(), snapshot.checksum());
        }
    });
    assert_eq!(allocations.count_total, 0);
}

/// A world with two waypoints that link to each other.
struct WaypointWorld([Waypoint; 2]);

impl World for WaypointWorld {
    fn waypoints(&self) -> &[Waypoint] {
        &self.0
    }
}

#[test]
fn a_steady_tick_with_declared_operations_routes_and_doors_allocates_nothing() {
    const DOOR: u64 = 7;
    let xml = r#"<npctypes>
        <operation name="wave"><param name="hand" type="text"/><param name="times" type="number"/></operation>
        <npctype name="Porter">
          <step label="door" routine="knock"/>
          <routine name="knock"><wave hand="left" times="now"/></routine>
          <behavior name="carry" initial="1" loop="yes"><locate obj="waypoint:name:far"/><wander/></behavior>
        </npctype></npctypes>"#;
    let mut npcs = Interpreter::new(Library::parse("porter.xml", xml).unwrap(), 1);
    npcs.add(DOOR, Body::object("door")).unwrap();
    npcs.spawn("Porter", Spawn::new(1)).unwrap();
    let world = WaypointWorld([
        Waypoint::new("near", [0.0; 3]).link(1),
        Waypoint::new("far", [9.0, 0.0, 0.0]).link(0),
    ]);
    let outcomes = [Outcome::Step { label: "door".into(), entity: DOOR.into() }, Outcome::Done];
    let mut commands = Vec::new();
    let mut move_count = 0;
    let mut wave_count = 0;
    let mut run_ticks = || {
        for _ in 0..200 {
            npcs.tick(DT, &world, &mut commands);
            for Command { ticket, action, .. } in commands.drain(..) {
                let is_move = matches!(action, Action::MoveTo { .. });
                move_count += usize::from(is_move);
                wave_count += u32::from(matches!(action, Action::Custom { .. }));
                if let Some(ticket) = ticket {
                    npcs.finish(ticket, outcomes[if is_move { move_count % 2 } else { 1 }].clone());
                }
            }
        }
    };
    run_ticks();
    assert_eq!(allocation_counter::measure(run_ticks).count_total, 0);
    assert!(move_count > 100 && wave_count > 50, "{move_count} moves, {wave_count} waves");
}
