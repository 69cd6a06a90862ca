//! Detects a movement that needs no polling, so that a walking NPC costs no more than a waiting one (rule T4).
//!
//! A steady movement has a fixed goal, a speed that depends only on the NPC's variables, and no per-beat
//! checks. These conditions change only in an update or an API call, and `is_steady` is evaluated again after
//! each.

use crate::api::Action;
use crate::runtime::behavior::gaze;
use crate::runtime::behavior::ops::motion;
use crate::runtime::components::active_op::MoveState;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::eval::{self, resolve};
use crate::table::{Expr, Motion, MotionKind, PlaceBase, PlaceModifier, PlaceRef};

pub(crate) fn is_steady(npc: &mut EvalContext, motion: &Motion, move_state: &MoveState) -> bool {
    let Some(&Action::MoveTo { to, speed, .. }) = npc.commands().get_action() else { return false };
    has_fixed_goal(npc, motion, move_state)
        && needs_no_checks(npc, motion, move_state)
        && get_fixed_speed(npc, motion).is_some_and(|requested| {
            requested == npc.movement().get_last_speed()
                && motion::is_similar_move(to, speed, move_state.goal, requested)
        })
}

fn has_fixed_goal(npc: &EvalContext, motion: &Motion, move_state: &MoveState) -> bool {
    match &motion.kind {
        MotionKind::MoveTo(_) | MotionKind::Wander { .. } | MotionKind::Path { .. } => true,
        MotionKind::Navigate { to: to @ PlaceRef { base, modifier: PlaceModifier::None }, .. } => {
            let is_fixed_place = match base {
                PlaceBase::Named(place) => {
                    npc.ty.senses.iter().all(|sense| sense.remember.name != place.name)
                }
                base => *base == PlaceBase::Spawn,
            };
            is_fixed_place
                && resolve::resolve_position(npc, to).is_none_or(|position| position == move_state.goal)
        }
        _ => false,
    }
}

fn needs_no_checks(npc: &EvalContext, motion: &Motion, move_state: &MoveState) -> bool {
    let settings = &npc.ty.settings;
    let has_bounds =
        motion.check_tribe_home || npc.cold_data().region.is_some() || npc.movement().is_out_of_bounds();
    let may_fall = motion.events.falling.is_some() || settings.events.falling.is_some();
    !(has_bounds || may_fall || settings.avoids_safe_areas || move_state.needs_exact_arrival)
        && (motion.ramp.is_none() && motion.settle.is_none() && motion.look.is_empty())
        && (npc.ty.footsteps.is_none() && gaze::is_up_to_date(npc))
}

/// The movement's speed, or `None` if its expression reads an atom or has no value.
fn get_fixed_speed(npc: &mut EvalContext, motion: &Motion) -> Option<f32> {
    let evaluate_speed = |npc: &mut EvalContext, speed: Option<&Expr>| {
        let Some(speed) = speed else { return Ok(0.0) };
        let mut reads_atoms = false;
        speed.visit_atoms(&mut |_| reads_atoms = true);
        if reads_atoms {
            return Err(());
        }
        eval::peek_value(npc, speed).map(eval::clamp_to_f32).ok_or(())
    };
    motion::select_speed(npc, motion, evaluate_speed).ok()
}
