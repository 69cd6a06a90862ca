//! The water volumes, which swimmers cannot leave.

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::geometry::{Ray, to_xz};
use super::grid::Grid;

/// A point this far outside is still in the water.
const EDGE_TOLERANCE: f32 = 0.05;
/// A point on land snaps to the nearest water within this many meters.
const MAX_SNAP_DISTANCE: f32 = 30.0;

/// A box of water.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WaterVolume {
    pub min: Vec3,
    pub max: Vec3,
}

#[derive(Debug, Default)]
pub(crate) struct WaterVolumes {
    volumes: Vec<WaterVolume>,
    grid: Grid,
}

impl WaterVolumes {
    pub fn new(volumes: Vec<WaterVolume>) -> Self {
        Self {
            grid: Grid::from_boxes(
                volumes
                    .iter()
                    .map(|volume| (to_xz(volume.min) - EDGE_TOLERANCE, to_xz(volume.max) + EDGE_TOLERANCE)),
            ),
            volumes,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.volumes.is_empty()
    }

    pub fn volumes(&self) -> &[WaterVolume] {
        &self.volumes
    }

    /// Returns the nearest point of the water, if it is within `MAX_SNAP_DISTANCE` of `position`.
    pub fn find_nearest_point(&self, position: Vec3) -> Option<Vec3> {
        let volumes =
            self.grid.query_radius(to_xz(position), MAX_SNAP_DISTANCE).map(|index| self.volumes[index]);
        let points = volumes
            .map(|volume| position.clamp(volume.min, volume.max))
            .filter(|point| point.distance(position) <= MAX_SNAP_DISTANCE);
        points.min_by(|a, b| a.distance(position).total_cmp(&b.distance(position)))
    }

    /// Whether all of a ray is in the water.
    pub fn contains_ray(&self, ray: Ray) -> bool {
        let mut intervals = SmallVec::<[(f32, f32); 4]>::new();
        self.grid.any_along(ray.to_xz(), |index| {
            let volume = &self.volumes[index];
            if let Some(interval) = ray.clip_to_box(volume.min - EDGE_TOLERANCE, volume.max + EDGE_TOLERANCE)
            {
                intervals.push(interval);
            }
            false
        });
        intervals.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let join = |end: f32, (entry, exit): (f32, f32)| if entry <= end { end.max(exit) } else { end };
        intervals.into_iter().fold(0.0, join) == 1.0
    }

    /// Returns the center of each volume, and of each overlap of two volumes.
    pub fn iter_centers(&self) -> impl Iterator<Item = Vec3> {
        self.volumes.iter().flat_map(|volume| {
            self.grid.query_box(to_xz(volume.min), to_xz(volume.max)).filter_map(|other| {
                let min = volume.min.max(self.volumes[other].min);
                let max = volume.max.min(self.volumes[other].max);
                min.cmple(max + EDGE_TOLERANCE).all().then(|| min.midpoint(max))
            })
        })
    }

    /// Returns the center Y of each volume that is above or below `position`.
    pub fn iter_center_heights(&self, position: Vec2) -> impl Iterator<Item = f32> {
        self.grid
            .query_radius(position, 0.0)
            .map(|index| self.volumes[index].min.y.midpoint(self.volumes[index].max.y))
    }
}
