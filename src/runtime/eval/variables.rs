//! Reads number and text variables, local or shared.

use crate::api::Error;
use crate::runtime::components::dependencies::Dependencies;
use crate::runtime::components::pages::NpcRef;
use crate::runtime::components::texts;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::shared_state::SharedState;
use crate::runtime::spatial::entity::Entity;
use crate::table::{Name, NpcType, Scope, TextId, VarId};

/// The state needed to read an NPC's text variables.
#[derive(Clone, Copy)]
pub(crate) struct TextOwner<'b> {
    pub npc: NpcRef<'b>,
    pub shared: &'b SharedState,
    pub body: &'b Entity,
}

/// Returns text variable `id` without pending writes: a shared one has its value from the start of the tick.
pub(crate) fn get_stored_text<'b>(owner: TextOwner<'b>, id: TextId) -> &'b Name {
    let var = &owner.npc.program.ty.texts[id.index()];
    let written = match var.scope {
        Scope::Npc => owner.npc.texts().get_written(id),
        scope => owner
            .shared
            .groups
            .get_scope_group(owner.body, scope)
            .and_then(|group| group.buffers.get(&var.name)),
    };
    written.unwrap_or(&var.text)
}

pub(crate) fn get_text<'n>(npc: &'n EvalContext, id: TextId) -> &'n Name {
    let var = &npc.ty.texts[id.index()];
    let pending_value =
        (var.scope != Scope::Npc).then(|| npc.pending_writes().buffers.get(&(var.scope, var.name.clone())));
    pending_value.flatten().unwrap_or_else(|| {
        get_stored_text(TextOwner { npc: npc.as_npc_ref(), shared: npc.shared, body: npc.body }, id)
    })
}

/// Returns the dependencies that reading text variable `id` adds.
pub(crate) fn get_text_dependencies(npc: &EvalContext, id: TextId) -> Dependencies {
    if npc.ty.texts[id.index()].scope == Scope::Npc { Dependencies::VARS } else { Dependencies::WORLD }
}

/// A buffer or a text variable.
pub(crate) fn find_text<'n>(npc: &'n EvalContext, name: &Name) -> Option<&'n Name> {
    texts::find_text_id(npc.ty, name).map(|id| get_text(npc, id)).or_else(|| npc.texts().get_buffer(name))
}

pub(crate) fn get_group_buffer<'n>(npc: &'n EvalContext, name: &Name) -> Option<&'n Name> {
    npc.pending_writes()
        .buffers
        .get(&(Scope::Group, name.clone()))
        .or_else(|| npc.named_group()?.buffers.get(name))
}

pub(crate) fn get_number(npc: &EvalContext, id: VarId) -> Option<f64> {
    let scope = npc.ty.vars[id.index()].scope;
    let shared = npc.program.shared_vars[id.index()];
    if scope == Scope::Npc {
        return Some(npc.variables().get_local(id));
    }
    let pending_value = npc.pending_writes().vars.get(&(scope, shared)).copied();
    pending_value.or_else(|| Some(npc.get_scope_group(scope)?.vars.get(shared)?.value))
}

/// A buffer or a text variable, between ticks.
pub(crate) fn find_stored_text<'b>(owner: TextOwner<'b>, name: &Name) -> Option<&'b Name> {
    texts::find_text_id(&owner.npc.program.ty, name)
        .map(|id| get_stored_text(owner, id))
        .or_else(|| owner.npc.texts().get_buffer(name))
}

pub(crate) fn find_variable(ty: &NpcType, name: &str) -> Result<VarId, Error> {
    ty.find_var(name)
        .ok_or_else(|| Error::unknown_name("variable", name, ty.vars.iter().map(|var| var.name.as_str())))
}
