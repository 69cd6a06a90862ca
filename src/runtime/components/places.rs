//! The places that an NPC stores by name.

use serde::{Deserialize, Serialize};

use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::migration::layout::Migration;
use crate::runtime::migration::remap::remap_fields;
use crate::runtime::spatial::place::PlaceValue;
use crate::runtime::storage::{ListColumn, impl_rows};
use crate::table::{MeterId, Name, NpcType, PlaceBase, PlaceId, PlaceRef, StoredPlace, Time};

#[derive(Default)]
pub(crate) struct Places {
    /// In the order in which they were first written.
    entries: ListColumn<(PlaceId, PlaceValue)>,
    /// The names that are built at run time. Their ids follow those of `NpcType::places`.
    dynamic_names: ListColumn<Name>,
    /// The results of `<locate static>`, by operation.
    static_results: ListColumn<(u64, PlaceValue)>,
    /// For each `PlaceId`, the index in `entries` plus 1, or 0 if it has no entry.
    index: ListColumn<u32>,
}

impl_rows!(Places { entries, dynamic_names, static_results; index }, prefetch { entries: 5, index: 1 });

/// Maps the ids in a saved `place` to those of `ty`.
pub(crate) fn migrate_place(ty: &NpcType, place: &mut PlaceRef, migration: &Migration) {
    match &mut place.base {
        PlaceBase::Named(stored) => {
            stored.id =
                ty.places.iter().position(|declared_name| *declared_name == stored.name).map(PlaceId::at)
        }
        PlaceBase::Source(old_id) => {
            // No routine has `u8::MAX` parameters, so this place is always empty.
            let empty = PlaceBase::Param(u8::MAX);
            place.base = migration
                .meters
                .get(old_id.index())
                .map_or(empty, |mapping| PlaceBase::Source(MeterId::at(mapping.new_index)));
        }
        _ => {}
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedPlaces {
    #[serde(rename = "held")]
    pub entries: Vec<(Name, PlaceValue)>,
    #[serde(rename = "kept")]
    pub static_results: Vec<(u64, PlaceValue)>,
}

remap_fields!(SavedPlaces { entries, static_results });

pub(crate) type PlacesRef<'a> = ComponentRef<'a, Places>;

impl<'a> PlacesRef<'a> {
    #[inline]
    pub fn find_id(self, name: &Name) -> Option<PlaceId> {
        self.program
            .ty
            .places
            .iter()
            .chain(self.columns.dynamic_names.get(self.row))
            .position(|declared_name| declared_name == name)
            .map(PlaceId::at)
    }

    #[inline]
    pub fn get_name(self, id: PlaceId) -> &'a Name {
        let ty = &self.program.ty;
        ty.places
            .get(id.index())
            .unwrap_or_else(|| &self.columns.dynamic_names.get(self.row)[id.index() - ty.places.len()])
    }

    #[inline]
    pub fn find_index(self, id: PlaceId) -> Option<usize> {
        Some(self.columns.index.get(self.row).get(id.index())?.checked_sub(1)? as usize)
    }

    /// Iterates over the places that have not expired.
    #[inline]
    pub fn iter_known(self) -> impl Iterator<Item = (Name, PlaceValue)> {
        let entries =
            self.columns.entries.get(self.row).iter().filter(move |(_, place)| self.now < place.expires);
        entries.map(move |&(id, place)| (self.get_name(id).clone(), place))
    }

    #[inline]
    pub fn get_static_result(self, site: u64) -> Option<PlaceValue> {
        self.columns.static_results.find(self.row, &site).copied()
    }

    #[inline]
    pub fn save(self) -> SavedPlaces {
        let entries =
            self.columns.entries.get(self.row).iter().map(|&(id, place)| (self.get_name(id).clone(), place));
        SavedPlaces {
            entries: entries.collect(),
            static_results: self.columns.static_results.get(self.row).to_vec(),
        }
    }

    #[inline]
    pub fn entries(self) -> &'a [(PlaceId, PlaceValue)] {
        self.columns.entries.get(self.row)
    }

    #[inline]
    pub fn dynamic_names(self) -> &'a [Name] {
        self.columns.dynamic_names.get(self.row)
    }
}

pub(crate) type PlacesMut<'a> = ComponentMut<'a, Places>;

impl PlacesMut<'_> {
    /// Stores `place` under `id`, and returns its index in `entries`.
    pub fn store(&mut self, id: PlaceId, place: PlaceValue) -> usize {
        if let Some(index) = self.view().find_index(id) {
            self.columns.entries.get_item_mut(self.row, index).1 = place;
            return index;
        }
        let Places { entries, index, .. } = &mut *self.columns;
        entries.push(self.row, (id, place));
        let missing_count = (id.index() + 1).saturating_sub(index.len(self.row));
        index.reserve(self.row, missing_count, &0);
        index.extend(self.row, std::iter::repeat_n(0, missing_count));
        index.get_mut(self.row)[id.index()] = entries.len(self.row) as u32;
        entries.len(self.row) - 1
    }

    /// Expires `place` if its value satisfies `predicate`, and then returns its index in `entries`.
    #[inline]
    pub fn expire_if(
        &mut self,
        place: &StoredPlace,
        predicate: impl FnOnce(&PlaceValue) -> bool,
    ) -> Option<usize> {
        let index = self.view().find_index(place.id?)?;
        let value = &mut self.columns.entries.get_mut(self.row)[index].1;
        if !predicate(value) {
            return None;
        }
        value.expires = Time::ZERO;
        Some(index)
    }

    #[inline]
    pub fn set_static_result(&mut self, site: u64, place: PlaceValue) {
        self.columns.static_results.set(self.row, site, place);
    }

    /// Returns the id of `name`, and adds it to the dynamic names if it is new.
    #[inline]
    pub fn intern_name(&mut self, name: Name) -> PlaceId {
        self.view().find_id(&name).unwrap_or_else(|| {
            self.columns.dynamic_names.push(self.row, name);
            PlaceId::at(self.program.ty.places.len() + self.columns.dynamic_names.len(self.row) - 1)
        })
    }
}
