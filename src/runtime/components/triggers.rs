//! The clock of each trigger, and what last blocked it.

use serde::{Deserialize, Serialize};

use crate::api::Gate;
use crate::runtime::components::dependencies::{Dependencies, Dependent};
use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::storage::{Column, ListColumn, impl_rows};
use crate::syntax::Span;
use crate::table::{Name, Time};

#[derive(Default)]
pub(crate) struct Triggers {
    /// In the order of `NpcType::triggers`.
    states: ListColumn<TriggerProgress>,
    /// The dependencies of the triggers' tests at their last evaluation. `None` means all.
    pub dependencies: Column<Option<Dependencies>>,
}

impl_rows!(Triggers { states; dependencies });

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TriggerProgress {
    pub clock: TriggerClock,
    /// The time at which the trigger's body last ran.
    #[serde(rename = "ran")]
    pub last_run: Option<Time>,
    #[serde(skip)]
    pub block_reason: Option<BlockReason>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum TriggerClock {
    #[default]
    Disarmed,
    Due(Time),
    Spent,
}

/// The reason that a due trigger last failed to fire.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BlockReason {
    When,
    Gate(Gate),
    Body(Span, &'static str),
}

/// The name, fingerprint and state of each trigger.
pub(crate) type SavedTriggers = Vec<(Name, u64, TriggerProgress)>;

pub(crate) type TriggersRef<'a> = ComponentRef<'a, Triggers>;

impl<'a> TriggersRef<'a> {
    /// Returns true if a test could have a different result than at its last evaluation.
    #[inline]
    pub fn are_stale(self) -> bool {
        let changed = self.core.changed.peek(Dependent::Triggers);
        !self.program.ty.triggers.is_empty()
            && self
                .columns
                .dependencies
                .get(self.row)
                .is_none_or(|dependencies| dependencies.is_stale(changed))
    }

    #[inline]
    pub fn save(self) -> SavedTriggers {
        let triggers = self.program.ty.triggers.iter().zip(self.columns.states.get(self.row));
        triggers
            .map(|(trigger, &state)| {
                (
                    trigger.name().clone(),
                    trigger.origin().fingerprint,
                    TriggerProgress { block_reason: None, ..state },
                )
            })
            .collect()
    }

    #[inline]
    pub fn get_dependencies(self) -> Option<Dependencies> {
        *self.columns.dependencies.get(self.row)
    }

    #[inline]
    pub fn states(self) -> &'a [TriggerProgress] {
        self.columns.states.get(self.row)
    }
}

pub(crate) type TriggersMut<'a> = ComponentMut<'a, Triggers>;

impl TriggersMut<'_> {
    /// Disarms every trigger. Called at death, because the NPC may be revived before its next wake.
    #[inline]
    pub fn disarm(&mut self) {
        for state in self.columns.states.get_mut(self.row) {
            state.clock = TriggerClock::Disarmed;
        }
    }

    /// Restores `saved`. An edited trigger is reset, unless it is `Spent` and still has no `every`.
    pub fn load(&mut self, saved: SavedTriggers) {
        let saved: rustc_hash::FxHashMap<_, _> =
            saved.into_iter().map(|(name, fingerprint, state)| (name, (fingerprint, state))).collect();
        let states = self.program.ty.triggers.iter().map(|trigger| match saved.get(trigger.name()) {
            Some(&(fingerprint, state)) if fingerprint == trigger.origin().fingerprint => state,
            Some(&(_, state)) if state.clock == TriggerClock::Spent && trigger.every.is_none() => state,
            _ => TriggerProgress::default(),
        });
        if !saved.is_empty() {
            self.columns.states.extend(self.row, states);
        }
    }

    /// Gives each trigger of the type a state.
    #[inline]
    pub fn ensure_states(&mut self) {
        if self.columns.states.len(self.row) != self.program.ty.triggers.len() {
            self.columns.states.fill(self.row, self.program.ty.triggers.len(), TriggerProgress::default());
        }
    }

    /// Returns the previous state.
    #[inline]
    pub fn replace_state(&mut self, index: usize, state: TriggerProgress) -> TriggerProgress {
        std::mem::replace(self.columns.states.get_item_mut(self.row, index), state)
    }

    #[inline]
    pub fn set_dependencies(&mut self, dependencies: Dependencies) {
        *self.columns.dependencies.get_mut(self.row) = Some(dependencies);
    }
}
