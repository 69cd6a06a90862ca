//! Pathfinding around walls and between storeys: A* over the visibility graph.

use glam::Vec3;
use indexmap::IndexSet;
use pathfinding::directed::astar::astar;

use super::geometry::{Ray, Zone};
use super::graph::Graph;
use super::map::TraversalMode;
use super::terrain::Terrain;
use crate::EntityId;

/// A swimmer's goal may be this many meters from the water.
const MAX_GOAL_DISTANCE_FROM_WATER: f32 = 2.0;
/// The maximum number of nodes that `is_goal_enclosed` visits.
const MAX_ENCLOSURE_NODES: usize = 40;

/// The constraints on a path.
#[derive(Clone, Copy)]
pub(crate) struct PathFilter<'a> {
    pub mode: TraversalMode,
    pub avoid_safe_areas: bool,
    /// Doors that it must not use.
    pub avoid: &'a [EntityId],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Start,
    Corner(u32),
    Goal,
}

impl Terrain<'_> {
    /// Whether an actor may move straight along `ray`. Shut doors do not block it.
    pub fn is_traversable(&self, ray: Ray, filter: PathFilter<'_>) -> bool {
        !self.map.leaves_bounds(ray)
            && !self.map.blocks_ray(ray, filter.mode)
            && !self.is_excluded_by_filter(ray, filter)
    }

    fn is_excluded_by_filter(&self, ray: Ray, filter: PathFilter<'_>) -> bool {
        let is_avoided = |door: usize| filter.avoid.contains(&self.map.doors[door].actor.into());
        (filter.avoid_safe_areas && self.enters_safe_area(ray))
            || (!filter.avoid.is_empty() && self.map.crosses_door(ray, filter.mode, is_avoided))
    }

    /// Where a path between two points begins and ends. On a flat map both are at Y 0.
    pub fn resolve_endpoints(&self, start: Vec3, goal: Vec3, mode: TraversalMode) -> Option<(Vec3, Vec3)> {
        match mode {
            TraversalMode::Ground => {
                self.map.floors.find_landing_position(start).zip(self.map.floors.find_standing_position(goal))
            }
            TraversalMode::Water => self
                .map
                .water
                .find_nearest_point(goal)
                .filter(|point| point.distance(goal) <= MAX_GOAL_DISTANCE_FROM_WATER)
                .map(|point| (start, point)),
            _ if self.map.is_flat_for(mode) => Some((start.with_y(0.0), goal.with_y(0.0))),
            _ => Some((start, goal)),
        }
    }

    /// Whether `goal_nodes` lie in a small connected component that has none of `start_nodes`. A* would
    /// search the whole map to find that out.
    fn is_goal_enclosed(
        &self,
        graph: &Graph,
        goal_nodes: &[u32],
        start_nodes: &[u32],
        filter: PathFilter<'_>,
    ) -> bool {
        let point = |corner: u32| graph.nodes[corner as usize];
        let mut component: IndexSet<u32> = goal_nodes.iter().copied().collect();
        for next in 0..MAX_ENCLOSURE_NODES {
            let Some(&corner) = component.get_index(next) else { return true };
            if start_nodes.binary_search(&corner).is_ok() {
                break;
            }
            let is_usable_link =
                |&&other: &&u32| !self.is_excluded_by_filter(Ray::new(point(other), point(corner)), filter);
            component.extend(graph.get_links(self.map, corner).iter().filter(is_usable_link));
            if component.len() > MAX_ENCLOSURE_NODES {
                break;
            }
        }
        false
    }

    /// Returns the corners of a path from `start` to `goal`, in reverse order.
    pub fn find_path(&self, start: Vec3, goal: Vec3, filter: PathFilter<'_>) -> Option<Vec<Vec3>> {
        let (start, goal) = self.resolve_endpoints(start, goal, filter.mode)?;
        let is_open = |from, to| self.is_traversable(Ray::new(from, to), filter);
        if is_open(start, goal) {
            return Some(Vec::new());
        }
        let excludes_start = |zone: Zone| !zone.contains(start);
        if self.map.leaves_bounds(Ray::new(start, goal))
            || (!filter.mode.ignores_ground() && self.map.holes_at(goal).any(excludes_start))
            || (filter.avoid_safe_areas && self.safe_areas_at(goal).any(excludes_start))
        {
            return None;
        }
        let graph = self.graphs.get_graph(self.map, filter.mode);
        let goal_nodes =
            Some(graph.find_nearby_nodes(self.map, filter.mode, goal, |corner| is_open(corner, goal)))
                .filter(|goal_nodes| !goal_nodes.is_empty())?;
        let start_nodes =
            graph.find_nearby_nodes(self.map, filter.mode, start, |corner| is_open(start, corner));
        if !graph.is_small() && self.is_goal_enclosed(graph, &goal_nodes, &start_nodes, filter) {
            return None;
        }
        let point = |node| match node {
            Node::Start => start,
            Node::Corner(corner) => graph.nodes[corner as usize],
            Node::Goal => goal,
        };
        let successors = |&node: &Node| {
            let (links, links_to_goal) = match node {
                Node::Start => (&start_nodes[..], false),
                Node::Corner(corner) => {
                    (graph.get_links(self.map, corner), goal_nodes.binary_search(&corner).is_ok())
                }
                Node::Goal => (&[][..], false),
            };
            (links.iter().map(|&corner| Node::Corner(corner)))
                .filter(move |&next| !self.is_excluded_by_filter(Ray::new(point(node), point(next)), filter))
                .chain(links_to_goal.then_some(Node::Goal))
                .map(move |next| (next, distance_in_millimeters(point(node), point(next)) + 1))
        };
        let (nodes, _) = astar(
            &Node::Start,
            successors,
            |&node| distance_in_millimeters(point(node), goal),
            |&node| node == Node::Goal,
        )?;

        // Remove each corner that a straight segment can bypass.
        let mut corners = Vec::new();
        let mut from = start;
        for pair in nodes[1..].windows(2) {
            if !is_open(from, point(pair[1])) {
                from = point(pair[0]);
                corners.push(from);
            }
        }
        corners.reverse();
        Some(corners)
    }
}

fn distance_in_millimeters(from: Vec3, to: Vec3) -> u64 {
    (from.distance(to).min(1e10) * 1000.0) as u64
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::super::geometry::{HeightRange, Segment, from_xz};
    use super::super::graph::Graphs;
    use super::super::map::{Map, Wall};
    use super::*;

    const WALKING: PathFilter<'_> =
        PathFilter { mode: TraversalMode::Flat, avoid_safe_areas: true, avoid: &[] };

    fn build_map(lines: impl IntoIterator<Item = [f32; 4]>) -> Map {
        let wall = |[a, b, c, d]: [f32; 4]| Wall {
            line: Segment::new(Vec2::new(a, b), Vec2::new(c, d)),
            height_range: HeightRange::default(),
            glass: false,
        };
        let mut map = Map::default();
        map.walls.extend(lines.into_iter().map(wall));
        map.build_grids();
        map
    }

    /// Checks that no leg crosses a wall.
    fn measure_path(map: &Map, start: Vec2, goal: Vec2) -> Option<f32> {
        let start = from_xz(start, 0.0);
        let goal = from_xz(goal, 0.0);
        let corners = Terrain::new(map, &Graphs::new(map)).find_path(start, goal, WALKING)?;
        let points: Vec<_> = [goal].into_iter().chain(corners).chain([start]).collect();
        let segments = points.windows(2).map(|segment| Ray::new(segment[1], segment[0]).to_xz());
        assert!(
            segments
                .clone()
                .all(|segment| map.walls.iter().all(|wall| wall.line.intersect_ray(segment).is_none()))
        );
        Some(segments.map(|segment| segment.from.distance(segment.to)).sum())
    }

    #[test]
    fn a_path_takes_the_nearer_end_of_a_wall() {
        let length =
            measure_path(&build_map([[5.0, -2.0, 5.0, 30.0]]), Vec2::ZERO, Vec2::new(10.0, 0.0)).unwrap();
        assert!((11.0..11.3).contains(&length), "{length}");
    }

    #[test]
    fn no_path_passes_through_the_corner_of_a_closed_room() {
        let room = build_map([[1., 1., 5., 1.], [5., 1., 5., 5.], [5., 5., 1., 5.], [1., 5., 1., 1.]]);
        assert_eq!(measure_path(&room, Vec2::ZERO, Vec2::splat(3.0)), None);
        assert_eq!(measure_path(&room, Vec2::splat(3.0), Vec2::ZERO), None);
    }

    #[test]
    fn a_large_maze_is_walked_from_end_to_end() {
        // 200 rows in a box, each open at the other end from the last.
        let rows = (1..=200)
            .map(|row| [(row % 2 * 2) as f32, row as f32 * 3.0, (98 + row % 2 * 2) as f32, row as f32 * 3.0]);
        let maze = build_map(rows.chain([[0., 0., 0., 603.], [100., 0., 100., 603.], [0., 0., 100., 0.]]));
        assert!(!Graphs::new(&maze).get_graph(&maze, TraversalMode::Flat).is_small());
        let length = measure_path(&maze, Vec2::new(50.0, 1.0), Vec2::new(50.0, 602.0)).unwrap();
        assert!((19_200.0..20_000.0).contains(&length), "{length}");
    }
}
