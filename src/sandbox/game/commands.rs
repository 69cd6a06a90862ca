//! Turns commands into tasks.

use std::time::Duration;

use super::Game;
use super::operations::Call;
use crate::sandbox::world::actor::{Advance, Steering, Task, Travel, WaitResult};
use crate::sandbox::world::entities::ActorId;
use crate::sandbox::world::geometry::to_xz;
use crate::sandbox::world::select_medium;
use crate::{Action, Command, Failure, Medium, Outcome};

impl Game<'_> {
    pub(super) fn execute_command(&mut self, id: ActorId, time: Duration, command: Command) {
        let Command { ticket, action, .. } = command;
        let actor = &mut self.world.actors[id.index()];
        let terrain = &self.world.terrain;
        if action == Action::Cancel {
            if actor.ticket == ticket {
                actor.ticket = None;
                if let Task::Wait { then: WaitResult::Grab, .. } = std::mem::take(&mut actor.task) {
                    self.release_hold(id, time);
                }
            }
            return;
        }
        let previous_target = actor.attack_target;
        if ticket.is_some() {
            actor.ticket = ticket;
            actor.task = Task::Idle;
            actor.attack_target = None;
        }
        match action {
            Action::MoveTo {
                to: goal,
                speed,
                stop_within,
                flying,
                swimming,
                avoid_safe_areas,
                avoid,
                strike,
                ..
            } => {
                let mut travel = Travel {
                    goal,
                    corners: Vec::new(),
                    line_y: 0.0,
                    speed,
                    stop_within,
                    medium: select_medium(flying, swimming),
                    avoid_safe_areas,
                    avoid,
                    is_facing_segment: false,
                };
                if travel.plan_path(actor.position, terrain) {
                    actor.task = Task::Travel(travel);
                    if let Some(strike) = strike {
                        self.set_attack_target(
                            id,
                            strike.target.into(),
                            Some(strike.range),
                            previous_target,
                            time,
                        );
                    }
                } else {
                    self.queue_outcome(id, Outcome::Failed(Failure::NoPath));
                }
            }
            Action::Advance { speed, turn_rate, duration, avoid_safe_areas, .. } => {
                let until = time.saturating_add(duration);
                let medium = self.get_medium(id).unwrap_or(Medium::Ground);
                self.world[id].task =
                    Task::Advance(Advance { speed, turn_rate, until, medium, avoid_safe_areas });
            }
            Action::Face { heading, rate, .. } => actor.task = Task::Face { heading, rate },
            Action::Animate { name, .. } if ticket.is_some() => {
                actor.task = Task::Wait {
                    until: time + self.scenario.timing.get_animation_duration(&name),
                    then: WaitResult::Done,
                };
            }
            Action::Attack { target, range, .. } => {
                self.start_attack(id, target.into(), range, previous_target, time)
            }
            Action::Look { at: look_target } => actor.look_target = look_target,
            Action::Steer { speed_scale, nudge } => {
                actor.steering = Steering { speed_scale, nudge: to_xz(nudge) }
            }
            Action::Teleport { to } => {
                actor.position = to;
                self.snap_to_ground(id);
            }
            Action::SetVisible { visible } => actor.invisible = !visible,
            Action::Custom { name, target, args, duration } => {
                let call = Call { name, target, args, duration, has_ticket: ticket.is_some(), time };
                self.execute_operation(id, &call);
            }
            Action::Cancel | Action::Animate { .. } | Action::Say { .. } | Action::Emote { .. } => {}
        }
    }
}
