//! `<set_owner>`, `<set_leader>` and `<set_group>`, and what a leader publishes to its followers.

use crate::api::{EntityId, EntityRole, Handle};
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::outbox::{EffectKind, Relationship};
use crate::runtime::eval::result::OpResult;
use crate::runtime::eval::{expand, relationships, resolve};
use crate::table::{PlaceRef, Text};

/// Publishes the running behavior to followers. Only an NPC with cold data or a group can have any.
pub(crate) fn publish_activity(npc: &mut ActionContext) {
    if npc.body.has_cold_data() || npc.body.group.is_some() || !npc.may_skip() {
        npc.queue_effect(EffectKind::Activity(npc.core().running.map(|id| npc.ty.behavior(id).name.clone())));
    }
}

fn resolve_subject(npc: &EvalContext, subject: &PlaceRef) -> OpResult<Handle> {
    let is_npc = |&handle: &Handle| {
        npc.shared.bodies.get_living(handle).is_some_and(|entity| entity.role == EntityRole::Npc)
    };
    Ok(resolve::resolve_entity(npc, subject).filter(is_npc).ok_or("`who` holds no living NPC")?)
}

/// `<set_owner>` and `<set_leader>`.
pub(crate) fn request_superior(
    npc: &mut ActionContext,
    subject: &PlaceRef,
    to: Option<&PlaceRef>,
    build_relationship: fn(Option<EntityId>) -> Relationship,
) -> OpResult<()> {
    let subject = resolve_subject(npc, subject)?;
    let superior = to.map(|to| {
        let other = resolve::resolve_entity(npc, to)
            .filter(|&handle| handle != subject)
            .and_then(|handle| npc.shared.bodies.get(handle));
        other
            .filter(|entity| entity.is_character())
            .map(|entity| entity.id)
            .ok_or("`to` holds no other character")
    });
    npc.queue_effect(EffectKind::SetRelationship(subject, build_relationship(superior.transpose()?)));
    Ok(())
}

/// `<set_group>`.
pub(crate) fn request_group(
    npc: &mut ActionContext,
    subject: &PlaceRef,
    to: Option<&Text>,
    of: Option<&PlaceRef>,
) -> OpResult<()> {
    let subject = resolve_subject(npc, subject)?;
    let name = match of {
        Some(of) => {
            let name = resolve::resolve_entity(npc, of)
                .and_then(|member| relationships::get_group_name(npc.shared, member));
            Some(name.ok_or("`of` holds nobody who is in a group")?.clone())
        }
        None => expand::expand_optional(npc, to),
    };
    npc.queue_effect(EffectKind::SetRelationship(subject, Relationship::Group(name)));
    Ok(())
}
