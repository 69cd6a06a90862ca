//! Changes to needs that involve other components: drift, ladders and forced behaviors (rules N2, N7 and R3).

use crate::runtime::behavior::hate;
use crate::runtime::components::needs::EPSILON;
use crate::runtime::context::history::behaviors;
use crate::runtime::context::npc_context::NpcContext;
use crate::syntax::Span;
use crate::table::BehaviorId;

/// A change to a need, with its amount evaluated.
#[derive(Clone, Copy)]
pub(crate) enum NeedChange {
    By(f64),
    To(f64),
    Guaranteed,
}

impl NeedChange {
    pub fn is_upward(self) -> bool {
        match self {
            Self::By(amount) | Self::To(amount) => amount > 0.0,
            Self::Guaranteed => true,
        }
    }
}

/// Applies the drift of needs and the fade of hate up to `npc.now`.
#[inline]
pub(crate) fn apply_drift(npc: &mut NpcContext) {
    if npc.core().updated_at != npc.now && (npc.program.has_drift || npc.ty.hate.is_some()) {
        store_drifted_values(npc);
    }
    npc.core_mut().updated_at = npc.now;
}

#[inline(never)]
fn store_drifted_values(npc: &mut NpcContext) {
    if npc.program.has_drift {
        npc.needs_mut().store_drift();
    }
    if npc.ty.hate.is_some() && npc.hate_mut().apply_fade() {
        hate::notify_group(npc);
    }
}

/// Lowers the running behavior's need.
pub(crate) fn lower_running_need(npc: &mut NpcContext, amount: f64) {
    if let Some(running) = npc.core().running {
        let need = npc.needs().get_need(running) - amount;
        npc.needs_mut().set(running, need);
        npc.wake.needs_changed = true;
    }
}

#[inline(never)]
pub(crate) fn clear_lower_ranks(npc: &mut NpcContext, id: BehaviorId) {
    for &lower in npc.program.get_lower_ranks(id) {
        change_need(npc, lower, NeedChange::To(0.0));
    }
}

/// Applies `change` to the need of `id`, even if a higher rank of its ladder is active.
#[inline]
pub(crate) fn change_need(npc: &mut NpcContext, id: BehaviorId, change: NeedChange) {
    let behavior = npc.ty.behavior(id);
    if behavior.ladder_rank.is_some() && change.is_upward() {
        clear_lower_ranks(npc, id);
    }
    let old_need = npc.needs().get_need(id);
    let need = match change {
        NeedChange::By(amount) => old_need + amount,
        NeedChange::To(need) => {
            npc.needs_mut().take_saved_need(id);
            need
        }
        NeedChange::Guaranteed => npc.needs_mut().get_guaranteed_need(id),
    };
    npc.needs_mut().set(id, need);
    let new_need = npc.needs().get_need(id);
    npc.wake.needs_changed |= (new_need - old_need).abs() > EPSILON;
    if behavior.resume && new_need <= EPSILON && npc.core().running != Some(id) {
        npc.frames_mut().discard_suspended(id);
    }
}

/// Makes `id` win the selection regardless of its rank or condition: for `<goto>`, `then` and the game.
pub(crate) fn force_behavior(npc: &mut NpcContext, id: BehaviorId, cause_span: Option<Span>) {
    change_need(npc, id, NeedChange::Guaranteed);
    if npc.ty.behavior(id).when.is_some() {
        npc.needs_mut().set_forced(id);
    }
    behaviors::record_cause(npc, id, cause_span, None);
}
