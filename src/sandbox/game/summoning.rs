//! The `summon` operation, by which an NPC spawns other NPCs.

use std::time::Duration;

use glam::Vec3;

use super::{Game, motion};
use crate::sandbox::limits::MAX_ACTORS;
use crate::sandbox::trace::SandboxEvent;
use crate::sandbox::world::entities::{ActorId, EntityDef, NpcConfig, Property, Role};
use crate::sandbox::world::geometry::Ray;
use crate::{Glass, Name};

/// The maximum distance in meters from the summoner to a summoned NPC.
const SUMMON_RADIUS: f32 = 3.0;
const SUMMONED_HEALTH: f32 = 100.0;

impl Game<'_> {
    pub(super) fn summon_npcs(&mut self, id: ActorId, npctype: &str, count: u32, time: Duration) {
        if u64::from(count) + self.world.actors.len() as u64 > MAX_ACTORS {
            let message = format!("it cannot summon {count}: a run can have at most {MAX_ACTORS} entities");
            return self.log_event(time, id, SandboxEvent::Fault(message));
        }
        for _ in 0..count {
            let target = self.allocate_summoned_id(id);
            let definition = EntityDef {
                actors: target.0..target.0 + 1,
                role: Role::Npc(Box::new(NpcConfig { owner: Some(id), ..NpcConfig::new(npctype.into()) })),
                position: self.pick_summon_position(id),
                heading: self.world[id].heading,
                group: self.get_group(id),
                properties: vec![Property::Hp(SUMMONED_HEALTH)],
                ..self.world.entities.definition(target).clone()
            };
            if let error @ Err(_) = self.spawn_actors(&definition) {
                return self.log_rejection(id, "its summons", error);
            }
            self.log_event(time, id, SandboxEvent::Summon { target });
        }
    }

    /// Allocates the next of the ids `ID_1`, `ID_2` and so on, skipping those that the scenario declares.
    fn allocate_summoned_id(&mut self, id: ActorId) -> ActorId {
        loop {
            self.world[id].summon_count += 1;
            let name = Name::from(format!("{}_{}", self.world.entities.id(id), self.world[id].summon_count));
            if let Some(actor) = self.world.register_summoned(name) {
                return actor;
            }
        }
    }

    /// Picks a walkable point near the summoner and in its line of sight. Falls back on the summoner's
    /// position.
    fn pick_summon_position(&mut self, id: ActorId) -> Vec3 {
        let terrain = &self.world.terrain;
        let center = self.world[id].position;
        let is_open = |&candidate: &Vec3| {
            terrain.map.is_walkable(candidate)
                && terrain.has_line_of_sight(Ray::new(center, candidate), Glass::Opaque)
        };
        (0..20)
            .map(|_| motion::sample_disc(center, SUMMON_RADIUS, &mut self.rng))
            .find(is_open)
            .unwrap_or(center)
    }
}
