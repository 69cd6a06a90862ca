//! The static geometry of a scenario, which no run changes.

use glam::Vec3;
use indexmap::IndexMap;

use super::entities::ActorId;
use super::floors::{Floors, HEADROOM, MAX_STEP_HEIGHT};
use super::geometry::{Area, HeightRange, Ray, Segment, Zone, to_xz};
use super::grid::Grid;
use super::water::WaterVolumes;
use crate::{Medium, Name, Waypoint};

/// The minimum distance in meters between an actor and a wall.
const BODY_RADIUS: f32 = 0.2;

#[derive(Debug, Default)]
pub(crate) struct Map {
    pub floors: Floors,
    pub water: WaterVolumes,
    pub walls: Vec<Wall>,
    pub doors: Vec<Door>,
    pub bounds: Option<Area>,
    pub holes: Vec<Zone>,
    pub ambient: f32,
    pub lights: Vec<Light>,
    pub safe_areas: Vec<SafeArea>,
    pub regions: IndexMap<Name, Vec<Zone>>,
    pub waypoints: Vec<Waypoint>,
    pub paths: IndexMap<Name, Vec<Vec3>>,
    pub sectors: IndexMap<Name, Vec3>,
    /// True if the map has a floor or water, or a wall, a door or a safe area with a height. Otherwise
    /// collisions ignore Y.
    pub has_height: bool,
    pub(super) grids: Grids,
}

/// Each grid yields indices into the map's list of the same name.
#[derive(Debug, Default)]
pub(super) struct Grids {
    pub walls: Grid,
    pub doors: Grid,
    pub holes: Grid,
    pub lights: Grid,
    pub safe_areas: Grid,
}

/// What travels along a ray, which determines what blocks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TraversalMode {
    /// Sight, light, sound or an attack.
    Line,
    /// A walker on a map with no floor.
    Flat,
    /// A walker on floors.
    Ground,
    /// A flier.
    Air,
    /// A swimmer on a map with water.
    Water,
}

impl TraversalMode {
    pub fn ignores_ground(self) -> bool {
        matches!(self, Self::Air | Self::Water)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    pub line: Segment,
    pub height_range: HeightRange,
    pub glass: bool,
}

impl Wall {
    /// Whether the wall blocks `mode` at height `y`.
    pub fn blocks_at_height(&self, mode: TraversalMode, y: f32) -> bool {
        match mode {
            TraversalMode::Line => self.height_range.overlaps(y, y + 0.01),
            TraversalMode::Flat => true,
            TraversalMode::Ground => self.height_range.overlaps(y + MAX_STEP_HEIGHT, y + HEADROOM),
            TraversalMode::Water => self.height_range.overlaps(y - BODY_RADIUS, y + BODY_RADIUS),
            TraversalMode::Air => {
                self.height_range.height.is_some()
                    && self.height_range.overlaps(y - BODY_RADIUS, y + BODY_RADIUS)
            }
        }
    }

    /// Returns the fraction at which the wall blocks `ray`.
    pub fn intersect_ray(&self, ray: Ray, mode: TraversalMode) -> Option<f32> {
        self.line
            .intersect_ray(ray.to_xz())
            .filter(|&fraction| self.blocks_at_height(mode, ray.point_at(fraction).y))
    }
}

#[derive(Debug)]
pub(crate) struct Door {
    pub actor: ActorId,
    pub wall: Wall,
    pub label: Name,
    pub initial_state: DoorState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DoorState {
    Open,
    Closed,
    Locked,
    Broken,
}

impl DoorState {
    pub const ALL: [Self; 4] = [Self::Open, Self::Closed, Self::Locked, Self::Broken];

    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Closed => "closed",
            Self::Locked => "locked",
            Self::Broken => "broken",
        }
    }

    pub fn is_shut(self) -> bool {
        matches!(self, Self::Closed | Self::Locked)
    }
}

#[derive(Debug)]
pub(crate) struct Light {
    pub id: Option<Name>,
    pub position: Vec3,
    pub radius: f32,
    pub level: f32,
    pub starts_on: bool,
}

#[derive(Debug)]
pub(crate) struct SafeArea {
    pub id: Name,
    pub zone: Zone,
    pub starts_on: bool,
}

impl Map {
    /// Builds the spatial indices and sets `has_height`. Call it once all geometry is added.
    pub fn build_grids(&mut self) {
        let get_light_extent =
            |light: &Light| Area::Circle { center: to_xz(light.position), radius: light.radius }.extent();
        self.grids = Grids {
            walls: Grid::from_segments(self.walls.iter().map(|wall| wall.line)),
            doors: Grid::from_segments(self.doors.iter().map(|door| door.wall.line)),
            holes: Grid::from_boxes(self.holes.iter().map(|hole| hole.area.extent())),
            lights: Grid::from_boxes(self.lights.iter().map(get_light_extent)),
            safe_areas: Grid::from_boxes(
                self.safe_areas.iter().map(|safe_area| safe_area.zone.area.extent()),
            ),
        };
        let zones = self.safe_areas.iter().map(|safe_area| safe_area.zone.height_range);
        let has_bounded_height = self
            .barriers()
            .map(|wall| wall.height_range)
            .chain(zones)
            .any(|height_range| height_range.height.is_some());
        self.has_height = has_bounded_height || !self.floors.is_empty() || !self.water.is_empty();
    }

    /// The walls, and then the doors.
    pub fn barriers(&self) -> impl Iterator<Item = &Wall> {
        self.walls.iter().chain(self.doors.iter().map(|door| &door.wall))
    }

    pub fn find_door_index(&self, actor: ActorId) -> Option<usize> {
        self.doors.binary_search_by_key(&actor, |door| door.actor).ok()
    }

    /// Returns the traversal mode for `medium`. On a map without water, a swimmer moves as a walker does.
    pub fn get_traversal_mode(&self, medium: Medium) -> TraversalMode {
        match medium {
            Medium::Air => TraversalMode::Air,
            Medium::Water if !self.water.is_empty() => TraversalMode::Water,
            _ if self.floors.is_empty() => TraversalMode::Flat,
            _ => TraversalMode::Ground,
        }
    }

    /// Returns the point at which an actor placed at `position` rests.
    pub fn find_rest_position(&self, position: Vec3, medium: Medium) -> Option<Vec3> {
        match self.get_traversal_mode(medium) {
            TraversalMode::Ground => self.floors.find_landing_position(position),
            TraversalMode::Water => self.water.find_nearest_point(position),
            _ => Some(position),
        }
    }

    /// Returns the valid position for `medium` that is nearest to `position`, ignoring walls and holes.
    pub fn find_ground(&self, position: Vec3, medium: Medium) -> Option<Vec3> {
        match self.get_traversal_mode(medium) {
            TraversalMode::Ground => self.floors.find_ground(position),
            TraversalMode::Water => self.water.find_nearest_point(position),
            // A flier can be anywhere on the map but under the ground.
            TraversalMode::Air if self.is_in_bounds(position) => Some(
                self.floors.find_ground(position).filter(|ground| ground.y > position.y).unwrap_or(position),
            ),
            TraversalMode::Air => None,
            _ => (medium == Medium::Ground || self.is_walkable(position)).then_some(position),
        }
    }

    /// Whether paths and speeds ignore Y for `mode`.
    pub fn is_flat_for(&self, mode: TraversalMode) -> bool {
        mode == TraversalMode::Flat || !self.has_height
    }

    /// Returns the ground at `position`. On a map without floors, that is `position` itself.
    pub fn find_standing_position(&self, position: Vec3) -> Option<Vec3> {
        if self.floors.is_empty() { Some(position) } else { self.floors.find_standing_position(position) }
    }

    pub fn is_walkable(&self, position: Vec3) -> bool {
        let Some(position) = self.find_standing_position(position) else { return false };
        let in_wall = |wall: &Wall| {
            wall.line.distance_to(to_xz(position)) < BODY_RADIUS
                && wall.blocks_at_height(self.get_traversal_mode(Medium::Ground), position.y)
        };
        self.is_in_bounds(position)
            && !self.holes_at(position).any(|_| true)
            && !self
                .grids
                .walls
                .query_radius(to_xz(position), BODY_RADIUS)
                .any(|wall| in_wall(&self.walls[wall]))
    }

    pub fn is_in_bounds(&self, position: Vec3) -> bool {
        self.bounds.is_none_or(|bounds| bounds.contains(to_xz(position)))
    }

    pub fn leaves_bounds(&self, ray: Ray) -> bool {
        self.is_in_bounds(ray.from) && !self.is_in_bounds(ray.to)
    }

    pub fn holes_at(&self, position: Vec3) -> impl Iterator<Item = Zone> {
        self.grids
            .holes
            .query_radius(to_xz(position), 0.0)
            .map(|hole| self.holes[hole])
            .filter(move |hole| hole.contains(position))
    }

    /// Whether static geometry blocks `ray`. It ignores doors and safe areas.
    pub fn blocks_ray(&self, ray: Ray, mode: TraversalMode) -> bool {
        self.find_blocking_wall(ray, mode).is_some() || self.ground_blocks_ray(ray, mode)
    }

    /// Returns one of the walls that block `ray`.
    pub fn find_blocking_wall(&self, ray: Ray, mode: TraversalMode) -> Option<&Wall> {
        let mut blocker = None;
        self.grids.walls.any_along(ray.to_xz(), |wall| {
            blocker = Some(&self.walls[wall]).filter(|wall| wall.intersect_ray(ray, mode).is_some());
            blocker.is_some()
        });
        blocker
    }

    /// Whether a hole, an edge or a floor is in the way. A flier can take any ramp that a walker can.
    pub fn ground_blocks_ray(&self, ray: Ray, mode: TraversalMode) -> bool {
        if mode == TraversalMode::Water {
            return !self.water.contains_ray(ray) || self.floors.any_intersection(ray, |_| true);
        }
        if mode == TraversalMode::Air {
            return self.floors.any_intersection(ray, |_| true) && !self.floors.supports_ray(ray);
        }
        self.grids.holes.any_along(ray.to_xz(), |hole| self.holes[hole].find_entry(ray).is_some())
            || (mode == TraversalMode::Ground && !self.floors.supports_ray(ray))
    }

    /// Whether `ray` crosses a door whose index `is_relevant` accepts.
    pub fn crosses_door(&self, ray: Ray, mode: TraversalMode, is_relevant: impl Fn(usize) -> bool) -> bool {
        let crosses =
            |door: usize| is_relevant(door) && self.doors[door].wall.intersect_ray(ray, mode).is_some();
        self.grids.doors.any_along(ray.to_xz(), crosses)
    }
}
