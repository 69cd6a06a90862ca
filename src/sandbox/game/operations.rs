//! The sandbox's implementation of declared operations (`Action::Custom`).

use std::time::Duration;

use super::{Game, motion};
use crate::sandbox::limits::seconds_to_duration;
use crate::sandbox::scenario::{Answer, DEFAULT_DURATION};
use crate::sandbox::trace::SandboxEvent;
use crate::sandbox::world::actor::{HoldKind, Task, WaitResult};
use crate::sandbox::world::entities::{ActorId, Role};
use crate::sandbox::world::map::DoorState;
use crate::{Arguments, EntityId, Failure, Name, Outcome, Perception, Value};

/// The range in meters of a `strike` or `grab` that has no `range` argument.
const DEFAULT_RANGE: f32 = 3.0;

pub(super) struct Call {
    pub name: Name,
    pub target: Option<EntityId>,
    pub args: Arguments,
    pub duration: Option<Duration>,
    /// The NPC waits for the outcome.
    pub has_ticket: bool,
    pub time: Duration,
}

impl Call {
    /// The entity of a place parameter, or the target if the operation has no such parameter.
    fn get_entity(&self, parameter: &str) -> Option<ActorId> {
        match self.args.get(parameter) {
            Some(Value::Place { entity, .. }) => *entity,
            _ => self.target,
        }
        .map(ActorId::from)
    }

    fn get_number(&self, parameter: &str) -> Option<f32> {
        self.args.number(parameter).map(|number| number.clamp(-1e9, 1e9) as f32)
    }
}

impl Game<'_> {
    pub(super) fn execute_operation(&mut self, id: ActorId, call: &Call) {
        let answer = self.scenario.timing.answers.get(&call.name).copied();
        let (delay, then) = match answer {
            Some(Answer::Never) => return,
            Some(Answer::Refused(delay)) => (delay, WaitResult::Refused),
            Some(Answer::Done(delay)) => self.apply_operation(id, call, delay),
            None => self.apply_operation(id, call, call.duration.unwrap_or(DEFAULT_DURATION)),
        };
        let has_own_timer = then == WaitResult::Done && call.duration == Some(delay);
        if call.has_ticket && !has_own_timer && self.world[id].present {
            self.world[id].task = Task::Wait { until: call.time.saturating_add(delay), then };
        } else if let WaitResult::Door(door, state) = then {
            self.operate_door(id, door, state, call.time);
        }
    }

    /// Applies the immediate effect of `call`. Returns the operation's duration and its result.
    fn apply_operation(&mut self, id: ActorId, call: &Call, duration: Duration) -> (Duration, WaitResult) {
        const REFUSED: (Duration, WaitResult) = (Duration::ZERO, WaitResult::Refused);
        let damage = call.get_number("damage").unwrap_or(self.world[id].damage);
        let range = call.get_number("range").unwrap_or(DEFAULT_RANGE);
        let victim = || call.get_entity("who").filter(|&victim| self.can_reach(id, victim, range));
        match call.name.as_str() {
            name @ ("open_door" | "push_door" | "break_door") => {
                let door = call
                    .get_entity("door")
                    .and_then(|door| Some((door, self.scenario.map.find_door_index(door)?)));
                let Some((door, index)) = door else { return REFUSED };
                return match (name, self.world.terrain.switches.doors[index]) {
                    (_, DoorState::Open | DoorState::Broken) => (Duration::ZERO, WaitResult::Done),
                    ("break_door", _) => (duration, WaitResult::Door(door, DoorState::Broken)),
                    (_, DoorState::Locked) => REFUSED,
                    ("push_door", _) => (Duration::ZERO, WaitResult::Door(door, DoorState::Open)),
                    _ => (duration, WaitResult::Door(door, DoorState::Open)),
                };
            }
            "strike" => match victim() {
                Some(victim) => {
                    self.send_perception(victim, Perception::attack(id));
                    self.apply_hit(id, victim, damage);
                }
                None => self.log_event(call.time, id, SandboxEvent::Miss),
            },
            name @ ("grab" | "hold_and_kill") => {
                let hold_duration = call.args.number("hold").map_or(duration, seconds_to_duration);
                let until = call.time.saturating_add(hold_duration);
                let hold_kind =
                    if name == "grab" { HoldKind::Grab { until, damage } } else { HoldKind::Kill { until } };
                if victim().is_some_and(|victim| self.try_hold(id, victim, hold_kind, call.time)) {
                    return (hold_duration, WaitResult::Grab);
                }
                self.log_event(call.time, id, SandboxEvent::Miss);
                return REFUSED;
            }
            "control" => {
                let is_holding = call
                    .get_entity("who")
                    .is_some_and(|victim| self.try_hold(id, victim, HoldKind::Carry, call.time));
                return if is_holding { (duration, WaitResult::Done) } else { REFUSED };
            }
            "release_control" => {
                self.move_carried_actor(id);
                self.release_hold(id, call.time);
            }
            "heal" if self.is_shipped(&call.name) => {
                if let Some(target) = call.target {
                    self.heal_actor(id, target.into(), call.get_number("amount").unwrap_or(0.0), call.time);
                }
            }
            "summon" if self.is_shipped(&call.name) => {
                let count = call.get_number("count").unwrap_or(1.0).round() as u32;
                self.summon_npcs(id, call.args.text("type").unwrap_or(""), count, call.time);
            }
            "resurrect" => self.resurrect_actor(id),
            "delete_npc" => {
                self.log_event(call.time, id, SandboxEvent::Left);
                self.remove_actor(id);
            }
            "pickup" => {
                let item = call.get_entity("obj").filter(|&item| self.world.find_actor(item).is_some());
                let Some((item, Role::Item(kind))) =
                    item.map(|item| (item, self.world.entities.definition(item).role.clone()))
                else {
                    return REFUSED;
                };
                self.remove_actor(item);
                self.log_event(call.time, id, SandboxEvent::PickUp { target: item });
                self.send_perception(id, Perception::inventory_added(kind, 1));
            }
            "cast" => {
                let spell = call.args.text("spell").unwrap_or("spell");
                let power = call.get_number("k").unwrap_or(1.0);
                let Some(target) = call.target.filter(|&target| self.world.find_actor(target).is_some())
                else {
                    return REFUSED;
                };
                let result = self.npcs.spell_cast(id, target, spell, power);
                self.log_rejection(id, "its spell", result.clone());
                if result.is_err() {
                    return REFUSED;
                }
            }
            _ => {}
        }
        (duration, WaitResult::Done)
    }

    /// Whether `name` is the shipped operation. A user's operation of the same name may have any meaning.
    fn is_shipped(&self, name: &Name) -> bool {
        self.npcs.library().table().operations.get(name).is_some_and(|operation| operation.is_shipped)
    }

    /// Sets `door` to `state`. A door that was locked during the operation can be broken, but not opened.
    pub(super) fn operate_door(
        &mut self,
        id: ActorId,
        door: ActorId,
        state: DoorState,
        time: Duration,
    ) -> Outcome {
        let current_state = self
            .scenario
            .map
            .find_door_index(door)
            .map(|index| &mut self.world.terrain.switches.doors[index]);
        match current_state {
            Some(DoorState::Open | DoorState::Broken) => {}
            Some(current_state) if *current_state == DoorState::Closed || state == DoorState::Broken => {
                *current_state = state;
                self.log_event(time, id, SandboxEvent::Door { door, state });
            }
            _ => return Outcome::Failed(Failure::Refused),
        }
        Outcome::Done
    }

    /// Revives the actor at a random point of its group's home, or in place if the group has no home.
    fn resurrect_actor(&mut self, id: ActorId) {
        let group = self.get_group(id);
        let Some(group) = group.filter(|_| !self.world[id].alive) else { return };
        if let Some((center, radius)) = self.npcs.group(&group).and_then(|group| group.home()) {
            let position = motion::sample_disc(center, radius, &mut self.rng);
            self.teleport_actor(id, position, self.world[id].heading);
        }
        self.revive_actor(id);
    }
}
