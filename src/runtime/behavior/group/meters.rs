//! Queues writes to the meters of a group or of the director.

use crate::runtime::components::meter_state::MeterWrite;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::outbox::GroupWrite;
use crate::runtime::eval::shared_meters;
use crate::runtime::groups::shared_meter::{SharedMeter, SharedMeterWrite};
use crate::table::{Name, Scope, SharedId};

pub(crate) fn declare_shared_meter(
    npc: &mut ActionContext,
    scope: Scope,
    id: SharedId,
    name: &Name,
    shared_meter: SharedMeter,
) {
    if shared_meters::get_shared_meter(npc, scope, id).is_none() {
        let member = npc.handle;
        npc.pending_writes_mut().meters.add((scope, id), &shared_meter, member);
    }
    npc.queue_group_write(
        scope,
        GroupWrite::Meter(SharedMeterWrite::Declare(id, name.clone(), Box::new(shared_meter))),
    );
}

pub(crate) fn write_shared_meter(npc: &mut ActionContext, scope: Scope, id: SharedId, write: MeterWrite) {
    let stored = npc.get_scope_group(scope).and_then(|group| group.meters.get(id));
    let member = npc.handle;
    let now = npc.world_time();
    let pending =
        &mut npc.queue_group_write(scope, GroupWrite::Meter(SharedMeterWrite::Write(id, write))).meters;
    if let Some(index) = pending.find((scope, id)).or_else(|| Some(pending.add((scope, id), stored?, member)))
    {
        pending.meters[index].apply(write, now);
    }
}
