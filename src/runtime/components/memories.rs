//! The places that an NPC has memorized and not yet shared.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::migration::remap::remap_fields;
use crate::runtime::spatial::place::PlaceValue;
use crate::runtime::storage::{ListColumn, Rows, impl_rows};
use crate::table::{Name, Time};

/// The maximum number of memories of an NPC or a group.
pub(crate) const CAPACITY: usize = 256;

#[derive(Default)]
pub(crate) struct Memories {
    places: ListColumn<PlaceValue>,
    /// The types that `<auto_memorize>` keeps; `None` is all.
    auto_types: ListColumn<Option<Name>>,
}

impl_rows!(Memories { places, auto_types });

/// Returns `place` without its entity and expiry, or `None` if `memories` has one of the same type within 0.5 m.
pub(crate) fn filter_new(memories: &[PlaceValue], place: PlaceValue) -> Option<PlaceValue> {
    let is_known = |existing: &PlaceValue| {
        existing.sense_info.kind == place.sense_info.kind && existing.position.distance(place.position) < 0.5
    };
    (!memories.iter().any(is_known)).then_some(PlaceValue { entity: None, expires: Time::NEVER, ..place })
}

/// The index of the memory to drop from a list that is over capacity: the oldest of the most common type, so that
/// many memories of one type do not displace the only one of another.
pub(crate) fn find_least_relevant(memories: &[PlaceValue]) -> usize {
    let mut counts = FxHashMap::<u64, usize>::default();
    for place in memories {
        *counts.entry(place.sense_info.kind).or_default() += 1;
    }
    (0..memories.len()).min_by_key(|&index| Reverse(counts[&memories[index].sense_info.kind])).unwrap_or(0)
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedMemories {
    #[serde(rename = "own")]
    places: Vec<PlaceValue>,
    #[serde(rename = "automatic")]
    auto_types: Vec<Option<Name>>,
}

remap_fields!(SavedMemories { places; unchanged: auto_types });

pub(crate) type MemoriesRef<'a> = ComponentRef<'a, Memories>;

impl<'a> MemoriesRef<'a> {
    #[inline]
    pub fn has_auto_types(self) -> bool {
        self.columns.auto_types.len(self.row) > 0
    }

    #[inline]
    pub fn save(self) -> SavedMemories {
        SavedMemories {
            places: self.columns.places.get(self.row).to_vec(),
            auto_types: self.columns.auto_types.get(self.row).to_vec(),
        }
    }

    #[inline]
    pub fn auto_types(self) -> &'a [Option<Name>] {
        self.columns.auto_types.get(self.row)
    }

    #[inline]
    pub fn places(self) -> &'a [PlaceValue] {
        self.columns.places.get(self.row)
    }
}

pub(crate) type MemoriesMut<'a> = ComponentMut<'a, Memories>;

impl MemoriesMut<'_> {
    /// Enables or disables `<auto_memorize>` for `types`. `None` means all types.
    pub fn set_auto_types(&mut self, types: Option<&[Name]>, enable: bool) {
        self.columns.auto_types.retain(self.row, |auto_type| {
            types.is_some_and(|types| auto_type.as_ref().is_none_or(|name| !types.contains(name)))
        });
        let auto_types = &mut self.columns.auto_types;
        match types {
            _ if !enable => {}
            None => auto_types.push(self.row, None),
            Some(types) => auto_types.extend(self.row, types.iter().cloned().map(Some)),
        }
    }

    #[inline]
    pub fn load(&mut self, saved: SavedMemories) {
        self.columns.places.extend(self.row, saved.places);
        self.columns.auto_types.extend(self.row, saved.auto_types);
    }

    /// Adds `place` unless it is known. Returns false if another memory was dropped for it.
    #[inline]
    pub fn insert(&mut self, place: PlaceValue) -> bool {
        let places = &mut self.columns.places;
        if let Some(new_place) = filter_new(places.get(self.row), place) {
            places.push(self.row, new_place);
        }
        let is_over_capacity = places.len(self.row) > CAPACITY;
        if is_over_capacity {
            places.remove(self.row, find_least_relevant(places.get(self.row)));
        }
        !is_over_capacity
    }

    #[inline]
    pub fn clear_places(&mut self) {
        self.columns.places.clear(self.row);
    }
}
