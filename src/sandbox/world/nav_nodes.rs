//! Generates the nodes of the navigation graphs: the points at which a path may turn.

use glam::{Vec2, Vec3};
use indexmap::IndexSet;

use super::floors::{Floor, HEADROOM, MAX_STEP_HEIGHT};
use super::geometry::{Ray, Segment, from_xz, to_xz};
use super::map::{Map, TraversalMode, Wall};
use crate::Medium;

/// The distance in meters that a path keeps from the end of a wall or the edge of a floor.
const CLEARANCE: f32 = 0.4;

/// The spacing in meters of air nodes along an edge, subject to `MAX_INTERVALS_PER_EDGE`.
const SPACING: f32 = 4.0;
const MAX_INTERVALS_PER_EDGE: f32 = 8.0;

/// Returns the nodes around walls, holes and safe areas on each storey, and at the connections between
/// floors.
pub(super) fn build_ground_nodes(map: &Map) -> Vec<Vec3> {
    let mode = map.get_traversal_mode(Medium::Ground);
    let mut points = Vec::new();
    let mut add_nodes = |point: Vec2, is_relevant_height: &dyn Fn(f32) -> bool| {
        let has_clearance =
            |floor: &Floor, y| floor.is_ramp() || !map.floors.has_low_clearance(from_xz(point, y));
        let storeys = map
            .floors
            .query_point(point)
            .filter(|&(floor, y)| is_relevant_height(y) && has_clearance(floor, y));
        points.extend(storeys.map(|(_, y)| from_xz(point, y)));
        if mode == TraversalMode::Flat {
            points.push(from_xz(point, 0.0));
        }
    };
    for wall in map.barriers() {
        for point in get_wall_corners(wall) {
            add_nodes(point, &|y| wall.blocks_at_height(mode, y));
        }
    }
    for zone in map.holes.iter().chain(map.safe_areas.iter().map(|safe_area| &safe_area.zone)) {
        for point in zone.area.corners(CLEARANCE) {
            add_nodes(point, &|y| zone.height_range.overlaps(y, y + MAX_STEP_HEIGHT));
        }
    }
    for floor in map.floors.iter() {
        // Add nodes around the part that is too low to walk under.
        let side = floor.half_width() + CLEARANCE;
        let side_points = floor.find_distance_at_rise(HEADROOM + CLEARANCE).into_iter();
        let side_points =
            side_points.flat_map(|along| [-side, side].map(|lateral| floor.point(along, lateral)));
        for point in floor.outline(CLEARANCE).into_iter().chain(side_points) {
            let min_rise = if floor.is_ramp() { -MAX_STEP_HEIGHT } else { MAX_STEP_HEIGHT };
            add_nodes(to_xz(point), &|y| (min_rise..=HEADROOM + MAX_STEP_HEIGHT).contains(&(point.y - y)));
        }
    }
    points.extend(map.floors.iter().flat_map(|floor| find_floor_exits(map, floor)));

    let in_doorway = |point: Vec3| {
        let mut door_walls = map.grids.doors.query_radius(to_xz(point), 0.1).map(|door| map.doors[door].wall);
        door_walls
            .any(|wall| wall.line.distance_to(to_xz(point)) < 0.1 && wall.blocks_at_height(mode, point.y))
    };
    deduplicate_points(points.into_iter().filter(|&point| map.is_walkable(point) && !in_doorway(point)))
}

/// Returns the ground nodes, plus nodes around the edges of floors and over the tops of walls.
pub(super) fn build_air_nodes(map: &Map) -> Vec<Vec3> {
    let mut points = build_ground_nodes(map);
    for floor in map.floors.iter() {
        let outline = floor.outline(CLEARANCE);
        let edges = (0..4).flat_map(|side| subdivide_edge(outline[side], outline[(side + 1) % 4]));
        points.extend(edges.flat_map(|point| [point + Vec3::Y * CLEARANCE, point - Vec3::Y * CLEARANCE]));
    }
    for wall in map.barriers() {
        let Some(height) = wall.height_range.height else { continue };
        let [middle, above_top] =
            [height / 2.0, height + CLEARANCE].map(|rise| wall.height_range.base_y + rise);
        points.extend(get_wall_corners(wall).map(|point| from_xz(point, middle)));
        let lateral = (wall.line.to - wall.line.from).normalize_or_zero().perp() * CLEARANCE;
        for lateral in [lateral, -lateral] {
            points.extend(subdivide_edge(
                from_xz(wall.line.from + lateral, above_top),
                from_xz(wall.line.to + lateral, above_top),
            ));
        }
    }
    deduplicate_points(points.into_iter().filter(|&point| map.is_in_bounds(point)))
}

/// Returns the underwater nodes: at the centers and overlaps of the volumes, around walls, and at air nodes.
pub(super) fn build_water_nodes(map: &Map) -> Vec<Vec3> {
    let ends = map.barriers().flat_map(get_wall_corners);
    let ends = ends.flat_map(|point| map.water.iter_center_heights(point).map(move |y| from_xz(point, y)));
    let points = map.water.iter_centers().chain(ends).chain(build_air_nodes(map));
    deduplicate_points(
        points.filter(|&point| map.is_in_bounds(point) && map.water.contains_ray(Ray::new(point, point))),
    )
}

fn get_wall_corners(wall: &Wall) -> [Vec2; 4] {
    let Segment { from, to } = wall.line;
    let along = (to - from).normalize_or_zero() * CLEARANCE;
    let lateral = along.perp();
    [from - along + lateral, from - along - lateral, to + along + lateral, to + along - lateral]
}

/// Returns the ends of a ramp, or the corners of a level floor's overlap with each connected floor.
fn find_floor_exits(map: &Map, floor: &Floor) -> Vec<Vec3> {
    if floor.is_ramp() {
        let side = (floor.half_width() - CLEARANCE).max(0.0);
        let end = |along| [0.0, -side, side].map(|lateral| floor.point(along, lateral));
        return [end(0.0), end(floor.length())].concat();
    }
    let (floor_min, floor_max) = floor.extent();
    let mut exits = Vec::new();
    for other in map.floors.query_box(floor_min, floor_max).filter(|&other| !std::ptr::eq(floor, other)) {
        let (other_min, other_max) = other.extent();
        let min = floor_min.max(other_min);
        let max = floor_max.min(other_max);
        let inset = ((max - min) / 2.0).min(Vec2::splat(CLEARANCE));
        let min = min + inset;
        let max = max - inset;
        for point in [min, max, min.with_x(max.x), min.with_y(max.y)] {
            let heights = floor.height_at(point).zip(other.height_at(point));
            let connected_heights =
                heights.filter(|(floor_y, other)| (floor_y - other).abs() <= MAX_STEP_HEIGHT);
            exits.extend(connected_heights.map(|(floor_y, other)| from_xz(point, floor_y.midpoint(other))));
        }
    }
    exits
}

/// Returns evenly spaced points from `from` to `to`, both included.
fn subdivide_edge(from: Vec3, to: Vec3) -> impl Iterator<Item = Vec3> {
    let interval_count = (from.distance(to) / SPACING).ceil().clamp(2.0, MAX_INTERVALS_PER_EDGE);
    (0..=interval_count as u32).map(move |index| from.lerp(to, index as f32 / interval_count))
}

fn deduplicate_points(points: impl Iterator<Item = Vec3>) -> Vec<Vec3> {
    let mut seen = IndexSet::new();
    points.filter(|point| seen.insert((point * 20.0).round().as_i64vec3())).collect()
}
