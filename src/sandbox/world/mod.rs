//! The sandbox's world, and its implementation of [`World`].

pub(crate) mod actor;
pub(crate) mod delayed_rays;
pub(crate) mod entities;
pub(crate) mod floors;
pub(crate) mod geometry;
pub(crate) mod graph;
mod grid;
pub(crate) mod map;
mod nav_nodes;
mod occlusion;
pub(crate) mod paths;
pub(crate) mod terrain;
pub(crate) mod water;

use std::borrow::Cow;
use std::ops::{Index, IndexMut};
use std::time::Duration;

use glam::{Vec2, Vec3};

use self::actor::Actor;
use self::delayed_rays::DelayedRays;
use self::entities::{ActorId, EntityTable, PositionRef};
use self::geometry::from_xz;
use self::paths::PathFilter;
use self::terrain::Terrain;
use crate::{EntityId, Glass, Interpreter, Medium, Name, Route, Sighting, Sightline, Waypoint, World};

/// A read-only view of a run at one instant, for assertions.
#[derive(Clone, Copy)]
pub(crate) struct RunView<'a> {
    pub npcs: &'a Interpreter,
    pub world: &'a SandboxWorld<'a>,
    pub now: Duration,
    /// The duration of the last step that had a nonzero duration.
    pub last_step: Duration,
}

impl RunView<'_> {
    /// How fast an actor moved in the last step.
    pub fn get_speed(&self, id: ActorId) -> f32 {
        let actor = &self.world[id];
        if actor.step_end_time == self.now && actor.step_distance > 0.0 {
            actor.step_distance / self.last_step.as_secs_f32()
        } else {
            0.0
        }
    }
}

pub(crate) struct SandboxWorld<'s> {
    pub terrain: Terrain<'s>,
    /// Borrowed from the scenario until an NPC summons another.
    pub entities: Cow<'s, EntityTable>,
    /// Indexed by [`ActorId`].
    pub actors: Vec<Actor>,
    pub delayed_rays: DelayedRays,
    hp: Name,
    max_hp: Name,
}

impl<'s> SandboxWorld<'s> {
    /// Creates a world in which no actor is present yet.
    pub fn new(terrain: Terrain<'s>, entities: &'s EntityTable) -> Self {
        let actors = vec![Actor::default(); entities.actors.len()];
        Self {
            terrain,
            entities: Cow::Borrowed(entities),
            actors,
            delayed_rays: DelayedRays::default(),
            hp: "hp".into(),
            max_hp: "max_hp".into(),
        }
    }

    /// As [`EntityTable::register_summoned`]. A new actor is not yet present.
    pub fn register_summoned(&mut self, id: Name) -> Option<ActorId> {
        let actor = self.entities.to_mut().register_summoned(id);
        self.actors.resize_with(self.entities.actors.len(), Actor::default);
        actor
    }

    /// The actor, if it is in the world.
    pub fn find_actor(&self, entity: impl Into<ActorId>) -> Option<&Actor> {
        self.actors.get(entity.into().index()).filter(|actor| actor.present)
    }

    pub fn resolve_position(&self, reference: PositionRef) -> Vec3 {
        match reference {
            PositionRef::Point(point) => point,
            PositionRef::Actor(id) => self[id].position,
        }
    }
}

impl Index<ActorId> for SandboxWorld<'_> {
    type Output = Actor;

    fn index(&self, actor: ActorId) -> &Actor {
        &self.actors[actor.index()]
    }
}

impl IndexMut<ActorId> for SandboxWorld<'_> {
    fn index_mut(&mut self, actor: ActorId) -> &mut Actor {
        &mut self.actors[actor.index()]
    }
}

pub(crate) fn select_medium(flying: bool, swimming: bool) -> Medium {
    match (flying, swimming) {
        (true, _) => Medium::Air,
        (false, true) => Medium::Water,
        (false, false) => Medium::Ground,
    }
}

impl World for SandboxWorld<'_> {
    fn sightline(&self, line: &Sightline) -> Sighting {
        let cast_ray = || {
            let ray = self.terrain.build_eye_ray(
                line.from,
                line.eye.y - line.from.y,
                line.to,
                line.aim.y - line.to.y,
            );
            self.terrain.has_line_of_sight(ray, line.glass)
        };
        let is_clear = if self.delayed_rays.delay_ticks == 0 {
            Some(cast_ray())
        } else {
            self.delayed_rays.query_ray(line.key(), cast_ray)
        };
        match is_clear {
            Some(true) => Sighting::Clear,
            Some(false) => Sighting::Blocked,
            None => Sighting::Pending,
        }
    }

    fn ground(&self, _: EntityId, position: Vec3, medium: Medium) -> Option<Vec3> {
        self.terrain.map.find_ground(position, medium)
    }

    fn line_of_sight(&self, from: Vec3, to: Vec3, glass: Glass) -> bool {
        self.terrain.has_line_of_sight(self.terrain.build_default_eye_ray(from, to), glass)
    }

    fn walls_between(&self, from: Vec3, to: Vec3) -> u32 {
        self.terrain.count_walls(self.terrain.build_default_eye_ray(from, to))
    }

    fn light(&self, position: Vec3) -> f32 {
        self.terrain.get_light_level(position)
    }

    fn visibility(&self, entity: EntityId, position: Vec3) -> f32 {
        if self.find_actor(entity).is_some_and(|actor| actor.flashlight) { 1.0 } else { self.light(position) }
    }

    fn walkable(&self, position: Vec3) -> bool {
        self.terrain.map.is_walkable(position)
    }

    fn reachable(&self, route: &Route<'_>) -> bool {
        let mode = self.terrain.map.get_traversal_mode(select_medium(route.flying, route.swimming));
        let filter = PathFilter { mode, avoid_safe_areas: route.avoid_safe_areas, avoid: route.avoid };
        self.terrain.find_path(route.from, route.to, filter).is_some()
    }

    fn is_safe(&self, position: Vec3) -> bool {
        !self.terrain.map.safe_areas.is_empty() && self.terrain.safe_areas_at(position).next().is_some()
    }

    fn in_region(&self, region: &Name, position: Vec3) -> bool {
        let areas = self.terrain.map.regions.get(region);
        areas.is_none_or(|areas| areas.iter().any(|area| area.contains(position)))
    }

    fn region_point(&self, region: &Name, [random_x, random_z]: [f32; 2]) -> Option<Vec3> {
        let areas = self.terrain.map.regions.get(region)?;
        // The integer part selects an area, and the fractional part is still uniformly distributed.
        let scaled_x = random_x * areas.len() as f32;
        let index = (scaled_x as usize).min(areas.len().checked_sub(1)?);
        let map = self.terrain.map;
        let height_range = areas[index].height_range;
        let (min, max) = areas[index].area.extent();
        let level =
            if map.floors.is_empty() && height_range.height.is_none() { 0.0 } else { height_range.base_y };
        let point = from_xz(min + (max - min) * Vec2::new(scaled_x - index as f32, random_z), level);
        Some(map.floors.find_ground(point).unwrap_or(point))
    }

    fn sector_point(&self, sector: &Name, position: Vec3) -> Option<Vec3> {
        let sectors = &self.terrain.map.sectors;
        if sectors.is_empty() { Some(position) } else { sectors.get(sector).map(|origin| *origin + position) }
    }

    fn waypoints(&self) -> &[Waypoint] {
        &self.terrain.map.waypoints
    }

    fn path(&self, name: &Name) -> Option<&[Vec3]> {
        self.terrain.map.paths.get(name).map(Vec::as_slice)
    }

    fn stat(&self, entity: EntityId, name: &Name) -> Option<f32> {
        let actor = self.find_actor(entity)?;
        if *name == self.hp {
            actor.health.map(|health| health.current)
        } else if *name == self.max_hp {
            actor.health.map(|health| health.max)
        } else {
            actor.stats.iter().find(|(stat_name, _)| stat_name == name).map(|&(_, value)| value)
        }
    }

    fn standing(&self, _npc: EntityId, other: EntityId) -> f32 {
        self.find_actor(other).map_or(0.0, |other| other.standing)
    }

    fn character(&self, pid: u64) -> Option<EntityId> {
        self.entities.pids.get(&pid).filter(|&&actor| self[actor].present).map(|&actor| actor.into())
    }
}
