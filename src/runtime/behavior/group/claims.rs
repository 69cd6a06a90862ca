//! `<claim>`, `<release>` and `<mark>`.

use crate::api::Handle;
use crate::runtime::components::active_op::ActiveOp;
use crate::runtime::components::view::StateChange;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::outbox::GroupWrite;
use crate::runtime::eval::result::{Flow, OpResult};
use crate::runtime::eval::{self, group_state, resolve};
use crate::runtime::groups::claims::ClaimWrite;
use crate::runtime::spatial::place::PlaceValue;
use crate::table::{Claim, ClaimOp, Event, Name, PlaceRef, Scope};

fn request_claim(
    npc: &mut ActionContext,
    op: &ClaimOp,
    event: Option<(Event, PlaceValue)>,
) -> OpResult<(Handle, u64)> {
    let (of, label) = group_state::resolve_claim(npc, &op.claim)?;
    let until = op
        .duration
        .as_ref()
        .map(|duration| eval::evaluate_duration(npc, duration))
        .transpose()?
        .map(|duration| npc.world_time() + duration);
    let scope = if op.is_world_scope { Scope::World } else { Scope::Group };
    npc.queue_group_write(scope, GroupWrite::Claim(ClaimWrite::Claim { of, label, until, event }));
    Ok((of, label))
}

/// Begins a `<claim>` that waits for its result.
pub(crate) fn begin_claim(npc: &mut ActionContext, op: &ClaimOp) -> OpResult {
    let (of, label) = request_claim(npc, op, None)?;
    npc.active_op_mut().set(ActiveOp::Claim { of, label, won: None });
    Ok(Flow::Pending)
}

pub(crate) fn receive_result(npc: &mut NpcContext, claimed_entity: Handle, claimed_label: u64, is_won: bool) {
    if let Some(&ActiveOp::Claim { of, label, .. }) = npc.active_op().get()
        && (of, label) == (claimed_entity, claimed_label)
    {
        npc.active_op_mut().set(ActiveOp::Claim { of, label, won: Some(is_won) });
        npc.mark_changed(StateChange::WAKE);
    }
}

pub(crate) fn await_result(won: Option<bool>) -> OpResult {
    match won {
        None => Ok(Flow::Pending),
        Some(true) => Ok(Flow::Done),
        Some(false) => Err("another member has claimed it".into()),
    }
}

pub(crate) fn claim_with_event(npc: &mut ActionContext, op: &ClaimOp, event: &Name) -> OpResult<()> {
    let event = resolve::resolve_place(npc, &op.claim.of).map(|value| (event.event(), value));
    request_claim(npc, op, event).map(|_| ())
}

pub(crate) fn release_claim(npc: &mut ActionContext, of: Option<&PlaceRef>, label: &Name) {
    let entity = of.and_then(|place| resolve::resolve_entity(npc, place));
    if entity.is_some() || of.is_none() {
        for scope in [Scope::Group, Scope::World] {
            npc.queue_group_write(
                scope,
                GroupWrite::Claim(ClaimWrite::Release { of: entity, label: label.key() }),
            );
        }
    }
}

pub(crate) fn add_mark(npc: &mut ActionContext, mark: &Claim) -> OpResult<()> {
    let (of, label) = group_state::resolve_claim(npc, mark)?;
    if !npc.group().is_some_and(|group| group.claims.marks.contains(&(of, label))) {
        npc.queue_group_write(Scope::Group, GroupWrite::Claim(ClaimWrite::Mark(of, label)))
            .marks
            .push((of, label));
    }
    Ok(())
}
