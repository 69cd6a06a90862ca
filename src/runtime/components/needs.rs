//! The need of each behavior, with its drift (rules N1, N2 and N7).

use serde::{Deserialize, Serialize};

use crate::drift::DriftingValue;
use crate::runtime::components::pages::NpcCore;
use crate::runtime::components::view::{ComponentMut, ComponentRef, StateChange};
use crate::runtime::migration::layout::Migration;
use crate::runtime::storage::{Column, ListColumn, Rows, impl_rows};
use crate::table::{Behavior, BehaviorId, Completion, Name, Time};

/// Needs that differ by less than this are equal (rule N1).
pub(crate) const EPSILON: f64 = 0.001;

/// The minimum amount by which a guaranteed need exceeds the highest need (rule R3).
const GUARANTEED_LEAD: f64 = 25.0;

#[derive(Default)]
pub(crate) struct Needs {
    /// As of `updated_at`.
    values: ListColumn<f64>,
    /// By behavior, in a type whose needs drift.
    origins: ListColumn<DriftOrigin>,
    /// The need of each behavior before a guaranteed raise (rule N7).
    saved_needs: ListColumn<(BehaviorId, f64)>,
    /// A behavior with `when` that was started by name, and keeps its need until it ends.
    forced: Column<Option<BehaviorId>>,
}

impl_rows!(Needs { values, origins, saved_needs, forced }, prefetch { values: 3 });

/// A need as of its last write or change of rate. Drift is always computed from here in one step, so its rounding
/// does not depend on which beats were played.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct DriftOrigin {
    value: f64,
    since: Time,
}

/// Clamps `need` to the limits of `behavior`, and to a finite value.
fn clamp_need(behavior: &Behavior, need: f64) -> f64 {
    if need > behavior.min && need < behavior.max {
        return need;
    }
    need.min(behavior.max).max(behavior.min).clamp(f64::MIN, f64::MAX)
}

pub(crate) fn can_run(core: &NpcCore, behavior: &Behavior) -> bool {
    !core.dead || behavior.when_dead
}

#[inline(always)]
fn find_highest(needs: impl Iterator<Item = (usize, f64)>) -> Option<BehaviorId> {
    let (best, _) = needs.fold((usize::MAX, EPSILON), |best, (index, need)| {
        std::hint::select_unpredictable(need > best.1, (index, need + EPSILON), best)
    });
    (best != usize::MAX).then(|| BehaviorId::at(best))
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedNeeds {
    values: Vec<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    origins: Vec<DriftOrigin>,
    #[serde(rename = "loans")]
    saved_needs: Vec<(BehaviorId, f64)>,
    #[serde(rename = "summoned")]
    forced: Option<BehaviorId>,
}

pub(crate) type NeedsRef<'a> = ComponentRef<'a, Needs>;

impl<'a> NeedsRef<'a> {
    /// As of `updated_at`.
    #[inline]
    pub fn get_need(self, id: BehaviorId) -> f64 {
        *self.columns.values.get_item(self.row, id.index())
    }

    /// Returns every need as of `updated_at`, indexed by `BehaviorId`.
    #[inline]
    pub fn values(self) -> &'a [f64] {
        self.columns.values.get(self.row)
    }

    /// Returns the need of `id`, with drift applied up to `now` on the NPC's clock.
    pub fn get_need_at(self, id: BehaviorId, now: Time) -> f64 {
        let behavior = self.program.ty.behavior(id);
        let need = *self.columns.values.get_item(self.row, id.index());
        let rate = if self.core.running == Some(id) { -behavior.decay } else { behavior.growth };
        if rate == 0.0 || !can_run(self.core, behavior) {
            return need;
        }
        let origin = self.columns.origins.get_item(self.row, id.index());
        clamp_need(behavior, DriftingValue { value: origin.value, since: origin.since, rate }.get_value(now))
    }

    #[inline]
    pub fn list_named(self) -> Vec<(Name, f64)> {
        self.program
            .ty
            .behavior_ids()
            .map(|id| (self.program.ty.behavior(id).name.clone(), self.get_need(id)))
            .collect()
    }

    #[inline]
    pub fn is_eligible(self, id: BehaviorId) -> bool {
        self.get_need(id) > EPSILON && (!self.core.dead || self.program.ty.behavior(id).when_dead)
    }

    /// Returns the eligible behavior with the highest need. The first declared wins a tie.
    #[inline]
    pub fn get_highest(self) -> Option<BehaviorId> {
        let needs = self.columns.values.get(self.row).iter().copied().enumerate();
        if self.core.dead {
            std::hint::cold_path();
            return find_highest(needs.filter(|&(index, _)| self.program.ty.behaviors[index].when_dead));
        }
        find_highest(needs)
    }

    #[inline]
    pub fn get_margin(self) -> f64 {
        self.core
            .running
            .and_then(|running| self.program.ty.behavior(running).margin)
            .unwrap_or(self.program.ty.settings.margin)
    }

    /// Returns the amount by which a need must exceed the running one to preempt it, allowing for rounding (rule
    /// N4).
    #[inline]
    pub fn get_preempt_margin(self) -> f64 {
        (self.get_margin() - EPSILON).max(EPSILON)
    }

    /// Iterates over the eligible behaviors above `id` on its ladder.
    #[inline]
    fn iter_outranking(self, id: BehaviorId) -> impl Iterator<Item = BehaviorId> {
        self.program.get_higher_ranks(id).iter().copied().filter(move |&higher| self.is_eligible(higher))
    }

    #[inline]
    pub fn is_outranked(self, id: BehaviorId) -> bool {
        self.iter_outranking(id).next().is_some()
    }

    #[inline]
    pub fn is_forced(self, id: BehaviorId) -> bool {
        *self.columns.forced.get(self.row) == Some(id) && self.is_eligible(id)
    }

    /// Returns a lower bound, in seconds, for the time until drift changes the selected behavior.
    pub fn get_seconds_until_switch(self) -> f64 {
        let get_seconds_to_close = |gap: f64, rate: f64| if gap <= 0.0 { 0.0 } else { gap / rate };
        let get_current_need = |id| self.get_need_at(id, self.now);
        let (switch_threshold, decay_rate, mut min_seconds) = match self.core.running {
            None => (EPSILON, 0.0, f64::INFINITY),
            Some(id) => {
                let need = get_current_need(id);
                let behavior = self.program.ty.behavior(id);
                let decay_rate =
                    if need > behavior.min && behavior.decay > 0.0 { behavior.decay } else { 0.0 };
                (
                    need + self.get_preempt_margin(),
                    decay_rate,
                    get_seconds_to_close(need - EPSILON, decay_rate),
                )
            }
        };
        for id in self.program.ty.behavior_ids().filter(|&id| self.core.running != Some(id)) {
            let need = get_current_need(id);
            let rival = self.program.ty.behavior(id);
            if can_run(self.core, rival) {
                let growth_rate = if need < rival.max && rival.growth > 0.0 { rival.growth } else { 0.0 };
                min_seconds =
                    min_seconds.min(get_seconds_to_close(switch_threshold - need, growth_rate + decay_rate));
            }
        }
        min_seconds
    }

    #[inline]
    pub fn save(self) -> SavedNeeds {
        let Needs { values, origins, saved_needs, forced } = self.columns;
        SavedNeeds {
            values: values.get(self.row).to_vec(),
            origins: origins.get(self.row).to_vec(),
            saved_needs: saved_needs.get(self.row).to_vec(),
            forced: *forced.get(self.row),
        }
    }
}

pub(crate) type NeedsMut<'a> = ComponentMut<'a, Needs>;

impl NeedsMut<'_> {
    /// Gives each behavior its `initial` need.
    pub fn reset(&mut self) {
        let needs = &mut *self.columns;
        needs.clear(self.row);
        needs.values.fill(self.row, self.program.ty.behaviors.len(), 0.0);
        for (need, behavior) in needs.values.get_mut(self.row).iter_mut().zip(&self.program.ty.behaviors) {
            *need = clamp_need(behavior, behavior.initial);
        }
        if self.program.has_drift {
            let since = self.core.updated_at;
            needs.origins.fill(self.row, self.program.ty.behaviors.len(), DriftOrigin { value: 0.0, since });
            self.rebase_all_drift();
        }
    }

    /// Restarts the drift of a need from its value at `updated_at`. Call it when the value or the rate changes.
    #[inline]
    pub fn rebase_drift(&mut self, id: BehaviorId) {
        if self.program.has_drift {
            let origin = DriftOrigin { value: self.view().get_need(id), since: self.core.updated_at };
            *self.columns.origins.get_item_mut(self.row, id.index()) = origin;
        }
    }

    #[inline]
    pub fn rebase_all_drift(&mut self) {
        for id in self.program.ty.behavior_ids() {
            self.rebase_drift(id);
        }
    }

    #[inline]
    pub fn set(&mut self, id: BehaviorId, need: f64) {
        if self.store_value(id, clamp_need(self.program.ty.behavior(id), need)) {
            self.rebase_drift(id);
        }
    }

    /// Returns true if the value changed.
    #[inline]
    fn store_value(&mut self, id: BehaviorId, need: f64) -> bool {
        let has_changed =
            std::mem::replace(self.columns.values.get_item_mut(self.row, id.index()), need) != need;
        if has_changed {
            self.mark_changed(StateChange::NEED);
        }
        has_changed
    }

    /// Saves the current need of `id` for restoring later, and returns a need that wins selection (rules R3 and
    /// N7).
    #[inline(never)]
    pub fn get_guaranteed_need(&mut self, id: BehaviorId) -> f64 {
        if self.columns.saved_needs.find(self.row, &id).is_none() {
            let need = self.view().get_need(id);
            self.columns.saved_needs.push(self.row, (id, need));
        }
        self.mark_changed(StateChange::SELECTION);
        let highest = self.view().get_highest().map_or(0.0, |highest| self.view().get_need(highest));
        highest + self.core.running.map_or(GUARANTEED_LEAD, |_| self.view().get_margin().max(GUARANTEED_LEAD))
    }

    #[inline]
    pub fn take_saved_need(&mut self, id: BehaviorId) -> Option<f64> {
        self.columns.saved_needs.remove_key(self.row, &id)
    }

    /// Sets the need that `id` has after it completes (rules N6 and N7).
    #[inline]
    pub fn apply_completion(&mut self, id: BehaviorId) {
        let need = match (self.program.ty.behavior(id).completion, self.take_saved_need(id)) {
            (Completion::Clear, _) => 0.0,
            (_, Some(saved_need)) => saved_need,
            (Completion::Drop(drop), None) => self.view().get_need(id) - drop,
        };
        self.set(id, need);
    }

    #[inline]
    pub fn clear_forced(&mut self, id: BehaviorId) {
        if let Some(forced) = self.columns.forced.get_existing_mut(self.row)
            && *forced == Some(id)
        {
            *forced = None;
        }
    }

    /// Restores `saved`. Drift is lazy, so after an edit the drift up to `now` is applied at the old type's rates.
    pub fn load(&mut self, saved: SavedNeeds, migration: &Migration, running: Option<BehaviorId>) {
        self.reset();
        if migration.is_edited {
            for origin in self.columns.origins.get_mut(self.row) {
                origin.since = self.now;
            }
        }
        for (index, mut need) in saved.values.into_iter().enumerate() {
            let old_id = BehaviorId::at(index);
            let Some(id) = migration.map_behavior(old_id) else { continue };
            let mut origin = saved
                .origins
                .get(index)
                .copied()
                .unwrap_or(DriftOrigin { value: need, since: self.core.updated_at });
            if migration.is_edited {
                if let Some(drift) =
                    migration.old.drifts.get(index).filter(|drift| !self.core.dead || drift.when_dead)
                {
                    let rate = if running == Some(old_id) { -drift.decay } else { drift.growth };
                    need = DriftingValue { value: origin.value, since: origin.since, rate }
                        .get_value(self.now)
                        .min(drift.max)
                        .max(drift.min);
                }
                origin =
                    DriftOrigin { value: clamp_need(self.program.ty.behavior(id), need), since: self.now };
            }
            self.store_value(id, clamp_need(self.program.ty.behavior(id), need));
            if let Some(stored) = self.columns.origins.get_mut(self.row).get_mut(id.index()) {
                *stored = origin;
            }
        }
        let saved_needs = saved.saved_needs.into_iter();
        self.columns.saved_needs.extend(
            self.row,
            saved_needs.filter_map(|(old_id, need)| Some((migration.map_behavior(old_id)?, need))),
        );
        if let Some(id) = saved.forced.and_then(|old_id| migration.map_behavior(old_id)) {
            self.set_forced(id);
        }
    }

    /// Stores each need as of the present time.
    #[inline]
    pub fn store_drift(&mut self) {
        for id in self.program.ty.behavior_ids() {
            let need = self.view().get_need_at(id, self.now);
            self.store_value(id, need);
        }
    }

    /// Keeps the need of `id`, a behavior with `when`, until it ends.
    #[inline]
    pub fn set_forced(&mut self, id: BehaviorId) {
        *self.columns.forced.get_mut(self.row) = Some(id);
    }
}
