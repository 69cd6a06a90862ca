//! What each `when` and `while` read when it was last evaluated.

use crate::events::rows::{ConditionId, Subject};
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::outbox::Outbox;
use crate::runtime::storage::Rows;
use crate::table::{Expr, NpcType};

/// Iterates over every `when` and `while` of `ty`.
pub(crate) fn iter_tests(ty: &NpcType) -> impl Iterator<Item = (ConditionId, &Expr)> {
    let whens =
        ty.behaviors.iter().enumerate().map(|(index, behavior)| {
            (ConditionId::When(index), behavior.when.as_ref().map(|when| &when.test))
        });
    let triggers = ty.triggers.iter().enumerate().flat_map(|(index, trigger)| {
        [
            (ConditionId::TriggerWhile(index), trigger.while_condition.as_ref()),
            (ConditionId::TriggerWhen(index), trigger.when.as_ref()),
        ]
    });
    whens.chain(triggers).filter_map(|(test_id, test)| Some((test_id, test?)))
}

fn get_test_index(npc: &EvalContext, test_id: ConditionId) -> usize {
    let first_trigger = npc.program.conditional_behaviors.len();
    match test_id {
        ConditionId::When(behavior) => npc.program.conditional_indexes[behavior],
        ConditionId::TriggerWhile(trigger) => first_trigger + 2 * trigger,
        ConditionId::TriggerWhen(trigger) => first_trigger + 2 * trigger + 1,
    }
}

/// True if the evaluation log in the scratch buffers differs from the stored one for `test`.
#[inline]
pub(crate) fn has_new_log(npc: &EvalContext, test: ConditionId) -> bool {
    npc.components.history.condition_logs.hashes.get(npc.row).get(get_test_index(npc, test))
        != Some(&npc.outbox.scratch.eval_log.hash())
}

#[inline(never)]
pub(crate) fn store_log(npc: &mut EvalContext, test: &Expr, test_id: ConditionId) {
    let index = ensure_logs(npc, test_id);
    let now = npc.world_time();
    let condition_logs = &mut npc.components.history.condition_logs;
    let Outbox { capture_buffer, scratch, .. } = &mut *npc.outbox;
    *condition_logs.hashes.get_item_mut(npc.row, index) = scratch.eval_log.hash();
    let words = condition_logs.logs.get_item_mut(npc.row, index).get_or_insert_default();
    scratch.eval_log.words().clone_into(words);
    if let Some(capture_buffer) = capture_buffer.as_mut().filter(|_| npc.is_recorded) {
        capture_buffer.changes.set_subject(Subject::Entity(npc.body.id), now).write_eval_log(
            test_id,
            test,
            scratch.eval_log.words(),
        );
    }
}

/// Allocates the NPC's logs if necessary, and returns the index of `test_id`.
#[inline]
fn ensure_logs(npc: &mut EvalContext, test_id: ConditionId) -> usize {
    let condition_logs = &mut npc.components.history.condition_logs;
    let count = npc.program.conditional_behaviors.len() + 2 * npc.ty.triggers.len();
    if condition_logs.hashes.len(npc.row) != count {
        std::hint::cold_path();
        condition_logs.hashes.fill(npc.row, count, 0);
        condition_logs.logs.reserve_doubling(npc.row, count, &None);
        condition_logs.logs.fill(npc.row, count, None);
    }
    get_test_index(npc, test_id)
}

pub(crate) fn get_log<'n>(npc: &'n EvalContext, test_id: ConditionId) -> Option<&'n [u64]> {
    npc.components.history.condition_logs.logs.get(npc.row).get(get_test_index(npc, test_id))?.as_deref()
}

/// Stores a log that `eval::conditions::evaluate_missing` produced.
pub(crate) fn add_log(npc: &mut EvalContext, test_id: ConditionId, words: Vec<u64>) {
    let index = ensure_logs(npc, test_id);
    *npc.components.history.condition_logs.logs.get_item_mut(npc.row, index) = Some(words);
}

/// Discards the logs, which become stale once the NPC stops keeping a history.
pub(crate) fn clear_logs(npc: &mut EvalContext) {
    npc.components.history.condition_logs.clear(npc.row);
}
