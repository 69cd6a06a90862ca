//! Finds the directions in which every straight path is blocked within a radius. The search for navigation
//! nodes stops in those directions, so that its cost does not grow with the map.

use glam::{Vec2, Vec3};

use super::geometry::{Area, Ray, Segment, from_xz, to_xz};
use super::map::{Map, TraversalMode};

/// Four in each quadrant.
pub(super) const DIRECTION_COUNT: usize = 16;

/// Returns the index of the direction that contains `offset`.
pub(super) fn get_direction_index(offset: Vec2) -> usize {
    8 * usize::from(offset.x < 0.0)
        + 4 * usize::from(offset.y < 0.0)
        + (get_quadrant_angle(offset) as usize).min(3)
}

fn get_quadrant_angle(offset: Vec2) -> f32 {
    offset.x.abs() / offset.abs().element_sum() * 4.0
}

/// Returns a monotonic substitute for the angle of `offset`, from 0 to 16. Each direction spans one unit.
fn get_pseudo_angle(offset: Vec2) -> f32 {
    let half = if offset.y < 0.0 { 8.0 - get_quadrant_angle(offset) } else { get_quadrant_angle(offset) };
    if offset.x < 0.0 { 16.0 - half } else { half }
}

/// The pseudo-angle at which each direction starts.
const START_ANGLES: [u8; DIRECTION_COUNT] = [0, 1, 2, 3, 7, 6, 5, 4, 15, 14, 13, 12, 8, 9, 10, 11];

/// For each direction, whether all of it is blocked or outside `extent` within `radius` of `from`.
pub(super) fn find_occluded_directions(
    map: &Map,
    mode: TraversalMode,
    from: Vec3,
    radius: f32,
    extent: (Vec2, Vec2),
) -> [bool; DIRECTION_COUNT] {
    let center = to_xz(from);
    let half_size = 0.7 * radius;
    let mut shadows = Vec::new();
    let mut add_occluder = |line: Segment| {
        let ray = Ray::new(from_xz(line.from - center, 0.0), from_xz(line.to - center, 0.0));
        let clipped = ray.clip_to_box(Vec3::splat(-half_size), Vec3::splat(half_size));
        let Some((first, last)) = clipped.filter(|_| line.distance_to(center) > 0.01) else { return };
        let [first_angle, last_angle] =
            [first, last].map(|fraction| get_pseudo_angle(to_xz(ray.point_at(fraction))));
        let low = first_angle.min(last_angle);
        let high = first_angle.max(last_angle);
        if high - low < 8.0 {
            shadows.push((low, high));
        } else {
            shadows.push((0.0, low));
            shadows.push((high, 16.0));
        }
    };
    let min = extent.0.min(center) - 1.0;
    let max = extent.1.max(center) + 1.0;
    for edge in get_edges(get_rectangle_corners(min, max)) {
        add_occluder(edge);
    }
    if !mode.ignores_ground() {
        let walls = map.grids.walls.query_radius(center, half_size).map(|wall| &map.walls[wall]);
        for wall in walls.filter(|wall| wall.blocks_at_height(mode, from.y)) {
            add_occluder(wall.line);
        }
        let holes = map.grids.holes.query_radius(center, half_size).map(|hole| map.holes[hole]);
        for hole in
            holes.filter(|hole| hole.height_range.overlaps(from.y, from.y) && !hole.area.contains(center))
        {
            match hole.area {
                Area::Rectangle { min, max } => {
                    for edge in get_edges(get_rectangle_corners(min, max)) {
                        add_occluder(edge);
                    }
                }
                Area::Circle { center: middle, radius } => {
                    add_occluder(get_tangent_chord(center, middle, radius))
                }
            }
        }
        if !map.floors.has_low_clearance(from) {
            let floors = map.floors.query_box(center - half_size, center + half_size);
            for edge in floors.filter_map(|floor| floor.get_low_clearance_corners(from.y)).flat_map(get_edges)
            {
                add_occluder(edge);
            }
        }
    }
    shadows.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    START_ANGLES.map(f32::from).map(|start_angle| {
        let join = |end: f32, &(low, high): &(f32, f32)| if low <= end + 1e-5 { end.max(high) } else { end };
        shadows.iter().fold(start_angle, join) >= start_angle + 1.0
    })
}

fn get_rectangle_corners(min: Vec2, max: Vec2) -> [Vec2; 4] {
    [min, min.with_x(max.x), max, min.with_y(max.y)]
}

fn get_edges(corners: [Vec2; 4]) -> impl Iterator<Item = Segment> {
    (0..4).map(move |side| Segment::new(corners[side], corners[(side + 1) % 4]))
}

/// Returns the chord that occludes as much as the circle does, as seen from the outside point `from`.
fn get_tangent_chord(from: Vec2, center: Vec2, radius: f32) -> Segment {
    let toward = from - center;
    let fraction = radius * radius / from.distance_squared(center);
    let middle = center + toward * fraction;
    let half = toward.perp() * (fraction * (1.0 - fraction)).sqrt();
    Segment::new(middle - half, middle + half)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::geometry::{HeightRange, Zone};
    use super::super::map::Wall;
    use super::*;

    fn arbitrary_point() -> impl Strategy<Value = Vec2> {
        (-30..30, -30..30).prop_map(|(x, z)| Vec2::new(x as f32, z as f32))
    }

    fn build_map(lines: impl IntoIterator<Item = Segment>, hole_centers: &[Vec2]) -> Map {
        let mut map = Map::default();
        let height_range = HeightRange::default();
        map.walls.extend(lines.into_iter().map(|line| Wall { line, height_range, glass: false }));
        map.holes.extend(
            hole_centers
                .iter()
                .map(|&center| Zone { area: Area::Circle { center, radius: 4.3 }, height_range }),
        );
        map.build_grids();
        map
    }

    const EXTENT: (Vec2, Vec2) = (Vec2::splat(-30.0), Vec2::splat(30.0));

    #[test]
    fn walls_occlude_every_direction_for_a_walker_and_none_for_a_flier() {
        let room = build_map(get_edges(get_rectangle_corners(Vec2::splat(-3.0), Vec2::splat(4.0))), &[]);
        assert_eq!(
            find_occluded_directions(&room, TraversalMode::Flat, Vec3::ZERO, 10.0, EXTENT),
            [true; DIRECTION_COUNT]
        );
        assert_eq!(
            find_occluded_directions(&room, TraversalMode::Air, Vec3::ZERO, 10.0, EXTENT),
            [false; DIRECTION_COUNT]
        );
    }

    proptest! {
        #[test]
        fn distant_points_in_an_occluded_direction_are_blocked(
            ends in prop::collection::vec((arbitrary_point(), arbitrary_point()), 0..12),
            hole_centers in prop::collection::vec(arbitrary_point(), 0..6), from in arbitrary_point(), goals in prop::collection::vec(arbitrary_point(), 40),
        ) {
            let map = build_map(ends.into_iter().map(|(from, to)| Segment::new(from, to)), &hole_centers);
            let occluded = find_occluded_directions(&map, TraversalMode::Flat, from_xz(from, 0.0), 20.0, EXTENT);
            for to in goals.into_iter().filter(|&to| from.distance(to) > 20.0 && occluded[get_direction_index(to - from)]) {
                prop_assert!(map.blocks_ray(Ray::new(from_xz(from, 0.0), from_xz(to, 0.0)), TraversalMode::Flat));
            }
        }
    }
}
