//! Writes text variables and buffers, local or shared.

use crate::runtime::components::texts;
use crate::runtime::components::view::StateChange;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::outbox::GroupWrite;
use crate::runtime::eval::relationships;
use crate::runtime::eval::result::OpResult;
use crate::table::{Name, Scope, TextId};

pub(crate) fn set_var(npc: &mut NpcContext, id: TextId, text: Name) {
    let var = &npc.ty.texts[id.index()];
    match var.scope {
        Scope::Npc => npc.texts_mut().set_local(id, text),
        scope => {
            write_shared_text(npc, scope, &var.name, text);
            npc.mark_changed(StateChange::TEXT_VARIABLE);
        }
    }
}

fn write_shared_text(npc: &mut ActionContext, scope: Scope, name: &Name, text: Name) {
    npc.queue_group_write(scope, GroupWrite::Buffer(name.clone(), text.clone()))
        .buffers
        .insert((scope, name.clone()), text);
}

pub(crate) fn set_group_buffer(npc: &mut ActionContext, name: &Name, text: &Name) -> OpResult<()> {
    relationships::require_group(npc).map(|()| write_shared_text(npc, Scope::Group, name, text.clone()))
}

pub(crate) fn set_named(npc: &mut NpcContext, name: Name, text: Name) {
    match texts::find_text_id(npc.ty, &name) {
        Some(id) => set_var(npc, id, text),
        None => npc.texts_mut().set_buffer(name, text),
    }
}
