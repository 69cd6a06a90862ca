//! Terrain queries to the game, and the rules for height (rules W1 to W4).

use glam::Vec3;

use crate::api::{EntityId, Glass};
use crate::geometry::{get_direction, get_flat_distance, is_level, is_valid_position};
use crate::runtime::components::result_cache::Endpoint;
use crate::runtime::components::timers::Timer;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::eval::world_query;
use crate::table::Medium;

/// Whether nothing blocks the line from `from` to `to`. A pending result counts as blocked.
pub(crate) fn is_clear(npc: &EvalContext, from: Endpoint, to: Endpoint, glass: Glass) -> bool {
    world_query::query_line(npc, from, to, glass).unwrap_or(false)
}

/// Whether `other` is on another level, with no clear line to it (rule W1).
pub(crate) fn is_cut_off(npc: &EvalContext, other: Endpoint) -> bool {
    !is_level(npc.position(), other.position) && !is_clear(npc, Endpoint::from_npc(npc), other, Glass::Opaque)
}

/// Whether the NPC has arrived at `goal`, with the tolerance `within` (rule W2).
pub(crate) fn has_arrived(npc: &EvalContext, goal: Endpoint, within: f32) -> bool {
    if is_level(npc.position(), goal.position) && !moves_in_3d(npc) {
        get_flat_distance(npc.position(), goal.position) <= within
    } else {
        npc.position().distance(goal.position) <= within && !is_cut_off(npc, goal)
    }
}

/// Whether the NPC flies or swims.
pub(crate) fn moves_in_3d(npc: &EvalContext) -> bool {
    npc.ty.settings.medium() != Medium::Ground
}

pub(crate) fn is_in_region(npc: &EvalContext, position: Vec3) -> bool {
    npc.cold_data().region.as_ref().is_none_or(|region| npc.world.in_region(region, position))
}

/// Whether `position` is in a safe area and the type avoids those.
pub(crate) fn is_off_limits(npc: &EvalContext, position: Vec3) -> bool {
    npc.ty.settings.avoids_safe_areas && npc.world.is_safe(position)
}

/// Projects a generated `position` onto the NPC's medium (rule W3).
pub(crate) fn project_point(npc: &EvalContext, position: Vec3) -> Option<Vec3> {
    npc.world
        .ground(npc.body.id, position, npc.ty.settings.medium())
        .filter(|&point| is_valid_position(point))
}

/// As [`project_point`], but an NPC on the ground also requires a walkable point.
pub(crate) fn find_standable_point(npc: &EvalContext, position: Vec3) -> Option<Vec3> {
    project_point(npc, position).filter(|&position| moves_in_3d(npc) || npc.world.walkable(position))
}

/// As [`find_standable_point`], but excludes points that are off limits.
pub(crate) fn find_goal(npc: &EvalContext, position: Vec3) -> Option<Vec3> {
    find_standable_point(npc, position).filter(|&position| !is_off_limits(npc, position))
}

/// As [`find_goal`], but also requires a clear line from `from`.
pub(crate) fn find_visible_goal(npc: &EvalContext, from: Endpoint, to: Vec3) -> Option<Vec3> {
    find_goal(npc, to).filter(|&to| is_clear(npc, from, to.into(), Glass::Opaque))
}

/// Iterates over the labeled steps that the NPC's paths must avoid.
pub(crate) fn iter_avoided_steps(npc: &EvalContext) -> impl Iterator<Item = EntityId> {
    npc.timers().iter_running().filter_map(|(timer, _)| match timer {
        Timer::Avoid(step) => npc.shared.bodies.get_id(step),
        _ => None,
    })
}

/// Whether the NPC has a permitted path to `to`. A pending result counts as reachable.
pub(crate) fn can_reach(npc: &EvalContext, to: Endpoint) -> bool {
    !is_off_limits(npc, to.position) && world_query::query_path(npc, to).unwrap_or(true)
}

/// Returns the minimum and maximum height of a goal near `y`, for an NPC that flies or swims (rule W4).
pub(crate) fn get_height_limits(npc: &EvalContext, y: f32) -> (f32, f32) {
    let settings = &npc.ty.settings;
    let spawn_height = npc.shared.bodies.get_origin(npc.handle).position.y;
    let depth = if settings.medium() == Medium::Water { settings.vertical_range } else { 0.0 };
    ((spawn_height - depth).min(y), (spawn_height + settings.vertical_range).max(y))
}

/// Moves `position` vertically by a random amount up to `max_offset` meters, if the NPC flies or swims and the result
/// is in its medium.
fn randomize_height(npc: &mut EvalContext, position: Vec3, max_offset: f32) -> Vec3 {
    if !moves_in_3d(npc) || npc.ty.settings.vertical_range == 0.0 {
        return position;
    }
    let (low, high) = get_height_limits(npc, position.y);
    let low = low.max(position.y - max_offset);
    let high = high.min(position.y + max_offset);
    let point = position.with_y(low + (high - low) * npc.draw_random() as f32);
    if project_point(npc, point).is_some() { point } else { position }
}

/// Draws a point within `radius - 0.5` meters of `center`. It is not projected onto the ground.
pub(crate) fn draw_point(npc: &mut EvalContext, center: Vec3, radius: f32) -> Vec3 {
    if radius.is_nan() || radius <= 0.5 {
        return center;
    }
    let direction = get_direction(npc.draw_random() as f32 * 360.0);
    let max_distance = radius.min(1e9) - 0.5;
    let fraction = npc.draw_random() as f32;
    randomize_height(
        npc,
        center + direction * max_distance * fraction,
        max_distance * (1.0 - fraction * fraction).sqrt(),
    )
}

/// Draws a goal within `radius` that has a clear line from `center`. Falls back to `center`.
pub(crate) fn scatter_point(npc: &mut EvalContext, center: Vec3, radius: f32) -> Vec3 {
    let point = draw_point(npc, center, radius);
    (point != center).then(|| find_visible_goal(npc, center.into(), point)).flatten().unwrap_or(center)
}

/// How many random points are tried before a search gives up.
pub(crate) const MAX_DRAWS: usize = 32;

pub(crate) fn draw_region_point(npc: &mut EvalContext) -> Option<Vec3> {
    let region = npc.cold_data().region.as_ref()?;
    for _ in 0..MAX_DRAWS {
        let drawn = npc.world.region_point(region, [npc.draw_random() as f32, npc.draw_random() as f32])?;
        if !drawn.is_finite() {
            continue;
        }
        let elevated = randomize_height(npc, drawn, f32::MAX);
        let fit_to_region = |point| find_goal(npc, point).filter(|&point| npc.world.in_region(region, point));
        if let Some(point) =
            fit_to_region(elevated).or_else(|| (elevated != drawn).then(|| fit_to_region(drawn))?)
        {
            return Some(point);
        }
    }
    None
}
