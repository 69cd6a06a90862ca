//! Adds, moves, kills, revives and removes entities, and notifies the systems that depend on them.

use glam::Vec3;

use crate::api::Handle;
use crate::events::rows::Subject;
use crate::geometry::RANGE_TOLERANCE;
use crate::runtime::builtin_names::DEATH;
use crate::runtime::components;
use crate::runtime::components::view::StateChange;
use crate::runtime::context::shared_state::SharedState;
use crate::runtime::groups::claims;
use crate::runtime::messages::inbox::Message;
use crate::runtime::messages::stimulus::{DeliverySource, Stimulus};
use crate::runtime::spatial::entity::{Death, EntityFlag, GroupId, SavedBody};
use crate::runtime::spatial::grid::Layer;
use crate::runtime::spatial::place::PlaceValue;
use crate::runtime::spatial::tags;
use crate::runtime::tick::dispatch::Multicast;
use crate::runtime::tick::state::RuntimeState;
use crate::runtime::tick::{hate_index, range_events};

/// Registers the event subscriptions and the tags of the type of `npc`.
pub(crate) fn register_type(runtime: &mut RuntimeState, npc: Handle) {
    let Some(subscriptions) =
        runtime.get_npc(npc).map(|npc_ref| runtime.library.table().program(npc_ref.core.ty).subscriptions)
    else {
        return;
    };
    let features = &mut runtime.features;
    let outer_range = components::range_events::get_outer_range(subscriptions);
    features.range_event_radius = features.range_event_radius.max(outer_range);
    features.death_range = features.death_range.max(subscriptions.death_range);
    if let Some(ty) = runtime.get_npc(npc).map(|npc_ref| runtime.library.table().get(npc_ref.core.ty)) {
        tags::set_type_tags(&mut runtime.shared.bodies, npc, &ty.settings.tags);
    }
    runtime.shared.bodies.set_flag(npc, EntityFlag::HasRangeEvents, outer_range > 0.0);
    range_events::mark_moved(runtime, npc);
    mark_npc_changed(runtime, npc, StateChange::SETTINGS);
}

/// Reports to the recorder a `change` that was made outside the NPC's update.
#[inline]
pub(crate) fn mark_npc_changed(runtime: &mut RuntimeState, npc: Handle, change: StateChange) {
    if runtime.outbox.capture_buffer.is_some() {
        _ = runtime.with_npc(npc, |npc| npc.mark_changed(change));
    }
}

/// Clears the recorder's rows for `npc`, whose NPC state is being removed.
pub(crate) fn clear_recorded_rows(runtime: &mut RuntimeState, npc: Handle) {
    if let (Some(capture_buffer), Some(entity)) =
        (&mut runtime.outbox.capture_buffer, runtime.shared.bodies.get_id(npc))
        && capture_buffer.includes(entity)
    {
        capture_buffer.changes.set_subject(Subject::Entity(entity), runtime.shared.now).clear_npc();
    }
}

/// The caller must have checked that `body.id` is unused.
pub(crate) fn add_entity(runtime: &mut RuntimeState, body: SavedBody) -> Handle {
    let group = body.group;
    let handle = runtime.shared.bodies.insert(body);
    if let Some(group) = group {
        runtime.shared.groups.add_member(group, handle);
    }
    range_events::mark_moved(runtime, handle);
    handle
}

pub(crate) fn remove_entity(runtime: &mut RuntimeState, handle: Handle) {
    runtime.remove_npc(handle);
    remove_enemy(runtime, handle);
    let shared = &mut runtime.shared;
    shared.sounds.set(&mut shared.bodies, handle, None);
    if let Some(group) = shared.bodies.remove(handle).and_then(|entity| entity.group) {
        shared.groups.remove_member(group, handle);
    }
}

#[inline]
pub(crate) fn move_entity(runtime: &mut RuntimeState, handle: Handle, to: Vec3) {
    range_events::mark_moved(runtime, handle);
    let shared = &mut runtime.shared;
    if let Some(entity) = shared.bodies.get(handle) {
        shared.sounds.move_source(handle, entity, to);
    }
    shared.bodies.set_position(handle, to);
}

/// Removes `entity` from every hate list, and returns the NPCs that hated it.
fn remove_enemy(runtime: &mut RuntimeState, entity: Handle) -> Vec<Handle> {
    let hating_npcs = hate_index::remove_from_hate_lists(runtime, entity);
    for &npc in &hating_npcs {
        mark_npc_changed(runtime, npc, StateChange::STATUS);
    }
    hating_npcs
}

/// Marks `victim` dead, releases its claims and sends the `death` event (rules H2 and R7).
pub(crate) fn kill_entity(runtime: &mut RuntimeState, victim: Handle, killer: Option<Handle>) {
    let SharedState { bodies, groups, now, .. } = &mut runtime.shared;
    let Some(body) = bodies.get(victim).filter(|body| body.is_living_character()) else { return };
    let place = PlaceValue::from_entity(bodies, victim, body, *now);
    let group = body.group;
    let killer = killer.and_then(|killer| Some((killer, bodies.get(killer)?.position)));
    bodies.set_dead(victim, Some(Death { time: *now, killer }));
    if let Some(group) = group {
        groups.mark_stale(group);
    }
    claims::release_all(groups, group, victim);
    claims::release_all(groups, Some(GroupId::DIRECTOR), victim);

    // It leaves the ranges that it was in, and enters them anew if it is revived.
    range_events::mark_moved(runtime, victim);
    let mut recipients = remove_enemy(runtime, victim);
    recipients.push(victim);
    recipients.sort_unstable();
    let mut multicast = Multicast::new(runtime, Stimulus::from_place(DEATH, &place));
    for &npc in &recipients {
        multicast.send_to(npc, DeliverySource::Plain);
    }
    let shared = multicast.shared;
    let search_range = if shared.settings.skipping.is_enabled() {
        multicast.features.death_range + RANGE_TOLERANCE
    } else {
        f32::MAX
    };
    for layer in [Layer::Npcs, Layer::Corpses] {
        shared.bodies.visit_near(layer, place.position, search_range, |nearby, _| {
            let is_in_range = multicast.get_program(nearby.handle).is_some_and(|program| {
                nearby.distance <= program.subscriptions.death_range + RANGE_TOLERANCE
            });
            if is_in_range && recipients.binary_search(&nearby.handle).is_err() {
                multicast.send_to(nearby.handle, DeliverySource::Bystander);
            }
        });
    }
    runtime.inbox.post(victim, Message::Die);
}

pub(crate) fn revive_entity(runtime: &mut RuntimeState, handle: Handle) {
    if let Some(group) = runtime
        .shared
        .bodies
        .get(handle)
        .filter(|entity| entity.has_flag(EntityFlag::Dead))
        .map(|entity| entity.group)
    {
        runtime.shared.bodies.set_dead(handle, None);
        if let Some(group) = group {
            runtime.shared.groups.mark_stale(group);
        }
        runtime.inbox.post(handle, Message::Revive);
        range_events::mark_moved(runtime, handle);
    }
}
