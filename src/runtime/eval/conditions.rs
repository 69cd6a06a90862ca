//! Evaluates a `when`, a `while` or a `condition`, with a log of what it read if the NPC has a history.

use crate::events::rows::{ConditionId, ConditionRow};
use crate::runtime::components::dependencies::Dependencies;
use crate::runtime::context::capture;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::history::conditions;
use crate::runtime::eval;
use crate::table::Expr;

/// Evaluates `test`. If the NPC keeps a history, leaves the values read in the scratch evaluation log.
#[inline]
pub(crate) fn test_with_log(npc: &mut EvalContext, test: &Expr) -> bool {
    if npc.records_history() {
        eval::evaluate_test_with_log(npc, test)
    } else {
        eval::evaluate_test(npc, test)
    }
}

/// Evaluates a `when` or a `while`. If the NPC keeps a history, stores the values read under `test_id`.
#[inline]
pub(crate) fn test_condition(npc: &mut EvalContext, test: &Expr, test_id: ConditionId) -> bool {
    if npc.records_history() { test_and_store(npc, test, test_id) } else { eval::evaluate_test(npc, test) }
}

#[inline(never)]
fn test_and_store(npc: &mut EvalContext, test: &Expr, test_id: ConditionId) -> bool {
    let result = eval::evaluate_test_with_log(npc, test);
    if conditions::has_new_log(npc, test_id) {
        conditions::store_log(npc, test, test_id);
    }
    result
}

/// Evaluates the tests that have no log in the history; `npc` must be a copy. Returns the id and the log of each, and
/// whether it depends on the world.
pub(crate) fn evaluate_missing(npc: &mut EvalContext) -> Vec<(ConditionId, Vec<u64>, bool)> {
    let mut logs = Vec::new();
    for (test_id, test) in conditions::iter_tests(npc.ty) {
        if conditions::get_log(npc, test_id).is_none() {
            npc.eval_state.dependencies = Dependencies::empty();
            eval::evaluate_test_with_log(npc, test);
            let words = npc.scratch().eval_log.words().to_vec();
            let reads_world = npc.eval_state.dependencies.contains(Dependencies::WORLD);
            logs.push((test_id, words, reads_world));
        }
    }
    logs
}

pub(crate) fn record_conditions(npc: &mut EvalContext) {
    let mut row = ConditionRow::default();
    for (test_id, test) in conditions::iter_tests(npc.ty) {
        if let Some(words) = conditions::get_log(npc, test_id) {
            row.replay(test, words);
            capture::record_row(npc, test_id.index(), &row);
        }
    }
}
