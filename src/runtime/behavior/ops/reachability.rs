//! Picks an enemy that the NPC can reach, and skips those that it cannot (rules H5 and H6).

use smallvec::SmallVec;

use crate::api::Handle;
use crate::runtime::behavior::hate;
use crate::runtime::components::timers::Timer;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::eval::enemies::{self, EnemyRules};
use crate::runtime::eval::reachability::{self, Approach, AttackRanges};
use crate::table::Time;

/// How long an enemy is skipped when `World` reports no path to it.
const NO_PATH_SKIP_TIME: Time = Time::from_millis(1000);

/// How long an enemy is skipped after a movement toward it has failed.
pub(crate) const FAILED_MOVE_SKIP_TIME: Time = Time::from_millis(5000);

/// How long an enemy stays marked as unreachable.
const UNREACHABLE_MEMORY_TIME: Time = Time::from_millis(300_000);

/// Skips `enemy` for `duration`, and marks it as unreachable with the attack range `range`.
pub(crate) fn skip_enemy(npc: &mut NpcContext, enemy: Handle, range: f32, duration: Time) {
    let skip_deadline = npc.now + duration;
    npc.timers_mut().set(Timer::SkipEnemy(enemy), skip_deadline);
    let memory_deadline = npc.now + UNREACHABLE_MEMORY_TIME;
    npc.timers_mut().set(Timer::Unreachable(enemy), memory_deadline);
    npc.hate_mut().set_attack_range(range);
}

/// Retests the enemies marked as unreachable. Returns `rules`, changed to exclude those that still are.
pub(crate) fn recheck_unreachable(npc: &mut NpcContext, rules: EnemyRules, range: f32) -> EnemyRules {
    if npc.timers().entries().iter().any(|entry| matches!(entry.0, Timer::Unreachable(_))) {
        let enemies = enemies::iter_enemies(npc, rules).map(|(enemy, _)| enemy.handle);
        let unreachable: SmallVec<[_; 16]> =
            enemies.filter(|&enemy| npc.timers().is_running(Timer::Unreachable(enemy))).collect();
        for enemy in unreachable {
            if !reachability::is_still_unreachable(npc, enemy, range) {
                npc.timers_mut().clear_matching(|timer| {
                    timer == Timer::SkipEnemy(enemy) || timer == Timer::Unreachable(enemy)
                });
            } else if !npc.timers().is_running(Timer::SkipEnemy(enemy)) {
                skip_enemy(npc, enemy, range, NO_PATH_SKIP_TIME);
            }
        }
    }
    EnemyRules { skips_unreachable: true, ..rules }
}

/// Picks the most hated reachable enemy. `approached_enemy` is the target of the current movement. Its path is
/// not queried again, because the game reports a blocked path.
pub(crate) fn pick_reachable_enemy(
    npc: &mut NpcContext,
    rules: EnemyRules,
    ranges: AttackRanges,
    stay: Time,
    approached_enemy: Option<Handle>,
) -> Option<(Handle, Approach)> {
    let rules = recheck_unreachable(npc, rules, ranges.range);
    loop {
        let enemy = hate::pick_enemy(npc, rules, ranges.range, stay)?.handle;
        if reachability::is_in_reach(npc, enemy, ranges.range) {
            return Some((enemy, Approach::InRange));
        }
        let approach = if approached_enemy == Some(enemy) {
            Some(Approach::Path)
        } else {
            reachability::find_approach(npc, enemy, ranges)
        };
        if let Some(approach) = approach {
            return Some((enemy, approach));
        }
        skip_enemy(npc, enemy, ranges.range, NO_PATH_SKIP_TIME);
        npc.timers_mut().clear(Timer::KeepEnemy);
        // No timer can run once the clock has saturated, so the loop would pick the same enemy forever.
        if !npc.timers().is_running(Timer::SkipEnemy(enemy)) {
            return None;
        }
    }
}
