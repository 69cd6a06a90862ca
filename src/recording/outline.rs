//! The level geometry that the replay draws.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A piece of the level, for [`Recorder::outline`](crate::Recorder::outline). It only goes on the replay's map.
///
/// ```
/// use npctype::Outline;
///
/// let wall = Outline::wall([0.0, 0.0, -5.0], [0.0, 0.0, 5.0]).height(3.0);
/// let well = Outline::area([[1.0, 0.0, 1.0], [2.0, 0.0, 1.0], [2.0, 0.0, 2.0]]).named("well");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[must_use]
pub struct Outline {
    pub(crate) kind: Shape,
    pub(crate) points: Vec<Vec3>,
    /// If set, the outline is a circle around its first point.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) radius: Option<f32>,
    /// The height above its lowest point.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) height: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) name: Option<String>,
    /// A light's brightness, from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) level: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shape {
    Wall,
    Glass,
    Door,
    GlassDoor,
    Floor,
    Bounds,
    Hole,
    Water,
    SafeArea,
    Light,
    /// The ambient light. It has no points.
    Ambient,
    Path,
    /// Its first point is linked to each of the others.
    Waypoint,
    #[default]
    #[serde(other)]
    Area,
}

impl Outline {
    pub(crate) fn new(kind: Shape, points: impl IntoIterator<Item = impl Into<Vec3>>) -> Self {
        Self { kind, points: points.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// A wall, by the ends of its foot. It cuts the cones of sight. Without a [`height`](Self::height) it is on
    /// every storey.
    pub fn wall(from: impl Into<Vec3>, to: impl Into<Vec3>) -> Self {
        Self::new(Shape::Wall, [from.into(), to.into()])
    }

    /// Ground to walk on, by its corners in order. The heights of the level ones are the replay's storeys, and
    /// one that slopes is a ramp.
    pub fn floor(corners: impl IntoIterator<Item = impl Into<Vec3>>) -> Self {
        Self::new(Shape::Floor, corners)
    }

    /// Water, by the corners of its bed in order. Its [`height`](Self::height) is its depth.
    pub fn water(corners: impl IntoIterator<Item = impl Into<Vec3>>) -> Self {
        Self::new(Shape::Water, corners)
    }

    /// Any other area, by its corners in order.
    pub fn area(corners: impl IntoIterator<Item = impl Into<Vec3>>) -> Self {
        Self::new(Shape::Area, corners)
    }

    /// A line through some points.
    pub fn path(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Self {
        Self::new(Shape::Path, points)
    }

    /// Sets the height above its lowest point, in meters.
    pub fn height(self, meters: f32) -> Self {
        Self { height: Some(meters), ..self }
    }

    /// Sets its label on the map.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.points.iter().all(|point| point.is_finite()) && self.height.is_none_or(f32::is_finite)
    }
}
