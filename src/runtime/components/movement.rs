//! The state that outlasts one movement: speeds, and the bounds that the NPC is outside.

use serde::{Deserialize, Serialize};

use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::storage::{Column, impl_rows};
use crate::table::Time;

#[derive(Default)]
pub(crate) struct MovementColumn {
    state: Column<MovementState>,
}

impl_rows!(MovementColumn { state }, prefetch { state: 1 });

/// The state that persists between movements.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct MovementState {
    /// From `<vel_source>`.
    #[serde(rename = "vel")]
    pub default_speed: Option<f32>,
    speed_scale: Option<f64>,
    /// The speed of the latest movement, and the time at which a movement last ended.
    #[serde(rename = "last")]
    last_move: (f32, Time),
    outside_region: bool,
    outside_home: bool,
}

pub(crate) type MovementRef<'a> = ComponentRef<'a, MovementColumn>;

impl<'a> MovementRef<'a> {
    #[inline]
    pub fn save(self) -> MovementState {
        *self.columns.state.get(self.row)
    }

    #[inline]
    pub fn get_speed_scale(self) -> f64 {
        self.save().speed_scale.unwrap_or(1.0)
    }

    #[inline]
    pub fn is_out_of_bounds(self) -> bool {
        self.save().outside_region
    }

    #[inline]
    pub fn get_last_speed(self) -> f32 {
        self.save().last_move.0
    }

    /// The speed of the latest movement, and the time at which a movement last ended.
    #[inline]
    pub fn get_last_movement(self) -> (f32, Time) {
        self.columns.state.get(self.row).last_move
    }
}

pub(crate) type MovementMut<'a> = ComponentMut<'a, MovementColumn>;

impl MovementMut<'_> {
    #[inline]
    pub fn load(&mut self, saved: MovementState) {
        if saved != self.view().save() {
            *self.get_state_mut() = saved;
        }
    }

    #[inline]
    fn get_state_mut(&mut self) -> &mut MovementState {
        self.columns.state.get_mut(self.row)
    }

    #[inline]
    pub fn set_default_speed(&mut self, speed: Option<f32>) {
        self.load(MovementState { default_speed: speed, ..self.view().save() });
    }

    /// Records that the game has stopped executing a movement, so that one that follows at once ramps from its speed.
    #[inline]
    pub fn record_stop(&mut self) {
        self.get_state_mut().last_move.1 = self.now;
    }

    #[inline]
    pub fn set_last_speed(&mut self, speed: f32) {
        self.get_state_mut().last_move.0 = speed;
    }

    #[inline]
    pub fn set_speed_scale(&mut self, scale: f64) {
        self.get_state_mut().speed_scale = Some(scale);
    }

    /// Stores which bounds the NPC is outside. For each that it has crossed, returns whether it is now outside.
    #[inline]
    pub fn update_bounds(&mut self, outside_region: bool, outside_home: Option<bool>) -> [Option<bool>; 2] {
        let state = self.get_state_mut();
        let update = |was_outside: &mut bool, is_outside: bool| {
            (std::mem::replace(was_outside, is_outside) != is_outside).then_some(is_outside)
        };
        [
            update(&mut state.outside_region, outside_region),
            outside_home.and_then(|is_outside| update(&mut state.outside_home, is_outside)),
        ]
    }
}
