//! The range that each nearby player, item or location is in (rule R7).

use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::runtime::builtin_names::RANGE_RADII;
use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::migration::remap::remap_fields;
use crate::runtime::storage::{Column, ListColumn, Rows, impl_rows};
use crate::table::{Subscriptions, Time};

/// The minimum interval between `anyrange` events, in seconds per meter of distance to the entity.
const ANYRANGE_SECONDS_PER_METER: f64 = 0.05;

#[derive(Default)]
pub(crate) struct RangeEvents {
    /// Sorted by `entity`.
    entries: ListColumn<RangeEntry>,
    /// True if the last check dropped an entity. The overflow has already been reported.
    is_overflowing: Column<bool>,
}

impl_rows!(RangeEvents { entries, is_overflowing });

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct RangeEntry {
    pub entity: Handle,
    /// The index of the innermost range that contains the entity. 0 is the outermost.
    #[serde(rename = "ring")]
    pub range_index: u8,
    next_anyrange: Time,
}

remap_fields!(RangeEntry { entity; unchanged: range_index, next_anyrange });

/// Returns the radius of the outermost subscribed range, or 0 if there is none.
pub(crate) fn get_outer_range(subscriptions: Subscriptions) -> f32 {
    let has_ranges =
        subscriptions.player_ranges || subscriptions.item_ranges || subscriptions.location_ranges;
    if has_ranges { RANGE_RADII[usize::from(!subscriptions.anyrange)] } else { 0.0 }
}

pub(crate) type SavedRangeEntries = Vec<RangeEntry>;

pub(crate) type RangeEventsRef<'a> = ComponentRef<'a, RangeEvents>;

impl<'a> RangeEventsRef<'a> {
    #[inline]
    pub fn is_overflowing(self) -> bool {
        *self.columns.is_overflowing.get(self.row)
    }

    #[inline]
    pub fn save(self) -> SavedRangeEntries {
        self.columns.entries.get(self.row).to_vec()
    }

    #[inline]
    pub fn entries(self) -> &'a [RangeEntry] {
        self.columns.entries.get(self.row)
    }
}

pub(crate) type RangeEventsMut<'a> = ComponentMut<'a, RangeEvents>;

impl RangeEventsMut<'_> {
    /// A type without range events tracks nothing, so entries from an earlier type would go stale.
    #[inline]
    pub fn clear_if_unused(&mut self) {
        if get_outer_range(self.program.subscriptions) == 0.0 {
            self.columns.clear(self.row);
        }
    }

    /// Removes the entry of `entity`, so that its range events fire again.
    #[inline]
    pub fn remove_entity(&mut self, entity: Handle) {
        self.columns.entries.take(self.row, |entry| entry.entity == entity);
    }

    #[inline]
    pub fn load(&mut self, mut saved: SavedRangeEntries, is_overflowing: bool) {
        if is_overflowing {
            *self.columns.is_overflowing.get_mut(self.row) = true;
        }
        saved.sort_by_key(|entry| entry.entity);
        self.columns.entries.extend(self.row, saved);
    }

    /// Keeps the entries of the entities for which `is_in_range` returns true.
    #[inline]
    pub fn retain(&mut self, is_in_range: impl Fn(Handle) -> bool) {
        self.columns.entries.retain(self.row, |entry| is_in_range(entry.entity));
    }

    #[inline]
    pub fn set_overflowing(&mut self, is_overflowing: bool) {
        *self.columns.is_overflowing.get_mut(self.row) = is_overflowing;
    }

    /// Stores the range that `entity` is in, and returns the previous one. `index` is where its entry is or belongs.
    pub fn set_range_index(&mut self, index: usize, entity: Handle, range_index: usize) -> Option<usize> {
        let entries = &mut self.columns.entries;
        if entries.get(self.row).get(index).is_none_or(|entry| entry.entity != entity) {
            let entry = RangeEntry { entity, range_index: 0, next_anyrange: self.now };
            entries.insert(self.row, index.min(entries.len(self.row)), entry);
        }
        let entry = entries.get_mut(self.row).get_mut(index)?;
        Some(std::mem::replace(&mut entry.range_index, range_index as u8).into())
    }

    /// Returns true if `anyrange` is due for the entry at `index`, and then schedules the next by `distance`.
    #[inline]
    pub fn take_anyrange_if_due(&mut self, index: usize, distance: f32) -> bool {
        let entry = self.columns.entries.get_item_mut(self.row, index);
        let is_due = entry.next_anyrange <= self.now;
        if is_due {
            entry.next_anyrange =
                self.now + Time::from_seconds(ANYRANGE_SECONDS_PER_METER * f64::from(distance));
        }
        is_due
    }
}
