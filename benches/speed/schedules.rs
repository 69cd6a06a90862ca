//! 100,000 NPCs whose only reaction is a daily `time` event.

use std::time::{Duration, Instant};

use npctype::{Interpreter, Library, OpenPlain, Spawn};

use crate::compute_median;

const NPC_COUNT: u64 = 100_000;
const DT: Duration = Duration::from_millis(50);
/// Three game minutes from midnight.
const TICK_COUNT: usize = 600;
const XML: &str = r#"
    <npctype name="sleeper">
      <behavior name="sleep" initial="10" loop="yes"><wait duration="100000"/></behavior>
      <behavior name="rise" completion_decay="-1"><emote cmd="yawn"/></behavior>
      <react event="time" value="6,0,,," random=",30,,," behavior="rise"/>
    </npctype>"#;

pub fn run() {
    println!("schedules: {NPC_COUNT} NPCs with none due take {:.1} µs for each tick", probe());
}

pub fn probe() -> f64 {
    let mut npcs = Interpreter::new(Library::parse("sleeper.xml", XML).expect("the XML must load"), 1);
    for entity in 0..NPC_COUNT {
        npcs.spawn("sleeper", Spawn::new(entity)).expect("the id must be unused");
    }
    let mut commands = Vec::new();
    let mut measure_tick_micros = |dt| {
        let start_time = Instant::now();
        npcs.tick(dt, &OpenPlain, &mut commands);
        start_time.elapsed().as_secs_f64() * 1e6
    };
    measure_tick_micros(DT);
    let times: Vec<_> = (0..TICK_COUNT).map(|_| measure_tick_micros(DT)).collect();
    measure_tick_micros(Duration::from_secs(7 * 600));
    assert_eq!(commands.len(), NPC_COUNT as usize, "each NPC must have run `rise` by 07:00");
    compute_median(times)
}
