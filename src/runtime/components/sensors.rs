//! The result of each sense's last check.

use serde::Serialize;

use crate::api::Handle;
use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::storage::{ListColumn, impl_rows};
use crate::table::{SenseId, Time};

#[derive(Default)]
pub(crate) struct Sensors {
    /// Indexed by `SenseId`.
    sensors: ListColumn<Sensor>,
}

impl_rows!(Sensors { sensors }, prefetch { sensors: 2 });

#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Sensor {
    /// True if the last check detected something.
    pub active: bool,
    pub last_active: Time,
    pub nearest: Option<Handle>,
}

pub(crate) type SensorsRef<'a> = ComponentRef<'a, Sensors>;

impl<'a> SensorsRef<'a> {
    #[inline]
    pub fn sensors(self) -> &'a [Sensor] {
        self.columns.sensors.get(self.row)
    }
}

pub(crate) type SensorsMut<'a> = ComponentMut<'a, Sensors>;

impl SensorsMut<'_> {
    #[inline]
    fn get_sensor_mut(&mut self, id: SenseId) -> &mut Sensor {
        &mut self.columns.sensors.get_mut(self.row)[id.index()]
    }

    #[inline]
    pub fn set_active(&mut self, id: SenseId, is_active: bool) {
        let now = self.now;
        let sensor = self.get_sensor_mut(id);
        if is_active || sensor.active {
            sensor.active = is_active;
            sensor.last_active = now;
        }
    }

    /// Gives the NPC `count` blank sensors.
    #[inline]
    pub fn reset_sensors(&mut self, count: usize) {
        self.columns.sensors.fill(self.row, count, Sensor::default());
    }

    #[inline]
    pub fn deactivate_all(&mut self) {
        self.columns.sensors.get_mut(self.row).fill(Sensor::default());
    }

    #[inline]
    pub fn set_sensor(&mut self, id: SenseId, state: Sensor) {
        *self.get_sensor_mut(id) = state;
    }

    /// Stores the nearest entity that the sense `id` detects, and returns the previous one.
    #[inline]
    pub fn replace_nearest(&mut self, id: SenseId, nearest: Option<Handle>) -> Option<Handle> {
        std::mem::replace(&mut self.get_sensor_mut(id).nearest, nearest)
    }
}
