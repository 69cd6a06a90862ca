//! Finds the minimum need that a behavior must exceed in order to ever run.

use super::needs;
use super::script::{Step, collect_steps};
use crate::table::{Behavior, BehaviorId, NpcType, Reaction};

/// The tolerance for comparing needs (rule N1).
const NEED_EPSILON: f64 = 0.001;

/// A behavior whose need never falls below its initial value.
#[derive(Clone, Copy)]
pub(super) struct MinNeed<'a> {
    pub id: BehaviorId,
    pub behavior: &'a Behavior,
    /// How far a rival must exceed that need.
    pub margin: f64,
}

impl<'a> MinNeed<'a> {
    /// `reactions` is indexed by `BehaviorId`. `lowers_need` tells whether a step lowers the running need.
    pub fn find_highest(
        ty: &'a NpcType,
        reactions: &[Vec<&Reaction>],
        lowers_need: fn(Step<'_>) -> bool,
    ) -> Option<Self> {
        let candidates = ty
            .behavior_ids()
            .filter_map(|id| Self::from_behavior(ty, id, &reactions[id.index()], lowers_need));
        candidates.max_by(|a, b| a.get_threshold().total_cmp(&b.get_threshold()))
    }

    fn from_behavior(
        ty: &'a NpcType,
        id: BehaviorId,
        reactions: &[&Reaction],
        lowers_need: fn(Step<'_>) -> bool,
    ) -> Option<Self> {
        let behavior = ty.behavior(id);
        if needs::get_initial_need(behavior) <= 0.0
            || behavior.when.is_some()
            || reactions.iter().any(|reaction| needs::may_lower(reaction))
        {
            return None;
        }
        let steps = collect_steps(ty, &behavior.script);
        let outranks = |other: &Behavior| other.outranks(behavior);
        let may_fall = !needs::keeps_need(behavior, &steps)
            || steps.iter().any(|&step| lowers_need(step) || step.changes_brain())
            || (behavior.ladder_rank.is_some() && ty.behaviors.iter().any(|other| outranks(other)));
        let runs_until_interrupted = needs::runs_until_interrupted(behavior, &steps)
            && steps.iter().all(|step| step.goto_target().is_none());
        (!may_fall).then(|| Self {
            id,
            behavior,
            margin: if runs_until_interrupted { needs::get_margin(ty, behavior) } else { 0.0 },
        })
    }

    pub fn get_threshold(self) -> f64 {
        needs::get_initial_need(self.behavior) + self.margin
    }

    /// Whether behavior `rival` is selected over this one when its need is `need`.
    pub fn is_exceeded_by(self, rival: BehaviorId, need: f64) -> bool {
        let wins_ties = self.margin > 0.0 || rival < self.id;
        need > self.get_threshold() + if wins_ties { -NEED_EPSILON } else { NEED_EPSILON }
    }
}
