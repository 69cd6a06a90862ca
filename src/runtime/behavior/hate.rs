//! Adds and removes hate, and picks the enemy (rules H1 to H3).

use crate::api::{Dropped, Handle, Happening};
use crate::runtime::builtin_names::WORDS;
use crate::runtime::components::hate::{CAPACITY, SavedHate};
use crate::runtime::components::hate_list::HateEntry;
use crate::runtime::components::timers::Timer;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::outbox::EffectKind;
use crate::runtime::eval::enemies::{self, EnemyRules};
use crate::runtime::eval::result::OpResult;
use crate::runtime::eval::{self, factions, resolve};
use crate::runtime::messages::stimulus::Stimulus;
use crate::runtime::migration::layout::Migration;
use crate::runtime::spatial::bodies::NearbyEntity;
use crate::runtime::spatial::entity::Entity;
use crate::table::{HateChange, HateEdit, HateRule, LinkedReaction, Time};

/// Adds the hate that accepting the perception being dispatched causes.
pub(crate) fn add_reaction_hate(npc: &mut NpcContext, linked: &LinkedReaction) {
    let Some(&Stimulus { amount, entity: Some(enemy), .. }) = npc.dispatch.stimulus.as_ref() else { return };
    let factor = match linked.hate_rule {
        HateRule::None => return,
        HateRule::Plain | HateRule::Taunt => 1.0,
        HateRule::Amount => eval::widen_to_decimal(amount),
        HateRule::Standing => 0.0 - f64::from(factions::get_standing(npc, enemy)),
    };
    // `check_gates` has already tested this for a reaction with a `weight`.
    if linked.reaction.weight.is_none() && enemies::spares_source(npc) {
        return;
    }
    let Ok(weight) =
        linked.reaction.weight.as_ref().map_or(Ok(0.0), |weight| eval::evaluate_number(npc, weight))
    else {
        return;
    };
    if linked.hate_rule == HateRule::Taunt {
        apply_taunt(npc, enemy);
    }
    set_hate(npc, enemy, npc.hate().get_hate(enemy).unwrap_or(0.0) + weight * factor);
}

/// Only another living character can be hated.
pub(crate) fn set_hate(npc: &mut NpcContext, enemy: Handle, amount: f64) {
    let bodies = &npc.shared.bodies;
    let amount = amount.clamp(f64::MIN, f64::MAX);
    let clears_hate = npc.core().running.is_some_and(|running| npc.ty.behavior(running).clears_hate);
    if clears_hate || enemy == npc.handle || !bodies.get(enemy).is_some_and(Entity::is_living_character) {
        return;
    }
    if npc.hate().list().len() >= CAPACITY && npc.hate().get_hate(enemy).is_none() {
        for entry in npc.hate_mut().drop_least_hated() {
            npc.emit_notice(Happening::Dropped { what: Dropped::Hate, entity: bodies.get_id(entry.enemy) });
        }
    }
    let entry = HateEntry { enemy, amount };
    match npc.hate_mut().set_entry(entry) {
        None => {
            npc.queue_effect(EffectKind::HateAdded(enemy));
            notify_group(npc);
        }
        Some(old_amount) if amount < old_amount => notify_group(npc),
        Some(_) => {
            if npc.body.group.is_some() {
                npc.queue_effect(EffectKind::HateRaised(entry));
            }
        }
    }
}

pub(crate) fn remove_enemy(npc: &mut NpcContext, enemy: Handle) {
    npc.hate_mut().remove_entry(enemy);
    notify_group(npc);
}

fn apply_taunt(npc: &mut NpcContext, enemy: Handle) {
    let highest = npc.hate().get_highest().map(|entry| entry.amount);
    npc.hate_mut().set_taunter(enemy);
    set_hate(npc, enemy, highest.unwrap_or(0.0));
    npc.timers_mut().clear(Timer::KeepEnemy);
    if npc.hate().get_hate(enemy).is_some() {
        npc.perception_memory_mut().set_target(Some(enemy), false);
    }
}

pub(crate) fn clear_hate(npc: &mut NpcContext) {
    npc.hate_mut().clear_entries();
    notify_group(npc);
}

/// `<hate_list>`.
pub(crate) fn run_hate_list(npc: &mut NpcContext, edit: &HateEdit) -> OpResult<()> {
    if let HateChange::Clear = edit.change {
        clear_hate(npc);
        return Ok(());
    }
    let is_character = |enemy: &Handle| npc.shared.bodies.get(*enemy).is_some_and(Entity::is_character);
    let enemy = resolve::resolve_entity(npc, &edit.entity)
        .filter(is_character)
        .ok_or("there is no character to hate")?;
    let max = edit.max.as_ref().map_or(Ok(f64::MAX), |max| eval::evaluate_number(npc, max))?;
    let min = edit.min.as_ref().map_or(Ok(f64::MIN), |min| eval::evaluate_number(npc, min))?;
    let amount = match &edit.change {
        HateChange::Add(delta) => {
            eval::evaluate_number(npc, delta)? + npc.hate().get_hate(enemy).unwrap_or(0.0)
        }
        HateChange::Set(amount) => eval::evaluate_number(npc, amount)?,
        HateChange::Taunt => {
            apply_taunt(npc, enemy);
            npc.hate().get_hate(enemy).unwrap_or(0.0)
        }
        HateChange::Remove | HateChange::Clear => {
            remove_enemy(npc, enemy);
            return Ok(());
        }
    };
    set_hate(npc, enemy, amount.min(max).max(min));
    Ok(())
}

/// Evaluates `<hate fade>`, if the type has `<hate>`.
pub(crate) fn evaluate_fade_rate(npc: &mut EvalContext) -> Option<f64> {
    let rules = npc.ty.hate.as_ref()?;
    npc.span = rules.origin.span;
    Some(eval::evaluate_or(npc, &rules.fade, 0.0).max(0.0))
}

/// Requests that the group's pooled hate be gathered again.
pub(crate) fn notify_group(npc: &mut ActionContext) {
    if npc.body.group.is_some() {
        npc.queue_effect(EffectKind::HateChanged);
    }
}

/// Picks the most hated enemy. The current one is kept while the margins of `<hate>` favor it, or for
/// `min_focus_time` after a switch.
pub(crate) fn pick_enemy(
    npc: &mut NpcContext,
    rules: EnemyRules,
    melee_range: f32,
    min_focus_time: Time,
) -> Option<NearbyEntity> {
    let pick_more_hated =
        |best: (NearbyEntity, f64), other: (NearbyEntity, f64)| if other.1 > best.1 { other } else { best };
    let mut enemy = enemies::find_most_hated(npc, rules)?;
    let current_handle = npc.hate().focus().enemy.filter(|&handle| handle != enemy.0.handle);
    let current = current_handle.and_then(|current_handle| {
        enemies::iter_enemies(npc, rules)
            .filter(|(candidate, _)| candidate.handle == current_handle)
            .reduce(pick_more_hated)
    });
    if let (Some(margins), Some(current)) = (npc.ty.hate.as_deref(), current) {
        let near_margin = eval::evaluate_or(npc, &margins.switch_near, 1.0);
        let far_margin = eval::evaluate_or(npc, &margins.switch_far, 1.0);
        let exceeds_margin = |(rival, hate): &(NearbyEntity, f64)| {
            let margin = if rival.distance <= melee_range { near_margin } else { far_margin };
            *hate > current.1 + (margin - 1.0) * current.1.abs() + 1e-9
        };
        enemy = enemies::iter_enemies(npc, rules)
            .filter(exceeds_margin)
            .reduce(pick_more_hated)
            .unwrap_or(current);
    }
    let mut enemy = enemy.0;
    if let Some((current, _)) =
        current.filter(|(current, _)| min_focus_time > Time::ZERO && current.handle != enemy.handle)
    {
        let is_only_one_in_range = enemy.distance <= melee_range && current.distance > melee_range + 1.0;
        if npc.timers().is_running(Timer::KeepEnemy) && !is_only_one_in_range {
            enemy = current;
        } else {
            let speed = eval::get_stat(npc, npc.handle, &WORDS.run_speed).unwrap_or(0.0).max(1.0);
            let travel_time = Time::from_seconds(((enemy.distance - melee_range).max(0.0) / speed).into());
            let deadline = npc.now + min_focus_time + travel_time;
            npc.timers_mut().set(Timer::KeepEnemy, deadline);
        }
    }
    npc.hate_mut().set_enemy(enemy.handle);
    Some(enemy)
}

pub(crate) fn load_hate(npc: &mut NpcContext, SavedHate { list, focus }: SavedHate, migration: &Migration) {
    let loss = if migration.is_edited { focus.get_loss(npc.core().updated_at, npc.now) } else { 0.0 };
    let bodies = &npc.shared.bodies;
    let handle = npc.handle;
    let living = list.into_iter().filter(|entry| {
        entry.enemy != handle && bodies.get(entry.enemy).is_some_and(Entity::is_living_character)
    });
    for hate_entry in living.filter_map(|entry| entry.subtract_loss(loss)) {
        npc.hate_mut().set_entry(hate_entry);
        npc.queue_effect(EffectKind::HateAdded(hate_entry.enemy));
    }
    npc.hate_mut().load_focus(focus);
}
