//! The queries that the interpreter makes to the game.

use glam::Vec3;

use super::{EntityId, Sighting, Sightline, Waypoint};
use crate::table::{Medium, Name};

/// The game's geometry and data, read-only during a tick.
///
/// The default methods describe flat, fully lit terrain without obstacles, so implement only what the game has.
/// Positions are at foot level; raise them to eye level for raycasts. A deterministic run requires
/// deterministic results.
#[allow(unused_variables)]
pub trait World {
    /// Whether nothing blocks the view between `from` and `to`.
    fn line_of_sight(&self, from: Vec3, to: Vec3, glass: Glass) -> bool {
        true
    }

    /// Like [`line_of_sight`](Self::line_of_sight), with the entities at both ends and their eye positions.
    /// Implement this method to exclude their colliders, to cache results, or to defer the raycast.
    fn sightline(&self, line: &Sightline) -> Sighting {
        if self.line_of_sight(line.from, line.to, line.glass) { Sighting::Clear } else { Sighting::Blocked }
    }

    /// The number of walls that a sound passes between `from` and `to`. Values above 3 are clamped to 3.
    fn walls_between(&self, from: Vec3, to: Vec3) -> u32 {
        u32::from(!self.line_of_sight(from, to, Glass::Opaque))
    }

    /// The light level at `position`, from 0 to 1.
    fn light(&self, position: Vec3) -> f32 {
        1.0
    }

    /// The visibility of `entity` at `position`, from 0 to 1. For example, return 1 if it carries a lit
    /// flashlight.
    fn visibility(&self, entity: EntityId, position: Vec3) -> f32 {
        self.light(position)
    }

    /// Projects `position`, a goal that the NPC generated, onto the ground or the navmesh, or into free air or
    /// water if `medium` requires it. Returns `None` if there is no such point nearby. With several floors, use
    /// the nearest.
    fn ground(&self, entity: EntityId, position: Vec3, medium: Medium) -> Option<Vec3> {
        (medium == Medium::Ground || self.walkable(position)).then_some(position)
    }

    /// Whether a walking NPC can stand at `position`.
    fn walkable(&self, position: Vec3) -> bool {
        true
    }

    /// Whether a path exists for `route`.
    fn reachable(&self, route: &Route<'_>) -> bool {
        true
    }

    /// Whether `position` is in an enabled safe area.
    fn is_safe(&self, position: Vec3) -> bool {
        false
    }

    /// Whether `position` is in `region`.
    fn in_region(&self, region: &Name, position: Vec3) -> bool {
        true
    }

    /// Maps `random`, two numbers from 0 to 1, to a ground position in or near `region`. A position outside the
    /// region is resampled, so any point of its bounding box is sufficient.
    fn region_point(&self, region: &Name, random: [f32; 2]) -> Option<Vec3> {
        None
    }

    /// Converts `position` of a `<moveto sector>` to world coordinates. Returns `None` if `sector` does not
    /// exist.
    fn sector_point(&self, sector: &Name, position: Vec3) -> Option<Vec3> {
        Some(position)
    }

    /// The waypoint graph.
    fn waypoints(&self) -> &[Waypoint] {
        &[]
    }

    /// The points of the path `name`, for `<movepath>`.
    fn path(&self, name: &Name) -> Option<&[Vec3]> {
        None
    }

    /// The value of the stat `name` of `entity`. The language has built-in names for `hp`, `max_hp`, `mana`,
    /// `max_mana`, `walk_speed`, `run_speed` and `race_size`, and `<assess>` queries `physical_level` and
    /// `magical_level`, from 0 to 6.
    fn stat(&self, entity: EntityId, name: &Name) -> Option<f32> {
        None
    }

    /// The faction standing of `npc` toward `other`; a negative value is hostile.
    fn standing(&self, npc: EntityId, other: EntityId) -> f32 {
        0.0
    }

    /// The entity with the character id `pid`, for `<locate obj="entity:pid:…">`.
    fn character(&self, pid: u64) -> Option<EntityId> {
        None
    }
}

/// A [`World`] that uses all default methods, for a game that has no geometry yet.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenPlain;

impl World for OpenPlain {}

/// Whether glass blocks a line of sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glass {
    /// The line passes through glass.
    Clear,
    /// Glass blocks the line as a wall does.
    Opaque,
}

/// The query passed to [`World::reachable`]. Its fields have the same meaning as those of
/// [`Action::MoveTo`](crate::Action::MoveTo).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Route<'a> {
    /// The entity that would follow the path.
    pub entity: EntityId,
    /// The start position.
    pub from: Vec3,
    /// The goal position.
    pub to: Vec3,
    /// The path may go over walls.
    pub flying: bool,
    /// The path goes through water.
    pub swimming: bool,
    /// The path must not enter a safe area.
    pub avoid_safe_areas: bool,
    /// Labeled steps that the path must not use.
    pub avoid: &'a [EntityId],
}
