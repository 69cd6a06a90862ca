//! Shapes. A `Vec2` is a point's X and Z.

use glam::{Vec2, Vec3};

/// Explicit constants, because the standard conversions do not guarantee the same bits on every platform.
pub(crate) const RADIANS_PER_DEGREE: f32 = std::f32::consts::PI / 180.0;
const DEGREES_PER_RADIAN: f32 = 57.29578;

pub(crate) fn to_xz(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}

pub(crate) fn from_xz(point: Vec2, y: f32) -> Vec3 {
    Vec3::new(point.x, y, point.y)
}

/// Returns the unit vector of `heading`, which is in degrees.
pub(crate) fn heading_to_direction(heading: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(heading * RADIANS_PER_DEGREE);
    Vec2::new(-sin, -cos)
}

/// Returns the heading of `offset`, in degrees.
pub(crate) fn direction_to_heading(offset: Vec2) -> f32 {
    wrap_heading(libm::atan2f(-offset.x, -offset.y) * DEGREES_PER_RADIAN)
}

/// Wraps `heading` into `0.0..360.0`.
pub(crate) fn wrap_heading(heading: f32) -> f32 {
    let heading = heading.rem_euclid(360.0);
    if heading > 0.0 && heading < 360.0 { heading } else { 0.0 }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub from: Vec2,
    pub to: Vec2,
}

impl Segment {
    pub fn new(from: Vec2, to: Vec2) -> Self {
        Self { from, to }
    }

    /// Returns the fraction in (0, 1] at which `ray` crosses this segment. 0 is excluded, so that an actor on
    /// a wall can leave it.
    pub fn intersect_ray(self, ray: Segment) -> Option<f32> {
        /// Walls are extended by this fraction of their length, so that no ray passes through a corner.
        const OVERLAP: f32 = 1e-5;
        let ray_vector = ray.to - ray.from;
        let edge = self.to - self.from;
        let offset = self.from - ray.from;
        let cross = ray_vector.perp_dot(edge);
        let on_ray = offset.perp_dot(edge) / cross;
        let on_self = offset.perp_dot(ray_vector) / cross;
        (on_ray > 0.0 && on_ray <= 1.0 && (-OVERLAP..=1.0 + OVERLAP).contains(&on_self)).then_some(on_ray)
    }

    pub fn distance_to(self, point: Vec2) -> f32 {
        let edge = self.to - self.from;
        let fraction = (point - self.from).dot(edge) / edge.length_squared().max(f32::MIN_POSITIVE);
        point.distance(self.from + edge * fraction.clamp(0.0, 1.0))
    }
}

/// A line segment in 3D. A *fraction* is a position along it, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub from: Vec3,
    pub to: Vec3,
}

impl Ray {
    pub fn new(from: Vec3, to: Vec3) -> Self {
        Self { from, to }
    }

    /// Projects it onto the XZ plane.
    pub fn to_xz(self) -> Segment {
        Segment::new(to_xz(self.from), to_xz(self.to))
    }

    pub fn point_at(self, fraction: f32) -> Vec3 {
        self.from + (self.to - self.from) * fraction
    }

    /// Returns the fractions at which it enters and leaves a box.
    pub fn clip_to_box(self, min: Vec3, max: Vec3) -> Option<(f32, f32)> {
        let ray_vector = self.to - self.from;
        let mut entry = 0.0_f32;
        let mut exit = 1.0_f32;
        for axis in 0..3 {
            let low = min[axis] - self.from[axis];
            let high = max[axis] - self.from[axis];
            if ray_vector[axis] != 0.0 {
                let low = low / ray_vector[axis];
                let high = high / ray_vector[axis];
                entry = entry.max(low.min(high));
                exit = exit.min(low.max(high));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (entry <= exit).then_some((entry, exit))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Area {
    Rectangle { min: Vec2, max: Vec2 },
    Circle { center: Vec2, radius: f32 },
}

impl Area {
    pub fn contains(self, point: Vec2) -> bool {
        match self {
            Self::Rectangle { min, max } => point.cmpge(min).all() && point.cmple(max).all(),
            Self::Circle { center, radius } => point.distance_squared(center) <= radius * radius,
        }
    }

    /// Returns the minimum and maximum corner of its bounding box.
    pub fn extent(self) -> (Vec2, Vec2) {
        match self {
            Self::Rectangle { min, max } => (min, max),
            Self::Circle { center, radius } => (center - radius, center + radius),
        }
    }

    /// Returns the fraction at which `ray` enters the area. A ray that starts inside gives `None`.
    pub fn find_entry(self, ray: Segment) -> Option<f32> {
        if self.contains(ray.from) {
            return None;
        }
        let ray_vector = ray.to - ray.from;
        let fraction = match self {
            Self::Rectangle { min, max } => {
                let ray = Ray::new(from_xz(ray.from, 0.0), from_xz(ray.to, 0.0));
                ray.clip_to_box(from_xz(min, 0.0), from_xz(max, 0.0))?.0
            }
            Self::Circle { center, radius } => {
                let offset = center - ray.from;
                let length = ray_vector.length_squared();
                let projection = offset.dot(ray_vector);
                (projection
                    - (projection * projection - length * (offset.length_squared() - radius * radius)).sqrt())
                    / length
            }
        };
        (0.0..=1.0).contains(&fraction).then_some(fraction)
    }

    /// Returns the corners of an enclosing polygon, at least `margin` from the edge.
    pub fn corners(self, margin: f32) -> Vec<Vec2> {
        match self {
            Self::Rectangle { min, max } => {
                let min = min - margin;
                let max = max + margin;
                vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
            }
            // The sides of a 12-gon come 3.5% nearer to the center than its corners.
            Self::Circle { center, radius } => (0..12)
                .map(|index| center + heading_to_direction(index as f32 * 30.0) * (radius * 1.04 + margin))
                .collect(),
        }
    }
}

/// The vertical extent of a wall or a zone.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HeightRange {
    /// The Y of its bottom.
    pub base_y: f32,
    /// With `None`, the range is unbounded in both directions.
    pub height: Option<f32>,
}

impl HeightRange {
    /// Whether it overlaps the heights from `low` to `high`.
    pub fn overlaps(self, low: f32, high: f32) -> bool {
        self.height.is_none_or(|height| low < self.base_y + height && high >= self.base_y)
    }
}

/// An area, on one storey or on all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Zone {
    pub area: Area,
    pub height_range: HeightRange,
}

impl Zone {
    /// Returns the bottom and the top, both lowered slightly: an actor just below the base is inside, and one
    /// standing on the top is not.
    fn y_bounds(self) -> (f32, f32) {
        const MARGIN: f32 = 0.05;
        let bottom = self.height_range.base_y - MARGIN;
        self.height_range
            .height
            .map_or((f32::NEG_INFINITY, f32::INFINITY), |height| (bottom, bottom + height))
    }

    pub fn contains(self, point: Vec3) -> bool {
        let (bottom, top) = self.y_bounds();
        self.area.contains(to_xz(point)) && (bottom..=top).contains(&point.y)
    }

    /// Returns the fraction at which `ray` enters the zone. A ray that starts inside gives `None`.
    pub fn find_entry(self, ray: Ray) -> Option<f32> {
        if self.height_range.height.is_none() {
            return self.area.find_entry(ray.to_xz());
        }
        let (bottom, top) = self.y_bounds();
        let (first, last) = ray.clip_to_box(Vec3::NEG_INFINITY.with_y(bottom), Vec3::INFINITY.with_y(top))?;
        let clipped = Ray::new(ray.point_at(first), ray.point_at(last)).to_xz();
        let from_above = (first > 0.0 && self.area.contains(clipped.from)).then_some(0.0);
        Some(first + (last - first) * from_above.or_else(|| self.area.find_entry(clipped))?)
    }
}
