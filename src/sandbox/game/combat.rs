//! Attacks, holds, healing and death.

use std::time::Duration;

use super::Game;
use crate::sandbox::trace::SandboxEvent;
use crate::sandbox::world::actor::{AttackTarget, Hold, HoldKind, Task};
use crate::sandbox::world::entities::ActorId;
use crate::sandbox::world::geometry::{direction_to_heading, to_xz};
use crate::{Failure, Glass, Outcome, Perception};

impl Game<'_> {
    /// Starts an `Attack` command. `previous` is the attack target of the actor's previous command: an attack
    /// that began during a move continues without a second `attack` perception.
    pub(super) fn start_attack(
        &mut self,
        id: ActorId,
        target: ActorId,
        range: f32,
        previous: Option<AttackTarget>,
        time: Duration,
    ) {
        let Some(victim) = self.world.find_actor(target) else { return };
        if victim.invincible || !self.world.entities.definition(target).role.is_character() {
            return self.queue_outcome(id, Outcome::Failed(Failure::Refused));
        }
        self.set_attack_target(
            id,
            target,
            None,
            previous.filter(|previous| previous.moving_range.is_some()),
            time,
        );
        self.notify_attack_target(id);
        self.world[id].task = Task::Attack { target, range };
    }

    pub(super) fn set_attack_target(
        &mut self,
        id: ActorId,
        target: ActorId,
        moving_range: Option<f32>,
        previous: Option<AttackTarget>,
        time: Duration,
    ) {
        let actor = &mut self.world[id];
        let previous = previous.filter(|previous| previous.target == target);
        if previous.is_none() {
            // The first hit lands after half an attack interval.
            actor.next_hit_time = actor.next_hit_time.max(time + actor.attack_interval / 2);
        }
        actor.attack_target = Some(AttackTarget {
            target,
            moving_range,
            is_notified: previous.is_some_and(|previous| previous.is_notified),
        });
    }

    fn notify_attack_target(&mut self, id: ActorId) {
        if let Some(AttackTarget { target, is_notified: is_notified @ false, .. }) =
            &mut self.world[id].attack_target
        {
            let target = *target;
            *is_notified = true;
            self.send_perception(target, Perception::attack(id));
        }
    }

    /// Turns the actor toward `target` and applies its due hits. Returns the outcome if the attack has ended.
    pub(super) fn update_attack(
        &mut self,
        id: ActorId,
        target: ActorId,
        range: f32,
        from: Duration,
    ) -> Option<Outcome> {
        let victim = self.world.find_actor(target).filter(|victim| victim.alive && self.world[id].alive)?;
        if victim.invincible {
            return Some(Outcome::Failed(Failure::Refused));
        }
        let offset = to_xz(victim.position - self.world[id].position);
        if offset.length() > 0.01 {
            self.world[id].set_heading(direction_to_heading(offset));
        }
        self.apply_due_hits(id, target, range, from);
        None
    }

    /// Applies the hits that are due between `from` and the actor's `simulated_until`.
    pub(super) fn apply_due_hits(&mut self, id: ActorId, target: ActorId, range: f32, from: Duration) {
        let actor = &mut self.world[id];
        actor.next_hit_time = actor.next_hit_time.max(from);
        while self.world[id].next_hit_time <= self.world[id].simulated_until
            && self.can_reach(id, target, range)
        {
            self.notify_attack_target(id);
            let actor = &mut self.world[id];
            actor.next_hit_time += actor.attack_interval;
            self.apply_hit(id, target, self.world[id].damage);
        }
    }

    /// Whether `target` is a living character within `range`, with no wall, floor or shut door in between.
    pub(super) fn can_reach(&self, id: ActorId, target: ActorId, range: f32) -> bool {
        let from = self.world[id].position;
        let terrain = &self.world.terrain;
        let get_eye_level = |actor| {
            self.world
                .entities
                .definition(actor)
                .get_height_and_eye_level(true)
                .map_or(0.0, |(_, eye_level)| eye_level)
        };
        self.world.find_actor(target).is_some_and(|victim| {
            victim.alive
                && self.world.entities.definition(target).role.is_character()
                && from.distance(victim.position) <= range + 0.01
                && terrain.has_line_of_sight(
                    terrain.build_eye_ray(from, get_eye_level(id), victim.position, get_eye_level(target)),
                    Glass::Opaque,
                )
        })
    }

    /// Sends `perception` to the actor, if it is an NPC.
    pub fn send_perception(&mut self, id: ActorId, perception: Perception) {
        if let Some(npc) = self.world[id].npc {
            let result = self.npcs.perceive(npc, perception);
            self.log_rejection(id, "a perception", result);
        }
    }

    /// Applies a hit by `id` to `target`. It counts as a miss if `target` is dead, absent or invincible.
    pub fn apply_hit(&mut self, id: ActorId, target: ActorId, damage: f32) {
        let victim = &mut self.world[target];
        if !victim.is_present_and_alive() || victim.invincible {
            return self.log_event(self.now, id, SandboxEvent::Miss);
        }
        if let Some(health) = &mut victim.health {
            health.current = (health.current - damage).clamp(0.0, health.max);
        }
        let hp = victim.health.map(|health| health.current);
        self.log_event(self.now, id, SandboxEvent::Hit { target, damage, hp });
        self.send_perception(target, Perception::damage(id, damage));
        if hp == Some(0.0) {
            self.kill_actor(target, Some(id));
        }
    }

    /// Restores up to `amount` of the health of `target`. It counts as a miss if `target` is dead or absent.
    pub(super) fn heal_actor(&mut self, id: ActorId, target: ActorId, amount: f32, time: Duration) {
        if self.world.find_actor(target).is_none_or(|actor| !actor.alive) {
            return self.log_event(time, id, SandboxEvent::Miss);
        }
        let health = &mut self.world[target].health;
        let amount = health.map_or(amount, |health| amount.min(health.max - health.current)).max(0.0);
        if let Some(health) = health {
            health.current += amount;
        }
        let hp = health.map(|health| health.current);
        self.log_event(time, id, SandboxEvent::Heal { target, amount, hp });
    }

    pub fn kill_actor(&mut self, id: ActorId, killer: Option<ActorId>) {
        let actor = &mut self.world[id];
        if !actor.is_present_and_alive() {
            return;
        }
        actor.alive = false;
        actor.walk = None;
        if let Some(health) = &mut actor.health {
            health.current = 0.0;
        }
        // Send the current pose first, or the interpreter would use the position of the previous step.
        self.sync_pose(id);
        let present_killer = killer.filter(|&killer| self.world[killer].present);
        let result = self.npcs.died(id, present_killer.map(Into::into));
        self.log_rejection(id, "its death", result);
        self.log_event(self.now, id, SandboxEvent::Died { killer });
        self.release_hold(id, self.now);
    }

    pub fn revive_actor(&mut self, id: ActorId) {
        let actor = &mut self.world[id];
        if actor.present && !std::mem::replace(&mut actor.alive, true) {
            if let Some(health) = &mut actor.health {
                health.current = health.max;
            }
            let result = self.npcs.revived(id);
            self.log_rejection(id, "its revival", result);
            self.log_event(self.now, id, SandboxEvent::Revived);
        }
    }

    /// Makes the actor hold `victim`. Returns `false` if that is absent, the actor itself, or held by another
    /// actor.
    pub(super) fn try_hold(&mut self, id: ActorId, victim: ActorId, kind: HoldKind, time: Duration) -> bool {
        let is_available = self
            .world
            .find_actor(victim)
            .is_some_and(|victim| victim.held_by.is_none_or(|holder| holder == id));
        if !is_available || victim == id {
            return false;
        }
        self.release_hold(id, time);
        self.world[id].holding = Some(Hold { victim, kind });
        self.world[victim].held_by = Some(id);
        self.log_event(time, id, SandboxEvent::Hold { target: victim });
        true
    }

    pub(super) fn release_hold(&mut self, id: ActorId, time: Duration) {
        let Some(Hold { victim, kind }) = self.world[id].holding.take() else { return };
        self.world[victim].held_by = None;
        self.snap_to_ground(victim);
        self.log_event(time, id, SandboxEvent::Release { target: victim });
        if let HoldKind::Grab { damage, .. } = kind
            && self.world[victim].is_present_and_alive()
        {
            let max_nonlethal_damage =
                self.world[victim].health.map_or(damage, |health| (health.current - 1.0).max(0.0));
            self.apply_hit(id, victim, damage.min(max_nonlethal_damage));
        }
        if matches!(kind, HoldKind::Kill { until } if until <= time)
            && self.world[victim].is_present_and_alive()
        {
            self.apply_hit(id, victim, self.world[victim].health.map_or(0.0, |health| health.current));
            if !self.world[victim].invincible {
                self.kill_actor(victim, Some(id));
            }
        }
    }

    /// Copies the actor's pose to the actor that it carries, if any.
    pub(super) fn move_carried_actor(&mut self, id: ActorId) {
        let carrier = &self.world[id];
        if let Some(Hold { victim, kind: HoldKind::Carry }) = carrier.holding {
            let position = carrier.position;
            let heading = carrier.heading;
            let step_distance = carrier.step_distance;
            self.activate_actor(victim, self.now);
            let victim = &mut self.world[victim];
            victim.move_to(position);
            victim.set_heading(heading);
            victim.step_end_time = self.now;
            victim.step_distance = step_distance;
        }
    }
}
