//! `<rotate>`.

use crate::api::Action;
use crate::geometry::{Pose, get_bearing, get_direction, get_turn_angle, wrap_heading};
use crate::runtime::behavior::commands;
use crate::runtime::components::active_op::ActiveOp;
use crate::runtime::components::result_cache::Endpoint;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::eval::result::{Flow, OpResult};
use crate::runtime::eval::{self, expand, group_state, resolve, stored_places, terrain};
use crate::table::{Expr, Facing, PlaceId, Rotate};

/// When facing a place, a turn of fewer degrees is skipped.
const MIN_TURN_ANGLE: f32 = 6.0;

/// In degrees per second.
const DEFAULT_TURN_RATE: f32 = 360.0;

/// The distance ahead, in meters, that must be unobstructed after a random turn.
const PROBE_DISTANCE: f32 = 2.0;

pub(crate) fn begin_rotate(npc: &mut ActionContext, rotate: &Rotate) -> OpResult {
    let Pose { position, heading: current_heading } = npc.pose;
    let ignore_small_turn = |to: f32| {
        if get_turn_angle(current_heading, to).abs() < MIN_TURN_ANGLE { current_heading } else { to }
    };
    let heading = match &rotate.toward {
        Facing::Absolute(heading) => eval::evaluate_f32(npc, heading)?,
        Facing::Relative(turn) => current_heading + eval::evaluate_f32(npc, turn)?,
        Facing::Place(place) => {
            get_bearing(position, resolve::resolve_position(npc, place).ok_or("there is nothing to face")?)
                .map_or(current_heading, ignore_small_turn)
        }
        Facing::LocateRotation => ignore_small_turn(
            stored_places::get_by_id(npc, PlaceId::ACTIVE).ok_or("`Active` is empty")?.heading,
        ),
        Facing::Random { min, max } => {
            let turn = draw_angle(npc, min, max)?;
            find_free_heading(npc, current_heading + turn)
        }
        Facing::InRegion { min, max } => {
            let heading = match terrain::draw_region_point(npc).and_then(|point| get_bearing(position, point))
            {
                Some(heading) => heading,
                None => current_heading + draw_angle(npc, min, max)?,
            };
            find_free_heading(npc, heading)
        }
        Facing::TribeHome { min, max } => {
            let home = group_state::get_home(npc).ok_or("the group has no home")?;
            get_bearing(position, home.centre).unwrap_or(current_heading) + draw_angle(npc, min, max)?
        }
    };
    turn_to(npc, rotate, wrap_heading(heading))
}

fn draw_angle(npc: &mut EvalContext, min: &Expr, max: &Expr) -> OpResult<f32> {
    let min = eval::evaluate_f32(npc, min)?;
    let max = eval::evaluate_f32(npc, max)?;
    Ok(min + (max - min) * npc.draw_random() as f32)
}

/// The heading closest to `heading` with no obstacle within `PROBE_DISTANCE`, or else `heading`.
fn find_free_heading(npc: &EvalContext, heading: f32) -> f32 {
    let is_free = |&heading: &f32| {
        terrain::find_visible_goal(
            npc,
            Endpoint::from_npc(npc),
            npc.position() + get_direction(heading) * PROBE_DISTANCE,
        )
        .is_some()
    };
    let turns = [0.0, -30.0, 30.0, -60.0, 60.0, -90.0, 90.0, -135.0, 135.0, 180.0];
    turns.into_iter().map(|turn| heading + turn).find(is_free).unwrap_or(heading)
}

pub(crate) fn turn_to(npc: &mut ActionContext, rotate: &Rotate, heading: f32) -> OpResult {
    if get_turn_angle(npc.pose.heading, heading).abs() < 1e-3 {
        return Ok(Flow::Done);
    }
    let mut rate = eval::evaluate_f32(npc, &rotate.ang_vel)?.abs();
    if rate == 0.0 {
        let default_rate = npc.ty.settings.ang_vel.as_ref();
        rate = eval::evaluate_f32_or_zero(npc, default_rate)?.abs();
    }
    let rate = if rate > 0.0 { rate } else { DEFAULT_TURN_RATE };
    let anim = expand::expand_optional(npc, rotate.anim.as_ref());
    commands::send_command(npc, Action::Face { heading, rate, anim });
    npc.active_op_mut().set(ActiveOp::Rotate { heading });
    Ok(Flow::Pending)
}
