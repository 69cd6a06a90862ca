//! Sets the needs of behaviors with `when`. A test is evaluated again only when a dependency has changed.

use crate::events::rows::ConditionId;
use crate::runtime::behavior::needs;
use crate::runtime::components;
use crate::runtime::components::dependencies::{Dependencies, Dependent};
use crate::runtime::components::frames::{Cursor, OpState};
use crate::runtime::components::needs::EPSILON;
use crate::runtime::components::timers::Timer;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval::{self, conditions, shared_meters};
use crate::table::{BehaviorId, Time};

/// Sets the need of each behavior that has `when`. Returns whether any need has changed since the last call.
#[inline]
pub(crate) fn update_conditions(npc: &mut NpcContext) -> bool {
    let pending = npc.core_mut().changed.take(Dependent::Conditions);
    if !npc.program.conditional_behaviors.is_empty() {
        evaluate_stale_conditions(npc, pending);
    }
    (pending | npc.core().changed.peek(Dependent::Conditions)).contains(Dependencies::BEHAVIORS)
}

#[inline(never)]
fn evaluate_stale_conditions(npc: &mut NpcContext, mut pending: Dependencies) {
    let behavior_ids = &npc.program.conditional_behaviors;
    let meter_version = shared_meters::get_level_version(npc);
    let has_same_levels = npc.conditions_mut().begin_evaluation(meter_version);
    pending.set(Dependencies::GROUP_LEVELS, !has_same_levels);
    let mut next_index = 0;
    loop {
        // An earlier test may have changed a need.
        let changed = pending | Dependencies::WORLD | npc.core().changed.peek(Dependent::Conditions);
        let remaining = &npc.conditions().dependencies()[next_index..];
        let Some(offset) = remaining.iter().position(|dependencies| dependencies.intersects(changed)) else {
            return;
        };
        let index = next_index + offset;
        // The behavior's need counts as a dependency, because `when` overrides every other write to it.
        npc.eval_state.dependencies = Dependencies::VARS | Dependencies::BEHAVIORS;
        evaluate_condition(npc, behavior_ids[index]);
        let dependencies = npc.eval_state.dependencies;
        npc.conditions_mut().set_dependencies(index, dependencies);
        next_index = index + 1;
    }
}

fn evaluate_condition(npc: &mut NpcContext, id: BehaviorId) {
    let behavior = npc.ty.behavior(id);
    let Some(when) = behavior.when.as_ref().filter(|_| components::needs::can_run(npc.core(), behavior))
    else {
        return;
    };
    if npc.needs().is_forced(id) || (when.finish && is_in_progress(npc, id)) {
        return;
    }
    let outer_span = std::mem::replace(&mut npc.span, behavior.origin.span);
    let mut need = 0.0;
    if when.retry > Time::ZERO && npc.timers().is_running(Timer::Retry(id)) {
        npc.eval_state.dependencies |= Dependencies::WORLD;
    } else if !npc.needs().is_outranked(id)
        && conditions::test_condition(npc, &when.test, ConditionId::When(id.index()))
    {
        need = eval::evaluate_or(npc, &when.need, 0.0);
    }
    npc.span = outer_span;
    if need > 0.0 {
        needs::clear_lower_ranks(npc, id);
    }
    if need != npc.needs().get_need(id) {
        npc.needs_mut().set(id, need);
    }
    if need <= EPSILON && behavior.resume {
        npc.frames_mut().discard_suspended(id);
    }
}

/// Whether behavior `id` has begun a pass that it will continue.
fn is_in_progress(npc: &EvalContext, id: BehaviorId) -> bool {
    let has_begun = npc.core().cursor != Cursor::TOP
        || !matches!(npc.core().op_state, OpState::NotStarted | OpState::Stalled);
    (npc.core().running == Some(id) && has_begun) || npc.frames().is_suspended(id)
}
