//! Resolves the places and entities that attributes name.

use glam::Vec3;

use crate::api::Handle;
use crate::runtime::components::frames::FrameKind;
use crate::runtime::components::result_cache::Endpoint;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::eval::{frames, group_state, meters, perception, relationships, stored_places, terrain};
use crate::runtime::spatial::place::{PlacePosition, PlaceValue, SenseInfo};
use crate::table::{PlaceBase, PlaceModifier, PlaceRef};

#[inline(never)]
pub(crate) fn resolve_place(npc: &EvalContext, place: &PlaceRef) -> Option<PlaceValue> {
    let base = resolve_base(npc, &place.base)?;
    match place.modifier {
        PlaceModifier::None => Some(base),
        PlaceModifier::Predicted => {
            Some(PlaceValue { position: predict_position(npc, &base), waypoint: None, ..base })
        }
        PlaceModifier::Killer => {
            let (killer, from) = npc.shared.bodies.get_cold_data_of(base.entity?).death?.killer?;
            let sense_info = SenseInfo { kind: 0, velocity: Vec3::ZERO, ..base.sense_info };
            Some(PlaceValue {
                entity: Some(killer),
                sense_info,
                ..PlaceValue::from_position(from, sense_info.time)
            })
        }
    }
}

/// Resolves a `base` that follows an entity's actual position. The outer `None` means that `base` is of another kind.
#[inline(always)]
fn resolve_live_entity(npc: &EvalContext, base: &PlaceBase) -> Option<Option<Handle>> {
    Some(match base {
        PlaceBase::Target => perception::get_target(npc),
        PlaceBase::Enemy => npc.hate().get_top_enemy(),
        PlaceBase::Owner => relationships::get_owner(npc),
        PlaceBase::Leader => relationships::resolve_leader_place(npc),
        _ => return None,
    })
}

/// As [`resolve_place`], but computes only the position and the entity.
#[inline(always)]
fn resolve_location_inline(npc: &EvalContext, place: &PlaceRef) -> Option<PlacePosition> {
    let entity = match &place.base {
        _ if place.modifier != PlaceModifier::None => {
            return resolve_place(npc, place).as_ref().map(PlacePosition::from);
        }
        PlaceBase::ThisNpc => {
            return Some(PlacePosition { position: npc.position(), entity: Some(npc.handle) });
        }
        PlaceBase::Spawn => {
            return Some(PlacePosition {
                position: npc.shared.bodies.get_origin(npc.handle).position,
                entity: None,
            });
        }
        PlaceBase::Named(stored) => return stored_places::get_location(npc, stored),
        PlaceBase::Candidate => return npc.eval_state.candidate.as_ref().map(PlacePosition::from),
        PlaceBase::Perception => {
            return perception::get_perception(npc).and_then(|stimulus| {
                Some(PlacePosition { position: stimulus.position?, entity: stimulus.entity })
            });
        }
        base if let Some(entity) = resolve_live_entity(npc, base) => entity,
        _ => return resolve_place(npc, place).as_ref().map(PlacePosition::from),
    };
    Some(PlacePosition { position: npc.shared.bodies.get(entity?)?.position, entity })
}

#[inline(never)]
pub(crate) fn resolve_location(npc: &EvalContext, place: &PlaceRef) -> Option<PlacePosition> {
    resolve_location_inline(npc, place)
}

#[inline]
pub(crate) fn resolve_position(npc: &EvalContext, place: &PlaceRef) -> Option<Vec3> {
    resolve_location(npc, place).map(|location| location.position)
}

/// Returns the distance to `to`, or NaN if the place is empty. This is the most common query in conditions.
#[inline(never)]
pub(crate) fn get_distance(npc: &EvalContext, to: &PlaceRef) -> f64 {
    resolve_location_inline(npc, to).map_or(f64::NAN, |to| to.position.distance(npc.position()).into())
}

/// The place as the end of a ray or a path.
pub(crate) fn resolve_endpoint(npc: &EvalContext, place: &PlaceRef) -> Option<Endpoint> {
    resolve_location(npc, place).map(|location| Endpoint::from_location(npc, location))
}

/// The place's entity, if it is still in the world.
#[inline]
pub(crate) fn resolve_entity(npc: &EvalContext, place: &PlaceRef) -> Option<Handle> {
    resolve_location(npc, place)?.entity.filter(|&entity| npc.shared.bodies.get(entity).is_some())
}

pub(crate) fn get_spawn_point(npc: &EvalContext) -> PlaceValue {
    let origin = npc.shared.bodies.get_origin(npc.handle);
    PlaceValue { heading: origin.heading, ..PlaceValue::from_position(origin.position, npc.world_time()) }
}

pub(crate) fn resolve_base(npc: &EvalContext, base: &PlaceBase) -> Option<PlaceValue> {
    let to_place = |position| PlaceValue::from_position(position, npc.world_time());
    match base {
        PlaceBase::ThisNpc => Some(PlaceValue {
            position: npc.position(),
            heading: npc.pose.heading,
            ..npc.get_entity_place(npc.handle)?
        }),
        PlaceBase::Spawn => Some(get_spawn_point(npc)),
        PlaceBase::Target | PlaceBase::Enemy | PlaceBase::Owner | PlaceBase::Leader => {
            npc.get_entity_place(resolve_live_entity(npc, base)??)
        }
        PlaceBase::Home => {
            group_state::get_home(npc).map(|home| PlaceValue { radius: home.radius, ..to_place(home.centre) })
        }
        PlaceBase::Perception => perception::get_perception(npc)?.to_place(),
        PlaceBase::Candidate => npc.eval_state.candidate,
        PlaceBase::Apart => {
            let separated = npc.position() + npc.neighbors().get_separation()?;
            Some(to_place(terrain::project_point(npc, separated).unwrap_or(separated)))
        }
        PlaceBase::Named(stored) => stored_places::get_place(npc, stored),
        PlaceBase::Param(index) => match frames::get_argument(npc, *index)? {
            FrameKind::Place(linked) if !matches!(linked.base, PlaceBase::Param(_)) => {
                resolve_place(npc, linked)
            }
            _ => None,
        },
        PlaceBase::Source(meter) => meters::get_source(npc, *meter),
    }
}

/// The same place, named without a parameter, so that it can be read outside the routine.
pub(crate) fn substitute_parameter(npc: &EvalContext, place: &PlaceRef) -> PlaceRef {
    let linked =
        if let PlaceBase::Param(index) = place.base { frames::get_argument(npc, index) } else { None };
    match linked {
        Some(FrameKind::Place(linked)) if place.modifier == PlaceModifier::None => linked.clone(),
        Some(FrameKind::Place(linked)) => PlaceRef { modifier: place.modifier, ..linked.clone() },
        _ => place.clone(),
    }
}

/// Whether `place` follows an entity, and so is empty only when that entity is gone.
pub(crate) fn is_entity_place(npc: &EvalContext, place: &PlaceRef) -> bool {
    resolve_live_entity(npc, &substitute_parameter(npc, place).base).is_some()
}

/// Extrapolates `place` to the current time, but never through a wall, off the map or into a safe area.
pub(crate) fn predict_position(npc: &EvalContext, place: &PlaceValue) -> Vec3 {
    let predicted = place.predict_position(npc.world_time());
    let candidates =
        [1.0, 0.75, 0.5, 0.25].into_iter().map(|fraction| place.position.lerp(predicted, fraction));
    candidates
        .filter(|&position| position != place.position)
        .find_map(|position| terrain::find_visible_goal(npc, place.position.into(), position))
        .unwrap_or(place.position)
}
