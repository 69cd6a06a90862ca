//! `<using>`: the slots of an entity, which a group or the world allocates.
//!
//! A slot belongs to a frame of the running script. It is requested when the frame becomes active and released when it
//! becomes inactive, so no exit from the block can leak it.

use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::runtime::messages::inbox::{Inbox, Message};
use crate::runtime::migration::remap::{Remap, Remapper, remap_fields};
use crate::runtime::spatial::bodies::Bodies;
use crate::runtime::storage::reusing_clone;

/// The reserved slots, sorted by [`Reservation::key`].
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Slots {
    #[serde(rename = "held")]
    reservations: Vec<Reservation>,
}

reusing_clone!(Slots { reservations });

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Reservation {
    #[serde(rename = "of")]
    entity: Handle,
    label: u64,
    holder: Handle,
    /// The slot count that the holder's `<using>` specified.
    #[serde(rename = "slots")]
    pub slot_count: u32,
}

impl Reservation {
    fn key(&self) -> (Handle, u64, Handle) {
        (self.entity, self.label, self.holder)
    }
}

remap_fields!(Reservation { entity, holder; unchanged: label, slot_count });

impl Remap for Slots {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        let Self { reservations } = self;
        reservations.remap(remapper);
        reservations.sort_by_key(Reservation::key);
    }
}

pub(crate) enum SlotWrite {
    Take { of: Handle, label: u64, slots: u32 },
    Release { of: Handle, label: u64 },
}

impl Slots {
    /// Yields one reservation for each holder other than `excluded`. Skips the holders that have been removed.
    pub fn iter_other_holders(
        &self,
        bodies: &Bodies,
        entity: Handle,
        label: u64,
        excluded: Handle,
    ) -> impl Iterator<Item = &Reservation> {
        let rest = &self.reservations[self
            .reservations
            .partition_point(|reservation| (reservation.entity, reservation.label) < (entity, label))..];
        let matching = &rest[..rest
            .partition_point(|reservation| (reservation.entity, reservation.label) == (entity, label))];
        let holders = matching.chunk_by(|a, b| a.holder == b.holder).map(|duplicates| &duplicates[0]);
        holders.filter(move |reservation| {
            reservation.holder != excluded && bodies.get(reservation.holder).is_some()
        })
    }

    /// Iterates over the distinct reservations as `(entity, label key, holder)`.
    pub fn iter(&self) -> impl Iterator<Item = (Handle, u64, Handle)> {
        self.reservations.chunk_by(|a, b| a.key() == b.key()).map(|duplicates| duplicates[0].key())
    }

    /// Releases all slots of `holder`, when it leaves the group.
    pub fn remove_holder(&mut self, holder: Handle) {
        self.reservations.retain(|reservation| reservation.holder != holder);
    }
}

pub(crate) fn apply_write(
    slots: &mut Slots,
    bodies: &Bodies,
    inbox: &mut Inbox,
    holder: Handle,
    write: SlotWrite,
) {
    let (SlotWrite::Take { of, label, .. } | SlotWrite::Release { of, label }) = write;
    match (write, slots.reservations.binary_search_by_key(&(of, label, holder), Reservation::key)) {
        (SlotWrite::Release { .. }, found) => {
            if let Ok(index) = found {
                slots.reservations.remove(index);
            }
        }
        (SlotWrite::Take { slots: slot_count, .. }, found @ (Ok(index) | Err(index))) => {
            // Nested blocks for the same entity and label share one slot.
            let won = found.is_ok()
                || slots.iter_other_holders(bodies, of, label, holder).count() < slot_count as usize;
            if won {
                slots.reservations.insert(index, Reservation { entity: of, label, holder, slot_count });
                if slots.reservations.len().is_power_of_two() {
                    slots.reservations.retain(|reservation| bodies.get(reservation.holder).is_some());
                }
            }
            inbox.post(holder, Message::Slot { of, label, won });
        }
    }
}
