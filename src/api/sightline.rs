//! Line-of-sight queries, and the per-tick limit on expensive world queries.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{EntityId, Glass};
use crate::checksum::Checksum;
use crate::geometry::round_to_meters;

/// The query passed to [`World::sightline`](crate::World::sightline).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sightline {
    /// The entity at `from`. If neither end is an entity, this is the NPC that makes the query.
    pub viewer: EntityId,
    /// The entity at `to`, or `None` if `to` is only a position.
    pub target: Option<EntityId>,
    /// The start position, at foot level.
    pub from: Vec3,
    /// The end position, at foot level.
    pub to: Vec3,
    /// `from`, raised to the viewer's [eye level](crate::Body::eye_level).
    pub eye: Vec3,
    /// `to`, raised to the target's eye level. An end without an eye level uses that of the other end.
    pub aim: Vec3,
    /// Whether glass blocks the line.
    pub glass: Glass,
    pub(crate) requester: EntityId,
    pub(crate) starts_at_viewer: bool,
}

impl Sightline {
    /// Returns a key that is stable across repetitions of this query by one NPC, for caching a deferred
    /// raycast. It does not change when the entities move. Ends without an entity are rounded to the nearest
    /// meter.
    pub fn key(&self) -> u64 {
        let from = (!self.starts_at_viewer).then(|| round_to_meters(self.from));
        let to = self.target.is_none().then(|| round_to_meters(self.to));
        let mut checksum = Checksum(0);
        checksum.add(&(self.requester, self.viewer, self.target, from, to, self.glass == Glass::Clear));
        checksum.0
    }
}

/// The result of a [`Sightline`] query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sighting {
    /// Nothing blocks the line.
    Clear,
    /// An obstacle blocks the line.
    Blocked,
    /// The result is not available yet. The NPC uses the previous result, and repeats the query at its next
    /// check.
    Pending,
}

/// The maximum number of expensive [`World`](crate::World) queries per tick. The default is unlimited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[must_use]
pub struct Budget {
    pub(crate) rays: Option<u32>,
    pub(crate) paths: Option<u32>,
}

impl Budget {
    /// Limits the combined calls of `sightline` and `walls_between` to `per_tick`.
    pub fn rays(self, per_tick: u32) -> Self {
        Self { rays: Some(per_tick), ..self }
    }

    /// Limits the calls of `reachable` to `per_tick`.
    pub fn paths(self, per_tick: u32) -> Self {
        Self { paths: Some(per_tick), ..self }
    }
}
