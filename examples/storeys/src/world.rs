//! The house, and its implementation of the interpreter's `World` queries.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use landmass::{
    Archipelago, ArchipelagoOptions, FromAgentRadius, Island, PermittedAnimationLinks, PointSampleDistance3d,
    SampledPoint, Transform,
};
use npctype::{EntityId, Glass, Medium, Route, Sighting, Sightline, Vec3, World};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;

use crate::level::{self, YUp, to_parry_vector};

/// The dimensions of every body, in meters.
pub const RADIUS: f32 = 0.3;
pub const HEIGHT: f32 = 1.8;
pub const EYE_LEVEL: f32 = 1.6;
/// The number of frames for which a ray result is cached until its NPC repeats the query.
const RESULT_TTL_FRAMES: u32 = 40;

/// The maximum distances at which a point is snapped to the navmesh.
const SNAP_DISTANCE: PointSampleDistance3d = PointSampleDistance3d {
    horizontal_distance: 0.5,
    distance_above: 1.0,
    distance_below: 2.0,
    vertical_preference_ratio: 1.0,
    animation_link_max_vertical_distance: 0.0,
};

pub struct House {
    pub navigation: Archipelago<YUp>,
    colliders: TriMesh,
    pub hostile: Vec<EntityId>,
    /// The latency of a ray in frames, which simulates asynchronous ray casts.
    pub ray_delay: u32,
    pub frame: u32,
    /// Maps `Sightline::key` to the frame at which the result is ready, and whether the line is clear.
    ray_results: RefCell<HashMap<u64, (u32, bool)>>,
    pub ray_count: Cell<u32>,
}

impl House {
    pub(crate) fn new() -> Self {
        let options = ArchipelagoOptions {
            point_sample_distance: SNAP_DISTANCE,
            ..FromAgentRadius::from_agent_radius(RADIUS)
        };
        let mut navigation = Archipelago::new(options);
        let navmesh = level::build_navmesh().validate().expect("the floor plan must give a valid navmesh");
        navigation.add_island(Island::new(Transform::default(), Arc::new(navmesh)));
        navigation.update(0.0);
        Self {
            navigation,
            colliders: level::build_colliders(),
            hostile: Vec::new(),
            ray_delay: 0,
            frame: 0,
            ray_results: RefCell::default(),
            ray_count: Cell::new(0),
        }
    }

    pub fn sample_navmesh(&self, position: Vec3) -> Option<SampledPoint<'_, YUp>> {
        self.navigation.sample_point(position, &SNAP_DISTANCE).ok()
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        !self
            .colliders
            .intersects_local_ray(&Ray::new(to_parry_vector(from), to_parry_vector(to - from)), 1.0)
    }
}

impl World for House {
    fn sightline(&self, line: &Sightline) -> Sighting {
        self.ray_count.set(self.ray_count.get() + 1);
        let mut ray_results = self.ray_results.borrow_mut();
        ray_results.retain(|_, &mut (ready_frame, _)| self.frame < ready_frame + RESULT_TTL_FRAMES);
        let cast_ray = || (self.frame + self.ray_delay, self.is_clear(line.eye, line.aim));
        let (ready_frame, is_clear) = *ray_results.entry(line.key()).or_insert_with(cast_ray);
        if self.frame < ready_frame {
            return Sighting::Pending;
        }
        ray_results.remove(&line.key());
        if is_clear { Sighting::Clear } else { Sighting::Blocked }
    }

    fn ground(&self, _: EntityId, position: Vec3, _: Medium) -> Option<Vec3> {
        self.sample_navmesh(position).map(|sample| sample.point())
    }

    fn line_of_sight(&self, from: Vec3, to: Vec3, _: Glass) -> bool {
        self.is_clear(from + Vec3::Y * EYE_LEVEL, to + Vec3::Y * EYE_LEVEL)
    }

    fn walkable(&self, position: Vec3) -> bool {
        self.sample_navmesh(position).is_some()
    }

    fn reachable(&self, route: &Route<'_>) -> bool {
        self.sample_navmesh(route.from).zip(self.sample_navmesh(route.to)).is_some_and(|(from, to)| {
            self.navigation.find_path(&from, &to, &HashMap::new(), PermittedAnimationLinks::All).is_ok()
        })
    }

    fn standing(&self, _: EntityId, other: EntityId) -> f32 {
        if self.hostile.contains(&other) { -1.0 } else { 0.0 }
    }
}
