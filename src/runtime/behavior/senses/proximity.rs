//! `<proximity>` and `<watched>`.

use crate::api::{Glass, Handle};
use crate::geometry::is_level;
use crate::runtime::behavior::reactions;
use crate::runtime::behavior::senses::targets;
use crate::runtime::builtin_names::NEAR;
use crate::runtime::components::result_cache::Endpoint;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval::observers::{self, SenseCheck};
use crate::runtime::eval::result::OpResult;
use crate::runtime::eval::{self, terrain, world_query};
use crate::runtime::messages::stimulus::{DeliverySource, Stimulus};
use crate::runtime::spatial::entity::Entity;
use crate::runtime::spatial::place::PlaceValue;
use crate::table::{Event, Expr, Targets};

/// The nearest of `targets` within `range` that passes `test` and the sense's `accept` filter.
fn find_nearest_target(
    npc: &mut EvalContext,
    check: SenseCheck,
    targets: Targets,
    range: Option<f32>,
    test: impl Fn(&mut EvalContext, Handle, &Entity) -> bool,
) -> Option<PlaceValue> {
    let range = range?;
    targets::find_nearest(npc, targets, range, |npc, nearby| {
        let place = check.make_place(npc, nearby.handle, 1.0 - nearby.distance / range.max(1e-6))?;
        let entity = npc.shared.bodies.get(nearby.handle)?;
        (test(npc, nearby.handle, entity) && check.accepts(npc, &place)).then_some(place)
    })
}

/// Stores `found`. Fires `enter_event` for the first target and `exit_event` when none remains. `NEAR` also
/// fires whenever the nearest target changes. Returns whether there is a target.
pub(crate) fn track_nearest(
    npc: &mut NpcContext,
    check: SenseCheck,
    found: Option<PlaceValue>,
    enter_event: Event,
    exit_event: Event,
) -> OpResult<bool> {
    let nearest = found.and_then(|place| place.entity);
    let bodies = &npc.shared.bodies;
    let previous = npc.sensors_mut().replace_nearest(check.id, nearest);
    // Set before the events fire, because reactions read built-ins such as `watched`.
    npc.sensors_mut().set_active(check.id, nearest.is_some());
    if let Some(place) = found {
        check.store_place(npc, place)?;
        if previous.is_none() || (enter_event == NEAR && previous != nearest) {
            check.fire_event(
                npc,
                enter_event,
                &place,
                nearest.and_then(|handle| bodies.get(handle)).map(|entity| bodies.get_kind(entity)),
            );
        }
    } else if previous.is_some() {
        reactions::dispatch_perception(
            npc,
            Stimulus::new(exit_event, npc.world_time()),
            DeliverySource::Sense(check.id),
        );
    }
    Ok(found.is_some())
}

/// The nearest target for `<proximity>`. One on another level needs a clear line; while that query is
/// unanswered, only the previous nearest target passes.
pub(crate) fn find_proximity_target(
    npc: &mut EvalContext,
    check: SenseCheck,
    range: Option<f32>,
    targets: Targets,
) -> Option<PlaceValue> {
    let previous = npc.sensors().sensors()[check.id.index()].nearest;
    let is_detected = |npc: &mut EvalContext, handle, entity: &Entity| {
        let query_line = || {
            world_query::query_line(
                npc,
                Endpoint::from_npc(npc),
                Endpoint::from_body(handle, entity.position),
                Glass::Opaque,
            )
        };
        !terrain::is_off_limits(npc, entity.position)
            && (is_level(npc.position(), entity.position) || query_line().unwrap_or(previous == Some(handle)))
    };
    find_nearest_target(npc, check, targets, range, is_detected)
}

/// The nearest player who sees the NPC, for `<watched>`. Players in safe areas count too, since they would
/// otherwise see it move.
pub(crate) fn find_watching_player(
    npc: &mut EvalContext,
    check: SenseCheck,
    range: Option<f32>,
    horizontal_fov: &Expr,
    vertical_fov: &Expr,
) -> OpResult<Option<PlaceValue>> {
    let horizontal_fov = eval::evaluate_f32(npc, horizontal_fov)?;
    let vertical_fov = eval::evaluate_f32(npc, vertical_fov)?;
    let players = Targets { players: true, ..Targets::default() };
    let previous = npc.sensors().sensors()[check.id.index()].nearest;
    let sees_npc = |npc: &mut EvalContext, handle, player: &Entity| {
        !npc.is_invisible
            && observers::can_player_see(
                npc,
                handle,
                player,
                horizontal_fov,
                vertical_fov,
                Endpoint::from_npc(npc),
            )
            .unwrap_or(previous == Some(handle))
    };
    Ok(find_nearest_target(npc, check, players, range, sees_npc))
}
