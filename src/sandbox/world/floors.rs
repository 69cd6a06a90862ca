//! Floors and ramps: ground height, walkability and occlusion.

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::geometry::{Ray, from_xz, to_xz};
use super::grid::Grid;

/// The height in meters that a walker can step up or down, with a margin for rounding.
pub(crate) const MAX_STEP_HEIGHT: f32 = 0.501;
/// The clearance in meters that a walker needs above its feet.
pub(crate) const HEADROOM: f32 = 1.5;
/// A floor reaches this far past its edges, and a point this far under it is still on it.
const EDGE_TOLERANCE: f32 = 0.05;
/// A point this far under a floor belongs to it, and not to the one below.
const MAX_PENETRATION: f32 = 1.0;
/// A point within this many meters above or below the ground snaps to it.
const MAX_GROUND_OFFSET: f32 = 2.0;

/// A rectangle that is level, or that slopes along its center line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Floor {
    /// One end of the center line.
    from: Vec3,
    /// The unit vector toward the other end, in the XZ plane.
    axis: Vec2,
    slope: f32,
    length: f32,
    half_width: f32,
}

impl Floor {
    pub fn level(min: Vec2, max: Vec2, y: f32) -> Self {
        let middle = min.y.midpoint(max.y);
        Self::ramp(Vec3::new(min.x, y, middle), Vec3::new(max.x, y, middle), max.y - min.y)
    }

    pub fn ramp(from: Vec3, to: Vec3, width: f32) -> Self {
        let length = to_xz(to - from).length().max(f32::MIN_POSITIVE);
        let axis = to_xz(to - from) / length;
        let slope = (to.y - from.y) / length;
        Self { from, axis, slope, length, half_width: width / 2.0 }
    }

    pub fn is_ramp(&self) -> bool {
        self.slope != 0.0
    }

    pub fn length(&self) -> f32 {
        self.length
    }

    /// An upper bound on the distance between two of its points, in the XZ plane.
    pub fn max_diameter(&self) -> f32 {
        self.length + 2.0 * (self.half_width + EDGE_TOLERANCE)
    }

    pub fn half_width(&self) -> f32 {
        self.half_width
    }

    /// Returns the point of its plane that is `along` meters along the center line and `lateral` meters
    /// beside it.
    pub fn point(&self, along: f32, lateral: f32) -> Vec3 {
        self.from + from_xz(self.axis * along + self.axis.perp() * lateral, self.slope * along)
    }

    /// Returns the corners in winding order.
    pub fn corners(&self) -> [Vec3; 4] {
        self.outline(0.0)
    }

    /// Its corners, if it were `margin` larger on every side.
    pub fn outline(&self, margin: f32) -> [Vec3; 4] {
        let near = -margin;
        let far = self.length + margin;
        let side = self.half_width + margin;
        [(near, -side), (far, -side), (far, side), (near, side)]
            .map(|(along, lateral)| self.point(along, lateral))
    }

    /// Returns the minimum and maximum corner of its bounding box in the XZ plane.
    pub fn extent(&self) -> (Vec2, Vec2) {
        let corners = self.outline(EDGE_TOLERANCE).map(to_xz);
        corners
            .into_iter()
            .fold((corners[0], corners[0]), |(min, max), corner| (min.min(corner), max.max(corner)))
    }

    /// Returns the distance along the center line at which it is `rise` above its lower end, if it gets that
    /// high.
    pub fn find_distance_at_rise(&self, rise: f32) -> Option<f32> {
        let run = Some(rise / self.slope.abs()).filter(|&run| run < self.length)?;
        Some(if self.slope > 0.0 { run } else { self.length - run })
    }

    /// Converts `point` to local coordinates: X along the center line, Y above the surface, Z beside the
    /// line.
    fn localize_point(&self, point: Vec3) -> Vec3 {
        let offset = point - self.from;
        let along = to_xz(offset).dot(self.axis);
        Vec3::new(along, offset.y - self.slope * along, self.axis.perp_dot(to_xz(offset)))
    }

    fn covers(&self, local: Vec3) -> bool {
        (-EDGE_TOLERANCE..=self.length + EDGE_TOLERANCE).contains(&local.x)
            && local.z.abs() <= self.half_width + EDGE_TOLERANCE
    }

    /// Returns its Y at `point`, if it covers that point.
    pub fn height_at(&self, point: Vec2) -> Option<f32> {
        let local = self.localize_point(from_xz(point, 0.0));
        self.covers(local).then(|| self.from.y + self.slope * local.x.clamp(0.0, self.length))
    }

    /// Returns the fractions between which `ray` is over the floor, at a height from `low` to `high` above
    /// it.
    fn clip_ray(&self, ray: Ray, low: f32, high: f32) -> Option<(f32, f32)> {
        let side = self.half_width + EDGE_TOLERANCE;
        Ray::new(self.localize_point(ray.from), self.localize_point(ray.to)).clip_to_box(
            Vec3::new(-EDGE_TOLERANCE, low, -side),
            Vec3::new(self.length + EDGE_TOLERANCE, high, side),
        )
    }

    /// The maximum vertical distance between its surface and a walker's path segment.
    fn height_tolerance(&self) -> f32 {
        if self.is_ramp() { MAX_STEP_HEIGHT / 2.0 } else { MAX_STEP_HEIGHT }
    }

    /// Returns the fractions between which the floor is too high above `ray` to step onto, and too low to
    /// walk under.
    fn clip_to_low_clearance(&self, ray: Ray) -> Option<(f32, f32)> {
        self.clip_ray(ray, -HEADROOM, -MAX_STEP_HEIGHT - EDGE_TOLERANCE)
    }

    /// Returns the corners of the part that blocks a walker at height `y`.
    pub fn get_low_clearance_corners(&self, y: f32) -> Option<[Vec2; 4]> {
        let center_line = Ray::new(self.from.with_y(y), self.point(self.length, 0.0).with_y(y));
        let (near, far) = self.clip_to_low_clearance(center_line)?;
        let side = self.half_width;
        let corners = [(near, -side), (far, -side), (far, side), (near, side)];
        Some(corners.map(|(fraction, lateral)| to_xz(self.point(fraction * self.length, lateral))))
    }

    /// Returns the fraction at which `ray` passes through the floor.
    fn intersect_ray(&self, ray: Ray) -> Option<f32> {
        let local = Ray::new(self.localize_point(ray.from), self.localize_point(ray.to));
        let first = local.from.y + EDGE_TOLERANCE;
        let last = local.to.y + EDGE_TOLERANCE;
        let fraction = ((first < 0.0) != (last < 0.0)).then(|| first / (first - last))?;
        self.covers(local.point_at(fraction)).then_some(fraction)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Floors {
    floors: Vec<Floor>,
    grid: Grid,
}

impl Floors {
    pub fn new(floors: Vec<Floor>) -> Self {
        Self { grid: Grid::from_boxes(floors.iter().map(Floor::extent)), floors }
    }

    pub fn is_empty(&self) -> bool {
        self.floors.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Floor> + Clone {
        self.floors.iter()
    }

    /// Returns the floors that may overlap a box, possibly with duplicates.
    pub fn query_box(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = &Floor> {
        self.grid.query_box(min, max).map(|floor| &self.floors[floor])
    }

    /// Returns the floors that cover `point`, each with its Y there.
    pub fn query_point(&self, point: Vec2) -> impl Iterator<Item = (&Floor, f32)> {
        self.query_box(point, point).filter_map(move |floor| Some((floor, floor.height_at(point)?)))
    }

    /// Whether a walker can step from one end of a ramp onto another floor.
    pub fn is_ramp_end_connected(&self, ramp: &Floor, along: f32) -> bool {
        [-1.0, 0.0, 1.0].into_iter().map(|side| ramp.point(along, side * ramp.half_width)).any(|end| {
            self.query_point(to_xz(end))
                .any(|(other, y)| other != ramp && (y - end.y).abs() <= MAX_STEP_HEIGHT)
        })
    }

    /// Projects `position` onto the floor that it is on, or else the first below it, or else the first above
    /// it.
    pub fn find_ground(&self, position: Vec3) -> Option<Vec3> {
        let rank = |y: f32| match y - position.y {
            rise if rise.abs() <= MAX_STEP_HEIGHT / 2.0 => (0, rise.abs()),
            rise if rise <= MAX_PENETRATION => (1, -rise),
            rise => (2, rise),
        };
        let heights = self.query_point(to_xz(position)).map(|(_, y)| (rank(y), y));
        heights
            .reduce(|best, candidate| if candidate.0 < best.0 { candidate } else { best })
            .map(|(_, y)| position.with_y(y))
    }

    /// Returns the ground at `position`, if it is within `MAX_GROUND_OFFSET`.
    pub fn find_standing_position(&self, position: Vec3) -> Option<Vec3> {
        self.find_ground(position).filter(|ground| (ground.y - position.y).abs() <= MAX_GROUND_OFFSET)
    }

    /// Returns the point at which an actor dropped at `position` lands.
    pub fn find_landing_position(&self, position: Vec3) -> Option<Vec3> {
        self.find_ground(position).filter(|ground| ground.y <= position.y + MAX_PENETRATION)
    }

    /// Returns the ground height at the point `on_line` of a supported segment. Where a ramp leaves a floor,
    /// it picks the surface nearer to `target_y`.
    pub fn find_path_height(&self, on_line: Vec3, target_y: f32) -> Option<f32> {
        let near = self
            .query_point(to_xz(on_line))
            .filter(|(floor, y)| (y - on_line.y).abs() <= floor.height_tolerance());
        near.map(|(_, y)| y).min_by(|a, b| (a - target_y).abs().total_cmp(&(b - target_y).abs()))
    }

    /// Returns the ground height after a short step from `from` to `to`, or `None` if an edge blocks the
    /// step.
    pub fn find_step_height(&self, from: Vec3, to: Vec2) -> Option<f32> {
        let near = self.query_point(to).filter(|(floor, y)| {
            // The slope adds to the step height only for a walker on the ramp or at its foot.
            let climb = (floor.slope * (to - to_xz(from)).dot(floor.axis)).abs();
            (y - from.y).abs()
                <= MAX_STEP_HEIGHT + if floor.localize_point(from).y > -MAX_STEP_HEIGHT { climb } else { 0.0 }
        });
        let (floor, y) = near.max_by(|a, b| a.1.total_cmp(&b.1))?;
        (floor.is_ramp() || !self.has_low_clearance(from_xz(to, y)) || self.has_low_clearance(from))
            .then_some(y)
    }

    /// Whether a floor above `position` leaves less than `HEADROOM`.
    pub fn has_low_clearance(&self, position: Vec3) -> bool {
        self.query_point(to_xz(position))
            .any(|(floor, _)| floor.clip_to_low_clearance(Ray::new(position, position)).is_some())
    }

    /// Whether a walker has ground under it all along a ray, with no step that is too high.
    pub fn supports_ray(&self, ray: Ray) -> bool {
        // A ramp may rise through the floor above, as if that had a stairwell.
        let is_level = (ray.to.y - ray.from.y).abs() <= MAX_STEP_HEIGHT;
        let mut intervals = SmallVec::<[(f32, f32, usize); 8]>::new();
        let is_blocked = self.grid.any_along(ray.to_xz(), |index| {
            let floor = &self.floors[index];
            let interval = floor.clip_ray(ray, -floor.height_tolerance(), floor.height_tolerance());
            if let Some((entry, exit)) = interval {
                intervals.push((entry, exit, index));
            }
            is_level
                && floor.clip_to_low_clearance(ray).is_some_and(|(entry, exit)| entry > 0.0 && exit < 1.0)
        });
        if is_blocked {
            return false;
        }
        intervals.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.2.cmp(&b.2)));
        intervals.dedup();
        let mut reached = SmallVec::<[(f32, usize); 4]>::new();
        intervals.into_iter().any(|(entry, exit, index)| {
            reached.retain(|&mut (end, _)| end >= entry);
            let can_step_from = |&(end, previous): &(f32, usize)| {
                [entry, end.min(exit)].map(|fraction| ray.point_at(fraction)).into_iter().any(|point| {
                    (self.floors[index].localize_point(point).y
                        - self.floors[previous].localize_point(point).y)
                        .abs()
                        <= MAX_STEP_HEIGHT
                })
            };
            let is_reached = entry == 0.0 || reached.iter().any(can_step_from);
            if is_reached {
                reached.push((exit, index));
            }
            is_reached && exit == 1.0
        })
    }

    /// Whether `test` holds for a fraction at which `ray` passes through a floor.
    pub fn any_intersection(&self, ray: Ray, mut test: impl FnMut(f32) -> bool) -> bool {
        self.grid.any_along(ray.to_xz(), |floor| self.floors[floor].intersect_ray(ray).is_some_and(&mut test))
    }

    /// Returns the point `height` above `feet`, limited by the ceiling. A ramp has no ceiling, since it may
    /// rise through the floor above.
    pub fn raise_point(&self, feet: Vec3, height: f32) -> Vec3 {
        let mut top = feet.y + height;
        let mut on_ramp = false;
        let mut on_level = false;
        for (floor, y) in self.query_point(to_xz(feet)) {
            if y > feet.y + EDGE_TOLERANCE {
                top = top.min(y - 2.0 * EDGE_TOLERANCE);
            } else if y >= feet.y - EDGE_TOLERANCE {
                if floor.is_ramp() {
                    on_ramp = true;
                } else {
                    on_level = true;
                }
            }
        }
        feet.with_y(if on_ramp && !on_level { feet.y + height } else { top.max(feet.y) })
    }
}
