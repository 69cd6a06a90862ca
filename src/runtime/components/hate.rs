//! The hate list, and the enemy that an NPC is focused on.

use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::drift::DriftingValue;
use crate::runtime::components::hate_list::{HateEntry, HateLists};
use crate::runtime::components::view::{ComponentMut, ComponentRef, StateChange};
use crate::runtime::migration::remap::remap_fields;
use crate::runtime::storage::{Column, Rows, impl_rows};
use crate::table::Time;

pub(crate) const CAPACITY: usize = 4096;

/// The number of entries that a full list evicts at once. New entries then have time to accumulate hate before the
/// next eviction, and the cost of the search is amortized.
const DROP_COUNT: usize = CAPACITY / 16;

#[derive(Default)]
pub(crate) struct Hate {
    /// Only living characters: a death or a removal takes an entity off every list at once.
    list: HateLists,
    focus: Column<HateFocus>,
}

impl_rows!(Hate { list, focus }, prefetch { list: 1 });

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct HateFocus {
    /// The current enemy, to which the margins of `<hate>` apply.
    pub enemy: Option<Handle>,
    /// The entity that last taunted the NPC. It wins ties.
    taunter: Option<Handle>,
    /// True if no enemy has been in melee range since `target out of range` last fired (rule H3).
    out_of_reach: bool,
    /// The amount that each entry loses per second.
    #[serde(rename = "fade")]
    fade_rate: f64,
    /// The NPC's attack range when it last abandoned an enemy.
    #[serde(rename = "reach")]
    attack_range: f32,
}

impl HateFocus {
    /// The amount that each entry loses between `since` and `now`.
    pub fn get_loss(&self, since: Time, now: Time) -> f64 {
        DriftingValue { value: 0.0, since, rate: self.fade_rate }.get_change(now)
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedHate {
    pub list: Vec<HateEntry>,
    pub focus: HateFocus,
}

remap_fields!(SavedHate { list, focus });

remap_fields!(HateFocus { enemy, taunter; unchanged: out_of_reach, fade_rate, attack_range });

impl Hate {
    /// For a death or a removal, which changes the list outside the NPC's update. Returns true if `enemy` was listed.
    pub fn remove_enemy(&mut self, row: usize, enemy: Handle) -> bool {
        self.list.remove(row, enemy)
    }

    /// Returns the entries of `row`, for pooling a group's hate.
    pub fn get_row(&self, row: usize) -> &[HateEntry] {
        self.list.get(row)
    }
}

pub(crate) type HateRef<'a> = ComponentRef<'a, Hate>;

impl<'a> HateRef<'a> {
    #[inline]
    pub fn list(self) -> &'a [HateEntry] {
        self.columns.list.get(self.row)
    }

    #[inline]
    pub fn focus(self) -> HateFocus {
        *self.columns.focus.get(self.row)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.list().is_empty()
    }

    #[inline]
    pub fn get_hate(self, enemy: Handle) -> Option<f64> {
        self.columns.list.get_amount(self.row, enemy)
    }

    /// Iterates over the entries, faded up to `now` on the NPC's clock.
    #[inline]
    pub fn iter_at(self, now: Time) -> impl Iterator<Item = HateEntry> {
        let loss = self.columns.focus.get(self.row).get_loss(self.core.updated_at, now);
        self.columns.list.get(self.row).iter().filter_map(move |hate_entry| hate_entry.subtract_loss(loss))
    }

    #[inline]
    pub fn is_fading(self) -> bool {
        self.program.ty.hate.is_some() && self.focus().fade_rate > 0.0 && !self.list().is_empty()
    }

    /// Returns the amount that each entry loses per second, or 0 if the type has no `<hate>`.
    #[inline]
    pub fn get_fade_rate(self) -> f64 {
        if self.program.ty.hate.is_some() { self.focus().fade_rate } else { 0.0 }
    }

    /// The list as of `updated_at`, oldest first.
    #[inline]
    pub fn get_entries(self) -> &'a [HateEntry] {
        self.columns.list.get(self.row)
    }

    /// Returns true if `enemy` with `amount` outranks an older entry with `older_amount`. The taunter wins a tie,
    /// and otherwise the older entry does.
    #[inline]
    pub fn is_hated_more(self, enemy: Handle, amount: f64, older_amount: f64) -> bool {
        amount > older_amount || (amount == older_amount && Some(enemy) == self.focus().taunter)
    }

    #[inline]
    pub fn len(self) -> usize {
        self.list().len()
    }

    /// Returns the entity of the place `enemy`: the one with the highest amount. The taunter wins a tie.
    #[inline]
    pub fn get_top_enemy(self) -> Option<Handle> {
        let highest = self.get_highest()?;
        let tied_taunter =
            self.focus().taunter.filter(|&taunter| self.get_hate(taunter) == Some(highest.amount));
        Some(tied_taunter.unwrap_or(highest.enemy))
    }

    #[inline]
    pub fn get_attack_range(self) -> f32 {
        self.focus().attack_range
    }

    #[inline]
    pub fn save(self) -> SavedHate {
        SavedHate { list: self.columns.list.get(self.row).to_vec(), focus: *self.columns.focus.get(self.row) }
    }

    /// The oldest of the entries with the highest amount.
    #[inline]
    pub fn get_highest(self) -> Option<HateEntry> {
        self.columns.list.get_highest(self.row)
    }
}

pub(crate) type HateMut<'a> = ComponentMut<'a, Hate>;

impl HateMut<'_> {
    #[inline]
    fn focus_mut(&mut self) -> &mut HateFocus {
        self.columns.focus.get_mut(self.row)
    }

    /// Removes and returns the [`DROP_COUNT`] lowest entries, lowest first. Among equal amounts the newest goes first.
    #[cold]
    pub fn drop_least_hated(&mut self) -> Vec<HateEntry> {
        let mut dropped: Vec<HateEntry> = self.view().list().iter().rev().copied().collect();
        dropped.sort_by(|a, b| a.amount.total_cmp(&b.amount));
        dropped.truncate(DROP_COUNT);
        let mut enemies: Vec<Handle> = dropped.iter().map(|entry| entry.enemy).collect();
        enemies.sort_unstable();
        self.columns.list.retain(self.row, |entry| enemies.binary_search(&entry.enemy).is_err());
        dropped
    }

    #[inline]
    pub fn stop_fading(&mut self) {
        if let Some(focus) = self.columns.focus.get_existing_mut(self.row) {
            focus.fade_rate = 0.0;
        }
    }

    /// Subtracts what has faded since the last update. Returns true if the list changed.
    #[inline]
    pub fn apply_fade(&mut self) -> bool {
        let loss = self.view().focus().get_loss(self.core.updated_at, self.now);
        let has_changed = loss > 0.0 && !self.view().list().is_empty();
        if has_changed {
            self.columns.list.retain(self.row, |entry| {
                let Some(faded) = entry.subtract_loss(loss) else { return false };
                *entry = faded;
                true
            });
            self.mark_changed(StateChange::STATUS);
        }
        has_changed
    }

    #[inline]
    pub fn set_attack_range(&mut self, attack_range: f32) {
        self.focus_mut().attack_range = attack_range;
    }

    /// Stores whether all enemies are out of melee range, and returns the previous value (rule H3).
    #[inline]
    pub fn set_out_of_reach(&mut self, is_out_of_reach: bool) -> bool {
        std::mem::replace(&mut self.focus_mut().out_of_reach, is_out_of_reach)
    }

    /// Adds or replaces an entry, and returns its old amount.
    #[inline]
    pub fn set_entry(&mut self, entry: HateEntry) -> Option<f64> {
        let old_amount = self.columns.list.set(self.row, entry);
        self.mark_changed(if old_amount.is_none() {
            StateChange::ENEMY_SET | StateChange::STATUS
        } else {
            StateChange::STATUS
        });
        old_amount
    }

    #[inline]
    pub fn remove_entry(&mut self, enemy: Handle) {
        self.columns.list.remove(self.row, enemy);
        self.mark_changed(StateChange::STATUS);
    }

    /// Makes `taunter` the current enemy, and the winner of ties.
    #[inline]
    pub fn set_taunter(&mut self, taunter: Handle) {
        let focus = self.focus_mut();
        focus.enemy = Some(taunter);
        focus.taunter = Some(taunter);
    }

    /// Removes every entry, and forgets the current enemy.
    #[inline]
    pub fn clear_entries(&mut self) {
        self.columns.list.clear(self.row);
        if let Some(focus) = self.columns.focus.get_existing_mut(self.row) {
            *focus = HateFocus {
                fade_rate: focus.fade_rate,
                attack_range: focus.attack_range,
                ..HateFocus::default()
            };
        }
        self.mark_changed(StateChange::STATUS);
    }

    /// Sets the amount that each entry loses in a second.
    #[inline]
    pub fn set_fade_rate(&mut self, fade_rate: f64) {
        if std::mem::replace(&mut self.focus_mut().fade_rate, fade_rate) != fade_rate {
            self.mark_changed(StateChange::STATUS);
        }
    }

    #[inline]
    pub fn set_enemy(&mut self, enemy: Handle) {
        self.focus_mut().enemy = Some(enemy);
    }

    #[inline]
    pub fn load_focus(&mut self, focus: HateFocus) {
        if focus != HateFocus::default() {
            *self.focus_mut() = HateFocus {
                fade_rate: if self.program.ty.hate.is_some() { focus.fade_rate } else { 0.0 },
                ..focus
            };
        }
    }
}

impl HateEntry {
    /// Returns the entry with `loss` subtracted, or `None` if it has faded to zero.
    pub fn subtract_loss(self, loss: f64) -> Option<Self> {
        let amount = self.amount - loss;
        (loss <= 0.0 || amount > 1e-9).then_some(Self { amount, ..self })
    }
}

remap_fields!(HateEntry { enemy; unchanged: amount });
