//! The perceptions of players, items and locations that come near (rule R7).

use rustc_hash::FxHashMap;

use crate::api::{Dropped, EntityId, EntityRole, Happening};
use crate::geometry::Circle;
use crate::runtime::behavior::reactions;
use crate::runtime::builtin_names::{
    ITEM_RANGE_EVENTS, LOCATION_SENSED, OWNER_RANGE_EVENTS, PLAYER_RANGE_EVENTS, RANGE_RADII,
};
use crate::runtime::components::range_events;
use crate::runtime::components::result_cache::Endpoint;
use crate::runtime::context::candidates::{CandidateList, SearchCandidate};
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::outbox::EffectKind;
use crate::runtime::eval::{query, terrain};
use crate::runtime::messages::stimulus::{DeliverySource, Stimulus};
use crate::runtime::spatial::bodies::NearbyEntity;
use crate::runtime::spatial::entity::{Entity, EntityFlag};
use crate::runtime::spatial::grid::Layer;
use crate::runtime::spatial::place::PlaceValue;
use crate::table::Name;

/// The number of entities of one role and type that an NPC tracks. The owner is a type of its own.
const CAPACITY: usize = 256;

/// Fires the range events that are due after the NPC, or an entity near it, has moved.
pub(crate) fn check_ranges(npc: &mut NpcContext) {
    if npc.lod().is_dormant() || npc.core().dead {
        return;
    }
    query::with_candidates(npc, |npc, candidates| {
        gather_entities(npc, candidates);
        let dropped = drop_excess(npc, candidates);
        // An overflow is reported once, when it starts.
        if dropped.is_some() != npc.range_events().is_overflowing() {
            npc.range_events_mut().set_overflowing(dropped.is_some());
            if dropped.is_some() {
                npc.emit_notice(Happening::Dropped { what: Dropped::RangeEvent, entity: dropped });
            }
        }
        if dropped.is_some() {
            // The removal of an entity frees capacity for another.
            npc.queue_effect(EffectKind::RecheckRanges);
        }
        let found = candidates.sort_by_order();
        npc.range_events_mut()
            .retain(|entity| found.binary_search_by_key(&entity, SearchCandidate::handle).is_ok());
        for (index, candidate) in found.iter().enumerate() {
            check_entity(npc, index, candidate.to_nearby());
        }
    });
}

/// Keeps the nearest [`CAPACITY`] of each role and type. Returns the nearest entity that it dropped.
fn drop_excess(npc: &EvalContext, candidates: &mut CandidateList) -> Option<EntityId> {
    if candidates.len() <= CAPACITY {
        return None;
    }
    let bodies = &npc.shared.bodies;
    let mut counts = FxHashMap::<_, usize>::default();
    let mut dropped = None;
    candidates.keep_best(usize::MAX);
    candidates.rerank(|candidate| {
        let entity = bodies.get(candidate.handle())?;
        let is_owner = npc.cold_data().owner == Some(entity.id);
        let count = counts
            .entry((entity.role as u8, bodies.get_cold_data(entity).kind.as_ref().map(Name::key), is_owner))
            .or_default();
        *count += 1;
        if *count > CAPACITY {
            dropped.get_or_insert(entity.id);
            return None;
        }
        Some(candidate.rank)
    });
    dropped
}

fn gather_entities(npc: &EvalContext, candidates: &mut CandidateList) {
    let bodies = &npc.shared.bodies;
    let subscriptions = npc.program.subscriptions;
    // A teleport earlier in this tick counts from the next, as any other movement does.
    let center = npc.body.position;
    if subscriptions.player_ranges {
        query::gather_entities(
            npc,
            &[Layer::Players],
            Circle::new(center, range_events::get_outer_range(subscriptions)),
            candidates,
            |_, _| true,
        );
    }
    if subscriptions.item_ranges {
        query::gather_entities(
            npc,
            &[Layer::Things],
            Circle::new(center, RANGE_RADII[1]),
            candidates,
            |_, entity| entity.role == EntityRole::Item,
        );
    }
    if subscriptions.location_ranges {
        let is_near = |nearby: NearbyEntity, location: &Entity| {
            nearby.distance <= RANGE_RADII[1] + bodies.get_cold_data(location).radius
        };
        query::gather_entities(
            npc,
            &[Layer::Locations],
            Circle::new(center, RANGE_RADII[1] + bodies.max_radius()),
            candidates,
            is_near,
        );
    }
}

/// `index` is the position of the entity's entry in the sorted list, or where it is to be inserted.
fn check_entity(npc: &mut NpcContext, index: usize, nearby: NearbyEntity) {
    let bodies = &npc.shared.bodies;
    let Some(entity) = bodies.get(nearby.handle) else { return };
    let range_index = RANGE_RADII.iter().rposition(|&radius| nearby.distance <= radius).unwrap_or(0);
    let (range_index, events) = match entity.role {
        EntityRole::Location => (1, [LOCATION_SENSED; 4]),
        EntityRole::Item => (range_index, ITEM_RANGE_EVENTS),
        _ if npc.cold_data().owner == Some(entity.id) => (range_index, OWNER_RANGE_EVENTS),
        _ => (range_index, PLAYER_RANGE_EVENTS),
    };
    // A player or an item cannot enter a range through a floor. Owners and locations are exempt.
    let entry = npc.range_events().entries().get(index).filter(|entry| entry.entity == nearby.handle);
    let stored_index = entry.map_or(0, |entry| usize::from(entry.range_index));
    let is_sensed = events == PLAYER_RANGE_EVENTS || events == ITEM_RANGE_EVENTS;
    let is_blocked = range_index > stored_index
        && is_sensed
        && terrain::is_cut_off(npc, Endpoint::from_body(nearby.handle, entity.position));
    if is_blocked {
        // A hatch may open, or the answer to the ray may arrive.
        npc.queue_effect(EffectKind::RecheckRanges);
    }
    let range_index = if is_blocked { stored_index } else { range_index };
    let checks_anyrange = npc.program.subscriptions.anyrange
        && entity.role == EntityRole::Player
        && (entity.has_flag(EntityFlag::Moved) || npc.body.has_flag(EntityFlag::Moved));
    let Some(previous_index) = npc.range_events_mut().set_range_index(index, nearby.handle, range_index)
    else {
        return;
    };
    let next_index = previous_index + 1;
    // An item enters every range that it passes (rule R7), and a player only the innermost.
    let entered =
        if entity.role == EntityRole::Item { next_index } else { next_index.max(range_index) }..=range_index;
    let is_anyrange_due =
        checks_anyrange && npc.range_events_mut().take_anyrange_if_due(index, nearby.distance);
    for range_index in is_anyrange_due.then_some(0).into_iter().chain(entered) {
        let stimulus = Stimulus::from_place(
            events[range_index],
            &PlaceValue::from_entity(bodies, nearby.handle, entity, npc.world_time()),
        );
        reactions::dispatch_perception(
            npc,
            Stimulus { kind: bodies.get_cold_data(entity).kind.clone(), ..stimulus },
            DeliverySource::Plain,
        );
    }
}
