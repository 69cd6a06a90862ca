//! A k-d tree with bounding boxes, for nearest-neighbor searches.

use glam::Vec3;

use crate::geometry::get_direction;

const LEAF_SIZE: usize = 12;

#[derive(Clone, Copy)]
pub(crate) struct TreePoint {
    pub position: Vec3,
    /// An entity slot, or an index into the caller's list.
    pub index: u32,
    /// Breaks ties in distance: the lower value counts as nearer.
    pub order: u32,
    pub tags: TagMask,
}

/// A Bloom filter of tag names. Masks that share a tag share a bit.
#[derive(Clone, Copy, Default)]
pub(crate) struct TagMask(u32);

impl TagMask {
    /// The bit that every point has. In a query, it matches every point.
    pub const UNTAGGED: Self = Self(1 << 31);

    pub fn with_tag(self, key: u64) -> Self {
        Self(self.0 | 1 << (key % 31))
    }
}

/// The parameters of a nearest-neighbor search.
#[derive(Clone, Copy)]
pub(crate) struct NearestQuery {
    pub center: Vec3,
    pub range: f32,
    /// True if the caller's distances may ignore height.
    pub is_flat: bool,
    /// The search may skip points that have none of these tags.
    pub tags: TagMask,
    /// The search may skip points outside this sector.
    pub sector: Option<Sector>,
}

/// A conservative horizontal bound on a view cone around the center of a [`NearestQuery`].
#[derive(Clone, Copy)]
pub(crate) struct Sector {
    /// The inward normals of its two edges.
    normals: [Vec3; 2],
    /// True if the sector is the intersection of the two half-planes, false if it is their union.
    is_convex: bool,
    /// Points within this distance count in every direction.
    inner_radius: f32,
}

impl Sector {
    /// Degrees added on each side, and meters added to the inner radius, to cover rounding.
    const MARGIN: f32 = 0.1;

    /// `None` if a cone of `fov` degrees excludes nothing.
    pub fn new(heading: f32, fov: f32, inner_radius: f32) -> Option<Self> {
        let half_angle = fov.max(0.0) / 2.0 + Self::MARGIN;
        (half_angle < 180.0).then(|| Self {
            normals: [get_direction(heading + half_angle - 90.0), get_direction(heading - half_angle + 90.0)],
            is_convex: half_angle <= 90.0,
            inner_radius: inner_radius.max(0.0) + Self::MARGIN,
        })
    }

    /// False only if no point of the box from `min` to `max`, relative to the center, is inside.
    fn may_intersect(&self, min: Vec3, max: Vec3) -> bool {
        let [left_normal, right_normal] = self.normals;
        let left = (left_normal * min).max(left_normal * max).element_sum() >= 0.0;
        let right = (right_normal * min).max(right_normal * max).element_sum() >= 0.0;
        let is_in_angle = if self.is_convex { left && right } else { left || right };
        is_in_angle
            || Vec3::ZERO.max(min).min(max).with_y(0.0).length_squared()
                <= self.inner_radius * self.inner_radius
    }
}

impl NearestQuery {
    pub fn within(center: Vec3, range: f32) -> Self {
        Self { center, range, is_flat: false, tags: TagMask::UNTAGGED, sector: None }
    }

    /// False only for a point outside the sector.
    pub fn may_contain(&self, point: Vec3) -> bool {
        self.may_contain_box(point, point)
    }

    fn may_contain_box(&self, min: Vec3, max: Vec3) -> bool {
        self.sector.is_none_or(|sector| sector.may_intersect(min - self.center, max - self.center))
    }

    pub fn get_limit(&self) -> SearchLimit {
        SearchLimit { distance: self.range, order: u32::MAX }
    }
}

/// The greatest distance, and the greatest order at that distance, that a search still accepts.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct SearchLimit {
    pub distance: f32,
    pub order: u32,
}

impl SearchLimit {
    pub const DONE: Self = Self { distance: -1.0, order: 0 };
}

#[derive(Clone, Copy, Default)]
struct TreeNode {
    min: Vec3,
    max: Vec3,
    min_order: u32,
    tags: TagMask,
}

impl TreeNode {
    /// A lower bound on the distance and order of the node's points.
    fn get_lower_bound(&self, query: &NearestQuery) -> SearchLimit {
        let offset = query.center.max(self.min).min(self.max) - query.center;
        let distance = if query.is_flat { offset.with_y(0.0) } else { offset }.length();
        SearchLimit { distance, order: self.min_order }
    }
}

/// Node `n` has the children `2n` and `2n + 1`, and each has half of its points.
#[derive(Default)]
pub(crate) struct KdTree {
    points: Vec<TreePoint>,
    nodes: Vec<TreeNode>,
}

impl KdTree {
    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    pub fn clear(&mut self) {
        self.points.clear();
    }

    /// Replaces the contents with `points`, whose positions must be finite.
    pub fn rebuild(&mut self, points: impl Iterator<Item = TreePoint>) {
        self.points.clear();
        self.points.extend(points);
        self.nodes.resize(2 * self.points.len().div_ceil(LEAF_SIZE).next_power_of_two(), TreeNode::default());
        build_node(&mut self.nodes, 1, &mut self.points);
    }

    /// Visits every point within the limit, and some beyond it. `visit` returns the new limit. Nearer points tend
    /// to come first, so the limit shrinks quickly.
    pub fn search(&self, query: &NearestQuery, mut visit: impl FnMut(&TreePoint) -> SearchLimit) {
        self.search_node(1, &self.points, query, &mut query.get_limit(), &mut visit);
    }

    fn search_node(
        &self,
        node_index: usize,
        points: &[TreePoint],
        query: &NearestQuery,
        limit: &mut SearchLimit,
        visit: &mut impl FnMut(&TreePoint) -> SearchLimit,
    ) {
        if points.len() <= LEAF_SIZE {
            for point in points {
                *limit = visit(point);
            }
            return;
        }
        let (low, high) = points.split_at(points.len() / 2);
        // Not `array::map`, which is not inlined with 16 codegen units.
        let low_bound = self.nodes[2 * node_index].get_lower_bound(query);
        let high_bound = self.nodes[2 * node_index + 1].get_lower_bound(query);
        let mut halves = [(low_bound, 2 * node_index, low), (high_bound, 2 * node_index + 1, high)];
        if high_bound < low_bound {
            halves.swap(0, 1);
        }
        for (lower_bound, child_index, child_points) in halves {
            let child = &self.nodes[child_index];
            if lower_bound <= *limit
                && child.tags.0 & query.tags.0 != 0
                && query.may_contain_box(child.min, child.max)
            {
                self.search_node(child_index, child_points, query, limit, visit);
            }
        }
    }
}

fn build_node(nodes: &mut [TreeNode], node_index: usize, points: &mut [TreePoint]) {
    let empty = TreeNode { min: Vec3::MAX, max: Vec3::MIN, min_order: u32::MAX, tags: TagMask::UNTAGGED };
    nodes[node_index] = points.iter().fold(empty, |bounds, point| TreeNode {
        min: bounds.min.min(point.position),
        max: bounds.max.max(point.position),
        min_order: bounds.min_order.min(point.order),
        tags: TagMask(bounds.tags.0 | point.tags.0),
    });
    if points.len() > LEAF_SIZE {
        let axis = (nodes[node_index].max - nodes[node_index].min).max_position();
        let middle = points.len() / 2;
        points.select_nth_unstable_by(middle, |a, b| {
            a.position[axis].total_cmp(&b.position[axis]).then(a.order.cmp(&b.order))
        });
        let (low, high) = points.split_at_mut(middle);
        build_node(nodes, 2 * node_index, low);
        build_node(nodes, 2 * node_index + 1, high);
    }
}
