//! Synchronizes the tag, owner and group components with the interpreter.

use bevy_ecs::prelude::*;

use super::components::AppliedTags;
use super::systems::report_error;
use super::{Brain, InGroup, Npcs, OwnedBy, Presence, Refused, Tags};
use crate::{Error, Happening, NpcMut};

/// Calls `update` on the NPC of `entity`. Does nothing if `entity` is not an NPC.
fn update_npc(
    npcs: &mut Npcs,
    entity: Entity,
    update: impl FnOnce(&mut NpcMut) -> Result<(), Error>,
) -> Result<(), Error> {
    npcs.npc_of(entity).map_or(Ok(()), |npc| update(&mut npcs.npc_mut(npc)?))
}

pub(super) fn apply_relationships(
    mut npcs: ResMut<Npcs>,
    owners: Query<(Entity, &OwnedBy), Changed<OwnedBy>>,
    groups: Query<(Entity, &InGroup), Changed<InGroup>>,
    mut refusals: MessageWriter<Refused>,
) {
    for (entity, owner) in &owners {
        report_error(
            &mut refusals,
            entity,
            update_npc(&mut npcs, entity, |npc| npc.set_owner(Some(owner.0.into()))),
        );
    }
    for (entity, group) in &groups {
        // This fails for an entity that has not been added yet, which joins its group when it is added.
        let _ = npcs.set_group(entity, Some(&group.0));
    }
}

type TagsChanged = Or<(Changed<Tags>, Changed<Brain>, Changed<Presence>)>;

pub(super) fn apply_tags(
    mut npcs: ResMut<Npcs>,
    mut tagged: Query<(Entity, &Tags, &mut AppliedTags), TagsChanged>,
) {
    for (entity, tags, mut applied) in &mut tagged {
        npcs.replace_added_tags(entity.into(), &applied.0, &tags.0);
        applied.0.clone_from(&tags.0);
    }
}

/// Copies the owner and group changes that scripts made in the last tick to the components.
pub(super) fn publish_relationships(npcs: Res<Npcs>, mut commands: Commands) {
    for record in npcs.trace() {
        let Happening::Ties { .. } = record.happening else { continue };
        // One tick can have several changes, so read the NPC's current state instead of the record.
        let Ok(npc) = npcs.npc(record.npc) else { continue };
        let Ok(entity) = Entity::try_from(record.entity) else { continue };
        let Ok(mut entity) = commands.get_entity(entity) else { continue };
        match npc.owner().map(Entity::try_from) {
            Some(Ok(owner)) => {
                entity.try_insert(OwnedBy(owner));
            }
            Some(Err(_)) => {}
            None => {
                entity.try_remove::<OwnedBy>();
            }
        }
        match npc.group() {
            Some(group) => entity.try_insert(InGroup(group.clone())),
            None => entity.try_remove::<InGroup>(),
        };
    }
}

pub(super) fn on_remove_tags(
    removal: On<Remove, Tags>,
    mut npcs: ResMut<Npcs>,
    mut applied: Query<&mut AppliedTags>,
) {
    if let Ok(mut applied) = applied.get_mut(removal.entity) {
        npcs.replace_added_tags(removal.entity.into(), &std::mem::take(&mut applied.0), &[]);
    }
}

pub(super) fn on_remove_owner(removal: On<Remove, OwnedBy>, mut npcs: ResMut<Npcs>) {
    let _ = update_npc(&mut npcs, removal.entity, |npc| npc.set_owner(None));
}

pub(super) fn on_remove_group(removal: On<Remove, InGroup>, mut npcs: ResMut<Npcs>) {
    let _ = npcs.set_group(removal.entity, None);
}
