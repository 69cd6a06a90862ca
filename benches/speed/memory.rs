//! Measures the heap memory of an NPC with a counting allocator. `tests/allocation.rs` checks that steady-state
//! ticks do not allocate.

use std::time::Duration;

use npctype::sandbox::{Format, Options, Run};
use npctype::{Interpreter, Library, OpenPlain, Spawn};

use crate::world::{self, Arrival};

const NPC_COUNT: usize = 10_000;

pub fn run() {
    println!("memory: bytes for each of {NPC_COUNT} NPCs, with its body and its share of the indexes");
    let library = Library::parse("wanderer.xml", include_str!("wanderer.xml")).expect("the XML must load");
    let wanderer_bytes = measure_bytes_per_npc(|| {
        let mut npcs = Interpreter::new(library, 1);
        npcs.reserve(NPC_COUNT);
        for id in 0..NPC_COUNT as u64 {
            npcs.spawn("workload", Spawn::new(id)).expect("the id must be unused");
        }
        npcs.tick(Duration::from_secs(1), &OpenPlain, &mut Vec::new());
        npcs
    });
    println!("  wanderer {wanderer_bytes:>6}");

    let scenario = world::build_scenario_with_types(NPC_COUNT / 10, Arrival::AtOnce, |_| "herd_deer");
    let mut run = Run::new(&scenario, &Options::default().format(Format::Summary));
    run.play_until(Duration::from_secs(60), |_| ());
    println!(
        "  deer     {:>6}   in a copy of `world` after a minute",
        measure_bytes_per_npc(|| run.interpreter().clone())
    );
}

fn measure_bytes_per_npc(create_interpreter: impl FnOnce() -> Interpreter) -> i64 {
    let mut interpreter = None;
    allocation_counter::measure(|| interpreter = Some(create_interpreter())).bytes_current / NPC_COUNT as i64
}
