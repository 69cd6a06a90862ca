//! A guard among moving players, implemented three times: as an XML type, in Rust, and as a behavior tree.

mod handwritten;
mod interpreted;
mod tree;

use std::time::Instant;

use glam::Vec3;
use rand_core::RngCore;
use rand_pcg::Pcg32;

use self::handwritten::{GuardSet, StateMachine};
use self::interpreted::Interpreted;
use self::tree::Tree;
use crate::compute_median;

const GUARD_COUNT: usize = 10_000;
const PLAYER_COUNT: usize = 100;
/// This many guards with consecutive indexes form a group, which occupies a square plot of side `PLOT_SIZE`.
const GROUP_SIZE: usize = 10;
const PLOT_SIZE: f32 = 50.0;
const PLOTS_PER_SIDE: usize = 32;
const SEED: u64 = 1;
const DT_MILLIS: u32 = 50;
const TICKS_PER_ROUND: usize = 100;
const WARMUP_ROUNDS: usize = 3;
const TIMED_ROUNDS: usize = 11;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Decision {
    MoveTo { to: Vec3, speed: f32, stop_within: f32 },
    Rest,
    Attack,
    Shout,
}

/// What the game reports before a tick. Bodies are indexed with the guards first, then the players.
#[derive(Default)]
struct TickInput {
    moved: Vec<(usize, Vec3, f32)>,
    arrived: Vec<usize>,
}

trait Contender {
    /// Applies `input`, ticks, and drains its commands into `decisions`.
    fn tick(&mut self, input: &TickInput, decisions: &mut Vec<(usize, Decision)>);
}

#[derive(Clone)]
struct Game {
    positions: Vec<Vec3>,
    posts: Vec<Vec3>,
    current_decisions: Vec<Decision>,
    rng: Pcg32,
}

impl Game {
    fn new() -> Self {
        let mut game =
            Self { positions: vec![], posts: vec![], current_decisions: vec![], rng: Pcg32::new(SEED, 1) };
        for plot in (0..GUARD_COUNT).map(|guard_index| guard_index / GROUP_SIZE) {
            let center =
                Vec3::new((plot % PLOTS_PER_SIDE) as f32 + 0.5, 0.0, (plot / PLOTS_PER_SIDE) as f32 + 0.5)
                    * PLOT_SIZE;
            let [spawn, post] =
                [(); 2].map(|()| center + (game.generate_point() - Vec3::new(0.5, 0.0, 0.5)) * 16.0);
            game.positions.push(spawn);
            game.posts.push(post);
        }
        for _ in 0..PLAYER_COUNT {
            let start = game.generate_point() * PLOT_SIZE * PLOTS_PER_SIDE as f32;
            game.positions.push(start);
        }
        Self { current_decisions: vec![Decision::Rest; GUARD_COUNT + PLAYER_COUNT], ..game }
    }

    /// Returns a random point in the unit square.
    fn generate_point(&mut self) -> Vec3 {
        let [x, z] = [(); 2].map(|()| self.rng.next_u32() as f32 / u32::MAX as f32);
        Vec3::new(x, 0.0, z)
    }

    fn step(&mut self, decisions: &[(usize, Decision)], input: &mut TickInput) {
        for &(guard_index, decision) in decisions {
            if decision != Decision::Shout {
                self.current_decisions[guard_index] = decision;
            }
        }
        input.moved.clear();
        input.arrived.clear();
        for body_index in 0..GUARD_COUNT + PLAYER_COUNT {
            if let Decision::MoveTo { to, speed, stop_within } = self.current_decisions[body_index] {
                let position = &mut self.positions[body_index];
                let heading = (position.x - to.x).atan2(position.z - to.z).to_degrees();
                *position = position.move_towards(to, speed * DT_MILLIS as f32 / 1000.0);
                input.moved.push((body_index, *position, heading));
                if position.distance(to) <= stop_within {
                    self.current_decisions[body_index] = Decision::Rest;
                    if body_index < GUARD_COUNT {
                        input.arrived.push(body_index);
                    }
                }
            } else if body_index >= GUARD_COUNT {
                self.current_decisions[body_index] = Decision::MoveTo {
                    to: self.generate_point() * PLOT_SIZE * PLOTS_PER_SIDE as f32,
                    speed: 3.0,
                    stop_within: 0.0,
                };
            }
        }
    }
}

pub fn run() {
    let game = Game::new();
    let contenders: [Box<dyn Contender>; 3] = [
        Box::new(Interpreted::new(&game)),
        Box::new(GuardSet::new(&game, || StateMachine)),
        Box::new(GuardSet::new(&game, Tree::new)),
    ];
    let mut runs = contenders.map(|contender| (contender, game.clone(), TickInput::default(), Vec::new()));
    let mut decision_count = 0;
    for _ in 0..WARMUP_ROUNDS + TIMED_ROUNDS {
        let [npctype_log, handwritten_log, tree_log] =
            runs.each_mut().map(|(contender, game, input, times)| {
                let mut seconds = 0.0;
                let mut log = Vec::new();
                let mut decisions = Vec::with_capacity(GUARD_COUNT);
                for tick in 0..TICKS_PER_ROUND {
                    let start_time = Instant::now();
                    contender.tick(input, &mut decisions);
                    seconds += start_time.elapsed().as_secs_f64();
                    game.step(&decisions, input);
                    log.extend(decisions.drain(..).map(|decision| (tick, decision)));
                }
                times.push(seconds * 1e9 / (GUARD_COUNT * TICKS_PER_ROUND) as f64);
                log
            });
        for other_log in [handwritten_log, tree_log] {
            let first_mismatch = npctype_log.iter().zip(&other_log).find(|(a, b)| a != b);
            assert_eq!(first_mismatch, None, "all implementations must make the same decisions");
            assert_eq!(npctype_log.len(), other_log.len());
        }
        decision_count += npctype_log.len();
    }
    let [npctype_time, handwritten_time, tree_time] =
        runs.map(|(.., mut times)| compute_median(times.split_off(WARMUP_ROUNDS)));
    println!(
        "guard: {GUARD_COUNT} guards and {PLAYER_COUNT} players, {decision_count} equal decisions, in ns for each guard and tick"
    );
    println!("  npctype      {npctype_time:>7.1}");
    println!(
        "  hand-written {handwritten_time:>7.1}   npctype takes {:.2}x this time",
        npctype_time / handwritten_time
    );
    println!("  bonsai-bt    {tree_time:>7.1}   npctype takes {:.2}x this time", npctype_time / tree_time);
}
