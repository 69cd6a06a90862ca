//! Computes the goal of each kind of movement. Here [`Flow::Pending`] means that the goal has been set.

use glam::Vec3;

use crate::geometry::{
    get_bearing, get_direction, get_flat_distance, get_pitch, is_level, to_degrees, to_radians,
};
use crate::runtime::behavior::ops::fight::{self, LossReason};
use crate::runtime::behavior::ops::{motion, waypoints};
use crate::runtime::behavior::reactions;
use crate::runtime::components::active_op::MoveState;
use crate::runtime::components::result_cache::Endpoint;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval::result::{Flow, OpResult};
use crate::runtime::eval::{self, group_state, relationships, resolve, terrain};
use crate::runtime::spatial::entity::{Entity, EntityFlag};
use crate::table::{
    Chase, Destination, Expr, Medium, Motion, MotionKind, Name, TargetSelector, Time, hash_name,
};

/// A goal within this distance, in meters, counts as reached.
pub(crate) const ARRIVAL_DISTANCE: f32 = 0.5;

/// A moving goal counts as reached if the path ends within this many meters of it.
const MOVING_GOAL_TOLERANCE: f32 = 1.0;

/// The flee goal is planned again when the threat has moved this many meters.
const FLEE_REPLAN_DISTANCE: f32 = 2.0;

/// The minimum climb angle, in degrees, of a flying NPC that takes off to flee.
const MIN_TAKEOFF_ANGLE: f32 = 30.0;

/// The maximum climb or dive angle, in degrees, while fleeing.
const MAX_FLEE_ANGLE: f32 = 60.0;

/// Sets the initial goal in `move_state`. `remaining` is `Some` when the movement resumes.
pub(crate) fn plan_goal(
    npc: &mut ActionContext,
    motion: &Motion,
    move_state: &mut MoveState,
    remaining: Option<Time>,
) -> OpResult {
    match &motion.kind {
        MotionKind::Navigate { to, stop_within, .. } => {
            move_state.stop_within = eval::evaluate_f32(npc, stop_within)?.max(0.0);
            move_state.goal = resolve::resolve_position(npc, to).ok_or("the place to go to is empty")?;
        }
        MotionKind::Away { from, distance } => {
            let origin = resolve::resolve_position(npc, from).ok_or("the place to flee from is empty")?;
            plan_flee_goal(npc, move_state, origin, distance)?;
        }
        // `engage::plan_engagement` sets the goal.
        MotionKind::Engage(_) => {}
        MotionKind::MoveTo(to) => move_state.goal = resolve_destination(npc, to)?,
        MotionKind::Chase(chase) => {
            move_state.target = None;
            pick_chase_target(npc, chase, move_state)?;
            let target = move_state.target.and_then(|target| npc.shared.bodies.get(target));
            set_chase_goal(npc, chase, target.ok_or("there is nobody to chase")?, move_state)?;
        }
        MotionKind::Wander { random, filter } => {
            return waypoints::begin_wander(npc, *random, *filter, move_state);
        }
        MotionKind::Path { path, reverse } => return set_path_goal(npc, path, *reverse, move_state),
        MotionKind::Forward { duration, ang_vel, angle } => {
            move_state.turn_rate = eval::evaluate_f32(npc, ang_vel)?
                * if eval::evaluate_number(npc, angle)? < 0.0 { -1.0 } else { 1.0 };
            let duration = match remaining {
                Some(remaining) => remaining,
                None => eval::evaluate_duration(npc, duration)?,
            };
            return Ok(set_duration(npc, duration));
        }
        MotionKind::Circle { radius, angle, duration, ang_vel } => {
            let radius = eval::evaluate_f32(npc, radius)?.abs().max(1e-3);
            let angle = eval::evaluate_f32(npc, angle)?;
            let angle = if angle == 0.0 { 360.0 } else { angle };
            let speed = motion::get_full_speed(npc, motion)?;
            let requested_rate = eval::evaluate_f32_or_zero(npc, ang_vel.as_ref())?.abs();
            let rate = if requested_rate > 0.0 { requested_rate } else { to_degrees(speed / radius) };
            move_state.turn_rate = if angle < 0.0 { rate } else { -rate };
            let requested_duration = duration
                .as_ref()
                .map_or(Ok(Time::ZERO), |duration| eval::evaluate_duration(npc, duration))?;
            let arc_duration = Time::from_seconds((to_radians(angle.abs()) * radius / speed).into());
            return Ok(set_duration(
                npc,
                remaining.unwrap_or(if requested_duration > Time::ZERO {
                    requested_duration
                } else {
                    arc_duration
                }),
            ));
        }
    }
    check_goal(npc, move_state)
}

fn set_duration(npc: &mut ActionContext, duration: Time) -> Flow {
    let deadline = npc.now + duration;
    npc.set_deadline(deadline);
    if duration > Time::ZERO { Flow::Pending } else { Flow::Done }
}

fn is_within(npc: &EvalContext, move_state: &MoveState, tolerance: f32) -> bool {
    terrain::has_arrived(npc, move_state.goal.into(), move_state.stop_within + tolerance)
}

/// Whether the game, which measures `stop_within` horizontally, would stop the NPC under or over its goal.
fn would_stop_short(npc: &EvalContext, move_state: &MoveState, tolerance: f32) -> bool {
    move_state.stop_within > 0.0
        && get_flat_distance(npc.position(), move_state.goal) <= move_state.stop_within + tolerance
        && !is_within(npc, move_state, tolerance)
}

fn check_goal(npc: &EvalContext, move_state: &mut MoveState) -> OpResult {
    let tolerance = (ARRIVAL_DISTANCE - move_state.stop_within).max(0.01);
    move_state.needs_exact_arrival =
        move_state.needs_exact_arrival || would_stop_short(npc, move_state, tolerance);
    if is_within(npc, move_state, tolerance) {
        Ok(Flow::Done)
    } else if terrain::is_off_limits(npc, move_state.goal) {
        Err("the goal is in a safe area".into())
    } else {
        Ok(Flow::Pending)
    }
}

/// Follows a goal that may have moved.
pub(crate) fn update_goal(npc: &mut NpcContext, motion: &Motion, move_state: &mut MoveState) -> OpResult {
    let old_goal = move_state.goal;
    match &motion.kind {
        MotionKind::Navigate { to, .. } => match resolve::resolve_position(npc, to) {
            Some(position) => move_state.goal = position,
            None if resolve::is_entity_place(npc, to) => return Err("the entity to go to is gone".into()),
            // The stored place has expired; its last position remains the best estimate.
            None => {}
        },
        MotionKind::Away { from, distance } => {
            if let Some(from) = resolve::resolve_position(npc, from)
                .filter(|from| from.distance(move_state.threat_position) > FLEE_REPLAN_DISTANCE)
            {
                plan_flee_goal(npc, move_state, from, distance)?;
            }
        }
        MotionKind::Chase(chase) if npc.is_on_beat || npc.commands().get_action().is_none() => {
            update_chase(npc, chase, move_state)?
        }
        _ => return Ok(Flow::Pending),
    }
    let has_moved = move_state.goal != old_goal || npc.commands().get_action().is_none();
    if has_moved || move_state.needs_exact_arrival || terrain::is_off_limits(npc, move_state.goal) {
        check_goal(npc, move_state)
    } else {
        Ok(Flow::Pending)
    }
}

/// Handles the game's report that the NPC has reached the end of its path.
pub(crate) fn handle_arrival(npc: &mut NpcContext, motion: &Motion, move_state: &mut MoveState) -> OpResult {
    match &motion.kind {
        MotionKind::Wander { random, filter } => waypoints::handle_arrival(npc, *random, *filter, move_state),
        MotionKind::Path { path, reverse } => {
            move_state.path_index = move_state.path_index.saturating_add(1);
            set_path_goal(npc, path, *reverse, move_state)
        }
        MotionKind::Navigate { .. } | MotionKind::Chase(_) => {
            let reached_goal = move_state.goal;
            let was_exact_arrival = move_state.needs_exact_arrival;
            let flow = update_goal(npc, motion, move_state)?;
            if !was_exact_arrival && would_stop_short(npc, move_state, MOVING_GOAL_TOLERANCE) {
                move_state.needs_exact_arrival = true;
                return Ok(flow);
            }
            let is_goal_unchanged = reached_goal.distance(move_state.goal) < ARRIVAL_DISTANCE;
            Ok(if is_goal_unchanged || is_within(npc, move_state, MOVING_GOAL_TOLERANCE) {
                Flow::Done
            } else {
                flow
            })
        }
        _ => Ok(Flow::Done),
    }
}

fn resolve_destination(npc: &mut EvalContext, destination: &Destination) -> OpResult<Vec3> {
    let found = match destination {
        Destination::Point { x, y, z, sector } => {
            let point = Vec3::new(
                eval::evaluate_f32(npc, x)?,
                eval::evaluate_f32(npc, y)?,
                eval::evaluate_f32(npc, z)?,
            );
            sector.as_ref().map_or(Some(point), |sector| npc.world.sector_point(sector, point))
        }
        Destination::TribeHome => group_state::get_home(npc).map(|home| home.centre),
        Destination::TribeMemory(kind) => {
            let places = group_state::iter_group_memories(npc, kind).map(|place| place.position);
            places.min_by(|a, b| a.distance(npc.position()).total_cmp(&b.distance(npc.position())))
        }
    };
    found.filter(|point| point.is_finite()).ok_or("there is no such place".into())
}

fn set_path_goal(npc: &EvalContext, path: &Name, reverse: bool, move_state: &mut MoveState) -> OpResult {
    let points = npc.world.path(path).ok_or("there is no such path")?;
    while (move_state.path_index as usize) < points.len() {
        let path_index = move_state.path_index as usize;
        move_state.goal = points[if reverse { points.len() - 1 - path_index } else { path_index }];
        if !terrain::has_arrived(npc, move_state.goal.into(), 0.01) {
            return Ok(Flow::Pending);
        }
        move_state.path_index += 1;
    }
    Ok(Flow::Done)
}

/// Picks a goal `distance` away, opposite to `from` if possible, then at increasing angles. Prefers a goal in
/// line of sight to one that is only reachable.
fn plan_flee_goal(
    npc: &mut EvalContext,
    move_state: &mut MoveState,
    from: Vec3,
    distance: &Expr,
) -> OpResult<()> {
    let distance = eval::evaluate_f32(npc, distance)?;
    let position = npc.position();
    let away_heading = get_bearing(from, position).unwrap_or_else(|| npc.draw_random() as f32 * 360.0);
    let turns = [0.0, 30.0, -30.0, 60.0, -60.0, 90.0, -90.0];
    let variants = [1.0, 0.5].into_iter().flat_map(|factor| turns.map(|turn| (factor, turn)));
    let slope = get_flee_slope(npc, from, distance);
    let slopes = [Some(slope), (slope != 0.0).then_some(0.0)].into_iter().flatten();
    let mut goals = slopes.flat_map(|slope: f32| {
        let horizontal_factor = (1.0 - slope * slope).sqrt();
        variants.clone().map(move |(factor, turn)| {
            position
                + (get_direction(away_heading + turn) * horizontal_factor + Vec3::Y * slope)
                    * distance
                    * factor
        })
    });
    let find_reachable_goal =
        |goal| terrain::find_goal(npc, goal).filter(|&goal| terrain::can_reach(npc, goal.into()));
    let goal =
        (goals.clone().find_map(|goal| terrain::find_visible_goal(npc, Endpoint::from_npc(npc), goal)))
            .or_else(|| goals.find_map(find_reachable_goal));
    move_state.goal = goal.ok_or("there is no way to flee")?;
    move_state.threat_position = from;
    Ok(())
}

/// The height gained per meter of fleeing. A flying NPC takes off unless the threat is above its level.
fn get_flee_slope(npc: &EvalContext, from: Vec3, distance: f32) -> f32 {
    if !terrain::moves_in_3d(npc) || distance <= 0.0 {
        return 0.0;
    }
    let position = npc.position();
    let pitch = get_pitch(from, npc.position());
    let takes_off = npc.ty.settings.medium() == Medium::Air && (pitch >= 0.0 || is_level(from, position));
    let angle = pitch.clamp(if takes_off { MIN_TAKEOFF_ANGLE } else { -MAX_FLEE_ANGLE }, MAX_FLEE_ANGLE);
    let (min_height, max_height) = terrain::get_height_limits(npc, position.y);
    libm::sinf(to_radians(angle))
        .min((max_height - position.y) / distance)
        .max((min_height - position.y) / distance)
}

/// Updates the chase target, and sets the approach heading when it changes. The `Nearest*` selectors keep the
/// previous target when no entity is in range.
fn pick_chase_target(npc: &mut EvalContext, chase: &Chase, move_state: &mut MoveState) -> OpResult<()> {
    if chase.selector == TargetSelector::Owner && move_state.target != relationships::get_owner(npc) {
        move_state.target = None;
    }
    if move_state.target.is_some() && matches!(chase.selector, TargetSelector::Target | TargetSelector::Owner)
    {
        return Ok(());
    }
    let range = eval::evaluate_f32(npc, &chase.range)?;
    let found =
        fight::find_target(npc, chase.selector, range, |entity| !entity.has_flag(EntityFlag::Invisible));
    if let Some(target) =
        found.filter(|_| found != move_state.target).and_then(|handle| npc.shared.bodies.get(handle))
    {
        let bearing = get_bearing(npc.position(), target.position).unwrap_or(npc.pose.heading);
        move_state.approach = bearing + get_offset_angle(npc, chase)?;
        move_state.target = found;
    }
    Ok(())
}

/// `offset_angle`, scaled by a factor from -1 to 1 that is constant for each NPC.
fn get_offset_angle(npc: &mut EvalContext, chase: &Chase) -> OpResult<f32> {
    let factor = (npc.shared.get_stable_hash(npc.handle, const { hash_name("offset_angle") }) % 2001) as f32
        / 1000.0
        - 1.0;
    Ok(eval::evaluate_f32(npc, &chase.offset_angle)? * factor)
}

fn update_chase(npc: &mut NpcContext, chase: &Chase, move_state: &mut MoveState) -> OpResult<()> {
    pick_chase_target(npc, chase, move_state)?;
    let allows_invisible = chase.selector == TargetSelector::Owner
        || move_state.target.is_some_and(|handle| npc.perception_memory().allows_invisible(handle));
    let target = move_state.target.and_then(|target| npc.shared.bodies.get(target));
    let Some(target) = target.filter(|target| allows_invisible || !target.has_flag(EntityFlag::Invisible))
    else {
        reactions::fire_event(npc, LossReason::Target.get_event(chase.selector));
        return Err("the quarry is gone".into());
    };
    set_chase_goal(npc, chase, target, move_state)?;
    let limit = eval::evaluate_f32(npc, &chase.chase_range)?;
    if limit > 0.0 && move_state.goal.distance(npc.position()) - move_state.stop_within > limit {
        reactions::fire_event(npc, LossReason::Chase.get_event(chase.selector));
        return Err("the quarry is beyond `chase_range`".into());
    }
    Ok(())
}

fn set_chase_goal(
    npc: &mut EvalContext,
    chase: &Chase,
    target: &Entity,
    move_state: &mut MoveState,
) -> OpResult<()> {
    let offset = eval::evaluate_f32(npc, &chase.offset)?;
    let side_offset = eval::evaluate_f32(npc, &chase.side_offset)?;
    let offset_angle = get_offset_angle(npc, chase)?;
    if chase.offset_relative_heading {
        move_state.approach = target.heading;
    }
    // Without a lateral offset, use the target's position and `stop_within`, so that the NPC stops on the
    // actual path and never behind a wall.
    let is_direct = !chase.offset_relative_heading && offset_angle == 0.0 && side_offset == 0.0;
    let offset_goal = if is_direct {
        None
    } else {
        let goal = target.position - get_direction(move_state.approach) * offset
            + get_direction(move_state.approach - 90.0) * side_offset;
        terrain::find_visible_goal(npc, target.position.into(), goal)
    };
    (move_state.goal, move_state.stop_within) =
        offset_goal.map_or((target.position, offset.max(0.0)), |goal| (goal, 0.0));
    Ok(())
}
