//! Owners and leaders.

use crate::api::Handle;
use crate::runtime::builtin_names::DEATH;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::shared_state::SharedState;
use crate::runtime::eval::result::OpResult;
use crate::runtime::spatial::bodies::Bodies;
use crate::runtime::spatial::entity::Entity;
use crate::table::Name;

pub(crate) fn require_group(npc: &EvalContext) -> OpResult<()> {
    npc.named_group().map(|_| ()).ok_or("the NPC is in no group".into())
}

pub(crate) fn get_owner(npc: &EvalContext) -> Option<Handle> {
    npc.shared.bodies.find(npc.cold_data().owner?)
}

/// The living leader that the game gave an entity.
#[inline]
pub(crate) fn get_assigned_leader(bodies: &Bodies, entity: &Entity) -> Option<Handle> {
    bodies.find(bodies.get_cold_data(entity).leader?).filter(|&leader| bodies.get_living(leader).is_some())
}

#[inline]
pub(crate) fn get_leader(npc: &EvalContext) -> Option<Handle> {
    get_assigned_leader(&npc.shared.bodies, npc.body).or_else(|| npc.named_group()?.leader())
}

/// Resolves the place `leader`. While the leader's death is being dispatched, it is the dead leader (rule S5).
#[inline]
pub(crate) fn resolve_leader_place(npc: &EvalContext) -> Option<Handle> {
    let death = npc.dispatch.stimulus.as_ref().filter(|stimulus| stimulus.event == DEATH);
    death
        .and_then(|stimulus| stimulus.entity)
        .filter(|&dead| was_leader(npc, dead))
        .or_else(|| get_leader(npc))
}

#[cold]
fn was_leader(npc: &EvalContext, dead: Handle) -> bool {
    match npc.cold_data().leader {
        Some(assigned) if npc.shared.bodies.get_id(dead) == Some(assigned) => true,
        _ => {
            get_assigned_leader(&npc.shared.bodies, npc.body).is_none()
                && npc.named_group().is_some_and(|group| group.dead_leader() == Some(dead))
        }
    }
}

pub(crate) fn is_leader(npc: &EvalContext) -> bool {
    get_leader(npc).is_none_or(|leader| leader == npc.handle)
}

pub(crate) fn get_group_name(shared: &SharedState, entity: Handle) -> Option<&Name> {
    shared.groups.get(shared.bodies.get(entity)?.group?)?.name()
}
