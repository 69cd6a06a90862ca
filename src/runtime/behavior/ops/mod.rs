//! Script operations. This file starts, updates and cancels the timed ones; blocks and calls are in `script`.

pub(crate) mod custom;
pub(crate) mod engage;
pub(crate) mod fight;
pub(crate) mod instant;
pub(crate) mod locate;
pub(crate) mod motion;
pub(crate) mod move_goal;
pub(crate) mod ranking;
pub(crate) mod reachability;
pub(crate) mod rotate;
pub(crate) mod steady_move;
pub(crate) mod waypoints;

use crate::api::{Action, Outcome};
use crate::runtime::behavior::group::claims;
use crate::runtime::behavior::planeshift::watch;
use crate::runtime::behavior::{commands, gaze};
use crate::runtime::components::active_op::ActiveOp;
use crate::runtime::components::frames::OpState;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval::result::{Flow, OpResult};
use crate::runtime::eval::{self, expand, resolve};
use crate::table::{Expr, Motion, MotionKind, OpKind, PlaceRef, Text, Time, Timed};

/// Starts `timed`. `remaining` is `Some` when an interrupted operation resumes, and is the time it had left.
/// The other `begin_*` functions use it in the same way.
pub(crate) fn begin_op(npc: &mut NpcContext, timed: &Timed, remaining: Option<Time>) -> OpResult {
    let previous_state = npc.active_op_mut().take().filter(|_| remaining.is_some());
    npc.core_mut().op_state = OpState::Busy;
    npc.core_mut().deadline = Time::NEVER;
    match (timed, previous_state) {
        (Timed::Motion(op @ Motion { kind: MotionKind::Engage(engage), .. }), _) => {
            engage::begin_engage(npc, op, engage)
        }
        (Timed::Motion(op), Some(ActiveOp::Move(move_state))) => {
            motion::begin_move(npc, op, Some(move_state), remaining)
        }
        (Timed::Motion(op), _) => motion::begin_move(npc, op, None, None),
        (Timed::Rotate(op), Some(ActiveOp::Rotate { heading })) => rotate::turn_to(npc, op, heading),
        (Timed::Rotate(op), _) => rotate::begin_rotate(npc, op),
        (Timed::Melee(op), _) => fight::begin_melee(npc, op),
        (Timed::Watch(op), _) => watch::begin_watch(npc, op),
        (Timed::Animate { name, toward }, _) => begin_animate(npc, name, toward.as_ref()),
        (Timed::Claim(op), _) => claims::begin_claim(npc, op),
        (Timed::Custom(op), _) => custom::begin_custom(npc, op, remaining),
    }
}

/// Advances the running operation. Called on each update of the NPC.
pub(crate) fn update_op(npc: &mut NpcContext, timed: &Timed) -> OpResult {
    match (timed, npc.active_op().get()) {
        (
            Timed::Motion(op @ Motion { kind: MotionKind::Engage(engage), .. }),
            Some(&ActiveOp::Move(move_state)),
        ) => engage::update_engage(npc, op, engage, move_state),
        (Timed::Motion(op), Some(&ActiveOp::Move(move_state))) => motion::update_move(npc, op, move_state),
        (Timed::Melee(op), Some(&ActiveOp::Melee { attacking })) => fight::update_melee(npc, op, attacking),
        (Timed::Watch(op), Some(&ActiveOp::Watch(watched))) => watch::update_watch(npc, op, watched),
        (_, Some(&ActiveOp::Claim { won, .. })) => claims::await_result(won),
        _ => await_outcome(npc),
    }
}

/// Whether the running operation must be updated on every beat.
pub(crate) fn needs_polling(npc: &mut EvalContext) -> bool {
    match npc.active_op().get() {
        None | Some(ActiveOp::Command | ActiveOp::Rotate { .. }) => false,
        Some(&ActiveOp::Move(move_state)) => {
            !get_running_motion(npc).is_some_and(|op| steady_move::is_steady(npc, op, &move_state))
        }
        Some(_) => true,
    }
}

fn get_running_motion<'a>(npc: &EvalContext<'a>) -> Option<&'a Motion> {
    let is_running = npc.core().op_state == OpState::Busy && !npc.lod().is_dormant();
    match &npc.core().cursor.get_op(npc.ty, npc.core().running.filter(|_| is_running)?)?.kind {
        OpKind::Timed(timed) if let Timed::Motion(op) = &**timed => Some(op),
        _ => None,
    }
}

/// Cancels the running operation's command and returns the operation's state, so that it can resume.
pub(crate) fn cancel_op(npc: &mut ActionContext) -> Option<ActiveOp> {
    commands::cancel_command(npc);
    gaze::look_while_moving(npc, &[]);
    let mut active_op = npc.active_op_mut().take();
    if let Some(ActiveOp::Move(move_state)) = &mut active_op {
        move_state.stopped_at = move_state.stopped_at.or(Some(npc.position()));
    }
    active_op
}

/// Keeps the operation pending until the game answers its command or its deadline passes.
fn await_outcome(npc: &mut ActionContext) -> OpResult {
    match commands::take_outcome(npc) {
        Some(Outcome::Done) => Ok(Flow::Done),
        Some(_) => Err("the game refused the command, or did not answer".into()),
        None if npc.core().deadline <= npc.now => {
            commands::close_ticket(npc);
            Ok(Flow::Done)
        }
        None => Ok(Flow::Pending),
    }
}

/// Starts a wait of `duration` plus a random fraction of `random`, in seconds.
pub(crate) fn begin_wait(
    npc: &mut NpcContext,
    duration: &Expr,
    random: Option<&Expr>,
    anim: Option<&Text>,
    remaining: Option<Time>,
) -> OpResult {
    let wait_time = match (remaining, random) {
        (Some(remaining), _) => remaining,
        (None, None) => eval::evaluate_duration(npc, duration)?,
        (None, Some(random)) => Time::from_seconds(
            eval::evaluate_number(npc, duration)? + eval::evaluate_number(npc, random)? * npc.draw_random(),
        ),
    };
    if let Some(name) = expand::expand_optional(npc, anim) {
        commands::send_instant(npc, Action::Animate { name, toward: None });
    }
    if wait_time <= Time::ZERO {
        return Ok(Flow::Done);
    }
    npc.core_mut().op_state = OpState::Waiting;
    npc.core_mut().deadline = npc.now + wait_time;
    Ok(Flow::Pending)
}

fn begin_animate(npc: &mut ActionContext, name: &Text, toward: Option<&PlaceRef>) -> OpResult {
    let Some(name) = expand::expand_optional(npc, Some(name)) else { return Ok(Flow::Done) };
    let toward = toward.and_then(|place| resolve::resolve_position(npc, place));
    commands::send_command(npc, Action::Animate { name, toward });
    npc.active_op_mut().set(ActiveOp::Command);
    Ok(Flow::Pending)
}
