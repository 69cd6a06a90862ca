//! The tags of an entity (rule S1).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::runtime::spatial::bodies::Bodies;
use crate::runtime::spatial::kd_tree::TagMask;
use crate::table::Name;

/// An entity's tags. The game's changes are stored separately from the type's tags, so that they survive a change
/// of type.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Tags {
    #[serde(rename = "inborn")]
    from_type: Vec<Name>,
    #[serde(rename = "given")]
    added: Vec<Name>,
    #[serde(rename = "taken")]
    removed: Vec<Name>,
}

impl Tags {
    pub fn from_added(tags: &[Name]) -> Option<Arc<Self>> {
        let mut result = Self::default();
        for tag in tags {
            result.add(tag);
        }
        (!tags.is_empty()).then(|| Arc::new(result))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Name> {
        self.from_type
            .iter()
            .filter(|tag| !self.removed.contains(tag) && !self.added.contains(tag))
            .chain(&self.added)
    }

    pub fn get_mask(&self) -> TagMask {
        self.iter().map(Name::key).fold(TagMask::UNTAGGED, TagMask::with_tag)
    }

    pub fn contains(&self, tag: &Name) -> bool {
        self.added.contains(tag) || (self.from_type.contains(tag) && !self.removed.contains(tag))
    }

    pub fn add(&mut self, tag: &Name) {
        self.removed.retain(|removed| removed != tag);
        if !self.added.contains(tag) {
            self.added.push(tag.clone());
        }
    }

    pub fn remove(&mut self, tag: &Name) {
        self.added.retain(|added| added != tag);
        if self.from_type.contains(tag) && !self.removed.contains(tag) {
            self.removed.push(tag.clone());
        }
    }

    #[cfg(feature = "bevy")]
    pub fn remove_added(&mut self, tags: &[Name]) {
        self.added.retain(|added| !tags.contains(added));
    }

    pub fn remove_all(&mut self) {
        self.added.clear();
        for tag in &self.from_type.clone() {
            self.remove(tag);
        }
    }
}

pub(crate) fn edit_tags(bodies: &mut Bodies, entity: Handle, edit: impl FnOnce(&mut Tags)) {
    bodies.edit_cold_data(entity, |cold_data| edit(Arc::make_mut(cold_data.tags.get_or_insert_default())));
}

/// Gives an NPC the tags of its type.
pub(crate) fn set_type_tags(bodies: &mut Bodies, npc: Handle, tags: &[Name]) {
    if bodies.get_cold_data_of(npc).tags.as_ref().map_or(&[][..], |current| &current.from_type) != tags {
        edit_tags(bodies, npc, |current| current.from_type = tags.to_vec());
    }
}

pub(crate) fn has_tag(bodies: &Bodies, entity: Handle, tag: &Name) -> bool {
    bodies.get_cold_data_of(entity).tags.as_ref().is_some_and(|tags| tags.contains(tag))
}
