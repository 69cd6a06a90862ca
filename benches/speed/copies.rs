//! Times three ways to snapshot the state of 200 shipped creatures, as rollback netcode does in every frame.

use std::hint::black_box;
use std::time::{Duration, Instant};

use npctype::Interpreter;
use npctype::sandbox::{Format, Options, Run};

use crate::compute_median;
use crate::world::{self, Arrival};

const ROUND_COUNT: u64 = 41;

pub fn run() {
    let scenario = world::build_scenario(20, Arrival::AtOnce);
    let mut run = Run::new(&scenario, &Options::default().format(Format::Summary));
    let mut copy = run.interpreter().clone();
    let mut times = [const { Vec::new() }; 3];
    for round in 0..ROUND_COUNT {
        run.play_until(Duration::from_secs(10 + round), |_| ());
        let npcs = run.interpreter();
        let contenders: [&mut dyn FnMut(); 3] = [
            &mut || copy.clone_from(npcs),
            &mut || _ = black_box(Interpreter::restore(npcs.library().clone(), &npcs.save(), Some)),
            &mut || _ = black_box(npcs.checksum()),
        ];
        for (contender, times) in contenders.into_iter().zip(&mut times) {
            let start_time = Instant::now();
            contender();
            times.push(start_time.elapsed().as_secs_f64() * 1e6);
        }
        assert_eq!(copy.checksum(), npcs.checksum());
    }
    let [clone_time, save_time, checksum_time] = times.map(compute_median);
    println!("copies: 200 shipped creatures, in µs");
    println!("  save and restore {save_time:>8.1}");
    println!("  clone_from       {clone_time:>8.1}   {:.0}x as fast", save_time / clone_time);
    println!("  checksum         {checksum_time:>8.1}");
}
