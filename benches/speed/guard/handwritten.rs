//! The guard in Rust: dense arrays, a grid of its own, and no work for a guard with nothing due.

use glam::Vec3;
use smallvec::SmallVec;

use super::{
    Contender, DT_MILLIS, Decision, GROUP_SIZE, GUARD_COUNT, Game, PLOT_SIZE, PLOTS_PER_SIDE, SEED, TickInput,
};

const SIGHT_RANGE: f32 = 15.0;
/// The cosine of half the field of view.
const HALF_FOV_COSINE: f32 = 0.342_003_74;
const SIGHT_INTERVAL_MILLIS: u32 = 250;
const LEASH_RANGE: f32 = 25.0;
const ATTACK_RANGE: f32 = 2.0;
const NEVER: u32 = u32::MAX;

/// Times are in milliseconds.
pub struct Guard {
    spawn: Vec3,
    post: Vec3,
    /// Pairs of a player index and a hate amount.
    hate: SmallVec<[(u32, u32); 2]>,
    next_sight_time: u32,
    next_shout_time: u32,
    /// The end time of the current action, or `None` if there is none.
    busy_until: Option<u32>,
    is_fighting: bool,
    /// The patrol step: 0 goes to `post`, 2 goes to `spawn`, and 1 and 3 rest.
    patrol_step: u8,
}

/// The borrows for one update of one guard.
pub struct GuardContext<'a> {
    pub guard: &'a mut Guard,
    guard_index: usize,
    now: u32,
    positions: &'a [Vec3],
    decisions: &'a mut Vec<(usize, Decision)>,
}

/// Selects a guard's next action.
pub trait Controller {
    /// True if `decide` is called in every tick, and not only when the guard is due.
    const POLLS: bool;
    fn decide(&mut self, context: &mut GuardContext);
}

pub struct StateMachine;

impl Controller for StateMachine {
    const POLLS: bool = false;

    fn decide(&mut self, context: &mut GuardContext) {
        if !(context.has_enemy() && context.check_leash()) {
            context.patrol();
        } else if context.is_busy() {
            // The current action continues.
        } else if context.is_out_of_reach() {
            context.approach_enemy();
        } else {
            context.attack();
        }
    }
}

impl GuardContext<'_> {
    pub fn has_enemy(&self) -> bool {
        !self.guard.hate.is_empty()
    }

    pub fn is_busy(&self) -> bool {
        self.guard.busy_until.is_some()
    }

    fn get_enemy_position(&self) -> Vec3 {
        let most_hated = self.guard.hate.iter().rev().max_by_key(|(_, amount)| amount);
        self.positions[most_hated.map_or(self.guard_index, |&(entity, _)| entity as usize)]
    }

    fn set_fighting(&mut self, is_fighting: bool) {
        if std::mem::replace(&mut self.guard.is_fighting, is_fighting) != is_fighting {
            self.guard.busy_until = None;
            self.guard.patrol_step = 0;
        }
    }

    pub fn check_leash(&mut self) -> bool {
        self.set_fighting(true);
        if !self.is_busy() && self.get_enemy_position().distance(self.guard.spawn) > LEASH_RANGE {
            self.guard.hate.clear();
            self.guard.next_shout_time = NEVER;
        }
        self.has_enemy()
    }

    pub fn is_out_of_reach(&self) -> bool {
        self.get_enemy_position().distance(self.positions[self.guard_index]) > ATTACK_RANGE
    }

    fn start_action(&mut self, decision: Decision, millis: u32) {
        self.guard.busy_until = Some(self.now.saturating_add(millis));
        self.decisions.push((self.guard_index, decision));
    }

    pub fn approach_enemy(&mut self) {
        self.start_action(
            Decision::MoveTo { to: self.get_enemy_position(), speed: 4.0, stop_within: 1.0 },
            1000,
        );
    }

    pub fn attack(&mut self) {
        self.start_action(Decision::Attack, 1000);
    }

    pub fn patrol(&mut self) {
        self.set_fighting(false);
        while !self.is_busy() {
            let patrol_step = self.guard.patrol_step;
            let Guard { post, spawn, .. } = &self.guard;
            let to = if patrol_step == 0 { *post } else { *spawn };
            self.guard.patrol_step = (patrol_step + 1) % 4;
            if patrol_step % 2 == 1 {
                self.start_action(Decision::Rest, 8000);
            } else if to.distance(self.positions[self.guard_index]) > 0.5 {
                self.start_action(Decision::MoveTo { to, speed: 1.5, stop_within: 0.0 }, NEVER);
            }
        }
    }

    fn update(&mut self, controller: &mut impl Controller) {
        let guard = &mut *self.guard;
        let now = self.now;
        guard.busy_until.take_if(|end_time| *end_time <= now);
        if guard.next_shout_time <= now {
            guard.next_shout_time = now + 5000;
            self.decisions.push((self.guard_index, Decision::Shout));
        } else if guard.next_shout_time == NEVER && !guard.hate.is_empty() {
            guard.next_shout_time = now + 2000;
        }
        controller.decide(self);
    }
}

pub struct GuardSet<C> {
    now: u32,
    positions: Vec<Vec3>,
    headings: Vec<f32>,
    /// The next update time of each guard.
    next_update_times: Vec<u32>,
    guards: Vec<(Guard, C)>,
    /// The players in each plot.
    grid: Vec<SmallVec<[u32; 4]>>,
    /// The time, the sender's index, the player's index and the player's position.
    alarms: Vec<(u32, usize, u32, Vec3)>,
}

fn get_plot_index(meters: f32) -> usize {
    ((meters / PLOT_SIZE) as usize).min(PLOTS_PER_SIDE - 1)
}

fn get_cell_index(position: Vec3) -> usize {
    get_plot_index(position.z) * PLOTS_PER_SIDE + get_plot_index(position.x)
}

/// Reproduces the interpreter's phase of sight checks, because equal decisions require equal check times.
fn get_first_sight_time(guard_index: usize) -> u32 {
    let mix = |word: u64| {
        let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ (word >> 31)
    };
    let key = b"phase"
        .iter()
        .fold(0xcbf2_9ce4_8422_2325_u64, |key, &byte| (key ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3));
    let phase =
        SIGHT_INTERVAL_MILLIS * (mix(mix(mix(SEED) ^ (guard_index as u64 + 1)) ^ key) % 1000) as u32 / 1000;
    if phase == 0 { SIGHT_INTERVAL_MILLIS } else { phase }
}

impl<C: Controller> GuardSet<C> {
    pub fn new(game: &Game, create_controller: impl Fn() -> C) -> Self {
        let create_guard = |guard_index| Guard {
            spawn: game.positions[guard_index],
            post: game.posts[guard_index],
            hate: SmallVec::new(),
            next_sight_time: get_first_sight_time(guard_index),
            next_shout_time: NEVER,
            busy_until: None,
            is_fighting: false,
            patrol_step: 0,
        };
        let mut grid = vec![SmallVec::new(); PLOTS_PER_SIDE * PLOTS_PER_SIDE];
        for player in GUARD_COUNT..game.positions.len() {
            grid[get_cell_index(game.positions[player])].push(player as u32);
        }
        Self {
            now: 0,
            positions: game.positions.clone(),
            headings: vec![0.0; game.positions.len()],
            next_update_times: vec![0; GUARD_COUNT],
            guards: (0..GUARD_COUNT)
                .map(|guard_index| (create_guard(guard_index), create_controller()))
                .collect(),
            grid,
            alarms: Vec::new(),
        }
    }

    /// Returns the nearest player in view and within the leash.
    fn find_visible_player(&self, guard_index: usize) -> Option<u32> {
        let eye = self.positions[guard_index];
        let mut nearest = None::<(f32, u32)>;
        for row in get_plot_index(eye.z - SIGHT_RANGE)..=get_plot_index(eye.z + SIGHT_RANGE) {
            for &player in self.grid[row * PLOTS_PER_SIDE..]
                [get_plot_index(eye.x - SIGHT_RANGE)..=get_plot_index(eye.x + SIGHT_RANGE)]
                .iter()
                .flatten()
            {
                let player_position = self.positions[player as usize];
                let distance = player_position.distance(eye);
                if distance <= SIGHT_RANGE && nearest.is_none_or(|best| (distance, player) < best) {
                    let (sin, cos) = self.headings[guard_index].to_radians().sin_cos();
                    let is_ahead =
                        (eye - player_position).dot(Vec3::new(sin, 0.0, cos)) >= HALF_FOV_COSINE * distance;
                    if is_ahead && player_position.distance(self.guards[guard_index].0.spawn) < LEASH_RANGE {
                        nearest = Some((distance, player));
                    }
                }
            }
        }
        nearest.map(|(_, player)| player)
    }

    fn update_guard(&mut self, guard_index: usize, now: u32, decisions: &mut Vec<(usize, Decision)>) {
        let is_sight_due = self.guards[guard_index].0.next_sight_time == now;
        let visible_player = if is_sight_due { self.find_visible_player(guard_index) } else { None };
        let (guard, controller) = &mut self.guards[guard_index];
        guard.next_sight_time += if is_sight_due { SIGHT_INTERVAL_MILLIS } else { 0 };
        if let Some(player) = visible_player {
            if guard.hate.is_empty() {
                self.alarms.push((now, guard_index, player, self.positions[player as usize]));
            }
            match guard.hate.iter_mut().find(|(entity, _)| *entity == player) {
                Some((_, amount)) => *amount += 1,
                None => guard.hate.push((player, 1)),
            }
        }
        GuardContext { guard, guard_index, now, positions: &self.positions, decisions }.update(controller);
        self.next_update_times[guard_index] =
            guard.next_sight_time.min(guard.next_shout_time).min(guard.busy_until.unwrap_or(NEVER));
    }
}

impl<C: Controller> Contender for GuardSet<C> {
    fn tick(&mut self, input: &TickInput, decisions: &mut Vec<(usize, Decision)>) {
        for &(body_index, position, heading) in &input.moved {
            if body_index >= GUARD_COUNT
                && get_cell_index(self.positions[body_index]) != get_cell_index(position)
            {
                self.grid[get_cell_index(self.positions[body_index])]
                    .retain(|player| *player != body_index as u32);
                self.grid[get_cell_index(position)].push(body_index as u32);
            }
            self.positions[body_index] = position;
            self.headings[body_index] = heading;
        }
        for &guard_index in &input.arrived {
            self.guards[guard_index].0.busy_until = None;
            self.next_update_times[guard_index] = self.now;
        }
        self.alarms.sort_unstable_by_key(|&(time, sender_index, ..)| (time, sender_index));
        for (_, sender_index, player, position) in self.alarms.drain(..) {
            for guard_index in (sender_index - sender_index % GROUP_SIZE..)
                .take(GROUP_SIZE)
                .filter(|&guard_index| guard_index != sender_index)
            {
                let guard = &mut self.guards[guard_index].0;
                if guard.hate.is_empty() && position.distance(guard.spawn) < LEASH_RANGE {
                    guard.hate.push((player, 1));
                    self.next_update_times[guard_index] = self.now;
                }
            }
        }
        let tick_start_time = self.now;
        self.now += DT_MILLIS;
        for guard_index in 0..GUARD_COUNT {
            if C::POLLS && self.next_update_times[guard_index] > self.now {
                self.update_guard(guard_index, tick_start_time, decisions);
            }
            while self.next_update_times[guard_index] <= self.now {
                self.update_guard(guard_index, self.next_update_times[guard_index], decisions);
            }
        }
    }
}
