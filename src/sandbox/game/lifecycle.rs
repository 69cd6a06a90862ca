//! Spawning, changing, teleporting and removing actors.

use glam::Vec3;

use super::{Game, motion};
use crate::sandbox::world::actor::{Actor, Health, Task};
use crate::sandbox::world::entities::{ActorId, EntityDef, NpcProperty, Property, Role};
use crate::sandbox::world::geometry::wrap_heading;
use crate::{Body, Error, Medium, Name, Status};

impl Game<'_> {
    /// Spawns each actor of `definition` that is not in the world.
    pub fn spawn_actors(&mut self, definition: &EntityDef) -> Result<(), Error> {
        for id in definition.actors.clone().map(ActorId) {
            if self.world[id].present {
                continue;
            }
            let position = self.pick_spawn_position(definition);
            let dimensions = definition.get_height_and_eye_level(self.scenario.map.has_height);
            let name = definition.name.as_ref().unwrap_or(&self.world.entities.actors[id.index()].0).clone();
            let Actor { is_in_active_list, summon_count, .. } = self.world[id];
            let mut actor = Actor {
                is_in_active_list,
                summon_count,
                simulated_until: self.now,
                ..Actor::new(position, definition.heading)
            };
            let body = match &definition.role {
                Role::Npc(config) => {
                    let mut spawn =
                        config.build_spawn(id).at(position).heading(definition.heading).name(&name);
                    if let Some((height, eye_level)) = dimensions {
                        spawn = spawn.height(height).eye_level(eye_level);
                    }
                    for tag in &definition.tags {
                        spawn = spawn.tag(tag);
                    }
                    if let Some(group) = &definition.group {
                        spawn = spawn.group(group);
                    }
                    actor.npc = Some(self.npcs.spawn(&config.npctype, spawn)?);
                    None
                }
                Role::Player => Some(Body::player()),
                Role::Character => Some(Body::character()),
                Role::Location { kind, radius } => Some(Body::location(kind).radius(*radius)),
                Role::HidingSpot(kind) => Some(Body::location(kind)),
                Role::Item(kind) => Some(Body::item(kind)),
                Role::Object(kind) | Role::Door(kind) => Some(Body::object(kind)),
                Role::Building(kind) => definition.group.as_ref().map(|group| Body::building(kind, group)),
            };
            if let Some(body) = body {
                let mut body = body.at(position).heading(definition.heading).name(&name);
                for tag in &definition.tags {
                    body = body.tag(tag);
                }
                if let Some((height, eye_level)) = dimensions {
                    body = body.height(height).eye_level(eye_level);
                }
                if let Some(group) = &definition.group {
                    body = body.group(group);
                }
                self.npcs.add(id, body)?;
            }
            self.world[id] = actor;
            // The NPC's medium is known only after it has spawned.
            let rest_position = self.find_rest_position(id, position);
            if rest_position != position {
                self.teleport_actor(id, rest_position, definition.heading);
                self.npcs
                    .npc_mut(self.world[id].npc.ok_or(Error::NoSuchNpc)?)?
                    .set_spawn_point(rest_position, definition.heading)?;
            }
            for property in &definition.properties {
                self.set_property(id, property)?;
            }
        }
        Ok(())
    }

    fn pick_spawn_position(&mut self, definition: &EntityDef) -> Vec3 {
        let attempt_count = if definition.spread > 0.0 { 20 } else { 0 };
        let map = &self.scenario.map;
        // Actors that are spread around a point in the air stay in the air.
        let is_airborne = map.find_standing_position(definition.position).is_none()
            && map.floors.find_ground(definition.position).is_some();
        let mut candidates = (0..attempt_count)
            .map(|_| motion::sample_disc(definition.position, definition.spread, &mut self.rng));
        let to_valid_position = |candidate| {
            if is_airborne {
                Some(candidate)
            } else {
                map.find_standing_position(candidate).filter(|&candidate| map.is_walkable(candidate))
            }
        };
        candidates.find_map(to_valid_position).unwrap_or(definition.position)
    }

    /// Returns the actor's medium, if it is an NPC.
    pub(super) fn get_medium(&self, id: ActorId) -> Option<Medium> {
        Some(self.npcs.npc(self.world[id].npc?).ok()?.medium())
    }

    /// Returns the current group of the actor, if it is an NPC.
    pub(super) fn get_group(&self, id: ActorId) -> Option<Name> {
        self.npcs.npc(self.world[id].npc?).ok()?.group().cloned()
    }

    /// Returns the position at which an actor placed at `position` rests: an NPC snaps to the floor, or into
    /// water if it swims.
    fn find_rest_position(&self, id: ActorId, position: Vec3) -> Vec3 {
        self.get_medium(id)
            .and_then(|medium| self.scenario.map.find_rest_position(position, medium))
            .unwrap_or(position)
    }

    /// Moves an actor to its rest position.
    pub(super) fn snap_to_ground(&mut self, id: ActorId) {
        let position = self.find_rest_position(id, self.world[id].position);
        if position != self.world[id].position {
            self.activate_actor(id, self.now);
            self.world[id].position = position;
            self.world[id].is_pose_dirty = true;
        }
    }

    pub fn set_property(&mut self, id: ActorId, property: &Property) -> Result<(), Error> {
        let actor = &mut self.world[id];
        match *property {
            Property::MaxHp(max) => {
                actor.health =
                    Some(Health { current: actor.health.map_or(max, |health| health.current.min(max)), max });
            }
            Property::Hp(current) => {
                actor.health = Some(Health {
                    current,
                    max: actor.health.map_or(current, |health| health.max.max(current)),
                });
                if current <= 0.0 {
                    self.kill_actor(id, None);
                }
            }
            Property::Stat(ref name, value) => {
                actor.stats.retain(|(stat_name, _)| stat_name != name);
                actor.stats.push((name.clone(), value));
            }
            Property::Standing(standing) => actor.standing = standing,
            Property::Damage(damage) => actor.damage = damage,
            Property::Swing(interval) => actor.attack_interval = interval,
            Property::Flashlight(is_on) => actor.flashlight = is_on,
            Property::Status(status, is_on) => {
                match status {
                    Status::Invisible => actor.invisible = is_on,
                    Status::Invincible => actor.invincible = is_on,
                    Status::Hidden | Status::Crouching => {}
                }
                self.npcs.set_status(id, status, is_on)?;
            }
            Property::Tags(ref tags) => self.npcs.set_tags(id, tags)?,
            Property::Npc(ref npc_property) => {
                let mut npc = self.npcs.npc_mut(actor.npc.ok_or(Error::NoSuchNpc)?)?;
                match npc_property {
                    NpcProperty::Owner(owner) => npc.set_owner(owner.map(Into::into))?,
                    NpcProperty::Leader(leader) => npc.set_leader(leader.map(Into::into))?,
                    NpcProperty::Group(group) => npc.set_group(group.as_deref())?,
                    NpcProperty::Region(region) => npc.set_region(region.as_deref())?,
                    NpcProperty::Spawn(point) => npc.set_spawn_point(*point, actor.heading)?,
                    NpcProperty::Type(name) => npc.set_type(name)?,
                    NpcProperty::Detail(interval_scale) => npc.set_detail(*interval_scale)?,
                }
            }
            Property::GazePitch(degrees) => self.npcs.set_gaze_pitch(id, degrees)?,
            Property::Gaze(heading) => self.npcs.set_gaze(id, heading)?,
            Property::Activity(ref behavior) => self.npcs.set_activity(id, behavior.as_deref())?,
        }
        Ok(())
    }

    /// Moves an actor instantly, and replans its path if it has one.
    pub fn teleport_actor(&mut self, id: ActorId, position: Vec3, heading: f32) {
        let position = self.find_rest_position(id, position);
        let heading = wrap_heading(heading);
        let result = self.npcs.teleport(id, position, heading);
        self.log_rejection(id, "its jump", result);
        let actor = &mut self.world.actors[id.index()];
        let terrain = &self.world.terrain;
        actor.position = position;
        actor.heading = heading;
        actor.walk = None;
        if let Task::Travel(travel) = &mut actor.task
            && !travel.plan_path(position, terrain)
        {
            actor.task = Task::Idle;
            if let Some(ticket) = actor.ticket {
                self.npcs.finish(ticket, crate::Outcome::Failed(crate::Failure::NoPath));
            }
        }
    }

    pub fn remove_actor(&mut self, id: ActorId) {
        self.release_hold(id, self.now);
        let actor = &mut self.world[id];
        let holder = actor.held_by;
        *actor = Actor {
            is_in_active_list: actor.is_in_active_list,
            summon_count: actor.summon_count,
            position: actor.position,
            ..Actor::default()
        };
        if let Some(holder) = holder {
            self.release_hold(holder, self.now);
        }
        let result = self.npcs.remove(id);
        self.log_rejection(id, "its removal", result);
    }
}
