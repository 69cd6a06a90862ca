//! A wake: which behavior runs, and how one starts and ends (rules T5 and N3 to N8).

use crate::api::Happening;
use crate::runtime::behavior::group::relationships;
use crate::runtime::behavior::{
    conditions, frames, gaze, hate, init, meters, needs, reactions, script, triggers, voice,
};
use crate::runtime::components::frames::{Cursor, OpState};
use crate::runtime::components::timers::Timer;
use crate::runtime::components::view::StateChange;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::event_stream::NpcEvent;
use crate::runtime::context::npc_context::NpcContext;
use crate::syntax::Span;
use crate::table::{BehaviorId, Op, Time};

const MAX_OPERATIONS: u32 = 1000;

/// A behavior that fails immediately this many times waits for the next wake, even if others ran in between. A
/// missing waypoint would otherwise cause a fault on every beat.
const MAX_INSTANT_FAILURES: u8 = 2;

pub(crate) fn run_wake(npc: &mut NpcContext, on_beat: bool) {
    if npc.core().wake_pending {
        npc.mark_changed(StateChange::STATUS);
    }
    npc.core_mut().wake_pending = false;
    npc.core_mut().retry_next_beat = false;
    // A halted NPC still takes the outcome of its command, but selects no behavior (rule N8).
    npc.core_mut().halted &= !on_beat;
    if npc.core().halted && npc.core().op_state != OpState::Busy {
        npc.dispatch.accepted = false;
        gaze::update_gaze(npc);
        return trace_needs(npc);
    }
    npc.is_on_beat = on_beat;
    npc.wake.operation_count = 0;
    needs::apply_drift(npc);
    let is_minimal = npc.is_minimal();
    if !is_minimal {
        meters::check_levels(npc);
    }
    apply_pending_restart(npc);
    if npc.wake.next_type.is_none() && (is_minimal || !script::leave_ended_guard(npc)) {
        script::update_running_op(npc);
    }
    npc.command_outcome = None;
    while !npc.core().halted {
        select_behavior(npc);
        if !script::try_step(npc) {
            break;
        }
    }
    apply_pending_type_change(npc);
    npc.dispatch.accepted = false;
    npc.scratch_mut().passes.0.clear();
    if !npc.is_minimal() {
        invalidate_tests_unless_skipping(npc);
        meters::refresh_rates(npc);
        gaze::update_gaze(npc);
    }
    npc.core_mut().is_first_update = false;
    trace_needs(npc);
    npc.is_on_beat = false;
    npc.wake.is_stalled = false;
    npc.wake.instant_behavior = None;
}

fn trace_needs(npc: &mut NpcContext) {
    if std::mem::take(&mut npc.wake.needs_changed) && npc.is_tracing() {
        npc.emit(NpcEvent::NeedsChanged);
    }
}

#[inline]
fn apply_pending_type_change(npc: &mut NpcContext) {
    if let Some(type_id) = npc.wake.next_type {
        std::hint::cold_path();
        npc.wake.next_type = None;
        npc.scratch_mut().passes.0.clear();
        npc.wake.instant_behavior = None;
        init::change_type(npc, type_id);
    }
}

/// With skipping disabled, every `when`, trigger and rate is evaluated again, whatever it last read.
#[inline]
fn invalidate_tests_unless_skipping(npc: &mut NpcContext) {
    if !npc.may_skip() {
        npc.mark_changed(StateChange::ALL_DEPENDENCIES);
    }
}

fn select_behavior(npc: &mut NpcContext) {
    apply_pending_type_change(npc);
    invalidate_tests_unless_skipping(npc);
    triggers::update_triggers(npc);
    apply_pending_type_change(npc);
    npc.dispatch.accepted = false;
    if !conditions::update_conditions(npc) && npc.core().running.is_some() {
        return apply_pending_restart(npc);
    }
    let mut best = npc.needs().get_highest();
    if let Some(running) = npc.core().running {
        let need_difference =
            best.map_or(0.0, |best| npc.needs().get_need(best) - npc.needs().get_need(running));
        if npc.needs().is_eligible(running) && need_difference < npc.needs().get_preempt_margin() {
            return apply_pending_restart(npc);
        }
        if interrupt_behavior(npc) {
            best = npc.needs().get_highest();
        }
    }
    match best {
        Some(best) if is_deferred(npc, best) => npc.core_mut().retry_next_beat = true,
        Some(best) => start_behavior(npc, best),
        None => {}
    }
}

fn is_deferred(npc: &NpcContext, id: BehaviorId) -> bool {
    let keeps_failing = |&(started_id, failures): &_| started_id == id && failures >= MAX_INSTANT_FAILURES;
    npc.wake.instant_behavior == Some(id) || npc.scratch().passes.0.iter().any(keeps_failing)
}

#[inline]
fn apply_pending_restart(npc: &mut NpcContext) {
    if npc.core().restart
        && let Some(running) = npc.core().running
    {
        restart_behavior(npc, running);
    }
}

#[cold]
fn restart_behavior(npc: &mut NpcContext, running: BehaviorId) {
    script::abort_script(npc);
    npc.emit_step(|npc| Happening::Interrupt(npc.ty.behavior(running).name.clone()));
    start_behavior(npc, running);
}

#[inline]
fn start_behavior(npc: &mut NpcContext, id: BehaviorId) {
    let behavior = npc.ty.behavior(id);
    set_running(npc, Some(id));
    npc.wake.instant_behavior = None;
    npc.wake.is_stalled = false;
    npc.wake.needs_changed = false;
    let resumed = behavior.resume && frames::resume_behavior(npc, id);
    if behavior.clears_hate {
        hate::clear_hate(npc);
    }
    if npc.records_history() {
        npc.emit(NpcEvent::BehaviorStarted { id, resumed });
    }
    voice::speak_on_entry(npc, id);
}

pub(crate) fn set_running(npc: &mut NpcContext, id: Option<BehaviorId>) {
    if npc.program.has_drift {
        for changed in npc.core().running.into_iter().chain(id) {
            npc.needs_mut().rebase_drift(changed);
        }
    }
    let core = npc.core_mut();
    core.running = id;
    core.restart = false;
    core.cursor = Cursor::TOP;
    core.op_state = OpState::NotStarted;
    core.deadline = Time::NEVER;
    npc.mark_changed(StateChange::RUNNING_BEHAVIOR);
    relationships::publish_activity(npc);
}

/// Rule N5. Returns whether needs may have changed.
pub(crate) fn interrupt_behavior(npc: &mut NpcContext) -> bool {
    let Some(id) = npc.core().running else { return false };
    let behavior = npc.ty.behavior(id);
    let was_eligible = npc.needs().is_eligible(id);
    if behavior.resume && was_eligible && !npc.core().restart {
        frames::suspend_behavior(npc, id);
    } else {
        script::abort_script(npc);
    }
    if !was_eligible {
        npc.needs_mut().take_saved_need(id);
    }
    npc.emit_step(|_| Happening::Interrupt(behavior.name.clone()));
    if let Some(event) = &behavior.interrupt {
        reactions::fire_interrupt(npc, event.event());
        if !npc.needs().is_eligible(id) || npc.core().restart {
            npc.frames_mut().discard_suspended(id);
        }
    }
    stop_running(npc, id);
    behavior.interrupt.is_some()
}

fn stop_running(npc: &mut NpcContext, id: BehaviorId) {
    npc.needs_mut().clear_forced(id);
    set_running(npc, None);
}

pub(crate) fn record_pass_start(npc: &mut EvalContext, id: BehaviorId) {
    let passes = &mut npc.scratch_mut().passes.0;
    if !passes.iter().any(|&(started_id, _)| started_id == id) {
        passes.push((id, 0));
    }
}

/// Returns whether the pass of `id` began in this wake, and so took no time.
fn record_pass_end(npc: &mut NpcContext, id: BehaviorId, failures: u8) -> bool {
    let Some((_, failure_count)) =
        npc.scratch_mut().passes.0.iter_mut().find(|(started_id, _)| *started_id == id)
    else {
        return false;
    };
    *failure_count = failure_count.saturating_add(failures);
    npc.wake.instant_behavior = Some(id);
    true
}

/// Handles the end of the script of `id` (rule N6).
pub(crate) fn end_pass(npc: &mut NpcContext, id: BehaviorId) {
    let behavior = npc.ty.behavior(id);
    if !behavior.looping {
        return complete_behavior(npc, id, behavior.then.map(|then| (then, behavior.origin.span)));
    }
    if behavior.when.as_ref().is_some_and(|when| when.finish) {
        npc.mark_changed(StateChange::SELECTION);
    }
    npc.core_mut().cursor = Cursor::TOP;
    if record_pass_end(npc, id, 0) {
        stall_behavior(npc);
    }
}

pub(crate) fn stall_behavior(npc: &mut NpcContext) {
    npc.core_mut().op_state = OpState::Stalled;
    npc.wake.is_stalled = true;
}

pub(crate) fn complete_behavior(npc: &mut NpcContext, id: BehaviorId, then: Option<(BehaviorId, Span)>) {
    frames::unwind_to(npc, 0);
    npc.emit_step(|npc| Happening::Complete(npc.ty.behavior(id).name.clone()));
    record_pass_end(npc, id, 0);
    npc.needs_mut().apply_completion(id);
    stop_running(npc, id);
    if let Some((next, cause_span)) = then {
        needs::force_behavior(npc, next, Some(cause_span));
        npc.perception_memory_mut().copy_cause(id, next);
    }
}

pub(crate) fn fail_behavior(npc: &mut NpcContext, id: BehaviorId, op: &Op, reason: &'static str) {
    let behavior = npc.ty.behavior(id);
    frames::unwind_to(npc, 0);
    let outer_span = std::mem::replace(&mut npc.span, op.span);
    npc.emit_step(|npc| Happening::Fail {
        behavior: behavior.name.clone(),
        reason,
        location: npc.table.sources.locate(op.span),
    });
    npc.span = outer_span;
    if let Some(event) = op.failure.as_ref().or(behavior.failure.as_ref()) {
        reactions::fire_event(npc, event.event());
    }
    if let Some(when) = behavior.when.as_ref().filter(|when| when.retry > Time::ZERO) {
        let deadline = npc.now + when.retry;
        npc.timers_mut().set(Timer::Retry(id), deadline);
    }
    record_pass_end(npc, id, 1);
    npc.needs_mut().apply_completion(id);
    stop_running(npc, id);
}

/// Counts an operation. At `MAX_OPERATIONS` in one wake, halts the NPC and returns false.
pub(crate) fn try_count_operation(npc: &mut NpcContext) -> bool {
    if npc.wake.operation_count >= MAX_OPERATIONS {
        halt_npc(npc);
        return false;
    }
    npc.wake.operation_count += 1;
    true
}

#[cold]
pub(crate) fn halt_npc(npc: &mut NpcContext) {
    npc.wake.operation_count = MAX_OPERATIONS;
    if std::mem::replace(&mut npc.core_mut().halted, true) {
        return;
    }
    let mut behavior_ids: Vec<_> =
        npc.scratch().passes.0.iter().map(|&(id, _)| id).chain(npc.core().running).collect();
    behavior_ids.sort_unstable();
    behavior_ids.dedup();
    let names: Vec<_> = behavior_ids.iter().map(|&id| format!("`{}`", npc.ty.behavior(id).name)).collect();
    let names = if names.is_empty() { "reactions".into() } else { names.join(", ") };
    npc.emit_fault(format_args!("too many operations ran with no time passing, in {names}"));
}
