//! Level of detail and sleep, which reduce the cost of a distant NPC (rules T7 and T8).

use crate::api::Happening;
use crate::runtime::behavior::group::slots;
use crate::runtime::behavior::{commands, senses, time_events};
use crate::runtime::components::frames::OpState;
use crate::runtime::components::lod::Sleep;
use crate::runtime::components::view::StateChange;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::outbox::EffectKind;
use crate::table::Time;

/// `scale` is from 1 to `MAX_INTERVAL_SCALE`.
pub(crate) fn set_interval_scale(npc: &mut NpcContext, scale: u8) {
    npc.lod_mut().set_interval_scale(scale);
    senses::start_senses(npc);
}

/// Suspends the pending command and releases the slots. Call this before the NPC is marked paused or asleep.
pub(crate) fn suspend_activity(npc: &mut NpcContext) {
    if !npc.lod().is_dormant() {
        commands::suspend_command(npc);
        slots::release_slots(npc);
    }
}

/// Undoes [`suspend_activity`], unless the NPC is still paused or asleep.
pub(crate) fn resume_activity(npc: &mut NpcContext) {
    if !npc.lod().is_dormant() {
        commands::resend_command(npc);
        slots::request_slots_again(npc);
    }
}

pub(crate) fn begin_sleep(npc: &mut NpcContext) {
    npc.emit_step(|_| Happening::Sleep);
    suspend_activity(npc);
    let sleep = Sleep { since: npc.now, minute: time_events::get_last_fired_minute(npc) };
    npc.lod_mut().begin_sleep(sleep);
    npc.queue_effect(EffectKind::Asleep(true));
}

/// Needs, hate, meters and timers are computed from the clock, so they need no update here.
pub(crate) fn end_sleep(npc: &mut NpcContext) {
    let Some(Sleep { since, minute }) = npc.lod_mut().take_sleep() else {
        return;
    };
    npc.emit_step(|_| Happening::Wake);
    // The command was suspended during the sleep, so its deadline moves by the same duration.
    if npc.core().op_state == OpState::Busy && npc.core().deadline != Time::NEVER {
        npc.core_mut().deadline = npc.core().deadline + (npc.now - since);
    }
    resume_activity(npc);
    senses::discard_missed_noises(npc);
    time_events::fire_missed_events(npc, minute);
    npc.mark_changed(StateChange::WAKE | StateChange::SETTINGS);
    npc.queue_effect(EffectKind::Asleep(false));
}
