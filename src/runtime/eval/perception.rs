//! The current perception and the target (rule R6).

use crate::api::Handle;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::messages::stimulus::Stimulus;
use crate::runtime::spatial::entity::EntityFlag;

pub(crate) fn get_perception<'n>(npc: &'n EvalContext) -> Option<&'n Stimulus> {
    npc.dispatch.stimulus.as_ref().or_else(|| npc.perception_memory().get_remembered())
}

/// Returns `None` if the target is removed or invisible; never substitutes another entity (rule H2).
pub(crate) fn get_target(npc: &EvalContext) -> Option<Handle> {
    let target = get_unfiltered_target(npc)?;
    let is_unseen = npc.shared.bodies.get(target)?.has_flag(EntityFlag::Invisible)
        && !npc.perception_memory().allows_invisible(target);
    (target == npc.handle || !is_unseen).then_some(target)
}

/// Returns the target, even if it is removed or invisible.
pub(crate) fn get_unfiltered_target(npc: &EvalContext) -> Option<Handle> {
    npc.perception_memory().target_state().target.or_else(|| get_perception(npc)?.entity)
}
