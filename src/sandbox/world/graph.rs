//! Visibility graphs over the navigation nodes.

use std::sync::OnceLock;

use glam::{Vec2, Vec3};

use super::floors::{Floor, MAX_STEP_HEIGHT};
use super::geometry::{Ray, Segment, to_xz};
use super::grid::Grid;
use super::map::{Map, TraversalMode, Wall};
use super::nav_nodes;
use super::occlusion::{self, DIRECTION_COUNT};
use crate::Medium;

/// Up to this many nodes, all mutually visible nodes are linked and paths are optimal. In a larger graph, a
/// node links only to the nearest `MAX_LINKS_PER_SECTOR` in each sector, which keeps a search local.
const MAX_SMALL_GRAPH_NODES: usize = 400;
const MAX_LINKS_PER_SECTOR: usize = 2;

/// In a large graph, the search around a path endpoint widens until it finds this many visible nodes.
const MIN_ENDPOINT_NODES: usize = 6;

#[derive(Debug)]
pub(crate) struct Graphs {
    ground: Graph,
    air: OnceLock<Graph>,
    water: OnceLock<Graph>,
}

impl Graphs {
    pub fn new(map: &Map) -> Self {
        Self {
            ground: Graph::new(
                map,
                nav_nodes::build_ground_nodes(map),
                map.get_traversal_mode(Medium::Ground),
            ),
            air: OnceLock::new(),
            water: OnceLock::new(),
        }
    }

    pub(super) fn get_graph(&self, map: &Map, mode: TraversalMode) -> &Graph {
        let build = |nodes: fn(&Map) -> Vec<Vec3>| move || Graph::new(map, nodes(map), mode);
        match mode {
            TraversalMode::Air if map.has_height => self.air.get_or_init(build(nav_nodes::build_air_nodes)),
            TraversalMode::Water => self.water.get_or_init(build(nav_nodes::build_water_nodes)),
            _ => &self.ground,
        }
    }
}

#[derive(Debug)]
pub(super) struct Graph {
    pub nodes: Vec<Vec3>,
    mode: TraversalMode,
    grid: Grid,
    /// The minimum and maximum corner of the nodes' bounding box.
    extent: (Vec2, Vec2),
    /// The minimum search radius for links, so that the foot of a ramp links to its top.
    longest_ramp: f32,
    /// The links of each node, computed on first use. They ignore doors and safe areas, which change during a
    /// run.
    links: Vec<OnceLock<Vec<u32>>>,
}

impl Graph {
    fn new(map: &Map, nodes: Vec<Vec3>, mode: TraversalMode) -> Self {
        let grid = Grid::from_segments(nodes.iter().map(|&node| Segment::new(to_xz(node), to_xz(node))));
        let ramps = map.floors.iter().filter(|floor| floor.is_ramp());
        let longest_ramp = ramps.map(Floor::max_diameter).fold(0.0, f32::max);
        let extent = (nodes.iter().map(|&node| to_xz(node)))
            .fold((Vec2::MAX, Vec2::MIN), |(min, max), point| (min.min(point), max.max(point)));
        Self { links: vec![OnceLock::new(); nodes.len()], nodes, mode, grid, extent, longest_ramp }
    }

    pub fn is_small(&self) -> bool {
        self.nodes.len() <= MAX_SMALL_GRAPH_NODES
    }

    /// Returns all nodes in rings of increasing radius around `point`, each ring with its outer radius.
    fn iter_rings(&self, point: Vec3) -> impl Iterator<Item = (Vec<usize>, f32)> {
        let mut inner = -1.0;
        let mut outer = if self.is_small() { f32::INFINITY } else { 10.0 };
        let mut remaining_count = self.nodes.len();
        std::iter::from_fn(move || {
            if remaining_count == 0 || inner == f32::INFINITY {
                return None;
            }
            let is_in_ring = |&node: &usize| {
                let distance = to_xz(point).distance(to_xz(self.nodes[node]));
                distance > inner && distance <= outer
            };
            let mut ring: Vec<_> = self.grid.query_radius(to_xz(point), outer).filter(is_in_ring).collect();
            ring.sort_unstable();
            ring.dedup();
            remaining_count -= ring.len();
            inner = outer;
            outer *= 2.0;
            Some((ring, inner))
        })
    }

    /// Whether no node beyond `radius` can be linked, in any direction that is not yet full.
    fn is_search_complete(
        &self,
        map: &Map,
        mode: TraversalMode,
        from: Vec3,
        radius: f32,
        is_full: impl Fn(usize) -> bool,
    ) -> bool {
        // The search need not go past the current floor, whose edge has nodes that connect to the next.
        let mut current_floors =
            map.floors.query_point(to_xz(from)).filter(|(_, y)| (y - from.y).abs() <= MAX_STEP_HEIGHT);
        if radius <= self.longest_ramp {
            false
        } else if self.is_small()
            || (0..DIRECTION_COUNT).all(&is_full)
            || (mode == TraversalMode::Ground
                && current_floors.all(|(floor, _)| floor.max_diameter() < radius))
        {
            true
        } else {
            let occluded = occlusion::find_occluded_directions(map, mode, from, radius, self.extent);
            (0..DIRECTION_COUNT).all(|direction| occluded[direction] || is_full(direction))
        }
    }

    pub fn get_links(&self, map: &Map, node: u32) -> &[u32] {
        self.links[node as usize].get_or_init(|| {
            let from = self.nodes[node as usize];
            let max_links = if self.is_small() { usize::MAX } else { MAX_LINKS_PER_SECTOR };
            // Most nodes are rejected cheaply: they are farther than those found, or behind the sector's last
            // blocking wall.
            let mut nearest = [const { Vec::<(f32, u32)>::new() }; 3 * DIRECTION_COUNT];
            let mut last_blockers = [None::<&Wall>; 3 * DIRECTION_COUNT];
            for (ring, radius) in self.iter_rings(from) {
                for other in ring.into_iter().filter(|&other| other != node as usize) {
                    let ray = Ray::new(from, self.nodes[other]);
                    let sector = get_sector(ray.to - from);
                    let link = (from.distance_squared(ray.to), other as u32);
                    let nearest = &mut nearest[sector];
                    let last_blocker = &mut last_blockers[sector];
                    let insert_index = nearest.partition_point(|existing| *existing < link);
                    if insert_index >= max_links
                        || last_blocker.is_some_and(|wall| wall.intersect_ray(ray, self.mode).is_some())
                    {
                        continue;
                    }
                    if let Some(wall) = map.find_blocking_wall(ray, self.mode) {
                        *last_blocker = Some(wall);
                    } else if !map.ground_blocks_ray(ray, self.mode) {
                        nearest.insert(insert_index, link);
                        nearest.truncate(max_links);
                    }
                }
                let is_full = |direction: usize| {
                    nearest[3 * direction..][..3].iter().any(|links| links.len() == max_links)
                };
                if self.is_search_complete(map, self.mode, from, radius, is_full) {
                    break;
                }
            }
            nearest.into_iter().flatten().map(|(_, other)| other).collect()
        })
    }

    /// Returns the sorted indices of the nodes near `point` that `is_reachable` accepts.
    pub fn find_nearby_nodes(
        &self,
        map: &Map,
        mode: TraversalMode,
        point: Vec3,
        is_reachable: impl Fn(Vec3) -> bool,
    ) -> Vec<u32> {
        let mut nearby_nodes = Vec::new();
        for (ring, radius) in self.iter_rings(point) {
            nearby_nodes.extend(
                ring.into_iter().filter(|&node| is_reachable(self.nodes[node])).map(|node| node as u32),
            );
            if nearby_nodes.len() >= MIN_ENDPOINT_NODES
                || self.is_search_complete(map, mode, point, radius, |_| false)
            {
                break;
            }
        }
        nearby_nodes.sort_unstable();
        nearby_nodes
    }
}

/// Each direction has three sectors: for level, ascending and descending links.
fn get_sector(offset: Vec3) -> usize {
    let slope = usize::from(offset.y.abs() > 0.01) + usize::from(offset.y < -0.01);
    3 * occlusion::get_direction_index(to_xz(offset)) + slope
}
