//! Storage for every entity that the game has added, whether or not it is an NPC.

use std::hash::BuildHasher;
use std::num::{NonZeroU32, NonZeroU64};

use glam::Vec3;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::api::{EntityId, EntityRole, Handle};
use crate::geometry::Pose;
use crate::runtime::builtin_names::WORDS;
use crate::runtime::spatial::entity::{ColdData, Death, Entity, EntityFlag, SavedBody};
use crate::runtime::spatial::grid::{Grid, Layer};
use crate::runtime::storage::prefetch::{Depth, prefetch};
use crate::table::Name;

pub(crate) struct Bodies {
    slots: Vec<Option<Entity>>,
    /// The spawn pose of each slot.
    origins: Vec<Pose>,
    free: Vec<u32>,
    cold_data: Vec<ColdData>,
    free_cold_data: Vec<u32>,
    last_serial: u32,
    /// The greatest radius that a location has had.
    max_radius: f32,
    by_id: HashTable<u32>,
    grid: Grid,
    written: WrittenSlots,
}

/// One bit for each slot that has been borrowed mutably or emptied. Empty until a recorder enables tracking.
#[derive(Default)]
struct WrittenSlots(Vec<u64>);

impl WrittenSlots {
    #[inline]
    fn insert(&mut self, body: Handle) {
        if let Some(bits) = self.0.get_mut(body.index() / 64) {
            *bits |= 1 << (body.slot % 64);
        }
    }
}

impl Clone for Bodies {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let Self {
            slots,
            origins,
            free,
            cold_data,
            free_cold_data,
            last_serial,
            max_radius,
            by_id: _,
            grid,
            written: _,
        } = source;
        self.slots.clone_from(slots);
        self.origins.clone_from(origins);
        self.free.clone_from(free);
        self.cold_data.clone_from(cold_data);
        self.free_cold_data.clone_from(free_cold_data);
        self.grid.clone_from(grid);
        self.last_serial = *last_serial;
        self.max_radius = *max_radius;
        // Cloning `by_id` would allocate, so it is rebuilt in place.
        self.index_ids();
    }
}

impl Default for Bodies {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            origins: Vec::new(),
            free: Vec::new(),
            cold_data: vec![ColdData::default()],
            free_cold_data: Vec::new(),
            last_serial: 0,
            max_radius: 0.0,
            by_id: HashTable::new(),
            grid: Grid::default(),
            written: WrittenSlots::default(),
        }
    }
}

fn hash_id(id: EntityId) -> u64 {
    FxBuildHasher.hash_one(id)
}

fn hash_slot(slots: &[Option<Entity>], slot: u32) -> u64 {
    slots[slot as usize].as_ref().map_or(0, |entity| hash_id(entity.id))
}

impl Bodies {
    pub fn reserve(&mut self, additional: usize) {
        self.slots.reserve_exact(additional);
        self.origins.reserve_exact(additional);
        self.grid.reserve(additional);
        self.by_id.reserve(additional, |&slot| hash_slot(&self.slots, slot));
    }

    /// The caller must have checked that `body.id` is unused.
    pub fn insert(&mut self, body: SavedBody) -> Handle {
        self.last_serial = self.last_serial.wrapping_add(1).max(1);
        let serial = NonZeroU32::new(self.last_serial).unwrap_or(NonZeroU32::MIN);
        let handle = Handle { serial, slot: self.free.pop().unwrap_or(self.slots.len() as u32) };
        self.insert_at(handle, body);
        handle
    }

    /// Replaces the entity at `handle` with `body`, keeping the handle.
    pub fn replace(&mut self, handle: Handle, body: SavedBody) {
        if self.remove(handle).is_some() {
            self.free.pop();
            self.insert_at(handle, body);
        }
    }

    fn insert_at(&mut self, handle: Handle, body: SavedBody) {
        let SavedBody { id, role, pose: Pose { position, heading }, origin, group, flags, cold_data } = body;
        if self.slots.len() <= handle.index() {
            self.slots.resize(handle.index() + 1, None);
            self.origins.resize(handle.index() + 1, origin);
        }
        let mut entity = Entity {
            id,
            position,
            heading,
            serial: handle.serial,
            group,
            cold_data_index: 0,
            role,
            flags: 0,
        };
        for flag in flags {
            entity.set_flag(flag, true);
        }
        self.grid.insert(handle.slot, entity.layer(), position);
        self.slots[handle.index()] = Some(entity);
        self.origins[handle.index()] = origin;
        self.by_id.insert_unique(hash_id(id), handle.slot, |&slot| hash_slot(&self.slots, slot));
        if let Some(cold_data) = cold_data {
            self.max_radius = self.max_radius.max(cold_data.radius);
            self.edit_cold_data(handle, |stored| *stored = cold_data);
        }
    }

    pub fn remove(&mut self, handle: Handle) -> Option<Entity> {
        self.get(handle)?;
        self.written.insert(handle);
        let entity = self.slots[handle.index()].take()?;
        self.grid.remove(handle.slot, entity.layer(), entity.position);
        if let Ok(entry) = self.by_id.find_entry(hash_id(entity.id), |&slot| slot == handle.slot) {
            entry.remove();
        }
        self.free.push(handle.slot);
        if entity.has_cold_data() {
            self.cold_data[entity.cold_data_index as usize] = ColdData::default();
            self.free_cold_data.push(entity.cold_data_index);
        }
        Some(entity)
    }

    pub fn find(&self, id: EntityId) -> Option<Handle> {
        self.find_body(id).map(|(handle, _)| handle)
    }

    #[inline]
    pub fn find_body(&self, id: EntityId) -> Option<(Handle, &Entity)> {
        let has_id = |&slot: &u32| self.slots[slot as usize].as_ref().is_some_and(|entity| entity.id == id);
        self.get_by_slot(*self.by_id.find(hash_id(id), has_id)?)
    }

    pub fn get_by_slot(&self, slot: u32) -> Option<(Handle, &Entity)> {
        let entity = self.slots.get(slot as usize)?.as_ref()?;
        Some((Handle { serial: entity.serial, slot }, entity))
    }

    pub fn get(&self, handle: Handle) -> Option<&Entity> {
        self.slots.get(handle.index())?.as_ref().filter(|entity| entity.serial == handle.serial)
    }

    /// Change the position only through [`Self::set_position`], and the id only through [`Self::remap_ids`].
    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut Entity> {
        self.written.insert(handle);
        self.slots.get_mut(handle.index())?.as_mut().filter(|entity| entity.serial == handle.serial)
    }

    pub fn set_flag(&mut self, handle: Handle, flag: EntityFlag, is_set: bool) {
        if let Some(entity) = self.get_mut(handle) {
            entity.set_flag(flag, is_set);
        }
    }

    pub fn get_cold_data(&self, entity: &Entity) -> &ColdData {
        &self.cold_data[entity.cold_data_index as usize]
    }

    /// Returns the default data if `handle` is stale.
    pub fn get_cold_data_of(&self, handle: Handle) -> &ColdData {
        self.get(handle).map_or(&self.cold_data[0], |entity| self.get_cold_data(entity))
    }

    pub fn get_cold_data_mut(&mut self, handle: Handle) -> Option<&mut ColdData> {
        self.written.insert(handle);
        let entity =
            self.slots.get_mut(handle.index())?.as_mut().filter(|entity| entity.serial == handle.serial)?;
        if !entity.has_cold_data() {
            entity.cold_data_index = self.free_cold_data.pop().unwrap_or_else(|| {
                self.cold_data.push(ColdData::default());
                self.cold_data.len() as u32 - 1
            });
        }
        Some(&mut self.cold_data[entity.cold_data_index as usize])
    }

    pub fn edit_cold_data(&mut self, handle: Handle, edit: impl FnOnce(&mut ColdData)) {
        if let Some(cold_data) = self.get_cold_data_mut(handle) {
            edit(cold_data);
        }
    }

    /// The type of the perceptions that `entity` causes.
    pub fn get_kind(&self, entity: &Entity) -> &Name {
        match entity.role {
            EntityRole::Player | EntityRole::Npc if entity.has_flag(EntityFlag::Dead) => &WORDS.corpse,
            EntityRole::Player => &WORDS.player,
            EntityRole::Npc => &WORDS.npc,
            _ => self.get_cold_data(entity).kind.as_ref().unwrap_or(&WORDS.npc),
        }
    }

    pub fn get_id(&self, handle: Handle) -> Option<EntityId> {
        self.get(handle).map(|entity| entity.id)
    }

    pub fn get_living(&self, handle: Handle) -> Option<&Entity> {
        self.get(handle).filter(|entity| !entity.has_flag(EntityFlag::Dead))
    }

    pub fn get_origin(&self, handle: Handle) -> Pose {
        self.origins.get(handle.index()).copied().unwrap_or_default()
    }

    pub fn set_origin(&mut self, handle: Handle, origin: Pose) {
        if let Some(stored) = self.origins.get_mut(handle.index()) {
            *stored = origin;
        }
    }

    /// The serial number of the most recently added entity.
    pub fn last_serial(&self) -> u32 {
        self.last_serial
    }

    /// Clears the set that [`Self::iter_written`] returns, and tracks writes to the slots below `slot`.
    pub fn track_writes_below(&mut self, slot: usize) {
        self.written.0.clear();
        self.written.0.resize(slot.div_ceil(64), 0);
    }

    /// The slots whose bodies may have been changed or removed.
    pub fn iter_written(&self) -> impl Iterator<Item = usize> {
        self.written.0.iter().enumerate().flat_map(|(block, &bits)| {
            let remaining_bits = std::iter::successors(NonZeroU64::new(bits), |remaining| {
                NonZeroU64::new(remaining.get() & (remaining.get() - 1))
            });
            remaining_bits.map(move |remaining| block * 64 + remaining.trailing_zeros() as usize)
        })
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn max_radius(&self) -> f32 {
        self.max_radius
    }

    pub fn iter(&self) -> impl Iterator<Item = (Handle, &Entity)> {
        (0..self.slots.len() as u32).filter_map(|slot| self.get_by_slot(slot))
    }

    pub fn set_position(&mut self, handle: Handle, to: Vec3) {
        if let Some(entity) = self.get_mut(handle) {
            let layer = entity.layer();
            let from = std::mem::replace(&mut entity.position, to);
            self.grid.move_slot(handle.slot, layer, from, to);
        }
    }

    pub fn set_dead(&mut self, handle: Handle, death: Option<Death>) {
        self.edit_cold_data(handle, |cold_data| cold_data.death = death);
        if let Some(entity) = self.get_mut(handle) {
            let old_layer = entity.layer();
            entity.set_flag(EntityFlag::Dead, death.is_some());
            let new_layer = entity.layer();
            let position = entity.position;
            self.grid.remove(handle.slot, old_layer, position);
            self.grid.insert(handle.slot, new_layer, position);
        }
    }

    /// Visits the entities within a horizontal distance of `radius`, and some beyond it, in unspecified order.
    pub fn visit_cells_near<'a>(
        &'a self,
        layer: Layer,
        center: Vec3,
        radius: f32,
        mut visit: impl FnMut(Handle, &'a Entity),
    ) {
        self.grid.visit(layer, center, radius, |slot| {
            if let Some((handle, entity)) = self.get_by_slot(slot) {
                visit(handle, entity);
            }
        });
    }

    /// Visits the entities within `radius`, with their distance. The order is unspecified, so the caller must sort
    /// the results or break ties by handle.
    pub fn visit_near<'a>(
        &'a self,
        layer: Layer,
        center: Vec3,
        radius: f32,
        mut visit: impl FnMut(NearbyEntity, &'a Entity),
    ) {
        self.visit_cells_near(layer, center, radius, |handle, entity| {
            let distance_squared = entity.position.distance_squared(center);
            if distance_squared <= radius * radius {
                visit(NearbyEntity { handle, distance: distance_squared.sqrt() }, entity);
            }
        });
    }

    /// Whether `predicate` holds for any entity that [`Self::visit_cells_near`] would visit.
    pub fn any_near(
        &self,
        layer: Layer,
        center: Vec3,
        radius: f32,
        predicate: impl Fn(Handle, &Entity) -> bool,
    ) -> bool {
        self.grid.any(layer, center, radius, |slot| {
            self.get_by_slot(slot).is_some_and(|(handle, entity)| predicate(handle, entity))
        })
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: u32, depth: Depth) {
        match (depth, self.slots.get(slot as usize)) {
            (Depth::Rows, Some(entry)) => prefetch(entry),
            (Depth::Items, Some(Some(entity))) if entity.has_cold_data() => {
                prefetch(self.get_cold_data(entity))
            }
            _ => {}
        }
    }

    /// `map_id` must return a distinct id for each entity.
    pub fn remap_ids(&mut self, map_id: &mut dyn FnMut(EntityId) -> Option<EntityId>) {
        for entity in self.slots.iter_mut().flatten() {
            entity.id = map_id(entity.id).unwrap_or(entity.id);
        }
        for cold_data in &mut self.cold_data {
            cold_data.owner = cold_data.owner.and_then(&mut *map_id);
            cold_data.leader = cold_data.leader.and_then(&mut *map_id);
        }
        self.index_ids();
    }

    fn index_ids(&mut self) {
        self.by_id.clear();
        self.by_id.reserve(self.slots.len() - self.free.len(), |_| 0);
        for slot in (0..self.slots.len() as u32).filter(|&slot| self.slots[slot as usize].is_some()) {
            self.by_id
                .insert_unique(hash_slot(&self.slots, slot), slot, |&slot| hash_slot(&self.slots, slot));
        }
    }

    pub fn save_body(&self, handle: Handle, entity: &Entity) -> SavedBody {
        SavedBody {
            id: entity.id,
            role: entity.role,
            pose: entity.pose(),
            origin: self.get_origin(handle),
            group: entity.group,
            flags: EntityFlag::PERSISTENT
                .into_iter()
                .chain(EntityFlag::LOCAL)
                .filter(|&flag| entity.has_flag(flag))
                .collect(),
            cold_data: entity.has_cold_data().then(|| self.get_cold_data(entity).clone()),
        }
    }

    pub fn save(&self) -> SavedBodies {
        let save_slot = |slot| {
            self.get_by_slot(slot).map(|(handle, entity)| (handle.serial, self.save_body(handle, entity)))
        };
        let slots = (0..self.slots.len() as u32).map(save_slot).collect();
        SavedBodies { slots, free: self.free.clone(), last_serial: self.last_serial }
    }

    /// Returns `None` if `free` does not list exactly the empty slots.
    pub fn load(SavedBodies { slots, free, last_serial }: SavedBodies) -> Option<Self> {
        let mut sorted_free = free.clone();
        sorted_free.sort_unstable();
        let empty_slots = (0..).zip(&slots).filter(|(_, entry)| entry.is_none()).map(|(slot, _)| slot);
        if !empty_slots.eq(sorted_free) {
            return None;
        }
        let entities = vec![None; slots.len()];
        let origins = vec![Pose::default(); slots.len()];
        let mut bodies = Self { slots: entities, origins, free, last_serial, ..Self::default() };
        for (slot, (serial, body)) in (0..).zip(slots).filter_map(|(slot, entry)| Some((slot, entry?))) {
            bodies.insert_at(Handle { serial, slot }, body);
        }
        Some(bodies)
    }
}

/// An entity that a search found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NearbyEntity {
    pub handle: Handle,
    pub distance: f32,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedBodies {
    slots: Vec<Option<(NonZeroU32, SavedBody)>>,
    free: Vec<u32>,
    #[serde(rename = "arrivals")]
    last_serial: u32,
}
