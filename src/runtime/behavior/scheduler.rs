//! One NPC's update: its messages, then each of its deadlines, then the time of the next (rules T2, T4 and T6).

use crate::runtime::behavior::group::{claims, slots};
use crate::runtime::behavior::planeshift::range_events;
use crate::runtime::behavior::senses::{self, schedule};
use crate::runtime::behavior::{
    capture, commands, delayed, gaze, hate, lod, messaging, needs, ops, reactions, selection, time_events,
    voice,
};
use crate::runtime::builtin_names::{INVENTORY_ADDED, TIME};
use crate::runtime::components::frames::OpState;
use crate::runtime::components::pages::NpcCore;
use crate::runtime::components::timers::{Timer, TimerClass};
use crate::runtime::components::view::StateChange;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::messages::inbox::{Inbox, MAX_MESSAGES_PER_NPC, Message};
use crate::runtime::messages::stimulus::Stimulus;
use crate::table::Time;

/// Enough for a tick of an hour. A longer tick skips its remainder, with a fault.
const MAX_STEPS_PER_TICK: u32 = 400_000;

/// Delivers the NPC's messages from `inbox`, then advances to `end`, which is in world time.
pub(crate) fn run_update(npc: &mut NpcContext, inbox: &Inbox, end: Time) {
    let mut is_stale = false;
    for message in inbox.iter_messages(npc.handle.index()) {
        npc.wake.reset_operation_count();
        is_stale |= matches!(message, Message::Unpause | Message::Sleep);
        deliver_message(npc, message, inbox);
    }
    if npc.core().paused || wake_if_pending(npc) || is_stale {
        schedule_next_update(npc);
    }
    capture::capture_changes(npc);
    let mut step_count = 0;
    while *npc.due <= end {
        step_count += 1;
        if step_count > MAX_STEPS_PER_TICK {
            npc.emit_fault("the tick is too long to play in full, so the rest of it is skipped");
            *npc.due = end;
            npc.mark_changed(StateChange::WAKE);
        }
        npc.now = npc.now.max(*npc.due - npc.core().epoch);
        run_due_events(npc);
        // A deadline that is not in the future has been clamped to the next nanosecond.
        if *npc.due <= npc.now + npc.core().epoch + Time(1) {
            recover_from_missed_deadline(npc);
        }
        capture::capture_changes(npc);
        if step_count > MAX_STEPS_PER_TICK {
            // Ends the loop, even if the clock has saturated.
            *npc.due = (*npc.due).max(end + Time(1));
        }
    }
}

/// An update must handle every deadline before `npc.now`. One that it left would run again each nanosecond, so it
/// is reported and dropped. Only a defect in the interpreter, or an edited save, can cause this.
#[cold]
fn recover_from_missed_deadline(npc: &mut NpcContext) {
    let deadline = get_next_work_time(npc);
    if deadline >= npc.now {
        return;
    }
    npc.span = npc.ty.origin.span;
    let seconds = (npc.now - deadline).seconds();
    npc.emit_fault(format_args!(
        "internal error: an update left a deadline {seconds} s in the past, so it is dropped"
    ));
    npc.timers_mut().clear_overdue();
    npc.core_mut().next_wake = compute_next_wake(npc);
    if npc.core().next_wake < npc.now {
        npc.core_mut().next_wake = npc.now.next_multiple(npc.get_beat_interval());
    }
    set_due(npc);
}

#[inline]
fn deliver_message(npc: &mut NpcContext, message: &Message, inbox: &Inbox) {
    if npc.lod().is_asleep() && ends_sleep(npc, message) {
        lod::end_sleep(npc);
    }
    let &Message::Perception { event, ref kind, entity, position, amount } = message else {
        return deliver_other_message(npc, message, inbox);
    };
    let now = npc.world_time();
    let npc_position = npc.position();
    reactions::dispatch_in_place(npc, Stimulus::new(event, now), |stimulus| {
        stimulus.entity = entity;
        stimulus.position = position;
        stimulus.amount = amount;
        stimulus.kind.clone_from(kind);
        if event == INVENTORY_ADDED {
            stimulus.position.get_or_insert(npc_position);
        }
    });
}

#[inline(never)]
fn deliver_other_message(npc: &mut NpcContext, message: &Message, inbox: &Inbox) {
    match *message {
        Message::SharedPerceptions { first, count, via } => {
            for (payload_index, payload) in (first..).zip(inbox.get_payloads(first, count)) {
                npc.wake.reset_operation_count();
                npc.dispatch.sender = inbox.get_sender(payload_index);
                reactions::dispatch_perception(npc, payload.clone(), via);
            }
            npc.dispatch.sender = None;
        }
        Message::Overflow => {
            npc.emit_fault(format_args!(
                "more than {MAX_MESSAGES_PER_NPC} perceptions came from others in one tick, so the rest were dropped"
            ));
        }
        Message::Answer { ticket, ref outcome } => commands::receive_outcome(npc, ticket, outcome),
        Message::Claimed { of, label, won } => claims::receive_result(npc, of, label, won),
        Message::Slot { of, label, won } => slots::receive_result(npc, of, label, won),
        Message::CheckRanges => range_events::check_ranges(npc),
        Message::Die => handle_death(npc),
        Message::Revive => {
            set_dead(npc, false);
            hate::clear_hate(npc);
            senses::restart_senses(npc);
        }
        Message::Pause => handle_pause(npc),
        Message::Unpause => handle_unpause(npc),
        Message::Sleep => {
            if !npc.core().paused {
                wake_if_pending(npc);
            }
            lod::begin_sleep(npc);
        }
        Message::Wake | Message::Perception { .. } => {}
    }
}

fn ends_sleep(npc: &EvalContext, message: &Message) -> bool {
    match message {
        Message::Perception { .. } | Message::SharedPerceptions { .. } => !npc.core().paused,
        _ => matches!(message, Message::Wake | Message::Die | Message::Revive),
    }
}

fn wake_if_pending(npc: &mut NpcContext) -> bool {
    let must_wake = (npc.dispatch.accepted || npc.command_outcome.is_some() || npc.core().wake_pending)
        && !npc.lod().is_asleep();
    if must_wake {
        selection::run_wake(npc, false);
    }
    must_wake
}

fn set_dead(npc: &mut NpcContext, dead: bool) {
    needs::apply_drift(npc);
    npc.needs_mut().rebase_all_drift();
    npc.core_mut().dead = dead;
    npc.mark_changed(StateChange::WAKE | StateChange::ALL_DEPENDENCIES | StateChange::ALL_ROWS);
}

fn handle_death(npc: &mut NpcContext) {
    set_dead(npc, true);
    npc.triggers_mut().disarm();
    slots::revoke_slots(npc);
    senses::stop_senses(npc);
    if npc.core().paused && npc.core().running.is_some_and(|running| !npc.needs().is_eligible(running)) {
        selection::interrupt_behavior(npc);
    }
}

fn handle_pause(npc: &mut NpcContext) {
    if !npc.core().paused {
        wake_if_pending(npc);
        needs::apply_drift(npc);
        lod::suspend_activity(npc);
        npc.core_mut().paused = true;
        npc.mark_changed(StateChange::ALL_ROWS);
    }
}

fn handle_unpause(npc: &mut NpcContext) {
    if npc.core().paused {
        npc.core_mut().paused = false;
        npc.core_mut().epoch = npc.shared.now - npc.now;
        npc.mark_changed(StateChange::ALL_ROWS);
        time_events::schedule_next(npc);
        lod::resume_activity(npc);
    }
}

/// Runs the timers and sense checks due at `npc.now`, wakes the NPC if required, and recomputes `npc.due`.
fn run_due_events(npc: &mut NpcContext) {
    npc.wake.reset_operation_count();
    if !npc.is_minimal() {
        run_due_tasks(npc);
    }
    if npc.dispatch.accepted || npc.core().wake_pending || npc.core().next_wake <= npc.now {
        selection::run_wake(npc, npc.now.0 % npc.get_beat_interval().0 == 0);
    } else if gaze::update_gaze(npc) {
        return set_due(npc);
    }
    schedule_next_update(npc);
}

/// Runs the due work that wakes the NPC only if it accepts a perception.
#[inline]
fn run_due_tasks(npc: &mut NpcContext) {
    let has_tasks =
        npc.timers().get_earliest(TimerClass::Task).min(npc.timers().get_earliest(TimerClass::TaskIfAlive))
            <= npc.now;
    if has_tasks {
        while let Some(perception) = delayed::pop_due(npc) {
            messaging::send_perception(npc, perception.stimulus, perception.audience, perception.range);
        }
        if time_events::take_due_event(npc) {
            reactions::fire_event(npc, TIME);
        }
    }
    senses::check_due(npc);
    if has_tasks {
        voice::speak_when_due(npc);
    }
}

/// Computes `next_wake` and `npc.due`.
#[inline]
pub(crate) fn schedule_next_update(npc: &mut NpcContext) {
    let NpcCore { paused, wake_pending, halted, retry_next_beat, op_state, deadline, .. } = *npc.core();
    if npc.is_minimal() && op_state == OpState::Waiting && !(paused | wake_pending | halted | retry_next_beat)
    {
        npc.core_mut().next_wake = deadline;
        *npc.due = convert_to_world_time(npc, deadline);
    } else {
        compute_next_update(npc);
    }
}

#[inline(never)]
fn compute_next_update(npc: &mut NpcContext) {
    if !npc.core().paused && !npc.core().wake_pending {
        npc.core_mut().next_wake = compute_next_wake(npc);
    }
    set_due(npc);
}

#[inline]
fn convert_to_world_time(npc: &EvalContext, local_time: Time) -> Time {
    if local_time == Time::NEVER { local_time } else { local_time.max(npc.now + Time(1)) + npc.core().epoch }
}

/// The time of the next wake or timer task, on the NPC's clock.
#[inline]
fn get_next_work_time(npc: &EvalContext) -> Time {
    let task_if_alive =
        if npc.core().dead { Time::NEVER } else { npc.timers().get_earliest(TimerClass::TaskIfAlive) };
    npc.core().next_wake.min(npc.timers().get_earliest(TimerClass::Task)).min(task_if_alive)
}

/// Sets `npc.due` to the next wake, timer task or sense check, and never to a time before `npc.now`.
fn set_due(npc: &mut NpcContext) {
    let next_work_time = get_next_work_time(npc);
    let next = next_work_time.min(schedule::update_schedule(npc, next_work_time));
    *npc.due = match *npc.core() {
        _ if npc.lod().is_dormant() => Time::NEVER,
        NpcCore { wake_pending: true, .. } => npc.world_time(),
        _ => convert_to_world_time(npc, next),
    };
}

/// The next deadline, or the next beat at which something could change.
fn compute_next_wake(npc: &mut ActionContext) -> Time {
    if npc.core().halted {
        let next_beat = npc.now.next_multiple(npc.get_beat_interval());
        if npc.core().op_state != OpState::Busy {
            return next_beat;
        }
        // The running operation can still end, but triggers wait for the next decision (rule N8).
        if npc.timers().get(Timer::Trigger).is_some_and(|time| time < next_beat) {
            npc.timers_mut().set(Timer::Trigger, next_beat);
        }
    }
    let is_timed = matches!(npc.core().op_state, OpState::Waiting | OpState::Busy);
    let op_deadline = if is_timed { npc.core().deadline } else { Time::NEVER };
    let deadline = npc.timers().get_earliest(TimerClass::Wake).min(op_deadline);
    let mut beat_after = npc.timers().get_earliest(TimerClass::Beat);
    if needs_every_beat(npc) {
        beat_after = npc.now;
    } else if npc.program.has_drift {
        let time_until_switch = Time::from_seconds(npc.needs().get_seconds_until_switch());
        beat_after = beat_after.min(npc.now + time_until_switch - Time::MIN_DURATION);
    }
    let needs_beat = beat_after < Time(Time::NEVER.0 / 2);
    if needs_beat {
        deadline.min(beat_after.max(npc.now).next_multiple(npc.get_beat_interval()))
    } else {
        deadline
    }
}

fn needs_every_beat(npc: &mut EvalContext) -> bool {
    !npc.may_skip()
        || (npc.core().retry_next_beat || npc.core().halted || npc.core().op_state == OpState::Stalled)
        || (!npc.program.conditional_behaviors.is_empty() && npc.conditions().are_stale())
        || npc.meters().are_stale()
        || npc.triggers().are_stale()
        || !gaze::is_static(npc)
        || npc.hate().is_fading()
        || npc.frames().has_tested_guard()
        || ops::needs_polling(npc)
}
