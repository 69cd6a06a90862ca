//! The game loop: tick, execute the commands, move the actors, and send the results to the interpreter.

mod combat;
mod commands;
mod lifecycle;
mod motion;
mod operations;
mod summoning;
mod travel;

use std::time::Duration;

use rand_pcg::Pcg32;

use super::scenario::Scenario;
use super::trace::{Entry, EntryKind, SandboxEvent};
use super::world::actor::{AttackTarget, Hold, HoldKind, Task, WaitResult};
use super::world::entities::ActorId;
use super::world::terrain::Terrain;
use super::world::{RunView, SandboxWorld};
use crate::{Action, Command, Error, Failure, Happening, Interpreter, Outcome, Ticket};

pub(crate) struct Game<'s> {
    pub scenario: &'s Scenario,
    pub npcs: Interpreter,
    pub world: SandboxWorld<'s>,
    pub rng: Pcg32,
    /// The end time of the current step, or of the last one.
    pub now: Duration,
    /// The duration of the last step that had a nonzero duration.
    pub last_step: Duration,
    /// The actors that have a task, a walk or a hold. A step does not visit the others.
    pub active_actors: Vec<ActorId>,
    /// The trace entries of the current step. The caller drains them.
    pub entries: Vec<Entry>,
    pub commands: Vec<Command>,
    pending_outcomes: Vec<(Ticket, Outcome)>,
}

impl<'s> Game<'s> {
    pub fn create_empty_world(scenario: &'s Scenario) -> SandboxWorld<'s> {
        let mut world = SandboxWorld::new(Terrain::new(&scenario.map, &scenario.graphs), &scenario.entities);
        world.delayed_rays.delay_ticks = scenario.settings.ray_delay;
        world
    }

    pub fn new(scenario: &'s Scenario, world: SandboxWorld<'s>, npcs: Interpreter, seed: u64) -> Self {
        Self {
            scenario,
            now: npcs.time(),
            npcs,
            world,
            rng: Pcg32::new(seed, 0x73616e64),
            last_step: Duration::ZERO,
            active_actors: Vec::new(),
            entries: Vec::new(),
            commands: Vec::new(),
            pending_outcomes: Vec::new(),
        }
    }

    /// Completes a step after the interpreter has ticked by `dt` and filled `commands`.
    pub fn finish_step(&mut self, dt: Duration) {
        self.now += dt;
        self.world.delayed_rays.end_tick(dt);
        if !dt.is_zero() {
            self.last_step = dt;
        }
        let first_new_entry = self.entries.len();
        self.copy_records();

        let mut commands = std::mem::take(&mut self.commands);
        for command in commands.drain(..) {
            let actor = ActorId::from(command.entity);
            if self.world.find_actor(actor).is_some() {
                let time = command.at.clamp(self.now - dt, self.now);
                self.activate_actor(actor, time);
                self.advance_actor(actor, time);
                self.execute_command(actor, time, command);
            }
        }
        self.commands = commands;

        for index in 0..self.active_actors.len() {
            self.advance_actor(self.active_actors[index], self.now);
        }
        for index in 0..self.active_actors.len() {
            self.move_carried_actor(self.active_actors[index]);
        }
        for index in 0..self.active_actors.len() {
            self.sync_pose(self.active_actors[index]);
        }
        self.active_actors.retain(|&id| {
            let actor = &mut self.world[id];
            actor.is_in_active_list = actor.has_work();
            actor.is_in_active_list
        });
        for (ticket, outcome) in self.pending_outcomes.drain(..) {
            self.npcs.finish(ticket, outcome);
        }
        self.entries[first_new_entry..].sort_by_key(|entry| entry.time);
    }

    /// Appends the interpreter's records to `entries`, in an order that depends on neither the step size nor
    /// the thread count.
    fn copy_records(&mut self) {
        let first_new_entry = self.entries.len();
        let mut last_command: Option<(ActorId, Ticket)> = None;
        for record in self.npcs.trace() {
            let actor = ActorId::from(record.entity);
            let mut is_update = false;
            if let Happening::Command { ticket: Some(ticket), action } = &record.happening {
                let is_movement = matches!(action, Action::MoveTo { .. } | Action::Advance { .. });
                let open_ticket = self.world.find_actor(actor).and_then(|actor| actor.ticket);
                is_update =
                    is_movement && (last_command == Some((actor, *ticket)) || open_ticket == Some(*ticket));
                last_command = Some((actor, *ticket));
            }
            let kind = EntryKind::Record { record: record.clone(), is_update };
            self.entries.push(Entry { time: record.at, actor: Some(actor), kind });
        }
        self.entries[first_new_entry..].sort_by_key(|entry| (entry.time, entry.actor));
    }

    /// Adds an actor to `active_actors`, if it is not there. Its simulation starts at `time`.
    pub fn activate_actor(&mut self, id: ActorId, time: Duration) {
        let actor = &mut self.world[id];
        if !std::mem::replace(&mut actor.is_in_active_list, true) {
            actor.simulated_until = time;
            self.active_actors.push(id);
        }
    }

    /// Simulates the actor's walk, hold and task up to `to`, a time within the current step.
    fn advance_actor(&mut self, id: ActorId, to: Duration) {
        let actor = &mut self.world.actors[id.index()];
        let terrain = &self.world.terrain;
        let from = std::mem::replace(&mut actor.simulated_until, to);
        let mut seconds = to.saturating_sub(from).as_secs_f32();
        if actor.step_end_time != self.now {
            actor.step_end_time = self.now;
            actor.step_distance = 0.0;
        }
        if actor.held_by.is_some() {
            seconds = 0.0;
        } else if let Some(mut walk) = actor.walk.take() {
            let continues =
                seconds == 0.0 || motion::update_walk(actor, &mut walk, seconds, terrain, &mut self.rng);
            actor.walk = continues.then_some(walk);
            seconds = 0.0;
        }
        if let Some(Hold { kind: HoldKind::Grab { until, .. } | HoldKind::Kill { until }, .. }) =
            actor.holding
            && until <= to
        {
            self.release_hold(id, until);
        }

        let actor = &mut self.world.actors[id.index()];
        let terrain = &self.world.terrain;
        let mut task = std::mem::take(&mut actor.task);
        let outcome = match task {
            Task::Idle => return,
            Task::Travel(ref mut travel) => {
                let outcome = travel::follow_path(actor, travel, seconds, terrain);
                if let Some(AttackTarget { target, moving_range: Some(range), .. }) =
                    actor.attack_target.filter(|_| actor.alive)
                {
                    self.apply_due_hits(id, target, range, from);
                }
                outcome
            }
            Task::Face { heading, rate } => motion::turn_toward(actor, heading, rate, seconds),
            Task::Advance(advance) => {
                let seconds = seconds.min(advance.until.saturating_sub(from).as_secs_f32());
                let blocked = motion::advance_along_arc(actor, advance, seconds, terrain);
                if blocked.is_none() && advance.until <= to {
                    return;
                }
                blocked
            }
            Task::Attack { target, range } => self.update_attack(id, target, range, from),
            Task::Wait { until, .. } if until > to => None,
            Task::Wait { then: WaitResult::Refused, .. } => Some(Outcome::Failed(Failure::Refused)),
            Task::Wait { then: WaitResult::Done | WaitResult::Grab, .. } => Some(Outcome::Done),
            Task::Wait { until, then: WaitResult::Door(door, state) } => {
                Some(self.operate_door(id, door, state, until))
            }
        };
        match outcome {
            Some(outcome) => self.queue_outcome(id, outcome),
            None => self.world[id].task = task,
        }
    }

    /// Queues `outcome` for the actor's current ticket. The interpreter receives it at the end of the step.
    fn queue_outcome(&mut self, id: ActorId, outcome: Outcome) {
        if let Some(ticket) = self.world[id].ticket {
            self.pending_outcomes.push((ticket, outcome));
        }
    }

    pub fn log_event(&mut self, time: Duration, actor: ActorId, event: SandboxEvent) {
        self.entries.push(Entry { time, actor: Some(actor), kind: EntryKind::SandboxEvent(event) });
    }

    /// Logs a fault if `result` is an error. `description` names the call that the interpreter rejected.
    pub fn log_rejection(&mut self, actor: ActorId, description: &str, result: Result<(), Error>) {
        if let Err(error) = result {
            self.log_event(
                self.now,
                actor,
                SandboxEvent::Fault(format!("the interpreter refused {description}: {error}")),
            );
        }
    }

    /// Sends the actor's pose to the interpreter, if it has changed.
    fn sync_pose(&mut self, id: ActorId) {
        let actor = &mut self.world[id];
        if std::mem::take(&mut actor.is_pose_dirty) && actor.present {
            let result = self.npcs.place(id, actor.position, actor.heading);
            self.log_rejection(id, "its move", result);
        }
    }

    pub fn view(&self) -> RunView<'_> {
        RunView { npcs: &self.npcs, world: &self.world, now: self.now, last_step: self.last_step }
    }
}
