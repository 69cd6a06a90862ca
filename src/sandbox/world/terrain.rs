//! The map together with the current state of its doors, lights and safe areas.

use glam::Vec3;
use smallvec::SmallVec;

use super::entities::EYE_LEVEL;
use super::geometry::{Ray, Segment, Zone, to_xz};
use super::graph::Graphs;
use super::map::{DoorState, Map, TraversalMode, Wall};
use crate::Glass;

/// Hits beyond this fraction are ignored, so that an object on a wall, such as a door, is not occluded by
/// that wall.
const MAX_OCCLUDER_FRACTION: f32 = 0.9999;

pub(crate) struct Terrain<'s> {
    pub map: &'s Map,
    pub(super) graphs: &'s Graphs,
    pub switches: Switches,
}

/// Each list is in the order of the map's.
#[derive(Clone, Debug)]
pub(crate) struct Switches {
    pub ambient: bool,
    pub doors: Vec<DoorState>,
    pub lights: Vec<bool>,
    pub safe_areas: Vec<bool>,
}

impl<'s> Terrain<'s> {
    pub fn new(map: &'s Map, graphs: &'s Graphs) -> Self {
        let switches = Switches {
            ambient: true,
            doors: map.doors.iter().map(|door| door.initial_state).collect(),
            lights: map.lights.iter().map(|light| light.starts_on).collect(),
            safe_areas: map.safe_areas.iter().map(|safe_area| safe_area.starts_on).collect(),
        };
        Self { map, graphs, switches }
    }

    pub fn is_door_shut(&self, door: usize) -> bool {
        self.switches.doors[door].is_shut()
    }

    fn get_enabled_safe_area(&self, index: usize) -> Option<Zone> {
        self.switches.safe_areas[index].then(|| self.map.safe_areas[index].zone)
    }

    /// Returns the enabled safe areas that contain `position`.
    pub fn safe_areas_at(&self, position: Vec3) -> impl Iterator<Item = Zone> {
        let nearby = self.map.grids.safe_areas.query_radius(to_xz(position), 0.0);
        nearby
            .filter_map(|safe_area| self.get_enabled_safe_area(safe_area))
            .filter(move |zone| zone.contains(position))
    }

    pub fn enters_safe_area(&self, ray: Ray) -> bool {
        let enters = |safe_area| {
            self.get_enabled_safe_area(safe_area).is_some_and(|zone| zone.find_entry(ray).is_some())
        };
        self.map.grids.safe_areas.any_along(ray.to_xz(), enters)
    }

    /// Whether `test` holds for a wall or a shut door that blocks `ray`. Its second argument is the fraction
    /// of the hit.
    fn any_hit(&self, ray: Ray, mode: TraversalMode, mut test: impl FnMut(&Wall, f32) -> bool) -> bool {
        let map = self.map;
        let line = ray.to_xz();
        let mut test_wall =
            |wall: &Wall| wall.intersect_ray(ray, mode).is_some_and(|fraction| test(wall, fraction));
        map.grids.walls.any_along(line, |wall| test_wall(&map.walls[wall]))
            || map
                .grids
                .doors
                .any_along(line, |door| self.is_door_shut(door) && test_wall(&map.doors[door].wall))
    }

    /// Returns the ray between the eyes of two actors of the default eye level.
    pub fn build_default_eye_ray(&self, from: Vec3, to: Vec3) -> Ray {
        self.build_eye_ray(from, EYE_LEVEL, to, EYE_LEVEL)
    }

    /// Returns the ray between the eyes of two actors that stand at `from` and `to`.
    pub fn build_eye_ray(&self, from: Vec3, from_eye_level: f32, to: Vec3, to_eye_level: f32) -> Ray {
        Ray::new(self.raise_point(from, from_eye_level), self.raise_point(to, to_eye_level))
    }

    /// Returns the point `height` above `feet`, limited by the ceiling.
    pub fn raise_point(&self, feet: Vec3, height: f32) -> Vec3 {
        if self.map.has_height { self.map.floors.raise_point(feet, height) } else { feet }
    }

    pub fn has_line_of_sight(&self, ray: Ray, glass: Glass) -> bool {
        let occludes = |wall: &Wall, fraction| {
            fraction < MAX_OCCLUDER_FRACTION && !(wall.glass && glass == Glass::Clear)
        };
        !self.any_hit(ray, TraversalMode::Line, occludes) && !self.map.floors.any_intersection(ray, |_| true)
    }

    /// Counts the walls and floors that `ray` crosses, up to 3. Hits at the same point count once.
    pub fn count_walls(&self, ray: Ray) -> u32 {
        let mut hits = SmallVec::<[f32; 3]>::new();
        let mut count_hit = |fraction: f32| {
            if fraction < MAX_OCCLUDER_FRACTION
                && hits.iter().all(|counted| (counted - fraction).abs() > 1e-4)
            {
                hits.push(fraction);
            }
            hits.len() == 3
        };
        if !self.any_hit(ray, TraversalMode::Line, |_, fraction| count_hit(fraction)) {
            self.map.floors.any_intersection(ray, count_hit);
        }
        hits.len() as u32
    }

    /// Returns the first shut door that blocks `ray`, and the fraction of the hit.
    pub fn find_first_shut_door(&self, ray: Ray, mode: TraversalMode) -> Option<(usize, f32)> {
        let mut first: Option<(usize, f32)> = None;
        self.map.grids.doors.any_along(ray.to_xz(), |door| {
            let hit = self.map.doors[door].wall.intersect_ray(ray, mode).filter(|_| self.is_door_shut(door));
            if let Some(fraction) =
                hit.filter(|&fraction| first.is_none_or(|(_, nearest)| fraction < nearest))
            {
                first = Some((door, fraction));
            }
            false
        });
        first
    }

    /// Returns the fraction of the first obstacle along `ray`. It ignores the edges of floors.
    pub fn find_first_obstacle(&self, ray: Ray, mode: TraversalMode, avoid_safe_areas: bool) -> Option<f32> {
        let map = self.map;
        let line = ray.to_xz();
        let mut first = f32::INFINITY;
        let mut record_hit = |fraction: Option<f32>| {
            first = fraction.map_or(first, |fraction| first.min(fraction));
            false
        };
        self.any_hit(ray, mode, |_, fraction| record_hit(Some(fraction)));
        if mode.ignores_ground() {
            map.floors.any_intersection(ray, |fraction| record_hit(Some(fraction)));
        } else {
            map.grids.holes.any_along(line, |hole| record_hit(map.holes[hole].find_entry(ray)));
        }
        if mode == TraversalMode::Water && !map.water.contains_ray(ray) {
            record_hit(Some(0.0));
        }
        if avoid_safe_areas {
            map.grids.safe_areas.any_along(line, |safe_area| {
                record_hit(self.get_enabled_safe_area(safe_area).and_then(|zone| zone.find_entry(ray)))
            });
        }
        if let Some(bounds) = map.bounds.filter(|_| map.leaves_bounds(ray)) {
            record_hit(Some(1.0 - bounds.find_entry(Segment::new(line.to, line.from)).unwrap_or(1.0)));
        }
        first.is_finite().then_some(first)
    }

    /// Returns the level of the brightest light that reaches an actor at `position`.
    pub fn get_light_level(&self, position: Vec3) -> f32 {
        let mut brightest = if self.switches.ambient { self.map.ambient } else { 0.0 };
        if self.map.lights.is_empty() {
            return brightest;
        }
        for index in self
            .map
            .grids
            .lights
            .query_radius(to_xz(position), 0.0)
            .filter(|&index| self.switches.lights[index])
        {
            let light = &self.map.lights[index];
            let offset = position - light.position;
            let distance = if self.map.floors.is_empty() { to_xz(offset).length() } else { offset.length() };
            let level = light.level * (2.0 - 2.0 * distance / light.radius).min(1.0);
            if level > brightest
                && self.has_line_of_sight(
                    Ray::new(light.position, self.raise_point(position, EYE_LEVEL)),
                    Glass::Clear,
                )
            {
                brightest = level;
            }
            if brightest >= 1.0 {
                break;
            }
        }
        brightest
    }
}
