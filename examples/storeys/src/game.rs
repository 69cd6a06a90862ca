//! The game loop: tick, start the commands, move the bodies, and report the results to the interpreter.

use std::collections::BTreeMap;
use std::time::Duration;

use landmass::{Agent, AgentId, AgentState, TargetReachedCondition};
use npctype::{
    Action, Body, Command, EntityId, Error, Failure, Glass, Interpreter, Library, Outcome, Perception,
    Record, Spawn, Vec3, World,
};

use crate::world::{EYE_LEVEL, HEIGHT, House, RADIUS};

const TICK_DURATION: Duration = Duration::from_millis(50);
const ACTION_DURATION: Duration = Duration::from_secs(1);

pub struct Game {
    pub npcs: Interpreter,
    pub house: House,
    actors: BTreeMap<EntityId, Actor>,
    /// The trace records of all ticks, for the tests.
    pub records: Vec<Record>,
    pub hits: Vec<Hit>,
}

struct Actor {
    agent: AgentId,
    heading: f32,
    /// The actor's command whose ticket is open.
    task: Option<Command>,
    next_hit_time: Duration,
}

pub struct Hit {
    pub attacker: EntityId,
    pub target: EntityId,
    /// True if no wall or floor was between `attacker` and `target`. The game does not enforce this, so that the
    /// tests can check the interpreter.
    pub had_line_of_sight: bool,
}

impl Game {
    pub fn new(seed: u64) -> Self {
        let mut npcs = Interpreter::new(Library::shipped(), seed);
        npcs.set_tracing(true);
        Self { npcs, house: House::new(), actors: BTreeMap::new(), records: Vec::new(), hits: Vec::new() }
    }

    fn add_actor(&mut self, position: Vec3) -> EntityId {
        let entity = EntityId(self.actors.len() as u64 + 1);
        let agent = self.house.navigation.add_agent(Agent::create(position, Vec3::ZERO, RADIUS, 0.0, 0.0));
        self.actors.insert(entity, Actor { agent, heading: 0.0, task: None, next_hit_time: Duration::ZERO });
        entity
    }

    /// Spawns an NPC that faces -Z. `configure` can set its owner, group and other options.
    pub fn spawn(
        &mut self,
        npctype: &str,
        position: Vec3,
        configure: impl FnOnce(Spawn) -> Spawn,
    ) -> Result<EntityId, Error> {
        let entity = self.add_actor(position);
        self.npcs
            .spawn(npctype, configure(Spawn::new(entity).at(position).height(HEIGHT).eye_level(EYE_LEVEL)))?;
        Ok(entity)
    }

    pub fn add_player(&mut self, position: Vec3, is_hostile: bool) -> Result<EntityId, Error> {
        let entity = self.add_actor(position);
        if is_hostile {
            self.house.hostile.push(entity);
        }
        self.npcs.add(entity, Body::player().at(position).height(HEIGHT).eye_level(EYE_LEVEL))?;
        Ok(entity)
    }

    fn get_agent_mut(&mut self, entity: EntityId) -> &mut Agent<crate::level::YUp> {
        self.house.navigation.get_agent_mut(self.actors[&entity].agent).expect("every actor has an agent")
    }

    pub fn get_position(&self, entity: EntityId) -> Vec3 {
        self.house
            .navigation
            .get_agent(self.actors[&entity].agent)
            .expect("every actor has an agent")
            .position
    }

    /// Starts moving `entity` to `to` along the navmesh.
    pub fn start_move(&mut self, entity: EntityId, to: Vec3, speed: f32, stop_within: f32) {
        let agent = self.get_agent_mut(entity);
        agent.current_target = Some(to);
        agent.desired_speed = speed;
        agent.max_speed = speed;
        // Measure along the path, since a goal on the next storey can be near in a straight line.
        agent.target_reached_condition =
            TargetReachedCondition::StraightPathDistance(Some(stop_within.max(RADIUS)));
    }

    /// Reports a shot from `attacker` to `target`. Shots always hit.
    pub fn shoot_npc(&mut self, attacker: EntityId, target: EntityId) -> Result<(), Error> {
        let npc = self.npcs.npc_of(target).ok_or(Error::NoSuchNpc)?;
        self.npcs.perceive(npc, Perception::attack(attacker))?;
        self.npcs.perceive(npc, Perception::damage(attacker, 10.0))
    }

    pub fn run_for(&mut self, seconds: f32) -> Result<(), Error> {
        self.run_with_callback(seconds, |_| {})
    }

    /// Runs for `seconds`, and calls `on_tick` right after each tick.
    pub fn run_with_callback(&mut self, seconds: f32, mut on_tick: impl FnMut(&Self)) -> Result<(), Error> {
        let frame_count = (seconds / TICK_DURATION.as_secs_f32()).round() as u32;
        for _ in 0..frame_count {
            self.run_frame(&mut on_tick)?;
        }
        Ok(())
    }

    fn run_frame(&mut self, on_tick: &mut impl FnMut(&Self)) -> Result<(), Error> {
        let mut commands = Vec::new();
        self.house.frame += 1;
        self.npcs.tick(TICK_DURATION, &self.house, &mut commands);
        self.records.extend_from_slice(self.npcs.trace());
        on_tick(self);
        for command in commands {
            self.start_command(command);
        }

        self.house.navigation.update(TICK_DURATION.as_secs_f32());
        for entity in self.actors.keys().copied().collect::<Vec<_>>() {
            self.follow_path(entity);
            if let Some(task) = self.get_actor_mut(entity).task.take() {
                match self.update_task(&task) {
                    TaskStatus::Running => self.get_actor_mut(entity).task = Some(task),
                    TaskStatus::Expired => {}
                    TaskStatus::Finished(outcome) => {
                        self.get_agent_mut(entity).current_target = None;
                        if let Some(ticket) = task.ticket {
                            self.npcs.finish(ticket, outcome);
                        }
                    }
                }
            }
            self.npcs.place(entity, self.get_position(entity), self.actors[&entity].heading)?;
        }
        Ok(())
    }

    fn get_actor_mut(&mut self, entity: EntityId) -> &mut Actor {
        self.actors.get_mut(&entity).expect("every NPC must be an actor")
    }

    fn start_command(&mut self, command: Command) {
        let entity = command.entity;
        if command.ticket.is_some() {
            self.get_agent_mut(entity).current_target = None;
        }
        match command.action {
            Action::MoveTo { to, speed, stop_within, .. } => self.start_move(entity, to, speed, stop_within),
            Action::Teleport { to, .. } => self.get_agent_mut(entity).position = to,
            _ => {}
        }
        if command.ticket.is_some() {
            self.get_actor_mut(entity).task =
                if command.action == Action::Cancel { None } else { Some(command) };
        }
    }

    fn follow_path(&mut self, entity: EntityId) {
        let agent = self.get_agent_mut(entity);
        agent.velocity =
            if agent.state() == AgentState::Moving { *agent.get_desired_velocity() } else { Vec3::ZERO };
        let velocity = agent.velocity;
        if velocity != Vec3::ZERO {
            self.get_actor_mut(entity).heading = (-velocity.x).atan2(-velocity.z).to_degrees();
            self.move_on_navmesh(entity, velocity * TICK_DURATION.as_secs_f32());
        }
    }

    /// Moves `entity` by `offset` on the navmesh. Returns false if the move was blocked.
    fn move_on_navmesh(&mut self, entity: EntityId, offset: Vec3) -> bool {
        let goal = self.get_position(entity) + offset;
        let Some(new_position) = self.house.sample_navmesh(goal).map(|sample| sample.point()) else {
            return false;
        };
        self.get_agent_mut(entity).position = new_position;
        (new_position - goal).with_y(0.0).length() < offset.length() / 2.0
    }

    fn update_task(&mut self, task: &Command) -> TaskStatus {
        let entity = task.entity;
        let now = self.npcs.time();
        let dt = TICK_DURATION.as_secs_f32();
        if let Action::MoveTo { strike: Some(strike), .. } = &task.action
            && self.house.line_of_sight(
                self.get_position(entity),
                self.get_position(strike.target),
                Glass::Opaque,
            )
        {
            self.try_attack(entity, strike.target, strike.range);
        }
        match task.action {
            Action::MoveTo { .. } => match self.get_agent_mut(entity).state() {
                AgentState::Moving => TaskStatus::Running,
                AgentState::ReachedTarget => TaskStatus::Finished(Outcome::Done),
                _ => TaskStatus::Finished(Outcome::Failed(Failure::NoPath)),
            },
            Action::Advance { duration, .. } | Action::Custom { duration: Some(duration), .. }
                if now >= task.at + duration =>
            {
                TaskStatus::Expired
            }
            Action::Advance { speed, turn_rate, .. } => {
                self.get_actor_mut(entity).heading += turn_rate * dt;
                let (sin, cos) = self.get_actor_mut(entity).heading.to_radians().sin_cos();
                let has_moved = self.move_on_navmesh(entity, Vec3::new(-sin, 0.0, -cos) * speed * dt);
                if has_moved {
                    TaskStatus::Running
                } else {
                    TaskStatus::Finished(Outcome::Failed(Failure::Blocked))
                }
            }
            Action::Face { heading, .. } => {
                self.get_actor_mut(entity).heading = heading;
                TaskStatus::Finished(Outcome::Done)
            }
            Action::Attack { target, range, .. } => {
                self.try_attack(entity, target, range);
                TaskStatus::Running
            }
            Action::Custom { duration: Some(_), .. } => TaskStatus::Running,
            // The game has no animations, so each of these actions takes `ACTION_DURATION`.
            Action::Animate { .. } | Action::Custom { .. } if now < task.at + ACTION_DURATION => {
                TaskStatus::Running
            }
            Action::Animate { .. } | Action::Custom { .. } => TaskStatus::Finished(Outcome::Done),
            _ => TaskStatus::Finished(Outcome::Failed(Failure::Refused)),
        }
    }

    fn try_attack(&mut self, attacker: EntityId, target: EntityId, range: f32) {
        let from = self.get_position(attacker);
        let to = self.get_position(target);
        let now = self.npcs.time();
        if from.distance(to) <= range && self.get_actor_mut(attacker).next_hit_time <= now {
            self.get_actor_mut(attacker).next_hit_time = now + ACTION_DURATION;
            self.hits.push(Hit {
                attacker,
                target,
                had_line_of_sight: self.house.line_of_sight(from, to, Glass::Opaque),
            });
        }
    }
}

enum TaskStatus {
    Running,
    /// The action's `duration` has closed its ticket, so the interpreter needs no outcome and sends no `Cancel`.
    Expired,
    Finished(Outcome),
}
