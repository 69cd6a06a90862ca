//! Logic common to all movements: speed, commands, outcomes, bounds and labeled steps.

use glam::Vec3;

use crate::api::{Action, EntityId, Failure, Glass, Handle, Outcome, Strike};
use crate::geometry::is_valid_position;
use crate::runtime::behavior::ops::{instant, move_goal};
use crate::runtime::behavior::{commands, gaze, places, reactions, script};
use crate::runtime::builtin_names::{COLLISION, FAILED_ENDPOINT, IN_BOUNDS, OUT_OF_BOUNDS};
use crate::runtime::components::active_op::{ActiveOp, MoveState};
use crate::runtime::components::frames::{Cursor, FrameKind, OpState};
use crate::runtime::components::result_cache::Endpoint;
use crate::runtime::components::timers::Timer;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::outbox::EffectKind;
use crate::runtime::eval::result::{Flow, OpError, OpResult};
use crate::runtime::eval::{self, expand, group_state, terrain, world_query};
use crate::table::{Chase, Event, Expr, Medium, Motion, MotionEvents, MotionKind, Name, PlaceId, Time};

const DEFAULT_SPEED: f32 = 1.5;

/// A smaller change of the goal, in meters, is not sent to the game.
const MIN_GOAL_CHANGE: f32 = 0.25;

/// A smaller change of the speed, in meters per second, is not sent to the game.
const MIN_SPEED_CHANGE: f32 = 0.01;

/// The minimum fraction of full speed while braking, so that the NPC always arrives.
const MIN_BRAKING_FACTOR: f32 = 0.15;

/// Beyond this height, up or down, a body has fallen out of the world.
const MAX_WORLD_HEIGHT: f32 = 800.0;

/// How long paths avoid a labeled step for which the type has no `<step>`.
const UNKNOWN_STEP_AVOID_TIME: Time = Time::from_millis(15_000);

const MAX_NESTED_STEPS: usize = 4;

/// Starts `motion`. `previous_state` and `remaining` are `Some` when it resumes after an interruption.
pub(crate) fn begin_move(
    npc: &mut ActionContext,
    motion: &Motion,
    previous_state: Option<MoveState>,
    remaining: Option<Time>,
) -> OpResult {
    let mut move_state = create_move_state(npc, previous_state);
    if move_goal::plan_goal(npc, motion, &mut move_state, remaining.filter(|_| previous_state.is_some()))?
        == Flow::Done
    {
        return Ok(Flow::Done);
    }
    send_move(npc, motion, MoveState { stopped_at: None, ..move_state })
}

/// The state of a movement that starts now. It inherits the speed of one that ended within the last beat.
pub(crate) fn create_move_state(npc: &mut EvalContext, previous_state: Option<MoveState>) -> MoveState {
    let (speed, last_move_time) = npc.movement().get_last_movement();
    let start_speed =
        if npc.now - last_move_time <= npc.get_beat_interval() + Time::MIN_DURATION { speed } else { 0.0 };
    MoveState {
        start_time: npc.now,
        start_speed,
        needs_exact_arrival: false,
        ..previous_state.unwrap_or_default()
    }
}

pub(crate) fn update_move(npc: &mut NpcContext, motion: &Motion, mut move_state: MoveState) -> OpResult {
    // Expressions evaluated during this update must see no `goal_distance`.
    npc.active_op_mut().take();
    let outcome = commands::take_outcome(npc);
    let is_expired = npc.core().deadline <= npc.now;
    if npc.is_on_beat || outcome.is_some() || is_expired {
        check_bounds(npc, motion);
    }
    let flow = match outcome {
        Some(Outcome::Failed(Failure::Blocked)) => {
            return Ok(handle_collision(npc, motion, move_state, is_expired));
        }
        Some(Outcome::Step { .. }) if is_forward(motion) => {
            return Ok(handle_collision(npc, motion, move_state, is_expired));
        }
        Some(Outcome::Step { label, entity }) => return handle_step(npc, motion, move_state, &label, entity),
        Some(Outcome::Failed(failure)) => return handle_failure(npc, motion, &move_state, failure),
        Some(Outcome::Done) => move_goal::handle_arrival(npc, motion, &mut move_state)?,
        None if is_expired => {
            commands::close_ticket(npc);
            Flow::Done
        }
        None if npc.commands().get_action().is_none() && !npc.is_on_beat => {
            npc.active_op_mut().set(ActiveOp::Move(move_state));
            return Ok(Flow::Pending);
        }
        None => move_goal::update_goal(npc, motion, &mut move_state)?,
    };
    if flow == Flow::Done {
        return Ok(Flow::Done);
    }
    if npc.is_on_beat {
        emit_footstep(npc);
    }
    send_move(npc, motion, move_state)
}

fn is_forward(motion: &Motion) -> bool {
    matches!(motion.kind, MotionKind::Forward { .. } | MotionKind::Circle { .. })
}

/// Fires the collision event and stops the NPC. The movement is retried on the next beat unless `is_expired`.
pub(crate) fn handle_collision(
    npc: &mut NpcContext,
    motion: &Motion,
    move_state: MoveState,
    is_expired: bool,
) -> Flow {
    npc.movement_mut().set_last_speed(0.0);
    npc.active_op_mut().set(ActiveOp::Move(move_state));
    reactions::fire_event(
        npc,
        get_motion_event(npc, motion, |events| &events.collision).unwrap_or(COLLISION),
    );
    if is_expired { Flow::Done } else { Flow::Pending }
}

fn handle_failure(
    npc: &mut NpcContext,
    motion: &Motion,
    move_state: &MoveState,
    failure: Failure,
) -> OpResult {
    if let MotionKind::Navigate { force: true, .. } = motion.kind {
        teleport_to(npc, move_state.goal)?;
        return Ok(Flow::Done);
    }
    Err(OpError::Failed(match failure {
        Failure::NoPath => "there is no path",
        Failure::ShortOfGoal => {
            reactions::fire_event(npc, FAILED_ENDPOINT);
            "the path ended short of the goal"
        }
        Failure::Refused | Failure::Blocked => "the game refused the movement, or did not answer",
    }))
}

pub(crate) fn teleport_to(npc: &mut ActionContext, to: Vec3) -> OpResult<()> {
    if !is_valid_position(to) {
        return Err("the place is outside the world".into());
    }
    if terrain::is_off_limits(npc, to) {
        return Err("the place is in a safe area".into());
    }
    npc.pose.position = to;
    npc.queue_effect(EffectKind::Teleport(to));
    commands::send_instant(npc, Action::Teleport { to });
    Ok(())
}

/// Sends the command, or sends it again if it has changed.
fn send_move(npc: &mut ActionContext, motion: &Motion, move_state: MoveState) -> OpResult {
    send_move_with_strike(npc, motion, move_state, None)
}

/// Whether `to` and `speed` differ too little from the values already sent to justify an update.
pub(crate) fn is_similar_move(sent_to: Vec3, sent_speed: f32, to: Vec3, speed: f32) -> bool {
    (sent_speed - speed).abs() < MIN_SPEED_CHANGE && sent_to.distance(to) < MIN_GOAL_CHANGE
}

/// Sends or updates the move command. `attack` holds the strike to make while moving, and a speed limit.
pub(crate) fn send_move_with_strike(
    npc: &mut ActionContext,
    motion: &Motion,
    move_state: MoveState,
    attack: Option<(Strike, f32)>,
) -> OpResult {
    let (strike, max_speed) = attack.unzip();
    let MoveState { goal: to, stop_within, turn_rate, start_time, .. } = move_state;
    let stop_within = if move_state.needs_exact_arrival { 0.0 } else { stop_within };
    if !is_valid_position(to) {
        return Err("the goal is outside the world".into());
    }
    npc.active_op_mut().set(ActiveOp::Move(move_state));
    if let MotionKind::Chase(Chase { speed_scale_script: Some(scale_script), .. }) = &motion.kind
        && npc.is_on_beat
        && start_time < npc.now
    {
        let scale = eval::evaluate_number(npc, scale_script)?;
        npc.movement_mut().set_speed_scale(scale);
    }
    let speed = get_ramped_speed(npc, motion, &move_state)?.min(max_speed.unwrap_or(f32::MAX));
    let speed = speed.min(get_braking_speed(npc, motion, &move_state)?);
    npc.movement_mut().set_last_speed(speed);
    if !motion.look.is_empty() {
        gaze::look_while_moving(npc, &motion.look);
    }

    let send = match npc.commands().get_action() {
        Some(Action::MoveTo { strike: sent_strike, stop_within: sent_stop_within, .. })
            if (strike.is_some() || move_state.needs_exact_arrival)
                && (*sent_strike != strike || *sent_stop_within != stop_within) =>
        {
            commands::update_command
        }
        Some(&Action::MoveTo { to: sent_to, speed: sent_speed, .. })
            if is_similar_move(sent_to, sent_speed, to, speed) =>
        {
            return Ok(Flow::Pending);
        }
        Some(&Action::Advance { speed: sent_speed, .. }) if (sent_speed - speed).abs() < MIN_SPEED_CHANGE => {
            return Ok(Flow::Pending);
        }
        Some(_) => commands::update_command,
        None => commands::send_command,
    };
    let anim = expand::expand_optional(npc, motion.anim.as_ref());
    let settings = &npc.ty.settings;
    let medium = settings.medium();
    let avoid_safe_areas = settings.avoids_safe_areas;
    let action = if is_forward(motion) {
        Action::Advance {
            speed,
            turn_rate,
            duration: script::get_remaining_time(npc).into(),
            anim,
            avoid_safe_areas,
        }
    } else {
        let avoid = terrain::iter_avoided_steps(npc).collect();
        let flying = medium == Medium::Air;
        let swimming = medium == Medium::Water;
        Action::MoveTo { to, speed, stop_within, anim, flying, swimming, avoid_safe_areas, avoid, strike }
    };
    send(npc, action);
    Ok(Flow::Pending)
}

/// The first positive speed among the operation's, `<vel_source>`'s and the type's, or else `DEFAULT_SPEED`.
pub(crate) fn select_speed<E>(
    npc: &mut EvalContext,
    motion: &Motion,
    evaluate_speed: impl Fn(&mut EvalContext, Option<&Expr>) -> Result<f32, E>,
) -> Result<f32, E> {
    let mut speed = evaluate_speed(npc, motion.vel.as_ref())?;
    if speed <= 0.0 {
        speed = npc.movement().save().default_speed.unwrap_or(0.0);
    }
    if speed <= 0.0 {
        speed = evaluate_speed(npc, npc.ty.settings.vel.as_ref())?;
    }
    Ok(if speed > 0.0 { speed } else { DEFAULT_SPEED })
}

pub(crate) fn get_full_speed(npc: &mut EvalContext, motion: &Motion) -> OpResult<f32> {
    let speed = select_speed(npc, motion, eval::evaluate_f32_or_zero)?;
    let scale = if let MotionKind::Chase(Chase { speed_scale_script: Some(_), .. }) = motion.kind {
        npc.movement().get_speed_scale()
    } else {
        1.0
    };
    Ok(speed * scale.clamp(0.01, 1000.0) as f32)
}

/// The speed that the ramp reaches by the next beat.
fn get_ramped_speed(npc: &mut EvalContext, motion: &Motion, move_state: &MoveState) -> OpResult<f32> {
    let MoveState { start_time, start_speed, .. } = *move_state;
    let full_speed = get_full_speed(npc, motion)?;
    let Some(ramp) = &motion.ramp else { return Ok(full_speed) };
    let ramp = eval::evaluate_f32(npc, ramp)?;
    let elapsed = (npc.now.next_multiple(npc.get_beat_interval()) - start_time).seconds() as f32;
    Ok(if elapsed < ramp { start_speed + (full_speed - start_speed) * elapsed / ramp } else { full_speed })
}

/// The maximum speed until the next beat that still allows uniform deceleration to a stop.
fn get_braking_speed(npc: &mut EvalContext, motion: &Motion, move_state: &MoveState) -> OpResult<f32> {
    let settle = eval::evaluate_f32_or_zero(npc, motion.settle.as_ref())?;
    if settle <= 0.0 {
        return Ok(f32::MAX);
    }
    let full_speed = get_full_speed(npc, motion)?;
    let seconds_left = match motion.kind {
        MotionKind::Engage(_) | MotionKind::Wander { .. } | MotionKind::Path { .. } => return Ok(f32::MAX),
        MotionKind::Forward { .. } | MotionKind::Circle { .. } => {
            script::get_remaining_time(npc).seconds() as f32
        }
        _ => (2.0 * settle * (npc.position().distance(move_state.goal) - move_state.stop_within).max(0.0)
            / full_speed)
            .sqrt(),
    };
    let speed_factor = (seconds_left - npc.get_beat_interval().seconds() as f32 / 2.0) / settle;
    // Do not brake for a goal behind a wall: the path is longer than the straight-line distance.
    let should_brake = speed_factor < 1.0
        && (is_forward(motion)
            || terrain::is_clear(npc, Endpoint::from_npc(npc), move_state.goal.into(), Glass::Opaque));
    Ok(if should_brake { full_speed * speed_factor.max(MIN_BRAKING_FACTOR) } else { f32::MAX })
}

/// The movement event that `get_name` selects from the operation's events, or else from the type's.
fn get_motion_event(
    npc: &EvalContext,
    motion: &Motion,
    get_name: fn(&MotionEvents) -> &Option<Name>,
) -> Option<Event> {
    get_name(&motion.events).as_ref().or(get_name(&npc.ty.settings.events).as_ref()).map(Name::event)
}

/// Fires the events for leaving or entering the region or the home, and for falling out of the world.
pub(crate) fn check_bounds(npc: &mut NpcContext, motion: &Motion) {
    let position = npc.position();
    let outside_region = !terrain::is_in_region(npc, position);
    let outside_home = if motion.check_tribe_home {
        group_state::get_home(npc).map(|home| !home.contains(position))
    } else {
        None
    };
    let crossings = npc.movement_mut().update_bounds(outside_region, outside_home);
    for is_outside in crossings.into_iter().flatten() {
        let crossing = if is_outside {
            get_motion_event(npc, motion, |events| &events.out_of_bounds).unwrap_or(OUT_OF_BOUNDS)
        } else {
            get_motion_event(npc, motion, |events| &events.in_bounds).unwrap_or(IN_BOUNDS)
        };
        reactions::fire_event(npc, crossing);
    }
    if position.y.abs() > MAX_WORLD_HEIGHT
        && let Some(falling) = get_motion_event(npc, motion, |events| &events.falling)
    {
        reactions::fire_event(npc, falling);
    }
}

pub(crate) fn emit_footstep(npc: &mut ActionContext) {
    if let Some(footsteps) = npc.ty.footsteps.as_deref()
        && !npc.timers().is_running(Timer::Footstep)
        && npc.commands().get_action().is_some()
    {
        let deadline = npc.now + footsteps.interval;
        npc.timers_mut().set(Timer::Footstep, deadline);
        // The fault is already recorded, and must not stop the movement.
        _ = instant::make_noise(npc, &footsteps.loudness, Some(footsteps.kind.clone()));
    }
}

/// Calls the type's `<step>` handler for `label`. If there is none, or `MAX_NESTED_STEPS` is reached, avoids
/// the step.
pub(crate) fn handle_step(
    npc: &mut NpcContext,
    motion: &Motion,
    move_state: MoveState,
    label: &Name,
    entity: EntityId,
) -> OpResult {
    let step = npc.shared.bodies.find(entity).ok_or("the path has a step that is not in the world")?;
    let depth =
        npc.frames().stack().iter().filter(|frame| matches!(frame.kind, FrameKind::Step { .. })).count();
    let handler = npc.ty.steps.iter().find(|handler| handler.label == *label);
    let Some(handler) = handler.filter(|_| depth < MAX_NESTED_STEPS) else {
        avoid_step(npc, step, UNKNOWN_STEP_AVOID_TIME);
        // `<engage>` replans on its next beat.
        let is_engage = matches!(motion.kind, MotionKind::Engage(_));
        return if is_engage { Ok(Flow::Pending) } else { send_move(npc, motion, move_state) };
    };
    let avoid_for = eval::evaluate_duration(npc, &handler.avoid_for)?;
    if let Some(place) = npc.get_entity_place(step) {
        places::set_by_id(npc, PlaceId::STEP, place);
    }
    script::abort_operation(npc);
    Ok(script::call_routine(npc, handler.routine, FrameKind::Step { step, avoid_for, travel: move_state }))
}

/// Resumes the movement that a labeled step interrupted.
pub(crate) fn resume_move(npc: &mut NpcContext, cursor: Cursor, move_state: MoveState) {
    npc.core_mut().cursor = cursor;
    npc.core_mut().op_state = OpState::Interrupted;
    npc.core_mut().deadline = Time::NEVER;
    let active_op = ActiveOp::Move(MoveState { stopped_at: Some(npc.position()), ..move_state });
    npc.active_op_mut().set(active_op);
}

/// Makes paths avoid `step` for `duration`, and invalidates the path results of this update.
pub(crate) fn avoid_step(npc: &mut ActionContext, step: Handle, duration: Time) {
    world_query::invalidate_paths(npc);
    let deadline = npc.now + duration;
    npc.timers_mut().set(Timer::Avoid(step), deadline);
}
