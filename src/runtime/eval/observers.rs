//! Lists an NPC's senses, and tests whether players can see it.

use glam::Vec3;

use crate::api::{Glass, Handle};
use crate::geometry::{Circle, Pose, VerticalView, is_in_cone};
use crate::runtime::components::result_cache::Endpoint;
use crate::runtime::components::sensors::Sensor;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::eval::{self, query, world_query};
use crate::runtime::spatial::entity::{Entity, EntityFlag};
use crate::runtime::spatial::grid::Layer;
use crate::table::{Sense, SenseConfig, SenseId, Time};

/// The sense being checked.
#[derive(Clone, Copy)]
pub(crate) struct SenseCheck<'a> {
    pub id: SenseId,
    pub sense: &'a Sense,
}

/// Iterates over the senses that can detect anything.
pub(crate) fn iter_senses<'a>(npc: &EvalContext<'a>) -> impl Iterator<Item = SenseCheck<'a>> + use<'a> {
    let senses = npc.ty.senses.iter().enumerate();
    let has_regards = !npc.ty.regards.is_empty();
    senses
        .filter(move |(_, sense)| has_regards || sense.works_without_regard())
        .map(|(index, sense)| SenseCheck { id: SenseId::at(index), sense })
}

/// The range, horizontal and vertical field of view of players, for `observed(…)` in a type without `<watched>`.
const DEFAULT_VIEW: [f32; 3] = [60.0, 90.0, VerticalView::ALL];

/// Whether `player` would see the NPC at `target`. `None` while the ray is pending.
pub(crate) fn can_player_see(
    npc: &EvalContext,
    handle: Handle,
    player: &Entity,
    horizontal_fov: f32,
    vertical_fov: f32,
    target: Endpoint,
) -> Option<bool> {
    let cold_data = npc.shared.bodies.get_cold_data(player);
    let head = Pose { position: player.position, heading: cold_data.gaze.unwrap_or(player.heading) };
    let eye_position = player.position + Vec3::Y * cold_data.height.unwrap_or_default().eye_level;
    let vertical_view = VerticalView { pitch: cold_data.gaze_pitch, fov: vertical_fov };
    let height = npc.cold_data().height.unwrap_or_default().height;
    if !is_in_cone(head, horizontal_fov, target.position)
        || !vertical_view.covers(eye_position, target.position, height)
    {
        return Some(false);
    }
    world_query::query_line(npc, Endpoint::from_body(handle, player.position), target, Glass::Clear)
}

/// Whether any player can see `target`, with the range and field of view of the type's first `<watched>`.
pub(crate) fn is_observed(npc: &mut EvalContext, target: Endpoint) -> bool {
    let view_exprs = iter_senses(npc).find_map(|SenseCheck { sense, .. }| match &sense.config {
        SenseConfig::Watched { fov, vertical_fov } => Some([&sense.range, fov, vertical_fov]),
        _ => None,
    });
    // Prevents infinite recursion when one of these expressions reads `observed`.
    let view_exprs = view_exprs.filter(|_| !npc.eval_state.is_observing);
    let [range, horizontal_fov, vertical_fov] = view_exprs.map_or(DEFAULT_VIEW, |view_exprs| {
        npc.eval_state.is_observing = true;
        let view =
            [0, 1, 2].map(|index| eval::evaluate_f32(npc, view_exprs[index]).unwrap_or(DEFAULT_VIEW[index]));
        npc.eval_state.is_observing = false;
        view
    });
    // Tests the nearest first, so that the requested rays do not depend on the spatial index.
    query::with_candidates(npc, |npc, candidates| {
        let bodies = &npc.shared.bodies;
        query::gather_entities(
            npc,
            &[Layer::Players],
            Circle::new(target.position, range),
            candidates,
            |_, entity| !entity.has_flag(EntityFlag::Hidden),
        );
        let check_player = |player| {
            can_player_see(npc, player, bodies.get(player)?, horizontal_fov, vertical_fov, target)
                .unwrap_or(true)
                .then_some(())
        };
        candidates.find_map(|candidate| check_player(candidate.handle())).is_some()
    })
}

fn iter_watched_sensors<'n>(npc: &'n EvalContext) -> impl Iterator<Item = &'n Sensor> {
    let sensors = npc.ty.senses.iter().zip(npc.sensors().sensors());
    sensors.filter(|(sense, _)| matches!(sense.config, SenseConfig::Watched { .. })).map(|(_, sensor)| sensor)
}

pub(crate) fn is_watched(npc: &EvalContext) -> bool {
    iter_watched_sensors(npc).any(|sensor| sensor.active)
}

pub(crate) fn get_unwatched_time(npc: &EvalContext) -> Time {
    npc.now
        - iter_watched_sensors(npc)
            .map(|sensor| if sensor.active { npc.now } else { sensor.last_active })
            .max()
            .unwrap_or_default()
}
