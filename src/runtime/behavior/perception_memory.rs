//! Stores accepted perceptions and reports.

use crate::api::{Dropped, Happening};
use crate::runtime::behavior::places;
use crate::runtime::components::reports::Report;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::messages::stimulus::{DeliverySource, Stimulus};
use crate::table::LinkedReaction;

/// Stores the perception being dispatched, which the reaction `linked` has accepted.
pub(crate) fn store_accepted(npc: &mut NpcContext, linked: &LinkedReaction, source: DeliverySource) {
    let (mut memory, Some(stimulus)) = npc.split_perception_memory() else { return };
    memory.set_last_accepted(stimulus, linked.sets_target);
    let remembered = linked.reaction.remember.as_ref().and_then(|place| Some((place, stimulus.to_place()?)));
    if source == DeliverySource::Relay {
        let report = stimulus.clone();
        record_report(npc, &report);
    }
    if let Some((place, value)) = remembered {
        places::set_place(npc, place, value);
    }
}

pub(crate) fn record_report(npc: &mut NpcContext, stimulus: &Stimulus) {
    if npc.reports().is_superseded(stimulus) {
        return;
    }
    let bodies = &npc.shared.bodies;
    if !npc.reports_mut().insert(Report::from_stimulus(stimulus), bodies) {
        npc.emit_notice(Happening::Dropped { what: Dropped::News, entity: None });
    }
}
