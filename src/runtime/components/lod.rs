//! An NPC's level of detail and its sleep (rules T7 and T8).

use serde::{Deserialize, Serialize};

use crate::runtime::components::view::{ComponentMut, ComponentRef, StateChange};
use crate::runtime::spatial::spatial_log::NoiseEvent;
use crate::runtime::storage::{Column, impl_rows};
use crate::table::Time;

pub(crate) const MAX_INTERVAL_SCALE: u8 = 100;

#[derive(Default)]
pub(crate) struct Lod {
    /// The number of beats skipped for each beat that runs.
    skipped_beats: Column<u8>,
    sleep: Column<Option<Sleep>>,
}

impl_rows!(Lod { skipped_beats, sleep });

impl Lod {
    pub fn is_in_use(&self) -> bool {
        self.sleep.is_in_use()
    }
}

/// The time at which an NPC fell asleep.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sleep {
    /// On the NPC's clock, which keeps running during sleep.
    pub since: Time,
    /// The last minute of the game clock whose `time` events the NPC has processed.
    pub minute: i64,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedLod {
    #[serde(rename = "skipped")]
    skipped_beats: u8,
    sleep: Option<Sleep>,
}

impl SavedLod {
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    pub fn is_asleep(&self) -> bool {
        self.sleep.is_some()
    }
}

pub(crate) type LodRef<'a> = ComponentRef<'a, Lod>;

impl<'a> LodRef<'a> {
    /// Returns the factor by which the type's beat interval is multiplied.
    #[inline]
    pub fn get_interval_scale(self) -> u8 {
        self.columns.skipped_beats.get(self.row) + 1
    }

    #[inline]
    pub fn scale_interval(self, interval: Time) -> Time {
        Time(interval.0.saturating_mul(self.get_interval_scale().into()))
    }

    /// Scales `declared_interval`, but not beyond [`NoiseEvent::LIFETIME`], so that no noise expires between
    /// checks.
    #[inline]
    pub fn get_sense_interval(self, declared_interval: Time) -> Time {
        self.scale_interval(declared_interval).min(NoiseEvent::LIFETIME.max(declared_interval))
    }

    #[inline]
    pub fn is_asleep(self) -> bool {
        self.columns.sleep.get(self.row).is_some()
    }

    /// Returns true if the NPC is paused or asleep. It then has no command in the game and holds no slot.
    #[inline]
    pub fn is_dormant(self) -> bool {
        self.core.paused || self.is_asleep()
    }

    #[inline]
    pub fn save(self) -> SavedLod {
        SavedLod {
            skipped_beats: *self.columns.skipped_beats.get(self.row),
            sleep: *self.columns.sleep.get(self.row),
        }
    }
}

pub(crate) type LodMut<'a> = ComponentMut<'a, Lod>;

impl LodMut<'_> {
    #[inline]
    pub fn load(&mut self, saved: SavedLod) {
        let SavedLod { skipped_beats, sleep } = saved;
        if skipped_beats > 0 {
            *self.columns.skipped_beats.get_mut(self.row) = skipped_beats.min(MAX_INTERVAL_SCALE - 1);
        }
        if sleep.is_some() {
            *self.columns.sleep.get_mut(self.row) = sleep;
        }
    }

    /// `scale` is from 1 to [`MAX_INTERVAL_SCALE`].
    #[inline]
    pub fn set_interval_scale(&mut self, scale: u8) {
        *self.columns.skipped_beats.get_mut(self.row) = scale - 1;
        self.mark_changed(StateChange::SETTINGS);
    }

    /// An NPC that is asleep already keeps its earlier `sleep`.
    #[inline]
    pub fn begin_sleep(&mut self, sleep: Sleep) {
        self.columns.sleep.get_mut(self.row).get_or_insert(sleep);
        self.mark_changed(StateChange::STATUS | StateChange::SETTINGS);
    }

    #[inline]
    pub fn take_sleep(&mut self) -> Option<Sleep> {
        self.columns.sleep.get_existing_mut(self.row).and_then(Option::take)
    }
}
