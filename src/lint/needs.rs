//! Static analysis of what can change the needs of a type's behaviors.

use super::script::{Step, collect_steps, find_successors};
use crate::table::{
    Audience, Behavior, BehaviorId, Completion, Instant, NpcType, Raise, Reaction, Text, ValueTest,
};

/// Returns the need at spawn, clamped to the behavior's range.
pub(super) fn get_initial_need(behavior: &Behavior) -> f64 {
    behavior.initial.max(behavior.min).min(behavior.max)
}

/// Whether `behavior` can start without a reaction.
pub(super) fn starts_itself(behavior: &Behavior) -> bool {
    get_initial_need(behavior) > 0.0 || behavior.growth > 0.0 || behavior.when.is_some()
}

/// Returns how far a rival's need must exceed that of `behavior` while it runs.
pub(super) fn get_margin(ty: &NpcType, behavior: &Behavior) -> f64 {
    behavior.margin.unwrap_or(ty.settings.margin)
}

/// Whether `behavior` never completes by itself.
pub(super) fn runs_until_interrupted(behavior: &Behavior, steps: &[Step<'_>]) -> bool {
    behavior.looping || steps.is_empty() || steps.iter().any(|step| step.is_endless())
}

/// Whether running `behavior` never lowers its need.
pub(super) fn keeps_need(behavior: &Behavior, steps: &[Step<'_>]) -> bool {
    let keeps_on_completion = matches!(behavior.completion, Completion::Drop(drop) if drop <= 0.0);
    behavior.decay <= 0.0 && (keeps_on_completion || runs_until_interrupted(behavior, steps))
}

/// Whether `a` and `b` have different ranks on one ladder, so that raising either depends on the other.
pub(super) fn are_on_same_ladder(a: &Behavior, b: &Behavior) -> bool {
    a.ladder_rank
        .as_ref()
        .zip(b.ladder_rank.as_ref())
        .is_some_and(|(a, b)| a.ladder == b.ladder && a.rank != b.rank)
}

pub(super) fn may_raise(reaction: &Reaction) -> bool {
    match &reaction.raise {
        Raise::Nothing => false,
        Raise::Guaranteed => true,
        Raise::Delta(amount) | Raise::Absolute(amount) => {
            amount.as_constant().is_none_or(|amount| amount > 0.0)
        }
    }
}

pub(super) fn may_lower(reaction: &Reaction) -> bool {
    match &reaction.raise {
        Raise::Nothing | Raise::Guaranteed => false,
        Raise::Absolute(_) => true,
        Raise::Delta(amount) => amount.as_constant().is_none_or(|amount| amount < 0.0),
    }
}

/// Returns the reactions and triggers that name each behavior, indexed by `BehaviorId`.
pub(super) fn group_reactions_by_behavior(ty: &NpcType) -> Vec<Vec<&Reaction>> {
    let mut found = vec![Vec::new(); ty.behaviors.len()];
    for reaction in ty.all_reactions() {
        for id in &reaction.behaviors {
            found[id.index()].push(reaction);
        }
    }
    found
}

/// Returns whether anything in `ty` can start each behavior, indexed by `BehaviorId`.
pub(super) fn find_reachable_behaviors(ty: &NpcType) -> Vec<bool> {
    let raised = ty
        .all_reactions()
        .filter(|effect| !effect.active_only && may_raise(effect))
        .flat_map(|effect| &effect.behaviors);
    let handlers =
        ty.steps.iter().flat_map(|handler| collect_steps(ty, &ty.routines[handler.routine.index()].script));
    let mut pending: Vec<_> = ty.behavior_ids().filter(|&id| starts_itself(ty.behavior(id))).collect();
    pending.extend(raised.copied().chain(handlers.filter_map(Step::goto_target)));
    let mut reached = vec![false; ty.behaviors.len()];
    while let Some(id) = pending.pop() {
        if !reached[id.index()] {
            reached[id.index()] = true;
            pending.extend(find_successors(ty, ty.behavior(id)));
        }
    }
    reached
}

/// Returns the behavior that is guaranteed to preempt `running` at `step`, and the reaction that raises it.
pub(super) fn find_preemptor<'a>(
    ty: &'a NpcType,
    running: BehaviorId,
    step: Step<'_>,
) -> Option<(BehaviorId, &'a Reaction)> {
    let Some(Instant::Percept(percept)) = step.instant() else { return None };
    let Text::Plain(event) = &percept.event else { return None };
    if !step.is_unconditional
        || percept.audience != Audience::Sender
        || percept.condition.is_some()
        || percept.delayed.is_some()
    {
        return None;
    }
    let behavior = ty.behavior(running);
    let accepts = |reaction: &&Reaction| {
        let is_unfiltered = reaction.condition.is_none()
            && reaction.cooldown.is_none()
            && reaction.sense.is_none()
            && reaction.faction.is_none();
        is_unfiltered
            && reaction.value == ValueTest::Any
            && (reaction.kind.is_none() || reaction.kind == percept.kind)
            && !reaction.active_only
            && !reaction.do_not_interrupt.contains(&behavior.name)
            && (reaction.only_interrupt.is_empty() || reaction.only_interrupt.contains(&behavior.name))
    };
    // The running need is known only if it cannot have grown since the spawn.
    let threshold = (get_initial_need(behavior) > 0.0 && behavior.growth <= 0.0)
        .then(|| get_initial_need(behavior) + get_margin(ty, behavior));
    let wins = |reaction: &Reaction, rival: &Behavior| match &reaction.raise {
        Raise::Guaranteed => rival.max >= threshold.unwrap_or(f64::INFINITY),
        Raise::Delta(amount) | Raise::Absolute(amount) => amount
            .as_constant()
            .zip(threshold)
            .is_some_and(|(amount, threshold)| amount.min(rival.max) >= threshold),
        Raise::Nothing => false,
    };
    ty.get_reaction_indexes(event.event())
        .iter()
        .map(|&index| &*ty.reactions[index as usize])
        .filter(accepts)
        .find_map(|reaction| {
            let takes_over = |&&id: &&BehaviorId| {
                id != running
                    && wins(reaction, ty.behavior(id))
                    && !are_on_same_ladder(behavior, ty.behavior(id))
            };
            Some((*reaction.behaviors.iter().find(takes_over)?, reaction))
        })
}
