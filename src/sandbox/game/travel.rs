//! Following a path.

use glam::{Vec2, Vec3};

use super::motion::{ARRIVAL_EPSILON, MAX_SEGMENTS, OBSTACLE_MARGIN};
use crate::sandbox::world::actor::{Actor, Travel};
use crate::sandbox::world::floors::MAX_STEP_HEIGHT;
use crate::sandbox::world::geometry::{Ray, direction_to_heading, from_xz, to_xz};
use crate::sandbox::world::map::TraversalMode;
use crate::sandbox::world::paths::PathFilter;
use crate::sandbox::world::terrain::Terrain;
use crate::{Failure, Outcome};

/// The distance in meters before a shut door at which an actor stops.
const DOOR_STOP_DISTANCE: f32 = 0.5;
/// A nudge shifts the point this many meters ahead on the path.
const LOOK_AHEAD: f32 = 2.0;
/// Whatever its `stop_within`, a walker first climbs to within this many meters of its goal's height.
const MAX_ARRIVAL_HEIGHT: f32 = 1.0;
/// On a flat map, an actor that is more than this many meters above or below its goal has not arrived.
const FLAT_MAP_HEIGHT_TOLERANCE: f32 = 2.0;

impl Travel {
    fn get_filter(&self, terrain: &Terrain<'_>) -> PathFilter<'_> {
        PathFilter {
            mode: terrain.map.get_traversal_mode(self.medium),
            avoid_safe_areas: self.avoid_safe_areas,
            avoid: &self.avoid,
        }
    }

    /// Plans a path from `from`, and returns whether one exists. If the goal is not walkable, it tries the
    /// point `stop_within` before the goal.
    pub(super) fn plan_path(&mut self, from: Vec3, terrain: &Terrain<'_>) -> bool {
        self.is_facing_segment = false;
        let mut corners = terrain.find_path(from, self.goal, self.get_filter(terrain));
        if corners.is_none() && self.stop_within > 0.0 && !terrain.map.is_walkable(self.goal) {
            let stop_point =
                from_xz(to_xz(self.goal).move_towards(to_xz(from), self.stop_within), self.goal.y);
            corners = terrain.find_path(from, stop_point, self.get_filter(terrain));
            self.goal = stop_point;
            self.stop_within = 0.0;
        }
        if let mode @ (TraversalMode::Ground | TraversalMode::Water) = self.get_filter(terrain).mode
            && let Some((start, goal)) = terrain.resolve_endpoints(from, self.goal, mode)
        {
            self.line_y = start.y;
            self.goal = goal;
        }
        let Some(corners) = corners else { return false };
        self.corners = corners;
        true
    }

    /// Returns the segment to the next corner or to the goal, and the distance before its end at which the
    /// actor stops.
    fn get_segment(&self, position: Vec3, terrain: &Terrain<'_>) -> (Ray, f32) {
        let mode = self.get_filter(terrain).mode;
        let (to, stop_distance) =
            self.corners.last().map_or((self.goal, self.stop_within), |&corner| (corner, 0.0));
        match mode {
            TraversalMode::Ground => {
                // A teleport or a carrier may have changed the actor's height.
                let y = if (self.line_y - position.y).abs() <= MAX_STEP_HEIGHT {
                    self.line_y
                } else {
                    position.y
                };
                let from = position.with_y(y);
                (
                    Ray::new(from, to),
                    stop_distance.min(from.distance(to) * MAX_ARRIVAL_HEIGHT / (to.y - y).abs()),
                )
            }
            _ if terrain.map.is_flat_for(mode) => {
                (Ray::new(position.with_y(0.0), to.with_y(0.0)), stop_distance)
            }
            _ => (Ray::new(position, to), stop_distance),
        }
    }

    /// Returns the actor's position after it has moved `length` meters from `previous` to the point `on_line`
    /// of `segment`.
    fn resolve_position(
        &mut self,
        on_line: Vec3,
        length: f32,
        previous: Vec3,
        segment: Ray,
        terrain: &Terrain<'_>,
    ) -> Vec3 {
        match self.get_filter(terrain).mode {
            TraversalMode::Ground => {
                self.line_y = on_line.y;
                on_line
                    .with_y(terrain.map.floors.find_path_height(on_line, segment.to.y).unwrap_or(previous.y))
            }
            mode if terrain.map.is_flat_for(mode) => {
                let fraction = (length / to_xz(previous).distance(to_xz(self.goal))).min(1.0);
                let climb = (self.goal.y - previous.y) * fraction;
                on_line.with_y(previous.y + if climb.is_finite() { climb } else { 0.0 })
            }
            _ => on_line,
        }
    }
}

/// Moves the actor along its path for `seconds`, and returns the outcome if the task ended.
pub(super) fn follow_path(
    actor: &mut Actor,
    travel: &mut Travel,
    seconds: f32,
    terrain: &Terrain<'_>,
) -> Option<Outcome> {
    let mode = travel.get_filter(terrain).mode;
    let mut distance_budget = (travel.speed * actor.steering.speed_scale * seconds).max(0.0);
    for _ in 0..MAX_SEGMENTS {
        let (segment, stop_distance) = travel.get_segment(actor.position, terrain);
        let from = segment.from;
        let distance = segment.from.distance(segment.to);
        let remaining = (distance - stop_distance).max(0.0);
        if remaining > ARRIVAL_EPSILON {
            if distance_budget <= 0.0 {
                return None;
            }
            let mut length = distance_budget.min(remaining);
            let nudged_direction = get_nudged_direction(
                actor.steering.nudge,
                segment,
                length,
                remaining,
                travel.get_filter(terrain),
                terrain,
            );
            let direction = nudged_direction.unwrap_or((segment.to - from) / distance);
            if (!travel.is_facing_segment || nudged_direction.is_some()) && to_xz(direction) != Vec2::ZERO {
                actor.set_heading(direction_to_heading(to_xz(direction)));
                travel.is_facing_segment = nudged_direction.is_none();
            }
            if travel.avoid_safe_areas && terrain.enters_safe_area(Ray::new(from, from + direction * length))
            {
                // The safe area was enabled after the path was planned.
                if !travel.plan_path(actor.position, terrain) {
                    return Some(Outcome::Failed(Failure::NoPath));
                }
                continue;
            }
            let probe_length = (length + DOOR_STOP_DISTANCE).min(remaining) + ARRIVAL_EPSILON;
            let door = terrain.find_first_shut_door(Ray::new(from, from + direction * probe_length), mode);
            if let Some((_, fraction)) = door {
                length = (fraction * probe_length - DOOR_STOP_DISTANCE).clamp(0.0, length);
            }
            let on_line = if length == distance { segment.to } else { from + direction * length };
            actor.move_to(travel.resolve_position(on_line, length, actor.position, segment, terrain));
            if let Some((door, _)) = door {
                let door = &terrain.map.doors[door];
                return Some(Outcome::Step { label: door.label.clone(), entity: door.actor.into() });
            }
            distance_budget -= length;
            if remaining - length > ARRIVAL_EPSILON {
                return None;
            }
        }
        if travel.corners.pop().is_none() {
            return if terrain.map.is_flat_for(mode) {
                climb_to_goal(actor, travel, distance_budget)
            } else {
                Some(Outcome::Done)
            };
        }
        travel.is_facing_segment = false;
    }
    None
}

/// On a flat map an actor gains height as it moves. This covers the height that remains once it is directly
/// below or above its goal.
fn climb_to_goal(actor: &mut Actor, travel: &Travel, distance_budget: f32) -> Option<Outcome> {
    let tolerance =
        if travel.stop_within > 0.0 { travel.stop_within.max(FLAT_MAP_HEIGHT_TOLERANCE) } else { 0.0 };
    let rise = travel.goal.y - actor.position.y;
    let remaining = rise.abs() - tolerance;
    if remaining > 0.01 {
        actor.move_to(actor.position + Vec3::Y * distance_budget.min(remaining).copysign(rise));
    }
    (remaining - distance_budget <= 0.01).then_some(Outcome::Done)
}

/// Returns the direction after `nudge` is applied, or `None` if the segment is nearly complete or that
/// direction is blocked.
fn get_nudged_direction(
    nudge: Vec2,
    segment: Ray,
    length: f32,
    remaining: f32,
    filter: PathFilter<'_>,
    terrain: &Terrain<'_>,
) -> Option<Vec3> {
    if nudge == Vec2::ZERO || remaining < LOOK_AHEAD.max(2.0 * length) {
        return None;
    }
    let ahead = (segment.to - segment.from).normalize_or_zero() * LOOK_AHEAD;
    let direction = (ahead + from_xz(nudge.clamp_length_max(0.75 * LOOK_AHEAD), 0.0)).normalize_or_zero();
    let is_open = |from, to| terrain.is_traversable(Ray::new(from, to), filter);
    let point_at = |distance| segment.from + direction * distance;
    (is_open(segment.from, point_at(length + OBSTACLE_MARGIN)) && is_open(point_at(length), segment.to))
        .then_some(direction)
}
