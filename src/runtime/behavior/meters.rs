//! Declares and writes meters, and fires their level events.

use crate::runtime::behavior::group::meters;
use crate::runtime::behavior::{hate, reactions};
use crate::runtime::components::dependencies::{Dependencies, Dependent};
use crate::runtime::components::meter_state::MeterWrite;
use crate::runtime::components::timers::Timer;
use crate::runtime::components::view::StateChange;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval::{self, shared_meters};
use crate::runtime::groups::shared_meter::SharedMeter;
use crate::runtime::messages::stimulus::DeliverySource;
use crate::table::{Meter, MeterId, MeterSlot, Scope, SharedId, Time};

/// An existing meter keeps its value. Its thresholds are evaluated again, since a variable may have been edited.
pub(crate) fn init_meters(npc: &mut NpcContext) {
    npc.meters_mut().ensure_states();
    for (index, meter) in npc.ty.meters.iter().enumerate() {
        match npc.program.meters[index] {
            MeterSlot::Shared(scope, id) => declare_shared(npc, meter, scope, id),
            MeterSlot::Npc(local_index) => {
                let now = npc.now;
                let (state, thresholds) = eval::meters::evaluate_declaration(npc, meter, now);
                npc.meters_mut().declare_local(local_index, state, &thresholds);
                schedule_level_check(npc);
            }
        }
    }
}

fn declare_shared(npc: &mut ActionContext, meter: &Meter, scope: Scope, id: SharedId) {
    let world_time = npc.world_time();
    let (state, thresholds) = eval::meters::evaluate_declaration(npc, meter, world_time);
    meters::declare_shared_meter(npc, scope, id, &meter.name, SharedMeter::new(meter, state, thresholds));
}

/// Declares the shared meters that the NPC's new world or group lacks, and sets their rates.
pub(crate) fn declare_missing(npc: &mut NpcContext) {
    for (index, meter) in npc.ty.meters.iter().enumerate() {
        if let MeterSlot::Shared(scope, id) = npc.program.meters[index]
            && shared_meters::get_shared_meter(npc, scope, id).is_none()
        {
            declare_shared(npc, meter, scope, id);
            refresh_rate(npc, MeterId::at(index));
        }
    }
}

/// Applies `write` to meter `id`. A local meter fires the event of a new level immediately.
pub(crate) fn write_meter(npc: &mut NpcContext, id: MeterId, write: MeterWrite) {
    refresh_rate(npc, id);
    apply_write(npc, id, write);
    if let MeterSlot::Npc(index) = npc.program.meters[id.index()] {
        check_level(npc, index);
    }
}

pub(crate) fn apply_write(npc: &mut NpcContext, id: MeterId, write: MeterWrite) {
    match npc.program.meters[id.index()] {
        MeterSlot::Shared(scope, id) => meters::write_shared_meter(npc, scope, id, write),
        MeterSlot::Npc(index) => {
            if npc.meters_mut().write_local(index, write) {
                schedule_level_check(npc);
            }
        }
    }
}

/// Makes the next update check the levels, or the end of this one compute the next crossing.
fn schedule_level_check(npc: &mut ActionContext) {
    if npc.meters().has_levels() {
        npc.timers_mut().set(Timer::Crossing, Time::ZERO);
    }
}

fn refresh_rate(npc: &mut NpcContext, id: MeterId) {
    let meter = &npc.ty.meters[id.index()];
    let outer_span = std::mem::replace(&mut npc.span, meter.origin.span);
    let is_frozen = npc.core().dead && meter.scope == Scope::Npc;
    let rate = if is_frozen { Ok(0.0) } else { eval::evaluate_number(npc, &meter.rate) };
    if let (Ok(rate), Ok(hold)) = (rate, eval::evaluate_duration(npc, &meter.hold))
        && eval::meters::get_view(npc, id)
            .is_none_or(|view| (view.state.rate, view.state.hold) != (rate, hold))
    {
        apply_write(npc, id, MeterWrite::SetRate { rate, hold });
    }
    npc.span = outer_span;
}

/// At the end of a wake, evaluates stale rates: of local meters, of hate, and in the first update of shared meters.
#[inline]
pub(crate) fn refresh_rates(npc: &mut NpcContext) {
    if npc.meters().are_stale() {
        evaluate_rates(npc);
    }
    if eval::meters::is_crossing_due(npc) {
        schedule_crossing(npc);
    }
}

#[inline(never)]
fn evaluate_rates(npc: &mut NpcContext) {
    npc.core_mut().changed.take(Dependent::Rates);
    npc.eval_state.dependencies = Dependencies::empty();
    for (index, slot) in npc.program.meters.iter().enumerate() {
        if npc.core().is_first_update || matches!(slot, MeterSlot::Npc(_)) {
            refresh_rate(npc, MeterId::at(index));
        }
    }
    if let Some(fade_rate) = hate::evaluate_fade_rate(npc) {
        npc.hate_mut().set_fade_rate(fade_rate);
    }
    let dependencies = npc.eval_state.dependencies;
    npc.meters_mut().set_dependencies(dependencies);
}

#[inline(never)]
fn schedule_crossing(npc: &mut ActionContext) {
    let crossings = npc.program.npc_meters.iter().filter_map(|(id, _)| {
        eval::meters::get_view(npc, *id).and_then(|view| view.state.get_next_crossing(view.thresholds))
    });
    let deadline = crossings.min().map(|time| time - Time::MIN_DURATION);
    npc.timers_mut().set_or_clear(Timer::Crossing, deadline);
}

/// At the start of a wake, fires the events of the levels that local meters have drifted into.
#[inline]
pub(crate) fn check_levels(npc: &mut NpcContext) {
    if eval::meters::is_crossing_due(npc) {
        npc.mark_changed(StateChange::METER_LEVEL);
        for index in 0..npc.program.npc_meters.len() {
            check_level(npc, index);
        }
    }
}

#[inline(never)]
fn check_level(npc: &mut NpcContext, index: usize) {
    let world_time = npc.world_time();
    if let Some(stimulus) = npc.meters_mut().update_level(index, world_time) {
        reactions::dispatch_perception(npc, stimulus, DeliverySource::Plain);
    }
}
