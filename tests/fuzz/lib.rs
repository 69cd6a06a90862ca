//! Shared by the fuzz targets: a few ticks with arbitrary command results, damage and a death.

use std::time::Duration;

use npctype::{Body, Failure, Interpreter, Library, OpenPlain, Outcome, Perception, Recipients, Spawn};

const PLAYER: u64 = 1 << 40;

/// Spawns up to four of the library's non-shipped types and runs them. A save of the result must restore unchanged.
pub fn exercise_library(library: &Library) {
    let mut npcs = Interpreter::new(library.clone(), 1);
    npcs.set_tracing(true);
    npcs.add(PLAYER, Body::player().at([0.0, 0.0, -2.0])).unwrap();
    static SHIPPED_TYPE_COUNT: std::sync::LazyLock<usize> =
        std::sync::LazyLock::new(|| Library::shipped().type_names().count());
    for (entity, name) in (0_u64..4).zip(library.type_names().skip(*SHIPPED_TYPE_COUNT)) {
        npcs.spawn(name, Spawn::new(entity).group("group").owner(PLAYER)).unwrap();
    }
    run_ticks(&mut npcs);
    let (_, changes) = Interpreter::restore(library.clone(), &npcs.save(), Some).unwrap();
    assert!(changes.is_empty(), "{changes:?}");
}

/// Runs four ticks with command outcomes, damage and a death, then explains each NPC among the entities 0 to 15.
pub fn run_ticks(npcs: &mut Interpreter) {
    let step = Outcome::Step { label: "door".into(), entity: PLAYER.into() };
    let outcomes = [Outcome::Done, step, Outcome::Failed(Failure::Blocked), Outcome::Failed(Failure::NoPath)];
    for (round, outcome) in outcomes.into_iter().enumerate() {
        npcs.tick(Duration::from_millis(250), &OpenPlain, &mut Vec::new());
        for command in npcs.pending_commands() {
            npcs.finish(command.ticket.unwrap(), outcome.clone());
        }
        _ = npcs.broadcast(Recipients::Everyone, Perception::damage(PLAYER, 5.0));
        if round == 2 {
            _ = npcs.died(1, Some(PLAYER.into()));
        }
    }
    for npc in (0..16).filter_map(|entity| npcs.npc_of(entity)) {
        npcs.explain(npc, &OpenPlain).unwrap();
    }
}
