//! Tests whether an NPC can strike or reach an enemy, and finds points to strike from.

use glam::Vec3;

use crate::api::{Action, Glass, Handle};
use crate::geometry::{get_bearing, get_direction};
use crate::runtime::components::result_cache::Endpoint;
use crate::runtime::components::timers::Timer;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::eval::{terrain, world_query};

/// The evaluated distances of an attack.
#[derive(Clone, Copy)]
pub(crate) struct AttackRanges {
    pub range: f32,
    pub min_distance: f32,
    pub stop_within: Option<f32>,
}

impl AttackRanges {
    fn from_range(range: f32) -> Self {
        Self { range, min_distance: 0.0, stop_within: None }
    }

    /// The distance to stop at: far enough inside `range` that one step of the enemy does not leave it.
    pub fn get_preferred_distance(self) -> f32 {
        let default_distance =
            (self.range - 1.0).max(0.6 * self.range).max((self.min_distance + self.range) / 2.0);
        self.stop_within
            .map_or(default_distance, |stop_within| stop_within.max(self.min_distance).min(0.95 * self.range))
    }

    /// The closest approach, used when no other point is suitable.
    pub fn get_contact_distance(self) -> f32 {
        (self.range / 2.0).min(0.5)
    }

    fn can_strike(self, npc: &EvalContext, from: Vec3, enemy: Endpoint) -> bool {
        from.distance(enemy.position) <= self.range
            && terrain::is_clear(npc, from.into(), enemy, Glass::Opaque)
    }
}

/// How the NPC can get within range of an enemy.
pub(crate) enum Approach {
    InRange,
    Path,
    Vantage(Vec3),
}

/// Whether the NPC can strike `enemy` from its position. While the ray is pending, true only if it is already attacking
/// `enemy`.
pub(crate) fn is_in_reach(npc: &EvalContext, enemy: Handle, range: f32) -> bool {
    let body = npc.shared.bodies.get(enemy).filter(|body| body.position.distance(npc.position()) <= range);
    let Some(body) = body else { return false };
    let is_attacking =
        || matches!(npc.commands().get_action(), Some(Action::Attack { target, .. }) if *target == body.id);
    let endpoint = Endpoint::from_body(enemy, body.position);
    world_query::query_line(npc, Endpoint::from_npc(npc), endpoint, Glass::Opaque)
        .unwrap_or_else(is_attacking)
}

/// Finds a path to, or a vantage point for, an `enemy` that is out of reach.
pub(crate) fn find_approach(npc: &EvalContext, enemy: Handle, ranges: AttackRanges) -> Option<Approach> {
    let endpoint = Endpoint::from_body(enemy, npc.shared.bodies.get(enemy)?.position);
    if terrain::can_reach(npc, endpoint) {
        Some(Approach::Path)
    } else {
        find_vantage_point(npc, endpoint, ranges).map(Approach::Vantage)
    }
}

pub(crate) fn is_still_unreachable(npc: &EvalContext, enemy: Handle, range: f32) -> bool {
    !is_in_reach(npc, enemy, range)
        && (npc.timers().is_running(Timer::SkipEnemy(enemy))
            || find_approach(npc, enemy, AttackRanges::from_range(range)).is_none())
}

pub(crate) fn has_given_up(npc: &EvalContext, enemy: Handle) -> bool {
    npc.timers().is_running(Timer::Unreachable(enemy))
        && is_still_unreachable(npc, enemy, npc.hate().get_attack_range())
}

/// The headings to try, as offsets in degrees from the preferred one.
const SEARCH_ANGLES: [f32; 8] = [0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0];

/// Finds a reachable point at the NPC's height from which it can strike `enemy`.
fn find_vantage_point(npc: &EvalContext, enemy: Endpoint, ranges: AttackRanges) -> Option<Vec3> {
    let position = npc.position();
    let heading = get_bearing(enemy.position, position)?;
    let rise = position.y - enemy.position.y;
    let slant_range = ranges.range - ranges.get_contact_distance();
    let radius = (slant_range * slant_range - rise * rise).sqrt();
    let points = SEARCH_ANGLES
        .iter()
        .map(|angle| enemy.position + get_direction(heading + angle) * radius + Vec3::Y * rise);
    let mut goals =
        points.filter(|point| point.is_finite()).filter_map(|point| terrain::find_goal(npc, point));
    goals.find(|&goal| ranges.can_strike(npc, goal, enemy) && terrain::can_reach(npc, goal.into()))
}

/// Finds a point farther from `enemy`, with a clear line from the NPC, from which it can strike.
pub(crate) fn find_retreat_point(npc: &EvalContext, enemy: Endpoint, ranges: AttackRanges) -> Option<Vec3> {
    if npc.timers().is_running(Timer::Cornered) {
        return None;
    }
    let position = npc.position();
    let heading = get_bearing(enemy.position, position).unwrap_or(npc.pose.heading + 180.0);
    let retreat_distance =
        (ranges.min_distance + 2.0).min(ranges.get_preferred_distance()) - position.distance(enemy.position);
    let points =
        SEARCH_ANGLES[..5].iter().map(|angle| position + get_direction(heading + angle) * retreat_distance);
    let mut goals =
        points.filter_map(|point| terrain::find_visible_goal(npc, Endpoint::from_npc(npc), point));
    goals.find(|&goal| ranges.can_strike(npc, goal, enemy))
}
