//! The state of the running timed operation.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::migration::remap::{Remap, Remapper, remap_fields};
use crate::runtime::spatial::waypoint_index::WaypointId;
use crate::runtime::storage::{Column, impl_rows};
use crate::table::Time;

/// The movement mode of an `<engage>`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum EngageMode {
    #[default]
    Stand,
    /// Moving toward the enemy.
    Close,
    /// Moving to a point within attack range of an enemy that no path reaches.
    Vantage,
    Back,
}

#[derive(Default)]
pub(crate) struct ActiveOpColumn {
    current: Column<Option<ActiveOp>>,
}

impl_rows!(ActiveOpColumn { current }, prefetch { current: 2 });

impl ActiveOpColumn {
    pub fn is_in_use(&self) -> bool {
        self.current.is_in_use()
    }
}

/// The state of a timed operation.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum ActiveOp {
    /// Waiting for the game's answer or for the deadline, with no other state.
    Command,
    #[serde(rename = "Travel")]
    Move(MoveState),
    Rotate {
        heading: f32,
    },
    Melee {
        attacking: Option<Handle>,
    },
    Watch(Handle),
    Claim {
        of: Handle,
        label: u64,
        won: Option<bool>,
    },
}

impl Remap for ActiveOp {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        match self {
            Self::Command | Self::Rotate { .. } => {}
            Self::Move(move_state) => move_state.remap(remapper),
            Self::Melee { attacking } => attacking.remap(remapper),
            Self::Watch(entity) | Self::Claim { of: entity, .. } => entity.remap(remapper),
        }
    }
}

/// The state of one movement.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct MoveState {
    pub goal: Vec3,
    pub stop_within: f32,
    pub turn_rate: f32,
    #[serde(rename = "quarry")]
    pub target: Option<Handle>,
    /// The heading that a chase's offsets are relative to. For `<engage>`, the speed at which the enemy recedes.
    pub approach: f32,
    /// The position to flee from, as of the last plan. For `<engage>`, the enemy's position at the last beat.
    #[serde(rename = "fleeing")]
    pub threat_position: Vec3,
    /// The waypoint that the NPC is moving to.
    pub waypoint: Option<WaypointId>,
    #[serde(rename = "came_from")]
    pub previous_waypoint: Option<WaypointId>,
    /// The number of points of a named path that the NPC has passed.
    #[serde(rename = "passed")]
    pub path_index: u32,
    /// The NPC's position when the movement was interrupted.
    pub stopped_at: Option<Vec3>,
    /// With `start_speed`, the initial condition for `ramp`.
    #[serde(rename = "began")]
    pub start_time: Time,
    #[serde(rename = "first_speed")]
    pub start_speed: f32,
    #[serde(rename = "footwork")]
    pub engage_mode: EngageMode,
    /// True if the NPC was within range horizontally but not vertically, so the game must move it to the exact
    /// goal.
    #[serde(rename = "climbs")]
    pub needs_exact_arrival: bool,
}

remap_fields!(MoveState { goal, target, threat_position, stopped_at; unchanged: stop_within, turn_rate, approach, waypoint, previous_waypoint, path_index, start_time, start_speed, engage_mode, needs_exact_arrival });

pub(crate) type ActiveOpRef<'a> = ComponentRef<'a, ActiveOpColumn>;

impl<'a> ActiveOpRef<'a> {
    #[inline]
    pub fn get(self) -> Option<&'a ActiveOp> {
        self.columns.current.get(self.row).as_ref()
    }
}

pub(crate) type ActiveOpMut<'a> = ComponentMut<'a, ActiveOpColumn>;

impl ActiveOpMut<'_> {
    #[inline]
    pub fn set(&mut self, active_op: ActiveOp) {
        *self.columns.current.get_mut(self.row) = Some(active_op);
    }

    #[inline]
    pub fn take(&mut self) -> Option<ActiveOp> {
        self.columns.current.get_existing_mut(self.row)?.take()
    }
}
