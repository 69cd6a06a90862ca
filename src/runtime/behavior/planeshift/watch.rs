//! `<watch>`: waits until a target leaves a range.

use crate::api::Handle;
use crate::runtime::behavior::ops::fight::{self, LossReason};
use crate::runtime::behavior::reactions;
use crate::runtime::components::active_op::ActiveOp;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval::result::{Flow, OpResult};
use crate::runtime::eval::{self, relationships};
use crate::runtime::spatial::entity::{Entity, EntityFlag};
use crate::table::{TargetSelector, Watch};

pub(crate) fn begin_watch(npc: &mut NpcContext, watch: &Watch) -> OpResult {
    let is_eligible = |entity: &Entity| {
        (watch.invisible || !entity.has_flag(EntityFlag::Invisible))
            && (watch.invincible || !entity.has_flag(EntityFlag::Invincible))
    };
    let range = eval::evaluate_f32(npc, &watch.search_range)?;
    let Some(watched) = fight::find_target(npc, watch.selector, range, is_eligible) else {
        return Ok(Flow::Done);
    };
    npc.perception_memory_mut().set_target(Some(watched), watch.invisible);
    npc.active_op_mut().set(ActiveOp::Watch(watched));
    check_watched(npc, watch, watched)
}

pub(crate) fn update_watch(npc: &mut NpcContext, watch: &Watch, watched: Handle) -> OpResult {
    if watch.selector == TargetSelector::Owner
        && relationships::get_owner(npc).is_some_and(|owner| owner != watched)
    {
        return begin_watch(npc, watch);
    }
    if npc.is_on_beat { check_watched(npc, watch, watched) } else { Ok(Flow::Pending) }
}

fn check_watched(npc: &mut NpcContext, watch: &Watch, watched: Handle) -> OpResult {
    let entity = npc.shared.bodies.get(watched).ok_or("the watched entity is gone")?;
    if entity.position.distance(npc.position()) <= eval::evaluate_f32(npc, &watch.range)? {
        return Ok(Flow::Pending);
    }
    reactions::fire_event(npc, LossReason::Range.get_event(watch.selector));
    Ok(Flow::Done)
}
