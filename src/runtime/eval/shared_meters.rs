//! Reads a group's meters, with this update's pending writes.

use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::groups::membership::GroupSummary;
use crate::runtime::groups::shared_meter::SharedMeter;
use crate::table::{Scope, SharedId, Time};

pub(crate) fn get_shared_meter<'n>(
    npc: &'n EvalContext,
    scope: Scope,
    id: SharedId,
) -> Option<&'n SharedMeter> {
    let pending = &npc.pending_writes().meters;
    pending
        .find((scope, id))
        .map(|index| &pending.meters[index])
        .or_else(|| npc.get_scope_group(scope)?.meters.get(id))
}

/// Returns a version that changes with the levels of the group's meters. `None` if a level may be changing.
pub(crate) fn get_level_version(npc: &EvalContext) -> Option<u64> {
    let GroupSummary { next_crossing, level_version, .. } = npc.shared.groups.get_summary(npc.body.group?);
    (npc.pending_writes().meters.keys.is_empty() && npc.world_time() + Time::MIN_DURATION < next_crossing)
        .then_some(level_version)
}
