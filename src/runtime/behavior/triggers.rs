//! Triggers: clocks and tests that fire with no event (rules G1 to G4).

use crate::api::Gate;
use crate::events::rows::{self, ConditionId, trigger_state_code};
use crate::runtime::behavior::{capture, reactions, script};
use crate::runtime::components::dependencies::{Dependencies, Dependent};
use crate::runtime::components::timers::Timer;
use crate::runtime::components::triggers::{BlockReason, TriggerClock, TriggerProgress};
use crate::runtime::components::view::StateChange;
use crate::runtime::context;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::event_stream::NpcEvent;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval::{self, conditions};
use crate::table::{LinkedReaction, Raise, Time, Trigger};

/// Arms, disarms and fires the NPC's triggers, if a dependency has changed or one is due.
#[inline]
pub(crate) fn update_triggers(npc: &mut NpcContext) {
    if !npc.ty.triggers.is_empty() && (npc.triggers().are_stale() || npc.timers().is_due(Timer::Trigger)) {
        evaluate_triggers(npc);
    }
}

#[inline(never)]
fn evaluate_triggers(npc: &mut NpcContext) {
    npc.core_mut().changed.take(Dependent::Triggers);
    npc.triggers_mut().ensure_states();
    let outer_span = npc.span;
    let mut dependencies = Dependencies::VARS;
    let mut next_due: Option<Time> = None;
    for (index, (trigger, linked)) in npc.ty.triggers.iter().zip(&npc.program.triggers).enumerate() {
        let mut state = npc.triggers().states()[index];
        npc.span = trigger.origin().span;
        if is_ready(npc, index, trigger, linked, &mut state, &mut dependencies) {
            fire_trigger(npc, trigger, linked, &mut state);
        }
        if let TriggerClock::Due(due) = state.clock
            && npc.now < due
        {
            next_due = Some(next_due.map_or(due, |next_due| next_due.min(due)));
        }
        let previous_state = npc.triggers_mut().replace_state(index, state);
        if npc.is_recorded && previous_state != state {
            record_trigger(npc, index);
        }
    }
    npc.span = outer_span;
    npc.timers_mut().set_or_clear(Timer::Trigger, next_due);
    npc.triggers_mut().set_dependencies(dependencies);
}

/// Updates `state` and adds to `dependencies`. Returns whether the trigger at `index` fires now.
fn is_ready(
    npc: &mut EvalContext,
    index: usize,
    trigger: &Trigger,
    linked: &LinkedReaction,
    state: &mut TriggerProgress,
    dependencies: &mut Dependencies,
) -> bool {
    let mut evaluate_test = |npc: &mut EvalContext, test: &Option<_>, test_id| {
        npc.eval_state.dependencies = Dependencies::empty();
        let is_true = test.as_ref().is_none_or(|test| conditions::test_condition(npc, test, test_id));
        *dependencies |= npc.eval_state.dependencies;
        is_true
    };
    if npc.core().dead || !evaluate_test(npc, &trigger.while_condition, ConditionId::TriggerWhile(index)) {
        state.clock = TriggerClock::Disarmed;
        return false;
    }
    if state.clock == TriggerClock::Disarmed {
        state.clock = eval::evaluate_duration(npc, &trigger.first)
            .map_or(TriggerClock::Spent, |first| TriggerClock::Due(npc.now + first));
        state.block_reason = None;
    }
    if !matches!(state.clock, TriggerClock::Due(due) if due <= npc.now) {
        return false;
    }
    if state.last_run == Some(npc.now) {
        state.clock = TriggerClock::Due(npc.now.next_multiple(npc.get_beat_interval()));
        return false;
    }
    if !evaluate_test(npc, &trigger.when, ConditionId::TriggerWhen(index)) {
        state.block_reason = Some(BlockReason::When);
        return false;
    }
    state.block_reason = find_blocking_gate(npc, linked).map(BlockReason::Gate);
    if state.block_reason.is_some() {
        *dependencies |= if npc.program.has_drift { Dependencies::WORLD } else { Dependencies::BEHAVIORS };
    }
    state.block_reason.is_none()
}

/// The amount of a raise is evaluated after the body, so only a constant is known not to be upward.
fn find_blocking_gate(npc: &EvalContext, linked: &LinkedReaction) -> Option<Gate> {
    let is_upward = match &linked.reaction.raise {
        Raise::Nothing => false,
        Raise::Delta(amount) | Raise::Absolute(amount) => {
            amount.as_constant().is_none_or(|value| value > 0.0)
        }
        Raise::Guaranteed => true,
    };
    let behaviors = &linked.reaction.behaviors;
    let is_refused =
        is_upward && !behaviors.is_empty() && behaviors.iter().all(|&id| npc.needs().is_outranked(id));
    reactions::check_running_gates(npc, linked).err().or(is_refused.then_some(Gate::Ladder))
}

fn fire_trigger(
    npc: &mut NpcContext,
    trigger: &Trigger,
    linked: &LinkedReaction,
    state: &mut TriggerProgress,
) {
    let span = trigger.origin().span;
    let next_beat = TriggerClock::Due(npc.now.next_multiple(npc.get_beat_interval()));
    let body_start = npc.get_stream_position();
    state.last_run = Some(npc.now);
    npc.mark_changed(StateChange::STATUS);
    if let Err((op_span, reason)) = script::run_body(npc, &trigger.effect.body, linked.key) {
        state.clock = next_beat;
        state.block_reason = Some(BlockReason::Body(op_span, reason));
        return;
    }
    npc.span = span;
    if npc.records_history() {
        npc.emit(NpcEvent::TriggerFired { trigger, body_start });
    }
    reactions::apply_trigger_effect(npc, &trigger.effect);
    state.clock = match trigger.every.as_ref().map(|every| eval::evaluate_duration(npc, every)) {
        Some(Ok(Time::ZERO)) => next_beat,
        Some(Ok(every)) => TriggerClock::Due(npc.now + every),
        Some(Err(_)) | None => TriggerClock::Spent,
    };
}

/// Records the state of the trigger at `index`.
fn record_trigger(npc: &mut EvalContext, index: usize) {
    let TriggerProgress { clock, block_reason, .. } = npc.triggers().states()[index];
    let build_row = |standing| rows::Trigger { state_code: standing, ..rows::Trigger::default() };
    let row = match (clock, block_reason) {
        (TriggerClock::Disarmed, _) => build_row(trigger_state_code::DISARMED),
        (TriggerClock::Spent, _) => build_row(trigger_state_code::SPENT),
        (TriggerClock::Due(due), None) => {
            rows::Trigger { due: capture::convert_deadline(npc, due), ..build_row(trigger_state_code::DUE) }
        }
        (_, Some(BlockReason::When)) => build_row(trigger_state_code::CONDITION_FALSE),
        (_, Some(BlockReason::Gate(gate))) => {
            rows::Trigger { gate: gate as u32, ..build_row(trigger_state_code::REFUSED) }
        }
        (_, Some(BlockReason::Body(op_span, reason))) => {
            let failure = Some((reason.into(), npc.table.sources.get_source_key(op_span)));
            rows::Trigger { failure, ..build_row(trigger_state_code::BODY_FAILED) }
        }
    };
    context::capture::record_row(npc, index, &row);
}

pub(crate) fn record_triggers(npc: &mut EvalContext) {
    for index in 0..npc.triggers().states().len() {
        record_trigger(npc, index);
    }
}
