//! Movement without a path. Each function moves an actor for `seconds`, and returns the outcome if its task
//! ended.

use glam::Vec3;
use rand_core::RngCore;
use rand_pcg::Pcg32;

use crate::sandbox::world::actor::{Actor, Advance, Walk, WalkEnd};
use crate::sandbox::world::geometry::{
    RADIANS_PER_DEGREE, Ray, direction_to_heading, from_xz, heading_to_direction, to_xz, wrap_heading,
};
use crate::sandbox::world::map::TraversalMode;
use crate::sandbox::world::terrain::Terrain;
use crate::{Failure, Medium, Outcome};

/// The distance in meters before an obstacle at which an actor without a path stops.
pub(super) const OBSTACLE_MARGIN: f32 = 0.3;
/// Absorbs rounding, so that a move of whole steps does not take one more.
pub(super) const ARRIVAL_EPSILON: f32 = 1e-4;
/// The limit on path segments in one step, which bounds the work of a long step over short segments.
pub(super) const MAX_SEGMENTS: usize = 10_000;
/// On floors, an actor without a path samples the ground at this spacing, in meters.
const GROUND_SAMPLE_SPACING: f32 = 0.2;

/// Moves the actor forward along an arc, approximated by chords.
pub(super) fn advance_along_arc(
    actor: &mut Actor,
    task: Advance,
    seconds: f32,
    terrain: &Terrain<'_>,
) -> Option<Outcome> {
    let Advance { speed, turn_rate, until: _, medium, avoid_safe_areas } = task;
    let mode = terrain.map.get_traversal_mode(if terrain.map.has_height { medium } else { Medium::Ground });
    let floors = &terrain.map.floors;
    let distance = speed * actor.steering.speed_scale * seconds;
    let ground_samples =
        if mode == TraversalMode::Ground { distance.abs() / GROUND_SAMPLE_SPACING } else { 0.0 };
    let chord_count =
        ((turn_rate * seconds).abs() / 15.0).max(ground_samples).ceil().clamp(1.0, MAX_SEGMENTS as f32);
    let turn = turn_rate * seconds / chord_count;
    let arc = distance / chord_count;
    let half_angle = turn * RADIANS_PER_DEGREE / 2.0;
    let chord = if half_angle.abs() > 1e-6 { arc * libm::sinf(half_angle) / half_angle } else { arc };
    for _ in 0..chord_count as usize {
        let from = actor.position;
        let direction = heading_to_direction(actor.heading + turn / 2.0) * chord.signum();
        let point_ahead = |offset: f32| {
            let to = to_xz(from) + direction * offset;
            (if mode == TraversalMode::Ground { floors.find_step_height(from, to) } else { Some(from.y) })
                .map(|y| from_xz(to, y))
        };
        let probe_length = chord.abs() + OBSTACLE_MARGIN;
        let obstacle = point_ahead(probe_length)
            .map_or(Some(0.0), |to| terrain.find_first_obstacle(Ray::new(from, to), mode, avoid_safe_areas))
            .filter(|_| chord != 0.0);
        let length =
            obstacle.map_or(chord.abs(), |fraction| (fraction * probe_length - OBSTACLE_MARGIN).max(0.0));
        actor.move_to(point_ahead(length).unwrap_or(from));
        if obstacle.is_some() {
            return Some(Outcome::Failed(Failure::Blocked));
        }
        actor.set_heading(wrap_heading(actor.heading + turn));
    }
    None
}

pub(super) fn turn_toward(actor: &mut Actor, heading: f32, rate: f32, seconds: f32) -> Option<Outcome> {
    let turn = (heading - actor.heading + 180.0).rem_euclid(360.0) - 180.0;
    let is_aligned = rate <= 0.0 || turn.abs() <= rate * seconds + 1e-3;
    actor.set_heading(wrap_heading(if is_aligned {
        heading
    } else {
        actor.heading + rate * seconds * turn.signum()
    }));
    is_aligned.then_some(Outcome::Done)
}

/// Moves the actor along a scripted walk. Returns `false` once the walk has ended.
pub(super) fn update_walk(
    actor: &mut Actor,
    walk: &mut Walk,
    seconds: f32,
    terrain: &Terrain<'_>,
    rng: &mut Pcg32,
) -> bool {
    let mut distance_budget = walk.speed * seconds;
    for _ in 0..MAX_SEGMENTS {
        if walk.points.is_empty() {
            match walk.then {
                WalkEnd::Stop => return false,
                WalkEnd::Again(ref points) => walk.points.clone_from(points),
                WalkEnd::Roam { center, radius } => {
                    let from = actor.position;
                    let map = terrain.map;
                    let to = to_xz(from).move_towards(to_xz(sample_disc(center, radius, rng)), 10.0);
                    let is_free = |&to: &Vec3| {
                        let ray = Ray::new(from, to);
                        let mode = map.get_traversal_mode(Medium::Ground);
                        terrain.find_first_obstacle(ray, mode, false).is_none()
                            && map.is_walkable(to)
                            && (mode == TraversalMode::Flat || map.floors.supports_ray(ray))
                    };
                    walk.points.extend(map.find_standing_position(from_xz(to, center.y)).filter(is_free));
                }
            }
        }
        let Some(&target) = walk.points.last() else { break };
        let offset = to_xz(target - actor.position);
        let distance = target.distance(actor.position);
        if offset.length() > 0.01 {
            actor.set_heading(direction_to_heading(offset));
        }
        if distance > distance_budget + ARRIVAL_EPSILON {
            actor.move_to(actor.position.move_towards(target, distance_budget));
            break;
        }
        actor.move_to(target);
        distance_budget = (distance_budget - distance).max(0.0);
        walk.points.pop();
    }
    true
}

/// Returns a uniformly distributed point of a horizontal disc.
pub(super) fn sample_disc(center: Vec3, radius: f32, rng: &mut Pcg32) -> Vec3 {
    let mut next_random = || (rng.next_u32() >> 8) as f32 / (1 << 24) as f32;
    center + from_xz(heading_to_direction(next_random() * 360.0) * radius * next_random().sqrt(), 0.0)
}
