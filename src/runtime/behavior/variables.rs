//! Initializes and writes number variables, local or shared.

use rustc_hash::FxHashMap;

use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::outbox::GroupWrite;
use crate::runtime::eval::{self, variables};
use crate::runtime::groups::variables::{SharedVariable, VariableWrite};
use crate::table::{Name, Scope, VarId};

pub(crate) fn set_variable(npc: &mut NpcContext, id: VarId, value: f64) {
    match npc.ty.vars[id.index()].scope {
        Scope::Npc => _ = npc.variables_mut().replace_local(id, value),
        _ => write_shared(npc, id, SharedVariable { value, fingerprint: None }, None),
    }
}

/// A `variable` with a fingerprint is an initial value, which does not overwrite an existing one.
fn write_shared(npc: &mut ActionContext, id: VarId, variable: SharedVariable, name: Option<Name>) {
    let scope = npc.ty.vars[id.index()].scope;
    let shared_id = npc.program.shared_vars[id.index()];
    let takes_effect = variable.fingerprint.is_none() || variables::get_number(npc, id).is_none();
    let pending_writes =
        npc.queue_group_write(scope, GroupWrite::Var(VariableWrite { id: shared_id, var: variable, name }));
    if takes_effect {
        pending_writes.vars.insert((scope, shared_id), variable.value);
    }
}

/// Sets each variable to its entry in `initial_values`, or else to its declared value.
pub(crate) fn init_variables(npc: &mut NpcContext, initial_values: &[(Name, f64)]) {
    npc.variables_mut().reset_values();
    let initial_values: FxHashMap<_, _> = initial_values.iter().map(|(name, value)| (name, *value)).collect();
    for &id in &npc.ty.var_order {
        let variable = &npc.ty.vars[id.index()];
        let initial_value = initial_values.get(&variable.name).copied();
        if variable.scope == Scope::Npc {
            let value = evaluate_initial_value(npc, id, initial_value);
            npc.variables_mut().replace_local(id, value);
        } else {
            declare_shared_variable(npc, id, initial_value);
        }
    }
}

/// Declares the shared variables in a group or a world that the NPC has just joined.
pub(crate) fn declare_shared(npc: &mut ActionContext) {
    for &id in &npc.ty.var_order {
        if npc.ty.vars[id.index()].scope != Scope::Npc {
            declare_shared_variable(npc, id, None);
        }
    }
}

fn declare_shared_variable(npc: &mut ActionContext, id: VarId, initial_value: Option<f64>) {
    let variable = &npc.ty.vars[id.index()];
    let value = evaluate_initial_value(npc, id, initial_value);
    let fingerprint = initial_value.is_none().then_some(variable.origin.fingerprint);
    write_shared(npc, id, SharedVariable { value, fingerprint }, Some(variable.name.clone()));
}

/// Returns `initial_value`, or else the declared value, which is random if the declaration has `to`.
fn evaluate_initial_value(npc: &mut EvalContext, id: VarId, initial_value: Option<f64>) -> f64 {
    let variable = &npc.ty.vars[id.index()];
    npc.span = variable.origin.span;
    initial_value.unwrap_or_else(|| {
        let from = eval::evaluate_or(npc, &variable.value, 0.0);
        let Some(to) = &variable.to else { return from };
        let to = eval::evaluate_or(npc, to, from);
        let fraction = npc.draw_random();
        from * (1.0 - fraction) + to * fraction
    })
}
