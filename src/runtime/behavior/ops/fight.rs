//! `<melee>`, and the search for a target that `<chase>` and `<watch>` share.

use crate::api::{Action, Handle, Outcome};
use crate::geometry::{Circle, is_level};
use crate::runtime::behavior::ops::reachability;
use crate::runtime::behavior::{commands, hate, needs, reactions};
use crate::runtime::builtin_names::{FAILED_TO_ATTACK, TARGET_OUT_OF_RANGE};
use crate::runtime::components::active_op::ActiveOp;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval::enemies::{self, EnemyRules};
use crate::runtime::eval::query::{self, PickMode};
use crate::runtime::eval::result::{Flow, OpResult};
use crate::runtime::eval::{self, expand, perception, relationships, terrain};
use crate::runtime::spatial::bodies::NearbyEntity;
use crate::runtime::spatial::entity::Entity;
use crate::runtime::spatial::grid::Layer;
use crate::table::{Event, Melee, TargetSelector};

/// Why a target was lost.
#[derive(Clone, Copy)]
pub(crate) enum LossReason {
    Range,
    Chase,
    Target,
}

impl LossReason {
    pub fn get_event(self, selector: TargetSelector) -> Event {
        let suffix = match self {
            Self::Range => " out of range",
            Self::Chase => " out of chase",
            Self::Target => " out of target",
        };
        Event::new(selector.keyword()).with_suffix(suffix)
    }
}

/// The enemy that `<melee>` has selected.
#[derive(Clone, Copy)]
struct MeleeEnemy {
    handle: Handle,
    is_in_reach: bool,
}

/// Returns the selected enemy, if any, and the melee range in meters.
fn find_enemy(npc: &mut NpcContext, melee: &Melee) -> OpResult<(Option<MeleeEnemy>, f32)> {
    let reach = eval::evaluate_f32(npc, &melee.melee_range)?.clamp(0.5, 3.0);
    let range = eval::evaluate_f32(npc, &melee.seek_range)?.max(reach);
    let shared = expand::expand_flag(npc, &melee.tribe);
    let rules = EnemyRules::new(npc, &melee.filter, range, shared);
    let rules = reachability::recheck_unreachable(npc, rules, reach);
    let stay = eval::evaluate_duration(npc, &melee.stay)?;
    let is_in_reach = |npc: &EvalContext, enemy: NearbyEntity| {
        let is_on_same_level = || {
            npc.shared.bodies.get(enemy.handle).is_some_and(|body| is_level(body.position, npc.position()))
        };
        enemy.distance <= reach
            && ((!melee.clear_line && is_on_same_level())
                || eval::reachability::is_in_reach(npc, enemy.handle, reach))
    };
    let enemy = hate::pick_enemy(npc, rules, reach, stay)
        .map(|enemy| MeleeEnemy { handle: enemy.handle, is_in_reach: is_in_reach(npc, enemy) });
    if enemy.is_some_and(|enemy| enemy.is_in_reach)
        || enemies::iter_enemies(npc, EnemyRules { range: reach, ..rules })
            .any(|(other, _)| is_in_reach(npc, other))
    {
        npc.hate_mut().set_out_of_reach(false);
    }
    Ok((enemy, reach))
}

pub(crate) fn begin_melee(npc: &mut NpcContext, melee: &Melee) -> OpResult {
    let (enemy, reach) = find_enemy(npc, melee)?;
    npc.active_op_mut().set(ActiveOp::Melee { attacking: None });
    if let Some(enemy) = enemy.filter(|enemy| enemy.is_in_reach) {
        send_attack(npc, melee, enemy.handle, reach);
    }
    Ok(Flow::Pending)
}

fn send_attack(npc: &mut NpcContext, melee: &Melee, enemy: Handle, range: f32) {
    if let Some(target) = npc.shared.bodies.get_id(enemy) {
        npc.perception_memory_mut().set_target(Some(enemy), melee.filter.invisible);
        let attack_type = expand::expand_optional(npc, melee.attack_type.as_ref());
        commands::send_command(
            npc,
            Action::Attack { target, range, stance: melee.stance.clone(), attack_type },
        );
        npc.active_op_mut().set(ActiveOp::Melee { attacking: Some(enemy) });
    }
}

/// Handles the attack's outcome, and selects the enemy again on each beat (rule H3).
pub(crate) fn update_melee(npc: &mut NpcContext, melee: &Melee, attacking: Option<Handle>) -> OpResult {
    match commands::take_outcome(npc) {
        Some(Outcome::Done) => npc.active_op_mut().set(ActiveOp::Melee { attacking: None }),
        Some(_) => reactions::fire_event(npc, FAILED_TO_ATTACK),
        None => {}
    }
    if !npc.is_on_beat {
        return Ok(Flow::Pending);
    }
    let (enemy, reach) = find_enemy(npc, melee)?;
    if enemy.map(|enemy| enemy.handle) != attacking {
        commands::cancel_command(npc);
        npc.active_op_mut().set(ActiveOp::Melee { attacking: None });
    }
    match enemy {
        None => apply_calm(npc, melee),
        Some(enemy) if !enemy.is_in_reach => {
            npc.perception_memory_mut().set_target(Some(enemy.handle), melee.filter.invisible);
            if npc.hate_mut().set_out_of_reach(true) {
                apply_calm(npc, melee);
            }
            reactions::fire_event(npc, TARGET_OUT_OF_RANGE);
        }
        Some(enemy) if Some(enemy.handle) != attacking => send_attack(npc, melee, enemy.handle, reach),
        Some(_) => {}
    }
    Ok(Flow::Pending)
}

/// Lowers the running behavior's need by `melee.calm`.
fn apply_calm(npc: &mut NpcContext, melee: &Melee) {
    let calm = eval::evaluate_or(npc, &melee.calm, 0.0);
    needs::lower_running_need(npc, calm);
}

/// Resolves `selector` to an entity. `range` and `filter` apply only to the `Nearest*` selectors.
pub(crate) fn find_target(
    npc: &mut EvalContext,
    selector: TargetSelector,
    range: f32,
    filter: impl Fn(&Entity) -> bool,
) -> Option<Handle> {
    let layers: &[Layer] = match selector {
        TargetSelector::Target => return perception::get_target(npc),
        TargetSelector::Owner => return relationships::get_owner(npc),
        TargetSelector::NearestPlayer => &[Layer::Players],
        TargetSelector::NearestActor => &[Layer::Players, Layer::Npcs],
        TargetSelector::NearestNpc => &[Layer::Npcs],
    };
    let circle = Circle::new(npc.position(), range);
    query::find_entity(npc, layers, circle, PickMode::Nearest, &filter, &mut |npc, place| {
        !terrain::is_off_limits(npc, place.position)
    })?
    .entity
}
