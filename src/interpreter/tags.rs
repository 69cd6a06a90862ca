//! The calls that read and change tags (rule S1).

use crate::api::{EntityId, Error};
use crate::interpreter::Interpreter;
use crate::runtime::components::view::StateChange;
use crate::runtime::spatial::tags::{self, Tags};
use crate::runtime::tick::lifecycle;
use crate::table::Name;

impl Interpreter {
    /// The tags of `entity`: those of its type, with the game's changes. An entity that is not in the world has
    /// none.
    pub fn tags(&self, entity: impl Into<EntityId>) -> impl Iterator<Item = &Name> {
        let bodies = &self.runtime.shared.bodies;
        let tags =
            bodies.find(entity.into()).and_then(|handle| bodies.get_cold_data_of(handle).tags.as_deref());
        tags.into_iter().flat_map(Tags::iter)
    }

    /// Adds `tag` to `entity`, for `is(…)` and `<regard>`. Does nothing if the entity already has it.
    pub fn add_tag(&mut self, entity: impl Into<EntityId>, tag: impl Into<Name>) -> Result<(), Error> {
        self.edit_tags(entity.into(), |tags| tags.add(&tag.into()))
    }

    /// Removes `tag` from `entity`, even if it comes from the entity's type.
    pub fn remove_tag(&mut self, entity: impl Into<EntityId>, tag: impl Into<Name>) -> Result<(), Error> {
        self.edit_tags(entity.into(), |tags| tags.remove(&tag.into()))
    }

    /// Replaces all tags of `entity`, including those of its type.
    pub fn set_tags(
        &mut self,
        entity: impl Into<EntityId>,
        tags: impl IntoIterator<Item = impl Into<Name>>,
    ) -> Result<(), Error> {
        self.edit_tags(entity.into(), |entity_tags| {
            entity_tags.remove_all();
            for tag in tags {
                entity_tags.add(&tag.into());
            }
        })
    }

    /// Removes `old` from the tags that the game added, and adds `new`. The type's tags are unaffected.
    #[cfg(feature = "bevy")]
    pub(crate) fn replace_added_tags(&mut self, entity: EntityId, old: &[Name], new: &[Name]) {
        _ = self.edit_tags(entity, |tags| {
            tags.remove_added(old);
            for tag in new {
                tags.add(tag);
            }
        });
    }

    fn edit_tags(&mut self, entity: EntityId, change: impl FnOnce(&mut Tags)) -> Result<(), Error> {
        let handle = self.runtime.find_handle(entity)?;
        tags::edit_tags(&mut self.runtime.shared.bodies, handle, change);
        lifecycle::mark_npc_changed(&mut self.runtime, handle, StateChange::SETTINGS);
        Ok(())
    }
}
