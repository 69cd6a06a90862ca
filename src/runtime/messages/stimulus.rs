//! The runtime representation of a perception.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::runtime::migration::remap::remap_fields;
use crate::runtime::spatial::place::{PlaceValue, SenseInfo};
use crate::runtime::storage::reusing_clone;
use crate::table::{Event, Name, SenseId, Time};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Stimulus {
    pub event: Event,
    pub kind: Option<Name>,
    pub amount: f32,
    pub entity: Option<Handle>,
    pub position: Option<Vec3>,
    #[serde(rename = "sensed")]
    pub sense_info: SenseInfo,
}

reusing_clone!(Stimulus { event, kind, amount, entity, position, sense_info });

remap_fields!(Stimulus { entity, position, sense_info; unchanged: event, kind, amount });

impl Stimulus {
    pub fn new(event: Event, now: Time) -> Self {
        Self { event, kind: None, amount: 0.0, entity: None, position: None, sense_info: SenseInfo::new(now) }
    }

    pub fn from_place(event: Event, place: &PlaceValue) -> Self {
        let position = Some(place.position);
        Self { event, kind: None, amount: 0.0, entity: place.entity, position, sense_info: place.sense_info }
    }

    pub fn with_kind(self, kind: &Name) -> Self {
        Self { kind: Some(kind.clone()), ..self }
    }

    pub fn kind_key(&self) -> u64 {
        self.kind.as_ref().map_or(0, Name::key)
    }

    pub fn to_place(&self) -> Option<PlaceValue> {
        let kind = if self.sense_info.kind == 0 { self.kind_key() } else { self.sense_info.kind };
        let sense_info = SenseInfo { kind, ..self.sense_info };
        Some(PlaceValue {
            entity: self.entity,
            sense_info,
            ..PlaceValue::from_position(self.position?, sense_info.time)
        })
    }
}

/// How a perception reached the NPC, where that decides who accepts it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum DeliverySource {
    Plain,
    Sense(SenseId),
    /// From another NPC's `<percept about>`.
    Relay,
    /// The death of an entity that the recipient did not hate.
    Bystander,
    /// A spell on this entity.
    SpellOn(Handle),
}
