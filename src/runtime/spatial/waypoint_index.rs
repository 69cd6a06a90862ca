//! An index of the game's waypoints.

use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;
use std::sync::{PoisonError, RwLock};

use rustc_hash::{FxHashMap, FxHasher};
use serde::{Deserialize, Serialize};

use crate::api::Waypoint;
use crate::runtime::spatial::kd_tree::{KdTree, NearestQuery, SearchLimit, TagMask, TreePoint};
use crate::table::Name;

/// An index into the game's waypoint list, with a hash of the waypoint's name. Another zone or a later version of
/// the level has a different list, in which the waypoint is found by name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WaypointId {
    index: u32,
    /// 1 in a save of format 1, which stored no names.
    name: NonZeroU32,
}

impl WaypointId {
    pub fn new(index: usize, waypoint: &Waypoint) -> Self {
        Self { index: index as u32, name: NonZeroU32::MIN.saturating_add(waypoint.name.key() as u32 | 1) }
    }

    pub fn find(self, waypoints: &[Waypoint]) -> Option<usize> {
        let has_name = |waypoint: &Waypoint| Self::new(0, waypoint).name == self.name;
        let is_index_valid = waypoints
            .get(self.index as usize)
            .is_some_and(|waypoint| has_name(waypoint) || self.name == NonZeroU32::MIN);
        if is_index_valid { Some(self.index as usize) } else { waypoints.iter().position(has_name) }
    }
}

/// A list of at most this length is scanned linearly.
const MAX_LINEAR_SCAN: usize = 64;

/// The game may change its list between any two ticks, so the first search of a tick checks the index.
#[derive(Default)]
pub(crate) struct WaypointIndex(RwLock<WaypointLookup>);

#[derive(Default)]
struct WaypointLookup {
    is_checked: bool,
    fingerprint: u64,
    tree: KdTree,
    /// The index of the first waypoint with each name or alias.
    by_name: FxHashMap<u64, u32>,
}

fn iter_name_keys(waypoint: &Waypoint) -> impl Iterator<Item = u64> {
    waypoint.aliases.iter().map(|(alias, _)| alias).chain([&waypoint.name]).map(Name::key)
}

fn iter_points(waypoints: &[Waypoint]) -> impl Iterator<Item = TreePoint> {
    let finite = (0..).zip(waypoints).filter(|(_, waypoint)| waypoint.position.is_finite());
    finite.map(|(index, waypoint)| TreePoint {
        position: waypoint.position,
        index,
        order: index,
        tags: TagMask::UNTAGGED,
    })
}

impl WaypointIndex {
    pub fn invalidate(&mut self) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).is_checked = false;
    }

    fn with_lookup<T>(&self, waypoints: &[Waypoint], read: impl FnOnce(&WaypointLookup) -> T) -> T {
        let lock_for_reading = || self.0.read().unwrap_or_else(PoisonError::into_inner);
        if !lock_for_reading().is_checked {
            self.0.write().unwrap_or_else(PoisonError::into_inner).refresh(waypoints);
        }
        read(&lock_for_reading())
    }

    /// As [`KdTree::search`].
    pub fn search(
        &self,
        waypoints: &[Waypoint],
        query: &NearestQuery,
        mut visit: impl FnMut(&TreePoint) -> SearchLimit,
    ) {
        if waypoints.len() <= MAX_LINEAR_SCAN {
            for point in iter_points(waypoints) {
                visit(&point);
            }
            return;
        }
        self.with_lookup(waypoints, |lookup| lookup.tree.search(query, visit));
    }

    /// The index of the first waypoint whose name or alias is `name`.
    pub fn find(&self, waypoints: &[Waypoint], name: &Name) -> Option<usize> {
        if waypoints.len() <= MAX_LINEAR_SCAN {
            return waypoints
                .iter()
                .position(|waypoint| iter_name_keys(waypoint).any(|key| key == name.key()));
        }
        self.with_lookup(waypoints, |lookup| lookup.by_name.get(&name.key()).map(|&index| index as usize))
    }
}

impl WaypointLookup {
    fn refresh(&mut self, waypoints: &[Waypoint]) {
        if std::mem::replace(&mut self.is_checked, true) {
            return;
        }
        let mut hasher = FxHasher::default();
        for waypoint in waypoints {
            for coordinate in waypoint.position.to_array() {
                coordinate.to_bits().hash(&mut hasher);
            }
            for key in iter_name_keys(waypoint) {
                key.hash(&mut hasher);
            }
        }
        if std::mem::replace(&mut self.fingerprint, hasher.finish()) != hasher.finish() {
            self.tree.rebuild(iter_points(waypoints));
            self.by_name.clear();
            let named = waypoints.iter().enumerate().rev();
            self.by_name.extend(
                named.flat_map(|(index, waypoint)| {
                    iter_name_keys(waypoint).map(move |key| (key, index as u32))
                }),
            );
        }
    }
}
