//! The places that a group remembers.

use serde::{Deserialize, Serialize};

use crate::runtime::components::memories::{self, CAPACITY};
use crate::runtime::migration::remap::remap_fields;
use crate::runtime::spatial::place::PlaceValue;
use crate::runtime::storage::reusing_clone;
use crate::table::Name;

/// A group's remembered places and the resource that it needs.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct GroupMemory {
    pub memories: Vec<PlaceValue>,
    /// A resource, and the type of area that has it.
    #[serde(rename = "needed")]
    pub needed_resource: Option<(Name, Name)>,
}

reusing_clone!(GroupMemory { memories, needed_resource });

remap_fields!(GroupMemory { memories; unchanged: needed_resource });

pub(crate) type PendingMemories = Vec<PlaceValue>;

impl GroupMemory {
    pub fn merge(&mut self, other: Self) {
        for place in other.memories {
            self.add(place);
        }
        self.needed_resource = self.needed_resource.take().or(other.needed_resource);
    }

    /// Adds `place` unless it is a duplicate. Returns false if a memory was evicted to stay within `CAPACITY`.
    pub fn add(&mut self, place: PlaceValue) -> bool {
        if let Some(place) = memories::filter_new(&self.memories, place) {
            self.memories.push(place);
        }
        let is_over_capacity = self.memories.len() > CAPACITY;
        if is_over_capacity {
            self.memories.remove(memories::find_least_relevant(&self.memories));
        }
        !is_over_capacity
    }
}
