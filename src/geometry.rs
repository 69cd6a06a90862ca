//! Headings, pitches and distances, the same on every platform.

use glam::Vec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pose {
    pub position: Vec3,
    pub heading: f32,
}

/// False for NaN too. Squares of larger coordinates would overflow.
pub(crate) fn is_valid_position(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(1e18)).all()
}

pub(crate) fn flatten(offset: Vec3) -> Vec3 {
    Vec3::new(offset.x, 0.0, offset.z)
}

pub(crate) fn get_flat_distance(a: Vec3, b: Vec3) -> f32 {
    flatten(a - b).length()
}

/// Points that are farther apart in Y, in meters, are on different levels (rule W1).
const LEVEL_HEIGHT: f32 = 2.0;

pub(crate) fn is_level(a: Vec3, b: Vec3) -> bool {
    (a.y - b.y).abs() <= LEVEL_HEIGHT
}

pub(crate) fn round_to_meters(point: Vec3) -> [i32; 3] {
    point.to_array().map(|coordinate| libm::roundf(coordinate) as i32)
}

/// Meters by which a distance may exceed a range through rounding.
pub(crate) const RANGE_TOLERANCE: f32 = 1e-4;

/// The area of a search.
#[derive(Clone, Copy)]
pub(crate) struct Circle {
    pub center: Vec3,
    pub radius: f32,
}

impl Circle {
    pub fn new(center: Vec3, radius: f32) -> Self {
        Self { center, radius }
    }
}

/// Used instead of `f32::to_radians`, whose precision is unspecified.
pub(crate) fn to_radians(degrees: f32) -> f32 {
    degrees * (std::f32::consts::PI / 180.0)
}

pub(crate) fn to_degrees(radians: f32) -> f32 {
    radians * 57.295_78
}

/// The unit vector of a heading: 0 is -Z and 90 is -X.
pub(crate) fn get_direction(heading: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(to_radians(heading));
    Vec3::new(-sin, 0.0, -cos)
}

/// The heading from one point to another; `None` when one is above the other.
pub(crate) fn get_bearing(from: Vec3, to: Vec3) -> Option<f32> {
    let offset = flatten(to - from);
    (offset.length_squared() > 1e-8).then(|| wrap_heading(to_degrees(libm::atan2f(-offset.x, -offset.z))))
}

/// Degrees above the horizontal, from one point to another.
pub(crate) fn get_pitch(from: Vec3, to: Vec3) -> f32 {
    if from.y == to.y { 0.0 } else { to_degrees(libm::atan2f(to.y - from.y, get_flat_distance(from, to))) }
}

/// The vertical extent of a view, in degrees.
#[derive(Clone, Copy)]
pub(crate) struct VerticalView {
    pub pitch: f32,
    pub fov: f32,
}

impl VerticalView {
    /// From this `fov` on, nothing is too high or too low.
    pub const ALL: f32 = 180.0;

    /// Whether the view from `eye` includes any part of a body of `height` that stands at `feet`.
    pub fn covers(self, eye: Vec3, feet: Vec3, height: f32) -> bool {
        let half_fov = self.fov / 2.0 + 1e-3;
        self.fov >= Self::ALL
            || (get_pitch(eye, feet) <= self.pitch + half_fov
                && get_pitch(eye, feet + Vec3::Y * height) >= self.pitch - half_fov)
    }
}

/// Normalizes `heading` to the range `0.0..360.0`.
pub(crate) fn wrap_heading(heading: f32) -> f32 {
    // The same as `rem_euclid`, which is slow.
    let wrapped = match heading {
        -360.0..0.0 => heading + 360.0,
        0.0..360.0 => heading,
        360.0..720.0 => heading - 360.0,
        _ => heading.rem_euclid(360.0),
    };
    if wrapped < 360.0 { wrapped + 0.0 } else { 0.0 }
}

/// The shorter turn between two headings, from -180 to 180.
pub(crate) fn get_turn_angle(from: f32, to: f32) -> f32 {
    wrap_heading(to - from + 180.0) - 180.0
}

/// Whether `to` is in a flat cone that is `fov` degrees wide.
pub(crate) fn is_in_cone(eye: Pose, fov: f32, to: Vec3) -> bool {
    let half_fov = fov / 2.0 + 1e-3;
    half_fov >= 180.0
        || get_bearing(eye.position, to)
            .is_none_or(|bearing| get_turn_angle(eye.heading, bearing).abs() <= half_fov)
}
