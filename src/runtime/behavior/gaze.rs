//! Decides where the head points, and sends `Look` commands.

use glam::Vec3;

use crate::api::{Action, Glass};
use crate::geometry::{Pose, get_bearing, get_pitch, get_turn_angle, is_in_cone, wrap_heading};
use crate::runtime::behavior::{commands, senses};
use crate::runtime::builtin_names::WORDS;
use crate::runtime::components::gaze::{LookState, MoveLook};
use crate::runtime::components::result_cache::Endpoint;
use crate::runtime::components::timers::Timer;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval::result::OpResult;
use crate::runtime::eval::{self, resolve, terrain};
use crate::runtime::spatial::bodies::NearbyEntity;
use crate::runtime::spatial::grid::Layer;
use crate::table::{Expr, LookAt, PlaceBase, PlaceRef, Time};

/// A change of fewer degrees sends no command.
const MIN_ANGLE_CHANGE: f32 = 5.0;

/// The greatest distance at which a point of interest is looked at.
const INTEREST_RANGE: f32 = 10.0;

/// The angle in degrees of the cone, around the heading, in which a point of interest is looked at.
const INTEREST_CONE_ANGLE: f32 = 160.0;

/// `<look>`.
pub(crate) fn run_look(
    npc: &mut NpcContext,
    target: Option<&PlaceRef>,
    duration: Option<&Expr>,
) -> OpResult<()> {
    let mut look_position = None;
    let mut followed_place = None;
    let mut deadline = Time::NEVER;
    if let Some(place) = target {
        look_position = Some(resolve::resolve_position(npc, place).ok_or("the place to look at is empty")?);
        deadline =
            duration.map_or(Ok(Time::NEVER), |duration| eval::evaluate_duration(npc, duration))? + npc.now;
        followed_place = Some(resolve::substitute_parameter(npc, place))
            .filter(|place| !matches!(place.base, PlaceBase::Perception | PlaceBase::Candidate));
    }
    npc.timers_mut().set_or_clear(Timer::Gaze, (deadline != Time::NEVER).then_some(deadline));
    npc.gaze_mut().set_look(look_position, followed_place);
    update_gaze(npc);
    Ok(())
}

/// Applies a movement's `look` list.
pub(crate) fn look_while_moving(npc: &mut ActionContext, choices: &[LookAt]) {
    if choices.is_empty() && npc.gaze().get_state().is_none() {
        return;
    }
    let look_if_visible = |endpoint: Endpoint| {
        terrain::is_clear(npc, Endpoint::from_npc(npc), endpoint, Glass::Clear)
            .then_some(MoveLook::At(endpoint.position))
    };
    let choice = choices.iter().find_map(|choice| match choice {
        LookAt::Place(place) => resolve::resolve_endpoint(npc, place).and_then(look_if_visible),
        LookAt::Interest => find_point_of_interest(npc).map(Endpoint::from).and_then(look_if_visible),
        LookAt::Path => Some(MoveLook::AlongPath),
    });
    npc.gaze_mut().set_move_look(choice);
}

/// The nearest location ahead that is of type `interest` or on one of the type's interest maps.
fn find_point_of_interest(npc: &EvalContext) -> Option<Vec3> {
    let bodies = &npc.shared.bodies;
    let mut nearest: Option<(NearbyEntity, Vec3)> = None;
    bodies.visit_near(Layer::Locations, npc.position(), INTEREST_RANGE, |nearby, location| {
        let kind = bodies.get_kind(location);
        let is_interesting =
            *kind == WORDS.interest || npc.ty.interests.iter().any(|map| map.points.contains(kind));
        let is_nearer =
            nearest.is_none_or(|(best, _)| (nearby.distance, nearby.handle) < (best.distance, best.handle));
        if is_interesting
            && is_nearer
            && nearby.distance > 1.0
            && is_in_cone(npc.pose, INTEREST_CONE_ANGLE, location.position)
        {
            nearest = Some((nearby, location.position));
        }
    });
    nearest.map(|(_, position)| position)
}

/// Clears every look target except that of the current movement.
pub(crate) fn clear_targets(npc: &mut ActionContext) {
    npc.timers_mut().clear(Timer::Gaze);
    npc.gaze_mut().clear_targets();
}

fn get_look_target(npc: &EvalContext, gaze: &LookState) -> Option<Vec3> {
    let look_position =
        gaze.look_position.filter(|_| gaze.move_look.is_none() || npc.timers().get(Timer::Gaze).is_some());
    let move_position = match gaze.move_look {
        Some(MoveLook::At(position)) => Some(position),
        _ => None,
    };
    gaze.unidentified_position.or(look_position).or(move_position)
}

/// Whether the last `Look` command holds the current target, so that the NPC's own movement cannot require another.
pub(crate) fn is_up_to_date(npc: &EvalContext) -> bool {
    npc.gaze().get_state().is_none_or(|gaze| gaze.sent_position == get_look_target(npc, gaze))
}

/// Whether [`update_gaze`] would do nothing, wherever the NPC and others move.
pub(crate) fn is_static(npc: &EvalContext) -> bool {
    is_up_to_date(npc) && !npc.gaze().is_following()
}

/// Picks the look target, and sends `Look` if it has moved. Returns whether the game then has the current target.
#[inline]
pub(crate) fn update_gaze(npc: &mut NpcContext) -> bool {
    // `Timer::Gaze` is set only while there is a look state.
    npc.gaze().get_state().is_none() || resolve_targets(npc)
}

#[inline(never)]
fn resolve_targets(npc: &mut NpcContext) -> bool {
    if npc.timers().is_due(Timer::Gaze) {
        npc.timers_mut().clear(Timer::Gaze);
        npc.gaze_mut().set_look(None, None);
    }
    if let Some(followed) =
        npc.gaze().get_state().and_then(|gaze| resolve::resolve_position(npc, gaze.followed_place.as_ref()?))
    {
        npc.gaze_mut().move_look(followed);
    }
    let Some((sent, target)) = npc
        .gaze()
        .get_state()
        .map(|gaze| (gaze.sent_position, get_look_target(npc, gaze)))
        .filter(|(sent, target)| sent != target)
    else {
        return true;
    };
    let get_heading = |to: Option<Vec3>| get_bearing(npc.position(), to?);
    let has_shifted = get_heading(sent)
        .zip(get_heading(target))
        .is_none_or(|(old, new)| get_turn_angle(old, new).abs() >= MIN_ANGLE_CHANGE)
        || sent.zip(target).is_some_and(|(old, new)| {
            (get_pitch(npc.position(), old) - get_pitch(npc.position(), new)).abs() >= MIN_ANGLE_CHANGE
        });
    if has_shifted {
        npc.gaze_mut().set_sent(target);
        commands::send_instant(npc, Action::Look { at: target });
        senses::request_recording(npc);
    }
    has_shifted
}

/// The position and heading of the eyes. The neck turns by at most `max_neck_angle` degrees, and `offset` is added.
pub(crate) fn get_eye_pose(npc: &EvalContext, max_neck_angle: f32, offset: f32) -> Pose {
    let Pose { position, heading } = npc.pose;
    let requested = npc.gaze().get_state().and_then(|gaze| get_bearing(position, gaze.sent_position?));
    let turn = requested.map_or(0.0, |requested| {
        get_turn_angle(heading, requested).min(max_neck_angle.abs()).max(-max_neck_angle.abs())
    });
    Pose { position, heading: wrap_heading(heading + turn + offset) }
}

/// The upward pitch of the eyes in degrees, limited to `max_neck_angle`.
pub(crate) fn get_eye_pitch(npc: &EvalContext, max_neck_angle: f32) -> f32 {
    let requested = npc
        .gaze()
        .get_state()
        .and_then(|gaze| gaze.sent_position)
        .map_or(0.0, |target| get_pitch(npc.position(), target));
    requested.min(max_neck_angle.abs()).max(-max_neck_angle.abs())
}
