//! Changing the owner, leader, group, region, spawn point and type of an NPC.

use npctype::Happening;

use crate::errors::npctype_result;
use crate::ffi::{Handle, List, Out, Ptr, Text};
use crate::interpreter::npctype_interpreter;
use crate::space::{npctype_entity, npctype_npc, npctype_vec3, optional_entity};

/// Sets the `owner` of `npc`, or clears it with `NPCTYPE_NO_ENTITY`. The NPC stops hating its new allies.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_owner(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    owner: npctype_entity,
) -> npctype_result {
    npcs.call(|state| Ok(state.get_npc_mut(npc)?.set_owner(optional_entity(owner))?))
}

/// Sets the `leader` of `npc`. With `NPCTYPE_NO_ENTITY` it follows the leader of its group.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_leader(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    leader: npctype_entity,
) -> npctype_result {
    npcs.call(|state| Ok(state.get_npc_mut(npc)?.set_leader(optional_entity(leader))?))
}

/// Moves `npc` to `group`. Null removes it from its group.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_group(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    group: Text,
) -> npctype_result {
    npcs.call(|state| Ok(state.get_npc_mut(npc)?.set_group(group.get_optional("group")?)?))
}

/// As `npctype_set_group`, for any entity, such as a player who joins a party.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_entity_group(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
    group: Text,
) -> npctype_result {
    npcs.call(|state| Ok(state.npcs.set_group(entity, group.get_optional("group")?)?))
}

/// Sets the `region` whose bounds apply to `npc`. Null clears it.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_region(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    region: Text,
) -> npctype_result {
    npcs.call(|state| Ok(state.get_npc_mut(npc)?.set_region(region.get_optional("region")?)?))
}

/// Sets the place "spawn" of `npc`, which is a guard's post and the center of a leash. The body does not move.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_spawn_point(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    position: npctype_vec3,
    heading: f32,
) -> npctype_result {
    npcs.call(|state| {
        let position = state.space.point_in(position);
        let heading = state.space.heading_in(heading);
        Ok(state.get_npc_mut(npc)?.set_spawn_point(position, heading)?)
    })
}

/// Changes the type of `npc`, as `<change_brain>` does. It keeps its id, owner, leader, group and hate list.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_type(
    npcs: Handle<npctype_interpreter>,
    npc: npctype_npc,
    type_name: Text,
) -> npctype_result {
    npcs.call(|state| Ok(state.get_npc_mut(npc)?.set_type(type_name.get("type_name")?)?))
}

/// Returns the NPCs whose owner, leader or group a script changed in the last tick, once for each change.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_get_changed_ties(
    npcs: Handle<npctype_interpreter>,
    changed: Out<Ptr<npctype_npc>>,
    count: Out<usize>,
) -> npctype_result {
    npcs.call(|state| {
        let records =
            state.npcs.trace().iter().filter(|record| matches!(record.happening, Happening::Ties { .. }));
        List::new(changed, count, "changed")?
            .fill(state.arenas.reset_arena("ties"), records.map(|record| record.npc.to_bits()));
        Ok(())
    })
}
