//! Factions: tags, regard and standing (rules S1 to S4).

use crate::api::Handle;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::eval;
use crate::runtime::spatial::bodies::Bodies;
use crate::runtime::spatial::entity::Entity;
use crate::runtime::spatial::kd_tree::TagMask;
use crate::runtime::spatial::tags;
use crate::table::{Name, NpcType};

/// The tags whose regard in `ty` may be negative.
fn iter_foe_tags(ty: &NpcType) -> impl Iterator<Item = &Name> {
    let may_be_negative = |standing: Option<f64>| standing.is_none_or(|standing| standing < 0.0);
    ty.regards
        .iter()
        .filter(move |regard| may_be_negative(regard.standing.as_constant()))
        .map(|regard| &regard.tag)
}

pub(crate) fn get_foe_tag_mask(ty: &NpcType) -> TagMask {
    iter_foe_tags(ty).map(Name::key).fold(TagMask::default(), TagMask::with_tag)
}

/// Whether `entity` has a tag that can make it a foe of `ty`.
pub(crate) fn has_foe_tag(ty: &NpcType, bodies: &Bodies, entity: &Entity) -> bool {
    bodies
        .get_cold_data(entity)
        .tags
        .as_deref()
        .is_some_and(|tags| iter_foe_tags(ty).any(|tag| tags.contains(tag)))
}

/// Sums the regards whose tag `other` has.
fn sum_regards(npc: &mut EvalContext, other: Handle) -> f64 {
    let bodies = &npc.shared.bodies;
    let outer_span = npc.span;
    let mut sum = 0.0;
    for regard in npc.ty.regards.iter().filter(|regard| tags::has_tag(bodies, other, &regard.tag)) {
        npc.span = regard.origin.span;
        sum += regard.standing.as_constant().unwrap_or_else(|| {
            let place = npc.get_entity_place(other);
            place
                .and_then(|candidate| {
                    eval::with_candidate(npc, &candidate, |npc| {
                        eval::evaluate_optional(npc, &regard.standing)
                    })
                })
                .unwrap_or(0.0)
        });
    }
    npc.span = outer_span;
    sum
}

fn query_standing(npc: &EvalContext, other: Handle) -> f32 {
    let standing = npc.shared.bodies.get_id(other).map(|other| npc.world.standing(npc.body.id, other));
    standing.filter(|standing| standing.is_finite()).unwrap_or(0.0)
}

pub(crate) fn get_standing(npc: &mut EvalContext, other: Handle) -> f32 {
    (query_standing(npc, other) + sum_regards(npc, other) as f32).clamp(f32::MIN, f32::MAX)
}

/// Whether `other` shares the NPC's group, or is related to it through a leader or an owner.
pub(crate) fn is_related(npc: &EvalContext, other: Handle) -> bool {
    let bodies = &npc.shared.bodies;
    let cold_data = npc.cold_data();
    let Some(entity) = bodies.get(other) else { return false };
    let get_leader_group = || bodies.get(bodies.find(cold_data.leader?)?)?.group;
    [cold_data.leader, cold_data.owner].contains(&Some(entity.id))
        || (entity.group.is_some() && (entity.group == npc.body.group || entity.group == get_leader_group()))
        || bodies
            .get_cold_data(entity)
            .owner
            .is_some_and(|owner| owner == npc.body.id || Some(owner) == cold_data.owner)
}

pub(crate) fn is_friendly(npc: &mut EvalContext, other: Handle) -> bool {
    is_related(npc, other) || sum_regards(npc, other) > 0.0
}

/// Returns the sum of the regards for `other` if it is hostile.
fn get_hostility(npc: &mut EvalContext, other: Handle) -> Option<f64> {
    if other == npc.handle || is_related(npc, other) {
        return None;
    }
    Some(sum_regards(npc, other))
        .filter(|&regard| regard <= 0.0 && query_standing(npc, other) + (regard as f32) < 0.0)
}

pub(crate) fn is_hostile(npc: &mut EvalContext, other: Handle) -> bool {
    get_hostility(npc, other).is_some()
}

/// Whether `other` is hostile and the sum of the type's regards for it is negative.
pub(crate) fn is_foe(npc: &mut EvalContext, other: Handle) -> bool {
    get_hostility(npc, other).is_some_and(|regard| regard < 0.0)
}
