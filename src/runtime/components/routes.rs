//! The remaining waypoints of each `<wander>`.

use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::migration::layout::Migration;
use crate::runtime::spatial::waypoint_index::WaypointId;
use crate::runtime::storage::{ListColumn, impl_rows};
use crate::table::BehaviorId;

#[derive(Default)]
pub(crate) struct Routes {
    /// The waypoints that are still to come, the next one last.
    legs: ListColumn<(RouteKey, WaypointId)>,
}

impl_rows!(Routes { legs });

/// Identifies the `<wander>` of a route: its behavior, and its nesting depth in `<step>` routines.
pub(crate) type RouteKey = (BehaviorId, u8);

pub(crate) type SavedRoutes = Vec<(RouteKey, WaypointId)>;

pub(crate) type RoutesRef<'a> = ComponentRef<'a, Routes>;

impl<'a> RoutesRef<'a> {
    #[inline]
    pub fn save(self) -> SavedRoutes {
        self.columns.legs.get(self.row).to_vec()
    }
}

pub(crate) type RoutesMut<'a> = ComponentMut<'a, Routes>;

impl RoutesMut<'_> {
    #[inline]
    pub fn load(&mut self, saved: SavedRoutes, migration: &Migration) {
        let legs = saved.into_iter().filter_map(|((old_id, step_depth), id)| {
            Some(((migration.map_behavior(old_id)?, step_depth), id))
        });
        self.columns.legs.extend(self.row, legs);
    }

    /// Replaces the route of `key`. `waypoints` yields the goal first.
    #[inline]
    pub fn set_route(&mut self, key: RouteKey, waypoints: impl Iterator<Item = WaypointId>) {
        let legs = &mut self.columns.legs;
        legs.retain(self.row, |(owner, _)| *owner != key);
        legs.extend(self.row, waypoints.map(|waypoint| (key, waypoint)));
    }

    /// Removes the next waypoint from the route of `key`.
    #[inline]
    pub fn pop_waypoint(&mut self, key: RouteKey) -> Option<WaypointId> {
        let legs = &mut self.columns.legs;
        let index = legs.get(self.row).iter().rposition(|(owner, _)| *owner == key)?;
        legs.remove(self.row, index).map(|(_, waypoint)| waypoint)
    }
}
