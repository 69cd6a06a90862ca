//! Places that are remembered by their type: an NPC's own, and those that it has shared with its group.

use crate::api::{Dropped, Happening};
use crate::runtime::builtin_names::INVENTORY_ADDED;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::outbox::GroupWrite;
use crate::runtime::eval::perception;
use crate::runtime::spatial::place::{PlaceValue, SenseInfo};
use crate::table::Scope;

/// The radius of the place that is memorized where an item was gained, since more may be nearby.
const ITEM_AREA_RADIUS: f32 = 5.0;

/// Whether the perception being dispatched has a type that the NPC memorizes automatically.
pub(crate) fn should_auto_memorize(npc: &EvalContext) -> bool {
    let Some(kind) = npc.dispatch.stimulus.as_ref().and_then(|stimulus| stimulus.kind.as_ref()) else {
        return false;
    };
    npc.memories().auto_types().iter().any(|auto_type| auto_type.as_ref().is_none_or(|name| name == kind))
}

/// Stores the perception's place under its type, with the radius of its location.
pub(crate) fn memorize_perception(npc: &mut NpcContext) {
    let Some((perception, place)) =
        perception::get_perception(npc).and_then(|stimulus| Some((stimulus, stimulus.to_place()?)))
    else {
        return;
    };
    let extent = place.entity.map_or(0.0, |entity| npc.shared.bodies.get_cold_data_of(entity).radius);
    let radius = if perception.event == INVENTORY_ADDED { ITEM_AREA_RADIUS } else { extent };
    let place = PlaceValue {
        radius,
        sense_info: SenseInfo { kind: perception.kind_key(), ..place.sense_info },
        ..place
    };
    if !npc.memories_mut().insert(place) {
        npc.emit_notice(Happening::Dropped { what: Dropped::Memory, entity: None });
    }
}

pub(crate) fn share_memories(npc: &mut NpcContext) {
    if npc.named_group().is_some() {
        for index in 0..npc.memories().places().len() {
            let place = npc.memories().places()[index];
            npc.queue_group_write(Scope::Group, GroupWrite::Memory(place)).memories.push(place);
        }
        npc.memories_mut().clear_places();
    }
}
