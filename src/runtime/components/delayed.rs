//! The perceptions that an NPC has scheduled for later.

use serde::{Deserialize, Serialize};

use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::messages::stimulus::Stimulus;
use crate::runtime::migration::remap::remap_fields;
use crate::runtime::storage::{ListColumn, impl_rows};
use crate::table::{Audience, Time};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DelayedPerception {
    #[serde(rename = "at")]
    pub time: Time,
    pub stimulus: Stimulus,
    pub audience: Audience,
    pub range: f32,
}

remap_fields!(DelayedPerception { stimulus; unchanged: time, audience, range });

#[derive(Default)]
pub(crate) struct DelayedQueue {
    /// Sorted by `time`, ascending.
    queue: ListColumn<DelayedPerception>,
}

impl_rows!(DelayedQueue { queue });

pub(crate) type SavedDelayed = Vec<DelayedPerception>;

pub(crate) type DelayedRef<'a> = ComponentRef<'a, DelayedQueue>;

impl<'a> DelayedRef<'a> {
    #[inline]
    pub fn save(self) -> SavedDelayed {
        self.columns.queue.get(self.row).to_vec()
    }

    #[inline]
    pub fn queue(self) -> &'a [DelayedPerception] {
        self.columns.queue.get(self.row)
    }
}

pub(crate) type DelayedMut<'a> = ComponentMut<'a, DelayedQueue>;

impl DelayedMut<'_> {
    /// Inserts `delayed` after every entry that is due no later.
    #[inline]
    pub fn insert(&mut self, delayed: DelayedPerception) {
        let queue = &mut self.columns.queue;
        let index = queue.get(self.row).partition_point(|other| other.time <= delayed.time);
        queue.insert(self.row, index, delayed);
    }

    #[inline]
    pub fn pop_first(&mut self) -> Option<DelayedPerception> {
        self.columns.queue.remove(self.row, 0)
    }

    #[inline]
    pub fn extend(&mut self, saved: SavedDelayed) {
        self.columns.queue.extend(self.row, saved);
    }
}
