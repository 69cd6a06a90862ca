//! Sends a perception from an NPC to itself or to others.

use crate::geometry::Circle;
use crate::runtime::behavior::{perception_memory, reactions};
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::candidates::CandidateList;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::outbox::{Broadcast, BroadcastTarget, EffectKind};
use crate::runtime::eval::{factions, perception, query};
use crate::runtime::messages::stimulus::{DeliverySource, Stimulus};
use crate::runtime::spatial::entity::Entity;
use crate::runtime::spatial::grid::Layer;
use crate::table::Audience;

/// The sender receives `stimulus` immediately, and others when the tick ends. A positive `range` limits the others.
pub(crate) fn send_perception(npc: &mut NpcContext, stimulus: Stimulus, audience: Audience, range: f32) {
    let to = match audience {
        Audience::Sender => None,
        Audience::All => Some(BroadcastTarget::All),
        Audience::Group | Audience::Others | Audience::Allies => {
            npc.named_group().map(|_| BroadcastTarget::Group)
        }
        Audience::Target => perception::get_target(npc).map(BroadcastTarget::One),
    };
    let includes_sender = match to {
        Some(BroadcastTarget::One(target)) => target == npc.handle,
        _ => !matches!(audience, Audience::Others | Audience::Allies | Audience::Target),
    };
    if to.is_some() || audience == Audience::Allies {
        let mut stimulus = stimulus.clone();
        let mut source = DeliverySource::Plain;
        if stimulus.position.is_some() {
            source = DeliverySource::Relay;
            stimulus.sense_info.relayed = true;
            perception_memory::record_report(npc, &stimulus);
        }
        let within = (range > 0.0).then(|| Circle::new(npc.position(), range));
        let queue_broadcast = |npc: &mut ActionContext, to| {
            npc.queue_effect(EffectKind::Broadcast(Broadcast {
                stimulus: stimulus.clone(),
                source,
                to,
                within,
            }))
        };
        if let Some(to) = to {
            queue_broadcast(npc, to);
        }
        if audience == Audience::Allies {
            query::with_candidates(npc, |npc, candidates| {
                gather_non_members(npc, within, candidates);
                for other in candidates.sort_by_order().iter().map(|candidate| candidate.handle()) {
                    if factions::is_friendly(npc, other) {
                        queue_broadcast(npc, BroadcastTarget::One(other));
                    }
                }
            });
        }
    }
    if includes_sender {
        reactions::dispatch_perception(npc, stimulus, DeliverySource::Plain);
    }
}

/// Adds to `candidates` the NPCs in `within` that are not in this NPC's group.
fn gather_non_members(npc: &EvalContext, within: Option<Circle>, candidates: &mut CandidateList) {
    let circle = within.unwrap_or(Circle::new(npc.position(), f32::MAX));
    let is_non_member = |_, entity: &Entity| entity.group.is_none() || entity.group != npc.body.group;
    query::gather_entities(npc, &[Layer::Npcs, Layer::Corpses], circle, candidates, is_non_member);
}
