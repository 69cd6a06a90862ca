//! `<engage>` (rule H5): a movement whose goal depends on the enemy, and that attacks while moving.

use crate::api::{Action, Failure, Glass, Outcome, Strike};
use crate::geometry::is_level;
use crate::runtime::behavior::ops::motion;
use crate::runtime::behavior::ops::reachability::{self, FAILED_MOVE_SKIP_TIME};
use crate::runtime::behavior::{commands, reactions};
use crate::runtime::builtin_names::FAILED_TO_ATTACK;
use crate::runtime::components::active_op::{ActiveOp, EngageMode, MoveState};
use crate::runtime::components::result_cache::Endpoint;
use crate::runtime::components::timers::Timer;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval::enemies::{self, EnemyRules};
use crate::runtime::eval::reachability::{Approach, AttackRanges};
use crate::runtime::eval::result::{Flow, OpResult};
use crate::runtime::eval::{self, expand, terrain};
use crate::table::{Engage, Motion, Time};

/// For this long after a failed movement, the NPC neither retreats nor follows an enemy that is in range.
const CORNERED_DURATION: Time = Time::from_millis(2000);

/// An enemy that recedes more slowly, in meters per second, counts as stationary.
const MIN_FLEE_SPEED: f32 = 0.1;

/// `out_of_range` fires when the enemy is more than this many meters beyond the attack range.
const OUT_OF_RANGE_MARGIN: f32 = 1.0;

pub(crate) fn begin_engage(npc: &mut NpcContext, motion: &Motion, engage: &Engage) -> OpResult {
    let move_state = motion::create_move_state(npc, None);
    plan_engagement(npc, motion, engage, move_state)
}

pub(crate) fn update_engage(
    npc: &mut NpcContext,
    motion: &Motion,
    engage: &Engage,
    move_state: MoveState,
) -> OpResult {
    let command_outcome = commands::take_outcome(npc);
    if npc.is_on_beat && move_state.engage_mode != EngageMode::Stand {
        motion::check_bounds(npc, motion);
        motion::emit_footstep(npc);
    }
    let skip_target = |npc: &mut NpcContext| -> OpResult<()> {
        let range = evaluate_ranges(npc, engage)?.range;
        if let Some(enemy) = move_state.target {
            reachability::skip_enemy(npc, enemy, range, FAILED_MOVE_SKIP_TIME);
        }
        Ok(())
    };
    let mut needs_replan = npc.is_on_beat || command_outcome.is_some();
    match (command_outcome, move_state.engage_mode) {
        (None, _) => {}
        (Some(outcome), EngageMode::Stand) => {
            if outcome != Outcome::Done {
                reactions::fire_event(npc, FAILED_TO_ATTACK);
            }
            needs_replan = npc.is_on_beat;
        }
        (Some(Outcome::Step { label, entity }), _) => {
            return motion::handle_step(npc, motion, move_state, &label, entity);
        }
        (Some(Outcome::Failed(_)), EngageMode::Back) => {
            let deadline = npc.now + CORNERED_DURATION;
            npc.timers_mut().set(Timer::Cornered, deadline)
        }
        (Some(Outcome::Failed(Failure::Blocked)), _) => {
            return Ok(motion::handle_collision(npc, motion, move_state, false));
        }
        (Some(Outcome::Failed(_)), engage_mode) => {
            let deadline = npc.now + CORNERED_DURATION;
            npc.timers_mut().set(Timer::Cornered, deadline);
            // If `World` reports no path, the enemy is kept, and the next plan searches for a vantage point.
            let goal = move_state
                .target
                .map_or(move_state.goal.into(), |enemy| Endpoint::from_body(enemy, move_state.goal));
            if engage_mode == EngageMode::Vantage || terrain::can_reach(npc, goal) {
                skip_target(npc)?;
            }
        }
        (Some(Outcome::Done), engage_mode) => {
            let is_enemy_stationary = move_state
                .target
                .and_then(|enemy| npc.shared.bodies.get(enemy))
                .is_some_and(|body| body.position == move_state.threat_position);
            // The NPC cannot get closer. If it can attack from here, `pick_reachable_enemy` clears the skip
            // timer immediately.
            if is_enemy_stationary
                && engage_mode != EngageMode::Back
                && move_state.stop_within <= evaluate_ranges(npc, engage)?.get_contact_distance()
            {
                skip_target(npc)?;
            }
        }
    }
    let is_enemy_gone = move_state.target.is_none_or(|enemy| npc.shared.bodies.get_living(enemy).is_none());
    if needs_replan || is_enemy_gone {
        plan_engagement(npc, motion, engage, move_state)
    } else {
        Ok(Flow::Pending)
    }
}

fn evaluate_ranges(npc: &mut EvalContext, engage: &Engage) -> OpResult<AttackRanges> {
    let range = eval::evaluate_f32(npc, &engage.range)?.max(0.1);
    let stop_within =
        engage.stop_within.as_ref().map(|distance| eval::evaluate_f32(npc, distance)).transpose()?;
    Ok(AttackRanges {
        range,
        min_distance: eval::evaluate_f32(npc, &engage.keep)?.clamp(0.0, 0.9 * range),
        stop_within,
    })
}

/// Picks an enemy, selects the `EngageMode` and the goal, and sends the move or attack command.
fn plan_engagement(
    npc: &mut NpcContext,
    motion: &Motion,
    engage: &Engage,
    mut move_state: MoveState,
) -> OpResult {
    if enemies::iter_enemies(npc, EnemyRules::ANY).next().is_none() {
        return Ok(Flow::Done);
    }
    let ranges = evaluate_ranges(npc, engage)?;
    let seek_range = eval::evaluate_f32(npc, &engage.seek_range)?;
    let stay = eval::evaluate_duration(npc, &engage.stay)?;
    let seek_range = if seek_range > 0.0 { seek_range.max(ranges.range) } else { f32::MAX };
    let rules = EnemyRules::new(npc, &engage.filter, seek_range, false);
    let approached_enemy = move_state
        .target
        .filter(|_| move_state.engage_mode == EngageMode::Close && npc.commands().get_action().is_some());
    let (enemy, approach) = reachability::pick_reachable_enemy(npc, rules, ranges, stay, approached_enemy)
        .ok_or("it can get at no enemy")?;
    let (target, enemy_position) =
        npc.shared.bodies.get(enemy).map(|body| (body.id, body.position)).ok_or("the enemy is gone")?;
    npc.perception_memory_mut().set_target(Some(enemy), rules.invisible);
    let position = npc.position();
    let is_same_enemy = move_state.target == Some(enemy);
    if !is_same_enemy {
        commands::cancel_command(npc);
        move_state.target = Some(enemy);
        move_state.threat_position = enemy_position;
        move_state.approach = 0.0;
    } else if npc.is_on_beat {
        let displacement = enemy_position - move_state.threat_position;
        move_state.threat_position = enemy_position;
        let receded_distance = displacement.dot((enemy_position - position).normalize_or_zero());
        move_state.approach = receded_distance / npc.get_beat_interval().seconds() as f32;
    }

    let distance = position.distance(enemy_position);
    let flee_speed = move_state.approach;
    let previous_mode = move_state.engage_mode;
    let is_moving = matches!(npc.commands().get_action(), Some(Action::MoveTo { .. }));
    let will_leave_range =
        distance + 2.0 * flee_speed * npc.get_beat_interval().seconds() as f32 > ranges.range;
    let should_follow = flee_speed > MIN_FLEE_SPEED
        && distance >= ranges.min_distance
        && (will_leave_range || (is_moving && previous_mode == EngageMode::Close));
    let enemy_endpoint = Endpoint::from_body(enemy, enemy_position);
    (move_state.engage_mode, move_state.goal, move_state.stop_within) = match approach {
        Approach::Vantage(point) => (EngageMode::Vantage, point, ranges.get_contact_distance() / 2.0),
        Approach::Path
            if flee_speed <= MIN_FLEE_SPEED
                && distance > ranges.range
                && terrain::is_clear(npc, Endpoint::from_npc(npc), enemy_endpoint, Glass::Opaque) =>
        {
            // The game measures `stop_within` horizontally, so remove the vertical component.
            let height_difference = enemy_position.y - position.y;
            let preferred_distance = ranges.get_preferred_distance();
            (
                EngageMode::Close,
                enemy_position,
                (preferred_distance * preferred_distance - height_difference * height_difference)
                    .max(0.0)
                    .sqrt()
                    .max(ranges.get_contact_distance()),
            )
        }
        // With a horizontal `stop_within`, the game would stop the NPC directly under the enemy.
        Approach::Path if !is_level(position, enemy_position) => (EngageMode::Close, enemy_position, 0.0),
        // A path in 3D may pass through an obstacle that blocks attacks.
        Approach::Path if distance <= ranges.range && terrain::moves_in_3d(npc) => {
            (EngageMode::Close, enemy_position, 0.0)
        }
        Approach::Path => (EngageMode::Close, enemy_position, ranges.get_contact_distance()),
        Approach::InRange if should_follow && !npc.timers().is_running(Timer::Cornered) => {
            (EngageMode::Close, enemy_position, ranges.get_contact_distance())
        }
        Approach::InRange
            if ranges.stop_within.is_some()
                && is_moving
                && previous_mode == EngageMode::Close
                && distance > ranges.get_preferred_distance() =>
        {
            (EngageMode::Close, enemy_position, ranges.get_preferred_distance())
        }
        Approach::InRange => {
            let retreat_point = if distance < ranges.min_distance {
                eval::reachability::find_retreat_point(npc, enemy_endpoint, ranges)
            } else {
                None
            };
            match retreat_point {
                Some(point) => (EngageMode::Back, point, 0.0),
                None if is_moving && previous_mode == EngageMode::Back => {
                    (previous_mode, move_state.goal, 0.0)
                }
                None => (EngageMode::Stand, position, 0.0),
            }
        }
    };

    // `flee_speed` needs two position samples of the same enemy.
    if engage.approach && is_same_enemy && move_state.engage_mode == EngageMode::Stand {
        return Ok(Flow::Done);
    }
    if let Some(event) = &engage.out_of_range
        && npc.is_on_beat
        && distance > ranges.range + OUT_OF_RANGE_MARGIN
    {
        reactions::fire_event(npc, event.event());
    }

    let attack_type = expand::expand_optional(npc, engage.attack_type.as_ref());
    let range = ranges.range;
    let stance = engage.stance.clone();
    if move_state.engage_mode == EngageMode::Stand {
        if !matches!(npc.commands().get_action(), Some(&Action::Attack { range: sent_range, .. }) if sent_range == range)
        {
            commands::send_command(npc, Action::Attack { target, range, stance, attack_type });
        }
        npc.active_op_mut().set(ActiveOp::Move(move_state));
        return Ok(Flow::Pending);
    }
    if !is_moving {
        commands::cancel_command(npc);
    }
    // Match the speed of a fleeing enemy, to avoid repeatedly catching up and stopping.
    let is_line_blocked = matches!(approach, Approach::Path) && distance <= ranges.range;
    let is_chasing =
        move_state.engage_mode == EngageMode::Close && flee_speed > MIN_FLEE_SPEED && !is_line_blocked;
    let max_speed = if is_chasing {
        (flee_speed + 2.0 * (distance - ranges.get_preferred_distance())).max(flee_speed / 2.0)
    } else {
        f32::MAX
    };
    motion::send_move_with_strike(
        npc,
        motion,
        move_state,
        Some((Strike { target, range, stance, attack_type }, max_speed)),
    )
}
