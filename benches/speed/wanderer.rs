//! 100,000 NPCs with no senses: the interpreter, a hand-written state machine and a behavior tree.

use std::hint::black_box;
use std::time::{Duration, Instant};

use bonsai_bt::{ActionArgs, BT, Behavior, Status, UpdateArgs};
use npctype::{Body, Command, Event, Interpreter, Library, NpcId, OpenPlain, Perception, Spawn};
use rand_core::RngCore;
use rand_pcg::Pcg32;

use crate::compute_median;

const NPC_COUNT: usize = 100_000;
const DT_MILLIS: i32 = 50;
const TICKS_PER_ROUND: usize = 50;
/// The first rounds spread the NPCs over their actions, and are not timed.
const WARMUP_ROUNDS: usize = 4;
const TIMED_ROUNDS: usize = 15;
const ATTACKER: u64 = u64::MAX;
/// The percentage of NPCs that get an event in each tick.
pub const CALM_PERCENT: usize = 1;
pub const BUSY_PERCENT: usize = 20;

#[derive(Clone, Copy)]
enum EventKind {
    Collision,
    Attack,
    OutOfRange,
}

trait Contender {
    /// Delivers the events, ticks, and drains the commands. Returns the number of actions that started.
    fn tick(&mut self, events: &[(u32, EventKind)]) -> usize;
}

pub fn run() {
    println!("wanderer: {NPC_COUNT} NPCs, in ns for each NPC and tick");
    println!(
        "{:>6} {:>9} {:>13} {:>10} {:>16}",
        "", "npctype", "hand-written", "bonsai-bt", "actions started"
    );
    for (name, event_percent) in [("calm", CALM_PERCENT), ("busy", BUSY_PERCENT)] {
        let ([npctype_time, handwritten_time, tree_time], started_count) = time_contenders(
            [Box::new(Interpreted::new()), Box::new(HandWritten::new()), Box::new(Trees::new(event_percent))],
            event_percent,
        );
        println!(
            "{name:>6} {npctype_time:>9.2} {handwritten_time:>13.2} {tree_time:>10.2} {started_count:>16}   {:.2}x the hand-written time, {:.2}x bonsai-bt's",
            npctype_time / handwritten_time,
            npctype_time / tree_time,
        );
    }
}

pub fn probe(event_percent: usize) -> f64 {
    time_contenders([Box::new(Interpreted::new())], event_percent).0[0]
}

/// Returns each contender's ns for each NPC and tick, and the number of actions started, which must be equal.
fn time_contenders<const N: usize>(
    mut contenders: [Box<dyn Contender>; N],
    event_percent: usize,
) -> ([f64; N], usize) {
    let mut rng = Pcg32::new(1, 1);
    let mut times = [const { Vec::new() }; N];
    let mut started_counts = [0; N];
    for round in 0..WARMUP_ROUNDS + TIMED_ROUNDS {
        let events_by_tick: Vec<_> = (0..TICKS_PER_ROUND)
            .map(|_| generate_events(&mut rng, NPC_COUNT * event_percent / 100))
            .collect();
        for (index, contender) in contenders.iter_mut().enumerate() {
            let start_time = Instant::now();
            started_counts[index] +=
                events_by_tick.iter().map(|events| contender.tick(events)).sum::<usize>();
            let nanos = start_time.elapsed().as_secs_f64() * 1e9 / (NPC_COUNT * TICKS_PER_ROUND) as f64;
            if round >= WARMUP_ROUNDS {
                times[index].push(nanos);
            }
        }
    }
    assert_eq!(started_counts, [started_counts[0]; N], "the contenders must do the same work");
    (times.map(compute_median), started_counts[0])
}

/// Returns one event for each of `count` distinct NPCs, in random order.
fn generate_events(rng: &mut Pcg32, count: usize) -> Vec<(u32, EventKind)> {
    let mut has_event = vec![false; NPC_COUNT];
    let mut events = Vec::with_capacity(count);
    while events.len() < count {
        let npc = rng.next_u32() % NPC_COUNT as u32;
        if !std::mem::replace(&mut has_event[npc as usize], true) {
            let kinds = [EventKind::Collision, EventKind::Attack, EventKind::OutOfRange];
            events.push((npc, kinds[rng.next_u32() as usize % kinds.len()]));
        }
    }
    events
}

fn drain_commands<T>(commands: &mut Vec<T>) -> usize {
    let command_count = commands.len();
    for command in commands.drain(..) {
        black_box(&command);
    }
    command_count
}

struct Interpreted {
    interpreter: Interpreter,
    npcs: Vec<NpcId>,
    commands: Vec<Command>,
}

impl Interpreted {
    fn new() -> Self {
        let library =
            Library::parse("wanderer.xml", include_str!("wanderer.xml")).expect("the type must load");
        let mut interpreter = Interpreter::new(library, 1);
        interpreter.add(ATTACKER, Body::player()).expect("the id must be unused");
        let spawn =
            |entity| interpreter.spawn("workload", Spawn::new(entity)).expect("the id must be unused");
        let npcs = (0..NPC_COUNT as u64).map(spawn).collect();
        Self { interpreter, npcs, commands: Vec::new() }
    }
}

impl Contender for Interpreted {
    fn tick(&mut self, events: &[(u32, EventKind)]) -> usize {
        for &(npc, event_kind) in events {
            let perception = match event_kind {
                EventKind::Collision => Perception::new(const { Event::new("collision") }),
                EventKind::Attack => Perception::attack(ATTACKER),
                EventKind::OutOfRange => Perception::new(const { Event::new("target out of range") }),
            };
            self.interpreter.perceive(self.npcs[npc as usize], perception).expect("the NPC must exist");
        }
        self.interpreter.tick(Duration::from_millis(DT_MILLIS as u64), &OpenPlain, &mut self.commands);
        drain_commands(&mut self.commands)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum ActionKind {
    Walk,
    Fight,
    Chase,
    Turn,
}

/// The state of the hand-written machine, and the blackboard of a tree.
#[derive(Default)]
struct NpcState {
    entity: u64,
    current_action: Option<ActionKind>,
    remaining_millis: i32,
    is_turn_pending: bool,
    is_chase_pending: bool,
    is_fight_pending: bool,
    enemy: u64,
    hate: f32,
}

impl NpcState {
    fn create_all() -> impl Iterator<Item = Self> {
        (0..NPC_COUNT as u64).map(|entity| Self { entity, ..Self::default() })
    }

    fn perceive(&mut self, event_kind: EventKind) {
        match event_kind {
            EventKind::Collision => self.is_turn_pending = true,
            EventKind::Attack => {
                self.is_fight_pending = true;
                self.enemy = ATTACKER;
                self.hate += 1.0;
            }
            EventKind::OutOfRange => self.is_chase_pending |= self.current_action == Some(ActionKind::Fight),
        }
    }

    fn select_action(&self) -> ActionKind {
        if self.is_turn_pending {
            ActionKind::Turn
        } else if self.is_chase_pending {
            ActionKind::Chase
        } else if self.is_fight_pending {
            ActionKind::Fight
        } else {
            ActionKind::Walk
        }
    }

    #[inline]
    fn advance(&mut self, commands: &mut Vec<(u64, ActionKind)>) {
        if self.current_action != Some(self.select_action()) {
            self.start_action(self.select_action(), commands);
        }
        self.remaining_millis -= DT_MILLIS;
        if self.remaining_millis <= 0 {
            self.finish_action();
            self.start_action(self.select_action(), commands);
        }
    }

    fn start_action(&mut self, action: ActionKind, commands: &mut Vec<(u64, ActionKind)>) {
        self.current_action = Some(action);
        self.remaining_millis = match action {
            ActionKind::Walk => 5000,
            ActionKind::Fight => 4000,
            ActionKind::Chase => 2000,
            ActionKind::Turn => 1000,
        };
        commands.push((self.entity, action));
    }

    fn finish_action(&mut self) {
        match self.current_action.take() {
            Some(ActionKind::Turn) => self.is_turn_pending = false,
            Some(ActionKind::Chase) => self.is_chase_pending = false,
            Some(ActionKind::Fight) => self.is_fight_pending = false,
            Some(ActionKind::Walk) | None => {}
        }
    }
}

struct HandWritten {
    states: Vec<NpcState>,
    commands: Vec<(u64, ActionKind)>,
}

impl HandWritten {
    fn new() -> Self {
        Self { states: NpcState::create_all().collect(), commands: Vec::new() }
    }
}

impl Contender for HandWritten {
    fn tick(&mut self, events: &[(u32, EventKind)]) -> usize {
        for &(npc, event_kind) in events {
            self.states[npc as usize].perceive(event_kind);
        }
        for state in &mut self.states {
            state.advance(&mut self.commands);
        }
        drain_commands(&mut self.commands)
    }
}

/// Each leaf contains its own precondition, so the most frequent can come first and the tree never finishes.
/// Resetting a finished tree allocates, which scatters the trees over the heap and makes them several times as slow.
struct Trees {
    trees: Vec<BT<ActionKind, NpcState>>,
    commands: Vec<(u64, ActionKind)>,
}

impl Trees {
    fn new(event_percent: usize) -> Self {
        let [first, second] = if event_percent == CALM_PERCENT {
            [ActionKind::Walk, ActionKind::Turn]
        } else {
            [ActionKind::Turn, ActionKind::Walk]
        };
        let leaves = [first, ActionKind::Fight, second, ActionKind::Chase].map(Behavior::Action);
        let tree = Behavior::MemorylessSelector(leaves.into());
        Self {
            trees: NpcState::create_all().map(|state| BT::new(tree.clone(), state)).collect(),
            commands: Vec::new(),
        }
    }
}

impl Contender for Trees {
    fn tick(&mut self, events: &[(u32, EventKind)]) -> usize {
        for &(npc, event_kind) in events {
            self.trees[npc as usize].blackboard_mut().perceive(event_kind);
        }
        let update: bonsai_bt::Event = UpdateArgs { dt: f64::from(DT_MILLIS) / 1000.0 }.into();
        let mut tick_leaf = |args: ActionArgs<bonsai_bt::Event, ActionKind>, state: &mut NpcState| {
            if state.select_action() != *args.action {
                return (Status::Failure, args.dt);
            }
            state.advance(&mut self.commands);
            bonsai_bt::RUNNING
        };
        for tree in &mut self.trees {
            tree.tick(&update, &mut tick_leaf);
        }
        drain_commands(&mut self.commands)
    }
}
