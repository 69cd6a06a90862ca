//! Changes an NPC's owner, leader or group (rule S6).

use crate::api::{EntityId, Handle, Happening};
use crate::runtime::behavior::{hate, init, needs};
use crate::runtime::components::view::StateChange;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::outbox::Relationship;
use crate::runtime::context::shared_state::SharedState;
use crate::runtime::eval::{self, factions};
use crate::runtime::tick::range_events;
use crate::runtime::tick::state::RuntimeState;
use crate::table::Name;

/// Records that `leader` has a follower, and publishes its running behavior.
pub(crate) fn register_leader(runtime: &mut RuntimeState, leader: EntityId) {
    runtime.features.has_leaders = true;
    let Some(leader) = runtime.shared.bodies.find(leader) else { return };
    let Some(npc_ref) = runtime.get_npc(leader) else { return };
    let ty = runtime.library.table().get(npc_ref.core.ty);
    let running = npc_ref.core.running.map(|id| ty.behavior(id).name.clone());
    runtime.shared.bodies.edit_cold_data(leader, |cold_data| cold_data.activity = running);
}

/// Applies a relationship change that a script requested, and notifies the game.
pub(crate) fn apply_relationship(runtime: &mut RuntimeState, handle: Handle, relationship: Relationship) {
    if set_relationship(runtime, handle, relationship) {
        _ = runtime.with_npc(handle, |npc| {
            let cold_data = npc.cold_data();
            let group = eval::relationships::get_group_name(npc.shared, handle).cloned();
            npc.emit_notice(Happening::Ties { owner: cold_data.owner, leader: cold_data.leader, group });
        });
    }
}

/// Returns whether anything changed. Does nothing if `handle` is not an NPC.
pub(crate) fn set_relationship(
    runtime: &mut RuntimeState,
    handle: Handle,
    relationship: Relationship,
) -> bool {
    let cold_data = runtime.shared.bodies.get_cold_data_of(handle);
    let old_owner = cold_data.owner;
    let is_changed = match &relationship {
        Relationship::Owner(owner) => *owner != cold_data.owner,
        Relationship::Leader(leader) => *leader != cold_data.leader,
        Relationship::Group(name) => {
            name.as_ref() != eval::relationships::get_group_name(&runtime.shared, handle)
        }
    };
    let list_unrelated_enemies = |npc: &mut NpcContext| {
        let enemies = npc.hate().iter_at(npc.now).map(|hate_entry| hate_entry.enemy);
        enemies.filter(|&enemy| !factions::is_related(npc, enemy)).collect::<Vec<_>>()
    };
    let Some(unrelated_enemies) =
        runtime.with_npc(handle, list_unrelated_enemies).ok().filter(|_| is_changed)
    else {
        return false;
    };
    match relationship {
        Relationship::Owner(owner) => {
            runtime.shared.bodies.edit_cold_data(handle, |cold_data| cold_data.owner = owner)
        }
        Relationship::Leader(leader) => set_leader(runtime, handle, leader),
        Relationship::Group(ref name) => set_group(&mut runtime.shared, handle, name.as_ref()),
    }
    range_events::mark_moved(runtime, handle);
    let result = runtime.update_npc(handle, |npc| {
        needs::apply_drift(npc);
        for enemy in unrelated_enemies {
            if factions::is_related(npc, enemy) {
                hate::remove_enemy(npc, enemy);
            }
        }
        match relationship {
            Relationship::Owner(owner) => {
                let bodies = &npc.shared.bodies;
                for owner_id in [old_owner, owner].into_iter().flatten() {
                    if let Some(owner_handle) = bodies.find(owner_id) {
                        npc.range_events_mut().remove_entity(owner_handle);
                    }
                }
            }
            Relationship::Leader(_) => {}
            Relationship::Group(_) => init::init_shared_state(npc),
        }
        npc.mark_changed(
            StateChange::ALL_DEPENDENCIES | StateChange::WAKE | StateChange::STATUS | StateChange::SETTINGS,
        );
    });
    result.is_ok()
}

/// Changes the group of any entity, whether or not it is an NPC.
pub(crate) fn change_group(runtime: &mut RuntimeState, handle: Handle, name: Option<Name>) {
    if runtime.inbox.is_open(handle) {
        set_relationship(runtime, handle, Relationship::Group(name));
    } else if name.as_ref() != eval::relationships::get_group_name(&runtime.shared, handle) {
        set_group(&mut runtime.shared, handle, name.as_ref());
        range_events::mark_moved(runtime, handle);
    }
}

fn set_leader(runtime: &mut RuntimeState, handle: Handle, leader: Option<EntityId>) {
    let SharedState { bodies, groups, .. } = &mut runtime.shared;
    bodies.edit_cold_data(handle, |cold_data| cold_data.leader = leader);
    if let Some(group) = bodies.get(handle).and_then(|body| body.group) {
        groups.mark_stale(group);
    }
    if let Some(leader) = leader {
        register_leader(runtime, leader);
    }
}

fn set_group(SharedState { bodies, groups, .. }: &mut SharedState, handle: Handle, name: Option<&Name>) {
    let Some(body) = bodies.get_mut(handle) else { return };
    if let Some(old_group) = body.group {
        groups.remove_member(old_group, handle);
    }
    body.group = name.map(|name| groups.find_or_create(name));
    if let Some(new_group) = body.group {
        groups.add_member(new_group, handle);
    }
}
