//! Finds the NPCs whose ranges a moved entity may have entered.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::{EntityRole, Handle};
use crate::geometry::RANGE_TOLERANCE;
use crate::runtime::messages::inbox::Message;
use crate::runtime::spatial::bodies::Bodies;
use crate::runtime::spatial::entity::{Entity, EntityFlag};
use crate::runtime::spatial::grid::Layer;
use crate::runtime::storage::reusing_clone;
use crate::runtime::tick::state::RuntimeState;

/// The entities that have moved since the last tick. Only the NPCs near them run a range check.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct MovedEntities {
    /// Each entity with its position before the move.
    moved: Vec<(Handle, Vec3)>,
    /// The NPCs that run a range check in this tick.
    #[serde(skip)]
    checking: Vec<Handle>,
}

reusing_clone!(MovedEntities { moved, checking });

/// Must be called before the position changes, since it records the old position.
pub(crate) fn mark_moved(runtime: &mut RuntimeState, handle: Handle) {
    if runtime.features.range_event_radius > 0.0
        && let Some(entity) = runtime.shared.bodies.get_mut(handle)
        && (matches!(entity.role, EntityRole::Player | EntityRole::Item | EntityRole::Location)
            || entity.has_flag(EntityFlag::HasRangeEvents))
        && !entity.has_flag(EntityFlag::Moved)
    {
        entity.set_flag(EntityFlag::Moved, true);
        runtime.moved_entities.moved.push((handle, entity.position));
    }
}

/// Makes `npc` run a range check in the next tick, even if nothing has moved.
pub(crate) fn request_check(runtime: &mut RuntimeState, npc: Handle) {
    if let Some(body) = runtime.shared.bodies.get(npc) {
        runtime.moved_entities.moved.push((npc, body.position));
    }
}

pub(crate) fn post_checks(runtime: &mut RuntimeState) {
    let MovedEntities { moved, checking } = &mut runtime.moved_entities;
    let bodies = &mut runtime.shared.bodies;
    let needs_check = |npc: &Entity| {
        npc.has_flag(EntityFlag::HasRangeEvents)
            && !npc.has_flag(EntityFlag::RangeCheckDue)
            && !npc.has_flag(EntityFlag::Asleep)
    };
    let mut post_checks = |bodies: &mut Bodies, npcs: &[Handle]| {
        for &npc in npcs {
            if let Some(body) = bodies.get_mut(npc).filter(|body| needs_check(body)) {
                body.set_flag(EntityFlag::RangeCheckDue, true);
                runtime.inbox.post(npc, Message::CheckRanges);
            }
        }
    };
    if !runtime.shared.settings.skipping.is_enabled() {
        checking.extend(bodies.iter().filter(|(_, body)| needs_check(body)).map(|(npc, _)| npc));
        return post_checks(bodies, checking);
    }
    for &(handle, old_position) in &*moved {
        let Some(entity) = bodies.get(handle) else { continue };
        let first_index = checking.len();
        if entity.role == EntityRole::Npc {
            checking.push(handle);
        } else {
            let range =
                runtime.features.range_event_radius + bodies.get_cold_data(entity).radius + RANGE_TOLERANCE;
            let distance = old_position.distance(entity.position);
            let circles = if distance < range {
                &[(entity.position, range + distance)][..]
            } else {
                &[(entity.position, range), (old_position, range)]
            };
            for &(center, radius) in circles {
                bodies.visit_near(Layer::Npcs, center, radius, |nearby, npc| {
                    if needs_check(npc) {
                        checking.push(nearby.handle);
                    }
                });
            }
        }
        post_checks(bodies, &checking[first_index..]);
    }
}

pub(crate) fn clear_moved(runtime: &mut RuntimeState) {
    let MovedEntities { moved, checking } = &mut runtime.moved_entities;
    for (handle, _) in moved.drain(..) {
        runtime.shared.bodies.set_flag(handle, EntityFlag::Moved, false);
    }
    for handle in checking.drain(..) {
        runtime.shared.bodies.set_flag(handle, EntityFlag::RangeCheckDue, false);
    }
}
