//! The systems that pass components and messages to the interpreter, and its commands to the game.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;
use bevy_ecs::system::{ReadOnlySystemParam, StaticSystemParam, SystemParam, SystemParamItem};

use super::relationships::{apply_relationships, apply_tags, publish_relationships};
use super::{
    Brain, Finish, InGroup, NpcCommand, NpcSystems, Npcs, OwnedBy, Perceive, Pose, Presence, Refused,
    TickLength,
};
use crate::{Error, Happening, Spawn};

/// The `World` for a game that does not call `with_world`.
#[derive(SystemParam)]
pub(super) struct DefaultWorld {}

impl crate::World for DefaultWorld {}

pub(super) fn add_systems<P>(app: &mut App, schedule: InternedScheduleLabel)
where
    P: ReadOnlySystemParam + 'static,
    for<'w, 's> SystemParamItem<'w, 's, P>: crate::World,
{
    let systems = (
        add_presences,
        add_brains,
        apply_relationships,
        apply_tags,
        apply_poses,
        deliver_messages,
        tick_interpreter::<P>,
        publish_relationships,
    );
    app.add_systems(schedule, systems.chain().in_set(NpcSystems));
}

pub(super) fn report_error(refusals: &mut MessageWriter<Refused>, entity: Entity, result: Result<(), Error>) {
    if let Err(error) = result {
        log::warn!("entity {entity}: {error}");
        refusals.write(Refused { entity, error });
    }
}

type NewPresences<'w, 's> =
    Query<'w, 's, (Entity, Ref<'static, Presence>, &'static Pose), (Changed<Presence>, Without<Brain>)>;

pub(super) fn add_presences(
    mut npcs: ResMut<Npcs>,
    presences: NewPresences,
    groups: Query<&InGroup>,
    mut refusals: MessageWriter<Refused>,
) {
    for (entity, presence, pose) in &presences {
        if !presence.is_added() {
            let _ = npcs.remove(entity);
        }
        let mut body = presence.0.clone().at(pose.position).heading(pose.heading);
        body.group = groups.get(entity).map(|group| group.0.clone()).ok().or(body.group);
        match npcs.add(entity, body) {
            // The entity was restored from a save.
            Err(Error::EntityExists(_)) => {}
            result => report_error(&mut refusals, entity, result),
        }
    }
}

fn add_brains(
    mut npcs: ResMut<Npcs>,
    brains: Query<(Entity, Ref<Brain>, &Pose), Changed<Brain>>,
    relationships: Query<(Option<&OwnedBy>, Option<&InGroup>)>,
    mut refusals: MessageWriter<Refused>,
) {
    for (entity, brain, pose) in &brains {
        let is_restored = brain.is_added() && npcs.npc_of(entity).is_some();
        if !is_restored {
            // It may have had another brain, or a presence.
            let _ = npcs.remove(entity);
            let mut spawn = Spawn { entity: entity.into(), ..brain.spawn.clone() };
            let (owner, group) = relationships.get(entity).unwrap_or_default();
            spawn.owner = owner.map(|owner| owner.0.into()).or(spawn.owner);
            spawn.body.group = group.map(|group| group.0.clone()).or(spawn.body.group);
            let spawned = npcs.spawn(&brain.type_name, spawn.at(pose.position).heading(pose.heading));
            report_error(&mut refusals, entity, spawned.map(drop));
        }
    }
}

fn apply_poses(
    mut npcs: ResMut<Npcs>,
    poses: Query<(Entity, &Pose), Changed<Pose>>,
    mut refusals: MessageWriter<Refused>,
) {
    for (entity, pose) in &poses {
        match npcs.place(entity, pose.position, pose.heading) {
            // A `Pose` remains after its `Brain` was removed or rejected.
            Err(Error::NoSuchEntity(_)) => {}
            result => report_error(&mut refusals, entity, result),
        }
    }
}

fn deliver_messages(
    mut npcs: ResMut<Npcs>,
    mut perceptions: MessageReader<Perceive>,
    mut outcomes: MessageReader<Finish>,
    mut refusals: MessageWriter<Refused>,
) {
    for Finish { ticket, outcome } in outcomes.read() {
        npcs.finish(*ticket, outcome.clone());
    }
    for Perceive { npc: entity, perception } in perceptions.read() {
        let npc = npcs.npc_of(*entity).ok_or(Error::NoSuchNpc);
        report_error(&mut refusals, *entity, npc.and_then(|npc| npcs.perceive(npc, perception.clone())));
    }
}

fn tick_interpreter<P>(
    mut npcs: ResMut<Npcs>,
    tick_length: Res<TickLength>,
    world: StaticSystemParam<P>,
    mut commands: Local<Vec<crate::Command>>,
    mut messages: MessageWriter<NpcCommand>,
) where
    P: ReadOnlySystemParam + 'static,
    for<'w, 's> SystemParamItem<'w, 's, P>: crate::World,
{
    npcs.tick(tick_length.0, &world.into_inner(), &mut commands);
    for crate::Command { entity, ticket, aim, action, .. } in commands.drain(..) {
        if let Ok(npc) = entity.try_into() {
            messages.write(NpcCommand { npc, ticket, aim, action });
        }
    }
    for record in npcs.trace() {
        if let (Happening::Fault(fault), Ok(entity)) = (&record.happening, Entity::try_from(record.entity)) {
            log::warn!("entity {entity}: {fault}");
        }
    }
}

pub(super) fn on_remove_brain(
    removal: On<Remove, Brain>,
    mut npcs: ResMut<Npcs>,
    mut presences: Query<&mut Presence>,
) {
    // This fails for a `Brain` that was rejected, or that was removed before its first tick.
    let _ = npcs.remove(removal.entity);
    if let Ok(mut presence) = presences.get_mut(removal.entity) {
        presence.set_changed();
    }
}

pub(super) fn on_remove_presence(
    removal: On<Remove, Presence>,
    mut npcs: ResMut<Npcs>,
    brains: Query<&Brain>,
) {
    if !brains.contains(removal.entity) {
        let _ = npcs.remove(removal.entity);
    }
}
